//! The rules that are met once all values are there: order, and rules about positions.

use std::cmp::{Ordering, Reverse};
use std::ops::Range;

use rand::RngExt;

use super::builder::{Builder, Built};
use crate::bounds::Conflict;
use crate::caps;
use crate::input::{Cell, Cursor, conform, reorder};
use crate::schema::{Comparison, Expr, Sorted, Test, VarId, code};

/// Repairing one rule can break another, so all are gone through again.
const ROUNDS: usize = 4;
/// How many random values are tried in a cell.
const DRAWS: usize = 12;

impl Builder<'_> {
    pub(super) fn sort(&mut self) {
        let schema = self.schema;
        for (index, rule) in schema.sorteds.iter().enumerate() {
            let level = schema.value_level(rule.var);
            let is_first = schema.sorteds[..index]
                .iter()
                .all(|earlier| schema.value_level(earlier.var) != level);
            if is_first && !self.stands_alone(rule) {
                let input = &self.input;
                let sorted = reorder(schema, input, level, |run| {
                    run.sort_by(|&a, &b| rule.order(schema, input, a, b))
                });
                self.input = sorted.unwrap_or_else(|| input.clone());
                conform(schema, &mut self.input);
            } else if schema.vars[rule.var].is_content()
                && schema.vars[rule.var].pattern().is_none()
            {
                self.sort_column(rule);
            }
        }
    }

    /// Whether the sorted values can move without taking the rest of their pass along.
    fn stands_alone(&self, rule: &Sorted) -> bool {
        let (schema, var) = (self.schema, rule.var);
        schema.vars[var].pattern().is_none()
            && !self.deps[schema.vars[var].level].dependent.contains(&var)
            && !schema.distincts.iter().any(|rule| rule.vars.len() > 1 && rule.vars.contains(&var))
            && !schema.is_vertex(var)
    }

    fn sort_column(&mut self, rule: &Sorted) {
        for scope_pass in 0..self.input.passes(rule.scope) {
            let cells = self.input.cells(self.schema, rule.var, rule.scope, scope_pass);
            let column = &mut self.input.columns[rule.var];
            let mut values: Vec<_> = column.slice(cells.clone()).collect();
            values.sort_unstable();
            if rule.descending {
                values.reverse();
            }
            column.write(cells.start, values);
        }
    }

    pub(super) fn repair(&mut self) -> Built {
        let schema = self.schema;
        let uses_outer_total = |test: &Test| {
            test.any(
                |part| matches!(*part, Expr::Total(id) if schema.totals[id].scope != test.level),
            )
        };
        let is_open = |test: &&Test| {
            // The values of members are chosen afterwards.
            (schema.needs_repair(test) || uses_outer_total(test))
                && !schema.members.iter().any(|member| test.uses(member.var))
        };
        for _ in 0..ROUNDS {
            let fuel_before = self.fuel;
            for test in schema.tests.iter().filter(is_open) {
                self.cursor = Cursor::new(schema);
                for pass in 0..self.input.passes(test.level) {
                    self.cursor.seek(&self.input, test.level, pass);
                    while self.cursor.breaks(&self.input, test) {
                        let scanned = test.free_indices.first().map(|&at| self.input.passes(at));
                        self.use_fuel(scanned.unwrap_or(0).isqrt() + 1, test.span)?;
                        self.repair_here(test)?;
                    }
                }
            }
            if self.fuel == fuel_before {
                break;
            }
        }
        Ok(())
    }

    /// Changes one of the cells that the test sees, the latest if that will do.
    fn repair_here(&mut self, test: &Test) -> Built {
        let mut cells = Vec::new();
        let mut hints = Vec::new();
        for side in test.sides() {
            side.walk(&mut |part| {
                cells.extend(self.cursor.cell(&self.input, part));
                if let Expr::Numeral(var) = *part {
                    cells.extend(self.digits(var).last().map(|pass| Cell { var, pass }));
                }
            });
            hints.extend(self.cursor.eval(&self.input, side).ok());
        }
        cells.retain(|cell| self.schema.vars[cell.var].is_content());
        cells.sort_unstable_by_key(|cell| Reverse((cell.var, cell.pass)));
        for cell in cells {
            let near = [0, 1, -1]
                .into_iter()
                .flat_map(|by| hints.iter().map(move |hint| hint.saturating_add(by)));
            // A value from elsewhere in the column keeps the style, and likely the other rules.
            let borrowed = self.value_from_run(cell);
            if [borrowed].into_iter().chain(near).any(|value| self.try_value(test, cell, value)) {
                return Ok(());
            }
            for _ in 0..DRAWS {
                let values = [self.value_from_run(cell), self.schema.vars[cell.var].draw(self.rng)];
                if values.into_iter().any(|value| self.try_value(test, cell, value)) {
                    return Ok(());
                }
            }
        }
        if self.copy_bound(test) { Ok(()) } else { Err(Conflict(test.span)) }
    }

    /// The cells of the current value of a long number.
    fn digits(&self, var: VarId) -> Range<usize> {
        self.cursor.run(&self.input, self.schema.vars[var].level)
    }

    /// Gives a long number the value of its bound, if that has as many digits.
    fn copy_bound(&mut self, test: &Test) -> bool {
        test.single().into_iter().flat_map(Comparison::both_ways).any(|(side, cmp, bound)| {
            let Expr::Numeral(var) = *side else { return false };
            let step = if cmp.accepts(Ordering::Equal) {
                0
            } else {
                cmp.direction().map_or(1, |side| side as i128)
            };
            let value = self.cursor.eval_exact(
                &self.input,
                &(bound.clone() + Expr::Const(step)),
                caps::POWER_BITS,
            );
            let cells = self.digits(var);
            let text = value
                .ok()
                .and_then(|value| value.to_decimal())
                .filter(|text| text.len() == cells.len());
            text.map(|text| self.input.columns[var].write(cells.start, text.chars().map(code)))
                .is_some()
        })
    }

    fn value_from_run(&mut self, cell: Cell) -> i128 {
        let level = self.schema.vars[cell.var].level;
        let run = self.input.run(level, self.input.parent_pass(level, cell.pass));
        self.input.columns[cell.var].at(self.rng.random_range(run))
    }

    /// Puts `value` in the cell if the test then holds. Among distinct values, it swaps instead.
    fn try_value(&mut self, test: &Test, Cell { var, pass }: Cell, value: i128) -> bool {
        let old = self.input.columns[var].at(pass);
        if value == old || !self.schema.vars[var].admits(value) {
            return false;
        }
        if self.schema.vars[var].is_numeral() {
            let digits = self.digits(var);
            let is_leading_zero = value == code('0') && pass == digits.start && digits.len() > 1;
            if is_leading_zero || [old, value].contains(&code('-')) {
                return false;
            }
        }
        self.input.columns[var].set(pass, value);
        let holds = self.cursor.holds(&self.input, test);
        if !holds {
            self.input.columns[var].set(pass, old);
        } else if self.schema.is_distinct(var) {
            let level = self.schema.vars[var].level;
            let mut run = self.input.run(level, self.input.parent_pass(level, pass));
            self.fuel = self.fuel.saturating_sub(run.len() / 16);
            let column = &mut self.input.columns[var];
            if let Some(twin) = run.find(|&other| other != pass && column.at(other) == value) {
                column.set(twin, old);
            }
        }
        holds
    }
}
