//! One partly filled line as two bit masks, and all that the basic rules say about it.
//!
//! Any three neighbours hold a cell of each colour. So a line needs a certain least number of
//! cells of a colour, and a greedy walk finds it. Once that number is half of the line, there is
//! none to spare, and cells are decided. This is exact, and takes a few steps for a whole line.

use std::{hint, iter};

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

impl Strip {
    /// An empty line of 1 to 64 cells.
    pub(super) fn new(length: usize) -> Self {
        Self { known: [0; 2], all: u64::MAX >> (64 - length) }
    }

    /// A line of the same length, with these black and white cells.
    pub(super) fn with_cells(self, known: [u64; 2]) -> Self {
        Self { known, ..self }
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

    /// For each colour, the empty cells that would take it over its half of the line. Fails with a
    /// colour of which the line needs more than half as it is.
    ///
    /// Every cell [`beside_pairs`](Self::beside_pairs) or [`between`](Self::between) must have
    /// been given the other colour already.
    #[inline(always)]
    pub(super) fn unaffordable(self) -> Result<[u64; 2], Colour> {
        let (empty, filled) = (self.empty(), self.filled());

        // Serve each three that lacks a colour as late as possible, and also as early as possible.
        // A three is the bit of its first cell. Where its far cell is filled, its middle one is
        // taken, which serves one three fewer.
        let lacking = self.known.map(|known| threes(self.all & !known));
        let (mut forwards, mut backwards) = (lacking, lacking);
        let (mut firsts, mut lasts) = ([0; 2], [0; 2]);
        // Branches are what costs. So both colours and all stretches of the line share one loop,
        // and it always makes the two rounds that are enough for most lines.
        for round in 1.. {
            for side in 0..2 {
                let (ahead, behind) = (forwards[side], backwards[side]);
                firsts[side] |= ahead & !(ahead << 1);
                forwards[side] &= ahead << 1 & ahead << 2 & (ahead << 3 | filled);
                lasts[side] |= behind & !(behind >> 1);
                backwards[side] &= behind >> 1 & behind >> 2 & (behind >> 3 | filled >> 2);
            }
            if round >= 2 && forwards[0] | forwards[1] == 0 {
                break;
            }
        }
        let latest = firsts.map(|firsts| firsts << 2 & empty | (firsts << 2 & filled) >> 1);
        let earliest = lasts.map(|lasts| lasts & empty | (lasts & filled) << 1);

        let half = self.len() as u32 / 2;
        let needs = [0, 1].map(|side| (self.known[side] | latest[side]).count_ones());
        if needs[0].max(needs[1]) > half {
            return Err(Colour::from(needs[1] > half));
        }
        Ok([0, 1].map(|side| {
            // Each new cell lies between its two extremes. One subtraction fills in those ranges.
            let usable = (latest[side] << 1).wrapping_sub(earliest[side]);
            hint::select_unpredictable(needs[side] == half, empty & !usable, 0)
        }))
    }

    /// Known cells that, with those that are `granted`, show that the line needs more than its
    /// half of a colour. They are the fewest that show all that it needs.
    ///
    /// The proof cuts the line into pieces that must each hold the colour: a cell that has it,
    /// any three cells, or two cells that follow one of the other colour.
    #[inline(always)]
    pub(super) fn overspending(self, colour: Colour, granted: u64) -> u64 {
        // A piece is worth more than all the cells that a proof could cite, which cost 1 each.
        const PIECE: i64 = 128;

        // The last cells of the pieces that need a cell cited, and of those that pay for it.
        let (ones, twos) = (self.cells(colour), self.cells(!colour) << 2);
        let (paid_ones, paid_twos) = (ones & !granted, twos & !(granted << 2));
        // The best proofs, as score and cited cells, that end here, one cell back, and two back.
        let mut best = [(0, 0), (-PIECE, 0), (-PIECE, 0)];
        let better = |a: (i64, u64), b: (i64, u64)| hint::select_unpredictable(b.0 > a.0, b, a);
        for at in 0..self.len() {
            let worth =
                |ends: u64, paid: u64| PIECE * (ends >> at & 1) as i64 - (paid >> at & 1) as i64;
            let one = (best[0].0 + worth(ones, paid_ones), best[0].1 | ones & 1 << at);
            let two = (best[1].0 + worth(twos, paid_twos), best[1].1 | 1 << at >> 2);
            let three = (best[2].0 + PIECE, best[2].1);
            best = [better(better(three, one), two), best[0], best[1]];
        }
        best[0].1 & !granted
    }
}

/// The white cells of every balanced line of a length. It tries all `2^length` lines.
pub(super) fn balanced_lines(length: usize) -> impl Iterator<Item = u64> {
    (0..1_u64 << length).filter(move |&white| {
        let black = Strip::new(length).all & !white;
        white.count_ones() == black.count_ones() && threes(white) | threes(black) == 0
    })
}
