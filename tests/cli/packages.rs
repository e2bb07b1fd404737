//! Other people's problems, in their own layouts.

use crate::support::{Workspace, can_run, has_note};

pub(crate) const READ: &str = "n, *a = map(int, open(0).read().split())\n";

/// Reads the list `a`, and prints this expression.
pub(crate) fn prints(expression: &str) -> String {
    format!("{READ}print({expression})\n")
}

/// "Print the sum", as a testcase.ac folder with no validator.
pub(crate) fn write_sums(dir: &Workspace, folder: &str) {
    let generator = "import random, sys\nrandom.seed(sys.argv[1])\nn = random.randint(4, 9)\nprint(n)\nprint(*random.choices(range(1, 21), k=n))";
    for (name, text) in [
        ("metadata.yaml", "title: 합 구하기\ntimeLimitMs: 1500\nmemoryLimitMb: 128\n"),
        ("correct_a.py", &prints("sum(a)")),
        ("generator_a.py", generator),
        ("sample_1.in", "2\n1 2\n"),
        ("sample_1.out", "3\n"),
    ] {
        dir.write(&format!("{folder}/{name}"), text);
    }
    dir.write("right.py", prints("sum(a)"))
        .write("sevens.py", prints("sum(x for x in a if x != 7)"));
}

pub(crate) fn sums() -> Option<Workspace> {
    can_run("py").then(Workspace::new).inspect(|dir| write_sums(dir, "p"))
}

pub(crate) fn kattis() -> Option<Workspace> {
    let dir = sums()?;
    dir.write("k/problem.yaml", "name: Sums\n")
        .write("k/submissions/accepted/a.py", prints("sum(a)"));
    dir.write("k/data/sample/1.in", "1\n1\n").write("k/data/sample/1.ans", "1\n");
    dir.write("k/data/secret/g/1.in", "2\n7 5\n").write("k/data/secret/g/1.ans", "12\n");
    Some(dir)
}

#[test]
fn a_testcase_ac_folder_fills_every_role_and_stays_as_it_was() {
    let Some(dir) = sums() else { return };
    dir.write("p/singlegen_a.py", "print('1\\n4242')").write("p/testcase_a.txt", "1\n999\n");
    let before = dir.sh("ls -lR --full-time p").out;
    let report = dir.test("p right.py --cases 20");
    assert_eq!((&report["verdict"], &report["time_limit"]), (&"pass".into(), &6.5.into()));
    assert!(has_note(&report, "limits-not-reached") && report["format_source"].is_null());
    for (wrong_on, origin) in [
        ("7 in a", "generator"),
        ("a == [4242]", "test"),
        ("a == [999]", "test"),
        ("n == 2", "sample"),
    ] {
        let report =
            dir.write("w/a.py", prints(&format!("sum(a) + ({wrong_on})"))).test("p w/a.py");
        assert_eq!(report["failure"]["origin"], origin, "{report}");
        dir.sh("rm -r w").exits(0);
    }
    assert_eq!(dir.feed("solve p", "2\n4 5\n").out, "9\n");
    dir.twotone("gen p --count 2 --out data").exits(0);
    assert_eq!(dir.sh("ls -lR --full-time p").out, before);
}

#[test]
fn a_broken_helper_is_left_out_and_never_blamed_on_the_program() {
    let Some(dir) = sums() else { return };
    dir.write("p/correct_0.py", "print(99)")
        .write("p/correct_1.py", "def (")
        .write("p/generator_0.py", "1 / 0");
    let report = dir.test("p right.py --cases 20");
    assert_eq!((&report["verdict"], &report["cases"]), (&"pass".into(), &20.into()));
    for name in ["correct_0.py` gets this sample wrong", "correct_1.py", "generator_0.py"] {
        assert!(report["left_out"].to_string().contains(name), "{report}");
    }
    dir.sh("rm p/correct_a.py p/sample*").exits(0);
    dir.write("p/correct_0.py", "1 / 0")
        .twotone("test p right.py --cases 20")
        .refuses("some cases cannot be judged");
}

#[test]
fn a_missing_testlib_is_named_with_its_source() {
    let Some(dir) = sums().filter(|_| can_run("cpp")) else { return };
    dir.write("p/checker.cpp", "#include \"testlib.h\"\nint main() { return FINE; }");
    dir.twotone("test p right.py --cases 2").refuses("MikeMirzayanov/testlib");
    assert_eq!(
        dir.write("third_party/testlib/testlib.h", "#define FINE 0").test("p sevens.py --cases 20")
            ["verdict"],
        "pass"
    );
}

#[test]
fn a_testcase_ac_checker_gets_trimmed_outputs_also_when_it_is_exported() {
    let Some(dir) = sums().filter(|_| can_run("cpp")) else { return };
    let checker = r#"#include <cstdio>
int main(int, char **files) {
    FILE *output = fopen(files[2], "r"), *answer = fopen(files[3], "r");
    for (int c; (c = getc(output)) == getc(answer);) if (c == EOF) return 0;
    return 1;
}"#;
    dir.write("p/checker.cpp", checker)
        .write("p/sample_1.out", "2\n3 \n")
        .write("p/correct_a.py", prints(r"n, sum(a), sep='\n'"))
        .write("spaced.py", prints(r"n, sum(a), sep=' \t\r\n', end=' \n\n'"))
        .write("indented.py", prints(r"n, sum(a), sep='\n '"));
    dir.write("valid.py", "").twotone("export p --out k --count 2 --validator valid.py").exits(0);
    for problem in ["p", "k"] {
        let verdict = |name| dir.test(&format!("{problem} {name} --cases 4"))["verdict"].clone();
        assert_eq!(["spaced.py", "indented.py"].map(verdict), ["pass", "wrong-answer"]);
    }
}

