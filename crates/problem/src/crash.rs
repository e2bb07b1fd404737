//! An uncaught exception in a checker or an interactor. Its exit code is one that testlib's
//! convention takes for a verdict: 1 in Python, Java and Node, 2 in Go, and 101 in Rust.

use std::ops::RangeInclusive;

use twotone_exec::{Conversation, Ending, Run};

/// What the usual ways of reading a line or a number throw at the end of their input.
const AT_END_OF_INPUT: [&str; 3] = ["EOFError", "StopIteration", "NoSuchElementException"];

/// What they throw on a text that is no number. The message quotes that text.
const ON_MALFORMED_TEXT: [&str; 2] = ["ValueError", "NumberFormatException"];

/// What only the author's own `assert`, `raise` or `throw` gives.
const ON_PURPOSE: [&str; 3] = ["AssertionError", "Exception", "RuntimeException"];

/// What a number out of range or a short line may lead to.
const ON_ODD_VALUES: [&str; 8] = [
    "ArithmeticException",
    "ArrayIndexOutOfBoundsException",
    "IndexError",
    "KeyError",
    "UnicodeDecodeError",
    "ZeroDivisionError",
    "InputMismatchException",
    "IndexOutOfBoundsException",
];

/// The line that names the exception.
pub(crate) struct Crash(String);

impl Crash {
    pub(crate) fn of(run: &Run) -> Option<Self> {
        let said = String::from_utf8_lossy(&run.stderr);
        let line_with = |mark| said.lines().find(|line| line.contains(mark));
        let line = match run.ending {
            Ending::Exited(1) => match said.rsplit_once("Traceback (most recent call last):\n") {
                Some((_, frames)) => frames.lines().find(|line| !line.starts_with(' ')),
                None => line_with("Exception in thread \"").or(line_with("Node.js v")),
            },
            Ending::Exited(2) => line_with("goroutine ").and(line_with("panic: ")),
            Ending::Exited(101) => line_with(" panicked at "),
            _ => None,
        };
        line.map(|line| Self(line.into()))
    }

    fn is_one_of(&self, names: &[&str]) -> bool {
        let name = self.0.split(':').next().and_then(|head| head.rsplit('.').next());
        name.is_some_and(|it| names.contains(&it))
    }

    /// Whether a wrong output could be the cause.
    pub(crate) fn may_come_from_reading(&self) -> bool {
        [&AT_END_OF_INPUT[..], &ON_MALFORMED_TEXT, &ON_PURPOSE, &ON_ODD_VALUES]
            .iter()
            .any(|it| self.is_one_of(it))
    }

    /// Whether the conversation shows that an interactor tripped over what the program said, or
    /// over its leaving too soon.
    pub(crate) fn is_caused_by_program(&self, talk: &Conversation) -> bool {
        let said = String::from_utf8_lossy(&talk.program.stdout);
        if talk.program_ended_first && talk.program.ending != Ending::Exited(0) {
            // A program that ran out of time may only have been waiting for this one.
            talk.program.ending != Ending::TimeLimit || self.may_come_from_reading()
        } else if self.is_one_of(&AT_END_OF_INPUT) {
            talk.program_ended_first
        } else if let Some(counts) = self.unpacked() {
            counts.contains(&said.lines().last().unwrap_or_default().split_whitespace().count())
        } else if self.is_one_of(&ON_MALFORMED_TEXT) {
            self.quoted().is_some_and(|text| {
                said.lines().any(|line| line.trim() == text || line.split(' ').any(|it| it == text))
                    || (text.is_empty() && talk.program_ended_first)
            })
        } else {
            self.is_one_of(&ON_PURPOSE) && !said.is_empty()
        }
    }

    /// How many words there were, if Python wanted another number of them.
    fn unpacked(&self) -> Option<RangeInclusive<usize>> {
        let counts = self.0.split_once("values to unpack (expected ")?.1.strip_suffix(')')?;
        match counts.split_once(", got ") {
            Some((_, got)) => got.parse().ok().map(|got| got..=got),
            None => counts.parse().ok().map(|wanted: usize| wanted.saturating_add(1)..=usize::MAX),
        }
    }

    /// The text that could not be read as a number.
    fn quoted(&self) -> Option<&str> {
        let mark = self.0.chars().last().filter(|it| ['\'', '"'].contains(it))?;
        let (_, message) = self.0.split_once(": ")?;
        Some(message.strip_suffix(mark)?.split_once(mark)?.1.trim_end_matches("\\n").trim())
    }
}
