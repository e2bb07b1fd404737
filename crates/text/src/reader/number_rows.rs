//! Rows of whole numbers, read in batches.

use fearless_simd::dispatch;

use super::parse::Parser;
use super::share::Part;
use super::{Bound, Reader};
use crate::Result;

/// A batch's text and its values together fit in the first-level cache.
const BATCH_BYTES: usize = 8 << 10;

impl Reader<'_> {
    /// Reads `height` lines of `width` numbers, which take `bounds` in rotation. `noun` is what
    /// messages call one line.
    ///
    /// Each thread folds batches of whole rows into a value from `start`. The values come back in
    /// file order.
    pub fn number_rows<T: Send, const N: usize>(
        &mut self,
        noun: &str,
        (height, width): (u64, usize),
        bounds: &[Bound; N],
        start: impl Fn() -> T + Sync,
        push: impl Fn(&mut T, &[u64]) + Sync,
    ) -> Result<Vec<T>> {
        let parts = self.read_shared(height, |reader, most| {
            reader.fold_number_rows(width, bounds, most, start(), &push)
        })?;
        self.require_rows(parts, height, noun)
    }

    fn fold_number_rows<T, const N: usize>(
        &mut self,
        width: usize,
        bounds: &[Bound; N],
        most: u64,
        mut value: T,
        push: impl Fn(&mut T, &[u64]),
    ) -> Result<Part<T>> {
        let level = self.level;
        let mut parser = Parser::new(level);
        let mut row = Vec::new();
        let mut rows = 0;
        while rows < most {
            let batch = first_batch(self.block()?);
            let bytes = batch.len();
            if bytes == 0 {
                break;
            }
            if let Some(values) = parser.parse(batch, width)
                && let lines = values.len() / width
                && lines as u64 <= most - rows
                && dispatch!(level, _simd => all_within(values, bounds))
            {
                push(&mut value, values);
                rows += lines as u64;
                self.advance(bytes, lines);
                continue;
            }
            let batch_end = memchr::memchr_iter(b'\n', batch).count() + self.lines_read;
            while rows < most && self.lines_read < batch_end {
                let Some(line) = self.peek_line()? else { break };
                line.read_numbers(bounds, width, &mut row)?;
                push(&mut value, &row);
                rows += 1;
                self.advance(line.byte_length(), 1);
            }
        }
        Ok(Part { value, rows })
    }
}

fn first_batch(block: &[u8]) -> &[u8] {
    let line_end = block.get(BATCH_BYTES..).and_then(|rest| memchr::memchr(b'\n', rest));
    line_end.map_or(block, |at| &block[..=BATCH_BYTES + at])
}

/// Has no early exit, so that it vectorises.
#[inline(always)]
fn all_within<const N: usize>(values: &[u64], bounds: &[Bound; N]) -> bool {
    /// Several vectors' worth, and a multiple of every `N` in use.
    const LANES: usize = 12;
    const { assert!(LANES.is_multiple_of(N)) };
    if bounds.iter().all(|bound| bound.range == (0..=u64::MAX)) {
        return true;
    }
    let least: [u64; LANES] = std::array::from_fn(|lane| *bounds[lane % N].range.start());
    let most: [u64; LANES] = std::array::from_fn(|lane| *bounds[lane % N].range.end());
    let mut outside = [0_u64; LANES];
    let (groups, tail) = values.as_chunks::<LANES>();
    for group in groups {
        for lane in 0..LANES {
            outside[lane] |= u64::from((group[lane] < least[lane]) | (group[lane] > most[lane]));
        }
    }
    outside == [0; LANES]
        && tail.iter().zip(bounds.iter().cycle()).all(|(value, bound)| bound.range.contains(value))
}
