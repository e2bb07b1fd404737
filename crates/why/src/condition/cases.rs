//! Makes and runs the inputs that conditions are held to.

use std::collections::HashSet;
use std::sync::Arc;
use std::time::Duration;

use rand::RngExt;
use rand::seq::{IndexedRandom, IteratorRandom};
use twotone_format::{Format, Input, Rng, Size};
use twotone_problem::{self as problem, Origin};
use twotone_search::{
    Examiner, Expected, Failure, Options, Outcome, Stream, Verdict, Wait, in_parallel,
};

use super::atom::{Atom, Facts};

const BATCH: usize = 16;
/// So many inputs are made for each one that is wanted, before giving up.
const ATTEMPTS: usize = 24;
/// The problem may reject most of what a drafted format makes.
const MAX_TRIES_A_CASE: usize = 8;
const MAX_BYTES: usize = 64 << 10;
/// The weights of the drawn inputs that are not tiny.
const WEIGHTS: [usize; 6] = [12, 24, 24, 60, 150, 600];
/// What a run gets beyond a few times what the counterexample took.
const PATIENCE: Duration = Duration::from_millis(250);

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Source {
    /// The search or the shrinker saw it fail.
    Search,
    Tiny,
    Larger,
    /// An edit or two away from a failing input.
    Mutant,
}

pub(super) struct Case {
    pub(super) facts: Facts,
    pub(super) fails: bool,
    pub(super) wrong_output: Option<String>,
    pub(super) source: Source,
    /// Whether it was picked for breaking an atom, and so says nothing of how many inputs do.
    pub(super) is_aimed: bool,
    parsed: Input,
}

impl Case {
    pub(super) fn is_drawn(&self) -> bool {
        matches!(self.source, Source::Tiny | Source::Larger)
    }

    pub(super) fn meets(&self, atom: &Atom) -> bool {
        atom.holds(&self.facts)
    }
}

pub(super) struct Cases<'a> {
    /// The counterexample is the first.
    pub(super) all: Vec<Case>,
    /// How many were made and put to the problem, which may have rejected them.
    pub(super) tried: usize,
    examiner: &'a Examiner<'a>,
    format: &'a Format,
    jobs: usize,
    rng: Rng,
    seen: HashSet<String>,
    patience: Duration,
    began: Duration,
    timeout: Duration,
}

impl<'a> Cases<'a> {
    /// `None` if the counterexample is too large, or the format does not fit it.
    pub(super) fn new(
        examiner: &'a Examiner<'a>,
        format: &'a Format,
        counterexample: &Failure,
        options: &Options,
        timeout: Duration,
    ) -> Option<Self> {
        let mut cases = Self {
            all: Vec::new(),
            tried: 0,
            examiner,
            format,
            jobs: options.jobs,
            rng: Stream::Condition.rng(options.seed, 0),
            seen: HashSet::new(),
            patience: PATIENCE + 4 * counterexample.run.cpu,
            began: examiner.session.clock().now(),
            timeout,
        };
        cases.recall(counterexample)?;
        examiner.failures().iter().for_each(|failure| _ = cases.recall(failure));
        Some(cases)
    }

    fn recall(&mut self, failure: &Failure) -> Option<()> {
        let input = Some(&failure.case.input).filter(|it| it.len() <= MAX_BYTES)?;
        let case = self.unjudged(self.format.read(input).ok()?, Source::Search)?;
        // It may have been found unfair since.
        let answer = self.answer(input)?;
        self.seen.insert(case.facts.input.clone());
        let facts = Facts { answer, ..case.facts };
        self.all.push(Case { facts, fails: true, wrong_output: wrong_output(failure), ..case });
        Some(())
    }

    pub(super) fn failing(&self) -> impl Iterator<Item = &Case> {
        self.all.iter().filter(|case| case.fails)
    }

    /// Whether there are fewer cases than `most`, and this share of the time is not yet gone.
    pub(super) fn can_go_on(&self, most: usize, share: f64) -> bool {
        self.all.len() < most && self.tried < most * MAX_TRIES_A_CASE && !self.has_used(share)
    }

    fn has_used(&self, share: f64) -> bool {
        let session = self.examiner.session;
        session.interrupt.is_raised()
            || session.clock().since(self.began) >= self.timeout.mul_f64(share)
    }

    /// Runs some new inputs of all kinds. Says whether there were any.
    pub(super) fn explore(&mut self) -> bool {
        self.run_batch(None)
    }

