//! Atoms about one number, or about the numbers of one list: sizes, signs, parity, extremes.

use std::collections::BTreeSet;
use std::ops::RangeInclusive;

use twotone_format::{ValueKind, Variable};
use twotone_text::{Message, message};

use self::Test::{Between, Remainder};
use super::atom::{Atom, Facts, Kind};

/// Something that a number may be.
pub(super) struct Predicate {
    pub(super) kind: Kind,
    /// What follows the subject.
    pub(super) words: Message,
    /// What follows the term in a rule.
    rule: String,
    test: Test,
}

#[derive(Clone, Copy)]
enum Test {
    Between(i128, i128),
    Remainder { of: i128, is: i128 },
}

impl Test {
    fn holds(self, value: i128) -> bool {
        match self {
            Self::Between(least, most) => (least..=most).contains(&value),
            Self::Remainder { of, is } => value.rem_euclid(of) == is,
        }
    }
}

impl Predicate {
    fn new(kind: Kind, words: Message, rule: String, test: Test) -> Self {
        Self { kind, words, rule, test }
    }

    pub(super) fn test(&self) -> impl Fn(i128) -> bool + use<> {
        let test = self.test;
        move |value| test.holds(value)
    }
}

/// What may be said of a number in this range, whose greatest value in the counterexample is `seen`.
fn predicates(range: &RangeInclusive<i128>, seen: i128) -> Vec<Predicate> {
    let edges = BTreeSet::from([*range.start(), *range.end(), -1, 0, 1, 2]).into_iter().map(|it| {
        Predicate::new(
            Kind::Edge,
            message!("is {it}", "{it}일 때"),
            format!("= {it}"),
            Between(it, it),
        )
    });
    let small = (0..=2).map(|it| {
        let words = message!("is {it} or less", "{it} 이하일 때");
        Predicate::new(Kind::Property, words, format!("<= {it}"), Between(i128::MIN, it))
    });
    let remainders = [(2, 0), (2, 1), (3, 0), (4, 0), (5, 0), (10, 0), (100, 0)].map(|(of, is)| {
        let words = match (of, is) {
            (2, 0) => message!("is even", "짝수일 때"),
            (2, _) => message!("is odd", "홀수일 때"),
            _ => message!("is a multiple of {of}", "{of}의 배수일 때"),
        };
        Predicate::new(Kind::Property, words, format!("% {of} = {is}"), Remainder { of, is })
    });
    edges.chain(signs()).chain(small).chain(remainders).chain(thresholds(seen)).collect()
}

pub(super) fn signs() -> [Predicate; 2] {
    let signs = [
        (message!("is negative", "음수일 때"), "< 0", Between(i128::MIN, -1)),
        (message!("is positive", "양수일 때"), "> 0", Between(1, i128::MAX)),
    ];
    signs.map(|(words, rule, test)| Predicate::new(Kind::Property, words, rule.into(), test))
}

/// Round bounds up to `seen`, and that itself: shrinking often ends on the very bound.
pub(super) fn thresholds(seen: i128) -> impl Iterator<Item = Predicate> {
    let bounds = (2..10).chain((1..=18).map(|power| 10_i128.pow(power))).chain([1 << 31, seen]);
    BTreeSet::from_iter(bounds.filter(|&it| it > 1 && it <= seen)).into_iter().map(|it| {
        let words = message!("is {it} or more", "{it} 이상일 때");
        Predicate::new(Kind::Threshold, words, format!(">= {it}"), Between(it, i128::MAX))
    })
}

/// A variable that holds numbers, and how sentences name it.
pub(super) struct Number<'a> {
    pub(super) id: usize,
    pub(super) about: &'a Variable,
    range: &'a RangeInclusive<i128>,
    /// The variable that a sentence names: for a length, the one that it measures.
    pub(super) named: usize,
    named_as: &'a str,
}

