//! One run of `test`: resolves the request, shows its events, and draws the report.

use twotone_problem::Problem;
use twotone_run::{Report, Request, SavedFailures};
use twotone_search::{Inputs, Verdict};
use twotone_text::{Result, say};

use super::display::Display;
use super::{Args, failure, page, summary, why};
use crate::console::Console;
use crate::draw::Screen;
use crate::status::Status;
use crate::target;

pub(super) fn run(args: &Args, console: &Console) -> Result<Status> {
    let problem = &args.load_problem(console)?;
    let saved = SavedFailures::of(&args.spec(), problem);
    let options = args.options(inputs(args, problem, &saved, console)?);
    let seed = options.seed;
    let request = Request {
        problem,
        builtin: target::builtin(&args.problem, &args.settings),
        program: args.spec(),
        build: args.build_options(problem),
        start: args.start(),
        search: options,
        analysis: args.why.analysis(),
        wants_trace: args.trace || args.page.is_wanted(),
        saved,
        repeat_command: &|saved| args.repeat_command(saved, seed),
        lang: console.lang,
        interrupt: &console.interrupt,
    };
    console.raise_on_signals()?;
    let display = Display::new(console, &request.search);
    let report = twotone_run::run(&request, &|event| display.show(event));
    let (drawn_early, report) = (display.finish(), report?);

    match drawn_early.transpose()? {
        // Its source is out of date, and a failure has been saved for the next run.
        _ if args.watch && report.verdict == Verdict::Interrupted => {}
        // A trace that was recorded only for the page stays off the terminal.
        Some(()) => why::print(console, &report, args.trace || !args.page.is_wanted())?,
        None => console.report(&report)?,
    }
    if let (Some(error), None) = (&report.error, &report.failure) {
        console.show_error(&error.error);
    }
    let has_result = report.verdict != Verdict::Interrupted || report.failure.is_some();
    let lang = console.lang;
    let draw = || page::draw(&report, problem, lang).into();
    if has_result && let Some(path) = args.page.write(args.watch, draw)? {
        let path = path.display();
        console.note(&say!(lang, "\nThe page is in {path}", "\n페이지를 저장했습니다: {path}"));
    }
    Ok(match report.verdict {
        Verdict::Pass => Status::Done,
        Verdict::Inconclusive => Status::Unable,
        Verdict::Interrupted => Status::Interrupted,
        _ => Status::AtFault,
    })
}

fn inputs(
    args: &Args,
    problem: &Problem,
    saved: &SavedFailures<'_>,
    console: &Console,
) -> Result<Inputs> {
    let Some(path) = &args.input else { return Ok(Inputs::All(saved.load())) };
    let source = console.source(Some(path));
    Ok(Inputs::Only(problem.clean(&source.text()?).map_err(|it| it.in_file(source))?))
}

impl crate::report::Report for Report {
    fn draw(&self, screen: &mut Screen) {
        match (&self.compiler_output, &self.failure) {
            (Some(output), _) => failure::draw_compile_error(screen, output),
            (None, Some(failure)) => failure::draw(screen, failure, self),
            (None, None) => summary::draw(screen, self),
        }
    }
}
