//! Formulas as statements print them. The meaning of a phrase is a formula too.

mod dots;
mod lexer;
mod parser;

use std::fmt;

pub(crate) use dots::{fold, fold_limits};
pub(crate) use parser::{parse, parse_row};

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Expr {
    pub(crate) head: Head,
    pub(crate) args: Vec<Expr>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Head {
    Number(String),
    Text(String),
    /// Its arguments are its subscripts.
    Name(String),
    Dots,
    Binary(Op),
    Minus,
    Call(String),
    /// `a, b`, which stands for each of them.
    List,
    Tuple,
    Set,
    /// One comparison between each two arguments.
    Chain(Vec<Cmp>),
    All,
    Any,
    /// A condition, and what holds under it.
    If,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Op {
    Add,
    Sub,
    Mul,
    Div,
    Rem,
    Pow,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Cmp {
    Lt,
    Le,
    Eq,
    Ne,
    Ge,
    Gt,
    In,
}

impl Cmp {
    /// `Le` if it rises and `Ge` if it falls.
    pub(crate) fn direction(self) -> Option<Self> {
        match self {
            Self::Lt | Self::Le => Some(Self::Le),
            Self::Gt | Self::Ge => Some(Self::Ge),
            _ => None,
        }
    }

    /// The same comparison with its sides swapped.
    pub(crate) fn mirrored(self) -> Self {
        match self {
            Self::Lt => Self::Gt,
            Self::Le => Self::Ge,
            Self::Ge => Self::Le,
            Self::Gt => Self::Lt,
            other => other,
        }
    }

    pub(crate) fn negated(self) -> Option<Self> {
        Some(match self {
            Self::Lt => Self::Ge,
            Self::Le => Self::Gt,
            Self::Eq => Self::Ne,
            Self::Ne => Self::Eq,
            Self::Ge => Self::Lt,
            Self::Gt => Self::Le,
            Self::In => return None,
        })
    }

    /// Whether it holds where the left side exceeds the right by `difference`.
    pub(crate) fn holds(self, difference: i128) -> bool {
        match self {
            Self::Lt => difference < 0,
            Self::Le => difference <= 0,
            Self::Eq | Self::In => difference == 0,
            Self::Ne => difference != 0,
            Self::Ge => difference >= 0,
            Self::Gt => difference > 0,
        }
    }
}

impl Expr {
    pub(crate) fn new(head: Head, args: impl IntoIterator<Item = Self>) -> Self {
        Self { head, args: args.into_iter().collect() }
    }

    pub(crate) fn number(value: i128) -> Self {
        let magnitude = Self::new(Head::Number(value.unsigned_abs().to_string()), []);
        if value < 0 { Self::new(Head::Minus, [magnitude]) } else { magnitude }
    }

    pub(crate) fn text(text: impl Into<String>) -> Self {
        Self::new(Head::Text(text.into()), [])
    }

    pub(crate) fn name(name: impl Into<String>) -> Self {
        Self::new(Head::Name(name.into()), [])
    }

    pub(crate) fn call(function: &str, args: impl IntoIterator<Item = Self>) -> Self {
        Self::new(Head::Call(function.into()), args)
    }

    pub(crate) fn join(self, op: Op, right: Self) -> Self {
        Self::new(Head::Binary(op), [self, right])
    }

    pub(crate) fn compare(self, cmp: Cmp, right: Self) -> Self {
        Self::new(Head::Chain(vec![cmp]), [self, right])
    }

    /// The one part if there is only one, and else all of them under `head`.
    pub(crate) fn group(head: Head, mut parts: Vec<Self>) -> Self {
        if parts.len() == 1 { parts.remove(0) } else { Self::new(head, parts) }
    }

    /// What says nothing, such as a part of a phrase that was left out.
    pub(crate) fn nothing() -> Self {
        Self::new(Head::All, [])
    }

    pub(crate) fn is_nothing(&self) -> bool {
        self.head == Head::All && self.args.iter().all(Self::is_nothing)
    }

    /// The name, with or without subscripts.
    pub(crate) fn stem(&self) -> Option<&str> {
        if let Head::Name(name) = &self.head { Some(name) } else { None }
    }

    pub(crate) fn bare_name(&self) -> Option<&str> {
        self.stem().filter(|_| self.args.is_empty())
    }

    pub(crate) fn as_text(&self) -> Option<&str> {
        if let Head::Text(text) = &self.head { Some(text) } else { None }
    }

    pub(crate) fn as_call(&self) -> Option<(&str, &[Self])> {
        if let Head::Call(function) = &self.head { Some((function, &self.args)) } else { None }
    }

    pub(crate) fn calls(&self, function: &str) -> bool {
        self.as_call().is_some_and(|(name, _)| name == function)
    }

    pub(crate) fn is_relation(&self) -> bool {
        matches!(self.head, Head::Chain(_) | Head::All | Head::Any | Head::If)
    }

    /// The parts of nested groups with this head, or else the formula itself.
    pub(crate) fn flat(&self, head: &Head) -> Vec<&Self> {
        if self.head != *head {
            return vec![self];
        }
        self.args.iter().flat_map(|part| part.flat(head)).collect()
    }

    /// The formula and all that is inside it, outermost first.
    pub(crate) fn parts(&self) -> impl Iterator<Item = &Self> {
        let mut waiting = vec![self];
        std::iter::from_fn(move || waiting.pop().inspect(|it| waiting.extend(it.args.iter().rev())))
    }

    /// Replaces the outermost parts for which `change` gives something.
    pub(crate) fn rewrite(&self, change: &dyn Fn(&Self) -> Option<Self>) -> Self {
        change(self).unwrap_or_else(|| {
            Self::new(self.head.clone(), self.args.iter().map(|part| part.rewrite(change)))
        })
    }

    pub(crate) fn substitute(&self, name: &str, value: &Self) -> Self {
        self.rewrite(&|part| (part.bare_name() == Some(name)).then(|| value.clone()))
    }

    /// The same head over new arguments, if `change` gives each of them.
    pub(crate) fn try_map(&self, change: impl FnMut(&Self) -> Option<Self>) -> Option<Self> {
        let args = self.args.iter().map(change).collect::<Option<_>>()?;
        Some(Self { head: self.head.clone(), args })
    }

    /// The comparisons of a chain.
    pub(crate) fn links(&self) -> Option<impl Iterator<Item = (&Self, Cmp, &Self)>> {
        let Head::Chain(cmps) = &self.head else { return None };
        Some(self.args.array_windows().zip(cmps).map(|([left, right], &cmp)| (left, cmp, right)))
    }

    /// The whole number that this comes to, given the value of each name.
    pub(crate) fn evaluate(&self, value_of: &dyn Fn(&str) -> Option<i128>) -> Option<i128> {
        let args = self.args.iter().map(|part| part.evaluate(value_of));
        match (&self.head, &args.collect::<Option<Vec<_>>>()?[..]) {
            (Head::Number(digits), _) => digits.parse().ok(),
            (Head::Name(name), []) => value_of(name),
            (Head::Minus, [value]) => value.checked_neg(),
            (Head::Binary(op), &[left, right]) => match op {
                Op::Add => left.checked_add(right),
                Op::Sub => left.checked_sub(right),
                Op::Mul => left.checked_mul(right),
                Op::Div => left.checked_div(right),
                Op::Rem => left.checked_rem_euclid(right),
                Op::Pow => left.checked_pow(right.try_into().ok()?),
            },
            _ => None,
        }
    }

    /// The value of a formula without names, if it is small enough to be an index.
    pub(crate) fn constant(&self) -> Option<i128> {
        self.evaluate(&|_| None).filter(|&value| i32::try_from(value).is_ok())
    }

    /// `N - 1` as `N` and -1. A constant has no first part.
    pub(crate) fn split_constant(&self) -> (Option<&Self>, i128) {
        let (rest, shift) = match (&self.head, &self.args[..]) {
            _ if let Some(value) = self.constant() => return (None, value),
            (Head::Binary(Op::Add), [rest, shift] | [shift, rest])
                if let Some(shift) = shift.constant() =>
            {
                (rest, shift)
            }
            (Head::Binary(Op::Sub), [rest, shift]) if let Some(shift) = shift.constant() => {
                (rest, -shift)
            }
            _ => return (Some(self), 0),
        };
        let (base, inner) = rest.split_constant();
        (base, inner + shift)
    }

    /// This plus `amount`, in its simplest form.
    pub(crate) fn shifted(&self, amount: i128) -> Self {
        let (base, shift) = self.split_constant();
        match (base.cloned(), shift + amount) {
            (None, total) => Self::number(total),
            (Some(base), 0) => base,
            (Some(base), total @ 1..) => base.join(Op::Add, Self::number(total)),
            (Some(base), total) => base.join(Op::Sub, Self::number(-total)),
        }
    }

    /// By how much this exceeds `other`, if that is a constant.
    pub(crate) fn excess_over(&self, other: &Self) -> Option<i128> {
        let ((base, shift), (other_base, other_shift)) =
            (self.split_constant(), other.split_constant());
        (base == other_base).then_some(shift - other_shift)
    }

    fn precedence(&self) -> u8 {
        match self.head {
            Head::Binary(Op::Add | Op::Sub) => 0,
            Head::Binary(Op::Mul | Op::Div | Op::Rem) | Head::Minus => 1,
            Head::Binary(Op::Pow) => 2,
            _ => 3,
        }
    }
}

/// Writes the formula in the format language.
impl fmt::Display for Expr {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let all = |separator| Vec::from_iter(self.args.iter().map(Self::to_string)).join(separator);
        let operand = |at: usize, least: u8| match &self.args[at] {
            part if part.precedence() < least => format!("({part})"),
            part => part.to_string(),
        };
        match &self.head {
            Head::Number(digits) => out.write_str(digits),
            Head::Text(text) => {
                write!(out, "\"{}\"", text.replace('\\', r"\\").replace('"', "\\\""))
            }
            Head::Name(name) if self.args.is_empty() => out.write_str(name),
            Head::Name(name) => write!(out, "{name}[{}]", all("][")),
            Head::Dots => out.write_str("..."),
            Head::Binary(Op::Pow) => write!(out, "{}^{}", operand(0, 3), operand(1, 3)),
            Head::Binary(op) => {
                let (sign, own) = (["+", "-", "*", "/", "%"][*op as usize], self.precedence());
                write!(out, "{} {sign} {}", operand(0, own), operand(1, own + 1))
            }
            Head::Minus => write!(out, "-{}", operand(0, 1)),
            Head::Call(function) => write!(out, "{function}({})", all(", ")),
            Head::List => out.write_str(&all(", ")),
            Head::Tuple => write!(out, "({})", all(", ")),
            Head::Set => write!(out, "{{{}}}", all(", ")),
            Head::Chain(cmps) => {
                self.args[0].fmt(out)?;
                cmps.iter().zip(&self.args[1..]).try_for_each(|(&cmp, side)| {
                    write!(out, " {} {side}", ["<", "<=", "=", "!=", ">=", ">", "in"][cmp as usize])
                })
            }
            Head::All => out.write_str(&all("; ")),
            Head::Any => out.write_str(&all(" or ")),
            Head::If => out.write_str(&all(" => ")),
        }
    }
}
