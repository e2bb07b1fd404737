//! The puzzle engine, against brute force and on text as people write it.

mod count;
mod generate;
mod hints;
mod oracle;
mod solve;
mod text;
