//! The passes that move values around and change none.

use super::members::editable;
use super::order::rank;
use super::shrinker::{SMALL, Shrinker};
use crate::input::{reorder, transposed};

/// Puts the lower end of each undirected edge first.
pub(super) fn turn_edges(shrinker: &mut Shrinker) {
    for graph in shrinker.schema.graphs.iter().filter(|graph| !graph.traits.directed) {
        shrinker.edit(|input| {
            for pass in 0..input.passes(graph.level) {
                let [u, v] = graph.ends.map(|end| input.columns[end].at(pass));
                input.columns[graph.ends[0]].set(pass, u.min(v));
                input.columns[graph.ends[1]].set(pass, u.max(v));
            }
        });
    }
}

/// Sorts the passes of each level.
pub(super) fn sort(shrinker: &mut Shrinker) {
    let schema = shrinker.schema;
    for level in 1..schema.levels.len() {
        shrinker.reset_budget();
        shrinker.offer(|best| {
            let inner = || {
                (0..schema.vars.len())
                    .filter(|&var| schema.is_within(schema.vars[var].level, level))
            };
            let ranks = |pass| {
                inner().flat_map(move |var| {
                    let cells = best.cells(schema, var, level, pass);
                    best.columns[var].slice(cells).map(move |value| rank(&schema.vars[var], value))
                })
            };
            reorder(schema, best, level, |run| run.sort_by(|&a, &b| ranks(a).cmp(ranks(b))))
        });
    }
}

/// Swaps neighbouring values, and neighbouring passes, which may free the other passes again.
pub(super) fn swap_neighbours(shrinker: &mut Shrinker) {
    let schema = shrinker.schema;
    for level in 1..schema.levels.len() {
        for at in 1..shrinker.best.passes(level).min(SMALL) {
            let swap = |run: &mut [usize]| {
                if at < run.len() {
                    run.swap(at - 1, at);
                }
            };
            shrinker.offer(|best| reorder(schema, best, level, swap));
        }
    }
    for var in editable(schema) {
        for at in 1..shrinker.best.columns[var].len() {
            shrinker.edit(|input| input.columns[var].swap(at - 1, at));
        }
    }
}

/// Turns each grid on its side. No deletion can make one row of one column.
pub(super) fn transpose(shrinker: &mut Shrinker) {
    let schema = shrinker.schema;
    for cells in (1..schema.levels.len()).filter(|&level| schema.levels[level].depth >= 2) {
        shrinker.offer(|best| transposed(schema, best, cells));
    }
}
