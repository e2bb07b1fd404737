//! The vector path for numbers: finds where each one ends, then converts many at a time.
//!
//! The eight bytes before a number's end hold all of it, if it is short. Those words are gathered
//! into one array, and converted in place with no branch on any number's length.

use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch, i16x32, mask8x64, u8x64, u16x32, u32x16, u64x8};

use super::bit_rows::line_end_length;

/// Blanks around the text, so that any word near it can be loaded: three words hold any `u64`.
const MARGIN: usize = 24;

/// At most 32 numbers end within 64 bytes.
const MOST_ENDS: usize = 32;

/// Of the bytes that clean text may hold, only digits have this bit.
const DIGIT_BITS: u64 = 0x1010_1010_1010_1010;

pub(super) struct Parser {
    level: Level,
    padded: Vec<u8>,
    values: Vec<u64>,
    /// The two bytes after each number.
    followers: Vec<[u8; 2]>,
    /// Whether a number of eight digits or more was seen. More are then likely.
    expects_long: bool,
}

struct Census {
    numbers: usize,
    line_feeds: usize,
}

impl Parser {
    pub(super) fn new(level: Level) -> Self {
        let (padded, values, followers) = Default::default();
        Self { level, padded, values, followers, expects_long: false }
    }

    /// The numbers of whole lines, if every line is clean and holds `width` of them.
    pub(super) fn parse(&mut self, lines: &[u8], width: usize) -> Option<&[u64]> {
        self.padded.clear();
        self.padded.extend([b' '; MARGIN]);
        self.padded.extend(lines);
        self.padded.resize(MARGIN + lines.len().next_multiple_of(64) + MARGIN, b' ');

        let census = dispatch!(self.level, simd => self.convert_all(simd))?;
        // As many line feeds as rows, and one after each row: so none lies within a row.
        let fits = Some(census.numbers) == census.line_feeds.checked_mul(width)
            && self.followers[..census.numbers]
                .chunks_exact(width)
                .all(|row| line_end_length(&row[width - 1]).is_some());
        fits.then(|| &self.values[..census.numbers])
    }

    #[inline(always)]
    fn convert_all<S: Simd>(&mut self, simd: S) -> Option<Census> {
        if !self.expects_long {
            let census = self.gather::<S, false>(simd)?;
            if convert_short(simd, &mut self.values, census.numbers) {
                return Some(census);
            }
            self.expects_long = true;
        }
        let census = self.gather::<S, true>(simd)?;
        for value in &mut self.values[..census.numbers] {
            *value = convert_long(&self.padded[..*value as usize])?;
        }
        Some(census)
    }

    /// Fills `values` with each number's last eight bytes, or if `LONG` with where it ends.
    #[inline(always)]
    fn gather<S: Simd, const LONG: bool>(&mut self, simd: S) -> Option<Census> {
        let mut census = Census { numbers: 0, line_feeds: 0 };
        let mut all_clean = mask8x64::splat(simd, true);
        let mut digit_before = 0;
        for start in (MARGIN..self.padded.len() - MARGIN).step_by(64) {
            // A window of fixed size lets the compiler drop every bounds check below.
            let window: &[u8; 8 + 64 + 2] = self.padded[start - 8..].first_chunk()?;
            let bytes = u8x64::from_slice(simd, &window[8..72]);
            let (digit, line_feed) = ((bytes - b'0').simd_le(9), bytes.simd_eq(b'\n'));
            all_clean &= digit | line_feed | bytes.simd_eq(b' ') | bytes.simd_eq(b'\r');
            census.line_feeds += line_feed.to_bitmask().count_ones() as usize;

            let digits = digit.to_bitmask();
            let mut ends = (digits << 1 | digit_before) & !digits;
            digit_before = digits >> 63;

            let room = census.numbers + 2 * MOST_ENDS;
            if self.values.len() < room {
                self.values.resize(2 * room, 0);
                self.followers.resize(2 * room, [0; 2]);
            }
            let values: &mut [_; MOST_ENDS] = self.values[census.numbers..].first_chunk_mut()?;
            let followers: &mut [_; MOST_ENDS] =
                self.followers[census.numbers..].first_chunk_mut()?;
            census.numbers += ends.count_ones() as usize;
            // Going a little past the last end, into slots that are written again, keeps the
            // number of rounds steady and so the branch predictable.
            for round in 0..MOST_ENDS / 4 {
                for slot in 4 * round..4 * round + 4 {
                    let end = ends.trailing_zeros() as usize;
                    ends &= ends.wrapping_sub(1);
                    let word = u64::from_le_bytes(*window[end..].first_chunk()?);
                    values[slot] = if LONG { (start + end) as u64 } else { word };
                    followers[slot] = *window[end + 8..].first_chunk()?;
                }
                if ends == 0 {
                    break;
                }
            }
        }
        all_clean.all_true().then_some(census)
    }
}

