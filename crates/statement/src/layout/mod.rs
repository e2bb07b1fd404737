//! The lines of an input, and the variables on them.
//!
//! A site describes its layout as formulas:
//!
//! | formula | meaning |
//! |---|---|
//! | `line(items)` | one line of names, literals and lists |
//! | `list(first, last, names)` | names that repeat along a line |
//! | `repeat(first, last, lines)` | lines that repeat |
//! | `cases(count, lines)` | test cases, to each of which the limits apply apart |
//! | `either(lines)` | one of these lines, each of which starts with a literal |

mod observe;
mod write;

use crate::caps::MAX_VARIABLES;
use crate::formula::{Expr, Head, Op};

pub(crate) type VarId = usize;
/// A block of lines, which can have rules of its own.
pub(crate) type BlockId = usize;
pub(crate) const ROOT: BlockId = 0;

#[derive(Clone, Debug, Default)]
pub(crate) struct Layout {
    parts: Vec<Part>,
    pub(crate) variables: Vec<Variable>,
    /// The literals that start the lines of an `either`.
    pub(crate) branches: Vec<String>,
    blocks: usize,
}

#[derive(Clone, Debug)]
enum Part {
    Line(Vec<Item>),
    Repeat { count: Expr, block: BlockId, body: Vec<Part> },
    Either(Vec<Vec<Item>>),
}

#[derive(Clone, Debug)]
enum Item {
    Literal(String),
    Value(VarId),
    List(Vec<VarId>, Expr),
}

#[derive(Clone, Debug)]
pub(crate) struct Variable {
    /// As the statement has it, with its subscripts.
    pub(crate) written: Expr,
    /// As the format has it.
    pub(crate) name: String,
    /// What it repeats along within a test case, outermost first.
    pub(crate) axes: Vec<Axis>,
    /// The block that its line is in.
    pub(crate) block: BlockId,
    /// The block of its test case, or else the root.
    pub(crate) case: BlockId,
    /// The one line of an `either` that it is on.
    pub(crate) branch: Option<String>,
    pub(crate) is_string: bool,
    /// Whether it is written as a list, and is one string whose last axis is its characters.
    pub(crate) is_joined: bool,
    /// Its values in the samples.
    pub(crate) seen: Vec<String>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Axis {
    /// The first subscript.
    pub(crate) first: i128,
    pub(crate) count: Expr,
    /// The block around it.
    pub(crate) within: BlockId,
}

/// Where in the layout something stands.
#[derive(Clone, Default)]
struct Place {
    axes: Vec<Axis>,
    block: BlockId,
    case: BlockId,
    branch: Option<String>,
}

impl Variable {
    /// Its subscripts that are part of its name, as in `x_1` or `s_y`, each with its position.
    pub(crate) fn fixed(&self) -> impl Iterator<Item = (usize, &Expr)> {
        let repeats = !self.axes.is_empty() || self.case != ROOT;
        let runs = move |it: &Expr| {
            let is_index = |name: &str| {
                name.starts_with('#') || repeats && ["i", "j", "k", "q"].contains(&name)
            };
            it.parts().filter_map(Expr::stem).any(is_index)
        };
        self.written.args.iter().enumerate().filter(move |(_, subscript)| !runs(subscript))
    }

    /// How many subscripts pick one value of it, short of picking a character.
    pub(crate) fn rank(&self) -> usize {
        (self.written.args.len() - self.fixed().count()).saturating_sub(self.is_joined.into())
    }

    /// The axes along which whole values repeat.
    pub(crate) fn outer_axes(&self) -> &[Axis] {
        &self.axes[..self.axes.len() - usize::from(self.is_joined)]
    }

    /// Whether `reference` has its name, and all of its fixed subscripts.
    fn is_named_by(&self, reference: &Expr) -> bool {
        self.written.head == reference.head
            && self.fixed().all(|(at, subscript)| reference.args.get(at) == Some(subscript))
    }

    pub(crate) fn numbers_seen(&self) -> impl Iterator<Item = i128> {
        self.seen.iter().filter_map(|value| value.parse().ok())
    }
}

impl Layout {
    /// With `splits_branches`, the lines of an `either` share no variable, so that each can have
    /// its own limits.
    pub(crate) fn new(sketch: &[Expr], splits_branches: bool) -> Option<Self> {
        let mut layout = Self::default();
        layout.parts = layout.block(sketch, &Place::default(), splits_branches)?;
        (1..=MAX_VARIABLES).contains(&layout.variables.len()).then_some(layout)
    }

    /// The variable that a name in a formula means, in the line `branch` of an `either`.
    pub(crate) fn find(&self, reference: &Expr, branch: Option<&str>) -> Option<VarId> {
        let named = |reference: &Expr| {
            let is_visible = |it: &Variable| it.branch.is_none() || it.branch.as_deref() == branch;
            let all = self.variables.iter().enumerate();
            let fitting = all.filter(|(_, it)| is_visible(it) && it.is_named_by(reference));
            fitting.max_by_key(|(_, it)| it.fixed().count()).map(|(id, _)| id)
        };
        reference.stem().and_then(|_| named(reference))
    }

