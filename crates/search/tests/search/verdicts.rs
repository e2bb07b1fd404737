//! No pass without evidence, and no blame without a fair input.

use twotone_exec::{Ending, Start};
use twotone_problem::{Call, FormatSource, Judging, Reference, Reply};
use twotone_search::{Doubt, Examiner, Inputs, Note, Progress, Verdict, search};
use twotone_text::{Error, Lang, Message, Result};

use crate::support::{SAMPLE, Setup, largest, numbers, program, starts_at_zero};

fn from_statement(unread: &[&str]) -> Setup {
    let mut setup = Setup::new(1);
    setup.problem.format.as_mut().unwrap().1 = FormatSource::Statement;
    setup.problem.unread = Vec::from_iter(unread.iter().map(|it| it.to_string()));
    setup
}

fn answers(solve: fn(&[i64]) -> i64) -> Box<dyn Reference> {
    Box::new(move |input: &str| Ok(solve(&numbers(input)).to_string()))
}

fn crash() -> Error {
    Error::new(Message::verbatim("it crashed"))
}

#[test]
fn an_unread_line_puts_made_up_inputs_in_doubt_and_no_others() {
    let made_up = from_statement(&["A has a positive element"]).run(|a, _| Ok(starts_at_zero(a)));
    assert_eq!((made_up.verdict, made_up.doubt), (Verdict::Inconclusive, Some(Doubt::UnreadLines)));
    assert_eq!(made_up.failure.unwrap().case.input, "1\n-1\n");

    let on_sample = from_statement(&["A has a positive element"]).run(|a, _| Ok(a[0]));
    assert_eq!(on_sample.verdict, Verdict::WrongAnswer);
    assert_eq!(on_sample.failure.unwrap().case.input, SAMPLE);

    let all_read = from_statement(&[]).run(|a, _| Ok(starts_at_zero(a)));
    assert_eq!(all_read.verdict, Verdict::WrongAnswer);
}

#[test]
fn an_interrupt_does_not_lift_a_doubt() {
    let setup = from_statement(&["A has a positive element"]);
    let (session, wrong) = (setup.session(), program(|a, _| Ok(starts_at_zero(a))));
    let stop_when_found = |progress| {
        if progress == Progress::Found {
            setup.interrupt.raise();
        }
    };
    let result =
        search(&Examiner::new(&session, &wrong), &setup.options, &stop_when_found).unwrap();
    assert_eq!((result.verdict, result.doubt), (Verdict::Interrupted, Some(Doubt::UnreadLines)));
}

#[test]
fn where_several_answers_are_right_only_a_difference_is_in_doubt() {
    let mut setup = Setup::new(1);
    setup.problem.judging = Judging::SeveralAnswers;
    assert_eq!(setup.run(|a, _| Ok(starts_at_zero(a))).doubt, Some(Doubt::SeveralAnswers));
    assert_eq!(setup.run(|a, _| Ok(largest(a))).verdict, Verdict::Pass);
    assert_eq!(setup.run(|_, _| Err(Ending::Exited(1))).verdict, Verdict::RuntimeError);
    // The difference on a small input must not take the place of the timeout.
    let slow = |a: &[i64], _| if a.len() == 3 { Err(Ending::TimeLimit) } else { Ok(5_000) };
    assert_eq!(setup.run(slow).verdict, Verdict::TimeLimit);
}

#[test]
fn a_reference_that_answers_a_statements_sample_otherwise_shows_several_answers() {
    let mut setup = from_statement(&[]);
    setup.problem.references = vec![answers(|a| a[0])];
    assert_eq!(setup.run(|a, _| Ok(a[0])).verdict, Verdict::Pass);
    assert_eq!(setup.run(|a, _| Ok(largest(a))).doubt, Some(Doubt::OtherAnswerThan("1".into())));
}

