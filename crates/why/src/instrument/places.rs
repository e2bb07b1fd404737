//! Where in a source a mark can stand, and change nothing that the program does.

use tree_sitter::Node;

use crate::language::Grammar;
use crate::syntax::{
    Syntax, ancestors, is_block, is_condition, is_field, is_loop, is_statement, parent_kind, parts,
};

#[derive(Clone, Copy)]
pub(super) enum Place<'a> {
    /// One of a list, before which another can be put.
    Statement(Node<'a>),
    /// The whole body of a branch or a loop, which needs braces to become two statements.
    LoneBody(Node<'a>),
    /// An expression that a loop tests or goes through, or in Python an `if` too.
    Head(Node<'a>),
}

impl<'a> Place<'a> {
    pub(super) fn node(self) -> Node<'a> {
        let (Self::Statement(node) | Self::LoneBody(node) | Self::Head(node)) = self;
        node
    }

    /// The body of the C or C++ function that it is the first statement of.
    pub(super) fn first_in_c_function(self) -> Option<Node<'a>> {
        let body = self.node().parent().filter(|it| it.kind() == "compound_statement")?;
        let is_first = parts(body).first() == Some(&self.node());
        let function = body.parent().filter(|it| it.kind() == "function_definition")?;
        (is_first && function.child_by_field_name("type").is_some()).then_some(body)
    }
}

/// Lists of statements without braces of their own.
const LISTS: [&str; 4] =
    ["case_statement", "switch_block_statement_group", "switch_case", "switch_default"];

const PYTHON_STATEMENTS: [&str; 7] = [
    "expression_statement",
    "break_statement",
    "continue_statement",
    "return_statement",
    "delete_statement",
    "assert_statement",
    "raise_statement",
];

/// In source order, the outer ones first.
pub(super) fn places<'a>(syntax: &'a Syntax<'_>) -> Vec<Place<'a>> {
    let place = |node| match syntax.grammar {
        Grammar::Python => python_place(node),
        _ => braced_place(syntax, node),
    };
    let start = code_start(syntax);
    nodes(syntax).into_iter().filter(|it| it.start_byte() >= start).filter_map(place).collect()
}

/// Python lets nothing but a docstring precede an import from `__future__`.
pub(super) fn code_start(syntax: &Syntax<'_>) -> usize {
    let last = parts(syntax.root()).into_iter().rfind(|it| it.kind() == "future_import_statement");
    last.map_or(0, |it| it.end_byte())
}

/// All that may hold a mark, in the same order.
pub(super) fn nodes<'a>(syntax: &'a Syntax<'_>) -> Vec<Node<'a>> {
    let (mut nodes, mut pending) = (Vec::new(), vec![syntax.root()]);
    while let Some(node) = pending.pop() {
        if !is_evaluated_early(syntax, node) {
            nodes.push(node);
            let children = Vec::from_iter(node.named_children(&mut node.walk()));
            pending.extend(children.into_iter().rev());
        }
    }
    nodes
}

fn python_place(node: Node<'_>) -> Option<Place<'_>> {
    let is_head = match parent_kind(node) {
        "for_statement" => is_field(node, "right"),
        "if_statement" | "elif_clause" | "while_statement" => is_field(node, "condition"),
        _ => false,
    };
    if is_head {
        return Some(Place::Head(node));
    }
    PYTHON_STATEMENTS.contains(&node.kind()).then_some(Place::Statement(node))
}

fn braced_place<'a>(syntax: &Syntax<'_>, node: Node<'a>) -> Option<Place<'a>> {
    let (kind, parent) = (node.kind(), node.parent()?);
    if is_condition(node) {
        let owner = ancestors(node).skip(1).find(|it| it.kind().ends_with("_statement"))?;
        // Java takes what follows `while (true)` for unreachable, and may rely on that.
        let is_plain =
            kind.ends_with("_expression") || kind == "identifier" || kind == "method_invocation";
        let is_own = !matches!(parent.kind(), "conditional_expression" | "ternary_expression");
        return (is_loop(owner) && is_plain && is_own && !parent.has_error())
            .then_some(Place::Head(node));
    }
    let is_markable = is_statement(node)
        && !is_block(node)
        && !matches!(
            kind,
            "case_statement" | "import_statement" | "export_statement" | "empty_statement"
        );
    // After another statement, "use strict" would mean nothing.
    if !is_markable || syntax.text(node).get(1..11) == Some("use strict") {
        None
    } else if is_block(parent) || LISTS.contains(&parent.kind()) {
        follows_a_whole_statement(syntax, node).then_some(Place::Statement(node))
    } else {
        let is_body = ["body", "consequence", "alternative"].iter().any(|it| is_field(node, it))
            || parent.kind() == "else_clause";
        (is_body && !parent.has_error()).then_some(Place::LoneBody(node))
    }
}

/// What follows a loop macro such as `rep(i, n)` looks like the next statement, and is its body.
fn follows_a_whole_statement(syntax: &Syntax<'_>, node: Node<'_>) -> bool {
    let mut earlier = std::iter::successors(node.prev_sibling(), Node::prev_sibling);
    let before = earlier.find(|it| !it.is_extra() || it.is_error());
    // The text of a macro may hide the semicolon that the tree has.
    let ends_whole = |it: Node<'_>| {
        syntax.text(it).trim_end().ends_with([';', '{', '}', ':'])
            || it.kind().ends_with("_statement") && !it.has_error()
    };
    syntax.grammar != Grammar::Cpp || before.is_some_and(ends_whole)
}

/// The compiler may run such a function, and cannot store a mark.
fn is_evaluated_early(syntax: &Syntax<'_>, node: Node<'_>) -> bool {
    node.kind() == "function_definition"
        && node
            .children(&mut node.walk())
            .any(|it| matches!(syntax.text(it), "constexpr" | "consteval"))
}
