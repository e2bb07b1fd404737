//! `twotone gen`.

use std::collections::HashSet;
use std::hash::{BuildHasher, RandomState};
use std::path::{Path, PathBuf};

use serde_json::json;
use twotone_format::{Size, seeded};
use twotone_judge::custom::Custom;
use twotone_judge::program::Start;
use twotone_judge::search::draw;
use twotone_judge::{Effort, Opinion, Problem};
use twotone_text::{Error, Result, say};

use super::seed_or_random;
use crate::console::Console;
use crate::meter::Meter;
use crate::target::{PROBLEM_HELP, SettingFlags, Target};
use crate::{Status, files};

/// The sizes of a batch, in rotation.
const MIXED_SIZES: [Size; 8] = [
    Size::Tiny,
    Size::Medium,
    Size::Max,
    Size::Tiny,
    Size::Medium,
    Size::Tiny,
    Size::Medium,
    Size::Tiny,
];

/// How often an input is drawn again if it is rejected, and if it is only a repeat.
const MOST_DRAWS: u64 = 500;
const MOST_DRAWS_FOR_NOVELTY: u64 = 20;

#[derive(Debug, clap::Args)]
#[command(after_help = "\
Examples:
  twotone gen xor --size tiny --seed 7
  twotone gen repaint --count 25 --out tests")]
pub(crate) struct Args {
    #[arg(help = PROBLEM_HELP)]
    problem: PathBuf,
    /// The same seed gives the same inputs [default: random]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    /// How large [default: medium for one input, a mix for a batch]
    #[arg(long)]
    size: Option<SizeFlag>,
    /// How many inputs to write
    #[arg(long, value_name = "N", requires = "out", default_value = "1")]
    #[arg(value_parser = 1..=1_000_000)]
    count: i64,
    /// Write N.in files here, with N.ans where there is a reference
    #[arg(long, value_name = "DIR")]
    out: Option<PathBuf>,
    /// Replace files that exist already
    #[arg(long, requires = "out")]
    force: bool,
    #[command(flatten)]
    settings: SettingFlags,
}

#[derive(Clone, Copy, Debug, clap::ValueEnum)]
enum SizeFlag {
    Tiny,
    Medium,
    Max,
}

pub(crate) fn run(args: &Args, console: &Console) -> Result<Status> {
    let problem = Target::find(&args.problem, &args.settings)?.open(Start::Warm, console)?;
    let seed = seed_or_random(args.seed);
    let size = args.size.map(|size| match size {
        SizeFlag::Tiny => Size::Tiny,
        SizeFlag::Medium => Size::Medium,
        SizeFlag::Max => Size::Max,
    });
    let mut inputs = Inputs {
        problem: &problem,
        seed,
        drawn: [0; 3],
        hasher: RandomState::new(),
        seen: HashSet::new(),
    };
    match &args.out {
        Some(folder) => write_batch(args, folder, size, &mut inputs, console)?,
        None => {
            let (input, _) = inputs.next(size.unwrap_or(Size::Medium))?;
            if console.wants_json {
                console.data(|| json!({"seed": seed, "input": input}))?;
            } else {
                console.write_text(&input)?;
            }
            if args.seed.is_none() && !console.wants_json {
                console.note(&say!(console.lang, "seed {seed}", "시드 {seed}"));
            }
        }
    }
    Ok(Status::Done)
}

fn write_batch(
    args: &Args,
    folder: &Path,
    size: Option<Size>,
    inputs: &mut Inputs<'_>,
    console: &Console,
) -> Result<()> {
    let (count, seed, lang) = (args.count as usize, inputs.seed, console.lang);
    let names =
        |number: usize| ["in", "ans"].map(|extension| folder.join(format!("{number}.{extension}")));
    if !args.force {
        let paths: Vec<_> = (1..=count).flat_map(names).collect();
        files::require_free(
            paths.iter().map(PathBuf::as_path),
            "choose another folder, or add --force",
        )?;
    }

    let meter = Meter::new();
    let mut written = Vec::new();
    for (number, mixed) in (1..=count).zip(MIXED_SIZES.into_iter().cycle()) {
        meter.show(Some(number as f64 / count as f64), || format!("{number}.in"));
        let (input, answer) = inputs.next(size.unwrap_or(mixed))?;
        let [input_path, answer_path] = names(number);
        files::write(&input_path, &input, args.force)?;
        match &answer {
            Some(answer) => files::write(&answer_path, answer, args.force)?,
            // One left from an earlier batch would pass for this input's answer.
            None if answer_path.exists() => {
                std::fs::remove_file(&answer_path)
                    .map_err(|cause| Error::io("replace", &answer_path, &cause))?;
            }
            None => {}
        }
        written.push((input_path, answer.map(|_| answer_path)));
    }
    drop(meter);

    let unanswered = written.iter().filter(|(_, answer)| answer.is_none()).count();
    let text = |path: &PathBuf| path.display().to_string();
    let as_json = |(input, answer): &(_, Option<_>)| {
        let answer = answer.as_ref().map(text);
        json!({"input": text(input), "answer": answer})
    };
    console.report(
        || json!({"seed": seed, "files": written.iter().map(as_json).collect::<Vec<_>>()}),
        |screen| {
            let folder = folder.display();
            screen.line(&say!(
                lang,
                "wrote 1.in to {count}.in in {folder} (seed {seed})",
                "{folder}에 1.in부터 {count}.in까지 만들었습니다 (시드 {seed})"
            ));
            if unanswered > 0 && inputs.problem.has_reference() {
                screen.line(&say!(
                    lang,
                    "no .ans for {unanswered} of them: the reference is too slow at that size",
                    "그중 {unanswered}개는 정답 프로그램이 너무 느려 .ans 파일이 없습니다"
                ));
            }
        },
    )
}

/// Valid inputs with their answers, each new if the problem has enough.
struct Inputs<'a> {
    problem: &'a Custom,
    seed: u64,
    /// By size.
    drawn: [u64; 3],
    hasher: RandomState,
    seen: HashSet<u64>,
}

impl Inputs<'_> {
    fn next(&mut self, size: Size) -> Result<(String, Option<String>)> {
        let mut objection = String::new();
        for attempt in 0..MOST_DRAWS {
            let index = self.drawn[size as usize];
            self.drawn[size as usize] += 1;
            let rng = &mut seeded(self.seed, (size as u64) << 56 | index);
            let Some(case) = draw(self.problem, size, index, rng)? else {
                return Err(Error::new("the problem has neither a format nor a generator"));
            };
            if !self.seen.insert(self.hasher.hash_one(&case.input))
                && attempt < MOST_DRAWS_FOR_NOVELTY
            {
                continue;
            }
            match self.problem.answer(&case.input, Effort::Steady)? {
                Opinion::Answer(answer) => return Ok((case.input, Some(answer))),
                Opinion::Unanswered | Opinion::Doubtful => return Ok((case.input, None)),
                Opinion::Rejected(said) => objection = said,
            }
        }
        Err(Error::new(format!(
            "{MOST_DRAWS} inputs in a row were rejected; the last time, {objection}"
        ))
        .with_help("state more of the promises in the format, or add a generator"))
    }
}
