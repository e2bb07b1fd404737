//! What becomes of a failing input.

use twotone_judge::program::{Ending, Start};
use twotone_judge::search::{Inputs, Verdict};

use crate::toy::{Bench, largest, starts_at_zero};

const LONG: &str = "9\n-5 -812 -77 -3 -640 -19 -700 -41 -8\n";

fn given(input: &str) -> Bench {
    let mut bench = Bench::new(1);
    bench.options.inputs = Inputs::Only(input.into());
    bench
}

#[test]
fn a_wrong_answer_is_shrunk_and_then_confirmed_cold() {
    let (report, runs) = given(LONG).try_run(|a, _| Ok(starts_at_zero(a))).unwrap();
    let failure = report.failure.unwrap();
    assert_eq!((&*failure.case.input, failure.expected.as_deref()), ("1\n-1\n", Some("-1")));
    assert_eq!((failure.original_bytes, report.coverage.cases), (LONG.len(), 1));
    assert!(failure.shrink_runs <= 30, "{} runs", failure.shrink_runs);
    assert_eq!(runs.last(), Some(&(failure.case.input, Start::Cold)));
}

#[test]
fn the_kind_of_failure_is_kept() {
    let crashes_on_three =
        |a: &[i64], _| if a.len() < 3 { Ok(5_000) } else { Err(Ending::Exited(1)) };
    let failure = given(LONG).run(crashes_on_three).failure.unwrap();
    assert_eq!((failure.kind, &*failure.case.input), (Verdict::RuntimeError, "3\n0 0 0\n"));
}

#[test]
fn a_rejected_input_is_never_the_result() {
    let mut bench = given(LONG);
    bench.problem.rejects = |a| a.len() < 2;
    let failure = bench.run(|a, _| Ok(starts_at_zero(a))).failure.unwrap();
    assert_eq!(failure.case.input, "2\n-1 -1\n");
}

#[test]
fn a_timeout_is_not_shrunk_nor_is_anything_on_request() {
    assert_eq!(given(LONG).run(|_, _| Err(Ending::TimeLimit)).failure.unwrap().case.input, LONG);
    let mut bench = given(LONG);
    bench.options.shrink = false;
    assert_eq!(bench.run(|a, _| Ok(starts_at_zero(a))).failure.unwrap().case.input, LONG);
}

#[test]
fn a_step_that_fails_only_warm_is_taken_back() {
    let report = given(LONG)
        .run(|a, start| Ok(largest(a) + i64::from(a.len() >= 4 || start == Start::Warm)));
    assert!(report.went_cold);
    assert_eq!(report.failure.unwrap().case.input, "4\n0 0 0 0\n");
}

#[test]
fn an_interrupt_keeps_the_best_so_far() {
    let bench = given(LONG);
    let report = bench.run(|a, _| {
        if a.len() < 9 {
            bench.interrupt.raise();
        }
        Ok(starts_at_zero(a))
    });
    assert_eq!(report.verdict(), Verdict::Interrupted);
    let failure = report.failure.unwrap();
    assert!(failure.case.input.len() < LONG.len() && failure.shrink_runs == 1, "{failure:?}");
}
