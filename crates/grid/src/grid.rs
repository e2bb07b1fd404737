//! A rectangle of black and white cells, one bit each.

use std::fmt;
use std::ops::Not;

use crate::bits::{self, last_word_mask};

/// The colour of a cell. As a bit, black is 0 and white is 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Colour {
    /// `B`, or `0`.
    Black,
    /// `W`, or `1`.
    White,
}

impl From<bool> for Colour {
    fn from(bit: bool) -> Self {
        if bit { Self::White } else { Self::Black }
    }
}

impl Not for Colour {
    type Output = Self;

    fn not(self) -> Self {
        Self::from(self == Self::Black)
    }
}

/// A place in a grid, counted from 0. Cells sort in reading order.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Cell {
    /// Counted from the top.
    pub row: usize,
    /// Counted from the left.
    pub column: usize,
}

impl Cell {
    /// The cell in the given row and column.
    pub const fn new(row: usize, column: usize) -> Self {
        Self { row, column }
    }
}

/// A whole row or a whole column, counted from 0.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Line {
    /// The row with this index.
    Row(usize),
    /// The column with this index.
    Column(usize),
}

impl Line {
    /// The cell that lies `position` cells along this line.
    pub const fn cell(self, position: usize) -> Cell {
        match self {
            Self::Row(row) => Cell::new(row, position),
            Self::Column(column) => Cell::new(position, column),
        }
    }
}

/// One row of packed cells: column `j` is bit `j % 64` of word `j / 64`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Row<'a> {
    words: &'a [u64],
    width: usize,
}

impl<'a> Row<'a> {
    /// Views packed words as a row of `width` cells.
    ///
    /// # Panics
    /// Unless there are just enough words, and every bit past `width` is 0.
    pub fn new(words: &'a [u64], width: usize) -> Self {
        assert_eq!(words.len(), width.div_ceil(64), "wrong number of words for {width} cells");
        let spare = words.last().map_or(0, |last| last & !last_word_mask(width));
        assert_eq!(spare, 0, "a bit is set past the end of the row");
        Self { words, width }
    }

    /// The packed cells.
    pub fn words(self) -> &'a [u64] {
        self.words
    }

    /// The number of cells.
    pub fn width(self) -> usize {
        self.width
    }
}

/// A rectangle of black and white cells, one bit each.
///
/// ```
/// use twotone_grid::{Cell, Colour, Grid};
///
/// let mut grid = Grid::from_fn(2, 3, |cell| Colour::from(cell.row == cell.column));
/// grid.set(Cell::new(1, 2), Colour::White);
/// assert_eq!(grid.to_string(), "WBB\nBWW\n");
/// ```
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Grid {
    words: Vec<u64>,
    height: usize,
    width: usize,
}

impl Grid {
    /// An all-black grid. One of height 0 can grow by [`push_row`](Self::push_row).
    ///
    /// # Panics
    /// If the grid is larger than the address space.
    pub fn new(height: usize, width: usize) -> Self {
        Self { words: vec![0; height.saturating_mul(width.div_ceil(64))], height, width }
    }

    /// A grid whose cells `colour_of` chooses, in reading order.
    pub fn from_fn(height: usize, width: usize, mut colour_of: impl FnMut(Cell) -> Colour) -> Self {
        let mut grid = Self::new(height, width);
        for cell in grid.cells() {
            grid.set(cell, colour_of(cell));
        }
        grid
    }

    /// The number of rows.
    pub fn height(&self) -> usize {
        self.height
    }

    /// The number of columns.
    pub fn width(&self) -> usize {
        self.width
    }

    /// The colour of a cell.
    ///
    /// # Panics
    /// If the cell is outside the grid.
    #[inline]
    pub fn get(&self, cell: Cell) -> Colour {
        Colour::from(self.words[self.word_of(cell)] >> (cell.column % 64) & 1 == 1)
    }

    /// Paints a cell.
    ///
    /// # Panics
    /// If the cell is outside the grid.
    #[inline]
    pub fn set(&mut self, cell: Cell, colour: Colour) {
        let (word, bit) = (self.word_of(cell), cell.column % 64);
        self.words[word] = self.words[word] & !(1 << bit) | (colour as u64) << bit;
    }

