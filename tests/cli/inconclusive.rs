//! What the command says when it can neither pass a program nor blame it.

use crate::packages::{prints, sums};
use crate::support::{Workspace, can_run, has_note};

#[test]
fn a_reference_that_does_not_build_leaves_one_sample_and_no_pass() {
    let Some(dir) = sums() else { return };
    dir.write("p/correct_a.py", "def (");
    let done = dir.twotone("test p sevens.py --cases 20 --seed 1").refuses("does not compile");
    done.says("inconclusive after 20 cases, 1 of them compared");
    let report = dir.twotone("test p sevens.py --cases 20 --json").exits(2).json();
    assert!(report["verdict"] == "inconclusive" && report["failure"].is_null(), "{report}");
    assert!(report["error"]["message"].as_str().unwrap().contains("correct_a.py"), "{report}");

    let grades = dir.twotone("grade p sevens.py --cases 20 --json").exits(2).json();
    assert_eq!(grades["programs"][0]["verdict"], "inconclusive", "{grades}");
}

#[test]
fn a_difference_that_nothing_can_judge_is_shown_and_not_tried_first_next_time() {
    let Some(dir) = sums() else { return };
    dir.write("p/metadata.yaml", "isSpecialJudge: true\n");
    for _ in 0..2 {
        let report = dir.twotone("test p sevens.py --json").exits(2).json();
        assert_eq!(report["failure"]["origin"], "generator", "{report}");
        assert!(dir.path(report["failure"]["saved"].as_str().unwrap()).exists());
    }
    let done = dir.twotone("test p sevens.py").exits(2);
    done.says("inconclusive: the outputs differ on case").says("name one with --checker");
    dir.twotone("test p right.py --cases 9").exits(0);
}

#[test]
fn two_programs_that_print_nothing_prove_nothing() {
    let dir = Workspace::new();
    dir.write("n.format", "n\nwhere\n1 <= n <= 9\n").script("silent", "");
    dir.twotone("test n.format silent --reference silent").refuses("both printed nothing");
    dir.script("rarely", "read n; [ $n != 5 ] || echo five");
    dir.twotone("test n.format rarely --reference rarely").exits(0);
}

#[test]
fn a_validator_that_is_left_out_makes_drafted_inputs_doubtful() {
    let Some(dir) = crate::packages::kattis() else { return };
    let validator = "n, *a = map(int, open(0).read().split())\nexit(42 if len(a) == n > 0 else 43)";
    dir.write("k/input_validators/v.py", validator).write("w.py", prints("sum(a) + (n > 2)"));
    assert_eq!(dir.test("k w.py")["verdict"], "wrong-answer");
    dir.sh("rm -r .twotone").exits(0);
    dir.write("k/input_validators/limits.ctd", "INT(1, 2) NEWLINE");
    dir.twotone("test k w.py").exits(2).says("a validator of the problem was left out");
}

#[test]
fn an_input_saved_for_the_last_problem_is_not_held_against_the_next() {
    if !can_run("py") {
        return;
    }
    let (dir, read) = (Workspace::new(), "a, b = map(int, input().split())\n");
    let test = || dir.test(". main.py --generator gen.py --reference brute.py --cases 9");
    dir.write("gen.py", "print(7, 2)")
        .write("main.py", format!("{read}print(a - b)"))
        .write("brute.py", format!("{read}print(a + b)"));
    assert_eq!(test()["failure"]["origin"], "generator");
    assert_eq!(test()["failure"]["origin"], "saved");
    dir.write("gen.py", "print(2, 7)")
        .write("main.py", format!("{read}print(b - a + 1)"))
        .write("brute.py", format!("{read}print(len(range(a, b + 1)))"));
    assert_eq!(test()["verdict"], "pass");
}

#[test]
fn the_headline_of_a_pass_says_what_was_not_reached() {
    let Some(dir) = sums() else { return };
    dir.twotone("test p right.py --cases 9").exits(0).says("in 9 cases, none at the limits (seed");
    dir.sh("rm p/generator_a.py").exits(0);
    dir.twotone("test p right.py").exits(0).says("in 1 case, from the stored tests only (seed");
    assert!(has_note(&dir.test("p right.py"), "stored-tests-only"));
}

