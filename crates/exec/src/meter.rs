//! Holds a running program to its limits, from samples that each system takes in its own way.

use std::sync::Arc;
use std::sync::atomic::Ordering::Relaxed;
use std::time::{Duration, Instant};

use crate::link::{Link, Shared};
use crate::{Ending, Limits};

/// The time between two samples. Most runs are over before the first, and cost nothing to watch.
const INTERVAL: Duration = Duration::from_millis(30);

/// How much longer than its time limit a program may sleep.
const SLEEP_GRACE: Duration = Duration::from_millis(500);

/// While a program wants a core, the backstop's clock runs this many times slower. So a busy
/// machine does not fail a right program, and yet every run ends.
const AWAKE_DISCOUNT: u32 = 50;

pub(crate) struct Meter {
    limits: Limits,
    last_sample: Instant,
    /// Wall-clock time, for the backstop.
    waited: Duration,
    pub(crate) cpu: Duration,
    pub(crate) peak_memory_kb: u64,
    pub(crate) partner: Option<Partner>,
}

/// A program and all its descendants, at one moment.
pub(crate) struct Sample {
    pub(crate) cpu: Duration,
    /// That of the largest process.
    pub(crate) resident_kb: u64,
    /// Whether any of them wants a core.
    pub(crate) is_awake: bool,
}

/// The other side of a conversation.
pub(crate) struct Partner {
    shared: Arc<Shared>,
    activity_seen: u64,
    silence: Duration,
    silence_timeout: Option<Duration>,
}

impl Partner {
    pub(crate) fn of(link: &Link) -> Self {
        let (shared, silence_timeout) = (link.shared.clone(), link.silence_timeout);
        Self { shared, activity_seen: 0, silence: Duration::ZERO, silence_timeout }
    }

    /// Whether the time since the last call was not this side's own sleep, or may not have been.
    fn excuses(&mut self, is_awake: bool, elapsed: Duration) -> bool {
        let activity =
            self.shared.activity.fetch_add(is_awake.into(), Relaxed) + u64::from(is_awake);
        let has_grown = std::mem::replace(&mut self.activity_seen, activity) != activity;
        self.silence = if has_grown { Duration::ZERO } else { self.silence + elapsed };
        if self.silence_timeout.is_some_and(|most| self.silence > most) {
            self.shared.fell_silent.store(true, Relaxed);
        }
        has_grown || self.silence_timeout.is_some()
    }
}

impl Meter {
    pub(crate) fn new(limits: Limits) -> Self {
        Self {
            limits,
            last_sample: Instant::now(),
            waited: Duration::ZERO,
            cpu: Duration::ZERO,
            peak_memory_kb: 0,
            partner: None,
        }
    }

    /// Takes a sample, if it is time to, and says whether it was.
    pub(crate) fn sample(&mut self, take: impl FnOnce() -> Sample) -> bool {
        let elapsed = self.last_sample.elapsed();
        if elapsed < INTERVAL {
            return false;
        }
        self.last_sample += elapsed;
        let Sample { cpu, resident_kb, is_awake } = take();
        // A long gap means that twotone itself was stopped, which is not the program's doing.
        let elapsed = elapsed.min(4 * INTERVAL);
        let is_awake = self.partner.as_mut().map_or(is_awake, |it| it.excuses(is_awake, elapsed));
        self.waited += elapsed / if is_awake { AWAKE_DISCOUNT } else { 1 };
        self.record(cpu, resident_kb);
        true
    }

    pub(crate) fn record(&mut self, cpu: Duration, resident_kb: u64) {
        self.cpu = self.cpu.max(cpu);
        self.peak_memory_kb = self.peak_memory_kb.max(resident_kb);
    }

    pub(crate) fn partner_has_failed(&self) -> bool {
        self.partner.as_ref().is_some_and(|it| it.shared.must_stop.load(Relaxed))
    }

    pub(crate) fn broken_limit(&self) -> Option<Ending> {
        let Limits { time, memory_mb } = self.limits;
        if self.peak_memory_kb > memory_mb.saturating_mul(1024) {
            Some(Ending::MemoryLimit)
        } else if self.cpu > time
            || self.waited > time.saturating_add(SLEEP_GRACE)
            || self
                .partner
                .as_ref()
                .is_some_and(|it| it.silence_timeout.is_some_and(|most| it.silence > most))
        {
            Some(Ending::TimeLimit)
        } else {
            None
        }
    }
}
