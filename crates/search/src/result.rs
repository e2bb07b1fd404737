//! What a search found, as data.

use std::collections::BTreeSet;
use std::sync::Arc;
use std::time::Duration;

use serde::Serialize;
use twotone_exec::{Ending, Run, Start, Turn};
use twotone_problem::{Case, Difference};
use twotone_text::Error;

use crate::Note;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum Verdict {
    /// No failure was found.
    Pass,
    WrongAnswer,
    /// It crashed, or exited with a code other than 0.
    RuntimeError,
    TimeLimit,
    MemoryLimit,
    OutputLimit,
    CompileError,
    /// One input gave different outcomes.
    Flaky,
    #[default]
    Interrupted,
}

impl Verdict {
    /// The verdict that an ending gives before any output is looked at.
    pub(crate) fn of_ending(ending: Ending) -> Self {
        match ending {
            Ending::Exited(0) => Self::Pass,
            Ending::Exited(_) | Ending::Signalled(_) => Self::RuntimeError,
            Ending::TimeLimit => Self::TimeLimit,
            Ending::MemoryLimit => Self::MemoryLimit,
            Ending::OutputLimit => Self::OutputLimit,
            Ending::Interrupted => Self::Interrupted,
        }
    }
}

#[derive(Clone, Debug, Default)]
pub struct SearchResult {
    /// The first failure in case order, as far as it was shrunk.
    pub failure: Option<Failure>,
    /// What was tried before that.
    pub stats: SearchStats,
    pub interrupted: bool,
    /// Whether a warm and a cold run disagreed, so that the rest ran cold.
    pub went_cold: bool,
    pub original_bytes: usize,
    pub shrink_runs: u64,
    /// The fault of a helper that got in the way of shrinking.
    pub shrinking_fault: Option<Error>,
    pub notes: BTreeSet<Note>,
}

impl SearchResult {
    pub fn verdict(&self) -> Verdict {
        match &self.failure {
            _ if self.interrupted => Verdict::Interrupted,
            Some(failure) if failure.other_outcome.is_some() => Verdict::Flaky,
            Some(failure) => failure.kind,
            None => Verdict::Pass,
        }
    }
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
}

impl Failure {
    /// Whether the time ran out while the program slept or waited, rather than worked.
    pub fn was_idle(&self, time_limit: Duration) -> bool {
        self.kind == Verdict::TimeLimit && self.run.cpu < time_limit / 2
    }
}

/// How far a search got. The names are those of the command's JSON.
#[derive(Clone, Debug, Default, Serialize)]
pub struct SearchStats {
    /// The distinct inputs that the program ran on, up to the failing one in case order.
    pub cases: u64,
    /// Those of them that were at the limits.
    pub cases_at_limits: u64,
    #[serde(skip)]
    pub compared_at_limits: u64,
    /// Those of them with no answer to compare with.
    pub cases_uncompared: u64,
    /// Inputs that the reference or the validator rejected, and that were not run.
    pub inputs_rejected: u64,
    pub largest_input_bytes: usize,
    pub largest_compared_bytes: usize,
    #[serde(skip)]
    pub slowest: Duration,
    #[serde(skip)]
    pub peak_memory_kb: u64,
}

impl SearchStats {
    /// Whether inputs at the limits ran, and none of them had an answer.
    pub(crate) fn has_uncompared_limits(&self) -> bool {
        self.cases_at_limits > 0 && self.compared_at_limits == 0
    }
}
