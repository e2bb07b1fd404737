//! Looks for an input on which a program fails, then confirms and shrinks the failure.
//!
//! A [`Session`] holds a problem and asks it for each answer once. An [`Examiner`] judges one
//! program against a session, and [`search`] takes an examiner through the schedule of cases.

mod batch;
mod class;
mod clock;
mod corpus;
mod costs;
mod cross_check;
mod draw;
mod examine;
mod helpers;
mod inference;
mod note;
mod options;
mod oracle;
mod pacing;
mod parallel;
mod plan;
mod result;
mod sampler;
mod saved;
mod schedule;
mod search;
mod session;
mod shrink;

pub use class::{Class, Member};
pub use clock::Clock;
pub use draw::{Stream, draw};
pub use examine::{Examiner, Outcome, Pass, Runner};
pub use note::Note;
pub use options::{Inputs, Options, PlannedCase, Progress};
pub use oracle::{Expected, Wait};
pub use parallel::in_parallel;
pub use plan::{plan, prepare};
pub use result::{Failure, SearchResult, SearchStats, Verdict};
pub use sampler::Sampler;
pub use saved::SavedFailures;
pub use search::search;
pub use session::Session;

/// Stands for an input in sets and caches.
pub fn fingerprint(input: &str) -> u128 {
    xxhash_rust::xxh3::xxh3_128(input.as_bytes())
}
