//! The cases that the phases draw, each with its number.
//!
//! A case depends on the seed, its number and the results of earlier rounds, never on how many jobs
//! run.

use std::ops::Range;

use rand::seq::IndexedRandom;
use twotone_exec::Start;
use twotone_format::{Format, Input, Recipe, Scale, Size};
use twotone_problem::{Case, Origin};
use twotone_text::Result;

use crate::breeding::{Aim, Breeding};
use crate::corpus::Corpus;
use crate::draw::{Stream, draw, draw_at_limits, has_shapes, is_at_limits, unless_drafted};
use crate::{Inputs, Options, Pass, PlannedCase, Session, Wait};

/// The weights of the inputs between medium ones and the limits, as powers of two.
const LARGE_WEIGHTS: Range<u64> = 10..16;

/// The weights of the inputs that grow until the program is too slow for them, as powers of two.
const GROWING_WEIGHTS: Range<u32> = 9..22;

/// How many of the kinds of input at the limits are drawn at each growing weight.
const GROWING_KINDS: usize = 4;

/// How many of the first cases at the limits are worth a long wait for the reference.
const MAX_RECHECKED: u64 = 6;

/// How many inputs that passed warm are run cold as well.
const COLD_CHECKS: usize = 3;

pub(crate) enum CaseSpec {
    Known(Case),
    Stored(usize),
    Planned(usize),
    /// From the generators alone.
    Generated(u64),
    Tiny(u64),
    Thin(u64),
    Medium(u64),
    Mutant(u64),
    /// An input of this weight: a random one, or a kind of input at the limits scaled down.
    Scaled {
        weight: usize,
        kind: Option<usize>,
        index: u64,
    },
    Limit(u64),
    /// The recipe of this number, at this weight or else at the limits.
    Bred(usize, Option<usize>),
}

/// Rounds of inputs like those at the limits, each round twice as heavy as the last.
pub(crate) fn growing_rounds() -> impl Iterator<Item = Vec<CaseSpec>> {
    GROWING_WEIGHTS.map(|power| 1 << power).map(|weight| {
        let spec =
            |kind| CaseSpec::Scaled { weight, kind: Some(kind), index: (weight + kind) as u64 };
        (0..GROWING_KINDS).map(spec).collect()
    })
}

fn large(index: u64) -> CaseSpec {
    let Range { start, end } = LARGE_WEIGHTS;
    CaseSpec::Scaled { weight: 1 << (start + index % (end - start)), kind: None, index }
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
    drawn: Drawn,
    acceptances: u64,
    rejections: u64,
    limit_bytes: u64,
    uncompared_limits: Vec<u64>,
    /// Whether the reference is too slow even for some small input.
    small_was_uncompared: bool,
    corpus: Corpus,
    to_mutate: Vec<Input>,
    breeding: Breeding,
}

/// How many of each kind.
#[derive(Default)]
struct Drawn {
    generated: u64,
    small: u64,
    large: u64,
    limits: u64,
    generations: u64,
}

/// The next so many numbers after those that were `drawn`.
fn next(drawn: &mut u64, count: u64) -> Range<u64> {
    *drawn += count;
    *drawn - count..*drawn
}

impl<'a> Schedule<'a> {
    pub(crate) fn new(session: &'a Session<'a>, options: &'a Options, start: Start) -> Self {
        Self {
            session,
            options,
            round: if start == Start::Warm { WARM_ROUND } else { COLD_ROUND },
            drawn: Drawn::default(),
            acceptances: 0,
            rejections: 0,
            limit_bytes: 0,
            uncompared_limits: Vec::new(),
            small_was_uncompared: false,
            corpus: Corpus::default(),
            to_mutate: Vec::new(),
            breeding: Breeding::default(),
        }
    }

    /// The user's own input, or else the earlier failures and the samples.
    pub(crate) fn samples(&self) -> Vec<CaseSpec> {
        let Session { problem, helpers, .. } = self.session;
        let known = |origin| move |input| CaseSpec::Known(Case { origin, input });
        let saved = match &self.options.inputs {
            Inputs::Only(input) => {
                self.session.learn_stored_answers();
                return vec![known(Origin::Given)(input.clone())];
            }
            Inputs::Planned(_) => return Vec::new(),
            Inputs::All(saved) => saved,
        };
        if !saved.is_empty() {
            self.session.learn_stored_answers();
        }
        let saved = saved.iter().filter_map(|text| problem.clean(text).ok());
        let samples = helpers.samples.iter().map(|sample| sample.input.clone());
        saved.map(known(Origin::Saved)).chain(samples.map(known(Origin::Sample))).collect()
    }

