//! The one definition of "simpler".

use std::cmp::Ordering;

use super::members::editable;
use crate::input::{Cell, Input};
use crate::schema::{Schema, Var};

/// Fewer values first, then plainer values, then the plainer values earlier. It is a total order.
pub(crate) fn compare(schema: &Schema, a: &Input, b: &Input) -> Ordering {
    let total = |input| ranks(schema, input).fold(0, u128::saturating_add);
    let lengths = || {
        a.columns
            .iter()
            .zip(&b.columns)
            .map(|(a, b)| a.len().cmp(&b.len()))
            .find(|order| order.is_ne())
    };
    a.weight()
        .cmp(&b.weight())
        .then_with(|| total(a).cmp(&total(b)))
        .then_with(|| lengths().unwrap_or_else(|| ranks(schema, a).cmp(ranks(schema, b))))
}

fn ranks(schema: &Schema, input: &Input) -> impl Iterator<Item = u128> {
    let columns = schema.vars.iter().zip(&input.columns);
    columns.flat_map(|(var, column)| column.iter().map(move |value| rank(var, value)))
}

/// 0 for the simplest value of a variable. Numbers go on 1, -1, 2, and letters as in the pattern.
pub(super) fn rank(var: &Var, value: i128) -> u128 {
    match var.pattern() {
        Some(pattern) => 2 * pattern.alphabet.index_of(value) as u128,
        None => {
            let simplest = var.range.simplest();
            value.abs_diff(simplest).saturating_mul(2) | u128::from(value < simplest)
        }
    }
}

/// Every content cell that could be simpler.
pub(super) fn reducible(schema: &Schema, input: &Input) -> impl Iterator<Item = Cell> {
    editable(schema).flat_map(move |var| {
        let (values, simplest) =
            (input.columns[var].iter().enumerate(), schema.vars[var].simplest());
        values.filter(move |&(_, value)| value != simplest).map(move |(pass, _)| Cell { var, pass })
    })
}
