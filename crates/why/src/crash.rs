//! Finds the user's own line in a traceback, a stack trace or a sanitizer's report.

use crate::Hint;
use crate::language::{Checks, Frames, Language};

/// The packages of the frames that are not the user's, in Java and Kotlin.
const JVM_LIBRARY: [&str; 6] = ["java.", "javax.", "jdk.", "sun.", "kotlin.", "twotone."];

/// Each starts what a checked build has to say.
const REPORT_MARKS: [&str; 3] = ["runtime error: ", "Assertion '", "AddressSanitizer: "];

#[derive(Debug, PartialEq)]
pub(crate) struct Crash {
    pub(crate) line: Option<usize>,
    pub(crate) hint: Option<Hint>,
    /// What a checked build said, in a few words.
    pub(crate) report: Option<String>,
}

impl Crash {
    pub(crate) fn parse(stderr: &str, language: &Language, file_name: &str) -> Self {
        let stderr = last_crash(stderr, language);
        let hint = Hint::of_crash(stderr);
        let mut frames: Vec<_> =
            stderr.lines().filter_map(|text| frame(text, language, file_name)).collect();
        if language.frames == Frames::Python {
            frames.reverse();
        }
        // The stack may run out anywhere, but the call that filled it is in most frames.
        let line = if hint == Some(Hint::RecursionDepth) {
            let count = |line: &&usize| frames.iter().filter(|other| other == line).count();
            frames.iter().rev().max_by_key(count)
        } else {
            frames.first()
        };
        let report = language.checks.and_then(|checks| match checks {
            Checks::Sanitizers => report(stderr),
            Checks::Panics => panic_message(stderr),
        });
        Self { line: line.copied(), hint, report }
    }
}

/// Leaves out exceptions that were handled on the way to the one that ended the program.
fn last_crash<'a>(stderr: &'a str, language: &Language) -> &'a str {
    let start = language.exception_start.and_then(|start| stderr.rfind(start));
    &stderr[start.unwrap_or(0)..]
}

/// The line of the user's file that a line of standard error names.
fn frame(text: &str, language: &Language, file_name: &str) -> Option<usize> {
    let after_name = |separator: &str| {
        let (before, after) = text.rsplit_once(&format!("{file_name}{separator}"))?;
        (before.is_empty() || before.ends_with(['/', '\\', '"', ' ', '\t', '('])).then_some(after)
    };
    let number = match language.frames {
        Frames::Python => after_name("\", line ")?,
        Frames::DotNet => after_name(":line ")?,
        // The file is named after its class, whatever the user calls it.
        Frames::Jvm => {
            let place = text.trim_start().strip_prefix("at ")?;
            let is_own = !JVM_LIBRARY.iter().any(|package| place.starts_with(package));
            place.rsplit_once(':').filter(|_| is_own)?.1
        }
        Frames::Colon => after_name(":")?,
    };
    number.split(|c: char| !c.is_ascii_digit()).next()?.parse().ok()
}

fn report(stderr: &str) -> Option<String> {
    stderr.lines().find_map(|text| {
        let mark = REPORT_MARKS.into_iter().find(|mark| text.contains(mark))?;
        let (_, said) = text.split_once(mark)?;
        Some(match mark {
            "runtime error: " => said.into(),
            "AddressSanitizer: " => said.split(' ').next()?.into(),
            _ => format!("{mark}{said}"),
        })
    })
}

fn panic_message(stderr: &str) -> Option<String> {
    stderr.split_once(" panicked at ")?.1.lines().nth(1).map(String::from)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::language::{C_SHARP, CPP, GO, JAVA, KOTLIN, PYTHON};

    fn parse(language: &Language, file_name: &str, stderr: &str) -> (Option<usize>, Option<Hint>) {
        let Crash { line, hint, .. } = Crash::parse(stderr, language, file_name);
        (line, hint)
    }

    #[test]
    fn python_blames_the_innermost_own_frame_of_the_last_exception() {
        let stderr = "Traceback (most recent call last):\n  File \"/x/a.py\", line 2, in f\n\
            ZeroDivisionError\n\nTraceback (most recent call last):\n  \
            File \"/x/a.py\", line 9, in <module>\n  File \"/x/a.py\", line 4, in f\n  \
            File \"/lib/data.py\", line 70, in pop\nIndexError: pop from empty list\n";
        assert_eq!(parse(&PYTHON, "a.py", stderr), (Some(4), Some(Hint::OutOfBounds)));
    }

    #[test]
    fn a_full_stack_blames_the_call_that_repeats() {
        let stderr = "java.lang.StackOverflowError\n\tat java.base/java.util.List.get(List.java:7)\n\
            \tat Main.leaf(Main.java:3)\n\tat Main.f(Main.java:8)\n\tat Main.f(Main.java:8)\n";
        assert_eq!(parse(&JAVA, "a.java", stderr), (Some(8), Some(Hint::RecursionDepth)));
    }

    #[test]
    fn go_kotlin_and_c_sharp_each_have_their_form_of_frame() {
        let go = "panic: runtime error: index out of range [1] with length 0\n\n\
            goroutine 1 [running]:\nmain.main()\n\t/x/a.go:3 +0x18\n";
        let kotlin = "java.lang.IndexOutOfBoundsException\n\
            \tat kotlin.collections.EmptyList.get(Collections.kt:37)\n\tat MainKt.main(Main.kt:3)\n";
        let c_sharp = "Unhandled exception. System.IndexOutOfRangeException: ...\n   \
            at Program.Main() in /x/a.cs:line 3\n";
        for (language, name, stderr) in
            [(&GO, "a.go", go), (&KOTLIN, "a.kt", kotlin), (&C_SHARP, "a.cs", c_sharp)]
        {
            assert_eq!(parse(language, name, stderr), (Some(3), Some(Hint::OutOfBounds)), "{name}");
        }
    }

    #[test]
    fn text_without_a_frame_blames_nothing() {
        assert_eq!(parse(&CPP, "a.cpp", "data.cpp:3: a.cpp:x 한\n"), (None, None));
    }
}
