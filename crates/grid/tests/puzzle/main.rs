//! The puzzle engine, against brute force and on text as people write it.

mod oracle;
mod solve;