    pub(crate) fn stored(&self) -> Vec<CaseSpec> {
        let is_wanted = matches!(self.options.inputs, Inputs::All(_));
        (0..self.session.tests.len()).filter(|_| is_wanted).map(CaseSpec::Stored).collect()
    }

    pub(crate) fn planned(&self, are_stored: bool) -> Vec<CaseSpec> {
        let cases = self.plan().iter().enumerate();
        cases
            .filter(|(_, it)| it.is_stored == are_stored)
            .map(|(it, _)| CaseSpec::Planned(it))
            .collect()
    }

    fn plan(&self) -> &[PlannedCase] {
        if let Inputs::Planned(cases) = &self.options.inputs { cases } else { &[] }
    }

    /// One generator's turns among the first inputs of them all.
    pub(crate) fn first_of_generator(&mut self, index: usize) -> Vec<CaseSpec> {
        self.drawn.generated = self.few();
        let turns = (index as u64..self.few()).step_by(self.session.problem.generators.len());
        turns.map(CaseSpec::Generated).collect()
    }

    pub(crate) fn generated(&mut self, cases: u64) -> Vec<CaseSpec> {
        next(&mut self.drawn.generated, cases).map(CaseSpec::Generated).collect()
    }

    /// How many cases a phase gets that only opens the search.
    fn few(&self) -> u64 {
        self.round.small_a_round.min(self.options.budget.cases) / 4
    }

    pub(crate) fn smallest(&self) -> Vec<CaseSpec> {
        let Some(format) = self.session.format() else { return Vec::new() };
        let case = |input| Case { origin: Origin::Smallest, input: format.write(&input) };
        format
            .smallest(self.few().max(1) as usize)
            .into_iter()
            .map(case)
            .map(CaseSpec::Known)
            .collect()
    }

    pub(crate) fn small_round(&mut self, most: u64) -> Vec<CaseSpec> {
        let is_scarce = self.rejections > 2 * self.acceptances;
        if let Some(format) = self.session.format() {
            self.to_mutate = self.corpus.parents(format, &self.session.helpers.samples, is_scarce);
        }
        let indices = next(&mut self.drawn.small, self.round.small_a_round.min(most));
        let spec = |index| match (index / 8, index % 8) {
            (_, 1..6) if is_scarce && !self.to_mutate.is_empty() => {
                CaseSpec::Mutant(1 << 48 | index)
            }
            (cycle, place @ 0..5) => CaseSpec::Tiny(5 * cycle + place),
            (cycle, 5) => CaseSpec::Thin(cycle),
            (cycle, 6) => CaseSpec::Medium(cycle),
            (cycle, _) => CaseSpec::Mutant(cycle),
        };
        indices.map(spec).collect()
    }

    /// The share of the large ones in a fixed list of so many cases.
    pub(crate) fn large_cases(&self, cases: u64) -> Vec<CaseSpec> {
        let large = (0..(cases / 40).min(24)).map(large);
        large.chain((0..(cases / 3).min(12)).map(CaseSpec::Limit)).collect()
    }

    /// Empty unless inputs at the limits are far larger than medium ones.
    pub(crate) fn large_round(&mut self) -> Vec<CaseSpec> {
        let has_gap = self.mean_limit_bytes().is_some_and(|it| it > 4 << LARGE_WEIGHTS.start);
        let count = if has_gap { self.round.small_a_round / 10 } else { 0 };
        next(&mut self.drawn.large, count).map(large).collect()
    }

    /// About as much work as a small round, going by the sizes seen so far.
    pub(crate) fn limits_round(&mut self, most: u64) -> Vec<CaseSpec> {
        let RoundSize { small_a_round, start_cost } = self.round;
        let affordable = self
            .mean_limit_bytes()
            .map_or(4, |bytes| small_a_round * start_cost / (start_cost + bytes));
        let count = affordable.clamp(2, small_a_round / 2).min(most);
        next(&mut self.drawn.limits, count).map(CaseSpec::Limit).collect()
    }

    fn mean_limit_bytes(&self) -> Option<u64> {
        self.limit_bytes.checked_div(self.drawn.limits)
    }

    pub(crate) fn uncompared_limits(&mut self) -> Vec<CaseSpec> {
        let has_hope = !self.small_was_uncompared;
        self.uncompared_limits.drain(..).filter(|_| has_hope).map(CaseSpec::Limit).collect()
    }

    pub(crate) fn next_generation(&mut self, weight: usize) -> Vec<CaseSpec> {
        let Some(format) = self.session.format() else { return Vec::new() };
        let rng = &mut Stream::Breeding
            .rng(self.options.seed, next(&mut self.drawn.generations, 1).start);
        let recipes = self.breeding.next_generation(format, rng);
        recipes.into_iter().map(|it| CaseSpec::Bred(it, Some(weight))).collect()
    }

