//! What the engines' property tests share.

use fearless_simd::Level;
use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg64Mcg;

use crate::{Colour, Grid};

/// Tiny sides, and every side around the word and vector sizes.
pub(crate) const SIDES: [usize; 22] =
    [1, 2, 3, 4, 5, 8, 30, 31, 32, 33, 34, 62, 63, 64, 65, 66, 126, 127, 128, 129, 130, 192];

pub(crate) fn seeded() -> Pcg64Mcg {
    Pcg64Mcg::seed_from_u64(2)
}

/// Every SIMD level that this machine has.
pub(crate) fn levels() -> Vec<Level> {
    let best = Level::new();
    let mut levels = vec![Level::fallback(), Level::baseline(), best];
    #[cfg(target_arch = "x86_64")]
    levels.extend(
        best.as_sse4_2().map(Level::Sse4_2).into_iter().chain(best.as_avx2().map(Level::Avx2)),
    );
    levels.dedup_by_key(|level| std::mem::discriminant(level));
    levels
}

pub(crate) fn noise(height: usize, width: usize, white: f64, rng: &mut Pcg64Mcg) -> Grid {
    Grid::from_fn(height, width, |_| Colour::from(rng.random_bool(white)))
}

/// Scans `rows` as random consecutive pieces, and joins the scans in a random order.
pub(crate) fn in_pieces<Row, Scan>(
    rows: &[Row],
    rng: &mut Pcg64Mcg,
    scan: &impl Fn(&[Row]) -> Scan,
    append: fn(&mut Scan, Scan),
) -> Scan {
    if rng.random_bool(0.6) {
        return scan(rows);
    }
    let (upper, lower) = rows.split_at(rng.random_range(0..=rows.len()));
    let mut joined = in_pieces(upper, rng, scan, append);
    append(&mut joined, in_pieces(lower, rng, scan, append));
    joined
}
