//! The order of the cases.
//!
//! Earlier failures, samples and the smallest inputs open the search. Then rounds of small inputs
//! and rounds of large ones take turns. A case depends on the seed, its number and the results of
//! earlier batches, never on how many jobs run.

use std::collections::BTreeMap;
use std::time::Duration;

use rand::seq::IndexedRandom;
use twotone_format::{Format, Size};
use twotone_text::{Error, Result, thousands};

use super::draw::{Stream, draw, draw_at_limits};
use super::{Coverage, Inputs, Search};
use crate::Case;
use crate::program::Start;

/// The weights of the inputs that bridge the gap between medium ones and the limits.
const RUNGS: [usize; 6] = [1 << 10, 1 << 11, 1 << 12, 1 << 13, 1 << 14, 1 << 15];

/// Mutations start from the inputs with this many of the rarest answers.
const RARE_ANSWERS: usize = 6;
const MOST_ANSWERS: usize = 256;
const MOST_MUTATED_BYTES: usize = 4 << 10;

/// A case that is not generated yet.
pub(super) enum Ticket {
    /// Known in advance. It runs cold if it is a sample or a user's own input.
    Given(Case, Start),
    Tiny(u64),
    Thin(u64),
    Medium(u64),
    Mutant(u64),
    Rung(u64),
    Limit(u64),
}

/// What starting the program costs, and so how many cases make a round.
struct Pace {
    small_a_round: u64,
    /// As the bytes of input that a program gets through in the same time.
    start_cost: u64,
}

const WARM_PACE: Pace = Pace { small_a_round: 400, start_cost: 4_000 };
const COLD_PACE: Pace = Pace { small_a_round: 40, start_cost: 100_000 };

pub(super) struct Plan<'a> {
    search: Search<'a>,
    pace: Pace,
    batches: u64,
    small_drawn: u64,
    rungs_drawn: u64,
    limits_drawn: u64,
    limit_bytes: u64,
    cases_at_last_round: Option<u64>,
    /// By an answer's first word: how often it came, and the latest input that gave it.
    answers: BTreeMap<String, (u64, String)>,
    to_mutate: Vec<twotone_format::Input>,
}

impl<'a> Plan<'a> {
    pub(super) fn new(search: Search<'a>, start: Start) -> Self {
        Self {
            search,
            pace: if start == Start::Warm { WARM_PACE } else { COLD_PACE },
            batches: 0,
            small_drawn: 0,
            rungs_drawn: 0,
            limits_drawn: 0,
            limit_bytes: 0,
            cases_at_last_round: None,
            answers: BTreeMap::new(),
            to_mutate: Vec::new(),
        }
    }

    pub(super) fn next_batch(
        &mut self,
        coverage: &Coverage,
        elapsed: Duration,
    ) -> Option<Vec<Ticket>> {
        let Search { problem, options, interrupt, .. } = self.search;
        let missing = options.cases.saturating_sub(coverage.cases);
        let generates = problem.format().is_some() || problem.has_shapes();
        self.batches += 1;
        let mut tickets = match (&options.inputs, self.batches) {
            _ if missing == 0 || interrupt.is_raised() => return None,
            (Inputs::Only(input), 1) => {
                vec![Ticket::Given(Case { origin: "input", input: input.clone() }, Start::Cold)]
            }
            (Inputs::All(saved), 1) => self.opening(saved),
            (Inputs::Only(_), _) => return None,
            _ if !generates || (elapsed >= options.budget && self.limits_drawn > 0) => return None,
            (_, batch) if batch % 2 == 1 => self.large_round(missing),
            // A whole round without a new input: the problem has no more.
            _ if self.cases_at_last_round.replace(coverage.cases) == Some(coverage.cases) => {
                return None;
            }
            // Even a search of a dozen cases keeps a few for the limits.
            _ if self.limits_drawn == 0 => self.small_round(missing - missing / 3),
            _ => self.small_round(missing.max(self.pace.small_a_round / 4)),
        };
        if self.batches == 1 {
            tickets.truncate(usize::try_from(missing).unwrap_or(usize::MAX));
        }
        Some(tickets)
    }

    fn opening(&self, saved: &[String]) -> Vec<Ticket> {
        let Search { problem, options, .. } = self.search;
        let given = |origin, start| move |input| Ticket::Given(Case { origin, input }, start);
        let saved = saved.iter().filter_map(|text| problem.clean(text).ok());
        let samples = problem.samples().into_iter().map(|sample| sample.input);
        let few = (self.pace.small_a_round.min(options.cases) / 4).max(1) as usize;
        let smallest = problem
            .format()
            .into_iter()
            .flat_map(|format| format.smallest(few).into_iter().map(|input| format.write(&input)));
        (saved.map(given("saved", Start::Cold)))
            .chain(samples.map(given("sample", Start::Cold)))
            .chain(smallest.map(given("smallest", Start::Warm)))
            .collect()
    }

