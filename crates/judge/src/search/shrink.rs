//! The shrink loop: keeps the kind of failure, caps tries and time, and keeps the best so far.

use std::collections::HashSet;
use std::hash::{BuildHasher, RandomState};
use std::time::{Duration, Instant};

use twotone_format::{Format, Input, Size, Trial};
use twotone_text::Result;

use super::draw::Stream;
use super::examine::{Examiner, Suspected};
use super::{Failure, Progress, Verdict, draw};
use crate::program::Start;
use crate::{Case, Effort};

const MOST_RUNS: u64 = 5_000;
const MOST_TIME: Duration = Duration::from_secs(20);

/// How many inputs are drawn when looking for a smaller failure afresh, and how many of them run.
const FRESH_DRAWS: u64 = 1_500;
const FRESH_RUNS_WARM: usize = 300;
const FRESH_RUNS_COLD: usize = 30;

/// Replaces `failure` by a confirmed one on a simpler input, if there is one.
pub(super) fn shrink(examiner: &Examiner<'_>, failure: &mut Failure) -> Result<()> {
    match failure.kind {
        _ if failure.other_outcome.is_some() => Ok(()),
        Verdict::TimeLimit => Ok(()),
        Verdict::WrongAnswer => shrink_with(examiner, failure, Effort::Steady),
        // Only a wrong answer needs the right one.
        _ => shrink_with(examiner, failure, Effort::Screen),
    }
}

fn shrink_with(examiner: &Examiner<'_>, failure: &mut Failure, effort: Effort) -> Result<()> {
    let Some(format) = examiner.search.problem.format() else { return Ok(()) };
    let start = examiner.start();
    let mut shrinker = Shrinker {
        examiner,
        format,
        start,
        effort,
        best: failure.clone(),
        runs: 0,
        began: Instant::now(),
        hasher: RandomState::new(),
        tried: HashSet::new(),
    };
    shrinker.descend()?;
    while shrinker.find_afresh()? {
        shrinker.descend()?;
    }

    failure.shrink_runs += shrinker.runs;
    failure.shrinking_ran_out = shrinker.has_run_out();
    let best = shrinker.best;
    if best.case.input == failure.case.input {
        return Ok(());
    }
    let shrunk = match examiner.confirm(Suspected { failure: Box::new(best.clone()), start }) {
        _ if examiner.search.interrupt.is_raised() => best,
        Ok(_) if examiner.start() != start => return shrink_with(examiner, failure, effort),
        Ok(Some(shrunk)) => *shrunk,
        // The reference has rejected the result, so it must see each step after all.
        Ok(None) if effort == Effort::Screen => {
            return shrink_with(examiner, failure, Effort::Glance);
        }
        Ok(None) => return Ok(()),
        Err(error) => return Err(error),
    };
    let Failure { original_bytes, shrink_runs, shrinking_ran_out, .. } = *failure;
    *failure = Failure { original_bytes, shrink_runs, shrinking_ran_out, ..shrunk };
    Ok(())
}

struct Shrinker<'a> {
    examiner: &'a Examiner<'a>,
    format: &'a Format,
    start: Start,
    effort: Effort,
    best: Failure,
    runs: u64,
    began: Instant,
    hasher: RandomState,
    tried: HashSet<u64>,
}

impl Shrinker<'_> {
    /// Edits the best input until no edit of it fails.
    fn descend(&mut self) -> Result<()> {
        let mut broken = Ok(());
        self.format.shrink(self.best_input()?, &mut |text| {
            self.attempt(text).unwrap_or_else(|error| {
                broken = Err(error);
                Trial::Stop
            })
        });
        broken
    }

    /// Searches again among shorter inputs, the shortest first. Edits cannot get there when the
    /// failure needs a property that any deletion breaks, such as a balanced grid.
    fn find_afresh(&mut self) -> Result<bool> {
        let search = self.examiner.search;
        let mut shorter = Vec::new();
        // A user's generator is a process a draw, and takes no size.
        let draws = if self.best.case.origin == "generator" { 0 } else { FRESH_DRAWS };
        for index in (0..draws).take_while(|_| !self.must_stop()) {
            let size = if index % 4 == 3 { Size::Medium } else { Size::Tiny };
            let rng = &mut Stream::Shrinking.rng(search.options.seed, self.runs << 16 | index);
            let Ok(Some(case)) = draw(search.problem, size, index, rng) else { continue };
            if case.input.len() < self.best.case.input.len() {
                shorter.push(case.input);
            }
        }
        shorter.sort_by(|a, b| (a.len(), a).cmp(&(b.len(), b)));
        shorter.dedup();

        let best = self.best_input()?;
        let runs = if self.start == Start::Warm { FRESH_RUNS_WARM } else { FRESH_RUNS_COLD };
        for text in shorter.iter().step_by(shorter.len().div_ceil(runs).max(1)) {
            if self.format.read(text).is_ok_and(|input| self.format.is_simpler(&input, &best))
                && let trial @ (Trial::Fails | Trial::Stop) = self.attempt(text)?
            {
                return Ok(matches!(trial, Trial::Fails));
            }
        }
        Ok(false)
    }

    fn attempt(&mut self, text: &str) -> Result<Trial> {
        if self.must_stop() {
            return Ok(Trial::Stop);
        } else if !self.tried.insert(self.hasher.hash_one(text)) {
            return Ok(Trial::Passes);
        }
        (self.examiner.search.progress)(Progress::Shrinking(self.best.case.input.len()));
        self.runs += 1;
        let case = Case { origin: self.best.case.origin, input: text.to_owned() };
        match self
            .examiner
            .examine(&case, self.start, self.effort)
            .map(|outcome| outcome.into_failure())
        {
            Ok(Some(failure)) if failure.kind == self.best.kind => {
                self.best = *failure;
                Ok(Trial::Fails)
            }
            Err(error) if !self.examiner.search.interrupt.is_raised() => Err(error),
            _ => Ok(Trial::Passes),
        }
    }

    fn has_run_out(&self) -> bool {
        self.runs >= MOST_RUNS || self.began.elapsed() >= MOST_TIME
    }

    fn must_stop(&self) -> bool {
        self.has_run_out() || self.examiner.search.interrupt.is_raised()
    }

    fn best_input(&self) -> Result<Input> {
        self.format.read(&self.best.case.input)
    }
}
