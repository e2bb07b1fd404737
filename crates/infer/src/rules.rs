//! Finds which of the rules that the examples keep are ones that the validator insists on.

use std::collections::HashSet;

use crate::domain::End;
use crate::draft::{Draft, Effect, Rule, Support};
use crate::prober::Prober;

/// A longer example is slow to read for each claim, so only the finished draft is held to it.
const SHORT_EXAMPLE_BYTES: usize = 10_000;
const MAX_RULES: usize = 150;
/// Inputs generated in search of some that break a rule.
const SAMPLE_INPUTS: usize = 48;
const MAX_ROUNDS: usize = 12;

/// The rules that no valid input has broken so far.
#[derive(Clone)]
pub(crate) struct Candidates<'e> {
    rules: Vec<Rule>,
    /// The short ones, smallest first, since most claims fail on the first few.
    examples: &'e [&'e str],
    /// The valid inputs that probes found.
    witnesses: Vec<String>,
    /// The challenges that found nothing to probe with. Those are the slowest, and recur.
    fruitless: HashSet<Challenge>,
}

/// A claim, the others in force, and the ranges.
type Challenge = (usize, Vec<String>, Vec<[i128; 2]>);

#[derive(Debug)]
enum Finding {
    Refuted(String),
    Confirmed,
    /// No input was found that breaks it and keeps the other rules.
    Implied,
}

impl<'e> Candidates<'e> {
    pub(crate) fn new(examples: &'e [&'e str]) -> Self {
        let examples = short(examples);
        Self { rules: Vec::new(), examples, witnesses: Vec::new(), fruitless: HashSet::new() }
    }

    /// Adds the rules that hold on every witness, and puts them in force.
    pub(crate) fn propose(
        &mut self,
        draft: &mut Draft<'_>,
        prober: &mut Prober<'_>,
        mut rules: Vec<Rule>,
    ) {
        retain_holding(&mut rules, draft, &self.witnesses);
        retain_holding(&mut rules, draft, self.examples);
        rules.retain(|rule| !self.rules.iter().any(|it| is_same(it, rule)));
        self.rules.extend(rules);
        self.rules.truncate(MAX_RULES);
        self.enforce(draft, prober);
    }

    /// Proposes those of `rules` that would have kept out one of the `refused` inputs, and says
    /// whether there were any.
    pub(crate) fn explain(
        &mut self,
        draft: &mut Draft<'_>,
        prober: &mut Prober<'_>,
        mut rules: Vec<Rule>,
        refused: &[String],
    ) -> bool {
        retain_holding(&mut rules, draft, &self.witnesses);
        retain_holding(&mut rules, draft, self.examples);
        rules.retain(|rule| !draft.with_rules(vec![rule.clone()]).reads(refused));
        let has_any = !rules.is_empty();
        if has_any {
            self.propose(draft, prober, rules);
        }
        has_any
    }

    /// Takes in valid inputs, and forgets the claims that they break.
    pub(crate) fn witness(&mut self, draft: &mut Draft<'_>, texts: Vec<String>) {
        if let Some(columns) = draft.layout.scan(texts.iter().map(String::as_str)) {
            draft.cover(&columns);
            retain_holding(&mut self.rules, draft, &texts);
            self.witnesses.extend(texts);
        }
    }

    /// Puts every rule in force, but for those that leave the generator unable to make an input.
    pub(crate) fn enforce(&self, draft: &mut Draft<'_>, prober: &mut Prober<'_>) {
        draft.rules.clone_from(&self.rules);
        if prober.sample(&draft.like_examples(), 4).len() > 1 || prober.is_stopped() {
            return;
        }
        draft.rules.clear();
        for rule in &self.rules {
            draft.rules.push(rule.clone());
            if prober.sample(&draft.like_examples(), 1).is_empty() {
                draft.rules.pop();
            }
        }
    }

    /// Breaks each rule in turn, and leaves in force those that the validator insists on.
    ///
    /// Returns whether any claim was refuted.
    pub(crate) fn test(&mut self, draft: &mut Draft<'_>, prober: &mut Prober<'_>) -> bool {
        let witnesses = self.witnesses.len();
        for _ in 0..MAX_ROUNDS {
            self.enforce(draft, prober);
            // Dropping a rule too soon would let inputs break it along with the one under test.
            if !self.round(draft, prober, false) && !self.round(draft, prober, true) {
                break;
            }
        }
        self.witnesses.len() > witnesses
    }

    fn round(
        &mut self,
        draft: &mut Draft<'_>,
        prober: &mut Prober<'_>,
        drops_implied: bool,
    ) -> bool {
        let (mut index, mut has_refuted) = (0, false);
        while let Some(rule) = draft.rules.get(index).cloned() {
            let finding = if rule.is_confirmed() {
                Finding::Confirmed
            } else {
                self.challenge_once(draft, prober, index)
            };
            if prober.is_stopped() {
                return false;
            }
            tracing::debug!(claim = rule.claim().text, ?finding, "challenged");
            match finding {
                Finding::Refuted(text) => {
                    let texts = vec![text];
                    self.witness(draft, texts.clone());
                    let mut rules = std::mem::take(&mut draft.rules);
                    retain_holding(&mut rules, draft, &texts);
                    draft.rules = rules;
                    has_refuted = true;
                    // The weaker claim is next, unless the input was of no use.
                    index +=
                        usize::from(draft.rules.get(index).is_some_and(|it| is_same(it, &rule)));
                }
                Finding::Implied if drops_implied => _ = draft.rules.remove(index),
                Finding::Implied => index += 1,
                Finding::Confirmed => {
                    let all = self.rules.iter_mut().chain(&mut draft.rules);
                    all.filter(|it| is_same(it, &rule))
                        .for_each(|it| it.support = Support::Validator);
                    index += 1;
                }
            }
        }
        has_refuted
    }

    fn challenge_once(
        &mut self,
        draft: &Draft<'_>,
        prober: &mut Prober<'_>,
        index: usize,
    ) -> Finding {
        let claims = draft.rules.iter().map(|rule| rule.claim().text.clone()).collect();
        let key =
            (index, claims, draft.small().domains.iter().map(|domain| domain.range).collect());
        if self.fruitless.contains(&key) {
            return Finding::Implied;
        }
        let finding = challenge(draft, prober, index);
        self.fruitless.extend(matches!(finding, Finding::Implied).then_some(key));
        finding
    }

    /// Forgets what was confirmed, since the refusals may have had another cause.
    pub(crate) fn doubt(&mut self, draft: &mut Draft<'_>) {
        draft.domains.iter_mut().for_each(|domain| domain.confine(domain.range));
        self.rules.iter_mut().for_each(|rule| rule.support = Support::Examples);
    }
}

