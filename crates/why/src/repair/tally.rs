//! How an edit did on the probes, and what that says about its line.

use std::cmp::Ordering;

use super::probes::{MAX_FAILING, Probe};
use crate::edits::Edit;
use crate::mutants::Selector;
use crate::{Evidence, Patch};

/// An edit that scores less mends a few failures by luck, or breaks as much.
pub(super) const MIN_SCORE: f64 = 0.3;

/// What each step of priority takes off a score.
const PRIORITY_COST: f64 = 0.04;

/// With fewer failing or passing probes, many edits of innocent lines do well.
pub(super) const MIN_PROBES: usize = 8;

/// An edit that is further away and scores this share of the best says that either could be luck.
const RIVAL_SHARE: f64 = 0.9;
const NEARBY_LINES: usize = 2;

#[derive(Clone, Debug)]
pub(super) struct Tally {
    pub(super) edit: Edit,
    pub(super) selector: Selector,
    counts: Counts,
    /// The index of the first probe that it did not pass.
    pub(super) first_failed: Option<usize>,
}

#[derive(Clone, Copy, Debug, Default)]
struct Counts {
    mended: usize,
    failing: usize,
    broken: usize,
    passing: usize,
}

impl Tally {
    pub(super) fn new(edit: Edit, selector: Selector) -> Self {
        Self { edit, selector, counts: Counts::default(), first_failed: None }
    }

    pub(super) fn record(&mut self, original_fails: bool, edited_passes: bool) {
        self.first_failed = self.first_failed.or((!edited_passes).then(|| self.tried()));
        self.counts.record(original_fails, edited_passes);
    }

    /// How many probes it has been tried on.
    pub(super) fn tried(&self) -> usize {
        self.counts.failing + self.counts.passing
    }

    pub(super) fn mends_any(&self) -> bool {
        self.counts.mended > 0
    }

    pub(super) fn is_flawless(&self) -> bool {
        self.first_failed.is_none()
    }

    pub(super) fn score(&self) -> f64 {
        self.weighed(self.counts)
    }

    /// Whether more probes may yet bring its score above `bar`.
    pub(super) fn can_beat(&self, bar: f64, probes: &[Probe]) -> bool {
        let mut at_best @ Counts { mended, failing, broken, passing } = self.counts;
        probes[self.tried()..].iter().for_each(|probe| at_best.record(probe.fails, true));
        let is_hopeless = broken >= 3 && 3 * broken > passing || mended == 1 && failing >= 8;
        !is_hopeless && self.weighed(at_best) > bar
    }

    fn weighed(&self, counts: Counts) -> f64 {
        counts.score() * (1.0 - PRIORITY_COST * f64::from(self.edit.priority as u8))
    }

    pub(super) fn best_first(&self, other: &Self) -> Ordering {
        other.score().total_cmp(&self.score())
    }

    /// Whether its line is most likely at fault: only a full run found a flaw, and no edit
    /// elsewhere does as well. One that mends only most failures is on a wrong line half the time.
    pub(super) fn is_evidence(&self, others: &[Self]) -> bool {
        let Counts { mended, failing, broken, passing } = self.counts;
        let is_rival = |other: &Self| {
            other.edit.line.abs_diff(self.edit.line) > NEARBY_LINES
                && other.counts.score() >= RIVAL_SHARE * self.counts.score()
        };
        failing.min(passing) >= MIN_PROBES
            && broken == 0
            && mended >= failing.min(MAX_FAILING)
            && !others.iter().any(is_rival)
    }

    pub(super) fn evidence(&self, patch: Patch) -> Evidence {
        let Counts { mended, failing, broken, passing } = self.counts;
        Evidence::Edit { mended, failing, broken, passing, patch: Some(patch) }
    }
}

impl Counts {
    fn record(&mut self, original_fails: bool, edited_passes: bool) {
        if original_fails {
            self.failing += 1;
            self.mended += usize::from(edited_passes);
        } else {
            self.passing += 1;
            self.broken += usize::from(!edited_passes);
        }
    }

    /// Near 1 for an edit that mends everything. Breaking a case tells more than leaving one
    /// unmended, since a program may have two faults, or need a larger edit of the same line.
    fn score(self) -> f64 {
        let mended = self.mended as f64 / (self.failing + 1) as f64;
        let kept = 1.0 - self.broken as f64 / self.passing.max(1) as f64;
        mended.sqrt() * kept.powi(3)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::edits::{Change, Priority};

    fn tally([mended, failing]: [usize; 2], broken: usize) -> Tally {
        let changes = vec![Change { range: 0..1, text: String::new() }];
        let edit = Edit::new(changes, 1, Priority::First, None).unwrap();
        let counts = Counts { mended, failing, broken, passing: 32 };
        Tally { counts, ..Tally::new(edit, Selector::default()) }
    }

    #[test]
    fn breaking_a_case_weighs_more_than_leaving_one_unmended() {
        assert!(tally([16, 16], 0).score() > tally([8, 16], 0).score());
        assert!(tally([8, 16], 0).score() > tally([16, 16], 8).score());
    }

    #[test]
    fn luck_is_no_evidence() {
        let mut elsewhere = tally([15, 17], 0);
        assert!(tally([16, 17], 0).is_evidence(&[elsewhere.clone()]));
        elsewhere.edit.line = 9;
        assert!(!tally([16, 17], 0).is_evidence(&[elsewhere]));
        let lucky = [tally([1, 1], 0), tally([14, 16], 0), tally([16, 16], 4)];
        assert!(!lucky.iter().any(|it| it.is_evidence(&[])));
    }
}
