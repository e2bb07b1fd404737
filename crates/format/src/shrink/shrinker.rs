//! The best input so far, and the one way to improve on it.

use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};

use rustc_hash::FxHashSet;

use super::order::{compare, reducible};
use crate::check;
use crate::input::{Input, conform, follow_lists, write};
use crate::schema::Schema;

/// What came of running a candidate.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ShrinkOutcome {
    /// It fails as the original did, so shrinking goes on from it.
    Fails,
    /// It does not fail, or not in that way.
    Passes,
    /// Shrinking ends at once, with the best input so far.
    Stop,
}

/// Up to this weight, passes that look at every value or pair are affordable.
pub(super) const SMALL: usize = 80;
const MEDIUM: usize = 1000;
/// The cost of a candidate that is run and passes. One that is refused without a run costs 1.
const TRY_COST: usize = 4;

/// How far an input is from minimal.
#[derive(Clone, Copy)]
pub(super) struct Measure {
    weight: usize,
    /// How many values are not the simplest.
    reducible: usize,
}

impl Measure {
    fn of(schema: &Schema, input: &Input) -> Self {
        Self { weight: input.weight(), reducible: reducible(schema, input).count() }
    }

    pub(super) fn is_well_below(self, other: Self) -> bool {
        self.weight * 20 < other.weight * 19 || self.reducible * 4 < other.reducible * 3
    }
}

pub(super) struct Shrinker<'a> {
    pub(super) schema: &'a Schema,
    pub(super) best: Input,
    pub(super) measure: Measure,
    try_it: &'a mut dyn FnMut(&str) -> ShrinkOutcome,
    /// A hash of each text that has been tried.
    tried: FxHashSet<u64>,
    pub(super) gains: usize,
    /// The cost of the misses since the last gain or reset.
    miss_cost: usize,
    pub(super) is_stopped: bool,
}

impl<'a> Shrinker<'a> {
    pub(super) fn new(
        schema: &'a Schema,
        best: Input,
        try_it: &'a mut dyn FnMut(&str) -> ShrinkOutcome,
    ) -> Self {
        let (measure, tried) = (Measure::of(schema, &best), FxHashSet::default());
        Self { schema, best, measure, try_it, tried, gains: 0, miss_cost: 0, is_stopped: false }
    }

    pub(super) fn gains_by(&mut self, pass: impl FnOnce(&mut Self)) -> bool {
        let before = self.gains;
        self.reset_budget();
        if !self.is_stopped {
            pass(self);
        }
        self.gains > before
    }

    pub(super) fn is_small(&self) -> bool {
        // A fixed board that is nearly blank is small too.
        self.measure.weight <= SMALL
            || (self.measure.weight <= MEDIUM && self.measure.reducible <= SMALL / 2)
    }

    /// Gives the next kind of edit a full budget of misses.
    pub(super) fn reset_budget(&mut self) {
        self.miss_cost = 0;
    }

    pub(super) fn over_budget(&self) -> bool {
        let misses = match self.measure.weight {
            _ if self.is_small() => 100,
            ..=MEDIUM => 12,
            _ => 6,
        };
        self.is_stopped || self.miss_cost >= misses * TRY_COST
    }

    /// Takes what `make` makes of the best input, if that is simpler, valid, and still fails.
    pub(super) fn offer(&mut self, make: impl FnOnce(&Input) -> Option<Input>) -> bool {
        if self.over_budget() {
            return false;
        }
        self.miss_cost += 1;
        let schema = self.schema;
        let is_fit = |input: &Input| {
            compare(schema, input, &self.best).is_lt() && check::edited(schema, input).is_ok()
        };
        let Some(mut candidate) = make(&self.best) else { return false };
        conform(schema, &mut candidate);
        follow_lists(schema, &self.best, &mut candidate, |passes| passes.start);
        if !is_fit(&candidate) {
            return false;
        }
        let text = write(schema, &candidate);
        if !self.tried.insert(BuildHasherDefault::<DefaultHasher>::new().hash_one(&text)) {
            return false;
        }
        let trial = (self.try_it)(&text);
        match trial {
            ShrinkOutcome::Fails => {
                self.measure = Measure::of(schema, &candidate);
                self.best = candidate;
                self.gains += 1;
                self.reset_budget();
            }
            ShrinkOutcome::Passes => self.miss_cost += TRY_COST - 1,
            ShrinkOutcome::Stop => self.is_stopped = true,
        }
        trial == ShrinkOutcome::Fails
    }

    /// Offers a copy of the best input with some values changed.
    pub(super) fn edit(&mut self, change: impl FnOnce(&mut Input)) -> bool {
        self.offer(|best| {
            let mut copy = best.clone();
            change(&mut copy);
            Some(copy)
        })
    }
}

/// The powers of two below `limit`, largest first.
pub(super) fn halvings(limit: i128) -> impl Iterator<Item = i128> {
    (0..i128::BITS - 1).rev().map(|bit| 1 << bit).filter(move |&power| power < limit)
}
