//! Learns the rules that the validator lacks and the reference needs, from the reference's crashes.
//!
//! Without them nearly every large input breaks one, and is thrown away.

use std::cmp::Reverse;

use crate::draft::{Draft, Effect, Rule, Support};
use crate::prober::Prober;
use crate::rules::{retain_holding, short};
use crate::{Question, claims};

/// The weights of the inputs that the reference is run on, and how many kinds of each.
const WEIGHTS: [usize; 4] = [40, 400, 4000, 40_000];
const KINDS: usize = 4;
/// The sorts of input that crashed it are tried so many times, with a rule and without.
const REPEATS: usize = 8;
/// Rarer crashes cost the search little, and almost any rule would seem to cure them.
const MIN_CRASHES: usize = REPEATS / 2;
const MAX_TRIED_RULES: usize = 8;
const MAX_LEARNED_RULES: usize = 3;

/// A weight, and the index of a kind of input at the limits.
type Sort = (usize, usize);

/// Valid inputs of a draft, by how the reference ended.
#[derive(Default)]
struct Runs {
    finished: Vec<String>,
    crashed: Vec<String>,
    crashing_sorts: Vec<Sort>,
}

/// Adds the weakest rules that the examples keep and that stop the crashes.
pub(crate) fn learn(
    draft: &mut Draft<'_>,
    prober: &mut Prober<'_>,
    examples: &[&str],
    reference: &Question<'_>,
) {
    let all = WEIGHTS.into_iter().flat_map(|weight| (0..KINDS).map(move |kind| (weight, kind)));
    let all = Vec::from_iter(all);
    for _ in 0..MAX_LEARNED_RULES {
        let survey = Runs::of(draft, &all, prober, reference);
        let sorts = Vec::from_iter(survey.crashing_sorts.into_iter().cycle().take(REPEATS));
        let mut runs = Runs::of(draft, &sorts, prober, reference);
        let crashes = runs.crashed.len();
        if crashes < MIN_CRASHES {
            return;
        }
        runs.finished.extend(survey.finished);
        let rules = explanations(draft, runs, examples).into_iter().take(MAX_TRIED_RULES);
        let mut stricter = rules.map(|rule| draft.with_rules([&draft.rules[..], &[rule]].concat()));
        // A rule that is hard to generate has few crashes only because it has few inputs.
        let is_cure = |stricter: &Draft<'_>| {
            let runs = Runs::of(stricter, &sorts, prober, reference);
            2 * runs.crashed.len() < crashes && 2 * runs.finished.len() > REPEATS
        };
        let Some(cured) = stricter.find(is_cure) else { return };
        *draft = cured;
    }
}

impl Runs {
    fn of(
        draft: &Draft<'_>,
        sorts: &[Sort],
        prober: &mut Prober<'_>,
        reference: &Question<'_>,
    ) -> Self {
        let mut runs = Self::default();
        let Some(format) = draft.compile() else { return runs };
        for &(weight, kind) in sorts {
            let text = prober.generate(&format, |rng| format.limit_case_within(kind, weight, rng));
            let Some(text) = text.filter(|text| prober.accepts(text)) else { continue };
            match reference(&text) {
                Some(true) => runs.finished.push(text),
                Some(false) => {
                    runs.crashed.push(text);
                    runs.crashing_sorts.push((weight, kind));
                }
                // It would be too slow for the heavier ones as well.
                None => break,
            }
        }
        tracing::debug!(finished = runs.finished.len(), ?runs.crashing_sorts, "probed the reference");
        runs
    }
}

/// The rules that the examples keep and most crashes break, the likeliest first.
fn explanations(draft: &Draft<'_>, mut runs: Runs, examples: &[&str]) -> Vec<Rule> {
    for (texts, most) in [(&mut runs.crashed, MIN_CRASHES), (&mut runs.finished, REPEATS)] {
        texts.sort_by_key(String::len);
        texts.truncate(most);
    }
    let mut rules = claims::common(draft);
    retain_holding(&mut rules, draft, short(examples));
    let mut ranked = Vec::new();
    for Rule { block, vars, claims, .. } in rules {
        for (weakness, claim) in claims.into_iter().enumerate() {
            let rule = Rule { support: Support::Crashes, ..Rule::new(block, &vars, vec![claim]) };
            let Some(format) = draft.with_rules(vec![rule.clone()]).compile() else { continue };
            let kept = |texts: &[String]| texts.iter().filter(|it| format.read(it).is_ok()).count();
            let unexplained = kept(&runs.crashed);
            if 2 * unexplained < runs.crashed.len() {
                // Of two that say the same, a plain rule mixes better with others than a graph does.
                let is_graph = matches!(rule.claim().effect, Effect::Graph { .. });
                let rank =
                    (unexplained, Reverse(kept(&runs.finished)), is_graph, Reverse(weakness));
                ranked.push((rank, rule));
            }
        }
    }
    ranked.sort_by_key(|(rank, _)| *rank);
    ranked.into_iter().map(|(_, rule)| rule).collect()
}
