//! The fallback shrinker, for an input that no format describes.

use std::hash::BuildHasher;
use std::ops::Range;

use rustc_hash::{FxBuildHasher, FxHashSet};

use crate::ShrinkOutcome;

/// How many of the numbers before a deletion are tried as its count.
const COUNTS_TRIED: usize = 3;
/// Counts are sought among so many lines at the start, and so many just before the deletion.
const COUNT_LINES: usize = 2;
/// A count is among the first tokens of its line.
const COUNT_TOKENS: usize = 4;
/// Bytes in all candidates together. Each is a copy, so a long input would take quadratic time.
const MAX_BYTES: usize = 500_000_000;
/// A list of more than `SMALL` items is cut only into parts of this fraction or more.
const FINEST_PARTS: usize = 32;
const SMALL: usize = 200;

type Lines = Vec<Vec<String>>;

/// Shrinks a failing input by deleting lines and tokens, and lowering a count to match.
///
/// `try_it` gets candidates that are ever shorter, and never the same twice. They need not be
/// valid, so it must answer [`ShrinkOutcome::Passes`] for one that is not. The result is the last candidate
/// that failed, or else `text` itself.
pub fn shrink_text(text: &str, try_it: &mut dyn FnMut(&str) -> ShrinkOutcome) -> String {
    let lines = text.lines().map(|line| line.split_whitespace().map(str::to_owned).collect());
    let mut shrinker = Shrinker {
        lines: lines.collect(),
        best: text.to_owned(),
        try_it,
        tried: FxHashSet::default(),
        room: MAX_BYTES,
    };
    while shrinker.round() == Some(true) {}
    shrinker.best
}

/// Its methods return `None` once shrinking must end.
struct Shrinker<'a> {
    lines: Lines,
    best: String,
    try_it: &'a mut dyn FnMut(&str) -> ShrinkOutcome,
    tried: FxHashSet<u64>,
    room: usize,
}

#[derive(Clone, Copy)]
enum List {
    Lines,
    TokensOf(usize),
}

impl Shrinker<'_> {
    /// Returns whether anything was deleted.
    fn round(&mut self) -> Option<bool> {
        let before = self.best.len();
        self.thin(List::Lines)?;
        for line in (0..self.lines.len().min(SMALL)).rev() {
            self.thin(List::TokensOf(line))?;
        }
        Some(self.best.len() < before)
    }

    fn len(&self, list: List) -> usize {
        match list {
            List::Lines => self.lines.len(),
            List::TokensOf(line) => self.lines[line].len(),
        }
    }

    /// Deletes runs of a list, by halves down to one item. Short runs start at every position,
    /// since a test of a few lines can only go as a whole.
    fn thin(&mut self, list: List) -> Option<()> {
        let mut width = self.len(list) / 2;
        while width > 0 && (self.len(list) <= SMALL || width * FINEST_PARTS >= self.len(list)) {
            let is_short = width <= 4;
            let mut end = self.len(list);
            while end >= width {
                let is_deleted = self.delete(list, end - width..end)?;
                end -= if is_short && !is_deleted { 1 } else { width };
            }
            width = if is_short { width - 1 } else { (width / 2).max(4) };
        }
        Some(())
    }

    /// Tries the input without a run: as it is, and with each likely count lowered.
    fn delete(&mut self, list: List, run: Range<usize>) -> Option<bool> {
        let mut rest = self.lines.clone();
        let (line, token) = match list {
            List::Lines => (run.start, 0),
            List::TokensOf(line) => (line, run.start),
        };
        match list {
            List::Lines => _ = rest.drain(run.clone()),
            List::TokensOf(line) => _ = rest[line].drain(run.clone()),
        }
        let mut edits = Vec::new();
        for (place, count) in self.counts(list, line, token) {
            // Several lines may have been one test.
            let amounts = if matches!(list, List::Lines) { [run.len(), 1] } else { [run.len(); 2] };
            edits.extend(amounts.iter().filter_map(|&it| Some((place, count.checked_sub(it)?))));
        }
        edits.dedup();
        for edit in edits.into_iter().map(Some).chain([None]) {
            let swap = |rest: &mut Lines, (line, token): (usize, usize), new| {
                std::mem::replace(&mut rest[line][token], new)
            };
            let undo =
                edit.map(|(place, count)| (place, swap(&mut rest, place, count.to_string())));
            if self.attempt(&rest)? {
                self.lines = rest;
                return Some(true);
            }
            if let Some((place, count)) = undo {
                swap(&mut rest, place, count);
            }
        }
        Some(false)
    }

    /// The numbers before a position that may count `list`, nearest to its length first.
    fn counts(&self, list: List, line: usize, token: usize) -> Vec<((usize, usize), usize)> {
        // The count of some rows is on the last line before them that has another width.
        let width = self.lines[line].len();
        let header = self.lines[..line].iter().rposition(|it| it.len() != width);
        let mut lines = Vec::from_iter(
            (0..COUNT_LINES.min(line)).chain(line.saturating_sub(COUNT_LINES)..=line).chain(header),
        );
        lines.sort_unstable();
        lines.dedup();
        let mut counts = Vec::new();
        for at in lines {
            let leading = if at == line { token.min(COUNT_TOKENS) } else { COUNT_TOKENS };
            let numbers = self.lines[at].iter().take(leading).enumerate();
            counts.extend(numbers.filter_map(|(index, it)| Some(((at, index), it.parse().ok()?))));
        }
        counts.sort_by_key(|&((at, _), count): &((usize, usize), usize)| match list {
            List::Lines => {
                (at != 0 && Some(at) != header, count.abs_diff(self.lines.len() - at - 1))
            }
            List::TokensOf(_) => (false, count.abs_diff(width)),
        });
        counts.truncate(COUNTS_TRIED);
        counts
    }

    fn attempt(&mut self, lines: &Lines) -> Option<bool> {
        let text: String = lines.iter().map(|line| line.join(" ") + "\n").collect();
        self.room = self.room.checked_sub(text.len())?;
        if text.len() >= self.best.len() || !self.tried.insert(FxBuildHasher.hash_one(&text)) {
            return Some(false);
        }
        match (self.try_it)(&text) {
            ShrinkOutcome::Fails => self.best = text,
            ShrinkOutcome::Passes => return Some(false),
            ShrinkOutcome::Stop => return None,
        }
        Some(true)
    }
}
