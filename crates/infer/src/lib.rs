//! Drafts a format from example inputs and a validator. `docs/inference.md` has the method.
//!
//! `layout` finds the lines and blocks from the examples alone. A `draft` then starts as narrow as
//! the examples allow, and `strings`, `rules`, `limits` and `totals` widen or tighten it. Each of
//! their probes is a variant of the draft, compiled and put through the ordinary generator.

mod attempt;
mod claims;
pub mod constants;
mod domain;
mod draft;
mod guess;
mod layout;
mod limits;
mod names;
mod pattern;
mod prober;
mod reach;
mod render;
mod rules;
mod source;
mod strings;
mod totals;

use twotone_text::{Message, message};

use crate::attempt::Attempt;
use crate::prober::Prober;

/// Examples beyond this total get no format.
const MAX_EXAMPLE_BYTES: usize = 1 << 28;
/// With this percentage of its inputs valid, a layout is taken without a look at the next.
const CONVINCING_PERCENT: usize = 85;

/// What a format is inferred from.
#[derive(Clone, Copy, Default)]
pub struct Evidence<'a> {
    /// Valid inputs of any size. CRLF and trailing spaces are forgiven.
    pub examples: &'a [String],
    /// Says whether an input is valid. After a `None` it is not called again, and inference
    /// finishes with what it knows.
    pub validator: Option<&'a Question<'a>>,
    /// Suggests names, and numbers to try first. It settles nothing.
    pub validator_source: Option<&'a str>,
}

type Question<'a> = dyn Fn(&str) -> Option<bool> + 'a;

/// What a format is wanted for, which decides how much is probed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Depth {
    /// The layout, the rules and the lower limits, from a few small probes. No value goes further
    /// from zero than in the examples.
    Shrinking,
    /// All that the validator allows.
    Searching,
}

/// A format that compiles and reads every example.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Inferred {
    /// Whatever the validator has not confirmed has a `# guess` comment.
    pub text: String,
    /// Whether the validator confirmed every upper limit. If not, an input at the limits of this
    /// format may be far from those of the problem.
    pub has_known_limits: bool,
}

/// `None` if no layout fits the examples.
///
/// Once `must_stop` holds, inference finishes with what it knows. Until then, the same evidence
/// gives the same format.
pub fn infer(
    evidence: &Evidence<'_>,
    depth: Depth,
    must_stop: &dyn Fn() -> bool,
) -> Option<Inferred> {
    let mut examples = Vec::from_iter(evidence.examples.iter().map(String::as_str));
    examples.sort_by_key(|example| (example.len(), *example));
    examples.dedup();
    let is_blank = examples.iter().all(|example| example.trim().is_empty());
    if is_blank || examples.iter().map(|example| example.len()).sum::<usize>() > MAX_EXAMPLE_BYTES {
        return None;
    }
    let source = evidence.validator_source.unwrap_or_default();
    let mut layouts = layout::candidates(&examples);
    let mut prober = Prober::new(evidence, depth, must_stop);
    let mut attempts = layouts.iter_mut().filter_map(|it| Attempt::new(it, &examples, source));
    let mut best = attempts.next()?;
    let unprobed = best.clone();
    if evidence.validator.is_some() {
        best.probe_small(&mut prober);
        while best.percent_valid < CONVINCING_PERCENT
            && !prober.is_stopped()
            && let Some(mut other) = attempts.next()
        {
            other.probe_small(&mut prober);
            if other.percent_valid > best.percent_valid + 15 {
                best = other;
            }
        }
    }
    prober.log("rules and lower limits");
    // `until EOF` fits almost anything, such as a failing input with its lines broken oddly. One
    // that yields invalid inputs would shrink worse than no format.
    if depth == Depth::Shrinking
        && best.percent_valid < CONVINCING_PERCENT
        && best.draft.layout.reads_to_the_end()
    {
        return None;
    }
    let mut lacks_a_rule = best.percent_valid < 100;
    if best.percent_valid == 0 {
        best = unprobed.clone();
        best.guess(&mut Prober::new(&Evidence::default(), depth, must_stop));
    } else {
        best.probe_strings(&mut prober);
        lacks_a_rule |= depth == Depth::Searching && !best.probe_large(&mut prober);
    }
    prober.log("all stages");
    let caveat = match (evidence.validator, prober.is_stopped()) {
        (None, _) => message!(
            "# No validator has confirmed it.\n",
            "# 검증 프로그램으로 확인하지 못했습니다.\n"
        ),
        (_, true) => {
            message!("# Probing was cut short.\n", "# 제한을 끝까지 확인하지 못했습니다.\n")
        }
        _ if lacks_a_rule => message!(
            "# The validator refuses some inputs of this format, so a rule is missing.\n",
            "# 검증 프로그램이 이 형식의 입력 일부를 거부하므로, 빠진 규칙이 있습니다.\n"
        ),
        _ => Message::default(),
    };
    let draft = [best.draft, unprobed.draft].into_iter().find(|draft| draft.reads(&examples))?;
    let heading = message!(
        "# Inferred from examples. Check it against the statement.",
        "# 예제에서 추론했습니다. 문제의 조건과 비교해 확인하세요."
    );
    Some(Inferred {
        text: format!("{heading}\n{caveat}{}", draft.text()),
        has_known_limits: depth == Depth::Searching
            && !prober.is_stopped()
            && draft.has_known_limits(),
    })
}
