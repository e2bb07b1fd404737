//! Reasons not to blame a program that only more runs on its failing input can show.

use twotone_exec::{Ending, Request};
use twotone_problem::{Call, Origin, Reply};

use crate::budget::reference::LONG_WAIT;
use crate::budget::{MAX_CPYTHON_WAIT, PYPY_GAIN, RUN_NOISE};
use crate::{Doubt, Examiner, Failure, SearchResult, Session, Timing, Verdict, Wait};

/// `before` is what the search had found when it came to the failure.
pub(crate) fn second_thoughts(
    examiner: &Examiner<'_>,
    failure: &Failure,
    before: &SearchResult,
) -> Option<Doubt> {
    if may_pass_under_pypy(examiner, failure, &before.growing_times) {
        return Some(Doubt::MayNeedPyPy);
    }
    let has_never_agreed = failure.kind == Verdict::WrongAnswer && before.stats.compared() <= 1;
    (has_never_agreed && is_of_another_problem(examiner.session, failure))
        .then_some(Doubt::ReferenceIgnoresInput)
}

/// Whether the judge also offers PyPy, and the program is late by no more than PyPy usually gains.
/// The times on `smaller` inputs may show that it is not worth waiting for.
pub(crate) fn may_pass_under_pypy(
    examiner: &Examiner<'_>,
    failure: &Failure,
    smaller: &[Timing],
) -> bool {
    let Some(program) = examiner.program().filter(|it| it.is_cpython()) else { return false };
    let input = failure.case.input.as_bytes();
    let wait = program.limits().time.saturating_mul(PYPY_GAIN).min(MAX_CPYTHON_WAIT);
    let quickest = smaller.iter().map(|it| it.cpu).min().unwrap_or_default();
    let is_late_even_if_linear = |it: &Timing| {
        let work = it.cpu.saturating_sub(quickest + RUN_NOISE);
        work.mul_f64(input.len() as f64 / it.input_bytes.max(1) as f64) > wait
    };
    let ends_in_time = || {
        let run = program.run(&Request { input, time: Some(wait), ..Request::default() });
        run.is_ok_and(|it| it.ending == Ending::Exited(0))
    };
    examiner.session.problem.offers_pypy
        && failure.verdict() == Verdict::TimeLimit
        // A user who gives an input asks about this very run.
        && failure.case.origin != Origin::Given
        && failure.transcript.is_none()
        && !smaller.iter().max_by_key(|it| it.cpu).is_some_and(is_late_even_if_linear)
        && ends_in_time()
}

/// Whether a reference that nothing has borne out prints one line where the program prints one for
/// each case, and prints the same with the cases taken away.
fn is_of_another_problem(session: &Session<'_>, failure: &Failure) -> bool {
    let (problem, input) = (session.problem, &failure.case.input);
    let (Some(expected), Some((first_line, rest))) = (&failure.expected, input.split_once('\n'))
    else {
        return false;
    };
    let lines = |text: &str| text.trim().lines().count();
    let output_lines = lines(&String::from_utf8_lossy(&failure.run.stdout));
    let answer_to_first_line = || {
        let (call, line) = (session.call(Wait::Short), format!("{first_line}\n"));
        let (_, reference) = session.helpers.references(call).next()?.ok()?;
        match reference.answer(&line, Call { time: Some(LONG_WAIT), ..call }).ok()? {
            Reply::Answer(answer, _) => Some(answer),
            Reply::Rejected(_) | Reply::TooSlow => None,
        }
    };
    problem.is_unofficial
        && problem.references_are_accepted
        && problem.references.len() == 1
        && session.helpers.samples.is_empty()
        && !session.oracle.has_stored(input)
        && lines(expected) == 1
        && output_lines > 1
        && output_lines == lines(rest)
        && answer_to_first_line().is_some_and(|it| it == **expected)
}
