//! Orders the edits by what is already known about the failure.

use std::collections::HashSet;

use twotone_search::Failure;

use crate::edits::{Cure, Edit, Priority};
use crate::language::Grammar;
use crate::syntax::identifiers;
use crate::{Findings, Hint, Source};

/// The square root of 2^31. A product of smaller numbers fits an `int`.
const LARGE_NUMBER: u64 = 46_341;

/// Drops the edits that the evidence speaks against, and puts first those that it speaks for.
pub(super) fn by_evidence(
    edits: &mut Vec<Edit>,
    source: &Source,
    failure: &Failure,
    findings: &Findings,
) {
    let wanted = match findings.hint {
        Some(Hint::IntegerOverflow) => Some(Cure::Overflow),
        Some(Hint::OutOfBounds) => Some(Cure::SmallConstant),
        Some(Hint::MissingModulus) => Some(Cure::MissingModulus),
        Some(Hint::RecursionDepth) => Some(Cure::RecursionLimit),
        Some(Hint::StateKept) => Some(Cure::StateKept),
        _ => None,
    };
    let has_large_number = failure.expected.as_deref().is_some_and(holds_a_large_number)
        || holds_a_large_number(&failure.case.input);
    edits.retain(|edit| match edit.cure {
        cure if cure == wanted => true,
        Some(Cure::Overflow) => has_large_number,
        Some(Cure::RecursionLimit) => false,
        // Elsewhere many would not compile.
        Some(Cure::StateKept) => source.language.grammar == Some(Grammar::Python),
        _ => true,
    });
    for edit in edits.iter_mut().filter(|edit| wanted.is_some() && edit.cure == wanted) {
        edit.priority = edit.priority.promoted();
    }

    let suspect: HashSet<_> =
        findings.lines.iter().flat_map(|it| identifiers(&it.source)).collect();
    edits.sort_by_cached_key(|edit| {
        let line = source.line(edit.line).unwrap_or_default();
        let is_near = suspect.is_empty() || identifiers(line).any(|name| suspect.contains(name));
        let is_wanted = wanted.is_some() && edit.cure == wanted && edit.priority == Priority::First;
        let is_blamed = findings.lines.iter().any(|it| it.line == edit.line);
        (!(is_wanted && is_near), edit.priority, !is_blamed)
    });
}

fn holds_a_large_number(text: &str) -> bool {
    let mut numbers = text.split(|c: char| !c.is_ascii_digit());
    numbers.any(|digits| digits.parse().is_ok_and(|number: u64| number >= LARGE_NUMBER))
}
