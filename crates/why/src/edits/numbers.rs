//! Which expressions are numbers, as far as the syntax tells.
//!
//! In a compiled language an ill-typed edit costs a build, so it is worth ruling out beforehand.

use tree_sitter::Node;

use super::variables::{Variable, Variables, is_number_type};
use crate::language::Grammar;
use crate::syntax::{Syntax, ancestors, is_field, is_number_literal, parent_kind, parts};

pub(super) const COMPARISONS: [&str; 6] = ["<", "<=", ">", ">=", "==", "!="];

/// Calls of the libraries that give a number.
const NUMBER_CALLS: [&str; 12] = [
    "size",
    "length",
    "abs",
    "min",
    "max",
    "floor",
    "indexOf",
    "Number",
    "parseInt",
    "parseLong",
    "nextInt",
    "nextLong",
];

/// A field that is a number, or a function that returns one.
pub(super) struct Member<'a> {
    pub(super) name: &'a str,
    /// Where the class starts, if it is a field.
    pub(super) class: Option<usize>,
}

impl<'a> Member<'a> {
    pub(super) fn declared_by(syntax: &Syntax<'a>, name: Node<'_>) -> Option<Self> {
        let is_value = is_field(name, "value") || is_field(name, "default_value");
        let wrappers = ["variable_declarator", "function_declarator"];
        let declaration = ancestors(name).skip(1).find(|it| !wrappers.contains(&it.kind()))?;
        let class = match declaration.kind() {
            _ if is_value || !matches!(name.kind(), "identifier" | "field_identifier") => {
                return None;
            }
            "field_declaration" => Some(declaration.parent()?.start_byte()),
            "function_definition" | "method_declaration" => None,
            _ => return None,
        };
        let is_array = name.next_named_sibling().is_some_and(|it| it.kind() == "dimensions");
        (is_number_type(syntax.field(declaration, "type")) && !is_array)
            .then(|| Self { name: syntax.text(name), class })
    }
}

impl Variables<'_> {
    /// Whether arithmetic on an expression is likely to compile.
    pub(super) fn is_number(&self, node: Node<'_>) -> bool {
        self.gives_number(node) || !self.syntax.is_untyped() && self.is_used_as_number(node)
    }

    /// Whether it is a number wherever it stands.
    pub(super) fn gives_number(&self, node: Node<'_>) -> bool {
        let syntax = self.syntax;
        let is_member = |name| self.members.iter().any(|it| it.name == name);
        match node.kind() {
            _ if is_number_literal(node) => true,
            "identifier" | "subscript" | "attribute" | "binary_operator" | "unary_operator"
                if syntax.is_python() =>
            {
                true
            }
            "identifier" | "subscript_expression" | "member_expression" if syntax.is_untyped() => {
                !is_field(node, "function") && !is_field(node, "object")
            }
            "call" => !matches!(
                syntax.callee(node),
                Some("input" | "split" | "map" | "list" | "range" | "set" | "sorted" | "join")
            ),
            "identifier" | "subscript_expression" | "array_access" => self.is_element(node),
            "parenthesized_expression" => parts(node).iter().all(|&it| self.gives_number(it)),
            "binary_expression" | "unary_expression" => match syntax.field(node, "operator") {
                "*" | "/" | "%" => true,
                "+" | "-" | "<<" | ">>" => parts(node).iter().all(|&it| self.gives_number(it)),
                _ => false,
            },
            "field_access" | "field_expression" if !is_field(node, "function") => {
                match syntax.field(node, "field") {
                    "first" | "second" if self.has_plain_pairs => true,
                    field => field == "length" || is_member(field),
                }
            }
            _ => syntax.callee(node).is_some_and(|it| NUMBER_CALLS.contains(&it) || is_member(it)),
        }
    }

    /// Whether only a number can stand in its place, as for what a container gives.
    fn is_used_as_number(&self, node: Node<'_>) -> bool {
        let is_opaque = self.syntax.callee(node).is_some()
            || matches!(node.kind(), "field_access" | "field_expression" | "array_access");
        let Some(parent) = node.parent().filter(|_| is_opaque) else { return false };
        let other = parts(parent).into_iter().find(|&it| it != node);
        let is_beside_number = other.is_some_and(|it| self.gives_number(it));
        match (parent.kind(), self.syntax.field(parent, "operator")) {
            ("binary_expression", "*" | "/" | "%") => true,
            ("binary_expression", operator) => COMPARISONS.contains(&operator) && is_beside_number,
            ("assignment_expression", _) => is_field(node, "right") && is_beside_number,
            _ => parent_kind(node) == "array_access" && is_field(node, "index"),
        }
    }

    /// Whether this is a variable of numbers, with a subscript for each of its dimensions.
    fn is_element(&self, mut node: Node<'_>) -> bool {
        let mut subscripts = 0;
        while matches!(node.kind(), "subscript_expression" | "array_access")
            && let Some(base) = node.named_child(0)
        {
            (node, subscripts) = (base, subscripts + 1);
        }
        // Java does not store a sum in a `char`.
        let is_letter = |it: &Variable<'_>| {
            self.syntax.grammar == Grammar::Java && it.type_name.starts_with("char")
        };
        self.find(node)
            .is_some_and(|it| it.holds_numbers() && it.dimensions() == subscripts && !is_letter(it))
    }
}

/// Whether every pair and map of a C++ source holds two numbers.
pub(super) fn has_plain_pairs(syntax: &Syntax<'_>, nodes: &[Node<'_>]) -> bool {
    let is_pair = |name: &str| name == "pair" || name.ends_with("map");
    let pairs = nodes.iter().filter(|it| it.kind() == "template_type");
    let mut pairs = pairs.filter(|&&it| is_pair(syntax.field(it, "name")));
    let is_plain = |&pair: &Node<'_>| is_number_type(syntax.field(pair, "arguments"));
    syntax.grammar == Grammar::Cpp && pairs.all(is_plain)
}
