//! Matches the tokens of a sentence against the table.
//!
//! Each kind of phrase is tried once at each position, and keeps one reading for each length: the
//! one that comes first in the table. So the time is polynomial, however phrases nest. A phrase
//! takes as much as it can, but a gloss as little.

use std::cmp::Reverse;
use std::rc::Rc;

use super::sentence::{Kind, Token};
use super::table::{KindId, Pattern, Phrase, TABLE};
use crate::formula::{self, Cmp, Expr, Head};
use crate::layout::literal;

/// The kinds that are not in the table.
#[cfg(test)]
pub(super) const BUILT_IN: [&str; 11] = [
    "term",
    "name",
    "relation",
    "equation",
    "code",
    "row",
    "query-row",
    "dots",
    "word",
    "gloss",
    "anything",
];
const NUMBERS: [&str; 13] = [
    "zero", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten",
    "eleven", "twelve",
];

enum Reading {
    Formula(Expr),
    Phrase(&'static Phrase, Parts),
}

type Parts = Vec<(usize, Rc<Reading>)>;
/// Where each reading ends.
type Matches = Rc<[(usize, Rc<Reading>)]>;

pub(super) struct Matcher<'a> {
    tokens: &'a [Token],
    /// Whether a gloss may hold promises.
    is_lenient: bool,
    /// For each kind, and each position in turn.
    known: Vec<Option<Matches>>,
}

impl Reading {
    fn meaning(&self) -> Expr {
        match self {
            Self::Formula(formula) => formula.clone(),
            Self::Phrase(phrase, parts) => phrase
                .meaning(parts.iter().map(|(number, part)| (*number, part.meaning())).collect()),
        }
    }
}

impl<'a> Matcher<'a> {
    pub(super) fn new(tokens: &'a [Token]) -> Self {
        Self {
            tokens,
            is_lenient: false,
            known: vec![None; TABLE.kinds.len() * (tokens.len() + 1)],
        }
    }

    pub(super) fn lenient(tokens: &'a [Token]) -> Self {
        Self { is_lenient: true, ..Self::new(tokens) }
    }

    pub(super) fn whole(mut self, kind: &str) -> Option<Expr> {
        let matches = self.kind(TABLE.id(kind), 0);
        matches.iter().find(|found| found.0 == self.tokens.len()).map(|found| found.1.meaning())
    }

    /// The longest match at each place, from left to right.
    pub(super) fn anywhere(mut self, kind: &str) -> Vec<Expr> {
        let (mut found, mut at) = (Vec::new(), 0);
        while at < self.tokens.len() {
            let matches = self.kind(TABLE.id(kind), at);
            let longest = matches.iter().max_by_key(|it| it.0);
            found.extend(longest.map(|it| it.1.meaning()));
            at = longest.map_or(0, |it| it.0).max(at + 1);
        }
        found
    }

    fn kind(&mut self, kind: KindId, at: usize) -> Matches {
        let slot = kind * (self.tokens.len() + 1) + at;
        if let Some(matches) = &self.known[slot] {
            return matches.clone();
        }
        let (name, phrases) = &TABLE.kinds[kind];
        let mut matches = Vec::new();
        for phrase in phrases {
            if self.cannot_start(&phrase.pattern, at) {
                continue;
            }
            for (end, parts) in self.pattern(&phrase.pattern, vec![(at, Parts::new())]) {
                keep_first(&mut matches, end, || Rc::new(Reading::Phrase(phrase, parts)));
            }
        }
        matches.sort_by_key(|found| Reverse(found.0));
        if phrases.is_empty() {
            matches = self.built_in(name, at);
        }
        self.known[slot].insert(matches.into()).clone()
    }

    /// Most patterns fail at their first word, and this finds that out without allocating.
    fn cannot_start(&mut self, pattern: &Pattern, at: usize) -> bool {
        match pattern {
            Pattern::Word(word) => !self.tokens.get(at).is_some_and(|token| token.is(word)),
            Pattern::Kind(kind, _) => self.kind(*kind, at).is_empty(),
            Pattern::Sequence(parts) => parts.first().is_some_and(|it| self.cannot_start(it, at)),
            Pattern::Either(choices) => choices.iter().all(|it| self.cannot_start(it, at)),
        }
    }

