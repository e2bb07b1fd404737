//! A wider type for a variable, and for everything that its value flows into.
//!
//! Names stand for variables and functions, whatever their scope. That widens too much at worst.

use std::collections::{BTreeMap, BTreeSet};

use tree_sitter::Node;

use super::Priority::{First, Second, Third};
use super::numbers::COMPARISONS;
use super::variables::declared;
use super::{Change, Cure, Edit, Editor, change};
use crate::language::WideInteger;
use crate::syntax::{
    Syntax, ancestors, identifiers, is_number_literal, line_of, parent_kind, parts,
};

/// What else must change where a wide value is made.
const WIDE_WORDS: [(&str, &str); 6] = [
    ("INT_MAX", "LLONG_MAX"),
    ("INT_MIN", "LLONG_MIN"),
    ("Integer.MAX_VALUE", "Long.MAX_VALUE"),
    ("Integer.MIN_VALUE", "Long.MIN_VALUE"),
    ("nextInt", "nextLong"),
    ("stoi", "stoll"),
];

const ADDERS: [&str; 7] =
    ["push_back", "emplace_back", "push", "push_front", "insert", "add", "offer"];

type Names<'a> = BTreeSet<&'a str>;

struct Flows<'a> {
    syntax: &'a Syntax<'a>,
    wide: WideInteger,
    /// From each name to those that must be wide if it is.
    edges: BTreeMap<&'a str, Names<'a>>,
    /// What changes when a name becomes wide.
    changes: BTreeMap<&'a str, Vec<Change>>,
    /// The line on which each narrow name is declared.
    narrow: BTreeMap<&'a str, usize>,
    /// The names that hold a sum or a product, or are multiplied.
    growing: Names<'a>,
    indices: Names<'a>,
    parameters: BTreeMap<&'a str, Vec<&'a str>>,
}

