//! What weakens a verdict.

use serde::Serialize;

/// The manual lists each identifier with its meaning.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum Note {
    StoredTestsOnly,
    NoReference,
    CheckerNeedsReference,
    CasesNotCompared,
    LimitsNotReached,
    LimitsNotCompared,
    SpacingDiffers,
    GeneratorRepeats,
    MostlyRejected,
    FewCases,
    NearTimeLimit,
    FailureNotConfirmed,
    AlsoTooSlow,
    MayBeTooSlow,
    ShrinkingStopped,
    WentCold,
    FormatInferred,
    FormatGuessed,
    ShrunkWithoutFormat,
    LeftOut,
    NotConfined,
    NotSanitized,
}

impl Note {
    /// Whether it still matters once a failure is found, if it came up on the way there.
    pub(crate) fn bears_on_a_failure(self) -> bool {
        use Note::{AlsoTooSlow, ShrinkingStopped, ShrunkWithoutFormat, WentCold};
        matches!(self, AlsoTooSlow | ShrinkingStopped | ShrunkWithoutFormat | WentCold)
    }
}
