//! The variables of a source, with as much of their types as the syntax tells.

use std::ops::Range;

use tree_sitter::Node;

use super::numbers::{Member, has_plain_pairs};
use crate::language::Grammar;
use crate::macros::loop_arguments;
use crate::syntax::{Syntax, ancestors, identifiers, is_block, is_field, line_of, parent_kind};

const NUMBER_TYPES: [&str; 14] = [
    "int", "long", "short", "unsigned", "char", "double", "float", "size_t", "int64_t", "uint64_t",
    "ll", "ull", "lint", "i64",
];

/// Words of a type that add a subscript.
const SEQUENCE_TYPES: [&str; 3] = ["vector", "deque", "array"];

/// The kinds of node that only wrap the name that is declared or assigned.
const WRAPPERS: [&str; 11] = [
    "array_pattern",
    "init_declarator",
    "array_declarator",
    "pointer_declarator",
    "reference_declarator",
    "function_declarator",
    "variable_declarator",
    "pattern_list",
    "tuple_pattern",
    "list_pattern",
    "typed_parameter",
];

pub(super) struct Variable<'a> {
    pub(super) name: &'a str,
    pub(super) line: usize,
    pub(super) scope: Range<usize>,
    /// As it is written, with a `[` for each dimension. Empty in an untyped language.
    pub(super) type_name: String,
    /// What it starts as.
    pub(super) value: Option<&'a str>,
    pub(super) is_constant: bool,
    /// Whether it is a field of Java's that a static method cannot see.
    is_of_instance: bool,
}

impl Variable<'_> {
    /// Whether it is a number, or sequences of them.
    pub(super) fn holds_numbers(&self) -> bool {
        let is_name = |word: &&str| word.starts_with(char::is_alphabetic) && *word != "std";
        let mut words = self.type_words().filter(is_name);
        words.all(|word| NUMBER_TYPES.contains(&word) || SEQUENCE_TYPES.contains(&word))
    }

    pub(super) fn dimensions(&self) -> usize {
        let sequences = self.type_words().filter(|word| SEQUENCE_TYPES.contains(word));
        sequences.count() + self.type_name.matches('[').count()
    }

    fn type_words(&self) -> impl Iterator<Item = &str> {
        identifiers(&self.type_name)
    }
}

pub(super) struct Variables<'a> {
    pub(super) syntax: &'a Syntax<'a>,
    all: Vec<Variable<'a>>,
    pub(super) members: Vec<Member<'a>>,
    pub(super) has_plain_pairs: bool,
}