    /// Runs some new inputs that break the atom. Says whether there were any, or could not tell.
    pub(super) fn refute(&mut self, atom: &Atom) -> bool {
        self.run_batch(Some(atom)) || self.has_used(1.0)
    }

    fn run_batch(&mut self, target: Option<&Atom>) -> bool {
        let batch = Vec::from_iter((0..BATCH).filter_map(|index| self.propose(index, target)));
        let judge = |index: usize| self.judge(&batch[index].facts.input);
        let verdicts = in_parallel(batch.len(), self.jobs, judge, |_| false);
        let count = batch.len();
        self.tried += count;
        self.all.extend(batch.into_iter().zip(verdicts).filter_map(|(case, verdict)| {
            let (answer, failure) = verdict?;
            let (fails, wrong_output) =
                (failure.is_some(), failure.as_deref().and_then(wrong_output));
            Some(Case { facts: Facts { answer, ..case.facts }, fails, wrong_output, ..case })
        }));
        count > 0
    }

    fn propose(&mut self, index: usize, target: Option<&Atom>) -> Option<Case> {
        use Source::{Larger, Mutant, Tiny};
        let source = [Mutant, Tiny, Mutant, Larger][index % 4];
        let case = (0..ATTEMPTS).find_map(|_| {
            let input = (!self.has_used(1.0)).then(|| self.make(source))??;
            let case = self.unjudged(input, source)?;
            let misses = target.is_some_and(|atom| !atom.is_about_answer() && case.meets(atom));
            (!misses).then_some(case)
        })?;
        self.seen.insert(case.facts.input.clone());
        Some(Case { is_aimed: target.is_some(), ..case })
    }

    fn make(&mut self, source: Source) -> Option<Input> {
        let (format, rng) = (self.format, &mut self.rng);
        let weight = *WEIGHTS.choose(rng)?;
        match source {
            Source::Tiny => format.generate(Size::Tiny, rng).ok(),
            // Where most inputs are rejected, an edit of an accepted one has better odds.
            Source::Larger if self.tried > 2 * self.all.len() => {
                let passing = self.all.iter().filter(|case| !case.fails).choose(rng);
                format.mutate(&passing.or(self.all.first())?.parsed, rng)
            }
            Source::Larger if rng.random_ratio(1, 4) => {
                format.limit_case_within(rng.random_range(0..64), weight, rng).ok()
            }
            Source::Larger => format.generate_within(weight, rng).ok(),
            Source::Search | Source::Mutant => {
                // The lighter of two, since an edit of a small input changes more of it.
                let mut pick = || self.all.iter().filter(|case| case.fails).choose(rng);
                let parents = [pick()?, pick()?];
                format.mutate(&parents.iter().min_by_key(|it| it.facts.input.len())?.parsed, rng)
            }
        }
    }

    /// `None` if the input is not new, or too large.
    fn unjudged(&self, parsed: Input, source: Source) -> Option<Case> {
        let input = self.format.write(&parsed);
        (input.len() <= MAX_BYTES && !self.seen.contains(&input)).then(|| Case {
            facts: Facts { input, values: self.format.values(&parsed), answer: Arc::default() },
            fails: false,
            wrong_output: None,
            source,
            is_aimed: false,
            parsed,
        })
    }

    fn answer(&self, input: &str) -> Option<Arc<str>> {
        match self.examiner.session.expected(input, Wait::Short) {
            Ok(Expected::Answer(answer)) => Some(answer),
            _ => None,
        }
    }

    /// The right answer, and the failure if there is one. `None` if nothing was learnt.
    fn judge(&self, input: &str) -> Option<(Arc<str>, Option<Box<Failure>>)> {
        let answer = (!self.has_used(1.0)).then(|| self.answer(input))??;
        let case = problem::Case { origin: Origin::Mutation, input: input.to_owned() };
        match self.examiner.examine_within(&case, self.patience).ok()? {
            Outcome::Passed(pass) if pass.was_compared => Some((answer, None)),
            // It was not given its whole time.
            Outcome::Failed(failure) if failure.kind == Verdict::TimeLimit => None,
            Outcome::Failed(failure) => Some((answer, Some(failure))),
            _ => None,
        }
    }
}

fn wrong_output(failure: &Failure) -> Option<String> {
    let output = String::from_utf8_lossy(&failure.run.stdout);
    (failure.kind == Verdict::WrongAnswer).then(|| output.into_owned())
}
