use std::collections::HashSet;
use std::ops::ControlFlow;

use twotone_grid::puzzle::{Puzzle, Solutions};

use crate::oracle::{empty, for_small_puzzles, solves};

#[test]
fn sides_are_even_and_capped() {
    for (height, width) in [(0, 2), (2, 0), (3, 4), (4, 5), (66, 2), (2, usize::MAX - 1)] {
        assert!(Puzzle::new(height, width).is_err(), "{height} x {width}");
    }
    assert!(Puzzle::new(2, Puzzle::MAX_SIDE).is_ok());
}

#[test]
fn solving_agrees_with_brute_force() {
    for_small_puzzles(|puzzle, solutions| match puzzle.solve() {
        Solutions::None => assert!(solutions.is_empty(), "{puzzle:?}"),
        Solutions::Unique(grid) => assert_eq!(solutions, [&grid], "{puzzle:?}"),
        Solutions::Multiple(a, b) => {
            assert!(a != b && solutions.contains(&&a) && solutions.contains(&&b), "{puzzle:?}");
        }
    });
}

#[test]
fn completing_agrees_with_brute_force() {
    for_small_puzzles(|puzzle, solutions| match puzzle.complete(solutions.len() as u64) {
        Some(grid) => assert!(solutions.contains(&&grid), "{puzzle:?}"),
        None => assert!(solutions.is_empty(), "{puzzle:?}"),
    });
}

#[test]
fn seeds_reach_every_solution_and_repeat() {
    let puzzle = empty(4, 4, false);
    let grids: HashSet<_> = (0..5000).map(|seed| puzzle.complete(seed).unwrap()).collect();
    assert_eq!(grids.len(), 90);
    assert_eq!(empty(20, 20, false).complete(3), empty(20, 20, false).complete(3));
}

#[test]
fn large_and_crowded_grids_are_completed() {
    for (height, width) in [(64, 64), (62, 40), (6, 14), (34, 8), (10, 64)] {
        for distinct in [false, true] {
            let puzzle = empty(height, width, distinct);
            assert!(solves(&puzzle.complete(1).unwrap(), &puzzle), "{puzzle:?}");
        }
    }
}

#[test]
fn too_few_different_lines_need_no_search() {
    for (height, width) in [(2, 4), (4, 20), (6, 16), (16, 6), (8, 36)] {
        let answer = empty(height, width, true).solve_with(|_| ControlFlow::Break(()));
        assert_eq!(answer, Ok(Solutions::None));
    }
}

#[test]
fn stopped_work_gives_no_answer() {
    let puzzle = empty(64, 64, false);
    assert!(puzzle.solve_with(|_| ControlFlow::Break(())).is_err());
    assert!(puzzle.complete_with(0, |_| ControlFlow::Break(())).is_err());
}

/// A search that stays where its first conflicts were takes over a thousand times as long.
#[test]
fn a_hard_corner_does_not_hold_the_search() {
    let rows = "\
        .......0........11.. ...0.......1.0....0. ...00..10.......0... ......0.........01.. \
        1...........1....... ..0..............00. .................... .1......0.......1... \
        0......00...1...1..1 ..1......1....0..0.. ...........1....1..1 1.....1..1.1.0.1.... \
        .......1..1..0.1.11. .........01.....0... .1............0..... ......1...1.11.....1 \
        0....11...1..1...... .....1...........1.. 00.................0 ...0.1...1.0...1...0";
    let puzzle: Puzzle = rows.replace(' ', "\n").parse().unwrap();
    let mut reports = 0;
    let solutions = puzzle.solve_with(|_| {
        reports += 1;
        if reports < 50 { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
    });
    assert!(matches!(solutions, Ok(Solutions::Unique(_))));
}
