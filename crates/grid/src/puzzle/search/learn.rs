//! Turns a conflict into a nogood that keeps the search from meeting it again.

use std::cmp::Reverse;

use super::Search;
use super::fact::Fact;
use super::propagate::{Conflict, facts_in};
use super::trail::Reason;
use crate::{Colour, Line};

impl Search {
    /// Replaces facts of the top level by their causes, latest first, until only one is left.
    /// The nogood is sorted by falling level, so that fact comes first.
    pub(super) fn analyse(&mut self, conflict: Conflict) -> Vec<Fact> {
        let (mut causes, mut nogood) = (conflict, Vec::with_capacity(64));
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
        // Pruning may have renumbered the nogoods that pinned facts name as their reasons.
        if self.trail.level_of(fact) <= self.pinned.len() {
            return false;
        }
        causes.clear();
        self.explain(fact, causes);
        !causes.is_empty() && causes.iter().all(|&cause| self.is_cited(cause))
    }

    /// Adds the earlier facts from which this one follows, of which a guess has none.
    fn explain(&self, fact: Fact, causes: &mut Vec<Fact>) {
        match self.trail.reason_for(fact) {
            Reason::Given => {}
            Reason::Three(others) => causes.extend(others),
            Reason::Nogood(number) => causes.extend(&self.nogoods.facts(number)[1..]),
            Reason::Budget { line: number, mut strip } => {
                let line = self.trail.board.line(number.into());
                let cell = match line {
                    Line::Row(_) => 1 << fact.cell().column,
                    Line::Column(_) => 1 << fact.cell().row,
                };
                strip.paint(cell, !fact.colour());
                let free = self.cited[usize::from(number)] | cell;
                let cited = strip.overspending(!fact.colour(), free) & !cell;
                causes.extend(facts_in(line, cited, strip.cells(Colour::White)));
            }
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
