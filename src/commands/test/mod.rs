//! `twotone test`.

mod json;
mod report;
mod summary;

use std::num::NonZero;
use std::path::PathBuf;
use std::thread;
use std::time::{Duration, Instant};

use twotone_judge::program::{BuildError, Limits, Program, Spec, Start};
use twotone_judge::search::{Inputs, Options, Progress, Report, Search, Verdict};
use twotone_judge::{Problem, SavedFailures};
use twotone_problems::Builtin;
use twotone_text::{Lang, Result, say, thousands};

use super::{parse_seconds, seed_or_random, shell_word};
use crate::Status;
use crate::console::Console;
use crate::meter::Meter;
use crate::target::{PROBLEM_HELP, SettingFlags, Target};

/// With neither `--cases` nor `--budget`, the search ends at whichever of these comes first.
const DEFAULT_CASES: u64 = 20_000;
const DEFAULT_BUDGET: Duration = Duration::from_secs(8);

#[derive(Debug, clap::Args)]
#[command(after_help = "\
Examples:
  twotone test repaint mine.py
  twotone test input.format mine.cpp --reference brute.py
  twotone test xor --run 'ruby mine.rb' --seed 7

The program runs with your rights: this is no security sandbox.")]
pub(crate) struct Args {
    #[arg(help = PROBLEM_HELP)]
    problem: PathBuf,
    /// A C, C++, Rust, Python, Java or JavaScript file, or any executable
    #[arg(required_unless_present = "run")]
    program: Option<PathBuf>,
    /// Run this command in place of PROGRAM; it is split into words, with no shell
    #[arg(long, value_name = "COMMAND", conflicts_with_all = ["program", "tool", "flags"])]
    run: Option<String>,
    /// Another compiler or interpreter, such as pypy3 or clang++
    #[arg(long, value_name = "NAME")]
    tool: Option<String>,
    /// More flags for the compiler or interpreter
    #[arg(long, allow_hyphen_values = true)]
    flags: Option<String>,
    /// The same seed tries the same inputs [default: random]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    /// Stop after this many distinct inputs [default: 20000, or no limit with --budget]
    #[arg(long, value_name = "N")]
    cases: Option<NonZero<u64>>,
    /// Stop searching after this long [default: 8, or no limit with --cases]
    #[arg(long, value_name = "SECONDS", value_parser = parse_seconds)]
    budget: Option<Duration>,
    /// How many cases run at once [default: one for each core]
    #[arg(long, value_name = "N", value_parser = 1..=256)]
    jobs: Option<i64>,
    /// Try just this input, and shrink it if it fails
    #[arg(long, value_name = "FILE")]
    input: Option<PathBuf>,
    /// Report the failing input as it was found
    #[arg(long)]
    no_shrink: bool,
    /// Start a fresh process for every case
    #[arg(long)]
    cold: bool,
    #[command(flatten)]
    settings: SettingFlags,
}

