//! Solving a puzzle, and completing one at random.

use std::ops::ControlFlow;

use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg64Mcg;

use super::progress::{Monitor, unwatched};
use super::search::Search;
use super::{Progress, Puzzle, Stopped};
use crate::{Colour, Grid};

/// Whether a puzzle has no solution, one, or more.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Solutions {
    /// There is none.
    None,
    /// There is this one, and no other.
    Unique(Grid),
    /// There are these two, which differ, and perhaps more.
    Multiple(Grid, Grid),
}

impl Solutions {
    /// A solution, if there is any.
    pub fn first(&self) -> Option<&Grid> {
        match self {
            Self::None => None,
            Self::Unique(grid) | Self::Multiple(grid, _) => Some(grid),
        }
    }
}

impl Puzzle {
    /// Finds a solution, and either a second one or proof that there is no other.
    ///
    /// A published puzzle takes microseconds, and a 30 x 30 with no clue to spare takes
    /// milliseconds. The worst case is exponential.
    ///
    /// ```
    /// use twotone_grid::puzzle::{Puzzle, Solutions};
    /// use twotone_grid::{Cell, Colour};
    ///
    /// let mut puzzle = Puzzle::new(2, 2)?;
    /// assert!(matches!(puzzle.solve(), Solutions::Multiple(..)));
    ///
    /// puzzle.set_clue(Cell::new(0, 0), Some(Colour::Black));
    /// let Solutions::Unique(grid) = puzzle.solve() else { panic!() };
    /// assert_eq!(grid.to_string(), "BW\nWB\n");
    /// # Ok::<(), twotone_grid::puzzle::SizeError>(())
    /// ```
    pub fn solve(&self) -> Solutions {
        unwatched(|callback| self.solve_with(callback))
    }

    /// [`solve`](Self::solve), reporting its [`Progress`].
    ///
    /// # Errors
    /// If the callback stops the work.
    pub fn solve_with(
        &self,
        mut callback: impl FnMut(Progress) -> ControlFlow<()>,
    ) -> Result<Solutions, Stopped> {
        let monitor = &mut Monitor::new(&mut callback);
        let mut search = Search::new(self);
        let Some(first) = search.find(monitor)? else { return Ok(Solutions::None) };
        monitor.progress.solutions = 1;
        search.exclude_solution();
        Ok(match search.find(monitor)? {
            Some(second) => Solutions::Multiple(first, second),
            None => Solutions::Unique(first),
        })
    }

    /// A solution chosen at random, or `None` if there is none.
    ///
    /// Any solution may come up, though not all equally often. One seed gives one solution on
    /// every platform, but may give another in a later release. An empty 20 x 20 takes a fraction
    /// of a millisecond. The worst case is exponential.
    ///
    /// ```
    /// use twotone_grid::Colour;
    /// use twotone_grid::puzzle::Puzzle;
    ///
    /// let grid = Puzzle::new(6, 10)?.complete(7).unwrap();
    /// assert_eq!(grid.count(Colour::Black), 30);
    /// # Ok::<(), twotone_grid::puzzle::SizeError>(())
    /// ```
    pub fn complete(&self, seed: u64) -> Option<Grid> {
        unwatched(|callback| self.complete_with(seed, callback))
    }

    /// [`complete`](Self::complete), reporting its [`Progress`].
    ///
    /// # Errors
    /// If the callback stops the work.
    pub fn complete_with(
        &self,
        seed: u64,
        mut callback: impl FnMut(Progress) -> ControlFlow<()>,
    ) -> Result<Option<Grid>, Stopped> {
        self.random_solution(&mut Pcg64Mcg::seed_from_u64(seed), &mut Monitor::new(&mut callback))
    }

    pub(super) fn random_solution(
        &self,
        random: &mut Pcg64Mcg,
        monitor: &mut Monitor<'_>,
    ) -> Result<Option<Grid>, Stopped> {
        let mut search = Search::new(self);
        search.aim(|| Colour::from(random.random::<bool>()));
        search.find(monitor)
    }
}
