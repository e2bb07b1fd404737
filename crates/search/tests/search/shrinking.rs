//! What becomes of a failing input.

use twotone_exec::{Ending, Start};
use twotone_search::{Inputs, Verdict};

use crate::support::{Setup, largest, starts_at_zero};

const LONG: &str = "9\n-5 -812 -77 -3 -640 -19 -700 -41 -8\n";

fn given(input: &str) -> Setup {
    let mut setup = Setup::new(1);
    setup.options.inputs = Inputs::Only(input.into());
    setup
}

#[test]
fn a_wrong_answer_is_shrunk_and_then_confirmed_cold() {
    let (report, runs) = given(LONG).try_run(|a, _| Ok(starts_at_zero(a))).unwrap();
    let failure = report.failure.unwrap();
    assert_eq!((&*failure.case.input, failure.expected.as_deref()), ("1\n-1\n", Some("-1")));
    assert_eq!((report.original_bytes, report.stats.cases), (LONG.len(), 1));
    assert!(report.shrink_runs <= 30, "{} runs", report.shrink_runs);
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
    let mut setup = given(LONG);
    setup.reject(|a| a.len() < 2);
    let failure = setup.run(|a, _| Ok(starts_at_zero(a))).failure.unwrap();
    assert_eq!(failure.case.input, "2\n-1 -1\n");
}

#[test]
fn only_a_tiny_timeout_is_shrunk_and_nothing_is_on_request() {
    let shrunk =
        |input| given(input).run(|_, _| Err(Ending::TimeLimit)).failure.unwrap().case.input;
    let large = format!("200\n{}\n", ["7"; 200].join(" "));
    assert_eq!([shrunk(LONG), shrunk(&large)], ["1\n0\n", &large]);
    let mut setup = given(LONG);
    setup.options.shrink = false;
    assert_eq!(setup.run(|a, _| Ok(starts_at_zero(a))).failure.unwrap().case.input, LONG);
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
    let setup = given(LONG);
    let report = setup.run(|a, _| {
        if a.len() < 9 {
            setup.interrupt.raise();
        }
        Ok(starts_at_zero(a))
    });
    assert_eq!(report.verdict, Verdict::Interrupted);
    let failure = report.failure.unwrap();
    assert!(failure.case.input.len() < LONG.len() && report.shrink_runs == 1, "{failure:?}");
}
