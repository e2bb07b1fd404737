//! Runs a batch of cases on all jobs, and takes the results in case order.

use std::collections::HashMap;
use std::sync::Mutex;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};
use std::time::Duration;

use twotone_exec::Start;
use twotone_problem::Case;
use twotone_text::Result;

use crate::costs::Costs;
use crate::draw::is_at_limits;
use crate::options::OnProgress;
use crate::schedule::{CaseSpec, Schedule};
use crate::{
    Examiner, Expected, Failure, Note, Options, Outcome, Progress, SearchStats, Wait, fingerprint,
    in_parallel,
};

pub(crate) struct Batches<'a> {
    examiner: &'a Examiner<'a>,
    options: &'a Options,
    on_progress: OnProgress<'a>,
    pub(crate) allowance: Allowance,
    /// For each input's hash, the earliest place in case order that has it.
    seen: Mutex<HashMap<u128, usize>>,
    /// The place in case order of the current batch's first spec.
    offset: usize,
    slowest_at_limits: Duration,
    has_repeated_limits: AtomicBool,
    costs: Mutex<Costs>,
}

/// What the cases may take.
#[derive(Clone, Copy)]
pub(crate) struct Allowance {
    pub(crate) began: Duration,
    pub(crate) budget: Duration,
    /// For one run, if it is less than the time limit.
    pub(crate) run_time: Option<Duration>,
    /// Larger inputs are skipped.
    pub(crate) input_bytes: usize,
}

impl Allowance {
    /// For a search on the side, in which a slow run is of no use.
    pub(crate) fn quick(began: Duration, budget: Duration, start: Start) -> Self {
        let run_time = Some(Duration::from_millis(if start == Start::Warm { 200 } else { 600 }));
        Self { began, budget, run_time, input_bytes: usize::MAX }
    }
}

struct Trial {
    case: Case,
    hash: u128,
    outcome: Outcome,
    took: Duration,
}

impl<'a> Batches<'a> {
    pub(crate) fn new(
        examiner: &'a Examiner<'a>,
        options: &'a Options,
        on_progress: OnProgress<'a>,
    ) -> Self {
        let (seen, slowest_at_limits, has_repeated_limits, costs) = Default::default();
        let allowance = Allowance {
            began: examiner.session.clock().now(),
            budget: options.budget,
            run_time: None,
            input_bytes: usize::MAX,
        };
        Self {
            examiner,
            options,
            on_progress,
            allowance,
            seen,
            offset: 0,
            slowest_at_limits,
            has_repeated_limits,
            costs,
        }
    }

    pub(crate) fn elapsed(&self) -> Duration {
        self.examiner.session.clock().since(self.allowance.began)
    }

    /// Whether the search's own budget is spent, overtime aside.
    pub(crate) fn is_out_of_time(&self) -> bool {
        self.elapsed() >= self.options.budget
    }

    /// Whether a valid input at the limits was skipped because it had run already, as happens
    /// where there are few inputs.
    pub(crate) fn has_repeated_limits(&self) -> bool {
        self.has_repeated_limits.load(Relaxed)
    }

    /// Runs the specs up to the first that fails, and returns that one's index and failure.
    pub(crate) fn run(
        &mut self,
        schedule: &mut Schedule<'_>,
        specs: &[CaseSpec],
        stats: &mut SearchStats,
    ) -> Result<Option<(usize, Failure)>> {
        let options = self.options;
        let ran = AtomicU64::new(stats.cases);
        let work = |index| {
            if !self.has_time_for(&specs[index], ran.load(Relaxed)) {
                return Ok(None);
            }
            let trial = self.try_case(schedule, &specs[index], self.offset + index)?;
            if trial.as_ref().is_some_and(|trial| matches!(trial.outcome, Outcome::Passed(..))) {
                (self.on_progress)(Progress::Searching(ran.fetch_add(1, Relaxed) + 1));
            }
            Ok(trial)
        };
        let ends_batch = |trial: &Result<Option<Trial>>| {
            matches!(trial, Err(_) | Ok(Some(Trial { outcome: Outcome::Failed(_), .. })))
        };
        let trials = in_parallel(specs.len(), options.jobs, work, ends_batch);

        let seen = self.seen.get_mut().unwrap();
        let first = self.offset;
        for (index, (spec, trial)) in specs.iter().zip(trials).enumerate() {
            self.offset += 1;
            let Some(Trial { case, hash, outcome, took }) = trial? else { continue };
            let is_recheck = matches!(spec, CaseSpec::Recheck(_));
            let is_surplus =
                stats.cases == options.cases && !matches!(spec, CaseSpec::Planned { .. });
            if !is_recheck && (is_surplus || seen[&hash] < first + index) {
                continue;
            }
            if let CaseSpec::Limit(_) = spec {
                self.slowest_at_limits = self.slowest_at_limits.max(took);
            }
            match outcome {
                Outcome::Passed(pass) => {
                    stats.add(spec, &case, pass.was_compared, pass.cpu, pass.peak_memory_kb);
                    if pass.spacing_differs {
                        self.examiner.note(Note::SpacingDiffers);
                    }
                    schedule.learn(spec, case.input, pass);
                }
                Outcome::Failed(failure) => {
                    let was_compared = failure.expected.is_some()
                        || failure.difference.is_some()
                        || failure.transcript.is_some();
                    stats.add(
                        spec,
                        &case,
                        was_compared,
                        failure.run.cpu,
                        failure.run.peak_memory_kb,
                    );
                    // Later cases that ran meanwhile are not counted, so they may run again.
                    seen.retain(|_, place| *place <= first + index);
                    return Ok(Some((index, *failure)));
                }
                Outcome::Rejected => stats.inputs_rejected += 1,
                Outcome::Inconclusive => {}
            }
        }
        Ok(None)
    }

