//! The files of a problem that starts from its statement.

use std::path::Path;

use twotone_problem::{Judge, Statement};
use twotone_text::Result;

use super::{FROM_SAMPLES, comments};
use crate::commands::infer;
use crate::console::Console;

pub(super) fn files(
    name: &Path,
    statement: Statement,
    console: &Console,
) -> Result<Vec<(String, String)>> {
    let mut files = vec![
        ("problem.toml".into(), comments::in_lang(&settings(&statement), console.lang)),
        ("input.format".into(), infer::from_statement(name, statement.clone(), console)?),
    ];
    for (number, sample) in (1..).zip(statement.samples) {
        files.push((format!("samples/{number}.in"), sample.input));
        files.push((format!("samples/{number}.ans"), sample.answer));
    }
    Ok(files)
}

/// The template, with what the statement says in place of its defaults.
fn settings(statement: &Statement) -> String {
    let answers = statement.answers;
    let stated = [
        ("time-limit", statement.time_limit.map(|it| format!("{}  # seconds", it.as_secs_f64()))),
        ("memory-limit", statement.memory_limit_mb.map(|it| format!("{it}  # megabytes"))),
        ("judge", serde_json::to_string(&Judge::from(statement.judge)).ok()),
        ("tolerance", answers.tolerance.map(|it| format!("{it:e}"))),
        ("ignore-case", answers.ignores_case.then(|| "true".into())),
        ("several-answers", answers.are_several.then(|| "true".into())),
    ];
    let stated = Vec::from_iter(stated.into_iter().filter_map(|(key, value)| Some((key, value?))));
    let is_replaced = |line: &str| {
        let key = line.trim_start_matches("# ").split(' ').next();
        stated.iter().any(|it| Some(it.0) == key)
            || key == Some("samples") && statement.samples.is_empty()
    };
    let mut lines =
        Vec::from_iter(FROM_SAMPLES.lines().filter(|it| !is_replaced(it)).map(String::from));
    let gap = lines.iter().position(String::is_empty).unwrap_or(lines.len());
    lines.splice(gap..gap, stated.iter().map(|(key, value)| format!("{key} = {value}")));
    lines.join("\n") + "\n"
}
