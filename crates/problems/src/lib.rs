//! The built-in problems: their answers, evidence, test shapes and known mistakes.
//!
//! This crate is a part of the `twotone` command, and its API may change in any release. The
//! library that the project offers is `twotone-grid`.

mod adapter;
mod balance;
mod builtin;
mod flip;
mod kit;
mod page;
mod repaint;
mod spread;
mod xor;

use std::sync::LazyLock;

pub use builtin::{Advice, Answer, Builtin, Explanation, Facts, Method, Words};
pub use kit::wording::{cell_json, cell_name, line_json, line_name};
pub use page::{Accent, Block, Face, Picture, Tile, view};

use crate::adapter::adapt;

/// Every built-in problem, in the order in which they are listed.
pub fn all() -> &'static [Box<dyn Builtin>] {
    static ALL: LazyLock<Vec<Box<dyn Builtin>>> = LazyLock::new(|| {
        vec![
            adapt(balance::Balance),
            adapt(spread::Spread),
            adapt(flip::Flip),
            adapt(repaint::Repaint::EightByEight),
            adapt(repaint::Repaint::AnySize),
            adapt(xor::Xor),
        ]
    });
    &ALL
}

/// The problem with this name or alias, in any letter case.
pub fn find(name: &str) -> Option<&'static dyn Builtin> {
    let mut problems = all().iter().map(Box::as_ref);
    problems.find(|problem| problem.facts().names().any(|known| known.eq_ignore_ascii_case(name)))
}
