//! Drafts a format from example inputs and a validator. `docs/inference.md` has the method.
//!
//! `layout` finds the lines and blocks from the examples alone. A `draft` then starts as narrow as
//! the examples allow, and `strings`, `rules`, `limits` and `totals` widen or tighten it. Each of
//! their probes is a variant of the draft, compiled and put through the ordinary generator.
//! `refute` looks for valid inputs that no such variant has, and `crashes` for rules that only the
//! reference needs. `unofficial` takes back what a validator allows and no statement does. With
//! no validator, `guess` chooses the limits and the rules.

mod attempt;
mod claims;
pub mod constants;
mod crashes;
mod domain;
mod draft;
mod examples;
mod guess;
mod layout;
mod limits;
mod members;
mod names;
mod pattern;
mod prober;
mod reach;
mod refute;
mod render;
mod rules;
mod source;
mod strings;
mod totals;
mod unofficial;

use twotone_text::{Message, message};

use crate::attempt::Attempt;
use crate::examples::Examples;
use crate::layout::Layout;
use crate::prober::Prober;

/// How often inference starts again with the inputs that refuted its layout, or its limits.
const MAX_REFUTATIONS: usize = 2;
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
    /// Suggests names, and numbers and words to try. It settles nothing.
    pub validator_source: Option<&'a str>,
    /// Whether the validator was written from the statement, by others than the problem's authors.
    pub is_unofficial: bool,
    /// Says whether a right solution gets through a valid input without a crash, or `None` if that
    /// takes too long.
    pub reference: Option<&'a Question<'a>>,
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
    let mut examples = Examples::new(evidence.examples)?;
    let mut prober = Prober::new(evidence, depth, must_stop);
    for _ in 0..MAX_REFUTATIONS {
        let is_probed = evidence.validator.is_some();
        if !(is_probed && examples.add(refute::beyond_layout(&examples, &mut prober))) {
            break;
        }
    }
    let mut refutations = 0;
    loop {
        let (texts, mut layouts) = (examples.texts(), examples.layouts.clone());
        let attempt = best_attempt(&mut layouts, &texts, evidence, &mut prober)?;
        prober.log("rules and lower limits");
        let may_refute = depth == Depth::Searching && refutations < MAX_REFUTATIONS;
        let discoveries = if may_refute { attempt.beyond_limits(&mut prober) } else { Vec::new() };
        // Starting again with no probes left would lose all that they have found.
        if discoveries.is_empty() || prober.is_stopped() {
            return finish(attempt, evidence, &mut prober);
        }
        examples.add(discoveries);
        refutations += 1;
    }
}

/// The first layout whose small inputs are convincingly valid, or else the best.
fn best_attempt<'a>(
    layouts: &'a mut [Layout],
    examples: &'a [&'a str],
    evidence: &Evidence<'_>,
    prober: &mut Prober<'_>,
) -> Option<Attempt<'a>> {
    let source = prober.source;
    let mut attempts = layouts.iter_mut().filter_map(|it| Attempt::new(it, examples, source));
    let mut best = attempts.next()?;
    // Probes start at the sizes of the examples, so with no short one they would all be large.
    let is_too_large = prober.depth == Depth::Shrinking && rules::short(examples).is_empty();
    if evidence.validator.is_none() || is_too_large {
        return Some(best);
    }
    best.probe_small(prober);
    while best.percent_valid < CONVINCING_PERCENT
        && !prober.is_stopped()
        && let Some(mut other) = attempts.next()
    {
        other.probe_small(prober);
        // A layout that takes the examples for fixed text has only valid inputs, and few.
        if other.percent_valid > best.percent_valid + 15 && other.draft.varies() {
            best = other;
        }
    }
    Some(best)
}

fn finish(
    mut attempt: Attempt<'_>,
    evidence: &Evidence<'_>,
    prober: &mut Prober<'_>,
) -> Option<Inferred> {
    let depth = prober.depth;
    // `until EOF` fits almost anything, such as a failing input with its lines broken oddly. One
    // that yields invalid inputs would shrink worse than no format.
    if depth == Depth::Shrinking
        && attempt.percent_valid < CONVINCING_PERCENT
        && attempt.draft.layout.reads_to_the_end()
    {
        return None;
    }
    let mut lacks_a_rule = attempt.percent_valid < 100;
    if attempt.percent_valid == 0 {
        attempt.guess(&mut prober.without_validator());
    } else {
        attempt.probe_strings(prober);
        if depth == Depth::Searching {
            lacks_a_rule |= !attempt.probe_large(prober, evidence);
        }
    }
    prober.log("all stages");
    let heading = message!(
        "# Inferred from examples. Check it against the statement.",
        "# 예제에서 추론했습니다. 문제의 조건과 비교해 확인하세요."
    );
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
    let draft = attempt.into_draft();
    Some(Inferred {
        text: format!("{heading}\n{caveat}{}", draft.text()),
        has_known_limits: depth == Depth::Searching
            && !prober.is_stopped()
            && draft.has_known_limits(),
    })
}
