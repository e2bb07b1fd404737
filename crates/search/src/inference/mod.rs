//! Drafts a format for a problem that has none, from its examples and its validators.

mod sources;
mod tries;

use std::time::Duration;

use twotone_build::remember;
use twotone_exec::Interrupt;
use twotone_format::{Format, Size, seeded};
pub(crate) use twotone_infer::Inferred as Draft;
use twotone_infer::{Depth, Evidence, infer};
use twotone_problem::{Call, Reply, Test, Text};
use twotone_text::{Lang, Result};

use self::tries::{Try, latest_try};
use crate::Clock;
use crate::budget::inference::{INFERENCE_TIMEOUTS, MIN_PROBE_TIMEOUT, REFERENCE_TIMEOUT};
use crate::helpers::Helpers;

const GENERATED_EXAMPLES: u64 = 36;

/// Once the examples of one kind are this long in all, more of them would only take time.
const MAX_EXAMPLE_BYTES: usize = 4 << 20;

/// For shrinking, the examples only have to show the layout.
const MAX_SHRINKING_EXAMPLES: usize = 8;
const MAX_SHRINKING_EXAMPLE_BYTES: usize = 4 << 10;

/// What a draft is wanted for.
#[derive(Clone, Copy)]
pub(crate) enum Goal<'a> {
    /// To shrink this valid input. No generator is built or run, and no large input is probed.
    Shrinking(&'a str),
    /// To make up inputs of any size.
    Searching,
}

/// `None` if there are no examples, or no layout fits them. With no validator in use, the draft is
/// a guess from the examples alone.
pub(crate) fn draft(
    helpers: &Helpers<'_>,
    goal: Goal<'_>,
    call: Call,
    interrupt: &Interrupt,
) -> Result<Option<Draft>> {
    let inference = Inference::new(helpers, call, interrupt)?;
    Ok(match goal {
        Goal::Searching => inference.cached(|timeout| inference.for_searching(timeout)),
        Goal::Shrinking(input) => {
            let reads_input =
                |it: &Draft| Format::parse(&it.text).is_ok_and(|it| it.read(input).is_ok());
            let full = inference.cached(|_| None).filter(reads_input);
            full.or_else(|| inference.for_shrinking(input))
        }
    })
}

struct Inference<'a> {
    helpers: &'a Helpers<'a>,
    call: Call,
    interrupt: &'a Interrupt,
    /// The stored inputs that take no program to read, the samples first.
    written: Vec<String>,
    /// The stored tests that a program prints.
    printed: Vec<Test>,
    /// `None` if a validator is no program.
    validator_source: Option<String>,
}

impl<'a> Inference<'a> {
    fn new(helpers: &'a Helpers<'a>, call: Call, interrupt: &'a Interrupt) -> Result<Self> {
        let mut tests = helpers.problem.tests.read()?;
        tests.sort_by_key(|test| !test.is_sample);
        let (printed, written): (_, Vec<_>) =
            tests.into_iter().partition(|test| matches!(test.input, Text::Printed(_)));
        let written = within_cap(inputs(helpers, &written));
        let validator_source =
            helpers.validators().map(|it| it.helper().map(sources::text)).collect();
        Ok(Self { helpers, call, interrupt, written, printed, validator_source })
    }

    /// The full draft from the cache, or else from `compute`, which is given a time limit.
    fn cached(&self, compute: impl Fn(Duration) -> Option<Try>) -> Option<Draft> {
        let draft = match self.cache_key() {
            Some(key) => latest_try(compute, |timeout, compute| {
                let timeout = timeout.as_secs().to_le_bytes();
                let key = key.iter().map(String::as_bytes).chain([&timeout[..]]);
                Try::decode(&remember(&Vec::from_iter(key), || compute().map(Try::encode))?)
            }),
            None => compute(INFERENCE_TIMEOUTS[0]),
        };
        Some(draft?.draft).filter(|it| !it.text.is_empty())
    }

