//! Judges one program on one input, and confirms a failure before anyone is told.

use std::collections::BTreeSet;
use std::sync::Mutex;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use twotone_build::Program;
use twotone_exec::{Request, Run, Start};
use twotone_problem::{Call, Case, Problem};
use twotone_text::Result;

use crate::draw::is_made_up;
use crate::helpers::{Judgement, Slot};
use crate::{Expected, Failure, Note, Session, Verdict, Wait};

/// Fresh runs that must all give a wrong answer, or all crash. A program that fails half the time
/// gets past them one time in eight, and a shrunk failure is confirmed twice.
const CONFIRMATIONS: usize = 3;

/// Runs the program under test, from many threads at once. Tests put a closure behind it.
pub trait Runner: Sync {
    /// Runs the program once. An error means that it could not be run at all.
    fn run_on(&self, input: &str, start: Start) -> Result<Run>;

    /// The same, where a run that takes longer than `time` is of no use.
    fn run_within(&self, input: &str, start: Start, _time: Duration) -> Result<Run> {
        self.run_on(input, start)
    }

    /// Whether a warm start differs from a cold one, and so is far cheaper.
    fn has_warm_start(&self) -> bool;

    /// The program itself, which is needed to join it to an interactor.
    fn program(&self) -> Option<&Program> {
        None
    }
}

impl Runner for Program {
    fn run_on(&self, input: &str, start: Start) -> Result<Run> {
        self.run(&Request { input: input.as_bytes(), start, ..Request::default() })
    }

    fn run_within(&self, input: &str, start: Start, time: Duration) -> Result<Run> {
        let time = Some(time.min(self.limits().time));
        self.run(&Request { input: input.as_bytes(), start, time, ..Request::default() })
    }

    fn has_warm_start(&self) -> bool {
        self.can_start_warm()
    }

    fn program(&self) -> Option<&Program> {
        Some(self)
    }
}

/// What is kept of a run that showed no fault. Its output is not, since that may be large.
pub struct Pass {
    pub(crate) cpu: Duration,
    pub(crate) peak_memory_kb: u64,
    /// Whether anything judged the output.
    pub(crate) was_compared: bool,
    pub(crate) spacing_differs: bool,
    /// The start of the answer.
    pub(crate) first_word: String,
}

pub enum Outcome {
    Passed(Pass),
    /// The failure is not confirmed yet.
    Failed(Box<Failure>),
    Rejected,
    /// An interrupt, or a failure on an input that may not be valid.
    Inconclusive,
}

impl Outcome {
    pub fn verdict(&self) -> Option<Verdict> {
        match self {
            Self::Passed(..) => Some(Verdict::Pass),
            Self::Failed(failure) => Some(failure.kind),
            Self::Rejected | Self::Inconclusive => None,
        }
    }
}

/// One program in a session.
pub struct Examiner<'a> {
    pub session: &'a Session<'a>,
    runner: &'a dyn Runner,
    went_cold: AtomicBool,
    notes: Mutex<BTreeSet<Note>>,
}

impl<'a> Examiner<'a> {
    pub fn new(session: &'a Session<'a>, runner: &'a dyn Runner) -> Self {
        Self { session, runner, went_cold: false.into(), notes: Mutex::default() }
    }

    /// Whether a warm and a cold run disagreed, so that no warm run is trusted.
    pub fn went_cold(&self) -> bool {
        self.went_cold.load(Ordering::Relaxed)
    }

    pub(crate) fn start(&self) -> Start {
        let can_be_warm = self.runner.has_warm_start()
            && !self.went_cold()
            && !self.session.problem.judging.is_interactive();
        if can_be_warm { self.session.start } else { Start::Cold }
    }

    /// Runs the program once on a clean input. To confirm, it starts cold.
    pub fn examine(&self, case: &Case, wait: Wait) -> Result<Outcome> {
        self.examine_within(case, wait, None)
    }

    pub(crate) fn examine_within(
        &self,
        case: &Case,
        wait: Wait,
        time: Option<Duration>,
    ) -> Result<Outcome> {
        let start = if wait == Wait::Confirming { Start::Cold } else { self.start() };
        match self.session.expected(&case.input, wait)? {
            Expected::Unknown | Expected::ValidityUnknown if wait == Wait::AtLimits => {
                Ok(Outcome::Inconclusive)
            }
            expected => self.compare(case, &expected, start, time, wait),
        }
    }

