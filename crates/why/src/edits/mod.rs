//! The small edits of a source that might mend it, the likeliest first.
//!
//! Each family looks at one node at a time, and gives each edit a [`Priority`]. Nothing here runs a
//! program, so an edit need not even compile.

mod answers;
mod borrowed;
mod conversions;
mod edit;
mod insertions;
mod literals;
mod macros;
mod moves;
mod names;
mod numbers;
mod operators;
mod resets;
mod statements;
mod twins;
mod undefined;
mod values;
mod variables;
mod widening;

use std::collections::{BTreeSet, HashSet};
use std::ops::Range;

use tree_sitter::Node;

pub(crate) use self::edit::{Change, Cure, Edit, Priority, apply};
use self::variables::Variables;
use crate::syntax::{Syntax, ancestors};

/// A longer line is generated or golfed, and would have edits without end.
const MAX_LINE_BYTES: usize = 400;

/// Several times what a long solution has.
const MAX_NODES: usize = 20_000;

/// The counterexample, from which some edits take a word or a number.
#[derive(Clone, Copy, Default)]
pub(crate) struct Example<'a> {
    pub(crate) input: &'a str,
    pub(crate) expected: &'a str,
    pub(crate) output: &'a str,
}

pub(crate) fn edits(
    syntax: &Syntax<'_>,
    example: Example<'_>,
    is_late: impl Fn() -> bool,
) -> Vec<Edit> {
    let lengths: Vec<_> = syntax.source.split('\n').map(str::len).collect();
    let mut nodes = syntax.live_nodes();
    nodes.retain(|node| lengths[node.start_position().row] <= MAX_LINE_BYTES);
    nodes.truncate(MAX_NODES);
    let statements =
        Vec::from_iter(nodes.iter().copied().filter(|it| it.kind() == "expression_statement"));
    let mut editor = Editor {
        syntax,
        example,
        variables: Variables::new(syntax, &nodes),
        words: literals::words(syntax, &nodes, example),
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
        editor.insertions(node);
        editor.moves(node);
        editor.answers(node);
        editor.borrow(node, &statements);
        editor.resets(node);
        editor.macros(node);
    }
    editor.guard(&nodes);
    editor.undefined(&nodes);
    editor.widen(&nodes);

    let mut edits = editor.edits;
    keep_each_once(&mut edits);
    edits.extend(twins::twins(syntax, &edits));
    keep_each_once(&mut edits);
    edits
}

/// Sorts them by priority, and keeps the first of those that make the same changes.
fn keep_each_once(edits: &mut Vec<Edit>) {
    edits.sort_by_key(|edit| edit.priority);
    let mut seen = HashSet::new();
    edits.retain(|edit| seen.insert(edit.changes().to_vec()));
}

fn is_boilerplate(syntax: &Syntax<'_>, node: Node<'_>) -> bool {
    let starts = ["ios", "std::ios", "cin.tie", "cout.tie", "std::cin.tie", "std::cout.tie"];
    ancestors(node).any(|it| match it.kind() {
        "expression_statement" => starts.iter().any(|start| syntax.text(it).starts_with(start)),
        "call_expression" => syntax.callee(it) == Some("require"),
        "class_declaration" => ["Scanner", "Reader", "Writer", "Printer"]
            .iter()
            .any(|end| syntax.field(it, "name").ends_with(end)),
        kind => kind.starts_with("import_") || kind == "preproc_include",
    })
}

struct Editor<'a> {
    syntax: &'a Syntax<'a>,
    example: Example<'a>,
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

    /// Keeps a replacement if it changes one line and no other.
    fn push(&mut self, range: Range<usize>, text: String, priority: Priority, cure: Option<Cure>) {
        let Some(old) = self.syntax.source.get(range.clone()) else { return };
        if old != text && ![old, &text].iter().any(|it| it.contains(['\n', '\0'])) {
            self.push_changes([Some(Change { range, text })], priority, cure);
        }
    }

    /// Keeps an edit if each of its changes can be made. It blames the line of the first.
    fn push_changes(
        &mut self,
        changes: impl IntoIterator<Item = Option<Change>>,
        priority: Priority,
        cure: Option<Cure>,
    ) {
        let Some(changes) = changes.into_iter().collect::<Option<Vec<_>>>() else { return };
        let Some(first) = changes.first() else { return };
        let line = self.syntax.line_at(first.range.start);
        self.edits.extend(Edit::new(changes, line, priority, cure));
    }
}

fn change(node: Node<'_>, text: impl Into<String>) -> Change {
    Change { range: node.byte_range(), text: text.into() }
}

#[cfg(test)]
mod tests;
