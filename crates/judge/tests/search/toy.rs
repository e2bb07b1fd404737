//! A small problem, "print the largest number", and programs that are only functions.

use std::sync::Mutex;
use std::time::Duration;

use twotone_format::{Format, Rng, Size};
use twotone_judge::program::{Ending, Interrupt, Limits, Run, Start};
use twotone_judge::search::{Inputs, Options, Report, Runner, Search};
use twotone_judge::{Case, Difference, Effort, Opinion, Problem, Sample, Suspect, compare};
use twotone_text::{Lang, Result};

pub(crate) const SAMPLE: &str = "3\n4 9 2\n";

pub(crate) struct Largest {
    format: Format,
    pub(crate) rejects: fn(&[i64]) -> bool,
    pub(crate) known: Vec<Known>,
}

impl Largest {
    pub(crate) fn new() -> Self {
        let description = "N\nA[N]\nwhere\n1 <= N <= 500\n-1000 <= A <= 1000";
        Self { format: Format::parse(description).unwrap(), rejects: |_| false, known: Vec::new() }
    }
}

pub(crate) fn numbers(input: &str) -> Vec<i64> {
    input.split_whitespace().skip(1).map(|word| word.parse().unwrap()).collect()
}

pub(crate) fn largest(numbers: &[i64]) -> i64 {
    numbers.iter().copied().max().unwrap()
}

pub(crate) fn starts_at_zero(numbers: &[i64]) -> i64 {
    largest(numbers).max(0)
}

impl Problem for Largest {
    fn key(&self) -> &str {
        "largest"
    }

    fn limits(&self) -> Limits {
        Limits { time: Duration::from_secs(1), memory_mb: 64 }
    }

    fn format(&self) -> Option<&Format> {
        Some(&self.format)
    }

    fn samples(&self) -> Vec<Sample> {
        vec![Sample { name: "1".into(), input: SAMPLE.into(), answer: "9".into() }]
    }

    fn clean(&self, text: &str) -> Result<String> {
        Ok(self.format.write(&self.format.read(text)?))
    }

    fn has_shapes(&self) -> bool {
        false
    }

    fn shape(&self, _: u64, _: Size, _: &mut Rng) -> Result<Option<Case>> {
        Ok(None)
    }

    fn answer(&self, input: &str, _: Effort) -> Result<Opinion> {
        Ok(match numbers(input) {
            numbers if (self.rejects)(&numbers) => Opinion::Rejected("no".into()),
            numbers => Opinion::Answer(largest(&numbers).to_string()),
        })
    }

    fn check(
        &self,
        _: &str,
        output: &str,
        expected: &str,
        _: Effort,
        lang: Lang,
    ) -> Result<Option<Difference>> {
        Ok(compare(output, expected, None, lang))
    }

    fn suspects(&self, _: &str, _: &str) -> Vec<Box<dyn Suspect + '_>> {
        self.known.iter().map(|&known| Box::new(known) as _).collect()
    }
}

/// A known mistake: its name, and what it prints.
#[derive(Clone, Copy)]
pub(crate) struct Known(pub(crate) &'static str, pub(crate) fn(&[i64]) -> i64);

impl Suspect for Known {
    fn mistake(&self) -> &'static str {
        self.0
    }

    fn prints(&self, input: &str) -> Option<String> {
        Some(self.1(&numbers(input)).to_string())
    }

    fn could_give(&self, input: &str, output: Option<&str>) -> bool {
        self.prints(input).as_deref() == output
    }
}

/// What a program prints, or how it ends instead.
pub(crate) type Deed = std::result::Result<i64, Ending>;

/// A program that notes every run.
struct Function<F> {
    act: F,
    runs: Mutex<Vec<(String, Start)>>,
}

impl<F: Fn(&[i64], Start) -> Deed + Sync> Runner for Function<F> {
    fn run_on(&self, input: &str, start: Start) -> Result<Run> {
        self.runs.lock().unwrap().push((input.to_owned(), start));
        let deed = (self.act)(&numbers(input), start);
        Ok(Run {
            ending: deed.err().unwrap_or(Ending::Exited(0)),
            stdout: deed.map(|number| number.to_string().into()).unwrap_or_default(),
            stderr: Vec::new(),
            cpu: Duration::ZERO,
            peak_memory_kb: 0,
        })
    }

    fn has_warm_start(&self) -> bool {
        true
    }
}

/// One search, whose settings a test may change before it runs.
pub(crate) struct Bench {
    pub(crate) problem: Largest,
    pub(crate) options: Options,
    pub(crate) interrupt: Interrupt,
}

impl Bench {
    pub(crate) fn new(seed: u64) -> Self {
        let options = Options {
            seed,
            cases: 1_000,
            budget: Duration::MAX,
            jobs: 1,
            inputs: Inputs::All(Vec::new()),
            shrink: true,
            start: Start::Warm,
            lang: Lang::En,
        };
        Self { problem: Largest::new(), options, interrupt: Interrupt::default() }
    }

    /// The report, and every run that was made.
    pub(crate) fn try_run(
        &self,
        act: impl Fn(&[i64], Start) -> Deed + Sync,
    ) -> Result<(Report, Vec<(String, Start)>)> {
        let Self { problem, options, interrupt } = self;
        let runner = Function { act, runs: Mutex::default() };
        let report =
            Search { problem, runner: &runner, options, interrupt, progress: &|_| () }.run();
        Ok((report?, runner.runs.into_inner().unwrap()))
    }

    pub(crate) fn run(&self, act: impl Fn(&[i64], Start) -> Deed + Sync) -> Report {
        self.try_run(act).unwrap().0
    }
}
