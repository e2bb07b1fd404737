//! A query that must be one of the earlier values.

use std::collections::HashSet;

use twotone_format::{Format, Size, seeded};

use crate::mistakes::assert_refused;
use crate::parse;
use crate::shrinking::assert_shrinks;

const ROLL_CALL: &str = "N M / name[N] / query[M] / where / 1 <= N, M <= 5000 / \
                         name in [a-z]{2,8} / distinct name / query in name";

fn format(description: &str) -> Format {
    parse(&description.replace(" / ", "\n"))
}

#[track_caller]
fn assert_reads(description: &str, valid: &[&str], invalid: &[&str]) {
    let format = format(description);
    let reads = |text: &&&str| format.read(&text.replace('/', "\n")).is_ok();
    assert_eq!(Vec::from_iter(valid.iter().chain(invalid).filter(reads).copied()), valid);
}

/// The names and the queries of a roll call.
fn lists(text: &str) -> [Vec<&str>; 2] {
    [1, 2].map(|line| text.lines().nth(line).unwrap().split(' ').collect())
}

#[test]
fn a_stray_query_is_pointed_at() {
    let error = format(ROLL_CALL).read("2 2\nann bo\nbo an\n").unwrap_err();
    assert_eq!(error.message(), "query = `an` breaks `query in name`");
    assert_eq!(error.excerpt().map(|excerpt| &*excerpt.marked), Some("a"));
}

#[test]
fn a_query_may_be_a_number_instead() {
    assert_reads(
        &format!("{ROLL_CALL} | 1..N"),
        &["2 3/ann bo/2 ann 1"],
        &["2 1/ann bo/3", "2 1/ann bo/0", "2 1/ann bo/01", "2 1/ann bo/a1"],
    );
}

#[test]
fn only_values_that_come_before_the_query_count() {
    let rules = "where / 1 <= a <= 9 / b in a";
    assert_reads(&format!("2 times: a b / {rules}"), &["1 1/2 1", "1 1/2 2"], &["1 2/2 2"]);
    assert_reads(&format!("(a b)[2] / {rules}"), &["1 1 2 1"], &["1 2 2 2"]);
    assert_reads(&format!("2 times: a / 2 times: b / {rules}"), &["1/2/2/1"], &["1/2/3/1"]);
    assert_reads(
        &format!("2 times: either: /   add a /   find b / {rules}"),
        &["add 4/find 4"],
        &["find 4/add 4"],
    );
}

#[test]
fn each_test_has_its_own_list() {
    assert_reads(
        "2 times: /   a[2] /   b /   where /   b in a / where / 0.0 <= a <= 9",
        &["1.0 2.5/2.5/3.0 4.0/3.0"],
        &["1.0 2.5/2.5/3.0 4.0/2.5"],
    );
}

#[test]
fn mistakes_are_explained() {
    let lists = "a[3] / b[2] / where / 1 <= a <= 9";
    assert_refused(&format!("{lists} / b in aa"), "aa", "unknown name", "earlier list");
    assert_refused("S / where / S in YES | NO", "YES", "unknown name", "\"YES\"");
    assert_refused("S / where / S in a-z", "a-z", "expected a class", "[a-z]");
    assert_refused(&format!("{lists} / a in b"), "b", "too late", "stand before");
    assert_refused(
        &format!("{lists} / b in a / b in [a-z]"),
        "b in a",
        "different types",
        "pattern",
    );
    assert_refused(&format!("{lists} / b in a / b in a | 0"), "b in a | 0", "second list", "one");
    assert_refused(&format!("{lists}.0 / b in a | 0"), "a", "decimals", "whole numbers");
    assert_refused("a b / where / 1 <= a <= 9 / b in a", "a", "does not repeat", "a = b");
    assert_refused("a[2] n c[n] / where / 1 <= a, c <= 9 / n in a", "n", "is a size", "bounds");
    assert_refused(
        "t / t times: /   n a[n] /   b / where / 1 <= t, n, a <= 9 / b in a",
        "b in a",
        "block on line 2",
        "move it",
    );
}

#[test]
fn inputs_at_the_limits_ask_for_the_first_the_last_and_any() {
    let format = format(ROLL_CALL);
    let mut styles = HashSet::new();
    for index in 0..14 {
        let input = format.limit_case(index, &mut seeded(1, 0)).unwrap();
        let text = format.write(&input);
        let [names, queries] = lists(&text);
        if names.len() == 5000 && queries.len() == 5000 {
            assert!(format.reaches_limits(&input));
            styles.insert(match HashSet::<&str>::from_iter(queries.iter().copied()).len() {
                1 if queries[0] == names[0] => "first",
                1 if queries[0] == names[4999] => "last",
                2500.. => "any",
                _ => "other",
            });
        }
    }
    assert!(["first", "last", "any"].iter().all(|style| styles.contains(style)), "{styles:?}");
}

#[test]
fn other_rules_on_queries_are_met_at_the_limits() {
    for (layout, rules) in [
        ("M times: a b", "a, b in name / a != b"),
        ("a[M]", "a in name / distinct a"),
        ("a[M]", "a in name / sorted a"),
    ] {
        let limits = "2 <= N, M <= 2000 / name in [a-z]{2,8} / distinct name";
        let format = format(&format!("N M / name[N] / {layout} / where / {limits} / {rules}"));
        for seed in 0..4 {
            let input = format.generate(Size::Max, &mut seeded(seed, 0)).unwrap();
            assert!(format.write(&input).starts_with("2000 2000\n"), "{rules}");
        }
    }
}

#[test]
fn a_query_shrinks_along_with_its_name() {
    let asks_for_a_later_long_name = |text: &str| {
        let [names, queries] = lists(text);
        queries.iter().any(|query| query.len() > 2 && *query != names[0])
    };
    assert_shrinks(ROLL_CALL, asks_for_a_later_long_name, "2 1/aa aaa/aaa/", 150);
}

#[test]
fn a_number_shrinks_along_with_its_range() {
    let asks_for_a_later_number =
        |text: &str| lists(text)[1].iter().any(|query| query.parse().is_ok_and(|it: u32| it > 1));
    let description = ROLL_CALL.replace("distinct name / ", "") + " | 1..N";
    assert_shrinks(&description, asks_for_a_later_number, "2 1/aa aa/2/", 150);
}
