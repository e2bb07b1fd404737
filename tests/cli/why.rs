//! What `test` says about the source after a failure.

use std::process::Stdio;
use std::thread;
use std::time::{Duration, Instant};

use serde_json::{Value, json};

use crate::support::{Finished, Workspace, can_run};

/// A problem with so few inputs that a full run tries them all. The answer is 1 + 2 + ... + n.
fn triangle() -> Workspace {
    let dir = Workspace::new();
    dir.write("in.format", "n\nwhere\n1 <= n <= 12\n");
    dir.script("right", "read n; echo $((n * (n + 1) / 2))");
    dir
}

const TEST: &str = "test in.format --reference right --seed 1 --why-budget 600";

const OFF_BY_ONE: &str =
    "n = int(input())\ntotal = 0\nfor i in range(n):\n    total += i\nprint(total)\n";

#[track_caller]
fn test(dir: &Workspace, name: &str, source: &str, flags: &str) -> Finished {
    let finished = dir.write(name, source).twotone(&format!("{TEST} {name} {flags}")).exits(1);
    assert_eq!(dir.read(name), source);
    finished
}

#[track_caller]
fn failure(dir: &Workspace, name: &str, source: &str) -> Value {
    test(dir, name, source, "--json").json()["failure"].take()
}

fn can_run_file(name: &str) -> bool {
    can_run(name.rsplit('.').next().unwrap())
}

/// Applies the report's patch as its reader would, and expects the program to pass then.
#[track_caller]
fn repaired(dir: &Workspace, name: &str, found: &Value) -> String {
    dir.write("fix.diff", found["patch"].as_str().unwrap_or_else(|| panic!("{found}")));
    assert!(dir.shell(&format!("patch -s {name} fix.diff")).status().unwrap().success());
    dir.twotone(&format!("{TEST} {name}")).exits(0);
    String::from_utf8_lossy(&std::fs::read(dir.path(name)).unwrap()).into()
}

fn in_c(before_main: &str, steps: &str) -> String {
    format!(
        "#include <stdio.h>\n{before_main}\nint main() {{\n  int n; scanf(\"%d\", &n);\n{steps}\n}}\n"
    )
}

#[test]
fn a_patch_mends_several_lines() {
    let two_slips = "  int total = 0;\n  for (int i = 1; i <= n && i < 11; i++)\n    total += i;\n  \
        if (total == 6) total++;\n  printf(\"%d\", total);";
    let twins = "n = int(input())\na = sum(range(n))\nb = sum(range(n))\nprint(min(a, b))\n";
    let narrow = in_c(
        "int scale(int n) {\n  int big = n;\n  big *= 1000000000;\n  return big;\n}",
        "  int big = scale(n);\n  printf(\"%lld\", (big + 1) / 1000000000LL * (n + 1) / 2);",
    );
    for (name, source) in [("a.c", in_c("", two_slips)), ("a.py", twins.into()), ("b.c", narrow)] {
        if can_run_file(name) {
            let dir = triangle();
            let found = failure(&dir, name, &source);
            assert_eq!(found["repair"], Value::Null, "{found}");
            repaired(&dir, name, &found);
        }
    }
}

#[test]
fn of_two_repairs_the_plainer_is_offered() {
    if can_run("py") {
        let source = "n = int(input())\nprint(sum(i for i in range(20) if n > i - 1 + 1))\n";
        let found = failure(&triangle(), "a.py", source);
        assert!(found["repair"]["after"].as_str().unwrap().ends_with("n > i - 1))"), "{found}");
    }
}

#[test]
fn a_warning_counts_only_if_the_counterexample_bears_it_out() {
    if !can_run("c") {
        return;
    }
    let unset = "  int least;\n  for (int i = n; i < 20; i++)\n    \
        if (i * (i + 1) / 2 < least) least = i * (i + 1) / 2;\n  printf(\"%d\", least);";
    // Or it might start with a value that happens to serve.
    let flags = "--json --flags=-ftrivial-auto-var-init=pattern";
    let found = test(&triangle(), "a.c", &in_c("", unset), flags).json()["failure"].take();
    assert_eq!([&found["hint"], &found["lines"][0]["evidence"]], ["uninitialised", "warning"]);
    assert_eq!(found["lines"][0]["line"], 5);

    let idle =
        "  int unset;\n  if (n > 99) printf(\"%d\", unset);\n  printf(\"%d\", n * (n + 2) / 2);";
    let found = failure(&triangle(), "b.c", &in_c("", idle));
    assert_eq!((&found["hint"], &found["lines"][0]["line"]), (&Value::Null, &json!(7)), "{found}");
}

