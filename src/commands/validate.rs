//! `twotone validate`.

use std::path::PathBuf;

use serde_json::json;
use twotone_judge::custom::Settings;
use twotone_judge::program::Start;
use twotone_judge::{Effort, Opinion, Problem};
use twotone_text::{Error, Result};

use crate::Status;
use crate::console::{Console, error_json};
use crate::draw::Tone;
use crate::target::{PROBLEM_HELP, SettingFlags, Target};

#[derive(Debug, clap::Args)]
#[command(after_help = "Example:\n  twotone validate input.format input.txt")]
pub(crate) struct Args {
    #[arg(help = PROBLEM_HELP)]
    problem: PathBuf,
    /// The input [default: standard input]
    file: Option<PathBuf>,
    #[command(flatten)]
    settings: SettingFlags,
}

pub(crate) fn run(args: &Args, console: &Console) -> Result<Status> {
    let mut target = Target::find(&args.problem, &args.settings)?;
    // These have no say in what is valid, and a broken sample may be the very file in question.
    target.settings = Settings { checker: None, generator: None, samples: None, ..target.settings };
    if target.builtin.is_none()
        && target.settings.format.is_none()
        && target.settings.validator.is_none()
    {
        return Err(Error::new("the problem has neither a format nor a validator"));
    }
    let source = console.source(args.file.as_deref());
    let text = source.text()?;
    let problem = target.open(Start::Cold, console)?;
    let fault = match problem.clean(&text) {
        Err(fault) => Some(fault),
        Ok(input) => match problem.answer(&input, Effort::Steady)? {
            Opinion::Rejected(objection) => Some(Error::new(objection)),
            _ => None,
        },
    };
    let fault = fault.map(|fault| fault.in_file(&source));

    let lang = console.lang;
    console.report(
        || json!({"valid": fault.is_none(), "fault": fault.as_ref().map(error_json)}),
        |screen| match &fault {
            None => screen.headline(Tone::Good, lang.pick("valid", "올바른 입력입니다"), ""),
            Some(fault) => screen.error(lang.pick("invalid", "잘못된 입력"), fault),
        },
    )?;
    Ok(Status::at_fault_if(fault.is_some()))
}
