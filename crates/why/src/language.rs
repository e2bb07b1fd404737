//! What the analysis knows about each language: one row of facts.

use twotone_build::LanguageId;

pub(crate) struct Language {
    /// `None` if its sources are not parsed.
    pub(crate) grammar: Option<Grammar>,
    pub(crate) frames: Frames,
    /// What starts each exception in a chain, where the last is the one that counts.
    pub(crate) exception_start: Option<&'static str>,
    /// How a checked build reports, if there is one.
    pub(crate) checks: Option<Checks>,
    /// `None` if integers never overflow.
    pub(crate) wide_integer: Option<WideInteger>,
    /// What precedes `abs`, `min` and `max`.
    pub(crate) math_prefix: &'static str,
    pub(crate) min_max: MinMax,
    /// Whether it has `#include` and `scanf`, and links with C.
    pub(crate) is_c_family: bool,
    /// Whether a global variable must start as a constant.
    pub(crate) has_constant_globals: bool,
}

/// The shape of the syntax tree.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Grammar {
    Cpp,
    Java,
    JavaScript,
    Python,
}

/// How a trace names a line. All but Python's begin with the innermost call.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Frames {
    /// `a.cpp:3`
    Colon,
    /// `a.cs:line 3`
    DotNet,
    /// `at Main.f(Main.java:3)`
    Jvm,
    /// `File "a.py", line 3`
    Python,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Checks {
    Sanitizers,
    Panics,
}

/// The integer of 64 bits.
#[derive(Clone, Copy)]
pub(crate) struct WideInteger {
    pub(crate) name: &'static str,
    pub(crate) cast: &'static str,
    /// Of a literal.
    pub(crate) suffix: &'static str,
    /// Whether such a value may be stored in a narrow variable without a cast.
    pub(crate) narrows: bool,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum MinMax {
    Missing,
    /// Both sides must have one type.
    SameType,
    AnyNumbers,
}

const LONG_LONG: WideInteger =
    WideInteger { name: "long long", cast: "(long long)", suffix: "LL", narrows: true };
const LONG: WideInteger =
    WideInteger { name: "long", cast: "(long) ", suffix: "L", narrows: false };

/// A language of which only the traces are read.
const UNPARSED: Language = Language {
    grammar: None,
    frames: Frames::Colon,
    exception_start: None,
    checks: None,
    wide_integer: Some(LONG),
    math_prefix: "",
    min_max: MinMax::AnyNumbers,
    is_c_family: false,
    has_constant_globals: false,
};

pub(crate) const CPP: Language = Language {
    grammar: Some(Grammar::Cpp),
    checks: Some(Checks::Sanitizers),
    wide_integer: Some(LONG_LONG),
    min_max: MinMax::SameType,
    is_c_family: true,
    ..UNPARSED
};
pub(crate) const C: Language =
    Language { min_max: MinMax::Missing, has_constant_globals: true, ..CPP };
pub(crate) const C_SHARP: Language = Language { frames: Frames::DotNet, ..UNPARSED };
pub(crate) const GO: Language = UNPARSED;
pub(crate) const JAVA: Language =
    Language { grammar: Some(Grammar::Java), math_prefix: "Math.", ..KOTLIN };
pub(crate) const JAVASCRIPT: Language = Language {
    grammar: Some(Grammar::JavaScript),
    wide_integer: None,
    math_prefix: "Math.",
    ..UNPARSED
};
pub(crate) const KOTLIN: Language =
    Language { frames: Frames::Jvm, exception_start: Some("Caused by: "), ..UNPARSED };
pub(crate) const PYTHON: Language = Language {
    grammar: Some(Grammar::Python),
    frames: Frames::Python,
    exception_start: Some("Traceback (most recent call last)"),
    wide_integer: None,
    ..UNPARSED
};
pub(crate) const RUST: Language = Language { checks: Some(Checks::Panics), ..UNPARSED };

impl Language {
    pub(crate) fn of(id: LanguageId) -> &'static Self {
        match id {
            LanguageId::C => &C,
            LanguageId::Cpp => &CPP,
            LanguageId::CSharp => &C_SHARP,
            LanguageId::Go => &GO,
            LanguageId::Java => &JAVA,
            LanguageId::JavaScript => &JAVASCRIPT,
            LanguageId::Kotlin => &KOTLIN,
            LanguageId::Python => &PYTHON,
            LanguageId::Rust => &RUST,
        }
    }
}
