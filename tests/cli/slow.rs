//! What is said about a program that is too slow or too large. Each of these programs is slow by
//! far, so that no machine is quick enough to pass it.

use serde_json::Value;

use crate::support::{Workspace, can_run, has_note};

/// One long list, as the only input.
fn long_list() -> Workspace {
    let dir = Workspace::new();
    dir.write("list.format", "N\nA[N]\nwhere\n1 <= N <= 300,000\n1 <= A <= 300,000\n");
    let numbers = Vec::from_iter((1..=300_000).map(|it| it.to_string()));
    dir.write("long.in", format!("300000\n{}\n", numbers.join(" ")));
    dir
}

fn explained(dir: &Workspace, arguments: &str) -> Value {
    let command = format!("test {arguments} --why-budget 300 --seed 1 --json");
    dir.twotone(&command).exits(1).json()
}

#[test]
fn time_inside_a_library_counts_for_the_line_that_called_in_each_language() {
    let python = "n, *a = map(int, open(0).read().split())\nfound = 0\nfor x in a * 99:\n    \
        if -x in a:\n        found += 1\nprint(found)";
    let cpp = "#include <algorithm>\n#include <cstdio>\nint n, a[300000], found;\n\
        int main() { scanf(\"%d\", &n); for (int i = 0; i < n; i++) scanf(\"%d\", a + i);\n\
        for (int i = 0; i < 99 * n; i++)\nfound += std::count(a, a + n, -i);\nprintf(\"%d\", found); }";
    let java = "import java.util.*;\npublic class Main { public static void main(String[] x) throws Exception {\n\
        List<String> a = List.of(new String(System.in.readAllBytes()).split(\"\\\\s\")); int found = 0;\n\
        for (int i = 0; i < 99 * a.size(); i++) {\nfound += a.indexOf(\"no\");\n}\nSystem.out.println(found); } }";
    let javascript = "const a = require('fs').readFileSync(0, 'utf8').split(/\\s/).map(Number)\n\
        let found = 0\nfor (let i = 0; i < 99 * a.length; i++)\n  found += a.indexOf(-i)\nconsole.log(found)";
    let dir = long_list();
    for (name, source, line) in
        [("a.py", python, 4), ("a.cpp", cpp, 6), ("Main.java", java, 5), ("a.js", javascript, 4)]
    {
        if can_run(name.rsplit('.').next().unwrap()) {
            dir.write(name, source);
            let limits = "--time-limit 0.3 --no-extra-time";
            let speed =
                &explained(&dir, &format!("list.format {name} --input long.in {limits}"))["speed"];
            assert_eq!(
                (&speed["line"], &speed["hint"]),
                (&line.into(), &"slow-operation".into()),
                "{name}"
            );
        }
    }
}

#[test]
fn a_line_that_reads_does_not_get_the_time_of_the_next() {
    let Some(dir) = can_run("py").then(Workspace::new) else { return };
    dir.write("n.format", "n\nwhere\n1 <= n <= 9\n");
    let source =
        "import os\na = list(range(20000))\nwhile True:\n    os.read(0, 1)\n    a.index(19999)";
    dir.write("a.py", source);
    let report =
        explained(&dir, "n.format a.py --time-limit 0.3 --no-extra-time --cases 1 --no-shrink");
    assert_eq!(report["speed"]["line"], 5, "{report}");
}

#[test]
fn an_endless_loop_is_shrunk_named_and_repaired() {
    let Some(dir) = can_run("py").then(Workspace::new) else { return };
    dir.write("n.format", "n\nwhere\n1 <= n <= 40\n")
        .write("right.py", "print((int(input()) + 1) // 2)");
    dir.write(
        "a.py",
        "n, steps = int(input()), 0\nwhile n != 0: n, steps = n - 2, steps + 1\nprint(steps)",
    );
    dir.write("big.in", "37\n");
    let report = explained(
        &dir,
        "n.format a.py --reference right.py --input big.in --time-limit 0.3 --no-extra-time",
    );
    assert_eq!(
        (&report["speed"]["line"], &report["speed"]["hint"]),
        (&2.into(), &"endless-loop".into())
    );
    assert_eq!(report["failure"]["input"], "1\n");
    assert_eq!(report["failure"]["repair"]["line"], 2, "{report}");
}

