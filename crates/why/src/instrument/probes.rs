//! Marks that write a record each, and beside them probes that record the values which changed.

use tree_sitter::Node;

use super::changes::{Change, Changes};
use super::copy::MarkedCopy;
use super::places::{Place, nodes, places};
use super::python_preamble;
use crate::language::Grammar;
use crate::macros::{self, Use};
use crate::syntax::{Syntax, is_block, is_condition, line_of, parent_kind, parts};

/// A probe is silent after so many records, so that a long loop leaves room for what follows it.
pub const MAX_RUNS_OF_A_LINE: usize = 1_000;

/// A step seldom has more than a few records, so this is enough for the longest trace.
const MAX_RECORDS: usize = 60_000;

/// How much of a container, and of any value, the tracers write.
const MAX_ITEMS: usize = 12;
pub(crate) const MAX_VALUE_LENGTH: usize = 120;

/// These bytes are in every tracer too.
const RECORD_START: &str = "\x1etwotone";
const FIELD_START: char = '\x1f';
const RECORD_END: char = '\x1d';

pub(crate) struct Probe {
    pub(crate) line: usize,
    /// Where its statement starts.
    pub(crate) byte: usize,
    /// With empty brackets for the keys. `None` for a mark, which says that the statement begins.
    pub(crate) name: Option<String>,
}

pub(crate) enum Record<'a> {
    /// A probe, and the texts of its keys and its value.
    Fired(&'a Probe, Vec<&'a str>),
    /// Some probes were silent.
    Gap,
    /// All are silent from here on.
    Cut,
}

/// The records among what a run wrote to standard error.
pub(crate) fn records<'a>(
    stderr: &'a str,
    probes: &'a [Probe],
) -> impl Iterator<Item = Record<'a>> {
    stderr.split(RECORD_START).skip(1).filter_map(|text| {
        let mut fields = text.split_once(RECORD_END)?.0.split(FIELD_START);
        Some(match fields.next()? {
            "gap" => Record::Gap,
            "cut" => Record::Cut,
            number => Record::Fired(probes.get(number.parse::<usize>().ok()?)?, fields.collect()),
        })
    })
}

/// The source with probes and a tracer, and the probes by their numbers.
pub(crate) fn with_probes(syntax: &Syntax<'_>) -> (String, Vec<Probe>) {
    let macros = macros::uses(syntax);
    let syntax = &macros::masked(syntax);
    let nodes = nodes(syntax);
    let changes = Changes::new(syntax, &nodes);
    let mut writer = Writer { syntax, changes, copy: MarkedCopy::of(syntax), probes: Vec::new() };
    // Of what is put around one node, the first is outermost.
    nodes.iter().for_each(|&node| writer.probe_entry(node, &macros));
    places(syntax).into_iter().for_each(|place| writer.probe_place(place));
    for &node in &nodes {
        writer.probe_condition(node);
        writer.list_fields(node);
    }
    writer.finish()
}

struct Writer<'a> {
    syntax: &'a Syntax<'a>,
    changes: Changes<'a>,
    copy: MarkedCopy<'a>,
    probes: Vec<Probe>,
}

