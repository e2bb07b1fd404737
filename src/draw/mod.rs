//! Draws sentences and pictures: one renderer for the terminal, and one as SVG.

mod board;
mod listing;
mod screen;
pub(crate) mod svg;

pub(crate) use listing::Listing;
pub(crate) use screen::{Screen, Tone};

/// Breaks a paragraph at spaces, counting Korean letters as two columns.
fn wrap(text: &str, columns: usize) -> impl Iterator<Item = String> {
    textwrap::wrap(text, columns).into_iter().map(String::from)
}
