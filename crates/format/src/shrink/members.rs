//! The pass that makes queries name simpler values.

use std::ops::Range;

use super::shrinker::{Shrinker, halvings};
use crate::input::{Options, Value};
use crate::schema::{Member, Schema, VarId};

/// How many of the first values of a list, and of the first numbers, a single query is tried with.
const FIRST_FEW: usize = 3;

/// The contents that are edited cell by cell. A string from a list changes only as a whole.
pub(super) fn editable(schema: &Schema) -> impl Iterator<Item = VarId> {
    schema.contents().filter(|&var| schema.vars[var].pattern().is_none() || !schema.is_member(var))
}

/// Redirects all queries, then halves, quarters, and so on down to single ones.
pub(super) fn redirect(shrinker: &mut Shrinker) {
    let schema = shrinker.schema;
    for member in &schema.members {
        let count = shrinker.best.passes(schema.value_level(member.var));
        let halves = halvings(count as i128).map(|length| length as usize);
        for length in [count.max(1)].into_iter().chain(halves) {
            shrinker.reset_budget();
            let targets = if length == 1 { FIRST_FEW } else { 1 };
            for start in (0..count).step_by(length) {
                (0..targets).any(|nth| to_nth(shrinker, member, start..start + length, nth));
                if shrinker.over_budget() {
                    break;
                }
            }
            if shrinker.over_budget() && !shrinker.is_small() {
                break;
            }
        }
    }
}

/// Offers the `nth` number of the range for these queries, and then the `nth` value of the list.
fn to_nth(shrinker: &mut Shrinker, member: &Member, queries: Range<usize>, nth: usize) -> bool {
    let (schema, Member { var, list, .. }) = (shrinker.schema, member);
    let mut offer = |is_number: bool| {
        shrinker.offer(|best| {
            let (options, mut edited) = (member.options(schema, best), best.clone());
            member.write(schema, &mut edited, |_, pass| {
                let Options { earlier, numbers } = &options[pass];
                let new = match is_number {
                    true => (numbers.lo..=numbers.hi)
                        .nth(nth)
                        .map(|it| Value::of_number(schema, *var, it)),
                    false => earlier.clone().nth(nth).map(|it| Value::at(schema, best, *list, it)),
                };
                new.filter(|_| queries.contains(&pass))
                    .unwrap_or_else(|| Value::at(schema, best, *var, pass))
            })?;
            Some(edited)
        })
    };
    (member.numbers.is_some() && offer(true)) || offer(false)
}
