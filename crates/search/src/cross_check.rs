//! Holds a failure to the problem's other references.
//!
//! A validator can be weaker than its statement. An input that breaks a promise of the statement
//! tends to make right solutions disagree, misbehave or crawl, so those are looked for. And a reference
//! can be wrong on an input that the judge never gave it.

use std::sync::OnceLock;

use twotone_infer::constants::numbers;
use twotone_problem::{Call, Helper, Origin, Problem, Reply};
use twotone_text::{Message, Result, message};

use crate::budget::CROSS_CHECK_TIMEOUT;
use crate::builds::{build, build_all};
use crate::helpers::{Helpers, Slot};
use crate::{Failure, Session, Verdict, Wait};

/// Each one must be built first.
const MAX_REFERENCES: usize = 3;

/// Below the usual 987654321 and 1e9. A smaller constant is more likely a limit or an answer.
const MIN_INFINITY: i128 = 900_000_000;

pub(crate) struct CrossCheck {
    /// The references that have a checked build, each in that and with its place among them all.
    checked_builds: Vec<(usize, Helper)>,
    /// Which of those is asked.
    checked: OnceLock<Option<usize>>,
}

impl Session<'_> {
    /// Whether the references bear a failure out. If not, its input counts as rejected from now on.
    pub(crate) fn bears_out(&self, failure: &Failure, is_made_up: bool) -> Result<bool> {
        if self.may_overrule_the_reference(failure) && self.answers_infinity(failure) {
            self.oracle.reject(&failure.case.input, rejection());
            Ok(false)
        } else if is_made_up && !self.problem.has_complete_format() {
            self.passes_cross_check(&failure.case.input)
        } else {
            Ok(!self.is_outvoted(failure)?)
        }
    }

    /// Whether an input that no file or generator of the problem gave can be held against a
    /// program. One that cannot counts as rejected from now on.
    pub(crate) fn passes_cross_check(&self, input: &str) -> Result<bool> {
        if self.problem.has_complete_format() {
            return Ok(true);
        }
        let doubt = self.cross_check.doubt(&self.helpers, input, self.call(Wait::Short))?;
        tracing::debug!(bytes = input.len(), doubt, "cross-checked");
        if doubt.is_some() {
            self.oracle.reject(input, rejection());
        }
        Ok(doubt.is_none())
    }

    /// Whether as many references take the program's side against the first as take the first's.
    /// The input then counts as rejected from now on.
    fn is_outvoted(&self, failure: &Failure) -> Result<bool> {
        if !self.calls_for_a_vote(failure) {
            return Ok(false);
        }
        let (input, output) = (&failure.case.input, String::from_utf8_lossy(&failure.run.stdout));
        let call = Call { time: Some(CROSS_CHECK_TIMEOUT), ..self.call(Wait::Short) };
        let (mut in_favour, mut against) = (0, 1);
        for reference in self.helpers.references(call).take(MAX_REFERENCES).skip(1) {
            if let Ok(Reply::Answer(answer, _)) = self.helpers.ask(reference?.1, input, None, call)
            {
                match self.helpers.check(input, &output, &answer, call) {
                    Ok(None) => in_favour += 1,
                    _ => against += 1,
                }
            }
            // The references that are left could not change that.
            if against > MAX_REFERENCES / 2 {
                return Ok(false);
            }
        }
        if in_favour >= against {
            self.oracle.reject(input, rejection());
        }
        Ok(in_favour >= against)
    }

    /// Whether an accepted solution prints its own stand-in for infinity, where the program has found
    /// a greater number. The judge's tests never had so great an answer.
    fn answers_infinity(&self, failure: &Failure) -> bool {
        let ([reference], Some(expected)) = (&self.problem.references[..], &failure.expected)
        else {
            return false;
        };
        let output = String::from_utf8_lossy(&failure.run.stdout);
        let mut words = expected.split_whitespace().zip(output.split_whitespace());
        let Some((word, yours)) = words.find(|(theirs, yours)| theirs != yours) else {
            return false;
        };
        let (Ok(theirs), Ok(yours)) = (word.parse::<i128>(), yours.parse::<i128>()) else {
            return false;
        };
        let has_word = |text: &str| text.split_whitespace().any(|it| it == word);
        self.problem.references_are_accepted
            && (MIN_INFINITY..yours).contains(&theirs)
            && !has_word(&failure.case.input)
            && !self.helpers.samples.iter().any(|it| has_word(&it.answer))
            && reference.helper().is_some_and(|it| numbers(&it.contents()).contains(&theirs))
    }

    /// The programs that [`Self::passes_cross_check`] asks besides the first reference.
    pub(crate) fn cross_check_programs(&self) -> Vec<&Helper> {
        let checked = self.cross_check.checked_builds.first().map(|(_, it)| it);
        let others = self.problem.references.iter().take(MAX_REFERENCES).skip(1);
        let programs = others.filter_map(|it| it.helper()).chain(checked);
        let makes_up_inputs = self.problem.format.is_some() || !self.problem.validators.is_empty();
        programs.filter(|_| makes_up_inputs && !self.problem.has_complete_format()).collect()
    }

    /// Builds what will be asked about this failure.
    pub(crate) fn build_cross_check(&self, failure: &Failure, jobs: usize) {
        if failure.case.origin.is_from_format() && !self.problem.has_complete_format() {
            build_all(&self.cross_check_programs(), jobs, &|_| ());
        } else if self.calls_for_a_vote(failure) {
            self.problem.references[1].helper().into_iter().for_each(build);
        }
    }

    fn calls_for_a_vote(&self, failure: &Failure) -> bool {
        self.problem.references.len() > 1 && self.may_overrule_the_reference(failure)
    }

    /// A stored answer is the judge's own, and a user who gives an input answers for it.
    fn may_overrule_the_reference(&self, failure: &Failure) -> bool {
        failure.kind == Verdict::WrongAnswer
            && failure.transcript.is_none()
            && failure.case.origin != Origin::Given
            && !self.oracle.has_stored(&failure.case.input)
    }
}

