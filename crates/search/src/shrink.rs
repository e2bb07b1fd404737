//! The shrink loop: keeps the kind of failure, caps tries and time, and keeps the best so far.

use std::collections::HashSet;
use std::time::Duration;

use twotone_exec::Start;
use twotone_format::{Format, ShrinkOutcome, Size, shrink_text};
use twotone_problem::Case;
use twotone_text::{Error, Result};

use crate::budget::{SHRINK_TIMEOUT, TIMEOUT_SHRINK_TIMEOUT};
use crate::draw::draw_in_process;
use crate::examine::Conditions;
use crate::inference::Goal;
use crate::options::OnProgress;
use crate::phases::quick_run_time;
use crate::{
    Examiner, Failure, Note, Options, Outcome, Progress, SearchResult, Session, Stream, Verdict,
    Wait, fingerprint,
};

const MAX_RUNS: u64 = 5_000;

/// How many inputs are drawn when looking for a shorter failure anew, and how many of them run.
const FRESH_DRAWS: u64 = 1_500;
const FRESH_RUNS_WARM: usize = 300;
const FRESH_RUNS_COLD: usize = 30;

/// A reference that keeps crashing would make every step slow.
const MAX_FAULTS: usize = 20;

/// Replaces the result's failure by a confirmed one on a simpler input, if there is one. Whatever
/// goes wrong, the best failure so far stays.
pub(crate) fn shrink(
    examiner: &Examiner<'_>,
    options: &Options,
    on_progress: OnProgress<'_>,
    result: &mut SearchResult,
) -> Result<()> {
    let session = examiner.session;
    let can_shrink = |failure: &Failure| {
        // An edited input is only as fair as the format is right.
        let stays_fair = failure.case.origin.is_from_format() || session.format_doubt().is_none();
        let can_edit = session.format().is_some() || session.relies_on_validator();
        let is_worth_it = failure.kind != Verdict::TimeLimit || failure.is_tiny_timeout();
        can_edit && stays_fair && is_worth_it && failure.verdict() != Verdict::Flaky
    };
    if !result.failure.as_ref().is_some_and(can_shrink) {
        return Ok(());
    }
    // A validator may turn out not to work.
    session.verify_helpers()?;
    if result.failure.as_ref().is_some_and(can_shrink) {
        shrink_until_confirmed(examiner, options.seed, on_progress, result);
    }
    Ok(())
}

fn shrink_until_confirmed(
    examiner: &Examiner<'_>,
    seed: u64,
    on_progress: OnProgress<'_>,
    result: &mut SearchResult,
) {
    let (session, Some(failure)) = (examiner.session, &mut result.failure) else { return };
    // Only a wrong answer needs the right one.
    let mut wait =
        if failure.kind == Verdict::WrongAnswer { Wait::Long } else { Wait::ForValidity };
    if session.can_infer_format() {
        on_progress(Progress::Inferring);
        session.infer_format_for(Goal::Shrinking(&failure.case.input));
    }
    let format = session.format().filter(|format| format.read(&failure.case.input).is_ok());
    if format.is_none() && !session.relies_on_validator() {
        return;
    }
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
        if (shrinker.has_run_out() && !shrinker.is_timeout()) || result.shrinking_fault.is_some() {
            examiner.note(Note::ShrinkingStopped);
        }
        if shrinker.best.case.input == failure.case.input {
            return;
        }
        // The first failure is known to be fair, and so is kept if the cross-check is interrupted.
        if !checks_each_step && is_fair(session, &shrinker.best) != Ok(true) {
            checks_each_step = true;
            continue;
        }
        match examiner.confirm(shrinker.best.clone()) {
            _ if examiner.session.interrupt.is_raised() => return *failure = shrinker.best,
            // The steps were taken on warm runs, which are no longer trusted.
            _ if examiner.start() != start => {}
            Ok(Some(shrunk)) if failure.may_be_invalid || !shrunk.may_be_invalid => {
                if format.is_none() {
                    examiner.note(Note::ShrunkWithoutFormat);
                }
                return *failure = Failure { recipe: failure.recipe.take(), ..shrunk };
            }
            // The reference has rejected the result or crashed on it, so it must see each step.
            _ if wait == Wait::ForValidity && failure.kind != Verdict::TimeLimit => {
                wait = Wait::Short
            }
            _ => return,
        }
    }
}

/// An edited input is a made-up one, wherever the first came from.
fn is_fair(session: &Session<'_>, failure: &Failure) -> Result<bool> {
    session.bears_out(failure, true)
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
                && let outcome @ (ShrinkOutcome::Fails | ShrinkOutcome::Stop) = self.attempt(text)
            {
                return matches!(outcome, ShrinkOutcome::Fails);
            }
        }
        false
    }

    fn attempt(&mut self, text: &str) -> ShrinkOutcome {
        if self.must_stop() {
            return ShrinkOutcome::Stop;
        } else if !self.tried.insert(fingerprint(text)) {
            return ShrinkOutcome::Passes;
        }
        (self.on_progress)(Progress::Shrinking(self.best.case.input.len()));
        self.runs += 1;
        let case = Case { origin: self.best.case.origin, input: text.to_owned() };
        // A tiny input that outlasts this is taken to time out. The result is confirmed in full.
        let run_time = self.is_timeout().then(|| quick_run_time(self.examiner.start()));
        match self
            .examiner
            .examine_under(&case, Conditions { wait: self.wait, is_cold: false, run_time })
        {
            Ok(Outcome::Failed(failure))
                if failure.kind == self.best.kind
                    && (!self.checks_each_step
                        || is_fair(self.examiner.session, &failure) == Ok(true)) =>
            {
                self.best = *failure;
                return ShrinkOutcome::Fails;
            }
            Err(fault) if !self.examiner.session.interrupt.is_raised() => self.faults.push(fault),
            _ => {}
        }
        ShrinkOutcome::Passes
    }

    fn is_timeout(&self) -> bool {
        self.best.kind == Verdict::TimeLimit
    }

    fn has_run_out(&self) -> bool {
        let timeout = if self.is_timeout() { TIMEOUT_SHRINK_TIMEOUT } else { SHRINK_TIMEOUT };
        self.runs >= MAX_RUNS
            || self.examiner.session.clock().since(self.began) >= timeout
            || self.faults.len() >= MAX_FAULTS
    }

    fn must_stop(&self) -> bool {
        self.has_run_out() || self.examiner.session.interrupt.is_raised()
    }
}
