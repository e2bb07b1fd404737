//! Another function, variable or type.

use std::collections::BTreeSet;

use tree_sitter::Node;

use super::Priority::{Fourth, Second, Third};
use super::numbers::COMPARISONS;
use super::variables::declared;
use super::{Cure, Editor};
use crate::language::Grammar;
use crate::syntax::{
    Syntax, ancestors, is_condition, is_field, is_number_literal, line_of, parent_kind, parts,
};

/// Names that are taken for one another.
const LOOKALIKES: [&[&str]; 24] = [
    &["min", "max"],
    &["any", "all"],
    &["floor", "ceil", "round"],
    &["bisect_left", "bisect_right"],
    &["lower_bound", "upper_bound"],
    &["min_element", "max_element"],
    &["append", "appendleft"],
    &["popleft", "pop"],
    &["front", "back"],
    &["first", "second"],
    &["find", "rfind"],
    &["lower", "upper"],
    &["islower", "isupper"],
    &["sort", "reverse"],
    &["sin", "cos"],
    &["combinations", "permutations", "combinations_with_replacement"],
    &["set", "list", "sorted"],
    &["str", "int", "float"],
    &["INT_MAX", "INT_MIN"],
    &["MAX_VALUE", "MIN_VALUE"],
    &["pollFirst", "pollLast"],
    &["print", "println"],
    &["shift", "pop"],
    &["some", "every"],
];

/// Calls that can be left out, leaving their argument.
const OPTIONAL_CALLS: [&str; 9] =
    ["abs", "int", "float", "round", "set", "sorted", "reversed", "min", "max"];

/// How many other variables are tried in the place of one.
const MAX_SUBSTITUTES: usize = 8;

/// One that has nothing in common with it is tried only among the first so many.
const MAX_STRANGERS: usize = 3;

pub(super) fn elements<'a>(
    syntax: &Syntax<'a>,
    nodes: &[Node<'_>],
) -> BTreeSet<(&'a str, &'a str)> {
    let subscripts = nodes.iter().filter(|node| node.kind() == "subscript");
    subscripts.map(|&node| (syntax.text(node), syntax.field(node, "subscript"))).collect()
}

