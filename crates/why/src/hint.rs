//! The usual slips, and the words by which runtimes report them.

use serde::Serialize;

pub(crate) const USUAL_MODULI: [u64; 2] = [1_000_000_007, 998_244_353];

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum Hint {
    IntegerOverflow,
    OutOfBounds,
    RecursionDepth,
    DivisionByZero,
    ReadPastEnd,
    PromptPrinted,
    DebugOutput,
    FloatForInteger,
    MissingModulus,
    StateKept,
    NamedFile,
    MissingFlush,
    MissingReturn,
    Uninitialised,
}

const SIGNS: [(Hint, &[&str]); 6] = [
    (Hint::MissingReturn, &["without returning a value"]),
    (
        Hint::RecursionDepth,
        &[
            "RecursionError",
            "StackOverflowError",
            "Maximum call stack size",
            "Sanitizer: stack-overflow",
            "has overflowed its stack",
            "goroutine stack exceeds",
            "Stack overflow.",
        ],
    ),
    (
        Hint::IntegerOverflow,
        &["signed integer overflow", "is too large for 32-bit type", " with overflow"],
    ),
    (
        Hint::OutOfBounds,
        &[
            "IndexError",
            "IndexOutOfBoundsException",
            "IndexOutOfRangeException",
            "index out of range",
            "out of bounds",
            "out-of-bounds",
            "-buffer-overflow",
            "-buffer-underflow",
            "std::out_of_range",
            "< this->size()' failed",
            "<= size()' failed",
            "!this->empty()' failed",
        ],
    ),
    (
        Hint::DivisionByZero,
        &[
            "ZeroDivisionError",
            "division by zero",
            "/ by zero",
            "divide by zero",
            "divisor of zero",
        ],
    ),
    (
        Hint::ReadPastEnd,
        &["EOFError", "java.util.NoSuchElementException\n\tat java.base/java.util.Scanner"],
    ),
];

impl Hint {
    /// The slip that a crash's standard error names, if any.
    pub(crate) fn of_crash(stderr: &str) -> Option<Self> {
        let named = SIGNS.iter().find(|(_, signs)| signs.iter().any(|sign| stderr.contains(sign)));
        named.map(|&(hint, _)| hint)
    }
}