impl<'a> Variables<'a> {
    pub(super) fn new(syntax: &'a Syntax<'a>, nodes: &[Node<'_>]) -> Self {
        let variable = |&node| declared(syntax, node).or_else(|| counter(syntax, node));
        Self {
            syntax,
            all: nodes.iter().filter_map(variable).collect(),
            members: nodes.iter().filter_map(|&node| Member::declared_by(syntax, node)).collect(),
            has_plain_pairs: has_plain_pairs(syntax, nodes),
        }
    }

    pub(super) fn visible_at(&self, node: Node<'_>) -> impl Iterator<Item = &Variable<'a>> {
        let place = node.start_byte();
        let is_static = self.syntax.grammar == Grammar::Java && {
            let member = ancestors(node).find(|&it| parent_kind(it) == "class_body");
            member.is_some_and(|it| is_static(self.syntax, it))
        };
        self.all
            .iter()
            .filter(move |it| it.scope.contains(&place) && !(is_static && it.is_of_instance))
    }

    /// The variable that an identifier stands for.
    pub(super) fn find(&self, node: Node<'_>) -> Option<&Variable<'a>> {
        let name = self.syntax.text(node);
        self.visible_at(node).filter(|variable| variable.name == name).last()
    }

    /// Whether a node is the variable that a store gives its first value. Java refuses a source
    /// in which such a store might not happen.
    pub(super) fn is_first_store(&self, node: Node<'_>) -> bool {
        self.syntax.grammar == Grammar::Java
            && is_field(node, "left")
            && parent_kind(node) == "assignment_expression"
            && (node.kind() == "field_access"
                || self.find(node).is_some_and(|it| it.value.is_none()))
    }
}

/// Whether a type, or each of a list of types, is that of a single number.
pub(super) fn is_number_type(text: &str) -> bool {
    let is_wide = |word| NUMBER_TYPES.contains(&word) && word != "char";
    !text.is_empty() && !text.contains('[') && identifiers(text).all(is_wide)
}

/// The variable that an identifier declares or, in Python, assigns.
pub(super) fn declared<'a>(syntax: &Syntax<'a>, name: Node<'_>) -> Option<Variable<'a>> {
    let is_read = || ["value", "size", "right"].iter().any(|field| is_field(name, field));
    if name.kind() != "identifier" || is_read() {
        return None;
    }
    let mut wrappers = ancestors(name).skip(1).take_while(|it| WRAPPERS.contains(&it.kind()));
    let target = wrappers.by_ref().last().unwrap_or(name);
    let declaration = target.parent()?;
    let (scope, type_name) = if syntax.is_python() {
        let is_bound = match declaration.kind() {
            "assignment" | "for_statement" | "for_in_clause" => is_field(target, "left"),
            kind => matches!(kind, "parameters" | "lambda_parameters"),
        };
        let is_scope = |node: &Node<'_>| {
            matches!(node.kind(), "function_definition" | "lambda" | "module")
                || node.kind().ends_with("_comprehension")
        };
        (is_bound.then(|| ancestors(name).find(is_scope))??.byte_range(), String::new())
    } else if syntax.is_untyped() {
        let kinds = ["lexical_declaration", "variable_declaration", "formal_parameters"];
        let is_bound = kinds.contains(&declaration.kind())
            || declaration.kind() == "for_in_statement" && is_field(target, "left");
        let is_scope = |it: &Node<'_>| is_block(*it) || it.child_by_field_name("body").is_some();
        (is_bound.then(|| ancestors(name).find(is_scope))??.byte_range(), String::new())
    } else {
        let kind = declaration.kind();
        let declares = kind.ends_with("declaration") && kind != "method_declaration"
            || matches!(kind, "formal_parameter" | "for_range_loop" | "enhanced_for_statement");
        let base = declaration.child_by_field_name("type").filter(|_| declares)?;
        let brackets = ancestors(name)
            .take_while(|&it| it != declaration)
            .filter(|it| matches!(it.kind(), "array_declarator" | "pointer_declarator"));
        // Java's `int a[]` has a part of its type after the name.
        let after = syntax.field(name.parent()?, "dimensions").matches('[');
        let type_name =
            syntax.text(base).to_owned() + &"[".repeat(brackets.count() + after.count());
        (target.end_byte()..scope_end(declaration)?, type_name)
    };
    let value = match declaration.kind() {
        "assignment" if target == name => declaration.child_by_field_name("right"),
        _ => target.child_by_field_name("value").filter(|it| it.kind() != "argument_list"),
    };
    let head = &syntax.source[declaration.start_byte()..target.start_byte()];
    Some(Variable {
        name: syntax.text(name),
        line: line_of(name),
        scope,
        type_name,
        value: value.map(|value| syntax.text(value)),
        is_constant: head.contains("const") || head.contains("final "),
        is_of_instance: declaration.kind() == "field_declaration"
            && !is_static(syntax, declaration),
    })
}

/// The variable that a loop macro declares.
fn counter<'a>(syntax: &Syntax<'a>, node: Node<'_>) -> Option<Variable<'a>> {
    let name = &syntax.source[loop_arguments(syntax, node).into_iter().next()?];
    let (line, scope, type_name) = (line_of(node), node.byte_range(), "int".into());
    Some(Variable {
        name,
        line,
        scope,
        type_name,
        value: None,
        is_constant: false,
        is_of_instance: false,
    })
}

fn is_static(syntax: &Syntax<'_>, member: Node<'_>) -> bool {
    member.child(0).is_some_and(|modifiers| syntax.text(modifiers).contains("static"))
}

fn scope_end(declaration: Node<'_>) -> Option<usize> {
    let scope = match declaration.kind() {
        "for_range_loop" | "enhanced_for_statement" => declaration,
        _ if matches!(parent_kind(declaration), "parameter_list" | "formal_parameters") => {
            ancestors(declaration).find(|it| it.child_by_field_name("body").is_some())?
        }
        _ => declaration.parent()?,
    };
    Some(scope.end_byte())
}
