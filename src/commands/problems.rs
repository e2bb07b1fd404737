//! `twotone problems`.

use std::collections::HashSet;
use std::path::{Path, PathBuf};

use serde::Serialize;
use twotone_builtin::Facts;
use twotone_problem::collection::Store;
use twotone_problem::{Settings, Test};
use twotone_text::{Lang, Result, Words, say};

use crate::console::Console;
use crate::draw::{Listing, Screen, Tone};
use crate::report::Report;
use crate::status::Status;
use crate::target::{self, PROBLEM_HELP};

#[derive(Debug, clap::Args)]
#[command(
    after_help = "Examples:\n  twotone problems\n  twotone problems --find 최단경로\n  twotone problems 1018 --lang ko"
)]
pub(crate) struct Args {
    #[arg(help = PROBLEM_HELP)]
    problem: Option<PathBuf>,
    /// List the problems with this word in their name or title, in collections too
    #[arg(long, value_name = "WORD", num_args = 1.., conflicts_with = "problem")]
    find: Option<Vec<String>>,
}

#[derive(Serialize)]
struct List {
    problems: Vec<Summary>,
}

#[derive(Serialize)]
struct Summary {
    name: String,
    aliases: &'static [&'static str],
    title: Option<String>,
    source: Option<String>,
}

#[derive(Serialize)]
struct Statement {
    #[serde(flatten)]
    summary: Summary,
    statement: Option<&'static str>,
    input: Option<&'static str>,
    output: Option<&'static str>,
    format: Option<String>,
    rules: Option<Vec<String>>,
    time_limit: f64,
    memory_limit: u64,
    examples: Vec<Example>,
}

#[derive(Serialize)]
struct Example {
    #[serde(skip)]
    name: String,
    input: String,
    answer: String,
}

pub(crate) fn run(args: &Args, console: &Console) -> Result<Status> {
    let Some(name) = &args.problem else {
        let summary = |it: &Facts| Summary::new(it.name, Some(it), console.lang);
        let problems = match &args.find {
            Some(words) => find(&words.join(" "), console.lang)?,
            None => twotone_builtin::ALL.map(|builtin| summary(builtin.facts)).into(),
        };
        return console.report(&List { problems }).map(|()| Status::Done);
    };
    let problem = target::load(name, &Settings::default(), console)?;
    let facts = target::builtin(name, &Settings::default()).map(|builtin| builtin.facts);
    let words = |part: fn(&Facts) -> Words| facts.map(|facts| part(facts).in_lang(console.lang));
    let example = |Test { name, input, answer, .. }| {
        let input = problem.clean(&input.read()?).map_err(|error| error.in_file(&name))?;
        let answer = answer.map(|it| it.read()).transpose()?.unwrap_or_default();
        let name = Path::new(&name).file_stem().unwrap_or_default().display().to_string();
        Ok(Example { name, input, answer })
    };
    console.report(&Statement {
        summary: Summary {
            title: facts.map(|it| it.title.in_lang(console.lang).into()).or(problem.title.clone()),
            ..Summary::new(&problem.name, facts, console.lang)
        },
        statement: words(|facts| facts.statement),
        input: words(|facts| facts.input),
        output: words(|facts| facts.output),
        format: problem.format().map(|format| format.layout_text()),
        rules: problem.format().map(|format| format.rule_texts()),
        time_limit: problem.limits.time.as_secs_f64(),
        memory_limit: problem.limits.memory_mb,
        examples: problem
            .tests
            .read()?
            .into_iter()
            .filter(|it| it.is_sample)
            .map(example)
            .collect::<Result<_>>()?,
    })?;
    Ok(Status::Done)
}

