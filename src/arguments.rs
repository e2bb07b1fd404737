//! Values that several commands take or print.

use std::hash::{BuildHasher, RandomState};
use std::time::Duration;

use clap::builder::{PossibleValuesParser, TypedValueParser};

use twotone_text::{Message, message};

/// Parses a flag whose value is one of a few names.
pub(crate) fn one_of<T: Copy + Send + Sync + 'static, const N: usize>(
    choices: [(&'static str, T); N],
) -> impl TypedValueParser<Value = T> {
    let value_of = move |typed| choices.iter().find(|it| it.0 == typed).expect("it is possible").1;
    PossibleValuesParser::new(choices.map(|it| it.0)).map(value_of)
}

/// The given seed, or a random one that is short enough to type again.
pub(crate) fn seed_or_random(seed: Option<u64>) -> u64 {
    seed.unwrap_or_else(|| RandomState::new().hash_one(()) % 1_000_000)
}

pub(crate) fn parse_seconds(text: &str) -> Result<Duration, Message> {
    let seconds = text.parse().ok().filter(|&seconds| seconds > 0.0);
    seconds
        .and_then(|seconds| Duration::try_from_secs_f64(seconds).ok())
        .ok_or(message!("expected seconds above 0, as in 2.5", "2.5처럼 0보다 큰 초여야 합니다"))
}

pub(crate) fn cores() -> usize {
    std::thread::available_parallelism().map_or(1, usize::from)
}