    /// The best so many recipes for each aim, at this weight or else at the limits.
    pub(crate) fn finalists(&self, aims: &[(Aim, usize)], weight: Option<usize>) -> Vec<CaseSpec> {
        self.breeding.finalists(aims).into_iter().map(|it| CaseSpec::Bred(it, weight)).collect()
    }

    /// How a spec's input can be made at other sizes, if it can.
    pub(crate) fn recipe(&self, spec: &CaseSpec) -> Option<Recipe> {
        let rng = |stream: Stream, index| stream.rng(self.options.seed, index);
        self.session.format()?;
        match *spec {
            CaseSpec::Bred(number, _) => Some(self.breeding.recipe(number).clone()),
            CaseSpec::Limit(index) if !has_shapes(self.session) => {
                Some(Recipe::of_limit_case(index as usize, rng(Stream::Limit, index)))
            }
            CaseSpec::Scaled { kind: Some(kind), index, .. } => {
                Some(Recipe::of_limit_case(kind, rng(Stream::Growing, index)))
            }
            _ => None,
        }
    }

    pub(crate) fn varied_passes(&self) -> Vec<CaseSpec> {
        self.corpus.varied(COLD_CHECKS).into_iter().map(CaseSpec::Known).collect()
    }

    pub(crate) fn is_at_limits(&self, spec: &CaseSpec, case: &Case) -> bool {
        match *spec {
            CaseSpec::Limit(_) | CaseSpec::Bred(_, None) => {
                is_at_limits(case) && self.session.knows_limits()
            }
            CaseSpec::Planned(index) => self.plan()[index].is_at_limits,
            _ => false,
        }
    }

    /// `None` if the spec has no case.
    pub(crate) fn generate(&self, spec: &CaseSpec) -> Result<Option<Case>> {
        let (session, options) = (self.session, self.options);
        let rng = |stream: Stream, index| stream.rng(options.seed, index);
        let written = |origin, format: &Format, input| Case { origin, input: format.write(&input) };
        match (spec, session.format()) {
            (CaseSpec::Known(case), _) => Ok(Some(case.clone())),
            (&CaseSpec::Stored(index), _) => session.stored_case(index),
            (&CaseSpec::Planned(index), _) => Ok(Some(self.plan()[index].case.clone())),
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
            (&CaseSpec::Limit(index), _) => {
                draw_at_limits(session, index, &mut rng(Stream::Limit, index))
            }
            (&CaseSpec::Scaled { weight, kind, index }, Some(format)) => {
                let input = match kind {
                    Some(kind) => {
                        format.limit_case_within(kind, weight, &mut rng(Stream::Growing, index))
                    }
                    None => format.generate_within(weight, &mut rng(Stream::Large, index)),
                };
                Ok(unless_drafted(session, input)?.map(|it| written(Origin::Random, format, it)))
            }
            (&CaseSpec::Bred(number, weight), Some(format)) => {
                // A recipe may ask for what the rules forbid.
                let input = format
                    .follow_recipe(self.breeding.recipe(number), Scale { weight, halved: None });
                Ok(input.ok().map(|input| {
                    let is_at_limits = weight.is_none() && format.reaches_limits(&input);
                    written(
                        if is_at_limits { Origin::Limits } else { Origin::Random },
                        format,
                        input,
                    )
                }))
            }
            (&CaseSpec::Mutant(index), Some(format)) => {
                let rng = &mut rng(Stream::Mutant, index);
                let mutant = self.to_mutate.choose(rng).and_then(|input| format.mutate(input, rng));
                Ok(mutant.map(|input| written(Origin::Mutation, format, input)))
            }
            (CaseSpec::Scaled { .. } | CaseSpec::Bred(..) | CaseSpec::Mutant(_), None) => Ok(None),
        }
    }

    /// Takes note of a passed case, in case order.
    pub(crate) fn learn_pass(&mut self, spec: &CaseSpec, case: Case, pass: Pass) {
        let was_cut_short = !pass.was_compared && self.session.has_reference();
        match *spec {
            CaseSpec::Limit(index) => {
                self.limit_bytes += case.input.len() as u64;
                self.uncompared_limits
                    .extend((was_cut_short && index < MAX_RECHECKED).then_some(index));
            }
            CaseSpec::Bred(number, Some(weight)) => {
                self.breeding.record(number, weight, case.input.len(), &pass);
            }
            CaseSpec::Tiny(_) | CaseSpec::Medium(_) => self.small_was_uncompared |= was_cut_short,
            _ => {}
        }
        self.corpus.add(case, pass.first_word);
        self.learn_acceptance();
    }

    pub(crate) fn learn_acceptance(&mut self) {
        self.acceptances += 1;
    }

    pub(crate) fn learn_rejection(&mut self) {
        self.rejections += 1;
    }
}
