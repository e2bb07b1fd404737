//! Macros of C and C++ that stand for a statement or for the head of a loop, which no grammar knows.

use std::collections::HashMap;
use std::ops::Range;

use tree_sitter::Node;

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

/// The same source, parsed as if plain code of the same length stood in place of each use.
pub(crate) fn masked<'a>(syntax: &Syntax<'a>) -> Syntax<'a> {
    let mut text = syntax.source.as_bytes().to_vec();
    for Use { range, kind, .. } in uses(syntax) {
        let (start, end) = match kind {
            Kind::Loop => ("for(;;", b')'),
            Kind::Statement => ("0", b';'),
        };
        let used = &mut text[range];
        if used.len() > start.len() && !used.contains(&b'\n') {
            used.fill(b' ');
            used[..start.len()].copy_from_slice(start.as_bytes());
            used[used.len() - 1] = end;
        }
    }
    syntax.parsed_as(&String::from_utf8_lossy(&text))
}

/// The arguments of a macro such as `rep(i, n)`, if this loop is its mask.
pub(crate) fn loop_arguments(syntax: &Syntax<'_>, node: Node<'_>) -> Vec<Range<usize>> {
    let text = syntax.text(node);
    let name = identifiers(text).next().filter(|&it| node.kind() == "for_statement" && it != "for");
    let Some(name) = name else { return Vec::new() };
    let start = node.start_byte() + name.len();
    let (arguments, _) = arguments(&text[name.len()..]).unwrap_or_default();
    arguments.into_iter().map(|it| start + it.start..start + it.end).collect()
}

/// Where each argument is in the list that a text starts with, and where the list ends.
fn arguments(text: &str) -> Option<(Vec<Range<usize>>, usize)> {
    let open = text.len() - text.trim_start().strip_prefix('(')?.len();
    let (mut arguments, mut start, mut depth) = (Vec::new(), open, 0);
    for (at, c) in text.char_indices().skip_while(|&(at, _)| at < open) {
        if depth == 0 && matches!(c, ',' | ')') {
            arguments.push(at - text[start..at].trim_start().len()..at);
            start = at + 1;
            if c == ')' {
                return Some((arguments, start));
            }
        }
        depth += i32::from(c == '(') - i32::from(c == ')');
    }
    None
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
        let (arguments, length) = arguments(text)?;
        let counter = match parameters.iter().position(|&it| Some(it) == self.counter) {
            Some(index) => arguments.get(index).map(|it| text[it.clone()].trim_end()),
            None => self.counter,
        };
        let is_name = |name: &&str| identifiers(name).next() == Some(name);
        Some((length, counter.filter(is_name)))
    }
}
