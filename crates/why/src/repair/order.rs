//! Orders the edits by what is already known about the failure.

use std::collections::HashSet;

use twotone_search::Failure;

use crate::edits::{Cure, Edit, Priority};
use crate::syntax::identifiers;
use crate::warnings::Warning;
use crate::{Findings, Hint, Source};

/// The square root of 2^31. A product of smaller numbers fits an `int`.
const LARGE_NUMBER: u64 = 46_341;

/// Of the edits that need a build of their own, so many are tried where other evidence speaks for
/// them, and so many where none does.
const MAX_LIKELY_OWN_BUILDS: usize = 8;
const MAX_OTHER_OWN_BUILDS: usize = 2;

/// The edits that get a build each.
pub(super) struct OwnBuilds {
    /// Other evidence speaks for these, so they come before any shared build.
    pub(super) likely: Vec<Edit>,
    /// The likely edit that widens most. If it does not help, no wider type does.
    pub(super) widest: Option<Edit>,
    pub(super) others: Vec<Edit>,
}

pub(super) struct Clues<'a> {
    pub(super) source: &'a Source,
    pub(super) failure: &'a Failure,
    pub(super) findings: &'a Findings,
    pub(super) warnings: &'a [Warning],
}

impl Clues<'_> {
    /// Drops the edits that the clues speak against, and puts first those that they speak for.
    pub(super) fn sort(&self, edits: &mut Vec<Edit>) {
        let has_large_number = self.has_large_number();
        edits.retain_mut(|edit| {
            if self.wants(edit) {
                edit.priority = edit.priority.promoted();
                return true;
            }
            match edit.cure {
                Some(Cure::Overflow) => has_large_number,
                Some(Cure::Uninitialised) => edit.priority == Priority::First,
                Some(Cure::RecursionLimit | Cure::SmallArray | Cure::MissingReturn) => false,
                _ => true,
            }
        });

        let lines = &self.findings.lines;
        let is_name =
            |word: &&str| !matches!(*word, "int" | "long") && word.parse::<u64>().is_err();
        let suspect: HashSet<_> =
            lines.iter().flat_map(|it| identifiers(&it.source)).filter(is_name).collect();
        edits.sort_by_cached_key(|edit| {
            let line = self.source.line(edit.line).unwrap_or_default();
            let is_near = identifiers(line).any(|name| suspect.contains(name));
            (!(is_near && self.wants(edit)), edit.priority, !self.blame(edit))
        });
    }

    /// `apart` are the edits that no shared build can hold.
    pub(super) fn own_builds(&self, shared: &[Edit], apart: Vec<Edit>) -> OwnBuilds {
        let (mut likely, mut others): (Vec<_>, Vec<_>) =
            apart.into_iter().partition(|edit| self.speak_for(edit));
        // A cast on the very line that overflows is plainer than any wider type.
        let cast = shared.iter().find(|edit| edit.widens() && self.blame(edit));
        likely.splice(..0, cast.filter(|it| it.priority == Priority::First).cloned());

        let widenings = likely.iter().filter(|edit| edit.widens());
        let widest = widenings.max_by_key(|edit| edit.changes().len()).cloned();
        likely.retain(|edit| Some(edit) != widest.as_ref());
        likely.truncate(MAX_LIKELY_OWN_BUILDS - usize::from(widest.is_some()));
        others.retain(|edit| edit.priority <= Priority::Second);
        others.truncate(MAX_OTHER_OWN_BUILDS);
        OwnBuilds { likely, widest, others }
    }

    fn speak_for(&self, edit: &Edit) -> bool {
        // A value that is cut as it is stored leaves no other trace.
        self.wants(edit) || edit.widens() && self.findings.hint.is_none()
    }

    fn blame(&self, edit: &Edit) -> bool {
        self.findings.lines.iter().any(|it| it.line == edit.line)
    }

    fn wants(&self, edit: &Edit) -> bool {
        let is_hinted = matches!(
            (self.findings.hint, edit.cure),
            (Some(Hint::IntegerOverflow), Some(Cure::Overflow))
                | (Some(Hint::OutOfBounds), Some(Cure::SmallArray | Cure::SmallConstant))
                | (Some(Hint::MissingModulus), Some(Cure::MissingModulus))
                | (Some(Hint::MissingReturn), Some(Cure::MissingReturn))
                | (Some(Hint::RecursionDepth), Some(Cure::RecursionLimit))
                | (Some(Hint::StateKept), Some(Cure::StateKept))
        );
        is_hinted || self.warnings.iter().any(|it| it.is_answered_by(edit, self.source))
    }

    fn has_large_number(&self) -> bool {
        let Failure { case, expected, .. } = self.failure;
        let texts = [&case.input, expected.as_deref().unwrap_or_default()];
        let mut numbers = texts.into_iter().flat_map(|it| it.split(|c: char| !c.is_ascii_digit()));
        numbers.any(|digits| digits.parse().is_ok_and(|number: u64| number >= LARGE_NUMBER))
    }
}