/// The problems that have every one of the words, in any letter case and with any spacing.
fn find(words: &str, lang: Lang) -> Result<Vec<Summary>> {
    let has_words = |texts: &[&str]| {
        let text = texts.join("\n").to_lowercase().replace(' ', "");
        words.to_lowercase().split_whitespace().all(|word| text.contains(word))
    };
    let builtins = twotone_builtin::ALL.iter().map(|builtin| builtin.facts);
    let builtins = builtins
        .filter(|it| has_words(&[&[it.name, it.title.en, it.title.ko], it.aliases].concat()));
    let mut found: Vec<_> =
        builtins.map(|facts| Summary::new(facts.name, Some(facts), lang)).collect();
    for collection in Store::locate()?.list()? {
        let entries = collection
            .problems
            .iter()
            .filter(|it| has_words(&[it.name(), it.title.as_deref().unwrap_or("")]));
        found.extend(entries.map(|entry| Summary {
            name: entry.name().into(),
            aliases: &[],
            title: entry.title.clone(),
            source: Some(collection.name.clone()),
        }));
    }
    // The very number first, before those that only hold it.
    found.sort_by_key(|it| it.name.rsplit('/').next() != Some(words.trim()));
    Ok(found)
}

impl Summary {
    fn new(name: &str, facts: Option<&Facts>, lang: Lang) -> Self {
        Self {
            name: name.into(),
            aliases: facts.map_or(&[], |facts| facts.aliases),
            title: facts.map(|facts| facts.title.in_lang(lang).into()),
            source: facts.map(|facts| facts.source.into()),
        }
    }
}

impl Report for List {
    fn draw(&self, screen: &mut Screen) {
        if self.problems.is_empty() {
            return screen.paragraph(screen.lang.pick(
                "No problem has that in its name or title. `twotone collection add` brings more.",
                "이름이나 제목이 맞는 문제가 없습니다. `twotone collection add`로 문제를 더 가져올 수 있습니다.",
            ));
        }
        let mut heading =
            screen.lang.pick(["name", "task", "also known as"], ["이름", "문제", "다른 이름"]);
        if self.problems.iter().all(|it| it.aliases.is_empty()) {
            heading[2] = "";
        }
        // Several collections may have a problem.
        let mut names = HashSet::new();
        let problems = self.problems.iter().filter(|it| names.insert(&it.name));
        let row = |it: &Summary| {
            [it.name.clone(), it.title.clone().unwrap_or_default(), it.aliases.join(" ")]
        };
        let rows = [heading.map(String::from)].into_iter().chain(problems.map(row));
        screen.table(&rows.collect::<Vec<_>>());
        screen.paragraph(screen.lang.pick(
            "`twotone problems NAME` shows more, and --find WORD searches collections too.",
            "`twotone problems 이름`으로 자세히 보고, `--find 단어`로 컬렉션까지 검색할 수 있습니다.",
        ));
    }
}

impl Report for Statement {
    fn draw(&self, screen: &mut Screen) {
        let (lang, seconds, megabytes) = (screen.lang, self.time_limit, self.memory_limit);
        let title = self.summary.title.as_ref().map_or(String::new(), |title| format!(": {title}"));
        screen.headline(Tone::Neutral, &self.summary.name, &title);
        screen.line(&say!(
            lang,
            "time limit {seconds} s, memory limit {megabytes} MB",
            "시간 제한 {seconds}초, 메모리 제한 {megabytes} MB"
        ));
        if let Some(source) = &self.summary.source {
            screen.line(&say!(lang, "after {source}", "출처: {source}"));
        }
        if let (Some(statement), Some(input)) = (self.statement, self.input) {
            screen.paragraph(statement);
            screen.section(lang.pick("input", "입력"), input);
        }
        if let (Some(layout), Some(rules)) = (&self.format, &self.rules) {
            screen.listings(&[
                Listing::new(lang.pick("format", "형식"), layout),
                Listing::new(lang.pick("limits", "제한"), &rules.join("\n")),
            ]);
        }
        if let Some(output) = self.output {
            screen.section(lang.pick("output", "출력"), output);
        }
        for Example { name, input, answer } in &self.examples {
            screen.listings(&[
                Listing::new(&say!(lang, "example input {name}", "예제 입력 {name}"), input),
                Listing::new(&say!(lang, "example output {name}", "예제 출력 {name}"), answer),
            ]);
        }
    }
}
