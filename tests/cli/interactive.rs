//! Interactive problems.

use serde_json::json;

use crate::support::{Workspace, can_run};

/// Says the hidden number, and wants it back doubled.
const INTERACTOR: &str = r#"n=$(cat "$1"); echo $n; read said || exit 2; echo "$said" > "$2"; [ "$said" = $((2 * n)) ] || { echo not twice >&2; exit 1; }"#;

fn echoing() -> Workspace {
    let dir = Workspace::new();
    dir.write("p/input.format", "n\nwhere\n1 <= n <= 1000\n")
        .write("p/problem.toml", "interactor = 'judge'\n");
    dir.script("p/judge", INTERACTOR).script("right", "read n; echo $((2 * n))");
    dir.script("wrong", "read n; echo $((2 * n + (n >= 10)))");
    dir
}

#[test]
fn the_hidden_input_is_shrunk_and_the_transcript_shown() {
    let dir = echoing();
    let report = dir.test("p right --cases 20");
    assert_eq!((&report["verdict"], &report["notes"]), (&"pass".into(), &json!([])));
    let transcript =
        json!([{"from": "interactor", "text": "10\n"}, {"from": "program", "text": "21\n"}]);
    assert_eq!(dir.test("p wrong")["failure"]["transcript"], transcript);
    dir.twotone("test p wrong")
        .exits(1)
        .says("10 judge: 10 you: 21")
        .says("The interactor says: not twice");
}

#[test]
fn whichever_side_fails_first_decides() {
    let dir = echoing();
    for (lines, verdict) in [
        ("exit 9", "runtime-error"),
        ("exit 0", "wrong-answer"),
        ("echo 0; cat; exit 9", "wrong-answer"),
        ("echo 0; while :; do :; done", "wrong-answer"),
        ("read n; echo $((2 * n)); cat; exit 9", "runtime-error"),
        ("while :; do :; done", "time-limit"),
    ] {
        let report = dir
            .script("mine", lines)
            .write("in", "4\n")
            .test("p mine --input in --no-shrink --time-limit 0.3");
        assert_eq!(report["verdict"], verdict, "{lines}");
    }
}

#[test]
fn two_sides_that_wait_get_a_hint_and_a_busy_interactor_costs_the_program_nothing() {
    let dir = echoing();
    dir.script("mine", "read n; read more").write("in", "4\n");
    dir.twotone("test p mine --input in --time-limit 0.1")
        .exits(1)
        .says("time limit")
        .says("Flush the output");
    let report = dir.twotone("test p mine --input in --time-limit 0.1 --json").json();
    assert_eq!(report["failure"]["hint"], "missing-flush");
    dir.script("p/judge", &format!("timeout 1 sh -c 'while :; do :; done'; {INTERACTOR}"));
    dir.twotone("test p right --input in --time-limit 0.1").exits(0);
}

#[test]
fn an_interactor_that_breaks_is_never_the_programs_fault() {
    let dir = echoing();
    dir.script("p/judge", "exit 3")
        .twotone("test p right")
        .refuses("the interactor `p/judge` exited with code 3");
    dir.script("p/judge", "kill -SEGV $$").twotone("test p right").refuses("killed by SIGSEGV");
    dir.script("p/judge", "exit 1")
        .twotone("test p right")
        .refuses("before the program had said anything");
    dir.script("p/judge", "echo 1; read said; exit 1")
        .twotone("test p right --reference right")
        .refuses("refuses the reference");
}

#[test]
fn an_exception_in_the_interactor_counts_only_if_the_program_caused_it() {
    if can_run("py") {
        let dir = echoing();
        let start =
            "import sys\nn = int(open(sys.argv[1]).read())\nprint(n)\nsaid = int(input())\n";
        for bug in ["exit(said != 2 * m)", "[n][said]", "int('n = %d' % n)"] {
            let command = "test p right --interactor judge.py --cases 2";
            dir.write("judge.py", format!("{start}{bug}")).twotone(command).exits(2);
        }
        dir.write("judge.py", format!("{start}assert said == 2 * n"));
        for lines in ["read n; echo many", "read n", "read n; echo 0"] {
            let report = dir.script("mine", lines).test("p mine --interactor judge.py --no-shrink");
            assert_eq!(report["verdict"], "wrong-answer", "{lines}");
        }
        dir.write("judge.py", "print(1)\nmark, said = input().split()");
        for lines in ["read n; echo 2", "read n; echo ! 2 3"] {
            let report = dir.script("mine", lines).test("p mine --interactor judge.py --no-shrink");
            assert_eq!(report["verdict"], "wrong-answer", "{lines}");
        }
    }
}

#[test]
fn an_interactors_sleep_is_not_the_programs() {
    let dir = echoing();
    dir.write("in", "4\n");
    for pause in ["sleep 0.9", "sleep 1.7"] {
        dir.script("p/judge", &format!("{pause}; {INTERACTOR}"));
        dir.twotone("test p right --input in --time-limit 0.1").exits(0);
    }
    dir.script("p/judge", "sleep 1000")
        .twotone("test p right --input in")
        .refuses("stopped answering");
}

#[test]
fn an_interactor_may_say_a_megabyte_before_it_listens() {
    let dir = echoing();
    dir.script(
        "p/judge",
        r#"seq 150000; [ "$(head -n 150000 | cksum)" = "$(seq 150000 | cksum)" ]"#,
    );
    dir.script("echo", "exec cat").write("in", "4\n").twotone("test p echo --input in").exits(0);
}

#[test]
fn an_interactor_is_given_the_answer() {
    let dir = echoing();
    dir.script("p/judge", r#"cat "$1"; read said; [ "$said" = "$(cat "$3")" ]"#);
    dir.write("q/samples/1.in", "50\n").write("q/samples/1.ans", "100\n");
    let verdict = |name| dir.test(&format!("q {name} --interactor p/judge"))["verdict"].clone();
    assert_eq!(["right", "wrong"].map(verdict), ["pass", "wrong-answer"]);
}

#[test]
fn a_checker_judges_what_the_interactor_wrote() {
    let dir = echoing();
    dir.script("p/judge", r#"cat "$1"; head -n 1 > "$2""#).script("same", r#"cmp -s "$2" "$3""#);
    assert_eq!(dir.test("p wrong --checker same --reference right")["failure"]["input"], "10\n");
}

#[test]
fn a_kattis_package_has_its_own_convention() {
    if can_run("py") {
        let dir = echoing();
        let judge = "import sys\nprint(open(sys.argv[1]).read().strip())\nsys.exit(42 if input() == open(sys.argv[2]).read().strip() else 43)";
        dir.write("k/problem.yaml", "validation: custom interactive\n")
            .write("k/output_validators/v.py", judge);
        dir.write("k/data/secret/1.in", "50\n").write("k/data/secret/1.ans", "100\n");
        assert_eq!(
            [dir.test("k right"), dir.test("k wrong")].map(|it| it["verdict"].clone()),
            ["pass", "wrong-answer"]
        );
    }
}

#[test]
fn an_output_cannot_be_checked_without_the_conversation() {
    let dir = echoing();
    dir.write("1.in", "4\n").feed("check p 1.in -", "nonsense\n").refuses("is interactive");
}
