//! Making puzzles: fill a grid at random, then take away all that can be deduced.

use std::ops::ControlFlow;

use rand::seq::SliceRandom;
use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg64Mcg;

use super::deduce::Player;
use super::progress::{Monitor, unwatched};
use super::search::Search;
use super::{Level, Mark, Progress, Puzzle, Relation, SizeError, Stopped};
use crate::{Cell, Grid};

/// How many puzzles to make before settling for one that is easier than was asked. Only the
/// smallest sizes miss often, and they are the quickest.
const ATTEMPTS: usize = 500;

/// The share of neighbours that start out marked, which leaves about as many marks as clues.
const MARKED_SHARE: f64 = 0.5;

/// Makes puzzles that have exactly one solution.
///
/// ```
/// use twotone_grid::puzzle::{Generator, Level};
///
/// let tango = Generator::new(6, 6)?.marks(true).level(Level::Medium);
/// let puzzle = tango.generate(7).unwrap();
/// assert_eq!(puzzle.level(), Some(Level::Medium));
/// assert!(puzzle.marks().count() > 0);
/// # Ok::<(), twotone_grid::puzzle::SizeError>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Generator {
    blank: Puzzle,
    marks: bool,
    level: Level,
}

/// Something that a puzzle tells its solver.
#[derive(Clone, Copy)]
enum Given {
    Clue(Cell),
    Mark(Mark),
}

impl Generator {
    /// A maker of [`Level::Medium`] puzzles with no marks, in which lines may repeat.
    ///
    /// # Errors
    /// As for [`Puzzle::new`].
    pub fn new(height: usize, width: usize) -> Result<Self, SizeError> {
        Ok(Self { blank: Puzzle::new(height, width)?, marks: false, level: Level::Medium })
    }

    /// Whether no two rows, and no two columns, may be equal.
    #[must_use]
    pub fn distinct(mut self, distinct: bool) -> Self {
        self.blank.set_distinct(distinct);
        self
    }

    /// Whether the puzzles have marks as well as clues.
    #[must_use]
    pub fn marks(self, marks: bool) -> Self {
        Self { marks, ..self }
    }

    /// The level that the puzzles need. A size too small for it, such as 4 x 4 for
    /// [`Level::Hard`], gives easier puzzles; [`Puzzle::level`] tells.
    #[must_use]
    pub fn level(self, level: Level) -> Self {
        Self { level, ..self }
    }

    /// A puzzle, or `None` if no grid of this size is distinct and it has to be.
    ///
    /// One seed gives one puzzle on every platform, but may give another in a later release. A
    /// 20 x 20 takes well under a second at any level. Past 40 x 40, [`Level::Hard`] and
    /// [`Level::Minimal`] take seconds to minutes, and now and then far longer.
    pub fn generate(&self, seed: u64) -> Option<Puzzle> {
        unwatched(|callback| self.generate_with(seed, callback))
    }

    /// [`generate`](Self::generate), reporting its [`Progress`].
    ///
    /// # Errors
    /// If the callback stops the work.
    pub fn generate_with(
        &self,
        seed: u64,
        mut callback: impl FnMut(Progress) -> ControlFlow<()>,
    ) -> Result<Option<Puzzle>, Stopped> {
        let random = &mut Pcg64Mcg::seed_from_u64(seed);
        let monitor = &mut Monitor::new(&mut callback);
        let mut best = None;
        for _ in 0..ATTEMPTS {
            let Some(solution) = self.blank.random_solution(random, monitor)? else { break };
            let puzzle = self.carve(&solution, random, monitor)?;
            let level = match self.level {
                Level::Minimal => Level::Minimal,
                _ => puzzle.grade(&solution, monitor)?,
            };
            let merit = (puzzle.marks().next().is_some() == self.marks, level);
            if merit == (true, self.level) {
                return Ok(Some(puzzle));
            }
            if best.as_ref().is_none_or(|&(best, _)| merit > best) {
                best = Some((merit, puzzle));
            }
        }
        Ok(best.map(|(_, puzzle)| puzzle))
    }

    /// Gives the whole solution away, then takes back in random order what the level can spare.
    fn carve(
        &self,
        solution: &Grid,
        random: &mut Pcg64Mcg,
        monitor: &mut Monitor<'_>,
    ) -> Result<Puzzle, Stopped> {
        let mut givens: Vec<_> = solution.cells().map(Given::Clue).collect();
        if self.marks {
            let marks = true_marks(solution).filter(|_| random.random_bool(MARKED_SHARE));
            givens.extend(marks.map(Given::Mark));
        }
        givens.shuffle(random);

        let mut puzzle = self.blank.clone();
        givens.iter().for_each(|given| given.add_to(&mut puzzle, solution));
        for (done, &given) in givens.iter().enumerate() {
            monitor.progress.fraction = Some(done as f64 / givens.len() as f64);
            monitor.step()?;
            given.remove_from(&mut puzzle);
            if !self.can_spare(given, &puzzle, solution, monitor)? {
                given.add_to(&mut puzzle, solution);
            }
        }
        Ok(puzzle)
    }

    /// Whether the rest of a puzzle leads back to a given. From there it is known to be solvable.
    fn can_spare(
        &self,
        given: Given,
        rest: &Puzzle,
        solution: &Grid,
        monitor: &mut Monitor<'_>,
    ) -> Result<bool, Stopped> {
        let is_deduced = |puzzle: &Puzzle| given.cells().iter().all(|&c| puzzle.clue(c).is_some());
        // What-ifs are slow to give up, so the search first weeds out the hopeless cases.
        if self.level >= Level::Hard {
            let mut contrary = rest.clone();
            given.deny_in(&mut contrary, solution);
            if Search::new(&contrary).find(monitor)?.is_some() {
                return Ok(false);
            }
        }
        Ok(self.level == Level::Minimal
            || Player::new(rest).reaches(is_deduced, self.level, solution, monitor)?)
    }
}

impl Given {
    fn cells(&self) -> &[Cell] {
        match self {
            Self::Clue(cell) => std::slice::from_ref(cell),
            Self::Mark(mark) => &mark.cells,
        }
    }

    fn add_to(self, puzzle: &mut Puzzle, solution: &Grid) {
        match self {
            Self::Clue(cell) => puzzle.set_clue(cell, Some(solution.get(cell))),
            Self::Mark(mark) => puzzle.add_mark(mark),
        }
    }

    fn remove_from(self, puzzle: &mut Puzzle) {
        match self {
            Self::Clue(cell) => puzzle.set_clue(cell, None),
            Self::Mark(mark) => puzzle.remove_mark(mark),
        }
    }

    fn deny_in(self, puzzle: &mut Puzzle, solution: &Grid) {
        match self {
            Self::Clue(cell) => puzzle.set_clue(cell, Some(!solution.get(cell))),
            Self::Mark(mark) => {
                puzzle.add_mark(Mark { relation: mark.relation.opposite(), ..mark })
            }
        }
    }
}

/// The mark between every two neighbours of a grid.
fn true_marks(grid: &Grid) -> impl Iterator<Item = Mark> {
    let pairs = grid.cells().flat_map(|cell| {
        [Cell::new(cell.row, cell.column + 1), Cell::new(cell.row + 1, cell.column)]
            .map(|next| [cell, next])
    });
    pairs.filter(|[_, next]| next.row < grid.height() && next.column < grid.width()).map(|cells| {
        let same = grid.get(cells[0]) == grid.get(cells[1]);
        Mark { cells, relation: if same { Relation::Same } else { Relation::Different } }
    })
}
