//! The full run that an edit must pass before it is offered.

use std::sync::OnceLock;
use std::time::Duration;

use twotone_build::Program;
use twotone_exec::{Ending, Interrupt, Run, Start};
use twotone_search::{
    Budget, Examiner, Expected, Inputs, Note, Options, Runner, SearchResult, Verdict, Wait, search,
};
use twotone_text::Result;

use super::probes::Probe;
use crate::deadline::Deadline;
use crate::edits::Edit;
use crate::{Inquiry, Source};

const MAX_FULL_RUNS: usize = 8;

/// On top of twice what it took to find the failure.
const CASES: u64 = 2_000;
const WARM_BUDGET: Duration = Duration::from_secs(3);
const COLD_BUDGET: Duration = Duration::from_secs(5);

/// A long analysis gives each full run a share of its time, if that is more.
const FULL_RUNS_A_BUDGET: u32 = 7;

/// Fewer prove too little, unless they are all that the format allows.
const MIN_COMPARED: u64 = 20;

/// Gives edits their full runs, until one passes.
pub(super) struct Verifier<'a> {
    inquiry: &'a Inquiry<'a>,
    source: &'a Source,
    deadline: &'a Deadline,
    counterexample: Probe,
    runs_left: usize,
    repair: Option<(&'a Edit, u64)>,
}

impl<'a> Verifier<'a> {
    pub(super) fn new(
        inquiry: &'a Inquiry<'a>,
        source: &'a Source,
        deadline: &'a Deadline,
        counterexample: Probe,
    ) -> Self {
        Self { inquiry, source, deadline, counterexample, runs_left: MAX_FULL_RUNS, repair: None }
    }

    /// The edit that passed a full run, and of how many cases.
    pub(super) fn repair(&self) -> Option<(&'a Edit, u64)> {
        self.repair
    }

    pub(super) fn try_each(&mut self, edits: &[&'a Edit]) -> Result<()> {
        edits.iter().try_for_each(|edit| self.verify(edit).map(drop))
    }

    /// Builds the edited source as the user would, and searches it with another seed. Returns the
    /// case that it fails, if that one can serve as a probe.
    pub(super) fn verify(&mut self, edit: &'a Edit) -> Result<Option<Probe>> {
        let Self { inquiry: &Inquiry { session, .. }, source, deadline, .. } = *self;
        if self.repair.is_some() || self.runs_left == 0 || deadline.is_over() {
            return Ok(None);
        }
        let (edited, options) = (edit.apply(&source.text), source.options.clone());
        let Ok(variant) = source.build(&edited, None, options, &deadline.interrupt) else {
            return Ok(None);
        };
        let Probe { input, time, .. } = &self.counterexample;
        let run = variant.program.run_within(input, Start::Cold, *time)?;
        if !self.counterexample.is_passed(session, &run)? {
            return Ok(None);
        }
        // An edit may pass by the luck of undefined behaviour.
        if source.can_be_checked()
            && let Ok(Some(_)) = source.checked_crash(&edited, input, &deadline.interrupt)
        {
            self.runs_left -= 1;
            return Ok(None);
        }

        tracing::debug!(?edit, "a full run");
        self.runs_left -= 1;
        let (program, cancel) = (&variant.program, deadline.interrupt.child());
        let runner = StopOnTimeout { program, cancel, timed_out_on: OnceLock::new() };
        let examiner = Examiner::new(session, &runner).cancelled_by(&runner.cancel);
        let result = search(&examiner, &self.options(&runner), &|_| {});
        if let Some(input) = runner.timed_out_on.into_inner() {
            return self.after_timeout(input);
        }
        let result = result?;
        if result.failure.is_none() && self.is_convincing(&result) {
            self.repair = Some((edit, result.stats.cases));
        }
        Ok(result.failure.as_ref().and_then(Probe::of_failure))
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
        let is_exhaustive = self.inquiry.session.trusts_format()
            && stats.cases_uncompared == 0
            && !notes.contains(&Note::FewCases);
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
