//! The rules that are met once all values are there: order, and rules about positions.

use std::cmp::Reverse;

use rand::RngExt;

use super::builder::{Builder, Built};
use crate::bounds::Conflict;
use crate::input::{Cell, Cursor, reorder};
use crate::schema::{Expr, Sorted, Test};

/// Mending one rule can break another, so all are gone through again.
const ROUNDS: usize = 4;
/// How many random values are tried in a cell.
const DRAWS: usize = 12;

impl Builder<'_> {
    pub(super) fn sort(&mut self) {
        let schema = self.schema;
        for (index, rule) in schema.sorteds.iter().enumerate() {
            let level = schema.holder(rule.var);
            let is_first =
                schema.sorteds[..index].iter().all(|earlier| schema.holder(earlier.var) != level);
            if is_first && !self.stands_alone(rule) {
                let input = &self.input;
                let sorted = reorder(schema, input, level, |run| {
                    run.sort_by(|&a, &b| rule.order(schema, input, a, b))
                });
                self.input = sorted.unwrap_or_else(|| input.clone());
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
            && !self.generator.ties[schema.vars[var].level].tied.contains(&var)
            && !schema.distincts.iter().any(|rule| rule.vars.len() > 1 && rule.vars.contains(&var))
            && !schema.is_vertex(var)
    }

    fn sort_column(&mut self, rule: &Sorted) {
        for scope_pass in 0..self.input.passes(rule.scope) {
            let cells = self.input.within(
                self.schema,
                self.schema.vars[rule.var].level,
                rule.scope,
                scope_pass,
            );
            let column = &mut self.input.columns[rule.var];
            let mut values: Vec<_> = column.slice(cells.clone()).collect();
            values.sort_unstable();
            if rule.descending {
                values.reverse();
            }
            cells.zip(values).for_each(|(cell, value)| column.set(cell, value));
        }
    }

    pub(super) fn mend(&mut self) -> Built {
        let schema = self.schema;
        let uses_outer_total = |test: &Test| {
            test.any(
                |part| matches!(*part, Expr::Total(id) if schema.totals[id].scope != test.level),
            )
        };
        let is_open = |test: &&Test| test.needs_mending(schema) || uses_outer_total(test);
        for _ in 0..ROUNDS {
            let fuel_before = self.fuel;
            for test in schema.tests.iter().filter(is_open) {
                self.cursor = Cursor::new(schema);
                for pass in 0..self.input.passes(test.level) {
                    self.cursor.seek(&self.input, test.level, pass);
                    while self.cursor.breaks(&self.input, test) {
                        self.burn(
                            if test.spares.is_empty() {
                                1
                            } else {
                                self.input.passes(test.spares[0]).isqrt() + 1
                            },
                            test.span,
                        )?;
                        self.mend_here(test)?;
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
    fn mend_here(&mut self, test: &Test) -> Built {
        let mut cells = Vec::new();
        let mut hints = Vec::new();
        for side in test.sides() {
            side.walk(&mut |part| cells.extend(self.cursor.cell(&self.input, part)));
            hints.extend(self.cursor.eval(&self.input, side).ok());
        }
        cells.retain(|cell| self.schema.vars[cell.var].is_content());
        cells.sort_unstable_by_key(|cell| Reverse((cell.var, cell.pass)));
        for cell in cells {
            let near = [0, 1, -1]
                .into_iter()
                .flat_map(|by| hints.iter().map(move |hint| hint.saturating_add(by)));
            // A value from elsewhere in the column keeps the style, and likely the other rules.
            let borrowed = self.borrow_for(cell);
            if [borrowed].into_iter().chain(near).any(|value| self.try_value(test, cell, value)) {
                return Ok(());
            }
            for _ in 0..DRAWS {
                let values = [self.borrow_for(cell), self.schema.vars[cell.var].draw(self.rng)];
                if values.into_iter().any(|value| self.try_value(test, cell, value)) {
                    return Ok(());
                }
            }
        }
        Err(Conflict(test.span))
    }

    fn borrow_for(&mut self, cell: Cell) -> i128 {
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
