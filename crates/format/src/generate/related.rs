//! Edits that make a number equal to others, or to a constant. Independent draws rarely do.

use rand::RngExt;
use rand::seq::{IndexedRandom, IteratorRandom};

use super::constants::Constants;
use super::magnitudes;
use crate::input::{Cell, Input};
use crate::random::{Rng, one_of};
use crate::schema::{Interval, Kind, Op, Schema, VarId};

/// How many relations are drawn in search of one whose result is in range.
const DRAWS: usize = 6;

/// Gives one cell, or many cells of one variable, a constant, a neighbour of one, or a power or a
/// multiple of those.
pub(super) fn use_constant(
    schema: &Schema,
    constants: &Constants,
    input: &Input,
    rng: &mut Rng,
) -> Option<Input> {
    let var = schema.contents().filter(|&var| !constants.fitting(var).is_empty()).choose(rng)?;
    let Cell { pass, .. } = any_cell(input, var, rng)?;
    let palette = [(); 2].map(|()| {
        let constant = one_of(constants.fitting(var), rng);
        let larger = rng.random_ratio(1, 4).then(|| scaled(constant, schema.vars[var].range, rng));
        larger.flatten().unwrap_or(constant)
    });
    let mut changed = input.clone();
    let column = &mut changed.columns[var];
    match rng.random_range(0..4) {
        0 => column.update(0..column.len(), |old| one_of(&[old, palette[0], palette[1]], rng)),
        // Moving all values alike keeps their differences, on which a rare answer may rest.
        1 => {
            let shift = palette[0] - column.at(pass);
            column.update(0..column.len(), |old| schema.vars[var].range.nearest(old + shift));
        }
        _ => {}
    }
    column.set(pass, palette[0]);
    Some(changed)
}

/// A power or a multiple of `constant` in `range`, since it may be a base or a modulus.
fn scaled(constant: i128, range: Interval, rng: &mut Rng) -> Option<i128> {
    let most_power = range.hi.checked_ilog(constant)?;
    Some(match rng.random() {
        true => constant.pow(rng.random_range(1..=most_power)),
        false => constant * magnitudes::of_any_length(Interval::new(1, range.hi / constant), rng),
    })
}

/// Makes one number equal to another, or a sum, difference, product, quotient or multiple of
/// others, or off by one from that.
pub(super) fn relate(
    schema: &Schema,
    constants: &Constants,
    input: &Input,
    rng: &mut Rng,
) -> Option<Input> {
    let is_number =
        |&var: &VarId| matches!(schema.vars[var].kind, Kind::Number { .. } | Kind::Length);
    let numbers: Vec<_> = (0..schema.vars.len()).filter(is_number).collect();
    (0..DRAWS).find_map(|_| {
        let target = any_cell(input, schema.contents().filter(is_number).choose(rng)?, rng)?;
        let a = operand(schema, input, &numbers, &[target], rng)?;
        let b = operand(schema, input, &numbers, &[target, a], rng).unwrap_or(a);
        let value = |cell: Cell| input.columns[cell.var].at(cell.pass);
        let about = &schema.vars[target.var];
        let mut factors = None;
        let exact = match rng.random_range(0..10) {
            0 | 1 => value(a),
            2 => value(a) + value(b),
            3 => value(a) - value(b),
            4 => constants.any(rng).unwrap_or(about.range.hi).checked_sub(value(a))?,
            5 => Op::Div.apply(value(a), value(b))?,
            6 => value(target) - Op::Rem.apply(value(target), value(a))?,
            7 => sum_around(schema, input, a, rng)?,
            _ => match value(a)
                .checked_mul(value(b))
                .filter(|&product| about.range.contains(product))
            {
                Some(product) => product,
                None => {
                    let [first, second] =
                        *factors.insert(smaller_factors(schema, [a, b], about.range.hi, rng)?);
                    first * second
                }
            },
        };
        let related =
            exact.checked_add(one_of(&[-1, 0, 0, 0, 1], rng)).filter(|&it| about.admits(it))?;
        let mut changed = input.clone();
        for (cell, value) in
            [a, b].into_iter().zip(factors.into_iter().flatten()).chain([(target, related)])
        {
            changed.columns[cell.var].set(cell.pass, value);
        }
        Some(changed)
    })
}

pub(super) fn any_cell(input: &Input, var: VarId, rng: &mut Rng) -> Option<Cell> {
    let count = input.columns[var].len();
    (count > 0).then(|| Cell { var, pass: rng.random_range(0..count) })
}

/// A cell that is not `taken`, and often one beside the first of those.
fn operand(
    schema: &Schema,
    input: &Input,
    numbers: &[VarId],
    taken: &[Cell],
    rng: &mut Rng,
) -> Option<Cell> {
    (0..DRAWS).find_map(|_| {
        let (mut cell, first) = (any_cell(input, *numbers.choose(rng)?, rng)?, taken[0]);
        if schema.vars[cell.var].level == schema.vars[first.var].level && rng.random() {
            cell.pass = first.pass.saturating_sub(usize::from(cell.var == first.var));
        }
        (!taken.contains(&cell)).then_some(cell)
    })
}

/// The sum of the run that holds `cell`, or of its part before or after that cell.
fn sum_around(
    schema: &Schema,
    input: &Input,
    Cell { var, pass }: Cell,
    rng: &mut Rng,
) -> Option<i128> {
    let level = schema.vars[var].level;
    let run = input.run(level, input.parent_pass(level, pass));
    let (start, end) = (one_of(&[run.start, pass], rng), one_of(&[pass + 1, run.end], rng));
    input.columns[var].slice(start..end).try_fold(0, i128::checked_add)
}

/// New values for two cells, whose product is at most `most` and not far below it.
fn smaller_factors(
    schema: &Schema,
    cells: [Cell; 2],
    most: i128,
    rng: &mut Rng,
) -> Option<[i128; 2]> {
    let up_to = |cell: Cell, most| {
        let about = &schema.vars[cell.var];
        Some(about.range.meet(Interval::new(1, most)))
            .filter(|range| about.is_content() && !range.is_empty())
    };
    let first = magnitudes::of_any_length(up_to(cells[0], most)?, rng);
    Some([first, up_to(cells[1], most / first)?.draw(rng)])
}