impl CrossCheck {
    pub(crate) fn new(problem: &Problem) -> Self {
        let references = problem.references.iter().take(MAX_REFERENCES).enumerate();
        let builds = references.filter_map(|(index, it)| Some((index, it.helper()?.checked()?)));
        Self { checked_builds: builds.collect(), checked: OnceLock::new() }
    }

    /// One that a sanitizer stops even on a sample would say nothing about any other input.
    fn checked(&self, helpers: &Helpers<'_>, call: Call) -> Option<&Helper> {
        let works = |(index, checked): &(usize, Helper)| {
            let mut samples = helpers.samples.iter();
            checked.build().is_ok()
                && helpers
                    .references(call)
                    .take(index + 1)
                    .flatten()
                    .any(|(it, _)| it == Slot::Reference(*index))
                && samples.all(|it| helpers.ask(checked, &it.input, Some(&it.answer), call).is_ok())
        };
        let chosen = self.checked.get_or_init(|| self.checked_builds.iter().position(works));
        chosen.map(|place| &self.checked_builds[place].1)
    }

    /// Why a valid input should not be held against a program, if there is a reason.
    fn doubt(
        &self,
        helpers: &Helpers<'_>,
        input: &str,
        call: Call,
    ) -> Result<Option<&'static str>> {
        let problem = helpers.problem;
        let (mut answer, mut is_in_time) = (None::<String>, false);
        for reference in helpers.references(call).take(MAX_REFERENCES) {
            let (_, reference) = reference?;
            let limit = reference
                .helper()
                .and_then(|it| it.time_under(&problem.build_options()))
                .unwrap_or(problem.limits.time);
            match (
                helpers.ask(
                    reference,
                    input,
                    None,
                    Call { time: Some(limit.min(CROSS_CHECK_TIMEOUT)), ..call },
                ),
                &answer,
            ) {
                (Ok(Reply::TooSlow), _) => continue,
                (Ok(Reply::Answer(first, _)), None) => {
                    if helpers.check(input, &first, &first, call) != Ok(None) {
                        return Ok(Some("the checker does not take a reference's answer"));
                    }
                    answer = Some(first);
                }
                (Ok(Reply::Answer(other, _)), Some(first)) => {
                    if helpers.check(input, &other, first, call) != Ok(None) {
                        return Ok(Some("the references disagree"));
                    }
                }
                (Ok(Reply::Rejected(_)) | Err(_), _) => return Ok(Some("a reference fails")),
            }
            is_in_time = true;
        }
        if problem.references_are_accepted && helpers.has_reference() && !is_in_time {
            return Ok(Some("no reference keeps the time limit"));
        }
        let is_dirty = self
            .checked(helpers, call)
            .is_some_and(|it| is_in_time && helpers.ask(it, input, None, call).is_err());
        Ok(is_dirty.then_some("a checked build of the reference fails"))
    }
}

/// Why an input with a doubt is rejected, as the user reads it.
pub(crate) fn rejection() -> Message {
    message!(
        "the reference solutions disagreed or failed on this input",
        "이 입력에서는 정답 프로그램들의 답이 서로 다르거나 실행에 실패했습니다"
    )
}
