//! `test` on the built-in problems: each verdict, and what is saved.

use crate::support::{Workspace, names_in};

/// Passes the examples of `balance`, the first of which has the row `BWWB`, and little else.
pub(crate) const SAMPLES_ONLY: &str = "grep -c '^BWWB$' | sed 's/[2-9]/1/'";

#[test]
fn a_failure_is_saved_tried_first_and_repeated_by_the_printed_command() {
    let dir = Workspace::new();
    dir.script("내 풀이/it's mine", SAMPLES_ONLY);
    let report = dir.twotone(r#"test balance "내 풀이/it's mine" --seed 1"#).exits(1);
    let report = report.says("wrong answer on case").says("input expected yours 2 1 0 BW");
    let saved = names_in(dir.path("내 풀이/.twotone/it's mine/balance"));
    assert_eq!(saved.iter().filter(|name| name.ends_with(".in")).count(), 1);

    dir.sh(report.out.lines().last().unwrap()).exits(1).says("on the given input");
    let again = dir.twotone(r#"test 18156 "내 풀이/it's mine" --json"#).exits(1).json();
    assert_eq!((&again["cases"], &again["failure"]["origin"]), (&1.into(), &"saved".into()));
}

#[test]
fn a_pass_claims_no_more_than_it_knows() {
    let dir = Workspace::new();
    let done = dir.twotone("test xor --run 'twotone solve xor' --cases 30 --seed 5").exits(0);
    assert!(!done.says("no failure found in 30 cases (seed 5)").out.contains("correct"));
    assert_eq!(names_in(dir.path("")), [""; 0]);
}

#[test]
fn each_way_of_failing_has_its_verdict() {
    let dir = Workspace::new();
    for (lines, flags, verdict, words) in [
        ("echo oops >&2; exit 3", "", "runtime-error", "exited with code 3. standard error oops"),
        ("kill -SEGV $$", "", "runtime-error", "killed by SIGSEGV"),
        ("while :; do :; done", "--time-limit 0.05", "time-limit", "also when run alone"),
        ("exec sleep 60", "--time-limit 0.05", "time-limit", "slept or waited"),
        (
            "x=1; while :; do x=$x$x; done",
            "--memory-limit 16 --time-limit 30",
            "memory-limit",
            "ran out of memory",
        ),
        ("exec yes", "--time-limit 30", "output-limit", "stopped after printing"),
        (
            "echo >> \"$0.log\"; echo $(($(wc -l < \"$0.log\") % 2 + 1))",
            "",
            "flaky",
            "ended differently",
        ),
        ("exec >&-", "", "wrong-answer", "Nothing was printed"),
    ] {
        let command = format!("test balance mine --input in --no-shrink {flags}");
        dir.script("mine", lines).write("in", "2\nBW\nWB\n");
        assert_eq!(dir.twotone(&format!("{command} --json")).exits(1).json()["verdict"], verdict);
        dir.twotone(&command).exits(1).says(words);
    }
}

#[test]
fn a_program_that_does_not_build_is_at_fault_and_a_missing_compiler_is_not() {
    let dir = Workspace::new();
    dir.write("mine.rs", "fn main() { missing() }");
    dir.twotone("test xor mine.rs").exits(1).says("compile error").says("`missing`");
    dir.twotone("test xor mine.rs --tool no-such-rustc").refuses("no-such-rustc");
    dir.twotone("test xor absent.rs").refuses("absent.rs");
    dir.write("in", "501 1\n").twotone("test xor mine.rs --input in").refuses("n, m <= 500");
}

#[test]
fn what_a_program_prints_stays_text() {
    let dir = Workspace::new();
    dir.script("mine", r"printf '\033]0;x\007\302\233\377'; printf '\033[2J' >&2; exit $CODE");
    for (code, flag) in [(0, ""), (1, ""), (0, "--json"), (1, "--json")] {
        let out = dir.sh(&format!("CODE={code} twotone test balance mine {flag}")).exits(1).out;
        assert!(!out.contains(|c: char| c.is_control() && c != '\n'), "{out:?}");
        assert!(out.contains("\\x1b") || out.contains("\\u001b"), "{out}");
    }
}

#[test]
fn the_report_comes_in_korean() {
    let dir = Workspace::new();
    dir.copy_in("examples/solutions/flip/x-and-y-swapped.rs");
    let done = dir.twotone("test flip x-and-y-swapped.rs --lang ko --why off").exits(1);
    done.says("틀렸습니다").says("첫 번째는 1행 3열").says("x와 y가 뒤바뀌었습니다");
}
