//! Works a puzzle as a person would, always by the easiest rule that applies.

use super::line::{Breach, LINE_RULES, Step, dead_end, deduce, plain_breach};
use super::{Level, Rule};
use crate::puzzle::progress::Monitor;
use crate::puzzle::strip::{COLOURS, positions};
use crate::puzzle::{Puzzle, Stopped};
use crate::{Cell, Colour, Grid};

/// A set of line numbers.
type Lines = u128;

/// The first result of `look` on a set of lines. Lines that give none leave the set.
fn first_in<T>(lines: &mut Lines, mut look: impl FnMut(usize) -> Option<T>) -> Option<T> {
    while *lines != 0 {
        if let Some(found) = look(lines.trailing_zeros() as usize) {
            return Some(found);
        }
        *lines &= *lines - 1;
    }
    None
}

/// For each kind of look, the lines that have changed since they last had it.
#[derive(Clone, Copy, Debug, Default)]
struct Unseen {
    by_rule: [Lines; LINE_RULES.len()],
    for_breaches: Lines,
    for_dead_ends: Lines,
}

impl Unseen {
    fn add(&mut self, lines: Lines) {
        self.by_rule.iter_mut().for_each(|unseen| *unseen |= lines);
        self.for_breaches |= lines;
        self.for_dead_ends |= lines;
    }
}

/// The cells whose wrong colour may yet break something, as a mask for each row.
#[derive(Default)]
pub(super) struct Suspects(Vec<u64>);

impl Suspects {
    pub(super) fn all(puzzle: &Puzzle) -> Self {
        Self((0..puzzle.height()).map(|row| puzzle.board[row].empty()).collect())
    }

    pub(super) fn is_empty(&self) -> bool {
        self.0.iter().all(|&row| row == 0)
    }
}

impl Iterator for Suspects {
    type Item = Cell;

    fn next(&mut self) -> Option<Cell> {
        let row = self.0.iter().position(|&row| row != 0)?;
        let column = self.0[row].trailing_zeros() as usize;
        self.0[row] ^= 1 << column;
        Some(Cell::new(row, column))
    }
}

#[derive(Clone, Debug)]
pub(in crate::puzzle) struct Player {
    pub(super) puzzle: Puzzle,
    unseen: Unseen,
}

impl Player {
    pub(in crate::puzzle) fn new(puzzle: &Puzzle) -> Self {
        let mut unseen = Unseen::default();
        unseen.add(Lines::MAX >> (128 - puzzle.board.line_numbers().len()));
        Self { puzzle: puzzle.clone(), unseen }
    }

    /// Whether the rules of a level, up to [`Level::Hard`], fill in enough to satisfy `goal`.
    /// The solution only spares them the suppositions that cannot fail.
    pub(in crate::puzzle) fn reaches(
        &mut self,
        goal: impl Fn(&Puzzle) -> bool,
        level: Level,
        solution: &Grid,
        monitor: &mut Monitor<'_>,
    ) -> Result<bool, Stopped> {
        let mut suspects = Suspects::default();
        let mut may_gain = true;
        while !goal(&self.puzzle) {
            monitor.step()?;
            if self.take_step(level).is_some() {
                continue;
            }
            if level < Level::Hard || suspects.is_empty() && !may_gain {
                return Ok(false);
            }
            // A round of suppositions goes on past a success, as the cells before it have resisted.
            if suspects.is_empty() {
                (suspects, may_gain) = (Suspects::all(&self.puzzle), false);
            }
            if let Some((cell, ..)) = self.suppose_next(&mut suspects, solution) {
                self.paint(cell, solution.get(cell));
                may_gain = true;
            }
        }
        Ok(true)
    }

    /// Uses the easiest line rule of a level that applies.
    pub(super) fn take_step(&mut self, level: Level) -> Option<Step> {
        let puzzle = &self.puzzle;
        let step = (LINE_RULES.into_iter().zip(&mut self.unseen.by_rule))
            .take_while(|(rule, _)| rule.level() <= level)
            .find_map(|(rule, lines)| {
                first_in(lines, |number| {
                    COLOURS.into_iter().find_map(|colour| deduce(puzzle, number, rule, colour))
                })
            })?;
        for at in positions(step.cells) {
            self.paint(self.puzzle.board.line(step.number).cell(at), step.colour);
        }
        Some(step)
    }

    /// Follows the line rules until they run out or something breaks, noting the steps.
    pub(super) fn follow(&mut self, steps: &mut Vec<Step>) -> Option<Breach> {
        loop {
            let puzzle = &self.puzzle;
            let breach = first_in(&mut self.unseen.for_breaches, |n| plain_breach(puzzle, n));
            if breach.is_some() {
                return breach;
            }
            if let Some(step) = self.take_step(Level::Easy) {
                steps.push(step);
                continue;
            }
            let puzzle = &self.puzzle;
            let breach = first_in(&mut self.unseen.for_dead_ends, |n| dead_end(puzzle, n));
            if breach.is_some() {
                return breach;
            }
            steps.push(self.take_step(Level::Medium)?);
        }
    }

    /// Takes the next suspect that is empty, and supposes that it differs from the solution. Gives
    /// the cell, the steps and the breach, if something breaks. No line rule may apply beforehand.
    pub(super) fn suppose_next(
        &mut self,
        suspects: &mut Suspects,
        solution: &Grid,
    ) -> Option<(Cell, Vec<Step>, Breach)> {
        let cell = suspects.find(|&cell| self.puzzle.board.get(cell).is_none())?;
        let before = self.puzzle.board.clone();
        self.unseen = Unseen::default();
        self.paint(cell, !solution.get(cell));
        let mut steps = Vec::new();
        let breach = self.follow(&mut steps);
        if breach.is_none() {
            // What follows from a harmless supposition is harmless too.
            for (row, right) in solution.rows().enumerate() {
                let (strip, white) = (self.puzzle.board[row], right.words()[0]);
                suspects.0[row] &= !(strip.filled() & (strip.cells(Colour::White) ^ white));
            }
        }
        self.puzzle.board = before;
        self.unseen = Unseen::default();
        breach.map(|breach| (cell, steps, breach))
    }

    pub(super) fn paint(&mut self, cell: Cell, colour: Colour) {
        self.puzzle.board.paint(cell, colour);
        let board = &self.puzzle.board;
        for (number, _) in board.lines_through(cell) {
            self.unseen.add(1 << number);
            if self.puzzle.is_distinct() && board[number].empty() == 0 {
                let parallels: Lines = board.parallels(number).map(|other| 1 << other).sum();
                self.unseen.by_rule[Rule::Duplicate as usize] |= parallels;
            }
        }
    }
}
