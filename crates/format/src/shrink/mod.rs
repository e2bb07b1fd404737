//! Shrinks a failing input by editing its typed values.
//!
//! An edit may be optimistic: each candidate is checked against the rules and the order before the
//! caller sees it. A try is what costs, so each pass gives up after a row of misses.

mod arrange;
mod axis;
mod contract;
mod delete;
mod members;
mod order;
mod shrinker;
mod values;

pub(crate) use axis::Axis;
pub(crate) use order::compare;
pub use shrinker::ShrinkOutcome;
use shrinker::Shrinker;

use crate::input::Input;
use crate::schema::Schema;

/// Numbers that must stay close to each other could otherwise creep down by one a round.
const ROUNDS: usize = 40;
type Pass = fn(&mut Shrinker);

/// Coarse to fine.
const PASSES: [Pass; 8] = [
    delete::ranges,
    members::redirect,
    values::flatten_runs,
    values::scale_down,
    values::replace_everywhere,
    values::lower_singles,
    arrange::turn_edges,
    arrange::sort,
];

/// For a small input on which the other passes are stuck.
const LAST_RESORTS: [Pass; 5] = [
    arrange::transpose,
    delete::substrings,
    delete::pairs,
    values::move_amounts,
    arrange::swap_neighbours,
];

pub(crate) fn shrink(
    schema: &Schema,
    input: Input,
    try_it: &mut dyn FnMut(&str) -> ShrinkOutcome,
) -> Input {
    let mut shrinker = Shrinker::new(schema, input, try_it);
    for _ in 0..ROUNDS {
        let (gains, measure) = (shrinker.gains, shrinker.measure);
        PASSES.iter().for_each(|&pass| _ = shrinker.gains_by(pass));
        let goes_on = if shrinker.is_small() {
            shrinker.gains > gains || LAST_RESORTS.iter().any(|&pass| shrinker.gains_by(pass))
        } else {
            // Small gains on a large input never run out, and do not help the reader.
            shrinker.measure.is_well_below(measure)
        };
        if !goes_on {
            break;
        }
    }
    shrinker.best
}
