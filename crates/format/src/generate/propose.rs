//! Proposes the values of one run, each variable in its style.

use std::ops::Range;

use rand::RngExt;

use super::builder::{Builder, Built};
use super::graphs;
use super::numbers::RangeStyle;
use super::plan::ValueProfile;
use super::recipe::Part;
use crate::bounds::{Bounds, Conflict};
use crate::random::one_of;
use crate::schema::{Domain, Expr, Graph, Interval, Kind, LevelId, Op, ROOT, VarId};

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
                Kind::Choice(branches) => {
                    self.propose_choices(var, branches, &mut values, bounds);
                    self.start_with_lists(branches, &mut values);
                }
                _ if schema.vars[var].is_size => self.propose_sizes(var, &mut values, bounds),
                _ => self.propose_numbers(var, &mut values, bounds),
            }
            self.input.columns[var].extend(values);
            if !schema.vars[var].is_content() {
                self.meet_counts_in_run(var, run.clone(), bounds);
            }
        }
        for &ends in &self.deps[level].ranges {
            self.pair_up(ends, run.clone(), bounds);
        }
        if matches!(self.plan.profile, ValueProfile::Chain | ValueProfile::Star)
            && let Some(ends) = self.deps[level].link
        {
            self.link_up(ends, run, bounds);
        }
        Ok(())
    }

    fn propose_graph(&mut self, graph: &Graph, count: usize) -> Built {
        let [first, last] =
            [&graph.first, &graph.last].map(|label| self.cursor.eval(&self.input, label));
        let labels = first.ok().zip(last.ok()).map(|(lo, hi)| Interval::new(lo, hi));
        let labels = labels.filter(|labels| !labels.is_empty()).ok_or(Conflict(graph.span))?;
        let (deps, mut traits) = (&self.deps[graph.level], graph.traits);
        // Rules such as `u != v` and `distinct u, v` are easiest to keep in a simple graph.
        traits.simple |=
            graph.ends.iter().all(|end| deps.dependent.contains(end)) || !deps.distincts.is_empty();
        let edges = graphs::edges(labels, count, traits, self.plan.profile, self.rng);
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
        range.hi = self.plan.value_cap.map_or(range.hi, |cap| range.nearest(cap));
        // Under a tight sum, the first few values would otherwise take it all.
        if let Some(sum) = schema
            .totals
            .iter()
            .position(|total| total.fold == Op::Add && total.term == Expr::Var(var))
        {
            let mean = bounds.total(sum).hi / values.len() as i128;
            range.hi = range.nearest(mean.saturating_mul(2).saturating_sub(range.lo));
        }
        let members = match &schema.vars[var].domain {
            Domain::Set(members) => {
                members.iter().filter(|&&member| range.contains(member)).collect()
            }
            _ => Vec::new(),
        };
        // The style picks among the members of a set, so that each is as likely as any other.
        if !members.is_empty() {
            range = Interval::new(0, members.len() as i128 - 1);
        }
        if schema.is_distinct(var) {
            style.fill_distinct(values, range, self.rng);
        } else if let Some(parts) = self.plan.parts.get(var) {
            for (part, stretch) in Part::cut(parts, values) {
                let earlier = self.input.columns[var].len();
                self.styles[var].parts[part].numbers.fill(stretch, earlier, range, self.rng);
            }
        } else {
            style.fill(values, self.input.columns[var].len(), range, self.rng);
            if let Some(at) = self.outlier(var, values.len()) {
                values[at] = if values[at] == range.hi { range.lo } else { range.hi };
            }
        }
        if !members.is_empty() {
            values.iter_mut().for_each(|value| *value = *members[*value as usize]);
        } else if matches!(schema.vars[var].domain, Domain::Primes) {
            values.iter_mut().for_each(|value| *value = schema.vars[var].round_inwards(*value));
        }
    }

    /// Where in this run the plan's one odd value goes, if it does.
    pub(super) fn outlier(&self, var: VarId, length: usize) -> Option<usize> {
        let mut around = self.schema.path(self.schema.vars[var].level, ROOT).skip(1);
        let is_last =
            |level| self.cursor.pass(level) + 1 == self.cursor.run(&self.input, level).end;
        match self.plan.profile {
            ValueProfile::OutlierFirst if self.input.columns[var].len() == 0 => Some(0),
            ValueProfile::OutlierLast if around.all(is_last) => Some(length - 1),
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
            bounds.var(var).contains(index) && !bounds.is_empty(branches[index as usize])
        };
        let mut options: Vec<_> = (0..branches.len() as i128).filter(is_open).collect();
        if options.is_empty() {
            return;
        }
        if let Some(parts) = self.plan.parts.get(var) {
            for (part, stretch) in Part::cut(parts, values) {
                // One branch throughout, or else any.
                let only = options.get((parts[part].seed % (options.len() as u64 + 1)) as usize);
                stretch.fill_with(|| only.copied().unwrap_or_else(|| one_of(&options, self.rng)));
            }
            return;
        }
        let is_styled = self.plan.profile.is_styled();
        match self.rng.random_range(0..8) {
            0 if is_styled && options.len() > 1 => {
                _ = options.swap_remove(self.rng.random_range(0..options.len()))
            }
            1 | 2 if is_styled => options.extend([one_of(&options, self.rng); 3]),
            _ => {}
        }
        values.fill_with(|| one_of(&options, self.rng));
        if self.plan.profile == ValueProfile::Chain || (is_styled && self.rng.random_ratio(1, 8)) {
            values.sort_unstable();
        }
    }

    /// Joins each position to the next, or in a star the first to each other. A lone pair, such as
    /// a start and a goal, spans them all.
    fn link_up(&mut self, mut ends: [VarId; 2], run: Range<usize>, bounds: &Bounds) {
        let (level, positions) = (self.schema.vars[ends[0]].level, bounds.var(ends[0]));
        let is_lone = level == ROOT || !self.schema.levels[level].children.is_empty();
        if !is_lone && self.styles[ends[0]].numbers.runs_backwards() {
            ends.reverse();
        }
        let is_star = self.plan.profile == ValueProfile::Star;
        // A branch of `either` has a run for each of its passes.
        let first = if run.len() == 1 { 0 } else { run.start };
        for pass in run {
            let from = positions.lo + (pass - first) as i128 % (positions.count() - 1).max(1);
            let pair = if is_lone {
                [positions.lo, positions.hi]
            } else {
                [if is_star { positions.lo } else { from }, positions.nearest(from + 1)]
            };
            ends.into_iter().zip(pair).for_each(|(end, at)| self.input.columns[end].set(pass, at));
        }
    }

    fn pair_up(&mut self, [left, right]: [VarId; 2], run: Range<usize>, bounds: &Bounds) {
        let is_edge = self.schema.is_vertex(left);
        let style =
            if is_edge { RangeStyle::AsDrawn } else { self.styles[left].numbers.range_style };
        let (first, last) = (bounds.var(left).lo, bounds.var(right).hi);
        for pass in run {
            let [a, b] = [left, right].map(|end| self.input.columns[end].at(pass));
            let range_style =
                if style == RangeStyle::Any { one_of(&RangeStyle::PLAIN, self.rng) } else { style };
            let (low, high) = match range_style {
                RangeStyle::Single => (a, a),
                RangeStyle::Everything => (first, last),
                RangeStyle::Prefix => (first, b),
                RangeStyle::Suffix => (a, last),
                RangeStyle::AsDrawn | RangeStyle::Any => (a.min(b), a.max(b)),
            };
            self.input.columns[left].set(pass, low);
            self.input.columns[right].set(pass, high);
        }
    }
}
