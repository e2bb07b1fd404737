//! Judges one program on one input, and confirms a failure before anyone is told.

use std::collections::BTreeSet;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Mutex, OnceLock};
use std::time::Duration;

use twotone_build::Program;
use twotone_exec::{Interrupt, Request, Run, Start};
use twotone_problem::{Call, Case, Judging, Problem};
use twotone_text::{Error, Result};

use crate::helpers::{Judgement, Slot};
use crate::{Expected, Failure, Note, Session, Verdict, Wait};

/// Fresh runs that must all give a wrong answer, or all crash. A program that fails half the time
/// gets past them one time in eight, and a shrunk failure is confirmed twice.
const CONFIRMATIONS: usize = 3;

/// So many failures are kept, if each has at most so many bytes of input and output.
const MAX_KEPT_FAILURES: usize = 48;
const MAX_KEPT_BYTES: usize = 64 << 10;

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
    pub was_compared: bool,
    /// Whether the answer and the output were both blank.
    pub(crate) was_silent: bool,
    pub(crate) spacing_differs: bool,
    pub(crate) output_bytes: usize,
    /// The start of the answer.
    pub(crate) first_word: String,
}

pub enum Outcome {
    Passed(Pass),
    /// The failure is not confirmed yet.
    Failed(Box<Failure>),
    Rejected,
    /// It was interrupted, or nothing was to be learnt from it.
    Skipped,
}

impl Outcome {
    pub fn verdict(&self) -> Option<Verdict> {
        match self {
            Self::Passed(..) => Some(Verdict::Pass),
            Self::Failed(failure) => Some(failure.kind),
            Self::Rejected | Self::Skipped => None,
        }
    }
}

/// How one case is run.
#[derive(Clone, Copy)]
pub(crate) struct Conditions {
    pub(crate) wait: Wait,
    /// Whether the program starts cold even where it could start warm.
    pub(crate) is_cold: bool,
    /// If it is less than the time limit.
    pub(crate) run_time: Option<Duration>,
}

/// One program in a session.
pub struct Examiner<'a> {
    pub session: &'a Session<'a>,
    runner: &'a dyn Runner,
    went_cold: AtomicBool,
    notes: Mutex<BTreeSet<Note>>,
    /// The first reason why the checker or the interactor could not judge one of its runs.
    judge_fault: OnceLock<Error>,
    cancel: Interrupt,
    failures: Mutex<Vec<Failure>>,
}

impl<'a> Examiner<'a> {
    pub fn new(session: &'a Session<'a>, runner: &'a dyn Runner) -> Self {
        let (went_cold, notes, judge_fault, cancel, failures) = Default::default();
        Self { session, runner, went_cold, notes, judge_fault, cancel, failures }
    }

    /// Once `cancel` is raised, a search starts no more cases and ends as an interrupted one does.
    pub fn cancelled_by(self, cancel: &Interrupt) -> Self {
        Self { cancel: cancel.clone(), ..self }
    }

    pub(crate) fn is_cancelled(&self) -> bool {
        self.cancel.is_raised() || self.session.interrupt.is_raised()
    }

    pub(crate) fn program(&self) -> Option<&Program> {
        self.runner.program()
    }

    pub(crate) fn judge_fault(&self) -> Option<Error> {
        self.judge_fault.get().cloned()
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
        self.examine_under(
            case,
            Conditions { wait, is_cold: wait == Wait::Confirming, run_time: None },
        )
    }

    /// As [`Self::examine`] for one case of many, where a run longer than `time` is of no use.
    pub fn examine_within(&self, case: &Case, time: Duration) -> Result<Outcome> {
        self.examine_under(
            case,
            Conditions { wait: Wait::Short, is_cold: false, run_time: Some(time) },
        )
    }

    /// The first wrong answers and crashes that it saw, confirmed or not, unless they were large.
    pub fn failures(&self) -> Vec<Failure> {
        self.failures.lock().unwrap().clone()
    }

