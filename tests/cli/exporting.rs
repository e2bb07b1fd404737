//! `export`, and the package that it writes, opened again.

use crate::packages::prints;
use crate::support::{PROBLEMS, Workspace, can_run, names_in};

fn verdicts(dir: &Workspace, problem: &str, programs: &[&str]) -> Vec<String> {
    let verdict = |program| {
        dir.test(&format!("{problem} {program} --cases 12 --no-shrink"))["verdict"].to_string()
    };
    programs.iter().map(verdict).map(|it| it.replace('"', "")).collect()
}

fn sums() -> Option<Workspace> {
    let dir = can_run("py").then(Workspace::new)?;
    dir.write("p/input.format", "n\na[n]\nwhere\n1 <= n <= 300\n1 <= a <= 99\n")
        .write("p/problem.toml", "reference = 'right.py'\n")
        .write("p/right.py", prints("sum(a), n"))
        .write("p/wrong.py", prints("sum(a) + (n == 3 and a[0] > a[1] > a[2]), n"))
        .write("p/samples/1.in", "2\r\n1  2")
        .write("p/samples/1.ans", "3 2\n");
    Some(dir)
}

#[test]
fn a_package_opens_again_with_the_same_verdicts() {
    let Some(dir) = sums() else { return };
    dir.write("short.py", prints("sum(a[:299]), n"))
        .write("두 줄.py", prints("sum(a), n, sep='\\n'"))
        .write("story.txt", "100% of a_i");
    dir.twotone("export p --out k --count 5 --kill '두 줄.py' --statement story.txt")
        .exits(0)
        .says("Wrong solutions: 2");
    assert_eq!(names_in(dir.path("k/submissions/wrong_answer")), ["1____.py", "wrong.py"]);
    assert_eq!(dir.read("k/data/sample/0001.in"), "2\n1 2\n");
    assert!(dir.read("k/problem_statement/problem.en.tex").contains(r"100\% of a\_i"));
    let programs = ["p/right.py", "p/wrong.py", "short.py", "'두 줄.py'"];
    assert_eq!(
        verdicts(&dir, "k", &programs),
        ["pass", "wrong-answer", "wrong-answer", "wrong-answer"]
    );
    dir.sh("python3 k/input_validators/format.py < k/data/secret/0001.in").exits(42);
    dir.twotone("export p --out k").refuses("exists already");
}

#[test]
fn helpers_are_made_to_keep_kattis_conventions() {
    let Some(dir) = sums().filter(|_| can_run("c")) else { return };
    let checker = r#"#include <stdio.h>
int main(int c, char **v) { int a, b; return !(fscanf(fopen(v[2], "r"), "%d", &a) == 1 && fscanf(fopen(v[3], "r"), "%d", &b) == 1 && a == b); }"#;
    dir.write("checker.c", checker)
        .write("valid.py", "exit(input() == '5')")
        .write("bare.py", prints("sum(a)"));
    dir.twotone("export p --out k --count 2 --checker checker.c --validator valid.py").exits(0);
    assert_eq!(verdicts(&dir, "k", &["bare.py", "p/wrong.py"]), ["pass", "wrong-answer"]);
    dir.feed("validate k", "5\n1 1 1 1 1\n").exits(1);
    dir.script("checker", "true")
        .twotone("export p --out q --checker checker")
        .refuses("in Python, C or C++");
    assert!(!dir.path("q").exists());
}

#[test]
fn a_program_takes_its_modules_along_in_any_encoding() {
    let Some(dir) = sums() else { return };
    let checker = b"# -*- coding: cp949 -*-\nimport sys, main\nfrom lib import rule\n\
        exit(ord('\xc7\xd5') != 0xd569 or not rule.same(*sys.argv[2:]))";
    let rule = "from .read import first\ndef same(a, b): return first(a) == first(b)";
    dir.write("p/checker.py", checker)
        .write("p/lib/rule.py", rule)
        .write("p/lib/read.py", "def first(path): return open(path).read().split()[0]")
        .write("p/main.py", "")
        .write("p/total.py", "of = sum")
        .write("p/right.py", format!("import total\n{}", prints("total.of(a), n")))
        .write("bare.py", prints("sum(a)"));
    let export = "export p --out k --count 2 --checker p/checker.py";
    dir.twotone(export).refuses("main.py` has a name that the package needs");
    dir.sh("sed -i 's/, main$//' p/checker.py").exits(0);
    dir.twotone(export).exits(0);
    dir.sh("mv p/wrong.py . && rm -r p").exits(0);
    assert_eq!(verdicts(&dir, "k", &["bare.py", "wrong.py"]), ["pass", "wrong-answer"]);
    assert_eq!(dir.feed("solve k", "2\n4 5\n").out, "9 2\n");
}

