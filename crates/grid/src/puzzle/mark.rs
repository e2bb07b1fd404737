//! The `=` and `x` marks of Tango.

use std::fmt;

use crate::{Cell, Colour, Line};

/// What a [`Mark`] says of its two cells.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Relation {
    /// `=`: they have one colour.
    Same,
    /// `x`: one is black and one is white.
    Different,
}

impl Relation {
    pub(super) const BOTH: [Self; 2] = [Self::Same, Self::Different];

    pub(super) fn opposite(self) -> Self {
        Self::BOTH[1 - self as usize]
    }

    /// The mark of this kind between a cell of a line and the next.
    pub(super) fn mark_at(self, line: Line, position: usize) -> Mark {
        Mark { cells: [line.cell(position), line.cell(position + 1)], relation: self }
    }

    /// The colour across the mark from a cell of the given colour.
    pub(super) fn across(self, colour: Colour) -> Colour {
        match self {
            Self::Same => colour,
            Self::Different => !colour,
        }
    }
}

/// A sign between two cells that share a side.
///
/// ```
/// use twotone_grid::Cell;
/// use twotone_grid::puzzle::{Mark, Relation};
///
/// let mark = Mark::new(Cell::new(1, 0), Cell::new(0, 0), Relation::Different).unwrap();
/// assert_eq!(mark.to_string(), "r1c1 x r2c1");
/// assert_eq!(Mark::new(Cell::new(0, 0), Cell::new(1, 1), Relation::Same), None);
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Mark {
    pub(super) cells: [Cell; 2],
    pub(super) relation: Relation,
}

impl Mark {
    /// The mark between two cells, in either order. `None` unless they share a side.
    pub fn new(a: Cell, b: Cell, relation: Relation) -> Option<Self> {
        let offset = (a.row.abs_diff(b.row), a.column.abs_diff(b.column));
        matches!(offset, (0, 1) | (1, 0)).then(|| Self { cells: [a.min(b), a.max(b)], relation })
    }

    /// The two cells, in reading order.
    pub fn cells(self) -> [Cell; 2] {
        self.cells
    }

    /// Whether the cells are the same or different.
    pub fn relation(self) -> Relation {
        self.relation
    }
}

/// The native text form, which counts from 1: `r1c3 = r1c4`.
impl fmt::Display for Mark {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let [a, b] = self.cells.map(|cell| [cell.row, cell.column].map(|index| index as u128 + 1));
        let sign = ['=', 'x'][self.relation as usize];
        write!(out, "r{}c{} {sign} r{}c{}", a[0], a[1], b[0], b[1])
    }
}

/// The marks along one line: bit `i` joins the cells at positions `i` and `i + 1`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(super) struct Links([u64; 2]);

impl Links {
    pub(super) fn of(self, relation: Relation) -> u64 {
        self.0[relation as usize]
    }

    pub(super) fn is_empty(self) -> bool {
        self == Self::default()
    }

    /// The cells that a mark of one kind joins to any of these.
    pub(super) fn joined_to(self, cells: u64, relation: Relation) -> u64 {
        (self.of(relation) & cells) << 1 | self.of(relation) & cells >> 1
    }

    /// The marks of one kind that a full line with these white cells breaks.
    pub(super) fn broken(self, relation: Relation, white: u64) -> u64 {
        let changes = white ^ white >> 1;
        self.of(relation) & if relation == Relation::Same { changes } else { !changes }
    }

    pub(super) fn toggle(&mut self, position: usize, relation: Relation, present: bool) {
        let links = &mut self.0[relation as usize];
        *links = *links & !(1 << position) | u64::from(present) << position;
    }
}
