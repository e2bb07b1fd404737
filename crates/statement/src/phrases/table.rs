//! Parses `phrases.txt`, whose first lines explain its notation.

use std::collections::HashMap;
use std::sync::LazyLock;

use crate::formula::{self, Expr, Head};

pub(super) static TABLE: LazyLock<Table> = LazyLock::new(|| {
    Table::parse(concat!(include_str!("../phrases.txt"), include_str!("../function/phrases.txt")))
});

/// A kind of phrase, by its place in the table.
pub(super) type KindId = usize;

#[derive(Default)]
pub(super) struct Table {
    ids: HashMap<&'static str, KindId>,
    /// The name and the phrases of each kind. One that is built in has no phrases.
    pub(super) kinds: Vec<(&'static str, Vec<Phrase>)>,
}

pub(super) struct Phrase {
    pub(super) pattern: Pattern,
    template: Option<&'static str>,
}

pub(super) enum Pattern {
    Word(&'static str),
    /// A phrase of this kind. One that means something has a number, from 1.
    Kind(KindId, Option<usize>),
    Sequence(Vec<Pattern>),
    Either(Vec<Pattern>),
}

impl Table {
    fn parse(text: &'static str) -> Self {
        let (mut table, mut kind) = (Self::default(), 0);
        for line in text.lines().filter(|line| !line.is_empty() && !line.starts_with('#')) {
            if let Some(name) = line.strip_prefix('[') {
                kind = table.declare(name.trim_end_matches(']'));
                continue;
            }
            let (pattern, template) =
                line.split_once(" => ").map_or((line, None), |(a, b)| (a, Some(b)));
            let pattern =
                Parser { table: &mut table, pieces: pieces(pattern), numbered: 0 }.whole();
            table.kinds[kind].1.push(Phrase { pattern, template });
        }
        table
    }

    fn declare(&mut self, name: &'static str) -> KindId {
        *self.ids.entry(name).or_insert_with(|| {
            self.kinds.push((name, Vec::new()));
            self.kinds.len() - 1
        })
    }

    pub(super) fn id(&self, name: &str) -> KindId {
        self.ids[name]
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

/// The words and signs of a pattern, last first.
fn pieces(pattern: &'static str) -> Vec<&'static str> {
    const SIGNS: [char; 5] = [' ', '(', ')', '|', '?'];
    let halves = pattern.split_inclusive(SIGNS).flat_map(|part| {
        let word = part.trim_end_matches(SIGNS);
        [word, &part[word.len()..]]
    });
    halves.filter(|piece| !piece.trim().is_empty()).rev().collect()
}

struct Parser<'a> {
    table: &'a mut Table,
    pieces: Vec<&'static str>,
    numbered: usize,
}

impl Parser<'_> {
    fn eat(&mut self, sign: &str) -> bool {
        self.pieces.pop_if(|next| *next == sign).is_some()
    }

    /// `|` joins single items, so `a|an tree` has two parts. In parentheses it separates sequences.
    fn whole(mut self) -> Pattern {
        let mut parts = Vec::new();
        while !self.pieces.is_empty() {
            parts.push(self.choices(Self::item));
        }
        Pattern::Sequence(parts)
    }

    fn choices(&mut self, choice: fn(&mut Self) -> Pattern) -> Pattern {
        let mut choices = vec![choice(self)];
        while self.eat("|") {
            choices.push(choice(self));
        }
        if choices.len() == 1 { choices.remove(0) } else { Pattern::Either(choices) }
    }

    fn sequence(&mut self) -> Pattern {
        let mut parts = Vec::new();
        while self.pieces.last().is_some_and(|next| !["|", ")"].contains(next)) {
            parts.push(self.item());
        }
        if parts.len() == 1 { parts.remove(0) } else { Pattern::Sequence(parts) }
    }

    fn item(&mut self) -> Pattern {
        let piece = self.pieces.pop().unwrap_or_default();
        let pattern = match piece.chars().next() {
            Some('(') => {
                let choices = self.choices(Self::sequence);
                assert!(self.eat(")"), "a test parses the table");
                choices
            }
            Some('<') => {
                self.numbered += 1;
                Pattern::Kind(
                    self.table.declare(piece.trim_matches(['<', '>'])),
                    Some(self.numbered),
                )
            }
            Some('{') => Pattern::Kind(self.table.declare(piece.trim_matches(['{', '}'])), None),
            _ if piece.is_ascii() => Pattern::Word(piece),
            _ => Pattern::Sequence(piece.split_inclusive(|_| true).map(Pattern::Word).collect()),
        };
        if self.eat("?") {
            Pattern::Either(vec![pattern, Pattern::Sequence(Vec::new())])
        } else {
            pattern
        }
    }
}

#[cfg(test)]
mod tests {
    use super::super::matcher::BUILT_IN;
    use super::*;

    fn kinds_in(pattern: &Pattern) -> Vec<(KindId, Option<usize>)> {
        match pattern {
            Pattern::Word(_) => Vec::new(),
            Pattern::Kind(kind, number) => vec![(*kind, *number)],
            Pattern::Sequence(parts) | Pattern::Either(parts) => {
                parts.iter().flat_map(kinds_in).collect()
            }
        }
    }

    #[test]
    fn every_phrase_names_known_kinds_and_has_a_formula_that_uses_its_parts() {
        for (name, phrases) in &TABLE.kinds {
            assert_eq!(phrases.is_empty(), BUILT_IN.contains(name), "{name}");
        }
        for phrase in TABLE.kinds.iter().flat_map(|kind| &kind.1) {
            let kinds = kinds_in(&phrase.pattern);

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
