//! What a search found, as data.

use std::collections::BTreeSet;
use std::sync::Arc;
use std::time::Duration;

use twotone_exec::{Run, Start, Turn};
use twotone_problem::{Case, Difference};
use twotone_text::Error;

use crate::{Doubt, Note, SearchStats, Timing, Verdict};

#[derive(Clone, Debug, Default)]
pub struct SearchResult {
    pub verdict: Verdict,
    /// Why the verdict is inconclusive, if it is.
    pub doubt: Option<Doubt>,
    /// The first failure in case order, as far as it was shrunk.
    pub failure: Option<Failure>,
    /// What was tried before that.
    pub stats: SearchStats,
    /// The times on inputs that doubled in size, if the program was slow enough to be given those.
    pub growth: Vec<Timing>,
    /// Whether a warm and a cold run disagreed, so that the rest ran cold.
    pub went_cold: bool,
    pub original_bytes: usize,
    pub shrink_runs: u64,
    /// The fault of a helper that got in the way of shrinking.
    pub shrinking_fault: Option<Error>,
    pub notes: BTreeSet<Note>,
}

#[derive(Clone, Debug)]
pub struct Failure {
    pub kind: Verdict,
    /// The input, and the origin of the one that it was shrunk from.
    pub case: Case,
    /// One right answer, where one is known.
    pub expected: Option<Arc<str>>,
    pub run: Run,
    pub start: Start,
    pub difference: Option<Difference>,
    /// What each side said, in an interactive problem.
    pub transcript: Option<Vec<Turn>>,
    /// How another run on the same input ended, if differently.
    pub other_outcome: Option<Verdict>,
    /// Whether a reference that rejects some inputs was too slow for this one.
    pub may_be_invalid: bool,
}

impl Failure {
    /// The verdict, if the input is a fair one.
    pub fn verdict(&self) -> Verdict {
        if self.other_outcome.is_some() { Verdict::Flaky } else { self.kind }
    }

    /// Whether the time ran out while the program slept or waited, rather than worked.
    pub fn was_idle(&self, time_limit: Duration) -> bool {
        self.kind == Verdict::TimeLimit && self.run.cpu < time_limit / 2
    }
}
