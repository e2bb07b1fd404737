//! The shipped solutions. Each `right` one must pass, and each other be caught. One for a built-in
//! problem is named for its mistake, which must be named back.

use std::path::Path;

use serde_json::Value;

use crate::support::{Desk, PROBLEMS, can_run, names_in, shipped};

/// The name of each program in a folder that can run here, without its extension, and its report.
fn reports(
    desk: &Desk,
    problem: &str,
    folder: &str,
    wanted: fn(&str) -> bool,
) -> Vec<(String, Value)> {
    let report = |file: &String| {
        let (name, extension) = file.split_once('.').filter(|(name, _)| wanted(name))?;
        let cases = if name == "right" { 24 } else { 5_000 };
        let command = format!("test {problem} {folder}/{file} --cases {cases} --seed 1 --json");
        can_run(extension).then(|| (name.to_owned(), desk.twotone(&command).json()))
    };
    names_in(desk.path(folder)).iter().filter_map(report).collect()
}

#[test]
fn solutions_to_the_built_in_problems() {
    for problem in PROBLEMS {
        let desk = Desk::new();
        desk.fetch(Path::new("examples/solutions").join(problem));
        let reports = reports(&desk, problem, problem, |name| !name.is_empty());
        assert!(reports.len() >= 2, "{problem}");
        for (name, report) in reports {
            if name == "right" {
                assert_eq!(report["verdict"], "pass", "{problem}: {report}");
            } else {
                let mistake = &report["failure"]["mistake"];
                // Naming has a time cap, which a busy machine can reach if every start is slow.
                let starts_slowly =
                    report["language"] == "Java" || report["language"] == "JavaScript";
                assert_eq!(report["verdict"], "wrong-answer", "{problem}: {report}");
                assert!(*mistake == name || starts_slowly && mistake.is_null(), "{report}");
            }
        }
    }
}

#[test]
fn example_problems() {
    for problem in names_in(shipped("examples/problems")) {
        let desk = Desk::new();
        desk.fetch(Path::new("examples/problems").join(&problem));
        for (name, report) in
            reports(&desk, &problem, &problem, |name| ["right", "wrong"].contains(&name))
        {
            if name == "right" {
                assert_eq!(report["verdict"], "pass", "{problem}: {report}");
            } else {
                assert_eq!(report["verdict"], "wrong-answer", "{problem}: {report}");
                assert!(report["failure"]["input"].as_str().unwrap().len() < 20, "{report}");
            }
        }
    }
}
