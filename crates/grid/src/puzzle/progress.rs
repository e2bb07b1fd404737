//! Watching long work, and stopping it.

use std::error::Error;
use std::fmt;
use std::ops::ControlFlow;

/// How far long work has come.
///
/// Every method whose name ends in `_with` passes this to its callback every few milliseconds, or
/// more often. Short work may never call it. To stop the work, return [`ControlFlow::Break`].
///
/// ```
/// use std::ops::ControlFlow;
/// use std::time::{Duration, Instant};
/// use twotone_grid::puzzle::Puzzle;
///
/// let deadline = Instant::now() + Duration::from_secs(60);
/// let solutions = Puzzle::new(8, 8)?.solve_with(|_progress| {
///     if Instant::now() < deadline { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
/// })?;
/// assert!(solutions.first().is_some());
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Progress {
    /// How many solutions are known to exist, when solving or counting.
    pub solutions: u128,
    /// A rough share of the work that is done, from 0 to 1, where there is one. It may fall back.
    pub fraction: Option<f64>,
}

/// The callback stopped the work, so the answer is unknown.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Stopped;

impl fmt::Display for Stopped {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str("stopped before the answer was known")
    }
}

impl Error for Stopped {}

/// A step takes microseconds, so a callback may read the clock and still cost nothing.
const STEPS_BETWEEN_CALLS: u32 = 128;

/// Counts steps of work, and calls the callback now and then.
pub(super) struct Monitor<'a> {
    callback: &'a mut dyn FnMut(Progress) -> ControlFlow<()>,
    steps: u32,
    pub(super) progress: Progress,
}

impl<'a> Monitor<'a> {
    pub(super) fn new(callback: &'a mut dyn FnMut(Progress) -> ControlFlow<()>) -> Self {
        Self { callback, steps: 0, progress: Progress::default() }
    }

    pub(super) fn step(&mut self) -> Result<(), Stopped> {
        self.steps = (self.steps + 1) % STEPS_BETWEEN_CALLS;
        if self.steps == 0 && (self.callback)(self.progress).is_break() {
            return Err(Stopped);
        }
        Ok(())
    }
}

/// Runs work to its end, under a callback that never stops it.
pub(super) fn unwatched<T>(
    work: impl FnOnce(fn(Progress) -> ControlFlow<()>) -> Result<T, Stopped>,
) -> T {
    work(|_| ControlFlow::Continue(())).expect("only a callback stops work")
}
