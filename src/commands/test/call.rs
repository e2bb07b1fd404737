//! The input and the outputs of a function, as a call and its results.

use twotone_call::{Signature, Site};
use twotone_run::Counterexample;
use twotone_search::Verdict;

use crate::draw::{Listing, Screen};

/// A longer call is shown with one argument a line.
const MAX_CALL_CHARS: usize = 72;

pub(super) fn draw(screen: &mut Screen, signature: &Signature, seen: &Counterexample) {
    let (lang, call) = (screen.lang, written(signature, &seen.input));
    let expected = seen.expected.as_ref().map(|it| Listing::new(lang.pick("expected", "정답"), it));
    let yours = Listing::new(lang.pick("yours", "내 답"), &seen.output);
    let results = match seen.kind {
        Verdict::WrongAnswer => Vec::from_iter(expected.into_iter().chain([yours])),
        Verdict::RuntimeError => Vec::from_iter(expected),
        _ => Vec::new(),
    };
    screen.input_and_outputs(Listing::new(lang.pick("input", "입력"), &call), &results);
}

/// Each site's own way to show an example. Every value can be pasted into its box for a test.
fn written(signature: &Signature, input: &str) -> String {
    let named = signature.parameters.iter().zip(input.lines());
    let named = Vec::from_iter(named.map(|(it, value)| format!("{} = {value}", it.name)));
    let call = match signature.site {
        Site::Programmers => format!("solution({})", Vec::from_iter(input.lines()).join(", ")),
        Site::LeetCode => named.join(", "),
    };
    if call.chars().count() <= MAX_CALL_CHARS { call } else { named.join("\n") }
}
