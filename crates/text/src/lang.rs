//! The languages that twotone speaks.

/// A language for statements, explanations and reports.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Lang {
    /// English.
    #[default]
    En,
    /// Korean.
    Ko,
}

impl Lang {
    /// Whichever of the two belongs to this language.
    pub fn pick<T>(self, english: T, korean: T) -> T {
        match self {
            Self::En => english,
            Self::Ko => korean,
        }
    }
}

/// Formats a sentence in the given language. A sentence that lacks one of them does not compile.
///
/// ```
/// use twotone_text::{Lang, say};
/// let row = 3;
/// assert_eq!(say!(Lang::Ko, "row {row}", "{row}행"), "3행");
/// ```
#[macro_export]
macro_rules! say {
    ($lang:expr, $english:literal, $korean:literal $(,)?) => {
        match $lang {
            $crate::Lang::En => format!($english),
            $crate::Lang::Ko => format!($korean),
        }
    };
}
