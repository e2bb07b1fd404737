//! The rules that are worth a guess, each with the evidence that it takes.
//!
//! Only those that the examples keep come into force.

use twotone_format::Format;

use crate::claims::{are_paired, cap, graphs, plain, scalars_seen_by, spans};
use crate::domain::{Basis, Kind};
use crate::draft::{Draft, Rule};
use crate::layout::{Column, Length, ROOT, Role, VarId};
use crate::pattern::{Pattern, quote};

/// A rule on a list is kept if random values would keep it less often than this.
const DISTINCT_CHANCE: f64 = 0.05;
const SORTED_CHANCE: f64 = 0.005;
/// How often two values must be seen in one order, and how often if one number bounds both.
const ORDERED_PAIRS: usize = 4;
const ORDERED_RANGES: usize = 3;

pub(crate) fn likely_rules(
    draft: &Draft<'_>,
    columns: &[Column<'_>],
    examples: &[&str],
) -> Vec<Rule> {
    let guesser = Guesser { draft, columns, examples };
    let bounds = Vec::from_iter(draft.vars().map(|var| guesser.bound(var)));
    let mut rules = Vec::new();
    for var in draft.vars().filter(|&var| draft.layout.vars[var].role != Role::Passes) {
        // A number that bounds others is a size of its own, such as the height of a board.
        if let Some(bound) = bounds[var].filter(|_| !bounds.contains(&Some(var))) {
            let counts_from_zero = draft.domains[var].shown[0] == 0 && draft.repeats_in(var, ROOT);
            rules.push(guesser.at_most(var, bound, counts_from_zero));
        }
        if guesser.is_free_value(var) {
            rules.extend(guesser.pair_rules(var, &bounds));
            rules.extend(guesser.list_rules(var));
            rules.extend(guesser.positions(var));
        }
        rules.extend(guesser.markers(var));
    }
    rules
}

struct Guesser<'g> {
    draft: &'g Draft<'g>,
    columns: &'g [Column<'g>],
    examples: &'g [&'g str],
}