impl Number<'_> {
    pub(super) fn all(variables: &[Variable]) -> Vec<Number<'_>> {
        let numbers = variables.iter().enumerate().filter_map(|(id, about)| {
            let (range, named) = match &about.kind {
                ValueKind::Whole(range) => (range, id),
                ValueKind::LengthOf(of, range) => (range, *of),
                _ => return None,
            };
            Some(Number { id, about, range, named, named_as: &variables[named].name })
        });
        numbers.filter(|it| it.range.start() < it.range.end()).collect()
    }

    pub(super) fn is_single(&self) -> bool {
        self.about.depth == 0
    }

    pub(super) fn is_length(&self) -> bool {
        self.id != self.named
    }

    /// In Korean it ends with a consonant, and so takes 이 and 과.
    fn noun_with(&self, determiner: &str) -> Message {
        let name = self.named_as;
        if self.is_length() {
            message!("the length of {determiner}{name}", "{determiner}{name}의 길이 값")
        } else {
            message!("{determiner}{name}", "{determiner}{name} 값")
        }
    }

    pub(super) fn noun(&self) -> Message {
        self.noun_with("")
    }

    /// Its value in the same place as one that was just named.
    pub(super) fn paired(&self) -> Message {
        self.noun_with(&message!("its ", "짝이 되는 "))
    }

    /// The subject of a sentence about at least one of its values.
    pub(super) fn some(&self) -> Message {
        let noun = if self.is_single() {
            self.noun()
        } else {
            self.noun_with(&message!("some ", "어떤 "))
        };
        message!("{noun}", "{noun}이")
    }

    /// The rule that a comparison holds for at least one of its values.
    pub(super) fn rule_for_some(&self, comparison: String) -> String {
        if self.is_single() { comparison } else { format!("count({comparison}) >= 1") }
    }
}

pub(super) fn atoms(variables: &[Variable], facts: &Facts) -> Vec<Atom> {
    let (numbers, mut atoms) = (Number::all(variables), Vec::new());
    for number in &numbers {
        let Some(seen) = facts.all(number.id).max() else { continue };
        for predicate in predicates(number.range, seen) {
            atoms.push(of_some(number, &predicate));
            let is_list = !number.is_single() && !number.is_length();
            if is_list && predicate.kind != Kind::Threshold {
                atoms.extend(of_list(number, &predicate));
            }
        }
    }
    let sizes = Vec::from_iter(numbers.iter().filter(|it| it.about.is_size && it.is_single()));
    atoms.extend(sizes.windows(2).map(|pair| either_is_one(pair[0], pair[1])));
    atoms
}

fn of_some(number: &Number<'_>, predicate: &Predicate) -> Atom {
    let (id, test) = (number.id, predicate.test());
    let words = Message::verbatim(format!("{} {}", number.some(), predicate.words));
    let rule = number.rule_for_some(format!("{} {}", number.about.name, predicate.rule));
    let is_common = predicate.kind == Kind::Edge && !number.is_single() && !number.about.is_size;
    Atom::new(&[number.named], words, rule, move |facts| facts.all(id).any(&test))
        .of_kind(if is_common { Kind::Property } else { predicate.kind })
}

/// All of a list, its first value, and its last. Of several tests or rows, one is enough.
fn of_list(number: &Number<'_>, predicate: &Predicate) -> [Atom; 3] {
    let (id, Variable { name, length, depth, .. }) = (number.id, number.about);
    let Predicate { words, rule, test, .. } = predicate;
    let (test, list) = (*test, super::lists::subject(name, *depth > 1));
    let atom = |words, term: String, part: fn(&[i128]) -> &[i128]| {
        Atom::new(&[id], words, format!("{term} {rule}"), move |facts| {
            let mut lists = facts.lists(id).filter(|list| !list.is_empty());
            lists.any(|list| part(list).iter().all(|&value| test.holds(value)))
        })
    };
    [
        atom(
            message!("every value of {list} {words}", "{list}의 값이 모두 {words}"),
            name.clone(),
            |all| all,
        ),
        atom(
            message!("the first value of {list} {words}", "{list}의 첫 값이 {words}"),
            format!("{name}[1]"),
            |all| &all[..1],
        ),
        atom(
            message!("the last value of {list} {words}", "{list}의 마지막 값이 {words}"),
            format!("{name}[{length}]"),
            |all| &all[all.len() - 1..],
        ),
    ]
}

/// A grid of one row or one column.
fn either_is_one(a: &Number<'_>, b: &Number<'_>) -> Atom {
    let words = message!("{} or {} is 1", "{}이나 {}이 1일 때", a.noun(), b.noun());
    let (rule, ids) = (format!("{} = 1 or {} = 1", a.about.name, b.about.name), [a.id, b.id]);
    Atom::new(&[a.named, b.named], words, rule, move |facts| {
        ids.iter().any(|&id| facts.all(id).eq([1]))
    })
}
