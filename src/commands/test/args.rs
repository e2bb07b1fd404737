//! The arguments of `test`, and what they resolve to.

use std::num::NonZero;
use std::path::{Path, PathBuf};
use std::time::Duration;

use twotone_build::{Profile, Spec, is_source};
use twotone_exec::Start;
use twotone_exec::os::shell_word;
use twotone_problem::{Problem, Settings, is_statement, problem_beside};
use twotone_search::{Budget, DEFAULT_BUDGET, DEFAULT_OVERTIME, Inputs, Options};
use twotone_text::{Error, Result, message, say};

use super::page::PageFile;
use super::why::WhyArgs;
use crate::arguments::{cores, parse_seconds, seed_or_random};
use crate::console::Console;
use crate::judged;

#[derive(Debug, clap::Args)]
#[command(
    override_usage = "twotone test [OPTIONS] [PROBLEM] <PROGRAM>",
    after_help = "\
Examples:
  twotone test boj/1753 mine.cpp
  twotone test repaint mine.py
  twotone test mine.py --watch
  twotone test input.format mine.cpp --reference brute.py
  twotone test xor --run 'ruby mine.rb' --seed 7

Without --confine, the program runs with all your rights."
)]
pub(crate) struct Args {
    /// A built-in name, a name in a collection, a statement's file or URL, a .format file, or a
    /// problem's folder. Without it, the problem is the one beside the program
    pub(super) problem: PathBuf,
    /// A source in a language that `twotone doctor` lists, or any executable
    pub(super) program: Option<PathBuf>,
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
    /// Stop searching after this long [default: 8, up to 20 for a slow program, or no limit with
    /// --cases]
    #[arg(long, value_name = "SECONDS", value_parser = parse_seconds)]
    budget: Option<Duration>,
    /// How many cases run at once [default: one for each core]
    #[arg(long, value_name = "N", value_parser = 1..=256)]
    jobs: Option<i64>,
    /// Try just this input, and shrink it if it fails
    #[arg(long, value_name = "FILE")]
    pub(super) input: Option<PathBuf>,
    /// Report the failing input as it was found
    #[arg(long)]
    no_shrink: bool,
    /// Start a fresh process for every case
    #[arg(long)]
    cold: bool,
    /// Run again whenever the program is saved
    #[arg(long, conflicts_with = "run")]
    pub(super) watch: bool,
    /// Run every case in a checked build, and fail on what its sanitizers report
    #[arg(long)]
    sanitize: bool,
    /// Confine the program as a package's programs are
    #[arg(long)]
    confine: bool,
    /// Also show what the variables did on the failing input, step by step
    #[arg(long)]
    pub(super) trace: bool,
    #[command(flatten)]
    pub(super) page: PageFile,
    #[command(flatten)]
    pub(super) why: WhyArgs,
    #[command(flatten)]
    pub(super) settings: Settings,
    /// Whether PROBLEM was left out, so that it is the program's folder.
    #[arg(skip)]
    is_beside_program: bool,
}

impl Args {
    /// Takes a lone file for the program, and its folder for the problem.
    pub(super) fn find_problem_beside_program(&mut self) -> Result<()> {
        if self.program.is_some() || self.run.is_some() {
            return Ok(());
        }
        let is_problem = self
            .problem
            .extension()
            .is_some_and(|it| ["format", "toml"].iter().any(|end| it.eq_ignore_ascii_case(end)));
        if is_problem
            || is_statement(&self.problem)
            || (!self.problem.is_file() && !is_source(&self.problem))
        {
            let help = message!(
                "name it after the problem, as in `twotone test {} mine.py`",
                "`twotone test {} mine.py`처럼 문제 뒤에 적으세요",
                shell_word(&self.problem.to_string_lossy())
            );
            return Err(Error::new(message!(
                "there is no PROGRAM to test",
                "테스트할 프로그램이 없습니다"
            ))
            .with_help(help));
        }
        let beside = problem_beside(&self.problem);
        self.program = Some(std::mem::replace(&mut self.problem, beside));
        self.is_beside_program = true;
        Ok(())
    }

