//! Problems without a format.

use crate::packages::{READ, prints, write_sums};
use crate::support::{Workspace, can_run, has_note};

/// A package whose generator makes 4 to 9 numbers up to 20, of the 3,000 up to 5,000 that are valid.
fn validated() -> Option<Workspace> {
    let validator = r#"#include <cstdio>
int main() { long n, x; if (scanf("%ld", &n) != 1 || n < 1 || n > 3000) return 1;
  while (n--) if (scanf("%ld", &x) != 1 || x < 1 || x > 5000) return 1;
  return scanf("%ld", &x) == 1; }"#;
    let dir = (can_run("py") && can_run("cpp")).then(Workspace::new)?;
    write_sums(&dir, "p");
    dir.write("p/validator.cpp", validator);
    Some(dir)
}

#[test]
fn an_inferred_format_shrinks_and_reaches_the_limits() {
    let Some(dir) = validated() else { return };
    dir.twotone("infer p").exits(0).says("N A[N] where 1 <= N <= 3000 1 <= A <= 5000");
    let report = dir.test("p sevens.py");
    assert_eq!(
        (&report["failure"]["input"], &report["failure"]["origin"]),
        (&"1\n7\n".into(), &"generator".into())
    );
    assert!(report["format_source"] == "inferred" && has_note(&report, "format-inferred"));

    dir.write("short.py", prints("sum(a[:2999])"));
    dir.twotone("test p short.py --no-shrink --why off")
        .exits(1)
        .says("input 3000")
        .says("check this input against the statement");
}

#[test]
fn a_plain_failure_waits_for_inference_only_to_be_shrunk() {
    let Some(dir) = validated() else { return };
    assert!(dir.test("p sevens.py --no-shrink")["format_source"].is_null());
    dir.write("zero.py", "print(0)");
    assert_eq!(dir.test("p zero.py")["failure"]["input"], "1\n1\n");
}

#[test]
fn a_draft_is_cached_against_its_files() {
    let Some(dir) = validated() else { return };
    let infer = || dir.sh("TWOTONE_CACHE=cache twotone infer p --verbose").exits(0);
    let (first, again) = (infer(), infer());
    assert!(
        first.err.contains("inferred") && !again.err.contains("inferred") && first.out == again.out
    );
    dir.write("p/validator.cpp", dir.read("p/validator.cpp").replace("5000", "700"));
    infer().says("A <= 700");
}

#[test]
fn an_input_that_the_references_disagree_on_blames_nobody() {
    let Some(dir) = validated() else { return };
    // The statement promises two numbers or more, and the validator does not know.
    dir.write("p/correct_b.py", prints("sum(a) * (n > 1)"))
        .write("mine.py", prints("sum(a) + (n == 1)"));
    let report = dir.test("p mine.py --cases 200");
    assert!(report["verdict"] == "pass" && has_note(&report, "failure-not-confirmed"), "{report}");
    assert_eq!(dir.test("p sevens.py")["failure"]["input"], "2\n1 7\n");
}

#[test]
fn an_input_that_a_checked_reference_stumbles_on_blames_nobody() {
    let Some(dir) = validated() else { return };
    let reference = r#"#include <cstdio>
int main() { int n, x, sum = 0; scanf("%d", &n); volatile int unused = 2147483640; unused += n > 50 ? n : 0;
  while (n--) scanf("%d", &x), sum += x; printf("%d\n", sum); }"#;
    dir.sh("rm p/correct_a.py").exits(0);
    dir.write("p/correct.cpp", reference).write("mine.py", prints("sum(a) + (n > 50)"));
    let report = dir.test("p mine.py --cases 200");
    assert!(report["verdict"] == "pass" && has_note(&report, "failure-not-confirmed"), "{report}");
}

