//! Generates inputs from a draft and puts them to the validator, within fixed caps.

use std::collections::{BTreeSet, HashMap};

use twotone_format::{Format, Input, Rng, Size, seeded};
use xxhash_rust::xxh3::xxh3_128;

use crate::draft::Draft;
use crate::{Depth, Evidence, Question, source};

/// An input this long is slow to make and to validate.
const HEAVY_BYTES: usize = 100_000;
/// Inputs that one inference may generate, and their total length.
const MAX_INPUTS: usize = 200_000;
const MAX_BYTES: usize = 500_000_000;
/// How many inputs it takes to tell what share is valid.
const SURVEY_INPUTS: usize = 40;
/// The same for shrinking, where the validator sees every step and a missing rule costs little.
const SHORT_SURVEY_INPUTS: usize = 12;

pub(crate) struct Prober<'a> {
    validator: Option<&'a Question<'a>>,
    /// By the hash of each input, since tiny ones recur.
    verdicts: HashMap<u128, bool>,
    pub(crate) depth: Depth,
    must_stop: &'a dyn Fn() -> bool,
    /// The validator's source, and the constants in it.
    pub(crate) source: &'a str,
    pub(crate) constants: BTreeSet<i128>,
    rng: Rng,
    inputs: usize,
    bytes: usize,
    is_stopped: bool,
    /// How many refusals in a row count as a no.
    pub(crate) tries: usize,
    /// Whether the latest input was heavy.
    pub(crate) is_heavy: bool,
}

impl<'a> Prober<'a> {
    pub(crate) fn new(
        evidence: &Evidence<'a>,
        depth: Depth,
        must_stop: &'a dyn Fn() -> bool,
    ) -> Self {
        let source = evidence.validator_source.unwrap_or_default();
        Self {
            validator: evidence.validator,
            verdicts: HashMap::new(),
            depth,
            must_stop,
            source,
            constants: source::numbers(source),
            rng: seeded(0, 0),
            inputs: 0,
            bytes: 0,
            is_stopped: false,
            tries: 2,
            is_heavy: false,
        }
    }

    /// One that only generates, and that a validator has not stopped.
    pub(crate) fn without_validator(&self) -> Self {
        Self::new(&Evidence::default(), self.depth, self.must_stop)
    }

    pub(crate) fn log(&self, finished: &str) {
        let (validated, generated) = (self.verdicts.len(), self.inputs);
        tracing::debug!(finished, validated, generated, bytes = self.bytes, "probed");
    }

    /// Once this holds, nothing is generated or accepted, and a refusal proves nothing.
    pub(crate) fn is_stopped(&self) -> bool {
        self.is_stopped
    }

    pub(crate) fn accepts(&mut self, text: &str) -> bool {
        if self.is_stopped {
            return false;
        }
        let hash = xxh3_128(text.as_bytes());
        let verdict = self.verdicts.get(&hash).copied().or_else(|| self.validator?(text));
        self.verdicts.extend(verdict.map(|verdict| (hash, verdict)));
        self.is_stopped |= verdict.is_none();
        verdict == Some(true)
    }

    pub(crate) fn generate(
        &mut self,
        format: &Format,
        make: impl FnOnce(&mut Rng) -> twotone_text::Result<Input>,
    ) -> Option<String> {
        self.inputs += 1;
        self.is_stopped |= self.inputs > MAX_INPUTS || self.bytes > MAX_BYTES || (self.must_stop)();
        if self.is_stopped {
            return None;
        }
        let text = format.write(&make(&mut self.rng).ok()?);
        self.bytes += text.len();
        self.is_heavy = text.len() > HEAVY_BYTES;
        (!self.is_heavy || self.depth == Depth::Searching).then_some(text)
    }

    /// Up to `count` small inputs of a draft. There are fewer if they cannot be small.
    pub(crate) fn sample(&mut self, draft: &Draft<'_>, count: usize) -> Vec<String> {
        let Some(format) = draft.compile() else { return Vec::new() };
        let (mut texts, mut bytes) = (Vec::new(), 0);
        while texts.len() < count && bytes < 4 * HEAVY_BYTES {
            let text = self.generate(&format, |rng| match texts.len() % 4 {
                3 => format.generate_within(60, rng),
                _ => format.generate(Size::Tiny, rng),
            });
            let Some(text) = text else { break };
            bytes += text.len();
            texts.push(text);
        }
        texts
    }

    /// Puts small inputs of a draft to the validator.
    pub(crate) fn survey(&mut self, draft: &Draft<'_>) -> Survey {
        let count = match self.depth {
            Depth::Shrinking => SHORT_SURVEY_INPUTS,
            Depth::Searching => SURVEY_INPUTS,
        };
        let texts = self.sample(draft, count);
        let (valid, refused) = texts.into_iter().partition(|text| self.accepts(text));
        Survey { valid, refused }
    }

    /// Surveys a draft, and from now on tries as often as its share of valid inputs calls for.
    pub(crate) fn calibrate(&mut self, draft: &Draft<'_>) -> Survey {
        let survey = self.survey(&draft.like_examples());
        let percent = survey.percent_valid();
        self.tries = if percent == 100 { 3 } else { (500 / percent.max(1)).min(24) };
        survey
    }
}

pub(crate) struct Survey {
    pub(crate) valid: Vec<String>,
    pub(crate) refused: Vec<String>,
}

impl Survey {
    pub(crate) fn percent_valid(&self) -> usize {
        100 * self.valid.len() / (self.valid.len() + self.refused.len()).max(1)
    }
}