/// Turns the first `count` words into the numbers that end them. False if one may be longer.
#[inline(always)]
fn convert_short<S: Simd>(simd: S, words: &mut [u64], count: usize) -> bool {
    let words = &mut words[..count.next_multiple_of(16)];
    words[count..].fill(0);
    let mut all_short = u64x8::splat(simd, u64::MAX);
    for batch in words.as_chunks_mut::<16>().0 {
        let (front, back) = batch.split_at_mut(8);
        let halves = four_digit_halves(u64x8::from_slice(simd, front), &mut all_short)
            .saturating_narrow(four_digit_halves(u64x8::from_slice(simd, back), &mut all_short));
        let numbers = join_pairs(halves, 10_000).widen();
        numbers.0.store_slice(front);
        numbers.1.store_slice(back);
    }
    (all_short & 0x10).simd_ne(0).all_true()
}

/// The values of each word's two halves, once all up to its last non-digit is cleared.
#[inline(always)]
fn four_digit_halves<S: Simd>(words: u64x8<S>, all_short: &mut u64x8<S>) -> u32x16<S> {
    let mut foreign = !words & DIGIT_BITS;
    foreign |= foreign >> 8;
    foreign |= foreign >> 16;
    foreign |= foreign >> 32;
    *all_short &= foreign;
    let is_digit = foreign.bitcast::<u8x64<S>>().simd_eq(0).to_vector().bitcast::<u64x8<S>>();
    let digits = words & is_digit & 0x0f0f_0f0f_0f0f_0f0f;
    let pairs: u16x32<S> = (digits.bitcast::<u16x32<S>>() * (10 << 8 | 1)) >> 8;
    join_pairs(pairs, 100)
}

/// `first * scale + second` for each pair of neighbouring lanes.
#[inline(always)]
fn join_pairs<S: Simd>(parts: u16x32<S>, scale: u32) -> u32x16<S> {
    let weights: i16x32<S> = u32x16::splat(parts.token(), 1 << 16 | scale).bitcast();
    parts.bitcast::<i16x32<S>>().pairwise_dot_product(weights).bitcast()
}

/// The number that ends `text`, eight digits a step. `None` if it may not fit a `u64`.
#[inline(always)]
fn convert_long(text: &[u8]) -> Option<u64> {
    let mut value = 0_u64;
    let words = text.last_chunk::<MARGIN>()?.as_chunks::<8>().0;
    for (word, scale) in words.iter().rev().zip([1, 100_000_000, 10_000_000_000_000_000]) {
        let word = u64::from_le_bytes(*word);
        let length = (!word & DIGIT_BITS).leading_zeros() / 8;
        let digits = word & 0x0f0f_0f0f_0f0f_0f0f & !u64::MAX.unbounded_shr(8 * length);
        let pairs = digits.wrapping_mul(10 << 8 | 1) >> 8 & 0x00ff_00ff_00ff_00ff;
        let halves = pairs.wrapping_mul(100 << 16 | 1) >> 16 & 0x0000_ffff_0000_ffff;
        value =
            value.checked_add((halves.wrapping_mul(10_000 << 32 | 1) >> 32).checked_mul(scale)?)?;
        if length < 8 {
            return Some(value);
        }
    }
    None
}