    /// Continues each of the matches so far.
    fn pattern(
        &mut self,
        pattern: &'static Pattern,
        mut so_far: Vec<(usize, Parts)>,
    ) -> Vec<(usize, Parts)> {
        let mut longer = Vec::new();
        match pattern {
            _ if so_far.is_empty() => {}
            Pattern::Word(word) => {
                so_far.retain(|(at, _)| self.tokens.get(*at).is_some_and(|token| token.is(word)));
                so_far.iter_mut().for_each(|(at, _)| *at += 1);
                return so_far;
            }
            Pattern::Sequence(parts) => {
                return parts.iter().fold(so_far, |so_far, part| self.pattern(part, so_far));
            }
            Pattern::Either(choices) => {
                for start in so_far {
                    for choice in choices {
                        if self.cannot_start(choice, start.0) {
                            continue;
                        }
                        for (end, parts) in self.pattern(choice, vec![start.clone()]) {
                            keep_first(&mut longer, end, || parts);
                        }
                    }
                }
            }
            Pattern::Kind(kind, number) => {
                for (at, parts) in so_far {
                    for (end, reading) in self.kind(*kind, at).iter() {
                        let part = number.map(|number| (number, reading.clone()));
                        keep_first(&mut longer, *end, || {
                            parts.iter().cloned().chain(part).collect()
                        });
                    }
                }
            }
        }
        longer
    }

    fn built_in(&mut self, kind: &str, at: usize) -> Vec<(usize, Rc<Reading>)> {
        let reading = |formula| Rc::new(Reading::Formula(formula));
        let ends = match kind {
            "gloss" if !self.is_lenient => self.gloss_end(at),
            "gloss" | "anything" => self.tokens.len(),
            _ => {
                let formula = self.tokens.get(at).and_then(|token| single(kind, token));
                return Vec::from_iter(formula.map(|formula| (at + 1, reading(formula))));
            }
        };
        let nothing = reading(Expr::nothing());
        (at + 1..=ends).map(|end| (end, nothing.clone())).collect()
    }

    /// A gloss runs up to the first sign of a promise.
    fn gloss_end(&mut self, mut at: usize) -> usize {
        while self.tokens.get(at).is_some_and(|token| !token.is_inequality()) {
            at = match self.kind(TABLE.id("no-promise"), at).iter().map(|it| it.0).max() {
                Some(end) => end,
                None if self.kind(TABLE.id("promise"), at).is_empty() => at + 1,
                None => break,
            };
        }
        at
    }
}

fn keep_first<T>(matches: &mut Vec<(usize, T)>, end: usize, make: impl FnOnce() -> T) {
    if matches.iter().all(|found| found.0 != end) {
        matches.push((end, make()));
    }
}

/// The meaning of one token, if it is of this kind.
fn single(kind: &str, token: &Token) -> Option<Expr> {
    let formula =
        |is_wanted: fn(&Expr) -> bool| token.formula().filter(|it| is_wanted(it)).cloned();
    match (kind, &token.kind) {
        ("term", Kind::Word(word)) => {
            Some(Expr::number(NUMBERS.iter().position(|it| it == word)? as i128))
        }
        ("term", _) => {
            formula(|it| !it.is_relation() && it.head != Head::Dots && it.as_text().is_none())
        }
        ("name", _) => {
            formula(|it| !it.is_relation() && it.parts().any(|part| part.stem().is_some()))
        }
        ("relation", _) => formula(Expr::is_relation),
        ("equation", _) => formula(|it| it.head == Head::Chain(vec![Cmp::Eq])),
        ("dots", _) => formula(|it| it.head == Head::Dots),
        ("word", Kind::Word(word)) => word.starts_with(char::is_alphabetic).then(Expr::nothing),
        ("code", Kind::Code) => Some(Expr::text(&token.written)),
        // Pasted text does not mark its code, so any lone character may be some.
        ("code", _) => formula(|it| it.as_text().is_some()).or_else(|| {
            let written = token.written.trim();
            (written.len() == 1 && !",:;".contains(written) && !token.is("—"))
                .then(|| Expr::text(written))
        }),
        ("row", Kind::Code | Kind::Math(_)) => {
            Some(Expr::new(Head::List, formula::parse_row(&token.written.replace('$', " "))?))
        }
        ("query-row", _) => {
            single("row", token).filter(|row| row.args.first().and_then(literal).is_some())
        }
        _ => None,
    }
}
