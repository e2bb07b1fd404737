//! Another operator, an operand less, or two operands the other way round.

use tree_sitter::Node;

use super::Priority::{self, First, Fourth, Second, Third};
use super::{Cure, Editor};
use crate::language::Grammar;
use crate::syntax::{is_number_literal, is_string_literal, parent_kind, parts};

fn alternatives(operator: &str) -> &'static [(&'static str, Priority)] {
    match operator {
        "<" => &[("<=", First), (">", Second), (">=", Third), ("!=", Third), ("==", Third)],
        "<=" => &[("<", First), (">=", Second), ("==", Second), (">", Third)],
        ">" => &[(">=", First), ("<", Second), ("<=", Third), ("!=", Third), ("==", Third)],
        ">=" => &[(">", First), ("<=", Second), ("==", Second), ("<", Third)],
        "==" => &[("!=", Second), ("<=", Second), (">=", Second), ("<", Third), (">", Third)],
        "!=" => &[("==", Second), ("<", Second), (">", Second)],
        "===" => &[("!==", Second), ("==", Second), ("<=", Second), (">=", Second)],
        "!==" => &[("===", Second), ("!=", Second), ("<", Second), (">", Second)],
        "+" => &[("-", Second), ("*", Third)],
        "-" => &[("+", Second), ("*", Fourth)],
        "*" => &[("+", Third), ("/", Fourth), ("**", Third)],
        "**" => &[("*", Third)],
        "/" => &[("//", First), ("%", Third), ("*", Third)],
        "//" => &[("/", Second), ("%", Third), ("*", Third)],
        "%" => &[("//", Third), ("/", Third)],
        "&" => &[("|", Second), ("^", Third), ("%", Third)],
        "|" => &[("&", Second), ("^", Second)],
        "^" => &[("|", Second), ("&", Third), ("**", Second)],
        "<<" => &[(">>", Third)],
        ">>" => &[("<<", Third)],
        "and" => &[("or", Second), ("&", Fourth)],
        "or" => &[("and", Second)],
        "&&" => &[("||", Second)],
        "||" => &[("&&", Second)],
        "in" => &[("not in", Third)],
        "not in" => &[("in", Third)],
        "is" => &[("==", Second)],
        "=" => &[("+=", Third), ("^=", Fourth)],
        "+=" => &[("-=", Second), ("=", Second), ("*=", Third)],
        "-=" => &[("+=", Second), ("=", Third)],
        "*=" => &[("+=", Third), ("=", Third)],
        "/=" => &[("//=", First), ("%=", Third)],
        "|=" | "&=" => &[("^=", Second), ("=", Second)],
        "^=" => &[("|=", Second), ("=", Second)],
        "++" => &[("--", Third)],
        "--" => &[("++", Third)],
        _ => &[],
    }
}

fn is_logical(operator: &str) -> bool {
    matches!(operator, "and" | "or" | "&&" | "||")
}

