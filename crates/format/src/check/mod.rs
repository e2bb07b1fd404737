//! Checks values against the rules. Reading, generating and shrinking all end here.

mod comparisons;
mod graph;
mod strings;

use std::cmp::Ordering;
use std::hash::{Hash, Hasher};

use rustc_hash::{FxHashSet, FxHasher};
use twotone_text::quote;

pub(crate) use graph::Components;

use crate::input::{self, Cell, Cursor, Input, show};
use crate::schema::{Distinct, Expr, LevelId, Origin, Schema, Sorted, Span, VarId, letter};

/// A broken rule.
#[derive(Debug)]
pub(crate) struct Violation {
    pub(crate) rule: Span,
    /// What breaks it, as the subject of a sentence.
    pub(crate) finding: String,
    /// The value to point at.
    pub(crate) cell: Option<Cell>,
    pub(crate) help: Option<&'static str>,
}

impl Violation {
    fn new(rule: Span, finding: String, cell: Option<Cell>) -> Self {
        Self { rule, finding, cell, help: None }
    }
}

type Checked = Result<(), Violation>;

/// Checks values that were read.
pub(crate) fn rules(schema: &Schema, input: &Input) -> Checked {
    let cursor = &mut Cursor::new(schema);
    let mut written = schema.tests.iter().filter(|test| test.origin == Origin::Written);
    written.try_for_each(|test| comparisons::check(schema, input, cursor, test))?;
    (0..schema.vars.len()).try_for_each(|var| strings::check(schema, input, cursor, var))?;
    schema.sorteds.iter().try_for_each(|rule| sorted(schema, input, rule))?;
    schema.distincts.iter().try_for_each(|rule| distinct(schema, input, rule))?;
    schema.graphs.iter().try_for_each(|rule| graph::check(schema, input, cursor, rule))
}

/// Checks what can be checked of an input that was read only in part.
pub(crate) fn so_far(schema: &Schema, input: &Input) -> Checked {
    let cursor = &mut Cursor::new(schema);
    let needs_all = |part: &Expr| matches!(part, Expr::Total(_) | Expr::SameText(..));
    let tests = schema.tests.iter().filter(|test| test.origin == Origin::Written);
    let mut local = tests.filter(|test| !test.any(needs_all) && test.spares.is_empty());
    local.try_for_each(|test| comparisons::check(schema, input, cursor, test))
}

/// Checks values that were made or edited, which must also survive being written and read.
pub(crate) fn made(schema: &Schema, input: &Input) -> Checked {
    rules(schema, input)?;
    let reads_back = || input::read_unchecked(schema, &input::write(schema, input));
    match schema.ambiguity {
        Some(span) if reads_back().as_ref() != Some(input) => {
            Err(Violation::new(span, "text that reads back differently".to_owned(), None))
        }
        _ => Ok(()),
    }
}

/// A number or a whole string, as a message shows it.
fn show_whole(schema: &Schema, input: &Input, var: VarId, pass: usize) -> String {
    match schema.vars[var].pattern() {
        Some(_) => quote(&input.whole(schema, var, pass).map(letter).collect::<String>()),
        None => show(schema, var, input.columns[var].at(pass)),
    }
}

/// A number, or the start of a string.
fn cell_of(schema: &Schema, input: &Input, var: VarId, pass: usize) -> Option<Cell> {
    let mut passes = input.within(schema, schema.vars[var].level, schema.holder(var), pass);
    passes.next().map(|pass| Cell { var, pass })
}

/// Advises on the likeliest slip, when two passes that clash lie in different runs.
fn across_runs(input: &Input, level: LevelId, passes: [usize; 2]) -> Option<&'static str> {
    (input.parent_pass(level, passes[0]) != input.parent_pass(level, passes[1])).then_some(
        "if the rule is meant for each pass of a block, move it under a `where` inside that block",
    )
}

fn sorted(schema: &Schema, input: &Input, rule: &Sorted) -> Checked {
    let (var, level) = (rule.var, schema.holder(rule.var));
    for scope_pass in 0..input.passes(rule.scope) {
        let is_misplaced = |&pass: &usize| rule.order(schema, input, pass - 1, pass).is_gt();
        if let Some(pass) =
            input.within(schema, level, rule.scope, scope_pass).skip(1).find(is_misplaced)
        {
            let [before, here] = [pass - 1, pass].map(|pass| show_whole(schema, input, var, pass));
            let finding = format!("{} = {here} after {before}", schema.vars[var].name);
            let violation = Violation::new(rule.span, finding, cell_of(schema, input, var, pass));
            return Err(Violation {
                help: across_runs(input, level, [pass - 1, pass]),
                ..violation
            });
        }
    }
    Ok(())
}

impl Sorted {
    /// How two passes compare in the order that this rule asks for.
    pub(crate) fn order(&self, schema: &Schema, input: &Input, a: usize, b: usize) -> Ordering {
        let order = match schema.vars[self.var].pattern() {
            Some(_) => input.whole(schema, self.var, a).cmp(input.whole(schema, self.var, b)),
            None => input.columns[self.var].at(a).cmp(&input.columns[self.var].at(b)),
        };
        if self.descending { order.reverse() } else { order }
    }
}

fn distinct(schema: &Schema, input: &Input, rule: &Distinct) -> Checked {
    let same = |a, b| {
        rule.vars.iter().all(|&var| input.whole(schema, var, a).eq(input.whole(schema, var, b)))
    };
    for scope_pass in 0..input.passes(rule.scope) {
        let passes = input.within(schema, rule.level, rule.scope, scope_pass);
        let mut seen = FxHashSet::with_capacity_and_hasher(passes.len(), Default::default());
        for pass in passes.clone() {
            if !seen.insert(fingerprint(schema, input, &rule.vars, pass))
                && let Some(earlier) = (passes.start..pass).find(|&earlier| same(earlier, pass))
            {
                let name = |&var: &VarId| {
                    format!("{} = {}", schema.vars[var].name, show_whole(schema, input, var, pass))
                };
                let tuple: Vec<_> = rule.vars.iter().map(name).collect();
                let finding = format!("a second {}", tuple.join(", "));
                let violation =
                    Violation::new(rule.span, finding, cell_of(schema, input, rule.vars[0], pass));
                return Err(Violation {
                    help: across_runs(input, rule.level, [earlier, pass]),
                    ..violation
                });
            }
        }
    }
    Ok(())
}

/// A hash of what `vars` hold in one pass.
pub(crate) fn fingerprint(schema: &Schema, input: &Input, vars: &[VarId], pass: usize) -> u64 {
    let mut hasher = FxHasher::default();
    for &var in vars {
        match schema.vars[var].pattern() {
            Some(_) => {
                input.whole(schema, var, pass).chain([-1]).for_each(|code| code.hash(&mut hasher))
            }
            None => input.columns[var].at(pass).hash(&mut hasher),
        }
    }
    hasher.finish()
}
