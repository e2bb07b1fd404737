//! What a search found, as data.

use std::time::Duration;

use crate::program::{Ending, Run};
use crate::{Case, Difference};

/// How a program fared.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Verdict {
    /// No failure was found.
    Pass,
    /// It ended well and printed something wrong.
    WrongAnswer,
    /// It crashed, or exited with a code other than 0.
    RuntimeError,
    /// It ran too long.
    TimeLimit,
    /// It took too much memory.
    MemoryLimit,
    /// It printed too much.
    OutputLimit,
    /// It did not build.
    CompileError,
    /// One input gave different outcomes.
    Flaky,
    /// The user stopped the search.
    Interrupted,
}

impl Verdict {
    /// The verdict's name in JSON.
    pub fn id(self) -> &'static str {
        match self {
            Self::Pass => "pass",
            Self::WrongAnswer => "wrong-answer",
            Self::RuntimeError => "runtime-error",
            Self::TimeLimit => "time-limit",
            Self::MemoryLimit => "memory-limit",
            Self::OutputLimit => "output-limit",
            Self::CompileError => "compile-error",
            Self::Flaky => "flaky",
            Self::Interrupted => "interrupted",
        }
    }

    /// The verdict that an ending gives before any output is looked at.
    pub(super) fn of_ending(ending: Ending) -> Self {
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

/// The result of a search.
#[derive(Clone, Debug, Default)]
pub struct Report {
    /// The first failure in case order, as far as it was shrunk.
    pub failure: Option<Failure>,
    /// What was tried before that.
    pub coverage: Coverage,
    /// Whether the user stopped the search.
    pub interrupted: bool,
    /// Whether a warm and a cold run disagreed, so that the rest ran cold.
    pub went_cold: bool,
}

impl Report {
    /// The verdict on the whole search.
    pub fn verdict(&self) -> Verdict {
        match &self.failure {
            _ if self.interrupted => Verdict::Interrupted,
            Some(failure) if failure.other_outcome.is_some() => Verdict::Flaky,
            Some(failure) => failure.kind,
            None => Verdict::Pass,
        }
    }
}

/// An input on which a program fails, and what it did there.
#[derive(Clone, Debug)]
pub struct Failure {
    /// How the run failed.
    pub kind: Verdict,
    /// The input, and the origin of the one that it was shrunk from.
    pub case: Case,
    /// One right answer, where one is known.
    pub expected: Option<String>,
    /// The failing run.
    pub run: Run,
    /// Why the output is wrong, for a wrong answer.
    pub difference: Option<Difference>,
    /// How another run on the same input ended, if differently.
    pub other_outcome: Option<Verdict>,
    /// The input's size before shrinking.
    pub original_bytes: usize,
    /// How many runs shrinking took.
    pub shrink_runs: u64,
    /// Whether shrinking stopped at its cap on runs or time.
    pub shrinking_ran_out: bool,
    /// The known mistake that the program's answers match.
    pub mistake: Option<&'static str>,
}

/// How far a search got.
#[derive(Clone, Debug, Default)]
pub struct Coverage {
    /// The distinct inputs that the program ran on, up to the failing one in case order.
    pub cases: u64,
    /// Those of them that were at the limits.
    pub at_limits: u64,
    /// Those of them with no answer to compare with.
    pub uncompared: u64,
    /// Inputs that the reference or the validator rejected, and that were not run.
    pub rejected: u64,
    /// The size of the largest input.
    pub largest_bytes: usize,
    /// The size of the largest input whose answer was compared.
    pub largest_compared_bytes: usize,
    /// The most CPU time that one run took.
    pub slowest: Duration,
    /// The most memory that one run took.
    pub peak_memory_kb: u64,
}
