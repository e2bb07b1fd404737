//! Turns a conflict into a nogood that keeps the search from meeting it again.

use std::cmp::Reverse;

use super::Search;
use super::fact::Fact;
use super::propagate::{Conflict, facts_in};
use super::trail::Reason;
use crate::puzzle::strip::{Strip, threes};
use crate::{Colour, Line};

impl Search {
    /// Replaces facts of the top level by their causes, latest first, until only one is left.
    /// The nogood is sorted by falling level, so that fact comes first.
    pub(super) fn analyse(&mut self, conflict: Conflict) -> Vec<Fact> {
        let (mut causes, mut nogood) = (conflict, Vec::with_capacity(64));
        causes.reserve(64);
        let mut unexplained = 0;
        let mut at = self.trail.facts().len();
        let culprit = loop {
            for cause in causes.drain(..) {
                if !self.is_cited(cause) {
                    self.toggle_cited(cause);
                    self.agenda.bump(cause);
                    if self.trail.level_of(cause) == self.trail.level() {
                        unexplained += 1;
                    } else {
                        nogood.push(cause);
                    }
                }
            }
            let earlier = &self.trail.facts()[..at];
            at = earlier.iter().rposition(|&fact| self.is_cited(fact)).expect("one is unexplained");
            let latest = earlier[at];
            self.toggle_cited(latest);
            unexplained -= 1;
            if unexplained == 0 {
                break latest;
            }
            self.explain(latest, &mut causes);
        };

        let cited = nogood.clone();
        nogood.retain(|&fact| !self.is_implied(fact, &mut causes));
        cited.into_iter().for_each(|fact| self.toggle_cited(fact));
        nogood.push(culprit);
        nogood.sort_by_key(|&fact| Reverse(self.trail.level_of(fact)));
        nogood
    }

    /// Whether a fact follows from others that are cited anyway.
    fn is_implied(&self, fact: Fact, causes: &mut Vec<Fact>) -> bool {
        // Pruning may have moved the nogoods that pinned facts name as their reasons.
        if self.trail.level_of(fact) <= self.pinned.len() {
            return false;
        }
        // Explaining a budget costs more than a shorter nogood saves.
        if matches!(self.trail.reason_for(fact), Reason::Given | Reason::Budget { .. }) {
            return false;
        }
        causes.clear();
        self.explain(fact, causes);
        causes.iter().all(|&cause| self.is_cited(cause))
    }

    /// Adds the earlier facts from which this one follows, of which a guess has none.
    fn explain(&self, fact: Fact, causes: &mut Vec<Fact>) {
        let opposite = !fact.colour();
        match self.trail.reason_for(fact) {
            Reason::Given => {}
            Reason::Nogood(nogood) => causes.extend(&self.nogoods.facts(nogood)[1..]),
            Reason::Three { line, strip } => {
                let (line, cell) = self.locate(fact, line);
                let first = threes(strip.cells(opposite) | cell).trailing_zeros();
                facts_in(line, strip, 0b111 << first & !cell).for_each(|cause| causes.push(cause));
            }
            Reason::Budget { line: number, mut strip } => {
                let (line, cell) = self.locate(fact, number);
                strip.paint(cell, opposite);
                let blamed = self.blame(number.into(), strip, opposite);
                facts_in(line, strip, blamed & !cell).for_each(|cause| causes.push(cause));
            }
        }
    }

    /// Cells that overspend a colour in a line: few new ones, and those from low levels.
    pub(super) fn blame(&self, number: usize, strip: Strip, colour: Colour) -> u64 {
        let (fact_at, cited) = (Fact::along(self.trail.board.line(number)), self.cited[number]);
        strip.overspending(colour, |at| {
            let level = self.trail.level_of(fact_at(at, colour)) as i32;
            (100 + level) * i32::from(cited >> at & 1 == 0)
        })
    }

    /// The line with this number, and the bit of the fact's cell in it.
    fn locate(&self, fact: Fact, number: u8) -> (Line, u64) {
        match self.trail.board.line(number.into()) {
            line @ Line::Row(_) => (line, 1 << fact.cell().column),
            line @ Line::Column(_) => (line, 1 << fact.cell().row),
        }
    }

    fn is_cited(&self, fact: Fact) -> bool {
        self.cited[fact.cell().row] >> fact.cell().column & 1 == 1
    }

    fn toggle_cited(&mut self, fact: Fact) {
        for (number, position) in self.trail.board.lines_through(fact.cell()) {
            self.cited[number] ^= 1 << position;
        }
    }
}
