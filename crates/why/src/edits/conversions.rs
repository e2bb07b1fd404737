//! Python's usual conversions, of which one may be missing.

use tree_sitter::Node;

use super::Editor;
use super::Priority::{Fourth, Second, Third};
use crate::syntax::{is_field, is_number_literal, parent_kind, parts};

impl Editor<'_> {
    pub(super) fn conversions(&mut self, node: Node<'_>) {
        if !self.syntax.is_python() || !node.is_named() {
            return;
        }
        let text = self.text(node);
        if self.syntax.receiver(node) == Some("print") && !is_number_literal(node) {
            self.replace(node, format!("int({text})"), Third);
            self.replace(node, format!("*{text}"), Third);
            self.replace(node, format!("''.join({})", text.trim_start_matches('*')), Third);
            self.replace(node, format!("{text}[::-1]"), Fourth);
        }
        let is_whole_value = is_field(node, "right") && !parent_kind(node).ends_with("_operator");
        match node.kind() {
            "call" => self.convert_call(node),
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
            Some("split") => self.replace(call, format!("list(map(int, {text}))"), Third),
            Some("input" | "readline") if parent_kind(call) != "attribute" => {
                for suffix in [".strip()", ".split()"] {
                    self.replace(call, [text, suffix].concat(), Third);
                }
                self.replace(call, format!("int({text})"), Third);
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
