//! What each rule makes of one line.

use super::fillings::possible_cells;
use super::{Fault, Rule};
use crate::Colour;
use crate::puzzle::strip::{COLOURS, positions, threes};
use crate::puzzle::{Puzzle, Relation};

/// The rules that look at one line, easiest first.
pub(super) const LINE_RULES: [Rule; 9] = [
    Rule::Pair,
    Rule::Gap,
    Rule::Same,
    Rule::Different,
    Rule::Half,
    Rule::MarkedPair,
    Rule::LastOfColour,
    Rule::Duplicate,
    Rule::Lookahead,
];

/// One use of a rule. The masks hold cells of the line with this number.
#[derive(Clone, Copy, Debug)]
pub(super) struct Step {
    pub(super) rule: Rule,
    pub(super) number: usize,
    pub(super) cells: u64,
    pub(super) colour: Colour,
    pub(super) because: u64,
    /// The finished line of [`Rule::Duplicate`].
    pub(super) twin: Option<usize>,
}

/// A broken rule, in these cells of the line with this number.
#[derive(Clone, Copy, Debug)]
pub(super) struct Breach {
    pub(super) fault: Fault,
    pub(super) number: usize,
    pub(super) cells: u64,
}

/// Uses one of the [`LINE_RULES`] to give some empty cells of a line this colour. The rules
/// before it must have nothing to say about the line.
pub(super) fn deduce(puzzle: &Puzzle, number: usize, rule: Rule, colour: Colour) -> Option<Step> {
    let (strip, links) = (puzzle.board[number], puzzle.links[number]);
    let (empty, other) = (strip.empty(), strip.cells(!colour));
    let step = |cells: u64, because: u64| {
        (cells != 0).then_some(Step { rule, number, cells, colour, because, twin: None })
    };
    let first = |mask: u64| mask & mask.wrapping_neg();
    let other_to_place = || (strip.len() / 2).saturating_sub(other.count_ones() as usize);
    let look_ahead = || {
        let barred = if links.is_empty() {
            strip.unaffordable().ok()?[!colour as usize]
        } else {
            let possible = possible_cells(strip, links);
            empty & possible[colour as usize] & !possible[!colour as usize]
        };
        step(barred, strip.filled())
    };
    let across = |relation: Relation| {
        let (links, sources) = (links.of(relation), strip.cells(relation.across(colour)));
        let link = first(links & (sources & empty >> 1 | empty & sources >> 1));
        step((link * 0b11) & empty, (link * 0b11) & sources)
    };
    match rule {
        _ if empty == 0 => None,
        Rule::Pair => {
            let pair = first(other & other >> 1 & (empty << 1 | empty >> 2));
            step((pair >> 1 | pair << 2) & empty, pair * 0b11)
        }
        Rule::Gap => {
            let gap = first(strip.between(!colour) & empty);
            step(gap, gap << 1 | gap >> 1)
        }
        Rule::Same => across(Relation::Same),
        Rule::Different => across(Relation::Different),
        Rule::Half if other_to_place() == 0 => step(empty, other),
        Rule::MarkedPair => {
            let pairs = links.of(Relation::Same) & empty & empty >> 1;
            let pair = first(pairs & (other << 1 | other >> 2));
            step(pair * 0b11, first((pair >> 1 | pair << 2) & other))
        }
        Rule::LastOfColour if other_to_place() == 1 && links.is_empty() => look_ahead(),
        Rule::Duplicate if puzzle.is_distinct() && other_to_place() == 1 => {
            puzzle.board.parallels(number).find_map(|twin| {
                let finished = puzzle.board[twin];
                let alike = finished.empty() == 0 && other & finished.cells(colour) == 0;
                let step = step(finished.cells(!colour) & empty, other).filter(|_| alike)?;
                Some(Step { twin: Some(twin), ..step })
            })
        }
        Rule::Lookahead => look_ahead(),
        _ => None,
    }
}

/// A rule that the known cells of a line break as they stand.
pub(super) fn plain_breach(puzzle: &Puzzle, number: usize) -> Option<Breach> {
    let (board, strip) = (&puzzle.board, puzzle.board[number]);
    let breach = |fault, cells| Breach { fault, number, cells };
    let three_alike = |colour| {
        let first = positions(threes(strip.cells(colour))).next()?;
        Some(breach(Fault::ThreeAlike(colour), 0b111 << first))
    };
    let broken_mark = |relation: Relation| {
        let broken = puzzle.links[number].broken(relation, strip.cells(Colour::White));
        let at = positions(broken & strip.filled() & strip.filled() >> 1).next()?;
        Some(breach(Fault::BrokenMark(relation.mark_at(board.line(number), at)), 0b11 << at))
    };
    let too_many = |colour| {
        let cells = strip.cells(colour);
        (2 * cells.count_ones() as usize > strip.len())
            .then(|| breach(Fault::TooMany(colour), cells))
    };
    (COLOURS.into_iter().find_map(three_alike))
        .or_else(|| Relation::BOTH.into_iter().find_map(broken_mark))
        .or_else(|| COLOURS.into_iter().find_map(too_many))
        .or_else(|| {
            let twin = puzzle.is_distinct().then(|| board.twin(number))??;
            Some(breach(Fault::EqualTo(board.line(twin)), strip.filled()))
        })
}

/// The breach of a line that cannot be finished.
pub(super) fn dead_end(puzzle: &Puzzle, number: usize) -> Option<Breach> {
    let (strip, links) = (puzzle.board[number], puzzle.links[number]);
    let is_settled =
        |colour| (strip.beside_pairs(colour) | strip.between(colour)) & !strip.cells(!colour) == 0;
    let is_dead = if links.is_empty() && COLOURS.into_iter().all(is_settled) {
        strip.unaffordable().is_err()
    } else {
        possible_cells(strip, links) == [0, 0]
    };
    is_dead.then(|| Breach { fault: Fault::DeadEnd, number, cells: strip.filled() })
}