#[test]
fn headers_and_macros_keep_their_meaning() {
    let Some(dir) = sums().filter(|_| can_run("cpp")) else { return };
    let checker = r#"#include <cstdio>
#define int long long
signed main(signed, char **v) { int a, b; return !(fscanf(fopen(v[2], "r"), "%lld", &a) == 1 && fscanf(fopen(v[3], "r"), "%lld", &b) == 1 && a == b); }"#;
    let reference = r#"#include "lib/all.h"
int main() {
#ifdef ONLINE_JUDGE
    int n = next(), sum = 0; for (int i = 0; i < n; i++) sum += next(); printf("%d %d\n", sum, n);
#endif
}"#;
    dir.write("checker.cpp", checker)
        .write("right.cpp", reference)
        .write("lib/all.h", "#include <cstdio>\n# include \"next.h\"")
        .write("lib/next.h", r#"int next() { int x; scanf("%d", &x); return x; }"#);
    dir.twotone("export p --out k --count 2 --checker checker.cpp --reference right.cpp").exits(0);
    assert_eq!(names_in(dir.path("k/submissions/accepted")), ["right"]);
    assert_eq!(verdicts(&dir, "k", &["p/right.py", "p/wrong.py"]), ["pass", "wrong-answer"]);
}

#[test]
fn a_package_that_would_not_work_is_not_written() {
    let Some(dir) = sums() else { return };
    let busy = "import time\nwhile time.process_time() < 0.3: pass\n";
    dir.write("slow.py", format!("{busy}{}", prints("sum(a), n")))
        .write("needy.py", "import os\nopen(os.path.dirname(__file__) + '/table.txt')")
        .write("table.txt", "")
        .sh("rm p/wrong.py")
        .exits(0);
    for (flags, cause) in [
        ("--reference slow.py --time-limit 0.2", "over the limits of 0.2 s"),
        ("--checker needy.py", "table.txt"),
        ("--validator needy.py", "table.txt"),
    ] {
        dir.twotone(&format!("export p --out k --count 1 {flags}")).refuses(cause);
        assert!(!dir.path("k").exists());
    }
}

#[test]
fn the_output_limit_has_room_for_the_longest_answer() {
    let Some(dir) = sums() else { return };
    dir.write("n.format", "n\nwhere\n1 <= n <= 2\n").write("long.py", "print('x' * (9 << 20))");
    dir.twotone("export n.format --out k --count 1 --reference long.py --time-limit 9").exits(0);
    assert!(dir.read("k/problem.yaml").contains("output: 19\n"));
}

#[test]
fn an_interactive_problem_is_exported() {
    let Some(dir) = sums() else { return };
    dir.write("n.format", "n\nwhere\n1 <= n <= 9\n")
        .write("echo.py", "print(input())")
        .write("one.py", "print(1)");
    dir.write(
        "judge.py",
        "import sys\nn = open(sys.argv[1]).read().strip()\nprint(n)\nsys.exit(input() != n)",
    );
    dir.twotone(
        "export n.format --out k --count 3 --interactor judge.py --reference echo.py --kill one.py",
    )
    .exits(0);
    assert_eq!(verdicts(&dir, "k", &["echo.py", "one.py"]), ["pass", "wrong-answer"]);
}

#[test]
fn every_built_in_problem_is_exported_with_a_wrong_solution() {
    for problem in PROBLEMS.into_iter().filter(|_| can_run("py") && can_run("cpp") && can_run("c"))
    {
        let dir = Workspace::new();
        let report = dir
            .twotone(&format!("export {problem} --out k --count 3 --seed 1 --json"))
            .exits(0)
            .json();
        assert!(
            report["wrong_solutions"] != 0
                && report["not_caught"][0].is_null()
                && report["notes"][0].is_null(),
            "{report}"
        );
        dir.twotone(&format!("check {problem} k/data/secret/0001.in k/data/secret/0001.ans"))
            .exits(0);
    }
}
