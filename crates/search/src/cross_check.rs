//! Tells whether an input that twotone made up is one that the judge could give.
//!
//! A validator can be weaker than its statement. An input that breaks a promise of the statement
//! tends to make right solutions disagree, misbehave or crawl, so those are looked for.

use std::sync::OnceLock;
use std::time::Duration;

use twotone_problem::{Call, Helper, Reference, Reply};
use twotone_text::{Message, Result, message};

use crate::helpers::Helpers;

/// Each one must be built first.
const MOST_REFERENCES: usize = 3;

/// An input that takes a reference longer is not worth the wait, whatever the time limit is.
const MOST_WAIT: Duration = Duration::from_secs(5);

#[derive(Default)]
pub(crate) struct CrossCheck {
    checked: OnceLock<Option<Helper>>,
}

impl CrossCheck {
    /// Why a valid input should not be held against a program, if there is a reason.
    pub(crate) fn doubt(
        &self,
        helpers: &Helpers<'_>,
        input: &str,
        call: Call,
    ) -> Result<Option<&'static str>> {
        let problem = helpers.problem;
        let (mut answer, mut is_in_time) = (None::<String>, false);
        for reference in helpers.references(call).take(MOST_REFERENCES) {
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
                    Call { time: Some(limit.min(MOST_WAIT)), ..call },
                ),
                &answer,
            ) {
                (Ok(Reply::TooSlow), _) => continue,
                (Ok(Reply::Answer(first, _)), None) => answer = Some(first),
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
        let checked = self.checked.get_or_init(|| checked_reference(helpers, call));
        let is_dirty = checked
            .as_ref()
            .is_some_and(|it| is_in_time && helpers.ask(it, input, None, call).is_err());
        Ok(is_dirty.then_some("a checked build of the reference fails"))
    }
}

/// Why an input with a doubt is rejected, as the user reads it.
pub(crate) fn rejection() -> Message {
    message!(
        "the references did not bear the input out",
        "정답 프로그램들이 그 입력을 뒷받침하지 못했습니다"
    )
}

/// One that a sanitizer stops even on a sample would say nothing about any other input.
fn checked_reference(helpers: &Helpers<'_>, call: Call) -> Option<Helper> {
    let references = helpers.references(call).take(MOST_REFERENCES).flatten();
    references.filter_map(|(_, it)| Reference::helper(it)?.checked()).find(|checked| {
        let mut samples = helpers.samples.iter();
        checked.build().is_ok()
            && samples.all(|it| helpers.ask(checked, &it.input, Some(&it.answer), call).is_ok())
    })
}
