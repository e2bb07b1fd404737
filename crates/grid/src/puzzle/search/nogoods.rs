//! Sets of facts that cannot all hold, learnt from past conflicts.

use std::ops::Range;
use std::{hint, mem};

use fearless_simd::Simd;

use super::fact::Fact;
use super::tally::Tally;
use super::trail::{Reason, Trail};

/// How many nogoods there may be before the first pruning.
const FIRST_CAPACITY: usize = 2000;

/// Nogoods that span no more levels than this are kept for good.
pub(super) const LASTING_SPAN: usize = 2;

/// Where the facts of one nogood lie among all the others.
#[derive(Clone, Copy, Debug)]
pub(super) struct Nogood {
    start: u32,
    len: u16,
}

impl Nogood {
    fn range(self) -> Range<usize> {
        self.start as usize..self.start as usize + usize::from(self.len)
    }
}

pub(super) struct Nogoods {
    facts: Vec<Fact>,
    /// Each with the number of levels that it spanned when it was learnt. The fewer, the more
    /// useful it tends to be.
    list: Vec<(Nogood, usize)>,
    /// One for each [`Tally::CAPACITY`] entries of `list`.
    tallies: Vec<Tally>,
    /// How many steps of the trail the tallies have counted.
    counted: usize,
    capacity: usize,
}

impl Nogoods {
    pub(super) fn new() -> Self {
        Self {
            facts: Vec::new(),
            list: Vec::new(),
            tallies: Vec::new(),
            counted: 0,
            capacity: FIRST_CAPACITY,
        }
    }

    pub(super) fn facts(&self, nogood: Nogood) -> &[Fact] {
        &self.facts[nogood.range()]
    }

    /// The whole trail must have been propagated.
    pub(super) fn add(&mut self, facts: &[Fact], span: usize, trail: &Trail) -> Nogood {
        debug_assert_eq!(self.counted, trail.steps().len());
        let (tally, number) =
            (self.list.len() / Tally::CAPACITY, self.list.len() % Tally::CAPACITY);
        self.tallies.resize_with(tally + 1, || Tally::new(trail.height(), trail.width()));
        let distance = |&fact| usize::from(!trail.holds(fact)) + usize::from(trail.holds(!fact));
        self.tallies[tally].add(number, facts, facts.iter().map(distance).sum());

        let nogood = Nogood { start: self.facts.len() as u32, len: facts.len() as u16 };
        self.facts.extend_from_slice(facts);
        self.list.push((nogood, span));
        nogood
    }

    /// Draws the direct consequences of the new facts. Fails with a nogood that holds in full.
    #[inline(always)]
    pub(super) fn propagate(&mut self, simd: impl Simd, trail: &mut Trail) -> Result<(), Nogood> {
        let new = self.counted..trail.steps().len();
        self.counted = new.end;
        // A conflict does not end the loop, for every tally has to count the new facts.
        let mut outcome = Ok(());
        for (tally, list) in self.tallies.iter_mut().zip(self.list.chunks(Tally::CAPACITY)) {
            let facts = trail.steps()[new.clone()].iter().map(|step| step.fact);
            let Some(close) = tally.count(simd, facts) else { continue };
            for (nogood, _) in close.numbers().map(|number| list[number]) {
                outcome =
                    outcome.and_then(|()| enforce(nogood, &self.facts[nogood.range()], trail));
            }
        }
        outcome
    }

    /// Forgets all but the first steps of the trail, which is about to drop the rest.
    #[inline(always)]
    pub(super) fn rewind(&mut self, simd: impl Simd, trail: &Trail, kept: usize) {
        let dropped = &trail.steps()[kept.min(self.counted)..self.counted];
        self.counted -= dropped.len();
        for tally in &mut self.tallies {
            tally.count(simd, dropped.iter().map(|step| !step.fact));
        }
    }

    /// Forgets the less useful half, if there are too many. This moves the rest, so a
    /// [`Reason::Nogood`] that is on the trail now must never be looked up again.
    pub(super) fn prune(&mut self, trail: &Trail) {
        if self.list.len() < self.capacity {
            return;
        }
        let (facts, mut list) = (mem::take(&mut self.facts), mem::take(&mut self.list));
        list.reverse();
        list.sort_by_key(|&(_, span)| span);
        let lasting = list.partition_point(|&(_, span)| span <= LASTING_SPAN);
        list.truncate(lasting.midpoint(list.len()));
        self.capacity = self.capacity.max(lasting) + FIRST_CAPACITY / 5;
        self.tallies.clear();
        for (nogood, span) in list.into_iter().rev() {
            self.add(&facts[nogood.range()], span, trail);
        }
    }
}

/// If all but one of a nogood's facts hold, concludes the opposite of that one.
#[inline(always)]
fn enforce(nogood: Nogood, facts: &[Fact], trail: &mut Trail) -> Result<(), Nogood> {
    let (mut missing, mut last_missing) = (0, facts[0]);
    for &fact in facts {
        missing += usize::from(!trail.holds(fact));
        last_missing = hint::select_unpredictable(trail.holds(fact), last_missing, fact);
    }
    if missing == 1 && trail.is_open(last_missing) {
        trail.push(!last_missing, Reason::Nogood(nogood));
    }
    if missing == 0 { Err(nogood) } else { Ok(()) }
}
