//! A pass has evidence behind it, a failure is never lost, and the right party is blamed.

use crate::own_problems::doubling;
use crate::support::{Workspace, can_run, has_note};

/// Doubles its input, with `extra` before it prints.
fn doubler(extra: &str) -> String {
    let read = r#"int main() { int n; if (scanf("%d", &n) != 1) return 1;"#;
    format!(
        "#include <stdio.h>\n#include <stdlib.h>\n{read}\n{extra}\nprintf(\"%d\\n\", 2 * n); }}\n"
    )
}

#[test]
fn a_reference_that_never_answers_gives_no_pass() {
    let dir = doubling();
    dir.script("p/right", "while :; do :; done");
    dir.twotone("test p wrong --cases 1").refuses("no answer was compared");
}

#[test]
fn cases_without_an_answer_are_counted_apart() {
    let dir = doubling();
    dir.script("p/right", "read n; while [ $n = 1000 ]; do :; done; echo $n");
    let report = dir.script("mine", "cat").test("p mine --cases 30");
    assert_eq!((&report["verdict"], &report["cases_uncompared"]), (&"pass".into(), &1.into()));
    assert!(has_note(&report, "cases-not-compared"));
}

#[test]
fn a_checker_judges_without_a_reference_if_it_can() {
    let dir = doubling();
    dir.script("checker", r#"[ $(cat "$2") = $((2 * $(cat "$1"))) ]"#);
    assert_eq!(dir.test("p/input.format wrong --checker checker")["failure"]["input"], "10\n");

    dir.script("checker", r#"cmp -s "$2" "$3""#).write("s/1.in", "4\n").write("s/1.ans", "8\n");
    let report = dir.test("p/input.format wrong --checker checker --samples s --cases 20");
    assert!(
        report["verdict"] == "pass" && has_note(&report, "checker-needs-reference"),
        "{report}"
    );
}

#[test]
fn each_comparison_forgives_what_it_says() {
    let dir = doubling();
    dir.script("p/right", r"printf '  a b\nYes\n'");
    for (printed, flags, verdict) in [
        (r"a b\nYes", "--compare lines", "wrong-answer"),
        (r"  a b \r\nYes\n\n", "--compare lines", "pass"),
        (r"a b\nYes", "--judge baekjoon", "wrong-answer"),
        ("a b Yes", "", "wrong-answer"),
        ("a b Yes", "--compare tokens", "pass"),
        ("a b Yes", "--judge codeforces", "pass"),
        (r"a b\nYES", "--judge atcoder", "wrong-answer"),
        (r"a b\nYES", "--judge kattis", "pass"),
        (r"a b\nYES", "--ignore-case", "pass"),
    ] {
        let report = dir
            .script("mine", &format!("printf '{printed}'"))
            .test(&format!("p mine --cases 1 --no-shrink {flags}"));
        assert_eq!(report["verdict"], verdict, "{printed} {flags}");
    }
    assert!(has_note(
        &dir.script("mine", r"printf 'a b\nYes'").test("p mine --cases 1"),
        "spacing-differs"
    ));
}

#[test]
fn a_judge_has_its_macros_and_its_extra_time() {
    let dir = doubling();
    if can_run("c") {
        dir.write("mine.c", doubler("#if !BOJ || !ONLINE_JUDGE\nn++;\n#endif"));
        assert_eq!(dir.test("p mine.c --cases 2 --judge baekjoon")["verdict"], "pass");
        assert_eq!(dir.test("p mine.c --cases 2 --judge atcoder")["verdict"], "wrong-answer");
    }
    if can_run("py") {
        dir.write("mine.py", "print(2 * int(input()))");
        for (flags, seconds) in
            [("--judge baekjoon", 8.0), ("--judge codeforces", 2.0), ("--no-extra-time", 2.0)]
        {
            assert_eq!(dir.test(&format!("p mine.py --cases 1 {flags}"))["time_limit"], seconds);
        }
    }
}

#[test]
fn a_generator_that_ignores_its_seed_is_noted() {
    let dir = doubling();
    let report = dir.script("same", "echo 5").test(". wrong --reference p/right --generator same");
    assert!(report["cases"] == 1 && has_note(&report, "generator-repeats"), "{report}");
}

#[test]
fn a_sanitizers_report_fails_and_a_leak_does_not() {
    if can_run("c") {
        let dir = doubling();
        dir.write("overflow.c", doubler("volatile int big = 2147483647; big += n;"))
            .write("leak.c", doubler("void *volatile lost = malloc(n); lost = 0;"))
            .write("heap.c", doubler("volatile char *a = malloc(n); a[n] = 0;"));
        assert_eq!(
            dir.test("p overflow.c --flags=-fsanitize=undefined")["verdict"],
            "runtime-error"
        );
        assert_eq!(dir.test("p leak.c --flags=-fsanitize=address --cases 3")["verdict"], "pass");
        dir.twotone("test p heap.c --sanitize --no-shrink --why off")
            .exits(1)
            .says("heap-buffer-overflow");
    }
}

#[test]
fn a_refused_allocation_is_the_memory_limit() {
    let dir = doubling();
    for (name, source) in [
        ("mine.cpp", doubler("char *volatile huge = new char[1LL << 46]; n += huge[n];")),
        ("mine.py", "bytearray(1 << 46)".into()),
        ("mine.rs", "fn main() { std::hint::black_box(vec![1_u8; 1 << 46]); }".into()),
    ] {
        if can_run(&name[5..]) {
            let report = dir.write(name, source).test(&format!("p {name} --no-shrink"));
            assert_eq!(report["verdict"], "memory-limit", "{report}");
        }
    }
}

#[test]
fn a_warm_python_has_no_module_that_a_cold_one_lacks() {
    if can_run("py") {
        let dir = doubling();
        dir.write("mine.py", "import json\nn = int(input())\nif n == 3: json.tool\nprint(2 * n)")
            .write("abc.in", "import collections\nn = int(input())\nif n == 3: collections.abc.Set\nprint(2 * n)");
        assert_eq!(dir.test("p mine.py")["failure"]["input"], "3\n");
        // Whether `collections` brings `abc` depends on the version, so a fresh process decides.
        let crashes = dir.sh("mv abc.in mine.py; rm -r .twotone; echo 3 | python3 -S mine.py").code
            != Some(0);
        assert_eq!(
            dir.test("p mine.py --cases 20")["verdict"],
            dir.test("p mine.py --cases 20 --cold")["verdict"]
        );
        assert!(crashes || dir.test("p mine.py --cases 20")["verdict"] == "pass");
    }
}

#[test]
fn an_edited_header_is_seen_wherever_it_is_found() {
    if can_run("c") {
        let dir = doubling();
        dir.write("mine.c", format!("#include <delta.h>\n{}", doubler("n += DELTA;")));
        for (before, after) in [
            ("", r#"--flags "-isystem '$(echo "$PWD" | sed "s/'/'\\\\''/g")/inc'""#),
            (r#"C_INCLUDE_PATH="$PWD/inc""#, ""),
        ] {
            for (delta, code) in [(0, 0), (1, 1)] {
                dir.write("inc/delta.h", format!("#define DELTA {delta}\n"));
                dir.sh(&format!("{before} twotone test p mine.c --cases 2 --why off {after}"))
                    .exits(code);
            }
        }
    }
}

#[test]
fn extensions_match_in_any_case_and_macos_leftovers_are_no_samples() {
    let dir = doubling();
    dir.write("s/1.in", "1\n").write("s/1.out", "2\n").write("s/._1.in", b"\0\x05\x16\x07");
    dir.write("s/2.IN", "10\n")
        .write("s/2.OUT", "20\n")
        .write("N.FORMAT", dir.read("p/input.format"));
    assert_eq!(dir.test(". wrong --samples s")["failure"]["input"], "10\n");
    dir.twotone("gen N.FORMAT").exits(0);
}

#[test]
fn a_validator_that_crashes_is_broken_and_one_that_asserts_rejects() {
    let dir = doubling();
    dir.script("validator", "read n; [ $n != 2 ] || kill -SEGV $$");
    dir.twotone("test p wrong --validator validator").refuses("killed by SIGSEGV");
    dir.script("validator", "read n; [ $n != 10 ] || kill -ABRT $$");
    assert_eq!(dir.test("p wrong --validator validator")["failure"]["input"], "11\n");
}

#[test]
fn a_failure_that_is_seen_once_is_flaky() {
    if can_run("py") {
        let dir = doubling();
        let once = "mark = __file__ + '.mark'\nonce = n == 3 and not os.path.exists(mark)\nif once: open(mark, 'w')";
        dir.write("mine.py", format!("import os\nn = int(input())\n{once}\nprint(2 * n + once)"));
        let report = dir.test("p mine.py --jobs 1");
        assert_eq!(
            (&report["verdict"], &report["failure"]["input"]),
            (&"flaky".into(), &"3\n".into())
        );
    }
}

#[test]
fn a_reference_that_crashes_while_shrinking_loses_nothing() {
    let dir = doubling();
    dir.script("p/right", "read n; [ $n -ge 500 ] || exit 9; echo $((2 * n))").write("in", "900\n");
    let report = dir.test("p wrong --input in");
    assert_eq!(report["failure"]["input"], dir.read(report["failure"]["saved"].as_str().unwrap()));
    assert!(report["verdict"] == "wrong-answer" && has_note(&report, "shrinking-stopped"));
}

#[test]
fn what_explains_a_crash_is_shown_in_every_language() {
    let dir = doubling();
    let java = "class Main { public static void main(String[] a) { new Thread(() -> a[7].length()).start(); } }";
    for (name, source, shown) in [
        ("a.py", "import threading\nthreading.Thread(target=lambda: [][1]).start()", "IndexError"),
        ("b.py", "print('so far')\n1 / 0", "so far"),
        ("a.java", java, "ArrayIndexOutOfBoundsException"),
        ("a.js", "const f = () => 1 + f(); f()", "RangeError: Maximum call stack"),
    ] {
        if can_run(&name[2..]) {
            dir.write(name, source)
                .twotone(&format!("test p {name} --no-shrink --why off"))
                .exits(1)
                .says(shown);
        }
    }
}

#[test]
fn a_partial_score_is_a_wrong_answer_and_kattis_codes_get_a_hint() {
    let dir = doubling();
    let test = "test p wrong --checker checker --no-shrink";
    for (code, shown) in
        [(7, "partial score. points 0.5"), (16, "partial score."), (80, "partial score 30")]
    {
        dir.script(
            "checker",
            &format!(r#"cmp -s "$2" "$3" || {{ echo points 0.5 >&2; exit {code}; }}"#),
        );
        dir.twotone(test).exits(1).says(shown);
    }
    dir.script("checker", "exit 42").twotone(test).refuses("Kattis's convention");
}

#[test]
fn decoding_changes_no_character_of_a_source() {
    if can_run("py") {
        let dir = doubling();
        // In CP949: an ideographic space, and a comment.
        dir.write(
            "mine.py",
            b"print(2 * int(input()) + ord('\xa1\xa1') - 0x3000)  # \xb0\xf8\xb9\xe9\r\n",
        );
        assert_eq!(dir.test("p mine.py --cases 2")["verdict"], "pass");
    }
}

#[test]
fn clang_builds_what_gcc_does_and_warns_of_no_flag() {
    if can_run("clang") {
        let dir = doubling();
        dir.write("mine.c", doubler("")).write("mine.cpp", doubler(""));
        for program in ["mine.c --tool clang", "mine.cpp --tool clang++"] {
            let report = dir.test(&format!("p {program} --flags=-Werror --cases 5"));
            assert_eq!(report["verdict"], "pass", "{report}");
        }
    }
}

#[test]
fn the_repeated_command_works_for_a_name_that_starts_with_a_dash() {
    let dir = doubling();
    dir.sh("mv wrong ./-dash").exits(0);
    let shown = dir.twotone("test p --why off -- -dash").exits(1).out;
    dir.sh(shown.lines().last().unwrap()).exits(1).says("on the given input");
}

#[test]
fn strict_validation_takes_the_bytes_as_they_are() {
    let dir = Workspace::new();
    dir.write("a.format", "n\na[n]\nwhere\n1 <= n, a <= 9\n");
    dir.feed("validate a.format --strict", "2\n1 2\n").exits(0);
    for loose in
        ["2\r\n1 2\r\n", "2\n1  2\n", "2\n1 2", "2\n1 2 \n", "2\n1 2\n\n", "\u{feff}2\n1 2\n"]
    {
        dir.feed("validate a.format", loose).exits(0);
        dir.feed("validate a.format --strict", loose).exits(1).says("line ");
    }
}

#[test]
fn a_timeout_does_not_end_the_search_for_a_wrong_answer() {
    let dir = doubling();
    dir.write("p/input.format", "n\na[n]\nwhere\n1 <= n <= 999\n0 <= a <= 9\n")
        .script("p/right", "head -n 1");
    dir.write("p/samples/1.in", format!("200\n{}\n", "0 ".repeat(200)))
        .write("p/samples/1.ans", "200\n");
    dir.script("mine", "read n; while [ $n -ge 200 ]; do :; done; echo $((n + (n == 2)))");
    let report = dir.test("p mine --time-limit 0.2");
    assert!(
        report["failure"]["input"] == "2\n0 0\n" && has_note(&report, "also-too-slow"),
        "{report}"
    );
}

#[test]
fn a_constant_of_the_program_is_tried() {
    let dir = doubling();
    dir.write("p/input.format", "n\nwhere\n1 <= n <= 10^9\n");
    dir.script("mine", "read n; echo $((2 * n + (n == 731904622)))");
    assert_eq!(dir.test("p mine --cases 3000")["failure"]["input"], "731904622\n");
}

#[test]
fn limits_that_are_not_reached_are_noted() {
    let dir = doubling();
    dir.write("p/input.format", "n\na[n]\nwhere\n1 <= n <= 999\n0 <= a <= 9\n")
        .script("p/right", "head -n 1");
    dir.script("validator", "read n; [ $n -lt 9 ]");
    assert!(has_note(
        &dir.test("p p/right --validator validator --cases 30"),
        "limits-not-reached"
    ));
    assert!(!has_note(&dir.test("p p/right --cases 30"), "limits-not-reached"));
    dir.write("p/input.format", "n\nwhere\n1 <= n <= 3\n");
    assert!(!has_note(&dir.test("p p/right"), "limits-not-reached"));
}