    fn small_round(&mut self, most: u64) -> Vec<Ticket> {
        self.choose_what_to_mutate();
        let first = self.small_drawn;
        self.small_drawn += self.pace.small_a_round.min(most);
        let ticket = |index| match (index / 8, index % 8) {
            (cycle, place @ 0..5) => Ticket::Tiny(5 * cycle + place),
            (cycle, 5) => Ticket::Thin(cycle),
            (cycle, 6) => Ticket::Medium(cycle),
            (cycle, _) => Ticket::Mutant(cycle),
        };
        (first..self.small_drawn).map(ticket).collect()
    }

    /// About as much work as a small round, going by the sizes seen so far.
    fn large_round(&mut self, most: u64) -> Vec<Ticket> {
        let Pace { small_a_round, start_cost } = self.pace;
        let mean_bytes = self.limit_bytes.checked_div(self.limits_drawn);
        let affordable =
            mean_bytes.map_or(4, |bytes| small_a_round * start_cost / (start_cost + bytes));
        let limits = affordable.clamp(2, small_a_round / 2).min(most);
        let has_gap = mean_bytes.is_some_and(|bytes| bytes > 4 * RUNGS[0] as u64);
        let rungs = if has_gap { small_a_round / 10 } else { 0 };

        let limits = self.limits_drawn..self.limits_drawn + limits;
        let rungs = self.rungs_drawn..self.rungs_drawn + rungs;
        (self.limits_drawn, self.rungs_drawn) = (limits.end, rungs.end);
        rungs.map(Ticket::Rung).chain(limits.map(Ticket::Limit)).collect()
    }

    fn choose_what_to_mutate(&mut self) {
        let Some(format) = self.search.problem.format() else { return };
        let mut by_rarity: Vec<_> = self.answers.values().collect();
        by_rarity.sort_by_key(|(count, _)| *count);
        let rare = by_rarity.into_iter().take(RARE_ANSWERS).map(|(_, input)| input.clone());
        let samples = self.search.problem.samples().into_iter().map(|sample| sample.input);
        let texts = rare.chain(samples).filter(|text| text.len() <= MOST_MUTATED_BYTES);
        self.to_mutate = texts.filter_map(|text| format.read(&text).ok()).collect();
    }

    /// `None` if the ticket has no case.
    pub(super) fn redeem(&self, ticket: &Ticket) -> Result<Option<Case>> {
        let Search { problem, options, .. } = self.search;
        let rng = |stream: Stream, index| stream.rng(options.seed, index);
        let written = |origin, format: &Format, input| Case { origin, input: format.write(&input) };
        match (ticket, problem.format()) {
            (Ticket::Given(case, _), _) => Ok(Some(case.clone())),
            (&Ticket::Tiny(index), _) => {
                draw(problem, Size::Tiny, index, &mut rng(Stream::Tiny, index))
            }
            (&Ticket::Thin(index), _) => {
                let rng = &mut rng(Stream::Thin, index);
                let thin = problem.thin_shape(index, rng);
                thin.map_or_else(|| draw(problem, Size::Tiny, index, rng), |case| Ok(Some(case)))
            }
            (&Ticket::Medium(index), _) => {
                draw(problem, Size::Medium, index, &mut rng(Stream::Medium, index))
            }
            (&Ticket::Limit(index), _) => {
                draw_at_limits(problem, index, &mut rng(Stream::Limit, index))
            }
            (&Ticket::Rung(index), Some(format)) => {
                let weight = RUNGS[index as usize % RUNGS.len()];
                Ok(Some(written(
                    "random",
                    format,
                    format.generate_within(weight, &mut rng(Stream::Rung, index))?,
                )))
            }
            (&Ticket::Mutant(index), Some(format)) => {
                let rng = &mut rng(Stream::Mutant, index);
                let mutant = self.to_mutate.choose(rng).and_then(|input| format.mutate(input, rng));
                Ok(mutant.map(|input| written("mutation", format, input)))
            }
            (Ticket::Rung(_) | Ticket::Mutant(_), None) => Ok(None),
        }
    }

    /// Takes note of a passed case, in case order.
    pub(super) fn learn(&mut self, ticket: &Ticket, input: String, answer: Option<&str>) {
        if let Ticket::Limit(_) = ticket {
            self.limit_bytes += input.len() as u64;
        }
        if let Some(word) = answer.and_then(|answer| answer.split_ascii_whitespace().next())
            && input.len() + word.len() <= MOST_MUTATED_BYTES
            && (self.answers.len() < MOST_ANSWERS || self.answers.contains_key(word))
        {
            let (count, latest) = self.answers.entry(word.to_owned()).or_default();
            (*count, *latest) = (*count + 1, input);
        }
    }

    /// A search that ran nothing has no verdict.
    pub(super) fn explain_an_empty_search(&self, coverage: &Coverage) -> Result<()> {
        match (coverage.cases, coverage.rejected, &self.search.options.inputs) {
            (1.., ..) => Ok(()),
            (_, 0, _) => Err(Error::new("there is no input to run the program on")
                .with_help("give the problem a format, a generator or samples")),
            (.., Inputs::Only(_)) => {
                Err(Error::new("the validator or the reference rejects the input"))
            }
            (_, rejected, _) => {
                let rejected = thousands(rejected);
                Err(Error::new(format!(
                    "the validator or the reference rejected all {rejected} inputs"
                ))
                .with_help("state more of the promises in the format, or add a generator"))
            }
        }
    }
}
