//! One search: the order of its phases, from the first case to a shrunk failure.

use std::time::Duration;

use twotone_exec::Start;
use twotone_problem::FormatSource;
use twotone_text::Result;

use crate::breeding::breeding_weight;
use crate::budget::{Budget, FEW_CASES, GROWING_RUN_TIMEOUT, MAX_BREEDING_BUDGET, SLOW_RUN};
use crate::options::OnProgress;
use crate::phases::{self, Phase};
use crate::run::{PhaseResult, PhaseRunner, Stop};
use crate::second_thoughts::second_thoughts;
use crate::shrink::shrink;
use crate::verdict::{Decision, Evidence, decide};
use crate::{
    Doubt, Examiner, Failure, Inputs, Note, Options, Progress, SearchResult, Session, Verdict,
};

/// Of the cases for breeding, so many are kept for its best at greater sizes.
const FINALISTS: u64 = 16;

/// Tests a program. An error is a fault of the problem or the machine, never of the program.
pub fn search(
    examiner: &Examiner<'_>,
    options: &Options,
    on_progress: OnProgress<'_>,
) -> Result<SearchResult> {
    let mut search = Search {
        examiner,
        session: examiner.session,
        options,
        on_progress,
        runner: PhaseRunner::new(examiner, options, on_progress),
        left: options.budget,
        result: SearchResult::default(),
    };
    let searched = match search.find() {
        Ok(()) => Ok(()),
        Err(Stop::Failure(failure)) => search.follow_up(*failure),
        Err(Stop::Fault(error)) => Err(error),
    };
    let result = search.conclude();
    // An interrupt kills the reference too, and that is not the reference's fault.
    if examiner.is_cancelled() { Ok(result) } else { searched.map(|()| result) }
}

struct Search<'a> {
    examiner: &'a Examiner<'a>,
    session: &'a Session<'a>,
    options: &'a Options,
    on_progress: OnProgress<'a>,
    runner: PhaseRunner<'a>,
    left: Budget,
    result: SearchResult,
}

