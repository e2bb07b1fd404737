//! Turns a fact into rules. `phrases.txt` lists the functions that a fact may use.

use std::collections::BTreeSet;

use twotone_call::Type;

use super::arguments::{Argument, Form};
use super::draft::Draft;
use super::terms::{Place, chains};
use crate::formula::{Cmp, Expr, Head, Op};

/// Parts of the names that lists of edges have.
const EDGE_NAMES: [&str; 8] =
    ["edge", "road", "connect", "path", "wire", "hierarch", "flight", "relation"];
/// A wider range of characters is taken for a misreading.
const MAX_SPAN: usize = 100;
/// Each list in a comparison multiplies its rules.
const MAX_LISTS: usize = 2;

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) enum Rule {
    Line(String),
    /// It holds within each item of this argument.
    Inner(usize, String),
    /// The start of a `graph` rule, and one of its properties.
    Graph(String, &'static str),
    /// What the strings in a variable are made of.
    Alphabet(String, BTreeSet<char>),
    Words(String, Vec<String>),
    NoLeadingZero(String),
    /// Spaces stand only between words, one at a time.
    SingleSpaces(String),
}

fn lines(all: impl IntoIterator<Item = impl ToString>) -> Vec<Rule> {
    all.into_iter().map(|it| Rule::Line(it.to_string())).collect()
}

impl Draft<'_> {
    /// `None` if the format language cannot say it.
    pub(super) fn rules_for(&self, fact: &Expr) -> Option<Vec<Rule>> {
        match (&fact.head, fact.as_call(), &fact.args[..]) {
            // A row of names has given its fields and its length already.
            (Head::Chain(_), _, [_, row]) if row.calls("interval") || row.head == Head::Tuple => {
                let is_field = |it: &Expr| {
                    Place::of(it, &self.arguments).is_some_and(|it| !it.subscripts.is_empty())
                };
                (fact.head == Head::Chain(vec![Cmp::Eq]) && row.args.iter().all(is_field))
                    .then(Vec::new)
            }
            (Head::Chain(_), _, sides)
                if let Some(list) = sides
                    .iter()
                    .flat_map(|it| it.parts().skip(1))
                    .find(|it| it.head == Head::List) =>
            {
                let about = |member: &Expr| {
                    self.rules_for(&fact.rewrite(&|it| (it == list).then(|| member.clone())))
                };
                let lists = fact.parts().filter(|it| it.head == Head::List).count();
                let members = Some(&list.args).filter(|it| !it.is_empty() && lists <= MAX_LISTS)?;
                Some(members.iter().map(about).collect::<Option<Vec<_>>>()?.concat())
            }
            (Head::Chain(_), ..) => chains(fact, &self.arguments).map(lines),
            (Head::Any, _, choices) => {
                let one = |it| {
                    Some(chains(it, &self.arguments).filter(|all| all.len() == 1)?[0].to_string())
                };
                Some(lines([choices.iter().map(one).collect::<Option<Vec<_>>>()?.join(" or ")]))
            }
            (_, Some(("fits", _)), _) => Some(Vec::new()),
            (_, Some(("graph", [property])), _) => self.graph(property.as_text()?),
            (_, Some(("distinct", [subject])), _)
                if let Some(rules) = self.distinct_together(subject) =>
            {
                Some(rules)
            }
            (_, Some(("within", [subject, range])), _) => {
                let (Some(("interval", [least, most])), le) =
                    (range.as_call(), Head::Chain(vec![Cmp::Le; 2]))
                else {
                    return None;
                };
                self.rules_for(&Expr::new(le, [least, subject, most].map(Expr::clone)))
            }
            (_, Some((function, [subject, rest @ ..])), _) => {
                let subjects = Some(subject.flat(&Head::List)).filter(|it| !it.is_empty())?;
                let rules = |it| self.property(function, Place::of(it, &self.arguments)?, rest);
                Some(subjects.into_iter().map(rules).collect::<Option<Vec<_>>>()?.concat())
            }
            _ => None,
        }
    }

    fn property(&self, function: &str, place: Place<'_>, rest: &[Expr]) -> Option<Vec<Rule>> {
        let (argument, variables) = (place.argument, place.variables());
        let each = |rule: &dyn Fn(&String) -> Rule| Some(variables.iter().map(rule).collect());
        let is_text = argument.item == Type::Text;
        place.is_general().then_some(())?;
        match function {
            "made" | "oneof" => {
                let items = Vec::from_iter(rest.iter().flat_map(|it| it.flat(&Head::List)));
                let rules = variables.iter().map(|name| match is_text {
                    true => {
                        strings(name, &items, function == "oneof" || !argument.sizes.is_empty())
                    }
                    false => numbers(name, &items),
                });
                rules.collect()
            }
            "prime" => each(&|it| Rule::Line(format!("prime({it})"))),
            "canonical" if is_text => each(&|it| Rule::NoLeadingZero(it.clone())),
            "canonical" if argument.sizes.is_empty() => Some(Vec::new()),
            "spaced" if is_text => each(&|it| Rule::SingleSpaces(it.clone())),
            "distinct" => self.distinct(place),
            "sorted" => self.ordered(place, ""),
            "falling" => self.ordered(place, "-"),
            "permutation" if argument.sizes.len() == 1 && argument.item == Type::Integer => {
                let (name, size) = (&argument.name, argument.sizes[0].term());
                let from = |least: i128| {
                    lines([
                        format!("distinct {name}"),
                        format!("{least} <= {name} <= {}", size.shifted(least - 1)),
                    ])
                };
                self.first_kept([from(0), from(1)])
            }
            "search" if argument.form == Form::SearchTree => {
                let [sorted, distinct] =
                    ["sorted", "distinct"].map(|it| format!("{it} {}", argument.name));
                self.first_kept([lines([&sorted, &distinct]), lines([&sorted])])
            }
            _ => None,
        }
    }

    fn first_kept(&self, choices: impl IntoIterator<Item = Vec<Rule>>) -> Option<Vec<Rule>> {
        choices.into_iter().find(|rules| self.samples_keep(rules))
    }

    /// "All the pairs `(x, y)` are distinct", and "`x`, `y` and `z` are distinct".
    fn distinct_together(&self, subject: &Expr) -> Option<Vec<Rule>> {
        let is_tuple = subject.head == Head::Tuple || subject.calls("interval");
        let members =
            if is_tuple { subject.args.iter().collect() } else { subject.flat(&Head::List) };
        let places =
            members.iter().map(|it| Place::of(it, &self.arguments)).collect::<Option<Vec<_>>>()?;
        let names = Vec::from_iter(places.iter().flat_map(|it| it.variables()));
        if is_tuple {
            return Some(lines([format!("distinct {}", names.join(", "))]));
        }
        let pairs = names
            .iter()
            .enumerate()
            .flat_map(|(at, a)| names[..at].iter().map(move |b| format!("{b} != {a}")));
        (names.len() > 1 && places.iter().all(|it| it.argument.is_whole_number()))
            .then(|| lines(pairs))
    }

    fn distinct(&self, place: Place<'_>) -> Option<Vec<Rule>> {
        let (argument, name) = (place.argument, place.variables().join(", "));
        let (depth, rule) = (argument.sizes.len(), format!("distinct {name}"));
        let is_of_letters =
            argument.form == Form::Letters || place.subscripts.len() > depth || depth == 0;
        match argument.form {
            _ if is_of_letters && argument.item == Type::Text => (depth
                <= usize::from(argument.form == Form::Letters))
            .then(|| lines([format!("count({name} = {name}[i]) <= 1")])),
            Form::Row
                if place.position().is_none()
                    && (depth == 1 || place.subscripts.len() == depth) =>
            {
                None
            }
            Form::Plain if depth > 1 => {
                self.first_kept([lines([&rule]), vec![Rule::Inner(place.index, rule.clone())]])
            }
            _ => (depth > 0).then(|| lines([rule])),
        }
    }

    /// Rows that are sorted, with no word of by what, are sorted by their first position.
    fn ordered(&self, place: Place<'_>, sign: &str) -> Option<Vec<Rule>> {
        let (argument, name) = (place.argument, place.variables().into_iter().next()?);
        let rule = format!("sorted {sign}{name}");
        match (argument.sizes.len(), argument.form) {
            (1, Form::Plain) | (2, Form::Row) => Some(lines([rule])),
            (2, Form::Plain) if !place.subscripts.is_empty() => {
                Some(vec![Rule::Inner(place.index, rule)])
            }
            _ => None,
        }
    }

    fn graph(&self, property: &str) -> Option<Vec<Rule>> {
        let is_edges = |it: &&Argument| {
            it.form == Form::Row
                && it.item == Type::Integer
                && it.sizes.len() == 2
                && it.variables().len() > 1
        };
        let is_named =
            |it: &&Argument| EDGE_NAMES.iter().any(|name| it.name.to_lowercase().contains(name));
        let all = || self.arguments.0.iter().filter(is_edges);
        let lists = if all().any(|it| is_named(&it)) {
            all().filter(is_named).collect()
        } else {
            Vec::from_iter(all().take(1))
        };
        let rules = lists.iter().map(|edges| self.graph_of(&edges.variables(), property));
        Some(rules.collect::<Option<Vec<_>>>()?.concat()).filter(|it| !it.is_empty())
    }

    fn graph_of(&self, ends: &[String], property: &str) -> Option<Vec<Rule>> {
        let (from, to) = (&ends[0], &ends[1]);
        let Some(property) =
            ["tree", "connected", "simple", "acyclic"].into_iter().find(|it| *it == property)
        else {
            return Some(lines([format!("{from} != {to}")]));
        };
        // The number of vertices is what bounds an edge's ends.
        let mut counts = self.arguments.head();
        counts
            .sort_by_key(|count| (!self.are_related(count, to), !count.eq_ignore_ascii_case("n")));
        let count = Expr::name(*counts.first()?);
        let mut choices = Vec::new();
        for first in [0, 1] {
            let head = format!("graph {from} {to} on {first}..{}", count.shifted(first - 1));
            let [own, directed] = [property, "directed"].map(|it| Rule::Graph(head.clone(), it));
            choices.extend(self.is_directed.then(|| vec![own.clone(), directed]));
            choices.push(vec![own]);
        }
        self.first_kept(choices)
    }
}

