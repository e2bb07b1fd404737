//! The values that `query in name` lets a query take, and how queries follow an edited list.

use std::ops::Range;

use rustc_hash::FxHashMap;

use super::column::Column;
use super::cursor::Cursor;
use super::tokens::parse_number;
use super::values::Input;
use crate::caps;
use crate::schema::{Interval, Kind, Member, Schema, VarId, code, letter};

/// A number, or a whole string.
#[derive(Clone, PartialEq, Eq, Hash)]
pub(crate) enum Value {
    Number(i128),
    Text(String),
}

impl Value {
    pub(crate) fn at(schema: &Schema, input: &Input, var: VarId, pass: usize) -> Self {
        match schema.vars[var].pattern() {
            Some(_) => Self::Text(input.whole(schema, var, pass).map(letter).collect()),
            None => Self::Number(input.columns[var].at(pass)),
        }
    }

    /// A number, as `var` holds it.
    pub(crate) fn of_number(schema: &Schema, var: VarId, number: i128) -> Self {
        match schema.vars[var].pattern() {
            Some(_) => Self::Text(number.to_string()),
            None => Self::Number(number),
        }
    }

    fn number(&self) -> Option<i128> {
        match self {
            Self::Number(number) => Some(*number),
            Self::Text(text) => parse_number(text, 0).ok(),
        }
    }
}

/// What one query may be.
pub(crate) struct Options {
    /// The passes of the list that come before it, within the rule's scope.
    pub(crate) earlier: Range<usize>,
    /// Empty if the rule has no range.
    pub(crate) numbers: Interval,
}

/// Where each value first occurs in a list. Queries in reading order take linear time in all.
struct Index<'a> {
    schema: &'a Schema,
    input: &'a Input,
    list: VarId,
    seen: Range<usize>,
    firsts: FxHashMap<Value, usize>,
}

impl<'a> Index<'a> {
    fn new(schema: &'a Schema, input: &'a Input, list: VarId) -> Self {
        Self { schema, input, list, seen: 0..0, firsts: FxHashMap::default() }
    }

    fn find(&mut self, value: &Value, passes: &Range<usize>) -> Option<usize> {
        if passes.start != self.seen.start {
            (self.seen, self.firsts) = (passes.start..passes.start, FxHashMap::default());
        }
        for pass in self.seen.end..passes.end {
            self.firsts.entry(Value::at(self.schema, self.input, self.list, pass)).or_insert(pass);
            self.seen.end += 1;
        }
        self.firsts.get(value).copied().filter(|&pass| pass < passes.end)
    }

    fn allows(&mut self, value: &Value, options: &Options) -> bool {
        self.find(value, &options.earlier).is_some()
            || value.number().is_some_and(|number| options.numbers.contains(number))
    }
}

impl Member {
    /// One for each query of the input.
    pub(crate) fn options(&self, schema: &Schema, input: &Input) -> Vec<Options> {
        let [level, list_level] = [self.var, self.list].map(|var| schema.value_level(var));
        let (mut all, mut cursor) = (Vec::new(), Cursor::new(schema));
        for scope_pass in 0..input.passes(self.scope) {
            let start = input.within(schema, list_level, self.scope, scope_pass).start;
            for shared_pass in input.within(schema, self.shared, self.scope, scope_pass) {
                let end = input.within(schema, list_level, self.shared, shared_pass).end;
                for pass in input.within(schema, level, self.shared, shared_pass) {
                    let numbers = self.numbers.as_ref().and_then(|ends| {
                        cursor.seek(input, level, pass);
                        let [first, last] = ends.each_ref().map(|end| cursor.eval(input, end).ok());
                        Some(Interval::new(first?, last?))
                    });
                    let numbers = numbers.unwrap_or(Interval::EMPTY);
                    all.push(Options { earlier: start..end, numbers });
                }
            }
        }
        all
    }

    /// The first query that breaks the rule.
    pub(crate) fn find_stray(&self, schema: &Schema, input: &Input) -> Option<usize> {
        let mut index = Index::new(schema, input, self.list);
        self.options(schema, input).iter().enumerate().position(|(pass, options)| {
            !index.allows(&Value::at(schema, input, self.var, pass), options)
        })
    }

    /// Replaces all the queries, unless that would go over the cap or break a fixed length.
    pub(crate) fn write(
        &self,
        schema: &Schema,
        input: &mut Input,
        mut query: impl FnMut(&Input, usize) -> Value,
    ) -> Option<()> {
        let about = &schema.vars[self.var];
        let (mut column, mut lengths) = (Column::default(), Column::default());
        for pass in 0..input.passes(schema.value_level(self.var)) {
            match query(input, pass) {
                Value::Number(number) => column.push(number),
                Value::Text(text) => {
                    column.extend(text.chars().map(code));
                    lengths.push(text.chars().count() as i128);
                }
            }
            (column.len() <= caps::WEIGHT).then_some(())?;
        }
        match about.kind {
            Kind::Letters { length: Some(length), .. } => {
                input.replace_runs(about.level, lengths.iter().map(|length| length as usize));
                input.columns[length] = lengths;
            }
            _ => (column.len() == input.columns[self.var].len()).then_some(())?,
        }
        input.columns[self.var] = column;
        Some(())
    }
}

/// Mends the queries that an edit of `old` has left with no value to name.
///
/// One whose value was changed in the list changes along, and a number moves into its range. For
/// any other, `pick` chooses among the passes of the list.
pub(crate) fn follow_lists(
    schema: &Schema,
    old: &Input,
    new: &mut Input,
    mut pick: impl FnMut(Range<usize>) -> usize,
) {
    for member in &schema.members {
        let Member { var, list, .. } = *member;
        let list_level = schema.value_level(list);
        let is_aligned = old.passes(list_level) == new.passes(list_level);
        let [mut before, mut now] = [old, &*new].map(|input| Index::new(schema, input, list));
        let mend = |(pass, options): (usize, Options)| {
            let value = Value::at(schema, new, var, pass);
            if now.allows(&value, &options) {
                return value;
            }
            let Options { earlier, numbers } = options;
            let place = is_aligned.then(|| before.find(&value, &earlier)).flatten();
            let number = value.number().or(earlier.is_empty().then_some(numbers.lo));
            match (place, number.filter(|_| !numbers.is_empty())) {
                (Some(place), _) => Value::at(schema, new, list, place),
                (None, Some(number)) => Value::of_number(schema, var, numbers.nearest(number)),
                (None, None) if earlier.is_empty() => value,
                (None, None) => Value::at(schema, new, list, pick(earlier)),
            }
        };
        let queries = Vec::from_iter(member.options(schema, new).into_iter().enumerate().map(mend));
        // If they cannot be written, the rule stays broken and the edit is refused.
        let _ = member.write(schema, new, |_, pass| queries[pass].clone());
    }
}
