//! The shrink loop: keeps the kind of failure, caps tries and time, and keeps the best so far.

use std::collections::HashSet;
use std::time::Duration;

use twotone_exec::Start;
use twotone_format::{Format, Size, Trial, shrink_text};
use twotone_problem::Case;
use twotone_text::Error;

use crate::draw::draw_in_process;
use crate::inference::Goal;
use crate::options::OnProgress;
use crate::{
    Examiner, Failure, Note, Outcome, Progress, SearchResult, Stream, Verdict, Wait, fingerprint,
};

const MOST_RUNS: u64 = 5_000;
const MOST_TIME: Duration = Duration::from_secs(20);

/// How many inputs are drawn when looking for a shorter failure anew, and how many of them run.
const FRESH_DRAWS: u64 = 1_500;
const FRESH_RUNS_WARM: usize = 300;
const FRESH_RUNS_COLD: usize = 30;

/// A reference that keeps crashing would make every step slow.
const MOST_FAULTS: usize = 20;

/// Replaces the result's failure by a confirmed one on a simpler input, if there is one. Whatever
/// goes wrong, the best failure so far stays.
pub(crate) fn shrink(
    examiner: &Examiner<'_>,
    seed: u64,
    on_progress: OnProgress<'_>,
    result: &mut SearchResult,
) {
    let (session, Some(failure)) = (examiner.session, &mut result.failure) else { return };
    let mut wait = match failure.kind {
        _ if failure.other_outcome.is_some() => return,
        Verdict::TimeLimit => return,
        Verdict::WrongAnswer => Wait::Long,
        // Only a wrong answer needs the right one.
        _ => Wait::ForValidity,
    };
    if session.problem.format.is_none() {
        if !session.relies_on_validator() {
            return;
        }
        on_progress(Progress::Inferring);
        session.infer_format_for(Goal::Shrinking(&failure.case.input));
    }
    let format = session.format().filter(|format| format.read(&failure.case.input).is_ok());
    let mut checks_each_step = false;
    loop {
        let (best, began, start) = (failure.clone(), session.clock().now(), examiner.start());
        let (runs, tried, faults) = Default::default();
        let mut shrinker = Shrinker {
            examiner,
            seed,
            on_progress,
            wait,
            checks_each_step,
            best,
            runs,
            began,
            tried,
            faults,
        };
        match format {
            Some(format) => while shrinker.minimise(format) && shrinker.search_shorter(format) {},
            None => _ = shrink_text(&failure.case.input, &mut |text| shrinker.attempt(text)),
        }
        result.shrink_runs += shrinker.runs;
        result.shrinking_fault = result.shrinking_fault.take().or(shrinker.faults.first().cloned());
        if shrinker.has_run_out() || result.shrinking_fault.is_some() {
            result.notes.insert(Note::ShrinkingStopped);
        }
        if shrinker.best.case.input == failure.case.input {
            return;
        }
        // The first failure is known to be fair, and so is kept if the cross-check is interrupted.
        if !checks_each_step && session.passes_cross_check(&shrinker.best.case.input) != Ok(true) {
            checks_each_step = true;
            continue;
        }
        match examiner.confirm(shrinker.best.clone()) {
            _ if examiner.session.interrupt.is_raised() => return *failure = shrinker.best,
            // The steps were taken on warm runs, which are no longer trusted.
            _ if examiner.start() != start => {}
            Ok(Some(shrunk)) => {
                result.notes.extend(format.is_none().then_some(Note::ShrunkWithoutFormat));
                return *failure = shrunk;
            }
            // The reference has rejected the result or crashed on it, so it must see each step.
            _ if wait == Wait::ForValidity => wait = Wait::Short,
            _ => return,
        }
    }
}

struct Shrinker<'a> {
    examiner: &'a Examiner<'a>,
    seed: u64,
    on_progress: OnProgress<'a>,
    wait: Wait,
    /// Whether each step is cross-checked, and not only the result.
    checks_each_step: bool,
    best: Failure,
    runs: u64,
    began: Duration,
    tried: HashSet<u128>,
    faults: Vec<Error>,
}

impl Shrinker<'_> {
    /// Edits the best input until no edit of it fails. Says whether the format could read it.
    fn minimise(&mut self, format: &Format) -> bool {
        let input = format.read(&self.best.case.input);
        input.map(|input| format.shrink(input, &mut |text| self.attempt(text))).is_ok()
    }

    /// Searches again among shorter inputs, the shortest first. Edits cannot get there when the
    /// failure needs a property that any deletion breaks, such as a balanced grid.
    fn search_shorter(&mut self, format: &Format) -> bool {
        let Ok(best) = format.read(&self.best.case.input) else { return false };
        let mut shorter = Vec::new();
        for index in (0..FRESH_DRAWS).take_while(|_| !self.must_stop()) {
            let size = if index % 4 == 3 { Size::Medium } else { Size::Tiny };
            let rng = &mut Stream::Shrinking.rng(self.seed, self.runs << 16 | index);
            let case = draw_in_process(self.examiner.session, size, index, rng).ok().flatten();
            shorter
                .extend(case.map(|it| it.input).filter(|it| it.len() < self.best.case.input.len()));
        }
        shorter.sort_by(|a, b| (a.len(), a).cmp(&(b.len(), b)));
        shorter.dedup();

        let runs =
            if self.examiner.start() == Start::Warm { FRESH_RUNS_WARM } else { FRESH_RUNS_COLD };
        for text in shorter.iter().step_by(shorter.len().div_ceil(runs).max(1)) {
            if format.read(text).is_ok_and(|input| format.is_simpler(&input, &best))
                && let trial @ (Trial::Fails | Trial::Stop) = self.attempt(text)
            {
                return matches!(trial, Trial::Fails);
            }
        }
        false
    }

    fn attempt(&mut self, text: &str) -> Trial {
        if self.must_stop() {
            return Trial::Stop;
        } else if !self.tried.insert(fingerprint(text)) {
            return Trial::Passes;
        }
        (self.on_progress)(Progress::Shrinking(self.best.case.input.len()));
        self.runs += 1;
        let case = Case { origin: self.best.case.origin, input: text.to_owned() };
        match self.examiner.examine(&case, self.wait) {
            Ok(Outcome::Failed(failure))
                if failure.kind == self.best.kind
                    && (!self.checks_each_step
                        || self.examiner.session.passes_cross_check(text) == Ok(true)) =>
            {
                self.best = *failure;
                return Trial::Fails;
            }
            Err(fault) if !self.examiner.session.interrupt.is_raised() => self.faults.push(fault),
            _ => {}
        }
        Trial::Passes
    }

    fn has_run_out(&self) -> bool {
        self.runs >= MOST_RUNS
            || self.examiner.session.clock().since(self.began) >= MOST_TIME
            || self.faults.len() >= MOST_FAULTS
    }

    fn must_stop(&self) -> bool {
        self.has_run_out() || self.examiner.session.interrupt.is_raised()
    }
}
