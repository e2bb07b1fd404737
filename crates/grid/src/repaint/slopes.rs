//! The counts of one row of windows, kept up to date as the row slides down the board.
//!
//! A window's count is its cells that differ from one big chessboard. Only the first count is
//! stored, and then the slopes: how much each count exceeds the one to its left. A row that enters
//! or leaves changes a slope by two of its bits, so the work does not depend on the window's size.
//!
//! Adding the slopes up along a row would be a serial chain. Instead each vector lane takes a
//! stretch of 32 columns, which is just one half-word of the packed row, so no bit changes lanes.
//! All stretches are walked at once, and only their summaries are chained.

use fearless_simd::prelude::*;
use fearless_simd::{i32x16, u64x8};

use crate::bits;

const STRETCH: usize = 32;
const LANES: usize = 16;
const GROUP_WORDS: usize = STRETCH * LANES / 64;
const ODD_COLUMNS: u64 = 0xaaaa_aaaa_aaaa_aaaa;
const NIBBLE_ONES: i32 = 0x1111_1111;

#[derive(Clone, Debug)]
pub(super) struct Slopes {
    width: usize,
    size: usize,
    /// The rows that have entered, which fixes the big chessboard's colours.
    rows: usize,
    first_count: i64,
    groups: Vec<Group>,
    /// The entering and the leaving row, as cells that differ, padded to whole groups.
    differing: [Vec<u64>; 2],
}

/// The stretches that one vector walks.
#[derive(Clone, Debug, Default)]
#[repr(align(64))]
struct Group {
    /// By step along the stretch, then by lane.
    slopes: [[i32; LANES]; STRETCH],
    /// Each stretch's lowest, highest and last count, less its first.
    lowest: [i32; LANES],
    highest: [i32; LANES],
    last: [i32; LANES],
    /// The columns that have a window to their right. Past them the slopes stay 0.
    sloping: [u64; GROUP_WORDS],
}

impl Slopes {
    /// Needs `1 <= size <= width`.
    pub(super) fn new(width: usize, size: usize) -> Self {
        let group = |index: usize| {
            let mask = |word| bits::mask_before(width - size, index * GROUP_WORDS + word);
            Group { sloping: std::array::from_fn(mask), ..Group::default() }
        };
        let groups: Vec<_> = (0..=(width - size) / (STRETCH * LANES)).map(group).collect();
        let padded = vec![0; groups.len() * GROUP_WORDS + size / 64 + 1];
        Self { width, size, rows: 0, first_count: 0, groups, differing: [padded.clone(), padded] }
    }

    /// Adds the row below the band, and drops the band's top row once it is full.
    #[inline(always)]
    pub(super) fn slide<S: Simd>(&mut self, simd: S, entering: &[u64], leaving: Option<&[u64]>) {
        self.first_count += self.compare(0, entering, self.rows);
        if let Some(leaving) = leaving {
            self.first_count -= self.compare(1, leaving, self.rows - self.size);
        }
        self.rows += 1;

        let [entering, leaving] = &self.differing;
        for (index, group) in self.groups.iter_mut().enumerate() {
            let left = index * STRETCH * LANES;
            let sloping = u64x8::from_slice(simd, &group.sloping).bitcast::<i32x16<S>>();
            // Moving right gains the column `size` further on, and loses this one.
            let gains =
                [load(simd, entering, left + self.size), load(simd, leaving, left) & sloping];
            let losses =
                [load(simd, leaving, left + self.size), load(simd, entering, left) & sloping];
            group.walk(simd, gains, losses);
        }
    }

    /// Stores which cells of a row differ, and returns how many do within the first window.
    #[inline(always)]
    fn compare(&mut self, slot: usize, words: &[u64], row: usize) -> i64 {
        let chessboard = if row.is_multiple_of(2) { ODD_COLUMNS } else { !ODD_COLUMNS };
        let differing = &mut self.differing[slot];
        for (differs, word) in differing.iter_mut().zip(words) {
            *differs = word ^ chessboard;
        }
        differing[words.len() - 1] &= bits::last_word_mask(self.width);
        let whole = self.size / 64;
        let rest = differing[whole] & bits::mask_before(self.size, whole);
        bits::count_ones(&differing[..whole]) as i64 + i64::from(rest.count_ones())
    }

