//! Puts a mark before each statement of a source, and a recorder beside it that reads the marks.
//!
//! A mark only stores the number of its line in the user's source, and counts a step. Every few
//! milliseconds the recorder writes a [`Sample`] to standard error. So time inside a library call
//! counts for the line that called, and a run that is killed has told what it did until then.

mod places;

use self::places::{Place, places};
use crate::language::Grammar;
use crate::syntax::{Syntax, line_of, parts};

const RECORDER_C: &str = include_str!("recorder.c");
const RECORDER_JAVA: &str = include_str!("Recorder.java");
const RECORDER_JAVASCRIPT: &str = include_str!("recorder.js");
const RECORDER_PYTHON: &str = include_str!("recorder.py");

const SAMPLE_START: &str = "@twotone ";

pub(crate) struct Instrumented {
    pub(crate) text: String,
    /// A C source for the same executable.
    pub(crate) linked: Option<&'static str>,
}

/// Where a run was at one moment, and what it had used by then.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Sample {
    pub(crate) line: usize,
    pub(crate) microseconds: u64,
    pub(crate) steps: u64,
    /// 0 where the recorder cannot tell.
    pub(crate) memory_kb: u64,
}

pub(crate) fn instrument(syntax: &Syntax<'_>) -> Instrumented {
    let mark = |line: usize| match syntax.grammar {
        Grammar::Cpp => format!("(twotone_line = {line}, twotone_steps = twotone_steps + 1)"),
        Grammar::Java => format!("TwotoneRecorder.at({line})"),
        Grammar::JavaScript => format!("twotoneAt({line})"),
        Grammar::Python => format!("_twotone_at({line})"),
    };
    let places = places(syntax);
    let mut insertions = Vec::from_iter(preamble(syntax, &places));
    for place in places {
        let node = place.node();
        let mark = mark(line_of(node));
        let (before, after) = match (place, syntax.grammar) {
            (Place::Statement(_), _) => (format!("{mark}; "), ""),
            (Place::LoneBody(_), _) => (format!("{{ {mark}; "), " }"),
            (Place::Head(_), Grammar::Cpp) => (format!("({mark}, "), ")"),
            (Place::Head(_), Grammar::Python) => (format!("({mark} or ("), "))"),
            (Place::Head(_), Grammar::Java | Grammar::JavaScript) => {
                (format!("({mark} && ("), "))")
            }
        };
        insertions.push((node.start_byte(), Side::Opening, before));
        insertions.push((node.end_byte(), Side::Closing, after.into()));
    }
    insertions.sort_by_key(|&(byte, side, _)| (byte, side));

    let (mut text, mut copied) = (String::new(), 0);
    for (byte, _, insertion) in insertions {
        text.extend([&syntax.source[copied..byte], &insertion]);
        copied = byte;
    }
    let recorder = match syntax.grammar {
        Grammar::Java => RECORDER_JAVA,
        Grammar::JavaScript => RECORDER_JAVASCRIPT,
        Grammar::Cpp | Grammar::Python => "",
    };
    text.extend([&syntax.source[copied..], "\n", recorder]);
    Instrumented { text, linked: (syntax.grammar == Grammar::Cpp).then_some(RECORDER_C) }
}

/// At one byte, what ends there closes before what starts there opens.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Side {
    Closing,
    Opening,
}

/// What must stand before the first mark.
fn preamble(syntax: &Syntax<'_>, places: &[Place<'_>]) -> Option<(usize, Side, String)> {
    let (item, text) = match syntax.grammar {
        // Not at the top, where it would keep a precompiled header from being used.
        Grammar::Cpp => (
            syntax.root().first_child_for_byte(places.first()?.node().start_byte())?,
            "extern volatile long twotone_line, twotone_steps;\n".into(),
        ),
        Grammar::Python => (
            parts(syntax.root()).into_iter().find(|it| it.kind() != "future_import_statement")?,
            format!("exec(b'{}', {{}})\n", RECORDER_PYTHON.as_bytes().escape_ascii()),
        ),
        Grammar::Java | Grammar::JavaScript => return None,
    };
    Some((item.start_byte(), Side::Opening, text))
}

/// The samples among what a run wrote to standard error.
pub(crate) fn samples(stderr: &str) -> Vec<Sample> {
    let parse = |text: &str| {
        let mut numbers = text.split_once('\n')?.0.split_whitespace().map(str::parse::<u64>);
        let mut next = || numbers.next()?.ok();
        let line = next()?.try_into().ok()?;
        Some(Sample { line, microseconds: next()?, steps: next()?, memory_kb: next()? })
    };
    stderr.split(SAMPLE_START).skip(1).filter_map(parse).collect()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::language::{CPP, JAVA, Language, PYTHON};

    fn marked(language: &'static Language, source: &str) -> String {
        let text = instrument(&Syntax::parse(language, source).unwrap()).text;
        text.replace("twotone_line = ", "@").replace(", twotone_steps = twotone_steps + 1", "")
    }

    #[test]
    fn a_body_without_braces_stays_one_statement() {
        let text = marked(&CPP, "int main() {\nif (a) f();\nelse while (b) g();\n}");
        assert!(
            text.contains(
                "(@2); if (a) { (@2); f(); }\nelse { (@3); while (((@3), b)) { (@3); g(); } }"
            ),
            "{text}"
        );
    }

    #[test]
    fn a_loop_macro_keeps_its_body() {
        let source = "int main() {\nrep(i, n) {\nf(i);\n}\nrep(i, n) total += i;\n}";
        let text = instrument(&Syntax::parse(&CPP, source).unwrap()).text;
        assert!(
            text.contains("rep(i, n) {\n(twotone_line = 3") && text.contains("rep(i, n) total"),
            "{text}"
        );
    }

    #[test]
    fn java_keeps_a_loop_that_never_ends_and_the_call_of_super() {
        let text = marked(&JAVA, "class A { A() { super(); while (true) { f(); } } }");
        assert!(text.contains("{ super(); TwotoneRecorder.at(1); while (true) {"), "{text}");
    }

    #[test]
    fn python_marks_heads_and_leaves_a_future_import_first() {
        let text = marked(&PYTHON, "from __future__ import annotations\nfor x in 1, 2: f(x)\n");
        assert!(text.starts_with("from __future__ import annotations\nexec("), "{text}");
        assert!(
            text.contains("for x in (_twotone_at(2) or (1, 2)): _twotone_at(2); f(x)"),
            "{text}"
        );
    }

    #[test]
    fn samples_are_read_from_among_a_programs_own_words() {
        let read = samples("debug @twotone 3 10 20 30\n@twotone x\n@twotone 4 11");
        assert_eq!(read, [Sample { line: 3, microseconds: 10, steps: 20, memory_kb: 30 }]);
    }
}
