//! The stages of inference for one layout.

use std::rc::Rc;

use crate::domain::{Domain, End};
use crate::draft::Draft;
use crate::layout::{Column, Layout};
use crate::prober::Prober;
use crate::rules::Candidates;
use crate::{claims, guess, limits, names, source, strings, totals};

/// With less than this percentage valid, probes for limits that values share would find false ones.
const RELIABLE_PERCENT: usize = 70;

#[derive(Clone)]
pub(crate) struct Attempt<'a> {
    pub(crate) draft: Draft<'a>,
    examples: &'a [&'a str],
    columns: Rc<[Column<'a>]>,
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
            draft,
            examples,
            columns: columns.into(),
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
                candidates.witness(draft, survey.valid);
                candidates.explain(draft, prober, claims::rare(draft, columns), &survey.refused);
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

    /// Lets strings take other values than those of the examples, and shorter ones.
    pub(crate) fn probe_strings(&mut self, prober: &mut Prober<'_>) {
        strings::generalize(&mut self.draft, prober, &self.columns);
        limits::widen_all(&mut self.draft, prober, End::Low);
    }

    /// Finds the upper limits, and returns whether inputs at them are valid.
    pub(crate) fn probe_large(&mut self, prober: &mut Prober<'_>) -> bool {
        let Self { draft, candidates, .. } = self;
        prober.calibrate(draft);
        strings::complete_classes(draft, prober);
        limits::widen_all(draft, prober, End::High);
        if candidates.test(draft, prober) {
            limits::widen_all(draft, prober, End::High);
        }
        self.percent_valid >= RELIABLE_PERCENT && totals::find(draft, prober, self.examples)
    }

    /// Chooses limits and rules from the examples alone.
    pub(crate) fn guess(&mut self, prober: &mut Prober<'_>) {
        let Self { draft, columns, candidates, .. } = self;
        guess::domains(draft, columns);
        candidates.propose(draft, prober, claims::common(draft));
        guess::rules(draft, prober, self.examples.len());
    }
}
