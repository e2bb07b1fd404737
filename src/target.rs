//! Turns a PROBLEM argument and its flags into a problem.

use std::path::{Path, PathBuf};
use std::time::Duration;

use twotone_judge::custom::{
    Custom, Settings, parse_memory_limit, parse_time_limit, parse_tolerance,
};
use twotone_judge::program::{Interrupt, Start};
use twotone_problems::Builtin;
use twotone_text::{Error, Reader, Result, Source, nearest, quote};

use crate::console::Console;

pub(crate) const PROBLEM_HELP: &str =
    "A built-in problem, a .format file, or a folder with problem.toml";

/// The keys of `problem.toml`, as flags. A flag wins over the key.
#[derive(Debug, Default, clap::Args)]
#[command(next_help_heading = "Problem settings")]
pub(crate) struct SettingFlags {
    /// A program that prints a right answer, however slowly; exit 43 rejects the input
    #[arg(long, value_name = "PROGRAM")]
    reference: Option<PathBuf>,
    /// A program called as `checker INPUT OUTPUT ANSWER`: 0 right, 1 or 2 wrong
    #[arg(long, value_name = "PROGRAM")]
    checker: Option<PathBuf>,
    /// A program that accepts an input by exiting with 0 or 42
    #[arg(long, value_name = "PROGRAM")]
    validator: Option<PathBuf>,
    /// A program that is given a seed and prints an input
    #[arg(long, value_name = "PROGRAM")]
    generator: Option<PathBuf>,
    /// A folder of NAME.in files, each with NAME.ans or NAME.out
    #[arg(long, value_name = "DIR")]
    samples: Option<PathBuf>,
    /// CPU time for one run [default: the problem's, or 2]
    #[arg(long, value_name = "SECONDS", value_parser = parse_time_limit)]
    time_limit: Option<Duration>,
    /// Memory for one run [default: the problem's, or 512]
    #[arg(long, value_name = "MB", value_parser = parse_memory_limit)]
    memory_limit: Option<u64>,
    /// Accept numbers within this absolute or relative error
    #[arg(long, value_name = "EPS", value_parser = parse_tolerance)]
    tolerance: Option<f64>,
}

impl SettingFlags {
    fn settings(&self) -> Settings {
        Settings {
            format: None,
            reference: self.reference.clone(),
            checker: self.checker.clone(),
            validator: self.validator.clone(),
            generator: self.generator.clone(),
            samples: self.samples.clone(),
            time_limit: self.time_limit,
            memory_limit: self.memory_limit,
            tolerance: self.tolerance,
        }
    }

    /// The flags that were given, each with its value.
    pub(crate) fn given(&self) -> impl Iterator<Item = (&'static str, String)> {
        let path = |path: &Option<PathBuf>| path.as_ref().map(|path| path.display().to_string());
        let flags = [
            ("--reference", path(&self.reference)),
            ("--checker", path(&self.checker)),
            ("--validator", path(&self.validator)),
            ("--generator", path(&self.generator)),
            ("--samples", path(&self.samples)),
            ("--time-limit", self.time_limit.map(|time| time.as_secs_f64().to_string())),
            ("--memory-limit", self.memory_limit.map(|megabytes| megabytes.to_string())),
            ("--tolerance", self.tolerance.map(|tolerance| tolerance.to_string())),
        ];
        flags.into_iter().filter_map(|(flag, value)| Some((flag, value?)))
    }
}

/// A problem that is found, but whose programs are not built yet.
pub(crate) struct Target {
    pub(crate) key: String,
    pub(crate) builtin: Option<&'static dyn Builtin>,
    pub(crate) settings: Settings,
}

impl Target {
    /// A built-in name wins over a file or folder of that name, which `./name` reaches.
    pub(crate) fn find(problem: &Path, flags: &SettingFlags) -> Result<Self> {
        let flags = flags.settings();
        if let Some(builtin) = problem.to_str().and_then(twotone_problems::find) {
            return Ok(Self {
                key: builtin.facts().name.into(),
                builtin: Some(builtin),
                settings: flags,
            });
        }
        let is_toml = problem.file_name().is_some_and(|name| name == "problem.toml");
        let (named_by, settings) = if problem.is_dir() || is_toml {
            let folder = if is_toml { problem.parent().unwrap_or(problem) } else { problem };
            (folder.join(".").canonicalize().unwrap_or_default(), settings_in(folder, &flags)?)
        } else if problem.extension().is_some_and(|extension| extension == "format") {
            (
                problem.with_extension(""),
                Settings { format: Some(problem.into()), ..Settings::default() },
            )
        } else {
            return Err(unknown(problem));
        };
        let key = named_by
            .file_name()
            .map_or("problem".into(), |name| name.to_string_lossy().into_owned());
        Ok(Self { key, builtin: None, settings: flags.or(settings) })
    }

    /// The built-in problem, if no setting changes which answers are right.
    pub(crate) fn unchanged_builtin(&self) -> Option<&'static dyn Builtin> {
        let Settings { reference, checker, tolerance, .. } = &self.settings;
        self.builtin.filter(|_| reference.is_none() && checker.is_none() && tolerance.is_none())
    }

    /// Builds the problem's programs and checks its samples.
    pub(crate) fn open(&self, start: Start, console: &Console) -> Result<Custom> {
        let Settings { reference, checker, validator, generator, .. } = &self.settings;
        let runs_programs =
            [reference, checker, validator, generator].iter().any(|path| path.is_some());
        let interrupt = if runs_programs { console.interrupt()? } else { &Interrupt::default() };
        Custom::open(
            &self.key,
            self.builtin.map(|builtin| builtin as _),
            &self.settings,
            start,
            interrupt,
        )
    }
}

/// A folder needs no `problem.toml` if flags say where its inputs come from.
fn settings_in(folder: &Path, flags: &Settings) -> Result<Settings> {
    if folder.join("problem.toml").exists() {
        Settings::of_folder(folder)
    } else if flags.generator.is_some() || flags.samples.is_some() {
        Ok(Settings::found_in(folder))
    } else {
        Err(Error::new(format!("`{}` holds no problem.toml", folder.display()))
            .with_help("`twotone new DIR` starts a problem folder"))
    }
}

fn unknown(problem: &Path) -> Error {
    let typed = problem.to_string_lossy();
    let names = twotone_problems::all().iter().flat_map(|problem| problem.facts().names());
    let help = match nearest(&typed, names) {
        _ if problem.exists() => {
            "the problem comes first: a built-in name, a .format file or a folder".into()
        }
        Some(name) => format!("did you mean `{name}`?"),
        None => {
            "`twotone problems` lists the built-in ones; a .format file or a folder will do too"
                .into()
        }
    };
    Error::new(format!("unknown problem {}", quote(&typed))).with_help(help)
}

/// Streams a source through `read`, and names it in any error that has a place.
pub(crate) fn reading<T>(
    source: &Source,
    read: impl FnOnce(&mut Reader<'_>) -> Result<T>,
) -> Result<T> {
    read(&mut Reader::open(source)?).map_err(|error| error.in_file(source))
}
