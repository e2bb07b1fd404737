//! What to guess next: the cell most involved in recent conflicts, in the colour it had last.

use super::fact::Fact;

/// How much more each conflict counts than the one before.
const GROWTH: f64 = 1.05;
const ABSENT: u16 = u16::MAX;

/// A binary heap of guesses that can raise an entry in place. It may hold filled cells too.
pub(super) struct Agenda {
    heap: Vec<Fact>,
    /// Where each cell stands in the heap.
    places: Vec<u16>,
    activity: Vec<f64>,
    reward: f64,
}

impl Agenda {
    pub(super) fn new(height: usize) -> Self {
        let slots = Fact::slots(height);
        Self {
            heap: Vec::new(),
            places: vec![ABSENT; slots],
            activity: vec![0.0; slots],
            reward: 1.0,
        }
    }

    /// Makes this the guess for its cell.
    pub(super) fn offer(&mut self, fact: Fact) {
        match self.places[fact.slot()] {
            ABSENT => {
                self.heap.push(fact);
                self.rise(fact, self.heap.len() - 1);
            }
            place => self.heap[usize::from(place)] = fact,
        }
    }

    pub(super) fn pop(&mut self) -> Option<Fact> {
        let last = self.heap.pop()?;
        let top = self.heap.first().copied().unwrap_or(last);
        if top != last {
            self.sink(last);
        }
        self.places[top.slot()] = ABSENT;
        Some(top)
    }

    /// Notes that the fact's cell took part in a conflict.
    pub(super) fn bump(&mut self, fact: Fact) {
        self.activity[fact.slot()] += self.reward;
        let place = self.places[fact.slot()];
        if place != ABSENT {
            self.rise(self.heap[usize::from(place)], place.into());
        }
    }

    /// Lets all conflicts so far count for a little less.
    pub(super) fn age(&mut self) {
        self.reward *= GROWTH;
        if self.reward > 1e100 {
            self.activity.iter_mut().for_each(|activity| *activity /= self.reward);
            self.reward = 1.0;
        }
    }

    fn outranks(&self, a: Fact, b: Fact) -> bool {
        self.activity[a.slot()] > self.activity[b.slot()]
    }

    fn put(&mut self, fact: Fact, place: usize) {
        self.heap[place] = fact;
        self.places[fact.slot()] = place as u16;
    }

    fn rise(&mut self, fact: Fact, mut place: usize) {
        while place > 0 && self.outranks(fact, self.heap[(place - 1) / 2]) {
            self.put(self.heap[(place - 1) / 2], place);
            place = (place - 1) / 2;
        }
        self.put(fact, place);
    }

    fn sink(&mut self, fact: Fact) {
        let mut place = 0;
        while let Some(&left) = self.heap.get(2 * place + 1) {
            let right_wins = self.heap.get(2 * place + 2).is_some_and(|&r| self.outranks(r, left));
            let child = 2 * place + 1 + usize::from(right_wins);
            if !self.outranks(self.heap[child], fact) {
                break;
            }
            self.put(self.heap[child], place);
            place = child;
        }
        self.put(fact, place);
    }
}
