//! Takes the edits of one build through the probes, alone and then on top of the best so far.

use std::cmp::Reverse;

use twotone_exec::Ending;
use twotone_search::in_parallel;
use twotone_text::Result;

use super::probes::Probe;
use super::surplus;
use super::tally::{MIN_PROBES, MIN_SCORE, Tally};
use super::verify::Verifier;
use crate::Inquiry;
use crate::deadline::Deadline;
use crate::edits::{Cure, Edit, Priority};
use crate::mutants::Mutants;

/// The share of the budget after which no new edit is tried. The rest is for those that were.
const SCREENING_SHARE: f64 = 0.7;

/// The same for trying again the edits that failed alone.
const RETRYING_SHARE: f64 = 0.4;

/// How many times the search begins again from a partial edit.
const MAX_RESTARTS: usize = 2;

pub(super) struct EditSearch<'a> {
    inquiry: &'a Inquiry<'a>,
    deadline: &'a Deadline,
    mutants: &'a Mutants<'a>,
    probes: Vec<Probe>,
}

/// What is left to say of a build's edits, apart from a repair.
#[derive(Default)]
pub(super) struct Outcome {
    /// For each line, the single edit that came closest.
    pub(super) leads: Vec<Tally>,
    /// How many edits the build does not hold.
    pub(super) left_out: usize,
    pub(super) ran_out: bool,
}

/// What some edits did on one probe.
#[derive(Default)]
struct Screening {
    /// Those that pass it, each tried on the other probes up to its first flaw.
    mending: Vec<Tally>,
    /// Those with which the program still ends as it should.
    harmless: Vec<Edit>,
    left_out: usize,
    ran_out: bool,
}

/// What an edit does on one probe.
#[derive(PartialEq)]
enum Effect {
    Passes,
    Fails,
    /// It crashes or loops.
    Breaks,
}

impl<'a> EditSearch<'a> {
    /// `None` if the failure does not show in this build, as undefined behaviour may not. Every
    /// edit would then seem to mend it.
    pub(super) fn new(
        inquiry: &'a Inquiry<'a>,
        deadline: &'a Deadline,
        mutants: &'a Mutants<'a>,
        probes: &[Probe],
    ) -> Result<Option<Self>> {
        let measured = |index: usize| probes[index].clone().measured_in(inquiry.session, mutants);
        let probes = in_parallel(probes.len(), inquiry.options.jobs, measured, Result::is_err);
        let probes = probes.into_iter().collect::<Result<Vec<_>>>()?;
        Ok(Some(Self { inquiry, deadline, mutants, probes }).filter(|it| it.probes[0].fails))
    }

