//! Draws sentences and pictures: for the terminal, as HTML and as SVG.

mod board;
mod html;
mod listing;
mod screen;
mod steps;
mod style;
pub(crate) mod svg;
mod terminal;

pub(crate) use listing::{Listing, head, more_lines};
pub(crate) use screen::{Screen, Tone};
pub(crate) use steps::StepRow;
pub(crate) use style::size;
