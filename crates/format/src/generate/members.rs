//! Chooses which earlier value each query names, once the lists are final.
//!
//! A query's style of numbers is a style of positions in its list: the greatest is the last value,
//! the least is the first, and a palette of one asks for the same value throughout.

use rand::RngExt;
use rustc_hash::FxHashSet;

use super::builder::{Builder, Built};
use super::recipe::Part;
use crate::bounds::Conflict;
use crate::check::fingerprint;
use crate::input::{Cursor, Input, Options, Value};
use crate::random::one_of;
use crate::schema::{Interval, LevelId, Member, Schema, VarId};

/// How often the queries that break other rules, such as `a != b`, are chosen again.
const ROUNDS: usize = 24;

#[derive(Clone, Copy)]
enum Pick {
    /// The value in this pass of the list.
    Earlier(usize),
    Number(i128),
}

impl Builder<'_> {
    pub(super) fn choose_members(&mut self) -> Built {
        let schema = self.schema;
        for member in &schema.members {
            let conflict = Conflict(member.span);
            let options = member.options(schema, &self.input);
            if options.iter().any(|it| it.earlier.is_empty() && it.numbers.is_empty()) {
                return Err(conflict);
            }
            let mut picks = self.styled_picks(member.var, &options);
            for round in 0..ROUNDS {
                let value = |input: &Input, pass: usize| match picks[pass] {
                    Pick::Earlier(place) => Value::at(schema, input, member.list, place),
                    Pick::Number(number) => Value::of_number(schema, member.var, number),
                };
                member.write(schema, &mut self.input, value).ok_or(conflict)?;
                let clashes = clashes(schema, &self.input, member);
                if clashes.is_empty() {
                    break;
                }
                for pass in clashes {
                    picks[pass] = self.other_pick(picks[pass], &options[pass], round);
                }
            }
        }
        if schema.sorteds.iter().any(|rule| schema.is_member(rule.var)) {
            self.sort();
        }
        Ok(())
    }

    fn styled_picks(&mut self, var: VarId, options: &[Options]) -> Vec<Pick> {
        let style = self.styles[var].numbers;
        let is_styled = self.plan.profile.is_styled();
        let share_of_numbers =
            if is_styled { one_of(&[0.0, 0.5, 0.5, 1.0], self.rng) } else { 0.5 };
        let mut picks = Vec::with_capacity(options.len());
        for run in options.chunk_by(|a, b| a.earlier.start == b.earlier.start) {
            // Where the list grows between queries, positions are scaled to its length at each.
            let longest = run[run.len() - 1].earlier.len().max(1);
            let (mut places, mut numbers) = (vec![0; run.len()], vec![0; run.len()]);
            let all_places = Interval::new(0, longest as i128 - 1);
            if self.schema.is_distinct(var) && run.len() <= longest {
                style.fill_distinct(&mut places, all_places, self.rng);
            } else if let Some(parts) = self.plan.parts.get(var) {
                for (part, stretch) in Part::cut(parts, &mut places) {
                    self.styles[var].parts[part].numbers.fill(stretch, 0, all_places, self.rng);
                }
            } else {
                style.fill(&mut places, 0, all_places, self.rng);
            }
            let all_numbers = run.iter().map(|it| it.numbers).fold(Interval::EMPTY, Interval::hull);
            if !all_numbers.is_empty() {
                style.fill(&mut numbers, 0, all_numbers, self.rng);
            }
            for ((Options { earlier, numbers }, place), number) in
                run.iter().zip(places).zip(numbers)
            {
                let is_number = !numbers.is_empty()
                    && (earlier.is_empty() || self.rng.random_bool(share_of_numbers));
                picks.push(match is_number {
                    true => Pick::Number(numbers.nearest(number)),
                    false => {
                        Pick::Earlier(earlier.start + place as usize * earlier.len() / longest)
                    }
                });
            }
        }
        picks
    }

    /// At first the next value of the list, which keeps the style, and later any.
    fn other_pick(
        &mut self,
        old: Pick,
        Options { earlier, numbers }: &Options,
        round: usize,
    ) -> Pick {
        match old {
            Pick::Earlier(place) if round == 0 => {
                Pick::Earlier(if place + 1 < earlier.end { place + 1 } else { earlier.start })
            }
            _ if earlier.is_empty() || (!numbers.is_empty() && self.rng.random()) => {
                Pick::Number(numbers.draw(self.rng))
            }
            _ => Pick::Earlier(self.rng.random_range(earlier.clone())),
        }
    }

    /// Makes a branch that adds to a list come before the first one that takes from it.
    pub(super) fn start_with_lists(&self, branches: &[LevelId], choices: &mut [i128]) {
        let schema = self.schema;
        let branch_of = |var: VarId| {
            let has = |&branch: &LevelId| schema.is_within(schema.vars[var].level, branch);
            branches.iter().position(has).map(|index| index as i128)
        };
        for member in schema.members.iter().rev() {
            if let (Some(adds), Some(takes)) = (branch_of(member.list), branch_of(member.var))
                && let Some(first) = choices.iter_mut().find(|it| [adds, takes].contains(it))
            {
                *first = adds;
            }
        }
    }
}

/// The queries that break a test or a `distinct` in which no later member takes part.
fn clashes(schema: &Schema, input: &Input, member: &Member) -> Vec<usize> {
    let (level, mut clashes) = (schema.value_level(member.var), Vec::new());
    let is_last = |uses: &dyn Fn(VarId) -> bool| {
        schema.members.iter().map(|it| it.var).rfind(|&var| uses(var)) == Some(member.var)
    };
    for test in &schema.tests {
        if test.level == level && is_last(&|var| test.uses(var)) {
            let mut cursor = Cursor::new(schema);
            clashes.extend((0..input.passes(level)).filter(|&pass| {
                cursor.seek(input, level, pass);
                cursor.breaks(input, test)
            }));
        }
    }
    for rule in schema.distincts.iter().filter(|rule| is_last(&|var| rule.vars.contains(&var))) {
        for scope_pass in 0..input.passes(rule.scope) {
            let mut seen = FxHashSet::default();
            let passes = input.within(schema, level, rule.scope, scope_pass);
            clashes.extend(
                passes.filter(|&pass| !seen.insert(fingerprint(schema, input, &rule.vars, pass))),
            );
        }
    }
    clashes.sort_unstable();
    clashes.dedup();
    clashes
}
