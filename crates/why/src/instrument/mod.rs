//! Puts a mark before each statement of a source, and a recorder beside it that reads the marks.
//!
//! A mark only stores the number of its line in the user's source, and counts a step. Every few
//! milliseconds the recorder writes a [`Sample`] to standard error. So time inside a library call
//! counts for the line that called, and a run that is killed has told what it did until then.
//!
//! For a trace, the marks at the same places are [`probes`], which record every step.

mod changes;
mod copy;
mod places;
pub(crate) mod probes;

use self::copy::MarkedCopy;
use self::places::{code_start, places};
use crate::language::Grammar;
use crate::macros;
use crate::syntax::{Syntax, line_of, parts};

const RECORDER_C: &str = include_str!("recorder.c");
const RECORDER_JAVA: &str = include_str!("Recorder.java");
const RECORDER_JAVASCRIPT: &str = include_str!("recorder.js");
const RECORDER_PYTHON: &str = include_str!("recorder.py");

const DECLARATIONS_C: &str = "extern volatile long twotone_line, twotone_steps; \
    static inline void twotone_restore(long *line) { twotone_line = *line; }\n";
const RESTORE_LINE_C: &str =
    "long twotone_caller __attribute__((cleanup(twotone_restore))) = twotone_line;";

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
    let syntax = &macros::masked(syntax);
    let (places, mut copy) = (places(syntax), MarkedCopy::of(syntax));
    places.iter().for_each(|&place| copy.mark(place, &mark(line_of(place.node()))));
    // What the caller's line does after a call is not put down to the callee's last line.
    for body in places.iter().filter_map(|place| place.first_in_c_function()) {
        copy.prepend(body.start_byte() + 1, RESTORE_LINE_C.into());
    }
    let (byte, recorder) = match syntax.grammar {
        // Not at the top, where it would keep a precompiled header from being used.
        Grammar::Cpp => {
            let first_mark = places.first().map_or(0, |it| it.node().start_byte());
            let item = syntax.root().first_child_for_byte(first_mark);
            (item.map_or(0, |it| it.start_byte()), DECLARATIONS_C.into())
        }
        Grammar::Python => python_preamble(syntax, RECORDER_PYTHON),
        Grammar::Java => (syntax.source.len(), format!("\n{RECORDER_JAVA}")),
        Grammar::JavaScript => (syntax.source.len(), format!("\n{RECORDER_JAVASCRIPT}")),
    };
    copy.prepend(byte, recorder);
    let linked = (syntax.grammar == Grammar::Cpp).then_some(RECORDER_C);
    Instrumented { text: copy.finish(), linked }
}

/// A line that runs `code` in a module of its own, and the byte at which it goes.
fn python_preamble(syntax: &Syntax<'_>, code: &str) -> (usize, String) {
    let start = code_start(syntax);
    let first = parts(syntax.root()).into_iter().find(|it| it.start_byte() >= start);
    let line = format!("exec(b'{}', {{}})\n", code.as_bytes().escape_ascii());
    (first.map_or(0, |it| it.start_byte()), line)
}

/// The line of the library call from which a Python program had not returned when it was stopped.
pub(crate) fn stuck_line(stderr: &str, file_name: &str) -> Option<usize> {
    let (_, dump) = stderr.rsplit_once("Timeout (").filter(|it| !it.1.contains(SAMPLE_START))?;
    let (_, frame) = dump.split_once(&format!("{file_name}\", line "))?;
    // The recorder stands on a line of its own.
    frame.split(' ').next()?.parse::<usize>().ok()?.checked_sub(1)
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
    fn the_body_of_a_macro_whose_definition_is_known_is_marked() {
        let defines =
            "#define FOR(i, a, b) for (int i = a; i < b; i++)\n#define rep(i, n) FOR(i, 0, n)\n";
        let text = marked(&CPP, &format!("{defines}int main() {{\nrep(k, f(n))\nt += k;\n}}"));
        assert!(text.contains("(@4); rep(k, f(n))\n{ (@5); t += k; }"), "{text}");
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
    fn a_docstring_stays_before_a_future_import() {
        let head = "'doc'\nfrom __future__ import annotations\n";
        assert!(marked(&PYTHON, &format!("{head}f()\n")).starts_with(&format!("{head}exec(")));
    }

    #[test]
    fn samples_are_read_from_among_a_programs_own_words() {
        let read = samples("debug @twotone 3 10 20 30\n@twotone x\n@twotone 4 11");
        assert_eq!(read, [Sample { line: 3, microseconds: 10, steps: 20, memory_kb: 30 }]);
    }
}
