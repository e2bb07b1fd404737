//! Shrinks a failing input by editing its typed values.
//!
//! An edit may be optimistic: each candidate is checked against the rules and the order before the
//! caller sees it. A try is what costs, so each pass gives up after a row of misses.

mod axis;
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
/// A try uses up this much patience, and a candidate that is refused without one uses up 1.
const TRY_COST: usize = 4;

type Pass = fn(&mut Shrinker);

/// Coarse to fine.
const PASSES: [Pass; 6] = [
    delete::ranges,
    values::flatten_runs,
    values::scale_down,
    values::replace_everywhere,
    values::lower_singles,
    values::sort,
];

/// For a small input on which the other passes are stuck.
const LAST_RESORTS: [Pass; 3] = [delete::pairs, values::move_amounts, values::swap_neighbours];

pub(crate) fn shrink(
    schema: &Schema,
    input: Input,
    try_it: &mut dyn FnMut(&str) -> Trial,
) -> Input {
    let mut shrinker = Shrinker {
        schema,
        best: input,
        try_it,
        tried: FxHashSet::default(),
        gains: 0,
        annoyance: 0,
        is_stopped: false,
    };
    loop {
        let gained = PASSES.iter().fold(false, |gained, &pass| shrinker.gains_by(pass) | gained);
        if !gained
            && !(shrinker.is_small() && LAST_RESORTS.iter().any(|&pass| shrinker.gains_by(pass)))
        {
            return shrinker.best;
        }
    }
}

struct Shrinker<'a> {
    schema: &'a Schema,
    best: Input,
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
        self.best.weight() <= SMALL
    }

    /// Starts a new line of attack, with full patience.
    fn rest(&mut self) {
        self.annoyance = 0;
    }

    fn is_tired(&self) -> bool {
        let misses = match self.best.weight() {
            ..=SMALL => 100,
            ..=1000 => 12,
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
                (self.best, self.gains, self.annoyance) = (candidate, self.gains + 1, 0)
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
