//! A function's arguments as the variables and the layout of a format.
//!
//! The whole numbers come first, since they may be sizes. Then come the lengths that are no
//! arguments, and then the rest.

use twotone_call::{Signature, Type, Value};

use super::spans::spelling;
use crate::formula::{Expr, Op};

/// Words that mean something in a format.
const RESERVED: &str = "abs as balanced count distinct either EOF gcd graph i in j len max min on or \
    prime sorted sum times until where";
const MIN_PLACES: usize = 2;
const MAX_PLACES: usize = 9;

#[derive(Clone, Debug)]
pub(super) struct Arguments(pub(super) Vec<Argument>);

#[derive(Clone, Debug)]
pub(super) struct Argument {
    /// As a formula spells it.
    pub(super) written: String,
    /// As the format does.
    pub(super) name: String,
    /// What its innermost lists hold.
    pub(super) item: Type,
    /// The decimal places of such an item.
    pub(super) places: usize,
    /// One for each level of lists, from the outermost.
    pub(super) sizes: Vec<Size>,
    /// The length that all its strings have, if there is one.
    pub(super) length: Option<Size>,
    pub(super) form: Form,
}

/// How the innermost list is laid out.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Form {
    Plain,
    /// It is short, and each position has a variable of its own.
    Row,
    /// Its strings are single characters, and are joined into one.
    Letters,
    /// A list of values, in level order, and a list that gives the tree's shape.
    Tree,
    /// The same, with the values from left to right.
    SearchTree,
}

/// `factor * count + offset`
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Size {
    pub(super) count: Option<String>,
    pub(super) factor: i128,
    pub(super) offset: i128,
    /// Whether each list at this level has a count of its own, on the line before it.
    pub(super) is_ragged: bool,
    /// Whether the statement has tied it to something.
    pub(super) is_settled: bool,
}

impl Size {
    pub(super) fn fixed(length: i128) -> Self {
        Self { count: None, factor: 0, offset: length, is_ragged: false, is_settled: true }
    }

    pub(super) fn counted_by(count: String) -> Self {
        Self { count: Some(count), factor: 1, ..Self::fixed(0) }
    }

    pub(super) fn constant(&self) -> Option<i128> {
        self.count.is_none().then_some(self.offset)
    }

    pub(super) fn term(&self) -> Expr {
        match self.count.as_ref().map(Expr::name) {
            None => Expr::number(self.offset),
            Some(count) if self.factor == 1 => count.shifted(self.offset),
            Some(count) => Expr::number(self.factor).join(Op::Mul, count).shifted(self.offset),
        }
    }
}

/// A name that the format language takes as it is: `my'string` becomes `myString`.
pub(super) fn safe_name(written: &str) -> String {
    let mut parts = written.split('\'');
    let capital = |part: &str| part.get(..1).map(|first| first.to_uppercase() + &part[1..]);
    let name = parts
        .next()
        .map(String::from)
        .into_iter()
        .chain(parts.filter_map(capital))
        .collect::<String>();
    if RESERVED.split(' ').any(|it| it == name) { name + "'" } else { name }
}

/// The lists that lie `level` deep in a value.
pub(super) fn lists_at(value: &Value, level: usize) -> Vec<&Vec<Value>> {
    values_at(value, level).into_iter().filter_map(Value::as_array).collect()
}

pub(super) fn values_at(value: &Value, level: usize) -> Vec<&Value> {
    (0..level)
        .fold(vec![value], |all, _| all.into_iter().filter_map(Value::as_array).flatten().collect())
}

impl Argument {
    /// The name of the length at a level, where the statement gives it none.
    pub(super) fn own_count(&self, level: usize) -> String {
        let name = self.name.trim_end_matches('\'');
        match level {
            0 => format!("{name}Length"),
            1 => format!("{name}Width"),
            _ => format!("{name}Width{level}"),
        }
    }

    /// That of a level of lists or, one deeper, of its strings.
    pub(super) fn size(&self, level: usize) -> Option<&Size> {
        self.sizes.get(level).or(self.length.as_ref().filter(|_| level == self.sizes.len()))
    }

    pub(super) fn is_tree(&self) -> bool {
        matches!(self.form, Form::Tree | Form::SearchTree)
    }

    pub(super) fn is_whole_number(&self) -> bool {
        self.sizes.is_empty() && self.item == Type::Integer
    }

    /// The variables that hold its items: one, or one for each position of a row.
    pub(super) fn variables(&self) -> Vec<String> {
        let stem = self.name.trim_end_matches('\'');
        match self.sizes.last().and_then(Size::constant).filter(|_| self.form == Form::Row) {
            Some(length) => (0..length).map(|position| format!("{stem}At{position}")).collect(),
            None => vec![self.name.clone()],
        }
    }

