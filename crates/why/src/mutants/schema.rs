//! Writes many alternatives into one source, which chooses among them at run time.
//!
//! Each alternative has lines of its own, so a compiler's error names the one that caused it.

use std::collections::{BTreeMap, HashMap};
use std::ops::RangeInclusive;

use super::slot::{Alternative, Kind, Slot};
use crate::language::Grammar;
use crate::syntax::Syntax;

const SELECT_JAVA: &str = include_str!("Select.java");
const SELECT_JAVASCRIPT: &str = include_str!("select.js");

/// The number of a slot, and that of one of its alternatives. Alternative 0 is the original.
pub(super) type Choice = (usize, usize);

pub(super) struct Schema {
    pub(super) text: String,
    pub(super) choices: HashMap<Alternative, Choice>,
    /// The lines of each alternative, and of each whole slot, the inner ones first.
    lines: Vec<(Choice, RangeInclusive<usize>)>,
}

/// At one byte, slots close, then a gap is filled, and then slots open.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Side {
    Declaration,
    Closing,
    Gap,
    Opening,
}

impl Schema {
    pub(super) fn new(syntax: &Syntax<'_>, alternatives: &[Alternative]) -> Self {
        let mut slots = Vec::<(&Slot, Vec<&str>)>::new();
        let (mut numbers, mut choices) = (HashMap::new(), HashMap::new());
        for alternative @ Alternative { slot, text } in alternatives {
            let number = *numbers.entry(slot).or_insert(slots.len());
            slots.resize(slots.len().max(number + 1), (slot, Vec::new()));
            slots[number].1.push(text);
            choices.insert(alternative.clone(), (number, slots[number].1.len()));
        }

        // The last part of a key makes outer slots open first and close last.
        let mut places = BTreeMap::new();
        for (number, (Slot { range, kind }, _)) in slots.iter().enumerate() {
            if *kind == Kind::Gap {
                places.insert((range.start, Side::Gap, 0), number);
            } else {
                places.insert((range.start, Side::Opening, usize::MAX - range.end), number);
                places.insert((range.end, Side::Closing, usize::MAX - range.start), number);
            }
        }
        if let Some(&(first, ..)) = places.keys().next().filter(|_| syntax.language.is_c_family) {
            // Not at the top, where it would keep a precompiled header from being used.
            let item = syntax.root().first_child_for_byte(first).map_or(0, |it| it.start_byte());
            places.insert((item, Side::Declaration, 0), 0);
        }

        let mut writer =
            Writer { grammar: syntax.grammar, text: String::new(), line: 1, lines: Vec::new() };
        let (mut copied, mut first_lines) = (0, vec![0; slots.len()]);
        for ((place, side, _), number) in places {
            writer.write(&syntax.source[copied..place]);
            copied = place;
            let (Slot { kind, .. }, texts) = &slots[number];
            if side == Side::Declaration {
                writer.write("\nextern int twotone_choice[];\n");
            }
            if matches!(side, Side::Gap | Side::Opening) {
                first_lines[number] = writer.line;
                writer.open(number, *kind, texts);
            }
            if matches!(side, Side::Gap | Side::Closing) {
                writer.write(closing(*kind));
                writer.lines.push(((number, 0), first_lines[number]..=writer.line));
            }
        }
        writer.write(&syntax.source[copied..]);
        writer.write(match syntax.grammar {
            Grammar::Java => SELECT_JAVA,
            Grammar::JavaScript => SELECT_JAVASCRIPT,
            Grammar::Cpp | Grammar::Python => "",
        });
        Self { text: writer.text, choices, lines: writer.lines }
    }

    /// What the errors in a compiler's message point at. Alternative 0 stands for a whole slot.
    pub(super) fn blamed(&self, message: &str, file_name: &str) -> Vec<Choice> {
        let mark = format!("{file_name}:");
        let is_fault = |text: &&str| {
            text.contains(" error: ")
                || text.contains("required from")
                || text.ends_with(|c: char| c.is_ascii_digit())
        };
        let line = |text: &str| text.split_once(&mark)?.1.split(':').next()?.parse().ok();
        let choice = |line| Some(self.lines.iter().find(|(_, lines)| lines.contains(&line))?.0);
        message.lines().filter(is_fault).filter_map(line).filter_map(choice).collect()
    }
}

