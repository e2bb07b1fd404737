//! Word-at-a-time steps that several engines share.

/// The bits of a row's last word that hold cells.
pub(crate) fn last_word_mask(width: usize) -> u64 {
    u64::MAX >> (width.wrapping_neg() % 64)
}

/// The bits of word `index` that lie before bit `end` of the whole row.
#[inline(always)]
pub(crate) fn mask_before(end: usize, index: usize) -> u64 {
    !u64::MAX.unbounded_shl(end.saturating_sub(64 * index).min(64) as u32)
}

#[inline(always)]
pub(crate) fn count_ones(words: &[u64]) -> usize {
    words.iter().map(|word| word.count_ones() as usize).sum()
}

/// The positions of the set bits, ascending.
pub(crate) fn ones(words: impl IntoIterator<Item = u64>) -> impl Iterator<Item = usize> {
    words.into_iter().enumerate().flat_map(|(index, word)| {
        std::iter::successors(Some(word), |rest| Some(rest & rest.wrapping_sub(1)))
            .take_while(|&rest| rest != 0)
            .map(move |rest| 64 * index + rest.trailing_zeros() as usize)
    })
}

/// Transposes a 64 x 64 block by swapping its off-diagonal quarters, then theirs, and so on.
pub(crate) fn transpose(block: &mut [u64; 64]) {
    let mut left_halves = u64::from(u32::MAX);
    for half in [32, 16, 8, 4, 2, 1] {
        for upper in (0..64).filter(|row| row & half == 0) {
            let differing = (block[upper] >> half ^ block[upper + half]) & left_halves;
            block[upper] ^= differing << half;
            block[upper + half] ^= differing;
        }
        left_halves ^= left_halves << (half / 2);
    }
}
