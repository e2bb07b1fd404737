//! Keeps large values in small inputs from eating the search's time.
//!
//! A program that loops up to a value is slow on ten bytes. Inputs are told apart by their longest
//! token, and the kinds that have been slow share half of the time.
//!
//! Costs are recorded in case order and between batches, so they are the same with any number of jobs.

use std::time::Duration;

use crate::budget::{RUN_NOISE, SLOW_VALUES_HEAD_START};

const KINDS: usize = 6;

/// The quick kinds may run out of new inputs, and the search must still go on.
const MAX_SKIPS_IN_A_ROW: u32 = 30;

const MIN_BATCH: usize = 8;

#[derive(Default)]
pub(crate) struct Costs {
    /// How many runs each kind has had, and their CPU time.
    kinds: [(u32, Duration); KINDS],
    skips_in_a_row: u32,
}

impl Costs {
    pub(crate) fn record(&mut self, input: &str, cpu: Duration) {
        let (runs, total) = &mut self.kinds[kind(input)];
        (*runs, *total) = (runs.saturating_add(1), *total + cpu);
        self.skips_in_a_row = 0;
    }

    pub(crate) fn record_skip(&mut self) {
        self.skips_in_a_row = self.skips_in_a_row.saturating_add(1);
    }

    pub(crate) fn skips(&self, input: &str) -> bool {
        let all: Duration = self.kinds.iter().map(|(_, total)| *total).sum();
        let slow: Duration = self.slow_kinds().map(|kind| self.kinds[kind].1).sum();
        slow > SLOW_VALUES_HEAD_START + all / 2
            && self.skips_in_a_row < MAX_SKIPS_IN_A_ROW
            && self.slow_kinds().any(|slow| slow == kind(input))
    }

    /// How many cases may run before their costs are looked at. While no kind is slow that doubles,
    /// so a batch holds about as many surprises as all the runs before it: none.
    pub(crate) fn batch_size(&self) -> usize {
        let runs: usize = self.kinds.iter().map(|(runs, _)| *runs as usize).sum();
        if self.slow_kinds().next().is_some() { MIN_BATCH } else { runs.max(MIN_BATCH) }
    }

    fn slow_kinds(&self) -> impl Iterator<Item = usize> {
        let means = self.kinds.map(|(runs, total)| total.checked_div(runs));
        let quickest = means.into_iter().flatten().min().unwrap_or_default();
        (0..KINDS).filter(move |&kind| means[kind] > Some(5 * quickest + RUN_NOISE))
    }
}

fn kind(input: &str) -> usize {
    input.split_ascii_whitespace().map(str::len).max().unwrap_or(0).clamp(1, KINDS) - 1
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn slow_kinds_wait_for_the_quick_ones_but_not_for_ever() {
        let (mut costs, millisecond) = (Costs::default(), Duration::from_millis(1));
        costs.record("1 99999", 2_000 * millisecond);
        assert!(!costs.skips("1 88888"));
        costs.record("1 9", millisecond);
        assert!(costs.skips("1 88888") && !costs.skips("2 8"));
        (0..MAX_SKIPS_IN_A_ROW).for_each(|_| costs.record_skip());
        assert!(!costs.skips("1 88888"));
        (0..1_000).for_each(|_| costs.record("1 9", millisecond));
        assert!(!costs.skips("1 88888"));
    }
}