    pub(super) fn gaps(&self) -> String {
        format!("{}Gaps", self.name)
    }

    /// Whether the lists at this level take one line each.
    pub(super) fn is_line(&self, level: usize) -> bool {
        level + 1 == self.sizes.len() && (self.form != Form::Plain || self.item != Type::Text)
    }

    /// `inner` are the rules that hold within each item of its outermost list.
    fn layout(&self, inner: &[&str]) -> Vec<String> {
        let (name, mut lines, mut indent) = (&self.name, Vec::new(), String::new());
        let mut last = vec![name.clone()];
        for (level, size) in self.sizes.iter().enumerate() {
            let length = size.term();
            lines.extend(size.is_ragged.then(|| format!("{indent}{length}")));
            match self.form {
                _ if !self.is_line(level) => {
                    lines.push(format!("{indent}{length} times:"));
                    indent += "    ";
                }
                Form::Letters => {}
                Form::Row => last = vec![self.variables().join(" ")],
                Form::Plain => last = vec![format!("{name}[{length}]")],
                _ => last = vec![format!("{name}[{length}]"), format!("{}[{length}]", self.gaps())],
            }
        }
        lines.extend(last.iter().map(|line| format!("{indent}{line}")));
        let rules = inner.first().map(|_| &"where").into_iter().chain(inner);
        lines.extend(rules.map(|rule| format!("    {rule}")));
        lines
    }
}

impl Arguments {
    /// Each list starts with a length of its own.
    pub(super) fn new(signature: &Signature, samples: &[Vec<Value>]) -> Self {
        let argument = |(index, parameter): (usize, &twotone_call::Parameter)| {
            let (item, depth, form) = match parameter.kind.innermost() {
                (Type::Tree, depth) => (Type::Integer, depth + 1, Form::Tree),
                (Type::LinkedList, depth) => (Type::Integer, depth + 1, Form::Plain),
                (item, depth) => (item.clone(), depth, Form::Plain),
            };
            let seen = samples
                .iter()
                .flat_map(|it| values_at(&it[index], depth))
                .filter_map(Value::as_f64);
            let places = seen.filter_map(|it| Some(it.to_string().split_once('.')?.1.len())).max();
            let written = spelling(&parameter.name);
            let (name, places) =
                (safe_name(&written), places.unwrap_or(0).clamp(MIN_PLACES, MAX_PLACES));
            let mut argument =
                Argument { written, name, item, places, sizes: Vec::new(), length: None, form };
            let own = |level| Size {
                is_ragged: level > 0,
                is_settled: false,
                ..Size::counted_by(argument.own_count(level))
            };
            argument.sizes = (0..depth).map(own).collect();
            argument
        };
        Self(signature.parameters.iter().enumerate().map(argument).collect())
    }

    /// The argument that a name in a formula means. Authors write `N` for `n`.
    pub(super) fn find(&self, written: &str) -> Option<usize> {
        let is_count = || self.counts(false).contains(&&*safe_name(written));
        let loosely =
            || self.0.iter().position(|it| it.written.eq_ignore_ascii_case(written) && !is_count());
        self.0.iter().position(|it| it.written == written).or_else(loosely)
    }

    /// The lengths that are no arguments: those of ragged lists, or the others.
    pub(super) fn counts(&self, are_ragged: bool) -> Vec<&str> {
        let sizes = self.0.iter().flat_map(|it| it.sizes.iter().chain(&it.length));
        let mut counts = Vec::new();
        for count in
            sizes.filter(|it| it.is_ragged == are_ragged).filter_map(|it| it.count.as_deref())
        {
            if !counts.contains(&count) && self.0.iter().all(|it| it.name != count) {
                counts.push(count);
            }
        }
        counts
    }

    /// The names on the first lines, one on each.
    pub(super) fn head(&self) -> Vec<&str> {
        let numbers = self.0.iter().filter(|it| it.is_whole_number()).map(|it| it.name.as_str());
        numbers.chain(self.counts(false)).collect()
    }

    /// `inner` gives the rules that hold within each item of an argument.
    pub(super) fn layout<'a>(&self, inner: impl Fn(usize) -> Vec<&'a str>) -> Vec<String> {
        let rest = self.0.iter().enumerate().filter(|it| !it.1.is_whole_number());
        let head = self.head().into_iter().map(String::from);
        head.chain(rest.flat_map(|(index, it)| it.layout(&inner(index)))).collect()
    }
}