    /// Says which problem it is: a wrong one would otherwise look like a fault in the program.
    pub(super) fn load_problem(&self, console: &Console) -> Result<Problem> {
        let problem = judged::load(&self.problem, &self.settings, console).map_err(|error| {
            if !self.is_beside_program || error.file().is_some() {
                return error;
            }
            error.with_help(message!(
                "name the problem before the program, as in `twotone test boj/1753 mine.cpp`",
                "`twotone test boj/1753 mine.cpp`처럼 프로그램 앞에 문제를 적으세요"
            ))
        })?;
        if self.is_beside_program {
            self.say_what_was_found(&problem, console)?;
        }
        if let Some(title) = &problem.title
            && problem.is_package
            && !console.wants_json
        {
            console.note(&format!("{}: {title}", self.problem.display()));
        }
        Ok(problem)
    }

    fn say_what_was_found(&self, problem: &Problem, console: &Console) -> Result<()> {
        let (tests, description) = (problem.tests.read()?, self.problem.join("problem.toml"));
        let of_tests = tests.first().and_then(|it| Path::new(&it.name).parent());
        let place =
            if description.exists() { &description } else { of_tests.unwrap_or(&self.problem) };
        let (place, count) = (place.display(), tests.len());
        console.note(&say!(
            console.lang,
            "Found the problem in {place}. Stored tests: {count}.",
            "{place}에서 문제를 찾았습니다. 저장된 테스트는 {count}개입니다."
        ));
        Ok(())
    }

    /// The problem, the program and the input, as they were named.
    pub(super) fn paths(&self) -> impl Iterator<Item = &Path> {
        [Some(&*self.problem), self.program.as_deref(), self.input.as_deref()].into_iter().flatten()
    }

    pub(super) fn spec(&self) -> Spec {
        match &self.program {
            Some(path) => Spec::File {
                path: path.clone(),
                tool: self.tool.clone(),
                flags: self.flags.clone(),
            },
            None => Spec::Command(self.run.clone().unwrap_or_default()),
        }
    }

    pub(super) fn build_options(&self, problem: &Problem) -> twotone_build::Options {
        twotone_build::Options {
            profile: if self.sanitize { Profile::Checked } else { Profile::Judge },
            confinement: self.confine.then(Vec::new),
            ..problem.build_options()
        }
    }

    pub(super) fn start(&self) -> Start {
        if self.cold { Start::Cold } else { Start::Warm }
    }

    pub(super) fn options(&self, inputs: Inputs) -> Options {
        let (budget, overtime) = match (self.cases, self.budget) {
            (None, None) => (DEFAULT_BUDGET, DEFAULT_OVERTIME),
            (cases, time) => {
                let cases = cases.map_or(u64::MAX, NonZero::get);
                (Budget { cases, time: time.unwrap_or(Duration::MAX) }, Duration::ZERO)
            }
        };
        let jobs = self.jobs.map_or_else(cores, |jobs| jobs as usize);
        Options {
            seed: seed_or_random(self.seed),
            budget,
            overtime,
            jobs,
            inputs,
            shrink: !self.no_shrink,
        }
    }

    /// The command that fails again: on the saved input, or else by the same search.
    pub(super) fn repeat_command(&self, saved: Option<&Path>, seed: u64) -> String {
        // A path that starts with a dash would be read as a flag.
        let text = |path: &Path| match path.to_string_lossy() {
            text if text.starts_with('-') && text != "-" => format!("./{text}"),
            text => text.into(),
        };
        let input = saved.or(self.input.as_deref());
        let own = [
            ("--run", self.run.clone()),
            ("--tool", self.tool.clone()),
            ("--flags", self.flags.clone()),
            ("--why", self.why.flag()),
            ("--input", input.map(text)),
            ("--seed", input.is_none().then(|| seed.to_string())),
        ];
        let own = own.into_iter().filter_map(|(flag, value)| Some([flag.into(), value?])).flatten();
        let switches =
            [("--cold", self.cold), ("--sanitize", self.sanitize), ("--confine", self.confine)];
        let switches =
            switches.into_iter().filter(|(_, is_set)| *is_set).map(|(flag, _)| flag.into());
        let paths = [Some(&self.problem), self.program.as_ref()].into_iter().flatten();
        let words =
            paths.map(|path| text(path)).chain(self.settings.as_flags()).chain(own).chain(switches);
        format!(
            "twotone test {}",
            words.map(|word| shell_word(&word)).collect::<Vec<_>>().join(" ")
        )
    }
}
