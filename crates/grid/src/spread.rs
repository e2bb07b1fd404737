//! Mould that dies at each step and spreads to its four diagonal neighbours.
//!
//! A diagonal step flips the parity of both coordinates, so the four classes (row mod 2, column
//! mod 2) swap in pairs and never mix. A mould can step back and forth for ever, so it fills its
//! class. Hence the room gets covered exactly when all four classes start with a mould.
//!
//! ```
//! use twotone_grid::{Cell, spread::Survey};
//!
//! let mut survey = Survey::new(1000, 1000);
//! survey.extend([Cell::new(0, 0), Cell::new(0, 7), Cell::new(5, 2)]);
//! assert!(!survey.covers_room());
//! assert_eq!(survey.mould_like(Cell::new(1, 1)), None);
//!
//! survey.extend([Cell::new(999, 999)]);
//! assert!(survey.covers_room());
//! ```

use crate::{Cell, Colour, Grid, bits};

/// What the starting moulds of a room decide. Add them with [`Extend`]; repeats are harmless.
///
/// Each mould takes constant time and no memory, unless the room is one cell wide.
#[derive(Clone, Debug)]
pub struct Survey {
    height: usize,
    width: usize,
    first_of_class: [Option<Cell>; 4],
    /// The moulds' places along a room that is one cell wide. Empty in any other.
    in_corridor: Vec<usize>,
}

impl Survey {
    /// A room with no mould yet.
    pub fn new(height: usize, width: usize) -> Self {
        Self { height, width, first_of_class: [None; 4], in_corridor: Vec::new() }
    }

    /// Takes the moulds of `later` as if they had been added here.
    ///
    /// # Panics
    /// If the rooms differ in size.
    pub fn append(&mut self, later: Self) {
        assert_eq!((later.height, later.width), (self.height, self.width), "the rooms differ");
        for (first, next) in self.first_of_class.iter_mut().zip(later.first_of_class) {
            *first = first.or(next);
        }
        self.in_corridor.extend(later.in_corridor);
    }

    /// The first mould that was added with the same parities as `cell`.
    pub fn mould_like(&self, cell: Cell) -> Option<Cell> {
        self.first_of_class[class_of(cell)]
    }

    /// Whether at some moment the whole room is mould.
    ///
    /// In a room one cell wide all mould dies at once, so it must start full.
    pub fn covers_room(&self) -> bool {
        if self.height.min(self.width) > 1 {
            return self.first_of_class.iter().all(Option::is_some);
        }
        let mut places = self.in_corridor.clone();
        places.sort_unstable();
        places.dedup();
        places.len() == self.height * self.width
    }
}

/// # Panics
/// If a mould is outside the room.
impl Extend<Cell> for Survey {
    #[inline]
    fn extend<I: IntoIterator<Item = Cell>>(&mut self, moulds: I) {
        let (height, width) = (self.height, self.width);
        let is_corridor = height.min(width) == 1;
        for mould in moulds {
            assert!(mould.row < height && mould.column < width, "a mould is outside the room");
            self.first_of_class[class_of(mould)].get_or_insert(mould);
            if is_corridor {
                self.in_corridor.push(mould.row + mould.column);
            }
        }
    }
}

fn class_of(cell: Cell) -> usize {
    cell.row % 2 * 2 + cell.column % 2
}

/// The room one step later, with white cells as mould. Takes a step for each 64 cells.
///
/// ```
/// use twotone_grid::{Cell, Colour, Grid, spread};
///
/// let centre = Grid::from_fn(3, 3, |cell| Colour::from(cell == Cell::new(1, 1)));
/// assert_eq!(spread::step(&centre).to_string(), "WBW\nBBB\nWBW\n");
/// ```
pub fn step(room: &Grid) -> Grid {
    let (height, width) = (room.height(), room.width());
    let word = |row: usize, index: usize| {
        if row < height { room.row(row).words().get(index).copied().unwrap_or(0) } else { 0 }
    };
    let mut next = Grid::new(height, width);
    for row in 0..height {
        let near = |index| word(row.wrapping_sub(1), index) | word(row + 1, index);
        for (index, spread) in next.row_mut(row).iter_mut().enumerate() {
            let rightwards = near(index) << 1 | near(index.wrapping_sub(1)) >> 63;
            let leftwards = near(index) >> 1 | near(index + 1) << 63;
            *spread = (rightwards | leftwards) & bits::mask_before(width, index);
        }
    }
    next
}