#[test]
fn metadata_opens_as_people_save_it_and_a_fault_in_it_is_located() {
    let Some(dir) = sums() else { return };
    for text in [&b"\xef\xbb\xbftimeLimitMs: 1000\r\n"[..], b"title: \xc7\xd5\ntimeLimitMs: 1000"] {
        assert_eq!(
            dir.write("p/metadata.yaml", text).test("p right.py --cases 1")["time_limit"],
            5.0
        );
    }
    assert_eq!(dir.write("p/metadata.yaml", "").test("p right.py --cases 1")["time_limit"], 8.0);
    dir.write("p/metadata.yaml", "title: a\ntimeLimitMs: soon\n")
        .twotone("gen p")
        .refuses("metadata.yaml, line 2");
}

#[test]
fn a_kattis_package_has_groups_and_the_default_validators_flags() {
    let Some(dir) = kattis() else { return };
    assert_eq!(dir.test("k sevens.py")["failure"]["input"], "2\n7 5\n");
    assert!(has_note(&dir.test("k right.py"), "stored-tests-only"));
    assert_eq!(
        dir.write("near.py", prints("sum(a) + 0.01")).test("k near.py")["verdict"],
        "wrong-answer"
    );
    dir.write("k/problem.yaml", "validator_flags: float_absolute_tolerance 0.1\n");
    assert_eq!(dir.test("k near.py")["verdict"], "pass");
}

#[test]
fn a_2025_09_package_has_validators_that_are_folders() {
    let Some(dir) = kattis() else { return };
    let checker = "import sys, rule\nif rule.holds(input(), sys.argv): sys.exit(42)\nopen(sys.argv[3] + 'judgemessage.txt', 'w').write('too low')\nsys.exit(43)";
    dir.write(
        "k/problem.yaml",
        "problem_format_version: 2025-09\nname: {en: Sums}\nlimits: {time_limit: 3}\n",
    )
    .write("k/output_validator/__main__.py", checker)
    .write(
        "k/output_validator/rule.py",
        "def holds(said, argv): return int(said) >= int(open(argv[2]).read())",
    )
    .write(
        "k/input_validators/v/v.py",
        format!("{READ}exit(42 if n == len(a) <= 3 and 0 < min(a) <= max(a) < 10 else 43)"),
    );
    dir.twotone("test k sevens.py --why off")
        .exits(1)
        .says("input expected yours 1 7 0 7")
        .says("too low");
    assert_eq!(
        dir.write("more.py", prints("sum(a) + 1")).test("k more.py --cases 9")["time_limit"],
        3.0
    );
    dir.feed("validate k", "2\n1 10\n").exits(1);
}

#[test]
fn what_a_package_needs_and_twotone_lacks_is_named() {
    let Some(dir) = kattis() else { return };
    dir.write("k/problem.yaml", "type: [multi-pass]\n")
        .twotone("test k right.py")
        .refuses("`multi-pass`");
    dir.write("k/problem.yaml", "validator_flags: odd\n")
        .twotone("test k right.py")
        .refuses("flag `odd`");
}

#[test]
fn no_link_leads_out_of_a_package() {
    let Some(dir) = sums() else { return };
    dir.write("secret", "1\n1\n").sh("ln -s ../secret p/testcase_1.in").exits(0);
    dir.twotone("test p right.py").refuses("leads outside");
}

#[test]
fn a_package_means_the_same_however_its_files_were_saved() {
    let Some(dir) = kattis() else { return };
    dir.write("k/.timelimit", "3\n").write("mine.py", prints("sum(a) + (a in ([1, 2], [7, 5]))"));
    let failures = || {
        ["p", "k"].map(|package| {
            let mut report = dir.test(&format!("{package} mine.py --no-shrink"));
            dir.sh("rm -r .twotone").exits(0);
            let failure = report["failure"].take();
            [&report["time_limit"], &failure["origin"], &failure["input"], &failure["expected"]]
                .map(ToString::to_string)
        })
    };
    let clean = failures();
    let listing = dir.sh("find p k -mindepth 1 -depth").out;
    for path in listing.lines() {
        if dir.path(path).is_file() {
            dir.write(path, format!("\u{feff}{}", dir.read(path).replace('\n', "\r\n")));
        }
        let (folder, name) = path.rsplit_once('/').unwrap();
        let renamed = dir.path(&format!("{folder}/{}", name.to_uppercase()));
        std::fs::rename(dir.path(path), renamed).unwrap();
    }
    assert_eq!(failures(), clean);
    assert_eq!(clean[1], ["3.0", r#""test""#, r#""2\n7 5\n""#, r#""12\n""#]);
}

#[test]
fn a_saved_failure_keeps_the_answer_of_the_test_that_it_came_from() {
    let Some(dir) = kattis() else { return };
    dir.sh("rm -r k/submissions").exits(0);
    let saved = dir.test("k sevens.py")["failure"]["saved"].as_str().unwrap().to_owned();
    for flags in [String::new(), format!("--input {saved}")] {
        assert_eq!(dir.test(&format!("k sevens.py {flags}"))["failure"]["expected"], "12\n");
    }
    dir.feed(&format!("check k {saved} -"), "5\n").exits(1);
}

#[test]
fn a_broken_validator_makes_no_input_invalid() {
    let Some(dir) = kattis() else { return };
    dir.write("k/input_validators/v.py", "def (");
    dir.feed("validate k", "1\n1\n").refuses("does not compile");
}

#[test]
fn a_fault_in_the_users_own_reference_is_an_error_in_a_package_too() {
    let Some(dir) = sums() else { return };
    dir.write("brute.py", "print(99)");
    dir.twotone("test p right.py --reference brute.py --cases 3").refuses("gets this sample wrong");
}
