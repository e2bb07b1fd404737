use std::ops::ControlFlow;

use twotone_grid::puzzle::{Clash, Fault, Generator, Hint, Level, Puzzle, Rule};
use twotone_grid::{Cell, Colour, Line};

use crate::oracle::{empty, for_small_puzzles};

fn parse(text: &str) -> Puzzle {
    text.replace('/', "\n").parse().unwrap()
}

/// Fills a hint in, checking that its reasons are known and are enough without the other clues.
fn play(hint: &Hint, puzzle: &mut Puzzle) {
    let mut reasons = empty(puzzle.height(), puzzle.width(), puzzle.is_distinct());
    for &cell in hint.because() {
        reasons.set_clue(cell, Some(puzzle.clue(cell).expect("a reason is known")));
    }
    match hint.rule() {
        Rule::Search => reasons = puzzle.clone(),
        Rule::WhatIf => puzzle.marks().for_each(|mark| reasons.add_mark(mark)),
        _ => hint.marks().iter().for_each(|&mark| reasons.add_mark(mark)),
    }
    assert!(!hint.cells().is_empty());
    for &cell in hint.cells() {
        assert_eq!(puzzle.clue(cell), None);
        if let Some(clash) = hint.clash() {
            let mut supposed = puzzle.clone();
            supposed.set_clue(cell, Some(!hint.colour()));
            check_clash(clash, supposed);
        }
        let mut contrary = reasons.clone();
        contrary.set_clue(cell, Some(!hint.colour()));
        assert_eq!(contrary.complete(0), None, "{hint:?} in {puzzle:?}");
        puzzle.set_clue(cell, Some(hint.colour()));
    }
}

/// Checks that the steps can be played, and that the cells then show the fault.
fn check_clash(clash: &Clash, mut puzzle: Puzzle) {
    clash.steps().iter().for_each(|step| play(step, &mut puzzle));
    let colours: Vec<_> = clash.cells().iter().map(|&cell| puzzle.clue(cell).unwrap()).collect();
    let length = if let Line::Row(_) = clash.line() { puzzle.width() } else { puzzle.height() };
    match clash.fault() {
        Fault::ThreeAlike(colour) => assert_eq!(colours, [colour; 3]),
        Fault::TooMany(colour) => {
            assert!(2 * colours.len() > length && colours.iter().all(|&other| other == colour));
        }
        Fault::BrokenMark(mark) => assert_eq!(clash.cells(), mark.cells()),
        Fault::EqualTo(_) => assert_eq!(colours[..length], colours[length..]),
        _ => {}
    }
    assert_eq!(puzzle.complete(0), None);
}

#[test]
fn hints_decide_just_the_cells_on_which_all_solutions_agree() {
    for_small_puzzles(|puzzle, solutions| {
        let Some(mut hints) = puzzle.hints() else { return assert!(solutions.is_empty()) };
        let mut played = puzzle.clone();
        hints.by_ref().for_each(|hint| play(&hint, &mut played));
        assert_eq!(hints.puzzle(), &played);
        for cell in solutions[0].cells() {
            let colour = solutions[0].get(cell);
            let agreed = solutions.iter().all(|solution| solution.get(cell) == colour);
            assert_eq!(played.clue(cell), agreed.then_some(colour), "{cell:?} in {puzzle:?}");
        }
        assert_eq!(puzzle.level().is_some(), solutions.len() == 1);
    });
}

#[test]
fn the_hardest_puzzles_are_walked_to_the_end_even_with_stops() {
    let maker = Generator::new(18, 18).unwrap().level(Level::Minimal);
    let mut puzzles = (0..).map(|seed| maker.generate(seed).unwrap());
    let mut puzzle = puzzles.find(|puzzle| puzzle.level() == Some(Level::Minimal)).unwrap();
    let mut hints = puzzle.hints().unwrap();
    let mut rules = Vec::new();
    while let Some(hint) =
        hints.next_with(|_| ControlFlow::Break(())).unwrap_or_else(|_| hints.next())
    {
        play(&hint, &mut puzzle);
        rules.push(hint.rule());
    }
    assert!(puzzle.is_full() && rules.contains(&Rule::WhatIf) && rules.contains(&Rule::Search));
}

#[test]
fn each_rule_is_named_where_it_is_the_easiest() {
    let blank_rows = "/......".repeat(5);
    for (row, marks, id, columns, colour) in [
        (".00...", "", "pair", &[0, 3][..], Colour::White),
        ("1.1...", "", "gap", &[1], Colour::Black),
        ("1.....", "/r1c1 = r1c2", "same", &[1], Colour::White),
        (".1....", "/r1c1 x r1c2", "different", &[0], Colour::Black),
        ("010..0", "", "half", &[3, 4], Colour::White),
        ("0.....", "/r1c2 = r1c3", "marked-pair", &[1, 2], Colour::White),
        ("001...", "", "last-of-colour", &[5], Colour::White),
        ("0.....", "/r1c5 = r1c6", "lookahead", &[3], Colour::Black),
    ] {
        let hint = parse(&format!("{row}{blank_rows}{marks}")).hints().unwrap().next().unwrap();
        assert_eq!((hint.rule().id(), hint.line()), (id, Some(Line::Row(0))));
        let cells: Vec<_> = columns.iter().map(|&column| Cell::new(0, column)).collect();
        assert!(cells.iter().all(|cell| hint.cells().contains(cell)), "{hint:?}");
        assert_eq!((hint.colour(), hint.marks().len()), (colour, usize::from(!marks.is_empty())));
    }
}

#[test]
fn a_line_is_kept_from_copying_a_finished_one() {
    let mut puzzle = parse("0101/..../..../01..");
    puzzle.set_distinct(true);
    let hint = puzzle.hints().unwrap().find(|hint| hint.rule() == Rule::Duplicate).unwrap();
    assert_eq!((hint.line(), hint.twin()), (Some(Line::Row(3)), Some(Line::Row(0))));
}

#[test]
fn a_clash_is_real() {
    for_small_puzzles(|puzzle, solutions| {
        if let Some(clash) = puzzle.clash() {
            assert!(solutions.is_empty(), "{puzzle:?}");
            check_clash(&clash, puzzle.clone());
        }
    });
}

#[test]
fn each_fault_is_named() {
    for (text, id, line, steps) in [
        ("0./0./0./..", "three-alike", Line::Column(0), 0),
        ("00.0/....", "too-many", Line::Row(0), 0),
        ("01../..../r1c1 = r1c2", "broken-mark", Line::Row(0), 0),
        ("0101/..../..../0101", "equal-lines", Line::Row(0), 0),
        ("001..0/....../....../......", "dead-end", Line::Row(0), 0),
        ("00../..../..1./..1.", "too-many", Line::Column(2), 1),
        ("..../....", "too-few-lines", Line::Column(2), 0),
    ] {
        let mut puzzle = parse(text);
        puzzle.set_distinct(id.ends_with("lines"));
        let clash = puzzle.clash().unwrap();
        assert_eq!((clash.fault().id(), clash.line(), clash.steps().len()), (id, line, steps));
    }
}
