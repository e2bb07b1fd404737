//! Another number, word or truth value.

use tree_sitter::Node;

use super::Priority::{First, Fourth, Second, Third};
use super::{Cure, Editor, Example};
use crate::hint::USUAL_MODULI;
use crate::syntax::{
    Syntax, ancestors, identifiers, is_condition, is_number_literal, is_string_literal,
    parent_kind, unquoted,
};

const MAX_WORDS: usize = 10;
const MAX_WORD_BYTES: usize = 20;

const LISTS: [&str; 5] = ["initializer_list", "array_initializer", "array", "list", "tuple"];

/// From here on a number is likely to be a capacity, or to stand for infinity.
const LARGE: f64 = 50.0;

/// The right answer's words, from the first that the output lacks, then the short strings of the source.
pub(super) fn words<'a>(
    syntax: &Syntax<'a>,
    nodes: &[Node<'_>],
    example: Example<'a>,
) -> Vec<&'a str> {
    let missed = example.first_difference().map(|(right, _)| right);
    let answers = missed
        .into_iter()
        .chain(example.expected.split_whitespace())
        .filter(|it| it.parse::<i64>().is_err());
    let literals = nodes.iter().filter(|&&node| is_string_literal(node));
    let mut words = Vec::new();
    for word in answers.take(2).chain(literals.filter_map(|&node| unquoted(syntax.text(node)))) {
        let is_plain = word.len() <= MAX_WORD_BYTES && !word.contains(['"', '\'', '\\', '%']);
        if is_plain && words.len() < MAX_WORDS && !words.contains(&word) {
            words.push(word);
        }
    }
    words
}

