//! Runs a package's programs from its own files alone, as a judge will, before it is handed over.

use std::path::Path;

use twotone_build::Options;
use twotone_exec::{Interrupt, Start};
use twotone_text::{Error, Exhibit, Lang, Result, message};

use super::Package;
use crate::{Call, Difference, Helper, Problem, Reference, Reply, Settings, load};

/// The answers are not known yet, and the real limit is made to fit them.
const ANY_OUTPUT_MB: usize = 1024;

pub struct Rehearsal {
    /// The accepted solution, under the limits of any other.
    solution: Helper,
    problem: Problem,
}

impl Rehearsal {
    /// Writes what the package holds so far into a scratch folder, and builds it there.
    pub fn open(package: &Package, scratch: &Path, interrupt: &Interrupt) -> Result<Self> {
        package.write_with(scratch, ANY_OUTPUT_MB)?;
        let problem =
            load(scratch, None, &Settings::default(), interrupt)?.expect("it is a package");
        if let Some(error) = problem.left_out.first() {
            return Err(would_not_work(error.clone()));
        }
        let reference = problem.references.first().and_then(|it| it.helper()).ok_or_else(|| {
            Error::new(message!(
                "the reference is no source file",
                "정답 프로그램이 소스 파일이 아닙니다"
            ))
        })?;
        let (limits, allowance) = (problem.limits, problem.allowance);
        let solution =
            reference.built_with(Options { limits, allowance, ..reference.options.clone() });
        solution.build().map_err(would_not_work)?;
        Ok(Self { solution, problem })
    }

    /// Whether the accepted solution keeps the limits on this test. Any other way in which the
    /// package fails on it is an error.
    pub fn keeps_the_limits(&self, input: &str, answer: &str) -> Result<bool> {
        self.judge(input, answer).map_err(would_not_work)
    }

    /// The error for a test that is needed, and on which it does not.
    pub fn over_the_limits(&self, input: &str) -> Error {
        let (seconds, megabytes) =
            (self.problem.limits.time.as_secs_f64(), self.problem.limits.memory_mb);
        Error::new(message!(
            "{} is over the limits of {seconds} s and {megabytes} MB",
            "{}이(가) 제한({seconds}초, {megabytes} MB)을 넘습니다",
            self.solution
        ))
        .with_exhibit(Exhibit::Input(input.into()))
        .with_help(message!(
            "Kattis gives no language extra: raise --time-limit or --memory-limit, or name a faster \
             --reference",
            "Kattis에는 언어별 추가 시간과 메모리가 없습니다. --time-limit이나 --memory-limit을 늘리거나 \
             더 빠른 --reference를 지정하세요"
        ))
    }

    fn judge(&self, input: &str, answer: &str) -> Result<bool> {
        let Self { solution, problem } = self;
        let (cold, warm) = (Call::default(), Call { start: Start::Warm, ..Call::default() });
        let fault = |message| Err(Error::new(message).with_exhibit(Exhibit::Input(input.into())));
        for validator in &problem.validators {
            if let Some(objection) = validator.objection(input, warm)? {
                return fault(objection);
            }
        }
        let reply = match problem.judging.interactor() {
            Some(interactor) => interactor.answer_by(solution, input, Some(answer), cold)?,
            None => solution.answer(input, cold)?,
        };
        let output = match reply {
            Reply::Answer(output, _) => output,
            Reply::Rejected(reason) => return fault(reason),
            Reply::TooSlow => return Ok(false),
        };
        let difference = match problem.judging.checker() {
            Some(checker) => checker.check(input, &output, Some(answer), cold)?,
            None if problem.judging.is_interactive() => None,
            None => problem.comparison.difference(&output, answer, Lang::current()),
        };
        match difference {
            Some(Difference { reason, .. }) => fault(message!(
                "{solution} gets a test wrong. {reason}",
                "{solution}이(가) 테스트를 틀립니다. {reason}"
            )),
            None => Ok(true),
        }
    }
}

fn would_not_work(error: Error) -> Error {
    error.context(message!("the package would not work", "패키지가 동작하지 않습니다")).with_help(
        message!(
            "a program may use only its source, and the headers or modules in its own folder",
            "프로그램은 자신의 소스와, 같은 폴더의 헤더나 모듈만 쓸 수 있습니다"
        ),
    )
}
