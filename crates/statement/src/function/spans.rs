//! Finds the formulas and the quoted text in a line, and spells the formulas as `formula` reads
//! them: `nums.length` and `nums의 길이` both become `len(nums)`.
//!
//! A name's `_` becomes `'`, since `_` would start a subscript. So `u_i` is `u'i`.

use twotone_call::{Signature, Site};

use super::notation::hide_spaces;
use super::page::Line;
use crate::formula;
use crate::page::Span;

/// A longer run is read in parts, and so is not understood.
const MAX_ATOMS: usize = 48;
/// Subscripts inside one another.
const MAX_DEPTH: usize = 4;

const FUNCTIONS: [&str; 8] = ["min", "max", "sum", "abs", "gcd", "floor", "len", "ceil"];
const COMPARISONS: [&str; 11] = ["<=", ">=", "==", "!=", "<", ">", "=", "≤", "≥", "≠", "≦"];
const OTHER_SIGNS: &str = "+-−*×/%^,()[]{}|";
const QUOTES: [(char, char); 5] = [('"', '"'), ('\'', '\''), ('“', '”'), ('‘', '’'), ('“', '“')];

/// What may follow a name in Korean, without its spaces, and the functions that it applies, from
/// the inside out. The first that fits wins.
const KOREAN_PARTS: [(&str, &[&str]); 7] = [
    (
        "원소의개수 원소개수 원소의수 행의개수 행의길이 행의크기 행길이 행의수 세로길이 길이",
        &["len"],
    ),
    ("열의개수 열의길이 열의크기 열길이 열의수 가로길이", &["each", "len"]),
    ("크기", &["size"]),
    ("총합 합", &["sum"]),
    ("각행 모든행 모든수 각수 모든값 각문자열 모든문자열 문자열들", &["each"]),
    ("각원소들 모든원소들 원소들 각원소 모든원소 원소 각요소 모든요소 요소", &["each"]),
    ("값들 값 범위", &[]),
];
const KOREAN_LINKS: [&str; 8] =
    ["배열의", "문자열의", "리스트의", "의", "에담긴", "에있는", "배열", ""];

#[derive(Clone, Copy, PartialEq, Eq)]
enum Kind {
    Operand,
    Function,
    Comparison,
    Sign,
    Quoted,
    Word,
}

struct Atom {
    kind: Kind,
    text: String,
    is_spaced: bool,
}

struct Scanner<'a> {
    line: &'a Line,
    signature: &'a Signature,
    at: usize,
    /// How many subscripts it is inside.
    depth: usize,
    atoms: Vec<Atom>,
}

pub(super) fn spelling(name: &str) -> String {
    name.replace('_', "'")
}

pub(super) fn spans(line: &Line, signature: &Signature) -> Vec<Span> {
    let atoms = Scanner::atoms(line, signature, 0);
    let (mut spans, mut rest) = (Vec::new(), &atoms[..]);
    while let Some(first) = rest.first() {
        let (length, span) = match first.kind {
            Kind::Quoted => (1, Span::Code(hide_spaces(&first.text))),
            _ if let Some((length, text)) = formula_at(rest) => (length, Span::Math(text)),
            _ => (1, Span::Text(first.text.clone())),
        };
        spans.extend([Span::Text(if first.is_spaced { " " } else { "" }.into()), span]);
        rest = &rest[length..];
    }
    spans
}

/// The longest formula with which the atoms begin, and how many of them it takes.
fn formula_at(atoms: &[Atom]) -> Option<(usize, String)> {
    let continues = |[before, next]: &[Atom; 2]| match (before.kind, next.kind) {
        (_, Kind::Word) => false,
        (kind, Kind::Quoted) => kind == Kind::Comparison,
        (Kind::Operand | Kind::Quoted, Kind::Operand | Kind::Function) => !next.is_spaced,
        (Kind::Operand, _) => {
            !["(", "["].contains(&&*next.text) || before.text.len() == 1 && !next.is_spaced
        }
        _ => true,
    };
    let run = 1 + atoms.array_windows().take(MAX_ATOMS).take_while(|it| continues(it)).count();
    let mut run = if atoms[0].kind == Kind::Word { 0 } else { run };
    // In `1 ≤ k ≤ 9, k는 자연수` the last name starts another clause.
    let has_comparison = atoms[..run].iter().any(|it| it.kind == Kind::Comparison);
    let is_subject = atoms.get(run).is_some_and(|it| ["은", "는"].contains(&&*it.text));
    if has_comparison && is_subject && run > 2 && atoms[run - 2].text == "," {
        run -= 2;
    }
    (1..=run).rev().filter(|&length| atoms[length - 1].text != ",").find_map(|length| {
        let text = joined(&atoms[..length]);
        formula::parse(&text).map(|_| (length, text))
    })
}

