//! Parses `phrases.txt`, whose first lines explain its notation.

use std::collections::HashMap;
use std::iter::Peekable;
use std::sync::LazyLock;

use crate::formula::{self, Expr, Head};

pub(super) static TABLE: LazyLock<Table> =
    LazyLock::new(|| Table::parse(include_str!("../phrases.txt")));

pub(super) struct Table(HashMap<&'static str, Vec<Phrase>>);

pub(super) struct Phrase {
    pub(super) pattern: Pattern,
    template: Option<&'static str>,
}

pub(super) enum Pattern {
    Word(&'static str),
    /// A phrase of this kind. One that means something has a number, from 1.
    Kind(&'static str, Option<usize>),
    Sequence(Vec<Pattern>),
    Either(Vec<Pattern>),
}

impl Table {
    fn parse(text: &'static str) -> Self {
        let (mut kinds, mut kind) = (HashMap::<_, Vec<_>>::new(), "");
        for line in text.lines().filter(|line| !line.is_empty() && !line.starts_with('#')) {
            if let Some(name) = line.strip_prefix('[') {
                kind = name.trim_end_matches(']');
                continue;
            }
            let (pattern, template) =
                line.split_once(" => ").map_or((line, None), |(a, b)| (a, Some(b)));
            let pattern = sequence(&mut pieces(pattern).peekable(), &mut 0);
            kinds.entry(kind).or_default().push(Phrase { pattern, template });
        }
        Self(kinds)
    }

    pub(super) fn phrases(&self, kind: &str) -> &[Phrase] {
        self.0.get(kind).map_or(&[], Vec::as_slice)
    }
}

impl Phrase {
    /// The meaning, given the meanings of the numbered parts that were present.
    pub(super) fn meaning(&self, parts: Vec<(usize, Expr)>) -> Expr {
        let Some(template) = self.template else {
            return Expr::group(Head::All, parts.into_iter().map(|(_, part)| part).collect());
        };
        fill(&formula::parse(template).expect("a test parses every template"), &parts)
    }
}

fn fill(template: &Expr, parts: &[(usize, Expr)]) -> Expr {
    template.rewrite(&|it| match it.as_call() {
        Some(("about", [subject, said])) => {
            Some(fill(said, parts).substitute("it", &fill(subject, parts)))
        }
        Some(("either", choices)) => {
            choices.iter().map(|it| fill(it, parts)).find(|it| !it.is_nothing())
        }
        _ => {
            let number: usize = it.bare_name()?.strip_prefix('@')?.parse().ok()?;
            Some(
                parts
                    .iter()
                    .find(|part| part.0 == number)
                    .map_or(Expr::nothing(), |part| part.1.clone()),
            )
        }
    })
}

fn pieces(pattern: &'static str) -> impl Iterator<Item = &'static str> {
    let parts = pattern.split_inclusive([' ', '(', ')', '|', '?']);
    let halves = parts.flat_map(|part| {
        let word = part.trim_end_matches([' ', '(', ')', '|', '?']);
        [word, &part[word.len()..]]
    });
    halves.filter(|piece| !piece.trim().is_empty())
}

type Pieces<'a, I> = &'a mut Peekable<I>;

/// `|` joins single items, so `a|an tree` has two parts. In parentheses it separates sequences.
fn sequence(pieces: Pieces<impl Iterator<Item = &'static str>>, count: &mut usize) -> Pattern {
    let mut parts = Vec::new();
    while pieces.peek().is_some() {
        let mut choices = vec![item(pieces, count)];
        while pieces.next_if_eq(&"|").is_some() {
            choices.push(item(pieces, count));
        }
        parts.push(if choices.len() == 1 { choices.remove(0) } else { Pattern::Either(choices) });
    }
    Pattern::Sequence(parts)
}

fn item(pieces: Pieces<impl Iterator<Item = &'static str>>, count: &mut usize) -> Pattern {
    let piece = pieces.next().unwrap_or_default();
    let pattern = match piece.chars().next() {
        Some('(') => {
            let mut choices = Vec::new();
            while choices.is_empty() || pieces.next() == Some("|") {
                let mut parts = Vec::new();
                while pieces.peek().is_some_and(|next| !["|", ")"].contains(next)) {
                    parts.push(item(pieces, count));
                }
                choices.push(Pattern::Sequence(parts));
            }
            Pattern::Either(choices)
        }
        Some('<') => {
            *count += 1;
            Pattern::Kind(piece.trim_matches(['<', '>']), Some(*count))
        }
        Some('{') => Pattern::Kind(piece.trim_matches(['{', '}']), None),
        _ if piece.is_ascii() => Pattern::Word(piece),
        _ => Pattern::Sequence(piece.split_inclusive(|_| true).map(Pattern::Word).collect()),
    };
    match pieces.next_if_eq(&"?") {
        Some(_) => Pattern::Either(vec![pattern, Pattern::Sequence(Vec::new())]),
        None => pattern,
    }
}

#[cfg(test)]
mod tests {
    use super::super::matcher::BUILT_IN;
    use super::*;

    fn kinds_in(pattern: &Pattern) -> Vec<(&'static str, Option<usize>)> {
        match pattern {
            Pattern::Word(_) => Vec::new(),
            Pattern::Kind(kind, number) => vec![(kind, *number)],
            Pattern::Sequence(parts) | Pattern::Either(parts) => {
                parts.iter().flat_map(kinds_in).collect()
            }
        }
    }

    #[test]
    fn every_phrase_names_known_kinds_and_has_a_formula_that_uses_its_parts() {
        for phrase in TABLE.0.values().flatten() {
            let kinds = kinds_in(&phrase.pattern);
            for (kind, _) in &kinds {
                assert!(
                    TABLE.0.contains_key(kind) || BUILT_IN.contains(kind),
                    "unknown kind {kind}"
                );
            }
            let Some(template) = phrase.template else { continue };
            let formula =
                formula::parse(template).unwrap_or_else(|| panic!("cannot parse {template}"));
            let used = formula.parts().filter_map(|it| it.stem()?.strip_prefix('@')?.parse().ok());
            let mut used: Vec<usize> = used.collect();
            used.sort_unstable();
            used.dedup();
            assert_eq!(
                used,
                Vec::from_iter(kinds.iter().filter_map(|kind| kind.1)),
                "in {template}"
            );
        }
    }
}
