//! The stages of inference for one layout.

use crate::domain::{Domain, End};
use crate::draft::Draft;
use crate::examples::Discovery;
use crate::layout::{Column, Layout};
use crate::prober::Prober;
use crate::rules::{Candidates, retain_holding};
use crate::{
    Evidence, claims, crashes, guess, limits, members, names, refute, source, strings, totals,
    unofficial,
};

/// With less than this percentage valid, probes for limits that values share would find false ones.
const RELIABLE_PERCENT: usize = 70;

pub(crate) struct Attempt<'a> {
    pub(crate) draft: Draft<'a>,
    /// The draft before any probe, which is known to read the examples.
    narrowest: Draft<'a>,
    examples: &'a [&'a str],
    columns: Vec<Column<'a>>,
    candidates: Candidates<'a>,
    /// Of the draft's small inputs.
    pub(crate) percent_valid: usize,
}

impl<'a> Attempt<'a> {
    /// Starts from the narrowest ranges that cover the examples, and no rules.
    pub(crate) fn new(
        layout: &'a mut Layout,
        examples: &'a [&'a str],
        source: &str,
    ) -> Option<Self> {
        let columns = layout.scan(examples.iter().copied())?;
        let domain = |(var, column): (usize, _)| {
            Domain::of(column, layout.vars[var].role, layout.is_size(var))
        };
        let domains = Vec::from_iter(columns.iter().enumerate().map(domain));
        names::assign(layout, &domains, &source::names(source));
        let draft = Draft { layout, domains, rules: Vec::new() };
        let candidates = Candidates::new(examples);
        draft.reads(examples).then(|| Self {
            narrowest: draft.clone(),
            draft,
            examples,
            columns,
            candidates,
            percent_valid: 0,
        })
    }

    /// Finds what small inputs can show: patterns, rules and lower limits.
    pub(crate) fn probe_small(&mut self, prober: &mut Prober<'_>) {
        let Self { draft, columns, candidates, .. } = self;
        // Most rules that the examples keep by chance fall to inputs made with no rule at all.
        let valid = prober.survey(draft).valid;
        self.percent_valid = valid.len().min(1);
        candidates.witness(draft, valid);
        candidates.propose(draft, prober, claims::common(draft));
        let mut survey = prober.calibrate(draft);
        // Lower limits can bring to light a rule that larger inputs keep by chance.
        for _ in 0..2 {
            if !survey.refused.is_empty() {
                candidates.doubt(draft);
                candidates.witness(draft, std::mem::take(&mut survey.valid));
                // Where these explain the refusals, rarer rules would only hold by chance.
                if candidates.explain(draft, prober, members::rules(draft), &survey.refused) {
                    survey = prober.calibrate(draft);
                }
                if !candidates.explain(draft, prober, claims::rare(draft, columns), &survey.refused)
                {
                    candidates.enforce(draft, prober);
                }
                survey = prober.calibrate(draft);
            }
            if survey.valid.is_empty() {
                break;
            }
            self.percent_valid = survey.percent_valid();
            candidates.test(draft, prober);
            limits::widen_all(draft, prober, End::Low);
            if candidates.test(draft, prober) {
                limits::widen_all(draft, prober, End::Low);
            }
            // `K <= N` is not in force while the ranges imply it, and a smaller N is then refused.
            if limits::doubt_lower_limits(draft, prober) {
                candidates.enforce(draft, prober);
                limits::widen_all(draft, prober, End::Low);
                candidates.test(draft, prober);
            }
            survey = prober.calibrate(draft);
            if prober.is_stopped() {
                break;
            }
            self.percent_valid = survey.percent_valid();
            if survey.refused.is_empty() {
                break;
            }
        }
    }

    pub(crate) fn beyond_limits(&self, prober: &mut Prober<'_>) -> Vec<Discovery> {
        if self.percent_valid == 0 {
            Vec::new()
        } else {
            refute::beyond_limits(&self.draft, prober)
        }
    }

    /// Lets strings take other values than those of the examples, and shorter ones.
    pub(crate) fn probe_strings(&mut self, prober: &mut Prober<'_>) {
        strings::generalize(&mut self.draft, prober, &self.columns);
        limits::widen_all(&mut self.draft, prober, End::Low);
    }

    /// Finds the upper limits, and returns whether inputs at them are valid.
    pub(crate) fn probe_large(&mut self, prober: &mut Prober<'_>, evidence: &Evidence<'_>) -> bool {
        let Self { draft, candidates, .. } = self;
        prober.calibrate(draft);
        strings::complete_classes(draft, prober);
        strings::complete_words(draft, prober);
        limits::widen_all(draft, prober, End::High);
        if candidates.test(draft, prober) {
            limits::widen_all(draft, prober, End::High);
        }
        limits::doubt_single_values(draft);
        if evidence.is_unofficial {
            unofficial::lower_made_up_limits(draft, prober.source);
            unofficial::keep_names_distinct(draft, self.examples);
        }
        if let Some(reference) = evidence.reference {
            crashes::learn(draft, prober, self.examples, reference);
        }
        self.percent_valid >= RELIABLE_PERCENT && totals::find(draft, prober, self.examples)
    }

    /// Chooses limits and rules from the examples alone.
    pub(crate) fn guess(&mut self, prober: &mut Prober<'_>) {
        let Self { draft, columns, examples, .. } = self;
        draft.clone_from(&self.narrowest);
        guess::domains(draft, columns);
        let rules = guess::likely_rules(draft, columns, examples);
        Candidates::new(examples).propose(draft, prober, rules);
    }

    /// The draft, less whatever would keep it from reading an example.
    pub(crate) fn into_draft(self) -> Draft<'a> {
        let Self { mut draft, examples, .. } = self;
        if draft.reads(examples) {
            return draft;
        }
        let mut rules = std::mem::take(&mut draft.rules);
        retain_holding(&mut rules, &draft, examples);
        draft.rules = rules;
        if draft.reads(examples) { draft } else { self.narrowest }
    }
}
