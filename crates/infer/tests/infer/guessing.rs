//! With no validator, a draft is wide, but keeps the rules that the samples all but spell out.

use crate::{compile, guess};

#[track_caller]
fn assert_guess(samples: &[&str], allowed: &[&str], refused: &[&str]) {
    let draft = guess(samples).unwrap();
    let format = compile(&draft);
    for input in allowed {
        assert!(format.read(input).is_ok(), "{input:?} is refused by\n{draft}");
    }
    for input in refused {
        assert!(format.read(input).is_err(), "{input:?} is allowed by\n{draft}");
    }
}

#[test]
fn one_sample_gives_a_list_no_rule() {
    assert_guess(&["6\n1 2 3 4 5 6\n"], &["3\n90 90 7\n", "1\n1\n"], &[]);
}

#[test]
fn values_that_differ_by_chance_may_repeat() {
    assert_guess(&["3\n1 9 4\n", "4\n7 2 8 5\n"], &["2\n1 1\n"], &[]);
}

#[test]
fn the_number_of_tests_bounds_nothing() {
    assert_guess(&["3\n2\n1 3\n3\n2 2 1\n1\n3\n"], &["1\n4\n50 9 9 2\n"], &[]);
}

#[test]
fn a_lone_one_that_may_count_tests_stays() {
    assert_guess(&["1\n3\n4 5 6\n"], &["1\n2\n80 1\n"], &["2\n3\n4 5 6\n"]);
}

#[test]
fn permutations_stay_permutations() {
    assert_guess(&["4\n2 4 1 3\n", "5\n5 1 4 2 3\n"], &["2\n2 1\n"], &["2\n1 1\n", "2\n1 3\n"]);
}

#[test]
fn long_sorted_lists_stay_sorted() {
    let samples = ["8\n1 2 3 5 8 13 21 34\n", "6\n4 9 9 25 36 49\n"];
    assert_guess(&samples, &["3\n2 2 70\n"], &["2\n2 1\n"]);
}

#[test]
fn a_tree_stays_a_tree() {
    assert_guess(&["5\n1 2\n3 2\n2 4\n5 4\n"], &["3\n3 1\n1 2\n"], &["3\n1 2\n2 1\n", "2\n1 3\n"]);
}

#[test]
fn ranges_stay_within_their_list() {
    let samples = ["5 3\n70 12 9 31 8\n1 3\n2 5\n4 4\n"];
    assert_guess(&samples, &["1 2\n99\n1 1\n1 1\n"], &["2 1\n5 5\n2 1\n", "2 1\n5 5\n1 3\n"]);
}

#[test]
fn a_maze_keeps_its_one_start() {
    assert_guess(&["3 4\nS..#\n.#..\n..#G\n"], &["1 2\nGS\n"], &["1 3\nSSG\n", "1 3\nSGx\n"]);
}