impl<'a> Writer<'a> {
    /// The counter of a loop, or the parameters of a function, at the start of its body.
    fn probe_entry(&mut self, owner: Node<'a>, macros: &[Use<'a>]) {
        let Some(body) = owner.child_by_field_name("body") else { return };
        let is_block = is_block(body);
        if !is_block && (!owner.kind().contains("for_") || owner.has_error()) {
            return;
        }
        let changes = match macros.iter().find(|it| it.range.start == owner.start_byte()) {
            Some(used) => Vec::from_iter(used.counter.map(Change::of_variable)),
            None => self.changes.on_entering(owner),
        };
        let head = owner.child_by_field_name("parameters").unwrap_or(owner);
        let Some(probes) = self.calls(head, changes, "; ") else { return };
        let first = parts(body).first().copied();
        match first {
            Some(first) if self.syntax.is_python() => {
                let start = first.start_byte();
                let indent = &self.syntax.source[start - first.start_position().column..start];
                let end = if indent.trim().is_empty() { &format!("\n{indent}") } else { "; " };
                self.copy.insert(start, probes + end);
            }
            _ if !is_block => self.copy.wrap(body, format!("{{ {probes}; "), " }".into()),
            Some(first) if first.kind() == "explicit_constructor_invocation" => {
                self.copy.insert(first.end_byte(), probes + ";");
            }
            _ => self.copy.insert(body.start_byte() + 1, probes + ";"),
        }
    }

    fn probe_place(&mut self, place: Place<'a>) {
        let node = place.node();
        let mark = format!("{}at({})", self.prefix(), self.add(node, None));
        self.copy.mark(place, &mark);
        if node.has_error() || matches!(place, Place::Head(_)) {
            return;
        }
        let kind = node.kind();
        if kind == "return_statement" {
            self.probe_returned_assignment(node);
        } else if kind.ends_with("declaration")
            || matches!(kind, "expression_statement" | "delete_statement")
        {
            let Some(probes) = self.calls(node, self.changes.made_by(node), "; ") else { return };
            let end = if self.syntax.is_python() { "" } else { ";" };
            self.copy.wrap(node, String::new(), format!("; {probes}{end}"));
        }
    }

    /// `return memo[n] = ...` is how most recursions keep their results.
    fn probe_returned_assignment(&mut self, statement: Node<'a>) {
        let returned = statement.named_child(0).filter(|it| it.kind() == "assignment_expression");
        let Some(assignment) = returned else { return };
        let target = self.syntax.field(assignment, "left");
        let mut changes = self.changes.made_by(assignment);
        changes.retain(|it| it.value == target);
        let Some(probe) = self.calls(statement, changes, "") else { return };
        let (before, after) = match self.syntax.grammar {
            Grammar::Java => (format!("{}first(", self.prefix()), format!(", {probe})")),
            _ => ("(".into(), format!(", {probe}, {target})")),
        };
        self.copy.wrap(assignment, before, after);
    }

    /// As in `while (t--)`. Java still sees what is assigned when the condition holds.
    fn probe_condition(&mut self, node: Node<'a>) {
        let is_expression = node.kind().ends_with("_expression")
            || node.kind() == "method_invocation"
            || self.syntax.is_python();
        let is_of_statement = || {
            !parent_kind(node).ends_with("ry_expression")
                && parent_kind(node) != "conditional_expression"
        };
        if !is_expression || node.has_error() || !is_condition(node) || !is_of_statement() {
            return;
        }
        let (and, or, no) = self.logic();
        let Some(probes) = self.calls(node, self.changes.made_by(node), and) else { return };
        self.copy.wrap(node, "((".into(), format!("){and}{probes}{or}{probes}{and}{no})"));
    }

    /// C++ cannot list the fields of a struct, so each gets a method that does.
    fn list_fields(&mut self, body: Node<'a>) {
        // A driver could take a new method of `Solution` for the one to call.
        let is_class = matches!(parent_kind(body), "struct_specifier" | "class_specifier")
            && body.parent().is_some_and(|it| self.syntax.field(it, "name") != "Solution");
        if body.kind() != "field_declaration_list" || !is_class || body.has_error() {
            return;
        }
        let mut calls = String::new();
        for member in parts(body).into_iter().filter(|it| it.kind() == "field_declaration") {
            for field in member.children_by_field_name("declarator", &mut member.walk()) {
                let is_array = |it: &Node<'_>| it.kind() == "array_declarator";
                let mut inner = std::iter::successors(Some(field), |it| it.named_child(0));
                if let Some(name) = inner.find(|it| !is_array(it))
                    && name.kind() == "field_identifier"
                    && !self.syntax.text(member).starts_with("static")
                {
                    calls += &format!("twotone_field(\"{0}\", {0}); ", self.syntax.text(name));
                }
            }
        }
        if !calls.is_empty() {
            let method = format!("public: void twotone_fields() const {{ {calls}}}");
            self.copy
                .insert(body.end_byte() - 1, format!("\n#ifdef __cplusplus\n{method}\n#endif\n"));
        }
    }

    /// One call for each change, which is always true. `None` if there is no change.
    fn calls(&mut self, node: Node<'_>, changes: Vec<Change<'_>>, between: &str) -> Option<String> {
        let (prefix, (and, ..)) = (self.prefix(), self.logic());
        let calls = changes.into_iter().map(|Change { name, keys, value }| {
            let keys =
                String::from_iter(keys.iter().map(|key| format!("{and}{prefix}key(({key}))")));
            let number = self.add(node, Some(name));
            format!("{prefix}end({prefix}begin({number}){keys}{and}{prefix}value({value}))")
        });
        Some(Vec::from_iter(calls).join(between)).filter(|it| !it.is_empty())
    }

    fn add(&mut self, node: Node<'_>, name: Option<String>) -> usize {
        self.probes.push(Probe { line: line_of(node), byte: node.start_byte(), name });
        self.probes.len() - 1
    }

    /// Of the tracer's functions.
    fn prefix(&self) -> &'static str {
        match self.syntax.grammar {
            Grammar::Cpp => "twotone_",
            Grammar::Java => "TwotoneTracer.",
            Grammar::JavaScript => "twotoneTracer().",
            Grammar::Python => "_twotone_",
        }
    }

    /// And, or, and false.
    fn logic(&self) -> (&'static str, &'static str, &'static str) {
        match self.syntax.grammar {
            Grammar::Cpp => (" && ", " || ", "0"),
            Grammar::Java | Grammar::JavaScript => (" && ", " || ", "false"),
            Grammar::Python => (" and ", " or ", "False"),
        }
    }

    fn finish(mut self) -> (String, Vec<Probe>) {
        let syntax = self.syntax;
        let tracer = match syntax.grammar {
            Grammar::Cpp => include_str!("tracer.h"),
            Grammar::Java => include_str!("Tracer.java"),
            Grammar::JavaScript => include_str!("tracer.js"),
            Grammar::Python => include_str!("tracer.py"),
        };
        let numbers = [
            ("PROBES", self.probes.len() + 1),
            ("MAX_RUNS", MAX_RUNS_OF_A_LINE),
            ("MAX_RECORDS", MAX_RECORDS),
            ("MAX_ITEMS", MAX_ITEMS),
            ("MAX_LENGTH", MAX_VALUE_LENGTH),
        ];
        let tracer = numbers.iter().fold(tracer.to_owned(), |text, (name, number)| {
            text.replace(&format!("{name} = 0"), &format!("{name} = {number}"))
        });
        let (byte, text) = match syntax.grammar {
            Grammar::Cpp => {
                let first = after_includes(syntax);
                (first.start_byte(), format!("\n{tracer}#line {}\n", line_of(first)))
            }
            Grammar::Python => python_preamble(syntax, &tracer),
            Grammar::Java | Grammar::JavaScript => (syntax.source.len(), format!("\n{tracer}")),
        };
        self.copy.prepend(byte, text);
        (self.copy.finish(), self.probes)
    }
}

/// There a precompiled header is still used, and no `#define int long long` applies yet.
fn after_includes<'a>(syntax: &'a Syntax<'_>) -> Node<'a> {
    let is_for_headers = |node: &Node<'_>| match node.kind() {
        "preproc_def" => syntax.field(*node, "name").starts_with('_'),
        kind => matches!(kind, "preproc_include" | "preproc_call"),
    };
    parts(syntax.root()).into_iter().find(|it| !is_for_headers(it)).unwrap_or(syntax.root())
}
