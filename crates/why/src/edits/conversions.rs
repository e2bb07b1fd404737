//! The usual conversions of Python and JavaScript, of which one may be missing.

use tree_sitter::Node;

use super::Editor;
use super::Priority::{Fourth, Second, Third};
use crate::language::Grammar;
use crate::syntax::{is_field, is_number_literal, parent_kind, parts};

impl Editor<'_> {
    pub(super) fn conversions(&mut self, node: Node<'_>) {
        match self.syntax.grammar {
            Grammar::Python if node.is_named() => self.convert_in_python(node),
            Grammar::JavaScript => self.convert_in_javascript(node),
            _ => {}
        }
    }

    fn convert_in_javascript(&mut self, node: Node<'_>) {
        let text = self.text(node);
        let converted = match (node.kind(), self.syntax.callee(node)) {
            (_, Some("sort")) if text.ends_with("()") => {
                format!("{}(a, b) => a - b)", &text[..text.len() - 1])
            }
            (_, Some("toString" | "readFileSync")) => format!("{text}.trim()"),
            (_, Some("split")) => format!("{text}.map(Number)"),
            // All its elements are one array.
            (_, Some("fill")) if let Some((array, row)) = text.split_once(".fill(") => {
                format!("{array}.fill().map(() => {row}")
            }
            ("binary_expression", _) if self.syntax.field(node, "operator") == "/" => {
                format!("Math.floor({text})")
            }
            ("subscript_expression" | "identifier", _)
                if is_field(node, "right") || is_field(node, "value") =>
            {
                format!("Number({text})")
            }
            _ => return,
        };
        self.replace(node, converted, Second);
    }

    fn convert_in_python(&mut self, node: Node<'_>) {
        let text = self.text(node);
        if self.syntax.receiver(node) == Some("print") && !is_number_literal(node) {
            self.replace(node, format!("int({text})"), Third);
            self.replace(node, format!("float({text})"), Fourth);
            self.replace(node, format!("*{text}"), Third);
            self.replace(node, format!("''.join({})", text.trim_start_matches('*')), Third);
            self.replace(node, format!("{text}[::-1]"), Fourth);
        }
        let is_whole_value = is_field(node, "right") && !parent_kind(node).ends_with("_operator");
        match node.kind() {
            "call" => self.convert_call(node),
            // An interpreter's prompt would have shown it.
            "expression_statement"
                if !text.contains("print")
                    && node.next_named_sibling().is_none()
                    && parent_kind(node) == "module" =>
            {
                self.replace(node, format!("print({text})"), Third);
            }
            "subscript" if !is_field(node, "left") && !is_whole_value => {
                self.replace(node, format!("int({text})"), Fourth);
            }
            "binary_operator" => self.unshare_rows(node),
            "identifier" | "subscript" if is_whole_value => {
                self.replace(node, format!("{text}.copy()"), Third);
                self.replace(node, format!("sorted({text})"), Fourth);
            }
            _ => {}
        }
    }

    fn convert_call(&mut self, call: Node<'_>) {
        let text = self.text(call);
        // A list of one text, for a list of its letters.
        if call.parent().is_some_and(|it| it.kind() == "list" && it.named_child_count() == 1) {
            self.replace(call, format!("*{text}"), Third);
        }
        match self.syntax.callee(call) {
            Some("range") => {
                if let Some([end]) = call.child_by_field_name("arguments").map(parts).as_deref() {
                    let end = self.text(*end);
                    self.replace(call, format!("range(1, {end})"), Second);
                    self.replace(call, format!("range(1, {end} + 1)"), Second);
                }
                self.replace(call, format!("reversed({text})"), Third);
            }
            Some("list" | "map" | "set") => self.replace(call, format!("sorted({text})"), Third),
            // Of no elements.
            Some("min" | "max") if let Some(open) = text.strip_suffix(')') => {
                for default in [0, -1].into_iter().filter(|_| !open.contains(',')) {
                    self.replace(call, format!("{open}, default={default})"), Third);
                }
            }
            Some("split") => self.replace(call, format!("list(map(int, {text}))"), Third),
            Some("input" | "readline") if parent_kind(call) != "attribute" => {
                for suffix in [".strip()", ".split()"] {
                    self.replace(call, [text, suffix].concat(), Third);
                }
                for function in ["int", "list"] {
                    self.replace(call, format!("{function}({text})"), Third);
                }
            }
            _ => {}
        }
    }

    /// `[[0] * m] * n` holds one row, n times over.
    fn unshare_rows(&mut self, product: Node<'_>) {
        if let [list, count] = parts(product)[..]
            && (list.kind(), self.syntax.field(product, "operator")) == ("list", "*")
            && let [row] = parts(list)[..]
            && self.text(row).contains(['[', '{', '('])
        {
            let (row, count) = (self.text(row), self.text(count));
            self.replace(product, format!("[{row} for _ in range({count})]"), Second);
        }
    }
}