/// The plain method: the first step at which all of `room` is white, by breadth-first search.
///
/// Takes time linear in the room's area, and two bits a cell beside the search's front.
///
/// ```
/// use twotone_grid::{Colour, Grid, spread};
///
/// let top_rows = Grid::from_fn(5, 2, |cell| Colour::from(cell.row < 2));
/// assert_eq!(spread::first_covered_step(&top_rows), Some(3));
/// ```
pub fn first_covered_step(room: &Grid) -> Option<usize> {
    let (height, width) = (room.height(), room.width());
    // A cell that is mould is mould again two steps later, so even and odd steps only ever gain.
    let mut mould = [room.clone(), Grid::new(height, width)];
    let mut counts = [0, 0];
    let mut front: Vec<_> = room.cells().filter(|&cell| room.get(cell) == Colour::White).collect();
    for step in 0.. {
        counts[step % 2] += front.len();
        if counts[step % 2] == height * width {
            return Some(step);
        } else if front.is_empty() {
            break;
        }
        let next = &mut mould[(step + 1) % 2];
        for Cell { row, column } in std::mem::take(&mut front) {
            for (down, right) in [(-1, -1), (-1, 1), (1, -1), (1, 1)] {
                let to =
                    Cell::new(row.wrapping_add_signed(down), column.wrapping_add_signed(right));
                if to.row < height && to.column < width && next.get(to) == Colour::Black {
                    next.set(to, Colour::White);
                    front.push(to);
                }
            }
        }
    }
    None
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::testing::{SIDES, in_pieces, noise, seeded};

    fn step_by_definition(room: &Grid) -> Grid {
        let is_diagonal =
            |a: Cell, b: Cell| a.row.abs_diff(b.row) == 1 && a.column.abs_diff(b.column) == 1;
        Grid::from_fn(room.height(), room.width(), |to| {
            room.cells().any(|from| is_diagonal(from, to) && room.get(from) == Colour::White).into()
        })
    }

    fn assert_all_methods_agree(room: &Grid, rng: &mut rand_pcg::Pcg64Mcg) {
        let simulated = std::iter::successors(Some(room.clone()), |room| Some(step(room)))
            .take(2 * (room.height() + room.width()))
            .position(|room| room.count(Colour::Black) == 0);
        assert_eq!(first_covered_step(room), simulated, "{room:?}");

        let moulds: Vec<_> = room.cells().filter(|&at| room.get(at) == Colour::White).collect();
        let survey = |moulds: &[Cell]| {
            let mut survey = Survey::new(room.height(), room.width());
            survey.extend(moulds.iter().chain(moulds).copied());
            survey
        };
        let survey = in_pieces(&moulds, rng, &survey, Survey::append);
        assert_eq!(survey.covers_room(), simulated.is_some(), "{room:?}");
        assert!(moulds.iter().all(|&at| survey.mould_like(at).is_some_and(|first| first <= at)));
    }

    #[test]
    fn every_small_room_matches_the_simulation() {
        let mut rng = seeded();
        for (height, width) in (1..=12).flat_map(|h| (1..=12 / h).map(move |w| (h, w))) {
            for set in 0..1_u32 << (height * width) {
                let has_mould = |at: Cell| set >> (at.row * width + at.column) & 1 == 1;
                let room = Grid::from_fn(height, width, |at| has_mould(at).into());
                assert_eq!(step(&room), step_by_definition(&room));
                assert_all_methods_agree(&room, &mut rng);
            }
        }
    }

    #[test]
    fn mould_crosses_word_boundaries() {
        let mut rng = seeded();
        for width in SIDES {
            let dense = noise(3, width, 0.3, &mut rng);
            assert_eq!(step(&dense), step_by_definition(&dense));
            let sparse = noise(7, width, 1.0 / width as f64, &mut rng);
            assert_all_methods_agree(&sparse, &mut rng);
        }
    }
}