/// The short ones among examples that are in order of size.
pub(crate) fn short<'a>(examples: &'a [&'a str]) -> &'a [&'a str] {
    &examples[..examples.partition_point(|it| it.len() < SHORT_EXAMPLE_BYTES)]
}

fn is_same(a: &Rule, b: &Rule) -> bool {
    a.block == b.block && a.claim() == b.claim()
}

/// Drops the claims that one of `texts` breaks.
pub(crate) fn retain_holding(rules: &mut Vec<Rule>, draft: &Draft<'_>, texts: &[impl AsRef<str>]) {
    rules.retain_mut(|rule| {
        let (block, strongest) = (rule.block, rule.claims.first().cloned());
        rule.claims.retain(|it| {
            draft.with_rules(vec![Rule::new(block, &[], vec![it.clone()])]).reads(texts)
        });
        if rule.claims.first() != strongest.as_ref() {
            rule.support = Support::Examples;
        }
        !rule.claims.is_empty()
    });
}

/// The draft with each weaker claim of a rule in its place, and last with none.
fn relaxations<'a>(draft: &Draft<'a>, index: usize) -> impl Iterator<Item = Draft<'a>> {
    let draft = draft.clone();
    (1..=draft.rules[index].claims.len()).map(move |dropped| {
        let mut relaxed = draft.clone();
        relaxed.rules[index].claims.drain(..dropped);
        relaxed.rules.retain(|rule| !rule.claims.is_empty());
        relaxed
    })
}

/// Those of `texts` that keep the layout of `draft` and break `rule`.
fn breaking(draft: &Draft<'_>, rule: &Rule, mut texts: Vec<String>) -> Vec<String> {
    let mut strict = draft.clone();
    strict.cover(&draft.layout.scan(texts.iter().map(String::as_str)).unwrap_or_default());
    strict.rules = vec![rule.clone()];
    let format = strict.compile();
    texts.retain(|text| format.as_ref().is_none_or(|format| format.read(text).is_err()));
    texts
}

fn challenge(draft: &Draft<'_>, prober: &mut Prober<'_>, index: usize) -> Finding {
    let rule = &draft.rules[index];
    let (mut finding, mut unbroken) = (Finding::Implied, None);
    for relaxed in relaxations(&draft.small(), index) {
        let mut texts = breaking_inputs(&relaxed.like_examples(), prober, rule);
        if texts.is_empty() {
            texts = breaking_inputs(&relaxed, prober, rule);
        }
        if texts.is_empty() {
            unbroken.get_or_insert_with(|| relaxed.clone());
        } else {
            finding = Finding::Confirmed;
        }
        // A rule can hold only because the examples' values are small, and then blocks larger ones.
        if let Effect::Caps(var) = rule.claim().effect
            && texts.is_empty()
            && draft.is_open(var, End::High)
        {
            let mut raised = relaxed.like_examples();
            let most = raised.domains[var].range[1].max(1);
            for factor in [2, 10, 100] {
                raised.domains[var].range[1] = most.saturating_mul(factor);
                texts.extend(breaking_inputs(&raised, prober, rule).into_iter().take(2));
            }
        }
        if let Some(text) = any_valid(texts, prober) {
            return Finding::Refuted(text);
        }
    }
    // Only a weaker claim was confirmed, if another doubtful rule kept out the inputs between the
    // two, as `dag` keeps out those between `a < b` and `a <= b`.
    if let (Finding::Confirmed, Some(mut relaxed)) = (&finding, unbroken) {
        relaxed.rules.retain(|it| {
            it.is_confirmed()
                || it.vars == rule.vars
                || !rule.vars.iter().all(|var| it.vars.contains(var))
        });
        if let Some(text) =
            any_valid(breaking_inputs(&relaxed.like_examples(), prober, rule), prober)
        {
            return Finding::Refuted(text);
        }
    }
    finding
}

/// Probes with a few of `texts`, of various lengths.
fn any_valid(mut texts: Vec<String>, prober: &mut Prober<'_>) -> Option<String> {
    texts.sort_by_key(String::len);
    texts.dedup();
    let step = texts.len().div_ceil(2 * prober.tries).max(1);
    texts.into_iter().step_by(step).find(|text| prober.accepts(text))
}

fn breaking_inputs(relaxed: &Draft<'_>, prober: &mut Prober<'_>, rule: &Rule) -> Vec<String> {
    breaking(relaxed, rule, prober.sample(relaxed, SAMPLE_INPUTS))
}
