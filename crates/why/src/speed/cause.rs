//! The usual causes of a slow or large program, each named only on evidence.

use std::time::Duration;

use serde::{Serialize, Serializer};
use tree_sitter::Node;
use twotone_search::{Expected, Wait};

use super::{Growth, HotLine, Resource, SpeedInquiry};
use crate::language::Grammar;
use crate::syntax::{Syntax, ancestors, identifiers, is_loop, line_of};

/// Time that grows faster than size to this power is taken to be exponential.
const EXPONENTIAL: f64 = 4.5;

/// Time that grows slower than size to this power is about linear.
const NEARLY_LINEAR: f64 = 1.4;

/// A line must have this share of the time for what is written on it to be the cause.
const MIN_SHARE: f64 = 0.3;

/// No loop up to the numbers of an input this small takes a second.
const SMALL_INPUT_BYTES: usize = 64;
const SMALL_NUMBER_DIGITS: usize = 3;

/// Printing a longer answer can take the time, however small the input is.
const LONG_ANSWER_BYTES: usize = 100_000;

/// No other recursion outlasts a time limit on an input this short.
const SHORT_INPUT_BYTES: usize = 512;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Cause {
    EndlessLoop,
    Exponential,
    /// A flush after every line.
    SlowFlush,
    SlowInput,
    SlowOutput,
    /// It goes through a whole container, and stands in a loop.
    SlowOperation(Operation),
    LargeAllocation,
    GrowingContainer,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Operation {
    /// Removing or inserting at the front or in the middle.
    Shift,
    Search,
    /// A sum, a minimum, a length and the like.
    Fold,
    Slice,
    Join,
    Sort,
    Copy,
    Clear,
}

/// The words that show each operation, in any of the languages. The first that fits is taken.
const OPERATIONS: [(Operation, &[&str]); 7] = [
    (Operation::Sort, &["sort(", "sorted(", "heapify("]),
    (
        Operation::Shift,
        &[
            "pop(0)",
            ".insert(",
            ".erase(",
            ".remove(",
            ".shift(",
            ".unshift(",
            ".splice(",
            "del ",
            ".add(0,",
        ],
    ),
    (
        Operation::Search,
        &["indexOf(", ".index(", ".contains(", ".includes(", ".count(", "find(", "count("],
    ),
    (Operation::Copy, &["copy(", "clone(", "copyOf(", "[:]", "[..."]),
    (Operation::Clear, &["memset(", "fill(", ".assign("]),
    (Operation::Slice, &["substr(", "substring(", ".slice("]),
    (Operation::Fold, &["strlen(", "sum(", "min(", "max(", "_element(", "accumulate(", ".reduce("]),
];

impl Cause {
    /// The identifier in the command's JSON.
    fn name(self) -> &'static str {
        match self {
            Self::EndlessLoop => "endless-loop",
            Self::Exponential => "exponential",
            Self::SlowFlush | Self::SlowInput | Self::SlowOutput => "slow-io",
            Self::SlowOperation(_) => "slow-operation",
            Self::LargeAllocation => "large-allocation",
            Self::GrowingContainer => "growing-container",
        }
    }
}

impl Serialize for Cause {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_str(self.name())
    }
}

pub(super) fn find(
    inquiry: &SpeedInquiry<'_>,
    syntax: Option<&Syntax<'_>>,
    hot_line: Option<&HotLine>,
    growth: Option<&Growth>,
) -> Option<Cause> {
    let exponent = growth.map(|it| it.exponent);
    if exponent > Some(EXPONENTIAL) {
        return Some(Cause::Exponential);
    }
    let (syntax, hot_line) = syntax.zip(hot_line)?;
    let nodes = syntax.live_nodes();
    let on_line = Vec::from_iter(nodes.iter().copied().filter(|&it| line_of(it) == hot_line.line));
    let line = Line { syntax, text: &hot_line.source, all: &nodes, nodes: &on_line };
    if let Resource::Memory(_) = inquiry.resource {
        return line.memory_cause(hot_line);
    }
    let input = &inquiry.input.case.input;
    let timed_out = inquiry.input.cpu >= inquiry.program.limits().time;
    let has_long_answer = || {
        let answer = inquiry.session.expected(input, Wait::Short);
        matches!(answer, Ok(Expected::Answer(it)) if it.len() > LONG_ANSWER_BYTES)
    };
    if timed_out
        && is_small(input)
        && line.is_in_open_loop()
        && !line.is_in_recursion()
        && !has_long_answer()
    {
        return Some(Cause::EndlessLoop);
    } else if timed_out
        && input.len() <= SHORT_INPUT_BYTES
        && exponent.is_none()
        && line.is_in_recursion()
    {
        return Some(Cause::Exponential);
    } else if hot_line.share < Some(MIN_SHARE) {
        return None;
    }
    let is_in_library = hot_line.step > long_step(inquiry.program.slowness());
    let operation = line.operation().filter(|_| is_in_library && line.repeats());
    match exponent {
        Some(exponent) if exponent > NEARLY_LINEAR => operation.map(Cause::SlowOperation),
        _ => line.io_cause().or(operation.map(Cause::SlowOperation)),
    }
}

/// Far longer than a plain statement takes, in a language that is so many times slower than C.
fn long_step(slowness: f64) -> Duration {
    Duration::from_nanos(100).mul_f64(slowness.powf(0.8))
}

