//! `test --trace`.

use serde_json::{Value, json};

use crate::support::{Finished, Workspace, can_run};

/// The answer is 1 + 2 + ... + n, and the input is 3.
#[track_caller]
fn test(name: &str, source: &str, flags: &str) -> Finished {
    let dir = Workspace::new();
    dir.write("in.format", "n\nwhere\n1 <= n <= 12\n").write("3.in", "3\n").write(name, source);
    dir.script("right", "read n; echo $((n * (n + 1) / 2))");
    let command = "test in.format --reference right --input 3.in --no-shrink --why-budget 600";
    dir.twotone(&format!("{command} {name} {flags}")).exits(1)
}

#[track_caller]
fn failure(name: &str, source: &str, flags: &str) -> Value {
    test(name, source, &format!("--trace --json {flags}")).json()["failure"].take()
}

/// Every value, as `line:name=value`.
#[track_caller]
fn values(failure: &Value) -> String {
    let mut all = Vec::new();
    for step in failure["trace"].as_array().unwrap_or_else(|| panic!("no trace: {failure}")) {
        for (name, value) in step["values"].as_object().unwrap() {
            all.push(format!("{}:{name}={}", step["line"], value.as_str().unwrap()));
        }
    }
    all.join(" ")
}

#[track_caller]
fn check(name: &str, source: &str, expected: &str) {
    if can_run(name.rsplit('.').next().unwrap()) {
        assert_eq!(values(&failure(name, source, "--why off")), expected);
    }
}

#[test]
fn cpp_is_traced_through_macros_structs_and_lambdas() {
    let source = "#include <iostream>\n#include <map>\n#include <queue>\n\
        #define int long long\n#define rep(i, n) for (int i = 0; i < (n); i++)\n\
        struct P { int x; char c; }; int big[100005], memo[9];\n\
        int f(int k) { return memo[k] = k * 2; }\n\
        signed main() { int n; std::cin >> n; int a[n];\n\
        rep(i, n) a[i] = i;\n\
        std::swap(a[0], a[2]); std::fill(a, a + 1, 7);\n\
        std::queue<P> q; q.push({1, 'x'}); std::map<int, std::vector<bool>> m = {{1, {true}}};\n\
        auto add = [&](int k) { big[k] += 5; }; add(99999);\n\
        int top = 0; big[top++] = f(1);\n\
        while (n-- > 3) {} }\n";
    let expected = "8:n=3 9:i=0 9:a[0]=0 9:i=1 9:a[1]=1 9:i=2 9:a[2]=2 10:a[0]=2 10:a[2]=0 \
        10:a=[7, 1, 0] 11:q=[{x: 1, c: 'x'}] 11:m={1: [true]} 12:k=99999 12:big[99999]=5 13:top=0 \
        7:k=1 7:memo[1]=2 13:big=[2, 0, 0, ...] 13:top=1 14:n=2";
    check("a.cpp", source, expected);
}

