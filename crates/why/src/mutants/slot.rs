//! Where in a C, C++ or Java source an edit can be chosen at run time.

use std::ops::Range;

use tree_sitter::Node;

use crate::edits::Edit;
use crate::language::Grammar;
use crate::syntax::{Syntax, ancestors, is_condition, is_field, parent_kind};

/// A piece of the source that can be chosen at run time.
#[derive(Clone)]
pub(super) struct Slot {
    pub(super) range: Range<usize>,
    pub(super) kind: Kind,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Kind {
    Statement,
    Condition,
    /// An expression whose value is dropped, in the head of a loop.
    Effect,
    /// What a variable starts as.
    Initialiser,
}

impl Slot {
    /// The smallest slot around an edit. Types, array sizes and constants have none.
    pub(super) fn around(syntax: &Syntax<'_>, edit: &Edit) -> Option<Self> {
        let edited = syntax.root().descendant_for_byte_range(edit.range.start, edit.range.end)?;
        let is_fixed = |node: &Node<'_>| {
            matches!(node.kind(), "compound_statement" | "block" | "template_argument_list")
        };
        let mut around = ancestors(edited).take_while(|node| !is_fixed(node));
        let (node, kind) = around.find_map(|node| Some((node, kind_of(syntax, node)?)))?;
        (!node.has_error()).then(|| Self { range: node.byte_range(), kind })
    }
}

fn kind_of(syntax: &Syntax<'_>, node: Node<'_>) -> Option<Kind> {
    let is_java = syntax.grammar == Grammar::Java;
    match node.kind() {
        "expression_statement" | "return_statement" | "break_statement" | "continue_statement" => {
            Some(Kind::Statement)
        }
        "declaration" | "local_variable_declaration" => None,
        _ if !node.is_named() || is_group(node) => None,
        _ if is_condition(node) => Some(Kind::Condition),
        _ if parent_kind(node) == "for_statement" && !is_field(node, "body") => {
            (!is_java).then_some(Kind::Effect)
        }
        _ => is_initialiser(syntax, node).then_some(Kind::Initialiser),
    }
}

fn is_group(node: Node<'_>) -> bool {
    matches!(node.kind(), "initializer_list" | "array_initializer" | "argument_list")
}

fn is_initialiser(syntax: &Syntax<'_>, node: Node<'_>) -> bool {
    let value = ancestors(node).skip(1).take_while(|&it| is_group(it)).last().unwrap_or(node);
    let Some(declarator) = value.parent().filter(|_| is_field(value, "value")) else {
        return false;
    };
    let Some(declaration) = declarator.parent() else { return false };
    match declarator.kind() {
        "variable_declarator" => syntax.field(declaration, "type") != "var",
        "init_declarator" => {
            let is_c_global = syntax.language.has_constant_globals
                && parent_kind(declaration) == "translation_unit";
            let head = &syntax.source[declaration.start_byte()..declarator.start_byte()];
            !is_c_global && !head.contains("const") && !head.contains("auto")
        }
        _ => false,
    }
}
