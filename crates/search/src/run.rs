//! Runs any phase: its cases on all jobs, and their results in case order.

use std::collections::HashMap;
use std::sync::Mutex;
use std::time::Duration;

use twotone_problem::Case;
use twotone_text::{Error, Result};

use crate::budget::Budget;
use crate::costs::Costs;
use crate::examine::Conditions;
use crate::options::OnProgress;
use crate::phases::{Phase, below};
use crate::schedule::{CaseSpec, Schedule};
use crate::{
    CostlyInput, Examiner, Expected, Failure, Note, Options, Outcome, Progress, SearchStats,
    Timing, Verdict, Wait, fingerprint, in_parallel,
};

/// What ends a search.
pub(crate) enum Stop {
    /// It is confirmed, unless the search was cancelled meanwhile.
    Failure(Box<Failure>),
    /// Of the problem or the machine.
    Fault(Error),
}

impl From<Error> for Stop {
    fn from(error: Error) -> Self {
        Self::Fault(error)
    }
}

#[derive(Default)]
pub(crate) struct PhaseResult {
    pub(crate) stats: SearchStats,
    /// Of the cases that passed.
    pub(crate) timings: Vec<Timing>,
    /// The longest that one case took, with drawing and answering it.
    pub(crate) slowest_case: Duration,
    pub(crate) time: Duration,
    pub(crate) stop: Option<Stop>,
    timeouts: u64,
    /// How many of its specs have had their turn.
    turns: usize,
}

/// Holds what one phase leaves to the next.
pub(crate) struct PhaseRunner<'a> {
    examiner: &'a Examiner<'a>,
    jobs: usize,
    on_progress: OnProgress<'a>,
    schedule: Schedule<'a>,
    costs: Costs,
    /// For each input's hash, the earliest place in case order that has it.
    seen: Mutex<HashMap<u128, usize>>,
    /// The place in case order of the next spec.
    next_place: usize,
    passes: u64,
    pub(crate) slowest_pass: Option<CostlyInput>,
}

/// What became of a spec.
enum Turn {
    OutOfTime,
    /// It has no input, or one that is too large or has run already.
    Skipped,
    SkippedAsSlow,
    /// It is a valid input at the limits that has run already, as happens where there are few.
    RepeatedLimit,
    Ran(Box<CaseRun>),
}

struct CaseRun {
    case: Case,
    hash: u128,
    outcome: Outcome,
    took: Duration,
}

impl<'a> PhaseRunner<'a> {
    pub(crate) fn new(
        examiner: &'a Examiner<'a>,
        options: &'a Options,
        on_progress: OnProgress<'a>,
    ) -> Self {
        let schedule = Schedule::new(examiner.session, options, examiner.start());
        let (costs, seen, next_place, passes, slowest_pass) = Default::default();
        let jobs = options.jobs;
        Self {
            examiner,
            jobs,
            on_progress,
            schedule,
            costs,
            seen,
            next_place,
            passes,
            slowest_pass,
        }
    }

    pub(crate) fn run(&mut self, mut phase: Phase) -> PhaseResult {
        let mut result = PhaseResult::default();
        result.stop = self.run_rounds(&mut phase, &mut result).err();
        tracing::debug!(phase.name, result.stats.cases, ?result.time, "ran a phase");
        result
    }

    fn run_rounds(&mut self, phase: &mut Phase, result: &mut PhaseResult) -> Result<(), Stop> {
        let mut cases_before_round = None;
        while !self.is_over(phase, result)
            && cases_before_round.replace(result.stats.cases) != Some(result.stats.cases)
        {
            let round = (phase.rounds)(&mut self.schedule);
            let mut rest = &round[..];
            while !rest.is_empty() && !self.is_over(phase, result) {
                let (size, turns) = (self.batch_size(phase, result).min(rest.len()), result.turns);
                let failure = self.run_batch(phase, &rest[..size], result)?;
                rest = &rest[result.turns - turns..];
                failure.map_or(Ok(()), |it| self.take_failure(it, phase, result))?;
            }
        }
        Ok(())
    }

