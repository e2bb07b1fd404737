//! Builds the program, searches, saves the failure, and then looks for its cause.

use std::thread;

use twotone_build::{BuildError, Profile, Program, Spec};
use twotone_exec::os;
use twotone_search::{CostlyInput, Examiner, Failure, Note, Session, Verdict, prepare, search};
use twotone_text::Result;
use twotone_why::{
    History, Inquiry, Resource, Source, Speed, SpeedInquiry, explain, explain_speed,
    find_condition, known_mistake, may_be_too_slow, trace,
};

use crate::{Event, Report, Request};

type OnEvent<'a> = &'a (dyn Fn(Event<'_>) + Sync);

/// After an interrupt, the report holds what was found until then.
pub fn run(request: &Request<'_>, on_event: OnEvent<'_>) -> Result<Report> {
    let Request { problem, start, lang, interrupt, .. } = *request;
    let mut run = Run { request, on_event, report: Report::new(problem, request.search.seed) };
    on_event(Event::Building);
    let sources = match &request.program {
        Spec::File { path, .. } => std::slice::from_ref(path),
        Spec::Command(_) => &[],
    };
    run.report.path = sources.first().cloned().unwrap_or_default();
    let session = Session::new(problem, start, lang, interrupt).with_tests_unverified();
    let tested = session.and_then(|session| {
        let session = session.with_constants_of(sources).with_guessing();
        session.while_building(request.search.jobs, || run.build_and_test(&session))
    });
    if interrupt.is_raised() {
        return Ok(Report {
            verdict: Verdict::Interrupted,
            error: None,
            doubt: None,
            ..run.report
        });
    }
    tested.map(|()| run.report)
}

struct Run<'a> {
    request: &'a Request<'a>,
    on_event: OnEvent<'a>,
    report: Report,
}

impl Run<'_> {
    fn build_and_test(&mut self, session: &Session<'_>) -> Result<()> {
        let Request { problem, program, build, search, interrupt, .. } = self.request;
        let built = thread::scope(|scope| {
            let built = scope.spawn(|| Program::build(program, build, interrupt));
            // The user's own helpers may be what is wrong. A package's stored tests wait for none.
            if !problem.is_package || problem.judging.has_several_answers() {
                session.verify_helpers()?;
            }
            if search.jobs > 1 && !problem.is_package {
                prepare(session, search, || !built.is_finished());
            }
            Result::<_>::Ok(built.join().expect("a build does not panic"))
        });
        match built? {
            Ok(program) => {
                // Read now: the file may be saved again while the search runs.
                let source = Source::read(&self.request.program, build);
                self.test(session, &program, source.clone())?;
                self.trace(session, source.as_ref());
            }
            Err(BuildError::Compile(output)) => {
                self.report.verdict = Verdict::CompileError;
                self.report.compiler_output = Some(output);
            }
            Err(BuildError::Interrupted) => {}
            Err(BuildError::Other(error)) => return Err(error),
        }
        Ok(())
    }

    fn test(
        &mut self,
        session: &Session<'_>,
        program: &Program,
        source: Option<Source>,
    ) -> Result<()> {
        let (Request { build, builtin, search: options, .. }, on_event) =
            (self.request, self.on_event);
        let (history, began) = (History::new(program), session.clock().now());
        let examiner = Examiner::new(session, if builtin.is_some() { &history } else { program });
        let result = search(&examiner, options, &|progress| {
            on_event(Event::Search { progress, elapsed: session.clock().since(began) });
        })?;
        self.report.record(session, program, &result);
        self.report.language_id = source.as_ref().and_then(Source::language_id);
        let notes = &mut self.report.notes;
        notes.extend(
            (build.confinement.is_some() && !os::can_confine()).then_some(Note::NotConfined),
        );
        let is_checked = build.profile == Profile::Checked;
        notes.extend((is_checked && !program.is_native()).then_some(Note::NotSanitized));

        let slowest = result.slowest_pass.as_ref().filter(|_| result.verdict == Verdict::Pass);
        let slowest = slowest.filter(|it| !is_checked && may_be_too_slow(session, program, it));
        notes.extend(slowest.map(|_| Note::MayBeTooSlow));

        self.save_failure();
        // A program that may be right has no faulty line.
        let failure = result.failure.as_ref().filter(|_| result.doubt.is_none());
        failure.inspect(|failure| self.name_mistake(&examiner, &history, failure));
        let Some(analysis) = self.request.analysis.filter(|_| !session.interrupt.is_raised())
        else {
            return Ok(());
        };
        let costly = costly_input(failure, result.also_too_slow.as_ref().or(slowest));
        if failure.is_none() && costly.is_none() {
            return Ok(());
        }
        on_event(Event::Explaining(&self.report));
        let (source, began) = (source.as_ref(), session.clock().now());
        let left = || analysis.budget.saturating_sub(session.clock().since(began));
        // An interactive program never sees the input by itself.
        if let Some((input, resource)) =
            costly.filter(|_| !session.problem.judging.is_interactive())
        {
            let inquiry =
                SpeedInquiry { session, program, source, input: &input, resource, budget: left() };
            self.report.speed =
                Some(Speed { saved: self.save_costly(&input), ..explain_speed(&inquiry) });
        }
        // No small edit changes a method, and each would take long to show it.
        let is_slow_by_method = self.report.speed.as_ref().is_some_and(Speed::blames_the_method);
        let failure = failure.filter(|it| !(is_slow_by_method && costs_too_much(it)));
        if let (Some(failure), Some(shown)) = (failure, &mut self.report.failure) {
            shown.condition = find_condition(&examiner, &result, options, left());
            let cases_searched = result.stats.cases;
            let inquiry = Inquiry {
                session,
                program,
                source,
                failure,
                options,
                cases_searched,
                budget: left(),
            };
            shown.findings = explain(&inquiry);
            if !analysis.shows_repair {
                shown.findings.hide_edits();
            }
        }
        Ok(())
    }

    fn trace(&mut self, session: &Session<'_>, source: Option<&Source>) {
        if !self.request.wants_trace
            || self.report.failure.is_none()
            || session.interrupt.is_raised()
        {
            return;
        }
        (self.on_event)(Event::Tracing(&self.report));
        if let Some(failure) = &mut self.report.failure {
            let repaired = failure.findings.patch.as_ref().map(|patch| patch.source.as_str());
            failure.trace = trace(session, source, &failure.found, repaired);
        }
    }

    /// Unless it is the failure, it is kept apart: to time out on it first would hide the next failure.
    fn save_costly(&self, CostlyInput { case, .. }: &CostlyInput) -> Option<String> {
        if let Some(failure) = self.report.failure.as_ref().filter(|it| it.seen.input == case.input)
        {
            return failure.saved.clone();
        }
        let path = self.request.saved.set_aside("slow", &case.input);
        Some(
            path.inspect_err(|error| (self.on_event)(Event::NotSaved(error)))
                .ok()?
                .display()
                .to_string(),
        )
    }

    fn save_failure(&mut self) {
        let Request { saved, repeat_command, .. } = self.request;
        let Some(failure) = &mut self.report.failure else { return };
        let input = &failure.seen.input;
        let path = if self.report.doubt.is_some() {
            saved.set_aside("inconclusive", input)
        } else {
            saved.save(input)
        };
        let path = path.inspect_err(|error| (self.on_event)(Event::NotSaved(error))).ok();
        failure.repeat = repeat_command(path.as_deref());
        failure.saved = path.map(|path| path.display().to_string());
    }

    fn name_mistake(&mut self, examiner: &Examiner<'_>, history: &History<'_>, failure: &Failure) {
        let (Some(builtin), Some(shown)) = (self.request.builtin, &mut self.report.failure) else {
            return;
        };
        (self.on_event)(Event::TryingMistakes);
        shown.builtin = Some(builtin);
        let models = builtin.mistakes.models(&shown.seen.input, &shown.seen.output);
        // A helper's fault here must not lose the failure.
        shown.mistake = known_mistake(examiner, history, failure, &models, &self.request.search)
            .unwrap_or_default();
    }
}

fn costs_too_much(failure: &Failure) -> bool {
    matches!(failure.kind, Verdict::TimeLimit | Verdict::MemoryLimit)
}

/// The input whose cost is to be explained: the failure's if that is for its cost, or else another.
fn costly_input<'a>(
    failure: Option<&'a Failure>,
    other: Option<&CostlyInput>,
) -> Option<(CostlyInput, Resource<'a>)> {
    match failure.map(|it| (it, it.kind)) {
        Some((failure, Verdict::TimeLimit)) => Some((failure.to_costly_input(), Resource::Time)),
        Some((failure, Verdict::MemoryLimit)) => {
            Some((failure.to_costly_input(), Resource::Memory(&failure.run.stderr)))
        }
        _ => Some((other?.clone(), Resource::Time)),
    }
}
