//! `twotone infer`.

use std::path::{Path, PathBuf};

use serde::Serialize;
use twotone_exec::Start;
use twotone_problem::{
    Judging, Problem, Settings, Statement, read_function_statement, read_statement, with_unread,
};
use twotone_text::{Error, Result, message};

use crate::arguments::cores;
use crate::console::Console;
use crate::notes;
use crate::progress::ProgressBar;
use crate::status::Status;
use crate::target::{self, PROBLEM_HELP};

#[derive(Debug, clap::Args)]
#[command(after_help = "\
Examples:
  twotone infer boj/1753
  twotone infer saved-page.html
  twotone infer test --validator validator.py > input.format")]
pub(crate) struct Args {
    #[arg(help = PROBLEM_HELP)]
    problem: PathBuf,
    #[command(flatten)]
    settings: Settings,
}

#[derive(Serialize)]
struct Draft<'a> {
    format: &'a str,
    #[serde(skip_serializing_if = "Option::is_none")]
    unread: Option<Vec<String>>,
}

pub(crate) fn run(args: &Args, console: &Console) -> Result<Status> {
    if let Some(statement) = read_function_statement(&args.problem)? {
        let description = statement.format.map(|it| it.0).unwrap_or_default();
        let format = with_unread(&description, &statement.unread);
        console
            .json_or_text(&Draft { format: &format, unread: Some(statement.unread) }, &format)?;
        return Ok(Status::Done);
    }
    let (format, unread) = match read_statement(&args.problem)? {
        Some(statement) => {
            let unread = statement.unread.clone();
            (from_statement(&args.problem, statement, console)?, Some(unread))
        }
        None => match target::load(&args.problem, &args.settings, console)? {
            Problem { signature: Some(_), format: Some((format, _)), unread, .. } => {
                (with_unread(format.description(), &unread), Some(unread))
            }
            problem => (draft(problem, console)?, None),
        },
    };
    console.json_or_text(&Draft { format: &format, unread }, &format)?;
    Ok(Status::Done)
}

/// What was read, or else a draft from the samples, with the unread lines as comments.
pub(crate) fn from_statement(
    name: &Path,
    statement: Statement,
    console: &Console,
) -> Result<String> {
    let unread = statement.unread.clone();
    let description = match statement.format {
        Some((description, _)) => description,
        None => draft(Problem::from_statement(name, statement), console)?,
    };
    Ok(with_unread(&description, &unread))
}

/// From the examples and the validators, whatever format the problem has.
pub(crate) fn draft(problem: Problem, console: &Console) -> Result<String> {
    problem.require_a_program()?;
    // A reference's crashes may show a rule. It is kept where its faults cannot stop the command.
    let keeps_references = problem.is_package && matches!(problem.judging, Judging::Compare);
    let references = if keeps_references { problem.references } else { Vec::new() };
    let problem = Problem { format: None, references, judging: Judging::Compare, ..problem };
    let (session, bar) = (console.session(&problem, Start::Warm)?, ProgressBar::new());
    bar.show_inferring(console.lang);
    session.build_helpers(cores(), &|_| ());
    session.verify_helpers()?;
    let draft = session.draft_format()?;
    drop(bar);
    for reason in twotone_run::reasons_for_leaving_out(&session) {
        console.note(&notes::left_out(&reason, console.lang));
    }
    draft.ok_or_else(|| {
        Error::new(message!(
            "no layout fits all the example inputs that are valid",
            "올바른 예제 입력 모두에 맞는 배치가 없습니다"
        ))
        .with_help(message!(
            "add samples with --samples, or write the format by hand: `twotone new DIR` has an \
             example",
            "--samples로 예제를 더하거나 입력 형식을 직접 적으세요. `twotone new DIR`에 보기가 \
             있습니다"
        ))
    })
}