fn joined(atoms: &[Atom]) -> String {
    let spelt = atoms.iter().map(|atom| match atom.kind {
        Kind::Quoted => format!("\"{}\"", hide_spaces(&atom.text)),
        _ => atom.text.clone(),
    });
    Vec::from_iter(spelt).join(" ")
}

impl<'a> Scanner<'a> {
    fn atoms(line: &'a Line, signature: &'a Signature, depth: usize) -> Vec<Atom> {
        let mut scanner = Self { line, signature, at: 0, depth, atoms: Vec::new() };
        loop {
            let is_spaced = scanner.take_while(|c| c == ' ').contains(' ');
            let Some(first) = scanner.rest().chars().next() else { return scanner.atoms };
            let (kind, text) = scanner.atom(first, is_spaced);
            scanner.atoms.push(Atom { kind, text, is_spaced });
        }
    }

    fn rest(&self) -> &'a str {
        &self.line.text[self.at..]
    }

    fn is_korean(&self) -> bool {
        self.signature.site == Site::Programmers
    }

    fn take(&mut self, length: usize) -> &'a str {
        self.at += length;
        &self.line.text[self.at - length..self.at]
    }

    fn take_while(&mut self, is_wanted: impl Fn(char) -> bool) -> &'a str {
        self.take(self.rest().find(|c| !is_wanted(c)).unwrap_or(self.rest().len()))
    }

    fn eat(&mut self, text: &str) -> bool {
        self.rest().starts_with(text) && self.take(text.len()) == text
    }

    fn atom(&mut self, first: char, is_spaced: bool) -> (Kind, String) {
        let follows_operand = self.atoms.last().is_some_and(|it| it.kind == Kind::Operand);
        let is_times = ["x ", "X "].iter().any(|it| self.rest().starts_with(it));
        if let Some(text) = self.quoted(first) {
            (Kind::Quoted, text.into())
        } else if first.is_ascii_digit() {
            (Kind::Operand, self.number())
        } else if follows_operand && is_spaced && is_times {
            (Kind::Sign, self.take(1).replace(['x', 'X'], "*"))
        } else if first.is_ascii_alphabetic() {
            self.word()
        } else if let Some(sign) = COMPARISONS.into_iter().find(|it| self.eat(it)) {
            (Kind::Comparison, sign.into())
        } else {
            let kind = if OTHER_SIGNS.contains(first) { Kind::Sign } else { Kind::Word };
            (kind, self.take(first.len_utf8()).into())
        }
    }

    fn quoted(&mut self, first: char) -> Option<&'a str> {
        let inside = &self.rest()[first.len_utf8()..];
        let mut closings = QUOTES.iter().filter(|it| it.0 == first);
        let (length, closing) = closings.find_map(|it| Some((inside.find(it.1)?, it.1)))?;
        self.take(first.len_utf8() + length + closing.len_utf8());
        Some(&inside[..length])
    }

    fn number(&mut self) -> String {
        let before = &self.line.text[..self.at];
        let is_in_brackets = before.rfind('[') > before.rfind(']');
        let mut digits = self.take_while(|c| c.is_ascii_digit()).to_owned();
        loop {
            let after = self.rest().get(1..).unwrap_or_default();
            let length = after.bytes().take_while(u8::is_ascii_digit).count();
            let is_group = length == 3 && (!is_in_brackets || after.starts_with('0'));
            match self.rest().bytes().next() {
                Some(b',' | b'\'') if is_group => digits += &self.take(4)[1..],
                Some(b'.') if length > 0 && !digits.contains('.') => {
                    digits += self.take(length + 1)
                }
                _ => break,
            }
        }
        // `1만` is also "only 1".
        let is_unit =
            ["만 이", "만이하", "만개", "만 개"].iter().any(|it| self.rest().starts_with(it));
        if is_unit && !self.rest().starts_with("만 이루") && self.eat("만") {
            digits += "0000";
        }
        if self.eat("억") { digits + "00000000" } else { digits }
    }

    fn word(&mut self) -> (Kind, String) {
        let start = self.at;
        let mut word = self.take_while(|c| c.is_ascii_alphanumeric() || c == '_');
        if word.ends_with('_') && self.rest().starts_with('{') {
            (word, self.at) = (&word[..word.len() - 1], self.at - 1);
        }
        if FUNCTIONS.contains(&word) && self.rest().starts_with('(') {
            return (Kind::Function, word.into());
        }
        if self.is_name(word, start) {
            return (Kind::Operand, self.path(spelling(word)));
        }
        self.take_while(|c| c.is_ascii_alphabetic() || "-'’/".contains(c));
        (Kind::Word, self.line.text[start..self.at].replace('’', "'"))
    }

    fn is_name(&self, word: &str, start: usize) -> bool {
        let is_parameter = self.signature.parameters.iter().any(|it| it.name == word);
        let before = self.line.text[..start].split_whitespace().next_back();
        let stands_as_one = before.is_none_or(|it| ["of", "in", "and", "that"].contains(&it));
        match () {
            () if ["or", "and"].contains(&word) => false,
            () if self.is_korean() => {
                is_parameter || !["return", "solution", "string"].contains(&word)
            }
            () if self.depth > 0 || self.line.is_code(start) => true,
            () if !self.line.code.is_empty() => false,
            // Pasted text does not mark its code.
            () => {
                let is_formula = COMPARISONS.iter().any(|it| self.line.text.contains(it));
                is_formula || is_parameter && (stands_as_one || self.rest().starts_with('['))
            }
        }
    }

    /// A name with all that follows it and selects a part of it.
    fn path(&mut self, mut path: String) -> String {
        loop {
            if let Some(inside) = self.enclosed("_{", '}') {
                let inside = inside.text.trim().replace(' ', "");
                let is_plain = inside.chars().all(|c| c.is_ascii_alphanumeric());
                path += &if is_plain { format!("'{inside}") } else { format!("[{inside}]") };
            } else if self.depth < MAX_DEPTH
                && let Some(inside) = self.enclosed("[", ']')
            {
                path += &format!(
                    "[{}]",
                    joined(&Scanner::atoms(&inside, self.signature, self.depth + 1))
                );
            } else if [".length()", ".length", ".size()", ".size"].iter().any(|it| self.eat(it)) {
                path = format!("len({path})");
            } else if self.eat(".value") || self.eat(".val") {
                path = "each(every(nodes))".into();
            } else if self.is_korean()
                && let Some(functions) = self.korean_part()
            {
                path = functions.iter().fold(path, |path, function| format!("{function}({path})"));
            } else {
                return path + &self.korean_aside().unwrap_or_default();
            }
        }
    }

    fn enclosed(&mut self, opening: &str, closing: char) -> Option<Line> {
        let length = self.rest().strip_prefix(opening)?.find(closing)?;
        let start = self.at + opening.len();
        self.at = start + length + 1;
        Some(self.line.part(start..start + length))
    }

    fn korean_part(&mut self) -> Option<&'static [&'static str]> {
        let length_of = |wanted: String| {
            let mut letters = self.rest().char_indices().filter(|it| it.1 != ' ');
            let mut next = |c| letters.next().filter(|it| it.1 == c).map(|it| it.0 + c.len_utf8());
            wanted.chars().try_fold(0, |_, c| next(c))
        };
        let parts = KOREAN_PARTS
            .iter()
            .flat_map(|(all, functions)| all.split(' ').map(move |it| (it, *functions)));
        let mut phrases = parts.flat_map(|part| KOREAN_LINKS.map(|link| (link, part)));
        let (length, functions) = phrases.find_map(|(link, (part, functions))| {
            Some((length_of([link, part].concat())?, functions))
        })?;
        // `n 합니다` is no sum.
        (!self.rest()[length..].starts_with('니')).then(|| self.take(length)).map(|_| functions)
    }

    /// `길이(자릿수)` only explains, and `길이 (= N)` names.
    fn korean_aside(&mut self) -> Option<String> {
        let text = self.rest().trim_start().strip_prefix('(').filter(|_| self.is_korean())?;
        let (inside, after) = text.split_once(')')?;
        let name = inside.trim().strip_prefix('=').map(str::trim).filter(|it| it.is_ascii());
        let only_explains = !inside.contains(|c: char| c.is_ascii_alphanumeric());
        (name.is_some() || only_explains).then(|| self.at = self.line.text.len() - after.len())?;
        Some(name.map(|name| format!(" = {}", spelling(name))).unwrap_or_default())
    }
}
