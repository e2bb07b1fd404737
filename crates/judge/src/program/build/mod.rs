//! Turns what the user named into a command line that runs it.

mod cache;
mod command;
mod depfile;
mod java;
mod java_outline;
mod javascript;
mod native;
mod python;
mod runtime;
mod source;
mod words;
mod workshop;

use std::ffi::OsString;
use std::path::{Path, PathBuf};

use twotone_text::{Error, Result};

use self::runtime::Runtime;
use self::source::Source;
use self::workshop::Workshop;
use super::process::Setup;
use super::{BuildError, Interrupt, Limits, Spec};

/// How much of the end of a program's standard error is kept.
const STDERR_BYTES: usize = 8 << 10;

/// Each thread reserves as much as the main stack, and cannot start if the machine has less.
const MAX_STACK_MB: u64 = 2048;

/// A program that is ready to run.
pub(super) struct Built {
    pub(super) recipe: Recipe,
    pub(super) setup: Setup,
    /// With the runtime's allowance.
    pub(super) limits: Limits,
    /// For a source file: that file, and the workshop that holds what was built from it.
    origin: Option<(Source, Workshop)>,
}

/// How to run a program.
#[derive(Default)]
pub(super) struct Recipe {
    pub(super) language: &'static str,
    pub(super) runtime: Runtime,
    pub(super) command: Vec<OsString>,
    /// The command that serves warm starts.
    pub(super) fork_server: Option<Vec<OsString>>,
    environment: Vec<(&'static str, Option<OsString>)>,
    /// The working folder, if it is not a scratch folder.
    folder: Option<PathBuf>,
}

/// What the builder of a language works from.
struct Job<'a> {
    source: &'a mut Source,
    workshop: &'a Workshop,
    tool: Option<&'a str>,
    flags: &'a [OsString],
    /// The problem's own.
    limits: Limits,
}

type Builder = fn(&mut Job<'_>) -> Result<Recipe, BuildError>;

pub(super) fn build(
    spec: &Spec,
    limits: Limits,
    interrupt: &Interrupt,
) -> Result<Built, BuildError> {
    let (path, tool, flags) = match spec {
        Spec::Command(line) => return Ok(Built::new(command::typed(line)?, limits, None)),
        Spec::File { path, tool, flags } => (path, tool.as_deref(), flags.as_deref()),
    };
    let flags = &split(flags.unwrap_or_default())?;
    let Some(builder) = builder_for(path) else {
        return Ok(Built::new(command::executable(path, tool, flags)?, limits, None));
    };
    let mut source = Source::read(path)?;
    let workshop = Workshop::open(interrupt)?;
    match builder(&mut Job { source: &mut source, workshop: &workshop, tool, flags, limits }) {
        Ok(recipe) => Ok(Built::new(recipe, limits, Some((source, workshop)))),
        Err(BuildError::Compile(message)) => {
            Err(BuildError::Compile(source.in_users_terms(&message)))
        }
        Err(other) => Err(other),
    }
}

fn builder_for(path: &Path) -> Option<Builder> {
    Some(match path.extension()?.to_str()?.to_ascii_lowercase().as_str() {
        "c" if path.extension()? == "c" => |job| native::build(job, &native::C),
        "c" | "cc" | "cpp" | "cxx" | "c++" => |job| native::build(job, &native::CPP),
        "rs" => |job| native::build(job, &native::RUST),
        "py" => python::build,
        "java" => java::build,
        "js" | "cjs" | "mjs" => javascript::build,
        _ => return None,
    })
}

impl Built {
    fn new(mut recipe: Recipe, limits: Limits, origin: Option<(Source, Workshop)>) -> Self {
        let limits = recipe.runtime.allow(limits);
        let setup = Setup {
            environment: std::mem::take(&mut recipe.environment),
            folder: recipe.folder.take(),
            stack_mb: limits.memory_mb.clamp(8, MAX_STACK_MB),
            stderr_bytes: STDERR_BYTES,
        };
        Self { recipe, setup, limits, origin }
    }

    /// Makes a traceback name the user's file where it names a copy.
    pub(super) fn in_users_terms(&self, stderr: Vec<u8>) -> Vec<u8> {
        match &self.origin {
            Some((source, _)) if source.is_copied() => {
                source.in_users_terms(&String::from_utf8_lossy(&stderr)).into_bytes()
            }
            _ => stderr,
        }
    }
}

impl Job<'_> {
    /// The tool that the user chose, or else the first of `usual` that is installed.
    fn find_tool(&self, usual: &[&str], language: &str) -> Result<PathBuf> {
        if let Some(tool) = self.tool {
            return find(tool);
        }
        usual.iter().find_map(|name| find(name).ok()).ok_or_else(|| {
            let name = usual.first().unwrap_or(&language);
            Error::new(format!("cannot find `{name}`, which {language} programs need"))
                .with_help("install it, or name another with --tool")
        })
    }
}

/// Finds an executable as a shell would. Links stay as they are, as a tool may go by its name.
fn find(name: &str) -> Result<PathBuf> {
    let path = which::which(name).map_err(|_| {
        let help = if Path::new(name).is_file() {
            "a file needs `chmod +x`, and `./` before its name if it is in this folder"
        } else {
            "check the spelling, and that it is installed and on the PATH"
        };
        Error::new(format!("cannot find the command `{name}`")).with_help(help)
    })?;
    absolute(&path)
}

fn absolute(path: &Path) -> Result<PathBuf> {
    std::path::absolute(path).map_err(|cause| Error::io("find", path, &cause))
}

fn split(line: &str) -> Result<Vec<OsString>> {
    let words = shlex::split(line)
        .ok_or_else(|| Error::new(format!("a quote or a backslash is left open in `{line}`")))?;
    Ok(words.into_iter().map(OsString::from).collect())
}
