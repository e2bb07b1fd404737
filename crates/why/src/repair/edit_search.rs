//! Takes the edits of one build through the probes, the likeliest first.

use std::cmp::Reverse;

use twotone_search::in_parallel;
use twotone_text::Result;

use super::probes::{self, Probe};
use super::surplus;
use super::tally::{MIN_SCORE, Tally};
use super::verify::Verifier;
use crate::deadline::Deadline;
use crate::edits::{Cure, Edit, Priority};
use crate::mutants::Mutants;
use crate::{Evidence, Findings, Gap, Hint, Inquiry, Source};

/// The share of the budget after which no new edit is tried. The rest is for those that were.
const SCREENING_SHARE: f64 = 0.7;
const SECOND_CHANCE_SHARE: f64 = 0.4;

pub(super) struct EditSearch<'a> {
    inquiry: &'a Inquiry<'a>,
    deadline: &'a Deadline,
    mutants: Mutants<'a>,
    probes: Vec<Probe>,
    /// The edits that mend a failure.
    tallies: Vec<Tally<'a>>,
    /// The edits that do not.
    misses: Vec<Tally<'a>>,
    /// The lines of debug output.
    surplus: Vec<usize>,
    ran_out: bool,
}

impl<'a> EditSearch<'a> {
    /// `None` if the failure does not show in this build, as undefined behaviour may not. Every
    /// edit would then seem to mend it.
    pub(super) fn new(
        inquiry: &'a Inquiry<'a>,
        deadline: &'a Deadline,
        mutants: Mutants<'a>,
        counterexample: Probe,
    ) -> Result<Option<Self>> {
        let counterexample = counterexample.measured(inquiry.session, &mutants)?;
        if !counterexample.fails {
            return Ok(None);
        }
        let probes = probes::gather(inquiry, counterexample, &mutants, deadline)?;
        tracing::debug!(probes = probes.len(), "gathered");
        let (tallies, misses, surplus, ran_out) = Default::default();
        Ok(Some(Self { inquiry, deadline, mutants, probes, tallies, misses, surplus, ran_out }))
    }

