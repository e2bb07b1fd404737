//! A source's syntax tree, and the questions that are the same in every grammar.

use std::collections::HashSet;
use std::iter::successors;

use tree_sitter::{Node, Parser, Tree};
use twotone_build::function_in;

use crate::Source;
use crate::language::{Grammar, Language};

pub(crate) struct Syntax<'a> {
    pub(crate) language: &'static Language,
    pub(crate) grammar: Grammar,
    pub(crate) source: &'a str,
    tree: Tree,
    line_ends: Vec<usize>,
    /// The function that a driver calls.
    entry: Option<String>,
}

impl<'a> Syntax<'a> {
    /// `None` for a language without a grammar.
    pub(crate) fn parse(language: &'static Language, source: &'a str) -> Option<Self> {
        let grammar = language.grammar?;
        let rules = match grammar {
            Grammar::Cpp => tree_sitter_cpp::LANGUAGE,
            Grammar::Java => tree_sitter_java::LANGUAGE,
            Grammar::JavaScript => tree_sitter_javascript::LANGUAGE,
            Grammar::Python => tree_sitter_python::LANGUAGE,
        };
        let mut parser = Parser::new();
        parser.set_language(&rules.into()).ok()?;
        let line_ends = source.match_indices('\n').map(|(end, _)| end).collect();
        let tree = parser.parse(source, None)?;
        Some(Self { language, grammar, source, tree, line_ends, entry: None })
    }

    /// The user's source, in which a function that a driver calls is in use.
    pub(crate) fn of(source: &'a Source) -> Option<Self> {
        let function = source
            .options
            .signature
            .as_ref()
            .and_then(|it| function_in(&source.text, &source.path, it));
        Some(Self {
            entry: function.map(|it| it.name),
            ..Self::parse(source.language, &source.text)?
        })
    }

    /// The same source, with the tree of a text in which everything has the same position.
    pub(crate) fn parsed_as(&self, text: &str) -> Self {
        let tree =
            Syntax::parse(self.language, text).map_or_else(|| self.tree.clone(), |it| it.tree);
        Self { tree, line_ends: self.line_ends.clone(), entry: self.entry.clone(), ..*self }
    }

