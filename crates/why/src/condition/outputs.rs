//! How the wrong outputs err, where they all do so in one way.

use std::collections::HashSet;

use twotone_problem::Judging;
use twotone_search::Session;
use twotone_text::{Message, message, quote};

use super::cases::Case;

/// So many wrong outputs must agree, and have so many different right answers between them.
const MIN_OUTPUTS: usize = 12;
const MIN_ANSWERS: usize = 3;

/// The end of a sentence.
pub(super) fn regularity(session: &Session<'_>, cases: &[Case]) -> Option<Message> {
    let failing = cases.iter().filter(|case| case.fails);
    let pairs: Option<Vec<_>> = failing
        .map(|case| Some((case.wrong_output.as_deref()?.trim(), case.facts.answer.trim())))
        .collect();
    // A checker may take other answers, so the difference from this one says nothing.
    describe(&pairs.filter(|_| matches!(session.problem.judging, Judging::Compare))?)
}

/// Each pair is an output and its answer.
fn describe(pairs: &[(&str, &str)]) -> Option<Message> {
    let (outputs, answers): (HashSet<_>, HashSet<_>) = pairs.iter().copied().unzip();
    if pairs.len() < MIN_OUTPUTS || answers.len() < MIN_ANSWERS {
        return None;
    }
    match Vec::from_iter(outputs)[..] {
        [""] => {
            return Some(message!("it prints nothing.", "아무것도 출력하지 않습니다."));
        }
        [only] if !only.contains('\n') => {
            let only = quote(only);
            return Some(message!("it always prints {only}.", "출력은 항상 {only}입니다."));
        }
        _ => {}
    }
    let errors: Option<Vec<_>> =
        pairs.iter().map(|(output, answer)| errors(output, answer)).collect();
    let errors = errors?.concat();
    Some(match (*errors.iter().min()?, *errors.iter().max()?) {
        (least @ 1.., most) if least == most => {
            message!("its answer is {most} too large.", "답이 정답보다 {most}만큼 큽니다.")
        }
        (least, most @ ..0) if least == most => {
            let by = most.unsigned_abs();
            message!("its answer is {by} too small.", "답이 정답보다 {by}만큼 작습니다.")
        }
        (1.., _) => message!("its answer is too large.", "답이 정답보다 큽니다."),
        (_, ..0) => message!("its answer is too small.", "답이 정답보다 작습니다."),
        _ => return None,
    })
}

/// By how much each wrong word is off, if all are whole numbers in the right places.
fn errors(output: &str, answer: &str) -> Option<Vec<i128>> {
    let (ours, theirs) = (output.split_whitespace(), answer.split_whitespace());
    let is_aligned = ours.clone().count() == theirs.clone().count();
    let wrong = ours.zip(theirs).filter(|(ours, theirs)| ours != theirs);
    let errors =
        wrong.map(|(ours, theirs)| ours.parse::<i128>().ok()?.checked_sub(theirs.parse().ok()?));
    is_aligned.then(|| errors.collect())?
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_a_way_that_all_outputs_share_is_told() {
        let told = |output: fn(i32) -> String| {
            let texts = Vec::from_iter((1..=12).map(|n| (output(n), n.to_string())));
            describe(&Vec::from_iter(texts.iter().map(|(a, b)| (&**a, &**b)))).map(String::from)
        };
        assert_eq!(told(|n| (n - 1).to_string()).unwrap(), "its answer is 1 too small.");
        assert_eq!(told(|n| (n * 2).to_string()).unwrap(), "its answer is too large.");
        assert_eq!(told(|_| "0".into()).unwrap(), "it always prints `0`.");
        assert_eq!(told(|n| (13 - n).to_string()), None);
        assert_eq!(told(|n| format!("{} 0", n + 1)), None);
        assert_eq!(describe(&[("1", "2"), ("2", "3"), ("3", "4")]), None);
    }
}
