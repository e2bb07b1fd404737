//! Edits that the right answer suggests, where it differs from the output.

use tree_sitter::Node;

use super::Priority::{Fourth, Second, Third};
use super::values::MIN_MODULUS;
use super::{Cure, Editor, Example};
use crate::syntax::{is_number_literal, is_string_literal};

/// From here on a printed number may stand for infinity.
const MIN_INFINITY: u64 = 1_000_000;

/// Of a wrong line, only so much is compared.
const MAX_LINE_CHARS: usize = 200;

/// How many characters on each side of a misspelling are looked for in a string.
const CONTEXTS: [(usize, usize); 4] = [(2, 2), (2, 0), (0, 2), (0, 0)];

impl<'a> Example<'a> {
    /// The first word of the right answer that the output does not have, and the output's.
    pub(super) fn first_difference(&self) -> Option<(&'a str, &'a str)> {
        let mut words = self.expected.split_whitespace().zip(self.output.split_whitespace());
        words.find(|(right, wrong)| right != wrong)
    }

    /// The same, if both are integers.
    pub(super) fn differing_numbers(&self) -> Option<(i64, i64)> {
        let (right, wrong) = self.first_difference()?;
        right.parse().ok().zip(wrong.parse().ok())
    }
}

impl Editor<'_> {
    pub(super) fn answers(&mut self, node: Node<'_>) {
        if is_string_literal(node) {
            self.respell(node);
        } else if is_number_literal(node)
            && let Some((right, wrong)) = self.example.first_difference()
            && self.text(node) == wrong
            && (right.parse::<i32>().is_ok() || self.syntax.is_untyped() && right.contains('.'))
        {
            self.replace(node, right, Third);
        }
    }

    /// For a number that is printed or returned.
    pub(super) fn correct_result(&mut self, node: Node<'_>) {
        let Some((right, wrong)) = self.example.differing_numbers() else { return };
        let text = self.bracketed(node);
        if let Some(modulus) = wrong.checked_sub(right).and_then(|it| i32::try_from(it).ok())
            && right >= 0
            && i64::from(modulus) > right.max(MIN_MODULUS.into())
        {
            self.cure(Cure::MissingModulus, node, format!("{text} % {modulus}"), Fourth);
        }
        // What is printed when there is no answer.
        let is_special = |number: i64| matches!(number, -1..=1);
        if is_special(right) && (is_special(wrong) || wrong.unsigned_abs() >= MIN_INFINITY) {
            let suffix =
                self.syntax.language.wide_integer.filter(|_| i32::try_from(wrong).is_err());
            let test = format!("{text} == {wrong}{}", suffix.map_or("", |it| it.suffix));
            let replaced = match self.syntax.is_python() {
                true => format!("({right} if {test} else {text})"),
                false => format!("({test} ? {right} : {text})"),
            };
            self.replace(node, replaced, Fourth);
        }
    }

    /// Changes the part of a string that the first wrong line has in place of the right one's.
    fn respell(&mut self, node: Node<'_>) {
        let Example { expected, output, .. } = self.example;
        let mut lines = expected.lines().map(str::trim_end).zip(output.lines().map(str::trim_end));
        let Some((right, wrong)) = lines.find(|(right, wrong)| right != wrong) else { return };
        let [right, wrong] =
            [right, wrong].map(|line| Vec::from_iter(line.chars().take(MAX_LINE_CHARS)));
        let same_start = right.iter().zip(&wrong).take_while(|(a, b)| a == b).count();
        let ends = right[same_start..].iter().rev().zip(wrong[same_start..].iter().rev());
        let same_end = ends.take_while(|(a, b)| a == b).count();
        let text = self.text(node);
        for (before, after) in CONTEXTS {
            let [old, new] = [&wrong, &right].map(|line| {
                let end = line.len() - same_end.saturating_sub(after);
                String::from_iter(&line[same_start.saturating_sub(before)..end])
            });
            if !old.is_empty()
                && text.contains(&old)
                && ![&old, &new].iter().any(|it| it.contains(['"', '\'', '\\']))
            {
                return self.replace(node, text.replacen(&old, &new, 1), Second);
            }
        }
    }
}
