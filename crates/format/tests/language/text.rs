//! The shrinker that needs no format.

use std::collections::HashSet;

use twotone_format::{ShrinkOutcome, shrink_text};

use crate::parse;

/// Shrinks while the input is valid and holds 77, and checks that no candidate comes twice.
fn shrunk(description: &str, text: &str) -> String {
    let format = parse(description);
    let mut seen = HashSet::new();
    shrink_text(text, &mut |candidate| {
        assert!(seen.insert(candidate.to_owned()), "{candidate:?} came twice");
        let fails = format.read(candidate).is_ok() && candidate.contains("77");
        if fails { ShrinkOutcome::Fails } else { ShrinkOutcome::Passes }
    })
}

#[test]
fn a_list_shrinks_with_its_count() {
    let list = "k n\na[n]\nwhere\n1 <= k, n <= 10^4\n0 <= a <= 99";
    let text = format!("900 5001\n{}77{}\n", "1 ".repeat(3000), " 2".repeat(2000));
    assert_eq!(shrunk(list, &text), "900 1\n77\n");
}

#[test]
fn rows_shrink_with_their_count() {
    let rows = "n m\nm times: u v\nwhere\n1 <= n, m, u, v <= 99";
    assert_eq!(shrunk(rows, "9 5\n1 2\n3 4\n77 6\n7 8\n9 1\n"), "9 1\n77 6\n");
}

#[test]
fn whole_tests_are_deleted() {
    let tests = "t\nt times:\n  n\n  a[n]\nwhere\n1 <= t, n, a <= 99";
    assert_eq!(shrunk(tests, "3\n2\n5 6\n3\n4 77 4\n1\n8\n"), "1\n1\n77\n");
}

#[test]
fn lines_with_no_count_are_deleted() {
    let lines = "until EOF: word\nwhere\nword in [a-z7]{1,9}";
    assert_eq!(shrunk(lines, "ab\ncd\nx77\nef\n"), "x77\n");
}

#[test]
fn a_stop_keeps_the_last_failure() {
    let mut answers =
        [ShrinkOutcome::Passes, ShrinkOutcome::Fails, ShrinkOutcome::Stop].into_iter();
    let mut candidates = Vec::new();
    let result = shrink_text("a\nb\nc\nd\ne\nf\n", &mut |candidate| {
        candidates.push(candidate.to_owned());
        answers.next().expect("a candidate after the stop")
    });
    assert_eq!(result, candidates[1]);
}

#[test]
fn an_input_that_cannot_shrink_keeps_its_bytes() {
    assert_eq!(shrink_text("1  2 \r\n3", &mut |_| ShrinkOutcome::Passes), "1  2 \r\n3");
}
