//! What the analysis found, as data. The names are those of the command's JSON.

use serde::Serialize;

use crate::{Hint, Source};

const MAX_LINES: usize = 3;

#[derive(Clone, Debug, Default, PartialEq, Serialize)]
pub struct Findings {
    /// The likeliest first. Empty when there is no evidence.
    pub lines: Vec<SuspectLine>,
    pub repair: Option<Repair>,
    pub hint: Option<Hint>,
    /// What the analysis could not do.
    pub why_gaps: Vec<Gap>,
}

#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct SuspectLine {
    /// The name of the source, without its folder.
    pub file: String,
    pub line: usize,
    pub source: String,
    #[serde(flatten)]
    pub evidence: Evidence,
}

#[derive(Clone, Debug, PartialEq, Serialize)]
#[serde(tag = "evidence", rename_all = "kebab-case")]
pub enum Evidence {
    /// With one edit of the line, the program passed a full run of so many cases.
    Repair { cases: u64 },
    /// The program crashed on the line.
    Crash,
    /// A checked build stopped on the line, in these words.
    Sanitizer { message: String },
    /// The output is right but for a prompt that the line prints.
    Output,
    /// The output is right but for all that this line and some others print.
    Surplus,
    /// The line names a file that the program uses in place of its input or its output.
    File,
    /// One edit of the line mends some failing cases, and may break some that passed.
    Edit { mended: usize, failing: usize, broken: usize, passing: usize },
}

/// One changed line, with which the program passed a full run.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Repair {
    pub line: usize,
    pub before: String,
    pub after: String,
    pub cases: u64,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum Gap {
    /// The compiler could not make a checked build.
    NoSanitizers,
    /// Many edits could not be built, or did not fit into one build.
    EditsLeftOut,
    OutOfTime,
}

impl Findings {
    /// Adds a line as the least likely, unless it is listed already.
    pub(crate) fn suspect(&mut self, source: &Source, line: usize, evidence: Evidence) {
        if self.lines.len() < MAX_LINES && self.lines.iter().all(|known| known.line != line) {
            self.lines.extend(SuspectLine::new(source, line, evidence));
        }
    }

    /// Puts the repaired line first. If a crash or a sanitizer points there too, that says more.
    pub(crate) fn set_repair(&mut self, source: &Source, repair: Repair) {
        let Repair { line, cases, .. } = repair;
        let known = self.lines.extract_if(.., |known| known.line == line).next();
        let first = known.or_else(|| SuspectLine::new(source, line, Evidence::Repair { cases }));
        self.lines.splice(..0, first);
        self.lines.truncate(MAX_LINES);
        self.repair = Some(repair);
    }
}

impl SuspectLine {
    /// `None` if the source has no such line, as when a program prints a trace of its own making.
    fn new(source: &Source, line: usize, evidence: Evidence) -> Option<Self> {
        Some(Self { file: source.file_name(), line, source: source.line(line)?.into(), evidence })
    }
}