impl Guesser<'_> {
    /// A whole number that is no size, flag or kind.
    fn is_free_value(&self, var: VarId) -> bool {
        let domain = &self.draft.domains[var];
        domain.is_whole() && !self.draft.is_size(var) && domain.basis == [Basis::Chosen; 2]
    }

    fn seen(&self, var: VarId) -> usize {
        self.columns[var].tokens.len()
    }

    /// Of the examples, how many keep a rule on the whole input.
    fn keeping(&self, rule: String) -> usize {
        let format = self.draft.with_rules(vec![plain(ROOT, &[], [rule])]).compile();
        let count = |it: Format| self.examples.iter().filter(|text| it.read(text).is_ok()).count();
        format.map_or(0, count)
    }

    /// The numbers that count the values of `var`.
    fn counts(&self, var: VarId) -> Vec<VarId> {
        let (layout, about) = (self.draft.layout, &self.draft.layout.vars[var]);
        let blocks = layout.outwards(about.block).filter_map(|it| layout.blocks[it].length());
        let lengths = about.length().into_iter().chain(blocks);
        // With `N - 1` lines, N is the number of something else, such as vertices.
        lengths.filter(|it| it.cost() == 0).flat_map(Length::numbers).collect()
    }

    /// The number that `var` stays within and comes near, as a position does.
    fn bound(&self, var: VarId) -> Option<VarId> {
        let (draft, counts) = (self.draft, self.counts(var));
        if !self.is_free_value(var) || draft.domains[var].shown[0] < 0 {
            return None;
        }
        let is_likely = |&other: &VarId| {
            let (name, bound) = (draft.name(var), draft.name(other));
            let is_list = draft.repeats_in(var, draft.layout.vars[other].block);
            let has_evidence = match is_list {
                true => other < var && (self.seen(other) > 1 || !counts.contains(&other)),
                false => self.seen(other) > 1 && draft.is_size(other),
            };
            let greatest = if is_list { format!("max({name})") } else { name.to_owned() };
            has_evidence
                && !draft.layout.counts_tests(other)
                && self.keeping(format!("{name} <= {bound}")) == self.examples.len()
                && (!is_list
                    || draft.layout.vars[other].block != ROOT
                    || 2 * self.keeping(format!("2 * {greatest} >= {bound}"))
                        >= self.examples.len())
        };
        // Of two that fit, the one that counts the values more likely does so by chance.
        let mut likely = Vec::from_iter(scalars_seen_by(draft, var).filter(is_likely));
        likely.sort_by_key(|other| counts.contains(other));
        likely.first().copied()
    }

    fn at_most(&self, var: VarId, bound: VarId, may_be_strict: bool) -> Rule {
        let signs = ["<", "<="].into_iter().skip(usize::from(!may_be_strict));
        let claims = signs.map(|sign| cap(self.draft, var, sign, self.draft.name(bound)));
        Rule::new(ROOT, &[var, bound], claims.collect())
    }

    /// Between `var` and the value before it: ranges and edges.
    fn pair_rules(&self, var: VarId, bounds: &[Option<VarId>]) -> Vec<Rule> {
        let draft = self.draft;
        let is_partner = |&it: &VarId| are_paired(draft, it, var) && self.is_free_value(it);
        let Some(first) = var.checked_sub(1).filter(is_partner) else { return Vec::new() };
        let shared_bound = bounds[var].filter(|_| bounds[first] == bounds[var]);
        let mut rules = Vec::new();
        let enough = if shared_bound.is_some() { ORDERED_RANGES } else { ORDERED_PAIRS };
        if self.seen(var) >= enough && (bounds[first].is_none() || shared_bound.is_some()) {
            rules.push(self.at_most(first, var, self.seen(var) > enough));
        }
        if let Some((n, block)) = shared_bound.zip(spans(draft, var).next()) {
            let rows = draft.layout.blocks[draft.layout.vars[var].block].length();
            let kinds: &[_] = match rows {
                Some(Length::Linear(1, size, -1)) if size == n => &["tree"],
                Some(Length::Linear(1, _, 0))
                    if self.seen(n) > 1 && draft.layout.vars[var].branch.is_none() =>
                {
                    &["connected, simple", "simple", "simple, directed"]
                }
                _ => &[],
            };
            rules.extend(graphs(draft, block, [first, var], n, kinds));
        }
        rules
    }

    /// `sorted` and `distinct`. The author of one example may well pick 1, 2, 3 for no reason.
    fn list_rules(&self, var: VarId) -> Vec<Rule> {
        let (draft, name) = (self.draft, self.draft.name(var));
        let Some(block) = spans(draft, var).next() else { return Vec::new() };
        let lists = self.examples.iter().filter_map(|&example| {
            let tokens = &draft.layout.scan([example])?[var].tokens;
            Some(Vec::from_iter(tokens.iter().flat_map(|token| token.parse::<i128>())))
        });
        let lists = Vec::from_iter(lists.filter(|list| list.len() > 1));
        if lists.len() < 2 || block != ROOT {
            return Vec::new();
        }
        let mut rules = Vec::new();
        let is_sorted = lists.iter().all(|list| list.is_sorted())
            && lists.iter().map(|list| chance_sorted(list)).product::<f64>() < SORTED_CHANCE;
        if is_sorted {
            rules.push(plain(block, &[var], [format!("sorted {name}")]));
        }
        if is_sorted
            || lists.iter().map(|list| chance_distinct(list)).product::<f64>() < DISTINCT_CHANCE
        {
            rules.push(plain(block, &[var], [format!("distinct {name}")]));
        }
        rules
    }

    /// A list of parents, or a matrix of distances.
    fn positions(&self, var: VarId) -> Vec<Rule> {
        let (about, name) = (&self.draft.layout.vars[var], self.draft.name(var));
        let rows = self.draft.layout.blocks[about.block].length();
        let texts = match about.role {
            Role::List(Length::Linear(1, _, -1)) => vec![format!("{name}[i] <= i")],
            Role::List(length) if rows == Some(length) && self.seen(var) >= 9 => {
                vec![format!("{name}[i][j] = {name}[j][i]"), format!("{name}[i][i] = 0")]
            }
            _ => Vec::new(),
        };
        let block = spans(self.draft, var).last().unwrap_or(ROOT);
        texts.into_iter().map(|text| plain(block, &[var], [text])).collect()
    }

    /// The cells that a grid has one of, such as a start.
    fn markers(&self, var: VarId) -> Vec<Rule> {
        let (about, layout) = (&self.draft.layout.vars[var], self.draft.layout);
        let (Kind::String(Pattern::Free { rest, .. }), Role::Sized(_), Some(block)) =
            (&self.draft.domains[var].kind, about.role, layout.blocks[about.block].parent)
        else {
            return Vec::new();
        };
        // Of two kinds of cell, or of a whole alphabet, one may well occur once by chance.
        let cells = rest.iter().filter(|_| (3..10).contains(&rest.len()));
        let once =
            |cell: &char| format!("count({} = {}) = 1", about.name, quote(&cell.to_string()));
        cells.map(|cell| plain(block, &[], [once(cell)])).collect()
    }
}

/// That as many values, drawn evenly from between the least and the greatest, all differ.
fn chance_distinct(list: &[i128]) -> f64 {
    let ends = list.iter().min().zip(list.iter().max());
    let range = ends.map_or(0.0, |(least, most)| most.abs_diff(*least) as f64) + 1.0;
    (0..list.len()).map(|taken| (1.0 - taken as f64 / range).max(0.0)).product()
}

fn chance_sorted(list: &[i128]) -> f64 {
    (1..=list.len()).map(|length| 1.0 / length as f64).product()
}