    fn is_over(&self, phase: &Phase, result: &PhaseResult) -> bool {
        let (PhaseResult { time, timeouts, turns, .. }, cases) = (result, result.stats.cases);
        self.examiner.is_cancelled()
            || cases >= phase.budget.cases
            || (*time >= phase.budget.time && *turns >= phase.guaranteed)
            || phase.impatience.is_some_and(|it| *timeouts > 0 && (it.gives_up)(*timeouts, cases))
    }

    /// It never depends on the number of jobs, since what a batch has shown steers the next.
    fn batch_size(&self, phase: &Phase, result: &PhaseResult) -> usize {
        let left = usize::try_from(phase.budget.cases - result.stats.cases).unwrap_or(usize::MAX);
        if phase.rations_slow_values { left.min(self.costs.batch_size()) } else { left }
    }

    /// Runs the specs up to the first that fails.
    fn run_batch(
        &mut self,
        phase: &Phase,
        specs: &[CaseSpec],
        result: &mut PhaseResult,
    ) -> Result<Option<Failure>> {
        let clock = self.examiner.session.clock();
        let (began, left) = (clock.now(), phase.budget.less(result.spent()));
        let passes = Mutex::new(self.passes);
        let work = |index: usize| {
            let is_guaranteed = result.turns + index < phase.guaranteed;
            if self.examiner.is_cancelled() || (clock.since(began) >= left.time && !is_guaranteed) {
                return Ok(Turn::OutOfTime);
            }
            let turn = self.take_turn(phase, &specs[index], self.next_place + index)?;
            if matches!(turn.outcome(), Some(Outcome::Passed(_))) && !phase.is_rerun {
                let mut passes = passes.lock().unwrap();
                *passes += 1;
                (self.on_progress)(Progress::Searching(*passes));
            }
            Ok(turn)
        };
        let is_last = |turn: &Result<Turn>| match turn {
            Err(_) | Ok(Turn::OutOfTime) => true,
            Ok(turn) => matches!(turn.outcome(), Some(Outcome::Failed(_))),
        };
        let turns = in_parallel(specs.len(), self.jobs, work, is_last);
        result.time += clock.since(began);

        let mut failure = Ok(None);
        for (spec, turn) in specs.iter().zip(turns) {
            failure = turn.map(|turn| self.record(phase, spec, turn, result));
            (self.next_place, result.turns) = (self.next_place + 1, result.turns + 1);
        }
        if !matches!(failure, Ok(None)) {
            // Later cases that ran meanwhile are not counted, so they may run again.
            self.seen.get_mut().unwrap().retain(|_, place| *place < self.next_place);
        }
        failure
    }

    fn take_turn(&self, phase: &Phase, spec: &CaseSpec, place: usize) -> Result<Turn> {
        let (session, clock) = (self.examiner.session, self.examiner.session.clock());
        let began = clock.now();
        let Some(case) = self.schedule.generate(spec)? else { return Ok(Turn::Skipped) };
        if phase.impatience.is_some_and(|it| case.input.len() > it.max_input_bytes) {
            return Ok(Turn::Skipped);
        } else if phase.rations_slow_values && self.costs.skips(&case.input) {
            return Ok(Turn::SkippedAsSlow);
        }
        let hash = fingerprint(&case.input);
        let mut seen = self.seen.lock().unwrap();
        let first_place = *seen.entry(hash).and_modify(|it| *it = place.min(*it)).or_insert(place);
        drop(seen);
        if first_place < place && !phase.is_rerun {
            let is_valid_limit = self.schedule.is_at_limits(spec, &case)
                && !matches!(
                    session.expected(&case.input, Wait::ForValidity)?,
                    Expected::Rejected(_)
                );
            return Ok(if is_valid_limit { Turn::RepeatedLimit } else { Turn::Skipped });
        }
        let run_time = phase.impatience.map(|it| it.run_time);
        let conditions = Conditions { wait: phase.wait, is_cold: phase.is_cold, run_time };
        let outcome = self.examiner.examine_under(&case, conditions)?;
        Ok(Turn::Ran(Box::new(CaseRun { case, hash, outcome, took: clock.since(began) })))
    }