    /// All that decides a full draft, found without running anything. `None` if a role is no
    /// program, and so has no file to stand for it.
    fn cache_key(&self) -> Option<Vec<String>> {
        let problem = self.helpers.problem;
        let printers = self.printed.iter().map(|test| match &test.input {
            Text::Printed(program) => Some(&**program),
            _ => None,
        });
        let programs = (self.helpers.validators().map(|it| it.helper()))
            .chain(problem.generators.iter().map(|it| it.helper()))
            .chain(problem.references.first().map(|it| it.helper()))
            .chain(printers);
        let mut key: Vec<_> = programs.map(|it| it.map(sources::digest)).collect::<Option<_>>()?;
        key.push(format!("{:?} {}", Lang::current(), problem.is_unofficial));
        key.extend(self.written.iter().cloned());
        Some(key)
    }

    /// `None` if it was interrupted, and must not be cached.
    fn for_searching(&self, timeout: Duration) -> Option<Try> {
        let generated = (0..GENERATED_EXAMPLES).filter_map(|index| {
            let case = self.helpers.generate(Size::Tiny, index, &mut seeded(0, index), self.call);
            Some(case.ok()??.input)
        });
        let mut examples = within_cap(generated.chain(inputs(self.helpers, &self.printed)));
        examples.extend(self.written.iter().cloned());
        let clock = Clock::real();
        let draft = self.infer(examples, None, timeout).unwrap_or_default();
        (!self.interrupt.is_raised()).then(|| Try { draft, was_cut_short: clock.now() >= timeout })
    }

    fn for_shrinking(&self, input: &str) -> Option<Draft> {
        let short = self.written.iter().filter(|it| it.len() <= MAX_SHRINKING_EXAMPLE_BYTES);
        let examples = short.take(MAX_SHRINKING_EXAMPLES).cloned().collect();
        self.infer(examples, Some(input), INFERENCE_TIMEOUTS[0])
    }

    fn infer(
        &self,
        mut examples: Vec<String>,
        to_shrink: Option<&str>,
        timeout: Duration,
    ) -> Option<Draft> {
        let clock = Clock::real();
        let validators = Vec::from_iter(self.helpers.validators());
        let must_stop = || self.interrupt.is_raised() || clock.now() >= timeout;
        let is_valid = |input: &str| {
            let left = timeout.checked_sub(clock.now())?;
            let call = Call { time: Some(left.max(MIN_PROBE_TIMEOUT)), ..self.call };
            // A probe is often nonsense, on which a validator may well crash.
            let accepted = validators.iter().all(|it| it.objection(input, call) == Ok(None));
            // A probe that was cut short is no refusal.
            (accepted || !must_stop()).then_some(accepted)
        };
        examples.retain(|example| is_valid(example) != Some(false));
        examples.extend(to_shrink.map(str::to_owned));
        let evidence = Evidence {
            examples: &examples,
            validator: (!validators.is_empty()).then_some(&is_valid as _),
            validator_source: self.validator_source.as_deref(),
            is_unofficial: self.helpers.problem.is_unofficial,
            reference: Some(&|input| self.reference_gets_through(input)),
        };
        let depth = if to_shrink.is_some() { Depth::Shrinking } else { Depth::Searching };
        tracing::debug!(examples = examples.len(), ?depth, "drafting");
        let draft = infer(&evidence, depth, &must_stop);
        tracing::debug!(?draft, "inferred");
        draft
    }

    /// `None` if the reference is too slow to tell, or there is none.
    fn reference_gets_through(&self, input: &str) -> Option<bool> {
        let (_, reference) = self.helpers.references(self.call).next()?.ok()?;
        let call = Call { time: Some(REFERENCE_TIMEOUT), ..self.call };
        match self.helpers.ask(reference, input, None, call) {
            Ok(Reply::Answer(..)) => Some(true),
            Ok(Reply::TooSlow) => None,
            Ok(Reply::Rejected(_)) | Err(_) => Some(false),
        }
    }
}

fn inputs(helpers: &Helpers<'_>, tests: &[Test]) -> impl Iterator<Item = String> {
    tests.iter().flat_map(|test| helpers.problem.clean(&test.input.read()?))
}

fn within_cap(mut inputs: impl Iterator<Item = String>) -> Vec<String> {
    let (mut kept, mut bytes) = (Vec::new(), 0);
    while bytes <= MAX_EXAMPLE_BYTES
        && let Some(input) = inputs.next()
    {
        bytes += input.len();
        kept.push(input);
    }
    kept
}
