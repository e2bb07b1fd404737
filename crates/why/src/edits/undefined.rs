//! What C and C++ let a program leave out: a variable's first value, and a function's last `return`.

use tree_sitter::Node;

use super::Priority::{First, Second, Third};
use super::{Cure, Editor, change};
use crate::syntax::{is_number_literal, parent_kind, parts};

impl Editor<'_> {
    pub(super) fn undefined(&mut self, nodes: &[Node<'_>]) {
        if !self.syntax.language.is_c_family {
            return;
        }
        let mut arrays = Vec::new();
        for &node in nodes {
            match node.kind() {
                "function_definition" => self.add_return(node),
                "identifier" if self.is_local_number(node) => {
                    for (value, priority) in [(0, Second), (1_000_000_000, Third)] {
                        let started = format!("{} = {value}", self.text(node));
                        self.cure(Cure::Uninitialised, node, started, priority);
                    }
                }
                "array_declarator" if self.is_local_number(node) && has_fixed_size(node) => {
                    arrays.push(Some(change(node, format!("{} = {{0}}", self.text(node)))));
                }
                _ => {}
            }
        }
        // Compilers seldom warn of an array, so this is tried without a warning.
        self.push_changes(arrays, First, Some(Cure::Uninitialised));
    }

    /// Whether a node declares a number, or an array of them, in a function and without a value.
    fn is_local_number(&self, node: Node<'_>) -> bool {
        let Some(declaration) = node.parent().filter(|it| it.kind() == "declaration") else {
            return false;
        };
        let base = declaration.child_by_field_name("type");
        parent_kind(declaration) != "translation_unit"
            && !self.text(declaration).starts_with("static")
            && base.is_some_and(|it| {
                matches!(it.kind(), "primitive_type" | "sized_type_specifier")
                    || self.text(it) == "ll"
            })
    }

    fn add_return(&mut self, function: Node<'_>) {
        let Some(result) = function.child_by_field_name("type") else { return };
        let Some(body) = function.child_by_field_name("body") else { return };
        let is_main = self.syntax.field(function, "declarator").starts_with("main");
        let Some(last) = parts(body).pop().filter(|_| self.text(result) != "void" && !is_main)
        else {
            return;
        };
        if !self.text(body).replace("return;", "").contains("return") {
            return self.cure(Cure::MissingReturn, result, "void".into(), First);
        }
        let values = if self.text(result) == "bool" { ["false", "true"] } else { ["0", "-1"] };
        // The value that was worked out last may be the one to return.
        let is_value = last.named_child(0).is_some_and(|it| it.kind() == "call_expression");
        if last.kind() == "expression_statement" && is_value {
            self.cure(Cure::MissingReturn, last, format!("return {}", self.text(last)), First);
        }
        for value in values {
            let change = self.after(last, &format!("return {value};"));
            self.push_changes([change], First, Some(Cure::MissingReturn));
        }
    }
}

fn has_fixed_size(array: Node<'_>) -> bool {
    let inner = array.child_by_field_name("declarator").filter(|it| it.kind() == array.kind());
    array.child_by_field_name("size").is_some_and(is_number_literal)
        && inner.is_none_or(has_fixed_size)
}
