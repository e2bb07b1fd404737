//! From a failure to what explains it.
//!
//! [`known_mistake`] names one of a problem's modelled mistakes. [`explain`] needs no model: it
//! points at lines of the source, from a crash, a checked build, the output, and edits that mend it.
//! [`explain_speed`] says where the time or the memory goes.

mod cases;
mod condition;
mod crash;
mod deadline;
mod edits;
mod explain;
mod files;
mod findings;
mod hint;
mod history;
mod inquiry;
mod instrument;
mod language;
mod macros;
mod mistakes;
mod mutants;
mod output;
mod patch;
mod repair;
mod source;
mod speed;
mod syntax;
mod trace;
mod warnings;

pub use condition::{Condition, find_condition};
pub use explain::explain;
pub use findings::{Evidence, Findings, FullRun, Gap, Repair, SuspectLine};
pub use hint::Hint;
pub use history::History;
pub use inquiry::Inquiry;
pub use mistakes::{MistakeModel, known_mistake};
pub use patch::{Patch, PatchLine};
pub use source::Source;
pub use speed::{
    Cause, Growth, HotLine, Measurement, Operation, Resource, Speed, SpeedInquiry, explain_speed,
    may_be_too_slow,
};
pub use trace::{
    Divergence, MAX_RUNS_OF_A_LINE, MAX_STEPS, NoTrace, Step, Trace, can_trace, trace,
};
