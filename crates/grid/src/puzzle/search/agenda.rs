//! Which cell to guess next: the one most involved in recent conflicts.

use std::cmp::Reverse;
use std::hint;

use super::fact::Fact;
use super::trail::Trail;

/// How much more each conflict counts than the one before.
const GROWTH: f32 = 1.12;

pub(super) struct Agenda {
    /// The cells that have been in a conflict. They are few, and a scan beats the upkeep of a heap.
    active: Vec<Fact>,
    /// By [`Fact::slot`].
    activity: Vec<f32>,
    reward: f32,
}

impl Agenda {
    pub(super) fn new(height: usize) -> Self {
        Self { active: Vec::new(), activity: vec![0.0; Fact::slots(height)], reward: 1.0 }
    }

    /// A fact about the most active cell that is empty, if any active cell is.
    #[inline(always)]
    pub(super) fn hottest(&self, trail: &Trail) -> Option<Fact> {
        let (mut most, mut hottest) = (0, 0);
        for (at, &fact) in self.active.iter().enumerate() {
            // Positive floats sort as their bits do.
            let heat = self.activity[fact.slot()].to_bits();
            let heat = hint::select_unpredictable(trail.is_open(fact), heat, 0);
            (most, hottest) = hint::select_unpredictable(heat > most, (heat, at), (most, hottest));
        }
        (most > 0).then(|| self.active[hottest])
    }

    /// Notes that the fact's cell took part in a conflict.
    #[inline(always)]
    pub(super) fn bump(&mut self, fact: Fact) {
        if self.activity[fact.slot()] == 0.0 {
            self.active.push(fact);
        }
        self.activity[fact.slot()] += self.reward;
    }

    /// Drops the cells that are filled, which must be certain.
    pub(super) fn drop_filled(&mut self, trail: &Trail) {
        self.active.retain(|&fact| trail.is_open(fact));
    }

    /// Takes the search elsewhere: the cells that were least active become the most.
    pub(super) fn turn_over(&mut self) {
        self.active.sort_by_key(|fact| Reverse(self.activity[fact.slot()].to_bits()));
        for (rank, fact) in (1_u16..).zip(&self.active) {
            self.activity[fact.slot()] = f32::from(rank);
        }
        self.reward = self.active.len().max(1) as f32;
    }

    /// Lets all conflicts so far count for a little less.
    pub(super) fn age(&mut self) {
        self.reward *= GROWTH;
        if self.reward > 1e30 {
            self.activity.iter_mut().for_each(|activity| *activity /= self.reward);
            self.active.retain(|fact| self.activity[fact.slot()] > 0.0);
            self.reward = 1.0;
        }
    }
}
