//! Meets the rules with `not`, by the least change that spoils a property.

use rand::RngExt;

use super::builder::Builder;
use crate::schema::{Negation, VarId};

impl Builder<'_> {
    /// The change may not do, or may break another rule. Then the attempt fails as any other does.
    pub(super) fn meet_negations(&mut self) {
        let schema = self.schema;
        for rule in &schema.negations {
            let (level, scope) = (rule.level(schema), rule.scope(schema));
            for scope_pass in 0..self.input.passes(scope) {
                let passes = self.input.within(schema, level, scope, scope_pass);
                if passes.len() < 2 || rule.holds(schema, &self.input, scope_pass) {
                    continue;
                }
                let first = self.rng.random_range(passes.start..passes.end - 1);
                // A copy beside the original keeps a list sorted.
                let end = if self.rng.random() { first + 2 } else { passes.end };
                let second = self.rng.random_range(first + 1..end);
                for &var in rule.vars().iter().filter(|&&var| schema.vars[var].is_content()) {
                    self.spoil(rule, var, [first, second]);
                }
            }
        }
    }

    /// Swaps two values to spoil an order, and else copies the first onto the second.
    fn spoil(&mut self, rule: &Negation, var: VarId, passes: [usize; 2]) {
        let level = rule.level(self.schema);
        let [first, second] = passes.map(|pass| self.input.cells(self.schema, var, level, pass));
        let column = &mut self.input.columns[var];
        for (from, to) in first.zip(second) {
            match rule {
                Negation::Sorted(_) => column.swap(from, to),
                _ => column.set(to, column.at(from)),
            }
        }
    }
}
