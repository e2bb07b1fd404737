//! Turns the facts of a sentence into rules of the format language, for one layout.
//!
//! A fact is a comparison, or several under `and`, `or`, `not` and `⇒`, or one of these:
//!
//! | fact | meaning |
//! |---|---|
//! | `string(x)`, `letters(x, members)` | `x` is a string, of these characters and `span`s |
//! | `distinct(x)`, `ordered(x, "<")`, `rising(x)`, `falling(x)` | of a list, or of several names |
//! | `permutation(x)`, `permutation(x, values)` | of its positions, or of these values |
//! | `prime(x)`, `balanced(x)`, `coprime(x)`, `same(x)` | |
//! | `graph("tree")` | of the edges in the input. See `graphs.rs` |
//! | `query(literals, fact)` | a fact that holds in some lines of an `either` |
//!
//! Terms may also call `len`, `at(string, position)`, `letter(string)`, `sum`, `total` over all
//! test cases, `count`, `occurrences` of each value, and `queries(literal)`.
//!
//! Where a fact can be read in two ways, the one that allows fewer inputs is taken. That may miss a
//! fault, but blames no right program.

mod clauses;
mod comparisons;
mod graphs;
mod lists;
mod normal;
mod strings;
mod terms;

use std::collections::BTreeSet;

pub(crate) use self::graphs::Edges;
use crate::caps::MAX_RULES;
use crate::formula::{Cmp, Expr, Head};
use crate::layout::{BlockId, Layout, VarId, literal};

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Rule {
    /// A line under the `where` of a block.
    Line(BlockId, String),
    Alphabet(VarId, BTreeSet<char>),
    /// The string is one of these.
    Words(VarId, Vec<String>),
    /// The string has just this length.
    Length(VarId, String),
    /// Bounds that hold under some condition. A variable with no others keeps to one of these.
    Sometimes(VarId, String),
    Graph(Edges, &'static str),
}

/// Reads the facts of one sentence.
#[derive(Clone, Copy)]
struct Reader<'a> {
    layout: &'a Layout,
    /// The line of an `either` that the facts are about.
    branch: Option<&'a str>,
    /// The names that run over positions, as the `i` of `A_i` does.
    indices: &'a [String],
    is_directed: bool,
}

/// The rules of the facts that were understood, and whether all were.
pub(crate) fn rules(facts: &[Expr], layout: &Layout, is_directed: bool) -> (Vec<Rule>, bool) {
    let indices = indices(facts, layout);
    let reader = Reader { layout, branch: None, indices: &indices, is_directed };
    let normal: Vec<_> = facts.iter().filter_map(|fact| reader.normal(fact)).collect();
    let mut is_whole = normal.len() == facts.len();
    let normal = normal.iter().flat_map(|fact| fact.flat(&Head::All)).cloned();
    let (ranges, facts): (Vec<_>, Vec<_>) = normal.partition(|fact| reader.is_about_indices(fact));
    let mut rules = Vec::new();
    for fact in &facts {
        let found =
            reader.in_any_branch(fact, &ranges).filter(|it| rules.len() + it.len() <= MAX_RULES);
        is_whole &= found.is_some();
        rules.extend(found.into_iter().flatten());
    }
    (rules, is_whole)
}

/// Marks the variables that the facts call strings, though the samples show only digits.
pub(crate) fn mark_strings(facts: &[Expr], layout: &mut Layout) {
    let calls =
        facts.iter().flat_map(Expr::parts).filter(|it| it.calls("string") || it.calls("letters"));
    let names =
        calls.filter_map(|call| call.args.first()).flat_map(|subject| subject.flat(&Head::List));
    for name in names {
        let is_named = |it: &Expr| it.head == name.head;
        layout
            .variables
            .iter_mut()
            .filter(|it| is_named(&it.written))
            .for_each(|it| it.is_string = true);
    }
}

fn indices(facts: &[Expr], layout: &Layout) -> Vec<String> {
    let names =
        facts.iter().flat_map(Expr::parts).filter(|part| part.stem().is_some() || part.calls("at"));
    let subscripts =
        names.flat_map(|it| it.args.iter().skip(it.calls("at").into())).flat_map(Expr::parts);
    let is_index = |name: &&str| !layout.has_stem(name) || ["i", "j"].contains(name);
    let usual = ["i", "j"].into_iter().filter(|name| !layout.has_stem(name));
    subscripts.filter_map(Expr::bare_name).filter(is_index).chain(usual).map(String::from).collect()
}

