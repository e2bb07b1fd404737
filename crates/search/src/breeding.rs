//! Breeds the kinds of input that cost a program most, at a size where a run takes milliseconds.

use rand::seq::IndexedRandom;
use twotone_format::{Format, Recipe, Rng};

use crate::budget::BREEDING_RUN;
use crate::{Pass, Timing};

const MIN_WEIGHT: usize = 1 << 11;
const MAX_WEIGHT: usize = 1 << 15;
const BYTES_A_WEIGHT: f64 = 4.0;

const FIRST_GENERATION: usize = 64;
const GENERATION: usize = 16;

/// Of each generation, so many are new and the rest are children of the best.
const STRANGERS: usize = 4;

/// What is pushed to its extreme.
#[derive(Clone, Copy)]
pub(crate) enum Aim {
    Time,
    /// Long numbers cost time just to be read. This finds what costs more than that.
    TimeAByte,
    Memory,
    /// An array may be too short only where the answer is greatest.
    GreatestAnswer,
    LeastAnswer,
    LongestOutput,
}

const AIMS: [Aim; 8] = {
    use Aim::*;
    [Time, TimeAByte, GreatestAnswer, Memory, Time, TimeAByte, LeastAnswer, LongestOutput]
};

#[derive(Default)]
pub(crate) struct Breeding {
    /// Every recipe so far. Its place here is its number.
    recipes: Vec<Recipe>,
    scores: Vec<Score>,
}

struct Score {
    recipe: usize,
    weight: usize,
    timing: Timing,
    memory_kb: u64,
    answer: Option<f64>,
    output_bytes: usize,
}

/// The weight at which a program takes about [`BREEDING_RUN`], going by its time at the limits.
pub(crate) fn breeding_weight(at_limits: Option<&Timing>) -> usize {
    let Some(at_limits) = at_limits else { return MIN_WEIGHT };
    let bytes = at_limits.input_bytes as f64 * BREEDING_RUN.div_duration_f64(at_limits.cpu);
    ((bytes / BYTES_A_WEIGHT) as usize).clamp(MIN_WEIGHT, MAX_WEIGHT)
}

impl Breeding {
    pub(crate) fn recipe(&self, number: usize) -> &Recipe {
        &self.recipes[number]
    }

    /// The numbers of the new recipes.
    pub(crate) fn next_generation(&mut self, format: &Format, rng: &mut Rng) -> Vec<usize> {
        let first = self.recipes.len();
        for index in 0..if first == 0 { FIRST_GENERATION } else { GENERATION } {
            let parent = self.best(AIMS[index % AIMS.len()], 2).choose(rng).copied();
            self.recipes.push(match parent.filter(|_| index >= STRANGERS) {
                Some(parent) => format.vary_recipe(&self.recipes[parent], rng),
                None => format.random_recipe(rng),
            });
        }
        (first..self.recipes.len()).collect()
    }

    /// The numbers of the best so many for each aim, without repeats.
    pub(crate) fn finalists(&self, aims: &[(Aim, usize)]) -> Vec<usize> {
        let mut finalists = Vec::new();
        for number in aims.iter().flat_map(|&(aim, count)| self.best(aim, count)) {
            if !finalists.contains(&number) {
                finalists.push(number);
            }
        }
        finalists
    }

    pub(crate) fn record(&mut self, recipe: usize, weight: usize, input_bytes: usize, pass: &Pass) {
        self.scores.push(Score {
            recipe,
            weight,
            timing: Timing { input_bytes, cpu: pass.cpu },
            memory_kb: pass.peak_memory_kb,
            answer: pass.first_word.parse().ok().filter(|it: &f64| it.is_finite()),
            output_bytes: pass.output_bytes,
        });
    }

    /// Time is judged at the greatest weight that has run, where it says most.
    fn best(&self, aim: Aim, count: usize) -> Vec<usize> {
        let weights = self.scores.iter().map(|it| it.weight);
        let weight =
            if let Aim::Time | Aim::TimeAByte = aim { weights.max() } else { weights.min() };
        let scores = self.scores.iter().filter(|it| Some(it.weight) == weight);
        let longest = scores.clone().map(|it| it.timing.input_bytes).max().unwrap_or(0);
        let mut ranked =
            Vec::from_iter(scores.filter_map(|it| Some((it.toward(aim, longest)?, it))));
        ranked.sort_by(|a, b| b.0.total_cmp(&a.0));
        ranked.iter().take(count).map(|(_, it)| it.recipe).collect()
    }
}

impl Score {
    fn toward(&self, aim: Aim, longest_bytes: usize) -> Option<f64> {
        let seconds = self.timing.cpu.as_secs_f64();
        match aim {
            Aim::Time => Some(seconds),
            // Starting costs the same for any input, and must not make a short one look dear.
            Aim::TimeAByte => {
                Some(seconds / (self.timing.input_bytes + longest_bytes / 2 + 1) as f64)
            }
            Aim::Memory => Some(self.memory_kb as f64),
            Aim::GreatestAnswer => self.answer,
            Aim::LeastAnswer => self.answer.filter(|&it| it < -1.0).map(|it| -it),
            Aim::LongestOutput => Some(self.output_bytes as f64),
        }
    }
}
