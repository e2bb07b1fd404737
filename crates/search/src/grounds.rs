//! Gathers what a session has found out about its problem, for the verdict.

use twotone_exec::os;
use twotone_problem::{FormatSource, Helper, Judging};

use crate::helpers::Slot;
use crate::verdict::{Grounds, ReferenceState};
use crate::{Doubt, Session};

impl Session<'_> {
    /// The reference that answers, if it is a program.
    pub fn first_reference(&self) -> Option<&Helper> {
        self.helpers.first_reference()?.helper()
    }

    pub(crate) fn grounds(&self) -> Grounds {
        let (problem, helpers) = (self.problem, &self.helpers);
        let reference = match helpers.fault(Slot::Reference(0)) {
            _ if helpers.has_reference() && self.oracle.has_answered() => ReferenceState::Working,
            _ if helpers.has_reference() => ReferenceState::Unproven,
            Some(fault) => ReferenceState::Broken(fault),
            None => ReferenceState::Missing,
        };
        let answer_doubt = match problem.judging {
            Judging::SeveralAnswers => Some(Doubt::SeveralAnswers),
            _ => helpers.sample_with_other_answer().map(Doubt::OtherAnswerThan),
        };
        let needs_checker_alone = problem.judging.checker().is_some() && !helpers.has_reference();
        let mut programs = helpers.judges().chain(helpers.generator_programs());
        Grounds {
            is_package: problem.is_package,
            is_interactive: problem.judging.is_interactive(),
            generates: self.generates(),
            format_source: self.format_source(),
            format_doubt: self.format_doubt(),
            answer_doubt,
            reference,
            checks_without_answer: needs_checker_alone.then(|| helpers.checks_without_answer()),
            crash: helpers.first_crash(),
            left_out: self.left_out().pop(),
            has_repeating_generator: helpers.has_repeating_generator(),
            is_unconfined: programs.any(|it| it.is_confined()) && !os::can_confine(),
        }
    }

    /// Why an input from the problem's format, or from one that is yet to be drafted, may be unfair.
    pub(crate) fn format_doubt(&self) -> Option<Doubt> {
        let problem = self.problem;
        match &problem.format {
            _ if problem.has_complete_format() => None,
            Some((_, FormatSource::Guessed)) => Some(Doubt::GuessedFormat),
            Some(_) => Some(Doubt::UnreadLines),
            None if self.helpers.validators().next().is_none() => Some(Doubt::GuessedFormat),
            None => {
                let uses_all = self.helpers.validators().count() == problem.validators.len();
                (!(problem.has_all_validators() && uses_all)).then_some(Doubt::ValidatorLeftOut)
            }
        }
        .filter(|_| self.format().is_some() || self.can_infer_format())
    }
}
