//! Another way to write a format's inputs, such as JSON.

use std::fmt::Debug;

use twotone_text::Result;

/// Translates between the lines of a layout and the text that programs and users see.
pub trait Notation: Debug + Send + Sync {
    /// The text of a valid input, given its lines.
    fn encode(&self, lines: &str) -> String;

    /// The lines of an input, which may still break a rule.
    fn decode(&self, text: &str) -> Result<String>;
}
