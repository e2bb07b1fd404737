//! `twotone gen`.

use std::path::{Path, PathBuf};

use serde::Serialize;
use twotone_exec::Start;
use twotone_format::Size;
use twotone_problem::{Case, FormatSource, Settings};
use twotone_search::{Note, Sampler};
use twotone_text::{Action, Error, Result, message, say};

use crate::arguments::{one_of, seed_or_random};
use crate::console::Console;
use crate::draw::Screen;
use crate::progress::ProgressBar;
use crate::report::Report;
use crate::status::Status;
use crate::target::{self, PROBLEM_HELP};
use crate::unconfined::Unconfined;
use crate::{files, judged, kill};

#[derive(Debug, clap::Args)]
#[command(after_help = "\
Examples:
  twotone gen xor --size tiny --seed 7
  twotone gen repaint --count 25 --out tests
  twotone gen repaint --out tests --kill wrong/*.py")]
pub(crate) struct Args {
    #[arg(help = PROBLEM_HELP)]
    problem: PathBuf,
    /// The same seed gives the same inputs [default: random]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    /// How large [default: medium for one input, a mix for a batch]
    #[arg(long, value_parser = one_of([("tiny", Size::Tiny), ("medium", Size::Medium), ("max", Size::Max)]))]
    size: Option<Size>,
    /// How many inputs to write
    #[arg(long, value_name = "N", requires = "out", default_value = "1")]
    #[arg(value_parser = 1..=1_000_000)]
    count: i64,
    /// Write N.in files here, with N.ans where there is a reference
    #[arg(long, value_name = "DIR")]
    out: Option<PathBuf>,
    /// Also write inputs that these wrong programs fail, each of them at least one
    #[arg(long, value_name = "PROGRAM", num_args = 1.., requires = "out")]
    kill: Vec<PathBuf>,
    /// Replace files that exist already
    #[arg(long, requires = "out")]
    force: bool,
    #[command(flatten)]
    unconfined: Unconfined,
    #[command(flatten)]
    settings: Settings,
}

#[derive(Serialize)]
struct OneInput<'a> {
    seed: u64,
    input: &'a str,
    notes: Vec<Note>,
}

#[derive(Serialize)]
struct Batch<'a> {
    seed: u64,
    files: Vec<Written>,
    not_caught: Vec<kill::Survivor>,
    notes: Vec<Note>,
    #[serde(skip)]
    folder: &'a Path,
    #[serde(skip)]
    has_reference: bool,
}

#[derive(Serialize)]
struct Written {
    input: String,
    answer: Option<String>,
}

pub(crate) fn run(args: &Args, console: &Console) -> Result<Status> {
    let unconfined = if args.kill.is_empty() { None } else { args.unconfined.require()? };
    let load = if args.kill.is_empty() { target::load } else { judged::load };
    let problem = load(&args.problem, &args.settings, console)?;
    let session =
        console.session_with_helpers(&problem, Start::Warm)?.with_constants_of(&args.kill);
    console.infer_format(&session);
    let is_inferred = session.format_source() == Some(FormatSource::Inferred);
    let (seed, lang) = (seed_or_random(args.seed), console.lang);
    let mut sampler = Sampler::new(&session, seed);
    let notes = |sampler: &Sampler<'_>| {
        let notes = [
            sampler.missed_the_limits().then_some(Note::LimitsNotReached),
            is_inferred.then_some(Note::FormatInferred),
            unconfined,
        ];
        Vec::from_iter(notes.into_iter().flatten())
    };
    let mut status = Status::Done;
    if let Some(folder) = &args.out {
        require_free(args, folder, args.count as usize)?;
        let class = kill::test(&session, &args.kill, seed, lang)?;
        let files = write_batch(args, folder, &class.killers(), &mut sampler)?;
        let (not_caught, has_reference) = (kill::survivors(&class), session.has_reference());
        status = Status::at_fault_if(!not_caught.is_empty());
        console.report(&Batch {
            seed,
            files,
            not_caught,
            notes: notes(&sampler),
            folder,
            has_reference,
        })?;
    } else {
        let (input, _) = sampler.of_size(args.size.unwrap_or(Size::Medium))?;
        console.json_or_text(&OneInput { seed, input: &input, notes: notes(&sampler) }, &input)?;
        if args.seed.is_none() && !console.wants_json {
            console.note(&say!(lang, "seed {seed}", "시드 {seed}"));
        }
    }
    if sampler.missed_the_limits() && !console.wants_json {
        console.note(
            lang.pick(
                "No input is known to reach the limits.",
                "최대 크기에 이른 입력이 없습니다.",
            ),
        );
    }
    if is_inferred && !console.wants_json {
        console.note(lang.pick("The input format was inferred.", "입력 형식은 추론한 것입니다."));
    }
    Ok(status)
}

fn names(folder: &Path, number: usize) -> [PathBuf; 2] {
    ["in", "ans"].map(|extension| folder.join(format!("{number}.{extension}")))
}

fn require_free(args: &Args, folder: &Path, count: usize) -> Result<()> {
    let paths =
        Vec::from_iter((1..=count).filter(|_| !args.force).flat_map(|it| names(folder, it)));
    files::require_free(
        paths.iter().map(PathBuf::as_path),
        message!(
            "choose another folder, or add --force",
            "다른 폴더를 고르거나 --force를 붙이세요"
        ),
    )
}

fn write_batch(
    args: &Args,
    folder: &Path,
    killers: &[&Case],
    sampler: &mut Sampler<'_>,
) -> Result<Vec<Written>> {
    let count = killers.len().max(args.count as usize);
    require_free(args, folder, count)?;
    let progress = ProgressBar::new();
    let mut written = Vec::new();
    for number in 1..=count {
        progress.show(Some(number as f64 / count as f64), || format!("{number}.in"));
        let (input, answer) = match (killers.get(number - 1), args.size) {
            (Some(killer), _) => sampler.include(killer.input.clone())?,
            (None, Some(size)) => sampler.of_size(size)?,
            (None, None) => sampler.mixed(number - 1 - killers.len())?,
        };
        let [input_path, answer_path] = names(folder, number);
        files::write(&input_path, &input, args.force)?;
        match &answer {
            Some(answer) => files::write(&answer_path, answer, args.force)?,
            // One left from an earlier batch would pass for this input's answer.
            None if answer_path.exists() => {
                std::fs::remove_file(&answer_path)
                    .map_err(|cause| Error::io(Action::Write, &answer_path, &cause))?;
            }
            None => {}
        }
        let answer = answer.map(|_| answer_path.display().to_string());
        written.push(Written { input: input_path.display().to_string(), answer });
    }
    Ok(written)
}

impl Report for Batch<'_> {
    fn draw(&self, screen: &mut Screen) {
        let (count, folder, seed) = (self.files.len(), self.folder.display(), self.seed);
        screen.line(&say!(
            screen.lang,
            "wrote 1.in to {count}.in in {folder} (seed {seed})",
            "{folder}에 1.in부터 {count}.in까지 만들었습니다 (시드 {seed})"
        ));
        kill::draw(screen, &self.not_caught);
        let unanswered = self.files.iter().filter(|it| it.answer.is_none()).count();
        if unanswered > 0 && self.has_reference {
            screen.line(&say!(
                screen.lang,
                "no .ans for {unanswered} of them: the reference is too slow at that size",
                "그중 {unanswered}개는 정답 프로그램이 너무 느려 .ans 파일이 없습니다"
            ));
        }
    }
}