impl Search<'_> {
    fn find(&mut self) -> Result<(), Stop> {
        if let Inputs::Planned(_) = self.options.inputs {
            self.run_outside_budget(phases::planned(true, Duration::MAX))?;
            self.run(phases::planned(false, self.left.time))?;
        } else {
            self.run_outside_budget(phases::samples(self.left))?;
            self.run_outside_budget(phases::stored(self.left))?;
            self.session.verify_helpers()?;
            self.prepare_generating()?;
        }
        if self.generates() {
            let for_worst_cases = self.set_aside_for_worst_cases();
            self.run(phases::smallest(self.left))?;
            self.run(phases::first_small(self.left))?;
            let at_limits = self.run(phases::first_limits(self.left))?;
            self.run_turns(at_limits.slowest_case)?;
            self.run_worst_cases(&at_limits, for_worst_cases)?;
            if self.left.time.is_zero() {
                self.run_overtime()?;
            }
        }
        if self.examiner.start() == Start::Warm && self.result.stats.cases_generated > 0 {
            self.run_cold()?;
        }
        Ok(())
    }

    /// Until a turn has no new case: the budget is spent, or the problem has no more inputs.
    fn run_turns(&mut self, mut slowest: Duration) -> Result<(), Stop> {
        let mut cases_before = None;
        while cases_before.replace(self.result.stats.cases) != Some(self.result.stats.cases) {
            self.run(phases::small(self.left))?;
            self.run(phases::large(self.left))?;
            slowest = slowest.max(self.run(phases::limits(self.left, slowest))?.slowest_case);
            // By now the large inputs have shown how the reference's time grows.
            self.run(phases::uncompared_limits())?;
        }
        Ok(())
    }

    /// Takes that budget out of what is left. A short search has none, nor one without a format.
    fn set_aside_for_worst_cases(&mut self) -> Option<Budget> {
        let Budget { time, cases } = MAX_BREEDING_BUDGET;
        let budget = Budget { time: time.min(self.left.time / 4), cases };
        let has_room = self.left.cases >= 8 * cases && !budget.time.is_zero();
        (has_room && self.session.format().is_some()).then(|| {
            self.left = self.left.less(budget);
            budget
        })
    }

    /// These come last since timing steers them, so that a seed fixes all that comes before.
    fn run_worst_cases(
        &mut self,
        at_limits: &PhaseResult,
        budget: Option<Budget>,
    ) -> Result<(), Stop> {
        let Some(budget) = budget else { return Ok(()) };
        let weight = breeding_weight(at_limits.timings.iter().max_by_key(|it| it.input_bytes));
        self.left = self.left.plus(budget);
        let (time, cases) = (budget.time.mul_f64(0.6), budget.cases - FINALISTS);
        self.run(phases::breeding(weight, Budget { time, cases }))?;
        self.run(phases::heats(weight, self.left.with_time(budget.time / 8)))?;
        self.run(phases::worst_cases(self.left))?;
        self.run_turns(at_limits.slowest_case)
    }

    /// Builds the generators, and drafts a format if the problem needs one and they find nothing.
    fn prepare_generating(&mut self) -> Result<(), Stop> {
        let (session, count) = (self.session, self.session.problem.generators.len());
        for index in 0..count {
            if self.wants_more() {
                session.build_generator(index);
            }
            if self.wants_more() && session.can_infer_format() {
                self.run(phases::generator(index, count, self.left))?;
            }
        }
        if self.wants_more() && session.can_infer_format() {
            (self.on_progress)(Progress::Inferring);
            session.infer_format();
        }
        Ok(())
    }

    /// Tops up a search that was too slow to compare large inputs, or to run more than a few.
    fn run_overtime(&mut self) -> Result<(), Stop> {
        let (mut time, stats) = (self.options.overtime, &self.result.stats);
        if stats.has_uncompared_limits()
            && stats.slowest > GROWING_RUN_TIMEOUT
            && self.session.has_reference()
        {
            let grown =
                self.run(phases::growing(stats.largest_input_bytes, self.left.with_time(time)))?;
            (time, self.result.growing_times) = (time.saturating_sub(grown.time), grown.timings);
        }
        let cases = FEW_CASES.saturating_sub(self.result.stats.cases).min(self.left.cases);
        self.run(phases::overtime(Budget { time, cases })).map(drop)
    }

    /// Its cases are counted already. If one of them fails now, warm runs have hidden that.
    fn run_cold(&mut self) -> Result<(), Stop> {
        let stop = self.runner.run(phases::cold()).stop;
        if let Some(Stop::Failure(_)) = stop {
            self.examiner.go_cold();
        }
        stop.map_or(Ok(()), Err)
    }

    /// Looks for a failure that says more, and shrinks the one that is kept.
    fn follow_up(&mut self, mut failure: Failure) -> Result<()> {
        (self.on_progress)(Progress::Found);
        if self.may_hide_smaller(&failure)
            && let Some(smaller) = self.search_below(&failure)
        {
            if failure.kind == Verdict::TimeLimit {
                self.examiner.note(Note::AlsoTooSlow);
                self.result.also_too_slow = Some(failure.to_costly_input());
            }
            failure = smaller;
        }
        let is_drafted = self.session.format_source() == Some(FormatSource::Inferred);
        if self.generates() && is_drafted && failure.case.origin.is_from_format() {
            let searched = self.runner.run(phases::generators(self.examiner.start()));
            failure = self.adopt(&failure, [searched]).unwrap_or(failure);
        }
        self.result.original_bytes = failure.case.input.len();
        self.session.stop_building_generators();
        self.result.doubt = second_thoughts(self.examiner, &failure, &self.result);
        if self.result.doubt == Some(Doubt::MayNeedPyPy) {
            self.result.also_too_slow = Some(failure.to_costly_input());
        }
        self.result.failure = Some(failure);
        if self.options.shrink && self.result.doubt.is_none() {
            shrink(self.examiner, self.options, self.on_progress, &mut self.result)?;
        }
        self.session.verify_helpers()
    }

    /// A wrong answer tells more than a timeout does, and a quick run shrinks further than a slow one.
    fn may_hide_smaller(&self, failure: &Failure) -> bool {
        let is_hard_to_shrink = self.options.shrink
            && failure.case.origin.is_from_format()
            && failure.run.cpu > SLOW_RUN
            && self.result.stats.cases < FEW_CASES;
        self.generates() && (failure.kind == Verdict::TimeLimit || is_hard_to_shrink)
    }

    fn search_below(&mut self, slow: &Failure) -> Option<Failure> {
        (0..self.session.problem.generators.len()).for_each(|it| self.session.build_generator(it));
        let (bytes, budget) =
            (slow.case.input.len(), self.left.with_time(self.options.budget.time / 2));
        // Small inputs may have had their turn already, and must leave cases for growing ones.
        let wanted = if self.result.stats.cases < 4 * FEW_CASES { budget.cases / 2 } else { 0 };
        let for_small = Budget { cases: wanted, ..budget };
        let small = self.runner.run(phases::small_below(bytes, for_small, self.examiner.start()));
        if small.stop.is_some() {
            return self.adopt(slow, [small]);
        }
        let mut grown = self.runner.run(phases::growing(bytes, budget));
        self.result.growing_times = std::mem::take(&mut grown.timings);
        self.adopt(slow, [small, grown])
    }

    /// The failure with which the last of these phases ended, if it is as certain as the `known`
    /// one. Only then do their cases count. A helper's fault there must not lose the known failure.
    fn adopt<const N: usize>(
        &mut self,
        known: &Failure,
        mut phases: [PhaseResult; N],
    ) -> Option<Failure> {
        let Stop::Failure(failure) = phases.last_mut()?.stop.take()? else { return None };
        let grounds = self.session.grounds();
        if grounds.doubt_about(&failure).is_some() && grounds.doubt_about(known).is_none() {
            return None;
        }
        phases.iter().for_each(|phase| self.result.stats.add(&phase.stats));
        Some(*failure)
    }

    fn run(&mut self, phase: Phase) -> Result<PhaseResult, Stop> {
        let result = self.run_outside_budget(phase)?;
        self.left.time = self.left.time.saturating_sub(result.time);
        Ok(result)
    }

    /// For the stored tests: however many or slow they are, they leave the search its time.
    fn run_outside_budget(&mut self, phase: Phase) -> Result<PhaseResult, Stop> {
        let (is_rerun, mut result) = (phase.is_rerun, self.runner.run(phase));
        if is_rerun {
            self.result.stats.add_comparisons(&result.stats);
        } else {
            self.result.stats.add(&result.stats);
            self.left.cases = self.left.cases.saturating_sub(result.stats.cases);
        }
        result.stop.take().map_or(Ok(result), Err)
    }

    fn generates(&self) -> bool {
        matches!(self.options.inputs, Inputs::All(_)) && self.session.generates()
    }

    fn wants_more(&self) -> bool {
        matches!(self.options.inputs, Inputs::All(_))
            && self.left.cases > 0
            && !self.examiner.is_cancelled()
    }

    fn conclude(self) -> SearchResult {
        let Self { examiner, options, mut result, .. } = self;
        result.went_cold = examiner.went_cold();
        let Decision { verdict, doubt, notes } = decide(&Evidence {
            grounds: self.session.grounds(),
            failure: result.failure.as_ref(),
            second_thoughts: result.doubt.take(),
            stats: &result.stats,
            inputs: &options.inputs,
            judge_fault: examiner.judge_fault(),
            noticed: examiner.take_notes(),
            ran_out_of_time: self.left.time.is_zero(),
            was_cancelled: examiner.is_cancelled(),
        });
        tracing::debug!(?result.stats, ?verdict, ?notes, "searched");
        SearchResult { verdict, doubt, notes, slowest_pass: self.runner.slowest_pass, ..result }
    }
}