    /// Every place in the grid, in reading order.
    pub fn cells(&self) -> impl Iterator<Item = Cell> + use<> {
        let width = self.width;
        (0..self.height).flat_map(move |row| (0..width).map(move |column| Cell::new(row, column)))
    }

    /// How many cells have the given colour.
    pub fn count(&self, colour: Colour) -> usize {
        let white = bits::count_ones(&self.words);
        match colour {
            Colour::White => white,
            Colour::Black => self.height * self.width - white,
        }
    }

    /// One row, packed.
    ///
    /// # Panics
    /// If there is no such row.
    pub fn row(&self, row: usize) -> Row<'_> {
        assert!(row < self.height, "row {row} is outside a grid of {} rows", self.height);
        Row { words: &self.words[row * self.stride()..][..self.stride()], width: self.width }
    }

    /// Every row, from the top.
    pub fn rows(&self) -> impl Iterator<Item = Row<'_>> {
        (0..self.height).map(|row| self.row(row))
    }

    /// Adds a row at the bottom.
    ///
    /// # Panics
    /// If the row's width is not the grid's.
    pub fn push_row(&mut self, row: Row<'_>) {
        assert_eq!(row.width, self.width, "the row and the grid differ in width");
        self.words.extend_from_slice(row.words);
        self.height += 1;
    }

    /// Adds the rows of `below` at the bottom.
    ///
    /// # Panics
    /// If the grids differ in width.
    pub fn append(&mut self, below: Self) {
        assert_eq!(below.width, self.width, "the grids differ in width");
        self.words.extend(below.words);
        self.height += below.height;
    }

    /// The same cells with rows and columns exchanged.
    #[must_use]
    pub fn transposed(&self) -> Self {
        let mut turned = Self::new(self.width, self.height);
        for top in (0..self.height).step_by(64) {
            for left in (0..self.width).step_by(64) {
                let word = |row| self.words.get((top + row) * self.stride() + left / 64);
                let mut block = std::array::from_fn(|row| word(row).copied().unwrap_or(0));
                bits::transpose(&mut block);
                for (row, word) in (left..self.width).zip(block) {
                    turned.row_mut(row)[top / 64] = word;
                }
            }
        }
        turned
    }

    /// The caller keeps the bits past the row's end at 0.
    pub(crate) fn row_mut(&mut self, row: usize) -> &mut [u64] {
        let stride = self.stride();
        &mut self.words[row * stride..][..stride]
    }

    fn stride(&self) -> usize {
        self.width.div_ceil(64)
    }

    #[inline]
    fn word_of(&self, cell: Cell) -> usize {
        let Self { height, width, .. } = *self;
        assert!(cell.row < height && cell.column < width, "{cell:?} is outside {height} x {width}");
        cell.row * self.stride() + cell.column / 64
    }
}

/// Rows of `B` and `W`, each ended by a line feed.
impl fmt::Display for Grid {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        for row in 0..self.height {
            let letter = |column| ['B', 'W'][self.get(Cell::new(row, column)) as usize];
            writeln!(out, "{}", (0..self.width).map(letter).collect::<String>())?;
        }
        Ok(())
    }
}

impl fmt::Debug for Grid {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(out, "Grid {} x {}\n{self}", self.height, self.width)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::testing::{SIDES, noise, seeded};

    #[test]
    fn transposing_moves_every_cell() {
        let mut rng = seeded();
        for (&height, &width) in SIDES.iter().zip(SIDES.iter().cycle().skip(5)) {
            let grid = noise(height, width, 0.5, &mut rng);
            let by_cell = Grid::from_fn(width, height, |at| grid.get(Cell::new(at.column, at.row)));
            assert_eq!(grid.transposed(), by_cell);
        }
    }

    #[test]
    #[should_panic(expected = "past the end")]
    fn a_row_refuses_stray_bits() {
        Row::new(&[0b1000], 3);
    }
}
