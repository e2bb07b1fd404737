//! What to start, and in what surroundings.

use std::ffi::OsString;
use std::path::PathBuf;
use std::time::Duration;

use crate::OutputCap;

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Limits {
    pub time: Duration,
    /// Peak resident memory, in units of 2^20 bytes.
    pub memory_mb: u64,
}

/// All that the runs of one program share.
#[derive(Clone, Debug, Default)]
pub struct Invocation {
    pub command: Vec<OsString>,
    /// The command that serves warm starts.
    pub fork_server: Option<Vec<OsString>>,
    /// Whether that server cannot fork, and runs each case in its own process instead.
    pub server_is_resident: bool,
    /// Variables to set or, without a value, to remove.
    pub environment: Vec<(&'static str, Option<OsString>)>,
    /// The working folder, if it is not to be a scratch folder that is emptied after each run.
    pub folder: Option<PathBuf>,
    pub limits: Limits,
    pub stack_mb: u64,
    pub output_cap: OutputCap,
    /// How much of standard error to keep: an eighth of this from its start, the rest from its end.
    pub stderr_bytes: usize,
    /// Lifts the cap on the size of a file, for a compiler.
    pub writes_large_files: bool,
    pub confinement: Option<Confinement>,
    pub files: NamedFiles,
}

impl Invocation {
    /// Runs that use named files cannot share a folder, so a command's paths become absolute.
    pub fn with_files(mut self, files: &NamedFiles) -> Self {
        if let Some(folder) =
            self.folder.take_if(|_| files.input.is_some() || files.output.is_some())
        {
            for word in self.command.iter_mut().filter(|word| folder.join(word).is_file()) {
                *word = folder.join(&word).into();
            }
        }
        Self { files: files.clone(), ..self }
    }
}

/// Files in the working folder that stand in for standard input and output.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct NamedFiles {
    pub input: Option<String>,
    pub output: Option<String>,
    /// Whether the input is on standard input too, and standard output counts if no file is written.
    pub has_streams_too: bool,
}

/// All that a confined process may touch, beside its scratch folder. It can open no socket, change
/// no file's mode, owner or times, and signal no process but its own.
#[derive(Clone, Debug, Default)]
pub struct Confinement {
    /// Files and folders to read and to run. [`shared_paths`](crate::os::shared_paths) gives the
    /// system's.
    pub readable: Vec<PathBuf>,
    /// Folders in which it may see the names.
    pub listable: Vec<PathBuf>,
    pub writable: Vec<PathBuf>,
}
