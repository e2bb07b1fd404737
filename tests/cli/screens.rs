//! Whole screens, as text in both languages and as JSON. `cargo insta review` shows any change.

use crate::support::{Workspace, can_run};

#[test]
fn each_kind_of_report() {
    let dir = Workspace::new();
    dir.write("n.format", "n\nwhere\n1 <= n <= 99\n")
        .write("in", "40\n")
        .write("grid", "2\nBW\nWB\n");
    dir.script("right", "read n; echo $n.0 $n.5").script("close", "read n; echo $n.001 $n.7");
    dir.script("crash", "echo no such index >&2; exit 3").script("zero", "echo 0");
    let own = "n.format --reference right --input in --seed 1";
    for (name, arguments) in [
        ("tolerance", format!("test {own} close --tolerance 0.001 --no-shrink")),
        ("crash", format!("test {own} crash --no-shrink")),
        ("builtin", "test balance zero --input grid --seed 1 --no-shrink --why off".into()),
        ("check", "check balance grid in".into()),
        ("invalid", "validate n.format grid".into()),
    ] {
        let screen = |how| dir.twotone(&format!("{arguments} {how}")).exits(1).out;
        insta::assert_snapshot!(name, ["", "--lang ko", "--json"].map(screen).join("\n----\n"));
    }
}

#[test]
fn the_log_goes_to_standard_error_and_changes_no_result() {
    let dir = Workspace::new();
    let test = "test xor --run 'twotone solve xor' --cases 3 --seed 1 --json";
    let logged = dir.twotone(&format!("{test} --verbose")).notes("built").notes("searched");
    let quiet = dir.twotone(test).exits(0);
    assert_eq!((logged.out, &*quiet.err), (quiet.out, ""));
}

#[test]
fn a_counterexample_fits_one_screen_however_long_its_lines() {
    let dir = Workspace::new();
    let row = "1234567 ".repeat(200);
    dir.write("wide", format!("{row}\n").repeat(100)).write("tall", "7\n".repeat(100));
    dir.script("right", "cat").script("wrong", "sed '50s/7 *$/8/'");
    dir.script("crash", "sed 's/^/Error: /' >&2; seq 99; exit 1");
    dir.write("p/problem.toml", "reference = '../right'\n");
    for (input, program) in [("wide", "wrong"), ("tall", "wrong"), ("wide", "crash")] {
        for lang in ["en", "ko"] {
            let flags = format!("--input {input} --no-shrink --why off --lang {lang}");
            let screen = dir.twotone(&format!("test p {program} {flags}")).exits(1).out;
            let rows = |line| textwrap::core::display_width(line).div_ceil(80).max(1);
            assert!(screen.lines().map(rows).sum::<usize>() < 24, "{screen}");
            assert!(program == "crash" || screen.contains('^'), "{screen}");
        }
    }
}

#[test]
fn the_verdict_is_repeated_below_findings_that_push_it_off_the_screen() {
    let Some(dir) = can_run("py").then(Workspace::new) else { return };
    dir.write("n.format", "n\nwhere\n1 <= n <= 9\n").write("a.py", "def f():\n    [][0]\nf()");
    let screen = dir.twotone("test n.format a.py --seed 1").exits(1).out;
    assert!(screen.ends_with("runtime error on the input above: 1\n"), "{screen}");
    dir.write("long.format", "s\nwhere\ns in [a-z]{40}\n");
    let screen = dir.twotone("test long.format a.py --seed 1").exits(1).out;
    assert!(screen.ends_with("runtime error on the input above\n"), "{screen}");
}
