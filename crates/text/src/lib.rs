//! Text as people save it: decoding, two languages, and the one located [`Error`].

mod decode;
mod error;
mod file_error;
mod lang;
mod message;
mod quote;
mod source;

pub use decode::{decode, is_invisible, tidy, unicode_encoding};
pub use error::{Error, Excerpt, Exhibit, Result};
pub use file_error::Action;
pub use lang::{Lang, Words};
pub use message::Message;
pub use quote::{escape, nearest, quote, quote_both, thousands};
pub use source::Source;
