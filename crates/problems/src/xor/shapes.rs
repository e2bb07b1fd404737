//! Tables in which one cell decides the answer. In a random table almost any choice works.

use std::fmt::Write;

use super::Xor;
use crate::kit::shape::{Dice, Shape};

pub(super) const SHAPES: &[Shape<Xor>] = &[
    Shape {
        name: "one-different-value",
        build: |_, dice| table(dice, |rows, dice| vary(rows, 1, dice)),
    },
    Shape { name: "constant-rows-cancel", build: |_, dice| table(dice, |_, _| ()) },
    Shape {
        name: "two-switches-cancel",
        build: |_, dice| table(dice, |rows, dice| vary(rows, 2, dice)),
    },
    Shape {
        name: "only-first-column-works",
        build: |_, dice| table(dice, only_first_column_works),
    },
    Shape { name: "first-column-cancels", build: |_, dice| table(dice, first_column_cancels) },
    Shape { name: "constant-rows-differ", build: |_, dice| table(dice, constant_rows_differ) },
    Shape {
        name: "many-switches",
        build: |_, dice| table(dice, |rows, dice| vary(rows, rows.len(), dice)),
    },
];

/// Constant rows whose values cancel, which `change` then works on.
fn table(dice: &mut Dice<'_>, change: fn(&mut [Vec<usize>], &mut Dice<'_>)) -> String {
    let (height, width) = dice.sides(["n", "m"], 1);
    let most = *dice.limits("a").end();
    let mask = dice.pick([0, 1, 3, most, most]);
    let mut values: Vec<_> = (1..height).map(|_| dice.below(most + 1) & mask).collect();
    values.push(values.iter().fold(0, |xor, value| xor ^ value));
    let mut rows: Vec<_> = values.into_iter().map(|value| vec![value; width]).collect();
    change(&mut rows, dice);

    let mut text = format!("{height} {width}");
    for (column, value) in rows.iter().flat_map(|row| row.iter().enumerate()) {
        write!(text, "{}{value}", if column == 0 { '\n' } else { ' ' })
            .expect("a string takes every write");
    }
    text + "\n"
}

/// The lowest bit, the highest, all of them, or any.
fn nonzero(dice: &mut Dice<'_>) -> usize {
    let most = *dice.limits("a").end();
    let any = 1 + dice.below(most);
    dice.pick([1, 1, most / 2 + 1, most, any])
}

/// Changes one cell, other than the first, in each of `count` rows, all by the same bits.
fn vary(rows: &mut [Vec<usize>], count: usize, dice: &mut Dice<'_>) {
    let (bits, first) = (nonzero(dice), dice.place(rows.len()));
    for row in
        (first..first + count.min(rows.len())).map(|row| row % rows.len()).collect::<Vec<_>>()
    {
        if let others @ 1.. = rows[row].len() - 1 {
            rows[row][1 + dice.place(others)] ^= bits;
        }
    }
}

fn only_first_column_works(rows: &mut [Vec<usize>], dice: &mut Dice<'_>) {
    rows[dice.place(rows.len())][0] ^= nonzero(dice);
}

fn first_column_cancels(rows: &mut [Vec<usize>], dice: &mut Dice<'_>) {
    let count = dice.pick([2, 3, 4, *dice.limits("a").end() + 1]);
    rows.iter_mut().flat_map(|row| &mut row[1..]).for_each(|value| *value = dice.below(count));
}

fn constant_rows_differ(rows: &mut [Vec<usize>], dice: &mut Dice<'_>) {
    let bits = nonzero(dice);
    rows[dice.place(rows.len())].iter_mut().for_each(|value| *value ^= bits);
}
