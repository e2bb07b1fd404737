//! Runs the examples in the README and the manual.
//!
//! Each page gets a copy of `examples/`. A fence marked `file=NAME` is written there, and in a
//! `console` fence each `$` line is run and must print what follows it. A line `...` stands for any
//! lines.

use std::fs;

use crate::support::{Desk, can_run, names_in, shipped};

fn pages() -> impl Iterator<Item = String> {
    let manual = names_in(shipped("docs")).into_iter().map(|name| format!("docs/{name}"));
    manual.filter(|name| name.ends_with(".md")).chain(["README.md".into(), "README.ko.md".into()])
}

fn matches(expected: &[&str], printed: &[&str]) -> bool {
    match (expected, printed) {
        (["...", rest @ ..], _) => (0..=printed.len()).any(|skip| matches(rest, &printed[skip..])),
        ([line, rest @ ..], [first, others @ ..]) => {
            *line == first.trim_end() && matches(rest, others)
        }
        _ => expected.is_empty() && printed.is_empty(),
    }
}

#[test]
fn every_example_prints_what_it_shows() {
    let mut commands = 0;
    for page in pages() {
        let (desk, text) = (Desk::new(), fs::read_to_string(shipped(&page)).unwrap());
        desk.fetch("examples").sh("find . -name .twotone -prune -exec rm -r {} +").exits(0);
        for fence in text.split("\n```").skip(1).step_by(2) {
            let (info, body) = fence.split_once('\n').unwrap();
            if let Some((_, name)) = info.split_once(" file=") {
                desk.write(name, format!("{body}\n"));
            }
            let examples = format!("\n{body}");
            for example in examples.split("\n$ ").skip(1).filter(|_| info == "console") {
                let lines: Vec<_> = example.trim_end().lines().collect();
                let needs_python =
                    lines[0].contains(".py") || lines[0].contains("examples/problems");
                if (needs_python && !can_run("py"))
                    || (lines[0].contains(".cpp") && !can_run("cpp"))
                {
                    continue;
                }
                let printed = desk.sh(&format!("exec 2>&1; {}", lines[0])).out;
                let fits = matches(&lines[1..], &printed.lines().collect::<Vec<_>>());
                assert!(fits, "{page}: `{}` prints:\n{printed}", lines[0]);
                commands += 1;
            }
        }
    }
    assert!(commands >= 10, "only {commands} examples were found");
}

#[test]
fn every_link_leads_somewhere() {
    for page in pages() {
        let text = fs::read_to_string(shipped(&page)).unwrap();
        let prose: String = text.split('`').step_by(2).collect();
        for link in prose.split("](").skip(1).filter_map(|rest| rest.split([')', '#']).next()) {
            assert!(
                shipped(&page).with_file_name(link).exists() || link.is_empty(),
                "{page}: {link}"
            );
        }
    }
}
