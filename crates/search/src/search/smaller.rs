//! After a slow run, looks for a wrong answer or a crash on a smaller input.
//!
//! That tells more than a timeout does, and shrinks further than an input that takes seconds a run.

use std::time::Duration;

use twotone_text::Result;

use super::Search;
use crate::batch::Allowance;
use crate::draw::is_made_up;
use crate::options::FEW_CASES;
use crate::schedule::{CaseSpec, rungs};
use crate::{Failure, Verdict};

/// Shrinking has time for only a few runs as slow as this.
const SLOW_RUN: Duration = Duration::from_millis(500);

/// For the small inputs, and again for the growing ones.
const MOST_TIME: Duration = Duration::from_secs(4);

/// So many timeouts on small inputs end their search, unless more runs have passed.
const MOST_TIMEOUTS: u64 = 6;

/// Few growing inputs run, so each can be waited for.
const RUNG_TIME: Duration = Duration::from_secs(1);

impl Search<'_> {
    /// Whether [`Self::search_below`] is worth its time.
    pub(super) fn may_hide_smaller(&self, failure: &Failure) -> bool {
        let is_hard_to_shrink =
            self.options.shrink && is_made_up(&failure.case) && failure.run.cpu > SLOW_RUN;
        self.schedule.generates()
            && (failure.kind == Verdict::TimeLimit
                || (is_hard_to_shrink && self.result.stats.cases < FEW_CASES))
    }

    pub(super) fn search_below(&mut self, slow: &Failure) -> Result<Option<Failure>> {
        let (budget, start) = (MOST_TIME.min(self.options.budget / 2), self.examiner.start());

        // A quick program could use up all the cases before the inputs grow.
        let enough = self.result.stats.cases.midpoint(self.options.cases);
        self.batches.allowance = Allowance {
            input_bytes: below(slow),
            ..Allowance::quick(self.examiner.session.clock().now(), budget, start)
        };
        let found = self.search_rounds(
            |search| {
                let stats = &search.result.stats;
                search.schedule.small_round(enough.saturating_sub(stats.cases), stats)
            },
            |timeouts, passes| timeouts >= MOST_TIMEOUTS.max(passes),
        )?;
        if found.is_some() {
            return Ok(found);
        }
        self.search_rungs(budget, below(slow))
    }

    /// A program that passes the limits too slowly to be compared there has shown no more about
    /// large inputs than one that times out.
    pub(super) fn search_below_uncompared(&mut self) -> Result<()> {
        let (stats, budget) = (self.result.stats.clone(), MOST_TIME.min(self.options.overtime));
        if stats.has_uncompared_limits()
            && stats.slowest > RUNG_TIME
            && self.examiner.session.has_reference()
        {
            self.result.failure = self.search_rungs(budget, stats.largest_input_bytes / 2)?;
            if self.result.failure.is_none() {
                // A run that was cut short is no pass.
                self.result.stats = stats;
            }
        }
        Ok(())
    }

    /// An overflow or a deep recursion needs a large input, but often not one too large to finish.
    fn search_rungs(&mut self, budget: Duration, input_bytes: usize) -> Result<Option<Failure>> {
        self.batches.allowance = Allowance {
            began: self.examiner.session.clock().now(),
            budget,
            run_time: Some(RUNG_TIME),
            input_bytes,
        };
        let mut rungs = rungs();
        self.search_rounds(|_| rungs.next().unwrap_or_default(), |_, _| true)
    }

    /// Runs rounds until one has no new input, or `gives_up` after so many timeouts and passes.
    fn search_rounds(
        &mut self,
        mut next_round: impl FnMut(&mut Self) -> Vec<CaseSpec>,
        gives_up: fn(u64, u64) -> bool,
    ) -> Result<Option<Failure>> {
        let (mut found, mut timeouts, earlier) = (None, 0, self.result.stats.cases);
        loop {
            let (cases, specs) = (self.result.stats.cases, next_round(self));
            let stopped = self.run(&specs, |search, failure| {
                if failure.kind == Verdict::TimeLimit {
                    let most_bytes = &mut search.batches.allowance.input_bytes;
                    (*most_bytes, timeouts) = (below(&failure).min(*most_bytes), timeouts + 1);
                    return Ok(gives_up(timeouts, search.result.stats.cases - earlier - timeouts));
                }
                if search.examiner.is_fair(&failure.case)? {
                    found = search.examiner.confirm(failure)?;
                }
                Ok(found.is_some())
            })?;
            if stopped || self.result.stats.cases == cases {
                return Ok(found);
            }
        }
    }
}

/// The size up to which an input may be quick enough.
fn below(slow: &Failure) -> usize {
    (slow.case.input.len() / 2).max(64)
}
