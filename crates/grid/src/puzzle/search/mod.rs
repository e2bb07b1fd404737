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
mod tally;
mod trail;

use fearless_simd::{Level, dispatch};

use self::agenda::Agenda;
use self::fact::{Fact, LineId};
use self::nogoods::{LASTING_SPAN, Nogoods};
use self::trail::{Reason, Trail};
use super::mark::Links;
use super::progress::Monitor;
use super::strip::positions;
use super::{Puzzle, Stopped};
use crate::{Colour, Grid};

/// Most searches are over in a few hundred conflicts, so restarts come early.
const CONFLICTS_BETWEEN_RESTARTS: u64 = 10;

/// A corner of a puzzle can take minutes to refute while an easy step waits elsewhere. So after
/// this many conflicts without a new certain cell, and a third more each time, the search moves.
const FIRST_PATIENCE: u64 = 50;

/// With this few cells left, a walk through all solutions is quicker if it learns nothing.
const ENDGAME: usize = 64;

pub(super) struct Search {
    trail: Trail,
    nogoods: Nogoods,
    agenda: Agenda,
    /// By [`LineId::index`], or empty if there are no marks.
    links: Vec<Links>,
    distinct: bool,
    /// Whether a guess takes the colour that its cell did not have last. That meets conflicts
    /// sooner, which is best when the whole tree has to be searched anyway.
    contrary: bool,
    /// By [`LineId::index`], the cells that rest on no guess, which a nogood need not name.
    certain: [u64; LineId::COUNT],
    /// The first guesses, which the search may not take back. For each, whether the solutions
    /// with its opposite have been visited already.
    pinned: Vec<bool>,
    /// Whether the walk through all solutions has begun.
    walking: bool,
    /// Since the last restart.
    conflicts: u64,
    /// Conflicts since the search last moved or made a cell certain, and how many it may have.
    fruitless: u64,
    patience: u64,
    /// How many cells were empty when no guess was last in force.
    uncertain: usize,
    /// Whether the pinned guesses leave no more solutions.
    exhausted: bool,
    simd: Level,
}

impl Search {
    pub(super) fn new(puzzle: &Puzzle) -> Self {
        let (height, width) = (puzzle.height(), puzzle.width());
        let mut search = Self {
            trail: Trail::new(height, width),
            nogoods: Nogoods::new(),
            agenda: Agenda::new(height),
            links: Vec::new(),
            distinct: puzzle.is_distinct(),
            contrary: true,
            certain: [0; _],
            pinned: Vec::new(),
            walking: false,
            conflicts: 0,
            fruitless: 0,
            patience: FIRST_PATIENCE,
            uncertain: height * width,
            exhausted: puzzle.surplus_line().is_some(),
            simd: Level::new(),
        };
        if puzzle.links.iter().any(|links| !links.is_empty()) {
            let (rows, columns) = puzzle.links.split_at(height);
            search.links.extend(rows);
            search.links.resize(LineId::column(0).index(), Links::default());
            search.links.extend(columns);
        }
        for (cell, colour) in puzzle.clues() {
            search.trail.push(Fact::new(cell, colour), Reason::Given);
        }
        search
    }

    /// Aims the search at any one solution: each cell first tries a colour chosen by `colour`, and
    /// later the colour that it last had.
    pub(super) fn aim(&mut self, colour: impl FnMut() -> Colour) {
        self.contrary = false;
        self.trail.invent_past(colour);
    }

    /// A solution that has not been excluded.
    pub(super) fn find(&mut self, monitor: &mut Monitor<'_>) -> Result<Option<Grid>, Stopped> {
        Ok(self.fill(monitor)?.then(|| self.trail.to_grid()))
    }

    /// Rules out the solution just found, by ruling out the guesses that led to it.
    pub(super) fn exclude_solution(&mut self) {
        let guesses: Vec<_> = self.trail.guesses().rev().collect();
        if guesses.is_empty() {
            self.exhausted = true;
        } else {
            self.learn(guesses, LASTING_SPAN);
        }
    }

    /// Moves to a solution that it has not visited, if there is one. Unlike excluding each in turn,
    /// this takes no memory: it pins the guesses, and tries their opposites from the last one back.
    pub(super) fn visit_next(&mut self, monitor: &mut Monitor<'_>) -> Result<bool, Stopped> {
        loop {
            if self.walking && !self.flip_last_pin() {
                return Ok(false);
            }
            self.walking = true;
            let share = |share, &flipped| f64::midpoint(share, f64::from(u8::from(flipped)));
            monitor.progress.fraction = Some(self.pinned.iter().take(24).rev().fold(0.0, share));
            if self.fill(monitor)? {
                self.pinned.resize(self.trail.level(), false);
                return Ok(true);
            }
        }
    }

