//! Finds the square window that needs the fewest cells repainted to become a chessboard.
//!
//! A window has two colourings, and each cell fits exactly one of them. So if one colouring costs
//! `c`, the other costs `size² - c`, and one count serves both.
//!
//! ```
//! use twotone_grid::{Cell, Colour, Grid, repaint};
//!
//! let board = Grid::from_fn(3, 4, |cell| Colour::from(cell == Cell::new(2, 3)));
//! let window = repaint::best_window(&board, 2).expect("the window fits");
//! assert_eq!((window.top_left(), window.cost()), (Cell::new(1, 2), 1));
//! assert_eq!(window.corner_colour(), Colour::White);
//! ```

mod scan;
mod slopes;

pub use scan::Scan;

use crate::{Cell, Colour, Grid};

/// A square part of a board, with the cheaper of its two colourings.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Window {
    top_left: Cell,
    size: usize,
    corner_colour: Colour,
    cost: u64,
}

impl Window {
    /// `against_black` cells differ from the colouring with a black corner, which wins a tie.
    fn new(top_left: Cell, size: usize, against_black: u64) -> Self {
        let against_white = (size as u64).pow(2) - against_black;
        let corner_colour = Colour::from(against_white < against_black);
        Self { top_left, size, corner_colour, cost: against_black.min(against_white) }
    }

    /// Where the window lies.
    pub fn top_left(&self) -> Cell {
        self.top_left
    }

    /// The length of its side.
    pub fn size(&self) -> usize {
        self.size
    }

    /// The colour of its top left cell once it is repainted.
    pub fn corner_colour(&self) -> Colour {
        self.corner_colour
    }

    /// How many cells must be repainted.
    pub fn cost(&self) -> u64 {
        self.cost
    }

    /// The cells of `board` that must be repainted, in reading order.
    ///
    /// # Panics
    /// If the window does not lie within `board`.
    pub fn cells_to_repaint(self, board: &Grid) -> impl Iterator<Item = Cell> {
        let Cell { row: top, column: left } = self.top_left;
        let cells = (top..top + self.size).flat_map(move |row| {
            (left..left + self.size).map(move |column| Cell::new(row, column))
        });
        cells.filter(move |&cell| {
            let is_like_corner = (cell.row - top + cell.column - left).is_multiple_of(2);
            (board.get(cell) == self.corner_colour) != is_like_corner
        })
    }
}

/// The cheapest window of the given size: the topmost, then the leftmost, if several tie.
///
/// `None` if the size is 0 or the board is smaller than the window. Takes time linear in the
/// board's area whatever the size, several cells a step.
pub fn best_window(board: &Grid, size: usize) -> Option<Window> {
    let mut scan = Scan::new(board.width(), size);
    board.rows().for_each(|row| scan.push_row(row));
    scan.best_window()
}

/// The same as [`best_window`], by counting each window in a table of prefix sums.
///
/// The table takes eight bytes a cell.
pub fn best_window_plain(board: &Grid, size: usize) -> Option<Window> {
    let (height, width) = (board.height(), board.width());
    if size == 0 || size > height.min(width) {
        return None;
    }
    // sums[i][j]: the cells above row i and left of column j that differ from one big chessboard.
    let mut sums = vec![vec![0_u64; width + 1]; height + 1];
    for cell @ Cell { row: i, column: j } in board.cells() {
        let differs = board.get(cell) != Colour::from((i + j) % 2 == 1);
        sums[i + 1][j + 1] = sums[i][j + 1] + sums[i + 1][j] - sums[i][j] + u64::from(differs);
    }
    let window = |corner @ Cell { row: i, column: j }| {
        let count = sums[i + size][j + size] + sums[i][j] - sums[i][j + size] - sums[i + size][j];
        let corner_is_black = (i + j) % 2 == 0;
        Window::new(
            corner,
            size,
            if corner_is_black { count } else { (size * size) as u64 - count },
        )
    };
    let fits = |corner: &Cell| corner.row + size <= height && corner.column + size <= width;
    board.cells().filter(fits).map(window).min_by_key(Window::cost)
}

#[cfg(test)]
mod tests {
    use rand::RngExt;

    use super::*;
    use crate::Row;
    use crate::testing::{SIDES, in_pieces, levels, noise, seeded};

    #[test]
    fn plain_is_the_least_of_all_windows_and_colourings() {
        let mut rng = seeded();
        for size in [1, 2, 3, 4].repeat(30) {
            let board = noise(5, 6, 0.5, &mut rng);
            let corners = board.cells().filter(|at| at.row + size <= 5 && at.column + size <= 6);
            let windows = corners.flat_map(|top_left| {
                [Colour::Black, Colour::White].map(|corner_colour| {
                    let window = Window { top_left, size, corner_colour, cost: 0 };
                    Window { cost: window.cells_to_repaint(&board).count() as u64, ..window }
                })
            });
            assert_eq!(best_window_plain(&board, size), windows.min_by_key(Window::cost));
        }
    }

    #[test]
    fn fast_and_streaming_agree_with_plain() {
        let mut rng = seeded();
        for width in SIDES.into_iter().chain([511, 512, 513, 520, 1100]) {
            for size in [0, 1, 2, 5, 8, 31, 32, 33, 64, 65, width.min(140), width + 1] {
                let height = size.min(140) + rng.random_range(0..30);
                let spoiled = [0.02, 0.5, 0.98][rng.random_range(0..3)];
                let board = Grid::from_fn(height, width, |at| {
                    (((at.row + at.column) % 2 == 0) ^ rng.random_bool(spoiled)).into()
                });
                let plain = best_window_plain(&board, size);
                assert_eq!(best_window(&board, size), plain, "{height} x {width}, size {size}");
                for level in levels() {
                    let scan = |rows: &[Row<'_>]| {
                        let mut scan = Scan::at_level(width, size, level);
                        rows.iter().for_each(|&row| scan.push_row(row));
                        scan
                    };
                    let rows: Vec<_> = board.rows().collect();
                    let scan = in_pieces(&rows, &mut rng, &scan, Scan::append);
                    assert_eq!(
                        scan.best_window(),
                        plain,
                        "{level:?} {height} x {width}, size {size}"
                    );
                }
            }
        }
    }
}
