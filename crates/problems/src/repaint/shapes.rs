//! Boards with one best window in a chosen place, and boards that cost as much as any can.

use rand::RngExt;
use twotone_format::Size;
use twotone_grid::{Cell, Colour, Grid, Row};

use super::{EIGHT, Repaint};
use crate::kit::shape::{Dice, Shape};

pub(super) const SHAPES: &[Shape<Repaint>] = &[
    Shape {
        name: "best-window-last",
        build: |&problem, dice| planted(problem, dice, |_, last| last),
    },
    Shape { name: "worst-board", build: |&problem, dice| board(problem, dice, |_, _, _| ()) },
    Shape {
        name: "best-window-first",
        build: |&problem, dice| planted(problem, dice, |_, _| Cell::new(0, 0)),
    },
    Shape {
        name: "best-window-bottom-left",
        build: |&problem, dice| planted(problem, dice, |_, last| Cell::new(last.row, 0)),
    },
    Shape {
        name: "best-window-top-right",
        build: |&problem, dice| planted(problem, dice, |_, last| Cell::new(0, last.column)),
    },
    Shape {
        name: "best-window-anywhere",
        build: |&problem, dice| {
            planted(problem, dice, |dice, last| dice.cell((last.row + 1, last.column + 1)))
        },
    },
    Shape {
        name: "nearly-a-chessboard",
        build: |&problem, dice| board(problem, dice, nearly_a_chessboard),
    },
];

/// A background on which every window costs about the most, which `paint` then changes.
fn board(
    problem: Repaint,
    dice: &mut Dice<'_>,
    paint: impl FnOnce(&mut Grid, usize, &mut Dice<'_>),
) -> String {
    let least = if problem == Repaint::AnySize { 1 } else { EIGHT };
    let (height, width) = dice.sides(["N", "M"], least);
    let fits = height.min(width);
    let (header, window) = match problem {
        Repaint::EightByEight => (format!("{height} {width}"), EIGHT),
        Repaint::AnySize => {
            let (any, small) = (1 + dice.below(fits), 2 + dice.below(8));
            let window = dice.pick([any, any, small, fits, fits - 1]).clamp(1, fits);
            (format!("{height} {width} {window}"), window)
        }
    };
    let style = dice.below(if dice.size == Size::Tiny { 4 } else { 6 });
    let mut grid = Grid::new(0, width);
    for row in 0..height {
        let word = |_| match style {
            0 => 0,
            1 => u64::MAX,
            2 => [0, u64::MAX][row % 2],
            _ => dice.rng.random(),
        };
        let mut words: Vec<u64> = (0..width.div_ceil(64)).map(word).collect();
        words[(width - 1) / 64] &= u64::MAX >> (width.wrapping_neg() % 64);
        grid.push_row(Row::new(&words, width));
    }
    paint(&mut grid, window, dice);
    format!("{header}\n{grid}")
}

/// `choose` is given the last place where a window can start.
fn planted(
    problem: Repaint,
    dice: &mut Dice<'_>,
    choose: fn(&mut Dice<'_>, Cell) -> Cell,
) -> String {
    board(problem, dice, |grid, window, dice| {
        let corner = choose(dice, Cell::new(grid.height() - window, grid.width() - window));
        let spoiled = dice.pick([0, 0, 1, 2]).min(window / 3);
        paint_chessboard(grid, corner, (window, window), spoiled, dice);
    })
}

fn nearly_a_chessboard(grid: &mut Grid, window: usize, dice: &mut Dice<'_>) {
    let (height, width) = (grid.height(), grid.width());
    let spoiled = 1 + dice.below(4) * (height * width / window.pow(2)).min(1_000);
    paint_chessboard(grid, Cell::new(0, 0), (height, width), spoiled, dice);
}

/// The first spoiled cell is often the corner, whose colour then points to the wrong colouring.
fn paint_chessboard(
    grid: &mut Grid,
    corner: Cell,
    size: (usize, usize),
    spoiled: usize,
    dice: &mut Dice<'_>,
) {
    let phase = dice.below(2);
    let colour = |at: Cell| Colour::from((at.row + at.column) % 2 == phase);
    let mut paint = |at: Cell, colour| {
        grid.set(Cell::new(corner.row + at.row, corner.column + at.column), colour)
    };
    for row in 0..size.0 {
        (0..size.1).map(|column| Cell::new(row, column)).for_each(|at| paint(at, colour(at)));
    }
    for count in 0..spoiled {
        let at = match count {
            0 if dice.one_in(2) => Cell::new(0, 0),
            0 | 1 => dice.cell(size),
            _ => Cell::new(dice.below(size.0), dice.below(size.1)),
        };
        paint(at, !colour(at));
    }
}
