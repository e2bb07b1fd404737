//! Runs a batch of cases on all jobs, and takes the results in case order.

use std::collections::HashMap;
use std::hash::{BuildHasher, RandomState};
use std::sync::atomic::{AtomicU64, AtomicUsize, Ordering::Relaxed};
use std::sync::{Mutex, PoisonError};
use std::time::{Duration, Instant};
use std::{panic, thread};

use twotone_text::Result;

use super::examine::{Examiner, Outcome, Suspected};
use super::plan::{Plan, Ticket};
use super::{Coverage, Progress, Search};
use crate::program::{Run, Start};
use crate::{Case, Effort};

pub(super) struct Batches<'a> {
    examiner: &'a Examiner<'a>,
    began: Instant,
    hasher: RandomState,
    /// For each input's hash, the earliest place in case order that has it.
    seen: Mutex<HashMap<u64, usize>>,
    /// The place in case order of the current batch's first ticket.
    offset: usize,
    slowest_at_limits: Duration,
}

struct Trial {
    case: Case,
    hash: u64,
    start: Start,
    outcome: Outcome,
    took: Duration,
}

impl<'a> Batches<'a> {
    pub(super) fn new(examiner: &'a Examiner<'a>, began: Instant) -> Self {
        let (hasher, seen, slowest_at_limits) = Default::default();
        Self { examiner, began, hasher, seen, offset: 0, slowest_at_limits }
    }

    pub(super) fn elapsed(&self) -> Duration {
        self.began.elapsed()
    }

    /// Runs the tickets up to the first that fails, and returns that one's index and failure.
    pub(super) fn run(
        &mut self,
        plan: &mut Plan<'_>,
        tickets: &[Ticket],
        coverage: &mut Coverage,
    ) -> Result<Option<(usize, Suspected)>> {
        let Search { options, progress, .. } = self.examiner.search;
        let (ran, so_far) = (AtomicU64::new(coverage.cases), coverage.clone());
        let work = |index| {
            if ran.load(Relaxed) >= options.cases || !self.has_time_for(&tickets[index], &so_far) {
                return Ok(None);
            }
            let trial = self.try_ticket(plan, &tickets[index], self.offset + index)?;
            if trial.as_ref().is_some_and(|trial| matches!(trial.outcome, Outcome::Passed(..))) {
                progress(Progress::Searching(ran.fetch_add(1, Relaxed) + 1));
            }
            Ok(trial)
        };
        let ends_batch = |trial: &Result<Option<Trial>>| {
            matches!(trial, Err(_) | Ok(Some(Trial { outcome: Outcome::Failed(_), .. })))
        };
        let trials = in_parallel(tickets.len(), options.jobs, work, ends_batch);

        let seen = self.seen.get_mut().unwrap_or_else(PoisonError::into_inner);
        let first = self.offset;
        for (index, (ticket, trial)) in tickets.iter().zip(trials).enumerate() {
            self.offset += 1;
            let Some(Trial { case, hash, start, outcome, took }) = trial? else { continue };
            if coverage.cases == options.cases || seen[&hash] < first + index {
                continue;
            }
            if let Ticket::Limit(_) = ticket {
                self.slowest_at_limits = self.slowest_at_limits.max(took);
            }
            match outcome {
                Outcome::Passed(run, answer) => {
                    coverage.add(ticket, &case, &run, answer.is_some());
                    plan.learn(ticket, case.input, answer.as_deref());
                }
                Outcome::Failed(failure) => {
                    coverage.add(ticket, &case, &failure.run, failure.expected.is_some());
                    // Later cases that ran meanwhile are not counted, so they may run again.
                    seen.retain(|_, place| *place <= first + index);
                    return Ok(Some((index, Suspected { failure, start })));
                }
                Outcome::Rejected => coverage.rejected += 1,
                Outcome::Void => {}
            }
        }
        Ok(None)
    }

    fn has_time_for(&self, ticket: &Ticket, so_far: &Coverage) -> bool {
        let Search { options, interrupt, .. } = self.examiner.search;
        !interrupt.is_raised()
            && match ticket {
                Ticket::Given(_, Start::Cold) => true,
                Ticket::Given(..) if so_far.cases == 0 && self.elapsed() < options.budget => true,
                // However slow the program is, the limits get their turn.
                Ticket::Limit(0 | 1) => true,
                Ticket::Limit(_) => self.elapsed() + self.slowest_at_limits / 2 < options.budget,
                _ if self.slowest_at_limits.is_zero() => self.elapsed() < options.budget / 2,
                _ => self.elapsed() < options.budget,
            }
    }

    /// `None` if the ticket has no case, or an earlier ticket has the same.
    fn try_ticket(&self, plan: &Plan<'_>, ticket: &Ticket, place: usize) -> Result<Option<Trial>> {
        let began = Instant::now();
        let Some(case) = plan.redeem(ticket)? else { return Ok(None) };
        let hash = self.hasher.hash_one(&case.input);
        let mut seen = self.seen.lock().unwrap_or_else(PoisonError::into_inner);
        if *seen.entry(hash).and_modify(|first| *first = place.min(*first)).or_insert(place) < place
        {
            return Ok(None);
        }
        drop(seen);
        let (start, effort) = match ticket {
            Ticket::Given(_, Start::Cold) => (Start::Cold, Effort::Thorough),
            _ => (self.examiner.start(), Effort::Glance),
        };
        let outcome = self.examiner.examine(&case, start, effort)?;
        Ok(Some(Trial { case, hash, start, outcome, took: began.elapsed() }))
    }
}

impl Coverage {
    fn add(&mut self, ticket: &Ticket, case: &Case, run: &Run, compared: bool) {
        self.cases += 1;
        self.at_limits +=
            u64::from(matches!(ticket, Ticket::Limit(_)) && case.origin != "generator");
        self.uncompared += u64::from(!compared);
        self.largest_bytes = self.largest_bytes.max(case.input.len());
        if compared {
            self.largest_compared_bytes = self.largest_compared_bytes.max(case.input.len());
        }
        self.slowest = self.slowest.max(run.cpu);
        self.peak_memory_kb = self.peak_memory_kb.max(run.peak_memory_kb);
    }
}

/// The results of `work` for `0..count` in order, through at least the first that `is_last`.
pub(super) fn in_parallel<T: Send>(
    count: usize,
    jobs: usize,
    work: impl Fn(usize) -> T + Sync,
    is_last: impl Fn(&T) -> bool + Sync,
) -> Vec<T> {
    let (next, end) = (AtomicUsize::new(0), AtomicUsize::new(count));
    let job = || {
        let indices = std::iter::repeat_with(|| next.fetch_add(1, Relaxed));
        let results = indices.take_while(|&index| index < end.load(Relaxed)).map(|index| {
            let result = work(index);
            if is_last(&result) {
                end.fetch_min(index + 1, Relaxed);
            }
            (index, result)
        });
        results.collect::<Vec<_>>()
    };
    let mut results = thread::scope(|scope| {
        let spawn = |_| thread::Builder::new().spawn_scoped(scope, job).ok();
        let others: Vec<_> = (1..jobs.min(count)).filter_map(spawn).collect();
        let mut results = job();
        for other in others {
            results.extend(other.join().unwrap_or_else(|payload| panic::resume_unwind(payload)));
        }
        results
    });
    results.sort_unstable_by_key(|(index, _)| *index);
    results.into_iter().take(end.into_inner()).map(|(_, result)| result).collect()
}
