//! The inputs that mutations start from: the samples, and those with the rarest answers.

use std::collections::{BTreeMap, VecDeque};

use twotone_format::{Format, Input};
use twotone_problem::Case;

use crate::helpers::Sample;

const RARE_ANSWERS: usize = 6;
const MAX_ANSWERS: usize = 256;
const MAX_RECENT: usize = 64;
const MAX_BYTES: usize = 4 << 10;

#[derive(Default)]
pub(crate) struct Corpus {
    /// By an answer's first word: how often it came, and the latest input that gave it.
    by_answer: BTreeMap<String, (u64, Case)>,
    recent: VecDeque<Case>,
}

impl Corpus {
    pub(crate) fn add(&mut self, case: Case, word: String) {
        if case.input.len() > MAX_BYTES {
            return;
        }
        self.recent.truncate(MAX_RECENT - 1);
        self.recent.push_front(case.clone());
        if !word.is_empty()
            && (self.by_answer.len() < MAX_ANSWERS || self.by_answer.contains_key(&word))
        {
            let (count, latest) = self.by_answer.entry(word).or_insert((0, case.clone()));
            *latest = case;
            *count += 1;
        }
    }

    /// A few inputs that passed, with answers as different as can be had.
    pub(crate) fn varied(&self, count: usize) -> Vec<Case> {
        let step = self.by_answer.len().div_ceil(count).max(1);
        let mut inputs = Vec::from_iter(self.by_answer.values().step_by(step).map(|it| &it.1));
        for recent in &self.recent {
            if inputs.len() < count && !inputs.contains(&recent) {
                inputs.push(recent);
            }
        }
        inputs.into_iter().cloned().collect()
    }

    /// The inputs to mutate in the next round. Where valid inputs are `scarce`, each recent one is
    /// a parent too, so that mutations can wander far from the samples.
    pub(crate) fn parents(&self, format: &Format, samples: &[Sample], scarce: bool) -> Vec<Input> {
        let mut by_rarity: Vec<_> = self.by_answer.values().collect();
        by_rarity.sort_by_key(|(count, _)| *count);
        let rare = by_rarity.into_iter().take(RARE_ANSWERS).map(|(_, case)| &case.input);
        let texts = rare
            .chain(samples.iter().map(|it| &it.input))
            .chain(self.recent.iter().filter(|_| scarce).map(|it| &it.input));
        texts.filter(|text| text.len() <= MAX_BYTES).filter_map(|it| format.read(it).ok()).collect()
    }
}
