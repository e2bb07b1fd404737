//! One run of `test`: build, search, report the failure, and then look for its cause.

use std::thread;
use std::time::Instant;

use twotone_build::{BuildError, Program};
use twotone_exec::os;
use twotone_problem::Problem;
use twotone_search::{
    Examiner, Inputs, Note, Options, Progress, SavedFailures, Verdict, prepare, search,
};
use twotone_text::{Lang, Result, say, thousands};
use twotone_why::{History, Inquiry, Source, known_mistake};

use super::report::TestReport;
use super::{Args, failure, summary, why};
use crate::console::Console;
use crate::draw::{Screen, size};
use crate::progress::ProgressBar;
use crate::report::Report;
use crate::status::Status;
use crate::{judged, target};

pub(super) fn run(args: &Args, console: &Console) -> Result<Status> {
    let problem = &judged::load(&args.problem, &args.settings, console)?;
    // A wrong number would otherwise look like a fault in the program.
    if let Some(title) =
        problem.title.as_ref().filter(|_| problem.is_package && !console.wants_json)
    {
        console.note(&format!("{}: {title}", args.problem.display()));
    }
    let saved = SavedFailures::of(&args.spec(), &problem.name);
    let options =
        &args.options(match args.input.as_deref().map(|path| console.source(Some(path))) {
            Some(source) => {
                Inputs::Only(problem.clean(&source.text()?).map_err(|it| it.in_file(source))?)
            }
            None => Inputs::All(saved.load()),
        });
    let report = TestReport::new(problem, options.seed);
    let mut test = Test { args, console, problem, options, saved, report, is_drawn: false };
    let tested = test.fill_report();
    if console.interrupt.is_raised() && args.watch {
        // Its source is out of date, and a failure has been saved for the next run.
        return Ok(Status::Interrupted);
    } else if console.interrupt.is_raised() {
        test.report.verdict = Verdict::Interrupted;
    } else {
        tested?;
    }

    match &test.report.failure {
        Some(failure) if test.is_drawn => why::print(console, &test.report, failure)?,
        _ => console.report(&test.report)?,
    }
    Ok(match test.report.verdict {
        Verdict::Pass => Status::Done,
        Verdict::Interrupted => Status::Interrupted,
        _ => Status::AtFault,
    })
}

struct Test<'a> {
    args: &'a Args,
    console: &'a Console,
    problem: &'a Problem,
    options: &'a Options,
    saved: SavedFailures,
    report: TestReport,
    /// Whether the failure is on the screen, so that only the findings remain to be drawn.
    is_drawn: bool,
}

impl Test<'_> {
    /// Goes step by step, so that an interrupt keeps what was found.
    fn fill_report(&mut self) -> Result<()> {
        let Self { args, console, problem, options, .. } = *self;
        let (bar, lang) = (ProgressBar::new(), console.lang);
        bar.show(None, || say!(lang, "building", "빌드하는 중"));
        let (spec, build_options) = (args.spec(), args.build_options(problem));
        let session = console.session(problem, args.start())?;
        let (program, session) = thread::scope(|scope| {
            let program = scope.spawn(|| Program::build(&spec, &build_options, &console.interrupt));
            session.build_helpers(options.jobs, &|name| {
                bar.show(None, || say!(lang, "building {name}", "{name} 빌드하는 중"));
            });
            let session =
                session.with_tests().map(|it| it.with_constants_of(args.program.as_slice()));
            if let Ok(session) = &session
                && options.jobs > 1
            {
                prepare(session, options, || !program.is_finished());
            }
            (program.join().expect("a build does not panic"), session)
        });
        let session = &session?;
        let program = match program {
            Ok(program) => program,
            Err(BuildError::Compile(output)) => {
                self.report.verdict = Verdict::CompileError;
                self.report.compiler_output = Some(output);
                return Ok(());
            }
            Err(BuildError::Interrupted) => return Ok(()),
            Err(BuildError::Other(error)) => return Err(error),
        };
        // Read now: the file may be saved again while the search runs.
        let source = Source::read(&spec, &build_options, &program);

        let (history, began) = (History::new(&program), Instant::now());
        let builtin = target::builtin(&args.problem, &args.settings);
        let examiner = Examiner::new(session, if builtin.is_some() { &history } else { &program });
        let result = search(&examiner, options, &|step| show(&bar, step, options, began, lang))?;
        self.report.record(session, &program, &result);
        self.report.notes.extend((args.confine && !os::can_confine()).then_some(Note::NotConfined));
        self.report
            .notes
            .extend((args.sanitize && !program.is_native()).then_some(Note::NotSanitized));
        self.save_failure();
        let (Some(failure), Some(shown)) = (&result.failure, &mut self.report.failure) else {
            return Ok(());
        };

        if let Some(builtin) = builtin {
            bar.show(None, || say!(lang, "trying known mistakes", "흔한 실수와 비교하는 중"));
            shown.builtin = Some(builtin);
            let models = builtin.mistakes.models(&shown.seen.input, &shown.seen.output);
            // A helper's fault here must not lose the failure.
            shown.mistake =
                known_mistake(&examiner, &history, failure, &models, options).unwrap_or_default();
        }
        drop(bar);
        let Some(budget) = args.why.budget().filter(|_| !session.interrupt.is_raised()) else {
            return Ok(());
        };
        if !console.wants_json {
            console.report(&self.report)?;
            self.is_drawn = true;
        }
        let (source, cases_searched) = (source.as_ref(), result.stats.cases);
        let program = &program;
        let inquiry =
            Inquiry { session, program, source, failure, options, cases_searched, budget };
        if let Some(shown) = &mut self.report.failure {
            shown.findings = args.why.explain(&inquiry, lang);
        }
        Ok(())
    }

    fn save_failure(&mut self) {
        let Some(failure) = &mut self.report.failure else { return };
        let path = self.saved.save(&failure.seen.input).inspect_err(|error| {
            self.console.note(&say!(
                self.console.lang,
                "The input was not saved: {error}",
                "입력을 저장하지 못했습니다: {error}"
            ));
        });
        failure.repeat = self.args.repeat_command(path.as_deref().ok(), self.options.seed);
        failure.saved = path.ok().map(|path| path.display().to_string());
    }
}

impl Report for TestReport {
    fn draw(&self, screen: &mut Screen) {
        match (&self.compiler_output, &self.failure) {
            (Some(output), _) => failure::draw_compile_error(screen, output),
            (None, Some(failure)) => failure::draw(screen, failure, self),
            (None, None) => summary::draw(screen, self),
        }
    }
}

fn show(bar: &ProgressBar, step: Progress, options: &Options, began: Instant, lang: Lang) {
    match step {
        Progress::Searching(cases) => {
            bar.show(Some(options.fraction_done(cases, began.elapsed())), || {
                let cases = thousands(cases);
                say!(lang, "searching: {cases} cases", "찾는 중: {cases}개 실행")
            });
        }
        Progress::Inferring => bar.show_inferring(lang),
        Progress::Shrinking(bytes) => bar.show(Some(1.0), || {
            let size = size(bytes);
            say!(lang, "found a failure, shrinking: {size}", "반례를 찾아 줄이는 중: {size}")
        }),
    }
}