    /// Takes the turn at the next place into the result. Returns its failure, if it has one.
    fn record(
        &mut self,
        phase: &Phase,
        spec: &CaseSpec,
        turn: Turn,
        result: &mut PhaseResult,
    ) -> Option<Failure> {
        match turn {
            Turn::Ran(run) => return self.record_run(phase, spec, *run, result),
            Turn::SkippedAsSlow => self.costs.record_skip(),
            Turn::RepeatedLimit => result.stats.has_repeated_limits = true,
            Turn::OutOfTime | Turn::Skipped => {}
        }
        None
    }

    fn record_run(
        &mut self,
        phase: &Phase,
        spec: &CaseSpec,
        CaseRun { case, hash, outcome, took }: CaseRun,
        result: &mut PhaseResult,
    ) -> Option<Failure> {
        // Another job may have come to the same input later, from an earlier place.
        if self.seen.get_mut().unwrap()[&hash] < self.next_place && !phase.is_rerun {
            return None;
        }
        result.slowest_case = result.slowest_case.max(took);
        let is_at_limits = self.schedule.is_at_limits(spec, &case);
        match outcome {
            Outcome::Passed(pass) => {
                result.stats.add_pass(&case, is_at_limits, &pass);
                result.timings.push(Timing { input_bytes: case.input.len(), cpu: pass.cpu });
                if self.slowest_pass.as_ref().is_none_or(|it| it.cpu < pass.cpu) {
                    let (case, recipe) = (case.clone(), self.schedule.recipe(spec));
                    self.slowest_pass = Some(CostlyInput { case, recipe, cpu: pass.cpu });
                }
                if phase.rations_slow_values {
                    self.costs.record(&case.input, pass.cpu);
                }
                if pass.spacing_differs {
                    self.examiner.note(Note::SpacingDiffers);
                }
                if !phase.is_rerun {
                    self.passes += 1;
                    self.schedule.learn_pass(spec, case, pass);
                }
            }
            Outcome::Failed(failure) => {
                // A run that was cut short is neither a pass nor a failure.
                if failure.kind != Verdict::TimeLimit || phase.impatience.is_none() {
                    result.stats.add_failure(is_at_limits, &failure);
                }
                return Some(Failure { recipe: self.schedule.recipe(spec), ..*failure });
            }
            Outcome::Rejected => {
                result.stats.inputs_rejected += 1;
                self.schedule.learn_rejection();
            }
            Outcome::Skipped => {}
        }
        None
    }

    /// Stops the search, unless the failure is of no use or is not the program's after all.
    fn take_failure(
        &self,
        failure: Failure,
        phase: &mut Phase,
        result: &mut PhaseResult,
    ) -> Result<(), Stop> {
        if let (Some(impatience), Verdict::TimeLimit) = (&mut phase.impatience, failure.kind) {
            let bytes = &mut impatience.max_input_bytes;
            *bytes = below(failure.case.input.len()).min(*bytes);
            result.timeouts += 1;
            return Ok(());
        }
        let (examiner, clock) = (self.examiner, self.examiner.session.clock());
        examiner.session.build_cross_check(&failure, self.jobs);
        let began = clock.now();
        let confirmed = match examiner.is_fair(&failure)?.then(|| examiner.confirm(failure.clone()))
        {
            // This is the best that was found.
            Some(_) if examiner.is_cancelled() => Some(failure),
            confirmed => {
                confirmed.transpose()?.flatten().map(|it| Failure { recipe: failure.recipe, ..it })
            }
        };
        result.time += clock.since(began);
        confirmed.map_or(Ok(()), |it| Err(Stop::Failure(Box::new(it))))
    }
}

impl PhaseResult {
    pub(crate) fn spent(&self) -> Budget {
        Budget { time: self.time, cases: self.stats.cases }
    }
}

impl Turn {
    fn outcome(&self) -> Option<&Outcome> {
        if let Self::Ran(run) = self { Some(&run.outcome) } else { None }
    }
}