    fn flip_last_pin(&mut self) -> bool {
        let Some(level) = self.pinned.iter().rposition(|&flipped| !flipped) else { return false };
        let guess = self.trail.guesses().nth(level).expect("a pin is a guess");
        self.rewind(level);
        self.trail.guess(!guess);
        self.pinned.truncate(level);
        self.pinned.push(true);
        self.exhausted = false;
        true
    }

    /// Fills the board, if that can be done with the pinned guesses.
    fn fill(&mut self, monitor: &mut Monitor<'_>) -> Result<bool, Stopped> {
        while !self.exhausted {
            monitor.step()?;
            match self.propagate() {
                Ok(()) if self.trail.open_cells() == 0 => return Ok(true),
                Ok(()) if self.walking && self.trail.open_cells() <= ENDGAME => {
                    self.guess_blindly();
                }
                Ok(()) => self.guess(),
                Err(_) if self.trail.level() == self.pinned.len() => self.exhausted = true,
                Err(conflict) => {
                    let nogood = self.analyse(conflict);
                    let level = |&fact: &Fact| self.trail.level_of(fact);
                    let span = nogood.chunk_by(|a, b| level(a) == level(b)).count();
                    self.learn(nogood, span);
                    self.agenda.age();
                    self.conflicts += 1;
                    self.fruitless += 1;
                }
            }
        }
        Ok(false)
    }

    /// Guesses, and pins every guess in force, so that nothing is learnt from them.
    fn guess_blindly(&mut self) {
        self.trail.guess(self.first_open());
        self.pinned.resize(self.trail.level(), false);
    }

    /// A fact about the first empty cell.
    fn first_open(&self) -> Fact {
        let first_in = |row: LineId| row.facts(self.trail.strip(row).empty(), Colour::Black).next();
        self.trail.rows().find_map(first_in).expect("the grid is not full")
    }

    /// A fact about an empty cell whose lines have the least to spare, where conflicts are near.
    fn most_hemmed_in(&self) -> Fact {
        let empty = |line| self.trail.strip(line).empty();
        let count = |line, colour| self.trail.strip(line).cells(colour).count_ones();
        let spent = |line| count(line, Colour::Black).max(count(line, Colour::White));
        let rows = self.trail.rows().filter(|&row| empty(row) != 0);
        let row = rows.max_by_key(|&row| spent(row)).expect("the grid is not full");
        let column = positions(empty(row)).max_by_key(|&column| spent(LineId::column(column)));
        row.fact(column.expect("the row is not full"), Colour::Black)
    }

    fn guess(&mut self) {
        if self.conflicts >= CONFLICTS_BETWEEN_RESTARTS {
            self.conflicts = 0;
            self.rewind(self.pinned.len());
            self.nogoods.prune(&self.trail);
        }
        if self.trail.level() == 0 {
            self.take_stock();
        }
        let about =
            dispatch!(self.simd, _simd => self.agenda.hottest(&self.trail)).unwrap_or_else(|| {
                if self.contrary { self.most_hemmed_in() } else { self.first_open() }
            });
        let last = self.trail.last_held(about.cell());
        self.trail.guess(if self.contrary { !last } else { last });
    }

    /// With no guess in force, every filled cell is certain.
    fn take_stock(&mut self) {
        if self.trail.open_cells() < self.uncertain {
            self.certain = self.trail.filled();
            self.agenda.drop_filled(&self.trail);
            self.uncertain = self.trail.open_cells();
            (self.fruitless, self.patience) = (0, FIRST_PATIENCE);
        } else if self.fruitless >= self.patience {
            self.agenda.turn_over();
            (self.fruitless, self.patience) = (0, self.patience + self.patience / 3);
        }
    }

    /// Goes back to where all but a nogood's first fact hold, and concludes the opposite of that
    /// one. The facts must run from the latest to the earliest.
    ///
    /// Pins may keep it from going back so far. The conclusion is then lost when they are flipped,
    /// which costs time but no solutions.
    fn learn(&mut self, nogood: Vec<Fact>, span: usize) {
        let level = nogood.get(1).map_or(0, |&fact| self.trail.level_of(fact));
        self.rewind(level.max(self.pinned.len()));
        let conclusion = !nogood[0];
        let reason = match nogood.len() {
            1 => Reason::Given,
            _ => Reason::Nogood(self.nogoods.add(nogood, span, &self.trail)),
        };
        self.trail.push(conclusion, reason);
    }

    /// Takes back every fact above a level.
    fn rewind(&mut self, level: usize) {
        dispatch!(self.simd, simd => {
            self.nogoods.rewind(simd, &self.trail, level);
            self.trail.rewind(level);
        });
    }
}
