//! Looks for an input on which a program fails, then confirms and shrinks the failure.
//!
//! A [`Session`] holds a problem and asks it for each answer once. An [`Examiner`] judges one
//! program against a session, and [`search`] takes an examiner through the phases.

mod breeding;
mod budget;
mod builds;
mod class;
mod clock;
mod corpus;
mod costs;
mod cross_check;
mod doubt;
mod draw;
mod examine;
mod formats;
mod grounds;
mod helpers;
mod inference;
mod note;
mod options;
mod oracle;
mod pacing;
mod parallel;
mod phases;
mod plan;
mod result;
mod run;
mod sampler;
mod schedule;
mod search;
mod second_thoughts;
mod session;
mod shrink;
mod stats;
mod verdict;

pub use budget::{Budget, DEFAULT_BUDGET, DEFAULT_OVERTIME};
pub use class::{Class, Member};
pub use clock::Clock;
pub use doubt::Doubt;
pub use draw::{Stream, draw};
pub use examine::{Examiner, Outcome, Pass, Runner};
pub use note::Note;
pub use options::{Inputs, Options, PlannedCase, Progress};
pub use oracle::{Expected, Wait};
pub use parallel::in_parallel;
pub use plan::{plan, prepare};
pub use result::{CostlyInput, Failure, SearchResult};
pub use sampler::Sampler;
pub use search::search;
pub use session::Session;
pub use stats::{SearchStats, Timing};
pub use verdict::Verdict;

/// Stands for an input in sets and caches.
pub fn fingerprint(input: &str) -> u128 {
    xxhash_rust::xxh3::xxh3_128(input.as_bytes())
}
