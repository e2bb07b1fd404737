//! Atoms about a list or a string as a whole: repeats, order, letters.

use std::collections::{BTreeSet, HashSet};
use std::hash::Hash;
use std::ops::RangeInclusive;

use twotone_format::{ValueKind, Variable};
use twotone_text::{Message, message, quote};

use super::atom::{Atom, Facts};

/// Only from so few letters is it telling that one is missing.
const SMALL_ALPHABET: usize = 4;
const MAX_LETTERS: usize = 32;

pub(super) fn atoms(variables: &[Variable], facts: &Facts) -> Vec<Atom> {
    let of_variable = |(id, about): (usize, &Variable)| match &about.kind {
        ValueKind::Whole(_) if about.depth > 0 && !about.is_size => of_numbers(id, about),
        ValueKind::Text(alphabet) => {
            let mut atoms = of_letters(id, about, alphabet, facts);
            atoms.extend(of_strings(id, about));
            atoms
        }
        ValueKind::Branch(keywords) => of_branches(id, keywords),
        _ => Vec::new(),
    };
    variables.iter().enumerate().flat_map(of_variable).collect()
}

/// How a sentence names a list or a string, of which an input may have several.
pub(super) fn subject(name: &str, has_several: bool) -> Message {
    if has_several { message!("some {name}", "어떤 {name}") } else { Message::verbatim(name) }
}

pub(super) fn has_repeat<T: Eq + Hash>(mut values: impl Iterator<Item = T>) -> bool {
    let mut seen = HashSet::new();
    values.any(|value| !seen.insert(value))
}

fn of_some_list(
    id: usize,
    words: Message,
    rule: impl Into<Option<String>>,
    test: impl Fn(&[i128]) -> bool + Sync + 'static,
) -> Atom {
    Atom::new(&[id], words, rule, move |facts| facts.lists(id).any(&test))
}

fn has_equal_neighbours(list: &[i128]) -> bool {
    list.windows(2).any(|pair| pair[0] == pair[1])
}

fn is_constant(list: &[i128]) -> bool {
    list.windows(2).all(|pair| pair[0] == pair[1])
}

fn of_numbers(id: usize, Variable { name, depth, length, .. }: &Variable) -> Vec<Atom> {
    let list = subject(name, *depth > 1);
    let atom = |words, rule: String, test: fn(&[i128]) -> bool| of_some_list(id, words, rule, test);
    let mut atoms = vec![
        atom(
            message!("a value repeats in {list}", "{list}에 같은 값이 두 번 이상 나올 때"),
            format!("not distinct {name}"),
            |list| has_repeat(list.iter()),
        ),
        atom(
            message!("all values of {list} are equal", "{list}의 값이 모두 같을 때"),
            format!("min({name}) = max({name})"),
            is_constant,
        ),
        atom(
            message!("the values of {list} are not all equal", "{list}에 서로 다른 값이 있을 때"),
            format!("min({name}) < max({name})"),
            |list| !is_constant(list),
        ),
        of_some_list(
            id,
            message!("two neighbours in {list} are equal", "{list}에서 이웃한 두 값이 같을 때"),
            None,
            has_equal_neighbours,
        ),
        atom(
            message!("{list} is in ascending order", "{list}의 값이 오름차순일 때"),
            format!("sorted {name}"),
            |list| list.is_sorted(),
        ),
        atom(
            message!("{list} is in descending order", "{list}의 값이 내림차순일 때"),
            format!("sorted -{name}"),
            |list| list.iter().rev().is_sorted(),
        ),
        atom(
            message!("{list} is not in ascending order", "{list}의 값이 오름차순이 아닐 때"),
            format!("not sorted {name}"),
            |list| !list.is_sorted(),
        ),
    ];
    type Extreme = fn(&[i128]) -> Option<&i128>;
    let extremes: [(_, _, Extreme); 2] = [
        (message!("greatest", "최댓값"), "max", |list| list.iter().max()),
        (message!("least", "최솟값"), "min", |list| list.iter().min()),
    ];
    for (word, fold, extreme) in extremes {
        atoms.extend([
            of_some_list(
                id,
                message!("the {word} value of {list} repeats", "{list}의 {word}이 여러 개일 때"),
                format!("count({name} = {fold}({name})) >= 2"),
                move |list| {
                    let extreme = extreme(list);
                    list.iter().filter(|&it| Some(it) == extreme).count() > 1
                },
            ),
            of_some_list(
                id,
                message!("{list} starts with its {word} value", "{list}의 첫 값이 {word}일 때"),
                format!("{name}[1] = {fold}({name})"),
                move |list| list.first() == extreme(list),
            ),
            of_some_list(
                id,
                message!("{list} ends with its {word} value", "{list}의 마지막 값이 {word}일 때"),
                format!("{name}[{length}] = {fold}({name})"),
                move |list| list.last() == extreme(list),
            ),
        ]);
    }
    atoms
}

