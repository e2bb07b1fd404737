//! The full run that an edit must pass before it is offered.

use std::sync::OnceLock;
use std::time::Duration;

use twotone_build::Program;
use twotone_exec::{Ending, Run, Start};
use twotone_search::{
    Examiner, Expected, Inputs, Note, Options, Runner, SearchResult, Wait, search,
};
use twotone_text::{Error, Result, message};

use super::probes::Probe;
use crate::deadline::Deadline;
use crate::edits::Edit;
use crate::{Inquiry, Source};

const MOST_FULL_RUNS: usize = 8;

/// On top of twice what it took to find the failure.
const CASES: u64 = 2_000;
const WARM_BUDGET: Duration = Duration::from_secs(3);
const COLD_BUDGET: Duration = Duration::from_secs(5);

/// Fewer prove too little, unless they are all that the format allows.
const LEAST_COMPARED: u64 = 20;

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
        Self { inquiry, source, deadline, counterexample, runs_left: MOST_FULL_RUNS, repair: None }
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
        let runner = Impatient { program: &variant.program, timed_out_on: OnceLock::new() };
        let result = search(&Examiner::new(session, &runner), &self.options(&runner), &|_| {});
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
        let Inquiry { options, cases_searched, .. } = *self.inquiry;
        let failed_before = match &options.inputs {
            Inputs::All(saved) => saved.clone(),
            _ => Vec::new(),
        };
        Options {
            seed: !options.seed,
            cases: CASES + 2 * cases_searched,
            budget: if runner.has_warm_start() { WARM_BUDGET } else { COLD_BUDGET },
            overtime: Duration::ZERO,
            inputs: Inputs::All(failed_before),
            shrink: false,
            ..options.clone()
        }
    }

    fn is_convincing(&self, SearchResult { stats, notes, interrupted, .. }: &SearchResult) -> bool {
        let is_exhaustive = self.inquiry.session.problem.format.is_some()
            && stats.cases_uncompared == 0
            && !notes.contains(&Note::FewCases);
        !interrupted && (stats.cases - stats.cases_uncompared >= LEAST_COMPARED || is_exhaustive)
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

/// Ends the search at the deadline, of which the session knows nothing, and at the first timeout,
/// which the search would take long to confirm.
struct Impatient<'a> {
    program: &'a Program,
    timed_out_on: OnceLock<String>,
}

impl Runner for Impatient<'_> {
    fn run_on(&self, input: &str, start: Start) -> Result<Run> {
        let run = self.program.run_on(input, start)?;
        if run.ending == Ending::TimeLimit {
            self.timed_out_on.get_or_init(|| input.into());
        }
        match run.ending {
            Ending::Interrupted | Ending::TimeLimit => {
                Err(Error::new(message!("the time is up", "시간이 다 되었습니다")))
            }
            _ => Ok(run),
        }
    }

    fn has_warm_start(&self) -> bool {
        self.program.has_warm_start()
    }
}
