//! Learns the rules that the validator lacks and the reference needs, from the reference's crashes.
//!
//! Without them nearly every large input breaks one, and is thrown away.

use std::cmp::Reverse;

use crate::draft::{Draft, Rule, Support};
use crate::prober::Prober;
use crate::{Question, claims};

/// The weights of the inputs that the reference is run on, and how many kinds of each.
const WEIGHTS: [usize; 3] = [40, 400, 4000];
const KINDS: usize = 4;
/// Rarer crashes cost the search little, and almost any rule would seem to cure them.
const MIN_CRASHES: usize = 3;
const MAX_TRIED_RULES: usize = 8;
const MAX_LEARNED_RULES: usize = 3;

/// Valid inputs of a draft, by how the reference ended.
#[derive(Default)]
struct Runs {
    finished: Vec<String>,
    crashed: Vec<String>,
}

/// Adds the weakest rules that the examples keep and that stop the crashes.
pub(crate) fn learn(
    draft: &mut Draft<'_>,
    prober: &mut Prober<'_>,
    examples: &[&str],
    reference: &Question<'_>,
) {
    let mut runs = Runs::of(draft, prober, reference);
    for _ in 0..MAX_LEARNED_RULES {
        if runs.crashed.len() < MIN_CRASHES {
            return;
        }
        let mut stricter = explanations(draft, &runs, examples).take(MAX_TRIED_RULES).map(|rule| {
            let stricter = draft.with_rules([&draft.rules[..], &[rule]].concat());
            (Runs::of(&stricter, prober, reference), stricter)
        });
        // A rule that is hard to generate has few crashes only because it has few inputs.
        let Some((fewer, stricter)) = stricter.find(|(new, _)| {
            2 * new.crashed.len() < runs.crashed.len() && new.finished.len() > runs.finished.len()
        }) else {
            return;
        };
        (runs, *draft) = (fewer, stricter);
    }
}

impl Runs {
    fn of(draft: &Draft<'_>, prober: &mut Prober<'_>, reference: &Question<'_>) -> Self {
        let mut runs = Self::default();
        let Some(format) = draft.compile() else { return runs };
        for (weight, kind) in WEIGHTS.into_iter().flat_map(|it| (0..KINDS).map(move |k| (it, k))) {
            let text = prober.generate(&format, |rng| format.limit_case_within(kind, weight, rng));
            let Some(text) = text.filter(|text| prober.accepts(text)) else { continue };
            match reference(&text) {
                Some(true) => runs.finished.push(text),
                Some(false) => runs.crashed.push(text),
                // It would be too slow for the heavier ones as well.
                None => break,
            }
        }
        runs
    }
}

/// The rules that the examples keep and most crashes break, the likeliest first.
fn explanations<'a>(
    draft: &Draft<'_>,
    runs: &Runs,
    examples: &'a [&'a str],
) -> impl Iterator<Item = Rule> + use<'a> {
    let mut ranked = Vec::new();
    for Rule { block, vars, claims, .. } in claims::common(draft) {
        for (weakness, claim) in claims.into_iter().enumerate() {
            let rule =
                Rule { block, vars: vars.clone(), claims: vec![claim], support: Support::Crashes };
            let Some(format) = draft.with_rules(vec![rule.clone()]).compile() else { continue };
            let kept = |texts: &[String]| texts.iter().filter(|it| format.read(it).is_ok()).count();
            let unexplained = kept(&runs.crashed);
            if 2 * unexplained < runs.crashed.len() {
                ranked.push((
                    (unexplained, Reverse(kept(&runs.finished)), Reverse(weakness)),
                    rule,
                    format,
                ));
            }
        }
    }
    ranked.sort_by_key(|it| it.0);
    let ranked = ranked.into_iter();
    ranked.filter(|it| examples.iter().all(|example| it.2.read(example).is_ok())).map(|it| it.1)
}
