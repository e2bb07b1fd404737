//! Atoms about the right answer.

use std::collections::BTreeSet;

use twotone_text::{message, quote};

use super::atom::{Atom, Facts};
use super::numbers::{signs, thresholds};

const MAX_WORDS: usize = 8;
const MAX_WORD_BYTES: usize = 30;

pub(super) fn atoms(facts: &Facts) -> Vec<Atom> {
    let mut atoms = Vec::new();
    // No input can be aimed at an answer, and most are small. So "is 1" or "is odd" would survive
    // for want of a larger one, and only a lower bound or a sign is said.
    for predicate in
        number(facts).into_iter().flat_map(|it| signs().into_iter().chain(thresholds(it)))
    {
        let (words, test) = (&predicate.words, predicate.test());
        let words = message!("the right answer {words}", "정답이 {words}");
        let atom = Atom::new(&[], words, None, move |facts| number(facts).is_some_and(&test));
        atoms.push(atom.of_kind(predicate.kind));
    }
    let lines = BTreeSet::from_iter(facts.answer.lines().map(str::trim).filter(is_special));
    for line in lines.into_iter().take(MAX_WORDS) {
        let (shown, whole, part) = (quote(line), line.to_owned(), line.to_owned());
        let words = message!("the right answer is {shown}", "정답이 {shown}일 때");
        atoms.push(Atom::new(&[], words, None, move |facts| facts.answer.trim() == whole));
        let words =
            message!("a line of the right answer is {shown}", "정답에 {shown} 줄이 있을 때");
        atoms.push(Atom::new(&[], words, None, move |facts| {
            facts.answer.lines().any(|line| line.trim() == part)
        }));
    }
    let words = message!("the right answer is empty", "정답이 빈 출력일 때");
    atoms.push(Atom::new(&[], words, None, |facts| facts.answer.trim().is_empty()));
    atoms
}

/// That the answer is not one of the special ones that these passing cases have.
pub(super) fn exclusions<'a>(passing: impl Iterator<Item = &'a Facts>) -> Vec<Atom> {
    let answers = BTreeSet::from_iter(passing.map(|it| it.answer.trim()).filter(is_special));
    let atoms = answers.into_iter().take(MAX_WORDS).map(|answer| {
        let (shown, answer) = (quote(answer), answer.to_owned());
        let words = message!("the right answer is not {shown}", "정답이 {shown} 말고 다른 것일 때");
        Atom::new(&[], words, None, move |facts| facts.answer.trim() != answer)
    });
    atoms.collect()
}

/// Whether a line is of the kind that says "none" or "impossible".
fn is_special(line: &&str) -> bool {
    let is_word = line.starts_with(char::is_alphabetic) && !line.contains('\n');
    ["0", "-1"].contains(line) || (is_word && line.len() <= MAX_WORD_BYTES)
}

fn number(facts: &Facts) -> Option<i128> {
    facts.answer.trim().parse().ok()
}
