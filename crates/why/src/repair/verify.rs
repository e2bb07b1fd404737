//! The full run that an edit must pass before it is offered.

use std::sync::OnceLock;
use std::thread;
use std::time::Duration;

use twotone_build::Program;
use twotone_exec::{Ending, Interrupt, Run, Start};
use twotone_search::{
    Budget, Examiner, Expected, Inputs, Note, Options, Runner, SearchResult, Verdict, Wait,
    in_parallel, search,
};
use twotone_text::Result;

use super::probes::Probe;
use crate::crash::Crash;
use crate::deadline::Deadline;
use crate::edits::{Cure, Edit};
use crate::source::Variant;
use crate::{FullRun, Inquiry, Source};

const MAX_FULL_RUNS: usize = 8;

/// On top of twice what it took to find the failure.
const CASES: u64 = 2_000;
const WARM_BUDGET: Duration = Duration::from_secs(3);
const COLD_BUDGET: Duration = Duration::from_secs(5);

/// A long analysis gives each full run a share of its time, if that is more.
const FULL_RUNS_A_BUDGET: u32 = 7;

/// Fewer prove too little, unless the search ran out of inputs.
const MIN_COMPARED: u64 = 20;

/// Gives edits their full runs, until one passes.
pub(super) struct Verifier<'a> {
    inquiry: &'a Inquiry<'a>,
    source: &'a Source,
    deadline: &'a Deadline,
    /// The counterexample, and what full runs have failed on since.
    failed: Vec<Probe>,
    /// The line at which a checked build of the original stops.
    stopped_at: Option<usize>,
    runs_left: usize,
    effective: Vec<Edit>,
    repair: Option<(Edit, FullRun)>,
}

/// An edit that is built as the user would build it, and passes all that has failed so far.
struct Candidate<'a> {
    edit: &'a Edit,
    variant: Variant,
}

impl<'a> Verifier<'a> {
    pub(super) fn new(
        inquiry: &'a Inquiry<'a>,
        source: &'a Source,
        deadline: &'a Deadline,
        counterexample: Probe,
        stopped_at: Option<usize>,
    ) -> Self {
        let (failed, effective) = (vec![counterexample], Vec::new());
        Self {
            inquiry,
            source,
            deadline,
            failed,
            stopped_at,
            runs_left: MAX_FULL_RUNS,
            effective,
            repair: None,
        }
    }

    pub(super) fn repair(&self) -> Option<(&Edit, FullRun)> {
        self.repair.as_ref().map(|(edit, passed)| (edit, *passed))
    }

    /// The edits that mend the counterexample, or that show it to read a variable without a value.
    pub(super) fn effective(&self) -> &[Edit] {
        &self.effective
    }

