//! Counts the solutions of a narrow puzzle line by line, merging the partial grids that the
//! remaining lines cannot tell apart.

use std::collections::HashMap;
use std::ops::Range;

use crate::Colour;
use crate::puzzle::progress::Monitor;
use crate::puzzle::strip::{balanced_lines, positions};
use crate::puzzle::{Puzzle, Relation, Stopped};

/// The longest line that the sweep lays down.
const MAX_LENGTH: usize = 10;

/// Bounds the memory. It is what fits in a hash table of 2^21 entries.
const MAX_FRONTS: usize = 1_800_000;

/// All that the lines so far mean for the lines to come.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
struct Front {
    /// The white cells of the last line.
    last: u16,
    /// The cells in which the next line must differ from it, because of a pair.
    paired: u16,
    /// How many white cells each crossing line has.
    whites: [u8; MAX_LENGTH],
}

/// The number of solutions, saturating. `None` if the puzzle is too wide, or is distinct.
pub(super) fn count(puzzle: &Puzzle, monitor: &mut Monitor<'_>) -> Result<Option<u128>, Stopped> {
    let (rows, columns) = (0..puzzle.height(), puzzle.height()..puzzle.height() + puzzle.width());
    let (lines, crossing) =
        if rows.len() >= columns.len() { (rows, columns) } else { (columns, rows) };
    if puzzle.is_distinct() || crossing.len() > MAX_LENGTH {
        return Ok(None);
    }

    let mut fronts = HashMap::from([(Front::default(), 1_u128)]);
    for (laid, number) in lines.clone().enumerate() {
        monitor.progress.fraction = Some(laid as f64 / lines.len() as f64);
        let fillings = fillings(puzzle, number);
        let [same, different] = Relation::BOTH.map(|r| marks_before(puzzle, &crossing, laid, r));
        let mut next = HashMap::new();
        for (front, ways) in fronts {
            monitor.step()?;
            let [must_be_white, must_be_black] = front.demands(laid, lines.len() - laid);
            for &line in &fillings {
                let changes = line ^ front.last;
                let faults = must_be_white & !line
                    | must_be_black & line
                    | changes & same
                    | !changes & (different | front.paired);
                if faults & ((1 << crossing.len()) - 1) == 0 {
                    let total: &mut u128 = next.entry(front.after(line, laid)).or_default();
                    *total = total.saturating_add(ways);
                }
            }
            if next.len() > MAX_FRONTS {
                return Ok(None);
            }
        }
        fronts = next;
    }
    Ok(Some(fronts.into_values().fold(0, u128::saturating_add)))
}

impl Front {
    /// The cells of the next line that must be white, and those that must be black, if each
    /// crossing line is to end with half of each. Any three cells to come hold both colours.
    fn demands(&self, laid: usize, left: usize) -> [u16; 2] {
        let most = (laid + left) / 2 - (left - 1) / 3;
        let mut demands = [0; 2];
        for (at, whites) in self.whites.into_iter().map(usize::from).enumerate() {
            demands[0] |= u16::from(laid - whites >= most) << at;
            demands[1] |= u16::from(whites >= most) << at;
        }
        demands
    }

    fn after(mut self, line: u16, laid: usize) -> Self {
        positions(line.into()).for_each(|at| self.whites[at] += 1);
        Self { last: line, paired: if laid == 0 { 0 } else { !(line ^ self.last) }, ..self }
    }
}

/// The white cells of each balanced line that keeps the clues and marks of this one.
fn fillings(puzzle: &Puzzle, number: usize) -> Vec<u16> {
    let (strip, links) = (puzzle.board[number], puzzle.links[number]);
    let fits = |&white: &u64| {
        white & strip.filled() == strip.cells(Colour::White)
            && Relation::BOTH.iter().all(|&relation| links.broken(relation, white) == 0)
    };
    balanced_lines(strip.len()).filter(fits).map(|white| white as u16).collect()
}

/// The crossing lines that have a mark just before the cell at `position`.
fn marks_before(puzzle: &Puzzle, crossing: &Range<usize>, position: usize, kind: Relation) -> u16 {
    let is_marked = |number: usize| (puzzle.links[number].of(kind) << 1 >> position & 1) as u16;
    crossing.clone().enumerate().map(|(at, number)| is_marked(number) << at).sum()
}
