//! What `gen --kill` and `export` share: finding an input for each wrong program.

use std::path::PathBuf;

use serde::Serialize;
use twotone_build::BuildError;
use twotone_search::{Class, DEFAULT_BUDGET, DEFAULT_OVERTIME, Inputs, Member, Options, Session};
use twotone_text::{Error, Lang, Result, message, say};

use crate::arguments::cores;
use crate::draw::Screen;
use crate::progress::ProgressBar;

/// A program for which no input was found.
#[derive(Serialize)]
pub(crate) struct Survivor {
    program: String,
    /// Why it could not be run or judged, if it could not.
    error: Option<String>,
}

/// Each program gets the search that `test` would give it.
pub(crate) fn test(
    session: &Session<'_>,
    programs: &[PathBuf],
    seed: u64,
    lang: Lang,
) -> Result<Class> {
    let bar = ProgressBar::new();
    let show = |done| {
        bar.show(Some(done), || {
            say!(lang, "searching for each program's counterexample", "프로그램마다 반례를 찾는 중")
        })
    };
    show(0.0);
    let inputs = Inputs::All(Vec::new());
    let options = Options {
        seed,
        budget: DEFAULT_BUDGET,
        overtime: DEFAULT_OVERTIME,
        jobs: cores(),
        inputs,
        shrink: true,
    };
    let class = Class::test(session, programs, &options, &show)?;
    if session.interrupt.is_raised() { Err(Error::interrupted()) } else { Ok(class) }
}

pub(crate) fn survivors(class: &Class) -> Vec<Survivor> {
    let survivor = |member: &Member| Survivor {
        program: member.path.display().to_string(),
        error: match &member.result {
            Ok(result) => result.doubt.as_ref().map(|doubt| doubt.to_error().to_string()),
            Err(BuildError::Other(error)) => Some(error.to_string()),
            Err(BuildError::Compile(_) | BuildError::Interrupted) => {
                Some(message!("it does not compile", "컴파일되지 않습니다").into())
            }
        },
    };
    class.members.iter().filter(|it| it.failure().is_none()).map(survivor).collect()
}

pub(crate) fn draw(screen: &mut Screen, survivors: &[Survivor]) {
    for Survivor { program, error } in survivors {
        screen.line(&match error {
            Some(error) => {
                say!(screen.lang, "not caught: {program}: {error}", "잡지 못함: {program}: {error}")
            }
            None => say!(
                screen.lang,
                "not caught: {program} passed every case",
                "잡지 못함: {program}은(는) 모든 입력을 통과했습니다"
            ),
        });
    }
}
