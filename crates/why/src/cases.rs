//! Recognises a program that carries something over from one case of an input to the next.

use std::time::Duration;

use twotone_exec::{Ending, Start};
use twotone_search::{Expected, Failure, Runner, Wait};

use crate::Inquiry;
use crate::deadline::Deadline;

/// Each line is a place to cut, and a shrunk input of two cases has few.
const MAX_LINES: usize = 40;

const PATIENCE: Duration = Duration::from_secs(1);

/// Whether the counterexample falls into two valid inputs, whose answers together are its answer,
/// and which the program gets right apart.
pub(crate) fn cases_pass_separately(inquiry: &Inquiry<'_>, deadline: &Deadline) -> bool {
    let Inquiry { session, program, failure, .. } = *inquiry;
    let Failure { case, run, expected: Some(expected), other_outcome: None, .. } = failure else {
        return false;
    };
    let can_validate = session.problem.format.is_some() || !session.problem.validators.is_empty();
    if !can_validate || case.input.lines().count() > MAX_LINES {
        return false;
    }
    let output = String::from_utf8_lossy(&run.stdout);
    let answer = |input: &str| match session.expected(input, Wait::Short) {
        Ok(Expected::Answer(answer)) => Some(answer),
        _ => None,
    };
    let passes = |input: &str, answer: &str| {
        program.run_within(input, Start::Cold, PATIENCE).is_ok_and(|run| {
            let output = String::from_utf8_lossy(&run.stdout);
            run.ending == Ending::Exited(0)
                && matches!(session.check(input, &output, answer, Wait::Short), Ok(None))
        })
    };
    let is_evidence = |(head, tail): (String, String)| {
        let (head, tail) = (session.problem.clean(&head).ok()?, session.problem.clean(&tail).ok()?);
        let first = answer(&head).filter(|first| goes_wrong_after(first, &output, expected))?;
        let second = answer(&tail)?;
        let is_whole = words(expected) == [words(&first), words(&second)].concat();
        Some(is_whole && passes(&head, &first) && passes(&tail, &second))
    };
    let mut cuts = cuts(&case.input).into_iter().take_while(|_| !deadline.is_over());
    cuts.any(|cut| is_evidence(cut) == Some(true))
}

/// Rules out a program that stops after one case, or only fails to end its lines.
fn goes_wrong_after(first: &str, output: &str, expected: &str) -> bool {
    let (first, output) = (words(first), words(output));
    !first.is_empty()
        && output.len() > first.len()
        && output.starts_with(&first)
        && output != words(expected)
}

fn words(text: &str) -> Vec<&str> {
    text.split_whitespace().collect()
}

/// The ways to make two inputs of one, if its cases are counted on the first line, end at a
/// closing line, or run to its end.
fn cuts(input: &str) -> Vec<(String, String)> {
    let lines: Vec<_> = input.split_inclusive('\n').collect();
    let (Some(first), Some(last)) = (lines.first(), lines.last()) else { return Vec::new() };
    let count = first.trim().parse::<usize>().ok().filter(|&count| count > 1);
    let mut cuts = Vec::new();
    for cut in 1..lines.len() {
        let (head, tail) = (lines[..cut].concat(), lines[cut..].concat());
        if let Some(count) = count.filter(|_| cut > 1) {
            cuts.push((format!("{}\n{}", count - 1, &head[first.len()..]), format!("1\n{tail}")));
        }
        cuts.push((format!("{head}{last}"), tail.clone()));
        cuts.push((head, tail));
    }
    cuts
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_usual_layout_of_cases_is_cut() {
        for (input, head, tail) in [
            ("3\na\nb\nc\n", "2\na\nb\n", "1\nc\n"),
            ("a\nb\n0 0\n", "a\n0 0\n", "b\n0 0\n"),
            ("a\nb\n", "a\n", "b\n"),
        ] {
            assert!(cuts(input).contains(&(head.into(), tail.into())), "{input}");
        }
        assert_eq!(cuts(""), []);
    }

    #[test]
    fn only_a_wrong_later_answer_counts() {
        for (output, counts) in [("1\n3\n", true), ("1\n", false), ("12", false), ("1 2", false)] {
            assert_eq!(goes_wrong_after("1\n", output, "1\n2\n"), counts, "{output}");
        }
    }
}
