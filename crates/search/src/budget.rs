//! What a search may spend, and every length of time that it goes by.

use std::time::Duration;

/// With neither a number of cases nor a time, a search ends at whichever of these comes first.
pub const DEFAULT_BUDGET: Budget = Budget { time: Duration::from_secs(8), cases: 20_000 };

/// What a slow program gets on top of the default budget. A budget that is given gets nothing.
pub const DEFAULT_OVERTIME: Duration = Duration::from_secs(12);

/// A rare failure can easily hide from fewer cases than this.
pub(crate) const FEW_CASES: u64 = 500;

/// A run this long is well above the noise, and hundreds of them fit into a second.
pub(crate) const BREEDING_RUN: Duration = Duration::from_millis(4);

/// For breeding the worst cases. A search keeps a part of its own budget for that, up to this.
pub(crate) const MAX_BREEDING_BUDGET: Budget = Budget { time: Duration::from_secs(2), cases: 256 };

/// Shrinking has time for only a few runs as slow as this.
pub(crate) const SLOW_RUN: Duration = Duration::from_millis(500);

/// For each phase that looks below a slow input.
pub(crate) const BELOW_SLOW_TIMEOUT: Duration = Duration::from_secs(4);

/// Few growing inputs run, so each can be waited for.
pub(crate) const GROWING_RUN_TIMEOUT: Duration = Duration::from_secs(1);

/// For a small input, in a phase that has no use for a slow run.
pub(crate) const QUICK_WARM_RUN_TIMEOUT: Duration = Duration::from_millis(200);
pub(crate) const QUICK_COLD_RUN_TIMEOUT: Duration = Duration::from_millis(600);

/// For finding a failure on a generator's input, when there is one on a made-up input already.
pub(crate) const FAIRER_FAILURE_BUDGET: Budget =
    Budget { time: Duration::from_secs(1), cases: 300 };

/// Each step that still fails takes all of its time.
pub(crate) const TIMEOUT_SHRINK_TIMEOUT: Duration = Duration::from_secs(3);

/// For running a few inputs cold that passed warm.
pub(crate) const COLD_CHECKS_TIMEOUT: Duration = Duration::from_millis(500);

pub(crate) const SHRINK_TIMEOUT: Duration = Duration::from_secs(20);

/// What a program that has failed already gets for another's counterexample.
pub(crate) const CLASSMATE_RUN_TIMEOUT: Duration = Duration::from_secs(1);

/// A package's generator or reference that takes longer than this on a small input has hung.
pub(crate) const HANG: Duration = Duration::from_secs(4);

/// An input that takes a second reference longer is not worth the wait, whatever the time limit is.
pub(crate) const CROSS_CHECK_TIMEOUT: Duration = Duration::from_secs(5);

/// PyPy usually runs a loop at least so many times faster than CPython. A program that has run out
/// of time under CPython gets that much longer, up to the cap, to show that it ends.
pub(crate) const PYPY_GAIN: u32 = 5;
pub(crate) const MAX_CPYTHON_WAIT: Duration = Duration::from_secs(30);

/// Inputs with slow values may take this long before the others have had any time.
pub(crate) const SLOW_VALUES_HEAD_START: Duration = Duration::from_millis(500);

/// Runs that differ by less than this differ by chance.
pub(crate) const RUN_NOISE: Duration = Duration::from_millis(10);

/// How long the reference is waited for, beyond what it takes just to start.
pub(crate) mod reference {
    use std::time::Duration;

    /// For one case of thousands, growing with its size.
    pub(crate) const MIN_SHORT_WAIT: Duration = Duration::from_millis(100);
    pub(crate) const SHORT_WAIT_A_MEGABYTE: Duration = Duration::from_millis(300);
    pub(crate) const MAX_SHORT_WAIT: Duration = Duration::from_secs(1);

    pub(crate) const LONG_WAIT: Duration = Duration::from_secs(2);
    pub(crate) const WAIT_AT_LIMITS: Duration = Duration::from_secs(3);

    /// For a reference that is no slower than the program.
    pub(crate) const MAX_TWICE_PROGRAM_WAIT: Duration = Duration::from_secs(6);
    pub(crate) const CONFIRMING_WAIT: Duration = Duration::from_secs(10);

    /// A run that takes this much longer than starting does is slow.
    pub(crate) const SLOW: Duration = Duration::from_millis(25);

    /// Slow runs may take this long, and on top of it this share of one core.
    pub(crate) const HEAD_START: Duration = Duration::from_secs(1);
    pub(crate) const SLOW_SHARE: f64 = 0.7;
}

pub(crate) mod inference {
    use std::time::Duration;

    /// For the first try, and for each later run that finds the last try cut short.
    pub(crate) const INFERENCE_TIMEOUTS: [Duration; 3] =
        [Duration::from_secs(10), Duration::from_secs(15), Duration::from_secs(30)];

    /// The least that one probe is given, however little of that time is left.
    pub(crate) const MIN_PROBE_TIMEOUT: Duration = Duration::from_millis(500);

    /// The reference is only run to see whether it crashes, and a brute force may never finish.
    pub(crate) const REFERENCE_TIMEOUT: Duration = Duration::from_millis(200);
}

/// Building, inferring and shrinking take nothing from it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Budget {
    /// No case starts after this long.
    pub time: Duration,
    /// Distinct inputs.
    pub cases: u64,
}

impl Budget {
    pub const UNLIMITED: Self = Self { time: Duration::MAX, cases: u64::MAX };

    pub(crate) fn with_time(self, time: Duration) -> Self {
        Self { time, ..self }
    }

    pub(crate) fn plus(self, more: Self) -> Self {
        Self {
            time: self.time.saturating_add(more.time),
            cases: self.cases.saturating_add(more.cases),
        }
    }

    pub(crate) fn less(self, spent: Self) -> Self {
        Self {
            time: self.time.saturating_sub(spent.time),
            cases: self.cases.saturating_sub(spent.cases),
        }
    }
}