impl Editor<'_> {
    pub(super) fn names(&mut self, node: Node<'_>) {
        match node.kind() {
            "identifier" if self.syntax.is_python() => {
                self.change_function(node);
                if parent_kind(node) == "assignment" || declared(self.syntax, node).is_none() {
                    self.change_variable(node);
                    self.look_up(node);
                }
            }
            "identifier" | "field_identifier" if is_field(node, "field") => {
                self.change_field(node);
                self.change_function(node);
            }
            "identifier" | "field_identifier" | "property_identifier"
                if declared(self.syntax, node).is_none() =>
            {
                match self.variables.find(node).filter(|_| node.kind() == "identifier") {
                    Some(_) => self.change_variable(node),
                    None => self.change_function(node),
                }
            }
            "subscript" => self.replace(node, self.syntax.field(node, "subscript"), Fourth),
            "primitive_type" | "floating_point_type" if self.text(node) == "float" => {
                self.cure(Cure::SmallConstant, node, "double".into(), Second);
            }
            _ if self.syntax.callee(node).is_some_and(|name| OPTIONAL_CALLS.contains(&name)) => {
                let arguments = node.child_by_field_name("arguments").map(parts);
                for argument in arguments.unwrap_or_default() {
                    self.replace(node, self.text(argument), Third);
                }
            }
            // A number where the input's own value belongs.
            _ if is_number_literal(node) && (self.syntax.is_untyped() || is_bound(node)) => {
                self.change_variable(node);
            }
            _ => {}
        }
    }

    fn change_function(&mut self, node: Node<'_>) {
        let name = self.text(node);
        let is_python_only =
            matches!(name, "pop" | "find" | "append" | "set" | "list" | "all" | "str");
        let call = node.parent().map_or("", |it| self.text(it));
        let has_twins = |name| match name {
            "print" => self.syntax.grammar == Grammar::Java && !call.ends_with("()"),
            "shift" | "some" | "every" => self.syntax.grammar == Grammar::JavaScript,
            "sort" => {
                self.syntax.is_untyped()
                    || call.matches(',').count() == 1 && self.syntax.language.is_c_family
            }
            // In a pair of pairs they have different types.
            "first" => !["first.", "second."].iter().any(|it| self.syntax.source.contains(it)),
            _ => self.syntax.is_untyped() || !is_python_only,
        };
        let groups = LOOKALIKES.iter().filter(|group| group.contains(&name) && has_twins(group[0]));
        for &other in Vec::from_iter(groups.copied().flatten()) {
            self.replace(node, other, Second);
        }
        if self.syntax.is_python()
            && matches!(name, "sort" | "sorted")
            && let Some(call) = ancestors(node).find(|it| it.kind() == "call")
            && let Some(open) = self.text(call).strip_suffix(')')
        {
            let comma = if open.ends_with('(') { "" } else { ", " };
            self.replace(call, format!("{open}{comma}reverse=True)"), Second);
        }
    }

    /// Another number of the same class, as `y` for `x`.
    fn change_field(&mut self, node: Node<'_>) {
        let members = &self.variables.members;
        let class = members.iter().filter(|it| it.name == self.text(node)).find_map(|it| it.class);
        let is_set_up = node.parent().is_some_and(|it| self.variables.is_first_store(it));
        let others = members.iter().filter(|it| class.is_some() && it.class == class && !is_set_up);
        for other in Vec::from_iter(others.map(|it| it.name).take(MAX_SUBSTITUTES)) {
            self.replace(node, other, Third);
        }
    }

    fn change_variable(&mut self, node: Node<'_>) {
        if is_field(node, "attribute")
            || is_field(node, "function")
            || is_field(node, "name")
            || is_field(node, "field")
            || self.variables.is_first_store(node)
        {
            return;
        }
        let (name, old) = (self.text(node), self.variables.find(node));
        let mut others = Vec::new();
        for other in self.variables.visible_at(node) {
            let priority = match old {
                Some(old) if old.type_name != other.type_name => continue,
                Some(_) if other.is_constant && may_be_written(node) => continue,
                None if !self.syntax.is_untyped() && other.type_name != "int" => continue,
                None if is_bound(node) && is_number_literal(node) => Third,
                // A misspelt name.
                None if strsim::osa_distance(name, other.name) == 1 && !is_number_literal(node) => {
                    Second
                }
                // Names that are read together, or that differ in one letter, as `n` and `m` do.
                Some(old) if old.line == other.line => Second,
                Some(_) if strsim::osa_distance(name, other.name) == 1 => Third,
                Some(_) if other.line.abs_diff(line_of(node)) <= 2 => Third,
                _ => Fourth,
            };
            others.push((priority, other.line.abs_diff(line_of(node)), other.name));
        }
        others.sort_unstable();
        let mut tried = vec![name];
        for (priority, _, other) in others {
            if tried.len() <= if priority == Fourth { MAX_STRANGERS } else { MAX_SUBSTITUTES }
                && !tried.contains(&other)
                && !self.compares_to_itself(node, other)
            {
                tried.push(other);
                self.replace(node, other, priority);
            }
        }
        if self.syntax.is_python()
            && !is_number_literal(node)
            && !is_field(node, "value")
            && !may_be_written(node)
        {
            self.replace(node, "0", Fourth);
            self.replace(node, "1", Fourth);
        }
    }

    /// Whether this name in the place of `node` makes both sides of a comparison the same. Such an
    /// edit may pass, but tells a learner nothing.
    fn compares_to_itself(&self, node: Node<'_>, name: &str) -> bool {
        let Some(condition) = ancestors(node).find(|&it| is_condition(it)) else { return false };
        let [left, right] = parts(condition)[..] else { return false };
        let sides = [left, right].map(|side| self.text(side).replace(self.text(node), name));
        self.text(condition).matches(self.text(node)).count() == 1 && sides[0] == sides[1]
    }

    /// An index where the element belongs: `a[i]` for `i`, if the program says `a[i]` elsewhere.
    fn look_up(&mut self, node: Node<'_>) {
        let name = self.text(node);
        let elements =
            self.elements.iter().filter(|(_, index)| *index == name && !may_be_written(node));
        for element in
            elements.map(|&(element, _)| element).take(MAX_SUBSTITUTES).collect::<Vec<_>>()
        {
            self.replace(node, element, Fourth);
        }
    }
}

/// Whether something is compared with a node.
fn is_bound(node: Node<'_>) -> bool {
    node.prev_sibling().is_some_and(|it| COMPARISONS.contains(&it.kind()))
}

fn may_be_written(node: Node<'_>) -> bool {
    let parent = parent_kind(node);
    let is_read_into = node.prev_sibling().is_some_and(|it| matches!(it.kind(), ">>" | "&"));
    is_read_into
        || parent == "update_expression"
        || parent.contains("assignment") && is_field(node, "left")
}
