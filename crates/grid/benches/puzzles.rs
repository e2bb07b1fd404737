//! Solving puzzles and proving them unique, beside plain backtracking.

use std::hint::black_box;
use std::time::{Duration, Instant};

use twotone_grid::puzzle::{Generator, Level, Puzzle, Solutions};
use twotone_grid::{Cell, Colour};

const SETS: [(usize, Level, u32); 5] = [
    (10, Level::Medium, 200),
    (14, Level::Minimal, 100),
    (20, Level::Medium, 100),
    (20, Level::Minimal, 40),
    (30, Level::Minimal, 10),
];

/// For a whole set.
const PATIENCE: Duration = Duration::from_secs(10);

fn main() {
    println!(
        "| puzzles | to make one | to solve one | times backtracking's speed |\n|---|--:|--:|--:|"
    );
    for (side, level, count) in SETS {
        let generator = Generator::new(side, side).expect("the side is even").level(level);
        let began = Instant::now();
        let puzzles: Vec<_> = (0..count.into()).flat_map(|seed| generator.generate(seed)).collect();
        let making = began.elapsed() / count;

        let began = Instant::now();
        assert!(
            puzzles.iter().all(|puzzle| matches!(black_box(puzzle).solve(), Solutions::Unique(_)))
        );
        let solving = began.elapsed();

        let began = Instant::now();
        let finished = puzzles.iter().all(|puzzle| backtrack(puzzle, began + PATIENCE) == Some(1));
        let ratio = began.elapsed().div_duration_f64(solving);
        let (name, bound) = (level.id(), if finished { "" } else { "over " });
        println!(
            "| {count} {name}, {side} x {side} | {making:.1?} | {:.1?} | {bound}{ratio:.0} |",
            solving / count
        );
    }
}

/// Counts solutions, filling in each cell that only one colour fits before it guesses.
fn backtrack(puzzle: &Puzzle, deadline: Instant) -> Option<u64> {
    let side = puzzle.width();
    let mut lines = [[[0_u64; 2]; Puzzle::MAX_SIDE]; 2];
    puzzle.clues().for_each(|(cell, colour)| place(&mut lines, cell, colour));
    let mut pending = vec![lines];
    let mut solutions = 0;
    'guesses: while let Some(mut lines) = pending.pop() {
        (Instant::now() < deadline).then_some(())?;
        let (mut open, mut changed) = (None, true);
        while std::mem::take(&mut changed) {
            open = None;
            for cell in (0..side * side).map(|at| Cell::new(at / side, at % side)) {
                let [row, column] = [lines[0][cell.row], lines[1][cell.column]];
                let fits = |colour: usize| {
                    let after = [row[colour] | 1 << cell.column, column[colour] | 1 << cell.row];
                    after
                        .iter()
                        .all(|it| it & it >> 1 & it >> 2 == 0 && 2 * it.count_ones() <= side as u32)
                };
                match (row[0] | row[1]) >> cell.column & 1 {
                    1 => {}
                    _ if fits(0) && fits(1) => open = open.or(Some(cell)),
                    _ if fits(0) || fits(1) => {
                        place(&mut lines, cell, fits(1).into());
                        changed = true;
                    }
                    _ => continue 'guesses,
                }
            }
        }
        solutions += u64::from(open.is_none());
        for (cell, colour) in
            open.into_iter().flat_map(|cell| [(cell, Colour::Black), (cell, Colour::White)])
        {
            let mut guess = lines;
            place(&mut guess, cell, colour);
            pending.push(guess);
        }
    }
    Some(solutions)
}

/// `lines` has the rows and then the columns, each as a mask for each colour.
fn place(lines: &mut [[[u64; 2]; Puzzle::MAX_SIDE]; 2], cell: Cell, colour: Colour) {
    lines[0][cell.row][colour as usize] |= 1 << cell.column;
    lines[1][cell.column][colour as usize] |= 1 << cell.row;
}