    pub(crate) fn root(&self) -> Node<'_> {
        self.tree.root_node()
    }

    pub(crate) fn line_at(&self, byte: usize) -> usize {
        1 + self.line_ends.partition_point(|&end| end < byte)
    }

    pub(crate) fn is_python(&self) -> bool {
        self.grammar == Grammar::Python
    }

    /// Whether any value may stand anywhere, so that no edit is ill-typed.
    pub(crate) fn is_untyped(&self) -> bool {
        matches!(self.grammar, Grammar::Python | Grammar::JavaScript)
    }

    pub(crate) fn text(&self, node: Node<'_>) -> &'a str {
        self.source.get(node.byte_range()).unwrap_or_default()
    }

    /// The text of a node's field, or an empty one.
    pub(crate) fn field(&self, node: Node<'_>, name: &str) -> &'a str {
        node.child_by_field_name(name).map_or("", |child| self.text(child))
    }

    /// The last name of what a call calls: `sqrt` in `math.sqrt(x)`.
    pub(crate) fn callee(&self, call: Node<'_>) -> Option<&'a str> {
        let path = match call.kind() {
            "call" | "call_expression" => self.field(call, "function"),
            "method_invocation" => self.field(call, "name"),
            _ => return None,
        };
        path.rsplit(['.', ':', '>']).next()
    }

    /// The call of which a node is an argument.
    pub(crate) fn receiver(&self, argument: Node<'_>) -> Option<&'a str> {
        self.callee(argument.parent().filter(|&it| is_argument_list(it))?.parent()?)
    }

    /// Whether a statement writes to standard output.
    pub(crate) fn prints(&self, statement: Node<'_>) -> bool {
        let starts = [
            "print",
            "puts",
            "cout",
            "std::cout",
            "System.out.",
            "out.",
            "sys.stdout.write",
            "console.log",
        ];
        starts.iter().any(|start| self.text(statement).starts_with(start))
    }

    /// Whether a constant is named in the size of an array or of a template.
    pub(crate) fn sizes_an_array(&self, name: &str) -> bool {
        self.source.match_indices(name).any(|(at, _)| {
            let node = self.root().descendant_for_byte_range(at, at + name.len());
            let kinds = ["array_declarator", "template_argument_list"];
            node.filter(|&it| self.text(it) == name)
                .is_some_and(|it| ancestors(it).any(|it| kinds.contains(&it.kind())))
        })
    }

    /// The nodes in source order, without those of functions and classes that nothing names.
    /// Many solutions carry a library of which they use little.
    pub(crate) fn live_nodes(&self) -> Vec<Node<'_>> {
        let (mut live, mut unused) = (Vec::new(), Vec::new());
        let mut named = HashSet::from(["main", "run", "compareTo", "compare", "toString"]);
        named.extend(self.entry.iter().flat_map(|it| ["Solution", it]));
        let mut pending = vec![self.root()];
        while !pending.is_empty() {
            while let Some(node) = pending.pop() {
                live.push(node);
                if node.kind().ends_with("identifier") {
                    named.insert(self.text(node));
                }
                for child in node.children(&mut node.walk()) {
                    match self.defined_name(child) {
                        Some(name) => unused.push((name, child)),
                        None => pending.push(child),
                    }
                }
            }
            let used = unused.extract_if(.., |(name, _)| named.contains(name));
            pending.extend(used.map(|(_, definition)| definition));
        }
        live.sort_by_key(Node::start_byte);
        live
    }

    /// The name of a definition that runs only if it is named.
    fn defined_name(&self, node: Node<'_>) -> Option<&'a str> {
        let name = match node.kind() {
            "function_definition" | "class_definition" if self.is_python() => {
                self.field(node, "name")
            }
            // One without a type is a constructor, or a loop macro.
            "function_definition" if node.child_by_field_name("type").is_some() => {
                let declarator = node.child_by_field_name("declarator")?;
                let name = declarator.child_by_field_name("declarator")?;
                matches!(name.kind(), "identifier" | "field_identifier").then(|| self.text(name))?
            }
            "method_declaration" | "function_declaration" => self.field(node, "name"),
            _ => return None,
        };
        (!name.starts_with("__")).then_some(name)
    }
}

/// A node, its parent, and so on up to the root.
pub(crate) fn ancestors(node: Node<'_>) -> impl Iterator<Item = Node<'_>> {
    successors(Some(node), Node::parent)
}

/// A node's named children, without comments.
pub(crate) fn parts(node: Node<'_>) -> Vec<Node<'_>> {
    node.named_children(&mut node.walk()).filter(|child| !child.is_extra()).collect()
}

/// Whether a node is this field of its parent.
pub(crate) fn is_field(node: Node<'_>, name: &str) -> bool {
    node.parent().and_then(|parent| parent.child_by_field_name(name)) == Some(node)
}

pub(crate) fn parent_kind(node: Node<'_>) -> &str {
    node.parent().map_or("", |parent| parent.kind())
}

pub(crate) fn line_of(node: Node<'_>) -> usize {
    node.start_position().row + 1
}

pub(crate) fn is_block(node: Node<'_>) -> bool {
    let kinds = ["compound_statement", "block", "constructor_body", "statement_block"];
    kinds.contains(&node.kind()) || matches!(node.kind(), "module" | "program")
}

pub(crate) fn is_statement(node: Node<'_>) -> bool {
    let kind = node.kind();
    kind.ends_with("_statement")
        || kind.ends_with("variable_declaration")
        || matches!(kind, "for_range_loop" | "declaration" | "lexical_declaration")
}

pub(crate) fn is_loop(node: Node<'_>) -> bool {
    let kinds = ["for_range_loop", "enhanced_for_statement", "for_in_statement", "do_statement"];
    matches!(node.kind(), "for_statement" | "while_statement") || kinds.contains(&node.kind())
}

pub(crate) fn is_argument_list(node: Node<'_>) -> bool {
    matches!(node.kind(), "argument_list" | "arguments")
}

pub(crate) fn is_number_literal(node: Node<'_>) -> bool {
    matches!(
        node.kind(),
        "integer"
            | "float"
            | "number"
            | "number_literal"
            | "decimal_integer_literal"
            | "decimal_floating_point_literal"
    )
}

pub(crate) fn is_string_literal(node: Node<'_>) -> bool {
    matches!(node.kind(), "string" | "string_literal")
}

/// Whether a node is what an `if`, a loop or a conditional expression tests.
pub(crate) fn is_condition(node: Node<'_>) -> bool {
    let is_bracket = |it: Node<'_>| {
        matches!(it.kind(), "condition_clause" | "parenthesized_expression")
            && is_field(it, "condition")
    };
    let whole = node.parent().filter(|&parent| is_bracket(parent)).unwrap_or(node);
    node.is_named()
        && !node.is_extra()
        && !is_bracket(node)
        && is_field(whole, "condition")
        && !parent_kind(whole).starts_with("switch")
}

/// What a plain string literal holds, with its escapes as they are written.
pub(crate) fn unquoted(literal: &str) -> Option<&str> {
    ['"', '\''].into_iter().find_map(|quote| literal.strip_prefix(quote)?.strip_suffix(quote))
}

/// The names and numbers in a piece of source.
pub(crate) fn identifiers(text: &str) -> impl Iterator<Item = &str> {
    text.split(|c: char| !c.is_alphanumeric() && c != '_').filter(|word| !word.is_empty())
}

pub(crate) fn reads_input(code: &str) -> bool {
    ["input(", "cin", "scanf", ".next", ".read"].iter().any(|word| code.contains(word))
}
