//! The verdict on a grid that arrives a row at a time.

use fearless_simd::{Level, dispatch};

use super::tally::Tally;
use super::{all_equal, triples, triples_in_word};
use crate::{Row, bits};

/// Decides whether a grid is balanced without holding it. Memory is O(width · log height) bits.
///
/// ```
/// use twotone_grid::{Row, balance::Scan};
///
/// let mut scan = Scan::new(4);
/// scan.push_row(Row::new(&[0b0110], 4));
/// assert!(!scan.is_balanced());
/// scan.push_row(Row::new(&[0b1001], 4));
/// assert!(scan.is_balanced());
/// ```
#[derive(Clone, Debug)]
pub struct Scan {
    width: usize,
    height: usize,
    /// Whether a rule is broken whatever rows come before or after.
    broken: bool,
    /// Kept to find the runs that cross into this scan from an earlier one.
    first_two: [Vec<u64>; 2],
    last_two: [Vec<u64>; 2],
    whites: Tally,
    level: Level,
}

impl Scan {
    /// A scan of no rows yet. It allocates nothing until the first one.
    pub fn new(width: usize) -> Self {
        Self::at_level(width, Level::new())
    }

    pub(super) fn at_level(width: usize, level: Level) -> Self {
        let (first_two, last_two, whites) = Default::default();
        Self { width, height: 0, broken: false, first_two, last_two, whites, level }
    }

    /// Takes the next row.
    ///
    /// # Panics
    /// If the row has another width.
    pub fn push_row(&mut self, row: Row<'_>) {
        assert_eq!(row.width(), self.width, "the row and the scan differ in width");
        if !self.broken {
            dispatch!(self.level, _simd => {
                self.broken = breaks_a_rule(row);
                self.whites.add(row.words(), 0);
                self.stack(row.words());
            });
        }
    }

    /// Takes the rows of `later` as if they had been pushed here.
    ///
    /// # Panics
    /// If the scans differ in width.
    pub fn append(&mut self, later: Self) {
        assert_eq!(later.width, self.width, "the scans differ in width");
        let height = self.height + later.height;
        for words in later.first_two.iter().take(later.height) {
            self.stack(words);
        }
        if later.height > 2 {
            self.last_two = later.last_two;
        }
        self.height = height;
        self.broken |= later.broken;
        self.whites.merge(&later.whites);
    }

    /// Whether the rows so far make a balanced grid.
    pub fn is_balanced(&self) -> bool {
        let is_half_white = |column| 2 * self.whites.count(column) == self.height;
        !self.broken && (0..self.width).all(is_half_white)
    }

    /// Lays a row under the last two, and looks for three alike down a column.
    #[inline(always)]
    fn stack(&mut self, words: &[u64]) {
        let [older, newer] = &self.last_two;
        if self.height < 2 {
            words.clone_into(&mut self.first_two[self.height]);
        } else if let Some((&last, whole)) = words.split_last() {
            let above = older.iter().zip(newer);
            let runs = above.zip(whole).fold(0, |runs, ((&a, &b), &c)| runs | all_equal(a, b, c));
            let last_runs = all_equal(older[whole.len()], newer[whole.len()], last);
            self.broken |= runs | last_runs & bits::last_word_mask(self.width) != 0;
        }
        self.last_two.swap(0, 1);
        words.clone_into(&mut self.last_two[1]);
        self.height += 1;
    }
}

#[inline(always)]
fn breaks_a_rule(row: Row<'_>) -> bool {
    let words = row.words();
    // Only the last two words can see past the row's end, so the others need no mask.
    let inner = words.len().saturating_sub(2);
    let pairs = words[..inner].iter().zip(&words[inner.min(1)..]);
    let mut runs = pairs.fold(0, |runs, (&word, &next)| runs | triples(word, next));
    for index in inner..words.len() {
        runs |= triples_in_word(row, index);
    }
    runs != 0 || 2 * bits::count_ones(words) != row.width()
}
