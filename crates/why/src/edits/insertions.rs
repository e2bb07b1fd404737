//! A statement more.

use tree_sitter::Node;

use super::Priority::{Fourth, Second, Third};
use super::{Change, Editor, change};
use crate::language::Grammar;
use crate::syntax::{ancestors, is_block, is_loop, parts, reads_input};

/// A guard for a greater value would be one answer written in, and no corner case.
const MAX_CORNER: u8 = 2;

const MAX_ANSWER_BYTES: usize = 20;

impl Editor<'_> {
    pub(super) fn insertions(&mut self, node: Node<'_>) {
        if node.kind() == "expression_statement" && !self.text(node).contains('\n') {
            self.leave_after(node);
        }
    }

    /// A new statement on a line of its own, before one that stands in a block.
    pub(super) fn before(&self, statement: Node<'_>, text: &str) -> Option<Change> {
        let start = statement.start_byte();
        let text = [text, &self.line_break(statement)?].concat();
        Some(Change { range: start..start, text })
    }

    /// As [`Self::before`]. A comment stays on its line.
    pub(super) fn after(&self, statement: Node<'_>, text: &str) -> Option<Change> {
        let row = statement.end_position().row;
        let comment = statement.next_sibling().filter(|it| it.is_extra());
        let last = comment.filter(|it| it.start_position().row == row).unwrap_or(statement);
        let end = last.start_byte() + self.text(last).trim_end().len();
        let jumps = ["return", "break", "continue", "throw"];
        let is_reached = !jumps.iter().any(|jump| statement.kind().starts_with(jump));
        let text = [&self.line_break(statement).filter(|_| is_reached)?, text].concat();
        Some(Change { range: end..end, text })
    }

    /// What parts a statement from its neighbours. `None` where it can have none.
    fn line_break(&self, statement: Node<'_>) -> Option<String> {
        statement.parent().filter(|&parent| is_block(parent) && !statement.has_error())?;
        let line_end = if self.syntax.source.contains("\r\n") { "\r\n" } else { "\n" };
        Some(match self.indentation(statement) {
            Some(indentation) => [line_end, indentation].concat(),
            None => if self.syntax.is_python() { "; " } else { " " }.into(),
        })
    }

    /// Stops once an answer is found.
    fn leave_after(&mut self, node: Node<'_>) {
        let Some(parent) = node.parent() else { return };
        let is_last = !is_block(parent) || parts(parent).last() == Some(&node);
        let owner = if is_block(parent) { parent.parent() } else { Some(parent) };
        let branches = ["if_statement", "elif_clause", "else_clause"];
        if !is_last || !owner.is_some_and(|it| branches.contains(&it.kind())) {
            return;
        }
        let end = if self.syntax.is_python() { "" } else { ";" };
        let mut jumps = Vec::new();
        if self.can_break(node) {
            jumps.extend([(format!("break{end}"), Second), (format!("continue{end}"), Third)]);
        }
        let priority = if self.syntax.prints(node) { Second } else { Fourth };
        jumps.extend(self.way_out(node).map(|jump| (jump.into(), priority)));
        for (jump, priority) in jumps {
            let braced = || Some(change(node, format!("{{ {} {jump} }}", self.text(node))));
            let change = if is_block(parent) { self.after(node, &jump) } else { braced() };
            self.push_changes([change], priority, None);
        }
    }

    /// Java may rely on a loop without a condition not being left.
    pub(super) fn can_break(&self, node: Node<'_>) -> bool {
        ancestors(node).find(|&it| is_loop(it)).is_some_and(|it| {
            self.syntax.grammar != Grammar::Java
                || it.kind() == "enhanced_for_statement"
                || !matches!(self.syntax.field(it, "condition"), "" | "(true)")
        })
    }

    /// The statement that ends the function around a node, or the program, without a value.
    pub(super) fn way_out(&self, node: Node<'_>) -> Option<&'static str> {
        let kinds = ["function_definition", "method_declaration", "lambda_expression"];
        let function = ancestors(node).find(|it| kinds.contains(&it.kind()));
        match (self.syntax.grammar, function) {
            (Grammar::Python, Some(_)) => Some("return"),
            (Grammar::Python, None) => Some("exit()"),
            (Grammar::JavaScript, _) => Some("return;"),
            (_, Some(it)) if self.syntax.field(it, "type") == "void" => Some("return;"),
            (_, it) => {
                self.syntax.field(it?, "declarator").starts_with("main").then_some("return 0;")
            }
        }
    }

    /// A special case for the smallest input, just after the first reading.
    pub(super) fn guard(&mut self, nodes: &[Node<'_>]) {
        let answer = self.example.expected.trim();
        let is_plain = |c: char| c.is_ascii_alphanumeric() || " .-".contains(c);
        let is_reading = |node: &&Node<'_>| {
            matches!(node.kind(), "expression_statement" | "local_variable_declaration")
                && reads_input(self.text(**node))
                && !self.text(**node).contains(".tie")
        };
        let Some(&reading) = nodes.iter().find(is_reading) else { return };
        let Some(way_out) = self.way_out(reading) else { return };
        if answer.len() > MAX_ANSWER_BYTES || !answer.chars().all(is_plain) {
            return;
        }
        let inside = nodes.iter().filter(|it| reading.byte_range().contains(&it.start_byte()));
        let names = inside.filter(|&&it| it.kind() == "identifier");
        let names = names.map(|&it| self.text(it)).filter(|&name| {
            let next = reading.next_named_sibling().unwrap_or(reading);
            self.variables.visible_at(next).any(|it| it.name == name && it.holds_numbers())
        });
        for (name, value) in Vec::from_iter(names.zip(self.example.input.split_whitespace())) {
            let (test, leave) = (format!("{name} == {value}"), way_out);
            let guard = match self.syntax.grammar {
                _ if !value.parse().is_ok_and(|value: u8| value <= MAX_CORNER) => continue,
                Grammar::Python => format!("if {test}: print(\"{answer}\"); {leave}"),
                Grammar::Java => {
                    format!("if ({test}) {{ System.out.println(\"{answer}\"); {leave} }}")
                }
                Grammar::JavaScript => {
                    format!("if ({test}) {{ console.log(\"{answer}\"); {leave} }}")
                }
                Grammar::Cpp => format!("if ({test}) {{ puts(\"{answer}\"); {leave} }}"),
            };
            self.push_changes([self.after(reading, &guard)], Fourth, None);
        }
    }
}
