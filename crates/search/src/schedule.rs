//! The order of the cases.
//!
//! Earlier failures, stored tests and the smallest inputs open the search. Then rounds of small inputs
//! and rounds of large ones take turns. A case depends on the seed, its number and the results of
//! earlier batches, never on how many jobs run.

use std::ops::Range;
use std::time::Duration;

use rand::seq::IndexedRandom;
use twotone_exec::Start;
use twotone_format::{Format, Input, Size};
use twotone_problem::{Case, Origin};
use twotone_text::Result;

use crate::corpus::Corpus;
use crate::draw::{Stream, draw, draw_at_limits, unless_inferred};
use crate::{Inputs, Options, Pass, PlannedCase, SearchStats, Session, Wait};

/// The weights of the inputs that bridge the gap between medium ones and the limits.
const SIZE_STEPS: [usize; 6] = [1 << 10, 1 << 11, 1 << 12, 1 << 13, 1 << 14, 1 << 15];

/// The weights of the inputs that grow until the program is too slow for them, as powers of two.
const RUNGS: Range<u32> = 9..22;

/// How many of the kinds of input at the limits each rung has.
const KINDS_A_RUNG: usize = 4;

/// How many of the first cases at the limits are worth a long wait for the reference.
const MOST_RECHECKED: u64 = 6;

pub(crate) enum CaseSpec {
    /// Known in advance. It runs cold if it is a sample or a user's own input.
    Given(Case, Start),
    Stored(usize),
    Planned {
        index: usize,
        is_at_limits: bool,
        is_stored: bool,
    },
    /// From the generators alone.
    Generated(u64),
    Tiny(u64),
    Thin(u64),
    Medium(u64),
    Mutant(u64),
    SizeStep(u64),
    /// A kind of input at the limits, scaled down.
    Rung {
        kind: usize,
        weight: usize,
    },
    Limit(u64),
    /// A case at the limits again, with more time for the reference.
    Recheck(u64),
}

/// Rounds of inputs like those at the limits, each round twice as heavy as the last.
pub(crate) fn rungs() -> impl Iterator<Item = Vec<CaseSpec>> {
    RUNGS.map(|power| {
        (0..KINDS_A_RUNG).map(|kind| CaseSpec::Rung { kind, weight: 1 << power }).collect()
    })
}

/// How many cases make a round, which depends on what starting the program costs.
struct RoundSize {
    small_a_round: u64,
    /// As the bytes of input that a program gets through in the same time.
    start_cost: u64,
}

const WARM_ROUND: RoundSize = RoundSize { small_a_round: 400, start_cost: 4_000 };
const COLD_ROUND: RoundSize = RoundSize { small_a_round: 40, start_cost: 100_000 };

pub(crate) struct Schedule<'a> {
    session: &'a Session<'a>,
    options: &'a Options,
    round: RoundSize,
    batches: u64,
    generated: u64,
    small_drawn: u64,
    steps_drawn: u64,
    limits_drawn: u64,
    limit_bytes: u64,
    cases_at_last_round: Option<u64>,
    to_recheck: Vec<u64>,
    /// Whether the reference is too slow even for some small input.
    small_was_uncompared: bool,
    corpus: Corpus,
    to_mutate: Vec<Input>,
}

impl<'a> Schedule<'a> {
    pub(crate) fn new(session: &'a Session<'a>, options: &'a Options, start: Start) -> Self {
        Self {
            session,
            options,
            round: if start == Start::Warm { WARM_ROUND } else { COLD_ROUND },
            batches: 0,
            generated: 0,
            small_drawn: 0,
            steps_drawn: 0,
            limits_drawn: 0,
            limit_bytes: 0,
            cases_at_last_round: None,
            to_recheck: Vec::new(),
            small_was_uncompared: false,
            corpus: Corpus::default(),
            to_mutate: Vec::new(),
        }
    }

