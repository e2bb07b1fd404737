//! Builds and runs a program, searches for an input on which it fails, and shrinks that input.
//!
//! The judge knows no problem by name. Built-in problems, and the [`custom`] ones that users
//! describe, reach it through [`Problem`].
//!
//! This crate is a part of the `twotone` command, and its API may change in any release. The
//! library that the project offers is `twotone-grid`.

mod compare;
pub mod custom;
mod problem;
pub mod program;
mod saved;
pub mod search;

pub use compare::{Difference, compare};
pub use problem::{Case, Effort, Opinion, Problem, Sample, Suspect};
pub use saved::SavedFailures;
