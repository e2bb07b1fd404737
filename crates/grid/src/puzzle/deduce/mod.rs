//! The deductions that people use. The same ones give hints, find clashes and define the levels.

mod clash;
mod fillings;
mod hint;
mod line;
mod player;
mod rule;
mod walk;

pub use clash::{Clash, Fault};
pub use hint::Hint;
pub(super) use player::Player;
pub use rule::{Level, Rule};
pub use walk::Hints;
