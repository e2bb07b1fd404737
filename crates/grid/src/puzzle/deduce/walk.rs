//! Walking a puzzle to its end: for the hints on the way, or for its level.

use std::collections::HashSet;
use std::iter::FusedIterator;
use std::ops::ControlFlow;

use super::player::Suspects;
use super::{Clash, Hint, Level, Player};
use crate::puzzle::progress::{Monitor, unwatched};
use crate::puzzle::search::Search;
use crate::puzzle::{Progress, Puzzle, Solutions, Stopped};
use crate::{Cell, Grid};

/// The hints that solve a puzzle, made by [`Puzzle::hints`]. Each is the easiest there is, once
/// those before it are filled in.
///
/// Every hint holds in every solution. So if there are several solutions, the hints end with just
/// those cells empty on which the solutions differ.
#[derive(Clone, Debug)]
pub struct Hints {
    player: Player,
    solution: Grid,
    /// Cells that have the other colour in some other solution.
    undecided: HashSet<Cell>,
}

impl Hints {
    /// The puzzle, with the hints so far filled in as clues.
    pub fn puzzle(&self) -> &Puzzle {
        &self.player.puzzle
    }

    /// [`next`](Iterator::next), reporting its [`Progress`].
    ///
    /// # Errors
    /// If the callback stops the work. No hint is lost, and the walk can go on.
    pub fn next_with(
        &mut self,
        mut callback: impl FnMut(Progress) -> ControlFlow<()>,
    ) -> Result<Option<Hint>, Stopped> {
        if let Some(step) = self.player.take_step(Level::Medium) {
            return Ok(Some(Hint::of_step(step, self.puzzle())));
        }
        let monitor = &mut Monitor::new(&mut callback);
        let hint = match self.shortest_what_if(monitor)? {
            Some(hint) => Some(hint),
            None => self.search(monitor)?,
        };
        Ok(hint.inspect(|hint| self.player.paint(hint.cells()[0], hint.colour())))
    }

    fn shortest_what_if(&mut self, monitor: &mut Monitor<'_>) -> Result<Option<Hint>, Stopped> {
        let mut best: Option<(Cell, Clash)> = None;
        let mut suspects = Suspects::all(self.puzzle());
        while !suspects.is_empty() {
            monitor.step()?;
            // Tracing a clash costs more than finding it, and a long way there rarely trims best.
            if let Some((cell, steps, breach)) =
                self.player.suppose_next(&mut suspects, &self.solution)
                && best.as_ref().is_none_or(|(_, best)| steps.len() < 4 * best.steps().len())
            {
                let clash = Clash::new(breach, &steps, self.puzzle());
                if best.as_ref().is_none_or(|(_, best)| clash.steps().len() < best.steps().len()) {
                    best = Some((cell, clash));
                }
            }
        }
        Ok(best.map(|(cell, clash)| Hint::of_cell(cell, self.solution.get(cell), Some(clash))))
    }

    fn search(&mut self, monitor: &mut Monitor<'_>) -> Result<Option<Hint>, Stopped> {
        for cell in Suspects::all(self.puzzle()) {
            if self.undecided.contains(&cell) {
                continue;
            }
            let colour = self.solution.get(cell);
            let mut contrary = self.puzzle().clone();
            contrary.set_clue(cell, Some(!colour));
            let Some(other) = Search::new(&contrary).find(monitor)? else {
                return Ok(Some(Hint::of_cell(cell, colour, None)));
            };
            self.undecided.extend(other.cells().filter(|&c| other.get(c) != self.solution.get(c)));
        }
        Ok(None)
    }
}

impl Iterator for Hints {
    type Item = Hint;

    fn next(&mut self) -> Option<Hint> {
        unwatched(|callback| self.next_with(callback))
    }
}

impl FusedIterator for Hints {}

impl Puzzle {
    /// The deductions that solve the puzzle, or `None` if it has no solution.
    ///
    /// This first finds a solution, at the cost of [`solve`](Self::solve). After that, a hint
    /// within a line takes microseconds, a what-if milliseconds, and a search as long as `solve`.
    ///
    /// ```
    /// use twotone_grid::puzzle::{Puzzle, Rule};
    /// use twotone_grid::{Cell, Colour};
    ///
    /// let puzzle: Puzzle = "0.0.\n....".parse()?;
    /// let mut hints = puzzle.hints().unwrap();
    /// let hint = hints.next().unwrap();
    /// assert_eq!((hint.rule(), hint.colour()), (Rule::Gap, Colour::White));
    /// assert_eq!(hint.cells(), [Cell::new(0, 1)]);
    ///
    /// hints.by_ref().for_each(drop);
    /// assert_eq!(hints.puzzle().to_string(), "0101\n1010\n");
    /// # Ok::<(), twotone_grid::puzzle::ParseError>(())
    /// ```
    pub fn hints(&self) -> Option<Hints> {
        unwatched(|callback| self.hints_with(callback))
    }

    /// [`hints`](Self::hints), reporting its [`Progress`].
    ///
    /// # Errors
    /// If the callback stops the work.
    pub fn hints_with(
        &self,
        mut callback: impl FnMut(Progress) -> ControlFlow<()>,
    ) -> Result<Option<Hints>, Stopped> {
        let solution = Search::new(self).find(&mut Monitor::new(&mut callback))?;
        let (player, undecided) = (Player::new(self), HashSet::new());
        Ok(solution.map(|solution| Hints { player, solution, undecided }))
    }

    /// The level of the hardest rule that the puzzle needs, or `None` unless it has exactly one
    /// solution. It costs about as much as a few calls of [`solve`](Self::solve).
    ///
    /// ```
    /// use twotone_grid::puzzle::{Level, Puzzle};
    ///
    /// assert_eq!("0.0.\n....".parse::<Puzzle>()?.level(), Some(Level::Easy));
    /// assert_eq!("0...\n....".parse::<Puzzle>()?.level(), None);
    /// # Ok::<(), twotone_grid::puzzle::ParseError>(())
    /// ```
    pub fn level(&self) -> Option<Level> {
        unwatched(|callback| self.level_with(callback))
    }

    /// [`level`](Self::level), reporting its [`Progress`].
    ///
    /// # Errors
    /// If the callback stops the work.
    pub fn level_with(
        &self,
        mut callback: impl FnMut(Progress) -> ControlFlow<()>,
    ) -> Result<Option<Level>, Stopped> {
        let Solutions::Unique(solution) = self.solve_with(&mut callback)? else { return Ok(None) };
        self.grade(&solution, &mut Monitor::new(&mut callback)).map(Some)
    }

    pub(in crate::puzzle) fn grade(
        &self,
        solution: &Grid,
        monitor: &mut Monitor<'_>,
    ) -> Result<Level, Stopped> {
        let mut player = Player::new(self);
        for level in [Level::Easy, Level::Medium, Level::Hard] {
            if player.reaches(Self::is_full, level, solution, monitor)? {
                return Ok(level);
            }
        }
        Ok(Level::Minimal)
    }
}
