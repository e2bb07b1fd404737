use std::ops::ControlFlow;

use twotone_grid::puzzle::{Generator, Level, Puzzle, Solutions};

use crate::oracle::solves;

fn maker(height: usize, width: usize, level: Level) -> Generator {
    Generator::new(height, width).unwrap().level(level)
}

fn is_unique(puzzle: &Puzzle) -> bool {
    matches!(puzzle.solve(), Solutions::Unique(grid) if solves(&grid, puzzle))
}

#[test]
fn a_puzzle_needs_the_rules_of_its_level_and_no_others() {
    for level in [Level::Easy, Level::Medium, Level::Hard] {
        for (seed, (height, width)) in (0..).zip([(6, 6), (8, 10), (12, 8)].repeat(4)) {
            let (distinct, marks) = (seed % 2 == 1, seed % 4 > 1);
            let maker = maker(height, width, level).distinct(distinct).marks(marks);
            let puzzle = maker.generate(seed).unwrap();
            assert!(is_unique(&puzzle), "{puzzle:?}");
            assert_eq!((puzzle.is_distinct(), puzzle.marks().count() > 0), (distinct, marks));

            let hardest = puzzle.hints().unwrap().map(|hint| hint.rule().level()).max();
            assert_eq!((hardest, puzzle.level()), (Some(level), Some(level)), "{puzzle:?}");
        }
    }
}

#[test]
fn a_minimal_puzzle_can_spare_nothing() {
    for seed in 0..8 {
        let maker = maker(10, 12, Level::Minimal).distinct(seed % 2 == 1).marks(seed > 3);
        let puzzle = maker.generate(seed).unwrap();
        assert!(is_unique(&puzzle), "{puzzle:?}");
        for (cell, _) in puzzle.clues() {
            let mut less = puzzle.clone();
            less.set_clue(cell, None);
            assert!(matches!(less.solve(), Solutions::Multiple(..)), "{less:?}");
        }
        for mark in puzzle.marks() {
            let mut less = puzzle.clone();
            less.remove_mark(mark);
            assert!(matches!(less.solve(), Solutions::Multiple(..)), "{less:?}");
        }
    }
}

#[test]
fn a_size_too_small_for_the_level_gives_an_easier_puzzle() {
    let puzzle = maker(2, 2, Level::Hard).marks(true).generate(0).unwrap();
    assert_eq!(puzzle.level(), Some(Level::Easy));
}

#[test]
fn an_impossible_size_gives_no_puzzle() {
    assert_eq!(maker(4, 20, Level::Easy).distinct(true).generate(0), None);
}

#[test]
fn the_seed_decides_the_puzzle() {
    let maker = maker(8, 8, Level::Medium);
    assert_eq!(maker.generate(1), maker.generate(1));
    assert_ne!(maker.generate(1), maker.generate(2));
}

#[test]
fn making_can_be_stopped() {
    assert!(maker(64, 64, Level::Minimal).generate_with(0, |_| ControlFlow::Break(())).is_err());
}