#[test]
fn a_package_whose_references_are_all_broken_gives_no_pass() {
    let mut setup = Setup::new(1);
    setup.problem.is_package = true;
    setup.problem.references = vec![Box::new(|_: &str| Err(crash()))];
    let result = setup.run(|a, _| Ok(starts_at_zero(a)));
    assert!(matches!(result.doubt, Some(Doubt::Broken(_))), "{result:?}");

    let only_sample = |input: &str| if input == SAMPLE { Ok("9".into()) } else { Err(crash()) };
    setup.problem.references = vec![Box::new(only_sample)];
    assert_eq!(setup.run(|a, _| Ok(starts_at_zero(a))).doubt, Some(Doubt::Broken(crash())));
}

#[test]
fn a_checker_that_crashes_on_an_output_gives_that_program_no_pass() {
    let mut setup = Setup::new(1);
    let checker = |input: &str, output: &str, _: Lang| {
        if output == largest(&numbers(input)).to_string() { Ok(None) } else { Err(crash()) }
    };
    (setup.problem.is_package, setup.problem.judging) = (true, Judging::Checker(Box::new(checker)));
    let session = setup.session();
    let verdict = |solve: fn(&[i64]) -> i64| {
        let program = program(|a, _| Ok(solve(a)));
        search(&Examiner::new(&session, &program), &setup.options, &|_| ()).unwrap().verdict
    };
    assert_eq!([verdict(starts_at_zero), verdict(largest)], [Verdict::Inconclusive, Verdict::Pass]);
}

#[test]
fn a_wrong_first_reference_is_outvoted_and_a_wrong_last_one_saves_no_program() {
    let mut setup = Setup::new(1);
    setup.problem.references = vec![answers(starts_at_zero), answers(largest), answers(largest)];
    let right = setup.run(|a, _| Ok(largest(a)));
    assert!(right.verdict == Verdict::Pass && right.notes.contains(&Note::FailureNotConfirmed));

    setup.problem.references = vec![answers(largest), answers(largest), answers(starts_at_zero)];
    assert_eq!(setup.run(|a, _| Ok(starts_at_zero(a))).verdict, Verdict::WrongAnswer);
}

/// Rejects one small input, and is too slow for those at the limits.
struct Partial;

impl Reference for Partial {
    fn answer(&self, input: &str, _: Call) -> Result<Reply> {
        Ok(match &numbers(input)[..] {
            [0] => Reply::Rejected(Message::verbatim("no")),
            a if a.len() == 500 => Reply::TooSlow,
            a => Reply::Answer(largest(a).to_string(), Default::default()),
        })
    }
}

#[test]
fn a_timeout_on_an_input_that_may_be_invalid_is_neither_blamed_nor_dropped() {
    let mut setup = Setup::new(1);
    setup.problem.references = vec![Box::new(Partial)];
    let result =
        setup.run(|a, _| if a.len() == 500 { Err(Ending::TimeLimit) } else { Ok(largest(a)) });
    assert_eq!(result.doubt, Some(Doubt::ValidityUnknown));
    assert_eq!(result.failure.unwrap().kind, Verdict::TimeLimit);
}

#[test]
fn a_program_that_only_a_warm_start_saves_does_not_pass() {
    let mut setup = Setup::new(1);
    setup.problem.tests = Box::new(Vec::new());
    let result = setup.run(|a, start| Ok(largest(a) + i64::from(start == Start::Cold)));
    assert_eq!((result.verdict, result.went_cold), (Verdict::WrongAnswer, true));
}

#[test]
fn a_given_input_is_the_users_word_for_it() {
    let mut setup = from_statement(&["A has a positive element"]);
    setup.options.inputs = Inputs::Only("2\n-5 -7\n".into());
    let result = setup.run(|a, _| Ok(starts_at_zero(a)));
    assert_eq!(result.verdict, Verdict::WrongAnswer);
    assert_eq!(result.failure.unwrap().case.input, "2\n-5 -7\n");
}
