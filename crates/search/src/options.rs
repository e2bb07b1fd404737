//! What a caller tells a search, and what it is told meanwhile.

use std::sync::Arc;
use std::time::Duration;

use twotone_problem::Case;

use crate::budget::{Budget, FEW_CASES};

#[derive(Clone, Debug)]
pub struct Options {
    /// Fixes every generated input and their order.
    pub seed: u64,
    pub budget: Budget,
    /// How much longer the search may go on, if the program was too slow for it to show much.
    pub overtime: Duration,
    pub jobs: usize,
    pub inputs: Inputs,
    pub shrink: bool,
}

impl Options {
    /// How far a search has come. It reaches 1 at about the time when the search ends.
    pub fn fraction_done(&self, cases: u64, elapsed: Duration) -> f64 {
        let of_cases = |wanted: u64| cases as f64 / wanted as f64;
        let of_overtime = elapsed.div_duration_f64(self.budget.time.saturating_add(self.overtime));
        let of_time =
            elapsed.div_duration_f64(self.budget.time).min(of_cases(FEW_CASES).max(of_overtime));
        of_time.max(of_cases(self.budget.cases))
    }
}

#[derive(Clone, Debug)]
pub enum Inputs {
    /// These earlier failures, as they were saved, and then everything else.
    All(Vec<String>),
    /// Just this one, which is clean.
    Only(String),
    /// Just these, from [`plan`](crate::plan()).
    Planned(Arc<[PlannedCase]>),
}

#[derive(Debug)]
pub struct PlannedCase {
    pub(crate) case: Case,
    pub(crate) is_at_limits: bool,
    /// A sample or another stored test, which no budget or cap leaves out.
    pub(crate) is_stored: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Progress {
    /// This many cases have run.
    Searching(u64),
    /// A format is being inferred.
    Inferring,
    /// A failure is confirmed.
    Found,
    /// The failing input is down to this many bytes.
    Shrinking(usize),
}

/// Is told of every step, from any thread.
pub(crate) type OnProgress<'a> = &'a (dyn Fn(Progress) + Sync);
