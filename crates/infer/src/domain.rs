//! The values that one variable is known to take.

use std::collections::BTreeSet;

use crate::layout::{Column, Role};
use crate::pattern::Pattern;

/// A number with more digits than this is a string.
const MAX_DIGITS: usize = 36;
const MAX_PLACES: usize = 18;

/// An end of a range, and its index in a pair.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum End {
    Low,
    High,
}

impl End {
    /// Multiplying by this makes "further out" mean "greater".
    pub(crate) fn sign(self) -> i128 {
        if self == Self::Low { -1 } else { 1 }
    }
}

/// Why a bound is where it is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Basis {
    /// No valid input has gone further yet.
    Seen,
    /// The validator refuses the next value.
    Confirmed,
    /// The rules leave no room for the next value.
    Implied,
    /// It was chosen, since nothing says where it is.
    Chosen,
}

impl Basis {
    pub(crate) fn is_guess(self) -> bool {
        matches!(self, Self::Seen | Self::Chosen)
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Kind {
    Number { places: u32 },
    String(Pattern),
}

#[derive(Clone, Debug)]
pub(crate) struct Domain {
    pub(crate) kind: Kind,
    /// Of a number, in units of its last place. Of a string, its length.
    pub(crate) range: [i128; 2],
    /// The range in the examples.
    pub(crate) shown: [i128; 2],
    pub(crate) basis: [Basis; 2],
}

impl Domain {
    /// The narrowest domain that covers a column.
    pub(crate) fn of(column: &Column<'_>, role: Role, is_size: bool) -> Self {
        let tokens = &column.tokens;
        let kind = match (role, places(tokens)) {
            (Role::Sized(_), _) => Kind::String(Pattern::free(tokens)),
            (_, Some(_)) if !is_size && is_code(tokens) => {
                Kind::String(Pattern::candidates(tokens).swap_remove(0))
            }
            (Role::Single | Role::List(_) | Role::Passes, Some(places)) => Kind::Number { places },
            _ => Kind::String(Pattern::candidates(tokens).swap_remove(0)),
        };
        Self::new(kind, column)
    }

    pub(crate) fn new(kind: Kind, column: &Column<'_>) -> Self {
        let range = extent(&kind, column).unwrap_or([1, 1]);
        Self { kind, range, shown: range, basis: [Basis::Seen; 2] }
    }

    pub(crate) fn extent(&self, column: &Column<'_>) -> Option<[i128; 2]> {
        extent(&self.kind, column)
    }

    /// Widens the range to cover a column.
    pub(crate) fn cover(&mut self, column: &Column<'_>) {
        if let Some([least, most]) = self.extent(column) {
            self.range = [self.range[0].min(least), self.range[1].max(most)];
        }
    }

    /// Replaces the range with one that no rule can stand in for.
    pub(crate) fn confine(&mut self, range: [i128; 2]) {
        self.range = range;
        self.basis = [Basis::Seen; 2];
    }

    pub(crate) fn bound(&self, end: End) -> i128 {
        self.range[end as usize]
    }

    pub(crate) fn is_number(&self) -> bool {
        matches!(self.kind, Kind::Number { .. })
    }

    pub(crate) fn is_whole(&self) -> bool {
        self.kind == Kind::Number { places: 0 }
    }

    /// What 1 is, in units of the range.
    pub(crate) fn one(&self) -> i128 {
        if let Kind::Number { places } = self.kind { 10_i128.pow(places) } else { 1 }
    }

    /// A value of the range, as a statement would print it.
    pub(crate) fn value_text(&self, value: i128) -> String {
        match self.kind {
            Kind::Number { places: places @ 1.. } => {
                let (sign, one) = (if value < 0 { "-" } else { "" }, self.one());
                let (whole, fraction) = (value.abs() / one, value.abs() % one);
                format!("{sign}{whole}.{fraction:00$}", places as usize)
            }
            _ => whole_text(value),
        }
    }
}

pub(crate) fn whole_text(value: i128) -> String {
    let digits = value.to_string();
    let head = digits.trim_end_matches('0');
    match (head, digits.len() - head.len()) {
        ("1" | "-1", zeros @ 5..) => format!("{head}0^{zeros}"),
        (_, zeros @ 5..) => format!("{head} * 10^{zeros}"),
        _ => digits,
    }
}

fn extent(kind: &Kind, column: &Column<'_>) -> Option<[i128; 2]> {
    let measure = |token: &&str| match kind {
        Kind::Number { places: 0 } => token.parse().ok(),
        Kind::Number { .. } => token.replace('.', "").parse().ok(),
        Kind::String(_) => Some(token.chars().count() as i128),
    };
    let passes = column.passes.iter().map(|&passes| passes as i128);
    let values = column.tokens.iter().filter_map(measure).chain(passes);
    values.map(|value| [value; 2]).reduce(|a, b| [a[0].min(b[0]), a[1].max(b[1])])
}

/// The decimal places that all tokens have, if all are numbers as the language writes them.
fn places(tokens: &[&str]) -> Option<u32> {
    let places_of = |token: &str| {
        let unsigned = token.strip_prefix('-').unwrap_or(token);
        let (whole, fraction) = unsigned.split_once('.').unwrap_or((unsigned, ""));
        let digits = || whole.bytes().chain(fraction.bytes());
        let is_plain = (whole == "0" || whole.starts_with(|first| first != '0'))
            && digits().all(|digit| digit.is_ascii_digit())
            && !unsigned.ends_with('.')
            && (unsigned == token || digits().any(|digit| digit != b'0'));
        let fits = unsigned.len() <= MAX_DIGITS && fraction.len() <= MAX_PLACES;
        (is_plain && fits).then_some(fraction.len() as u32)
    };
    let places = tokens.first().map_or(Some(0), |token| places_of(token))?;
    tokens.iter().all(|token| places_of(token) == Some(places)).then_some(places)
}

/// Whether these numbers are rather strings over a few digits, as binary numbers are.
fn is_code(tokens: &[&str]) -> bool {
    let is_round = |token: &&str| token.trim_end_matches('0').len() <= 1;
    let long =
        BTreeSet::from_iter(tokens.iter().take(200).filter(|it| it.len() > 2 && !is_round(it)));
    let digits = BTreeSet::from_iter(tokens.iter().take(200).flat_map(|token| token.chars()));
    long.len() >= 5 && digits.len() <= 4
}
