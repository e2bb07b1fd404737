//! A statement less, another keyword, or another condition.

use std::collections::BTreeSet;

use tree_sitter::Node;

use super::Priority::{First, Fourth, Second, Third};
use super::{Cure, Editor};
use crate::syntax::{is_block, is_condition, is_string_literal, parent_kind, parts};

const RAISED_LIMIT: &str = "sys.setrecursionlimit(10**6)";

impl Editor<'_> {
    pub(super) fn statements(&mut self, node: Node<'_>) {
        let is_python = self.syntax.is_python();
        if is_condition(node) {
            self.change_condition(node);
        }
        match node.kind() {
            "break" if node.child_count() == 0 => {
                self.replace(node, "continue", Second);
                if let Some(way_out) = self.way_out(node) {
                    self.replace(node, way_out.trim_end_matches(';'), Third);
                }
            }
            "continue" if node.child_count() == 0 && self.can_break(node) => {
                self.replace(node, "break", Second)
            }
            "if" if is_python && parent_kind(node) == "if_statement" => {
                self.replace(node, "elif", Second);
                self.replace(node, "while", Second);
            }
            "elif" => self.replace(node, "if", Second),
            "while" if is_python => self.replace(node, "if", Third),
            "if" if node.parent().is_some_and(is_short_lone_if) => {
                self.replace(node, "while", Third)
            }
            "expression_statement" | "break_statement" | "continue_statement" => self.delete(node),
            "return_statement" if is_python => self.delete(node),
            "module" => self.raise_recursion_limit(node),
            "argument_list" if is_python && self.is_prompt(node) => self.replace(node, "()", First),
            _ => {}
        }
    }

    fn is_prompt(&self, arguments: Node<'_>) -> bool {
        parts(arguments).first().is_some_and(|&it| self.syntax.receiver(it) == Some("input"))
    }

    fn raise_recursion_limit(&mut self, module: Node<'_>) {
        let is_plain = |it: &Node<'_>| {
            matches!(
                it.kind(),
                "expression_statement" | "import_statement" | "import_from_statement"
            ) && !self.text(*it).contains('\n')
        };
        let Some(first) = parts(module).into_iter().find(is_plain) else { return };
        let raised = match self.text(first) {
            "import sys" => format!("import sys; {RAISED_LIMIT}"),
            text => format!("import sys; {RAISED_LIMIT}; {text}"),
        };
        self.cure(Cure::RecursionLimit, first, raised, First);
    }

    fn delete(&mut self, node: Node<'_>) {
        let inner = parts(node).first().copied();
        let target = inner.and_then(|it| it.named_child(0));
        if inner.is_some_and(is_string_literal)
            || target.is_some_and(|it| self.variables.is_first_store(it))
        {
            return;
        }
        let is_in_block = node.parent().is_some_and(is_block);
        let nothing = match self.syntax.is_python() {
            true => "pass",
            false if is_in_block => "",
            false => ";",
        };
        if self.syntax.prints(node) {
            self.cure(Cure::DebugOutput, node, nothing.into(), First);
        } else {
            self.replace(node, nothing, Third);
        }
    }

    /// Adds a corner that the condition forgets.
    fn change_condition(&mut self, node: Node<'_>) {
        let text = self.text(node);
        if matches!(node.kind(), "true" | "false") || parent_kind(node) == "for_statement" {
            return;
        }
        let (and, or) = if self.syntax.is_python() { ("and", "or") } else { ("&&", "||") };
        let (mut names, mut pending) = (BTreeSet::new(), vec![node]);
        while let Some(part) = pending.pop() {
            pending.extend(parts(part));
            if self.variables.find(part).is_some() && self.variables.is_number(part) {
                names.insert(self.text(part));
            }
        }
        for &name in &names {
            let next = names.iter().copied().find(|&other| other > name);
            for corner in ["0", "1"].into_iter().chain(next) {
                self.replace(node, format!("{text} {or} {name} == {corner}"), Fourth);
                self.replace(node, format!("{text} {and} {name} != {corner}"), Fourth);
            }
        }
    }
}

/// Whether an `if` has no `else`, and is short enough to be repeated in a build with many edits.
fn is_short_lone_if(statement: Node<'_>) -> bool {
    statement.kind() == "if_statement"
        && statement.child_by_field_name("alternative").is_none()
        && statement.end_position().row <= statement.start_position().row + 4
}