    fn has_time_for(&self, spec: &CaseSpec, cases_so_far: u64) -> bool {
        let (elapsed, Allowance { budget, run_time, .. }) = (self.elapsed(), self.allowance);
        let awaits_limits = self.slowest_at_limits.is_zero() && !self.has_repeated_limits();
        !self.examiner.session.interrupt.is_raised()
            && match spec {
                CaseSpec::Recheck(_) => true,
                CaseSpec::Planned { is_stored, .. } => *is_stored || elapsed < budget,
                _ if cases_so_far >= self.options.cases => false,
                CaseSpec::Given(_, Start::Cold) | CaseSpec::Stored(_) => true,
                CaseSpec::Given(..) if cases_so_far == 0 => elapsed < budget,
                // The smallest inputs are much alike, so a slow program must get past them.
                CaseSpec::Given(..) => elapsed < budget / 4,
                // However slow the program is, the limits get their turn.
                CaseSpec::Limit(0 | 1) => true,
                CaseSpec::Limit(_) => elapsed + self.slowest_at_limits / 2 < budget,
                _ if awaits_limits && run_time.is_none() => elapsed < budget / 2,
                _ => elapsed < budget,
            }
    }

    /// `None` if the spec has no case, or an earlier spec has the same.
    fn try_case(
        &self,
        schedule: &Schedule<'_>,
        spec: &CaseSpec,
        place: usize,
    ) -> Result<Option<Trial>> {
        let clock = self.examiner.session.clock();
        let began = clock.now();
        let Some(case) = schedule.generate(spec)? else { return Ok(None) };
        let is_small = matches!(
            spec,
            CaseSpec::Given(_, Start::Warm)
                | CaseSpec::Tiny(_)
                | CaseSpec::Medium(_)
                | CaseSpec::Mutant(_)
        );
        if is_small && self.costs.lock().unwrap().skips(&case.input) {
            return Ok(None);
        }
        let hash = fingerprint(&case.input);
        let mut seen = self.seen.lock().unwrap();
        let first_place =
            *seen.entry(hash).and_modify(|first| *first = place.min(*first)).or_insert(place);
        drop(seen);
        let wait = match spec {
            CaseSpec::Recheck(_) => Wait::AtLimits,
            CaseSpec::Limit(_) if first_place < place && is_at_limits(&case) => {
                let expected = self.examiner.session.expected(&case.input, Wait::ForValidity)?;
                self.has_repeated_limits
                    .fetch_or(!matches!(expected, Expected::Rejected(_)), Relaxed);
                return Ok(None);
            }
            _ if first_place < place || case.input.len() > self.allowance.input_bytes => {
                return Ok(None);
            }
            CaseSpec::Given(_, Start::Cold) => Wait::Confirming,
            CaseSpec::Stored(_) => Wait::Long,
            _ => Wait::Short,
        };
        let outcome = self.examiner.examine_within(&case, wait, self.allowance.run_time)?;
        if is_small && let Outcome::Passed(pass) = &outcome {
            self.costs.lock().unwrap().record(&case.input, pass.cpu);
        }
        Ok(Some(Trial { case, hash, outcome, took: clock.since(began) }))
    }
}

impl SearchStats {
    fn add(&mut self, spec: &CaseSpec, case: &Case, compared: bool, cpu: Duration, memory_kb: u64) {
        let is_at_limits = match *spec {
            CaseSpec::Limit(_) | CaseSpec::Recheck(_) => is_at_limits(case),
            CaseSpec::Planned { is_at_limits, .. } => is_at_limits,
            _ => false,
        };
        if let CaseSpec::Recheck(_) = spec {
            self.cases_uncompared -= u64::from(compared);
        } else {
            self.cases += 1;
            self.cases_at_limits += u64::from(is_at_limits);
            self.cases_uncompared += u64::from(!compared);
        }
        self.largest_input_bytes = self.largest_input_bytes.max(case.input.len());
        if compared {
            self.compared_at_limits += u64::from(is_at_limits);
            self.largest_compared_bytes = self.largest_compared_bytes.max(case.input.len());
        }
        self.slowest = self.slowest.max(cpu);
        self.peak_memory_kb = self.peak_memory_kb.max(memory_kb);
    }
}
