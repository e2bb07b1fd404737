//! Slow programs and slow references. They only claim to take time, unless a test says otherwise.

use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{Arc, Mutex};
use std::time::Duration;

use twotone_exec::{Ending, Run, Start};
use twotone_problem::{Call, Reference, Reply};
use twotone_search::{Examiner, Note, Runner, SearchResult, Verdict, search};
use twotone_text::Result;

use crate::support::{Setup, given, largest, numbers, program};

const TIME_LIMIT: Duration = Duration::from_secs(2);

/// A program that is wrong where a function says so, after as many milliseconds as it says.
struct Slow<F>(F);

impl<F: Fn(&[i64]) -> (bool, u64) + Sync> Runner for Slow<F> {
    fn run_on(&self, input: &str, start: Start) -> Result<Run> {
        self.run_within(input, start, TIME_LIMIT)
    }

    fn run_within(&self, input: &str, start: Start, time: Duration) -> Result<Run> {
        let (is_wrong, milliseconds) = self.0(&numbers(input));
        let cpu = Duration::from_millis(milliseconds);
        let behave = |a: &[i64], _| {
            if cpu > time { Err(Ending::TimeLimit) } else { Ok(largest(a) + i64::from(is_wrong)) }
        };
        Ok(Run { cpu, ..program(behave).run_on(input, start)? })
    }

    fn has_warm_start(&self) -> bool {
        true
    }
}

/// Takes `cpu` on `from_numbers` numbers or more, and notes each input that it is cut short on.
struct SlowReference {
    from_numbers: usize,
    cpu: Duration,
    cut_short: Arc<Mutex<Vec<String>>>,
}

impl SlowReference {
    fn new(from_numbers: usize, cpu: Duration) -> Self {
        Self { from_numbers, cpu, cut_short: Arc::default() }
    }
}

impl Reference for SlowReference {
    fn answer(&self, input: &str, call: Call) -> Result<Reply> {
        let numbers = numbers(input);
        let cpu = if numbers.len() < self.from_numbers { Duration::ZERO } else { self.cpu };
        if call.time.is_some_and(|time| cpu > time) {
            self.cut_short.lock().unwrap().push(input.to_owned());
            return Ok(Reply::TooSlow);
        }
        Ok(Reply::Answer(largest(&numbers).to_string(), cpu))
    }
}

fn run(setup: &Setup, behave: impl Fn(&[i64]) -> (bool, u64) + Sync) -> SearchResult {
    search(&Examiner::new(&setup.session(), &Slow(behave)), &setup.options, &|_| ()).unwrap()
}

#[test]
fn a_reference_as_slow_as_the_program_answers_every_case() {
    let mut setup = Setup::new(1);
    let reference = SlowReference::new(5, Duration::from_millis(600));
    setup.problem.references = vec![Box::new(reference)];
    let milliseconds = |a: &[i64]| if a.len() < 5 { 0 } else { 400 };
    let stats = run(&setup, |a| (false, milliseconds(a))).stats;
    assert_eq!((stats.cases, stats.cases_uncompared), (1_000, 0));
    assert_eq!(run(&setup, |a| (a.len() == 6, milliseconds(a))).verdict(), Verdict::WrongAnswer);
}

#[test]
fn a_reference_far_slower_than_the_program_is_soon_left_alone() {
    let (mut setup, reference) = (Setup::new(1), SlowReference::new(5, Duration::MAX));
    let cut_short = Arc::clone(&reference.cut_short);
    setup.problem.references = vec![Box::new(reference)];
    let uncompared = run(&setup, |_| (false, 1)).stats.cases_uncompared;
    let waits = cut_short.lock().unwrap().len() as u64;
    assert!(4 * waits < uncompared, "{waits} waits for {uncompared} cases");
}

#[test]
fn an_overflow_is_found_between_medium_inputs_and_those_that_time_out() {
    let mut setup = Setup::new(1);
    setup.problem.format = given("N\nA[N]\nwhere\n1 <= N <= 9000\n0 <= A <= 1000");
    setup.options.shrink = false;
    let quadratic = |a: &[i64]| (a.len() as u64).pow(2) / 8_000;
    let result = run(&setup, |a| (a.iter().sum::<i64>() > 1_500_000, quadratic(a)));
    assert_eq!(result.verdict(), Verdict::WrongAnswer);
    assert!(result.notes.contains(&Note::AlsoTooSlow));
    assert_eq!(run(&setup, |a| (false, quadratic(a))).verdict(), Verdict::TimeLimit);
}

