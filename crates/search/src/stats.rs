//! How far a phase or a search got.

use std::time::Duration;

use serde::Serialize;
use twotone_problem::{Case, Origin};

use crate::{Failure, Pass};

/// The names are those of the command's JSON.
#[derive(Clone, Debug, Default, Serialize)]
pub struct SearchStats {
    /// The distinct inputs that the program ran on, up to the failing one in case order.
    pub cases: u64,
    /// Those of them that were at the limits.
    pub cases_at_limits: u64,
    /// Those of them with no answer to compare with.
    pub cases_uncompared: u64,
    /// Inputs that the reference or the validator rejected, and that were not run.
    pub inputs_rejected: u64,
    pub largest_input_bytes: usize,
    pub largest_compared_bytes: usize,
    #[serde(skip)]
    pub slowest: Duration,
    #[serde(skip)]
    pub peak_memory_kb: u64,
    #[serde(skip)]
    pub(crate) compared_at_limits: u64,
    /// The cases that no file holds.
    #[serde(skip)]
    pub(crate) cases_generated: u64,
    /// The compared cases whose answer and output were both blank.
    #[serde(skip)]
    pub(crate) cases_silent: u64,
    /// Whether a valid input at the limits was skipped because it had run already.
    #[serde(skip)]
    pub(crate) has_repeated_limits: bool,
}

/// What the program took on one input.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Timing {
    pub input_bytes: usize,
    pub cpu: Duration,
}

impl SearchStats {
    pub fn compared(&self) -> u64 {
        self.cases - self.cases_uncompared
    }

    pub(crate) fn has_reached_limits(&self) -> bool {
        self.cases_at_limits > 0 || self.has_repeated_limits
    }

    pub fn has_compared_limits(&self) -> bool {
        self.has_reached_limits() && !self.has_uncompared_limits()
    }

    /// Whether inputs at the limits ran, and none of them had an answer.
    pub(crate) fn has_uncompared_limits(&self) -> bool {
        self.cases_at_limits > 0 && self.compared_at_limits == 0
    }

    pub(crate) fn add_pass(&mut self, case: &Case, is_at_limits: bool, pass: &Pass) {
        self.add(&Self {
            slowest: pass.cpu,
            peak_memory_kb: pass.peak_memory_kb,
            cases_silent: pass.was_silent.into(),
            ..Self::of_case(case, is_at_limits, pass.was_compared)
        });
    }

    pub(crate) fn add_failure(&mut self, is_at_limits: bool, failure: &Failure) {
        let Failure { case, expected, difference, transcript, run, .. } = failure;
        let was_compared = expected.is_some() || difference.is_some() || transcript.is_some();
        let of_case = Self::of_case(case, is_at_limits, was_compared);
        self.add(&Self { slowest: run.cpu, peak_memory_kb: run.peak_memory_kb, ..of_case });
    }

    fn of_case(case: &Case, is_at_limits: bool, was_compared: bool) -> Self {
        let is_stored =
            matches!(case.origin, Origin::Given | Origin::Saved | Origin::Sample | Origin::Test);
        Self {
            cases: 1,
            cases_at_limits: is_at_limits.into(),
            cases_uncompared: (!was_compared).into(),
            cases_generated: (!is_stored).into(),
            compared_at_limits: (is_at_limits && was_compared).into(),
            largest_input_bytes: case.input.len(),
            largest_compared_bytes: if was_compared { case.input.len() } else { 0 },
            ..Self::default()
        }
    }

    /// Adds the statistics of other cases.
    pub(crate) fn add(&mut self, other: &Self) {
        self.cases += other.cases;
        self.cases_at_limits += other.cases_at_limits;
        self.cases_generated += other.cases_generated;
        self.inputs_rejected += other.inputs_rejected;
        self.has_repeated_limits |= other.has_repeated_limits;
        self.cases_uncompared += other.cases;
        self.add_comparisons(other);
    }

    /// Adds the statistics of cases that are counted here already, as uncompared.
    pub(crate) fn add_comparisons(&mut self, other: &Self) {
        self.cases_uncompared -= other.compared();
        self.compared_at_limits += other.compared_at_limits;
        self.cases_silent += other.cases_silent;
        self.largest_input_bytes = self.largest_input_bytes.max(other.largest_input_bytes);
        self.largest_compared_bytes = self.largest_compared_bytes.max(other.largest_compared_bytes);
        self.slowest = self.slowest.max(other.slowest);
        self.peak_memory_kb = self.peak_memory_kb.max(other.peak_memory_kb);
    }
}
