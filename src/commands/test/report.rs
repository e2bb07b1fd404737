//! The result of `test`, from which both its JSON and its text come.

use std::collections::BTreeSet;

use serde::Serialize;
use twotone_build::Program;
use twotone_builtin::Builtin;
use twotone_exec::Limits;
use twotone_problem::{FormatSource, Problem};
use twotone_search::{Failure, Note, SearchResult, SearchStats, Session, Verdict};
use twotone_text::{Error, Lang};
use twotone_why::Findings;

use crate::counterexample::Counterexample;
use crate::notes::{Notes, reasons_for_leaving_out};

#[derive(Default, Serialize)]
pub(super) struct TestReport {
    pub(super) verdict: Verdict,
    pub(super) seed: u64,
    #[serde(flatten)]
    pub(super) stats: SearchStats,
    pub(super) failure: Option<FailureReport>,
    pub(super) compiler_output: Option<String>,
    pub(super) language: Option<&'static str>,
    pub(super) time_limit: Option<f64>,
    pub(super) memory_limit: Option<u64>,
    pub(super) went_cold: bool,
    pub(super) notes: BTreeSet<Note>,
    pub(super) left_out: Vec<String>,
    pub(super) format_source: Option<FormatSource>,
    /// The problem's own limits, without the language's allowance.
    #[serde(skip)]
    pub(super) own_limits: Limits,
}

#[derive(Serialize)]
pub(super) struct FailureReport {
    #[serde(flatten)]
    pub(super) seen: Counterexample,
    pub(super) mistake: Option<&'static str>,
    pub(super) original_bytes: usize,
    pub(super) shrink_runs: u64,
    pub(super) saved: Option<String>,
    pub(super) repeat: String,
    #[serde(flatten)]
    pub(super) findings: Findings,
    #[serde(skip)]
    pub(super) found: Failure,
    #[serde(skip)]
    pub(super) shrinking_fault: Option<Error>,
    /// What can draw the answer, and knows the mistake.
    #[serde(skip)]
    pub(super) builtin: Option<&'static Builtin>,
}

impl TestReport {
    pub(super) fn new(problem: &Problem, seed: u64) -> Self {
        Self { seed, own_limits: problem.limits, ..Self::default() }
    }

    pub(super) fn note_sentences(&self, lang: Lang) -> Vec<String> {
        let Self { notes, stats, left_out, failure, .. } = self;
        let shrinking_fault = failure.as_ref().and_then(|it| it.shrinking_fault.as_ref());
        Notes { notes, stats, left_out, has_failed: failure.is_some(), shrinking_fault }
            .sentences(lang)
    }

    pub(super) fn record(
        &mut self,
        session: &Session<'_>,
        program: &Program,
        result: &SearchResult,
    ) {
        (self.verdict, self.went_cold) = (result.verdict(), result.went_cold);
        (self.stats, self.notes) = (result.stats.clone(), result.notes.clone());
        self.left_out = reasons_for_leaving_out(session);
        self.format_source = session.format_source();
        self.language = Some(program.language());
        self.time_limit = Some(program.limits().time.as_secs_f64());
        self.memory_limit = Some(program.limits().memory_mb);
        self.failure = result.failure.as_ref().map(|failure| FailureReport::new(failure, result));
    }
}

impl FailureReport {
    fn new(failure: &Failure, result: &SearchResult) -> Self {
        Self {
            seen: failure.into(),
            mistake: None,
            original_bytes: result.original_bytes,
            shrink_runs: result.shrink_runs,
            saved: None,
            repeat: String::new(),
            findings: Findings::default(),
            found: failure.clone(),
            shrinking_fault: result.shrinking_fault.clone(),
            builtin: None,
        }
    }
}
