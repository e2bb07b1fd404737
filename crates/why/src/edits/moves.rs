//! A statement in another place: across a brace, with another indentation, or past a test.

use std::iter::successors;

use tree_sitter::Node;

use super::Priority::{Fourth, Third};
use super::{Change, Editor, change};
use crate::syntax::{ancestors, is_block, is_loop, parts, reads_input};

/// A longer statement is seldom on the wrong side of a brace, and would fill a shared build.
const MAX_LINES: usize = 16;

impl<'a> Editor<'a> {
    pub(super) fn moves(&mut self, node: Node<'_>) {
        let is_movable = match node.kind() {
            "expression_statement" | "if_statement" => true,
            "break_statement" | "continue_statement" | "return_statement" => {
                self.syntax.is_python()
            }
            _ => is_loop(node),
        };
        let lines = node.end_position().row - node.start_position().row + 1;
        if !is_movable || lines > MAX_LINES || !node.parent().is_some_and(is_block) {
            return;
        }
        if self.syntax.is_python() {
            self.indent(node);
        } else {
            self.move_out(node);
            self.move_in(node);
        }
        if node.kind() == "if_statement" {
            self.put_after_test(node);
        }
    }

    /// Moves a statement out of its block, or into the one before it.
    fn indent(&mut self, node: Node<'_>) {
        let Some(own) = self.indentation(node) else { return };
        let outer = node.parent().filter(|_| node.next_named_sibling().is_none());
        let inner = node.prev_named_sibling().and_then(|it| parts(it).pop());
        let places =
            [outer.and_then(|block| block.parent()), inner.filter(|it| it.kind() == "block")];
        for place in places.into_iter().flatten() {
            let change =
                self.indentation(place).filter(|&other| other != own).map(|other| Change {
                    range: node.start_byte() - own.len()..node.end_byte(),
                    text: other.to_owned() + &self.indented_like(node, place),
                });
            self.push_changes([change], Third, None);
        }
    }

    /// From the end of a block to just after it.
    fn move_out(&mut self, node: Node<'_>) {
        let Some(block) = node.parent() else { return };
        let owner = ancestors(block).skip(1).find(|it| it.parent().is_some_and(is_block));
        let Some(owner) = owner.filter(|&it| is_loop(it) || it.kind() == "if_statement") else {
            return;
        };
        if parts(block).last() == Some(&node) && self.can_stand_at(node, owner) {
            self.move_after(node, owner);
        }
    }

    /// From just after a block to its end.
    fn move_in(&mut self, node: Node<'_>) {
        let block = earlier(node).and_then(|it| parts(it).pop()).filter(|&it| is_block(it));
        if let Some(last) = block.and_then(|it| parts(it).pop()) {
            self.move_after(node, last);
        }
    }

    /// A step that comes before a test, and belongs after it.
    fn put_after_test(&mut self, test: Node<'_>) {
        let is_step =
            |it: &Node<'_>| it.kind() == "expression_statement" && !reads_input(self.text(*it));
        let Some(step) = earlier(test).filter(is_step) else { return };
        // Elsewhere a shared build can choose only whole statements.
        let end = if self.syntax.is_python() { test.start_byte() } else { step.end_byte() };
        let removal = Change { range: step.start_byte()..end, text: String::new() };
        self.push_changes([Some(removal), self.after(test, self.text(step))], Fourth, None);
    }

    fn move_after(&mut self, node: Node<'_>, place: Node<'_>) {
        // Java refuses what follows a jump, and one that leaves its loop has nothing to leave.
        if !["break", "continue"].iter().any(|jump| self.text(node).contains(jump)) || is_loop(node)
        {
            let changes =
                [Some(change(node, "")), self.after(place, &self.indented_like(node, place))];
            self.push_changes(changes, Third, None);
        }
    }

    /// The text of a statement, with its later lines as they would stand beside another.
    fn indented_like(&self, node: Node<'_>, other: Node<'_>) -> String {
        let [old, new] =
            [node, other].map(|it| format!("\n{}", self.indentation(it).unwrap_or("")));
        self.text(node).replace(&old, &new)
    }

    /// `None` unless the node is the first on its line.
    pub(super) fn indentation(&self, node: Node<'_>) -> Option<&'a str> {
        let start = node.start_byte();
        let text = self.syntax.source.get(start - node.start_position().column..start);
        text.filter(|it| it.trim().is_empty())
    }

    /// Whether each variable that a node uses is its own, or is also seen at another place.
    pub(super) fn can_stand_at(&self, node: Node<'_>, place: Node<'_>) -> bool {
        let mut pending = vec![node];
        while let Some(part) = pending.pop() {
            if let Some(variable) = self.variables.find(part)
                && !node.byte_range().contains(&variable.scope.start)
                && !variable.scope.contains(&place.start_byte())
            {
                return false;
            }
            pending.extend(parts(part));
        }
        true
    }
}

fn earlier(node: Node<'_>) -> Option<Node<'_>> {
    successors(node.prev_named_sibling(), Node::prev_named_sibling).find(|it| !it.is_extra())
}
