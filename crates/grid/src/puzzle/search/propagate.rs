//! Draws every consequence of the facts so far, cheapest rules first.

use super::Search;
use super::fact::Fact;
use super::trail::Reason;
use crate::puzzle::Puzzle;
use crate::puzzle::strip::{Strip, positions, threes};
use crate::{Colour, Line};

/// Facts that hold, and cannot all hold.
pub(super) type Conflict = Vec<Fact>;

impl Search {
    pub(super) fn propagate(&mut self) -> Result<(), Conflict> {
        let mut changed = LineStack::new();
        loop {
            while let Some(fact) = self.trail.next_to_follow() {
                for (number, _) in self.trail.board.lines_through(fact.cell()) {
                    changed.push(number);
                    self.avoid_threes(number, fact.colour())?;
                }
                self.nogoods.follow(fact, &mut self.trail)?;
            }
            let Some(number) = changed.pop() else { return Ok(()) };
            self.keep_budgets(number)?;
            if self.distinct {
                self.keep_distinct(number)?;
            }
        }
    }

    #[inline(always)]
    fn avoid_threes(&mut self, number: usize, colour: Colour) -> Result<(), Conflict> {
        let strip = self.trail.board[number];
        let barred = (strip.beside_pairs(colour) | strip.between(colour)) & !strip.cells(!colour);
        if barred == 0 {
            return Ok(());
        }
        let (line, alike) = (self.trail.board.line(number), strip.cells(colour));
        if let Some(first) = positions(threes(alike)).next() {
            return Err(facts_in(line, strip, 0b111 << first).collect());
        }
        for at in positions(barred) {
            let fact = Fact::along(line)(at, !colour);
            self.trail.push(fact, Reason::Three { line: number as u8, strip });
        }
        Ok(())
    }

    fn keep_budgets(&mut self, number: usize) -> Result<(), Conflict> {
        let strip = self.trail.board[number];
        let (colour, barred) = match strip.unaffordable() {
            Ok([0, 0]) => return Ok(()),
            // One colour is enough: the line changes, so it will come round again.
            Ok([0, barred]) => (Colour::White, barred),
            Ok([barred, _]) => (Colour::Black, barred),
            Err(colour) => {
                let blamed = self.blame(number, strip, colour);
                return Err(facts_in(self.trail.board.line(number), strip, blamed).collect());
            }
        };
        for at in positions(barred) {
            let fact = Fact::along(self.trail.board.line(number))(at, !colour);
            self.trail.push(fact, Reason::Budget { line: number as u8, strip });
        }
        Ok(())
    }

    fn keep_distinct(&self, number: usize) -> Result<(), Conflict> {
        let board = &self.trail.board;
        let Some(twin) = board.twin(number) else { return Ok(()) };
        // Half of a line fixes the rest, so the white cells alone are to blame.
        let white = |n| facts_in(board.line(n), board[n], board[n].cells(Colour::White));
        Err(white(number).chain(white(twin)).collect())
    }
}

/// The facts about some known cells of a line.
pub(super) fn facts_in(line: Line, strip: Strip, cells: u64) -> impl Iterator<Item = Fact> {
    let white = strip.cells(Colour::White);
    let fact_at = Fact::along(line);
    positions(cells).map(move |at| fact_at(at, Colour::from(white >> at & 1 == 1)))
}

/// Lines that await a look, each at most once. The latest goes first, which finds the conflicts
/// close to their causes and so makes for short nogoods.
struct LineStack {
    numbers: [u8; 2 * Puzzle::MAX_SIDE + 1],
    waiting: [bool; 2 * Puzzle::MAX_SIDE],
    len: usize,
}

impl LineStack {
    fn new() -> Self {
        Self { numbers: [0; _], waiting: [false; _], len: 0 }
    }

    fn push(&mut self, number: usize) {
        self.numbers[self.len] = number as u8;
        self.len += usize::from(!self.waiting[number]);
        self.waiting[number] = true;
    }

    fn pop(&mut self) -> Option<usize> {
        self.len = self.len.checked_sub(1)?;
        let number = self.numbers[self.len].into();
        self.waiting[number] = false;
        Some(number)
    }
}
