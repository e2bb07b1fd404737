//! A small problem, "print the largest number", and programs that are only functions.

use std::sync::Mutex;
use std::time::Duration;

use twotone_exec::{Ending, Interrupt, Run, Start};
use twotone_format::Format;
use twotone_problem::{FormatSource, Problem, Test, Text};
use twotone_search::{
    Budget, Clock, Examiner, Inputs, Options, Runner, SearchResult, Session, search,
};
use twotone_text::{Lang, Result};

pub(crate) const SAMPLE: &str = "3\n4 9 2\n";

pub(crate) fn numbers(input: &str) -> Vec<i64> {
    input.split_whitespace().skip(1).map(|word| word.parse().unwrap()).collect()
}

pub(crate) fn largest(numbers: &[i64]) -> i64 {
    numbers.iter().copied().max().unwrap()
}

pub(crate) fn starts_at_zero(numbers: &[i64]) -> i64 {
    largest(numbers).max(0)
}

pub(crate) fn given(description: &str) -> Option<(Format, FormatSource)> {
    Some((Format::parse(description).unwrap(), FormatSource::Given))
}

/// What a program prints, or how it ends instead.
type Printed = std::result::Result<i64, Ending>;

/// A program that notes every run.
pub(crate) struct Function<F> {
    behave: F,
    pub(crate) runs: Mutex<Vec<(String, Start)>>,
}

pub(crate) fn program<F: Fn(&[i64], Start) -> Printed>(behave: F) -> Function<F> {
    Function { behave, runs: Mutex::default() }
}

impl<F: Fn(&[i64], Start) -> Printed + Sync> Runner for Function<F> {
    fn run_on(&self, input: &str, start: Start) -> Result<Run> {
        self.runs.lock().unwrap().push((input.to_owned(), start));
        let printed = (self.behave)(&numbers(input), start);
        let (stderr, cpu, peak_memory_kb) = Default::default();
        let stdout = printed.map(|number| number.to_string().into()).unwrap_or_default();
        Ok(Run {
            ending: printed.err().unwrap_or(Ending::Exited(0)),
            stdout,
            stderr,
            cpu,
            peak_memory_kb,
        })
    }

    fn has_warm_start(&self) -> bool {
        true
    }
}

/// One search, whose settings a test may change before it runs.
pub(crate) struct Setup {
    pub(crate) problem: Problem,
    pub(crate) options: Options,
    pub(crate) start: Start,
    pub(crate) interrupt: Interrupt,
    pub(crate) clock: Clock,
}

impl Setup {
    pub(crate) fn new(seed: u64) -> Self {
        let problem = Problem {
            format: given("N\nA[N]\nwhere\n1 <= N <= 500\n-1000 <= A <= 1000"),
            tests: Box::new(vec![Test::sample(
                "1".into(),
                Text::Inline(SAMPLE.into()),
                Text::Inline("9".into()),
            )]),
            references: vec![Box::new(|input: &str| Ok(largest(&numbers(input)).to_string()))],
            ..Problem::new("largest")
        };
        let (budget, overtime, inputs) =
            (Budget { time: Duration::MAX, cases: 1_000 }, Duration::ZERO, Inputs::All(Vec::new()));
        let options = Options { seed, budget, overtime, jobs: 1, inputs, shrink: true };
        Self {
            problem,
            options,
            start: Start::Warm,
            interrupt: Interrupt::default(),
            clock: Clock::fake(),
        }
    }

    pub(crate) fn reject(&mut self, is_invalid: fn(&[i64]) -> bool) {
        let validator = move |input: &str| is_invalid(&numbers(input)).then(|| "no".into());
        self.problem.validators = vec![Box::new(validator)];
    }

    pub(crate) fn session(&self) -> Session<'_> {
        let session = Session::new(&self.problem, self.start, Lang::En, &self.interrupt);
        session.with_clock(self.clock.clone()).with_tests().unwrap()
    }

    /// The result, and every run that was made.
    pub(crate) fn try_run(
        &self,
        behave: impl Fn(&[i64], Start) -> Printed + Sync,
    ) -> Result<(SearchResult, Vec<(String, Start)>)> {
        let program = program(behave);
        let result = search(&Examiner::new(&self.session(), &program), &self.options, &|_| ())?;
        Ok((result, program.runs.into_inner().unwrap()))
    }

    pub(crate) fn run(&self, behave: impl Fn(&[i64], Start) -> Printed + Sync) -> SearchResult {
        self.try_run(behave).unwrap().0
    }
}