#[test]
fn c_is_traced() {
    let source = "#include <stdio.h>\n#include <string.h>\nstruct { double y; } p[2];\n\
        int main(void) { register int i; int n, a[2]; char s[9];\n\
        scanf(\"%d\", &n); memset(a, -1, sizeof a); strcpy(s, \"a\\n\");\n\
        for (i = 1; i < 2; i++) p[i].y = n / 2.0; }\n";
    check("a.c", source, r#"5:n=3 5:a=[-1, -1] 5:s="a\n" 6:i=1 6:p[1].y=1.5"#);
}

#[test]
fn java_reads_no_variable_before_it_is_assigned() {
    let source = "import java.util.*;\npublic class Main {\n\
        static class P { int x; P(int v) { super(); this.x = v; } }\n\
        public static void main(String[] words) { int n, m; String s;\n\
        n = new Scanner(System.in).nextInt();\n\
        if (n-- > 0 && (m = n) > 0) s = \"é\" + m;\n\
        List<P> all = new ArrayList<>();\n\
        all.add(new P(4));\n\
        for (P p : all) break; } }\n";
    let expected = r#"5:n=3 6:n=2 6:s="é2" 7:all=[] 3:v=4 3:this.x=4 8:all=[{x: 4}] 9:p={x: 4}"#;
    check("Main.java", source, expected);
}

#[test]
fn python_and_javascript_are_traced() {
    let source = "import heapq\nn, h, d = int(input()), [], {}\nfor c in 'a':\n\
        \x20   if n: d[c] = [0] * 99  # note\nheapq.heappush(h, (n, None))\n";
    check("a.py", source, "2:n=3 2:h=[] 2:d={} 3:c='a' 4:d['a']=[0, 0, 0, ...] 5:h=[(3, None)]");
    let source = "'use strict'\nconst [a, m] = [[1], new Map()]\n\
        for (const x of [2]) m.set(x, { a })\nif (a.pop()) undeclared = 1\n";
    check("a.js", source, "2:a=[1] 2:m={} 3:x=2 3:m={2: {a: [1]}} 4:a=[]");
}

#[test]
fn a_function_is_traced_in_each_language() {
    let dir = Workspace::new();
    let statement = "Count.\nExample 1:\nInput: a = [4,5]\nOutput: 2\n\
        Constraints:\n1 <= a.length <= 3\n0 <= a[i] <= 9\n";
    dir.write("p.txt", statement).write("a.in", "[4,5]\n");
    dir.write("right.py", "class Solution:\n def f(self, a): return len(a)\n");
    for (extension, source) in [
        ("py", "class Solution:\n def f(self, a):\n  a[0] += 3; return a[0]\n"),
        (
            "cpp",
            "struct E { int u; }; class Solution { int z; public:\nint f(vector<int>& a) {\na[0] += 3; return a[0]; } };",
        ),
        ("cpp", "\nint f(vector<int>& a) {\na[0] += 3; return a[0]; }"),
        ("java", "class Solution {\nint f(int[] a) {\na[0] += 3; return a[0]; } }"),
        ("js", "\nvar f = function(a) {\na[0] += 3; return a[0] }"),
    ] {
        if can_run(extension) && can_run("py") {
            dir.write(&format!("mine.{extension}"), source);
            let flags = "--reference right.py --input a.in --no-shrink --trace";
            let report = dir.test(&format!("p.txt mine.{extension} {flags}"));
            assert_eq!(values(&report["failure"]), "2:a=[4, 5] 3:a[0]=7", "{extension}");
        }
    }
}

#[test]
fn a_crash_and_an_endless_loop_keep_their_steps() {
    if !can_run("c") {
        return;
    }
    let crash = "int main() {\nvolatile int x = 1, *p = 0;\n*p = x;\nreturn 0;\n}";
    let crash = failure("a.c", crash, "--why off");
    assert_eq!(
        crash["trace"],
        json!([{"line": 2, "values": {"x": "1"}}, {"line": 3, "values": {}}])
    );
    assert_eq!([&crash["trace_cut"], &crash["lines_not_run"]], [&json!(false), &json!([4])]);

    let endless = "int main() {\nfor (volatile unsigned x = 0;;)\nx++;\n}";
    let endless = failure("a.c", endless, "--why off --time-limit 0.2");
    assert!(values(&endless).ends_with("3:x=1000") && endless["trace_cut"] == true, "{endless}");
}

#[test]
fn a_long_loop_is_folded_and_leaves_room_for_what_follows() {
    if can_run("py") {
        let source = "for i in range(50_000):\n    x = i\ny = x\n";
        let shown = test("a.py", source, "--trace --why off");
        shown.says("... 1,970+ steps on lines 1 to 2").says("y = 49999").says("The trace is cut.");
    }
}

#[test]
fn the_first_step_that_the_repair_changes_is_marked_unless_the_repair_is_hidden() {
    if can_run("py") {
        let source =
            "n = int(input())\ntotal = 1\nfor i in range(n + 1):\n    total += i\nprint(total)\n";
        let expected = json!({"step": 1, "repaired": {"line": 2, "values": {"total": "0"}}});
        assert_eq!(failure("a.py", source, "")["trace_divergence"], expected);
        test("a.py", source, "--trace")
            .says("> The repaired program first differs here: total = 0.");
        let hidden = failure("a.py", source, "--why line");
        assert!(hidden["trace"].is_array() && hidden["trace_divergence"].is_null(), "{hidden}");
    }
}

#[test]
fn a_missing_trace_has_a_reason_and_keeps_the_verdict() {
    for (name, source, reason) in [
        ("a.py", "print(len(open(__file__).read()))\n", "changed-output"),
        ("a.c", "int twotone_at;\nint main() { return 0; }\n", "did-not-build"),
        ("a.rs", "fn main() {}\n", "language"),
    ] {
        if can_run(name.rsplit('.').next().unwrap()) {
            let found = failure(name, source, "--why off");
            let seen = json!([found["kind"], found["trace"], found["trace_missing"]]);
            assert_eq!(seen, json!(["wrong-answer", null, reason]));
        }
    }
}

#[test]
fn a_failure_with_no_line_suggests_a_trace() {
    if can_run("py") {
        test("a.py", "print('what')\n", "").says("Add --trace");
    }
}