    pub(crate) fn has_stem(&self, stem: &str) -> bool {
        self.variables.iter().any(|variable| variable.written.stem() == Some(stem))
    }

    /// `NM` as the product of `N` and `M`.
    pub(crate) fn factors(&self, name: &Expr) -> Option<Expr> {
        let stem = name.stem().filter(|stem| stem.len() > 1 && !self.has_stem(stem))?;
        let letters =
            stem.split_inclusive(|_| true).map(|it| self.has_stem(it).then(|| Expr::name(it)));
        let mut factors: Vec<_> = letters.collect::<Option<_>>()?;
        factors.last_mut()?.args.clone_from(&name.args);
        factors.into_iter().reduce(|left, right| left.join(Op::Mul, right))
    }

    /// A size, in the names of the format.
    pub(crate) fn size(&self, size: &Expr, branch: Option<&str>) -> Option<Expr> {
        match &size.head {
            Head::Name(_) if let Some(product) = self.factors(size) => self.size(&product, branch),
            Head::Name(_) => Some(Expr::name(&self.variables[self.find(size, branch)?].name)),
            Head::Number(_) | Head::Binary(_) => size.try_map(|part| self.size(part, branch)),
            _ => None,
        }
    }

    fn block(&mut self, sketch: &[Expr], place: &Place, splits: bool) -> Option<Vec<Part>> {
        let mut part = |part: &Expr| match part.as_call()? {
            ("line", items) => self.items(items, place).map(Part::Line),
            ("repeat", [first, last, body @ ..]) => {
                let mut inner = self.along(first, last, place)?;
                let count = inner.axes.last()?.count.clone();
                inner.block = self.new_block();
                Some(Part::Repeat {
                    count,
                    block: inner.block,
                    body: self.block(body, &inner, splits)?,
                })
            }
            ("cases", [count, body @ ..]) if !body.is_empty() => {
                let (count, block) = (self.size(count, None)?, self.new_block());
                let inner = Place { block, case: block, ..Place::default() };
                Some(Part::Repeat { count, block, body: self.block(body, &inner, splits)? })
            }
            ("either", lines) => self.either(lines, place, splits),
            _ => None,
        };
        sketch.iter().map(&mut part).collect()
    }

    fn new_block(&mut self) -> BlockId {
        self.blocks += 1;
        self.blocks
    }

    fn along(&self, first: &Expr, last: &Expr, place: &Place) -> Option<Place> {
        let first = first.constant()?;
        let count = self.size(last, place.branch.as_deref())?.shifted(1 - first);
        let mut inner = place.clone();
        inner.axes.push(Axis { first, count, within: place.block });
        Some(inner)
    }

    fn either(&mut self, lines: &[Expr], place: &Place, splits: bool) -> Option<Part> {
        let mut branch = |line: &Expr| {
            let keyword = literal(line.args.first()?)?;
            self.branches.push(keyword.clone());
            let inner = Place { branch: splits.then_some(keyword), ..place.clone() };
            self.items(&line.args, &inner)
        };
        lines.iter().map(&mut branch).collect::<Option<_>>().map(Part::Either)
    }

    fn items(&mut self, items: &[Expr], place: &Place) -> Option<Vec<Item>> {
        let mut item = |item: &Expr| match item.as_call() {
            Some(("list", [first, last, names @ ..])) => {
                let inner = self.along(first, last, place)?;
                let names = names.iter().map(|name| self.declare(name, &inner));
                Some(Item::List(names.collect::<Option<_>>()?, inner.axes.last()?.count.clone()))
            }
            _ if let Some(text) = literal(item) => Some(Item::Literal(text)),
            _ => self.declare(item, place).map(Item::Value),
        };
        items.iter().map(&mut item).collect()
    }

    fn declare(&mut self, written: &Expr, place: &Place) -> Option<VarId> {
        let Place { axes, block, case, branch } = place.clone();
        let (name, seen) = (written.stem()?.to_owned(), Vec::new());
        let mut variable = Variable {
            written: written.clone(),
            name,
            axes,
            block,
            case,
            branch,
            is_string: false,
            is_joined: false,
            seen,
        };
        let suffix: String = variable.fixed().map(|(_, subscript)| subscript.to_string()).collect();
        variable.name.extend(suffix.chars().filter(char::is_ascii_alphanumeric));
        let is_namesake = |it: &Variable| it.name == variable.name;
        if let Some(id) = self.variables.iter().position(is_namesake) {
            let other = &self.variables[id];
            if other.branch == variable.branch && other.is_named_by(written) {
                // Only the lines of an `either` may share a variable.
                return (!self.branches.is_empty() && other.axes == variable.axes).then_some(id);
            }
            while self.variables.iter().any(|it| it.name == variable.name) {
                variable.name.push('\'');
            }
        }
        (self.variables.len() < MAX_VARIABLES).then(|| {
            self.variables.push(variable);
            self.variables.len() - 1
        })
    }
}

pub(crate) fn literal(item: &Expr) -> Option<String> {
    if let Head::Number(text) | Head::Text(text) = &item.head { Some(text.clone()) } else { None }
}
