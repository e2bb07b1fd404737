//! How far each of 256 nogoods is from holding, kept for all of them at once.
//!
//! A nogood's *distance* is 1 for each of its facts that is open, and 2 for each that is false. At
//! 1 it forces a cell, and at 0 it is a conflict. The distances are stored digit by digit, with one
//! bit for each nogood, so a new fact changes them all in a few vector steps. Watching two facts
//! of each nogood, as SAT solvers do, would do less work, but loses more on mispredicted branches.

use fearless_simd::prelude::*;
use fearless_simd::u64x4;

use super::fact::Fact;
use crate::puzzle::strip::positions;

/// Distances wrap round at 64, so a long nogood may now and then look closer than it is.
const DIGITS: usize = 6;

/// Some of a tally's nogoods, with one bit for each.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
#[repr(align(32))]
pub(super) struct Members([u64; 4]);

impl Members {
    pub(super) fn numbers(self) -> impl Iterator<Item = usize> {
        (0..4).flat_map(move |word| positions(self.0[word]).map(move |bit| 64 * word + bit))
    }

    fn insert_if(&mut self, wanted: bool, number: usize) {
        self.0[number / 64] |= u64::from(wanted) << (number % 64);
    }
}

pub(super) struct Tally {
    /// The binary digits of the distances, lowest first.
    digits: [Members; DIGITS],
    /// For each cell in reading order, the nogoods that name it as black, and as white.
    naming: Vec<[Members; 2]>,
    width: usize,
}

impl Tally {
    pub(super) const CAPACITY: usize = 256;

    pub(super) fn new(height: usize, width: usize) -> Self {
        let none = Members::default();
        Self { digits: [none; _], naming: vec![[none; 2]; height * width], width }
    }

    /// Gives a nogood an unused number below [`CAPACITY`](Self::CAPACITY).
    pub(super) fn add(&mut self, number: usize, facts: &[Fact], distance: usize) {
        for &fact in facts {
            let cell = self.cell_number(fact);
            self.naming[cell][fact.colour() as usize].insert_if(true, number);
        }
        for (power, digit) in self.digits.iter_mut().enumerate() {
            digit.insert_if(distance >> power & 1 == 1, number);
        }
    }

    /// Counts facts that have come to hold; counting their opposites undoes that. Gives the nogoods
    /// that name one of the facts and may now be at a distance of 0 or 1, if there are any.
    #[inline(always)]
    pub(super) fn count<S: Simd>(
        &mut self,
        simd: S,
        facts: impl Iterator<Item = Fact>,
    ) -> Option<Members> {
        let load = |members: Members| u64x4::simd_from(simd, members.0);
        let mut digits = self.digits;
        let mut close = u64x4::splat(simd, 0);
        for fact in facts {
            let naming = &self.naming[self.cell_number(fact)];
            let down = load(naming[fact.colour() as usize]);
            let mut carry = down | load(naming[!fact.colour() as usize]);
            for digit in &mut digits {
                // Going up, a 1 carries. Going down, a 0 borrows.
                let before = load(*digit);
                *digit = Members((before ^ carry).into());
                carry &= before ^ down;
            }
            close |= down;
        }
        self.digits = digits;
        for &digit in &digits[1..] {
            close &= !load(digit);
        }
        close.simd_eq(0).any_false().then(|| Members(close.into()))
    }

    fn cell_number(&self, fact: Fact) -> usize {
        fact.cell().row * self.width + fact.cell().column
    }
}

#[cfg(test)]
mod tests {
    use fearless_simd::{Level, dispatch};
    use rand::seq::{IndexedRandom, SliceRandom};
    use rand::{RngExt, SeedableRng};
    use rand_pcg::Pcg64Mcg;

    use super::*;
    use crate::Cell;

    fn distance(nogood: &[Fact], holding: &[Fact]) -> usize {
        let of =
            |&fact| usize::from(!holding.contains(&fact)) + usize::from(holding.contains(&!fact));
        nogood.iter().map(of).sum()
    }

    #[test]
    fn finds_the_close_nogoods_as_facts_come_and_go() {
        let mut random = Pcg64Mcg::seed_from_u64(1);
        let (height, width) = (4, 24);
        let cell = |at| Cell::new(at / width, at % width);
        let mut facts: Vec<_> = (0..height * width)
            .map(|at| Fact::new(cell(at), random.random::<bool>().into()))
            .collect();
        for level in [Level::new(), Level::fallback()] {
            let mut tally = Tally::new(height, width);
            let mut nogoods = Vec::new();
            for number in 0..Tally::CAPACITY {
                let length = [2, 3, 8, 63, 64, 65, 90][number % 7];
                let nogood: Vec<_> = facts.sample(&mut random, length).copied().collect();
                let nogood: Vec<_> = nogood
                    .into_iter()
                    .map(|it| if random.random_bool(0.02) { !it } else { it })
                    .collect();
                tally.add(number, &nogood, length);
                nogoods.push(nogood);
            }

            let (mut held, mut found) = (0, 0);
            for _ in 0..60 {
                let next = random.random_range(0..=facts.len());
                if next < held {
                    let opposites = facts[next..held].iter().map(|&fact| !fact);
                    dispatch!(level, simd => tally.count(simd, opposites));
                    facts[next..].shuffle(&mut random);
                } else {
                    let new = &facts[held..next];
                    let is_close = |&number: &usize| {
                        nogoods[number].iter().any(|fact| new.contains(fact))
                            && distance(&nogoods[number], &facts[..next]) % (1 << DIGITS) <= 1
                    };
                    let expected: Vec<_> = (0..Tally::CAPACITY).filter(is_close).collect();
                    let close = dispatch!(level, simd => tally.count(simd, new.iter().copied()));
                    assert_eq!(close.unwrap_or_default().numbers().collect::<Vec<_>>(), expected);
                    found += expected.len();
                }
                held = next;
            }
            assert!(found > 100, "only {found} nogoods came close");
        }
    }
}
