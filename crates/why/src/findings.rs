//! What the analysis found, as data. The names are those of the command's JSON.

use serde::Serialize;

use crate::{Hint, Patch, Source};

const MAX_LINES: usize = 3;

#[derive(Clone, Debug, Default, PartialEq, Serialize)]
pub struct Findings {
    /// The likeliest first. Empty when there is no evidence.
    pub lines: Vec<SuspectLine>,
    /// An edit with which the program passed a full run.
    pub patch: Option<Patch>,
    /// The same, if it changes one line and adds none.
    pub repair: Option<Repair>,
    /// The run that it passed.
    pub full_run: Option<FullRun>,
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
    /// With an edit of the line, and perhaps of others, the program passed so many cases.
    Repair { cases: u64 },
    /// The program crashed on the line.
    Crash,
    /// A checked build stopped on the line, in these words.
    Sanitizer { message: String },
    /// The compiler warns of the line in these words, and the counterexample bears that out.
    Warning { message: String },
    /// The output is right but for a prompt that the line prints.
    Output,
    /// The output is right but for all that this line and some others print.
    Surplus,
    /// The line names a file that the program uses in place of its input or its output.
    File,
    /// All small failing cases run the line, and only `passing_here` of the passing ones.
    Path { failing: usize, passing: usize, passing_here: usize },
    /// One edit of the line mends the small failing cases, but did not pass a full run.
    Edit { mended: usize, failing: usize, broken: usize, passing: usize, patch: Option<Patch> },
}

/// A search of an edited program that found no failure.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
pub struct FullRun {
    /// Those whose output was compared.
    pub cases: u64,
    /// Whether any of them was at the limits.
    pub at_limits: bool,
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

    pub(crate) fn note_gap(&mut self, gap: Gap) {
        if !self.why_gaps.contains(&gap) {
            self.why_gaps.push(gap);
        }
    }

    /// Puts the repaired lines first. If a crash or a compiler points there too, that says more.
    pub(crate) fn set_repair(&mut self, source: &Source, first: usize, patch: Patch, run: FullRun) {
        let (cases, mut known) = (run.cases, std::mem::take(&mut self.lines));
        let changed = patch.lines.iter().map(|line| line.number);
        let (first, others): (Vec<_>, Vec<_>) = changed.partition(|&line| line == first);
        for line in first.into_iter().chain(others) {
            let said = known.extract_if(.., |it| it.line == line).next();
            // What is added at the very end precedes no line.
            let line = line.min(source.text.lines().count());
            self.suspect(source, line, said.map_or(Evidence::Repair { cases }, |it| it.evidence));
        }
        // Why the edit is needed matters more than its third line.
        self.lines.truncate(MAX_LINES - usize::from(!known.is_empty()));
        known.into_iter().for_each(|it| self.suspect(source, it.line, it.evidence));

        if let [before, after] = &patch.lines[..]
            && !before.is_added
            && after.is_added
            && before.number == after.number
        {
            let (line, before, after) = (before.number, before.text.clone(), after.text.clone());
            self.repair = Some(Repair { line, before, after, cases });
        }
        (self.patch, self.full_run) = (Some(patch), Some(run));
    }

    /// Leaves the lines, and takes away all that says how to change them.
    pub fn hide_edits(&mut self) {
        (self.patch, self.repair) = (None, None);
        for line in &mut self.lines {
            if let Evidence::Edit { patch, .. } = &mut line.evidence {
                *patch = None;
            }
        }
    }
}

impl SuspectLine {
    /// `None` if the source has no such line, as when a program prints a trace of its own making.
    fn new(source: &Source, line: usize, evidence: Evidence) -> Option<Self> {
        Some(Self { file: source.file_name(), line, source: source.line(line)?.into(), evidence })
    }
}
