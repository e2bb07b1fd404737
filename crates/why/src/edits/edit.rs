//! An edit: one or more changes to a source that are made together.

use std::ops::Range;

/// The more often an edit is what a program lacks, the sooner it is tried. Among edits that do
/// equally well, the earlier one is more likely to be the author's own.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) enum Priority {
    First,
    Second,
    Third,
    Fourth,
}

impl Priority {
    /// The edits of a round are all tried before any of them gets a full run.
    pub(crate) const ROUNDS: [&[Self]; 3] =
        [&[Self::First, Self::Second], &[Self::Third], &[Self::Fourth]];

    /// For an edit that other evidence speaks for.
    pub(crate) fn promoted(self) -> Self {
        if self == Self::Fourth { Self::Second } else { Self::First }
    }
}

/// What an edit is meant to cure, where that makes a difference later.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Cure {
    Overflow,
    SmallArray,
    SmallConstant,
    MissingModulus,
    MissingReturn,
    DebugOutput,
    RecursionLimit,
    StateKept,
    Uninitialised,
}

/// Other text for a range of the source's bytes. With an empty range it is a new statement.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Change {
    pub(crate) range: Range<usize>,
    pub(crate) text: String,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Edit {
    /// In source order. None overlaps another.
    changes: Vec<Change>,
    /// The line that it says is at fault.
    pub(crate) line: usize,
    pub(crate) priority: Priority,
    pub(crate) cure: Option<Cure>,
}

impl Edit {
    /// `None` without a change, or if two of them overlap.
    pub(crate) fn new(
        mut changes: Vec<Change>,
        line: usize,
        priority: Priority,
        cure: Option<Cure>,
    ) -> Option<Self> {
        changes.sort_by_key(|change| (change.range.start, change.range.end));
        changes.dedup();
        let are_apart = |[a, b]: &[Change; 2]| a.range.end <= b.range.start && a.range != b.range;
        let is_sound = !changes.is_empty() && changes.array_windows().all(are_apart);
        is_sound.then_some(Self { changes, line, priority, cure })
    }

    /// All of them at once, blaming what the first blames.
    pub(crate) fn join(edits: &[&Self]) -> Option<Self> {
        let changes = edits.iter().flat_map(|edit| edit.changes.clone()).collect();
        let priority = edits.iter().map(|edit| edit.priority).max()?;
        Self::new(changes, edits[0].line, priority, edits[0].cure)
    }

    pub(crate) fn changes(&self) -> &[Change] {
        &self.changes
    }

    pub(crate) fn widens(&self) -> bool {
        self.cure == Some(Cure::Overflow)
    }

    pub(crate) fn apply(&self, source: &str) -> String {
        apply(&self.changes, source, 0..source.len())
    }

    /// Least for the edit that a person would rather read: few changes, of a usual kind, that
    /// leave the source short.
    pub(crate) fn complexity(&self) -> (usize, Priority, isize) {
        let growth = |it: &Change| it.text.len().cast_signed() - it.range.len().cast_signed();
        (self.changes.len(), self.priority, self.changes.iter().map(growth).sum())
    }
}

/// The changed text of a part of the source, which must hold all the changes.
pub(crate) fn apply(changes: &[Change], source: &str, part: Range<usize>) -> String {
    let (mut changed, mut copied) = (String::new(), part.start);
    for Change { range, text } in changes {
        changed.extend([&source[copied..range.start], text]);
        copied = range.end;
    }
    changed + &source[copied..part.end]
}
