//! Which cell to guess next: the one most involved in recent conflicts.

use std::cmp::Reverse;
use std::hint;

use super::fact::Fact;
use super::trail::Trail;

/// How much more each conflict counts than the one before.
const GROWTH: f64 = 1.12;

pub(super) struct Agenda {
    /// The cells that have been in a conflict. They are few, and a scan beats the upkeep of a heap.
    active: Vec<Fact>,
    /// By [`Fact::slot`].
    activity: Vec<f64>,
    reward: f64,
}

impl Agenda {
    pub(super) fn new(height: usize) -> Self {
        Self { active: Vec::new(), activity: vec![0.0; Fact::slots(height)], reward: 1.0 }
    }

    /// A fact about the most active cell that is empty, if any active cell is.
    pub(super) fn hottest(&self, trail: &Trail) -> Option<Fact> {
        let mut best = (0, None);
        for &fact in &self.active {
            // Positive floats sort as their bits do.
            let heat = self.activity[fact.slot()].to_bits() * u64::from(trail.is_open(fact));
            best = hint::select_unpredictable(heat > best.0, (heat, Some(fact)), best);
        }
        best.1
    }

    /// Notes that the fact's cell took part in a conflict.
    pub(super) fn bump(&mut self, fact: Fact) {
        if self.activity[fact.slot()] == 0.0 {
            self.active.push(fact);
        }
        self.activity[fact.slot()] += self.reward;
    }

    /// Takes the search elsewhere: the cells that were least active become the most, and those that
    /// are certain by now are dropped.
    pub(super) fn turn_over(&mut self, trail: &Trail) {
        self.active.sort_by_key(|fact| Reverse(self.activity[fact.slot()].to_bits()));
        self.active.retain(|&fact| trail.is_open(fact));
        for (rank, fact) in (1..).zip(&self.active) {
            self.activity[fact.slot()] = f64::from(rank);
        }
        self.reward = self.active.len().max(1) as f64;
    }

    /// Lets all conflicts so far count for a little less.
    pub(super) fn age(&mut self) {
        self.reward *= GROWTH;
        if self.reward > 1e100 {
            self.activity.iter_mut().for_each(|activity| *activity /= self.reward);
            self.active.retain(|fact| self.activity[fact.slot()] > 0.0);
            self.reward = 1.0;
        }
    }
}
