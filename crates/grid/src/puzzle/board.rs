//! A partly filled grid, kept both by rows and by columns.

use std::ops::{Index, Range};

use super::strip::Strip;
use crate::{Cell, Colour, Line};

/// Lines are numbered with the rows first, and then the columns.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(super) struct Board {
    strips: Vec<Strip>,
    height: usize,
}

impl Board {
    pub(super) fn new(height: usize, width: usize) -> Self {
        let mut strips = vec![Strip::new(width); height + width];
        strips[height..].fill(Strip::new(height));
        Self { strips, height }
    }

    pub(super) fn height(&self) -> usize {
        self.height
    }

    pub(super) fn width(&self) -> usize {
        self.strips.len() - self.height
    }

    pub(super) fn line_numbers(&self) -> Range<usize> {
        0..self.strips.len()
    }

    pub(super) fn line(&self, number: usize) -> Line {
        number.checked_sub(self.height).map_or(Line::Row(number), Line::Column)
    }

    /// The cell's row and column, each as a line number and the cell's position in that line.
    pub(super) fn lines_through(&self, cell: Cell) -> [(usize, usize); 2] {
        [(cell.row, cell.column), (self.height + cell.column, cell.row)]
    }

    /// The other lines that run the same way as this one.
    pub(super) fn parallels(&self, number: usize) -> impl Iterator<Item = usize> + use<> {
        let all =
            if number < self.height { 0..self.height } else { self.height..self.strips.len() };
        all.filter(move |&other| other != number)
    }

    /// Another line that is equal to this one, if this one is full.
    pub(super) fn twin(&self, number: usize) -> Option<usize> {
        if self[number].empty() != 0 {
            return None;
        }
        self.parallels(number).find(|&other| self[other] == self[number])
    }

    /// Every place, in reading order.
    pub(super) fn cells(&self) -> impl Iterator<Item = Cell> + use<> {
        let width = self.width();
        (0..self.height).flat_map(move |row| (0..width).map(move |column| Cell::new(row, column)))
    }

    pub(super) fn get(&self, cell: Cell) -> Option<Colour> {
        self[cell.row].get(cell.column)
    }

    /// The cell must be empty.
    pub(super) fn paint(&mut self, cell: Cell, colour: Colour) {
        for (number, position) in self.lines_through(cell) {
            self.strips[number].paint(1 << position, colour);
        }
    }

    pub(super) fn erase(&mut self, cell: Cell) {
        for (number, position) in self.lines_through(cell) {
            self.strips[number].erase(1 << position);
        }
    }
}

impl Index<usize> for Board {
    type Output = Strip;

    fn index(&self, number: usize) -> &Strip {
        &self.strips[number]
    }
}
