//! A step that a value lacks: one more or less, a remainder, a clamp.

use tree_sitter::Node;

use super::Priority::{self, First, Fourth, Second, Third};
use super::{Cure, Editor};
use crate::hint::USUAL_MODULI;
use crate::language::MinMax;
use crate::syntax::{
    Syntax, identifiers, is_argument_list, is_field, is_number_literal, parent_kind, parts,
};

/// A smaller divisor, or a smaller difference from the right answer, is more likely something else.
pub(super) const MIN_MODULUS: u32 = 1_000;
const MAX_MODULI: usize = 2;

pub(super) fn moduli<'a>(syntax: &Syntax<'a>, nodes: &[Node<'_>]) -> Vec<&'a str> {
    let mut moduli = Vec::new();
    for &node in nodes {
        let text = syntax.text(node);
        let is_divisor = node.prev_sibling().is_some_and(|it| matches!(it.kind(), "%" | "%="));
        let is_modulus = match node.kind() {
            "identifier" => text.eq_ignore_ascii_case("mod") || is_divisor,
            _ if !is_number_literal(node) => false,
            _ => text.parse().is_ok_and(|it| {
                USUAL_MODULI.contains(&it) || is_divisor && it >= MIN_MODULUS.into()
            }),
        };
        if is_modulus && !moduli.contains(&text) {
            moduli.push(text);
        }
    }
    moduli.sort_by_key(|text| !text.eq_ignore_ascii_case("mod"));
    moduli.truncate(MAX_MODULI);
    moduli
}

/// What a whole expression is used for.
#[derive(Clone, Copy, PartialEq)]
enum Use {
    /// The end of a range or a slice, or a side of a comparison.
    Bound,
    Index,
    /// It is printed, returned or stored.
    Result,
    Argument,
    /// It is multiplied, divided or raised to a power.
    Factor,
}

impl Editor<'_> {
    pub(super) fn values(&mut self, node: Node<'_>) {
        if self.is_by_reference(node) || node.parent().is_some_and(|it| self.is_by_reference(it)) {
            return;
        }
        if matches!(node.kind(), "argument_list" | "expression_list" | "tuple" | "list") {
            self.step_pairs(node);
        }
        let Some(used_as) = self.use_of(node) else { return };
        if is_number_literal(node) || !self.variables.is_number(node) {
            return;
        }
        let priority = match used_as {
            Use::Bound => First,
            Use::Index => Second,
            Use::Result | Use::Argument => Third,
            Use::Factor => Fourth,
        };
        self.step(node, priority);
        match used_as {
            Use::Result => {
                self.reduce(node);
                if self.is_printed(node) || parent_kind(node) == "return_statement" {
                    self.correct_result(node);
                }
                self.clamp(node);
            }
            Use::Bound if self.syntax.field(node, "operator") == "-" => self.drop_sign(node),
            _ => {}
        }
    }

    /// Whether a node is the arguments of a C++ function that may take only variables.
    fn is_by_reference(&self, node: Node<'_>) -> bool {
        let call =
            node.parent().filter(|_| self.syntax.language.is_c_family && is_argument_list(node));
        call.and_then(|it| self.syntax.callee(it)).is_some_and(|name| {
            let parameters = self.syntax.source.split_once(&format!(" {name}(")).map(|it| it.1);
            let parameters = parameters.and_then(|it| it.split(')').next()).unwrap_or_default();
            name == "swap" || parameters.replace(' ', "").contains("int&")
        })
    }

    fn use_of(&self, node: Node<'_>) -> Option<Use> {
        let parent = node.parent().filter(|_| node.is_named())?;
        let operator = self.syntax.field(parent, "operator");
        Some(match parent.kind() {
            "comparison_operator" | "slice" | "dimensions_expr" => Use::Bound,
            "binary_expression"
                if matches!(operator, "<" | "<=" | ">" | ">=" | "==" | "!=" | "===" | "!==") =>
            {
                Use::Bound
            }
            "binary_expression" if operator == "<<" && !self.variables.is_number(parent) => {
                is_field(node, "right").then_some(Use::Result)?
            }
            "subscript" if !is_field(node, "value") => Use::Index,
            "array_access" | "subscript_expression" if is_field(node, "index") => Use::Index,
            "subscript_argument_list" => Use::Index,
            "argument_list" | "arguments" => match self.syntax.receiver(node) {
                Some("range") => Use::Bound,
                Some("print" | "println" | "printf" | "append" | "log") => Use::Result,
                _ => Use::Argument,
            },
            "return_statement" => Use::Result,
            "assignment"
            | "augmented_assignment"
            | "assignment_expression"
            | "augmented_assignment_expression" => {
                is_field(node, "right").then_some(Use::Result)?
            }
            "init_declarator" | "variable_declarator" => {
                is_field(node, "value").then_some(Use::Result)?
            }
            "for_statement" | "for_in_clause" if is_field(node, "right") => Use::Argument,
            "expression_list" | "tuple" | "list" => Use::Argument,
            "binary_operator" if operator == "*" && self.syntax.text(parent).starts_with('[') => {
                is_field(node, "right").then_some(Use::Bound)?
            }
            "binary_operator" | "binary_expression"
                if matches!(operator, "*" | "/" | "//" | "%" | "**") =>
            {
                Use::Factor
            }
            _ => return None,
        })
    }

    fn step(&mut self, node: Node<'_>, priority: Priority) {
        let operator = self.syntax.field(node, "operator");
        let has_step = matches!(operator, "+" | "-")
            && node.child_by_field_name("right").is_some_and(is_number_literal);
        if has_step {
            return;
        }
        let text = match operator {
            "<<" | ">>" | "&" | "|" | "^" => self.bracketed(node),
            _ => self.text(node).into(),
        };
        let outer = node.parent().map_or("", |parent| self.syntax.field(parent, "operator"));
        let is_factor = matches!(outer, "*" | "/" | "//" | "%" | "**");
        for sign in ['+', '-'] {
            let stepped = format!("{text} {sign} 1");
            self.replace(node, if is_factor { format!("({stepped})") } else { stepped }, priority);
        }
    }

    /// Coordinates that count from 0 where they should count from 1, or the other way round.
    fn step_pairs(&mut self, list: Node<'_>) {
        for pair in parts(list).windows(2) {
            if pair.iter().all(|&it| it.kind() == "identifier" && self.variables.is_number(it)) {
                let (first, second) = (self.text(pair[0]), self.text(pair[1]));
                for sign in ['+', '-'] {
                    let stepped = format!("{first} {sign} 1, {second} {sign} 1");
                    self.push(pair[0].start_byte()..pair[1].end_byte(), stepped, Third, None);
                }
            }
        }
    }

    fn drop_sign(&mut self, node: Node<'_>) {
        let (text, language) = (self.text(node), self.syntax.language);
        if !(language.is_c_family && is_unsigned(text)) {
            self.replace(node, format!("{}abs({text})", language.math_prefix), Third);
        }
    }

    fn is_printed(&self, result: Node<'_>) -> bool {
        parent_kind(result) == "binary_expression"
            || self.syntax.receiver(result).is_some_and(|name| name.starts_with("print"))
    }

    fn reduce(&mut self, node: Node<'_>) {
        let is_printed = self.is_printed(node);
        let is_known = |modulus: &&&str| {
            modulus.parse::<u64>().is_ok()
                || self.syntax.source.contains(&format!("#define {modulus}"))
                || self.variables.visible_at(node).any(|it| it.name == **modulus)
        };
        let mut moduli: Vec<_> =
            self.moduli.iter().filter(is_known).map(ToString::to_string).collect();
        if moduli.is_empty() && is_printed {
            moduli.extend(USUAL_MODULI.map(|modulus| modulus.to_string()));
        }
        for modulus in moduli {
            let reduced = format!("{} % {modulus}", self.bracketed(node));
            self.cure(Cure::MissingModulus, node, reduced, if is_printed { First } else { Third });
        }
    }

    fn clamp(&mut self, node: Node<'_>) {
        let text = self.text(node);
        let library = self.syntax.language.math_prefix;
        let min_max = self.syntax.language.min_max;
        let is_difference = text.contains('-');
        if is_difference {
            self.drop_sign(node);
        }
        if min_max == MinMax::AnyNumbers {
            let priority = if is_difference { Third } else { Fourth };
            self.replace(node, format!("{library}max(0, {text})"), priority);
        }
        // A store that should have kept the better of the old value and the new.
        if let Some(store) = node.parent()
            && let Some(target) = store.child_by_field_name("left")
            && node.prev_sibling().is_some_and(|it| it.kind() == "=")
            && self.variables.is_number(target)
            && !self.variables.is_first_store(target)
            && min_max != MinMax::Missing
        {
            for better in ["min", "max"] {
                let target = self.text(target);
                let kept = match min_max {
                    MinMax::SameType if !self.has_type_of(node, target) => continue,
                    _ => format!("{library}{better}({target}, {text})"),
                };
                self.replace(node, kept, Third);
            }
        }
    }

    /// Whether an expression is likely as wide as the variable that `other` starts with.
    fn has_type_of(&self, node: Node<'_>, other: &str) -> bool {
        let width = |name| {
            let variable = self.variables.visible_at(node).filter(|it| it.name == name).last()?;
            let widths = [("char", 0), ("long", 2), ("ll", 2), ("double", 3)];
            Some(widths.iter().find(|it| variable.type_name.contains(it.0)).map_or(1, |it| it.1))
        };
        let wanted = identifiers(other).next().and_then(width).filter(|&width| width > 0);
        let calls_library = ["pow(", "sqrt("].iter().any(|it| self.text(node).contains(it));
        !is_unsigned(self.text(node))
            && !calls_library
            && wanted
                .is_some_and(|it| identifiers(self.text(node)).filter_map(width).max() == Some(it))
    }

    pub(super) fn bracketed(&self, node: Node<'_>) -> String {
        let text = self.text(node);
        if node.kind().starts_with("binary_") { format!("({text})") } else { text.into() }
    }
}

fn is_unsigned(expression: &str) -> bool {
    expression.contains("size()") || expression.contains("length()")
}