#[test]
fn a_loop_with_a_long_answer_to_print_is_not_called_endless() {
    let Some(dir) = can_run("py").then(Workspace::new) else { return };
    dir.write("n.format", "n\nwhere\n900000 <= n <= 900000\n")
        .write("right.py", "print('1' * int(input()))");
    dir.write(
        "a.py",
        "n, text = int(input()), ''\nwhile n: n, text = n - 1, '1' + text[::-1]\nprint(text)",
    );
    let report =
        explained(&dir, "n.format a.py --reference right.py --time-limit 0.3 --no-extra-time");
    assert_eq!(report["speed"]["line"], 2, "{report}");
    assert_ne!(report["speed"]["hint"], "endless-loop");
}

#[test]
fn a_slow_function_gets_its_line() {
    let Some(dir) = can_run("py").then(Workspace::new) else { return };
    let statement = "Count the distinct values.\nExample 1:\nInput: nums = [3,3]\nOutput: 1\nConstraints:\n\
        1 <= nums.length <= 10^6\n1 <= nums[i] <= 10^9";
    let method =
        |body: &str| format!("class Solution:\n    def count(self, nums):\n        {body}\n");
    dir.write("p.txt", statement).write("right.py", method("return len(set(nums))"));
    dir.write(
        "a.py",
        method(
            "seen = []\n        for x in nums:\n            if x not in seen:\n                \
        seen.append(x)\n        return len(seen)",
        ),
    );
    dir.write("long.in", format!("{:?}\n", Vec::from_iter(1..=200_000)));
    let flags = "--input long.in --time-limit 0.5 --no-extra-time";
    let report = explained(&dir, &format!("p.txt a.py --reference right.py {flags}"));
    assert_eq!(report["speed"]["line"], 5, "{report}");
}

#[test]
fn time_goes_to_one_long_library_call_and_back_to_a_caller() {
    let one_call = "n = 10**12\nprint(sum(range(n)))";
    let caller = "#include <string.h>\nchar text[1 << 20];\nint start(int i) {\nreturn i & 1; }\n\
        int main() { volatile long all = 0; memset(text, 1, sizeof text - 1);\n\
        for (int i = 0; i < 1 << 30; i++)\nall += strlen(text + start(i));\n}";
    let dir = long_list();
    for (name, source, line) in [("a.py", one_call, 2), ("a.c", caller, 7)] {
        if can_run(name.rsplit('.').next().unwrap()) {
            dir.write(name, source);
            let flags = "--input long.in --time-limit 0.3 --no-extra-time --no-shrink";
            let report = explained(&dir, &format!("list.format {name} {flags}"));
            assert_eq!(report["speed"]["line"], line, "{name}");
        }
    }
}

#[test]
fn memory_is_put_down_to_the_line_that_takes_it() {
    let dir = long_list();
    let grows = "kept = []\nwhile True:\n    size = len(kept) % 7\n    kept.append([size] * 99)";
    let at_once = "public class Main { public static void main(String[] x) {\nint n = 1 << 30;\n\
        long[] table = new long[n];\nSystem.out.println(table[0]); } }";
    for (name, source, line, hint) in
        [("a.py", grows, 4, "growing-container"), ("Main.java", at_once, 3, "large-allocation")]
    {
        if can_run(name.rsplit('.').next().unwrap()) {
            dir.write(name, source);
            let report = explained(
                &dir,
                &format!(
                    "list.format {name} --memory-limit 128 --time-limit 20 --cases 1 --no-shrink"
                ),
            );
            assert_eq!(report["verdict"], "memory-limit");
            assert_eq!(
                (&report["speed"]["line"], &report["speed"]["hint"]),
                (&line.into(), &hint.into()),
                "{name}"
            );
        }
    }
    if can_run("java") {
        let shown =
            dir.twotone("test list.format Main.java --memory-limit 128 --no-shrink").exits(1);
        shown
            .says("more memory than was left of its 272 MB")
            .says("Main.java:3: this asked for 8,192 MB");
    }
}

#[test]
fn a_timeout_beside_another_failure_is_explained_and_saved_apart() {
    let Some(dir) = can_run("py").then(Workspace::new) else { return };
    dir.write("n.format", "n\nwhere\n1 <= n <= 40\n").write("right.py", "print(input())");
    dir.write("a.py", "n = int(input())\nwhile n == 1: pass\nprint(n + (n == 9))");
    let report = explained(
        &dir,
        "n.format a.py --reference right.py --time-limit 0.3 --no-extra-time --budget 60",
    );
    assert!(report["verdict"] == "wrong-answer" && has_note(&report, "also-too-slow"), "{report}");
    let saved = report["speed"]["saved"].as_str().unwrap();
    assert!(
        saved.contains("/slow/") && dir.read(saved) == "1\n" && report["speed"]["line"] == 2,
        "{report}"
    );
}
