//! The result of `test`, from which both its JSON and its text come.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use serde::Serialize;
use twotone_build::{LanguageId, Program};
use twotone_builtin::Builtin;
use twotone_call::Signature;
use twotone_exec::Limits;
use twotone_format::{Figure, Format};
use twotone_problem::{FormatSource, Helper, Problem};
use twotone_search::{Doubt, Failure, Note, SearchResult, SearchStats, Session, Verdict};
use twotone_text::{Error, Exhibit};
use twotone_why::{Condition, Findings, Speed, Trace};

use crate::{Counterexample, ErrorJson};

/// Nobody could take in a picture of a larger input.
const MAX_DRAWN_BYTES: usize = 32 << 10;

#[derive(Default, Serialize)]
pub struct Report {
    pub verdict: Verdict,
    pub seed: u64,
    #[serde(flatten)]
    pub stats: SearchStats,
    pub failure: Option<FailureReport>,
    pub compiler_output: Option<String>,
    pub language: Option<&'static str>,
    pub time_limit: Option<f64>,
    pub memory_limit: Option<u64>,
    pub went_cold: bool,
    pub notes: BTreeSet<Note>,
    pub left_out: Vec<String>,
    pub format_source: Option<FormatSource>,
    /// What makes the program slow or large.
    pub speed: Option<Speed>,
    pub unread: Vec<String>,
    /// Whose solution gave the answers, if it is from a collection of solved problems.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub judged_by: Option<String>,
    /// Why the verdict is inconclusive, and what to do.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub error: Option<ErrorJson>,
    #[serde(skip)]
    pub doubt: Option<Doubt>,
    /// The source, as the user named it.
    #[serde(skip)]
    pub path: PathBuf,
    /// Its text, as it was tested.
    #[serde(skip)]
    pub source: Option<String>,
    #[serde(skip)]
    pub language_id: Option<LanguageId>,
    /// The problem's own limits, without the language's allowance.
    #[serde(skip)]
    pub own_limits: Limits,
    #[serde(skip)]
    pub signature: Option<Signature>,
}

#[derive(Serialize)]
pub struct FailureReport {
    #[serde(flatten)]
    pub seen: Counterexample,
    pub mistake: Option<&'static str>,
    pub original_bytes: usize,
    pub shrink_runs: u64,
    pub saved: Option<String>,
    pub repeat: String,
    #[serde(flatten)]
    pub findings: Findings,
    #[serde(flatten)]
    pub trace: Trace,
    /// Which inputs fail.
    pub condition: Option<Condition>,
    #[serde(skip)]
    pub found: Failure,
    #[serde(skip)]
    pub shrinking_fault: Option<Error>,
    /// The grids and graphs of a small input.
    #[serde(skip)]
    pub figures: Vec<Figure>,
    /// What can draw the answer, and knows the mistake.
    #[serde(skip)]
    pub builtin: Option<&'static Builtin>,
}

impl Report {
    pub(crate) fn new(problem: &Problem, seed: u64) -> Self {
        let (unread, signature) = (problem.unread.clone(), problem.signature.clone());
        Self { seed, unread, signature, own_limits: problem.limits, ..Self::default() }
    }

    pub(crate) fn record(
        &mut self,
        session: &Session<'_>,
        program: &Program,
        result: &SearchResult,
    ) {
        (self.verdict, self.went_cold) = (result.verdict, result.went_cold);
        (self.stats, self.notes) = (result.stats.clone(), result.notes.clone());
        self.error = result.doubt.as_ref().map(|doubt| (&doubt.to_error()).into());
        self.doubt = result.doubt.clone();
        self.left_out = reasons_for_leaving_out(session);
        self.format_source = session.format_source();
        self.judged_by = session.first_reference().and_then(Helper::credit);
        self.language = Some(program.language());
        self.time_limit = Some(program.limits().time.as_secs_f64());
        self.memory_limit = Some(program.limits().memory_mb);
        self.failure =
            result.failure.as_ref().map(|it| FailureReport::new(it, result, session.format()));
    }
}

impl FailureReport {
    fn new(failure: &Failure, result: &SearchResult, format: Option<&Format>) -> Self {
        let input = &failure.case.input;
        let format = format.filter(|_| input.len() <= MAX_DRAWN_BYTES);
        let figures = format.and_then(|it| Some(it.figures(&it.read(input).ok()?)));
        Self {
            seen: failure.into(),
            mistake: None,
            original_bytes: result.original_bytes,
            shrink_runs: result.shrink_runs,
            saved: None,
            repeat: String::new(),
            findings: Findings::default(),
            trace: Trace::default(),
            condition: None,
            found: failure.clone(),
            shrinking_fault: result.shrinking_fault.clone(),
            figures: figures.unwrap_or_default(),
            builtin: None,
        }
    }
}

pub fn reasons_for_leaving_out(session: &Session<'_>) -> Vec<String> {
    session.left_out().iter().map(reason_for_leaving_out).collect()
}

/// In one line, and without the folders in a file's name.
fn reason_for_leaving_out(error: &Error) -> String {
    let file = error.file().and_then(|file| Path::new(file).file_name());
    let place = file.map(|name| format!("{}: ", name.display())).unwrap_or_default();
    let is_compile_error = matches!(error.exhibits(), [Exhibit::CompilerSays(_)]);
    let help = error.help().filter(|_| is_compile_error);
    format!(
        "{place}{}{}",
        error.message(),
        help.map(|help| format!(" ({help})")).unwrap_or_default()
    )
}
