//! Which inputs run, in which order, and which failures are believed.

use std::collections::HashSet;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use twotone_exec::{Ending, Interrupt, Start};
use twotone_search::{Doubt, Examiner, Inputs, Verdict, search};

use crate::support::{SAMPLE, Setup, largest, numbers, program, starts_at_zero};

#[test]
fn a_right_program_passes_the_number_of_distinct_inputs_asked_for() {
    for cases in [1, 12, 1_000] {
        let mut setup = Setup::new(1);
        setup.options.budget.cases = cases;
        let (report, runs) = setup.try_run(|a, _| Ok(largest(a))).unwrap();
        let distinct: HashSet<_> = runs.iter().map(|(input, _)| input).collect();
        assert_eq!((report.verdict, report.stats.cases), (Verdict::Pass, cases));
        let warm = runs.iter().filter(|(_, start)| *start == Start::Warm);
        assert_eq!([warm.count() + 1, distinct.len()], [cases as usize; 2]);
        assert_eq!(distinct.iter().any(|input| numbers(input).len() == 500), cases > 1);
    }
}

#[test]
fn earlier_failures_come_first_then_samples_and_both_run_cold() {
    let mut setup = Setup::new(1);
    setup.options.inputs = Inputs::All(vec!["no longer fits".into(), "2\r\n7  8".into()]);
    let (_, runs) = setup.try_run(|a, _| Ok(largest(a))).unwrap();
    let opening = [("2\n7 8\n", Start::Cold), (SAMPLE, Start::Cold), ("1\n0\n", Start::Warm)];
    assert_eq!(runs[..3], opening.map(|(input, start)| (input.to_owned(), start)));
}

#[test]
fn a_seed_gives_the_same_failure_with_any_number_of_jobs() {
    let rare = |a: &[i64], _| Ok(largest(a) + i64::from(a.iter().sum::<i64>() % 211 == 77));
    let outcome = |seed, jobs| {
        let mut setup = Setup::new(seed);
        (setup.options.jobs, setup.options.budget.cases, setup.options.shrink) =
            (jobs, 50_000, false);
        let report = setup.run(rare);
        (report.stats.cases, report.failure.unwrap().case.input)
    };
    let outcomes: HashSet<_> = (0..8).map(|seed| (seed, outcome(seed, 1))).collect();
    for (seed, alone) in &outcomes {
        assert_eq!([&outcome(*seed, 2), &outcome(*seed, 7)], [alone; 2], "seed {seed}");
    }
    assert!(outcomes.iter().map(|(_, outcome)| outcome).collect::<HashSet<_>>().len() > 4);
}

#[test]
fn a_program_that_is_wrong_only_at_the_limits_is_caught_by_a_short_search() {
    let mut setup = Setup::new(1);
    (setup.options.budget.cases, setup.options.shrink) = (20, false);
    let report = setup.run(|a, _| Ok(largest(a) + i64::from(a.len() == 500)));
    assert_eq!(report.verdict, Verdict::WrongAnswer);
}

#[test]
fn a_failure_of_warm_runs_alone_is_not_reported() {
    let only_warm = |a: &[i64], start| Ok(largest(a) + i64::from(start == Start::Warm));
    let (report, runs) = Setup::new(1).try_run(only_warm).unwrap();
    assert_eq!((report.verdict, report.went_cold), (Verdict::Pass, true));
    assert_eq!(runs.iter().filter(|(_, start)| *start == Start::Warm).count(), 3);
}

#[test]
fn whatever_a_warm_run_showed_three_fresh_processes_repeat_the_failure() {
    for warm in [Ok(-1), Err(Ending::Exited(1)), Err(Ending::TimeLimit)] {
        let mut setup = Setup::new(1);
        setup.options.shrink = false;
        let behave = |a: &[i64], start| match a {
            [0] if start == Start::Warm => warm,
            [0] => Ok(-1),
            _ => Ok(largest(a)),
        };
        let (result, runs) = setup.try_run(behave).unwrap();
        let fresh = runs.iter().filter(|run| **run == ("1\n0\n".into(), Start::Cold)).count();
        assert_eq!((result.verdict, fresh), (Verdict::WrongAnswer, 3), "{warm:?}");
    }
}

#[test]
fn a_session_asks_for_each_answer_once() {
    static ASKED: AtomicUsize = AtomicUsize::new(0);
    let mut setup = Setup::new(1);
    setup.problem.references = vec![Box::new(|input: &str| {
        ASKED.fetch_add(1, Relaxed);
        Ok(largest(&numbers(input)).to_string())
    })];
    let session = setup.session();
    for _ in 0..3 {
        let right = program(|a, _| Ok(largest(a)));
        let result = search(&Examiner::new(&session, &right), &setup.options, &|_| ()).unwrap();
        assert_eq!((result.stats.cases, ASKED.load(Relaxed)), (1_000, 1_000));
    }
}

#[test]
fn a_cold_search_never_starts_warm() {
    let mut setup = Setup::new(1);
    setup.start = Start::Cold;
    let (report, runs) = setup.try_run(|a, _| Ok(starts_at_zero(a))).unwrap();
    assert_eq!((report.verdict, report.went_cold), (Verdict::WrongAnswer, false));
    assert!(runs.iter().all(|(_, start)| *start == Start::Cold));
}

#[test]
fn one_input_with_two_outcomes_is_flaky() {
    for period in [2, 3] {
        let calls = AtomicUsize::new(0);
        let now_and_then =
            |a: &[i64], _| Ok(largest(a) + i64::from(calls.fetch_add(1, Relaxed) % period != 1));
        assert_eq!(Setup::new(1).run(now_and_then).verdict, Verdict::Flaky);
    }
}

#[test]
fn a_timeout_that_does_not_repeat_alone_is_forgotten() {
    let calls = AtomicUsize::new(0);
    let report = Setup::new(1).run(|a, _| match calls.fetch_add(1, Relaxed) {
        30 => Err(Ending::TimeLimit),
        _ => Ok(largest(a)),
    });
    assert_eq!((report.verdict, report.went_cold), (Verdict::Pass, false));
}

#[test]
fn rejected_inputs_are_counted_and_never_run() {
    let mut setup = Setup::new(1);
    setup.reject(|a| largest(a) < 0);
    let report = setup.run(|a, _| Ok(starts_at_zero(a)));
    assert_eq!(report.verdict, Verdict::Pass);
    assert!(report.stats.inputs_rejected > 0);

    setup.reject(|_| true);
    setup.problem.tests = Box::new(Vec::new());
    let doubt = setup.run(|_, _| unreachable!()).doubt;
    assert!(matches!(doubt, Some(Doubt::AllRejected(_))), "{doubt:?}");
}

#[test]
fn a_cancelled_search_starts_no_more_cases() {
    let (setup, cancel) = (Setup::new(1), Interrupt::default());
    let cancels_on_two = program(|a, _| {
        if a.len() == 2 {
            cancel.raise();
        }
        Ok(largest(a))
    });
    let session = setup.session();
    let examiner = Examiner::new(&session, &cancels_on_two).cancelled_by(&cancel);
    let result = search(&examiner, &setup.options, &|_| ()).unwrap();
    assert!(result.verdict == Verdict::Interrupted && !setup.interrupt.is_raised());
    assert_eq!(numbers(&cancels_on_two.runs.lock().unwrap().last().unwrap().0).len(), 2);
}
