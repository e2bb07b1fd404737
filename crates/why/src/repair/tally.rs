//! How an edit did on the probes, and what that says about its line.

use super::probes::Probe;
use crate::Evidence;
use crate::edits::Edit;

/// An edit that scores less is no evidence: it mends a few failures by luck, or breaks as much.
pub(super) const MIN_SCORE: f64 = 0.15;

/// What each step of priority takes off a score.
const RARITY_COST: f64 = 0.04;

#[derive(Clone, Copy, Debug)]
pub(super) struct Tally<'a> {
    pub(super) edit: &'a Edit,
    mended: usize,
    failing: usize,
    broken: usize,
    passing: usize,
}

impl<'a> Tally<'a> {
    pub(super) fn new(edit: &'a Edit) -> Self {
        Self { edit, mended: 0, failing: 0, broken: 0, passing: 0 }
    }

    pub(super) fn record(&mut self, original_fails: bool, edited_passes: bool) {
        if original_fails {
            self.failing += 1;
            self.mended += usize::from(edited_passes);
        } else {
            self.passing += 1;
            self.broken += usize::from(!edited_passes);
        }
    }

    /// What it would be if it passed all the probes that it has not met.
    pub(super) fn at_best(mut self, probes: &[Probe]) -> Self {
        probes[self.tried()..].iter().for_each(|probe| self.record(probe.fails, true));
        self
    }

    /// How many probes it has been tried on.
    pub(super) fn tried(&self) -> usize {
        self.failing + self.passing
    }

    pub(super) fn mends_any(&self) -> bool {
        self.mended > 0
    }

    pub(super) fn is_flawless(&self) -> bool {
        self.mended == self.failing && self.broken == 0
    }

    /// Whether more probes are unlikely to make it evidence.
    pub(super) fn is_hopeless(&self) -> bool {
        let breaks_most = self.broken >= 4 && 2 * self.broken > self.passing;
        breaks_most || self.mended == 1 && self.failing >= 8
    }

    /// Near 1 for an edit that mends everything. Breaking a case tells more than leaving one
    /// unmended, since a program may have two faults, or need a larger edit of the same line.
    pub(super) fn score(&self) -> f64 {
        let mended = self.mended as f64 / (self.failing + 1) as f64;
        let kept = 1.0 - self.broken as f64 / self.passing.max(1) as f64;
        mended.sqrt() * kept.powi(3) * (1.0 - RARITY_COST * f64::from(self.edit.priority as u8))
    }

    pub(super) fn evidence(&self) -> Option<Evidence> {
        let Self { mended, failing, broken, passing, .. } = *self;
        // Many edits mend the counterexample alone, as it is so small.
        let is_more_than_luck = mended > 1 || mended == failing && passing > 1;
        let is_telling = is_more_than_luck && self.score() >= MIN_SCORE;
        is_telling.then_some(Evidence::Edit { mended, failing, broken, passing })
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::edits::Priority;

    static EDIT: Edit = Edit {
        range: 0..0,
        replacement: String::new(),
        line: 1,
        priority: Priority::First,
        cure: None,
    };

    fn tally(mended: usize, broken: usize) -> Tally<'static> {
        Tally { edit: &EDIT, mended, failing: 16, broken, passing: 32 }
    }

    #[test]
    fn breaking_a_case_weighs_more_than_leaving_one_unmended() {
        assert!(tally(16, 0).score() > tally(8, 0).score());
        assert!(tally(8, 0).score() > tally(16, 8).score());
    }

    #[test]
    fn luck_is_no_evidence() {
        assert!(tally(8, 1).evidence().is_some());
        assert_eq!([tally(1, 1), tally(16, 16)].map(|it| it.evidence()), [None, None]);
    }
}