    fn keep(&self, outcome: &Outcome) {
        let Outcome::Failed(failure) = outcome else { return };
        let mut kept = self.failures.lock().unwrap();
        if matches!(failure.kind, Verdict::WrongAnswer | Verdict::RuntimeError)
            && kept.len() < MAX_KEPT_FAILURES
            && failure.case.input.len() + failure.run.stdout.len() <= MAX_KEPT_BYTES
        {
            kept.push(Failure::clone(failure));
        }
    }

    pub(crate) fn examine_under(&self, case: &Case, conditions: Conditions) -> Result<Outcome> {
        let Conditions { wait, is_cold, run_time: time } = conditions;
        let start = if is_cold { Start::Cold } else { self.start() };
        // A stored answer waits for no helper to be built.
        if !self.session.oracle.has_stored(&case.input) {
            self.session.verify_helpers()?;
        }
        match self.session.expected(&case.input, wait)? {
            Expected::Unknown | Expected::ValidityUnknown if wait == Wait::AtLimits => {
                Ok(Outcome::Skipped)
            }
            expected => {
                self.compare(case, &expected, start, time, wait).inspect(|it| self.keep(it))
            }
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
                        helpers.skip_reply(Slot::Interactor, error.clone())?;
                        let is_fair = self.take_judge_fault(case, error)?;
                        return Ok(if is_fair { Outcome::Skipped } else { Outcome::Rejected });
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
            Verdict::Interrupted => return Ok(Outcome::Skipped),
            Verdict::Pass => {
                let output = interaction.as_ref().map_or(&run.stdout, |it| &it.output);
                let (output, answer) = (String::from_utf8_lossy(output), answer.as_deref());
                match helpers.judge(&case.input, &output, answer, call)? {
                    Judgement::Wrong(difference) => (Verdict::WrongAnswer, Some(difference)),
                    Judgement::Broken(fault) if !self.take_judge_fault(case, fault.clone())? => {
                        return Ok(Outcome::Rejected);
                    }
                    judgement => {
                        let first_word = answer.and_then(|it| it.split_ascii_whitespace().next());
                        let is_compared_as_text = matches!(judging, Judging::Compare);
                        return Ok(Outcome::Passed(Pass {
                            cpu: run.cpu,
                            output_bytes: run.stdout.len(),
                            peak_memory_kb: run.peak_memory_kb,
                            was_compared: matches!(judgement, Judgement::Right),
                            was_silent: interaction.is_none()
                                && answer.is_some()
                                && first_word.is_none()
                                && output.trim_ascii().is_empty(),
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
        let has_answer = answer.is_some();
        Ok(Outcome::Failed(Box::new(Failure {
            kind,
            case: case.clone(),
            expected: answer.filter(|_| interaction.is_none()),
            run,
            start,
            difference,
            transcript: interaction.map(|it| it.transcript),
            other_outcome: None,
            recipe: None,
            may_be_invalid: *expected == Expected::ValidityUnknown && !has_answer,
        })))
    }

    /// Keeps the fault of a checker or an interactor, unless an unfair input is what broke it. Says
    /// whether the input is fair.
    fn take_judge_fault(&self, case: &Case, fault: Error) -> Result<bool> {
        let is_fair =
            !case.origin.is_from_format() || self.session.passes_cross_check(&case.input)?;
        if is_fair {
            self.judge_fault.get_or_init(|| fault);
        }
        Ok(is_fair)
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
        if let (Expected::Unknown | Expected::ValidityUnknown, Some(earlier)) =
            (&expected, &failure.expected)
        {
            expected = Expected::Answer(earlier.clone());
        }
        let rerun = |start| self.compare(&case, &expected, start, None, Wait::Confirming);

        let mut confirmed = match rerun(Start::Cold)? {
            Outcome::Failed(again) if again.kind == kind => *again,
            Outcome::Rejected | Outcome::Skipped => return Ok(None),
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
                self.go_cold();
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

    /// From now on no warm run is trusted.
    pub(crate) fn go_cold(&self) {
        self.went_cold.store(true, Ordering::Relaxed);
        self.note(Note::WentCold);
    }

    /// Whether the problem's other references bear a failure out.
    pub(crate) fn is_fair(&self, failure: &Failure) -> Result<bool> {
        let is_fair = self.session.bears_out(failure, failure.case.origin.is_from_format())?;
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
