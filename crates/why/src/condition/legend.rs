//! Says where in the counterexample a name stands, if twotone made that name up.

use twotone_format::{Format, Place, Variable};
use twotone_problem::FormatSource;
use twotone_search::Session;
use twotone_text::{Message, message};

use super::atom::Atom;

pub(super) fn of(
    session: &Session<'_>,
    format: &Format,
    atoms: &[&Atom],
    input: &str,
) -> Option<Message> {
    if !matches!(session.format_source()?, FormatSource::Inferred | FormatSource::Guessed) {
        return None;
    }
    let variables = format.variables();
    let is_named = |id: &usize| atoms.iter().any(|atom| atom.variables.contains(id));
    let entries = (0..variables.len()).filter(is_named).filter_map(|id| {
        let place = describe(&variables[id], format.place(input, id)?);
        Some(message!("{} is {place}", "{}: {place}", variables[id].name))
    });
    let entries = Vec::from_iter(entries);
    let all = Message::joined(&entries, &message!("; ", ", "));
    (!entries.is_empty()).then(|| Message::verbatim(format!("({all})")))
}

fn describe(about: &Variable, Place { line, position, is_alone, is_list }: Place) -> Message {
    let line = if about.depth > usize::from(is_list) {
        message!("each line like line {line}", "{line}번째 줄과 같은 꼴의 각 줄")
    } else {
        message!("line {line}", "{line}번째 줄")
    };
    let nth = ordinal(position);
    match position {
        _ if is_alone => message!("on {line}", "{line}"),
        1 if is_list => message!("the list on {line}", "{line}의 목록"),
        _ if is_list => {
            message!(
                "the list from the {nth} value on {line}",
                "{line}의 {position}번째 값부터의 목록"
            )
        }
        _ => message!("the {nth} value on {line}", "{line}의 {position}번째 값"),
    }
}

fn ordinal(number: usize) -> String {
    let ending = match (number / 10 % 10, number % 10) {
        (1, _) | (_, 0 | 4..) => "th",
        (_, 1) => "st",
        (_, 2) => "nd",
        (_, 3) => "rd",
    };
    format!("{number}{ending}")
}
