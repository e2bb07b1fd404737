//! `twotone check`.

use std::path::PathBuf;

use serde_json::json;
use twotone_judge::program::Start;
use twotone_judge::{Effort, Problem};
use twotone_text::{Error, Result};

use crate::Status;
use crate::console::Console;
use crate::draw::{Listing, Tone};
use crate::target::{PROBLEM_HELP, SettingFlags, Target, reading};

#[derive(Debug, clap::Args)]
#[command(after_help = "Example:\n  ./mine < input.txt | twotone check xor input.txt -")]
pub(crate) struct Args {
    #[arg(help = PROBLEM_HELP)]
    problem: PathBuf,
    /// The input, or - for standard input
    input: PathBuf,
    /// The output to check, or - for standard input
    output: PathBuf,
    #[command(flatten)]
    settings: SettingFlags,
}

pub(crate) fn run(args: &Args, console: &Console) -> Result<Status> {
    let (target, lang) = (Target::find(&args.problem, &args.settings)?, console.lang);
    let (input, output) = (console.source(Some(&args.input)), console.source(Some(&args.output)));
    if input.is_stdin() && output.is_stdin() {
        return Err(Error::new("only one of INPUT and OUTPUT can be standard input"));
    }
    let output = output.text()?;
    let difference = if let Some(builtin) = target.unchanged_builtin() {
        reading(&input, |input| builtin.refute(input, &output, lang))?
    } else {
        let text = input.text()?;
        let problem = target.open(Start::Cold, console)?;
        let input = problem.clean(&text).map_err(|error| error.in_file(&input))?;
        problem.check(&input, &output, &problem.required_answer(&input)?, Effort::Thorough, lang)?
    };

    let reason = difference.as_ref().map(|difference| &difference.reason);
    let place = difference.as_ref().and_then(|difference| difference.place);
    let line = place.map(|(line, _)| line + 1);
    console.report(
        || json!({"right": reason.is_none(), "reason": reason, "line": line}),
        |screen| match reason {
            None => screen.headline(Tone::Good, lang.pick("right answer", "맞았습니다"), ""),
            Some(reason) => {
                screen.headline(Tone::Bad, lang.pick("wrong answer", "틀렸습니다"), "");
                screen
                    .listings(&[Listing::new(lang.pick("output", "출력"), &output).marking(place)]);
                screen.paragraph(reason);
            }
        },
    )?;
    Ok(Status::at_fault_if(difference.is_some()))
}
