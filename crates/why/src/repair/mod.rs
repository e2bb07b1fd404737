//! Looks for one edit that mends the program, and ranks the lines of those that come close.
//!
//! An edit is tried on the counterexample, then on a few probes, and last in a full run. A failure
//! in a full run becomes a probe, so the next edit that is wrong in the same way costs one run.

mod edit_search;
mod order;
mod probes;
mod surplus;
mod tally;
mod verify;

use twotone_text::Result;

use self::edit_search::EditSearch;
use self::probes::Probe;
use self::verify::Verifier;
use crate::deadline::Deadline;
use crate::edits::{Cure, Edit, Priority, edits};
use crate::mutants::{Mutants, can_share_a_build};
use crate::syntax::Syntax;
use crate::{Findings, Gap, Hint, Inquiry, Repair, Source};

/// How many of the edits that need a build of their own are tried.
const MAX_OWN_BUILDS: usize = 4;

pub(crate) fn search(
    inquiry: &Inquiry<'_>,
    source: &Source,
    syntax: &Syntax<'_>,
    deadline: &Deadline,
    findings: &mut Findings,
) -> Result<()> {
    let failure = inquiry.failure;
    let (Some(counterexample), None) = (Probe::of_failure(failure), failure.other_outcome) else {
        return Ok(());
    };
    let mut edits = edits(syntax, &counterexample.expected, || deadline.is_over());
    order::by_evidence(&mut edits, source, failure, findings);
    let (shared, mut apart): (Vec<_>, Vec<_>) =
        edits.iter().partition(|edit| can_share_a_build(syntax, edit));
    apart.retain(|edit| edit.cure.is_some() || edit.priority == Priority::First);
    apart.sort_by_key(|edit| edit.cure.is_none());
    apart.truncate(MAX_OWN_BUILDS);
    tracing::debug!(shared = shared.len(), apart = apart.len(), "trying edits");

    let mut verifier = Verifier::new(inquiry, source, deadline, counterexample.clone());
    // A type or a capacity is declared where no shared build can change it.
    if matches!(findings.hint, Some(Hint::IntegerOverflow | Hint::OutOfBounds)) {
        verifier.try_each(&std::mem::take(&mut apart))?;
    }
    let mut edit_search = None;
    if verifier.repair().is_none() && !shared.is_empty() {
        let mutants = Mutants::build(source, syntax, &shared, &deadline.interrupt);
        let held =
            mutants.as_ref().map_or(0, |it| shared.iter().filter(|edit| it.holds(edit)).count());
        // A few ill-typed edits are no loss.
        if 10 * held < 9 * shared.len() && !deadline.is_over() {
            findings.why_gaps.push(Gap::EditsLeftOut);
        }
        if let Some(mutants) = mutants {
            edit_search = EditSearch::new(inquiry, deadline, mutants, counterexample)?;
        }
    }
    let outcome = match &mut edit_search {
        Some(edit_search) => edit_search.run(&shared, &apart, &mut verifier),
        None => verifier.try_each(&apart),
    };

    if let Some((edit, cases)) = verifier.repair() {
        record(source, edit, cases, findings);
    }
    if let Some(edit_search) = edit_search {
        edit_search.report(source, findings);
    }
    outcome
}

fn record(source: &Source, edit: &Edit, cases: u64, findings: &mut Findings) {
    let edited = edit.apply(&source.text);
    let [before, after] = [&source.text, &edited]
        .map(|text| text.lines().nth(edit.line - 1).unwrap_or_default().to_owned());
    findings.set_repair(source, Repair { line: edit.line, before, after, cases });
    findings.hint = findings.hint.or(match edit.cure {
        Some(Cure::Overflow) => Some(Hint::IntegerOverflow),
        Some(Cure::MissingModulus) => Some(Hint::MissingModulus),
        Some(Cure::DebugOutput) => Some(Hint::DebugOutput),
        _ => None,
    });
}
