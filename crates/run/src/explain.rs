//! What follows a search: why the program is slow, why it is wrong, and what its variables did.

use std::thread;
use std::time::Duration;

use twotone_build::Program;
use twotone_search::{CostlyInput, Examiner, Failure, SearchResult, Verdict};
use twotone_why::{
    Hint, Inquiry, Resource, Source, Speed, SpeedInquiry, explain, explain_speed, find_condition,
    trace,
};

use crate::run::Run;
use crate::{Analysis, Event};

/// A program, and what the search found.
pub(crate) struct Tested<'a> {
    pub(crate) examiner: &'a Examiner<'a>,
    pub(crate) program: &'a Program,
    pub(crate) source: Option<&'a Source>,
    pub(crate) result: &'a SearchResult,
    /// `None` if the program may be right.
    pub(crate) failure: Option<&'a Failure>,
    /// An input that takes too long, other than the failure's.
    pub(crate) costly: Option<&'a CostlyInput>,
}

impl Run<'_> {
    pub(crate) fn explain(&mut self, tested: &Tested<'_>) {
        let session = tested.examiner.session;
        let has_fault = tested.failure.is_some() || tested.costly.is_some();
        if let Some(analysis) = self.request.analysis.filter(|_| has_fault)
            && !session.interrupt.is_raised()
        {
            (self.on_event)(Event::Explaining(&self.report));
            let began = session.clock().now();
            self.explain_cost(tested, analysis.budget);
            let budget = analysis.budget.saturating_sub(session.clock().since(began));
            self.explain_failure(tested, Analysis { budget, ..analysis });
        }
        if self.request.wants_trace
            && self.report.failure.is_some()
            && !session.interrupt.is_raised()
        {
            (self.on_event)(Event::Tracing(&self.report));
            if let Some(failure) = &mut self.report.failure {
                let repaired = failure.findings.patch.as_ref().map(|patch| patch.source.as_str());
                failure.trace = trace(session, tested.source, &failure.found, repaired);
            }
        }
    }

    fn explain_cost(&mut self, tested: &Tested<'_>, budget: Duration) {
        let Tested { examiner: &Examiner { session, .. }, program, source, .. } = *tested;
        let of_failure = tested.failure.and_then(|it| Some((it.to_costly_input(), exhausted(it)?)));
        let costly = of_failure.or_else(|| Some((tested.costly?.clone(), Resource::Time)));
        // An interactive program never sees the input by itself.
        if let Some((input, resource)) =
            costly.filter(|_| !session.problem.judging.is_interactive())
        {
            let inquiry =
                SpeedInquiry { session, program, source, input: &input, resource, budget };
            self.report.speed =
                Some(Speed { saved: self.save_costly(&input), ..explain_speed(&inquiry) });
        }
    }

    fn explain_failure(
        &mut self,
        tested: &Tested<'_>,
        Analysis { budget, shows_repair }: Analysis,
    ) {
        let Tested { examiner, program, source, result, .. } = *tested;
        // No small edit changes a method, and each would take long to show it.
        let is_slow_by_method = self.report.speed.as_ref().is_some_and(Speed::blames_the_method);
        let failure = tested.failure.filter(|it| !(is_slow_by_method && exhausted(it).is_some()));
        let (Some(failure), Some(shown)) = (failure, &mut self.report.failure) else { return };
        let (session, options) = (examiner.session, &self.request.search);
        let cases_searched = result.stats.cases;
        let inquiry =
            Inquiry { session, program, source, failure, options, cases_searched, budget };
        // The search for a line begins by waiting for a compiler.
        (shown.findings, shown.condition) = thread::scope(|scope| {
            let condition = scope.spawn(|| find_condition(examiner, result, options, budget));
            (
                explain(&inquiry),
                condition.join().expect("the search for a condition does not panic"),
            )
        });
        if !shows_repair {
            shown.findings.hide_edits();
        }
        // It was the stack that took the memory, and no line that makes a container.
        if let Some(speed) = &mut self.report.speed
            && (failure.kind, shown.findings.hint)
                == (Verdict::MemoryLimit, Some(Hint::RecursionDepth))
        {
            let line = shown.findings.lines.first().map(|it| it.line);
            *speed = Speed { line, saved: speed.saved.take(), ..Speed::default() };
        }
    }

    /// Unless it is the failure, it is kept apart: to time out on it first would hide the next failure.
    fn save_costly(&self, CostlyInput { case, .. }: &CostlyInput) -> Option<String> {
        match self.report.failure.as_ref().filter(|it| it.seen.input == case.input) {
            Some(failure) => failure.saved.clone(),
            None => Some(
                self.saved(self.request.saved.set_aside("slow", &case.input))?
                    .display()
                    .to_string(),
            ),
        }
    }
}

/// What a failing run ran out of, if that is why it failed.
fn exhausted(failure: &Failure) -> Option<Resource<'_>> {
    match failure.kind {
        Verdict::TimeLimit => Some(Resource::Time),
        Verdict::MemoryLimit => Some(Resource::Memory(&failure.run.stderr)),
        _ => None,
    }
}
