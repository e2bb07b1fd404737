//! The passes that make values plainer and leave the shape alone.

use std::ops::Range;

use super::members::editable;
use super::order::{rank, reducible};
use super::shrinker::{Shrinker, halvings};
use crate::input::{Cell, Input};
use crate::schema::{Schema, VarId};

/// How many different values still get replaced one by one.
const FEW_VALUES: usize = 10;

/// All the contents of a kind together, and then each on its own.
fn groups(schema: &Schema, belong_together: impl Fn(VarId, VarId) -> bool) -> Vec<Vec<VarId>> {
    let group_of =
        |var| editable(schema).filter(|&other| belong_together(var, other)).collect::<Vec<_>>();
    let is_led_by = |(var, group): &(VarId, Vec<VarId>)| group.len() > 1 && group[0] == *var;
    let joint =
        editable(schema).map(|var| (var, group_of(var))).filter(is_led_by).map(|(_, group)| group);
    joint.chain(editable(schema).map(|var| vec![var])).collect()
}

/// Variables whose values may be compared: those of one type, and those of one range.
fn alike(schema: &Schema) -> Vec<Vec<VarId>> {
    let vars = &schema.vars;
    let same_type = |a: VarId, b: VarId| vars[a].pattern().is_some() == vars[b].pattern().is_some();
    let mut all = groups(schema, |a, b| same_type(a, b) && vars[a].range == vars[b].range);
    let wider: Vec<_> =
        groups(schema, same_type).into_iter().filter(|group| !all.contains(group)).collect();
    all.splice(..0, wider);
    all
}

/// The different values in a group, simplest first.
fn values_in(shrinker: &Shrinker, group: &[VarId]) -> Vec<i128> {
    let mut values: Vec<_> =
        group.iter().flat_map(|&var| shrinker.best.columns[var].iter()).collect();
    values.dedup();
    values.sort_unstable_by_key(|&value| (rank(&shrinker.schema.vars[group[0]], value), value));
    values.dedup();
    values
}

fn map_all(shrinker: &mut Shrinker, group: &[VarId], change: impl Fn(i128) -> i128) -> bool {
    let vars = &shrinker.schema.vars;
    shrinker.edit(|input| {
        for &var in group {
            let column = &mut input.columns[var];
            column.update(0..column.len(), |value| vars[var].range.nearest(change(value)));
        }
    })
}

/// Sets everything to the simplest value, then halves, quarters, and so on down to single values.
pub(super) fn flatten_runs(shrinker: &mut Shrinker) {
    let vars = &shrinker.schema.vars;
    for group in groups(shrinker.schema, |a, b| vars[a].level == vars[b].level) {
        let count = shrinker.best.columns[group[0]].len();
        let is_flat = |input: &Input, cells: &Range<usize>| {
            group.iter().all(|&var| {
                input.columns[var].slice(cells.clone()).all(|value| value == vars[var].simplest())
            })
        };
        for length in
            [count.max(1)].into_iter().chain(halvings(count as i128).map(|length| length as usize))
        {
            shrinker.reset_budget();
            for cells in (0..count).step_by(length).map(|start| start..count.min(start + length)) {
                if shrinker.over_budget() {
                    break;
                }
                if !is_flat(&shrinker.best, &cells) {
                    shrinker.edit(|input| {
                        group.iter().for_each(|&var| {
                            input.columns[var].update(cells.clone(), |_| vars[var].simplest())
                        });
                    });
                }
            }
            // In a large input, shorter runs are too many to try once the long ones fail.
            if shrinker.over_budget() && !shrinker.is_small() {
                break;
            }
        }
    }
}

/// Lowers all numbers in one go, in ways that keep their order, their differences or their bits.
pub(super) fn scale_down(shrinker: &mut Shrinker) {
    let vars = &shrinker.schema.vars;
    for group in alike(shrinker.schema).iter().filter(|group| vars[group[0]].pattern().is_none()) {
        shrinker.reset_budget();
        let simplest = group.iter().map(|&var| vars[var].simplest()).min().unwrap_or(0);
        let mut values = values_in(shrinker, group);
        if values.iter().all(|&value| value == simplest) {
            continue;
        }
        values.push(simplest);
        values.sort_unstable();
        values.dedup();
        let place = |value: i128| values.partition_point(|&other| other < value) as i128;
        map_all(shrinker, group, |value| simplest + place(value) - place(simplest));

        let nearest = values_in(shrinker, group)[0] - simplest;
        map_all(shrinker, group, |value| value - nearest);
        for divisor in [1 << 16, 16, 2] {
            while map_all(shrinker, group, |value| value / divisor) {}
        }
        map_all(shrinker, group, i128::abs);
        if !shrinker.is_small() {
            continue;
        }
        for by in [2, 1] {
            map_all(shrinker, group, |value| value - by * nearest.signum());
        }
        let bits = values_in(shrinker, group).iter().fold(0, |bits, value| bits | value.abs());
        for bit in halvings(bits + 1).filter(|bit| bits & bit != 0) {
            map_all(shrinker, group, |value| value.signum() * (value.abs() & !bit));
        }
    }
}

