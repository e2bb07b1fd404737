//! The variables of a format and their values, for callers that reason about inputs.

use std::ops::RangeInclusive;

use crate::Format;
use crate::input::{self, Cell, Input};
use crate::schema::{Expr, Field, Kind, Node, Schema, VarId, letter};

/// A name of the layout, or something that the text shows only by its shape.
#[derive(Clone, Debug)]
pub struct Variable {
    /// As a rule would write it: `A`, or `len(S)`.
    pub name: String,
    pub kind: ValueKind,
    /// Variables of one group have their values in pairs.
    pub group: usize,
    /// How many repetitions lie around a whole value.
    pub depth: usize,
    /// Whether it sets a length, or bounds other numbers.
    pub is_size: bool,
    /// The length of each of its lists or strings, as the layout writes it.
    pub length: String,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum ValueKind {
    Whole(RangeInclusive<i128>),
    /// The length of the string or the list with this number.
    LengthOf(usize, RangeInclusive<i128>),
    /// Strings of these characters.
    Text(Vec<RangeInclusive<char>>),
    /// Which of the branches with these keywords is taken.
    Branch(Vec<String>),
    /// A number with decimals, or the count of an `until`.
    Other,
}

/// Where a variable's first value stands in a text. Both numbers count from 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Place {
    pub line: usize,
    pub position: usize,
    /// Whether nothing else is on the line.
    pub is_alone: bool,
    /// Whether more of its values follow on the line.
    pub is_list: bool,
}

impl Format {
    /// A variable's place in this list is its number.
    pub fn variables(&self) -> Vec<Variable> {
        let schema = &self.schema;
        let describe = |var: VarId| {
            let about = &schema.vars[var];
            let level = schema.value_level(var);
            let length = schema.levels[about.level].span.of(&schema.source);
            Variable {
                name: about.name.clone(),
                kind: value_kind(schema, var),
                group: level,
                depth: schema.levels[level].depth,
                is_size: about.is_size,
                length: match schema.levels[about.level].length {
                    Expr::Var(count) => schema.vars[count].name.clone(),
                    _ if about.pattern().is_some() => format!("len({})", about.name),
                    _ => length.to_owned(),
                },
            }
        };
        (0..schema.vars.len()).map(describe).collect()
    }

    /// For each variable, its lists: one for each string, row or test. A lone number is one list.
    pub fn values(&self, input: &Input) -> Vec<Vec<Vec<i128>>> {
        let lists = |var: VarId| {
            let level = self.schema.vars[var].level;
            let list = |run| input.columns[var].slice(input.run(level, run)).collect();
            (0..input.run_count(level)).map(list).collect()
        };
        (0..self.schema.vars.len()).map(lists).collect()
    }

    /// `None` if the input has no such value, or is not written in lines.
    pub fn place(&self, text: &str, variable: usize) -> Option<Place> {
        let span = input::find(&self.schema, text, Cell { var: variable, pass: 0 })?;
        let start = text[..span.start].rfind('\n').map_or(0, |end| end + 1);
        let words = text[start..span.start].split([' ', ':', '/', ',', ';', '(', ')']);
        let fields = line_of(&self.schema.layout, variable).filter(|_| self.notation.is_none())?;
        let is_list = |field: &Field| matches!(field, Field::Many(..) | Field::Uncounted { .. });
        Some(Place {
            line: text[..start].matches('\n').count() + 1,
            position: words.filter(|word| !word.is_empty()).count() + 1,
            is_alone: matches!(fields, [Field::One(_)]),
            is_list: fields.iter().any(|field| field.has(variable) && is_list(field)),
        })
    }
}

fn value_kind(schema: &Schema, var: VarId) -> ValueKind {
    let about = &schema.vars[var];
    let range = about.range.lo..=about.range.hi;
    let is_measured = |other: &VarId| schema.levels[schema.vars[*other].level].length.mentions(var);
    let is_namesake =
        |other: &VarId| about.name.strip_suffix("Length") == Some(&schema.vars[*other].name);
    match &about.kind {
        // That is what a function's format calls the length of a list.
        Kind::Number { .. }
            if let Some(list) = (0..schema.vars.len()).filter(is_namesake).find(is_measured) =>
        {
            ValueKind::LengthOf(list, range)
        }
        Kind::Number { places: 0, .. } => ValueKind::Whole(range),
        Kind::Letters { pattern, .. } => {
            let ranges = pattern.alphabet.ranges().iter();
            ValueKind::Text(ranges.map(|it| letter(*it.start())..=letter(*it.end())).collect())
        }
        Kind::Length | Kind::Passes
            if about.name.starts_with("len(")
                && let Some(measured) = (0..schema.vars.len()).find(is_measured) =>
        {
            ValueKind::LengthOf(measured, range)
        }
        Kind::Choice(_) => ValueKind::Branch(keywords(&schema.layout, var)),
        _ => ValueKind::Other,
    }
}

fn keywords(nodes: &[Node], var: VarId) -> Vec<String> {
    let of_node = |node: &Node| match node {
        Node::Times { body, .. } | Node::Until { body, .. } => keywords(body, var),
        Node::Either { choice, branches } if *choice == var => {
            branches.iter().map(|branch| branch.keyword.clone()).collect()
        }
        _ => Vec::new(),
    };
    nodes.iter().flat_map(of_node).collect()
}

fn line_of(nodes: &[Node], var: VarId) -> Option<&[Field]> {
    match nodes.iter().find(|node| node.has(var))? {
        Node::Line(fields) => Some(fields),
        Node::Times { body, .. } | Node::Until { body, .. } => line_of(body, var),
        Node::Either { branches, .. } => {
            let mut lines = branches.iter().map(|branch| &branch.fields[..]);
            lines.find(|fields| fields.iter().any(|field| field.has(var)))
        }
    }
}
