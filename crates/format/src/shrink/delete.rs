//! The passes that delete positions of axes.

use std::ops::Range;

use super::axis::{Axis, PointerPolicy};
use super::shrinker::{Shrinker, halvings};
use crate::schema::Schema;

/// Up to this size, a window slides by one position at a time.
const SHORT: i128 = 12;
/// How many tests or strings in a row may fail to shrink in a large input.
const MAX_MISSES: usize = 3;

/// Outer axes first, and lists before what they point into: the fewer pointers, the freer an axis.
fn axes(schema: &Schema) -> Vec<Axis<'_>> {
    let mut axes: Vec<_> = schema.sizes().map(|size| Axis::new(schema, size)).collect();
    axes.sort_by_key(|axis| {
        (schema.levels[schema.vars[axis.size].level].depth, axis.has_pointers())
    });
    axes
}

/// Deletes as much as may go, then halves, quarters, and so on down to single positions.
pub(super) fn ranges(shrinker: &mut Shrinker) {
    for axis in axes(shrinker.schema) {
        let mut misses = 0;
        for pass in 0..shrinker.best.columns[axis.size].len() {
            if room(shrinker, &axis, pass) > 0 {
                let gained = shrinker.gains_by(|shrinker| along(shrinker, &axis, pass));
                misses = if gained { 0 } else { misses + 1 };
            }
            if shrinker.is_stopped || (misses == MAX_MISSES && !shrinker.is_small()) {
                break;
            }
        }
    }
}

fn size(shrinker: &Shrinker, axis: &Axis, pass: usize) -> i128 {
    shrinker.best.columns[axis.size].get(pass).unwrap_or(0)
}

/// How many positions may go.
fn room(shrinker: &Shrinker, axis: &Axis, pass: usize) -> i128 {
    size(shrinker, axis, pass) - shrinker.schema.vars[axis.size].range.simplest().max(0)
}

fn along(shrinker: &mut Shrinker, axis: &Axis, pass: usize) {
    if !shrinker.schema.sets_length(axis.size) {
        shrinker.edit(|input| axis.close_gaps(input, pass));
    }
    let most = room(shrinker, axis, pass);
    let stride = axis.stride();
    for count in [most].into_iter().chain(halvings(most / stride).map(|steps| steps * stride)) {
        shrinker.reset_budget();
        let mut end = size(shrinker, axis, pass);
        while end > 0 && count <= room(shrinker, axis, pass) && !shrinker.over_budget() {
            let start = (end - count).max(0);
            let is_gone = delete(shrinker, axis, pass, start..start + count);
            let slides = !is_gone && start > 0 && count == 2 && size(shrinker, axis, pass) <= SHORT;
            end = if slides { end - 1 } else { start };
        }
    }
}

fn delete(shrinker: &mut Shrinker, axis: &Axis, pass: usize, cut: Range<i128>) -> bool {
    let mut policies = axis.policies().iter();
    policies.any(|&policy| shrinker.offer(|best| axis.delete(best, pass, cut.clone(), policy)))
}

/// Deletes each substring of a structured string, since its parts start at no regular offsets.
pub(super) fn substrings(shrinker: &mut Shrinker) {
    for axis in axes(shrinker.schema).iter().filter(|axis| axis.has_structure()) {
        for pass in 0..shrinker.best.columns[axis.size].len() {
            for count in (1..=room(shrinker, axis, pass)).rev() {
                shrinker.reset_budget();
                if (0..=size(shrinker, axis, pass) - count)
                    .any(|start| delete(shrinker, axis, pass, start..start + count))
                {
                    return;
                }
            }
        }
    }
}

/// Deletes two positions at once, of one axis or two: a pair of brackets, or a row and a column.
pub(super) fn pairs(shrinker: &mut Shrinker) {
    let axes = axes(shrinker.schema);
    let mut places = Vec::new();
    for axis in &axes {
        for pass in (0..shrinker.best.columns[axis.size].len())
            .filter(|&pass| room(shrinker, axis, pass) > 0)
        {
            places.extend((0..size(shrinker, axis, pass).min(SHORT)).map(|at| (axis, pass, at)));
        }
    }
    // The later one goes first, so that the earlier one is still where it was.
    for (index, &first) in places.iter().enumerate().rev() {
        for &second in places[..index].iter().rev() {
            let delete_both = |best: &_| {
                let delete = |input: &_, (axis, pass, at): (&Axis, _, _)| {
                    axis.delete(input, pass, at..at + 1, PointerPolicy::Merge)
                };
                let half = delete(best, first)
                    .filter(|half| second.1 < half.columns[second.0.size].len())?;
                delete(&half, second)
            };
            if shrinker.offer(delete_both) || shrinker.over_budget() {
                return;
            }
        }
    }
}
