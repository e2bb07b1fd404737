//! Kattis packages, read as problemtools and DOMjudge read them.

use twotone_build::Allowance;
use twotone_exec::{Interrupt, OutputCap};
use twotone_problem::{Judging, Problem, Settings};

use crate::packages::{READ, kattis, prints};
use crate::support::{Workspace, can_run};

fn load(dir: &Workspace) -> Problem {
    let loaded =
        twotone_problem::load(&dir.path("k"), None, &Settings::default(), &Interrupt::default());
    loaded.unwrap().unwrap()
}

/// Holds this expression to the number in its argument `name=…`, if it has one.
fn limiting(expression: &str, name: &str) -> String {
    let flags = "import sys\nflags = dict(it.split('=') for it in sys.argv[1:])";
    format!("{READ}{flags}\nexit(42 if {expression} <= int(flags.get('{name}', 999)) else 43)")
}

#[track_caller]
fn is_valid(dir: &Workspace, input: &str) -> bool {
    let done = dir.feed("validate k", input);
    assert_ne!(done.code, Some(2), "{done:?}");
    done.code == Some(0)
}

#[test]
fn an_input_is_valid_if_all_validators_accept_it_for_one_group() {
    let Some(dir) = kattis() else { return };
    dir.write("k/input_validators/count.py", limiting("n", "count"))
        .write("k/input_validators/top.py", limiting("max(a)", "top"))
        .write("k/data/secret/testdata.yaml", "input_validator_flags: count=2 top=50\n")
        .write("k/data/secret/h/testdata.yaml", "input_validator_flags: count=4 top=3\n")
        .write("k/data/secret/h/deep/1.in", "1\n1\n")
        .write("k/data/sample/2.in", "1\n700\n");
    let inputs = ["2\n50 50\n", "4\n1 2 3 3\n", "1\n700\n", "3\n9 9 9\n", "1\n51\n"];
    assert_eq!(inputs.map(|it| is_valid(&dir, it)), [true, true, true, false, false]);
}

#[test]
fn a_repeated_key_has_its_last_value_and_a_constant_its_own() {
    let Some(dir) = kattis() else { return };
    let settings = "input_validator_args: [top=1]\ninput_validator_args: {top: ['top={{max}}']}\n";
    dir.write("k/problem.yaml", "name: a\nname: b\nconstants: {max: 20}\n")
        .write("k/input_validators/top.py", limiting("max(a)", "top") + "\n# {{0, 1}, {{other}}")
        .write("k/data/secret/g/test_group.yaml", settings);
    assert_eq!(["1\n20\n", "1\n21\n"].map(|it| is_valid(&dir, it)), [true, false]);
    assert!(!load(&dir).lacks_a_validator);
    dir.write("k/input_validators/other.py", "limit = {{max.value}}");
    assert!(load(&dir).lacks_a_validator);
}

#[test]
fn groups_may_repeat_the_output_flags_but_not_differ() {
    let Some(dir) = kattis() else { return };
    let flags = "output_validator_flags: float_absolute_tolerance 0.1\n";
    dir.write("k/data/sample/testdata.yaml", flags).write("k/data/secret/g/testdata.yaml", flags);
    assert_eq!(load(&dir).comparison.tolerance.absolute, 0.1);
    dir.write("k/data/secret/h/1.in", "1\n1\n")
        .twotone("test k right.py")
        .refuses("arguments that differ");
}

#[test]
fn a_header_or_a_readme_is_no_validator() {
    let Some(dir) = kattis() else { return };
    for name in ["v.cpp", "codes.h", "README"] {
        dir.write(&format!("k/output_validators/{name}"), "")
            .write(&format!("k/input_validators/{name}"), "");
    }
    let problem = load(&dir);
    assert!(matches!(problem.judging, Judging::Checker(_)));
    assert_eq!((problem.validators.len(), problem.lacks_a_validator), (1, false));
    assert!(load(dir.write("k/input_validators/limits.ctd", "")).lacks_a_validator);
}

