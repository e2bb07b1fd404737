//! One partly filled line as two bit masks, and all that the basic rules say about it.
//!
//! Any three neighbours hold a cell of each colour. So a line needs a certain least number of
//! cells of a colour, and a greedy walk finds it. Once that number is half of the line, there is
//! none to spare, and cells are decided. This is exact, and takes a few steps for a whole line.

use std::iter;

use crate::Colour;

pub(super) const COLOURS: [Colour; 2] = [Colour::Black, Colour::White];

/// The positions of the set bits, from the lowest.
pub(super) fn positions(mut mask: u64) -> impl Iterator<Item = usize> {
    iter::from_fn(move || {
        let lowest = (mask != 0).then(|| mask.trailing_zeros() as usize);
        mask &= mask.wrapping_sub(1);
        lowest
    })
}

/// The first bit of every three set bits in a row.
pub(super) fn threes(mask: u64) -> u64 {
    mask & mask >> 1 & mask >> 2
}

/// What is known of a row or a column. In every mask, bit `i` is the cell at position `i`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct Strip {
    known: [u64; 2],
    all: u64,
}

/// What is left of a colour's half of a line, once the line's needs are met.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Budget {
    /// The line needs more than half.
    Exceeded,
    /// These empty cells, if any, would take the colour over its half.
    Bars(u64),
}

impl Strip {
    /// An empty line of 1 to 64 cells.
    pub(super) fn new(length: usize) -> Self {
        Self { known: [0; 2], all: u64::MAX >> (64 - length) }
    }

    pub(super) fn len(self) -> usize {
        self.all.trailing_ones() as usize
    }

    pub(super) fn cells(self, colour: Colour) -> u64 {
        self.known[colour as usize]
    }

    pub(super) fn filled(self) -> u64 {
        self.known[0] | self.known[1]
    }

    pub(super) fn empty(self) -> u64 {
        self.all & !self.filled()
    }

    pub(super) fn get(self, position: usize) -> Option<Colour> {
        COLOURS.into_iter().find(|&colour| self.cells(colour) >> position & 1 == 1)
    }

    pub(super) fn paint(&mut self, cells: u64, colour: Colour) {
        self.known[colour as usize] |= cells;
    }

    pub(super) fn erase(&mut self, cells: u64) {
        self.known = self.known.map(|known| known & !cells);
    }

    /// The cells, empty or not, next to two neighbours of this colour.
    pub(super) fn beside_pairs(self, colour: Colour) -> u64 {
        let pairs = self.cells(colour) & self.cells(colour) >> 1;
        (pairs >> 1 | pairs << 2) & self.all
    }

    /// The cells, empty or not, that have this colour on both sides.
    pub(super) fn between(self, colour: Colour) -> u64 {
        self.cells(colour) << 1 & self.cells(colour) >> 1
    }

    /// Weighs the line's need for a colour against its half.
    ///
    /// Every cell [`beside_pairs`](Self::beside_pairs) or [`between`](Self::between) must have
    /// been given the other colour already.
    pub(super) fn budget(self, colour: Colour) -> Budget {
        let empty = self.empty();
        let lacking = threes(self.all & !self.cells(colour));
        let mut spare = self.len() as i32 / 2 - self.cells(colour).count_ones() as i32;

        // Serve each three that lacks the colour as late as possible...
        let (mut latest, mut unserved) = (0_u64, lacking);
        while unserved != 0 {
            let first = unserved & unserved.wrapping_neg();
            let cell = if empty & first << 2 != 0 { first << 2 } else { first << 1 };
            latest |= cell;
            unserved &= !(cell | (cell - 1));
            spare -= 1;
        }
        if spare != 0 {
            return if spare < 0 { Budget::Exceeded } else { Budget::Bars(0) };
        }

        // ...and then as early as possible.
        let (mut earliest, mut unserved) = (0_u64, lacking);
        while unserved != 0 {
            let first = 1 << unserved.ilog2();
            let cell = if empty & first != 0 { first } else { first << 1 };
            earliest |= cell;
            unserved &= (cell - 1) >> 2;
        }

        // Each new cell lies between its two extremes. One subtraction fills in all those ranges.
        Budget::Bars(empty & !(latest << 1).wrapping_sub(earliest))
    }

    /// Known cells that are enough to show that a colour's budget is [`Budget::Exceeded`], with as
    /// few as possible from outside `free`.
    ///
    /// The proof cuts the line into pieces that must each hold the colour: a cell that has it,
    /// any three cells, or two cells that follow one of the other colour.
    pub(super) fn overspending(self, colour: Colour, free: u64) -> u64 {
        const PIECE: i32 = 128;
        let cite = |(score, cited): (i32, u64), cell: u64, among: u64| {
            let gain = if cell & among == 0 { 0 } else { PIECE };
            (score + gain - i32::from(cell & free == 0), cited | cell)
        };
        let better = |a: (i32, u64), b: (i32, u64)| if b.0 > a.0 { b } else { a };

        // The best proofs for the cells so far, for all but the last, and for all but the last two.
        let mut best = [(0, 0), (-PIECE, 0), (-PIECE, 0)];
        for position in 0..self.len() {
            let cell = 1 << position;
            let one = cite(best[0], cell, self.cells(colour));
            let two = cite(best[1], cell >> 2, self.cells(!colour));
            let three = (best[2].0 + PIECE, best[2].1);
            best = [better(better(best[0], three), better(one, two)), best[0], best[1]];
        }
        best[0].1
    }
}

/// Whether there are at least `wanted` different balanced lines of an even length.
pub(super) fn has_balanced_lines(length: usize, wanted: usize) -> bool {
    // There are never fewer than `length`, which spares all but narrow grids the count.
    let is_balanced = |&white: &u64| {
        let black = Strip::new(length).all & !white;
        white.count_ones() == black.count_ones() && threes(white) | threes(black) == 0
    };
    wanted <= length || length >= 10 || (0..1 << length).filter(is_balanced).count() >= wanted
}
