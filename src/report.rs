//! What a command found, as one value with two renderings.

use serde::Serialize;

use crate::draw::Screen;

/// A command's result. Its JSON is its fields, and its text is drawn from the same fields.
pub(crate) trait Report: Serialize {
    fn draw(&self, screen: &mut Screen);
}
