//! `twotone solve`.

use std::path::PathBuf;

use serde_json::json;
use twotone_judge::Problem;
use twotone_judge::program::Start;
use twotone_problems::Method;
use twotone_text::Result;

use crate::Status;
use crate::console::Console;
use crate::target::{PROBLEM_HELP, SettingFlags, Target, reading};

#[derive(Debug, clap::Args)]
#[command(after_help = "Example:\n  twotone solve repaint input.txt")]
pub(crate) struct Args {
    #[arg(help = PROBLEM_HELP)]
    problem: PathBuf,
    /// The input [default: standard input]
    file: Option<PathBuf>,
    /// How to answer a built-in problem
    #[arg(long, default_value = "fast")]
    method: MethodFlag,
    #[command(flatten)]
    settings: SettingFlags,
}

#[derive(Clone, Copy, Debug, clap::ValueEnum)]
enum MethodFlag {
    Fast,
    Plain,
}

pub(crate) fn run(args: &Args, console: &Console) -> Result<Status> {
    let target = Target::find(&args.problem, &args.settings)?;
    let source = console.source(args.file.as_deref());
    let answer = if let Some(builtin) = target.unchanged_builtin() {
        let method = match args.method {
            MethodFlag::Fast => Method::Fast,
            MethodFlag::Plain => Method::Plain,
        };
        let answer = reading(&source, |input| builtin.solve(input, method))?;
        if !console.wants_json {
            return console.write(|out| answer.write_to(out)).map(|()| Status::Done);
        }
        answer.text()
    } else {
        let text = source.text()?;
        let problem = target.open(Start::Cold, console)?;
        problem.required_answer(&problem.clean(&text).map_err(|error| error.in_file(&source))?)?
    };
    if console.wants_json {
        console.data(|| json!({"problem": target.key, "answer": answer}))?;
    } else {
        console.write_text(&answer)?;
    }
    Ok(Status::Done)
}
