//! A variable that a loop should set anew each time round.

use tree_sitter::Node;

use super::Priority::{Fourth, Third};
use super::variables::Variable;
use super::{Cure, Editor};
use crate::language::Grammar;
use crate::syntax::{line_of, parts, reads_input};

/// Words of the types that can be emptied, in lower case.
const CONTAINERS: [&str; 8] = ["vector", "string", "list", "set", "map", "stack", "queue", "deque"];

impl Editor<'_> {
    /// Resets each variable from before a loop, at the start or at the end of the loop's body.
    pub(super) fn resets(&mut self, node: Node<'_>) {
        if !matches!(node.kind(), "for_statement" | "while_statement") {
            return;
        }
        let body = node.child_by_field_name("body").map(parts).unwrap_or_default();
        let is_plain = |statement: &Node<'_>| statement.kind() == "expression_statement";
        let (first, last) =
            (body.iter().copied().find(is_plain), body.last().copied().filter(is_plain));
        let earlier = self.variables.visible_at(node).filter(|it| it.line < line_of(node));
        let resets: Vec<_> = earlier.filter_map(|variable| self.reset(variable)).collect();
        let (separator, end) = if self.syntax.is_python() { (";", "") } else { ("", ";") };
        for reset in resets {
            if let Some(first) = first {
                self.cure(Cure::StateKept, first, format!("{reset}; {}", self.text(first)), Third);
            }
            if let Some(last) = last {
                let after = format!("{}{separator} {reset}{end}", self.text(last));
                self.cure(Cure::StateKept, last, after, Fourth);
            }
        }
    }

    fn reset(&self, variable: &Variable<'_>) -> Option<String> {
        let Variable { name, type_name, value, .. } = variable;
        let (grammar, dimensions) = (self.syntax.grammar, type_name.matches('[').count());
        let is_container = CONTAINERS.iter().any(|it| type_name.to_lowercase().contains(it));
        match (grammar, value) {
            _ if variable.is_constant => None,
            (_, Some(value)) if reads_input(value) => None,
            (Grammar::Python | Grammar::Java, Some(value)) if !value.starts_with('{') => {
                Some(format!("{name} = {value}"))
            }
            (Grammar::Python, _) => None,
            (Grammar::Java, _) => {
                (type_name == "int" || type_name == "long").then(|| format!("{name} = 0"))
            }
            _ if is_container => {
                (dimensions == 0 && value.is_none()).then(|| format!("{name} = {{}}"))
            }
            (_, None) if dimensions > 0 => {
                let has_memset = ["bits/stdc++", "<cstring>", "<string.h>", "<memory.h>"];
                let has_memset = has_memset.iter().any(|it| self.syntax.source.contains(it));
                has_memset.then(|| format!("memset({name}, 0, sizeof {name})"))
            }
            _ => (dimensions == 0 && variable.holds_numbers())
                .then(|| format!("{name} = {}", value.unwrap_or("0"))),
        }
    }
}
