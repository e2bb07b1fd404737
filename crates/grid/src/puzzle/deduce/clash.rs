//! Simple reasons why a puzzle has no solution.

use std::collections::BTreeSet;

use super::line::{Breach, Step, dead_end, plain_breach};
use super::{Hint, Player};
use crate::puzzle::strip::positions;
use crate::puzzle::{Mark, Puzzle};
use crate::{Cell, Colour, Line};

/// What is wrong with the line of a [`Clash`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Fault {
    /// It has three cells of this colour side by side.
    ThreeAlike(Colour),
    /// More than half of it has this colour.
    TooMany(Colour),
    /// It breaks this mark.
    BrokenMark(Mark),
    /// It is equal to this other line, in a distinct puzzle.
    EqualTo(Line),
    /// However its empty cells are filled, it breaks a rule or a mark.
    DeadEnd,
    /// The puzzle is distinct, and the lines before this one use up all the balanced lines that
    /// there are of their length.
    TooFewLines,
}

impl Fault {
    /// A name for programs, such as `three-alike`. It never changes.
    pub fn id(self) -> &'static str {
        match self {
            Self::ThreeAlike(_) => "three-alike",
            Self::TooMany(_) => "too-many",
            Self::BrokenMark(_) => "broken-mark",
            Self::EqualTo(_) => "equal-lines",
            Self::DeadEnd => "dead-end",
            Self::TooFewLines => "too-few-lines",
        }
    }
}

/// A line that breaks a rule, and the deductions that lead there.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Clash {
    fault: Fault,
    line: Line,
    cells: Vec<Cell>,
    steps: Vec<Hint>,
}

impl Clash {
    /// Keeps only the steps on which the breach rests.
    pub(super) fn new(breach: Breach, steps: &[Step], puzzle: &Puzzle) -> Self {
        let Breach { fault, number, cells } = breach;
        let line = puzzle.board.line(number);
        let twin = if let Fault::EqualTo(twin) = fault { Some(twin) } else { None };
        let cells_of = |line: Line| positions(cells).map(move |at| line.cell(at));
        let cells: Vec<_> = [line].into_iter().chain(twin).flat_map(cells_of).collect();

        let mut needed: BTreeSet<_> = cells.iter().copied().collect();
        let mut kept = Vec::new();
        for &step in steps.iter().rev() {
            let line = puzzle.board.line(step.number);
            if positions(step.cells).any(|at| needed.contains(&line.cell(at))) {
                let hint = Hint::of_step(step, puzzle);
                needed.extend(hint.because());
                kept.push(hint);
            }
        }
        kept.reverse();
        Self { fault, line, cells, steps: kept }
    }

    /// The cells that the steps and the fault rest on, and that no step decides.
    pub(super) fn premises(&self) -> Vec<Cell> {
        let used = self.steps.iter().flat_map(Hint::because).chain(&self.cells);
        let decided: BTreeSet<_> = self.steps.iter().flat_map(Hint::cells).collect();
        used.collect::<BTreeSet<_>>().difference(&decided).map(|&&cell| cell).collect()
    }

    /// What is wrong.
    pub fn fault(&self) -> Fault {
        self.fault
    }

    /// The line in which it is wrong.
    pub fn line(&self) -> Line {
        self.line
    }

    /// The cells to blame, all of which have a colour once the steps are taken. There may be none.
    pub fn cells(&self) -> &[Cell] {
        &self.cells
    }

    /// The deductions that lead to the fault, in order, each within a line. None, if the fault is
    /// there from the start.
    pub fn steps(&self) -> &[Hint] {
        &self.steps
    }
}

impl Puzzle {
    /// A simple reason why the puzzle has no solution: a rule that its clues break, or that the
    /// deductions of [`Level::Medium`](crate::puzzle::Level::Medium) come to break.
    ///
    /// `None` does not mean that there is a solution. There is no search, so even the largest
    /// puzzle takes only milliseconds.
    ///
    /// ```
    /// use twotone_grid::puzzle::{Fault, Puzzle};
    /// use twotone_grid::{Colour, Line};
    ///
    /// let puzzle: Puzzle = "....\n.111".parse()?;
    /// let clash = puzzle.clash().unwrap();
    /// assert_eq!((clash.fault(), clash.line()), (Fault::ThreeAlike(Colour::White), Line::Row(1)));
    /// # Ok::<(), twotone_grid::puzzle::ParseError>(())
    /// ```
    pub fn clash(&self) -> Option<Clash> {
        if let Some(line) = self.surplus_line() {
            return Some(Clash { fault: Fault::TooFewLines, line, cells: vec![], steps: vec![] });
        }
        let mut steps = Vec::new();
        let breach = (self.board.line_numbers().find_map(|number| plain_breach(self, number)))
            .or_else(|| self.board.line_numbers().find_map(|number| dead_end(self, number)))
            .or_else(|| Player::new(self).follow(&mut steps))?;
        Some(Clash::new(breach, &steps, self))
    }
}