impl Reader<'_> {
    fn is_index(&self, term: &Expr) -> bool {
        term.bare_name()
            .is_some_and(|name| name.starts_with('#') || self.indices.iter().any(|it| it == name))
    }

    /// Whether a fact only says where indices run, as `1 ≤ i < j ≤ N` does.
    fn is_about_indices(&self, fact: &Expr) -> bool {
        let (mut waiting, mut indices, mut names) = (vec![fact], Vec::new(), Vec::new());
        while let Some(part) = waiting.pop() {
            match part.stem() {
                _ if self.is_index(part) => indices.push(part),
                Some(_) => names.push(part),
                None => waiting.extend(&part.args),
            }
        }
        // The `K_i` of `1 ≤ j ≤ K_i` is the length of a row.
        let is_size = |name: &&Expr| {
            let mut counts = self
                .layout
                .variables
                .iter()
                .flat_map(|it| &it.axes)
                .flat_map(|it| it.count.parts());
            let variable = self.variable(name);
            name.args.iter().flat_map(Expr::parts).all(|it| !indices.contains(&it))
                && variable.map_or(name.args.is_empty(), |it| {
                    it.axes.is_empty() && !self.is_character(it, name)
                        || counts.any(|count| count.stem() == Some(&it.name))
                })
        };
        fact.is_relation() && !indices.is_empty() && names.iter().all(is_size)
    }

    /// A fact about a name that several lines of an `either` have holds in each of them.
    fn in_any_branch(&self, fact: &Expr, conditions: &[Expr]) -> Option<Vec<Rule>> {
        self.fact(fact, conditions).or_else(|| {
            let branches = self.layout.branches.iter().map(|it| Self { branch: Some(it), ..*self });
            let found: Vec<_> =
                branches.filter_map(|reader| reader.fact(fact, conditions)).collect();
            (!found.is_empty()).then(|| found.concat())
        })
    }

    fn fact(&self, fact: &Expr, conditions: &[Expr]) -> Option<Vec<Rule>> {
        let (Some((function, args)), true) = (fact.as_call(), !fact.calls("not")) else {
            return match (&fact.head, &fact.args[..]) {
                (Head::All, facts) => self.each(facts, |fact| self.fact(fact, conditions)),
                (Head::If, [condition, then]) => self.conditional(condition, then, conditions),
                _ => self.comparison(fact, conditions),
            };
        };
        match (function, args) {
            ("query", _) if self.branch.is_some() => None,
            ("query", [literals, fact]) => self.each(literals.flat(&Head::List), |it| {
                let branch =
                    self.layout.branches.iter().find(|&own| Some(own) == literal(it).as_ref())?;
                Self { branch: Some(branch), ..*self }.fact(fact, conditions)
            }),
            ("string", [subject]) => {
                self.each(self.members(subject), |it| self.string(&it).map(|_| Vec::new()))
            }
            ("letters", [subject, letters @ ..]) => {
                self.each(self.members(subject), |it| self.alphabet(&it, letters))
            }
            ("prime" | "balanced", [subject]) => {
                self.each(self.members(subject), |it| self.property(function, &it))
            }
            ("graph", [property]) => self.graph(property.as_text()?),
            _ => self.list_fact(function, args),
        }
    }

    /// `t_i = 1 ⇒ …` is about one line of an `either`, if `t` is the literal that starts it.
    fn conditional(&self, condition: &Expr, then: &Expr, conditions: &[Expr]) -> Option<Vec<Rule>> {
        if let [name, value] = &condition.args[..]
            && condition.head == Head::Chain(vec![Cmp::Eq])
            && name.stem().is_some_and(|stem| !self.layout.has_stem(stem) && !self.is_index(name))
        {
            return self.fact(&Expr::call("query", [value.clone(), then.clone()]), conditions);
        }
        self.fact(then, &[conditions, std::slice::from_ref(condition)].concat())
    }

    fn each<T>(
        &self,
        items: impl IntoIterator<Item = T>,
        rules: impl FnMut(T) -> Option<Vec<Rule>>,
    ) -> Option<Vec<Rule>> {
        Some(items.into_iter().map(rules).collect::<Option<Vec<_>>>()?.concat())
    }
}
