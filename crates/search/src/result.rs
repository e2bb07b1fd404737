//! What a search found, as data.

use std::collections::BTreeSet;
use std::sync::Arc;
use std::time::Duration;

use twotone_exec::{Run, Start, Turn};
use twotone_format::Recipe;
use twotone_problem::{Case, Difference};
use twotone_text::Error;

use crate::{Doubt, Note, SearchStats, Timing, Verdict};

const MAX_TINY_BYTES: usize = 256;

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
    pub growing_times: Vec<Timing>,
    /// The input on which the program passed with the most time.
    pub slowest_pass: Option<CostlyInput>,
    /// An input on which it ran out of time, though the failure is another or is in doubt.
    pub also_too_slow: Option<CostlyInput>,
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
    /// How the input was made, if it can be made at other sizes.
    pub recipe: Option<Recipe>,
}

/// An input that took a program long, or much memory.
#[derive(Clone, Debug)]
pub struct CostlyInput {
    pub case: Case,
    pub recipe: Option<Recipe>,
    pub cpu: Duration,
}

impl Failure {
    pub fn to_costly_input(&self) -> CostlyInput {
        CostlyInput { case: self.case.clone(), recipe: self.recipe.clone(), cpu: self.run.cpu }
    }

    /// Whether the time ran out on an input so small that the program may never end.
    pub fn is_tiny_timeout(&self) -> bool {
        self.kind == Verdict::TimeLimit && self.case.input.len() <= MAX_TINY_BYTES
    }

    /// The verdict, if the input is a fair one.
    pub fn verdict(&self) -> Verdict {
        if self.other_outcome.is_some() { Verdict::Flaky } else { self.kind }
    }

    /// Whether the time ran out while the program slept or waited, rather than worked.
    pub fn was_idle(&self, time_limit: Duration) -> bool {
        self.kind == Verdict::TimeLimit && self.run.cpu < time_limit / 2
    }
}