#[test]
fn samples_and_a_reference_are_enough_to_search_but_not_to_blame() {
    let Some(dir) = sums() else { return };
    dir.write("test/1.in", "3\n1 2 4\n").write("test/1.out", "7\n");
    let report = dir.twotone("test sevens.py --reference right.py --seed 1 --json").exits(2).json();
    assert!(
        report["verdict"] == "inconclusive" && report["format_source"] == "guessed",
        "{report}"
    );
    assert_eq!(report["failure"]["input"], "1\n7\n");
    dir.sh(report["failure"]["repeat"].as_str().unwrap()).exits(1).says("sevens.py:2");

    let right = dir.twotone("test right.py --reference right.py --cases 40").exits(0);
    right.says("none at the limits").says("a guess from the samples");
}

#[test]
fn a_lone_reference_that_solves_another_problem_blames_nobody() {
    if !can_run("py") {
        return;
    }
    let dir = Workspace::new();
    let each = |value| format!("for _ in range(int(input())): print({value})");
    dir.write("p/generator_a.py", "print('2\\n5\\n6')")
        .write("p/correct_a.py", "print(1000 - int(input()))")
        .write("main.py", each("2 * int(input())"));
    dir.twotone("test p main.py").exits(2).says("reads just the first line");
    dir.write("p/correct_a.py", "print(sum(map(int, open(0))))");
    assert_eq!(dir.test("p main.py")["verdict"], "wrong-answer");
}

#[test]
fn a_lone_reference_whose_infinity_is_too_small_blames_nobody() {
    if !can_run("py") {
        return;
    }
    let dir = Workspace::new();
    dir.write("p/generator_a.py", "import random\nprint(random.choice([3, 50000]))")
        .write("p/correct_a.py", "print(min(10**9 + 7, int(input()) ** 2))")
        .write("main.py", "print(int(input()) ** 2)");
    let report = dir.test("p main.py --cases 40");
    assert_eq!(report["verdict"], "pass");
    assert!(report["notes"].to_string().contains("failure-not-confirmed"), "{report}");

    // A sample shows that the problem itself asks for that number.
    dir.write("p/sample_1.in", "3\n").write("p/sample_1.out", "9\n");
    dir.write("p/sample_2.in", "40000\n").write("p/sample_2.out", "1000000007\n");
    dir.write("main.py", "n = int(input())\nprint(10**9 + 7 if n == 40000 else n * n)");
    assert_eq!(dir.test("p main.py --cases 40")["verdict"], "wrong-answer");
}

#[test]
fn a_timeout_under_cpython_is_in_doubt_only_where_pypy_may_mend_it() {
    if !can_run("py") {
        return;
    }
    let dir = Workspace::new();
    let burns =
        |seconds| format!("import time\nwhile time.process_time() < {seconds}: 0\nprint(1)");
    dir.write("n.format", "n\nwhere\n1 <= n <= 1\n").write("quick.py", "print(1)");
    dir.write("late.py", burns(0.4)).write("endless.py", burns(99.0));
    let verdict = |program, judge| {
        let flags = format!("--reference quick.py --judge {judge} --time-limit 0.25");
        dir.test(&format!("n.format {program} {flags}"))["verdict"].clone()
    };
    assert_eq!(verdict("late.py", "atcoder"), "inconclusive");
    assert_eq!(verdict("late.py", "kattis"), "time-limit");
    assert_eq!(verdict("endless.py", "atcoder"), "time-limit");
}

#[test]
fn pythons_limit_on_digits_holds_neither_on_baekjoon_nor_for_a_reference() {
    if !can_run("py") {
        return;
    }
    let dir = Workspace::new();
    dir.write("n.format", "n\nwhere\n5000 <= n <= 5000\n");
    dir.write("long.py", "print(10 ** int(input()))");
    let verdict = |judge| {
        let flags = format!("--reference long.py --judge {judge}");
        dir.test(&format!("n.format long.py {flags}"))["verdict"].clone()
    };
    assert_eq!([verdict("baekjoon"), verdict("atcoder")], ["pass", "runtime-error"]);
}
