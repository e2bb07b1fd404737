//! `twotone problems`.

use std::path::PathBuf;

use serde_json::{Value, json};
use twotone_judge::Problem;
use twotone_judge::custom::Settings;
use twotone_judge::program::Start;
use twotone_problems::{Facts, Words};
use twotone_text::{Lang, Result, say};

use crate::Status;
use crate::console::Console;
use crate::draw::{Listing, Screen, Tone};
use crate::target::{PROBLEM_HELP, SettingFlags, Target};

#[derive(Debug, clap::Args)]
#[command(after_help = "Examples:\n  twotone problems\n  twotone problems 1018 --lang ko")]
pub(crate) struct Args {
    #[arg(help = PROBLEM_HELP)]
    problem: Option<PathBuf>,
}

pub(crate) fn run(args: &Args, console: &Console) -> Result<Status> {
    let lang = console.lang;
    let Some(name) = &args.problem else {
        let all = || twotone_problems::all().iter().map(|problem| problem.facts());
        let listed =
            || json!({"problems": Value::from_iter(all().map(|facts| summary_json(facts, lang)))});
        return console.report(listed, |screen| list(screen, all(), lang)).map(|()| Status::Done);
    };
    let mut target = Target::find(name, &SettingFlags::default())?;
    // Looking at a problem runs none of its programs.
    target.settings = Settings {
        reference: None,
        checker: None,
        validator: None,
        generator: None,
        ..target.settings
    };
    let (problem, facts) =
        (target.open(Start::Cold, console)?, target.builtin.map(|builtin| builtin.facts()));
    console
        .report(|| as_json(&problem, facts, lang), |screen| show(screen, &problem, facts, lang))?;
    Ok(Status::Done)
}

fn list(screen: &mut Screen, all: impl Iterator<Item = &'static Facts>, lang: Lang) {
    let heading = lang
        .pick(["name", "task", "also known as"], ["이름", "문제", "다른 이름"])
        .map(String::from);
    let rows = all.map(|facts| {
        [facts.name.into(), facts.title.in_lang(lang).into(), facts.aliases.join(" ")]
    });
    screen.table(&[heading].into_iter().chain(rows).collect::<Vec<_>>());
    screen.paragraph(lang.pick(
        "`twotone problems NAME` shows a statement.",
        "`twotone problems 이름`으로 문제 설명을 볼 수 있습니다.",
    ));
}

fn show(screen: &mut Screen, problem: &dyn Problem, facts: Option<&Facts>, lang: Lang) {
    let title = facts.map_or(String::new(), |facts| format!(": {}", facts.title.in_lang(lang)));
    screen.headline(Tone::Neutral, problem.key(), &title);
    let (seconds, megabytes) = (problem.limits().time.as_secs_f64(), problem.limits().memory_mb);
    screen.line(&say!(
        lang,
        "time limit {seconds} s, memory limit {megabytes} MB",
        "시간 제한 {seconds}초, 메모리 제한 {megabytes} MB"
    ));
    if let Some(facts) = facts {
        let source = facts.source;
        screen.line(&say!(lang, "after {source}", "출처: {source}"));
        screen.paragraph(facts.statement.in_lang(lang));
        screen.section(lang.pick("input", "입력"), facts.input.in_lang(lang));
    }
    if let Some(format) = problem.format() {
        let (layout, rules) = (format.layout_text(), format.rule_texts().join("\n"));
        screen.listings(&[
            Listing::new(lang.pick("format", "형식"), &layout),
            Listing::new(lang.pick("limits", "제한"), &rules),
        ]);
    }
    if let Some(facts) = facts {
        screen.section(lang.pick("output", "출력"), facts.output.in_lang(lang));
    }
    for sample in problem.samples() {
        let name = &sample.name;
        let titles = [
            say!(lang, "example input {name}", "예제 입력 {name}"),
            say!(lang, "example output {name}", "예제 출력 {name}"),
        ];
        screen.listings(&[
            Listing::new(&titles[0], &sample.input),
            Listing::new(&titles[1], &sample.answer),
        ]);
    }
}

fn summary_json(facts: &Facts, lang: Lang) -> Value {
    let Facts { name, aliases, title, source, .. } = facts;
    json!({"name": name, "aliases": aliases, "title": title.in_lang(lang), "source": source})
}

fn as_json(problem: &dyn Problem, facts: Option<&Facts>, lang: Lang) -> Value {
    let words = |part: fn(&Facts) -> Words| facts.map(|facts| part(facts).in_lang(lang));
    let examples = problem
        .samples()
        .into_iter()
        .map(|sample| json!({"input": sample.input, "answer": sample.answer}));
    json!({
        "name": problem.key(),
        "aliases": facts.map_or(&[][..], |facts| facts.aliases),
        "title": words(|facts| facts.title),
        "source": facts.map(|facts| facts.source),
        "statement": words(|facts| facts.statement),
        "input": words(|facts| facts.input),
        "output": words(|facts| facts.output),
        "format": problem.format().map(|format| format.layout_text()),
        "rules": problem.format().map(|format| format.rule_texts()),
        "time_limit": problem.limits().time.as_secs_f64(),
        "memory_limit": problem.limits().memory_mb,
        "examples": Value::from_iter(examples),
    })
}