#[test]
fn an_input_that_no_format_reads_is_shrunk_as_text() {
    let Some(dir) = validated() else { return };
    dir.write("in", "5\n9 8\n7\n6 5\n");
    let report = dir.test("p sevens.py --input in");
    assert!(
        report["failure"]["input"] == "1\n7\n" && has_note(&report, "shrunk-without-format"),
        "{report}"
    );
}

#[test]
fn without_a_validator_a_draft_is_only_offered() {
    let Some(dir) = can_run("py").then(Workspace::new) else { return };
    dir.write("test/1.in", "2\n1 2\n")
        .write("test/1.out", "3\n")
        .write("test/2.in", "3\n4 5 6\n")
        .write("test/2.out", "15\n");
    dir.write("mine.py", format!("{READ}print(sum(a) + 0 * a[1])"));
    let report = dir.test("mine.py");
    assert!(report["cases"] == 2 && report["format_source"].is_null(), "{report}");

    dir.twotone("infer test").exits(0).says("A[N]").says("# guess");
    dir.twotone("new q --from test").exits(0).says("only a guess");
    assert_eq!(dir.read("q/samples/2.ans"), "15\n");
    assert_eq!(dir.test("q mine.py")["format_source"], "given");
    dir.twotone("new q --from test").refuses("exists already");
}

#[test]
fn shrinking_takes_a_shallow_draft_or_a_cached_full_one() {
    let Some(dir) = validated() else { return };
    dir.write("zero.py", "print(0)");
    let test = || dir.sh("TWOTONE_CACHE=cache twotone test p zero.py --why off --verbose").exits(1);
    let first = test();
    assert!(first.err.contains("depth=Shrinking") && !first.err.contains("depth=Searching"));
    dir.sh("TWOTONE_CACHE=cache twotone infer p").exits(0);
    assert!(!test().err.contains("drafting"));
}

#[test]
fn a_cached_draft_follows_the_files_that_the_validator_loads() {
    let Some(dir) = (can_run("py") && can_run("cpp")).then(Workspace::new) else { return };
    dir.write("p/samples/1.in", "3\n").write("p/samples/1.ans", "9\n");
    let in_python = "assert 1 <= int(input()) <= LIMIT";
    let beside_script = "import os, sys\nhome = os.path.dirname(__file__)";
    let cases = [
        ("module.py", format!("from bounds import LIMIT\n{in_python}"), "p/bounds.py", "LIMIT = "),
        (
            "far.py",
            format!(
                "{beside_script}\nsys.path.append(os.path.join(home, '../common'))\n\
                 from shared import LIMIT\n{in_python}"
            ),
            "common/shared.py",
            "LIMIT = ",
        ),
        (
            "data.py",
            format!(
                "{beside_script}\nLIMIT = int(open(os.path.join(home, 'n.txt')).read())\n{in_python}"
            ),
            "p/n.txt",
            "",
        ),
        (
            "header.cpp",
            "#include <cstdio>\n#include \"../common/n.h\"\n\
             int main() { int n; return scanf(\"%9d\", &n) != 1 || n < 1 || n > LIMIT; }"
                .to_owned(),
            "common/n.h",
            "#define LIMIT ",
        ),
    ];
    for (validator, source, loaded, definition) in cases {
        dir.write(&format!("p/{validator}"), source);
        for limit in [40, 700] {
            dir.write(loaded, format!("{definition}{limit}\n"));
            dir.sh(&format!(
                "TWOTONE_CACHE=cache twotone infer p/samples --validator p/{validator}"
            ))
            .exits(0)
            .says(&format!("<= {limit}"));
        }
    }
}

#[test]
fn a_rule_that_only_the_reference_keeps_is_learned() {
    let Some(dir) = validated() else { return };
    dir.sh("rm p/generator_a.py").exits(0);
    dir.write("p/correct_a.py", format!("{READ}assert len(set(a)) == n\nprint(sum(a))"));
    dir.twotone("infer p").exits(0).says("distinct A # guess: the reference crashes without it");
}
