//! Crosses on a board: each flips a whole row, then a whole column.
//!
//! The centre of a cross lies on both lines, so it ends unchanged. Flips commute and cancel in
//! pairs, so all that matters is which rows and columns are flipped an odd number of times.
//!
//! ```
//! use twotone_grid::{Cell, Grid, flip::Effect};
//!
//! let mut effect = Effect::new(2, 3);
//! effect.extend([Cell::new(1, 2), Cell::new(0, 0), Cell::new(1, 2)]);
//! assert_eq!(effect.shortest_crosses(), [Cell::new(0, 0)]);
//!
//! let mut board = Grid::new(2, 3);
//! effect.apply(&mut board);
//! assert_eq!(board.to_string(), "BWW\nWBB\n");
//! ```

use crate::{Cell, Grid, bits};

/// What a list of crosses comes to: one bit for each row and column. Add crosses with [`Extend`].
#[derive(Clone, Debug)]
pub struct Effect {
    rows: Parities,
    columns: Parities,
}

#[derive(Clone, Debug)]
struct Parities {
    words: Vec<u64>,
    length: usize,
}

impl Parities {
    fn new(length: usize) -> Self {
        Self { words: vec![0; length.div_ceil(64)], length }
    }

    #[inline]
    fn toggle(&mut self, line: usize) {
        assert!(line < self.length, "a cross is outside the board");
        self.words[line / 64] ^= 1 << (line % 64);
    }

    fn merge(&mut self, other: &Self) {
        assert_eq!(other.length, self.length, "the boards differ in size");
        self.words.iter_mut().zip(&other.words).for_each(|(word, other)| *word ^= other);
    }

    fn odd(&self) -> impl Iterator<Item = usize> {
        bits::ones(self.words.iter().copied())
    }

    fn even(&self) -> impl Iterator<Item = usize> {
        bits::ones(self.words.iter().map(|word| !word)).take_while(|&line| line < self.length)
    }
}

impl Effect {
    /// The effect of no cross on a board of this size.
    pub fn new(height: usize, width: usize) -> Self {
        Self { rows: Parities::new(height), columns: Parities::new(width) }
    }

    /// Takes the crosses of `later` as if they had been added here.
    ///
    /// # Panics
    /// If the boards differ in size.
    pub fn append(&mut self, later: Self) {
        self.rows.merge(&later.rows);
        self.columns.merge(&later.columns);
    }

    /// The rows that are flipped an odd number of times, ascending.
    pub fn odd_rows(&self) -> impl Iterator<Item = usize> {
        self.rows.odd()
    }

    /// The columns that are flipped an odd number of times, ascending.
    pub fn odd_columns(&self) -> impl Iterator<Item = usize> {
        self.columns.odd()
    }

    /// Flips the board, 64 cells a step.
    ///
    /// # Panics
    /// If the board has another size.
    pub fn apply(&self, board: &mut Grid) {
        let size = (self.rows.length, self.columns.length);
        assert_eq!((board.height(), board.width()), size, "the board has another size");
        let mut in_odd_row = self.columns.clone();
        (0..size.1).for_each(|column| in_odd_row.toggle(column));
        let mut odd_rows = self.odd_rows().peekable();
        for row in 0..size.0 {
            let flips =
                if odd_rows.next_if_eq(&row).is_some() { &in_odd_row } else { &self.columns };
            board.row_mut(row).iter_mut().zip(&flips.words).for_each(|(word, flip)| *word ^= flip);
        }
    }

    /// A shortest list of crosses that changes any board in the same way.
    pub fn shortest_crosses(&self) -> Vec<Cell> {
        // Flipping every row and every column changes nothing, so the even lines do as well.
        let odd = pair_up(self.rows.odd().collect(), self.columns.odd().collect());
        let even = pair_up(self.rows.even().collect(), self.columns.even().collect());
        [odd, even].into_iter().flatten().min_by_key(Vec::len).unwrap_or_default()
    }
}

/// Crosses that flip just these lines. The shorter list is padded with line 0, which has to cancel.
fn pair_up(rows: Vec<usize>, columns: Vec<usize>) -> Option<Vec<Cell>> {
    let line = |lines: &[usize], index| lines.get(index).copied().unwrap_or(0);
    let cross = |index| Cell::new(line(&rows, index), line(&columns, index));
    let count = rows.len().max(columns.len());
    (rows.len() % 2 == columns.len() % 2).then(|| (0..count).map(cross).collect())
}

/// # Panics
/// If a cross is outside the board.
impl Extend<Cell> for Effect {
    #[inline]
    fn extend<I: IntoIterator<Item = Cell>>(&mut self, crosses: I) {
        for cross in crosses {
            self.rows.toggle(cross.row);
            self.columns.toggle(cross.column);
        }
    }
}

/// The plain method: for each cross, one pass along its row and one down its column.
///
/// # Panics
/// If a cross is outside the board.
pub fn apply_plain(board: &mut Grid, crosses: impl IntoIterator<Item = Cell>) {
    for cross in crosses {
        let row = (0..board.width()).map(|column| Cell::new(cross.row, column));
        let column = (0..board.height()).map(|row| Cell::new(row, cross.column));
        for cell in row.chain(column) {
            board.set(cell, !board.get(cell));
        }
    }
}

#[cfg(test)]
mod tests {
    use std::collections::{HashSet, VecDeque};

    use rand::RngExt;

    use super::*;
    use crate::testing::{SIDES, in_pieces, noise, seeded};

    fn effect_of(crosses: &[Cell], height: usize, width: usize) -> Effect {
        let mut effect = Effect::new(height, width);
        effect.extend(crosses.iter().copied());
        effect
    }

    #[test]
    fn fast_agrees_with_plain() {
        let mut rng = seeded();
        for (height, width) in
            SIDES.into_iter().flat_map(|side| [(side, 3), (2, side), (side, side)])
        {
            let mut plain = noise(height, width, 0.5, &mut rng);
            let mut fast = plain.clone();
            let crosses: Vec<_> = (0..rng.random_range(0..30))
                .map(|_| Cell::new(rng.random_range(0..height), rng.random_range(0..width)))
                .collect();
            let effect = |crosses: &[Cell]| effect_of(crosses, height, width);
            in_pieces(&crosses, &mut rng, &effect, Effect::append).apply(&mut fast);
            apply_plain(&mut plain, crosses);
            assert_eq!(fast, plain);
        }
    }

    #[test]
    fn no_list_is_shorter_than_the_shortest() {
        for (height, width) in [(1, 2), (2, 2), (2, 5), (3, 3), (3, 4), (4, 4), (5, 3)] {
            let after = |crosses: &[Cell]| {
                let mut board = Grid::new(height, width);
                apply_plain(&mut board, crosses.iter().copied());
                board
            };
            // Breadth first, so each board is first met by a shortest list.
            let mut met = HashSet::new();
            let mut lists = VecDeque::from([Vec::new()]);
            while let Some(list) = lists.pop_front() {
                let (board, shortest) =
                    (after(&list), effect_of(&list, height, width).shortest_crosses());
                assert!(after(&shortest) == board && shortest.len() <= list.len(), "{list:?}");
                if met.insert(board.clone()) {
                    lists.extend(board.cells().map(|cross| [&list[..], &[cross]].concat()));
                }
            }
        }
    }
}
