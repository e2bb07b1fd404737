//! Atoms about two variables.

use std::collections::HashSet;

use twotone_format::{ValueKind, Variable};
use twotone_text::{Message, message};

use super::atom::{Atom, Facts};
use super::lists::has_repeat;
use super::numbers::Number;

/// Among more numbers, some two are related by chance.
const MAX_NUMBERS: usize = 10;

pub(super) fn atoms(variables: &[Variable]) -> Vec<Atom> {
    let (mut numbers, mut atoms) = (Number::all(variables), Vec::new());
    numbers.truncate(MAX_NUMBERS);
    for (at, a) in numbers.iter().enumerate() {
        for b in &numbers[at + 1..] {
            if a.about.group == b.about.group {
                atoms.extend(comparisons(a, b));
            } else if a.is_single() || b.is_single() {
                atoms.extend(if a.is_single() { comparisons(b, a) } else { comparisons(a, b) });
            }
            if [a, b].iter().all(|it| !it.is_single() && !it.about.is_size && !it.is_length()) {
                atoms.extend(of_lists(a, b));
            }
        }
    }
    let strings = variables.iter().enumerate();
    let strings = Vec::from_iter(strings.filter(|(_, it)| matches!(it.kind, ValueKind::Text(_))));
    let pairs = strings.windows(2).filter(|pair| pair[0].1.group == pair[1].1.group);
    atoms.extend(pairs.map(|pair| equal_strings(pair[0], pair[1])));
    atoms
}

/// `b` is single, or has a value beside each of `a`.
fn comparisons(a: &Number<'_>, b: &Number<'_>) -> Vec<Atom> {
    let other = if b.is_single() { b.noun() } else { b.paired() };
    let (x, y) = (&a.about.name, &b.about.name);
    type Holds = fn(i128, i128) -> bool;
    let relations: [(_, _, Holds); 7] = [
        (message!("equals {other}", "{other}과 같을 때"), format!("{x} = {y}"), |a, b| a == b),
        (
            message!("is less than {other}", "{other}보다 작을 때"),
            format!("{x} < {y}"),
            |a, b| a < b,
        ),
        (
            message!("is greater than {other}", "{other}보다 클 때"),
            format!("{x} > {y}"),
            |a, b| a > b,
        ),
        (message!("is at most {other}", "{other} 이하일 때"), format!("{x} <= {y}"), |a, b| {
            a <= b
        }),
        (
            message!("is at least {other}", "{other} 이상일 때"),
            format!("{x} >= {y}"),
            |a, b| a >= b,
        ),
        (
            message!("differs from {other}", "{other}과 다를 때"),
            format!("{x} != {y}"),
            |a, b| a != b,
        ),
        (
            message!("is a multiple of {other}", "{other}의 배수일 때"),
            format!("{x} % {y} = 0"),
            |a, b| a.checked_rem(b) == Some(0),
        ),
    ];
    let (first, second) = (a.id, b.id);
    let atoms = relations.map(|(words, rule, holds)| {
        let words = Message::verbatim(format!("{} {words}", a.some()));
        Atom::new(&[a.named, b.named], words, a.rule_for_some(rule), move |facts| {
            facts.all(first).zip(facts.all(second).cycle()).any(|(a, b)| holds(a, b))
        })
    });
    atoms.into()
}

fn of_lists(a: &Number<'_>, b: &Number<'_>) -> Vec<Atom> {
    let (x, y, first, second) = (&a.about.name, &b.about.name, a.id, b.id);
    let shares_a_value = move |facts: &Facts| {
        let values = HashSet::<_>::from_iter(facts.all(first));
        facts.all(second).any(|value| values.contains(&value))
    };
    let words = message!("a value of {x} is also one of {y}", "{x}의 어떤 값이 {y}에도 있을 때");
    let mut atoms = vec![Atom::new(&[first, second], words, None, shares_a_value)];
    atoms.extend((a.about.group == b.about.group).then(|| {
        Atom::new(
            &[first, second],
            message!("the same pair {x} {y} comes twice", "같은 {x} {y} 쌍이 두 번 이상 나올 때"),
            format!("not distinct {x}, {y}"),
            move |facts| {
                let mut lists = facts.lists(first).zip(facts.lists(second));
                lists.any(|(xs, ys)| has_repeat(xs.iter().zip(ys)))
            },
        )
    }));
    atoms
}

fn equal_strings((first, a): (usize, &Variable), (second, b): (usize, &Variable)) -> Atom {
    let (x, y) = (&a.name, &b.name);
    let words = message!("{x} and {y} are the same", "{x}, {y} 두 문자열이 같을 때");
    let rule = if a.depth == 0 { format!("{x} = {y}") } else { format!("count({x} = {y}) >= 1") };
    Atom::new(&[first, second], words, rule, move |facts| {
        facts.lists(first).zip(facts.lists(second)).any(|(a, b)| a == b)
    })
}
