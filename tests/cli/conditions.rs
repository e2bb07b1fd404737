//! What `test` says about which inputs fail.

use serde_json::{Value, json};

use crate::support::Workspace;

const LIST: &str = "N\nA[N]\nwhere\n1 <= N <= 30\n-100 <= A <= 100\n";

/// Both programs are commands with no source: awk, given the list on the second line.
fn programs(right: &str, mine: &str) -> Workspace {
    let dir = Workspace::new();
    dir.write("in.format", LIST);
    dir.script("right", &format!("exec awk 'NR == 2 {{ {right} }}'"));
    dir.script("mine", &format!("exec awk 'NR == 2 {{ {mine} }}'"));
    dir
}

const TEST: &str = "test in.format mine --reference right --seed 1 --why-budget 600";

#[track_caller]
fn condition(dir: &Workspace, flags: &str) -> Value {
    dir.twotone(&format!("{TEST} --json {flags}")).exits(1).json()["failure"]["condition"].take()
}

fn greatest(start: &str) -> String {
    format!("m = {start}; for (i = 1; i <= NF; i++) if ($i > m) m = $i; print m")
}

#[test]
fn a_condition_comes_with_its_rule_and_the_way_that_the_output_errs() {
    let dir = programs(&greatest("$1"), &greatest("0"));
    let text = "It fails only when every value of A is negative. Then it always prints `0`.";
    assert_eq!(condition(&dir, ""), json!({"text": text, "rule": "A < 0"}));
    assert_eq!(condition(&dir, "--why off"), Value::Null);
    let korean = "A의 값이 모두 음수일 때만 틀립니다. 이때 출력은 항상 `0`입니다.";
    assert_eq!(condition(&dir, "--lang ko")["text"], korean);
}

#[test]
fn the_rule_for_a_repeat_admits_only_inputs_with_one() {
    let dir = programs("print NF", "for (i = 1; i <= NF; i++) if (!seen[$i]++) n++; print n");
    assert_eq!(condition(&dir, "")["rule"], "not distinct A");
    dir.write("rule.format", format!("{LIST}not distinct A\n"));
    dir.write("repeat.in", "3\n7 9 7\n").twotone("validate rule.format repeat.in").exits(0);
    dir.write("none.in", "3\n7 9 8\n").twotone("validate rule.format none.in").exits(1);
}

#[test]
fn two_atoms_are_joined_where_neither_is_enough() {
    let dir = programs("print NF", "print NF - (NF % 2 == 0 && $1 < 0)");
    let text = "It fails only when N is even and the first value of A is negative. \
                Then its answer is 1 too small.";
    assert_eq!(condition(&dir, ""), json!({"text": text, "rule": "N % 2 = 0 and A[1] < 0"}));
}

#[test]
fn nothing_is_said_of_failures_that_share_nothing() {
    let hash = "for (i = 1; i <= NF; i++) h = (h * 31 + $i + 100) % 1009";
    let dir = programs("print 7", &format!("{hash}; print 7 + (h % 7 < 2)"));
    assert_eq!(condition(&dir, ""), Value::Null);
}

#[test]
fn the_way_that_the_output_errs_is_told_even_if_every_input_fails() {
    let found = condition(&programs("print NF", "print NF + 1"), "");
    let text = found["text"].as_str().unwrap();
    assert!(text.ends_with("inputs that were found, its answer is 1 too large."), "{text}");
    assert_eq!(found["rule"], Value::Null);
}
