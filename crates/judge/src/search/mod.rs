//! Looks for an input on which a program fails, then confirms, shrinks and diagnoses the failure.

mod batch;
mod diagnose;
mod draw;
mod examine;
mod plan;
mod report;
mod shrink;

use std::time::{Duration, Instant};

pub use draw::draw;
pub use report::{Coverage, Failure, Report, Verdict};
use twotone_text::{Lang, Result};

use self::batch::Batches;
use self::examine::Examiner;
use self::plan::Plan;
use crate::Problem;
use crate::program::{Interrupt, Program, Request, Run, Start};

/// Whatever runs the program under test. Tests put a closure's answers behind it.
pub trait Runner: Sync {
    /// Runs the program once.
    fn run_on(&self, input: &str, start: Start) -> Result<Run>;

    /// Whether a warm start differs from a cold one, and so is far cheaper.
    fn has_warm_start(&self) -> bool;
}

impl Runner for Program {
    fn run_on(&self, input: &str, start: Start) -> Result<Run> {
        self.run(&Request { input: input.as_bytes(), arguments: &[], start, time: None })
    }

    fn has_warm_start(&self) -> bool {
        self.can_start_warm()
    }
}

/// How to search.
#[derive(Clone, Debug)]
pub struct Options {
    /// Fixes every generated input and their order.
    pub seed: u64,
    /// Stop after this many distinct inputs.
    pub cases: u64,
    /// Start no new case after this long.
    pub budget: Duration,
    /// How many cases run at once.
    pub jobs: usize,
    /// Which inputs to try.
    pub inputs: Inputs,
    /// Whether to shrink a failure.
    pub shrink: bool,
    /// How to start the program, other than for samples and confirmations.
    pub start: Start,
    /// The language of the reasons in the report.
    pub lang: Lang,
}

/// Which inputs a search tries.
#[derive(Clone, Debug)]
pub enum Inputs {
    /// These earlier failures, as they were saved, and then everything else.
    All(Vec<String>),
    /// Just this one, which is clean.
    Only(String),
}

/// What a search is busy with.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Progress {
    /// This many cases have run.
    Searching(u64),
    /// The failing input is down to this many bytes.
    Shrinking(usize),
    /// Known mistakes are being tried on.
    Diagnosing,
}

/// One run of `twotone test`.
#[derive(Clone, Copy)]
pub struct Search<'a> {
    /// What the program should do.
    pub problem: &'a dyn Problem,
    /// The program.
    pub runner: &'a dyn Runner,
    /// How to search.
    pub options: &'a Options,
    /// Ends the search early, with the best found so far.
    pub interrupt: &'a Interrupt,
    /// Told of every step, from any thread.
    pub progress: &'a (dyn Fn(Progress) + Sync),
}

impl Search<'_> {
    /// Runs the search. An error is a fault of the problem or the machine, never of the program.
    pub fn run(self) -> Result<Report> {
        let examiner = Examiner::new(self);
        let mut report = Report::default();
        let outcome = self.find(&examiner, &mut report).and_then(|()| {
            let Some(failure) = &mut report.failure else { return Ok(()) };
            if self.options.shrink {
                shrink::shrink(&examiner, failure)?;
            }
            failure.mistake = diagnose::diagnose(&examiner, failure)?;
            Ok(())
        });
        report.interrupted = self.interrupt.is_raised();
        report.went_cold = examiner.start() != self.options.start && self.runner.has_warm_start();
        // An interrupt kills the reference too, and that is not the reference's fault.
        if report.interrupted { Ok(report) } else { outcome.map(|()| report) }
    }

    fn find(self, examiner: &Examiner<'_>, report: &mut Report) -> Result<()> {
        let mut plan = Plan::new(self, examiner.start());
        let mut batches = Batches::new(examiner, Instant::now());
        while let Some(tickets) = plan.next_batch(&report.coverage, batches.elapsed()) {
            let mut pending = &tickets[..];
            while let Some((index, suspected)) =
                batches.run(&mut plan, pending, &mut report.coverage)?
            {
                pending = &pending[index + 1..];
                if let Some(failure) = examiner.confirm(suspected)? {
                    report.failure = Some(*failure);
                    return Ok(());
                }
            }
        }
        plan.explain_an_empty_search(&report.coverage)
    }
}