fn is_small(input: &str) -> bool {
    let mut numbers = input.split(|c: char| !c.is_ascii_digit());
    input.len() <= SMALL_INPUT_BYTES && numbers.all(|it| it.len() <= SMALL_NUMBER_DIGITS)
}

/// The hot line in its source.
struct Line<'a> {
    syntax: &'a Syntax<'a>,
    text: &'a str,
    all: &'a [Node<'a>],
    /// Those that start on the line.
    nodes: &'a [Node<'a>],
}

impl<'a> Line<'a> {
    fn has(&self, words: &[&str]) -> bool {
        words.iter().any(|word| self.text.contains(word))
    }

    fn around(&self) -> impl Iterator<Item = Node<'a>> {
        self.nodes.iter().flat_map(|&node| ancestors(node))
    }

    fn function(&self) -> Option<&'a str> {
        self.around().find_map(|node| function_name(self.syntax, node))
    }

    /// Whether it can run many times: in a loop, or in a function that a loop may call.
    fn repeats(&self) -> bool {
        self.around().any(is_loop) || self.function().is_some_and(|it| it != "main")
    }

    fn is_in_open_loop(&self) -> bool {
        // Where `for` has a condition of its own, it can fail to end as `while` can.
        let has_condition =
            |node: Node<'_>| node.kind() == "for_statement" && !self.syntax.is_python();
        self.around().any(|node| is_open_loop(node.kind()) || has_condition(node))
    }

    fn is_in_recursion(&self) -> bool {
        let Some(name) = self.function() else { return false };
        let is_inside =
            |call| ancestors(call).any(|it| function_name(self.syntax, it) == Some(name));
        self.all.iter().any(|&call| self.syntax.callee(call) == Some(name) && is_inside(call))
    }

    fn operation(&self) -> Option<Operation> {
        let has_kind = |kind| self.nodes.iter().any(|it| it.kind() == kind);
        let is_membership = |node: &Node<'_>| {
            matches!(node.kind(), "in" | "not in")
                && node.parent().is_some_and(|it| it.kind() == "comparison_operator")
        };
        if self.passes_container_by_value() {
            return Some(Operation::Copy);
        } else if self.nodes.iter().any(is_membership) {
            return Some(Operation::Search);
        }
        let by_words = OPERATIONS.iter().find(|(_, words)| self.has(words)).map(|&(it, _)| it);
        let is_join = self.has(&["+"]) && self.has(&["="]) && !self.has(&["for "]);
        by_words
            .or(has_kind("slice").then_some(Operation::Slice))
            .or(is_join.then_some(Operation::Join))
    }

    /// Whether it calls a C++ function that takes a container without `&`.
    fn passes_container_by_value(&self) -> bool {
        let is_called = |name| self.nodes.iter().any(|&it| self.syntax.callee(it) == Some(name));
        let is_container = |parameter: &str| {
            let mut words = identifiers(parameter);
            !parameter.contains(['&', '*'])
                && words.any(|it| ["vector", "string", "map", "set", "deque", "vi"].contains(&it))
        };
        self.all.iter().any(|&node| {
            node.kind() == "parameter_declaration"
                && is_container(self.syntax.text(node))
                && ancestors(node)
                    .find_map(|it| function_name(self.syntax, it))
                    .is_some_and(is_called)
        })
    }

    fn io_cause(&self) -> Option<Cause> {
        let source = self.syntax.source;
        let (reads, writes): (&[&str], &[&str]) = match self.syntax.grammar {
            Grammar::Cpp if self.has(&["endl", "flush"]) => return Some(Cause::SlowFlush),
            Grammar::Cpp if source.contains("sync_with_stdio") && source.contains(".tie") => {
                return None;
            }
            Grammar::Cpp => (&["cin"], &["cout"]),
            Grammar::Java if source.contains("Scanner") => (&[".next"], &["System.out.print"]),
            Grammar::Java => (&[], &["System.out.print", ".flush("]),
            Grammar::JavaScript => (&[], &["console.log("]),
            Grammar::Python if source.contains("stdin.readline") => (&[], &["print("]),
            Grammar::Python => (&["input("], &["print("]),
        };
        let cause = self.has(reads).then_some(Cause::SlowInput);
        cause.or(self.has(writes).then_some(Cause::SlowOutput)).filter(|_| self.repeats())
    }

    fn memory_cause(&self, hot_line: &HotLine) -> Option<Cause> {
        if self.has(&["push", "append", ".add", "offer", "emplace", "insert", ".put"]) {
            return self.repeats().then_some(Cause::GrowingContainer);
        }
        let allocates =
            self.has(&["new ", "alloc", "vector", "resize", "memset", "] *", "]*", "range("]);
        (allocates || hot_line.share.is_none()).then_some(Cause::LargeAllocation)
    }
}

fn is_open_loop(kind: &str) -> bool {
    matches!(kind, "while_statement" | "do_statement")
}

fn function_name<'a>(syntax: &Syntax<'a>, node: Node<'_>) -> Option<&'a str> {
    let name = match node.kind() {
        "function_definition" | "method_declaration" | "function_declaration" => {
            let declarator =
                || node.child_by_field_name("declarator")?.child_by_field_name("declarator");
            node.child_by_field_name("name").or_else(declarator)?
        }
        "arrow_function" | "function_expression" => node.parent()?.child_by_field_name("name")?,
        _ => return None,
    };
    Some(syntax.text(name))
}
