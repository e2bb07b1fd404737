//! Which outputs count as the same, and what is said of the others.

use twotone_problem::{Comparison, Spacing, Tolerance};
use twotone_text::Lang;

fn reason(output: &str, expected: &str) -> Option<String> {
    Comparison::default().difference(output, expected, Lang::En).map(|difference| difference.reason)
}

#[test]
fn what_a_judge_ignores_is_ignored() {
    for output in ["1 2\n3", "1 2 \r\n3 \r\n\r\n", " 1\t 2\n3\n"] {
        assert_eq!(reason(output, "1 2\n3\n"), None, "{output:?}");
    }
}

#[test]
fn each_kind_of_difference_is_named() {
    for (output, words) in [
        ("1 2\n4", "Line 2: expected `3`, found `4`."),
        ("1 2 0\n3", "Line 1: expected the line to end, found `0`."),
        ("1 2\n3\n\n0", "Line 4: expected the output to end, found `0`."),
        ("1\n3", "Line 1: expected `2`, but the line ended."),
        ("1 2", "Line 2: expected `3`, but the output ended."),
        ("\n", "Nothing was printed."),
        ("\n1 2\n3", "Only the spacing differs, from line 1 on"),
        ("12\n3", "Only the spacing differs"),
        ("1 2\n\x1b[2J", "found `\\x1b[2J`"),
    ] {
        let reason = reason(output, "1 2\n3\n").unwrap();
        assert!(reason.contains(words), "{output:?}: {reason}");
    }
}

#[test]
fn a_missing_setting_is_suggested() {
    let advice = |output, expected| {
        let comparison = Comparison { suggests_settings: true, ..Comparison::default() };
        let reason = comparison.difference(output, expected, Lang::En).unwrap().reason;
        reason.split_once("--").map(|(_, flag)| flag.to_owned())
    };
    assert_eq!(advice("1 3 2", "1 2 3").as_deref(), Some("checker."));
    assert_eq!(advice("0.33333", "0.3333333").as_deref(), Some("tolerance."));
    assert_eq!(
        [advice("1\n2", "1 2"), advice("100001", "100000"), advice("0.4", "0.3")],
        [None, None, None]
    );
}

#[test]
fn a_tolerance_is_absolute_or_relative() {
    let comparison = Comparison { tolerance: Tolerance::both(1e-6), ..Comparison::default() };
    let passes = |output, expected| comparison.difference(output, expected, Lang::En).is_none();
    assert!(passes("0.000001", "0") && passes("1000000900", "1e9") && passes("-0.0", "0.0"));
    assert!(passes("0.500001", "0.5"));
    assert!(!passes("0.000002", "0") && !passes("1000001100", "1e9"));
    assert!(!passes("nan", "0") && !passes("inf", "1e308") && !passes("yes", "YES"));
}

#[test]
fn each_rule_forgives_its_own_spacing() {
    use Spacing::{Baekjoon, Exact, Lines, Tokens, Words};
    for (output, forgiven_by) in [
        (" #\n# #\n\n", &[Words, Lines, Tokens, Baekjoon, Exact][..]),
        (" # \r\n# #", &[Words, Lines, Tokens, Baekjoon]),
        ("#\n# #", &[Words, Tokens]),
        (" #\n#  #", &[Words, Tokens]),
        (" # # #", &[Tokens, Baekjoon]),
        (" #\n#\t#", &[Words, Tokens]),
        (" #\t# #", &[Tokens]),
        (" #\n# \n#", &[Tokens]),
        (" # \n#\n#", &[Tokens]),
        (" #\n\n# #", &[Tokens]),
        (" #\n##", &[]),
    ] {
        for spacing in [Words, Lines, Tokens, Baekjoon, Exact] {
            let difference = Comparison { spacing, ..Comparison::default() }.difference(
                output,
                " #\n# #\n",
                Lang::En,
            );
            assert_eq!(
                difference.is_none(),
                forgiven_by.contains(&spacing),
                "{output:?} {spacing:?}"
            );
        }
    }
}

#[test]
fn each_text_has_its_own_place_when_line_breaks_are_free() {
    let comparison =
        Comparison { spacing: Spacing::Tokens, ignores_case: true, ..Comparison::default() };
    let difference = comparison.difference("yes 1 3", "YES\n1\n2\n", Lang::En).unwrap();
    assert_eq!((difference.place, difference.answer_place), (Some((0, 2)), Some((2, 0))));
}

#[test]
fn the_reason_never_names_a_line_that_is_the_same_in_both() {
    let longer = |texts: &Vec<String>| {
        let each =
            texts.iter().flat_map(|text| ["1", "2", " ", "\n"].map(|it| format!("{text}{it}")));
        Some(each.collect())
    };
    let texts: Vec<_> =
        std::iter::successors(Some(vec![String::new()]), longer).take(6).flatten().collect();
    for spacing in [Spacing::Words, Spacing::Lines, Spacing::Tokens, Spacing::Baekjoon] {
        let comparison = Comparison { spacing, ..Comparison::default() };
        for answer in ["1 2\n1", "1\n2\n2", "1\n\n2", "1\n1 1", "2"] {
            for output in &texts {
                let Some(difference) = comparison.difference(output, answer, Lang::En) else {
                    continue;
                };
                let (line, _) = difference.place.unwrap();
                let [ours, theirs] =
                    [output, answer].map(|it| it.trim_end().lines().nth(line).map(str::trim_end));
                assert_ne!(
                    ours, theirs,
                    "{spacing:?} {output:?} {answer:?}: {}",
                    difference.reason
                );
            }
        }
    }
}

#[test]
fn under_baekjoons_rule_the_reason_is_the_first_real_difference() {
    let comparison = Comparison { spacing: Spacing::Baekjoon, ..Comparison::default() };
    for (output, answer, reason) in [
        ("1 2\n1 2 3", "1 2 3\n1 2 3", "Line 1: expected `3`, but the line ended."),
        ("1 2\n3 4", "1 2 3\n3 4", "Line 1: expected `3`, but the line ended."),
        ("1 2 4", "1\n2\n3", "Line 1: expected `3`, found `4`."),
    ] {
        assert_eq!(comparison.difference(output, answer, Lang::En).unwrap().reason, reason);
    }
}

#[test]
fn long_tokens_are_quoted_where_they_differ() {
    let [output, answer] = ["1", "2"].map(|end| "0".repeat(50) + end);
    let difference = Comparison::default().difference(&output, &answer, Lang::En).unwrap();
    assert_eq!(difference.reason, "Line 1: expected `...00000000002`, found `...00000000001`.");
}
