//! What the analysis is given.

use std::time::Duration;

use twotone_build::Program;
use twotone_search::{Failure, Options, Session};

use crate::Source;

/// A failure to explain.
pub struct Inquiry<'a> {
    pub session: &'a Session<'a>,
    pub program: &'a Program,
    /// `None` for an executable or a command, of which only the output can be judged.
    pub source: Option<&'a Source>,
    pub failure: &'a Failure,
    /// Those of the search that found the failure.
    pub options: &'a Options,
    /// How many cases that search ran. A repair must pass more.
    pub cases_searched: u64,
    pub budget: Duration,
}
