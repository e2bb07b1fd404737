//! The statement that one cell has one colour.

use std::ops::Not;

use crate::{Cell, Colour, Line};

/// Row, column and colour in 6, 6 and 1 bits, so that unpacking needs no division.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Fact(u16);

impl Fact {
    /// Makes facts about the positions of one line, with no branch on its direction.
    pub(super) fn along(line: Line) -> impl Fn(usize, Colour) -> Self {
        let [first, second] = [0, 1].map(|at| Self::new(line.cell(at), Colour::Black).0);
        move |at, colour| Self(first + at as u16 * (second - first) + colour as u16)
    }

    pub(super) fn new(cell: Cell, colour: Colour) -> Self {
        Self((cell.row << 7 | cell.column << 1 | colour as usize) as u16)
    }

    /// How many values [`slot`](Self::slot) can take in a grid of this height.
    pub(super) fn slots(height: usize) -> usize {
        height << 6
    }

    pub(super) fn cell(self) -> Cell {
        Cell::new(self.slot() >> 6, self.slot() & 63)
    }

    pub(super) fn colour(self) -> Colour {
        Colour::from(self.0 & 1 == 1)
    }

    /// An index for tables with an entry for each cell.
    pub(super) fn slot(self) -> usize {
        self.index() >> 1
    }

    /// An index for tables with an entry for each colour of each cell.
    pub(super) fn index(self) -> usize {
        self.0.into()
    }
}

impl Not for Fact {
    type Output = Self;

    fn not(self) -> Self {
        Self(self.0 ^ 1)
    }
}
