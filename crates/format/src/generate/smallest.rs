//! Lists the smallest inputs in full.

use rustc_hash::FxHashSet;

use super::builder::Builder;
use super::dependencies::Dependencies;
use super::plan::{Plan, ValueProfile};
use crate::bounds::Bounds;
use crate::check;
use crate::input::{Cell, Input, write};
use crate::random::Rng;
use crate::schema::{Interval, ROOT, Schema, VarId};
use crate::shrink::{self, ShrinkOutcome};

/// How far above their least values the sizes go, all together.
const EXCESS: usize = 4;
const MAX_PLANS: usize = 64;
/// How many inputs are built for each plan, to come upon the different branches of `either`.
const SAMPLES: usize = 8;
/// How many fillings of one shape still count as few.
const FILLINGS: usize = 700;
/// How many values are looked at in all. It keeps the list to a few milliseconds.
const EFFORT: usize = 60_000;

/// The smallest inputs, simplest first, starting from one of the least sizes.
pub(super) fn list(
    schema: &Schema,
    bounds: &Bounds,
    deps: &[Dependencies],
    first: Input,
    rng: &mut Rng,
) -> Vec<Input> {
    let mut tries = 0..EFFORT / (first.weight() + 1) + 2;
    let first = shrink::shrink(schema, first, &mut |_| {
        tries.next().map_or(ShrinkOutcome::Stop, |_| ShrinkOutcome::Fails)
    });
    let mut effort = first.weight();
    let mut found = vec![first];
    let mut shapes = FxHashSet::default();
    for plan in plans(schema) {
        for _ in 0..SAMPLES {
            if effort > EFFORT {
                break;
            }
            let mut builder = Builder::new(schema, bounds, deps, &plan, rng);
            let outcome = builder.build();
            effort += builder.input.weight() + 20;
            if outcome.is_ok() && shapes.insert(shape(schema, &builder.input)) {
                effort += fill_in_every_way(schema, bounds, builder.input, &mut found);
            }
        }
    }
    found.sort_by(|a, b| shrink::compare(schema, a, b));
    found.dedup();
    found
}

/// Adds each valid filling of a shape, if there are few. Gives the effort that it took.
fn fill_in_every_way(
    schema: &Schema,
    bounds: &Bounds,
    mut input: Input,
    found: &mut Vec<Input>,
) -> usize {
    let mut bounds = bounds.clone();
    for size in schema.sizes().filter(|&size| schema.vars[size].level == ROOT) {
        bounds.set(size, Interval::point(input.columns[size].at(0)));
    }
    let _ = bounds.narrow(schema, ROOT);
    let mut choices = Vec::new();
    let mut fillings = 1_usize;
    for var in schema.contents() {
        let values = representatives(schema, var, bounds.var(var));
        for pass in (0..input.columns[var].len()).filter(|_| values.len() > 1) {
            fillings *= values.len();
            if fillings > FILLINGS {
                return 0;
            }
            choices.push((Cell { var, pass }, values.clone()));
        }
    }
    fillings = fillings.min(EFFORT / (input.weight() + 1));
    for mut filling in 0..fillings {
        for (Cell { var, pass }, values) in &choices {
            input.columns[*var].set(*pass, values[filling % values.len()]);
            filling /= values.len();
        }
        if check::edited(schema, &input).is_ok() {
            found.push(input.clone());
        }
    }
    fillings * input.weight()
}

/// Plans for the least sizes, then for those that are one more in all, and so on.
fn plans(schema: &Schema) -> Vec<Plan> {
    let sizes: Vec<_> = schema.sizes().collect();
    // Each entry lists the sizes to raise by one, never in descending order.
    let mut raises = vec![Vec::new()];
    for next in 0..MAX_PLANS {
        let Some(raise) = raises.get(next).filter(|raise| raise.len() < EXCESS).cloned() else {
            break;
        };
        let later = sizes.iter().filter(|&size| raise.last().is_none_or(|last| size >= last));
        raises.extend(later.map(|&size| [&raise[..], &[size]].concat()));
    }
    let plan = |raise: &Vec<VarId>| {
        let mut plan = Plan::least(schema, ValueProfile::Uniform);
        raise.iter().for_each(|&size| plan.targets[size] += 1);
        plan
    };
    raises.iter().take(MAX_PLANS).map(plan).collect()
}

/// The text of an input with all its contents blanked.
fn shape(schema: &Schema, input: &Input) -> String {
    let mut blank = input.clone();
    for var in schema.contents() {
        blank.columns[var].update(0..input.columns[var].len(), |_| schema.vars[var].simplest());
    }
    write(schema, &blank)
}

/// All of a narrow range, or else its simplest values and its ends.
fn representatives(schema: &Schema, var: VarId, range: Interval) -> Vec<i128> {
    let mut values = match schema.vars[var].pattern() {
        Some(pattern) => {
            let count = pattern.alphabet.len().max(1);
            let indices = if count <= 6 { (0..count).collect() } else { vec![0, 1, count - 1] };
            indices.into_iter().map(|index| pattern.alphabet.nth(index)).collect()
        }
        None if range.count() <= 20 => (range.lo..=range.hi).collect(),
        None => {
            let simplest = range.simplest();
            let second = if range.lo == simplest { simplest + 2 } else { simplest - 1 };
            [simplest, simplest + 1, second, range.lo, range.hi]
                .map(|value| range.nearest(value))
                .to_vec()
        }
    };
    values.sort_unstable();
    values.dedup();
    values
}
