//! Macros of C and C++ that stand for a statement or for the head of a loop, which no grammar knows.

use std::collections::HashMap;
use std::ops::Range;

use crate::language::Grammar;
use crate::syntax::{Syntax, identifiers};

/// A use of a macro such as `rep(i, n)`, or of one that brings its own semicolon.
pub(crate) struct Use<'a> {
    pub(crate) range: Range<usize>,
    kind: Kind,
    /// The variable that a loop declares.
    pub(crate) counter: Option<&'a str>,
}

#[derive(Clone, Copy)]
enum Kind {
    Loop,
    Statement,
}

#[derive(Clone)]
struct Definition<'a> {
    kind: Kind,
    parameters: Option<Vec<&'a str>>,
    counter: Option<&'a str>,
}

/// The source with plain code of the same length in place of each use, for the parser alone.
pub(crate) fn masked(source: &str, uses: &[Use<'_>]) -> String {
    let mut text = source.as_bytes().to_vec();
    for Use { range, kind, .. } in uses {
        let (start, end) = match kind {
            Kind::Loop => ("for(;;", b')'),
            Kind::Statement => ("0", b';'),
        };
        let used = &mut text[range.clone()];
        if used.len() > start.len() && !used.contains(&b'\n') {
            used.fill(b' ');
            used[..start.len()].copy_from_slice(start.as_bytes());
            used[used.len() - 1] = end;
        }
    }
    String::from_utf8_lossy(&text).into()
}

/// In source order.
pub(crate) fn uses<'a>(syntax: &Syntax<'a>) -> Vec<Use<'a>> {
    if syntax.grammar != Grammar::Cpp {
        return Vec::new();
    }
    let (mut defined, mut uses) = (HashMap::new(), Vec::<Use<'_>>::new());
    let mut pending = vec![syntax.root()];
    while let Some(node) = pending.pop() {
        let text = syntax.text(node);
        if matches!(node.kind(), "preproc_def" | "preproc_function_def") {
            let parameters = node.child_by_field_name("parameters");
            let parameters = parameters.map(|it| identifiers(syntax.text(it)).collect());
            let definition = define(parameters, syntax.field(node, "value"), &defined);
            defined.extend(definition.map(|it| (syntax.field(node, "name"), it)));
        } else if let Some(definition) = defined.get(text)
            && uses.last().is_none_or(|last| last.range.end <= node.start_byte())
        {
            let after_name = &syntax.source[node.end_byte()..];
            uses.extend(definition.applied(after_name).map(|(length, counter)| Use {
                range: node.start_byte()..node.end_byte() + length,
                kind: definition.kind,
                counter,
            }));
        } else {
            pending.extend(Vec::from_iter(node.children(&mut node.walk())).into_iter().rev());
        }
    }
    uses
}

fn define<'a>(
    parameters: Option<Vec<&'a str>>,
    body: &'a str,
    defined: &HashMap<&str, Definition<'a>>,
) -> Option<Definition<'a>> {
    let body = body.trim_matches(|c: char| c.is_whitespace() || c == '\\');
    let first = identifiers(body).next().filter(|first| body.starts_with(first));
    let (kind, counter) = match first {
        _ if body.ends_with([';', '}']) && !body.starts_with('{') => (Kind::Statement, None),
        Some("for" | "while") if body.ends_with(')') => {
            let declaration = body.split_once(['=', ':']).filter(|_| first == Some("for"));
            (Kind::Loop, declaration.and_then(|(start, _)| identifiers(start).last()))
        }
        Some(other) => {
            let other_definition = defined.get(other)?;
            let (length, counter) = other_definition.applied(&body[other.len()..])?;
            (other.len() + length == body.len()).then_some((other_definition.kind, counter))?
        }
        None => return None,
    };
    Some(Definition { kind, parameters, counter })
}

impl<'a> Definition<'a> {
    /// How much of what follows the macro's name belongs to it, and the counter's name there.
    fn applied(&self, text: &'a str) -> Option<(usize, Option<&'a str>)> {
        let Some(parameters) = &self.parameters else { return Some((0, self.counter)) };
        let inner = text.trim_start().strip_prefix('(')?;
        let mut depth = 1;
        let end = inner.find(|c| {
            depth += i32::from(c == '(') - i32::from(c == ')');
            depth == 0
        })?;
        let counter = match parameters.iter().position(|&it| Some(it) == self.counter) {
            Some(index) => inner[..end].split(',').nth(index).map(str::trim),
            None => self.counter,
        };
        let is_name = |name: &&str| identifiers(name).next() == Some(name);
        Some((text.len() - inner.len() + end + 1, counter.filter(is_name)))
    }
}
