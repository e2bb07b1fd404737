//! `doctor`, on a PATH that holds one tool that works and one that does not.

use crate::support::{Workspace, can_run};

#[test]
fn a_compiler_is_tried_on_code_that_judges_accept() {
    if !can_run("c") {
        return;
    }
    let dir = Workspace::new();
    let path = std::env::var("PATH").unwrap();
    for (flag, works) in [("", true), ("-Werror=implicit-function-declaration", false)] {
        dir.script("tools/gcc", &format!("PATH='{path}' exec gcc \"$@\" {flag}"));
        let variables = format!(r#"PATH="$PWD/tools" TWOTONE_CACHE=cache{flag}"#);
        let report =
            dir.sh(&format!(r#"{variables} "$(command -v twotone)" doctor --json"#)).json();
        let [check] = &report["judge_code"].as_array().unwrap()[..] else { panic!("{report}") };
        assert_eq!((&check["name"], &check["works"]), (&"implicit C".into(), &works.into()));
        assert_eq!(check["help"].is_null(), works);
    }
}

#[test]
fn a_language_works_or_is_broken_or_missing() {
    if !can_run("py") {
        return;
    }
    let dir = Workspace::new();
    dir.script("tools/node", "echo 'no such library' >&2; exit 1");
    dir.sh(r#"ln -s "$(python3 -c 'import sys; print(sys.executable)')" tools/python3"#).exits(0);
    let doctor = |flags| {
        dir.sh(&format!(r#"PATH="$PWD/tools" "$(command -v twotone)" doctor {flags}"#)).exits(0)
    };

    let report = doctor("--json").json();
    let language = |name| {
        report["languages"].as_array().unwrap().iter().find(|it| it["name"] == name).unwrap()
    };
    assert!(language("Python")["works"] == true && language("Python")["help"].is_null());
    assert!(language("JavaScript")["error"].as_str().unwrap().ends_with("no such library"));
    assert!(language("Go")["tool"].is_null() && language("Go")["help"].is_string());

    for (flags, states) in
        [("", ["works", "broken", "missing"]), ("--lang ko", ["정상", "오류", "없음"])]
    {
        let screen = doctor(flags).out;
        for (name, state) in ["Python ", "JavaScript ", "Go "].into_iter().zip(states) {
            assert!(
                screen.lines().any(|it| it.starts_with(name) && it.contains(state)),
                "{screen}"
            );
        }
    }
}
