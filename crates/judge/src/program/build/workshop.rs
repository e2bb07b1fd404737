//! Where compilers run, and where what they make is kept.

use std::borrow::Cow;
use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::time::Duration;
use std::{fs, io};

use twotone_text::Error;

use super::absolute;
use crate::program::process::{Mode, Setup, Worker};
use crate::program::{BuildError, Ending, Interrupt, Limits, Run, signal_name};

/// Generous, but a runaway template must not take the machine down.
const TOOL_LIMITS: Limits = Limits { time: Duration::from_secs(120), memory_mb: 4096 };

/// How much of a compiler's message is kept. Its first errors are the ones that matter.
const MESSAGE_BYTES: usize = 16 << 10;

/// A temporary folder, and the means to run tools.
pub(super) struct Workshop {
    setup: Setup,
    interrupt: Interrupt,
    /// Runs nothing, so nothing can retire it. It is there to remove its folder in the end.
    owner: Worker,
}

impl Workshop {
    pub(super) fn open(interrupt: &Interrupt) -> Result<Self, BuildError> {
        let setup = Setup {
            environment: Vec::new(),
            // Flags may hold relative paths, and version managers choose by the folder.
            folder: Some(absolute(Path::new("."))?),
            stack_mb: 64,
            stderr_bytes: 16 << 20,
        };
        let owner = Worker::start(&setup, Mode::Cold, &[], interrupt)?;
        Ok(Self { setup, interrupt: interrupt.clone(), owner })
    }

    pub(super) fn folder(&self) -> &Path {
        self.owner.folder()
    }

    /// Writes a file into the folder, and returns its path.
    pub(super) fn write(&self, name: &str, contents: &str) -> io::Result<PathBuf> {
        let path = self.folder().join(name);
        fs::write(&path, contents)?;
        Ok(path)
    }

    /// Runs a tool. If it refuses, that is a compile error.
    pub(super) fn run(&self, command: &[OsString]) -> Result<Run, BuildError> {
        let mut worker = Worker::start(&self.setup, Mode::Cold, &[], &self.interrupt)?;
        let run = worker.run(command, &[], &[], TOOL_LIMITS)?;

        let tool = name_of(command);
        let said = String::from_utf8_lossy(&run.stderr);
        let said = said[..said.floor_char_boundary(MESSAGE_BYTES)].trim_end();
        let fate = match run.ending {
            Ending::Exited(0) => return Ok(run),
            Ending::Interrupted => return Err(BuildError::Interrupted),
            Ending::Exited(_) if said.contains("No space left on device") => {
                return Err(io::Error::from(rustix::io::Errno::NOSPC).into());
            }
            Ending::Exited(_) if !said.is_empty() => return Err(BuildError::Compile(said.into())),
            Ending::Exited(code) => format!("exited with code {code}"),
            Ending::Signalled(signal) => format!("was ended by {}", signal_name(signal)),
            Ending::TimeLimit => "took too long".into(),
            Ending::MemoryLimit => "took too much memory".into(),
            Ending::OutputLimit => "printed too much".into(),
        };
        Err(BuildError::Compile(format!("{said}\n`{tool}` {fate}").trim_start().into()))
    }

    /// Asks a tool about itself. If it refuses, the source is not to blame.
    pub(super) fn ask(&self, command: &[OsString]) -> Result<Run, BuildError> {
        self.run(command).map_err(|error| match error {
            BuildError::Compile(said) => {
                let tool = name_of(command);
                let cause = said.lines().next().unwrap_or_default();
                Error::new(format!("`{tool}` does not work: {cause}")).into()
            }
            other => other,
        })
    }
}

fn name_of(command: &[OsString]) -> Cow<'_, str> {
    command.first().map(|tool| tool.to_string_lossy()).unwrap_or_default()
}
