//! Ends the analysis when its time is up, also in the middle of a build or a run.

use std::sync::mpsc::{self, RecvTimeoutError};
use std::thread;
use std::time::{Duration, Instant};

use twotone_exec::Interrupt;

const TICK: Duration = Duration::from_millis(10);

pub(crate) struct Deadline {
    /// Raised when the time is up, and by Ctrl-C.
    pub(crate) interrupt: Interrupt,
    began: Instant,
    budget: Duration,
}

impl Deadline {
    /// Runs `work` under a deadline that `budget` or `ctrl_c` ends.
    pub(crate) fn watch<T>(
        budget: Duration,
        ctrl_c: &Interrupt,
        work: impl FnOnce(&Self) -> T,
    ) -> T {
        let deadline = &Self { interrupt: ctrl_c.child(), began: Instant::now(), budget };
        let (working, finished) = mpsc::channel::<()>();
        thread::scope(|scope| {
            scope.spawn(move || {
                while finished.recv_timeout(TICK) == Err(RecvTimeoutError::Timeout) {
                    if deadline.is_over() {
                        return deadline.interrupt.raise();
                    }
                }
            });
            let _working = working;
            work(deadline)
        })
    }

    pub(crate) fn is_over(&self) -> bool {
        self.has_used(1.0)
    }

    /// Whether this share of the budget is gone.
    pub(crate) fn has_used(&self, share: f64) -> bool {
        self.interrupt.is_raised()
            || self.began.elapsed().as_secs_f64() >= share * self.budget.as_secs_f64()
    }
}
