//! From the evidence of a search to its verdict and its notes. Nothing here runs anything.

use std::collections::BTreeSet;

use serde::Serialize;
use twotone_exec::Ending;
use twotone_problem::FormatSource;
use twotone_text::Error;

use crate::budget::FEW_CASES;
use crate::{Doubt, Failure, Inputs, Note, SearchStats};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum Verdict {
    /// No failure was found.
    Pass,
    WrongAnswer,
    /// It crashed, or exited with a code other than 0.
    RuntimeError,
    TimeLimit,
    MemoryLimit,
    OutputLimit,
    CompileError,
    /// One input gave different outcomes.
    Flaky,
    /// There is too little evidence to pass the program or to blame it.
    Inconclusive,
    #[default]
    Interrupted,
}

impl Verdict {
    /// The verdict that an ending gives before any output is looked at.
    pub(crate) fn of_ending(ending: Ending) -> Self {
        match ending {
            Ending::Exited(0) => Self::Pass,
            Ending::Exited(_) | Ending::Signalled(_) => Self::RuntimeError,
            Ending::TimeLimit => Self::TimeLimit,
            Ending::MemoryLimit => Self::MemoryLimit,
            Ending::OutputLimit => Self::OutputLimit,
            Ending::Interrupted => Self::Interrupted,
        }
    }
}

/// What a problem has to judge by, as far as a session has found out.
#[derive(Default)]
pub(crate) struct Grounds {
    pub(crate) is_package: bool,
    pub(crate) is_interactive: bool,
    pub(crate) generates: bool,
    pub(crate) format_source: Option<FormatSource>,
    /// Why an input from the format may be unfair.
    pub(crate) format_doubt: Option<Doubt>,
    /// Why an output that differs from the answer may be right.
    pub(crate) answer_doubt: Option<Doubt>,
    pub(crate) reference: ReferenceState,
    /// Whether there is a checker that judges without an answer. `None` if none is needed.
    pub(crate) checks_without_answer: Option<bool>,
    /// Why a validator or a reference gave no reply to some input.
    pub(crate) crash: Option<Error>,
    /// Why the last part of the problem that was left out or skipped was.
    pub(crate) left_out: Option<Error>,
    pub(crate) has_repeating_generator: bool,
    pub(crate) is_unconfined: bool,
}

#[derive(Default)]
pub(crate) enum ReferenceState {
    #[default]
    Missing,
    /// Every reference is left out, and the first for this reason.
    Broken(Error),
    /// It has answered no input but the samples.
    Unproven,
    Working,
}

pub(crate) struct Evidence<'a> {
    pub(crate) grounds: Grounds,
    pub(crate) failure: Option<&'a Failure>,
    /// What more runs on the failing input have shown.
    pub(crate) second_thoughts: Option<Doubt>,
    pub(crate) stats: &'a SearchStats,
    pub(crate) inputs: &'a Inputs,
    /// Why the checker or the interactor could not judge a run of this program.
    pub(crate) judge_fault: Option<Error>,
    /// What came up on the way.
    pub(crate) noticed: BTreeSet<Note>,
    pub(crate) ran_out_of_time: bool,
    pub(crate) was_cancelled: bool,
}

pub(crate) struct Decision {
    pub(crate) verdict: Verdict,
    /// Why the verdict is inconclusive, or would be but for an interrupt.
    pub(crate) doubt: Option<Doubt>,
    pub(crate) notes: BTreeSet<Note>,
}

pub(crate) fn decide(evidence: &Evidence<'_>) -> Decision {
    let (verdict, doubt) = match evidence.failure {
        Some(failure) => {
            let doubt = evidence.grounds.doubt_about(failure);
            (failure.verdict(), doubt.or_else(|| evidence.second_thoughts.clone()))
        }
        None if evidence.was_cancelled => (Verdict::Pass, None),
        None => (Verdict::Pass, evidence.doubt_about_passing()),
    };
    let verdict = match doubt {
        _ if evidence.was_cancelled => Verdict::Interrupted,
        Some(_) => Verdict::Inconclusive,
        None => verdict,
    };
    Decision { verdict, doubt, notes: evidence.notes() }
}

impl Grounds {
    /// Why the program must not be blamed for a failure, if there is a reason.
    pub(crate) fn doubt_about(&self, failure: &Failure) -> Option<Doubt> {
        let is_only_different =
            failure.kind == Verdict::WrongAnswer && failure.other_outcome.is_none();
        (self.answer_doubt.clone().filter(|_| is_only_different))
            .or(self.format_doubt.clone().filter(|_| failure.case.origin.is_from_format()))
            .or(failure.may_be_invalid.then_some(Doubt::ValidityUnknown))
    }