    /// The deletions that together remove all debug output, where one does not.
    pub(super) fn surplus<'e>(&self, edits: &'e [Edit]) -> Result<Vec<&'e Edit>> {
        surplus::deletions(self.mutants, edits, &self.probes)
    }

    /// Tries the edits until one is a repair.
    pub(super) fn run(&mut self, edits: &[Edit], verifier: &mut Verifier<'_>) -> Result<Outcome> {
        let (mut outcome, mut partial, mut harmless) = (Outcome::default(), Vec::new(), Vec::new());
        for priorities in Priority::ROUNDS {
            let due = edits.iter().filter(|edit| priorities.contains(&edit.priority));
            let screening = self.screen(due.cloned().collect(), 0, SCREENING_SHARE)?;
            outcome.left_out += screening.left_out;
            outcome.ran_out |= screening.ran_out;
            harmless.extend(screening.harmless);
            verifier.note_effective(screening.mending.iter().map(|tally| &tally.edit));
            partial.extend(self.verify(screening.mending, verifier)?);
            if verifier.repair().is_some() {
                return Ok(outcome);
            }
        }
        harmless.retain(|edit| edit.priority < Priority::Fourth);
        outcome.leads = self.best_of_each_line(partial)?;
        self.combine(outcome.leads.clone(), &harmless, verifier)?;
        Ok(outcome)
    }

    /// Keeps the best partial edit, and looks for another that mends what it leaves.
    fn combine(
        &mut self,
        mut bases: Vec<Tally>,
        edits: &[Edit],
        verifier: &mut Verifier<'_>,
    ) -> Result<()> {
        for _ in 0..MAX_RESTARTS {
            bases.sort_by(|a, b| b.best_first(a));
            let Some(base) = bases.pop().filter(|_| verifier.repair().is_none()) else { break };
            let Some(failed) = base.first_failed else { continue };
            tracing::debug!(?base, "searching again");
            let joined = edits.iter().filter_map(|edit| Edit::join(&[&base.edit, edit]));
            let mending = self.screen(joined.collect(), failed, RETRYING_SHARE)?.mending;
            let partial = self.verify(mending, verifier)?;
            if verifier.repair().is_none() {
                bases.extend(self.best_of(&partial, base.score())?);
            }
        }
        Ok(())
    }

    /// Stops when `share` of the budget is gone.
    fn screen(&self, edits: Vec<Edit>, probe: usize, share: f64) -> Result<Screening> {
        let count = edits.len();
        let held = edits.into_iter().filter_map(|it| Some((self.mutants.selector(&it)?, it)));
        let tallies = Vec::from_iter(held.map(|(selector, edit)| Tally::new(edit, selector)));
        let screen = |mut tally: Tally| {
            let effect = self.effect(&tally, &self.probes[probe])?;
            if effect == Effect::Passes {
                if probe == 0 {
                    tally.record(true, true);
                }
                tally = self.advance(tally, Tally::is_flawless)?;
            }
            Result::<_>::Ok((tally, effect))
        };
        let in_time =
            |index: usize| (!self.deadline.has_used(share)).then(|| screen(tallies[index].clone()));
        let screened =
            in_parallel(tallies.len(), self.inquiry.options.jobs, in_time, Option::is_none);
        let ran_out = screened.last().is_some_and(Option::is_none);

        let mut screening =
            Screening { left_out: count - tallies.len(), ran_out, ..Screening::default() };
        for outcome in screened.into_iter().flatten() {
            let (tally, effect) = outcome?;
            if effect != Effect::Breaks || self.probes[probe].is_broken {
                screening.harmless.push(tally.edit.clone());
            }
            screening.mending.extend((effect == Effect::Passes).then_some(tally));
        }
        tracing::debug!(edits = tallies.len(), mending = screening.mending.len(), "screened");
        Ok(screening)
    }

    /// Gives a full run to each edit that passes every probe, the plainest first.
    fn verify(
        &mut self,
        mut tallies: Vec<Tally>,
        verifier: &mut Verifier<'_>,
    ) -> Result<Vec<Tally>> {
        tallies.sort_by_key(|tally| tally.edit.complexity());
        for tally in &mut tallies {
            if verifier.repair().is_some() {
                break;
            }
            // The full runs of earlier edits may have added probes.
            *tally = self.advance(tally.clone(), Tally::is_flawless)?;
            if tally.is_flawless()
                && let Some(probe) = verifier.verify(&tally.edit)?
            {
                let probe = probe.measured_in(self.inquiry.session, self.mutants)?;
                tally.record(probe.fails, false);
                self.probes.push(probe);
            }
        }
        Ok(tallies)
    }

    fn best_of_each_line(&self, mut tallies: Vec<Tally>) -> Result<Vec<Tally>> {
        tallies.sort_by_key(|tally| (tally.edit.line, Reverse(tally.tried())));
        let mut lines: Vec<_> = tallies.chunk_by(|a, b| a.edit.line == b.edit.line).collect();
        lines.sort_by_key(|line| Reverse(line[0].tried()));
        let best_of = |index| self.best_of(lines[index], MIN_SCORE);
        let best = in_parallel(lines.len(), self.inquiry.options.jobs, best_of, Result::is_err);
        best.into_iter().filter_map(Result::transpose).collect()
    }

    /// The edit that does best on all the probes, if it scores more than `bar`.
    fn best_of(&self, tallies: &[Tally], mut bar: f64) -> Result<Option<Tally>> {
        let mut best = None;
        for tally in tallies {
            let can_win = |it: &Tally| it.can_beat(bar, &self.probes);
            let tally = self.advance(tally.clone(), can_win)?;
            if can_win(&tally) && tally.mends_any() && tally.tried() == self.probes.len() {
                bar = tally.score();
                best = Some(tally);
            }
        }
        Ok(best)
    }

    /// Tries an edit on the probes that it has not met, for as long as `goes_on` says.
    fn advance(&self, mut tally: Tally, goes_on: impl Fn(&Tally) -> bool) -> Result<Tally> {
        while let Some(probe) = self.probes.get(tally.tried())
            && goes_on(&tally)
            && !self.deadline.is_over()
        {
            let mut effect = self.effect(&tally, probe)?;
            // A pause of the machine, or of a JVM, must not cost a repair.
            if effect == Effect::Breaks && tally.is_flawless() && tally.tried() >= MIN_PROBES {
                effect = self.effect(&tally, &Probe { time: 5 * probe.time, ..probe.clone() })?;
            }
            if !self.deadline.is_over() {
                tally.record(probe.fails, effect == Effect::Passes);
            }
        }
        Ok(tally)
    }

    fn effect(&self, Tally { edit, selector, .. }: &Tally, probe: &Probe) -> Result<Effect> {
        // A larger table takes longer to fill.
        let allowance = if edit.cure == Some(Cure::SmallConstant) { 5 } else { 1 };
        let run = self.mutants.run(selector, &probe.input, allowance * probe.time)?;
        Ok(match run.ending {
            _ if probe.is_passed(self.inquiry.session, &run)? => Effect::Passes,
            Ending::Exited(0) => Effect::Fails,
            _ => Effect::Breaks,
        })
    }
}
