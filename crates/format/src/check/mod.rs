//! Checks values against the rules. Reading, generating and shrinking all end here.

mod comparisons;
mod graph;
mod patterns;
mod strings;
mod violation;

use std::cmp::Ordering;
use std::hash::{Hash, Hasher};
use std::ops::Range;

use rustc_hash::{FxHashSet, FxHasher};

use twotone_text::{Message, message};

pub(crate) use graph::Components;
use violation::{Checked, Violation, cell_of, show_whole};

use crate::input::{self, Cursor, Input};
use crate::schema::{
    Distinct, Expr, LevelId, Member, Negation, Origin, Schema, Sorted, VarId, code,
};

/// Reads an input and checks every rule.
pub(crate) fn read(schema: &Schema, text: &str) -> twotone_text::Result<Input> {
    let (input, error) = input::read(schema, text);
    // A size outside its limits explains the layout error that follows it, so it is reported first.
    let checked = if error.is_some() { partial(schema, &input) } else { rules(schema, &input) };
    checked.map_err(|violation| violation.locate(schema, text))?;
    error.map_or(Ok(input), Err)
}

fn rules(schema: &Schema, input: &Input) -> Checked {
    let cursor = &mut Cursor::new(schema);
    let mut written = schema.tests.iter().filter(|test| test.origin == Origin::Written);
    written.try_for_each(|test| comparisons::check(schema, input, cursor, test))?;
    (0..schema.vars.len()).try_for_each(|var| strings::check(schema, input, cursor, var))?;
    schema.members.iter().try_for_each(|rule| member(schema, input, rule))?;
    let all = |scope| 0..input.passes(scope);
    schema.sorteds.iter().try_for_each(|rule| sorted(schema, input, rule, all(rule.scope)))?;
    schema.distincts.iter().try_for_each(|rule| distinct(schema, input, rule, all(rule.scope)))?;
    schema.graphs.iter().try_for_each(|rule| {
        graph::check(schema, input, cursor, rule, 0..input.run_count(rule.level))
    })?;
    schema.negations.iter().try_for_each(|rule| negation(schema, input, rule))
}

/// Checks what can be checked of an input that was read only in part.
fn partial(schema: &Schema, input: &Input) -> Checked {
    let cursor = &mut Cursor::new(schema);
    let needs_all = |part: &Expr| {
        matches!(
            part,
            Expr::Total(_) | Expr::Numeral(_) | Expr::SameText(..) | Expr::Occurrences(..)
        )
    };
    let tests = schema.tests.iter().filter(|test| test.origin == Origin::Written);
    let mut local = tests.filter(|test| !test.any(needs_all) && test.free_indices.is_empty());
    local.try_for_each(|test| comparisons::check(schema, input, cursor, test))
}

/// Checks values that were made or edited, which must also survive being written and read.
pub(crate) fn edited(schema: &Schema, input: &Input) -> Checked {
    rules(schema, input)?;
    let read_back = || input::read(schema, &input::write(schema, input));
    match schema.ambiguity {
        Some(span) if !matches!(read_back(), (again, None) if again == *input) => {
            Err(Violation::new(
                span,
                message!("text that reads back differently", "다시 읽으면 달라지는 텍스트"),
                None,
            ))
        }
        _ => Ok(()),
    }
}

/// Advises on the likeliest slip, when two passes that clash lie in different runs.
fn across_runs(input: &Input, level: LevelId, passes: [usize; 2]) -> Option<Message> {
    (input.parent_pass(level, passes[0]) != input.parent_pass(level, passes[1])).then_some(
        message!(
"if the rule is meant for each pass of a block, move it under a `where` inside that block",
"블록의 반복마다 지킬 규칙이라면 그 블록 안의 `where` 아래로 옮기세요"),
    )
}

fn member(schema: &Schema, input: &Input, rule: &Member) -> Checked {
    let Some(pass) = rule.find_stray(schema, input) else { return Ok(()) };
    let (name, value) = (&schema.vars[rule.var].name, show_whole(schema, input, rule.var, pass));
    let finding = Message::verbatim(format!("{name} = {value}"));
    Err(Violation::new(rule.span, finding, cell_of(schema, input, rule.var, pass)))
}

fn sorted(schema: &Schema, input: &Input, rule: &Sorted, scope_passes: Range<usize>) -> Checked {
    let (var, level) = (rule.var, schema.value_level(rule.var));
    for scope_pass in scope_passes {
        let is_misplaced = |&pass: &usize| rule.order(schema, input, pass - 1, pass).is_gt();
        if let Some(pass) =
            input.within(schema, level, rule.scope, scope_pass).skip(1).find(is_misplaced)
        {
            let [before, here] = [pass - 1, pass].map(|pass| show_whole(schema, input, var, pass));
            let finding = message!(
                "{} = {here} after {before}",
                "{before} 다음의 {} = {here}",
                schema.vars[var].name
            );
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
            Some(pattern) if pattern.is_numeral => {
                let text = |pass| input.whole(schema, self.var, pass);
                let [a_is_negative, b_is_negative] =
                    [a, b].map(|pass| text(pass).next() == Some(code('-')));
                let by_magnitude =
                    text(a).count().cmp(&text(b).count()).then_with(|| text(a).cmp(text(b)));
                b_is_negative.cmp(&a_is_negative).then(if a_is_negative {
                    by_magnitude.reverse()
                } else {
                    by_magnitude
                })
            }
            Some(_) => input.whole(schema, self.var, a).cmp(input.whole(schema, self.var, b)),
            None => input.columns[self.var].at(a).cmp(&input.columns[self.var].at(b)),
        };
        if self.descending { order.reverse() } else { order }
    }
}

fn distinct(
    schema: &Schema,
    input: &Input,
    rule: &Distinct,
    scope_passes: Range<usize>,
) -> Checked {
    let same = |a, b| {
        rule.vars.iter().all(|&var| input.whole(schema, var, a).eq(input.whole(schema, var, b)))
    };
    for scope_pass in scope_passes {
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
                let finding = message!("a second {}", "두 번째 {}", tuple.join(", "));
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

fn negation(schema: &Schema, input: &Input, rule: &Negation) -> Checked {
    let scope = rule.scope(schema);
    let Some(pass) = (0..input.passes(scope)).find(|&pass| !rule.holds(schema, input, pass)) else {
        return Ok(());
    };
    let finding = match rule {
        Negation::Distinct(_) => message!("a list with no repeat", "같은 값이 없는 목록"),
        Negation::Sorted(_) => message!("a list in that order", "그 순서대로 놓인 목록"),
        Negation::Graph(_) => message!("such a graph", "그런 성질의 그래프"),
    };
    let last = input.within(schema, rule.level(schema), scope, pass).last();
    let cell = last.and_then(|last| cell_of(schema, input, rule.vars()[0], last));
    Err(Violation::new(rule.span(), finding, cell))
}

impl Negation {
    /// Whether the rule after `not` fails in one pass of its scope.
    pub(crate) fn holds(&self, schema: &Schema, input: &Input, pass: usize) -> bool {
        let only = pass..pass + 1;
        let checked = match self {
            Self::Distinct(rule) => distinct(schema, input, rule, only),
            Self::Sorted(rule) => sorted(schema, input, rule, only),
            Self::Graph(rule) => graph::check(schema, input, &mut Cursor::new(schema), rule, only),
        };
        checked.is_err()
    }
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