/// Replaces a value with a simpler one wherever it occurs, or else swaps the two.
pub(super) fn replace_everywhere(shrinker: &mut Shrinker) {
    for group in alike(shrinker.schema) {
        shrinker.reset_budget();
        let about = &shrinker.schema.vars[group[0]];
        let values = values_in(shrinker, &group);
        if values.len() > FEW_VALUES {
            continue;
        }
        for (index, &old) in values.iter().enumerate() {
            let plain = |index: usize| {
                about
                    .pattern()
                    .map_or(about.simplest() + index as i128, |pattern| pattern.alphabet.nth(index))
            };
            let mut simpler = [0, 1, index]
                .map(plain)
                .into_iter()
                .filter(|&new| rank(about, new) < rank(about, old));
            simpler.any(|new| {
                let swapped =
                    |value| if [old, new].contains(&value) { old ^ new ^ value } else { value };
                map_all(shrinker, &group, |value| if value == old { new } else { value })
                    || map_all(shrinker, &group, swapped)
            });
        }
    }
}

pub(super) fn lower_singles(shrinker: &mut Shrinker) {
    let all: Vec<_> = reducible(shrinker.schema, &shrinker.best).collect();
    for cells in all.chunk_by(|a, b| a.var == b.var) {
        shrinker.reset_budget();
        // In a large input, values that each shrink a little are not worth a try each.
        let most = if shrinker.is_small() { cells.len() } else { FEW_VALUES };
        cells.iter().take(most).for_each(|&cell| lower(shrinker, cell));
    }
}

fn lower(shrinker: &mut Shrinker, Cell { var, pass }: Cell) {
    let about = &shrinker.schema.vars[var];
    let value = shrinker.best.columns[var].at(pass);
    let set =
        |shrinker: &mut Shrinker, value| shrinker.edit(|input| input.columns[var].set(pass, value));
    if let Some(pattern) = about.pattern() {
        let index = pattern.alphabet.index_of(value);
        [0, 1, 2, index / 2, index - 1]
            .into_iter()
            .any(|to| to < index && set(shrinker, pattern.alphabet.nth(to)));
        return;
    }
    let simplest = about.simplest();
    let (sign, mut distance) = ((value - simplest).signum(), (value - simplest).abs());
    let is_small = shrinker.is_small();
    if sign < 0 && set(shrinker, simplest + distance) {
        return;
    }
    let mut move_to =
        |to: i128, from: i128| (0..from).contains(&to) && set(shrinker, simplest + sign * to);
    if [0, 1, 2].into_iter().any(|to| move_to(to, distance)) || !is_small {
        return;
    }
    // A search is worth its tries only if some step succeeds. Even steps keep the parity.
    let mut probes = [distance / 2, distance - 2, distance - 1].into_iter();
    let Some(reached) = probes.find(|&to| move_to(to, distance)) else {
        return;
    };
    distance = reached;
    for step in halvings(distance) {
        if move_to(distance - step, distance) {
            distance -= step;
        }
    }
}

/// Lowers one number while raising or lowering another as much, to keep a sum or a difference.
pub(super) fn move_amounts(shrinker: &mut Shrinker) {
    let vars = &shrinker.schema.vars;
    let is_amount = |&var: &VarId| vars[var].pattern().is_none() && !shrinker.schema.is_vertex(var);
    let numbers = editable(shrinker.schema).filter(is_amount);
    let cells_of =
        |var: VarId| (0..shrinker.best.columns[var].len()).map(move |pass| Cell { var, pass });
    let cells: Vec<_> = numbers.flat_map(cells_of).collect();
    for (index, &from) in cells.iter().enumerate() {
        if shrinker.best.columns[from.var].at(from.pass) == vars[from.var].simplest() {
            continue;
        }
        for (&to, sign) in cells[index + 1..].iter().flat_map(|to| [(to, 1), (to, -1)]) {
            let mut transfer = |divisor: i128| {
                shrinker.edit(|input| {
                    let [source, target] =
                        [from, to].map(|cell| input.columns[cell.var].at(cell.pass));
                    let excess = source - vars[from.var].simplest();
                    let amount = (excess + excess.signum() * (divisor - 1)) / divisor;
                    let reached = vars[to.var].range.nearest(target + sign * amount);
                    input.columns[from.var].set(from.pass, source - sign * (reached - target));
                    input.columns[to.var].set(to.pass, reached);
                })
            };
            if !transfer(1) {
                while transfer(2) {}
            }
        }
    }
}
