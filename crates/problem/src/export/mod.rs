//! A problem as the files of a Kattis package, in the legacy layout that DOMjudge reads.

mod companions;
mod programs;
mod rehearsal;
mod writing;

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use serde_json::Value;
use twotone_exec::Interrupt;
use twotone_text::{Error, Result, message};

pub use self::rehearsal::Rehearsal;
use crate::{Comparison, Helper, Judging, Problem, Role, Spacing};

type Files = BTreeMap<PathBuf, String>;

const CONFIG: &str = "problem.yaml";

/// What a judge allows a program to print, unless the package says more.
const USUAL_OUTPUT_MB: usize = 8;

pub struct Package {
    /// By their paths within the package.
    files: Files,
    /// All of `problem.yaml` but the output limit, which depends on the answers.
    config: String,
    longest_answer: usize,
}

impl Package {
    /// All but the data and the wrong solutions. `statement` is LaTeX.
    pub fn new(problem: &Problem, title: &str, statement: String) -> Result<Self> {
        let mut files = Files::from([("problem_statement/problem.en.tex".into(), statement)]);
        let seconds = problem.limits.time.as_secs_f64();
        files.insert(".timelimit".into(), format!("{seconds}\n"));
        files.insert("domjudge-problem.ini".into(), format!("timelimit='{seconds}'\n"));

        let reference =
            problem.references.iter().filter_map(|it| it.helper()).find(|it| it.build().is_ok());
        let reference = reference.ok_or_else(|| {
            Error::new(message!(
                "a package needs a right solution",
                "패키지에는 맞는 풀이가 필요합니다"
            ))
            .with_help(message!("name one with --reference", "--reference로 지정하세요"))
        })?;
        programs::add_submission(&mut files, "accepted", reference)?;

        if let Some(format) = problem.format() {
            files.insert("input_validators/format.py".into(), format.python_validator());
        }
        for (number, validator) in (1..).zip(problem.validators.iter().filter_map(|it| it.helper()))
        {
            if !validator.arguments.is_empty() {
                return Err(Error::new(message!(
                    "{validator} takes arguments, and cannot be exported",
                    "{validator}: 인자를 받는 프로그램은 내보낼 수 없습니다"
                ))
                .with_help(message!(
                    "name one that takes none with --validator",
                    "인자가 없는 것을 --validator로 지정하세요"
                )));
            }
            programs::add(
                &mut files,
                format!("input_validators/validator{number}").as_ref(),
                validator,
            )?;
        }
        if problem.format.is_none() && !problem.has_all_validators() {
            return Err(Error::new(message!(
                "a package needs a validator for all its limits",
                "패키지에는 모든 조건을 확인하는 검증 프로그램이 필요합니다"
            ))
            .with_help(message!(
                "give the problem a format, or a --validator",
                "문제에 입력 형식이나 --validator를 지정하세요"
            )));
        }

        let (validation, flags) = judging(&mut files, problem)?;
        let (title, flags, memory) =
            (Value::from(title), Value::from(flags.join(" ")), problem.limits.memory_mb);
        let config = format!(
            "name: {title}\nvalidation: {validation}\nvalidator_flags: {flags}\nlimits:\n  memory: {memory}\n"
        );
        Ok(Self { files, config, longest_answer: 0 })
    }

    /// Tests run in the order in which they are added to their group.
    pub fn add_test(&mut self, is_sample: bool, input: String, answer: String) {
        self.longest_answer = self.longest_answer.max(answer.len());
        let group = Path::new("data").join(if is_sample { "sample" } else { "secret" });
        let number = self.files.keys().filter(|path| path.starts_with(&group)).count() / 2 + 1;
        self.files.insert(group.join(format!("{number:04}.in")), input);
        self.files.insert(group.join(format!("{number:04}.ans")), answer);
    }

    /// `verdict` is the name of its folder.
    pub fn add_wrong_solution(
        &mut self,
        verdict: &str,
        source: &Path,
        problem: &Problem,
    ) -> Result<()> {
        let mut solution = Helper::new(Role::Reference, source.into(), &Interrupt::default());
        solution.options.macros = problem.macros;
        solution.options.confinement = Some(Vec::new());
        programs::add_submission(&mut self.files, verdict, &solution)
    }

    /// Writes it into a new or empty folder, whole or not at all.
    pub fn write(&self, folder: &Path) -> Result<()> {
        // Another right output may be longer than the answer.
        let output_mb = (2 * self.longest_answer).div_ceil(1 << 20).max(USUAL_OUTPUT_MB);
        self.write_with(folder, output_mb)
    }

    fn write_with(&self, folder: &Path, output_mb: usize) -> Result<()> {
        let config = format!("{}  output: {output_mb}\n", self.config);
        let files = self.files.iter().map(|(path, text)| (path.as_path(), text.as_str()));
        // Last, so that a folder which a killed run leaves is no package to a judge.
        writing::write_all(folder, files.chain([(Path::new(CONFIG), config.as_str())]))
    }
}

/// Adds what judges an output. Returns the kind of validation, and the flags for it.
fn judging(files: &mut Files, problem: &Problem) -> Result<(&'static str, Vec<String>)> {
    let mut add = |helper: &Helper, validation| {
        programs::add(files, "output_validators/judge".as_ref(), helper)
            .map(|()| (validation, helper.arguments.clone()))
    };
    let cannot = |what| {
        Err(Error::new(message!(
            "a Kattis package cannot have {what}",
            "Kattis 패키지로 표현할 수 없습니다: {what}"
        ))
        .with_help(message!(
            "take that out of the problem's settings, and export again",
            "문제 설정에서 그것을 빼고 다시 내보내세요"
        )))
    };
    match &problem.judging {
        _ if problem.files != Default::default() => {
            cannot(message!("named input and output files", "이름이 정해진 입출력 파일"))
        }
        Judging::Interactor(_, Some(_)) => cannot(message!(
            "both an interactor and a checker",
            "인터랙터와 채점기를 함께 쓰는 문제"
        )),
        Judging::Interactor(interactor, None) => add(interactor.helper(), "custom interactive"),
        Judging::Checker(checker) if let Some(helper) = checker.helper() => add(helper, "custom"),
        Judging::Checker(_) | Judging::SeveralAnswers => cannot(message!(
            "several right outputs and no checker",
            "정답이 여러 개인데 채점기가 없는 문제"
        )),
        Judging::Compare => {
            let Comparison { spacing, ignores_case, tolerance, .. } = problem.comparison;
            let mut flags = Vec::from_iter((!ignores_case).then(|| "case_sensitive".to_owned()));
            for (kind, error) in
                [("absolute", tolerance.absolute), ("relative", tolerance.relative)]
            {
                flags.extend((error > 0.0).then(|| format!("float_{kind}_tolerance {error:e}")));
            }
            match spacing {
                Spacing::Tokens => return Ok(("default", flags)),
                Spacing::Exact => {
                    return Ok((
                        "default",
                        [flags, vec!["space_change_sensitive".into()]].concat(),
                    ));
                }
                Spacing::Words | Spacing::Lines | Spacing::Baekjoon => {
                    flags.push(format!("{spacing:?}").to_lowercase())
                }
            }
            files.insert(
                "output_validators/compare/compare.py".into(),
                include_str!("compare.py").into(),
            );
            Ok(("custom", flags))
        }
    }
}
