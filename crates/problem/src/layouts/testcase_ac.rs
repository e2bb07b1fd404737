//! A problem folder of testcase.ac, in which a file's name tells its role.

use std::collections::{BTreeMap, HashMap};
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::Duration;

use serde::Deserialize;
use twotone_text::Result;

use super::package::{Package, read_yaml};
use crate::folder::{entries, file_name, find};
use crate::{Judge, Judging, Problem, Role, Test, Text};

pub(crate) const MARKER: &str = "metadata.yaml";

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
struct Metadata {
    title: Option<String>,
    external_link: Option<String>,
    time_limit_ms: Option<u32>,
    memory_limit_mb: Option<u32>,
    is_special_judge: bool,
    output_only: bool,
    /// Language tags, by file name.
    codes: BTreeMap<String, String>,
}

/// The metadata is optional, and a right solution is not.
pub(crate) fn is_problem(folder: &Path) -> bool {
    let has_both = |files: Vec<PathBuf>| {
        files.iter().any(|file| is_role(file, "correct"))
            && files.iter().any(|file| {
                is_role(file, "validator") || is_role(file, "generator") || is_input(file)
            })
    };
    find(folder, MARKER).exists() || entries(folder).is_ok_and(has_both)
}

pub(crate) fn title(folder: &Path) -> Option<String> {
    read_yaml::<Metadata>(&find(folder, MARKER)).ok()?.title
}

pub(super) fn load(package: &Package<'_>) -> Result<Problem> {
    let metadata: Metadata = package.yaml(MARKER)?;
    let mut problem = package.problem();
    Judge::Baekjoon.apply(&mut problem);
    let is_baekjoons = is_baekjoons(&package.folder, metadata.external_link.as_deref());
    (problem.allowance.extra_time, problem.allowance.extra_memory) = (is_baekjoons, is_baekjoons);
    problem.is_unofficial = true;
    problem.title = metadata.title;
    problem.limits.time =
        Duration::from_millis(metadata.time_limit_ms.filter(|&it| it > 0).unwrap_or(2000).into());
    problem.limits.memory_mb = metadata.memory_limit_mb.filter(|&it| it > 0).unwrap_or(256).into();

    let files = package.entries("")?;
    let by_name = HashMap::<_, _>::from_iter(files.iter().map(|it| (lower_case_name(it), it)));
    let mut tests = Vec::new();
    for file in files.iter().filter(|file| file.is_file()) {
        let name = lower_case_name(file);
        let helper = |role| {
            let mut helper = package.helper(role, file, &problem);
            match metadata.codes.get(&file_name(file)).map_or("", String::as_str) {
                "pypy3" if which::which("pypy3").is_ok() => helper.tool = Some("pypy3".into()),
                "c99" => helper.flags = Some("-std=gnu99".into()),
                tag @ ("cpp14" | "cpp17" | "cpp20") => {
                    helper.flags = Some(tag.replace("cpp", "-std=gnu++"))
                }
                _ => {}
            }
            helper
        };
        let test = |input, answer: String| Test {
            name: file.display().to_string(),
            is_sample: name.starts_with("sample"),
            input,
            answer: by_name
                .get(&answer)
                .filter(|it| **it != file)
                .map(|&it| Text::File(it.clone())),
        };
        if name.contains(".out") {
            continue;
        } else if is_role(file, "correct") {
            problem.references.push(Box::new(helper(Role::Reference)));
        } else if is_role(file, "rejected") {
            problem.wrong_solutions.push(file.clone());
        } else if is_role(file, "generator") {
            problem.generators.push(Box::new(helper(Role::Generator)));
        } else if is_role(file, "singlegen") {
            tests.push(test(
                Text::Printed(Arc::new(helper(Role::Generator))),
                format!("{name}.out"),
            ));
        } else if name == "validator.cpp" {
            problem.validators.push(Box::new(helper(Role::Validator)));
        } else if name == "checker.cpp" {
            let mut checker = helper(Role::Checker);
            // testcase.ac trims them, and many of its checkers would refuse a space at a line's end.
            checker.gets_trimmed_outputs = true;
            problem.judging = Judging::Checker(Box::new(checker));
        } else if is_input(file) {
            tests.push(test(Text::File(file.clone()), name.replacen(".in", ".out", 1)));
        }
    }
    if metadata.output_only {
        let input = Text::Inline(String::new());
        tests = vec![Test { name: "no input".into(), is_sample: true, input, answer: None }];
    }
    tests.sort_by_key(|test| (!test.is_sample, matches!(test.input, Text::Printed(_))));
    problem.tests = Box::new(tests);

    if metadata.is_special_judge && problem.judging.checker().is_none() {
        problem.judging = Judging::SeveralAnswers;
    }
    Ok(problem)
}

/// Only Baekjoon's own problems get its extra time and memory. Nearly all are, so a folder is taken
/// for one unless its link or its place in testcase.ac's tree names another source.
fn is_baekjoons(folder: &Path, link: Option<&str>) -> bool {
    let above = || folder.ancestors().skip(1);
    let is_other_source = |kind: &Path| {
        kind.parent().is_some_and(|it| it.ends_with("testcase"))
            && (kind.ends_with("koi") || kind.with_file_name("boj").is_dir())
    };
    match link.filter(|it| !it.is_empty()) {
        _ if folder.parent().is_some_and(|it| it.ends_with("boj")) => true,
        Some(link) => link.contains("acmicpc.net") || link.contains("boj.kr"),
        None => !above().any(|kind| !kind.ends_with("boj") && is_other_source(kind)),
    }
}

fn is_role(file: &Path, role: &str) -> bool {
    let stem = file.file_stem().unwrap_or_default().to_string_lossy().to_lowercase();
    stem.strip_prefix(role).is_some_and(|rest| rest.is_empty() || rest.starts_with('_'))
}

fn is_input(file: &Path) -> bool {
    let name = lower_case_name(file);
    name.starts_with("testcase") || name.contains(".in")
}

fn lower_case_name(file: &Path) -> String {
    file_name(file).to_lowercase()
}
