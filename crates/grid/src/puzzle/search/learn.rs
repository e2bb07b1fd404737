//! Turns a conflict into a nogood that keeps the search from meeting it again.

use fearless_simd::dispatch;

use super::Search;
use super::agenda::Agenda;
use super::fact::{Fact, LineId};
use super::nogoods::Nogoods;
use super::propagate::Conflict;
use super::trail::{Reason, Step, Trail};
use crate::Colour;
use crate::puzzle::Puzzle;
use crate::puzzle::strip::{Strip, threes};

impl Search {
    /// Replaces facts of the top level by their causes, latest first, until only one is left.
    /// The nogood runs from its latest fact to its earliest, so that one comes first.
    pub(super) fn analyse(&mut self, conflict: Conflict) -> Vec<Fact> {
        let mut analysis = Analysis {
            trail: &self.trail,
            nogoods: &self.nogoods,
            agenda: &mut self.agenda,
            cited: self.certain,
            suspects: Places::below(self.trail.steps().len()),
            top_start: self.trail.end_of(self.trail.level() - 1),
            at_top: 0,
            pins_end: self.trail.end_of(self.pinned.len()),
        };
        dispatch!(self.simd, _simd => analysis.resolve(conflict))
    }
}

struct Analysis<'a> {
    trail: &'a Trail,
    nogoods: &'a Nogoods,
    agenda: &'a mut Agenda,
    /// By [`LineId::index`], the cells that are certain or have been suspects already.
    cited: [u64; LineId::COUNT],
    /// The places on the trail of facts that cannot all hold.
    suspects: Places,
    /// The place where the top level starts.
    top_start: usize,
    /// How many suspects are of the top level. It stays at 1 once the last is in the nogood.
    at_top: usize,
    /// The place where the pinned levels end.
    pins_end: usize,
}

impl Analysis<'_> {
    #[inline(always)]
    fn resolve(&mut self, conflict: Conflict) -> Vec<Fact> {
        self.cite_conflict(conflict);
        let mut nogood = Vec::with_capacity(32);
        while let Some(place) = self.suspects.pop_last() {
            let step = self.trail.steps()[place];
            if self.at_top > 1 {
                self.at_top -= 1;
                self.cite_causes(step);
            } else if nogood.is_empty() || !self.is_implied(step) {
                nogood.push(step.fact);
            }
        }
        nogood
    }

    #[inline(always)]
    fn cite_conflict(&mut self, conflict: Conflict) {
        let trail = self.trail;
        match conflict {
            Conflict::Three(line, colour) => self.cite_three(line, trail.strip(line).cells(colour)),
            Conflict::Budget(line, colour) => self.cite_budget(line, trail.strip(line), colour),
            // Half of a line fixes the rest, so the white cells alone are to blame.
            Conflict::Twins(lines) => {
                for line in lines {
                    self.cite_cells(line, trail.strip(line).cells(Colour::White));
                }
            }
            Conflict::Mark(facts) => self.cite_facts(&facts),
            Conflict::Nogood(nogood) => self.cite_facts(self.nogoods.facts(nogood)),
        }
    }

    /// Cites the conflict that the opposite of a step's fact would make. Its own cell is cited
    /// already, so what is new are its causes.
    #[inline(always)]
    fn cite_causes(&mut self, Step { fact, reason }: Step) {
        match reason {
            Reason::Given => {}
            Reason::Three { line, alike } => self.cite_three(line, alike | line.bit_of(fact)),
            Reason::Budget { line, black, white } => {
                let mut strip = self.trail.strip(line).with_cells([black, white]);
                strip.paint(line.bit_of(fact), !fact.colour());
                self.cite_budget(line, strip, !fact.colour());
            }
            Reason::Mark(cause) => self.cite_facts(&[cause]),
            Reason::Nogood(nogood) => self.cite_facts(self.nogoods.facts(nogood)),
        }
    }

    /// Whether a step follows from facts that are cited anyway.
    #[inline(always)]
    fn is_implied(&self, Step { fact, reason }: Step) -> bool {
        match reason {
            // Explaining a budget costs more than a shorter nogood saves.
            Reason::Given | Reason::Budget { .. } => false,
            Reason::Three { line, alike } => {
                threes(alike & self.cited[line.index()] | line.bit_of(fact)) != 0
            }
            Reason::Mark(cause) => self.is_cited(cause),
            // Pruning may have moved the nogoods that pinned facts name as their reasons.
            Reason::Nogood(_) if self.trail.place_of(fact) < self.pins_end => false,
            Reason::Nogood(nogood) => {
                self.nogoods.facts(nogood).iter().all(|&it| self.is_cited(it))
            }
        }
    }

    #[inline(always)]
    fn cite_three(&mut self, line: LineId, alike: u64) {
        self.cite_cells(line, 0b111 << threes(alike).trailing_zeros());
    }

    #[inline(always)]
    fn cite_budget(&mut self, line: LineId, strip: Strip, colour: Colour) {
        self.cite_cells(line, strip.overspending(colour, self.cited[line.index()]));
    }

    #[inline(always)]
    fn cite_facts(&mut self, facts: &[Fact]) {
        for &fact in facts {
            if !self.is_cited(fact) {
                self.cite(fact);
            }
        }
    }

    #[inline(always)]
    fn cite_cells(&mut self, line: LineId, cells: u64) {
        for about in line.facts(cells & !self.cited[line.index()], Colour::Black) {
            self.cite(about);
        }
    }

    /// Makes a suspect of whichever fact holds about a cell.
    #[inline(always)]
    fn cite(&mut self, about: Fact) {
        for (line, cell) in about.lines() {
            self.cited[line.index()] |= cell;
        }
        self.agenda.bump(about);
        let place = self.trail.place_of(about);
        self.suspects.insert(place);
        self.at_top += usize::from(place >= self.top_start);
    }

    fn is_cited(&self, about: Fact) -> bool {
        let [(row, cell), _] = about.lines();
        self.cited[row.index()] & cell != 0
    }
}

/// A set of places on the trail. Once one is popped, only earlier ones may be inserted.
struct Places {
    words: [u64; Puzzle::MAX_SIDE.pow(2) / 64],
    /// The words after this one are empty.
    last_word: usize,
}

impl Places {
    fn below(end: usize) -> Self {
        Self { words: [0; _], last_word: (end - 1) / 64 }
    }

    fn insert(&mut self, place: usize) {
        self.words[place / 64] |= 1 << (place % 64);
    }

    #[inline(always)]
    fn pop_last(&mut self) -> Option<usize> {
        while self.words[self.last_word] == 0 {
            self.last_word = self.last_word.checked_sub(1)?;
        }
        let bit = self.words[self.last_word].ilog2() as usize;
        self.words[self.last_word] ^= 1 << bit;
        Some(self.last_word * 64 + bit)
    }
}
