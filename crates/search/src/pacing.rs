//! Keeps a slow reference from eating the search's time.
//!
//! One ceiling on size would not do: a brute force can be hopeless on one input and instant on a
//! larger one with a single query. So slow runs get a share of the time instead. While they are
//! over it, inputs of a size that has been slow go uncompared. A reference that is only as slow as
//! the program is waited for, since the program's time would otherwise be lost.

use std::time::Duration;

use crate::budget::reference::{
    HEAD_START, LONG_WAIT, MAX_SHORT_WAIT, MAX_TWICE_PROGRAM_WAIT, MIN_SHORT_WAIT,
    SHORT_WAIT_A_MEGABYTE, SLOW, SLOW_SHARE, WAIT_AT_LIMITS,
};

/// From this size on, inputs are few enough to wait for.
const LARGE_BYTES: usize = 256 << 10;

#[derive(Debug, Default)]
pub(crate) struct Pacing {
    /// Whether a judge has accepted the reference, so that it is worth the longest wait.
    is_accepted: bool,
    quickest: Option<Duration>,
    spent_on_slow_runs: Duration,
    /// The smallest input on which the reference did not keep up with a program.
    lags_from_bytes: Option<usize>,
    /// By the logarithm of the input's size.
    by_size: Vec<Runs>,
}

#[derive(Clone, Copy, Debug, Default)]
struct Runs {
    count: u32,
    total: Duration,
    slowest_finished: Duration,
    /// The longest wait that was not enough.
    longest_unfinished: Duration,
}

impl Pacing {
    pub(crate) fn new(is_accepted: bool) -> Self {
        Self { is_accepted, ..Self::default() }
    }

    /// How long to wait for the answer to an input of this size. `None` says not to ask.
    pub(crate) fn timeout(&self, bytes: usize, elapsed: Duration) -> Option<Duration> {
        let Some(quickest) = self.quickest else { return Some(LONG_WAIT) };
        let known = self.by_size.iter().take(size_class(bytes) + 1).rfind(|runs| runs.count > 0);
        let known = known.copied().unwrap_or_default();
        // It has outlasted every wait that failed, so it is slow at this size but not hopeless.
        if known.slowest_finished > known.longest_unfinished && bytes >= LARGE_BYTES {
            return Some(
                (2 * known.slowest_finished)
                    .clamp(2 * quickest + MAX_SHORT_WAIT, 2 * quickest + WAIT_AT_LIMITS),
            );
        }
        let looks_slow = self.is_slow(known.total / known.count.max(1));
        if looks_slow && self.spent_on_slow_runs > HEAD_START + elapsed.mul_f64(SLOW_SHARE) {
            return None;
        }
        let for_size = SHORT_WAIT_A_MEGABYTE.mul_f64(bytes as f64 / 1e6);
        let least = if self.is_accepted { MAX_SHORT_WAIT } else { MIN_SHORT_WAIT };
        Some(2 * quickest + (least + for_size).min(MAX_SHORT_WAIT))
    }

    /// `None` if a smaller input shows that the wait would be in vain, even at linear growth.
    pub(crate) fn recheck_timeout(&self, bytes: usize) -> Option<Duration> {
        let mut smaller = self.by_size.iter().take(size_class(bytes) + 1).enumerate();
        let is_hopeless = smaller.any(|(class, runs)| {
            runs.longest_unfinished.mul_f64((bytes >> (class + 1)).max(1) as f64) >= WAIT_AT_LIMITS
        });
        (!is_hopeless).then_some(WAIT_AT_LIMITS)
    }

    /// How long to wait for the answer to an input on which the program has spent `cpu` already.
    /// `None` if that is too long, or the reference is known to be far slower than the program.
    pub(crate) fn matched_timeout(&self, bytes: usize, cpu: Duration) -> Option<Duration> {
        let timeout = 2 * (self.quickest? + cpu) + SLOW;
        let keeps_up = self.lags_from_bytes.is_none_or(|least| bytes < least);
        (keeps_up && timeout <= MAX_TWICE_PROGRAM_WAIT).then_some(timeout)
    }

    /// Notes that a matched timeout was not enough.
    pub(crate) fn record_lag(&mut self, bytes: usize) {
        self.lags_from_bytes = Some(self.lags_from_bytes.map_or(bytes, |least| least.min(bytes)));
    }

    /// How long to wait for an answer that is really wanted.
    pub(crate) fn long_timeout(&self) -> Duration {
        let slowest =
            self.by_size.iter().map(|runs| runs.slowest_finished).max().unwrap_or_default();
        (2 * self.quickest.unwrap_or_default() + LONG_WAIT).max(slowest.mul_f64(1.5))
    }

    pub(crate) fn has_finished(&self) -> bool {
        self.quickest.is_some()
    }

    pub(crate) fn record(&mut self, bytes: usize, took: Duration, finished: bool) {
        if finished {
            self.quickest = Some(self.quickest.map_or(took, |quickest| quickest.min(took)));
        }
        if self.is_slow(took) {
            self.spent_on_slow_runs += took;
        }
        let class = size_class(bytes);
        self.by_size.resize(self.by_size.len().max(class + 1), Runs::default());
        let runs = &mut self.by_size[class];
        (runs.count, runs.total) = (runs.count + 1, runs.total + took);
        let longest =
            if finished { &mut runs.slowest_finished } else { &mut runs.longest_unfinished };
        *longest = took.max(*longest);
    }

    fn is_slow(&self, took: Duration) -> bool {
        took > 2 * self.quickest.unwrap_or_default() + SLOW
    }
}

fn size_class(bytes: usize) -> usize {
    (bytes + 1).ilog2() as usize
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn slow_sizes_wait_their_turn_and_quick_ones_never_do() {
        let second = Duration::from_secs(1);
        let mut pacing = Pacing::default();
        pacing.record(20, second / 1000, true);
        for _ in 0..3 {
            assert!(pacing.timeout(50_000, 2 * second).is_some());
            pacing.record(50_000, second, false);
        }
        assert_eq!(pacing.timeout(50_000, 2 * second), None);
        assert_eq!(pacing.timeout(900_000, 2 * second), None);
        assert!(pacing.timeout(500, 2 * second).is_some());
        assert!(pacing.timeout(50_000, 4 * second).is_some());
    }

    #[test]
    fn the_limits_get_a_long_wait_unless_a_smaller_input_shows_it_hopeless() {
        let (second, megabyte) = (Duration::from_secs(1), 1_000_000);
        let mut pacing = Pacing::default();
        pacing.record(20, second / 1000, true);
        pacing.record(megabyte, second / 2, false);
        assert_eq!(pacing.recheck_timeout(megabyte), Some(WAIT_AT_LIMITS));
        for _ in 0..9 {
            pacing.record(megabyte, second, true);
        }
        assert_eq!(pacing.timeout(megabyte, second), Some(2 * second));
        pacing.record(9_000, second / 10, false);
        assert_eq!(pacing.recheck_timeout(megabyte), None);
    }
}
