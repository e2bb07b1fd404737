//! A description as it is written: names are not resolved yet, and everything has its span.

mod items;
mod layout;
mod member;
mod pasted;
mod pattern;
mod rule;
mod scanner;
mod set;
mod term;
mod tree;

pub(crate) use layout::parse;
pub(crate) use tree::*;
