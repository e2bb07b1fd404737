//! Slow programs and slow references. Their time passes on a fake clock.

use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{Arc, Mutex};
use std::time::Duration;

use twotone_exec::{Ending, Run, Start};
use twotone_problem::{Call, Reference, Reply, Test, Text};
use twotone_search::{Clock, Examiner, Note, Runner, SearchResult, Verdict, search};
use twotone_text::Result;

use crate::support::{Setup, given, largest, numbers, program};

const TIME_LIMIT: Duration = Duration::from_secs(2);

/// A program that is wrong where a function says so, after as many milliseconds as it says.
struct Slow<F>(F, Clock);

impl<F: Fn(&[i64]) -> (bool, u64) + Sync> Runner for Slow<F> {
    fn run_on(&self, input: &str, start: Start) -> Result<Run> {
        self.run_within(input, start, TIME_LIMIT)
    }

    fn run_within(&self, input: &str, start: Start, time: Duration) -> Result<Run> {
        let (is_wrong, milliseconds) = self.0(&numbers(input));
        let cpu = Duration::from_millis(milliseconds);
        self.1.advance(cpu.min(time));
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
    let program = Slow(behave, setup.clock.clone());
    search(&Examiner::new(&setup.session(), &program), &setup.options, &|_| ()).unwrap()
}

/// With the command's own budget.
fn timed() -> Setup {
    let mut setup = Setup::new(1);
    (setup.options.budget.time, setup.options.overtime) = (seconds(8), seconds(12));
    (setup.options.budget.cases, setup.options.shrink) = (20_000, false);
    setup
}

fn seconds(count: u64) -> Duration {
    Duration::from_secs(count)
}

#[test]
fn a_reference_as_slow_as_the_program_answers_every_case() {
    let mut setup = Setup::new(1);
    let reference = SlowReference::new(5, Duration::from_millis(600));
    setup.problem.references = vec![Box::new(reference)];
    let milliseconds = |a: &[i64]| if a.len() < 5 { 0 } else { 400 };
    let stats = run(&setup, |a| (false, milliseconds(a))).stats;
    assert_eq!((stats.cases, stats.cases_uncompared), (1_000, 0));
    assert_eq!(run(&setup, |a| (a.len() == 6, milliseconds(a))).verdict, Verdict::WrongAnswer);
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
    assert_eq!(result.verdict, Verdict::WrongAnswer);
    assert!(result.notes.contains(&Note::AlsoTooSlow));
    assert_eq!(run(&setup, |a| (false, quadratic(a))).verdict, Verdict::TimeLimit);
}

#[test]
fn an_overflow_is_found_below_limits_that_pass_uncompared() {
    let mut setup = Setup::new(1);
    setup.problem.format = given("N\nA[N]\nwhere\n1 <= N <= 9000\n0 <= A <= 1000");
    setup.problem.references = vec![Box::new(SlowReference::new(3_001, Duration::MAX))];
    (setup.options.budget.time, setup.options.shrink) = (Duration::ZERO, false);
    setup.options.overtime = Duration::from_secs(3_600);
    let quadratic = |a: &[i64]| (a.len() as u64).pow(2) / 50_000;
    let overflows = |a: &[i64]| (a.iter().sum::<i64>() > 1_500_000, quadratic(a));
    assert_eq!(run(&setup, overflows).verdict, Verdict::WrongAnswer);
    let right = run(&setup, |a| (false, quadratic(a)));
    assert_eq!(right.verdict, Verdict::Pass);
    assert!(right.stats.cases >= 500, "{:?}", right.stats);
    assert!(right.notes.contains(&Note::LimitsNotCompared), "{:?}", right.notes);
}

#[test]
fn timeouts_on_small_inputs_end_the_search_only_if_they_are_most_of_it() {
    let mut setup = Setup::new(1);
    (setup.options.budget.cases, setup.options.shrink) = (50_000, false);
    let is_rare = |a: &[i64]| a.iter().sum::<i64>() % 211 == 77;
    // On a clock of its own, so that no budget ends.
    let program =
        Slow(|a: &[i64]| (is_rare(a), if a.len() == 4 { 9_000 } else { 0 }), Clock::fake());
    let result =
        search(&Examiner::new(&setup.session(), &program), &setup.options, &|_| ()).unwrap();
    assert_eq!(result.verdict, Verdict::WrongAnswer);

    let (result, runs) = setup.try_run(|_, _| Err(Ending::TimeLimit)).unwrap();
    assert_eq!(result.verdict, Verdict::TimeLimit);
    assert!(runs.len() < 12, "{} runs", runs.len());
}

#[test]
fn a_slow_failure_after_few_cases_gives_way_to_a_small_one() {
    let mut setup = Setup::new(1);
    setup.options.budget.cases = 300;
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
    setup.options.budget.time = Duration::ZERO;
    assert!(run(&setup, |_| (false, 0)).notes.contains(&Note::FewCases));
    setup.options.overtime = Duration::from_secs(3_600);
    let result = run(&setup, |_| (false, 0));
    assert!((500..700).contains(&result.stats.cases), "{:?}", result.stats);
    assert!(result.notes.is_empty(), "{:?}", result.notes);
}

#[test]
fn progress_counts_the_overtime_only_while_the_cases_are_few() {
    let mut options = Setup::new(1).options;
    (options.budget.cases, options.budget.time, options.overtime) =
        (20_000, seconds(8), seconds(12));
    let done = [(900, 4), (50, 10), (375, 10), (20_000, 1)]
        .map(|(cases, elapsed)| options.fraction_done(cases, seconds(elapsed)));
    assert_eq!(done, [0.5, 0.5, 0.75, 1.0]);
}

#[test]
fn the_smallest_inputs_take_a_quarter_of_the_budget() {
    let (setup, inputs) = (timed(), Mutex::new(Vec::new()));
    run(&setup, |a| {
        inputs.lock().unwrap().push(a.to_vec());
        (false, 100)
    });
    let (format, inputs) = (setup.problem.format().unwrap(), inputs.into_inner().unwrap());
    let smallest = format.smallest(100).into_iter().map(|input| numbers(&format.write(&input)));
    let in_order = smallest.zip(&inputs[1..]).take_while(|(input, ran)| input == *ran).count();
    assert!((15..=20).contains(&in_order), "{in_order} of them ran");
}

#[test]
fn two_inputs_at_the_limits_run_however_slow_the_program_is() {
    let mut setup = timed();
    (setup.options.budget.time, setup.options.overtime) = (seconds(2), Duration::ZERO);
    let result = run(&setup, |_| (false, 1_900));
    assert_eq!((result.verdict, result.stats.cases_at_limits), (Verdict::Pass, 2));
    assert!(setup.clock.now() < seconds(14), "{:?}", setup.clock.now());
}

#[test]
fn a_quick_program_gets_the_budget_and_a_slow_one_overtime() {
    for (milliseconds, cases, time) in [(2, 3_900..4_100, 8..9), (30, 500..600, 15..18)] {
        let setup = timed();
        let stats = run(&setup, |_| (false, milliseconds)).stats;
        assert!(cases.contains(&stats.cases), "{stats:?}");
        assert!(time.contains(&setup.clock.now().as_secs()), "{:?}", setup.clock.now());
    }
    let setup = timed();
    assert!(run(&setup, |_| (false, 100)).notes.contains(&Note::FewCases));
    assert_eq!(setup.clock.now().as_secs(), 20);
}

#[test]
fn slow_stored_tests_leave_the_search_its_time() {
    let mut setup = timed();
    let stored = |value: i64| Test {
        name: value.to_string(),
        is_sample: false,
        input: Text::Inline(format!("3\n777 777 {value}\n")),
        answer: None,
    };
    setup.problem.tests = Box::new(Vec::from_iter((0..30).map(stored)));
    let milliseconds = |a: &[i64]| if a.starts_with(&[777, 777]) { 1_000 } else { 2 };
    let stats = run(&setup, |a| (false, milliseconds(a))).stats;
    assert!(stats.cases > 2_000, "{stats:?}");
}

/// A program that loops up to its values.
fn slow_on_large_values(a: &[i64]) -> u64 {
    if largest(a) >= 100_000 { 300 } else { 1 }
}

#[test]
fn inputs_with_slow_values_get_only_a_share_of_the_time() {
    let mut setup = timed();
    setup.problem.format = given("N\nA[N]\nwhere\n1 <= N <= 5\n1 <= A <= 1000000000");
    let slow_runs = Mutex::new(0);
    let stats = run(&setup, |a| {
        *slow_runs.lock().unwrap() += u64::from(slow_on_large_values(a) > 1);
        (false, slow_on_large_values(a))
    });
    let (cases, slow_runs) = (stats.stats.cases, slow_runs.into_inner().unwrap());
    assert!(cases >= 500 && slow_runs >= 8, "{cases} cases, {slow_runs} of them slow");
}

#[test]
fn which_slow_values_are_skipped_does_not_depend_on_the_jobs() {
    let found = |jobs| {
        let mut setup = Setup::new(1);
        setup.problem.format = given("N\nA[N]\nwhere\n1 <= N <= 5\n1 <= A <= 1000000000");
        (setup.options.jobs, setup.options.shrink) = (jobs, false);
        setup.options.budget.cases = 20_000;
        let is_wrong = |a: &[i64]| a.len() > 2 && a.iter().sum::<i64>() % 211 == 77;
        let result = run(&setup, |a| (is_wrong(a), slow_on_large_values(a)));
        (result.stats.cases, result.failure.unwrap().case.input)
    };
    let alone = found(1);
    assert!(alone.0 > 200, "{alone:?}");
    assert_eq!([found(2), found(7)], [alone.clone(), alone]);
}

#[test]
fn a_program_that_is_slow_on_one_shape_meets_it_at_the_limits() {
    let mut setup = timed();
    setup.problem.format = given("N\nA[N]\nwhere\n1 <= N <= 40000\n1 <= A <= 1000");
    // Slow only if the list begins with many of its greatest value, and then goes up and down.
    let milliseconds = |a: &[i64]| {
        let level = a.iter().take_while(|&&it| it == 1000).count();
        let changes = a[level..].windows(2).filter(|it| it[0].abs_diff(it[1]) > 1).count();
        (1 + a.len() / 4_000 + level * changes / 40_000) as u64
    };
    setup.options.budget.cases = 2_000;
    assert_eq!(run(&setup, |a| (false, milliseconds(a))).verdict, Verdict::Pass);
    setup.options.budget.cases = 3_000;
    let failure = run(&setup, |a| (false, milliseconds(a))).failure.unwrap();
    assert!(failure.kind == Verdict::TimeLimit && failure.recipe.is_some());
}

#[test]
fn the_answer_is_pushed_to_its_extreme() {
    let mut setup = timed();
    setup.problem.format = given("N\nA[N]\nwhere\n1 <= N <= 40000\n1 <= A <= 1000");
    setup.problem.tests = Box::new(Vec::new());
    let rise = |a: &[i64]| {
        let (first, second) = a.split_at(a.len() / 2);
        second.iter().sum::<i64>() - first.iter().sum::<i64>()
    };
    setup.problem.references =
        vec![Box::new(move |input: &str| Ok(rise(&numbers(input)).to_string()))];
    (setup.options.budget.time, setup.options.budget.cases) = (Duration::MAX, 3_000);
    let result = setup.run(|a, _| Ok(rise(a).min(15_000_000)));
    assert_eq!(result.verdict, Verdict::WrongAnswer);
}

#[test]
fn the_growing_phase_returns_its_sizes_and_times() {
    let mut setup = timed();
    setup.problem.format = given("N\nA[N]\nwhere\n1 <= N <= 90000\n0 <= A <= 1000");
    let growth = run(&setup, |a| (false, (a.len() as u64).pow(2) / 200_000)).growing_times;
    let (first, last) = (growth[0], growth[growth.len() - 1]);
    assert!(last.input_bytes > 4 * first.input_bytes && last.cpu > 16 * first.cpu, "{growth:?}");
}

#[test]
fn the_search_below_a_timeout_takes_eight_seconds_at_most() {
    let mut setup = timed();
    setup.problem.format = given("N\nA[N]\nwhere\n1 <= N <= 9000\n0 <= A <= 1000");
    let timed_out_at = Mutex::new(None);
    let result = run(&setup, |a| {
        if a.len() < 9_000 {
            return (false, 20);
        }
        timed_out_at.lock().unwrap().get_or_insert(setup.clock.now());
        (false, 9_000)
    });
    assert_eq!(result.verdict, Verdict::TimeLimit);
    let after = setup.clock.since(timed_out_at.into_inner().unwrap().unwrap()) - 2 * TIME_LIMIT;
    assert!((seconds(4)..=seconds(8)).contains(&after), "{after:?}");
}
