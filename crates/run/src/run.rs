//! Builds the program, searches, and saves the failure.

use std::path::PathBuf;
use std::thread;

use twotone_build::{BuildError, Profile, Program, Spec};
use twotone_exec::os;
use twotone_search::{Examiner, Failure, Note, Session, Verdict, prepare, search};
use twotone_text::Result;
use twotone_why::{History, Source, known_mistake, may_be_too_slow};

use crate::explain::Tested;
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
        // A doubt about a failure stands. One about a pass is the interrupt's own doing.
        if run.report.failure.is_none() {
            (run.report.error, run.report.doubt) = (None, None);
        }
        return Ok(Report { verdict: Verdict::Interrupted, ..run.report });
    }
    tested.map(|()| run.report)
}

pub(crate) struct Run<'a> {
    pub(crate) request: &'a Request<'a>,
    pub(crate) on_event: OnEvent<'a>,
    pub(crate) report: Report,
}

impl Run<'_> {
    fn build_and_test(&mut self, session: &Session<'_>) -> Result<()> {
        let Request { problem, program, build, search, interrupt, .. } = self.request;
        // Read now: the file may be saved again while it is built or searched.
        let source = Source::read(program, build);
        self.report.source = source.as_ref().map(|it| it.text().into());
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
            Ok(program) => return self.test(session, &program, source.as_ref()),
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
        source: Option<&Source>,
    ) -> Result<()> {
        let (Request { build, builtin, search: options, .. }, on_event) =
            (self.request, self.on_event);
        let (history, began) = (History::new(program), session.clock().now());
        let examiner = Examiner::new(session, if builtin.is_some() { &history } else { program });
        let result = search(&examiner, options, &|progress| {
            on_event(Event::Search { progress, elapsed: session.clock().since(began) });
        })?;
        self.report.record(session, program, &result);
        self.report.language_id = source.and_then(Source::language_id);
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
        let (examiner, result) = (&examiner, &result);
        let costly = result.also_too_slow.as_ref().or(slowest);
        self.explain(&Tested { examiner, program, source, result, failure, costly });
        Ok(())
    }

    /// Where an input was saved. A failure to save it must not lose the verdict.
    pub(crate) fn saved(&self, path: Result<PathBuf>) -> Option<PathBuf> {
        path.inspect_err(|error| (self.on_event)(Event::NotSaved(error))).ok()
    }

    fn save_failure(&mut self) {
        let Request { saved, repeat_command, .. } = self.request;
        let Some(failure) = &self.report.failure else { return };
        let path = self.saved(match self.report.doubt {
            Some(_) => saved.set_aside("inconclusive", &failure.seen.input),
            None => saved.save(&failure.seen.input),
        });
        if let Some(failure) = &mut self.report.failure {
            failure.repeat = repeat_command(path.as_deref());
            failure.saved = path.map(|path| path.display().to_string());
        }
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