impl<'a> Editor<'a> {
    pub(super) fn widen(&mut self, nodes: &[Node<'_>]) {
        let Some(wide) = self.syntax.language.wide_integer else { return };
        let (edges, changes, narrow, growing, indices, parameters) = Default::default();
        let mut flows = Flows {
            syntax: self.syntax,
            wide,
            edges,
            changes,
            narrow,
            growing,
            indices,
            parameters,
        };
        nodes.iter().for_each(|&node| flows.read_declaration(node));
        nodes.iter().for_each(|&node| flows.read_use(node));

        let (mut edits, mut all) = (Vec::new(), Names::new());
        for (&name, &line) in &flows.narrow {
            let reached = flows.reached_from(name);
            // Java takes no `long` for an index.
            if wide.narrows || reached.is_disjoint(&flows.indices) {
                let priority = if flows.growing.contains(name) { First } else { Second };
                edits.extend(Edit::new(
                    flows.changes_of(&reached),
                    line,
                    priority,
                    Some(Cure::Overflow),
                ));
                all.extend(reached);
            }
        }
        edits.sort_by_key(Edit::complexity);
        let line = edits.first().map_or(1, |edit| edit.line);
        edits.extend(Edit::new(flows.changes_of(&all), line, Third, Some(Cure::Overflow)));
        self.edits.extend(edits);
    }
}

impl<'a> Flows<'a> {
    fn reached_from(&self, name: &'a str) -> Names<'a> {
        let (mut reached, mut pending) = (Names::new(), vec![name]);
        while let Some(name) = pending.pop() {
            if reached.insert(name) {
                pending.extend(self.edges.get(name).into_iter().flatten());
            }
        }
        reached
    }

    fn changes_of(&self, names: &Names<'a>) -> Vec<Change> {
        names.iter().filter_map(|name| self.changes.get(name)).flatten().cloned().collect()
    }

    fn read_declaration(&mut self, node: Node<'_>) {
        let is_function = matches!(node.kind(), "function_definition" | "method_declaration");
        let (name, declaration) = match declared(self.syntax, node) {
            _ if is_function => (self.function_name(node), Some(node)),
            Some(it) => {
                (it.name, ancestors(node).find(|it| it.child_by_field_name("type").is_some()))
            }
            None => return,
        };
        let Some(declaration) = declaration.filter(|_| name != "main") else { return };
        if matches!(declaration.kind(), "parameter_declaration" | "formal_parameter") {
            let function = self.enclosing_function(node);
            self.parameters.entry(function).or_default().push(name);
        }
        let Some(base) = declaration.child_by_field_name("type") else { return };
        let mut changes = self.wide_words(base);
        let value = node.next_named_sibling().filter(|&it| is_number_literal(it));
        if matches!(self.syntax.text(base), "var" | "auto") {
            changes.extend(value.and_then(|it| self.wide_literal(it)));
        }
        // A counter is not where a value outgrows its type.
        if !changes.is_empty() && parent_kind(declaration) != "for_statement" {
            self.narrow.entry(name).or_insert(line_of(node));
        }
        // One type serves all the names of a declaration.
        let is_shared = |it: &&Vec<Change>| changes.first().is_some_and(|first| it.contains(first));
        let others = self.changes.iter().filter(|(_, it)| is_shared(it)).map(|(&other, _)| other);
        self.tie(&others.chain([name]).collect());
        self.changes.entry(name).or_default().extend(changes);
    }

    fn read_use(&mut self, node: Node<'_>) {
        let field = |names: [&str; 2]| names.iter().find_map(|it| node.child_by_field_name(it));
        let (target, value) = match node.kind() {
            "assignment_expression" => (field(["left"; 2]), field(["right"; 2])),
            "init_declarator"
            | "variable_declarator"
            | "for_range_loop"
            | "enhanced_for_statement" => {
                (field(["declarator", "name"]), field(["value", "right"]))
            }
            "return_statement" => {
                let function = self.enclosing_function(node);
                return node.named_child(0).into_iter().for_each(|it| self.flow(it, function));
            }
            "call_expression" | "method_invocation" => return self.read_call(node),
            "binary_expression" if self.syntax.field(node, "operator") == "*" => {
                return self.growing.extend(self.values_in(node));
            }
            "array_access" | "dimensions_expr" => {
                let index = parts(node).pop();
                return self
                    .indices
                    .extend(index.iter().flat_map(|&it| self.values_in(it)).collect::<Vec<_>>());
            }
            _ => return,
        };
        let target = target.and_then(|it| identifiers(self.syntax.text(it)).next());
        if let Some((target, value)) = target.zip(value) {
            if self.syntax.text(node).contains(['+', '*']) {
                self.growing.insert(target);
            }
            self.flow(value, target);
        }
    }

    fn read_call(&mut self, call: Node<'_>) {
        let arguments = call.child_by_field_name("arguments").map(parts).unwrap_or_default();
        match self.syntax.callee(call).unwrap_or_default() {
            "printf" | "scanf" if self.syntax.language.is_c_family => self.read_format(&arguments),
            // Both sides must have one type.
            "min" | "max" | "swap" if self.syntax.language.is_c_family => {
                let names = self.values_in(call);
                let literals =
                    Vec::from_iter(arguments.iter().filter_map(|&it| self.wide_literal(it)));
                self.change_with(&names, &literals);
                self.tie(&names);
            }
            callee if ADDERS.contains(&callee) => {
                let container = identifiers(self.syntax.text(call)).next().unwrap_or_default();
                arguments.iter().for_each(|&it| self.flow(it, container));
            }
            callee => {
                let parameters = self.parameters.get(callee).cloned().unwrap_or_default();
                arguments.iter().zip(parameters).for_each(|(&it, name)| self.flow(it, name));
            }
        }
    }

    fn read_format(&mut self, arguments: &[Node<'_>]) {
        let [format, values @ ..] = arguments else { return };
        let text = self.syntax.text(*format);
        for ((at, _), &value) in text.match_indices('%').zip(values) {
            if text[at..].starts_with("%d") {
                let start = format.start_byte() + at;
                let change = Change { range: start..start + 2, text: "%lld".into() };
                self.change_with(&self.values_in(value), &[change]);
            }
        }
    }

    fn flow(&mut self, value: Node<'_>, target: &'a str) {
        for name in self.values_in(value) {
            self.edges.entry(name).or_default().insert(target);
        }
        self.change_with(&[target].into(), &self.wide_words(value));
    }

    fn tie(&mut self, names: &Names<'a>) {
        names.iter().for_each(|name| self.edges.entry(name).or_default().extend(names));
    }

    fn change_with(&mut self, names: &Names<'a>, changes: &[Change]) {
        names
            .iter()
            .for_each(|name| self.changes.entry(name).or_default().extend_from_slice(changes));
    }

    /// The names whose width is that of an expression.
    fn values_in(&self, node: Node<'_>) -> Names<'a> {
        let operator = self.syntax.field(node, "operator");
        let inner = match (node.kind(), self.syntax.callee(node)) {
            ("identifier", _) => return [self.syntax.text(node)].into(),
            (_, Some(name))
                if self.parameters.contains_key(name) || self.narrow.contains_key(name) =>
            {
                return [name].into();
            }
            (_, Some("size" | "length")) | ("cast_expression", _) => Vec::new(),
            ("field_access", _) if self.syntax.field(node, "field") == "length" => Vec::new(),
            ("binary_expression", _) if COMPARISONS.contains(&operator) => Vec::new(),
            ("subscript_expression" | "array_access" | "array_creation_expression", _) => {
                Vec::from_iter(node.named_child(0))
            }
            _ => parts(node),
        };
        let names = inner.into_iter().flat_map(|it| self.values_in(it));
        names.filter(|name| self.changes.contains_key(name)).collect()
    }

    /// The narrow types and words within a node, each made wide.
    fn wide_words(&self, node: Node<'_>) -> Vec<Change> {
        let text = self.syntax.text(node);
        match (node.kind(), WIDE_WORDS.iter().find(|(narrow, _)| *narrow == text)) {
            (_, Some((_, wide))) => vec![change(node, *wide)],
            ("primitive_type" | "integral_type", _) if matches!(text, "int" | "short") => {
                vec![change(node, self.wide.name)]
            }
            ("method_invocation", _) if text.starts_with("Integer.parseInt") => {
                let range = node.start_byte()..node.start_byte() + "Integer.parseInt".len();
                vec![Change { range, text: "Long.parseLong".into() }]
            }
            ("sized_type_specifier" | "lambda_expression" | "dimensions_expr", _) => Vec::new(),
            _ => parts(node).into_iter().flat_map(|it| self.wide_words(it)).collect(),
        }
    }

    fn wide_literal(&self, node: Node<'_>) -> Option<Change> {
        let text = self.syntax.text(node);
        text.parse::<i32>().is_ok().then(|| change(node, [text, self.wide.suffix].concat()))
    }

    fn enclosing_function(&self, node: Node<'_>) -> &'a str {
        let kinds = ["function_definition", "method_declaration"];
        ancestors(node)
            .find(|it| kinds.contains(&it.kind()))
            .map_or("", |it| self.function_name(it))
    }

    fn function_name(&self, function: Node<'_>) -> &'a str {
        let head = ["declarator", "name"].map(|it| self.syntax.field(function, it));
        head.into_iter().find_map(|it| identifiers(it).next()).unwrap_or_default()
    }
}
