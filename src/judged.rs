//! Gets a problem ready for programs to be judged on it.

use std::path::Path;
use std::time::Duration;

use twotone_problem::{Judging, Problem, Settings};
use twotone_text::{Error, Result, message, say};

use crate::console::Console;
use crate::progress::ProgressBar;
use crate::target;

/// Where nothing tells the time limit, a program must not fail by a guess at it.
const GENEROUS_TIME_LIMIT: Duration = Duration::from_secs(10);

/// As [`target::load`], for a command that gives verdicts.
pub(crate) fn load(name: &Path, flags: &Settings, console: &Console) -> Result<Problem> {
    let mut problem = target::load(name, flags, console)?;
    prepare(&mut problem, console).map(|()| problem)
}

/// This may run a package's programs.
pub(crate) fn prepare(problem: &mut Problem, console: &Console) -> Result<()> {
    require_a_judge(problem)?;
    settle_time_limit(problem, console)
}

/// Refuses a package that can judge no output, before anything is built.
fn require_a_judge(problem: &Problem) -> Result<()> {
    if !problem.is_package
        || !problem.references.is_empty()
        || !matches!(problem.judging, Judging::Compare | Judging::SeveralAnswers)
        || problem.tests.read()?.iter().any(|test| test.answer.is_some())
    {
        return Ok(());
    }
    Err(Error::new(message!(
        "the package has nothing to judge by: no right solution that can run, and no test with an \
         answer",
        "패키지에 채점할 근거가 없습니다. 실행할 수 있는 정답 프로그램도, 정답이 있는 테스트도 없습니다"
    ))
    .with_help(message!(
        "name a right solution with --reference, or the statement's samples with --samples. \
         For Baekjoon, `twotone collection add` also takes a repository that BaekjoonHub wrote",
        "맞는 풀이를 --reference로, 또는 지문의 예제를 --samples로 지정하세요. 백준 문제라면 \
         BaekjoonHub로 만든 저장소를 `twotone collection add`로 추가해도 됩니다"
    )))
}

/// Derives the time limit of a package that states none, and says so.
fn settle_time_limit(problem: &mut Problem, console: &Console) -> Result<()> {
    let Some(rule) = problem.time_rule.take() else { return Ok(()) };
    let (bar, lang) = (ProgressBar::new(), console.lang);
    bar.show(None, || {
        say!(lang, "timing the accepted submissions", "정답 제출의 실행 시간을 재는 중")
    });
    console.raise_on_signals()?;
    let slowest = rule.slowest_run(problem, &console.interrupt);
    drop(bar);
    if console.interrupt.is_raised() {
        return Err(Error::interrupted());
    }
    problem.limits.time = slowest.map_or(GENEROUS_TIME_LIMIT, |it| rule.limit_for(it));
    let (seconds, multiplier) = (problem.limits.time.as_secs_f64(), rule.multiplier);
    console.note(&match slowest.map(|it| it.as_secs_f64()) {
        Some(slowest) => say!(
            lang,
            "No time limit is stated, so it is {seconds} s: {multiplier} × the slowest accepted run \
             ({slowest:.2} s), rounded up.",
            "시간 제한이 적혀 있지 않아 {seconds}초로 정했습니다. 정답 제출의 가장 느린 실행({slowest:.2}초)의 \
             {multiplier}배를 올림한 값입니다."
        ),
        None => say!(
            lang,
            "No time limit is stated, and no accepted submission runs here, so it is {seconds} s.",
            "시간 제한이 적혀 있지 않고 실행할 수 있는 정답 제출도 없어 {seconds}초로 정했습니다."
        ),
    });
    Ok(())
}
