//! Typed values, held by column, and their text.

mod column;
mod conform;
mod cursor;
mod members;
mod read;
mod reshape;
mod tokens;
mod values;
mod write;

pub(crate) use conform::conform;
pub(crate) use cursor::{Cell, Cursor};
pub(crate) use members::{Options, Value, follow_lists};
pub(crate) use read::{find, read};
pub(crate) use reshape::{reorder, reshape, transposed};
pub(crate) use tokens::parse_number;
pub use values::Input;
pub(crate) use write::{show, write};
