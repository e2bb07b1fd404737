//! What judges an output: the package's output validator, or the default one.

use twotone_text::{Error, Result, message, quote};

use super::{Ini, Programs, unsupported};
use crate::{Comparison, Interactor, Judging, Problem, Role, Spacing, Tolerance};

/// What the package's settings say about its output validator.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Kind {
    Interactive,
    Custom,
    /// Its own is used if it has one.
    Unstated,
}

impl Kind {
    /// `words` are those of `type` and `validation`.
    pub(super) fn of(words: &[String], ini: &Ini) -> Self {
        let says = |word: &str| words.iter().any(|it| it == word);
        // This names a program that is kept on the DOMjudge server.
        let is_special = ini.get("special_compare").is_some_and(|it| it != "compare");
        if says("interactive") {
            Self::Interactive
        } else if says("custom") || is_special {
            Self::Custom
        } else {
            Self::Unstated
        }
    }
}

pub(super) fn fill(
    problem: &mut Problem,
    programs: &Programs<'_>,
    kind: Kind,
    output_args: Vec<String>,
) -> Result<()> {
    let mut checkers = programs.in_folder("output_validators")?;
    match programs.in_folder("output_validator")?.as_slice() {
        [] => {}
        [only] => checkers.push(only.clone()),
        _ => checkers.push(programs.package.find("output_validator")),
    }
    match (checkers.as_slice(), kind) {
        ([], Kind::Interactive) => {
            return Err(Error::new(message!(
                "the package is interactive, and has no output validator",
                "인터랙티브 패키지인데 출력 검증기가 없습니다"
            ))
            .with_help(message!(
                "put the interactor in output_validators/",
                "인터랙터를 output_validators/에 넣으세요"
            )));
        }
        ([], Kind::Custom) => problem.judging = Judging::SeveralAnswers,
        ([], Kind::Unstated) => {
            problem.comparison = default_validator(problem.comparison, &output_args)?
        }
        ([path], Kind::Interactive) => {
            let mut helper = programs.open(Role::Interactor, path, problem)?;
            helper.arguments = output_args;
            problem.judging.set_interactor(Interactor::new(helper));
        }
        ([path], _) => match programs.open(Role::Checker, path, problem) {
            Ok(mut helper) => {
                helper.arguments = output_args;
                problem.judging.set_checker(Box::new(helper));
            }
            Err(error) => {
                problem.judging = Judging::SeveralAnswers;
                problem.left_out.push(error);
            }
        },
        _ => {
            return Err(unsupported(message!(
                "more than one output validator",
                "둘 이상의 출력 검증기"
            )));
        }
    }
    if matches!(problem.judging, Judging::SeveralAnswers) {
        // The missing validator may mind what the default one forgives.
        problem.comparison.ignores_case = false;
    }
    Ok(())
}

fn default_validator(mut comparison: Comparison, arguments: &[String]) -> Result<Comparison> {
    let mut arguments = arguments.iter();
    while let Some(flag) = arguments.next() {
        let mut error = || {
            let error = arguments.next().and_then(|it| it.parse().ok()).filter(|it| *it >= 0.0);
            error.ok_or_else(|| {
                Error::new(message!(
                    "the validator flag {} needs a number",
                    "검증기 플래그 {} 뒤에 수가 필요합니다",
                    quote(flag)
                ))
                .with_help(message!(
                    "add one in problem.yaml, as in 1e-6",
                    "problem.yaml에 1e-6처럼 수를 적으세요"
                ))
            })
        };
        match flag.as_str() {
            "case_sensitive" => comparison.ignores_case = false,
            "space_change_sensitive" => comparison.spacing = Spacing::Exact,
            "float_tolerance" => comparison.tolerance = Tolerance::both(error()?),
            "float_absolute_tolerance" => comparison.tolerance.absolute = error()?,
            "float_relative_tolerance" => comparison.tolerance.relative = error()?,
            _ => {
                return Err(unsupported(message!(
                    "the validator flag {}",
                    "검증기 플래그 {}",
                    quote(flag)
                )));
            }
        }
    }
    Ok(comparison)
}
