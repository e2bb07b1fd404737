//! One module for each command, with its arguments.

pub(crate) mod check;
pub(crate) mod completions;
pub(crate) mod explain;
pub(crate) mod generate;
pub(crate) mod new;
pub(crate) mod problems;
pub(crate) mod puzzle;
pub(crate) mod solve;
pub(crate) mod test;
pub(crate) mod validate;

use std::hash::{BuildHasher, RandomState};
use std::time::Duration;

/// The given seed, or a random one that is short enough to type again.
fn seed_or_random(seed: Option<u64>) -> u64 {
    seed.unwrap_or_else(|| RandomState::new().hash_one(()) % 1_000_000)
}

fn parse_seconds(text: &str) -> Result<Duration, &'static str> {
    let seconds = text.parse().ok().filter(|&seconds| seconds > 0.0);
    seconds
        .and_then(|seconds| Duration::try_from_secs_f64(seconds).ok())
        .ok_or("expected seconds above 0, as in 2.5")
}

/// A word as it must be typed in a shell.
fn shell_word(word: &str) -> String {
    shlex::try_quote(word).map_or_else(|_| word.to_owned(), String::from)
}
