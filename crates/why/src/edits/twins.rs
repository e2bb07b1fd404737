//! The same edit in several places, since a slip is often copied with its line.

use std::collections::BTreeMap;

use super::{Change, Edit, Priority};
use crate::syntax::Syntax;

/// More places than this share an idiom, and not a slip.
const MAX_TWINS: usize = 8;

/// What the places of a group have in common, besides the change itself.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
enum Likeness<'a> {
    Line(usize),
    /// The expression around the change.
    Text(&'a str),
    /// The same, without its names.
    Shape(String),
    /// A name or a large number means the same wherever it stands.
    Token,
}

pub(super) fn twins(syntax: &Syntax<'_>, edits: &[Edit]) -> Vec<Edit> {
    let mut groups = BTreeMap::<_, Vec<&Edit>>::new();
    for edit in edits.iter().filter(|edit| edit.priority <= Priority::Third) {
        let [Change { range, text }] = edit.changes() else { continue };
        let node = syntax.root().descendant_for_byte_range(range.start, range.end);
        let Some(around) = node.and_then(|it| it.parent()).filter(|_| !range.is_empty()) else {
            continue;
        };
        let (old, around) = (&syntax.source[range.clone()], syntax.text(around));
        let shape = around.replace(|c: char| c.is_alphabetic() || c.is_whitespace(), "");
        let is_token = node.is_some_and(|it| it.kind() == "identifier")
            || old.parse().is_ok_and(|number: u64| number > 2);
        let likenesses =
            [Likeness::Line(edit.line), Likeness::Text(around), Likeness::Shape(shape)];
        for likeness in likenesses.into_iter().chain(is_token.then_some(Likeness::Token)) {
            groups.entry((old, text, likeness)).or_default().push(edit);
        }
    }
    let groups = groups.into_values().filter(|group| (2..=MAX_TWINS).contains(&group.len()));
    let mut twins = Vec::from_iter(groups.filter_map(|group| Edit::join(&group)));
    twins.iter_mut().for_each(|edit| edit.priority = edit.priority.max(Priority::Second));
    twins
}
