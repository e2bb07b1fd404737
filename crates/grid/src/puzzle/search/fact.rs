//! The statement that one cell has one colour, and the lines that it bears on. Both are packed so
//! that going from one to the other takes no branch, division or bounds check.

use std::ops::Not;

use crate::puzzle::Puzzle;
use crate::puzzle::strip::positions;
use crate::{Cell, Colour};

const SIDE: usize = Puzzle::MAX_SIDE;

/// Row, colour and column in 6, 1 and 6 bits.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Fact(u16);

impl Fact {
    pub(super) fn new(cell: Cell, colour: Colour) -> Self {
        LineId::row(cell.row).fact(cell.column, colour)
    }

    /// How many values [`slot`](Self::slot) can take in a grid of this height.
    pub(super) fn slots(height: usize) -> usize {
        2 * SIDE * height
    }

    /// An index for tables with an entry for each cell.
    pub(super) fn slot(self) -> usize {
        usize::from(self.0) & !SIDE
    }

    pub(super) fn cell(self) -> Cell {
        Cell::new(self.slot() / (2 * SIDE) % SIDE, self.slot() % SIDE)
    }

    pub(super) fn colour(self) -> Colour {
        Colour::from(usize::from(self.0) & SIDE != 0)
    }

    /// The cell's row and column, each with the cell's bit in it.
    pub(super) fn lines(self) -> [(LineId, u64); 2] {
        let Cell { row, column } = self.cell();
        [(LineId::row(row), 1 << column), (LineId::column(column), 1 << row)]
    }
}

impl Not for Fact {
    type Output = Self;

    fn not(self) -> Self {
        Self(self.0 ^ SIDE as u16)
    }
}

/// A row, counted from 0, or a column, counted from 64.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct LineId(u8);

impl LineId {
    pub(super) const COUNT: usize = 2 * SIDE;

    pub(super) fn row(row: usize) -> Self {
        Self(row as u8)
    }

    pub(super) fn column(column: usize) -> Self {
        Self((SIDE + column) as u8)
    }

    /// An index for tables of [`COUNT`](Self::COUNT) entries.
    pub(super) fn index(self) -> usize {
        usize::from(self.0) % Self::COUNT
    }

    /// 0 for a row, and 1 for a column.
    pub(super) fn direction(self) -> usize {
        self.index() / SIDE
    }

    /// The line with this number among those that run the same way.
    pub(super) fn parallel(self, number: usize) -> Self {
        Self((self.direction() * SIDE + number) as u8)
    }

    pub(super) fn fact(self, position: usize, colour: Colour) -> Fact {
        let (number, shift) = (self.index() % SIDE, self.shift());
        Fact((number << (7 - shift) | position << shift | (colour as usize) << 6) as u16)
    }

    pub(super) fn facts(self, cells: u64, colour: Colour) -> impl Iterator<Item = Fact> {
        positions(cells).map(move |position| self.fact(position, colour))
    }

    /// The bit of a fact's cell in this line.
    pub(super) fn bit_of(self, fact: Fact) -> u64 {
        1 << ((fact.slot() >> self.shift()) % SIDE)
    }

    /// Where a position along this line stands among the bits of a fact.
    fn shift(self) -> usize {
        7 * self.direction()
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::puzzle::strip::COLOURS;

    #[test]
    fn a_fact_is_the_same_by_its_row_and_by_its_column() {
        for cell in (0..SIDE * SIDE).map(|at| Cell::new(at / SIDE, at % SIDE)) {
            for colour in COLOURS {
                let fact = Fact::new(cell, colour);
                assert_eq!((fact.cell(), fact.colour()), (cell, colour));
                assert_eq!((!fact, (!fact).slot()), (Fact::new(cell, !colour), fact.slot()));
                assert!(fact.slot() < Fact::slots(cell.row + 1));
                for (line, bit) in fact.lines() {
                    assert_eq!(line.bit_of(fact), bit);
                    assert!(line.facts(bit, colour).eq([fact]));
                }
            }
        }
    }
}
