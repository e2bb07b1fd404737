//! Two-colour grids.

mod grid;

pub use grid::{Cell, Colour, Grid, Line, Row};
