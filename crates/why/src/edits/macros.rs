//! Slips in a macro's body or in its arguments, which the grammar leaves as plain text.

use tree_sitter::Node;

use super::Editor;
use super::Priority::{First, Second};
use super::variables::Variable;
use crate::macros::loop_arguments;
use crate::syntax::{identifiers, parent_kind};

/// Each piece of a loop's head, and what it may have been meant to be.
const LOOP_SLIPS: [(&str, &str); 6] =
    [("0", "1"), ("1", "0"), ("<=", "<"), (">=", ">"), ("<", "<="), (">", ">=")];

impl Editor<'_> {
    pub(super) fn macros(&mut self, node: Node<'_>) {
        self.change_bounds(node);
        self.change_body(node);
    }

    /// Those that a loop macro is given, after its counter.
    fn change_bounds(&mut self, node: Node<'_>) {
        for range in loop_arguments(self.syntax, node).into_iter().skip(1) {
            let bound = &self.syntax.source[range.clone()];
            let stepped = match (bound.parse::<i32>(), bound.replace(' ', "")) {
                (Ok(number), _) => {
                    [1, -1].map(|step| (i64::from(number) + step).to_string()).into()
                }
                (_, text) if text.ends_with("-1") || text.ends_with("+1") => {
                    vec![bound[..bound.rfind(['+', '-']).unwrap_or(0)].trim_end().into()]
                }
                _ => vec![format!("{bound} + 1"), format!("{bound} - 1")],
            };
            stepped.into_iter().for_each(|text| self.push(range.clone(), text, First, None));
            let is_like = |it: &&Variable<'_>| {
                self.variables.visible_at(node).any(|own| {
                    own.name == bound && own.line == it.line && own.type_name == it.type_name
                })
            };
            let others = self.variables.visible_at(node).filter(is_like).map(|it| it.name);
            for other in Vec::from_iter(others) {
                self.push(range.clone(), other.into(), Second, None);
            }
        }
    }

    fn change_body(&mut self, node: Node<'_>) {
        let Some(definition) = node.parent().filter(|_| node.kind() == "preproc_arg") else {
            return;
        };
        let name = self.syntax.field(definition, "name");
        if identifiers(self.syntax.source).filter(|&word| word == name).count() < 2 {
            return;
        }
        let body = self.text(node).split("//").next().unwrap_or_default().trim_end();
        let start = node.start_byte();
        if body.starts_with("for") {
            let head = &body[..body.rfind(';').unwrap_or(0)];
            for (old, new) in LOOP_SLIPS {
                let is_whole = |&(at, _): &(usize, &str)| {
                    let is_joined = |c: char| c.is_alphanumeric() && old.starts_with(['0', '1']);
                    !head[..at].ends_with(is_joined)
                        && !head[at + old.len()..].starts_with(|c| is_joined(c) || c == '=')
                };
                for (at, _) in head.match_indices(old).filter(is_whole) {
                    self.push(start + at..start + at + old.len(), new.into(), Second, None);
                }
            }
        } else if body.contains(['+', '-', '*', '?']) && !body.contains([';', '{']) {
            let parameters = match parent_kind(node) {
                "preproc_function_def" => self.syntax.field(definition, "parameters"),
                _ => "",
            };
            if let Some(safe) = bracketed(body, parameters) {
                self.push(start..start + body.len(), safe, First, None);
            }
        }
    }
}

/// The body with brackets around itself and each parameter. `None` if it has them.
fn bracketed(body: &str, parameters: &str) -> Option<String> {
    let (mut safe, mut copied) = (String::new(), 0);
    for word in identifiers(body).filter(|word| identifiers(parameters).any(|it| it == *word)) {
        let at = word.as_ptr().addr() - body.as_ptr().addr();
        if !(body[..at].ends_with('(') && body[at + word.len()..].starts_with(')')) {
            safe.extend([&body[copied..at], "(", word, ")"]);
            copied = at + word.len();
        }
    }
    let is_wrapped = body.starts_with('(') && body.ends_with(')');
    (copied > 0 || !is_wrapped && body.parse::<f64>().is_err())
        .then(|| format!("({safe}{})", &body[copied..]))
}
