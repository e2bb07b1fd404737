//! A variable that a loop should set anew each time round.

use tree_sitter::Node;

use super::Priority::{Fourth, Third};
use super::variables::Variable;
use super::{Cure, Editor};
use crate::language::Grammar;
use crate::syntax::{ancestors, identifiers, is_block, is_loop, line_of, parts, reads_input};

/// The types that have `clear`, and those that do not.
const CONTAINERS: [&str; 6] = ["vector", "string", "list", "set", "map", "deque"];
const ADAPTERS: [&str; 2] = ["stack", "queue"];

impl Editor<'_> {
    /// Resets each variable from before a loop, at the start or at the end of the loop's body.
    pub(super) fn resets(&mut self, node: Node<'_>) {
        let body = node.child_by_field_name("body").filter(|&it| is_loop(node) && is_block(it));
        let Some(body) = body else { return };
        // A loop over cases also changes the variables of the functions that it calls.
        let is_over_cases = !ancestors(node).skip(1).any(is_loop) && reads_input(self.text(body));
        let is_used = |name| is_over_cases || identifiers(self.text(body)).any(|word| word == name);
        let earlier = self.variables.visible_at(node).filter(|it| it.line < line_of(node));
        let resets = earlier.filter(|it| is_used(it.name)).filter_map(|it| self.reset(it));
        let (statements, cure) = (parts(body), Some(Cure::StateKept));
        let Some((&first, &last)) = statements.first().zip(statements.last()) else { return };
        for reset in Vec::from_iter(resets) {
            self.push_changes([self.before(first, &reset)], Third, cure);
            self.push_changes([self.after(last, &reset)], Fourth, cure);
        }
    }

    fn reset(&self, variable: &Variable<'_>) -> Option<String> {
        let Variable { name, type_name, value, .. } = variable;
        let dimensions = type_name.matches('[').count();
        let outer_type = type_name.split('<').next().unwrap_or_default();
        let is_among = |types: &[&str]| types.iter().any(|it| outer_type.contains(it));
        let has_memset = ["bits/stdc++", "<cstring>", "<string.h>", "<memory.h>"];
        let has_memset = has_memset.iter().any(|it| self.syntax.source.contains(it));
        Some(match (self.syntax.grammar, value) {
            (_, Some(value)) if reads_input(value) || value.contains('\n') => return None,
            (Grammar::JavaScript, Some("[]")) => format!("{name}.length = 0;"),
            _ if variable.is_constant => return None,
            (Grammar::Python, _) => format!("{name} = {}", (*value)?),
            (Grammar::Java, Some(value)) if value.starts_with('{') => return None,
            (Grammar::Java | Grammar::JavaScript, Some(value)) => format!("{name} = {value};"),
            (Grammar::Java, None) if type_name == "int" || type_name == "long" => {
                format!("{name} = 0;")
            }
            (Grammar::Java | Grammar::JavaScript, None) => return None,
            _ if is_among(&CONTAINERS) => match dimensions {
                0 => format!("{name}.clear();"),
                1 => format!("for (auto &each : {name}) each.clear();"),
                _ => return None,
            },
            _ if is_among(&ADAPTERS) && dimensions == 0 => {
                format!("while (!{name}.empty()) {name}.pop();")
            }
            _ if !variable.holds_numbers() && outer_type.trim_end_matches('[') != "bool" => {
                return None;
            }
            _ if dimensions == 0 => format!("{name} = {};", value.unwrap_or("0")),
            _ if has_memset => format!("memset({name}, 0, sizeof {name});"),
            _ => return None,
        })
    }
}