#[test]
fn an_endless_recursion_is_no_lack_of_memory() {
    if can_run("c") {
        let endless = "int sum(volatile int n) {\n  return n == 99 ? 0 : sum(n) + n;\n}";
        let source = in_c(endless, "  printf(\"%d\", sum(n));");
        let done = test(&triangle(), "a.c", &source, "--memory-limit 32 --json").json();
        assert_eq!(done["failure"]["hint"], "recursion-depth");
        assert_eq!(done["failure"]["lines"][0]["line"], 3);
    }
}

#[test]
fn the_way_a_source_is_saved_does_not_move_its_line() {
    let renumbered =
        in_c("#line 90 \"a.c\"", "  int a[1] = {0};\n  printf(\"%d\", a[n + 999999]);");
    let in_macro = in_c(
        "#define each(i, n) for (int i = 1; i < n; i++)",
        "  int total = 0;\n  each(i, n) total += n - i;\n  printf(\"%d\", total);",
    );
    let in_argument =
        in_macro.replace("i = 1", "i = 0").replace("n) total += n - i", "n - 1) total += i + 1");
    let korean = [b"# coding: cp949\n# \xc7\xd5\n", OFF_BY_ONE.as_bytes()].concat();
    for (name, source, line, is_patched) in [
        ("a.c", renumbered.into_bytes(), 6, false),
        ("b.c", in_macro.into_bytes(), 2, true),
        ("c.c", in_argument.into_bytes(), 6, true),
        ("a.py", korean, 5, true),
        ("b.py", OFF_BY_ONE.replace('\n', "\r\n").into_bytes(), 3, true),
        ("c.py", OFF_BY_ONE.replace('\n', "\r").into_bytes(), 3, false),
    ] {
        if can_run_file(name) {
            let dir = triangle();
            let done = dir.write(name, source).twotone(&format!("{TEST} {name} --json"));
            let found = &done.exits(1).json()["failure"];
            assert_eq!(found["lines"][0]["line"], line, "{name}: {found}");
            if is_patched {
                repaired(&dir, name, found);
            }
        }
    }
}

#[test]
fn one_edit_mends_a_program_in_each_language_that_has_a_grammar() {
    let steps = "  int total = 0;\n  for (int i = 1; i < n; i++)\n    total += i;\n";
    let c = "#include <stdio.h>\nint main() {\n  int n; scanf(\"%d\", &n);\n";
    let c = format!("{c}{steps}  printf(\"%d\\n\", total);\n}}\n");
    let java = "public class Main {\npublic static void main(String[] words) {\n  \
        int n = new java.util.Scanner(System.in).nextInt();\n";
    let java = format!("{java}{steps}  System.out.println(total);\n}}}}\n");
    let js = "\n\nconst n = Number(require('fs').readFileSync(0, 'utf8'));\n";
    let js = format!("{js}{}console.log(total);\n", steps.replace("int ", "let "));
    for (name, source, line) in [
        ("a.py", OFF_BY_ONE, 3),
        ("a.c", &c, 5),
        ("a.cpp", &c, 5),
        ("a.java", &java, 5),
        ("a.js", &js, 5),
    ] {
        if !can_run_file(name) {
            continue;
        }
        let dir = triangle();
        let Value::Object(found) = failure(&dir, name, source) else { panic!("no failure") };
        assert_eq!([&found["lines"][0]["line"], &found["repair"]["line"]], [line; 2], "{found:?}");
        let [before, after] = ["before", "after"].map(|it| found["repair"][it].as_str().unwrap());
        dir.write(name, source.replace(before, after)).twotone(&format!("{TEST} {name}")).exits(0);
    }
}

#[test]
fn the_edit_is_shown_kept_back_or_never_looked_for() {
    if !can_run("py") {
        return;
    }
    let shown = |flags| test(&triangle(), "a.py", OFF_BY_ONE, flags);
    shown("").says("a.py:3 With this edit, all 12 cases").says("3 + for i in range(n + 1):");
    shown("--lang ko").says("a.py:3").says("3 - for i in range(n):");

    let line_only = shown("--why line").says("3 | for i in range(n):").says("--why line");
    assert!(!line_only.out.contains("n + 1"));
    let kept_back = &shown("--why line --json").json()["failure"];
    assert_eq!([&kept_back["repair"], &kept_back["patch"]], [&Value::Null; 2]);
    assert_eq!(shown("--why off --json").json()["failure"]["lines"], json!([]));
}