#[test]
fn an_overflow_is_found_below_limits_that_pass_uncompared() {
    let mut setup = Setup::new(1);
    setup.problem.format = given("N\nA[N]\nwhere\n1 <= N <= 9000\n0 <= A <= 1000");
    setup.problem.references = vec![Box::new(SlowReference::new(3_001, Duration::MAX))];
    (setup.options.budget, setup.options.shrink) = (Duration::ZERO, false);
    setup.options.overtime = Duration::from_secs(3_600);
    let quadratic = |a: &[i64]| (a.len() as u64).pow(2) / 50_000;
    let overflows = |a: &[i64]| (a.iter().sum::<i64>() > 1_500_000, quadratic(a));
    assert_eq!(run(&setup, overflows).verdict(), Verdict::WrongAnswer);
    let right = run(&setup, |a| (false, quadratic(a)));
    assert_eq!(right.verdict(), Verdict::Pass);
    assert!(right.stats.cases >= 500, "{:?}", right.stats);
    assert!(right.notes.contains(&Note::LimitsNotCompared), "{:?}", right.notes);
}

#[test]
fn timeouts_on_small_inputs_end_the_search_only_if_they_are_most_of_it() {
    let mut setup = Setup::new(1);
    (setup.options.cases, setup.options.shrink) = (50_000, false);
    let is_rare = |a: &[i64]| a.iter().sum::<i64>() % 211 == 77;
    let result = run(&setup, |a| (is_rare(a), if a.len() == 4 { 9_000 } else { 0 }));
    assert_eq!(result.verdict(), Verdict::WrongAnswer);

    let (result, runs) = setup.try_run(|_, _| Err(Ending::TimeLimit)).unwrap();
    assert_eq!(result.verdict(), Verdict::TimeLimit);
    assert!(runs.len() < 12, "{} runs", runs.len());
}

#[test]
fn a_slow_failure_after_few_cases_gives_way_to_a_small_one() {
    let mut setup = Setup::new(1);
    setup.options.cases = 300;
    let has_met_limits = AtomicBool::new(false);
    let result = run(&setup, |a| {
        let is_large = a.len() == 500;
        let is_late = has_met_limits.fetch_or(is_large, Relaxed);
        (is_large || (is_late && a.len() == 4), if is_large { 900 } else { 0 })
    });
    assert_eq!(result.failure.unwrap().case.input, "4\n0 0 0 0\n");
    assert!(!result.notes.contains(&Note::AlsoTooSlow));
}

#[test]
fn overtime_lasts_until_the_cases_are_no_longer_few() {
    let mut setup = Setup::new(1);
    setup.options.budget = Duration::ZERO;
    assert!(run(&setup, |_| (false, 0)).notes.contains(&Note::FewCases));
    setup.options.overtime = Duration::from_secs(3_600);
    let result = run(&setup, |_| (false, 0));
    assert!((500..700).contains(&result.stats.cases), "{:?}", result.stats);
    assert!(result.notes.is_empty(), "{:?}", result.notes);
}

#[test]
fn progress_counts_the_overtime_only_while_the_cases_are_few() {
    let (mut options, seconds) = (Setup::new(1).options, Duration::from_secs);
    (options.cases, options.budget, options.overtime) = (20_000, seconds(8), seconds(12));
    let done = [(900, 4), (50, 10), (375, 10), (20_000, 1)]
        .map(|(cases, elapsed)| options.fraction_done(cases, seconds(elapsed)));
    assert_eq!(done, [0.5, 0.5, 0.75, 1.0]);
}

/// This program does sleep. On a busy machine it gets through fewer inputs still.
#[test]
fn the_smallest_inputs_take_a_quarter_of_the_budget_at_most() {
    let mut setup = Setup::new(1);
    setup.options.budget = Duration::from_millis(800);
    let sleeps = |a: &[i64], _| {
        std::thread::sleep(Duration::from_millis(10));
        Ok(largest(a))
    };
    let (_, runs) = setup.try_run(sleeps).unwrap();
    let format = setup.problem.format().unwrap();
    let smallest = format.smallest(100).into_iter().map(|input| format.write(&input));
    let in_order = smallest.zip(&runs[1..]).take_while(|(input, run)| *input == run.0).count();
    assert!(in_order <= 22, "{in_order} of them ran");
}
