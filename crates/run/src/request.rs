//! What a caller asks for, and what it is told meanwhile.

use std::path::Path;
use std::time::Duration;

use twotone_build::Spec;
use twotone_builtin::Builtin;
use twotone_exec::{Interrupt, Start};
use twotone_problem::Problem;
use twotone_search::{Options, Progress};
use twotone_text::{Error, Lang};

use crate::{Report, SavedFailures};

pub struct Request<'a> {
    pub problem: &'a Problem,
    /// The problem as a built-in one, which knows the common mistakes.
    pub builtin: Option<&'static Builtin>,
    pub program: Spec,
    pub build: twotone_build::Options,
    pub start: Start,
    pub search: Options,
    /// `None` to say nothing about the source.
    pub analysis: Option<Analysis>,
    /// Whether to record what the variables do on the counterexample.
    pub wants_trace: bool,
    pub saved: SavedFailures<'a>,
    /// The command that fails again, given where the input was saved.
    pub repeat_command: &'a (dyn Fn(Option<&Path>) -> String + Sync),
    pub lang: Lang,
    pub interrupt: &'a Interrupt,
}

#[derive(Clone, Copy)]
pub struct Analysis {
    pub budget: Duration,
    /// Whether an edit that mends the program may be given away.
    pub shows_repair: bool,
}

/// In the order in which they come. Those of the search come from any thread.
pub enum Event<'a> {
    Building,
    Search {
        progress: Progress,
        /// How long the search has run.
        elapsed: Duration,
    },
    NotSaved(&'a Error),
    TryingMistakes,
    /// The report is whole but for the findings, which are looked for next.
    Explaining(&'a Report),
    /// The report is whole but for the trace.
    Tracing(&'a Report),
}
