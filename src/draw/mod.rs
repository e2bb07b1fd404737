//! Draws sentences and pictures: one renderer for the terminal, and one as SVG.

mod board;
mod listing;
mod screen;
mod style;
pub(crate) mod svg;
mod terminal;

pub(crate) use listing::Listing;
pub(crate) use screen::{Screen, Tone};
pub(crate) use style::size;