#[test]
fn a_crash_points_at_its_line_in_every_language() {
    let c = "#include <stdlib.h>\nint main() {\n  abort();\n}\n";
    let cpp = "#include <vector>\nint main() {\n  return std::vector<int>().at(0);\n}\n";
    let java = "class A { public static void main(String[] words) {\n  // Nothing is read.\n  \
        new java.util.ArrayList<>().get(0);\n}}\n";
    let rust = "fn main() {\n    let none = Vec::<u8>::new();\n    print!(\"{}\", none[0]);\n}\n";
    let out_of_bounds = Some("out-of-bounds");
    for (name, source, hint) in [
        ("a.py", "import heapq\ndef f():\n    heapq.heappop([])\nf()\n", out_of_bounds),
        ("a.js", "\nfunction f() {\n  JSON.parse('{');\n}\nf();\n", None),
        ("a.c", c, None),
        ("a.cpp", cpp, out_of_bounds),
        ("my sum.java", java, out_of_bounds),
        ("a.rs", rust, out_of_bounds),
    ] {
        if can_run_file(name) {
            let done = triangle().write(name, source).twotone(&format!("{TEST} '{name}' --json"));
            let found = &done.exits(1).json()["failure"];
            let seen = (&found["lines"][0]["line"], found["hint"].as_str());
            assert_eq!(seen, (&json!(3), hint), "{found}");
        }
    }
}

#[test]
fn a_checked_build_finds_an_overflow_and_a_wider_type_mends_it() {
    if !can_run("cpp") {
        return;
    }
    let source = "#include <cstdio>\nint main() {\n  int n; scanf(\"%d\", &n);\n  \
        long long scaled = n * 1000000000;\n  printf(\"%lld\", scaled / 1000000000 * (n + 1) / 2);\n}\n";
    let found = failure(&triangle(), "a.cpp", source);
    assert_eq!([&found["hint"], &found["lines"][0]["evidence"]], ["integer-overflow", "sanitizer"]);
    assert_eq!([&found["lines"][0]["line"], &found["repair"]["line"]], [4, 4], "{found}");
}

#[test]
fn a_compiler_without_sanitizers_is_said_to_lack_them() {
    if !can_run("c") {
        return;
    }
    let dir = triangle();
    dir.script(
        "cc",
        r#"case "$*" in *-fsanitize*) echo no libasan >&2; exit 1;; esac; exec gcc "$@""#,
    );
    test(&dir, "a.c", "int main() {}\n", "--tool ./cc").says("A build with sanitizers failed");
}

#[test]
fn each_usual_slip_gets_its_hint() {
    if !can_run("py") {
        return;
    }
    let deep = "def f(n):\n    return n and 1 + f(n - 1)\nn = int(input())\n\
        print(f(1000 * n) * (n + 1) // 2000)\n";
    for (hint, source) in [
        ("prompt-printed", "n = int(input('n? '))\nprint(n * (n + 1) // 2)\n"),
        ("float-for-integer", "n = int(input())\nprint(n * (n + 1) / 2)\n"),
        ("debug-output", "n = int(input())\nprint('n', n)\nprint(n * (n + 1) // 2)\n"),
        ("read-past-end", "input()\ninput()\n"),
        ("recursion-depth", deep),
    ] {
        assert_eq!(failure(&triangle(), "a.py", source)["hint"], hint);
    }
}

#[test]
fn debug_output_from_two_lines_blames_both() {
    if can_run("py") {
        let source = "n = int(input())\nprint('n:')\nprint(n * (n + 1) // 2)\nprint('done')\n";
        let found = failure(&triangle(), "a.py", source);
        assert_eq!([&found["lines"][0]["line"], &found["lines"][1]["line"]], [2, 4]);
        assert_eq!([&found["hint"], &found["lines"][0]["evidence"]], ["debug-output", "surplus"]);
        assert_eq!(found["full_run"]["cases"], 12);
    }
}

#[test]
fn state_is_blamed_only_if_the_cases_pass_apart() {
    if !can_run("py") {
        return;
    }
    let dir = Workspace::new();
    dir.write("in.format", "t\nt times: n\nwhere\n1 <= t <= 3\n1 <= n <= 3\n");
    dir.script("right", "read t; while read n; do echo $((2 * n)); done");
    let keeps = "total = 0\nfor _ in range(int(input())):\n    total += 2 * int(input())\n    print(total)\n";
    let found = failure(&dir, "keeps.py", keeps);
    assert_eq!(found["hint"], "state-kept");
    assert!(found["patch"].as_str().unwrap().ends_with("\n+    total = 0\n"), "{found}");

    let stops = "input()\nprint(2 * int(input()))\n";
    assert_eq!(failure(&dir, "stops.py", stops)["hint"], Value::Null);
}