fn closing(kind: Kind) -> &'static str {
    match kind {
        Kind::Statement => "}",
        Kind::Gap => ";}",
        _ => "))",
    }
}

struct Writer {
    grammar: Grammar,
    text: String,
    line: usize,
    lines: Vec<(Choice, RangeInclusive<usize>)>,
}

impl Writer {
    fn write(&mut self, text: &str) {
        self.text += text;
        self.line += text.matches('\n').count();
    }

    /// Writes all that precedes the original text of a slot.
    fn open(&mut self, slot: usize, kind: Kind, texts: &[&str]) {
        let chosen = self.chosen(slot);
        if matches!(kind, Kind::Statement | Kind::Gap) {
            self.write(&format!("\n{{ if ({chosen} > 0) "));
            self.choose((slot, 1), kind, texts);
            self.write(" else ");
        } else {
            self.write(&format!("({chosen} > 0 ? "));
            self.choose((slot, 1), kind, texts);
            self.write(&format!(" : {}(", self.conversion(kind)));
        }
    }

    /// Chooses by halving, since GCC takes minutes over a long chain of conditionals.
    fn choose(&mut self, (slot, first): Choice, kind: Kind, texts: &[&str]) {
        let is_statement = matches!(kind, Kind::Statement | Kind::Gap);
        if let [text] = texts {
            let line_end = if kind == Kind::Macro { "" } else { "\n" };
            let (open, close) = if is_statement { ("{", "}") } else { ("(", ")") };
            self.write(line_end);
            let first_line = self.line;
            self.write(&[self.conversion(kind), open, text, close].concat());
            self.lines.push(((slot, first), first_line..=self.line));
            return self.write(line_end);
        }
        let (left, right) = texts.split_at(texts.len() / 2);
        let test = format!("{} < {}", self.chosen(slot), first + left.len());
        let [open, between, close] = match is_statement {
            true => [&format!("{{ if ({test}) "), " else ", " }"],
            false => [&format!("({test} ? "), " : ", ")"],
        };
        self.write(open);
        self.choose((slot, first), kind, left);
        self.write(between);
        self.choose((slot, first + left.len()), kind, right);
        self.write(close);
    }

    fn chosen(&self, slot: usize) -> String {
        match self.grammar {
            Grammar::Java => format!("TwotoneEdit.at({slot})"),
            Grammar::JavaScript => format!("twotoneChoice({slot})"),
            Grammar::Cpp | Grammar::Python => format!("twotone_choice[{slot}]"),
        }
    }

    /// What precedes each alternative, so that a compiler checks it apart from the others.
    fn conversion(&self, kind: Kind) -> &'static str {
        match (kind, self.grammar) {
            (Kind::Condition, Grammar::Cpp | Grammar::Java) => "!!",
            (Kind::Effect, Grammar::Cpp) => "(void)",
            (Kind::Value, Grammar::Java) => "TwotoneEdit.NEVER ? TwotoneEdit.never() : ",
            _ => "",
        }
    }
}

#[cfg(test)]
mod tests {
    use super::super::slot::alternatives;
    use super::*;
    use crate::edits::{Example, edits};
    use crate::language::CPP;

    #[test]
    fn slots_nest_and_an_error_names_its_alternative() {
        let source = "int main() {\n  int n = 4;\n  f([&] { return n < 9; }, n > 7);\n}\n";
        let syntax = Syntax::parse(&CPP, source).unwrap();
        let all = edits(&syntax, Example::default(), || false);
        let held = ["5", "10", "6", "8"].map(|text| {
            let edit = all.iter().rfind(|edit| edit.changes()[0].text == text).unwrap();
            alternatives(&syntax, edit).unwrap().remove(0)
        });
        let schema = Schema::new(&syntax, &held);
        assert!(!Syntax::parse(&CPP, &schema.text).unwrap().root().has_error());

        let error_at = |alternative: &Alternative| {
            let mut lines = schema.text.lines().map(|it| it.trim_matches(['(', ')', '{', '}']));
            let line = lines.position(|line| line == alternative.text).unwrap() + 1;
            format!("/x/a.cpp:{line}:3: error: no\n/x/a.cpp:1:3: error: outside\n")
        };
        let message = String::from_iter(held.iter().map(error_at));
        assert_eq!(schema.blamed(&message, "a.cpp"), held.map(|it| schema.choices[&it]));
    }
}
