//! Checks that every row and column is half black and half white, with no three alike in a row.
//!
//! ```
//! use twotone_grid::balance::{Violation, violations};
//! use twotone_grid::{Colour, Grid, Line};
//!
//! let stripes = Grid::from_fn(2, 2, |cell| Colour::from(cell.column == 1));
//! let first = violations(&stripes).next();
//! assert_eq!(first, Some(Violation::Unbalanced { line: Line::Column(0), black: 2, white: 0 }));
//! ```

mod scan;
mod tally;

pub use scan::Scan;

use crate::{Colour, Grid, Line, Row, bits};

/// One place where a grid breaks a rule.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Violation {
    /// A line with more of one colour than of the other. Every line of odd length is one.
    Unbalanced {
        /// The row or column.
        line: Line,
        /// Its black cells.
        black: usize,
        /// Its white cells.
        white: usize,
    },
    /// Three or more equal cells side by side, taken as far as they go.
    Run {
        /// The row or column.
        line: Line,
        /// The position of the run's first cell along the line.
        start: usize,
        /// At least 3.
        length: usize,
        /// The colour that repeats.
        colour: Colour,
    },
}

/// Every violation, lazily: rows then columns, and in each line its count and then its runs.
///
/// Takes a step for each 64 cells and for each violation, and holds a transposed copy of the grid.
/// For the verdict alone, [`Scan`] needs no grid in memory.
pub fn violations(grid: &Grid) -> impl Iterator<Item = Violation> {
    let turned = grid.transposed();
    let rows = (0..grid.height()).flat_map(|row| in_packed_line(Line::Row(row), grid.row(row)));
    let columns = (0..grid.width())
        .flat_map(move |column| in_packed_line(Line::Column(column), turned.row(column)));
    rows.chain(columns)
}

/// The same as [`violations`], a cell at a time.
pub fn violations_plain(grid: &Grid) -> impl Iterator<Item = Violation> {
    let rows = (0..grid.height()).map(|row| (Line::Row(row), grid.width()));
    let columns = (0..grid.width()).map(|column| (Line::Column(column), grid.height()));
    rows.chain(columns).flat_map(|(line, length)| {
        let cells: Vec<_> = (0..length).map(|position| grid.get(line.cell(position))).collect();
        let white = cells.iter().filter(|&&colour| colour == Colour::White).count();
        let mut found = Vec::from_iter(unbalanced(line, length, white));
        let mut start = 0;
        for run in cells.chunk_by(|a, b| a == b) {
            if run.len() >= 3 {
                found.push(Violation::Run { line, start, length: run.len(), colour: run[0] });
            }
            start += run.len();
        }
        found
    })
}

fn unbalanced(line: Line, length: usize, white: usize) -> Option<Violation> {
    (2 * white != length).then_some(Violation::Unbalanced { line, black: length - white, white })
}

fn in_packed_line(line: Line, cells: Row<'_>) -> Vec<Violation> {
    let words = cells.words();
    let mut found = Vec::from_iter(unbalanced(line, cells.width(), bits::count_ones(words)));
    for start in bits::ones((0..words.len()).map(|index| triples_in_word(cells, index))) {
        match found.last_mut() {
            Some(Violation::Run { start: first, length, .. }) if *first + *length == start + 2 => {
                *length += 1;
            }
            _ => {
                let colour = Colour::from(words[start / 64] >> (start % 64) & 1 == 1);
                found.push(Violation::Run { line, start, length: 3, colour });
            }
        }
    }
    found
}

/// The cells of one word of a row at which three equal cells start.
#[inline(always)]
fn triples_in_word(row: Row<'_>, index: usize) -> u64 {
    let next = row.words().get(index + 1).copied().unwrap_or(0);
    triples(row.words()[index], next) & bits::mask_before(row.width().saturating_sub(2), index)
}

#[inline(always)]
fn triples(word: u64, next: u64) -> u64 {
    all_equal(word, word >> 1 | next << 63, word >> 2 | next << 62)
}

#[inline(always)]
fn all_equal(a: u64, b: u64, c: u64) -> u64 {
    !((a ^ b) | (a ^ c))
}

#[cfg(test)]
mod tests {
    use rand::RngExt;

    use super::*;
    use crate::Cell;
    use crate::testing::{SIDES, in_pieces, levels, noise, seeded};

    /// A balanced grid, and sometimes swaps in it that break one rule, or only rows or columns.
    fn near_balanced(height: usize, width: usize, rng: &mut impl RngExt) -> Grid {
        let pairs: Vec<bool> = (0..height + width).map(|_| rng.random()).collect();
        let bit = |at: usize, offset: usize| pairs[offset + at / 2] ^ (at % 2 == 1);
        let mut grid =
            Grid::from_fn(height, width, |at| (bit(at.row, 0) ^ bit(at.column, height)).into());
        let rows = [rng.random_range(0..height), height - 1];
        let columns = [rng.random_range(0..width), width - 1];
        for row in rows.into_iter().take(rng.random_range(0..=2)) {
            let cells = columns.map(|column| Cell::new(row, column));
            let colours = cells.map(|cell| grid.get(cell));
            grid.set(cells[0], colours[1]);
            grid.set(cells[1], colours[0]);
        }
        if rng.random() { grid.transposed() } else { grid }
    }

    #[test]
    fn fast_and_streaming_agree_with_plain() {
        let mut rng = seeded();
        let mut balanced = 0;
        for (height, width) in SIDES.into_iter().flat_map(|a| [2, 4, 6, a].map(|b| (a, b))) {
            for round in 0..12 {
                let grid = match round {
                    0 => noise(height, width, 0.8, &mut rng),
                    _ => near_balanced(height, width, &mut rng),
                };
                let plain: Vec<_> = violations_plain(&grid).collect();
                assert_eq!(violations(&grid).collect::<Vec<_>>(), plain, "{grid:?}");
                balanced += usize::from(plain.is_empty());
                for level in levels() {
                    let scan = |rows: &[Row<'_>]| {
                        let mut scan = Scan::at_level(grid.width(), level);
                        rows.iter().for_each(|&row| scan.push_row(row));
                        scan
                    };
                    let rows: Vec<_> = grid.rows().collect();
                    let scan = in_pieces(&rows, &mut rng, &scan, Scan::append);
                    assert_eq!(scan.is_balanced(), plain.is_empty(), "{level:?} {grid:?}");
                }
            }
        }
        assert!(balanced > 200, "only {balanced} grids were balanced");
    }
}