    pub(crate) fn next_batch(
        &mut self,
        stats: &SearchStats,
        elapsed: Duration,
    ) -> Option<Vec<CaseSpec>> {
        let options = self.options;
        let missing = options.cases.saturating_sub(stats.cases);
        if self.session.interrupt.is_raised() {
            return None;
        }
        let is_over = missing == 0
            || !self.generates()
            || (elapsed >= options.budget && self.limits_drawn > 0);
        // By then the sizes on the way to the limits have shown how the reference's time grows.
        if self.batches > 0
            && (is_over || self.batches == 5)
            && !self.to_recheck.is_empty()
            && !self.small_was_uncompared
        {
            return Some(self.to_recheck.drain(..).map(CaseSpec::Recheck).collect());
        }
        self.batches += 1;
        Some(match self.batches {
            _ if is_over => return None,
            1 => self.smallest(),
            batch if batch % 2 == 1 => self.large_round(missing),
            // A whole round without a new input: the problem has no more.
            _ if self.cases_at_last_round.replace(stats.cases) == Some(stats.cases) => return None,
            // Even a search of a dozen cases keeps a few for the limits.
            _ if self.limits_drawn == 0 => self.small_round(missing - missing / 3, stats),
            _ => self.small_round(missing.max(self.round.small_a_round / 4), stats),
        })
    }

    /// Whether there are any cases past the first batch.
    pub(crate) fn generates(&self) -> bool {
        self.session.generates() && matches!(self.options.inputs, Inputs::All(_))
    }

    /// The cases that need no format, and come before all others.
    pub(crate) fn opening(&mut self) -> Vec<CaseSpec> {
        let Session { problem, helpers, tests, .. } = self.session;
        let given = |origin| move |input| CaseSpec::Given(Case { origin, input }, Start::Cold);
        let saved = match &self.options.inputs {
            Inputs::Only(input) => {
                self.session.learn_stored_answers();
                return vec![given(Origin::Given)(input.clone())];
            }
            Inputs::Planned(cases) => {
                let spec = |(index, it): (usize, &PlannedCase)| CaseSpec::Planned {
                    index,
                    is_at_limits: it.is_at_limits,
                    is_stored: it.is_stored,
                };
                return cases.iter().enumerate().map(spec).collect();
            }
            Inputs::All(saved) => saved,
        };
        if !saved.is_empty() {
            self.session.learn_stored_answers();
        }
        let saved = saved.iter().filter_map(|text| problem.clean(text).ok());
        let samples = helpers.samples.iter().map(|sample| sample.input.clone());
        // So a plain failure does not wait for inference.
        let early = (self.round.small_a_round / 4).min(self.options.cases / 4);
        let generated =
            self.generator_round(if self.session.can_infer_format() { early } else { 0 });
        (saved.map(given(Origin::Saved)))
            .chain(samples.map(given(Origin::Sample)))
            .chain((0..tests.len()).map(CaseSpec::Stored))
            .chain(generated)
            .collect()
    }

    pub(crate) fn generator_round(&mut self, cases: u64) -> Vec<CaseSpec> {
        self.generated += cases;
        (self.generated - cases..self.generated).map(CaseSpec::Generated).collect()
    }

    pub(crate) fn smallest(&self) -> Vec<CaseSpec> {
        let Some(format) = self.session.format() else { return Vec::new() };
        let few = (self.round.small_a_round.min(self.options.cases) / 4).max(1) as usize;
        let case = |input| Case { origin: Origin::Smallest, input: format.write(&input) };
        format
            .smallest(few)
            .into_iter()
            .map(|input| CaseSpec::Given(case(input), Start::Warm))
            .collect()
    }

    pub(crate) fn small_round(&mut self, most: u64, stats: &SearchStats) -> Vec<CaseSpec> {
        let is_scarce = stats.inputs_rejected > 2 * stats.cases;
        if let Some(format) = self.session.format() {
            self.to_mutate = self.corpus.parents(format, &self.session.helpers.samples, is_scarce);
        }
        let first = self.small_drawn;
        self.small_drawn += self.round.small_a_round.min(most);
        let spec = |index| match (index / 8, index % 8) {
            (_, 1..6) if is_scarce && !self.to_mutate.is_empty() => {
                CaseSpec::Mutant(1 << 48 | index)
            }
            (cycle, place @ 0..5) => CaseSpec::Tiny(5 * cycle + place),
            (cycle, 5) => CaseSpec::Thin(cycle),
            (cycle, 6) => CaseSpec::Medium(cycle),
            (cycle, _) => CaseSpec::Mutant(cycle),
        };
        (first..self.small_drawn).map(spec).collect()
    }

    /// The share of the large ones in a fixed list of so many cases.
    pub(crate) fn large_cases(&self, cases: u64) -> Vec<CaseSpec> {
        let steps = (0..(cases / 40).min(24)).map(CaseSpec::SizeStep);
        steps.chain((0..(cases / 3).min(12)).map(CaseSpec::Limit)).collect()
    }

