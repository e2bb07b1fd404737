//! Counting solutions.

mod sweep;

use std::ops::ControlFlow;

use super::progress::{Monitor, unwatched};
use super::search::Search;
use super::{Progress, Puzzle, Stopped};
use crate::{Cell, Colour};

/// Up to this many solutions, visiting each is quick, and a sweep might not be.
const FEW: u128 = 20_000;

/// How many solutions a puzzle has.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Count {
    /// This many, which is under the limit.
    Exactly(u128),
    /// The limit was reached, and there may be more.
    AtLeast(u128),
}

impl Puzzle {
    /// Counts the solutions, up to a limit. No limit means `u128::MAX`.
    ///
    /// In general this visits every solution, at a few million a second, so an empty distinct
    /// 8 x 8 takes a few seconds and a 10 x 10 is out of reach. Where lines may repeat and one
    /// side is at most 10, it counts whole families of solutions at once, in up to 300 MB.
    ///
    /// ```
    /// use twotone_grid::puzzle::{Count, Puzzle};
    ///
    /// assert_eq!(Puzzle::new(6, 6)?.count(None), Count::Exactly(11_222));
    /// assert_eq!(Puzzle::new(20, 20)?.count(Some(100)), Count::AtLeast(100));
    /// # Ok::<(), twotone_grid::puzzle::SizeError>(())
    /// ```
    pub fn count(&self, limit: Option<u128>) -> Count {
        unwatched(|callback| self.count_with(limit, callback))
    }

    /// [`count`](Self::count), reporting its [`Progress`].
    ///
    /// # Errors
    /// If the callback stops the work.
    pub fn count_with(
        &self,
        limit: Option<u128>,
        mut callback: impl FnMut(Progress) -> ControlFlow<()>,
    ) -> Result<Count, Stopped> {
        let limit = limit.unwrap_or(u128::MAX);
        let count = self.count_to(limit, &mut Monitor::new(&mut callback))?;
        Ok(if count < limit { Count::Exactly(count) } else { Count::AtLeast(limit) })
    }

    /// The number of solutions, or any number from `limit` up if there are that many.
    fn count_to(&self, limit: u128, monitor: &mut Monitor<'_>) -> Result<u128, Stopped> {
        // With no clues, swapping the colours pairs the solutions off, so half of them will do.
        let mut puzzle = self.clone();
        let mut weight = 1;
        if self.clues().next().is_none() {
            puzzle.set_clue(Cell::new(0, 0), Some(Colour::Black));
            weight = 2;
        }

        let mut search = Search::new(&puzzle);
        let mut count = 0;
        while count < limit && search.visit_next(monitor)? {
            count += weight;
            monitor.progress.solutions = count;
            if count == FEW
                && count < limit
                && let Some(all) = sweep::count(&puzzle, monitor)?
            {
                return Ok(all.saturating_mul(weight));
            }
        }
        Ok(count)
    }
}
