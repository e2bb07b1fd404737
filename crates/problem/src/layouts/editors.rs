//! The samples that an editor keeps for one program: cph's `.prob` file, and CP Editor's
//! `NAME_input0.txt`.

use std::path::{Path, PathBuf};
use std::time::Duration;

use serde::Deserialize;
use twotone_text::{Error, Message, Result, Source, message};

use crate::folder::{entries, file_name, find, has_extension};
use crate::{Judge, Problem, Test, Text};

const FIRST_INPUT: &str = "_input0.txt";

/// The problem that lies beside a program: what an editor keeps for it, or else its folder.
pub fn problem_beside(program: &Path) -> PathBuf {
    // A bare name could be a built-in problem's, and that would win.
    let folder = Path::new(".").join(program).parent().unwrap_or(".".as_ref()).to_owned();
    if ["problem.toml", "input.format"].iter().any(|own| find(&folder, own).exists()) {
        return folder;
    }
    // The rest of the name is a hash of where the program was, so a moved folder has several.
    let prefix = format!(".{}_", file_name(program));
    let is_kept =
        |path: &PathBuf| file_name(path).starts_with(&prefix) && has_extension(path, "prob");
    let kept = entries(&folder.join(".cph")).into_iter().flatten().filter(is_kept);
    let newest = kept.max_by_key(|path| path.metadata().and_then(|it| it.modified()).ok());
    let first_input = folder.join(file_name(&program.with_extension("")) + FIRST_INPUT);
    newest.or(first_input.exists().then_some(first_input)).unwrap_or(folder)
}

pub(super) fn is_first_input(path: &Path) -> bool {
    file_name(path).ends_with(FIRST_INPUT)
}

pub(super) fn load_cp_editor(first_input: &Path) -> Problem {
    let name = file_name(first_input);
    let name = name.trim_end_matches(FIRST_INPUT);
    let file = |kind: &str, number: usize| {
        first_input.with_file_name(format!("{name}_{kind}{number}.txt"))
    };
    let test = |number| {
        let input = Some(file("input", number)).filter(|it| number == 0 || it.exists())?;
        // A test that the user has given no answer has an empty file for it.
        let is_answer = |path: &PathBuf| path.metadata().is_ok_and(|it| it.len() > 0);
        let answer =
            ["expected", "output"].map(|kind| file(kind, number)).into_iter().find(is_answer);
        let name = input.display().to_string();
        Some(Test {
            name,
            is_sample: true,
            input: Text::File(input),
            answer: answer.map(Text::File),
        })
    };
    Problem { tests: Box::new(Vec::from_iter((0..).map_while(test))), ..Problem::new(name) }
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct CphProblem {
    name: Option<String>,
    #[serde(default)]
    url: String,
    #[serde(default)]
    interactive: bool,
    /// Megabytes.
    memory_limit: Option<f64>,
    /// Milliseconds.
    time_limit: Option<f64>,
    tests: Vec<CphTest>,
}

#[derive(Deserialize)]
struct CphTest {
    input: String,
    output: String,
}

pub(super) fn load_cph(path: &Path) -> Result<Problem> {
    let kept: CphProblem = serde_json::from_str(&Source::file(path).text()?).map_err(|cause| {
        Error::new(Message::verbatim(cause))
            .context(message!(
                "this is not a problem as cph keeps one",
                "cph가 저장한 문제 파일이 아닙니다"
            ))
            .in_file(path.display())
    })?;
    if kept.interactive {
        return Err(twotone_statement::interactive().in_file(path.display()));
    }
    let mut problem = Problem { title: kept.name, ..Problem::new("cph") };
    let judges = [
        ("atcoder.jp", Judge::Atcoder),
        ("codeforces.com", Judge::Codeforces),
        ("acmicpc.net", Judge::Baekjoon),
    ];
    if let Some((_, judge)) = judges.iter().find(|(site, _)| kept.url.contains(site)) {
        judge.apply(&mut problem);
    }
    if let Some(milliseconds) = kept.time_limit.filter(|it| (1.0..=86_400_000.0).contains(it)) {
        problem.limits.time = Duration::from_millis(milliseconds as u64);
    }
    if let Some(megabytes) = kept.memory_limit.filter(|it| (1.0..=1_048_576.0).contains(it)) {
        problem.limits.memory_mb = megabytes as u64;
    }
    let lines = |text: &str| Text::Inline(text.lines().map(|line| format!("{line}\n")).collect());
    // A new test is empty until the user fills it.
    let filled = (1..)
        .zip(kept.tests)
        .filter(|(_, it)| !(it.input.trim().is_empty() && it.output.trim().is_empty()));
    let tests = filled.map(|(number, test)| Test {
        name: format!("{}#{number}", path.display()),
        is_sample: true,
        input: lines(&test.input),
        answer: (!test.output.trim().is_empty()).then(|| lines(&test.output)),
    });
    Ok(Problem { tests: Box::new(Vec::from_iter(tests)), ..problem })
}
