//! The best window of a board that arrives a row at a time.

use std::collections::VecDeque;

use fearless_simd::{Level, dispatch};

use super::Window;
use super::slopes::Slopes;
use crate::{Cell, Row};

/// Finds the best window without holding the board: it keeps at most `2 · size` packed rows, and
/// four bytes a column.
///
/// ```
/// use twotone_grid::{Row, repaint::Scan};
///
/// let mut scan = Scan::new(3, 2);
/// scan.push_row(Row::new(&[0b011], 3));
/// assert_eq!(scan.best_window(), None);
/// scan.push_row(Row::new(&[0b100], 3));
/// assert_eq!(scan.best_window().map(|window| window.cost()), Some(0));
/// ```
#[derive(Clone, Debug)]
pub struct Scan {
    width: usize,
    size: usize,
    height: usize,
    /// The last `size` rows: those that the windows now cover.
    band: VecDeque<Vec<u64>>,
    /// Those of the first `size - 1` rows that have left the band. An earlier scan needs them for
    /// the windows that cross into this one.
    head: Vec<Vec<u64>>,
    spare: Vec<u64>,
    slopes: Option<Slopes>,
    best: Option<Window>,
    level: Level,
}

impl Scan {
    /// A scan of no rows yet, for windows of side `size`. It allocates nothing until the first row.
    pub fn new(width: usize, size: usize) -> Self {
        Self::at_level(width, size, Level::new())
    }

    pub(super) fn at_level(width: usize, size: usize, level: Level) -> Self {
        let (band, head, spare) = Default::default();
        Self { width, size, height: 0, band, head, spare, slopes: None, best: None, level }
    }

    /// Takes the next row.
    ///
    /// # Panics
    /// If the row has another width.
    pub fn push_row(&mut self, row: Row<'_>) {
        assert_eq!(row.width(), self.width, "the row and the scan differ in width");
        if (1..=self.width).contains(&self.size) {
            let mut words = std::mem::take(&mut self.spare);
            row.words().clone_into(&mut words);
            self.slide(words);
        }
    }

    /// Takes the rows of `later` as if they had been pushed here. Costs as much as `size` rows.
    ///
    /// # Panics
    /// If the scans differ in width or in window size.
    pub fn append(&mut self, later: Self) {
        assert_eq!((later.width, later.size), (self.width, self.size), "the scans differ");
        let Some(mut best) = later.best else {
            return later.band.into_iter().for_each(|words| self.slide(words));
        };
        best.top_left.row += self.height;
        let height = self.height + later.height;
        let seam = later.head.into_iter().chain(later.band.iter().cloned()).take(self.size - 1);
        seam.for_each(|words| self.slide(words));

        for words in std::mem::replace(&mut self.band, later.band) {
            self.retire(words);
        }
        self.best = self.best.filter(|earlier| earlier.cost <= best.cost).or(Some(best));
        (self.height, self.slopes) = (height, later.slopes);
    }

    /// The best window in the rows so far, as [`best_window`](super::best_window) chooses it.
    pub fn best_window(&self) -> Option<Window> {
        self.best
    }

    fn slide(&mut self, entering: Vec<u64>) {
        let (width, size) = (self.width, self.size);
        let leaving = if self.band.len() == size { self.band.pop_front() } else { None };
        self.height += 1;
        let to_beat = self.best.map_or(u64::MAX, |best| best.cost);
        if to_beat > 0 {
            let slopes = self.slopes.get_or_insert_with(|| Slopes::new(width, size));
            dispatch!(self.level, simd => slopes.slide(simd, &entering, leaving.as_deref()));
            if self.height >= size
                && let Some((column, against_black)) = slopes.leftmost_best_under(to_beat)
            {
                let corner = Cell::new(self.height - size, column);
                self.best = Some(Window::new(corner, size, against_black));
            }
        }
        self.band.push_back(entering);
        leaving.into_iter().for_each(|words| self.retire(words));
    }

    fn retire(&mut self, words: Vec<u64>) {
        if self.head.len() < self.size - 1 {
            self.head.push(words);
        } else {
            self.spare = words;
        }
    }
}
