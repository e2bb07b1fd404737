//! Runs the examples in the README and the manual.
//!
//! Each page gets a copy of `examples/`. A fence marked `file=NAME` is written there, and in a
//! `console` fence each `$` line is run and must print what follows it. A line `...` stands for any
//! lines, and a last word `...` for the rest of its line. The commands must exit with 0, or with the
//! codes that the fence lists: `exits=0,1`.

use std::fs;

use crate::support::{Workspace, can_run, names_in, shipped};

fn pages() -> impl Iterator<Item = String> {
    let manual = names_in(shipped("docs")).into_iter().map(|name| format!("docs/{name}"));
    manual.filter(|name| name.ends_with(".md")).chain(["README.md".into(), "README.ko.md".into()])
}

fn matches(expected: &[&str], printed: &[&str]) -> bool {
    match (expected, printed) {
        (["...", rest @ ..], _) => (0..=printed.len()).any(|skip| matches(rest, &printed[skip..])),
        ([line, rest @ ..], [first, others @ ..]) => {
            let starts_alike = line.strip_suffix(" ...").is_some_and(|it| first.starts_with(it));
            (starts_alike || *line == first.trim_end()) && matches(rest, others)
        }
        _ => expected.is_empty() && printed.is_empty(),
    }
}

#[test]
fn every_example_prints_what_it_shows() {
    let mut commands = 0;
    for page in pages() {
        let (dir, text) = (Workspace::new(), fs::read_to_string(shipped(&page)).unwrap());
        dir.copy_in("examples").sh("find . -name .twotone -prune -exec rm -r {} +").exits(0);
        for fence in text.split("\n```").skip(1).step_by(2) {
            let (info, body) = fence.split_once('\n').unwrap();
            if let Some((_, name)) = info.split_once(" file=") {
                dir.write(name, format!("{body}\n"));
            }
            let examples = format!("\n{body}");
            let mut codes = info.split_once(" exits=").map_or("", |it| it.1).split(',');
            for example in examples.split("\n$ ").skip(1).filter(|_| info.starts_with("console")) {
                let code = codes.next().and_then(|code| code.parse().ok()).unwrap_or(0);
                let lines: Vec<_> = example.trim_end().lines().collect();
                let is_needed = |extension: &&str| {
                    lines[0].contains(&format!(".{extension}"))
                        || *extension == "py" && lines[0].contains("examples/problems")
                };
                if !["py", "cpp", "java"].into_iter().filter(is_needed).all(can_run) {
                    continue;
                }
                // A README shows the plain command, which a busy machine could cut short.
                let patience = if page.starts_with("README") { "--why-budget 300" } else { "" };
                let printed =
                    dir.sh(&format!("exec 2>&1; {} {patience}", lines[0])).exits(code).out;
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
        for link in prose.split("](").skip(1).filter_map(|rest| rest.split(')').next()) {
            if link.starts_with("https://") {
                continue;
            }
            let (file, anchor) = link.split_once('#').unwrap_or((link, ""));
            let target =
                if file.is_empty() { shipped(&page) } else { shipped(&page).with_file_name(file) };
            assert!(target.exists(), "{page}: {link}");
            let has_anchor =
                || fs::read_to_string(&target).unwrap().lines().any(|it| anchor_of(it) == anchor);
            assert!(anchor.is_empty() || has_anchor(), "{page}: {link}");
        }
    }
}

#[test]
fn every_flag_that_is_named_exists() {
    let of_java_and_node = ["--enable-preview", "--max-old-space-size", "--stack-size"];
    let completions = Workspace::new().twotone("completions bash").exits(0).out;
    let known = Vec::from_iter(completions.split([' ', '"']).chain(of_java_and_node));
    for page in pages() {
        let text = fs::read_to_string(shipped(&page)).unwrap();
        for code in text.split('`').filter(|it| it.starts_with("--")) {
            let flag = code.split([' ', '=', '\n']).next().unwrap();
            assert!(known.contains(&flag), "{page}: {flag}");
        }
    }
}

/// The anchor that a forge gives a heading. Empty for any other line.
fn anchor_of(line: &str) -> String {
    let heading = line.strip_prefix('#').unwrap_or("").trim_start_matches(['#', ' ']);
    heading.to_lowercase().replace(' ', "-").replace(|c: char| !c.is_alphanumeric() && c != '-', "")
}
