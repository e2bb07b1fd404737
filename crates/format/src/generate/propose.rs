//! Proposes the values of one run, each variable in its style.

use std::ops::Range;

use rand::RngExt;

use super::builder::{Builder, Built};
use super::graphs;
use super::numbers::{Pairing, one_of};
use super::plan::Mood;
use crate::bounds::{Bounds, Conflict, Interval};
use crate::schema::{Expr, Graph, Kind, LevelId, ROOT, VarId};

impl Builder<'_> {
    pub(super) fn propose(&mut self, level: LevelId, run: Range<usize>, bounds: &Bounds) -> Built {
        let schema = self.schema;
        for graph in schema.graphs.iter().filter(|graph| graph.level == level) {
            self.propose_graph(graph, run.len())?;
        }
        for &var in &schema.levels[level].vars {
            if self.input.columns[var].len() == run.end {
                continue;
            }
            let mut values = vec![0; run.len()];
            match &schema.vars[var].kind {
                Kind::Letters { pattern, .. } => {
                    self.propose_string(var, pattern, &mut values)?;
                    continue;
                }
                Kind::Choice(branches) => self.propose_choices(var, branches, &mut values, bounds),
                _ if schema.vars[var].is_size => self.propose_sizes(var, &mut values, bounds),
                _ => self.propose_numbers(var, &mut values, bounds),
            }
            self.input.columns[var].extend(values);
            if !schema.vars[var].is_content() {
                self.meet_counts_in_run(var, run.clone(), bounds);
            }
        }
        for &ends in &self.generator.ties[level].ranges {
            self.pair_up(ends, run.clone(), bounds);
        }
        if self.plan.mood == Mood::Chain
            && let Some(ends) = self.generator.ties[level].link
        {
            self.chain(ends, run, bounds);
        }
        Ok(())
    }

    fn propose_graph(&mut self, graph: &Graph, count: usize) -> Built {
        let [first, last] =
            [&graph.first, &graph.last].map(|label| self.cursor.eval(&self.input, label));
        let labels = first.ok().zip(last.ok()).map(|(lo, hi)| Interval::new(lo, hi));
        let labels = labels.filter(|labels| !labels.is_empty()).ok_or(Conflict(graph.span))?;
        let (ties, mut traits) = (&self.generator.ties[graph.level], graph.traits);
        // Rules such as `u != v` and `distinct u, v` are easiest to keep in a simple graph.
        traits.simple |=
            graph.ends.iter().all(|end| ties.tied.contains(end)) || !ties.distincts.is_empty();
        let edges = graphs::edges(labels, count, traits, self.plan.mood, self.rng);
        for (side, &end) in graph.ends.iter().enumerate() {
            self.input.columns[end].extend(edges.iter().map(|edge| edge[side]));
        }
        Ok(())
    }

    fn propose_sizes(&mut self, var: VarId, values: &mut [i128], bounds: &Bounds) {
        let (about, target) = (&self.schema.vars[var], self.plan.targets[var]);
        values.fill(target);
        if self.plan.varies {
            // The first keeps its target: a large case before small ones finds state left over.
            let kept = usize::from(about.level == ROOT || self.rng.random_ratio(2, 3));
            let below = Interval::new(about.range.simplest().min(target), target);
            values[kept..].fill_with(|| below.draw(self.rng));
        }
        let is_measured = |&string: &VarId| match self.schema.vars[string].kind {
            Kind::Letters { length, .. } => length == Some(var),
            _ => false,
        };
        if let Some(string) = self.schema.contents().find(is_measured) {
            self.adapt_lengths(string, var, values, bounds);
        }
    }

    fn propose_numbers(&mut self, var: VarId, values: &mut [i128], bounds: &Bounds) {
        let (schema, style) = (self.schema, self.styles[var].numbers);
        let mut range = bounds.var(var);
        // Under a tight sum, the first few values would otherwise take it all.
        if let Some(sum) = schema.totals.iter().position(|total| total.term == Expr::Var(var)) {
            let mean = bounds.total(sum).hi / values.len() as i128;
            range.hi = range.nearest(mean.saturating_mul(2).saturating_sub(range.lo));
        }
        if schema.is_distinct(var) {
            return style.fill_distinct(values, range, self.rng);
        }
        style.fill(values, range, self.rng);
        if let Some(at) = self.planted(var, values.len()) {
            values[at] = if values[at] == range.hi { range.lo } else { range.hi };
        }
    }

    /// Where in this run the plan's one odd value goes, if it does.
    pub(super) fn planted(&self, var: VarId, length: usize) -> Option<usize> {
        let mut around = self.schema.path(self.schema.vars[var].level, ROOT).skip(1);
        let is_last =
            |level| self.cursor.pass(level) + 1 == self.cursor.run(&self.input, level).end;
        match self.plan.mood {
            Mood::PlantedFirst if self.input.columns[var].len() == 0 => Some(0),
            Mood::PlantedLast if around.all(is_last) => Some(length - 1),
            _ => None,
        }
    }

    fn propose_choices(
        &mut self,
        var: VarId,
        branches: &[LevelId],
        values: &mut [i128],
        bounds: &Bounds,
    ) {
        let is_open = |&index: &i128| {
            bounds.var(var).contains(index) && !bounds.is_barren(branches[index as usize])
        };
        let mut menu: Vec<_> = (0..branches.len() as i128).filter(is_open).collect();
        if menu.is_empty() {
            return;
        }
        let is_styled = self.plan.mood.is_styled();
        match self.rng.random_range(0..8) {
            0 if is_styled && menu.len() > 1 => {
                _ = menu.swap_remove(self.rng.random_range(0..menu.len()))
            }
            1 | 2 if is_styled => menu.extend([one_of(&menu, self.rng); 3]),
            _ => {}
        }
        values.fill_with(|| one_of(&menu, self.rng));
        if self.plan.mood == Mood::Chain || (is_styled && self.rng.random_ratio(1, 8)) {
            values.sort_unstable();
        }
    }

    /// Joins each position to the next. A lone pair, such as a start and a goal, spans them all.
    fn chain(&mut self, mut ends: [VarId; 2], run: Range<usize>, bounds: &Bounds) {
        let (level, positions) = (self.schema.vars[ends[0]].level, bounds.var(ends[0]));
        let is_lone = level == ROOT || !self.schema.levels[level].children.is_empty();
        if !is_lone && self.styles[ends[0]].numbers.runs_backwards() {
            ends.reverse();
        }
        // A branch of `either` has a run for each of its passes.
        let first = if run.len() == 1 { 0 } else { run.start };
        for pass in run {
            let from = positions.lo + (pass - first) as i128 % (positions.count() - 1).max(1);
            let pair = if is_lone {
                [positions.lo, positions.hi]
            } else {
                [from, positions.nearest(from + 1)]
            };
            ends.into_iter().zip(pair).for_each(|(end, at)| self.input.columns[end].set(pass, at));
        }
    }

    fn pair_up(&mut self, [left, right]: [VarId; 2], run: Range<usize>, bounds: &Bounds) {
        let is_edge = self.schema.is_vertex(left);
        let style = if is_edge { Pairing::AsDrawn } else { self.styles[left].numbers.pairing };
        let (first, last) = (bounds.var(left).lo, bounds.var(right).hi);
        for pass in run {
            let [a, b] = [left, right].map(|end| self.input.columns[end].at(pass));
            let pairing =
                if style == Pairing::Any { one_of(&Pairing::PLAIN, self.rng) } else { style };
            let (low, high) = match pairing {
                Pairing::Single => (a, a),
                Pairing::Everything => (first, last),
                Pairing::Prefix => (first, b),
                Pairing::Suffix => (a, last),
                Pairing::AsDrawn | Pairing::Any => (a.min(b), a.max(b)),
            };
            self.input.columns[left].set(pass, low);
            self.input.columns[right].set(pass, high);
        }
    }
}
