//! Another function, variable or type.

use std::collections::BTreeSet;

use tree_sitter::Node;

use super::Priority::{First, Fourth, Second, Third};
use super::variables::declared;
use super::{Cure, Editor};
use crate::syntax::{
    Syntax, ancestors, identifiers, is_condition, is_field, is_number_literal, line_of,
    parent_kind, parts,
};

/// Names that are taken for one another.
const LOOKALIKES: [&[&str]; 20] = [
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
    &["INT_MAX", "INT_MIN"],
    &["MAX_VALUE", "MIN_VALUE"],
    &["pollFirst", "pollLast"],
];

/// Calls that can be left out, leaving their argument.
const OPTIONAL_CALLS: [&str; 9] =
    ["abs", "int", "float", "round", "set", "sorted", "reversed", "min", "max"];

/// How many other variables are tried in the place of one.
const MAX_SUBSTITUTES: usize = 8;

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
            "identifier" | "field_identifier" if declared(self.syntax, node).is_none() => {
                match self.variables.find(node) {
                    Some(_) => self.change_variable(node),
                    None => self.change_function(node),
                }
            }
            "subscript" => self.replace(node, self.syntax.field(node, "subscript"), Fourth),
            "primitive_type" | "integral_type" | "floating_point_type" => self.widen_type(node),
            _ if self.syntax.callee(node).is_some_and(|name| OPTIONAL_CALLS.contains(&name)) => {
                let arguments = node.child_by_field_name("arguments").map(parts);
                for argument in arguments.unwrap_or_default() {
                    self.replace(node, self.text(argument), Third);
                }
            }
            // A number where the input's own value belongs.
            _ if is_number_literal(node) && self.syntax.is_python() => self.change_variable(node),
            _ => {}
        }
    }

    fn change_function(&mut self, node: Node<'_>) {
        let name = self.text(node);
        let group = LOOKALIKES.iter().find(|group| group.contains(&name));
        // These groups are Python's. Elsewhere `pop` and `find` have no such twins.
        let is_foreign = matches!(name, "pop" | "find" | "append" | "set" | "list" | "all");
        if self.syntax.is_python() || !is_foreign {
            for &other in group.copied().unwrap_or_default() {
                self.replace(node, other, Second);
            }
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

    fn change_variable(&mut self, node: Node<'_>) {
        if is_field(node, "attribute") || is_field(node, "function") || is_field(node, "name") {
            return;
        }
        let (name, old) = (self.text(node), self.variables.find(node));
        let mut others = Vec::new();
        for other in self.variables.visible_at(node) {
            let priority = match old {
                Some(old) if old.type_name != other.type_name => continue,
                Some(_) if other.is_constant && may_be_written(node) => continue,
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
            if tried.len() <= MAX_SUBSTITUTES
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

    fn widen_type(&mut self, node: Node<'_>) {
        let Some(wide) = self.syntax.language.wide_integer else { return };
        let wider = match self.text(node) {
            "int" | "short" => wide.name,
            "float" => return self.cure(Cure::SmallConstant, node, "double".into(), Second),
            _ => return,
        };
        let Some(parent) = node.parent() else { return };
        if parent.kind() != "sized_type_specifier"
            && !self.syntax.field(parent, "declarator").starts_with("main")
            && !self.is_scanned(parent)
        {
            let is_counter = parent_kind(parent) == "for_statement";
            self.cure(Cure::Overflow, node, wider.into(), if is_counter { Fourth } else { First });
        }
    }

    /// Whether `scanf` reads into a name of this declaration, and would fill half of a wider one.
    fn is_scanned(&self, declaration: Node<'_>) -> bool {
        let declarators = parts(declaration).into_iter().skip(1);
        let mut names = declarators.filter_map(|it| identifiers(self.text(it)).next());
        let calls = self.syntax.source.split("scanf").skip(1).filter_map(|it| it.split(';').next());
        names.any(|name| calls.clone().flat_map(identifiers).any(|word| word == name))
    }
}

fn may_be_written(node: Node<'_>) -> bool {
    let parent = parent_kind(node);
    let is_read_into = node.prev_sibling().is_some_and(|it| matches!(it.kind(), ">>" | "&"));
    is_read_into
        || parent == "update_expression"
        || parent.contains("assignment") && is_field(node, "left")
}