    /// Tries the `shared` edits, and those that need a build `apart`, until one is a repair.
    pub(super) fn run(
        &mut self,
        shared: &[&'a Edit],
        apart: &[&'a Edit],
        verifier: &mut Verifier<'a>,
    ) -> Result<()> {
        self.surplus = surplus::lines(&self.mutants, shared, &self.probes)?;
        if !self.surplus.is_empty() {
            return Ok(());
        }
        for priorities in Priority::ROUNDS {
            let is_due =
                |edit: &&Edit| priorities.contains(&edit.priority) && self.mutants.holds(edit);
            let untried: Vec<_> = shared.iter().copied().filter(is_due).map(Tally::new).collect();
            let first = self.tallies.len();
            self.ran_out |= !self.screen(&untried, SCREENING_SHARE, Tally::is_flawless)?;
            for index in first..self.tallies.len() {
                self.verify(index, verifier)?;
            }
            if verifier.repair().is_some() {
                return Ok(());
            }
        }
        // An edit of the faulty line may miss the counterexample, and still mend other failures.
        if self.probes.get(1).is_some_and(|probe| probe.fails) {
            let misses = std::mem::take(&mut self.misses);
            self.screen(&misses, SECOND_CHANCE_SHARE, |tally| tally.tried() < 2)?;
        }
        self.complete_tallies()?;
        verifier.try_each(apart)
    }

    /// Sorts edits into those that mend a failure and those that miss. Returns whether it got
    /// through them within `share` of the budget.
    fn screen(
        &mut self,
        tallies: &[Tally<'a>],
        share: f64,
        goes_on: fn(&Tally<'a>) -> bool,
    ) -> Result<bool> {
        let screen =
            |index| (!self.deadline.has_used(share)).then(|| self.advance(tallies[index], goes_on));
        for tally in in_parallel(tallies.len(), self.inquiry.options.jobs, screen, Option::is_none)
        {
            let Some(tally) = tally.transpose()? else { return Ok(false) };
            if tally.mends_any() { &mut self.tallies } else { &mut self.misses }.push(tally);
        }
        tracing::debug!(edits = tallies.len(), mending = self.tallies.len(), "screened");
        Ok(true)
    }

    /// Gives an edit its full run, if it has passed every probe.
    fn verify(&mut self, index: usize, verifier: &mut Verifier<'a>) -> Result<()> {
        // The full runs of earlier edits may have added probes.
        self.tallies[index] = self.advance(self.tallies[index], Tally::is_flawless)?;
        if self.tallies[index].is_flawless()
            && let Some(probe) = verifier.verify(self.tallies[index].edit)?
        {
            let probe = probe.measured(self.inquiry.session, &self.mutants)?;
            self.tallies[index].record(probe.fails, false);
            self.probes.push(probe);
        }
        Ok(())
    }

    /// Without a repair, each line is ranked by the edit of it that comes closest.
    fn complete_tallies(&mut self) -> Result<()> {
        self.tallies.sort_by_key(|tally| (tally.edit.line, Reverse(tally.tried())));
        let mut lines: Vec<_> = self.tallies.chunk_by(|a, b| a.edit.line == b.edit.line).collect();
        lines.sort_by_key(|line| Reverse(line[0].tried()));
        let jobs = self.inquiry.options.jobs;
        let best =
            in_parallel(lines.len(), jobs, |index| self.best_of(lines[index]), Result::is_err);
        self.tallies = best.into_iter().filter_map(Result::transpose).collect::<Result<_>>()?;
        Ok(())
    }

    fn best_of(&self, tallies: &[Tally<'a>]) -> Result<Option<Tally<'a>>> {
        let mut best: Option<Tally<'a>> = None;
        for &tally in tallies {
            let bar = best.map_or(MIN_SCORE, |best| best.score());
            let can_win =
                |it: &Tally<'_>| !it.is_hopeless() && it.at_best(&self.probes).score() > bar;
            let tally = self.advance(tally, can_win)?;
            if can_win(&tally) && self.is_well_tried(&tally) {
                best = Some(tally);
            }
        }
        Ok(best)
    }

    /// A tally of a few probes says little.
    fn is_well_tried(&self, tally: &Tally<'_>) -> bool {
        2 * tally.tried() >= self.probes.len()
    }

    /// Tries an edit on the probes that it has not met, for as long as `goes_on` says.
    fn advance(
        &self,
        mut tally: Tally<'a>,
        goes_on: impl Fn(&Tally<'a>) -> bool,
    ) -> Result<Tally<'a>> {
        // A larger table takes longer to fill.
        let allowance = if tally.edit.cure == Some(Cure::SmallConstant) { 5 } else { 1 };
        while let Some(probe) = self.probes.get(tally.tried())
            && goes_on(&tally)
            && !self.deadline.is_over()
        {
            let run = self.mutants.run(Some(tally.edit), &probe.input, allowance * probe.time)?;
            if !self.deadline.is_over() {
                tally.record(probe.fails, probe.is_passed(self.inquiry.session, &run)?);
            }
        }
        Ok(tally)
    }

    /// Adds the lines whose edits came close. Beside a repair, only edits that failed nothing count.
    pub(super) fn report(mut self, source: &Source, findings: &mut Findings) {
        findings.why_gaps.extend(self.ran_out.then_some(Gap::OutOfTime));
        for &line in &self.surplus {
            findings.hint = Some(Hint::DebugOutput);
            findings.suspect(source, line, Evidence::Surplus);
        }
        let mut tallies = std::mem::take(&mut self.tallies);
        tallies
            .retain(|it| self.is_well_tried(it) && (findings.repair.is_none() || it.is_flawless()));
        tallies.sort_by(|a, b| b.score().total_cmp(&a.score()));
        for tally in tallies {
            tracing::debug!(?tally, "came close");
            if let Some(evidence) = tally.evidence() {
                findings.suspect(source, tally.edit.line, evidence);
            }
        }
    }
}
