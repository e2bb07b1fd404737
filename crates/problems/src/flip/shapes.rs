//! Crosses that meet, repeat, or lie on the board's edge.

use rand::seq::SliceRandom;
use twotone_format::Size;
use twotone_grid::{Cell, Grid};

use super::{Flip, board_answer};
use crate::kit::shape::{Dice, Shape, write_cells};

pub(super) const SHAPES: &[Shape<Flip>] = &[
    Shape { name: "crosses-on-the-edges", build: |_, dice| game(dice, |_, fresh| fresh) },
    Shape { name: "repeated-cross", build: |_, dice| game(dice, |earlier, _| earlier) },
    Shape {
        name: "shared-row",
        build: |_, dice| game(dice, |earlier, fresh| Cell { row: earlier.row, ..fresh }),
    },
    Shape {
        name: "shared-column",
        build: |_, dice| game(dice, |earlier, fresh| Cell { row: fresh.row, ..earlier }),
    },
    Shape {
        name: "mirrored-crosses",
        build: |_, dice| game(dice, |earlier, _| Cell::new(earlier.column, earlier.row)),
    },
];

/// `relate` makes a cross out of an earlier one and a fresh one.
fn game(dice: &mut Dice<'_>, relate: fn(Cell, Cell) -> Cell) -> String {
    let side = *dice.limits("x").end();
    let count = dice.length("n", 2);
    let mut crosses = vec![dice.cell((side, side))];
    while crosses.len() < count {
        let (earlier, fresh) = (crosses[dice.below(crosses.len())], dice.cell((side, side)));
        crosses.push(if crosses.len() == 1 || dice.one_in(2) {
            relate(earlier, fresh)
        } else {
            fresh
        });
    }
    crosses.shuffle(dice.rng);

    let white_in_eight =
        if dice.size == Size::Tiny { dice.pick([0, 0, 1, 8]) } else { dice.below(9) };
    let board = Grid::from_fn(side, side, |_| (dice.below(8) < white_in_eight).into());
    let mut text = format!("{}{count}\n", board_answer(board).text());
    write_cells(&mut text, &crosses);
    text
}
