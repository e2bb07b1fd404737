//! Draws without replacement, from a range of any width, in memory for the draws alone.

use rustc_hash::FxHashMap;

use crate::Rng;
use crate::bounds::Interval;

/// A Fisher-Yates shuffle that stores only the cards that have moved.
pub(super) struct Deck {
    left: Interval,
    moved: FxHashMap<i128, i128>,
}

impl Deck {
    pub(super) fn new(cards: Interval) -> Self {
        Self { left: cards, moved: FxHashMap::default() }
    }

    pub(super) fn deal(&mut self, rng: &mut Rng) -> Option<i128> {
        if self.left.is_empty() {
            return None;
        }
        let (top, picked) = (self.left.lo, self.left.draw(rng));
        self.left.lo += 1;
        let top_card = self.moved.remove(&top).unwrap_or(top);
        Some(if picked == top {
            top_card
        } else {
            self.moved.insert(picked, top_card).unwrap_or(picked)
        })
    }
}

/// Deals each tuple of some ranges once.
pub(super) struct TupleDeck {
    pub(super) ranges: Vec<Interval>,
    deck: Deck,
}

impl TupleDeck {
    pub(super) fn new(ranges: Vec<Interval>) -> Self {
        let count = ranges.iter().map(|range| range.count()).fold(1, i128::saturating_mul);
        Self { ranges, deck: Deck::new(Interval::new(0, count - 1)) }
    }

    pub(super) fn deal(&mut self, rng: &mut Rng) -> Option<impl Iterator<Item = i128> + use<'_>> {
        let mut card = self.deck.deal(rng)?;
        Some(self.ranges.iter().map(move |range| {
            let digit = card % range.count();
            card /= range.count();
            range.lo + digit
        }))
    }
}
