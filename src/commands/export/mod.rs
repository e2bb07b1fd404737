//! `twotone export`.

mod builtin;
mod data;
mod statement;

use std::path::{Path, PathBuf};

use serde::Serialize;
use twotone_exec::Start;
use twotone_exec::os::TempFolder;
use twotone_problem::Settings;
use twotone_problem::export::{Package, Rehearsal};
use twotone_search::{Note, Verdict};
use twotone_text::{Result, Source, message, say};

use self::data::Data;
use crate::arguments::seed_or_random;
use crate::console::Console;
use crate::draw::Screen;
use crate::report::Report;
use crate::status::Status;
use crate::target::{self, PROBLEM_HELP};
use crate::unconfined::Unconfined;
use crate::{files, judged, kill};

#[derive(Debug, clap::Args)]
#[command(after_help = "Example:\n  twotone export largest-gap --out largestgap --kill wrong/*.py")]
pub(crate) struct Args {
    #[arg(help = PROBLEM_HELP)]
    problem: PathBuf,
    /// The package's folder, which must be new or empty. Judges want a name of a-z and 0-9
    #[arg(long, value_name = "DIR")]
    out: PathBuf,
    /// The story of the statement, as plain text or a .tex file
    #[arg(long, value_name = "FILE")]
    statement: Option<PathBuf>,
    /// More wrong solutions, which the data is to catch
    #[arg(long, value_name = "PROGRAM", num_args = 1..)]
    kill: Vec<PathBuf>,
    /// How many secret tests to generate
    #[arg(long, value_name = "N", default_value = "24", value_parser = 1..=1_000)]
    count: i64,
    /// The same seed gives the same data [default: random]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    #[command(flatten)]
    unconfined: Unconfined,
    #[command(flatten)]
    settings: Settings,
}

#[derive(Default, Serialize)]
struct Exported {
    folder: String,
    seed: u64,
    tests: usize,
    wrong_solutions: usize,
    not_caught: Vec<kill::Survivor>,
    notes: Vec<Note>,
    #[serde(skip)]
    lacks_story: bool,
}

pub(crate) fn run(args: &Args, console: &Console) -> Result<Status> {
    if args.out.read_dir().map_or(true, |mut entries| entries.next().is_some()) {
        files::require_free(
            [args.out.as_path()],
            message!("choose a new or an empty folder", "새 폴더나 빈 폴더를 고르세요"),
        )?;
    }
    let mut problem = target::load(&args.problem, &args.settings, console)?;
    problem.require_a_program()?;
    let (builtin, scratch) =
        (target::builtin(&args.problem, &args.settings), TempFolder::new(&console.interrupt)?);
    if let Some(builtin) = builtin {
        builtin::use_sources(builtin, &mut problem, scratch.path(), &console.interrupt)?;
    }
    let facts = builtin.map(|it| it.facts);
    let story = args.statement.as_deref().map(read_story).transpose()?;
    let wrong = [&problem.wrong_solutions[..], &args.kill].concat();
    let runs_others = problem.is_package || !wrong.is_empty();
    let unconfined = if runs_others { args.unconfined.require()? } else { None };
    judged::prepare(&mut problem, console)?;
    let session = console.session_with_helpers(&problem, Start::Warm)?.with_constants_of(&wrong);
    console.infer_format(&session);

    let (folder, seed) = (args.out.display().to_string(), seed_or_random(args.seed));
    let mut report = Exported {
        folder,
        seed,
        lacks_story: story.is_none() && facts.is_none(),
        notes: Vec::from_iter(unconfined),
        ..Exported::default()
    };
    let title = facts.map(|it| it.title.en).or(problem.title.as_deref()).unwrap_or(&problem.name);
    let mut package =
        Package::new(&problem, title, statement::latex(title, story, facts, session.format()))?;
    let rehearsal = Rehearsal::open(&package, &scratch.path().join("package"), &console.interrupt)?;
    let class = kill::test(&session, &wrong, seed, console.lang)?;
    for (member, failure) in class.members.iter().filter_map(|it| Some((it, it.failure()?))) {
        let verdict = match failure.kind {
            Verdict::WrongAnswer => "wrong_answer",
            Verdict::TimeLimit => "time_limit_exceeded",
            _ => "run_time_error",
        };
        package.add_wrong_solution(verdict, &member.path, &problem)?;
        report.wrong_solutions += 1;
    }
    report.not_caught = kill::survivors(&class);
    let counterexamples = class.counterexamples.into_iter().map(|case| case.input).collect();
    let data = Data::choose(&session, &rehearsal, counterexamples, args.count as usize, seed)?;
    report.tests = data.tests.len();
    report.notes.extend((!data.reaches_limits).then_some(Note::LimitsNotReached));
    for test in data.tests {
        package.add_test(test.is_sample, test.input, test.answer);
    }

    package.write(&args.out)?;
    console.report(&report)?;
    Ok(Status::Done)
}

fn read_story(path: &Path) -> Result<String> {
    let text = Source::file(path).text()?;
    let is_latex = path.extension().is_some_and(|it| it.eq_ignore_ascii_case("tex"));
    Ok(if is_latex { text } else { statement::escape(&text) })
}

impl Report for Exported {
    fn draw(&self, screen: &mut Screen) {
        let (Self { folder, seed, tests, wrong_solutions: wrong, .. }, lang) = (self, screen.lang);
        screen.line(&say!(
            lang,
            "wrote a Kattis package to {folder} (seed {seed}). Tests: {tests}. Wrong solutions: {wrong}.",
            "{folder}에 Kattis 패키지를 만들었습니다 (시드 {seed}). 테스트 {tests}개, 오답 풀이 {wrong}개."
        ));
        kill::draw(screen, &self.not_caught);
        if self.notes.contains(&Note::LimitsNotReached) {
            screen.paragraph(lang.pick(
                "No test is known to reach the limits. That takes a format, and a reference that is fast enough there.",
                "최대 크기에 이른 테스트가 없습니다. 입력 형식과, 그 크기에서도 충분히 빠른 정답 프로그램이 필요합니다.",
            ));
        }
        if self.lacks_story {
            screen.paragraph(lang.pick(
                "The statement has no story yet. Write it in problem_statement/problem.en.tex.",
                "지문에 아직 문제 설명이 없습니다. problem_statement/problem.en.tex에 적으세요.",
            ));
        }
    }
}