#[test]
fn an_overflow_that_keeps_a_loop_going_is_found_without_a_reference() {
    let Some(dir) = can_run("c").then(Workspace::new) else { return };
    dir.write("n.format", "n\nwhere\n2000000000 <= n <= 2000000000\n");
    let source = "#include <stdio.h>\nint main() {\n  volatile int n, a = 1; scanf(\"%d\", &n);\n  while (a < n) a *= 2;\n}\n";
    dir.write("a.c", source);
    let report = dir.twotone("test n.format a.c --time-limit 0.3 --why-budget 600 --json").json();
    assert_eq!(report["verdict"], "time-limit");
    assert_eq!(report["failure"]["hint"], "integer-overflow");
    assert_eq!(report["failure"]["lines"][0]["line"], 4);
}

#[test]
fn a_line_that_only_failing_cases_run_is_named() {
    if !can_run("py") {
        return;
    }
    let dir = triangle();
    dir.write("in.format", "n\nwhere\n1 <= n <= 60\n");
    // Each branch is for its own kind of number, so no edit of the test mends it.
    let source =
        "n = int(input())\nif n % 2:\n    print(n * (n // 2 + 1))\nelse:\n    print('many')\n";
    let found = failure(&dir, "a.py", source);
    assert_eq!(
        (&found["lines"][0]["line"], &found["lines"][0]["evidence"]),
        (&json!(5), &json!("path"))
    );
}

#[test]
fn without_evidence_nothing_is_blamed() {
    if !can_run("py") {
        return;
    }
    let found = failure(&triangle(), "a.py", "print(len(input()))\n");
    assert_eq!(
        [&found["lines"], &found["repair"], &found["hint"], &found["why_gaps"]],
        [&json!([]), &Value::Null, &Value::Null, &json!([])]
    );
}

#[test]
fn an_edited_program_cannot_write_to_the_users_folder() {
    if !can_run("py") || !twotone_exec::os::can_confine() {
        return;
    }
    let dir = triangle();
    let source = format!("if 1 > 1:\n    open(__file__ + '.spoilt', 'w')\n{OFF_BY_ONE}");
    assert_eq!(failure(&dir, "a.py", &source)["repair"]["line"], 5);
    assert!(!dir.path("a.py.spoilt").exists());
}

#[test]
fn the_source_stays_text_in_a_terminal() {
    if can_run("py") {
        let done =
            test(&triangle(), "a.py", "1 // 0\t# \x1b[2J\n", "").says("1 | 1 // 0 # \\x1b[2J");
        assert!(!done.out.contains('\x1b'));
    }
}

#[test]
fn ctrl_c_keeps_the_line_that_was_found() {
    if !can_run("py") {
        return;
    }
    // The analysis is the first to ask about any input but this one.
    let dir = triangle();
    dir.write("in", "1\n").write("a.py", "\n[][1]\n");
    dir.script("right", r#"read n; [ $n = 1 ] || { : > "$0.asked"; exec sleep 60; }; echo 1"#);
    let mut shell = dir.shell(&format!("exec twotone {TEST} a.py --input in --no-shrink --json"));
    let twotone = shell.stdout(Stdio::piped()).spawn().unwrap();
    let began = Instant::now();
    while !dir.path("right.asked").exists() {
        assert!(began.elapsed() < Duration::from_secs(120), "the analysis never began");
        thread::sleep(Duration::from_millis(2));
    }
    assert!(dir.shell(&format!("kill -INT {}", twotone.id())).status().unwrap().success());
    let report = dir.done(twotone.wait_with_output().unwrap()).exits(130).json();
    assert_eq!(report["failure"]["lines"][0]["line"], 2);
}

#[test]
fn a_program_that_opens_a_file_is_told_so_and_one_that_only_names_it_is_not() {
    let c = |opening: &str, sum: &str| {
        format!(
            "#include <stdio.h>\nint main() {{\n{opening}\n\
             int n = 0; scanf(\"%d\", &n); printf(\"%d\\n\", {sum});\n}}\n"
        )
    };
    let (opens, right) = (r#"freopen("input.txt", "r", stdin);"#, "n * (n + 1) / 2");
    for (name, source, line) in [
        ("a.py", "import sys\nsys.stdin = open('input.txt')\nprint(input())\n".into(), Some(2)),
        ("a.c", c(opens, right), Some(3)),
        ("b.c", c(r#"freopen("out.txt", "w", stdout);"#, right), Some(3)),
        ("c.c", c(&format!("#ifndef ONLINE_JUDGE\n{opens}\n#endif"), "n * n"), None),
    ] {
        if can_run_file(name) {
            let found = failure(&triangle(), name, &source);
            assert_eq!(found["hint"] == "named-file", line.is_some(), "{found}");
            assert!(line.is_none_or(|line| found["lines"][0]["line"] == line), "{found}");
        }
    }
}
