//! Draws every consequence of the facts so far, cheapest rules first.

use super::Search;
use super::fact::Fact;
use super::trail::Reason;
use crate::puzzle::strip::{Budget, COLOURS, positions};
use crate::{Colour, Line};

/// Facts that hold, and cannot all hold.
pub(super) type Conflict = Vec<Fact>;

impl Search {
    pub(super) fn propagate(&mut self) -> Result<(), Conflict> {
        let mut changed_lines = 0_u128;
        loop {
            while let Some(fact) = self.trail.next_to_follow() {
                for (number, _) in self.trail.board.lines_through(fact.cell()) {
                    changed_lines |= 1 << number;
                    self.avoid_threes(number, fact.colour())?;
                }
                self.nogoods.follow(fact, &mut self.trail)?;
            }
            if changed_lines == 0 {
                return Ok(());
            }
            let number = changed_lines.trailing_zeros() as usize;
            changed_lines &= changed_lines - 1;
            self.keep_budgets(number)?;
            if self.distinct {
                self.keep_distinct(number)?;
            }
        }
    }

    #[inline]
    fn avoid_threes(&mut self, number: usize, colour: Colour) -> Result<(), Conflict> {
        let (line, strip) = (self.trail.board.line(number), self.trail.board[number]);
        let barred = (strip.beside_pairs(colour) | strip.between(colour)) & !strip.cells(!colour);
        for at in positions(barred) {
            let has = |at: usize| at < 64 && strip.cells(colour) >> at & 1 == 1;
            let others = match (has(at.wrapping_sub(1)), has(at + 1)) {
                (true, true) => [at - 1, at + 1],
                (true, false) => [at - 1, at - 2],
                (false, _) => [at + 1, at + 2],
            };
            let [a, b] = others.map(|at| Fact::new(line.cell(at), colour));
            let third = Fact::new(line.cell(at), colour);
            if has(at) {
                return Err(vec![a, b, third]);
            }
            self.trail.push(!third, Reason::Three([a, b]));
        }
        Ok(())
    }

    fn keep_budgets(&mut self, number: usize) -> Result<(), Conflict> {
        let (line, strip) = (self.trail.board.line(number), self.trail.board[number]);
        for colour in COLOURS {
            match strip.budget(colour) {
                Budget::Bars(0) => {}
                Budget::Bars(barred) => {
                    let reason = Reason::Budget { line: number as u8, strip };
                    for at in positions(barred) {
                        self.trail.push(Fact::new(line.cell(at), !colour), reason);
                    }
                    // The line has changed, so it will come round again for the other colour.
                    break;
                }
                Budget::Exceeded => {
                    let cited = strip.overspending(colour, self.cited[number]);
                    return Err(facts_in(line, cited, strip.cells(Colour::White)).collect());
                }
            }
        }
        Ok(())
    }

    fn keep_distinct(&self, number: usize) -> Result<(), Conflict> {
        let board = &self.trail.board;
        let Some(twin) = board.twin(number) else { return Ok(()) };
        // Half of a line fixes the rest, so the white cells alone are to blame.
        let white = board[number].cells(Colour::White);
        Err([number, twin].iter().flat_map(|&n| facts_in(board.line(n), white, white)).collect())
    }
}

/// The facts about some cells of a line, which are black unless they are among `white`.
pub(super) fn facts_in(line: Line, cells: u64, white: u64) -> impl Iterator<Item = Fact> {
    positions(cells).map(move |at| Fact::new(line.cell(at), Colour::from(white >> at & 1 == 1)))
}
