//! One search, from the first case to a shrunk failure.

mod evidence;
mod smaller;

use std::time::Duration;

use twotone_text::Result;

use crate::batch::{Allowance, Batches};
use crate::draw::is_made_up;
use crate::options::{FEW_CASES, OnProgress};
use crate::schedule::{CaseSpec, Schedule};
use crate::shrink::shrink;
use crate::{Examiner, Failure, Inputs, Note, Options, Progress, SearchResult, Verdict};

/// After a failure on an input of an inferred format, how long and how far the problem's own
/// generators are searched for one.
const AFTER_INFERRED: Duration = Duration::from_secs(1);
const MOST_GENERATED: u64 = 300;

/// Tests a program. An error is a fault of the problem or the machine, never of the program.
pub fn search(
    examiner: &Examiner<'_>,
    options: &Options,
    on_progress: OnProgress<'_>,
) -> Result<SearchResult> {
    let mut search = Search {
        examiner,
        options,
        schedule: Schedule::new(examiner.session, options, examiner.start()),
        batches: Batches::new(examiner, options, on_progress),
        result: SearchResult::default(),
        has_searched_below: false,
        has_cross_checked: false,
    };
    let searched = search.find(on_progress).and_then(|()| search.require_evidence());
    search.take_notes();
    let mut result = search.result;
    if let Some(failure) = &result.failure {
        result.original_bytes = failure.case.input.len();
        if options.shrink && searched.is_ok() {
            shrink(examiner, options.seed, on_progress, &mut result);
        }
    }
    result.interrupted = examiner.session.interrupt.is_raised();
    result.went_cold = examiner.went_cold();
    result.notes.extend(
        evidence::notes_of_session(examiner.session)
            .chain(result.went_cold.then_some(Note::WentCold)),
    );
    tracing::debug!(?result.stats, verdict = ?result.verdict(), ?result.notes, "searched");
    // An interrupt kills the reference too, and that is not the reference's fault.
    if result.interrupted { Ok(result) } else { searched.map(|()| result) }
}

struct Search<'a> {
    examiner: &'a Examiner<'a>,
    options: &'a Options,
    schedule: Schedule<'a>,
    batches: Batches<'a>,
    result: SearchResult,
    has_searched_below: bool,
    has_cross_checked: bool,
}

impl Search<'_> {
    /// Leaves the first confirmed failure in the result.
    fn find(&mut self, on_progress: OnProgress<'_>) -> Result<()> {
        let (session, opening) = (self.examiner.session, self.schedule.opening());
        if self.run(&opening, Self::confirm)? {
            return Ok(());
        }
        if self.schedule.generates() || session.can_infer_format() {
            // Many or slow stored tests must leave time for the search.
            self.batches.allowance.began +=
                self.batches.elapsed().saturating_sub(self.options.budget / 8);
        }
        let wants_more = matches!(self.options.inputs, Inputs::All(_))
            && self.result.stats.cases < self.options.cases;
        if wants_more && session.can_infer_format() {
            on_progress(Progress::Inferring);
            self.off_the_clock(|_| session.infer_format());
        }
        while self.result.failure.is_none()
            && let Some(specs) =
                self.schedule.next_batch(&self.result.stats, self.batches.elapsed())
        {
            self.run(&specs, Self::confirm)?;
        }
        if self.schedule.generates()
            && self.batches.is_out_of_time()
            && self.result.failure.is_none()
        {
            self.search_overtime()?;
        }
        if wants_more
            && session.problem.format.is_none()
            && self.result.failure.as_ref().is_some_and(|it| is_made_up(&it.case))
        {
            // A helper's fault in that search must not lose the failure.
            self.result.failure =
                self.search_generators().ok().flatten().or(self.result.failure.take());
        }
        Ok(())
    }

    /// Tops up a search that was too slow to compare large inputs, or to run more than a few.
    fn search_overtime(&mut self) -> Result<()> {
        let budget = self.batches.elapsed() + self.options.overtime;
        let overtime = Allowance { budget, ..self.batches.allowance };
        self.search_below_uncompared()?;
        self.batches.allowance = overtime;
        let enough = FEW_CASES.min(self.options.cases);
        while self.result.failure.is_none() && self.result.stats.cases < enough {
            let cases = self.result.stats.cases;
            let specs = self.schedule.small_round(FEW_CASES / 4, &self.result.stats);
            self.run(&specs, Self::confirm)?;
            if self.result.stats.cases == cases {
                break;
            }
        }
        Ok(())
    }

    /// Does work that takes none of the budget, and may have an allowance of its own.
    fn off_the_clock<T>(&mut self, work: impl FnOnce(&mut Self) -> T) -> T {
        let (main, began) = (self.batches.allowance, self.examiner.session.clock().now());
        let result = work(self);
        self.batches.allowance =
            Allowance { began: main.began + self.examiner.session.clock().since(began), ..main };
        result
    }

    /// Looks for a failure on an input of the problem's own, which is surer to be a fair one.
    fn search_generators(&mut self) -> Result<Option<Failure>> {
        let (specs, mut found) = (self.schedule.generator_round(MOST_GENERATED), None);
        self.batches.allowance = Allowance::quick(
            self.examiner.session.clock().now(),
            AFTER_INFERRED,
            self.examiner.start(),
        );
        let stats = self.result.stats.clone();
        self.run(&specs, |search, failure| {
            if failure.kind != Verdict::TimeLimit {
                found = search.examiner.confirm(failure)?;
            }
            Ok(true)
        })?;
        if found.is_none() {
            self.result.stats = stats;
        }
        Ok(found)
    }

    /// Runs a batch until `on_failure` says to stop, and says whether it did.
    fn run(
        &mut self,
        mut specs: &[CaseSpec],
        mut on_failure: impl FnMut(&mut Self, Failure) -> Result<bool>,
    ) -> Result<bool> {
        while let Some((index, failure)) =
            self.batches.run(&mut self.schedule, specs, &mut self.result.stats)?
        {
            specs = &specs[index + 1..];
            if on_failure(self, failure)? {
                return Ok(true);
            }
        }
        Ok(false)
    }

    fn confirm(&mut self, failure: Failure) -> Result<bool> {
        // The first cross-check builds programs.
        let is_first = !std::mem::replace(&mut self.has_cross_checked, true);
        let examiner = self.examiner;
        let is_fair = |_: &mut Self| examiner.is_fair(&failure.case);
        if !if is_first { self.off_the_clock(is_fair) } else { is_fair(self) }? {
            return Ok(false);
        }
        // If the user interrupts what follows, this is the best that was found.
        self.result.failure = Some(failure.clone());
        let stats = self.result.stats.clone();
        let searches_below = self.may_hide_smaller(&failure)
            && !std::mem::replace(&mut self.has_searched_below, true);
        // A helper's fault in that search must not lose the failure.
        if searches_below
            && let Ok(Some(wrong)) = self.off_the_clock(|it| it.search_below(&failure))
        {
            if failure.kind == Verdict::TimeLimit {
                self.examiner.note(Note::AlsoTooSlow);
            }
            self.result.failure = Some(wrong);
            return Ok(true);
        }
        self.result.stats = stats;
        let began = self.examiner.session.clock().now();
        let confirmed = self.examiner.confirm(failure);
        if !self.examiner.session.interrupt.is_raised() {
            self.result.failure = confirmed?;
        }
        if searches_below {
            self.batches.allowance.began += self.examiner.session.clock().since(began);
        }
        Ok(self.result.failure.is_some())
    }
}