    fn compare(
        &self,
        case: &Case,
        expected: &Expected,
        start: Start,
        time: Option<Duration>,
        wait: Wait,
    ) -> Result<Outcome> {
        let mut answer = match expected {
            Expected::Rejected(_) => return Ok(Outcome::Rejected),
            Expected::Answer(answer) => Some(answer.clone()),
            Expected::Unknown | Expected::ValidityUnknown => None,
        };
        let (helpers, call) = (&self.session.helpers, self.session.call(wait));
        let Problem { judging, comparison, .. } = self.session.problem;
        let (run, interaction) = match (judging.interactor().zip(self.runner.program()), time) {
            (Some((interactor, program)), _) => {
                match interactor.interact(
                    program,
                    &case.input,
                    answer.as_deref(),
                    Call { time, ..call },
                ) {
                    Ok((run, interaction)) => (run, Some(interaction)),
                    Err(error) => {
                        return helpers
                            .skip_reply(Slot::Interactor, error)
                            .map(|_| Outcome::Inconclusive);
                    }
                }
            }
            (None, Some(time)) => (self.runner.run_within(&case.input, start, time)?, None),
            (None, None) => (self.runner.run_on(&case.input, start)?, None),
        };
        if wait == Wait::Short
            && answer.is_none()
            && interaction.is_none()
            && Verdict::of_ending(run.ending) == Verdict::Pass
        {
            match self.session.expected(&case.input, Wait::TwiceProgram(run.cpu))? {
                Expected::Rejected(_) => return Ok(Outcome::Rejected),
                Expected::Answer(late) => answer = Some(late),
                Expected::Unknown | Expected::ValidityUnknown => {}
            }
        }
        let refusal = interaction.as_ref().and_then(|it| it.refusal.clone());
        let (kind, difference) = match Verdict::of_ending(run.ending) {
            _ if refusal.is_some() => (Verdict::WrongAnswer, refusal),
            Verdict::Interrupted => return Ok(Outcome::Inconclusive),
            Verdict::Pass => {
                let output = interaction.as_ref().map_or(&run.stdout, |it| &it.output);
                let (output, answer) = (String::from_utf8_lossy(output), answer.as_deref());
                match helpers.judge(&case.input, &output, answer, call)? {
                    Judgement::Wrong(difference) => (Verdict::WrongAnswer, Some(difference)),
                    judgement => {
                        let first_word = answer.and_then(|it| it.split_ascii_whitespace().next());
                        let is_compared_as_text =
                            matches!(judging, twotone_problem::Judging::Compare);
                        return Ok(Outcome::Passed(Pass {
                            cpu: run.cpu,
                            peak_memory_kb: run.peak_memory_kb,
                            was_compared: matches!(judgement, Judgement::Right),
                            spacing_differs: is_compared_as_text
                                && answer
                                    .is_some_and(|it| comparison.forgives_spacing(&output, it)),
                            first_word: first_word.unwrap_or_default().chars().take(40).collect(),
                        }));
                    }
                }
            }
            kind => (kind, None),
        };
        Ok(Outcome::Failed(Box::new(Failure {
            kind,
            case: case.clone(),
            expected: answer.filter(|_| interaction.is_none()),
            run,
            start,
            difference,
            transcript: interaction.map(|it| it.transcript),
            other_outcome: None,
        })))
    }

    /// Runs a failing input again, alone and in fresh processes. `None` if the failure is not the
    /// program's after all.
    pub(crate) fn confirm(&self, failure: Failure) -> Result<Option<Failure>> {
        let (kind, case) = (failure.kind, failure.case.clone());
        tracing::debug!(?kind, ?case.origin, bytes = case.input.len(), "confirming");
        // For a crash or a timeout, a reference that cannot answer soon is not waited for.
        let mut expected = self.session.expected(&case.input, Wait::Long)?;
        if expected != Expected::Unknown || kind == Verdict::WrongAnswer {
            expected = self.session.expected(&case.input, Wait::Confirming)?;
        }
        match (&expected, &failure.expected) {
            (Expected::Unknown | Expected::ValidityUnknown, Some(earlier)) => {
                expected = Expected::Answer(earlier.clone())
            }
            (Expected::ValidityUnknown, None) => return self.dismiss(Note::FailureNotConfirmed),
            _ => {}
        }
        let rerun = |start| self.compare(&case, &expected, start, None, Wait::Confirming);

        let mut confirmed = match rerun(Start::Cold)? {
            Outcome::Failed(again) if again.kind == kind => *again,
            Outcome::Rejected | Outcome::Inconclusive => return Ok(None),
            Outcome::Passed(pass) if kind == Verdict::WrongAnswer && !pass.was_compared => {
                return self.dismiss(Note::FailureNotConfirmed);
            }
            // Beside other jobs a program can be slower than it is alone.
            Outcome::Passed(_) if kind == Verdict::TimeLimit => {
                return self.dismiss(Note::NearTimeLimit);
            }
            Outcome::Failed(again) if kind == Verdict::TimeLimit => *again,
            cold => {
                // The warm start is to blame only if each way of starting keeps to its own outcome.
                let repeats = |start, verdict| rerun(start).map(|again| again.verdict() == verdict);
                let mut is_warm_only = failure.start == Start::Warm;
                for _ in 1..CONFIRMATIONS {
                    is_warm_only = is_warm_only
                        && repeats(Start::Warm, Some(kind))?
                        && repeats(Start::Cold, cold.verdict())?;
                }
                if !is_warm_only {
                    return Ok(Some(Failure { other_outcome: cold.verdict(), ..failure }));
                }
                self.went_cold.store(true, Ordering::Relaxed);
                return Ok(if let Outcome::Failed(again) = cold { Some(*again) } else { None });
            }
        };
        if matches!(confirmed.kind, Verdict::WrongAnswer | Verdict::RuntimeError) {
            for _ in 1..CONFIRMATIONS {
                let other =
                    rerun(Start::Cold)?.verdict().filter(|&verdict| verdict != confirmed.kind);
                confirmed.other_outcome = confirmed.other_outcome.or(other);
            }
        }
        Ok(Some(confirmed))
    }

    /// Whether a failure on this case would be the program's fault.
    pub(crate) fn is_fair(&self, case: &Case) -> Result<bool> {
        let is_fair = !is_made_up(case) || self.session.passes_cross_check(&case.input)?;
        if !is_fair {
            self.note(Note::FailureNotConfirmed);
        }
        Ok(is_fair)
    }

    fn dismiss(&self, why: Note) -> Result<Option<Failure>> {
        self.note(why);
        Ok(None)
    }

    pub(crate) fn note(&self, note: Note) {
        self.notes.lock().unwrap().insert(note);
    }

    pub(crate) fn take_notes(&self) -> BTreeSet<Note> {
        std::mem::take(&mut self.notes.lock().unwrap())
    }
}