    /// About as much work as a small round, going by the sizes seen so far.
    fn large_round(&mut self, most: u64) -> Vec<CaseSpec> {
        let RoundSize { small_a_round, start_cost } = self.round;
        let mean_bytes = self.limit_bytes.checked_div(self.limits_drawn);
        let affordable =
            mean_bytes.map_or(4, |bytes| small_a_round * start_cost / (start_cost + bytes));
        let limits = affordable.clamp(2, small_a_round / 2).min(most);
        let has_gap = mean_bytes.is_some_and(|bytes| bytes > 4 * SIZE_STEPS[0] as u64);
        let steps = if has_gap { small_a_round / 10 } else { 0 };

        let limits = self.limits_drawn..self.limits_drawn + limits;
        let steps = self.steps_drawn..self.steps_drawn + steps;
        (self.limits_drawn, self.steps_drawn) = (limits.end, steps.end);
        steps.map(CaseSpec::SizeStep).chain(limits.map(CaseSpec::Limit)).collect()
    }

    /// `None` if the spec has no case.
    pub(crate) fn generate(&self, spec: &CaseSpec) -> Result<Option<Case>> {
        let (session, options) = (self.session, self.options);
        let rng = |stream: Stream, index| stream.rng(options.seed, index);
        let written = |origin, format: &Format, input| Case { origin, input: format.write(&input) };
        match (spec, session.format()) {
            (CaseSpec::Given(case, _), _) => Ok(Some(case.clone())),
            (&CaseSpec::Stored(index), _) => session.stored_case(index),
            (&CaseSpec::Planned { index, .. }, _) => Ok(match &options.inputs {
                Inputs::Planned(cases) => Some(cases[index].case.clone()),
                _ => None,
            }),
            (&CaseSpec::Generated(index), _) => {
                let call = session.call(Wait::Short);
                session.helpers.generate(
                    Size::Tiny,
                    index,
                    &mut rng(Stream::Generator, index),
                    call,
                )
            }
            (&CaseSpec::Tiny(index), _) => {
                draw(session, Size::Tiny, index, &mut rng(Stream::Tiny, index))
            }
            (&CaseSpec::Thin(index), _) => {
                let rng = &mut rng(Stream::Thin, index);
                let thin =
                    session.problem.generators.iter().find_map(|it| it.generate_thin(index, rng));
                thin.map_or_else(|| draw(session, Size::Tiny, index, rng), |case| Ok(Some(case)))
            }
            (&CaseSpec::Medium(index), _) => {
                draw(session, Size::Medium, index, &mut rng(Stream::Medium, index))
            }
            (&CaseSpec::Limit(index) | &CaseSpec::Recheck(index), _) => {
                draw_at_limits(session, index, &mut rng(Stream::Limit, index))
            }
            (&CaseSpec::SizeStep(index), Some(format)) => {
                let weight = SIZE_STEPS[index as usize % SIZE_STEPS.len()];
                let input = format.generate_within(weight, &mut rng(Stream::SizeStep, index));
                Ok(unless_inferred(session, input)?
                    .map(|input| written(Origin::Random, format, input)))
            }
            (&CaseSpec::Rung { kind, weight }, Some(format)) => {
                let rng = &mut rng(Stream::Rung, (weight + kind) as u64);
                let input = format.limit_case_within(kind, weight, rng);
                Ok(unless_inferred(session, input)?
                    .map(|input| written(Origin::Random, format, input)))
            }
            (&CaseSpec::Mutant(index), Some(format)) => {
                let rng = &mut rng(Stream::Mutant, index);
                let mutant = self.to_mutate.choose(rng).and_then(|input| format.mutate(input, rng));
                Ok(mutant.map(|input| written(Origin::Mutation, format, input)))
            }
            (CaseSpec::SizeStep(_) | CaseSpec::Rung { .. } | CaseSpec::Mutant(_), None) => Ok(None),
        }
    }

    /// Takes note of a passed case, in case order.
    pub(crate) fn learn(&mut self, spec: &CaseSpec, input: String, pass: Pass) {
        let was_cut_short = !pass.was_compared && self.session.has_reference();
        match *spec {
            CaseSpec::Limit(index) => {
                self.limit_bytes += input.len() as u64;
                self.to_recheck.extend((was_cut_short && index < MOST_RECHECKED).then_some(index));
            }
            CaseSpec::Tiny(_) | CaseSpec::Medium(_) => self.small_was_uncompared |= was_cut_short,
            _ => {}
        }
        self.corpus.add(input, pass.first_word);
    }
}
