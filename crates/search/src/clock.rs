//! The time by which every budget is kept.

use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};

#[derive(Clone, Debug)]
pub enum Clock {
    Real(Instant),
    /// It moves only when it is told to, so that a test of a policy never waits.
    Fake(Arc<Mutex<Duration>>),
}

impl Clock {
    pub fn real() -> Self {
        Self::Real(Instant::now())
    }

    /// Its clones show the same time.
    pub fn fake() -> Self {
        Self::Fake(Arc::default())
    }

    /// The time since the clock was made.
    pub fn now(&self) -> Duration {
        match self {
            Self::Real(began) => began.elapsed(),
            Self::Fake(now) => *now.lock().unwrap(),
        }
    }

    pub fn since(&self, earlier: Duration) -> Duration {
        self.now().saturating_sub(earlier)
    }

    /// Moves a fake clock on. A real one moves by itself.
    pub fn advance(&self, time: Duration) {
        if let Self::Fake(now) = self {
            *now.lock().unwrap() += time;
        }
    }
}
