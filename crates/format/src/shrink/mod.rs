//! Shrinks a failing input by editing its typed values.
//!
//! An edit may be optimistic: each candidate is checked against the rules and the order before the
//! caller sees it. A try is what costs, so each pass gives up after a row of misses.

mod arrange;
mod axis;
mod contract;
mod delete;
mod order;
mod values;

use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};

use rustc_hash::FxHashSet;

pub(crate) use axis::Axis;
pub(crate) use order::compare;

use crate::check;
use crate::input::{Input, write};
use crate::schema::Schema;

/// What came of running a candidate.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Trial {
    /// It fails as the original did, so shrinking goes on from it.
    Fails,
    /// It does not fail, or not in that way.
    Passes,
    /// Shrinking ends at once, with the best input so far.
    Stop,
}

/// Up to this weight, passes that look at every value or pair are affordable.
const SMALL: usize = 80;
const MIDDLING: usize = 1000;
/// Numbers that must stay close to each other could otherwise creep down by one a round.
const ROUNDS: usize = 40;
/// A try uses up this much patience, and a candidate that is refused without one uses up 1.
const TRY_COST: usize = 4;

type Pass = fn(&mut Shrinker);

/// Coarse to fine.
const PASSES: [Pass; 7] = [
    delete::ranges,
    values::flatten_runs,
    values::scale_down,
    values::replace_everywhere,
    values::lower_singles,
    arrange::turn_edges,
    arrange::sort,
];

/// For a small input on which the other passes are stuck.
const LAST_RESORTS: [Pass; 4] =
    [arrange::transpose, delete::pairs, values::move_amounts, arrange::swap_neighbours];

pub(crate) fn shrink(
    schema: &Schema,
    input: Input,
    try_it: &mut dyn FnMut(&str) -> Trial,
) -> Input {
    let mut shrinker = Shrinker {
        schema,
        bulk: Bulk::of(schema, &input),
        best: input,
        try_it,
        tried: FxHashSet::default(),
        gains: 0,
        annoyance: 0,
        is_stopped: false,
    };
    for _ in 0..ROUNDS {
        let (gains, bulk) = (shrinker.gains, shrinker.bulk);
        PASSES.iter().for_each(|&pass| _ = shrinker.gains_by(pass));
        let goes_on = if shrinker.is_small() {
            shrinker.gains > gains || LAST_RESORTS.iter().any(|&pass| shrinker.gains_by(pass))
        } else {
            // A large input can always be nibbled at, and nobody would see the difference.
            shrinker.bulk.is_well_below(bulk)
        };
        if !goes_on {
            break;
        }
    }
    shrinker.best
}

/// How much there is of an input to work on.
#[derive(Clone, Copy)]
struct Bulk {
    weight: usize,
    /// How many values are not the simplest.
    unsettled: usize,
}

impl Bulk {
    fn of(schema: &Schema, input: &Input) -> Self {
        Self { weight: input.weight(), unsettled: values::unsettled(schema, input).count() }
    }

    fn is_well_below(self, other: Self) -> bool {
        self.weight * 20 < other.weight * 19 || self.unsettled * 4 < other.unsettled * 3
    }
}

struct Shrinker<'a> {
    schema: &'a Schema,
    best: Input,
    bulk: Bulk,
    try_it: &'a mut dyn FnMut(&str) -> Trial,
    /// A hash of each text that has been tried.
    tried: FxHashSet<u64>,
    gains: usize,
    /// The patience used up since the last gain or rest.
    annoyance: usize,
    is_stopped: bool,
}

impl Shrinker<'_> {
    fn gains_by(&mut self, pass: impl FnOnce(&mut Self)) -> bool {
        let before = self.gains;
        self.rest();
        if !self.is_stopped {
            pass(self);
        }
        self.gains > before
    }

    fn is_small(&self) -> bool {
        // A fixed board that is nearly blank is small too.
        self.bulk.weight <= SMALL
            || (self.bulk.weight <= MIDDLING && self.bulk.unsettled <= SMALL / 2)
    }

    /// Starts a new line of attack, with full patience.
    fn rest(&mut self) {
        self.annoyance = 0;
    }

    fn is_tired(&self) -> bool {
        let misses = match self.bulk.weight {
            _ if self.is_small() => 100,
            ..=MIDDLING => 12,
            _ => 6,
        };
        self.is_stopped || self.annoyance >= misses * TRY_COST
    }

    /// Takes what `make` makes of the best input, if that is simpler, valid, and still fails.
    fn offer(&mut self, make: impl FnOnce(&Input) -> Option<Input>) -> bool {
        if self.is_tired() {
            return false;
        }
        self.annoyance += 1;
        let schema = self.schema;
        let is_fit = |input: &Input| {
            compare(schema, input, &self.best).is_lt() && check::made(schema, input).is_ok()
        };
        let Some(candidate) = make(&self.best).filter(is_fit) else { return false };
        let text = write(schema, &candidate);
        if !self.tried.insert(BuildHasherDefault::<DefaultHasher>::new().hash_one(&text)) {
            return false;
        }
        let trial = (self.try_it)(&text);
        match trial {
            Trial::Fails => {
                self.bulk = Bulk::of(schema, &candidate);
                self.best = candidate;
                self.gains += 1;
                self.rest();
            }
            Trial::Passes => self.annoyance += TRY_COST - 1,
            Trial::Stop => self.is_stopped = true,
        }
        trial == Trial::Fails
    }

    /// Offers a copy of the best input with some values changed.
    fn edit(&mut self, change: impl FnOnce(&mut Input)) -> bool {
        self.offer(|best| {
            let mut copy = best.clone();
            change(&mut copy);
            Some(copy)
        })
    }
}

/// The powers of two below `limit`, largest first.
fn halvings(limit: i128) -> impl Iterator<Item = i128> {
    (0..i128::BITS - 1).rev().map(|bit| 1 << bit).filter(move |&power| power < limit)
}
