//! Where in a source with braces an edit can be chosen at run time.

use std::ops::Range;

use tree_sitter::Node;

use crate::edits::{Change, Cure, Edit, apply};
use crate::language::Grammar;
use crate::macros::loop_arguments;
use crate::syntax::{Syntax, ancestors, is_block, is_condition, is_field, is_loop, parent_kind};

/// A piece of the source that can be chosen at run time.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(super) struct Slot {
    pub(super) range: Range<usize>,
    pub(super) kind: Kind,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum Kind {
    Statement,
    /// Between two statements.
    Gap,
    Condition,
    /// An expression whose value is dropped, in the head of a loop.
    Effect,
    /// What a variable starts as, or a short function returns.
    Value,
    /// An expression in the body or the arguments of a macro, which must stay on its line.
    Macro,
}

/// Other text for a slot.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(super) struct Alternative {
    pub(super) slot: Slot,
    pub(super) text: String,
}

/// What must be chosen to make an edit. Types, array sizes and constants cannot be.
pub(super) fn alternatives(syntax: &Syntax<'_>, edit: &Edit) -> Option<Vec<Alternative>> {
    // These faults are undefined behaviour, which another build may not show.
    if matches!(edit.cure, Some(Cure::Uninitialised | Cure::MissingReturn)) {
        return None;
    }
    let mut groups = Vec::<(Slot, Vec<Change>)>::new();
    for change in edit.changes() {
        let (slot, mut changes) = (Slot::around(syntax, change)?, vec![change.clone()]);
        // An alternative repeats the text of the slots inside it, and those then choose nothing.
        if let Some((_, earlier)) = groups.last_mut().filter(|(it, _)| it.holds(&slot)) {
            earlier.extend(changes);
            continue;
        }
        while let Some((_, earlier)) = groups.pop_if(|(inner, _)| slot.holds(inner)) {
            changes.splice(..0, earlier);
        }
        groups.push((slot, changes));
    }
    let alternative = |(slot, changes): (Slot, Vec<Change>)| Alternative {
        text: apply(&changes, syntax.source, slot.range.clone()),
        slot,
    };
    Some(groups.into_iter().map(alternative).collect())
}

impl Slot {
    /// The smallest slot around a change.
    fn around(syntax: &Syntax<'_>, Change { range, .. }: &Change) -> Option<Self> {
        if range.is_empty() {
            return Some(Self { range: range.clone(), kind: Kind::Gap });
        }
        let edited = syntax.root().descendant_for_byte_range(range.start, range.end)?;
        // To choose a whole loop for a change of its head would repeat its body many times.
        if is_loop(edited) && edited.byte_range() == *range && !edited.has_error() {
            return Some(Self { range: range.clone(), kind: Kind::Statement });
        }
        if edited.kind() == "preproc_arg" {
            return Some(Self { range: in_macro(syntax, edited, range)?, kind: Kind::Macro });
        }
        if let Some(header) = ancestors(edited).find(|it| it.kind() == "for_statement")
            && loop_arguments(syntax, header).contains(range)
        {
            return Some(Self { range: range.clone(), kind: Kind::Macro });
        }
        let is_fixed = |&node: &Node<'_>| {
            let kinds = ["template_argument_list", "array_declarator", "switch_label"];
            is_block(node)
                || kinds.contains(&node.kind())
                || is_declaration(node)
                || parent_kind(node) == "case_statement" && is_field(node, "value")
        };
        let mut around = ancestors(edited).take_while(|node| !is_fixed(node));
        let (node, kind) = around.find_map(|node| Some((node, kind_of(syntax, node)?)))?;
        (!node.has_error()).then(|| Self { range: node.byte_range(), kind })
    }

    fn holds(&self, other: &Self) -> bool {
        let (outer, inner) = (&self.range, &other.range);
        let is_beside = inner.is_empty() && [outer.start, outer.end].contains(&inner.start);
        outer.start <= inner.start && inner.end <= outer.end && !is_beside
    }
}

/// A number, or the condition of a `for`, unless the macro gives an array its size.
fn in_macro(syntax: &Syntax<'_>, body: Node<'_>, changed: &Range<usize>) -> Option<Range<usize>> {
    if syntax.sizes_an_array(syntax.field(body.parent()?, "name")) {
        return None;
    }
    if syntax.source[changed.clone()].trim().parse::<f64>().is_ok() {
        return Some(changed.clone());
    }
    let mut semicolons = syntax.text(body).match_indices(';').map(|(at, _)| body.start_byte() + at);
    let condition = semicolons.next()? + 1..semicolons.next()?;
    condition.contains(&changed.start).then_some(condition)
}

fn kind_of(syntax: &Syntax<'_>, node: Node<'_>) -> Option<Kind> {
    let parent = node.parent().filter(|_| node.is_named() && !is_group(node))?;
    match node.kind() {
        "expression_statement"
        | "return_statement"
        | "break_statement"
        | "continue_statement"
        | "if_statement" => Some(Kind::Statement),
        _ if is_condition(node) || matches!(syntax.field(parent, "operator"), "&&" | "||") => {
            Some(Kind::Condition)
        }
        _ if parent.kind() == "for_statement" && !is_field(node, "body") => {
            (syntax.grammar != Grammar::Java).then_some(Kind::Effect)
        }
        _ if parent.kind() == "arrow_function" && is_field(node, "body") => Some(Kind::Value),
        _ => is_initialiser(syntax, node).then_some(Kind::Value),
    }
}

fn is_declaration(node: Node<'_>) -> bool {
    node.kind().ends_with("declaration")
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
            let is_size = head.contains("const")
                && syntax.sizes_an_array(syntax.field(declarator, "declarator"));
            // An array of characters takes a string only as it stands.
            let is_text = node == value && syntax.field(declarator, "declarator").contains('[');
            !is_c_global
                && !is_size
                && !is_text
                && !head.contains("constexpr")
                && !head.contains("auto")
        }
        _ => false,
    }
}
