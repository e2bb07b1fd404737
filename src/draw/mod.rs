//! Draws sentences and pictures: one renderer for the terminal, and one as SVG.

mod board;
mod listing;
mod screen;
mod steps;
mod style;
pub(crate) mod svg;
mod terminal;

pub(crate) use listing::Listing;
pub(crate) use screen::{Screen, Tone};
pub(crate) use steps::StepRow;
pub(crate) use style::size;