/// All that the report and the JSON are made from.
struct Findings {
    seed: u64,
    verdict: Verdict,
    report: Report,
    builtin: Option<&'static dyn Builtin>,
    has_reference: bool,
    /// Whether the default budget is what ended the search.
    was_out_of_time: bool,
    /// The problem's own limits.
    limits: Limits,
    /// The program's language and its limits, if it was built.
    built: Option<(&'static str, Limits)>,
    compiler_output: Option<String>,
    saved_as: Option<PathBuf>,
    repeat_command: String,
}

pub(crate) fn run(args: &Args, console: &Console) -> Result<Status> {
    let target = Target::find(&args.problem, &args.settings)?;
    // Read now, while Ctrl-C still ends a wait for the keyboard.
    let source = args.input.as_deref().map(|path| console.source(Some(path)));
    let given = source.map(|source| source.text().map(|text| (text, source))).transpose()?;
    let (interrupt, lang) = (console.interrupt()?, console.lang);
    let saved = SavedFailures::of(&args.spec(), &target.key);
    let mut findings = Findings {
        seed: seed_or_random(args.seed),
        verdict: Verdict::Interrupted,
        report: Report::default(),
        builtin: target.unchanged_builtin(),
        has_reference: false,
        was_out_of_time: false,
        limits: Limits { time: Duration::ZERO, memory_mb: 0 },
        built: None,
        compiler_output: None,
        saved_as: None,
        repeat_command: String::new(),
    };

    let meter = Meter::new();
    meter.show(None, || say!(lang, "building", "빌드하는 중"));
    let searched = target.open(args.start(), console).and_then(|problem| {
        (findings.has_reference, findings.limits) = (problem.has_reference(), problem.limits());
        let inputs = match given {
            Some((text, source)) => {
                Inputs::Only(problem.clean(&text).map_err(|error| error.in_file(source))?)
            }
            None => Inputs::All(saved.load()),
        };
        let program = match Program::build(&args.spec(), problem.limits(), interrupt) {
            Ok(program) => program,
            Err(BuildError::Compile(output)) => {
                (findings.verdict, findings.compiler_output) =
                    (Verdict::CompileError, Some(output));
                return Ok(());
            }
            Err(BuildError::Interrupted) => return Ok(()),
            Err(BuildError::Other(error)) => return Err(error),
        };
        findings.built = Some((program.language(), program.limits()));
        let (options, began) = (&args.options(findings.seed, inputs, lang), Instant::now());
        let progress = &|progress| show(&meter, progress, options, began);
        findings.report =
            Search { problem: &problem, runner: &program, options, interrupt, progress }.run()?;
        findings.verdict = findings.report.verdict();
        findings.was_out_of_time = args.budget.is_none() && began.elapsed() >= options.budget;
        Ok(())
    });
    drop(meter);
    if !interrupt.is_raised() {
        searched?;
    }

    if let Some(failure) = &findings.report.failure {
        match saved.save(&failure.case.input) {
            Ok(path) => findings.saved_as = Some(path),
            Err(error) => console.note(&say!(
                lang,
                "The input was not saved: {error}",
                "입력을 저장하지 못했습니다: {error}"
            )),
        }
    }
    findings.repeat_command = args.repeat_command(&findings);
    console.report(|| json::as_json(&findings), |screen| report::draw(screen, &findings, lang))?;
    Ok(match findings.verdict {
        Verdict::Pass => Status::Done,
        Verdict::Interrupted => Status::Interrupted,
        _ => Status::AtFault,
    })
}

impl Args {
    fn spec(&self) -> Spec {
        match &self.program {
            Some(path) => Spec::File {
                path: path.clone(),
                tool: self.tool.clone(),
                flags: self.flags.clone(),
            },
            None => Spec::Command(self.run.clone().unwrap_or_default()),
        }
    }

    fn start(&self) -> Start {
        if self.cold { Start::Cold } else { Start::Warm }
    }

    fn options(&self, seed: u64, inputs: Inputs, lang: Lang) -> Options {
        let (cases, budget) = match (self.cases, self.budget) {
            (None, None) => (DEFAULT_CASES, DEFAULT_BUDGET),
            (cases, budget) => {
                (cases.map_or(u64::MAX, NonZero::get), budget.unwrap_or(Duration::MAX))
            }
        };
        let cores = || thread::available_parallelism().map_or(1, NonZero::get);
        let jobs = self.jobs.map_or_else(cores, |jobs| jobs as usize);
        Options {
            seed,
            cases,
            budget,
            jobs,
            inputs,
            shrink: !self.no_shrink,
            start: self.start(),
            lang,
        }
    }

    /// The command that fails again: on the saved input, or else by the same search.
    fn repeat_command(&self, findings: &Findings) -> String {
        let text = |path: &PathBuf| path.to_string_lossy().into_owned();
        let input = findings.saved_as.as_ref().or(self.input.as_ref());
        let own = [
            ("--run", self.run.clone()),
            ("--tool", self.tool.clone()),
            ("--flags", self.flags.clone()),
            ("--input", input.map(text)),
            ("--seed", input.is_none().then(|| findings.seed.to_string())),
        ];
        let own = own.into_iter().filter_map(|(flag, value)| Some((flag, value?)));
        let flags = self
            .settings
            .given()
            .chain(own)
            .map(|(flag, value)| format!("{flag} {}", shell_word(&value)));
        let paths = [Some(&self.problem), self.program.as_ref()].into_iter().flatten();
        let words = paths
            .map(|path| shell_word(&text(path)))
            .chain(flags)
            .chain(self.cold.then(|| "--cold".into()));
        format!("twotone test {}", words.collect::<Vec<_>>().join(" "))
    }
}

fn show(meter: &Meter, progress: Progress, options: &Options, began: Instant) {
    let lang = options.lang;
    match progress {
        Progress::Searching(cases) => {
            let done = began
                .elapsed()
                .div_duration_f64(options.budget)
                .max(cases as f64 / options.cases as f64);
            meter.show(Some(done), || {
                let cases = thousands(cases);
                say!(lang, "searching: {cases} cases", "찾는 중: {cases}개 실행")
            });
        }
        Progress::Shrinking(bytes) => meter.show(Some(1.0), || {
            let size = summary::size(bytes);
            say!(lang, "found a failure, shrinking: {size}", "반례를 찾아 줄이는 중: {size}")
        }),
        Progress::Diagnosing => {
            meter.show(None, || say!(lang, "trying known mistakes", "흔한 실수와 비교하는 중"))
        }
    }
}
