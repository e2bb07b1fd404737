use std::ops::ControlFlow;

use rand::SeedableRng;
use rand_pcg::Pcg64Mcg;
use twotone_grid::puzzle::{Count, Generator, Level, Puzzle};

use crate::oracle::{empty, for_small_puzzles, puzzle_near};

#[test]
fn counting_agrees_with_brute_force() {
    for_small_puzzles(|puzzle, solutions| {
        let count = solutions.len() as u128;
        assert_eq!(puzzle.count(None), Count::Exactly(count), "{puzzle:?}");
        assert_eq!(puzzle.count(Some(count + 1)), Count::Exactly(count), "{puzzle:?}");
        assert_eq!(puzzle.count(Some(count / 2)), Count::AtLeast(count / 2), "{puzzle:?}");
    });
}

#[test]
fn empty_squares_have_their_published_counts() {
    // The distinct counts are OEIS A253316.
    let known = [(2, 2, 2), (4, 90, 72), (6, 11_222, 4_140), (8, 12_413_918, 4_111_116)];
    for (side, plain, distinct) in known {
        assert_eq!(empty(side, side, false).count(None), Count::Exactly(plain));
        assert_eq!(empty(side, side, true).count(None), Count::Exactly(distinct));
    }
}

/// Splits the puzzle on its empty cells until each part has only a few solutions.
fn count_in_parts(puzzle: &Puzzle, few: u128) -> u128 {
    if let Count::Exactly(count) = puzzle.count(Some(few)) {
        return count;
    }
    let grid = puzzle.complete(0).unwrap();
    let cell = grid.cells().find(|&cell| puzzle.clue(cell).is_none()).unwrap();
    let with = |colour| {
        let mut part = puzzle.clone();
        part.set_clue(cell, Some(colour));
        count_in_parts(&part, few)
    };
    with(grid.get(cell)) + with(!grid.get(cell))
}

#[test]
fn many_solutions_add_up_from_their_parts() {
    let mut random = Pcg64Mcg::seed_from_u64(3);
    for (height, width) in [(8, 10), (14, 6), (4, 20)] {
        let grid = empty(height, width, false).complete(1).unwrap();
        let (puzzle, count) = std::iter::repeat_with(|| puzzle_near(&grid, &mut random))
            .filter(|puzzle| !puzzle.is_distinct() && puzzle.marks().count() > 2)
            .find_map(|puzzle| match puzzle.count(Some(100_000)) {
                Count::Exactly(count) if count > 25_000 => Some((puzzle, count)),
                _ => None,
            })
            .unwrap();
        assert_eq!(count_in_parts(&puzzle, 10_000), count, "{puzzle:?}");
    }
}

#[test]
fn counts_add_up_where_the_search_is_hard() {
    for seed in 0..10 {
        let maker = Generator::new(20, 20).unwrap().level(Level::Minimal);
        let mut puzzle = maker.generate(seed).unwrap();
        let (cell, _) = puzzle.clues().nth(40).unwrap();
        puzzle.set_clue(cell, None);
        if let Count::Exactly(count) = puzzle.count(Some(3000)) {
            assert!(count > 1);
            assert_eq!(count_in_parts(&puzzle, count / 4 + 2), count, "{puzzle:?}");
        }
    }
}

#[test]
fn huge_counts_do_not_overflow() {
    assert_eq!(empty(6, 64, false).count(Some(1000)), Count::AtLeast(1000));
    assert!(matches!(empty(64, 4, false).count(None), Count::Exactly(count) if count > 1 << 64));
}

#[test]
fn a_stopped_count_has_reported_how_far_it_came() {
    let mut solutions = 0;
    let outcome = empty(20, 20, false).count_with(None, |progress| {
        assert!(progress.solutions >= solutions);
        assert!(progress.fraction.is_none_or(|fraction| (0.0..=1.0).contains(&fraction)));
        solutions = progress.solutions;
        if solutions > 1000 { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
    });
    assert!(outcome.is_err());
}