impl Editor<'_> {
    pub(super) fn literals(&mut self, node: Node<'_>) {
        match (node.kind(), self.text(node)) {
            _ if is_number_literal(node) => self.change_number(node),
            _ if is_string_literal(node) => self.change_string(node),
            ("preproc_arg", _) => self.change_number(node),
            // Java reads `while (true)` as a promise that what follows is never reached.
            _ if is_condition(node) => {}
            ("true", "True") => self.replace(node, "False", Second),
            ("false", "False") => self.replace(node, "True", Second),
            ("true", "true") => self.replace(node, "false", Second),
            ("false", "false") => self.replace(node, "true", Second),
            _ => {}
        }
    }

    fn change_number(&mut self, node: Node<'_>) {
        let text = self.text(node).trim_end();
        let digits = text.trim_end_matches(['l', 'L', 'u', 'U']);
        let (suffix, digits) = (&text[digits.len()..], digits.replace(['_', '\''], ""));
        let Ok(size) = digits.parse::<f64>() else { return };
        if parent_kind(node) == "array_declarator" || self.is_capacity(node) {
            return self.enlarge(node, size);
        }
        if let Ok(value) = digits.parse::<i64>().map(i128::from) {
            let is_step = node.prev_sibling().is_some_and(|it| matches!(it.kind(), "+" | "-"));
            let neighbours =
                [(value + 1, First), (value - 1, if value == 0 { Second } else { First })];
            let others = [(0, Third), (1, Third), (-1, Third)];
            // In a table of directions.
            let is_listed = ancestors(node).take(3).any(|it| LISTS.contains(&it.kind()));
            let negated = is_listed.then_some((-value, Third));
            // A constant that the answer is off by.
            let numbers = self.example.differing_numbers().filter(|_| value > 2);
            let shifts = numbers.map(|(right, wrong)| i128::from(right) - i128::from(wrong));
            let shifts = shifts.filter(|&error| i32::try_from(error).is_ok()).into_iter();
            let shifted = shifts.flat_map(|error| [(value + error, Third), (value - error, Third)]);
            for (other, priority) in
                neighbours.into_iter().chain(others).chain(negated).chain(shifted)
            {
                // After a sign it would read as another operator.
                if other < 0 && node.prev_sibling().is_some_and(|it| it.kind() == "-") {
                    continue;
                }
                // Dropping the operand, or changing the operator, says the same more plainly.
                if let Some(other) =
                    self.literal(node, other, suffix).filter(|_| !is_step || other > 0)
                {
                    self.replace(node, other, priority);
                }
            }
            for modulus in USUAL_MODULI.map(|it| it.to_string()) {
                if strsim::damerau_levenshtein(&modulus, &digits) <= 2 {
                    self.replace(node, modulus + suffix, First);
                }
            }
            for (least, factor) in [(LARGE, 10), (5.0, 2)] {
                if let Some(larger) =
                    self.literal(node, value * factor, suffix).filter(|_| size >= least)
                {
                    self.cure(Cure::SmallConstant, node, larger, Second);
                }
            }
        } else if let Some((mantissa, exponent)) = digits.split_once('e')
            && let Ok(exponent) = exponent.parse::<i16>().map(i32::from)
        {
            self.cure(Cure::SmallConstant, node, format!("{mantissa}e{}", exponent + 1), Second);
        }
        let infinities: Vec<String> = match self.syntax.language.wide_integer {
            None if self.syntax.is_python() => vec!["10**18".into(), "10**30".into()],
            None => vec!["Infinity".into()],
            // An edit that does not compile costs a build.
            Some(wide) if !wide.narrows && !self.is_long(node) => vec!["1000000000".into()],
            Some(wide) => vec!["1000000000".into(), format!("1000000000000000000{}", wide.suffix)],
        };
        let is_assigned = node.prev_sibling().is_some_and(|it| it.kind() == "=");
        for infinity in infinities.iter().map(String::as_str) {
            if size >= LARGE {
                self.cure(Cure::SmallConstant, node, infinity.into(), Second);
            } else if is_assigned {
                self.replace(node, infinity, Third);
            }
            if is_assigned && size <= 1.0 {
                self.replace(node, format!("-{infinity}"), Second);
            }
        }
    }

    /// `None` if Java would refuse so large a value in this place.
    fn literal(&self, node: Node<'_>, value: i128, suffix: &str) -> Option<String> {
        match self.syntax.language.wide_integer {
            Some(wide) if !wide.narrows && i32::try_from(value).is_err() => (self.is_long(node)
                && i64::try_from(value).is_ok())
            .then(|| format!("{value}{}", wide.suffix)),
            _ => Some(format!("{value}{suffix}")),
        }
    }

    /// Whether a number is the value of a constant that gives an array its size.
    fn is_capacity(&self, number: Node<'_>) -> bool {
        let is_constant = |it: &Node<'_>| match it.kind() {
            "preproc_def" => true,
            "declaration" => self.text(*it).contains("const"),
            _ => false,
        };
        ancestors(number).take(4).find(is_constant).is_some_and(|definition| {
            let before = &self.syntax.source[definition.start_byte()..number.start_byte()];
            let name = identifiers(before).last().unwrap_or_default();
            self.syntax.sizes_an_array(name)
        })
    }

    fn enlarge(&mut self, node: Node<'_>, size: f64) {
        for (factor, priority) in [(10.0, Second), (2.0, Fourth), (100.0, Fourth)] {
            self.cure(Cure::SmallArray, node, (size * factor).to_string(), priority);
        }
    }

    /// Whether a literal is a `long`, or what one starts as.
    fn is_long(&self, literal: Node<'_>) -> bool {
        let declaration = ancestors(literal).nth(2);
        self.text(literal).ends_with(['l', 'L'])
            || declaration.is_some_and(|it| self.syntax.field(it, "type") == "long")
    }

    fn change_string(&mut self, node: Node<'_>) {
        let text = self.text(node);
        let Some(old) = unquoted(text).filter(|it| it.len() <= MAX_WORD_BYTES) else { return };
        let quote = &text[..1];
        let (line, word) = (format!("{old}\\n"), format!("{old} "));
        let mut others = vec![(old.trim(), Second), (&line, Third), (&word, Fourth)];
        if matches!(old, "" | " " | "\\n") {
            others.extend([("", Second), (" ", Second), ("\\n", Second)]);
        } else if !old.contains('%') {
            for &word in &self.words {
                let likeness = strsim::jaro(&word.to_lowercase(), &old.to_lowercase());
                others.push((word, if likeness > 0.5 { Second } else { Third }));
            }
        }
        for (other, priority) in others {
            self.replace(node, [quote, other, quote].concat(), priority);
        }
        if self.syntax.language.is_c_family && old.contains("%d") {
            self.cure(Cure::Overflow, node, text.replace("%d", "%lld"), Second);
        }
    }
}