/// The characters from one to another, as in `span("a", "z")` and `0-9`.
fn span(item: &Expr) -> Option<Vec<char>> {
    let letter = |it: &Expr| literal(it)?.parse::<char>().ok();
    let [first, last] = &item.args[..] else { return None };
    let letters = Vec::from_iter((letter(first)?..=letter(last)?).take(MAX_SPAN));
    ((item.calls("span") || item.head == Head::Binary(Op::Sub)) && letters.len() < MAX_SPAN)
        .then_some(letters)
}

fn literal(item: &Expr) -> Option<String> {
    match &item.head {
        Head::Text(text) | Head::Number(text) | Head::Name(text) if item.args.is_empty() => {
            Some(text.clone())
        }
        _ => item.constant().map(|it| it.to_string()),
    }
}

fn strings(name: &str, items: &[&Expr], may_be_words: bool) -> Option<Rule> {
    let words = |item: &&Expr| match item.as_call() {
        Some(("letters", [text])) => Some(text.as_text()?.chars().map(String::from).collect()),
        _ if let Some(letters) = span(item) => {
            Some(letters.into_iter().map(String::from).collect())
        }
        // A longer name is a parameter, and no text.
        _ => Some(vec![literal(item).filter(|it| item.stem().is_none() || it.len() == 1)?]),
    };
    let words = items.iter().map(words).collect::<Option<Vec<Vec<_>>>>()?.concat();
    match words.iter().map(|it| it.parse().ok()).collect() {
        Some(letters) => Some(Rule::Alphabet(name.into(), letters)),
        None => may_be_words.then(|| Rule::Words(name.into(), words)),
    }
}

fn numbers(name: &str, items: &[&Expr]) -> Option<Rule> {
    let number = |it: &Expr| literal(it)?.parse::<i64>().ok();
    let choice = |item: &&Expr| match (item.as_call(), number(item)) {
        (Some(("span", [least, most])), _) => {
            Some(format!("{} <= {name} <= {}", number(least)?, number(most)?))
        }
        (_, value) => Some(format!("{name} = {}", value?)),
    };
    Some(Rule::Line(
        match items.iter().map(|it| number(it).map(|it| it.to_string())).collect::<Option<Vec<_>>>()
        {
            Some(values) => format!("{name} in {{{}}}", values.join(", ")),
            None => items.iter().map(choice).collect::<Option<Vec<_>>>()?.join(" or "),
        },
    ))
}
