//! What a line holds, judged from all the lines that one step of an outline read.

use std::collections::BTreeMap;

use super::length::Length;
use super::outline::{Place, Row, counts_in_scope};

/// A line of fixed width with more values than this is a list.
const MAX_NAMED: usize = 7;
pub(crate) const MAX_BRANCHES: usize = 12;

/// Single values, then perhaps a list and more single values.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Fields {
    pub(super) before: usize,
    pub(super) list: Option<Length<Place>>,
    pub(super) after: usize,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) enum Shape<'a> {
    Fields(Fields),
    /// The first token says which fields the line has, and is the first of them.
    Branches(Vec<(&'a str, Fields)>),
    /// One string, with spaces in it.
    Text,
}

/// The likeliest shape and its cost. No length may come from a place in `taken`, unless it must.
pub(super) fn shape<'a>(rows: &[&Row<'a>], taken: &[Place]) -> Option<(Shape<'a>, u32)> {
    let is_text = rows.iter().any(|row| matches!(row.tokens(), [line] if line.contains(' ')));
    if !is_text && let Some((fields, cost)) = fields(rows, taken) {
        return Some((Shape::Fields(fields), cost));
    }
    if !is_text && let Some(branches) = branches(rows) {
        return Some((branches, 32));
    }
    // Text fits anything, so it must cost more than any layout that explains the numbers.
    let numeric = rows.iter().filter(|row| row.tokens().iter().all(|token| is_number(token)));
    match numeric.count() {
        all if all == rows.len() => None,
        few if few * 16 <= rows.len() => Some((Shape::Text, 40)),
        _ => Some((Shape::Text, 130)),
    }
}

fn fields(rows: &[&Row<'_>], taken: &[Place]) -> Option<(Fields, u32)> {
    let widths = || rows.iter().map(|row| row.tokens().len());
    let (least, most) = (widths().min()?, widths().max()?);
    let mut best = (least == most).then(|| match least {
        0..=MAX_NAMED => (Fields { before: least, list: None, after: 0 }, 9 + least as u32),
        _ => (Fields { before: 0, list: Some(Length::Fixed(least as i64)), after: 0 }, 20),
    });
    for before in 0..=least.min(4) {
        let floor = 10 + 3 * before as u32;
        if best.is_some_and(|(_, cost)| cost <= floor) {
            break;
        }
        for list in Length::candidates(&counts_in_scope(rows, before)) {
            let spare =
                |row: &Row<'_>| (row.tokens().len() - before).checked_sub(row.length(list)?);
            let Some(after @ 0..=2) = spare(rows[0]) else { continue };
            let is_taken = list.numbers().iter().any(|place| taken.contains(place));
            let cost = floor + list.cost() + 16 * after as u32 + u32::from(is_taken);
            if best.is_none_or(|(_, best)| cost < best)
                && rows.iter().all(|row| spare(row) == Some(after))
            {
                best = Some((Fields { before, list: Some(list), after }, cost));
            }
        }
    }
    let (fields, cost) = best?;
    // A column with both numbers and words suggests that different lines were lumped together.
    let is_mixed = |column: usize| {
        let kind = |row: &&Row<'_>| is_number(row.tokens()[column]);
        rows.iter().any(|row| kind(row) != kind(&rows[0]))
    };
    Some((fields, cost + 15 * u32::from((0..fields.before).any(is_mixed))))
}

/// Splits the lines by their first token, if it takes few values and each of them recurs.
pub(super) fn branches<'a>(rows: &[&Row<'a>]) -> Option<Shape<'a>> {
    let mut groups = BTreeMap::<&str, Vec<_>>::new();
    for &row in rows {
        groups.entry(row.tokens().first()?).or_default().push(row);
        (groups.len() <= MAX_BRANCHES).then_some(())?;
    }
    let is_words = !groups.keys().any(|keyword| is_number(keyword));
    let is_digits = groups.keys().all(|keyword| keyword.len() == 1);
    if groups.len() < 2 || !(is_words || is_digits && rows.len() > groups.len()) {
        return None;
    }
    let branch = |(keyword, rows): (&'a str, Vec<_>)| {
        let (fields, _) = fields(&rows, &[])?;
        let fixed = Fields { before: rows[0].tokens().len(), list: None, after: 0 };
        let is_fixed = rows.iter().all(|row| row.tokens().len() == fixed.before);
        let fields = if is_fixed && fixed.before <= MAX_NAMED { fixed } else { fields };
        (fields.before > 0).then_some((keyword, fields))
    };
    groups.into_iter().map(branch).collect::<Option<_>>().map(Shape::Branches)
}

/// The length that earlier numbers give to the token in `column`, as to the row of a grid.
pub(super) fn token_length(
    rows: &[&Row<'_>],
    column: usize,
    taken: &[Place],
) -> Option<Length<Place>> {
    let length = |row: &Row<'_>| row.tokens().get(column).map(|token| token.chars().count());
    let first = length(rows.first()?)?;
    let varies = rows.iter().any(|row| length(row) != Some(first));
    let has_zeros = |token: &str| token.len() > 1 && token.starts_with('0');
    let is_string = rows.iter().any(|row| {
        row.tokens().get(column).is_some_and(|token| !is_number(token) || has_zeros(token))
    });
    // Among few short numbers, one may well count the digits of another by chance.
    let is_long = rows.iter().any(|row| length(row) > Some(3));
    if !(is_string && (varies || first > 1) || is_long && rows.len() > 2) {
        return None;
    }
    Length::candidates(&counts_in_scope(rows, column))
        .into_iter()
        .filter(|candidate| varies || candidate.cost() == 0)
        .filter(|&candidate| rows.iter().all(|row| row.length(candidate) == length(row)))
        .min_by_key(|it| (it.cost(), it.numbers().iter().any(|place| taken.contains(place))))
}

pub(crate) fn is_number(token: &str) -> bool {
    let digits = token.strip_prefix('-').unwrap_or(token);
    digits.starts_with(|first: char| first.is_ascii_digit())
        && digits.bytes().all(|byte| byte.is_ascii_digit() || byte == b'.')
}
