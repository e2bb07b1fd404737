//! Unruly, Binairo and Tango: completing a grid so that it is balanced.
//!
//! In a solution, every row and every column is half black and half white, and has no three cells
//! alike side by side. Two more rules are optional:
//!
//! | rules | known as |
//! |---|---|
//! | just those | Unruly, 3-in-a-row |
//! | and no two rows, and no two columns, are equal: [`Puzzle::set_distinct`] | Binairo, Takuzu |
//! | and neighbours are marked as same or different: [`Puzzle::add_mark`] | Tango, Binairo+ |
//!
//! These puzzles are NP-complete, so some work may run long. Each such method has a twin whose
//! name ends in `_with`, which reports its [`Progress`] to a callback that can stop it.

mod board;
mod count;
mod deduce;
mod generate;
mod mark;
mod model;
mod progress;
mod search;
mod solve;
mod strip;
mod text;

pub use count::Count;
pub use deduce::{Clash, Fault, Hint, Hints, Level, Rule};
pub use generate::Generator;
pub use mark::{Mark, Relation};
pub use model::{Puzzle, SizeError};
pub use progress::{Progress, Stopped};
pub use solve::Solutions;
pub use text::{Entry, ParseError, Symbols, read};