    /// The leftmost cheapest window, if it costs less than `to_beat`: its column, and how many of
    /// its cells differ from the colouring with a black corner.
    pub(super) fn leftmost_best_under(&self, to_beat: u64) -> Option<(usize, u64)> {
        let area = (self.size as i64).pow(2);
        let (mut lowest, mut highest, mut count) = (i64::MAX, i64::MIN, self.first_count);
        for group in &self.groups {
            for lane in 0..LANES {
                lowest = lowest.min(count + i64::from(group.lowest[lane]));
                highest = highest.max(count + i64::from(group.highest[lane]));
                count += i64::from(group.last[lane]);
            }
        }
        let cost = lowest.min(area - highest);
        if cost as u64 >= to_beat {
            return None;
        }
        let (column, count) = self.leftmost_count(|count| count.min(area - count) == cost)?;
        let corner_is_black = (self.rows - self.size + column).is_multiple_of(2);
        Some((column, if corner_is_black { count } else { area - count } as u64))
    }

    /// The first window with a count that is wanted, and that count. Wanted counts are extremes.
    fn leftmost_count(&self, is_wanted: impl Fn(i64) -> bool) -> Option<(usize, i64)> {
        let stretches = self.groups.iter().flat_map(|group| (0..LANES).map(move |at| (group, at)));
        let mut count = self.first_count;
        for (index, (group, lane)) in stretches.enumerate() {
            let extremes = [group.lowest[lane], group.highest[lane]];
            if !extremes.into_iter().any(|extreme| is_wanted(count + i64::from(extreme))) {
                count += i64::from(group.last[lane]);
                continue;
            }
            for (step, slopes) in group.slopes.iter().enumerate() {
                if is_wanted(count) {
                    return Some((index * STRETCH + step, count));
                }
                count += i64::from(slopes[lane]);
            }
        }
        None
    }
}

impl Group {
    /// Adds the bits of `gains` to the slopes, takes those of `losses`, and sums the stretches up.
    #[inline(always)]
    fn walk<S: Simd>(&mut self, simd: S, gains: [i32x16<S>; 2], losses: [i32x16<S>; 2]) {
        // Every fourth column's change, from -2 to 2, as a signed nibble. The 8 absorbs borrows.
        let mut changes = [i32x16::splat(simd, NIBBLE_ONES << 3); 4];
        for (phase, change) in (0..).zip(&mut changes) {
            for (gain, loss) in gains.into_iter().zip(losses) {
                *change += (gain >> phase & NIBBLE_ONES) - (loss >> phase & NIBBLE_ONES);
            }
            *change ^= NIBBLE_ONES << 3;
        }
        let zero = i32x16::splat(simd, 0);
        let (mut lowest, mut highest, mut count) = (zero, zero, zero);
        for (nibble, steps) in (0..).zip(self.slopes.as_chunks_mut::<4>().0) {
            for (stored, change) in steps.iter_mut().zip(changes) {
                let slope = i32x16::from_slice(simd, stored) + (change << (28 - 4 * nibble) >> 28);
                slope.store_slice(stored);
                count += slope;
                (lowest, highest) = (lowest.min(count), highest.max(count));
            }
        }
        (self.lowest, self.highest, self.last) = (*lowest, *highest, *count);
    }
}

/// A group's worth of bits, starting at any column.
#[inline(always)]
fn load<S: Simd>(simd: S, words: &[u64], column: usize) -> i32x16<S> {
    let (words, shift) = (&words[column / 64..][..=GROUP_WORDS], (column % 64) as u32);
    let low = u64x8::from_slice(simd, &words[..GROUP_WORDS]);
    let high = u64x8::from_slice(simd, &words[1..]);
    (low >> shift | high << 1 << (63 - shift)).bitcast()
}
