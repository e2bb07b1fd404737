//! Looks for an edit that mends the program, and else for one that comes close.
//!
//! An edit is tried on the counterexample, then on a few probes, and last in a full run. A failure
//! in a full run becomes a probe, so the next edit that is wrong in the same way costs one run.

mod edit_search;
mod order;
mod path;
mod probes;
mod surplus;
mod tally;
mod verify;

use twotone_text::Result;

use self::edit_search::EditSearch;
use self::order::{Clues, OwnBuilds};
pub(crate) use self::probes::{Gathering, Probe};
use self::tally::Tally;
use self::verify::Verifier;
use crate::deadline::Deadline;
use crate::edits::{Cure, Edit, Example, Priority, edits};
use crate::mutants::{Mutants, can_share_a_build, fitting};
use crate::syntax::Syntax;
use crate::trace::lines_not_run;
use crate::warnings::{self, Warning};
use crate::{Evidence, Findings, Gap, Hint, Inquiry, Patch, Source};

/// Fewer edits are tried sooner than a build could tell which lines the counterexample runs.
const MANY_EDITS: usize = 2_500;

const MAX_SHARED_BUILDS: usize = 3;

pub(crate) fn search(
    inquiry: &Inquiry<'_>,
    source: &Source,
    syntax: &Syntax<'_>,
    mut gathering: Gathering<'_>,
    deadline: &Deadline,
    findings: &mut Findings,
) -> Result<()> {
    let failure = inquiry.failure;
    let Some(counterexample) = Probe::of_failure(failure) else { return Ok(()) };
    let output = &String::from_utf8_lossy(&failure.run.stdout);
    let example =
        Example { input: &counterexample.input, expected: &counterexample.expected, output };
    let mut edits = edits(syntax, example, || deadline.is_over());
    if edits.len() > MANY_EDITS {
        let not_run = lines_not_run(source, failure, &deadline.interrupt);
        edits.retain(|edit| {
            edit.changes().iter().any(|it| !not_run.contains(&syntax.line_at(it.range.start)))
        });
    }
    let warnings = warnings::of(inquiry.program, source, &deadline.interrupt);
    let clues = Clues { source, failure, findings, warnings: &warnings };
    clues.sort(&mut edits);
    let (shared, apart): (Vec<_>, Vec<_>) =
        edits.into_iter().partition(|edit| can_share_a_build(syntax, edit));
    let OwnBuilds { likely, widest, others } = clues.own_builds(&shared, apart);
    tracing::debug!(shared = shared.len(), likely = likely.len(), "trying edits");

    let stop = findings.lines.iter().find(|it| matches!(it.evidence, Evidence::Sanitizer { .. }));
    let verifier = Verifier::new(inquiry, source, deadline, counterexample, stop.map(|it| it.line));
    let mut search =
        Search { inquiry, source, syntax, deadline, verifier, leads: Vec::new(), findings };
    let outcome = search.verifier.try_likely(&likely, widest.as_ref()).and_then(|()| {
        // One run of a program that fails only now and then says nothing about an edit.
        if failure.other_outcome.is_some() {
            return Ok(());
        }
        search.try_shared(&shared, &mut gathering)?;
        search.verifier.try_each(&others)
    });
    search.report(&warnings);
    outcome?;
    // Where a traced copy must be compiled, this has not paid for its time.
    if syntax.is_untyped()
        && findings.lines.is_empty()
        && failure.other_outcome.is_none()
        && let Some((line, evidence)) =
            path::line_of_failures(source, gathering.finish()?, deadline)
    {
        findings.suspect(source, line, evidence);
    }
    Ok(())
}

struct Search<'a, 'b> {
    inquiry: &'a Inquiry<'a>,
    source: &'a Source,
    syntax: &'a Syntax<'a>,
    deadline: &'a Deadline,
    verifier: Verifier<'a>,
    /// The edits that came close.
    leads: Vec<Tally>,
    findings: &'b mut Findings,
}

impl Search<'_, '_> {
    /// Takes the edits through as many builds as the likely ones need.
    fn try_shared(&mut self, mut edits: &[Edit], gathering: &mut Gathering<'_>) -> Result<()> {
        let Self { inquiry, source, syntax, deadline, .. } = *self;
        let is_likely = |edit: &Edit| edit.priority < Priority::Fourth;
        let mut left_out = 0;
        let likely_count = edits.iter().filter(|edit| is_likely(edit)).count();
        for _ in 0..MAX_SHARED_BUILDS {
            if self.verifier.repair().is_some() || !edits.iter().any(is_likely) {
                break;
            }
            let batch;
            (batch, edits) = edits.split_at(fitting(syntax, edits).max(1));
            let Some(mutants) = Mutants::build(source, syntax, batch, &deadline.interrupt) else {
                left_out += batch.len();
                continue;
            };
            let probes = gathering.finish()?;
            let Some(mut search) = EditSearch::new(inquiry, deadline, &mutants, probes)? else {
                return Ok(());
            };
            let surplus = search.surplus(batch)?;
            for edit in &surplus {
                self.findings.hint = Some(Hint::DebugOutput);
                self.findings.suspect(source, edit.line, Evidence::Surplus);
            }
            self.verifier.try_each(Edit::join(&surplus).as_slice())?;
            let outcome = search.run(batch, &mut self.verifier)?;
            left_out += outcome.left_out;
            self.leads.extend(outcome.leads);
            if outcome.ran_out {
                self.findings.note_gap(Gap::OutOfTime);
            }
        }
        // A few ill-typed edits are no loss.
        left_out += edits.iter().filter(|edit| is_likely(edit)).count();
        if 10 * left_out > likely_count && !deadline.is_over() {
            self.findings.note_gap(Gap::EditsLeftOut);
        }
        Ok(())
    }

    fn report(mut self, warnings: &[Warning]) {
        let Self { source, verifier, findings, .. } = self;
        for warning in warnings {
            if let Some(edit) =
                verifier.effective().iter().find(|it| warning.is_answered_by(it, source))
            {
                findings.hint =
                    warning.uninitialised().map(|_| Hint::Uninitialised).or(findings.hint);
                let message = warning.message.clone();
                findings.suspect(source, edit.line, Evidence::Warning { message });
            }
        }
        let patch = |edit: &Edit| Patch::new(source, edit.apply(&source.text));
        if let Some((edit, passed)) = verifier.repair() {
            tracing::debug!(?edit, "repaired");
            findings.hint = findings.hint.or(edit.cure.and_then(hint_of));
            return findings.set_repair(source, edit.line, patch(edit), passed);
        }
        self.leads.sort_by(Tally::best_first);
        tracing::debug!(leads = ?self.leads, "came close");
        if let [lead, rivals @ ..] = &self.leads[..]
            && lead.is_evidence(rivals)
        {
            findings.suspect(source, lead.edit.line, lead.evidence(patch(&lead.edit)));
        }
    }
}

/// The slip that a repair of this kind shows.
fn hint_of(cure: Cure) -> Option<Hint> {
    match cure {
        Cure::Overflow => Some(Hint::IntegerOverflow),
        Cure::MissingModulus => Some(Hint::MissingModulus),
        Cure::MissingReturn => Some(Hint::MissingReturn),
        Cure::DebugOutput => Some(Hint::DebugOutput),
        Cure::Uninitialised => Some(Hint::Uninitialised),
        Cure::SmallArray | Cure::SmallConstant | Cure::RecursionLimit | Cure::StateKept => None,
    }
}