#[test]
fn a_package_that_needs_a_checker_and_has_none_allows_several_answers() {
    let Some(dir) = kattis() else { return };
    let lacks_a_checker = |dir| matches!(load(dir).judging, Judging::SeveralAnswers);
    assert!(!lacks_a_checker(&dir));
    assert!(lacks_a_checker(dir.write("k/domjudge-problem.ini", "special_compare='boolfind'")));
    dir.write("k/domjudge-problem.ini", "");
    assert!(lacks_a_checker(dir.write("k/problem.yaml", "validation: custom\n")));
    assert!(lacks_a_checker(dir.write("k/output_validators/v.hs", "")));
    dir.write("longer.py", prints("sum(a), 0")).twotone("test k longer.py").exits(2);
}

#[test]
fn domjudges_file_gives_the_time_limit() {
    let Some(dir) = kattis() else { return };
    dir.write("k/.timelimit", "3\n").sh("rm k/problem.yaml").exits(0);
    for text in
        ["timelimit='6.5'", "\u{feff}; slow\r\ntimelimit = 6.5 ; s\r\n", "timelimit=\"6.5\""]
    {
        let problem = load(dir.write("k/domjudge-problem.ini", text));
        assert!(problem.limits.time.as_millis() == 6500 && problem.time_rule.is_none(), "{text}");
    }
    dir.write("k/domjudge-problem.ini", "timelimit=soon")
        .twotone("test k right.py")
        .refuses("domjudge-problem.ini: `soon` is no time limit");
}

#[test]
fn an_unstated_time_limit_comes_from_the_slowest_accepted_submission() {
    let Some(dir) = kattis() else { return };
    let slow = "\nimport time\nwhile n == 1 and time.process_time() < 0.5: pass";
    dir.write("k/submissions/accepted/slow.py", prints("sum(a)") + slow);
    for (config, least) in [("", 3.0), ("limits: {time_multiplier: 20}", 10.0)] {
        let done = dir.write("k/problem.yaml", config).twotone("test k right.py --json");
        let limit = done.notes("No time limit is stated").json()["time_limit"].as_f64().unwrap();
        assert!(limit >= least && limit.fract() == 0.0, "{limit}");
    }
    let done = dir.twotone("test k right.py --json --time-limit 7");
    assert!(done.json()["time_limit"] == 7.0 && done.err.is_empty());

    dir.write("k/problem.yaml", "problem_format_version: 2025-09\nlimits: {time_resolution: 0.5}");
    let rule = load(&dir).time_rule.unwrap();
    let limit = |millis| rule.limit_for(std::time::Duration::from_millis(millis)).as_millis();
    assert_eq!([0, 250, 251, 1_100].map(limit), [500, 500, 1_000, 2_500]);
}

#[test]
fn the_output_limit_is_the_packages() {
    let Some(dir) = kattis() else { return };
    let Allowance { output, .. } = load(&dir).allowance;
    assert_eq!(output, OutputCap(8 << 20));
    dir.write("padded.py", prints("sum(a), ' ' * (1 << 20)"));
    assert_eq!(dir.test("k padded.py")["verdict"], "pass");
    dir.write("k/problem.yaml", "limits: {output: 1}");
    assert_eq!(dir.test("k padded.py")["verdict"], "output-limit");
}

#[test]
fn python_2_runs_under_python_2_or_not_at_all() {
    let Some(dir) = kattis() else { return };
    dir.write(
        "k/submissions/accepted/a.py",
        format!("#!/usr/bin/env python2\n{}", prints("sum(a)")),
    );
    dir.script("bin/python2", "exit 127");
    dir.write("in", "1\n5\n")
        .sh(r#"PATH="$PWD/bin:$PATH" twotone solve k in"#)
        .refuses("is written in Python 2");

    dir.write("old.py", "#!/usr/bin/python2.7\nprint('under 3')");
    dir.script("bin/python2", r#"[ "$1" = -c ] || echo under 2"#);
    dir.sh(r#"PATH="$PWD/bin:$PATH" twotone solve . in --reference old.py --generator old.py"#)
        .says("under 2");
}

#[test]
fn java_gets_kattiss_stack() {
    if let Some(dir) = kattis().filter(|_| can_run("java")) {
        let source = "public class Main { public static void main(String[] a) { System.out.print(\
            java.lang.management.ManagementFactory.getRuntimeMXBean().getInputArguments()); } }";
        dir.write("k/problem.yaml", "limits: {time_limit: 30, memory: 200}")
            .write("Main.java", source);
        let output = dir.test("k Main.java --no-shrink --cold")["failure"]["output"].to_string();
        assert!(output.contains("-Xmx200m, -Xss64m"), "{output}");
    }
}
