//! Writes many edits into one C, C++ or Java source, which chooses among them at run time.
//!
//! The statement or expression around an edit is repeated, once for each edit and each on lines of
//! its own. So a compiler's error names the edit that caused it.

use std::collections::BTreeMap;
use std::ops::RangeInclusive;

use super::slot::{Kind, Slot};
use crate::edits::Edit;
use crate::language::Grammar;
use crate::syntax::Syntax;

const SELECT_JAVA: &str = include_str!("Select.java");

/// One source with many edits.
pub(super) struct Schema {
    pub(super) text: String,
    /// The lines that each edit has to itself, by its number.
    lines: Vec<(usize, RangeInclusive<usize>)>,
}

impl Schema {
    /// Each edit comes with the number that chooses it. Number 0 chooses none.
    pub(super) fn new(syntax: &Syntax<'_>, edits: &[(usize, &Edit, Slot)]) -> Self {
        let (declaration, chosen, after) = match syntax.grammar {
            Grammar::Java => ("", "TwotoneEdit.CHOSEN", SELECT_JAVA),
            _ => ("\nextern long twotone_edit;\n", "twotone_edit", ""),
        };
        // Slots nest, so at one place they close before others open, and outer ones open first.
        let mut insertions = BTreeMap::<_, Vec<(Option<usize>, String)>>::new();
        // Not at the top, where it would keep a precompiled header from being used.
        let first_slot = edits.iter().map(|(.., slot)| slot.range.start).min().unwrap_or(0);
        let item = syntax.root().first_child_for_byte(first_slot).map_or(0, |it| it.start_byte());
        insertions.insert((item, 0, 0), vec![(None, declaration.into())]);
        for &(number, edit, Slot { ref range, kind }) in edits {
            let edited = edit.apply_within(syntax.source, range.clone());
            let Pieces { open, alternative, original, close } =
                Pieces::new(syntax.grammar, kind, &format!("{chosen} == {number}"), &edited);
            let opening = insertions.entry((range.start, 1, usize::MAX - range.end));
            let pieces =
                opening.or_insert_with(|| vec![(None, open.into()), (None, original.into())]);
            pieces.insert(pieces.len() - 1, (Some(number), alternative));
            insertions.insert((range.end, 0, usize::MAX - range.start), vec![(None, close.into())]);
        }

        let mut schema = Self { text: String::new(), lines: Vec::new() };
        let (mut copied, mut line) = (0, 1);
        let mut append = |number: Option<usize>, text: &str| {
            let next = line + text.matches('\n').count();
            schema.lines.extend(number.map(|number| (number, line..=next - 1)));
            schema.text += text;
            line = next;
        };
        for ((place, ..), pieces) in insertions {
            append(None, &syntax.source[copied..place]);
            pieces.iter().for_each(|(number, text)| append(*number, text));
            copied = place;
        }
        append(None, &syntax.source[copied..]);
        append(None, after);
        schema
    }

    /// For each error in a compiler's message, the number of the edit on whose lines it is.
    pub(super) fn blamed(&self, message: &str, file_name: &str) -> Vec<Option<usize>> {
        let mark = format!("{file_name}:");
        let is_fault = |text: &&str| text.contains(" error: ") || text.contains("required from");
        let line = |text: &str| text.split_once(&mark)?.1.split(':').next()?.parse().ok();
        let number = |line| Some(self.lines.iter().find(|(_, lines)| lines.contains(&line))?.0);
        message.lines().filter(is_fault).filter_map(line).map(number).collect()
    }
}

/// What goes around the original text of a slot.
struct Pieces {
    open: &'static str,
    /// One for each edit.
    alternative: String,
    /// Follows the alternatives, and precedes the original.
    original: &'static str,
    close: &'static str,
}

impl Pieces {
    fn new(grammar: Grammar, kind: Kind, is_chosen: &str, edited: &str) -> Self {
        let (cast, original) = match (kind, grammar) {
            (Kind::Statement, _) => {
                let alternative = format!("if ({is_chosen}) {{ {edited} }} else\n");
                return Self { open: "{\n", alternative, original: "", close: "}" };
            }
            (Kind::Condition, _) => ("!!(", "!!("),
            (Kind::Effect, _) => ("(void)(", "(void)("),
            (Kind::Initialiser, Grammar::Java) => {
                ("(", "TwotoneEdit.CHOSEN < 0 ? TwotoneEdit.never() : (")
            }
            (Kind::Initialiser, _) => ("(", "("),
        };
        let alternative = format!("{is_chosen} ? {cast}{edited}) :\n");
        Self { open: "(\n", alternative, original, close: "))" }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::edits::edits;
    use crate::language::CPP;

    #[test]
    fn slots_nest_and_an_error_names_its_edit() {
        let source = "int main() {\n  int n = 4;\n  f([&] { return n < 9; }, n > 7);\n}\n";
        let syntax = Syntax::parse(&CPP, source).unwrap();
        let all = edits(&syntax, "", || false);
        let held = [(1, "5"), (2, "10"), (3, "6")].map(|(number, replacement)| {
            let edit = all.iter().find(|edit| edit.replacement == replacement).unwrap();
            (number, edit, Slot::around(&syntax, edit).unwrap())
        });
        let schema = Schema::new(&syntax, &held);
        assert!(!Syntax::parse(&CPP, &schema.text).unwrap().root().has_error());

        let error_at = |text| {
            let line = schema.text.lines().position(|line| line.contains(text)).unwrap() + 1;
            format!("/x/a.cpp:{line}:3: error: no\n/x/a.cpp:{line}:3: note: here\n")
        };
        let message = ["n > 6", "n < 10", "(5)", "main"].map(error_at).concat();
        assert_eq!(schema.blamed(&message, "a.cpp"), [Some(3), Some(2), Some(1), None]);
    }
}
