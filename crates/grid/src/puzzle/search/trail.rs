//! The facts that hold at this point of the search, in order, each with its reason.

use super::fact::Fact;
use super::nogoods::Nogood;
use crate::Colour;
use crate::puzzle::board::Board;
use crate::puzzle::strip::Strip;

/// Why a fact holds.
#[derive(Clone, Copy, Debug)]
pub(super) enum Reason {
    /// It is a clue or a guess.
    Given,
    /// Its opposite would make three alike in this line, which then stood so.
    Three { line: u8, strip: Strip },
    /// Its opposite would overspend a colour in this line, which then stood so.
    Budget { line: u8, strip: Strip },
    /// Its opposite would complete this nogood.
    Nogood(Nogood),
}

/// A fact's level is the number of guesses in force when it was found.
pub(super) struct Trail {
    pub(super) board: Board,
    facts: Vec<Fact>,
    /// One for each of the facts.
    reasons: Vec<Reason>,
    /// Where each guess stands in `facts`.
    guesses: Vec<usize>,
    /// How many facts have had their consequences drawn.
    followed: usize,
    /// The board again, by [`Fact::index`], which is quicker for looking up one fact.
    holding: Vec<bool>,
    /// By [`Fact::slot`], like the two below. For an empty cell, the colour that it last had.
    pub(super) last_colours: Vec<Colour>,
    levels: Vec<u16>,
    /// Where each cell stands in `facts`.
    places: Vec<u16>,
}

impl Trail {
    pub(super) fn new(height: usize, width: usize) -> Self {
        Self {
            board: Board::new(height, width),
            facts: Vec::with_capacity(height * width),
            reasons: Vec::with_capacity(height * width),
            guesses: Vec::new(),
            followed: 0,
            holding: vec![false; 2 * Fact::slots(height)],
            last_colours: vec![Colour::Black; Fact::slots(height)],
            levels: vec![0; Fact::slots(height)],
            places: vec![0; Fact::slots(height)],
        }
    }

    pub(super) fn facts(&self) -> &[Fact] {
        &self.facts
    }

    pub(super) fn guesses(&self) -> impl DoubleEndedIterator<Item = Fact> {
        self.guesses.iter().map(|&at| self.facts[at])
    }

    pub(super) fn open_cells(&self) -> usize {
        self.board.height() * self.board.width() - self.facts.len()
    }

    pub(super) fn level(&self) -> usize {
        self.guesses.len()
    }

    pub(super) fn level_of(&self, fact: Fact) -> usize {
        self.levels[fact.slot()].into()
    }

    pub(super) fn reason_for(&self, fact: Fact) -> Reason {
        self.reasons[usize::from(self.places[fact.slot()])]
    }

    pub(super) fn holds(&self, fact: Fact) -> bool {
        self.holding[fact.index()]
    }

    /// Whether the fact's cell is empty.
    pub(super) fn is_open(&self, fact: Fact) -> bool {
        self.holds(fact) == self.holds(!fact)
    }

    /// The fact must be open.
    #[inline(always)]
    pub(super) fn push(&mut self, fact: Fact, reason: Reason) {
        self.board.paint(fact.cell(), fact.colour());
        self.holding[fact.index()] = true;
        self.levels[fact.slot()] = self.level() as u16;
        self.places[fact.slot()] = self.facts.len() as u16;
        self.reasons.push(reason);
        self.facts.push(fact);
    }

    pub(super) fn guess(&mut self, fact: Fact) {
        self.guesses.push(self.facts.len());
        self.push(fact, Reason::Given);
    }

    /// The oldest fact whose consequences have not been drawn.
    pub(super) fn next_to_follow(&mut self) -> Option<Fact> {
        self.facts.get(self.followed).copied().inspect(|_| self.followed += 1)
    }

    /// Takes back every fact above a level.
    pub(super) fn rewind(&mut self, level: usize) {
        let Some(&kept) = self.guesses.get(level) else { return };
        for fact in self.facts.drain(kept..) {
            self.board.erase(fact.cell());
            self.holding[fact.index()] = false;
            self.last_colours[fact.slot()] = fact.colour();
        }
        self.reasons.truncate(kept);
        self.guesses.truncate(level);
        self.followed = kept;
    }
}
