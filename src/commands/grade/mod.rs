//! `twotone grade`.

mod csv;
mod report;

use std::num::NonZero;
use std::path::{Path, PathBuf};
use std::time::Duration;

use twotone_build::is_source;
use twotone_exec::Start;
use twotone_problem::Settings;
use twotone_search::{Budget, Class, Inputs, Options, Verdict, plan};
use twotone_text::{Error, Result, message, say};

use self::report::Grades;
use crate::arguments::{cores, parse_seconds, seed_or_random};
use crate::console::Console;
use crate::progress::ProgressBar;
use crate::status::Status;
use crate::target::PROBLEM_HELP;
use crate::unconfined::Unconfined;
use crate::{files, judged};

#[derive(Debug, clap::Args)]
#[command(after_help = "Example:\n  twotone grade boj/1753 class/*.cpp --csv marks.csv")]
pub(crate) struct Args {
    #[arg(help = PROBLEM_HELP)]
    problem: PathBuf,
    /// The programs, each of which is confined
    #[arg(required = true, value_name = "PROGRAM")]
    programs: Vec<PathBuf>,
    /// Also write the table to this file, for a spreadsheet
    #[arg(long, value_name = "FILE")]
    csv: Option<PathBuf>,
    /// Replace FILE if it exists
    #[arg(long, requires = "csv")]
    force: bool,
    /// The same seed gives the same cases [default: random]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    /// About how many cases every program gets
    #[arg(long, value_name = "N", default_value = "2000")]
    cases: NonZero<u32>,
    /// Stop a program's cases after this long
    #[arg(long, value_name = "SECONDS", default_value = "120", value_parser = parse_seconds)]
    budget: Duration,
    /// How many programs run at once [default: one for each core]
    #[arg(long, value_name = "N", value_parser = 1..=256)]
    jobs: Option<i64>,
    #[command(flatten)]
    unconfined: Unconfined,
    #[command(flatten)]
    settings: Settings,
}

pub(crate) fn run(args: &Args, console: &Console) -> Result<Status> {
    if let Some(source) = args.csv.as_deref().filter(|it| is_source(it)) {
        return Err(csv_is_a_source(source));
    }
    files::require_free(args.csv.as_deref().filter(|_| !args.force), files::rename_or_force())?;
    let unconfined = args.unconfined.require()?;
    let problem = judged::load(&args.problem, &args.settings, console)?;
    let session =
        console.session_with_helpers(&problem, Start::Warm)?.with_constants_of(&args.programs);
    console.infer_format(&session);

    let (bar, lang) = (ProgressBar::new(), console.lang);
    bar.show(Some(0.0), || say!(lang, "making the cases", "입력을 만드는 중"));
    let mut options = Options {
        seed: seed_or_random(args.seed),
        budget: Budget { time: args.budget, cases: args.cases.get().into() },
        overtime: Duration::ZERO,
        jobs: args.jobs.map_or_else(cores, |jobs| jobs as usize),
        inputs: Inputs::All(Vec::new()),
        shrink: true,
    };
    options.inputs = Inputs::Planned(plan(&session, &options)?);
    let show = |done| bar.show(Some(done), || say!(lang, "grading", "채점하는 중"));
    show(0.0);
    let class = Class::test(&session, &args.programs, &options, &show)?;
    drop(bar);

    let mut grades = Grades::new(&session, &class, options.seed);
    grades.notes.extend(unconfined);
    let is_interrupted = console.interrupt.is_raised();
    let written = match &args.csv {
        Some(path) if !is_interrupted => files::write(path, &csv::text(&grades, lang), args.force),
        _ => Ok(()),
    };
    // The table is the work of minutes, and is not lost with the file.
    if written.is_ok() || !console.wants_json {
        console.report(&grades)?;
    }
    written?;
    let verdicts =
        || grades.programs.iter().map(|row| row.verdict.unwrap_or(Verdict::Inconclusive));
    Ok(match verdicts().any(|verdict| !matches!(verdict, Verdict::Pass | Verdict::Inconclusive)) {
        _ if is_interrupted => Status::Interrupted,
        false if verdicts().any(|verdict| verdict == Verdict::Inconclusive) => Status::Unable,
        any_fails => Status::at_fault_if(any_fails),
    })
}

/// With its name forgotten, `--csv` takes the first program, which `--force` would then replace.
fn csv_is_a_source(source: &Path) -> Error {
    let name = source.display();
    Error::new(message!(
        "--csv names a program, `{name}`",
        "--csv에 프로그램을 지정했습니다: `{name}`"
    ))
    .with_help(message!(
        "name the table's file after it, as in --csv marks.csv",
        "--csv marks.csv처럼 표를 저장할 파일 이름을 바로 뒤에 적으세요"
    ))
}