    fn has_reference(&self) -> bool {
        matches!(self.reference, ReferenceState::Unproven | ReferenceState::Working)
    }
}

impl Evidence<'_> {
    /// Why finding no failure shows nothing, if there is a reason.
    fn doubt_about_passing(&self) -> Option<Doubt> {
        let (grounds, stats) = (&self.grounds, self.stats);
        let (has_uncompared, compared_none) = (stats.cases_uncompared > 0, stats.compared() == 0);
        let broken = |fault: &Option<Error>| fault.clone().map(Doubt::Broken);
        Some(match &grounds.reference {
            _ if self.judge_fault.is_some() => return broken(&self.judge_fault),
            ReferenceState::Broken(fault) if has_uncompared => Doubt::Broken(fault.clone()),
            _ if compared_none && grounds.left_out.is_some() => return broken(&grounds.left_out),
            _ if stats.cases == 0 && stats.inputs_rejected == 0 => Doubt::NoInput,
            _ if stats.cases == 0 && !self.is_search() => Doubt::InputRejected,
            _ if stats.cases == 0 => Doubt::AllRejected(stats.inputs_rejected),
            ReferenceState::Unproven if has_uncompared => Doubt::ReferenceTooSlow,
            ReferenceState::Working if compared_none => Doubt::ReferenceTooSlow,
            _ if compared_none && grounds.is_package => Doubt::NoAnswers,
            // On a doubtful format, a crash is more likely the format's fault.
            _ if self.lost_all_generated() && grounds.format_doubt.is_none() => {
                return broken(&grounds.crash);
            }
            _ if self.is_search() && !compared_none && stats.cases_silent == stats.compared() => {
                Doubt::NothingPrinted
            }
            _ => return None,
        })
    }

    fn notes(&self) -> BTreeSet<Note> {
        let grounds = &self.grounds;
        let of_problem = [
            (Note::LeftOut, grounds.left_out.is_some()),
            (Note::FormatInferred, grounds.format_source == Some(FormatSource::Inferred)),
            (Note::NotConfined, grounds.is_unconfined),
        ];
        let of_pass = self.weaknesses_of_passing().into_iter().filter(|_| self.failure.is_none());
        let noticed =
            self.noticed.iter().filter(|note| self.failure.is_none() || note.bears_on_a_failure());
        let holding = of_problem.into_iter().chain(of_pass).filter(|(_, holds)| *holds);
        holding.map(|(note, _)| note).chain(noticed.copied()).collect()
    }

    fn weaknesses_of_passing(&self) -> [(Note, bool); 10] {
        let (grounds, stats) = (&self.grounds, self.stats);
        let (generates, has_uncompared) =
            (self.is_search() && grounds.generates, stats.cases_uncompared > 0);
        let can_judge = grounds.has_reference()
            || grounds.is_interactive
            || grounds.checks_without_answer == Some(true);
        let enough = match self.inputs {
            Inputs::Planned(all) => all.len() as u64,
            _ => FEW_CASES,
        };
        [
            (Note::StoredTestsOnly, self.is_search() && (!generates || self.lost_all_generated())),
            (Note::NoReference, has_uncompared && !can_judge),
            (
                Note::CheckerNeedsReference,
                has_uncompared && grounds.checks_without_answer == Some(false),
            ),
            (Note::CasesNotCompared, has_uncompared && can_judge),
            (Note::LimitsNotReached, generates && !stats.has_reached_limits()),
            (Note::LimitsNotCompared, stats.has_uncompared_limits()),
            (Note::GeneratorRepeats, grounds.has_repeating_generator),
            (Note::MostlyRejected, stats.inputs_rejected >= 9 * stats.cases.max(1)),
            (Note::FewCases, generates && stats.cases < enough && self.ran_out_of_time),
            (Note::FormatGuessed, grounds.format_source == Some(FormatSource::Guessed)),
        ]
    }

    fn is_search(&self) -> bool {
        !matches!(self.inputs, Inputs::Only(_))
    }

    /// Whether inputs were generated, and every one was rejected.
    fn lost_all_generated(&self) -> bool {
        self.grounds.generates && self.stats.cases_generated == 0 && self.stats.inputs_rejected > 0
    }
}
