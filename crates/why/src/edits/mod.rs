//! The small edits of a source that might mend it, the likeliest first.
//!
//! Each family looks at one node at a time, and gives each edit a [`Priority`]. Nothing here runs a
//! program, so an edit need not even compile.

mod conversions;
mod literals;
mod names;
mod operators;
mod resets;
mod statements;
mod values;
mod variables;

use std::collections::{BTreeSet, HashSet};
use std::ops::Range;

use tree_sitter::Node;

use self::variables::Variables;
use crate::syntax::{Syntax, ancestors};

/// A longer line is generated or golfed, and would have edits without end.
const MAX_LINE_BYTES: usize = 400;

/// Several times what a long solution has.
const MAX_NODES: usize = 20_000;

/// The more often an edit is what a program lacks, the sooner it is tried. Among edits that do
/// equally well, the earlier one is more likely to be the author's own.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) enum Priority {
    First,
    Second,
    Third,
    Fourth,
}

impl Priority {
    /// The edits of a round are all tried before any of them gets a full run.
    pub(crate) const ROUNDS: [&[Self]; 3] =
        [&[Self::First, Self::Second], &[Self::Third], &[Self::Fourth]];

    /// For an edit that other evidence speaks for.
    pub(crate) fn promoted(self) -> Self {
        if self == Self::Fourth { Self::Second } else { Self::First }
    }
}

/// What an edit is meant to cure, where that makes a difference later.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Cure {
    Overflow,
    SmallConstant,
    MissingModulus,
    DebugOutput,
    RecursionLimit,
    StateKept,
}

/// A replacement within one line.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Edit {
    pub(crate) range: Range<usize>,
    pub(crate) replacement: String,
    pub(crate) line: usize,
    pub(crate) priority: Priority,
    pub(crate) cure: Option<Cure>,
}

impl Edit {
    pub(crate) fn apply(&self, source: &str) -> String {
        self.apply_within(source, 0..source.len())
    }

    /// The edited text of a part of the source, which must hold the whole edit.
    pub(crate) fn apply_within(&self, source: &str, part: Range<usize>) -> String {
        let (before, after) = (part.start..self.range.start, self.range.end..part.end);
        [&source[before], &self.replacement, &source[after]].concat()
    }
}

/// `expected` is the right output for the counterexample, from which a misspelt word is mended.
pub(crate) fn edits(syntax: &Syntax<'_>, expected: &str, is_late: impl Fn() -> bool) -> Vec<Edit> {
    let lengths: Vec<_> = syntax.source.split('\n').map(str::len).collect();
    let mut nodes = syntax.live_nodes();
    nodes.retain(|node| lengths[node.start_position().row] <= MAX_LINE_BYTES);
    nodes.truncate(MAX_NODES);
    let mut editor = Editor {
        syntax,
        line_ends: syntax.source.match_indices('\n').map(|(end, _)| end).collect(),
        variables: Variables::new(syntax, &nodes),
        words: literals::words(syntax, &nodes, expected),
        moduli: values::moduli(syntax, &nodes),
        elements: names::elements(syntax, &nodes),
        edits: Vec::new(),
    };
    for &node in
        nodes.iter().take_while(|_| !is_late()).filter(|&&node| !is_boilerplate(syntax, node))
    {
        editor.operators(node);
        editor.literals(node);
        editor.values(node);
        editor.conversions(node);
        editor.names(node);
        editor.statements(node);
        editor.resets(node);
    }

    let mut edits = editor.edits;
    edits.sort_by_key(|edit| edit.priority);
    let mut seen = HashSet::new();
    edits.retain(|edit| seen.insert((edit.range.clone(), edit.replacement.clone())));
    edits
}

fn is_boilerplate(syntax: &Syntax<'_>, node: Node<'_>) -> bool {
    ancestors(node).any(|it| match it.kind() {
        "call_expression" => {
            matches!(syntax.callee(it), Some("sync_with_stdio"))
                || syntax.text(it).contains(".tie(")
        }
        kind => kind.starts_with("import_") || kind == "preproc_include",
    })
}

struct Editor<'a> {
    syntax: &'a Syntax<'a>,
    line_ends: Vec<usize>,
    variables: Variables<'a>,
    /// What a string literal may have been meant to hold.
    words: Vec<&'a str>,
    /// The names or numbers that the program takes remainders by.
    moduli: Vec<&'a str>,
    /// Each `a[i]` of the source, with its `i`.
    elements: BTreeSet<(&'a str, &'a str)>,
    edits: Vec<Edit>,
}

impl<'a> Editor<'a> {
    fn text(&self, node: Node<'_>) -> &'a str {
        self.syntax.text(node)
    }

    fn replace(&mut self, node: Node<'_>, replacement: impl Into<String>, priority: Priority) {
        self.push(node.byte_range(), replacement.into(), priority, None);
    }

    fn cure(&mut self, cure: Cure, node: Node<'_>, replacement: String, priority: Priority) {
        self.push(node.byte_range(), replacement, priority, Some(cure));
    }

    /// Keeps an edit if it changes one line and no other.
    fn push(
        &mut self,
        range: Range<usize>,
        replacement: String,
        priority: Priority,
        cure: Option<Cure>,
    ) {
        let Some(old) = self.syntax.source.get(range.clone()) else { return };
        if old != replacement && ![old, &replacement].iter().any(|it| it.contains(['\n', '\0'])) {
            let line = 1 + self.line_ends.partition_point(|&end| end < range.start);
            self.edits.push(Edit { range, replacement, line, priority, cure });
        }
    }
}

#[cfg(test)]
mod tests;
