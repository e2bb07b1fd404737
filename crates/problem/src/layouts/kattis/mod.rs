//! A Kattis problem package, in the legacy layout or that of 2025-09.

mod constants;
mod data;
mod domjudge;
mod judging;
mod limits;
mod programs;
mod validators;

use std::path::{Path, PathBuf};

use serde::Deserialize;
use serde_json::Value;
use twotone_text::{Error, Message, Result, message, quote};

use self::constants::Constants;
use self::data::Data;
use self::domjudge::Ini;
use self::judging::Kind;
use self::limits::Limits;
use self::programs::Programs;
use super::package::{Package, read_yaml};
use crate::folder::find;
use crate::{Judge, Problem};

const CONFIG: &str = "problem.yaml";

/// A `Value` is a string, a list or a map, as the version of the format has it.
#[derive(Default, Deserialize)]
#[serde(default)]
struct Config {
    problem_format_version: Value,
    name: Value,
    r#type: Value,
    validation: Value,
    validator_flags: Value,
    constants: Option<Constants>,
    limits: Option<Limits>,
}

/// The file that makes a folder a package. DOMjudge needs no `problem.yaml`.
pub(crate) fn marker(folder: &Path) -> Option<PathBuf> {
    let ini = || {
        Some(find(folder, domjudge::FILE)).filter(|it| it.exists() && find(folder, "data").is_dir())
    };
    Some(find(folder, CONFIG)).filter(|it| it.exists()).or_else(ini)
}

pub(crate) fn title(folder: &Path) -> Option<String> {
    read_yaml::<Config>(&marker(folder)?).ok()?.title()
}

impl Config {
    fn title(&self) -> Option<String> {
        let names =
            self.name.as_object().and_then(|names| names.get("en").or(names.values().next()));
        names.unwrap_or(&self.name).as_str().map(String::from)
    }
}

pub(super) fn load(package: &Package<'_>) -> Result<Problem> {
    let config: Config = package.yaml(CONFIG)?;
    let kinds = [words(&config.r#type), words(&config.validation)].concat();
    if let Some(kind) =
        kinds.iter().find(|it| ["multi-pass", "submit-answer"].contains(&it.as_str()))
    {
        return Err(unsupported(message!("the problem type {}", "문제 유형 {}", quote(kind))));
    } else if !package.entries("include")?.is_empty() {
        return Err(unsupported(message!(
            "files that are included in submissions",
            "제출에 함께 포함되는 파일"
        )));
    }

    let ini = Ini::read(package)?;
    let mut problem = package.problem();
    Judge::Kattis.apply(&mut problem);
    problem.title = config.title().or(ini.get("name").map(String::from));

    let (constants, limits) =
        (config.constants.unwrap_or_default(), config.limits.unwrap_or_default());
    let data = Data::read(package, &constants)?;
    limits.apply(&mut problem, &data.tests);

    let programs = Programs { package, constants: &constants };
    validators::add(&mut problem, &programs, &data)?;
    programs.add_submissions(&mut problem)?;
    let output_args = [words(&config.validator_flags), data.output_args].concat();
    judging::fill(&mut problem, &programs, Kind::of(&kinds, &ini), output_args)?;

    match limits.stated_time(package, &ini)? {
        Some(time) => problem.limits.time = time,
        None => {
            let version = config.problem_format_version.as_str();
            let is_legacy = version.is_none_or(|it| it.starts_with("legacy"));
            let (accepted, _) = programs.accepted(&problem)?;
            problem.time_rule = Some(limits.time_rule(is_legacy, accepted, data.tests.clone()));
        }
    }
    problem.tests = Box::new(data.tests);
    Ok(problem)
}

/// The words of a string, or the items of a list.
fn words(value: &Value) -> Vec<String> {
    match value {
        Value::Null | Value::Object(_) => Vec::new(),
        Value::Array(items) => items.iter().map(text).collect(),
        scalar => text(scalar).split_whitespace().map(String::from).collect(),
    }
}

fn text(scalar: &Value) -> String {
    scalar.as_str().map_or_else(|| scalar.to_string(), String::from)
}

fn unsupported(what: Message) -> Error {
    Error::new(message!("twotone does not support {what}", "twotone이 지원하지 않습니다: {what}"))
        .with_help(message!(
            "`twotone new DIR --from SAMPLES` starts a folder of your own for the problem",
            "`twotone new DIR --from SAMPLES`로 이 문제의 폴더를 직접 만들 수 있습니다"
        ))
}
