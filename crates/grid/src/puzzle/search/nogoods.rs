//! Sets of facts that cannot all hold: the marks, and the lessons of past conflicts.

use std::mem;

use super::fact::Fact;
use super::trail::{Reason, Trail};

/// Nogoods that span no more levels than this are kept for good.
pub(super) const PERMANENT: usize = 2;

struct Nogood {
    /// The first two are watched: until one of them holds, nothing can follow from the rest.
    facts: Box<[Fact]>,
    /// How many levels it spanned when it was learnt. The fewer, the more useful it tends to be.
    span: usize,
}

#[derive(Clone, Copy)]
struct Watch {
    number: u32,
    /// Another fact of the nogood. While it is false, there is no need to look at the nogood.
    excuse: Fact,
}

pub(super) struct Nogoods {
    list: Vec<Nogood>,
    /// By [`Fact::index`].
    watches: Vec<Vec<Watch>>,
    capacity: usize,
}

impl Nogoods {
    pub(super) fn new(height: usize) -> Self {
        Self {
            list: Vec::new(),
            watches: vec![Vec::new(); 2 * Fact::slots(height)],
            capacity: 1000,
        }
    }

    pub(super) fn facts(&self, number: u32) -> &[Fact] {
        &self.list[number as usize].facts
    }

    /// Adds a nogood of two facts or more, the first two being the last to have held.
    pub(super) fn add(&mut self, facts: Box<[Fact]>, span: usize) -> u32 {
        let number = self.list.len() as u32;
        self.watches[facts[0].index()].push(Watch { number, excuse: facts[1] });
        self.watches[facts[1].index()].push(Watch { number, excuse: facts[0] });
        self.list.push(Nogood { facts, span });
        number
    }

    /// Draws the consequences of a new fact. Fails with a nogood that holds in full.
    pub(super) fn follow(&mut self, fact: Fact, trail: &mut Trail) -> Result<(), Vec<Fact>> {
        if self.watches[fact.index()].is_empty() {
            return Ok(());
        }
        let mut outcome = Ok(());
        let mut watches = mem::take(&mut self.watches[fact.index()]);
        watches.retain_mut(|watch| {
            if trail.holds(!watch.excuse) || outcome.is_err() {
                return true;
            }
            let facts = &mut self.list[watch.number as usize].facts;
            let other = if facts[0] == fact { facts[1] } else { facts[0] };
            watch.excuse = other;
            if trail.holds(!other) {
                return true;
            }
            (facts[0], facts[1]) = (other, fact);
            if let Some(at) = (2..facts.len()).find(|&at| !trail.holds(facts[at])) {
                facts.swap(1, at);
                self.watches[facts[1].index()].push(*watch);
                return false;
            }
            if trail.holds(other) {
                outcome = Err(facts.to_vec());
            } else {
                trail.push(!other, Reason::Nogood(watch.number));
            }
            true
        });
        self.watches[fact.index()] = watches;
        outcome
    }

    /// Forgets the less useful half, if there are too many. This renumbers the rest.
    pub(super) fn prune(&mut self) {
        if self.list.len() < self.capacity {
            return;
        }
        let mut list = mem::take(&mut self.list);
        list.reverse();
        list.sort_by_key(|nogood| nogood.span);
        let permanent = list.partition_point(|nogood| nogood.span <= PERMANENT);
        list.truncate(permanent.midpoint(list.len()));
        self.capacity = self.capacity.max(permanent) + 200;
        self.watches.iter_mut().for_each(Vec::clear);
        for Nogood { facts, span } in list.into_iter().rev() {
            self.add(facts, span);
        }
    }
}
