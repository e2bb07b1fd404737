//! `twotone explain`.

use std::path::PathBuf;

use serde_json::json;
use twotone_problems::{Block, Explanation};
use twotone_text::{Error, Result};

use crate::Status;
use crate::console::Console;
use crate::draw::{Tone, svg};
use crate::files::SvgFile;
use crate::target::{SettingFlags, Target, reading};

#[derive(Debug, clap::Args)]
#[command(after_help = "Example:\n  twotone explain spread input.txt --svg steps.svg")]
pub(crate) struct Args {
    /// A built-in problem
    problem: PathBuf,
    /// The input [default: standard input]
    file: Option<PathBuf>,
    #[command(flatten)]
    svg: SvgFile,
}

pub(crate) fn run(args: &Args, console: &Console) -> Result<Status> {
    let Some(problem) = Target::find(&args.problem, &SettingFlags::default())?.builtin else {
        return Err(Error::new("only the built-in problems can be explained")
            .with_help("`twotone solve` prints the reference's answer"));
    };
    let (facts, lang) = (problem.facts(), console.lang);
    let Explanation { answer, headline, mut blocks, evidence } =
        reading(&console.source(args.file.as_deref()), |input| problem.explain(input, lang))?;
    blocks.push(Block::Text(facts.idea.in_lang(lang).into()));

    args.svg.write(|| svg::page(&headline, &blocks))?;
    console.report(
        || json!({"problem": facts.name, "answer": answer.text(), "evidence": evidence}),
        |screen| {
            screen.headline(Tone::Neutral, &headline, "");
            screen.blocks(&blocks);
        },
    )?;
    Ok(Status::Done)
}
