//! `twotone validate`.

use std::path::PathBuf;

use serde::Serialize;
use twotone_exec::Start;
use twotone_problem::{Problem, Settings};
use twotone_run::ErrorJson;
use twotone_search::{Expected, Wait};
use twotone_text::{Error, Message, Result, decode, message, quote, tidy};

use crate::console::Console;
use crate::draw::{Screen, Tone};
use crate::report::Report;
use crate::status::Status;
use crate::target::{self, PROBLEM_HELP};

#[derive(Debug, clap::Args)]
#[command(after_help = "Example:\n  twotone validate input.format input.txt")]
pub(crate) struct Args {
    #[arg(help = PROBLEM_HELP)]
    problem: PathBuf,
    /// The input [default: standard input]
    file: Option<PathBuf>,
    /// Take the bytes as they are: single spaces, LF and a final newline
    #[arg(long)]
    strict: bool,
    #[command(flatten)]
    settings: Settings,
}

#[derive(Serialize)]
struct Validated {
    valid: bool,
    fault: Option<ErrorJson>,
}

pub(crate) fn run(args: &Args, console: &Console) -> Result<Status> {
    let problem = target::load(&args.problem, &args.settings, console)?;
    if problem.format.is_none() && problem.validators.is_empty() {
        return Err(Error::new(message!(
            "the problem has neither a format nor a validator",
            "문제에 입력 형식도 검증 프로그램도 없습니다"
        ))
        .with_help(message!(
            "give a --format or a --validator",
            "--format이나 --validator를 붙이세요"
        )));
    }
    let source = console.source(args.file.as_deref());
    let bytes = source.bytes()?;
    let fault = match if args.strict {
        as_it_is(&bytes, &problem)
    } else {
        problem.clean(&tidy(decode(&bytes)))
    } {
        Err(fault) => Some(fault),
        Ok(input) => objection(&problem, &input, console)?,
    };
    let fault = fault.map(|fault| fault.in_file(&source));
    console.report(&Validated {
        valid: fault.is_none(),
        fault: fault.as_ref().map(ErrorJson::from),
    })?;
    Ok(Status::at_fault_if(fault.is_some()))
}

/// What the problem's programs have against a clean input. The samples are not read, since a broken
/// one may be the very file in question.
fn objection(problem: &Problem, input: &str, console: &Console) -> Result<Option<Error>> {
    let session = console.session(problem, Start::Cold)?;
    let Expected::Rejected(reason) = session.expected(input, Wait::Long)? else {
        return Ok(None);
    };
    // A search skips an input on which a package's program breaks, but that makes no input invalid.
    let fault = session.left_out().into_iter().find(|it| it.message() == &*reason);
    fault.map_or(Ok(Some(Error::new(reason))), Err)
}

/// The input, if its bytes are what the format would write. Validators see them unchanged.
fn as_it_is(bytes: &[u8], problem: &Problem) -> Result<String> {
    let (text, clean) = (String::from_utf8_lossy(bytes), problem.clean(&tidy(decode(bytes)))?);
    let clean = match problem.format {
        Some(_) => clean,
        None => clean
            .lines()
            .map(|line| line.split_whitespace().collect::<Vec<_>>().join(" ") + "\n")
            .collect(),
    };
    if text == clean {
        return Ok(clean);
    }
    let at = text
        .floor_char_boundary(text.bytes().zip(clean.bytes()).take_while(|(a, b)| a == b).count());
    let name = |text: &str| match text[at..].chars().next() {
        None => message!("the end of the input", "입력의 끝"),
        Some('\n') => message!("a line feed", "줄바꿈(LF)"),
        Some('\r') => message!("a carriage return", "캐리지 리턴(CR)"),
        Some(' ') => message!("a space", "공백"),
        Some('\t') => message!("a tab", "탭"),
        Some('\u{feff}') => message!("a byte-order mark", "바이트 순서 표시(BOM)"),
        Some(other) => Message::verbatim(quote(&other.to_string())),
    };
    Err(Error::new(message!(
        "expected {}, found {}",
        "{} 자리에 {}이(가) 있습니다",
        name(&clean),
        name(&text)
    ))
    .at(&text, at..at + 1)
    .with_help(message!(
        "--strict wants UTF-8, single spaces, LF and a final newline",
        "--strict에는 UTF-8, 공백 한 칸, LF, 마지막 줄바꿈이 필요합니다"
    )))
}

impl Report for Validated {
    fn draw(&self, screen: &mut Screen) {
        let lang = screen.lang;
        match &self.fault {
            None => screen.headline(Tone::Good, lang.pick("valid", "올바른 입력입니다"), ""),
            Some(fault) => screen.error(lang.pick("invalid", "잘못된 입력"), &fault.error),
        }
    }
}