fn of_letters(
    id: usize,
    Variable { name, depth, length, .. }: &Variable,
    alphabet: &[RangeInclusive<char>],
    facts: &Facts,
) -> Vec<Atom> {
    let string = subject(name, *depth > 0);
    let alphabet = Vec::from_iter(alphabet.iter().cloned().flatten().take(SMALL_ALPHABET + 1));
    let seen = facts.all(id).filter_map(|code| char::from_u32(code.try_into().ok()?));
    let letters = BTreeSet::from_iter(seen.chain(alphabet.iter().copied()));
    let mut atoms = Vec::new();
    for letter in letters.into_iter().take(MAX_LETTERS) {
        let (code, shown) = (i128::from(u32::from(letter)), quote(&letter.to_string()));
        atoms.extend([
            of_some_list(
                id,
                message!("{string} contains {shown}", "{string}에 {shown} 문자가 있을 때"),
                format!("count({name} = \"{letter}\") >= 1"),
                move |list| list.contains(&code),
            ),
            of_some_list(
                id,
                message!("{string} starts with {shown}", "{string}의 첫 글자가 {shown}일 때"),
                format!("{name}[1] = \"{letter}\""),
                move |list| list.first() == Some(&code),
            ),
            of_some_list(
                id,
                message!("{string} ends with {shown}", "{string}의 마지막 글자가 {shown}일 때"),
                format!("{name}[{length}] = \"{letter}\""),
                move |list| list.last() == Some(&code),
            ),
        ]);
        atoms.extend((alphabet.len() <= SMALL_ALPHABET).then(|| {
            Atom::new(
                &[id],
                message!("there is no {shown} in {name}", "{name}에 {shown} 문자가 없을 때"),
                format!("count({name} = \"{letter}\") = 0"),
                move |facts| facts.all(id).all(|it| it != code),
            )
        }));
    }
    atoms
}

fn of_strings(id: usize, Variable { name, depth, length, .. }: &Variable) -> Vec<Atom> {
    let string = subject(name, *depth > 0);
    let atom = |words, rule, test: fn(&[i128]) -> bool| of_some_list(id, words, rule, test);
    vec![
        atom(
            message!(
                "a character repeats in {string}",
                "{string}에 같은 글자가 두 번 이상 나올 때"
            ),
            None,
            |list| has_repeat(list.iter()),
        ),
        atom(
            message!(
                "{string} has a character twice in a row",
                "{string}에 같은 글자가 연달아 나올 때"
            ),
            None,
            has_equal_neighbours,
        ),
        atom(
            message!("all characters of {string} are the same", "{string}의 글자가 모두 같을 때"),
            Some(format!("{name}[i] = {name}[1]")),
            is_constant,
        ),
        atom(
            message!(
                "{string} reads the same backwards",
                "{string} 문자열이 거꾸로 읽어도 같을 때"
            ),
            Some(format!("{name}[i] = {name}[{length} + 1 - i]")),
            |list| list.iter().eq(list.iter().rev()),
        ),
        Atom::new(
            &[id],
            message!("the same {name} comes twice", "같은 {name} 문자열이 두 번 이상 나올 때"),
            format!("not distinct {name}"),
            move |facts| has_repeat(facts.lists(id)),
        ),
    ]
}

fn of_branches(id: usize, keywords: &[String]) -> Vec<Atom> {
    let of_branch = |(branch, keyword): (i128, &String)| {
        let shown = quote(keyword);
        let count = move |facts: &Facts| facts.all(id).filter(|&it| it == branch).count();
        let words = [
            (1, message!("a line starts with {shown}", "{shown} 명령이 있을 때")),
            (
                2,
                message!(
                    "two or more lines start with {shown}",
                    "{shown} 명령이 두 번 이상 나올 때"
                ),
            ),
        ];
        words.map(|(least, words)| {
            let rule = format!("count(\"{keyword}\") >= {least}");
            Atom::new(&[id], words, rule, move |facts| count(facts) >= least)
        })
    };
    (0..).zip(keywords).flat_map(of_branch).collect()
}
