//! Which inputs fail: a short condition that every failing input meets, and most passing ones do not.

use serde::Serialize;

#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Condition {
    /// Whole sentences, in the user's language.
    pub text: String,
    /// The same as a rule of the format language, if that can say it.
    pub rule: Option<String>,
}
