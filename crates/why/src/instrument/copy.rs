//! A copy of a source, with text put around its nodes.

use tree_sitter::Node;

use super::places::Place;
use crate::language::Grammar;
use crate::syntax::Syntax;

pub(super) struct MarkedCopy<'a> {
    source: &'a str,
    grammar: Grammar,
    /// Each at its byte, the outer ones first.
    openings: Vec<(usize, String)>,
    closings: Vec<(usize, String)>,
}

impl<'a> MarkedCopy<'a> {
    pub(super) fn of(&Syntax { source, grammar, .. }: &Syntax<'a>) -> Self {
        Self { source, grammar, openings: Vec::new(), closings: Vec::new() }
    }

    /// `mark` is an expression. It is true in Java and JavaScript, and `None` in Python.
    pub(super) fn mark(&mut self, place: Place<'_>, mark: &str) {
        let (before, after) = match (place, self.grammar) {
            (Place::Statement(_), _) => (format!("{mark}; "), ""),
            (Place::LoneBody(_), _) => (format!("{{ {mark}; "), " }"),
            (Place::Head(_), Grammar::Cpp) => (format!("({mark}, "), ")"),
            (Place::Head(_), Grammar::Python) => (format!("({mark} or ("), "))"),
            (Place::Head(_), Grammar::Java | Grammar::JavaScript) => {
                (format!("({mark} && ("), "))")
            }
        };
        self.wrap(place.node(), before, after.into());
    }

    /// Goes inside what is around the node already.
    pub(super) fn wrap(&mut self, node: Node<'_>, before: String, after: String) {
        self.insert(node.start_byte(), before);
        self.closings.push((node.end_byte(), after));
    }

    pub(super) fn insert(&mut self, byte: usize, text: String) {
        self.openings.push((byte, text));
    }

    /// Goes before all else that opens at this byte.
    pub(super) fn prepend(&mut self, byte: usize, text: String) {
        self.openings.insert(0, (byte, text));
    }

    pub(super) fn finish(self) -> String {
        // At one byte, what ends there closes before what starts there opens.
        let mut insertions = Vec::from_iter(self.closings.into_iter().rev().chain(self.openings));
        insertions.sort_by_key(|&(byte, _)| byte);
        let (mut text, mut copied) = (String::new(), 0);
        for (byte, insertion) in insertions {
            text.extend([&self.source[copied..byte], &insertion]);
            copied = byte;
        }
        text + &self.source[copied..]
    }
}
