//! Text as people save it: decoding, scanning, and the one located [`Error`].
//!
//! This crate is a part of the `twotone` command, and its API may change in any release. The
//! library that the project offers is `twotone-grid`.

mod decode;
mod error;
mod lang;
mod quote;
mod reader;
mod source;

pub use decode::{decode, is_invisible};
pub use error::{Error, Excerpt, Result};
pub use lang::Lang;
pub use quote::{escape, nearest, quote, thousands};
pub use reader::{Bound, Line, Parities, Reader, Skimmed, fields};
pub use source::Source;