    pub(super) fn note_effective<'e>(&mut self, edits: impl Iterator<Item = &'e Edit>) {
        self.effective.extend(edits.cloned());
    }

    /// As [`Self::try_each`], but gives up on wider types if the widest does not help.
    pub(super) fn try_likely(&mut self, likely: &[Edit], widest: Option<&Edit>) -> Result<()> {
        let Some(((first, rest), widest)) = likely.split_first().zip(widest) else {
            return self.try_each(&Vec::from_iter(likely.iter().chain(widest).cloned()));
        };
        let [first_built, widest_built] =
            self.build_each(&[first, widest]).try_into().unwrap_or_default();
        let is_hopeless = widest_built.is_some() && self.candidate(widest, widest_built)?.is_none();
        if let Some(candidate) = self.candidate(first, first_built)? {
            self.run_in_full(&candidate)?;
        }
        let rest = rest.iter().chain([widest]).filter(|edit| !(is_hopeless && edit.widens()));
        self.try_each(&Vec::from_iter(rest.cloned()))
    }

    /// Gives each edit a build of its own.
    pub(super) fn try_each(&mut self, edits: &[Edit]) -> Result<()> {
        for edits in edits.chunks(self.inquiry.options.jobs) {
            for (edit, built) in edits.iter().zip(self.build_each(&Vec::from_iter(edits))) {
                if let Some(candidate) = self.candidate(edit, built)? {
                    self.run_in_full(&candidate)?;
                }
            }
        }
        Ok(())
    }

    /// Returns the case that an edit fails in its full run, if that one can serve as a probe.
    pub(super) fn verify(&mut self, edit: &Edit) -> Result<Option<Probe>> {
        let built = self.build_each(&[edit]).pop().flatten();
        self.candidate(edit, built)?.map_or(Ok(None), |candidate| self.run_in_full(&candidate))
    }

    fn is_done(&self) -> bool {
        self.repair.is_some() || self.runs_left == 0 || self.deadline.is_over()
    }

    fn build_each(&self, edits: &[&Edit]) -> Vec<Option<Variant>> {
        let Self { source, deadline, .. } = self;
        let build = |index: usize| {
            let edited = Some(edits[index].apply(&source.text)).filter(|_| !self.is_done())?;
            source.build(&edited, None, source.options.clone(), &deadline.interrupt).ok()
        };
        in_parallel(edits.len(), self.inquiry.options.jobs, build, |_| false)
    }

    fn candidate<'e>(
        &mut self,
        edit: &'e Edit,
        built: Option<Variant>,
    ) -> Result<Option<Candidate<'e>>> {
        let Some(variant) = built.filter(|_| !self.is_done()) else { return Ok(None) };
        for (index, probe) in self.failed.iter().enumerate() {
            let run = variant.program.run_within(&probe.input, Start::Cold, probe.time)?;
            let passes = probe.is_passed(self.inquiry.session, &run)?;
            let shows_a_read = edit.cure == Some(Cure::Uninitialised)
                && run.stdout != self.inquiry.failure.run.stdout;
            if index == 0 && (passes || shows_a_read) {
                self.effective.push(edit.clone());
            }
            if !passes {
                return Ok(None);
            }
        }
        Ok(Some(Candidate { edit, variant }))
    }

    /// Searches the edited program with another seed.
    fn run_in_full(
        &mut self,
        Candidate { edit, variant }: &Candidate<'_>,
    ) -> Result<Option<Probe>> {
        let Self { inquiry: &Inquiry { session, .. }, deadline, .. } = *self;
        tracing::debug!(?edit, "a full run");
        self.runs_left -= 1;
        let (program, cancel) = (&variant.program, deadline.interrupt.child());
        let runner = StopOnTimeout { program, cancel, timed_out_on: OnceLock::new() };
        let examiner = Examiner::new(session, &runner).cancelled_by(&runner.cancel);
        let (result, is_lucky) = thread::scope(|scope| {
            let is_lucky = scope.spawn(|| {
                let is_lucky = self.is_lucky(edit, &runner.cancel);
                is_lucky.then(|| runner.cancel.raise()).is_some()
            });
            let result = search(&examiner, &self.options(&runner), &|_| {});
            if !result.as_ref().is_ok_and(|it| it.failure.is_none()) {
                runner.cancel.raise();
            }
            (result, is_lucky.join().expect("a checked run does not panic"))
        });
        let probe = match runner.timed_out_on.into_inner() {
            _ if is_lucky => None,
            Some(input) => self.after_timeout(input)?,
            None => {
                let result = result?;
                if result.failure.is_none() && self.is_convincing(&result) {
                    let (cases, at_limits) =
                        (result.stats.compared(), result.stats.has_compared_limits());
                    self.repair = Some(((*edit).clone(), FullRun { cases, at_limits }));
                }
                result.failure.as_ref().and_then(Probe::of_failure)
            }
        };
        self.failed.extend(probe.clone());
        Ok(probe)
    }

    /// Whether an edit passes by the luck of undefined behaviour: a checked build stops where it did
    /// not before, or still at the fault that the edit is meant to cure.
    fn is_lucky(&self, edit: &Edit, cancel: &Interrupt) -> bool {
        let Self { source, inquiry, stopped_at, .. } = *self;
        let edited = edit.apply(&source.text);
        let crash = || source.checked_crash(&edited, &inquiry.failure.case.input, cancel).ok()?;
        let Some(run) = source.can_be_checked().then(crash).flatten() else { return false };
        let stderr = String::from_utf8_lossy(&run.stderr);
        let line = Crash::parse(&stderr, source.language, &source.file_name()).line;
        let text = line.and_then(|line| edited.lines().nth(line.checked_sub(1)?));
        stopped_at.is_none_or(|before| edit.cure.is_some() && text == source.line(before))
    }

    fn options(&self, runner: &dyn Runner) -> Options {
        let Inquiry { options, cases_searched, budget, .. } = *self.inquiry;
        let least_time = if runner.has_warm_start() { WARM_BUDGET } else { COLD_BUDGET };
        let failed_before = match &options.inputs {
            Inputs::All(saved) => saved.clone(),
            _ => Vec::new(),
        };
        Options {
            seed: !options.seed,
            budget: Budget {
                time: least_time.max(budget / FULL_RUNS_A_BUDGET),
                cases: CASES + 2 * cases_searched,
            },
            overtime: Duration::ZERO,
            inputs: Inputs::All(failed_before),
            shrink: false,
            ..options.clone()
        }
    }

    fn is_convincing(&self, SearchResult { stats, notes, verdict, .. }: &SearchResult) -> bool {
        let is_exhaustive = stats.cases_uncompared == 0 && !notes.contains(&Note::FewCases);
        *verdict == Verdict::Pass && (stats.compared() >= MIN_COMPARED || is_exhaustive)
    }

    fn after_timeout(&mut self, input: String) -> Result<Option<Probe>> {
        tracing::debug!(bytes = input.len(), "the edited program is too slow");
        if !Probe::is_small(&input) {
            // The program is too slow with any edit, and each would take long to show it.
            self.runs_left = 0;
            return Ok(None);
        }
        Ok(match self.inquiry.session.expected(&input, Wait::Short)? {
            Expected::Answer(expected) => Some(Probe::new(input, expected)),
            _ => None,
        })
    }
}

/// Cancels the search at the first timeout, which would take long to confirm.
struct StopOnTimeout<'a> {
    program: &'a Program,
    cancel: Interrupt,
    timed_out_on: OnceLock<String>,
}

impl Runner for StopOnTimeout<'_> {
    fn run_on(&self, input: &str, start: Start) -> Result<Run> {
        let run = self.program.run_on(input, start)?;
        if run.ending != Ending::TimeLimit {
            return Ok(run);
        }
        self.timed_out_on.get_or_init(|| input.into());
        self.cancel.raise();
        Ok(Run { ending: Ending::Interrupted, ..run })
    }

    fn has_warm_start(&self) -> bool {
        self.program.has_warm_start()
    }
}
