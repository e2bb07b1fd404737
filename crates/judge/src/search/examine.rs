//! Judges the program on one input, and makes sure of a failure before anyone is told.

use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Mutex, MutexGuard, PoisonError};

use twotone_text::Result;

use super::diagnose::History;
use super::{Failure, Search, Verdict};
use crate::program::{Run, Start};
use crate::{Case, Effort, Opinion};

/// Fresh runs that must all fail alike. A coin-flip program gets past a confirmation one time in
/// eight, and a shrunk failure is confirmed twice.
const CONFIRMATIONS: usize = 3;

pub(super) enum Outcome {
    /// Holds the answer that was compared with, if there was one.
    Passed(Run, Option<String>),
    Failed(Box<Failure>),
    /// The input is not valid after all.
    Rejected,
    /// An interrupt, or a failure on an input that may not be valid.
    Void,
}

impl Outcome {
    fn verdict(&self) -> Option<Verdict> {
        match self {
            Self::Passed(..) => Some(Verdict::Pass),
            Self::Failed(failure) => Some(failure.kind),
            Self::Rejected | Self::Void => None,
        }
    }

    pub(super) fn into_failure(self) -> Option<Box<Failure>> {
        if let Self::Failed(failure) = self { Some(failure) } else { None }
    }
}

/// A failure that one run showed.
pub(super) struct Suspected {
    pub(super) failure: Box<Failure>,
    pub(super) start: Start,
}

pub(super) struct Examiner<'a> {
    pub(super) search: Search<'a>,
    warm: AtomicBool,
    history: Mutex<History>,
}

impl<'a> Examiner<'a> {
    pub(super) fn new(search: Search<'a>) -> Self {
        let warm = search.options.start == Start::Warm && search.runner.has_warm_start();
        Self { search, warm: warm.into(), history: Mutex::default() }
    }

    /// How the next ordinary run starts.
    pub(super) fn start(&self) -> Start {
        if self.warm.load(Ordering::Relaxed) { Start::Warm } else { Start::Cold }
    }

    pub(super) fn history(&self) -> MutexGuard<'_, History> {
        self.history.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub(super) fn examine(&self, case: &Case, start: Start, effort: Effort) -> Result<Outcome> {
        let opinion = self.search.problem.answer(&case.input, effort)?;
        self.examine_against(&opinion, case, start, effort)
    }

    fn examine_against(
        &self,
        opinion: &Opinion,
        case: &Case,
        start: Start,
        effort: Effort,
    ) -> Result<Outcome> {
        let Search { problem, runner, options, .. } = self.search;
        let expected = match opinion {
            Opinion::Rejected(_) => return Ok(Outcome::Rejected),
            Opinion::Answer(answer) => Some(answer.clone()),
            Opinion::Unanswered | Opinion::Doubtful => None,
        };
        let run = runner.run_on(&case.input, start)?;
        let output = String::from_utf8_lossy(&run.stdout);
        let mut kind = Verdict::of_ending(run.ending);
        self.history().record(&case.input, kind, &output);

        let mut difference = None;
        if let (Verdict::Pass, Some(expected)) = (kind, &expected) {
            difference = problem.check(&case.input, &output, expected, effort, options.lang)?;
            kind = if difference.is_some() { Verdict::WrongAnswer } else { Verdict::Pass };
        }
        Ok(match kind {
            Verdict::Pass => Outcome::Passed(run, expected),
            Verdict::Interrupted => Outcome::Void,
            _ if *opinion == Opinion::Doubtful && effort > Effort::Glance => Outcome::Void,
            _ => Outcome::Failed(Box::new(Failure {
                kind,
                case: case.clone(),
                expected,
                run,
                difference,
                other_outcome: None,
                original_bytes: case.input.len(),
                shrink_runs: 0,
                shrinking_ran_out: false,
                mistake: None,
            })),
        })
    }

    /// Runs a failing input again, alone and in fresh processes. The failure that comes back is
    /// from such a process. `None` if it does not stand.
    pub(super) fn confirm(&self, suspected: Suspected) -> Result<Option<Box<Failure>>> {
        let Suspected { failure, start } = suspected;
        let (kind, case) = (failure.kind, failure.case.clone());
        // For a crash or a timeout, a reference that cannot answer soon is not waited for.
        let mut opinion = self.search.problem.answer(&case.input, Effort::Steady)?;
        if opinion != Opinion::Unanswered || kind == Verdict::WrongAnswer {
            opinion = self.search.problem.answer(&case.input, Effort::Thorough)?;
        }
        let rerun = || self.examine_against(&opinion, &case, Start::Cold, Effort::Thorough);

        let mut confirmed = match rerun()? {
            Outcome::Failed(again) if again.kind == kind => again,
            Outcome::Rejected | Outcome::Void => return Ok(None),
            Outcome::Passed(_, None) if kind == Verdict::WrongAnswer => return Ok(None),
            // Beside other jobs a program can be slower than it is alone.
            again if kind == Verdict::TimeLimit => return Ok(again.into_failure()),
            again if start == Start::Warm => {
                self.go_cold();
                return Ok(again.into_failure());
            }
            again => {
                return Ok(Some(Box::new(Failure { other_outcome: again.verdict(), ..*failure })));
            }
        };
        if matches!(kind, Verdict::WrongAnswer | Verdict::RuntimeError) {
            for _ in 1..CONFIRMATIONS {
                let other = rerun()?.verdict().filter(|&verdict| verdict != kind);
                confirmed.other_outcome = confirmed.other_outcome.or(other);
            }
        }
        Ok(Some(confirmed))
    }

    /// Stops trusting warm runs, those so far included.
    fn go_cold(&self) {
        self.warm.store(false, Ordering::Relaxed);
        *self.history() = History::default();
    }
}
