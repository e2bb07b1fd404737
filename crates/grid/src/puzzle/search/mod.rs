//! A search that learns from its conflicts, as a SAT solver does.
//!
//! It guesses a cell, draws the consequences, and on a conflict learns a *nogood*: a few facts that
//! cannot all hold. Unlike a SAT solver, it has no clauses for the rules. It reasons about a whole
//! line at once, on bit masks, and works out the causes of a fact only when a conflict asks.

mod agenda;
mod fact;
mod learn;
mod nogoods;
mod propagate;
mod trail;

use self::agenda::Agenda;
use self::fact::Fact;
use self::nogoods::{Nogoods, PERMANENT};
use self::trail::{Reason, Trail};
use super::progress::Monitor;
use super::strip::{COLOURS, positions};
use super::{Puzzle, Stopped};
use crate::{Cell, Colour, Grid};

const CONFLICTS_BETWEEN_RESTARTS: u64 = 50;

pub(super) struct Search {
    trail: Trail,
    nogoods: Nogoods,
    agenda: Agenda,
    distinct: bool,
    /// By line number, the cells that a nogood need not name: those that are certain, and during
    /// an analysis those that it has met already.
    cited: Vec<u64>,
    /// The first guesses, which the search may not take back. For each, whether the solutions
    /// with its opposite have been visited already.
    pinned: Vec<bool>,
    conflicts: u64,
    exhausted: bool,
}

impl Search {
    pub(super) fn new(puzzle: &Puzzle) -> Self {
        let (height, width) = (puzzle.height(), puzzle.width());
        let mut search = Self {
            trail: Trail::new(height, width),
            nogoods: Nogoods::new(height),
            agenda: Agenda::new(height),
            distinct: puzzle.is_distinct(),
            cited: vec![0; height + width],
            pinned: Vec::new(),
            conflicts: 0,
            exhausted: puzzle.surplus_line().is_some(),
        };
        for (cell, colour) in puzzle.clues() {
            search.trail.push(Fact::new(cell, colour), Reason::Given);
        }
        for mark in puzzle.marks() {
            let [a, b] = mark.cells();
            for colour in COLOURS {
                let broken = [Fact::new(a, colour), !Fact::new(b, mark.relation().across(colour))];
                search.nogoods.add(broken.into(), PERMANENT);
            }
        }
        search.exhausted |= search.propagate().is_err();
        search.prefer(|cell| Colour::from((cell.row + cell.column) % 2 == 1));
        search
    }

    /// Chooses the colour that each empty cell tries first.
    pub(super) fn prefer(&mut self, mut colour_of: impl FnMut(Cell) -> Colour) {
        for row in 0..self.trail.board.height() {
            for column in positions(self.trail.board[row].empty()) {
                let cell = Cell::new(row, column);
                self.agenda.offer(Fact::new(cell, colour_of(cell)));
            }
        }
    }

    /// A solution that has not been excluded.
    pub(super) fn find(&mut self, monitor: &mut Monitor<'_>) -> Result<Option<Grid>, Stopped> {
        Ok(self.fill(monitor)?.then(|| self.trail.board.to_grid()))
    }

    /// Rules out the solution just found, by ruling out the guesses that led to it.
    pub(super) fn exclude_solution(&mut self) {
        let guesses: Vec<_> = self.trail.guesses().rev().collect();
        if guesses.is_empty() {
            self.exhausted = true;
        } else {
            self.learn(guesses, PERMANENT);
        }
    }

    /// Fills the board, if that can be done with the pinned guesses.
    fn fill(&mut self, monitor: &mut Monitor<'_>) -> Result<bool, Stopped> {
        while !self.exhausted {
            monitor.step()?;
            match self.propagate() {
                Ok(()) if self.trail.is_full() => return Ok(true),
                Ok(()) => self.guess(),
                Err(_) if self.trail.level() == self.pinned.len() => self.exhausted = true,
                Err(conflict) => {
                    let nogood = self.analyse(conflict);
                    let level = |&fact: &Fact| self.trail.level_of(fact);
                    let span = nogood.chunk_by(|a, b| level(a) == level(b)).count();
                    self.learn(nogood, span);
                    self.agenda.age();
                    self.conflicts += 1;
                }
            }
        }
        Ok(false)
    }

    fn guess(&mut self) {
        if self.conflicts >= CONFLICTS_BETWEEN_RESTARTS {
            self.conflicts = 0;
            self.rewind(self.pinned.len());
            self.nogoods.prune();
        }
        if self.trail.level() == 0 {
            for (number, cited) in self.cited.iter_mut().enumerate() {
                *cited = self.trail.board[number].filled();
            }
        }
        while let Some(fact) = self.agenda.pop() {
            if self.trail.is_open(fact) {
                return self.trail.guess(fact);
            }
        }
    }

    /// Goes back to where all but the nogood's first fact hold, and concludes its opposite.
    fn learn(&mut self, nogood: Vec<Fact>, span: usize) {
        let level = nogood.get(1).map_or(0, |&fact| self.trail.level_of(fact));
        self.rewind(level.max(self.pinned.len()));
        let conclusion = !nogood[0];
        let reason = match nogood.len() {
            1 => Reason::Given,
            _ => Reason::Nogood(self.nogoods.add(nogood.into(), span)),
        };
        self.trail.push(conclusion, reason);
    }

    fn rewind(&mut self, level: usize) {
        self.trail.rewind(level, |fact| self.agenda.offer(fact));
    }
}
