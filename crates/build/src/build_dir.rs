//! Where compilers run, and where what they make is kept.

use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::time::Duration;
use std::{fs, io};

use twotone_exec::os::TempFolder;
use twotone_exec::{Confinement, Ending, Interrupt, Invocation, Limits, Pool, Request, Run};
use twotone_text::{Error, Result, message};

use crate::BuildError;
use crate::access::Access;
use crate::tools::absolute;

/// Generous, but a runaway template must not take the machine down.
const TOOL_LIMITS: Limits = Limits { time: Duration::from_secs(120), memory_mb: 4096 };

/// How much of a compiler's message is kept. Its first errors are the ones that matter.
const MESSAGE_BYTES: usize = 16 << 10;

pub(crate) struct BuildDir {
    folder: TempFolder,
    interrupt: Interrupt,
    /// What tools may read, if they are confined.
    access: Option<Access>,
}

impl BuildDir {
    pub(crate) fn new(access: Option<Access>, interrupt: &Interrupt) -> Result<Self> {
        Ok(Self { folder: TempFolder::new(interrupt)?, interrupt: interrupt.clone(), access })
    }

    pub(crate) fn another(&self, interrupt: &Interrupt) -> Result<Self> {
        Self::new(self.access.clone(), interrupt)
    }

    pub(crate) fn folder(&self) -> &Path {
        self.folder.path()
    }

    pub(crate) fn access(&self) -> Option<&Access> {
        self.access.as_ref()
    }

    pub(crate) fn write(&self, name: &str, contents: &str) -> io::Result<PathBuf> {
        let path = self.folder().join(name);
        fs::write(&path, contents)?;
        Ok(path)
    }

    pub(crate) fn run(&self, command: &[OsString]) -> Result<Run, BuildError> {
        self.run_with(command, &[])
    }

    /// Runs a tool with these variables set. One that names a file names a second tool.
    pub(crate) fn run_with(
        &self,
        command: &[OsString],
        variables: &[(&'static str, OsString)],
    ) -> Result<Run, BuildError> {
        let values = variables.iter().map(|(_, value)| Path::new(value));
        let tools =
            values.filter(|it| it.is_absolute() && it.is_file()).chain([command[0].as_ref()]);
        let invocation = Invocation {
            command: command.into(),
            environment: variables
                .iter()
                .map(|(name, value)| (*name, Some(value.clone())))
                .collect(),
            // Flags may hold relative paths, and version managers choose by the folder.
            folder: self.access.is_none().then(|| absolute(Path::new("."))).transpose()?,
            confinement: self.access.as_ref().map(|access| Confinement {
                writable: vec![self.folder().into()],
                ..access.confinement(tools)
            }),
            limits: TOOL_LIMITS,
            writes_large_files: true,
            stack_mb: 64,
            stderr_bytes: 16 << 20,
            ..Invocation::default()
        };
        let run = Pool::new(invocation, &self.interrupt).run(&Request::default())?;
        tracing::debug!(?command, ending = ?run.ending, cpu = ?run.cpu, "ran a tool");

        // The C# compiler writes its errors to standard output.
        let message =
            String::from_utf8_lossy(if run.stderr.is_empty() { &run.stdout } else { &run.stderr });
        let message = message[..message.floor_char_boundary(MESSAGE_BYTES)].trim_end();
        Err(match run.ending {
            Ending::Exited(0) => return Ok(run),
            Ending::Interrupted => BuildError::Interrupted,
            Ending::Exited(_) if message.contains("No space left on device") => {
                io::Error::other("no space left on device").into()
            }
            Ending::Exited(_) if !message.is_empty() => BuildError::Compile(message.into()),
            ending => {
                let message = format!("{message}\n`{}` {ending}", command[0].display());
                BuildError::Compile(message.trim_start().into())
            }
        })
    }

    /// Asks a tool about itself. If it fails, the source is not to blame.
    pub(crate) fn query(&self, command: &[OsString]) -> Result<Run, BuildError> {
        self.run(command).map_err(|error| match error {
            BuildError::Compile(message) => {
                let cause = message.lines().next().unwrap_or_default();
                Error::new(message!(
                    "`{}` does not work: {cause}",
                    "`{}` 실행에 실패했습니다: {cause}",
                    command[0].display()
                ))
                .with_help(message!(
                    "`twotone doctor` checks each language",
                    "`twotone doctor`로 언어별 상태를 확인하세요"
                ))
                .into()
            }
            other => other,
        })
    }
}
