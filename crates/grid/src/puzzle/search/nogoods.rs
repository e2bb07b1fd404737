//! Sets of facts that cannot all hold: the marks, and the lessons of past conflicts.

use std::mem;
use std::ops::Range;

use super::fact::Fact;
use super::trail::{Reason, Trail};

/// How many nogoods there may be before the first pruning.
const FIRST_CAPACITY: usize = 1000;

/// Nogoods that span no more levels than this are kept for good.
pub(super) const PERMANENT: usize = 2;

/// Where the facts of one nogood lie among all the others. Its first two are watched: until one of
/// them holds, nothing can follow from the rest.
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

#[derive(Clone, Copy)]
struct Watch {
    nogood: Nogood,
    /// Another fact of the nogood. While it is false, there is no need to look at the nogood.
    excuse: Fact,
}

pub(super) struct Nogoods {
    facts: Vec<Fact>,
    /// Each with the number of levels that it spanned when it was learnt. The fewer, the more
    /// useful it tends to be.
    list: Vec<(Nogood, usize)>,
    /// By [`Fact::index`]. It grows on demand, for most puzzles never need it.
    watches: Vec<Vec<Watch>>,
    slots: usize,
    capacity: usize,
}

impl Nogoods {
    pub(super) fn new(height: usize) -> Self {
        let slots = Fact::slots(height);
        Self {
            facts: Vec::new(),
            list: Vec::new(),
            watches: Vec::new(),
            slots,
            capacity: FIRST_CAPACITY,
        }
    }

    pub(super) fn facts(&self, nogood: Nogood) -> &[Fact] {
        &self.facts[nogood.range()]
    }

    /// Adds a nogood of two facts or more, the first two being the last to have held.
    pub(super) fn add(&mut self, facts: &[Fact], span: usize) -> Nogood {
        let nogood = Nogood { start: self.facts.len() as u32, len: facts.len() as u16 };
        self.facts.extend_from_slice(facts);
        self.list.push((nogood, span));
        self.watches.resize_with(2 * self.slots, Vec::new);
        self.watches[facts[0].index()].push(Watch { nogood, excuse: facts[1] });
        self.watches[facts[1].index()].push(Watch { nogood, excuse: facts[0] });
        nogood
    }

    /// Draws the consequences of a new fact. Fails with a nogood that holds in full.
    #[inline]
    pub(super) fn follow(&mut self, fact: Fact, trail: &mut Trail) -> Result<(), Vec<Fact>> {
        let mut next = 0;
        while let Some(&watch) = self.watches.get(fact.index()).and_then(|list| list.get(next)) {
            next += 1;
            if trail.holds(!watch.excuse) {
                continue;
            }
            let facts = &mut self.facts[watch.nogood.range()];
            let other = if facts[0] == fact { facts[1] } else { facts[0] };
            let watch = Watch { excuse: other, ..watch };
            self.watches[fact.index()][next - 1] = watch;
            if trail.holds(!other) {
                continue;
            }
            (facts[0], facts[1]) = (other, fact);
            if let Some(at) = (2..facts.len()).find(|&at| !trail.holds(facts[at])) {
                facts.swap(1, at);
                self.watches[facts[1].index()].push(watch);
                next -= 1;
                self.watches[fact.index()].swap_remove(next);
            } else if trail.holds(other) {
                return Err(facts.to_vec());
            } else {
                trail.push(!other, Reason::Nogood(watch.nogood));
            }
        }
        Ok(())
    }

    /// Forgets the less useful half, if there are too many. This moves the rest.
    pub(super) fn prune(&mut self) {
        if self.list.len() < self.capacity {
            return;
        }
        let (facts, mut list) = (mem::take(&mut self.facts), mem::take(&mut self.list));
        list.reverse();
        list.sort_by_key(|&(_, span)| span);
        let permanent = list.partition_point(|&(_, span)| span <= PERMANENT);
        list.truncate(permanent.midpoint(list.len()));
        self.capacity = self.capacity.max(permanent) + FIRST_CAPACITY / 5;
        self.watches.iter_mut().for_each(Vec::clear);
        for (nogood, span) in list.into_iter().rev() {
            self.add(&facts[nogood.range()], span);
        }
    }
}