impl Editor<'_> {
    pub(super) fn operators(&mut self, node: Node<'_>) {
        match node.kind() {
            "binary_operator"
            | "boolean_operator"
            | "comparison_operator"
            | "binary_expression" => {
                self.change_operator(node);
                self.change_operands(node);
                self.regroup(node);
            }
            "assignment"
            | "augmented_assignment"
            | "assignment_expression"
            | "augmented_assignment_expression"
            | "update_expression" => self.change_operator(node),
            "unary_operator" | "not_operator" | "unary_expression" => {
                if let [operand] = parts(node)[..] {
                    self.replace(node, self.text(operand), Third);
                }
            }
            "argument_list" | "arguments" | "array_pattern" | "pattern_list"
            | "expression_list" | "tuple" => {
                for pair in parts(node).windows(2) {
                    if self.syntax.is_untyped()
                        || pair.iter().all(|&it| self.variables.is_number(it))
                    {
                        self.swap(pair[0], pair[1]);
                    }
                }
            }
            _ => {}
        }
    }

    fn change_operator(&mut self, node: Node<'_>) {
        let is_python = self.syntax.is_python();
        let numbers: Vec<_> = parts(node).iter().map(|&it| self.variables.is_number(it)).collect();
        for token in node.children(&mut node.walk()).filter(|child| !child.is_named()) {
            let operator = token.kind();
            let is_well_typed = match operator {
                _ if self.syntax.is_untyped() => true,
                _ if node.named_child(0).is_some_and(|it| self.variables.is_first_store(it)) => {
                    false
                }
                "&&" | "||" => true,
                "<" | "<=" | ">" | ">=" if self.syntax.grammar == Grammar::Java => true,
                "<" | "<=" | ">" | ">=" | "==" | "!=" => numbers.contains(&true),
                _ => !numbers.contains(&false),
            };
            for &(other, priority) in alternatives(operator).iter().filter(|_| is_well_typed) {
                if is_python || !other.starts_with("//") && other != "**" {
                    self.replace(token, other, priority);
                }
            }
            match (operator, parent_kind(node)) {
                ("==", "expression_statement") => self.replace(token, "=", First),
                ("=", "condition_clause" | "parenthesized_expression") => {
                    self.replace(token, "==", First)
                }
                _ => {}
            }
        }
    }

    fn change_operands(&mut self, node: Node<'_>) {
        let [left, right] = parts(node)[..] else { return };
        let operator = self.syntax.field(node, "operator");
        let is_arithmetic = self.variables.is_number(node);
        // Whatever takes a step of one can do without it, whether or not its type is known.
        if matches!(operator, "+" | "-") && self.text(right) == "1" {
            self.replace(node, self.text(left), First);
        }
        if is_logical(operator) || is_arithmetic {
            self.replace(node, self.text(left), Third);
            self.replace(node, self.text(right), Third);
        }
        // Values that are read in the wrong order.
        if let Some(earlier) = left.child_by_field_name("right")
            && operator == ">>"
            && self.text(node).trim_start_matches("std::").starts_with("cin")
        {
            self.swap(earlier, right);
        }
        if self.syntax.grammar == Grammar::Java && matches!(operator, "==" | "!=") {
            self.compare_by_value(node, [left, right], operator);
        }
        if !is_arithmetic {
            return;
        }
        if matches!(operator, "-" | "/" | "//" | "%") {
            self.swap(left, right);
        }
        if operator == "//" || operator == "/" && !self.syntax.is_untyped() {
            let (dividend, divisor) = (self.text(left), self.text(right));
            self.replace(left, format!("({dividend} + {divisor} - 1)"), Third);
        }
        if matches!(operator, "*" | "<<" | "+") {
            self.widen_operand(left, if operator == "+" { Fourth } else { Second });
        }
    }

    /// Java's `==` compares boxes and strings by their identity.
    fn compare_by_value(&mut self, node: Node<'_>, sides: [Node<'_>; 2], operator: &str) {
        let is_primitive = |it: Node<'_>| {
            it.kind().ends_with("_literal") && !is_string_literal(it)
                || self.variables.gives_number(it)
        };
        if !sides.into_iter().any(is_primitive) {
            let (not, [left, right]) =
                (if operator == "!=" { "!" } else { "" }, sides.map(|it| self.text(it)));
            self.replace(node, format!("{not}java.util.Objects.equals({left}, {right})"), Second);
        }
    }

    /// Brackets that were left out, as in `a + b // 2`, or that are too many.
    fn regroup(&mut self, node: Node<'_>) {
        let [left, right] = parts(node)[..] else { return };
        let operator = self.syntax.field(node, "operator");
        if !is_logical(operator) && !self.variables.is_number(node) {
            return;
        }
        let inner = |operand: Node<'_>| {
            operand.kind() == node.kind() && {
                let other = self.syntax.field(operand, "operator");
                is_logical(other) == is_logical(operator) && (other != operator || other == "-")
            }
        };
        let mut groups = Vec::new();
        if let Some(end) = right.child_by_field_name("left").filter(|_| inner(right)) {
            groups.push((node.start_byte()..end.end_byte(), Second));
        }
        if let Some(start) = left.child_by_field_name("right").filter(|_| inner(left)) {
            groups.push((start.start_byte()..node.end_byte(), Third));
        }
        for (range, priority) in groups {
            let bracketed = format!("({})", &self.syntax.source[range.clone()]);
            self.push(range, bracketed, priority, None);
        }
        for operand in [left, right] {
            if let ("parenthesized_expression", [inside]) = (operand.kind(), &parts(operand)[..]) {
                self.replace(operand, self.text(*inside), Fourth);
            }
        }
    }

    fn widen_operand(&mut self, operand: Node<'_>, priority: Priority) {
        let text = self.text(operand);
        let Some(wide) = self.syntax.language.wide_integer else { return };
        let widened = match is_number_literal(operand) {
            _ if operand.kind() == "binary_expression" => return,
            true if text.parse::<u32>().is_err() => return,
            true => format!("{text}{}", wide.suffix),
            false => format!("{}{text}", wide.cast),
        };
        self.cure(Cure::Overflow, operand, widened, priority);
    }

    fn swap(&mut self, first: Node<'_>, second: Node<'_>) {
        let between = &self.syntax.source[first.end_byte()..second.start_byte()];
        let swapped = [self.text(second), between, self.text(first)].concat();
        self.push(first.start_byte()..second.end_byte(), swapped, Third, None);
    }
}
