//! Changes to an input, for exploring around a sample or a rare answer.
//!
//! Most keep much of the input as it is, so that a promise which only a validator knows of has a
//! good chance to survive them.

use rand::RngExt;
use rand::seq::{IndexedRandom, IteratorRandom};

use super::blocks::{copy_across, move_block, write_word};
use super::constants::Constants;
use super::magnitudes;
use super::related::{any_cell, relate, use_constant};
use crate::input::{Cell, Input, conform, follow_lists, reorder, transposed};
use crate::random::{Rng, one_of};
use crate::schema::Schema;
use crate::shrink::Axis;
use crate::{caps, check};

const ATTEMPTS: usize = 40;
/// Attempts at relating values in an input that is newly generated.
const RELATING_ATTEMPTS: usize = 3;
/// A mutation adds or deletes at most so many positions.
const LONGEST_STEP: i128 = 1024;
/// Past this weight, an input grows by single steps only.
const HEAVY: usize = 20_000;

pub(super) struct Mutator<'a> {
    pub(super) schema: &'a Schema,
    pub(super) constants: &'a Constants,
}

impl Mutator<'_> {
    pub(super) fn mutate(&self, input: &Input, rng: &mut Rng) -> Option<Input> {
        let first = self.first_valid(input, ATTEMPTS, rng, Self::any_edit)?;
        let second =
            rng.random_ratio(1, 4).then(|| self.first_valid(&first, ATTEMPTS, rng, Self::any_edit));
        Some(second.flatten().filter(|second| second != input).unwrap_or(first))
    }

    /// Relates a few values to others or to constants, as far as the rules allow.
    pub(super) fn add_relations(&self, input: Input, rng: &mut Rng) -> Input {
        let edit = |this: &Self, input: &Input, rng: &mut Rng| {
            let Self { schema, constants } = *this;
            let changed = match rng.random_range(0..8) {
                0 | 1 => use_constant(schema, constants, input, rng),
                2 | 3 => copy_across(schema, input, rng),
                4..7 => write_word(schema, constants, input, rng),
                _ => None,
            };
            changed.or_else(|| relate(schema, constants, input, rng))
        };
        (0..one_of(&[1, 1, 2, 3], rng)).fold(input, |input, _| {
            self.first_valid(&input, RELATING_ATTEMPTS, rng, edit).unwrap_or(input)
        })
    }

    fn first_valid(
        &self,
        input: &Input,
        attempts: usize,
        rng: &mut Rng,
        edit: impl Fn(&Self, &Input, &mut Rng) -> Option<Input>,
    ) -> Option<Input> {
        (0..attempts.min(caps::WEIGHT / (input.weight() + 1) + 1)).find_map(|_| {
            let mut changed = edit(self, input, rng)?;
            conform(self.schema, &mut changed);
            follow_lists(self.schema, input, &mut changed, |passes| rng.random_range(passes));
            (changed != *input && check::edited(self.schema, &changed).is_ok()).then_some(changed)
        })
    }

    fn any_edit(&self, input: &Input, rng: &mut Rng) -> Option<Input> {
        let Self { schema, constants } = *self;
        match rng.random_range(0..22) {
            0..6 => self.change_value(input, rng),
            6..8 => relate(schema, constants, input, rng),
            8 => use_constant(schema, constants, input, rng),
            9 => self.swap_values(input, rng),
            10..12 => self.move_passes(input, rng),
            12..15 => move_block(schema, input, rng),
            15 => {
                let grids =
                    (0..schema.levels.len()).filter(|&level| schema.levels[level].depth >= 2);
                transposed(schema, input, grids.choose(rng)?)
            }
            16 => copy_across(schema, input, rng),
            17 => write_word(schema, constants, input, rng),
            _ => self.resize(input, rng),
        }
    }

    fn change_value(&self, input: &Input, rng: &mut Rng) -> Option<Input> {
        let Cell { var, pass } = any_cell(input, self.schema.contents().choose(rng)?, rng)?;
        let (about, column) = (&self.schema.vars[var], &input.columns[var]);
        let (old, other, range) =
            (column.at(pass), column.at(any_cell(input, var, rng)?.pass), about.range);
        let value = match about.pattern() {
            Some(_) => one_of(&[about.draw(rng), other], rng),
            None if rng.random_ratio(3, 4) => {
                one_of(&[old - 1, old + 1, old - 2, old + 2, -old, old * 2, other], rng)
            }
            None => {
                let [any, special] =
                    [magnitudes::of_any_length, magnitudes::special].map(|draw| draw(range, rng));
                one_of(&[range.simplest(), range.lo, range.hi, about.draw(rng), any, special], rng)
            }
        };
        let mut changed = input.clone();
        changed.columns[var].set(pass, value);
        Some(changed)
    }

    fn swap_values(&self, input: &Input, rng: &mut Rng) -> Option<Input> {
        let var = self.schema.contents().choose(rng)?;
        let mut changed = input.clone();
        changed.columns[var].swap(any_cell(input, var, rng)?.pass, any_cell(input, var, rng)?.pass);
        Some(changed)
    }

    /// Swaps two passes, or moves or reverses a stretch of them, with all that they hold.
    fn move_passes(&self, input: &Input, rng: &mut Rng) -> Option<Input> {
        let level = (1..self.schema.levels.len()).choose(rng)?;
        let lengths = (0..input.run_count(level)).map(|run| input.run(level, run).len());
        let longest = lengths.max().filter(|&longest| longest > 1)?;
        let [a, b] = [(); 2].map(|()| rng.random_range(0..longest));
        let way = rng.random_range(0..5);
        reorder(self.schema, input, level, |run| match (run.get_mut(a.min(b)..=a.max(b)), way) {
            (Some(part), 0) => part.rotate_left(1),
            (Some(part), 1) => part.rotate_right(1),
            (Some(part), 2) => part.reverse(),
            (Some(part), _) => part.swap(0, a.abs_diff(b)),
            (None, _) => {}
        })
    }

    /// Deletes or repeats positions of an axis, often at one of its ends.
    fn resize(&self, input: &Input, rng: &mut Rng) -> Option<Input> {
        let axis = Axis::new(self.schema, self.schema.sizes().choose(rng)?);
        let Cell { var, pass } = any_cell(input, axis.size, rng)?;
        let (size, range) = (input.columns[var].at(pass), self.schema.vars[var].range);
        let reach = if input.weight() > HEAVY { 2 } else { LONGEST_STEP };
        let wanted = match rng.random_range(0..8) {
            0 => rng.random_range(range.lo..=size),
            1 => size + rng.random_range(0..=size.abs()),
            2 if let Some(&constant) =
                self.constants.between(var, size - reach, size + reach).choose(rng) =>
            {
                constant
            }
            _ => size + one_of(&[-2, -1, -1, 1, 1, 2], rng) * axis.stride().min(reach),
        };
        let change = (range.nearest(wanted) - size).clamp(-reach, reach);
        // Repeating one position pads a grid with its border, and repeating several copies a block.
        let length = if change > 0 && rng.random() { 1 } else { change.abs().min(size).max(1) };
        let last = (size - length).max(0);
        let start = one_of(&[0, last, rng.random_range(0..=last), rng.random_range(0..=last)], rng);
        match change {
            0 => None,
            1.. => axis.grow(input, pass, start..start + length, change),
            _ => axis.delete(input, pass, start..start + length, one_of(axis.policies(), rng)),
        }
    }
}
