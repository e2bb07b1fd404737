//! What the variables did on the counterexample, step by step.

mod divergence;
mod record;
mod steps;

use serde::{Serialize, Serializer};
use twotone_build::LanguageId;

pub use self::record::trace;
pub(crate) use self::record::{Traced, lines_not_run};
pub use crate::instrument::probes::MAX_RUNS_OF_A_LINE;
use crate::language::Language;

/// A longer trace is cut.
pub const MAX_STEPS: usize = 10_000;

pub fn can_trace(language: LanguageId) -> bool {
    Language::of(language).grammar.is_some()
}

/// The names are those of the command's JSON. The default is a trace that nobody asked for.
#[derive(Clone, Debug, Default, PartialEq, Serialize)]
pub struct Trace {
    /// In the order in which they ran. `None` if there is no trace.
    #[serde(rename = "trace")]
    pub steps: Option<Vec<Step>>,
    /// Whether the program went on after the last step.
    #[serde(rename = "trace_cut")]
    pub is_cut: bool,
    /// The indices of the steps before which some are left out, since their lines had run too often.
    #[serde(rename = "trace_gaps")]
    pub gaps: Vec<usize>,
    #[serde(rename = "trace_divergence")]
    pub divergence: Option<Divergence>,
    /// Why a trace that was asked for is missing.
    #[serde(rename = "trace_missing")]
    pub missing: Option<NoTrace>,
    /// The lines on which statements begin, of which none ran. Empty if that is not known.
    pub lines_not_run: Vec<usize>,
}

impl Trace {
    pub fn lacks_steps(&self) -> bool {
        self.is_cut || !self.gaps.is_empty()
    }
}

/// One run of a line.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Step {
    pub line: usize,
    /// Each name that the line changed, such as `sum` or `a[2]`, and its new value.
    #[serde(serialize_with = "as_map")]
    pub values: Vec<(String, String)>,
}

/// Where the repaired program first does something else.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Divergence {
    /// An index into the steps.
    pub step: usize,
    /// The repaired program's step instead, with its line as the user's source numbers it. `None`
    /// if it has ended by then.
    pub repaired: Option<Step>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum NoTrace {
    /// The program is not a source in C, C++, Java, Python or JavaScript.
    Language,
    Interactive,
    DidNotBuild,
    /// The traced program printed something else, or ended in another way.
    ChangedOutput,
    Interrupted,
}

fn as_map<S: Serializer>(values: &[(String, String)], serializer: S) -> Result<S::Ok, S::Error> {
    serializer.collect_map(values.iter().map(|(name, value)| (name, value)))
}
