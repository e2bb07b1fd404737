//! Twotone's end of a launcher: runs one program at a time.

use std::ffi::OsString;
use std::net::Shutdown;
use std::os::unix::net::UnixStream;
use std::os::unix::process::{CommandExt, ExitStatusExt};
use std::path::{Path, PathBuf};
use std::process::{Child, Command, ExitStatus};
use std::time::Duration;
use std::{io, iter};

use rustix::event::{PollFd, PollFlags, Timespec, poll};
use rustix::io::Errno;
use rustix::process::{Pid, Signal, kill_process};
use twotone_text::{Error, Result};

use super::family;
use super::launcher::GAVE_UP;
use super::protocol::{Orders, Report, send_words};
use super::scratch::Scratch;
use super::streams::{OUTPUT_CAP, Streams};
use super::watch::Watch;
use crate::program::{Argument, Ending, Interrupt, Limits, Run, os};

/// The longest that an interrupt goes unnoticed.
const TICK: Timespec = Timespec { tv_sec: 0, tv_nsec: 10_000_000 };

/// What a server may use before it is ready.
const STARTUP_LIMITS: Limits = Limits { time: Duration::from_secs(5), memory_mb: 4096 };

/// The surroundings in which a worker runs programs.
pub(crate) struct Setup {
    /// Variables to set or, without a value, to remove.
    pub(crate) environment: Vec<(&'static str, Option<OsString>)>,
    /// The working folder, if it is not to be a scratch folder that is emptied after each run.
    pub(crate) folder: Option<PathBuf>,
    pub(crate) stack_mb: u64,
    /// How much of the end of standard error to keep.
    pub(crate) stderr_bytes: usize,
}

/// Who serves a worker's requests.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Mode {
    /// The launcher.
    Cold,
    /// A fork server. It can replace the arguments that it was started with, but not their number.
    Warm { arity: usize },
}

/// A launcher with its scratch folder and its streams.
pub(crate) struct Worker {
    mode: Mode,
    launcher: Child,
    control: UnixStream,
    lifeline: UnixStream,
    streams: Streams,
    scratch: Scratch,
    interrupt: Interrupt,
    reusable: bool,
}

/// How a wait for a report ended.
enum Waited {
    Reported(Report),
    Stopped(Ending),
}

impl Worker {
    /// Starts a launcher and, for a warm worker, the command `fork_server`.
    pub(crate) fn start(
        setup: &Setup,
        mode: Mode,
        fork_server: &[OsString],
        interrupt: &Interrupt,
    ) -> Result<Self> {
        let mut worker = Self::spawn(setup, mode, Scratch::new()?, interrupt)
            .map_err(|cause| Error::from(cause).context("cannot start a process"))?;
        let placeholders = match mode {
            Mode::Cold => 0,
            Mode::Warm { arity } => arity,
        };
        let placeholders = iter::repeat_n(OsString::new(), placeholders);
        let orders = Orders {
            scratch: worker.scratch.root().into(),
            folder: setup.folder.as_deref().unwrap_or(worker.scratch.work()).into(),
            stack_bytes: setup.stack_mb.saturating_mul(1 << 20),
            // One byte more, so that going over the cap can be told from reaching it.
            file_bytes: OUTPUT_CAP + 1,
            fork_server: fork_server.iter().cloned().chain(placeholders).collect(),
        };
        orders.send(&worker.lifeline)?;
        match worker.wait(&mut Watch::new(worker.pid(), STARTUP_LIMITS))? {
            Waited::Reported(_) | Waited::Stopped(Ending::Interrupted) => {}
            Waited::Stopped(_) => return Err(Error::new("a helper process did not start in time")),
        }
        // Whatever a server says as it starts is not the first run's output.
        worker.streams.take_output()?;
        worker.streams.take_errors();
        Ok(worker)
    }

    fn spawn(
        setup: &Setup,
        mode: Mode,
        scratch: Scratch,
        interrupt: &Interrupt,
    ) -> io::Result<Self> {
        let mut command = Command::new(os::own_executable()?);
        command
            .arg0("twotone-launcher")
            .env("LC_ALL", os::UTF8_LOCALE)
            .env("TMPDIR", scratch.work());
        for (name, value) in &setup.environment {
            match value {
                Some(value) => command.env(name, value),
                None => command.env_remove(name),
            };
        }
        let streams = Streams::attach(&mut command, setup.stderr_bytes)?;
        let (control, their_control) = UnixStream::pair()?;
        let (lifeline, their_lifeline) = UnixStream::pair()?;
        let launcher = os::spawn_launcher(command, &their_control, &their_lifeline)?;
        let interrupt = interrupt.clone();
        Ok(Self { mode, launcher, control, lifeline, streams, scratch, interrupt, reusable: true })
    }

    pub(crate) fn mode(&self) -> Mode {
        self.mode
    }

    /// Whether the last run left the worker as good as new.
    pub(crate) fn is_reusable(&self) -> bool {
        self.reusable
    }

    /// A folder that goes when the worker does, even if twotone is killed.
    pub(crate) fn folder(&self) -> &Path {
        self.scratch.root()
    }

    /// Runs `command` with `arguments`. A fork server knows its command, and is given none.
    pub(crate) fn run(
        &mut self,
        command: &[OsString],
        arguments: &[Argument<'_>],
        input: &[u8],
        limits: Limits,
    ) -> Result<Run> {
        let mut watch = Watch::new(self.pid(), limits);
        let waited = if self.interrupt.is_raised() {
            Waited::Stopped(Ending::Interrupted)
        } else {
            self.request(command, arguments, input)?;
            self.wait(&mut watch)?
        };
        let (ending, clean) = match waited {
            Waited::Reported(report) => {
                watch.record(report.cpu, report.maxrss / os::MAXRSS_PER_KB);
                (watch.broken_limit().unwrap_or(ending_of(report.status)), !report.left_strays)
            }
            Waited::Stopped(ending) => (ending, false),
        };
        if !clean || self.scratch.tidy().is_err() {
            self.retire();
        }
        let (stdout, overflowed) = self.streams.take_output()?;
        Ok(Run {
            ending: if overflowed { Ending::OutputLimit } else { ending },
            stdout,
            stderr: self.streams.take_errors(),
            cpu: watch.cpu,
            peak_memory_kb: watch.peak_memory_kb,
        })
    }

    fn request(
        &mut self,
        command: &[OsString],
        arguments: &[Argument<'_>],
        input: &[u8],
    ) -> Result<()> {
        let to_word = |(position, argument): (usize, &Argument<'_>)| match *argument {
            Argument::Word(word) => Ok(word.into()),
            Argument::File(contents) => Ok(self.scratch.argument_file(position, contents)?.into()),
        };
        let words: Vec<OsString> = (1..).zip(arguments).map(to_word).collect::<Result<_>>()?;
        self.streams
            .set_input(input)
            .and_then(|()| send_words(&self.control, command.iter().chain(&words)))
            .map_err(|cause| Error::from(cause).context("cannot hand the program its input"))
    }

    /// Waits for the next report, or for a reason to wait no longer.
    fn wait(&mut self, watch: &mut Watch) -> Result<Waited> {
        loop {
            // In this order, all that was written before a report is seen together with it.
            let mut sources = [
                PollFd::new(&self.control, PollFlags::IN),
                PollFd::from_borrowed_fd(self.streams.errors(), PollFlags::IN),
            ];
            match poll(&mut sources, Some(&TICK)) {
                Ok(_) | Err(Errno::INTR) => {}
                Err(cause) => return Err(io::Error::from(cause).into()),
            }
            let [has_report, has_errors] = sources.map(|source| !source.revents().is_empty());
            if has_errors {
                self.streams.drain_errors();
            }
            if has_report {
                let report = Report::receive(&self.control);
                return report.map(Waited::Reported).map_err(|_| self.last_words());
            }
            if self.interrupt.is_raised() {
                return Ok(Waited::Stopped(Ending::Interrupted));
            }
            if watch.look() {
                let overflow = self.streams.output_overflows()?.then_some(Ending::OutputLimit);
                if let Some(ending) = overflow.or(watch.broken_limit()) {
                    return Ok(Waited::Stopped(ending));
                }
            }
        }
    }

    /// Why the server hung up.
    fn last_words(&mut self) -> Error {
        let gave_up = self.retire().is_some_and(|status| status.code() == Some(GAVE_UP));
        match String::from_utf8_lossy(&self.streams.take_errors()).lines().last() {
            Some(complaint) if gave_up => Error::new(complaint),
            _ => Error::new("the process that starts the program was killed"),
        }
    }

    /// Has the launcher end all its descendants, and waits until it has. Only the first call acts.
    fn retire(&mut self) -> Option<ExitStatus> {
        if !std::mem::take(&mut self.reusable) {
            return None;
        }
        let _ = self.lifeline.shutdown(Shutdown::Both);
        // A program may have stopped its parent, or even killed it.
        let _ = kill_process(self.pid(), Signal::CONT);
        let status = self.launcher.wait().ok();
        if status.is_none_or(|status| status.signal().is_some()) {
            family::kill(self.pid(), || false);
        }
        self.streams.drain_errors();
        status
    }

    fn pid(&self) -> Pid {
        Pid::from_child(&self.launcher)
    }
}

impl Drop for Worker {
    fn drop(&mut self) {
        self.retire();
    }
}

fn ending_of(wait_status: i32) -> Ending {
    let status = ExitStatus::from_raw(wait_status);
    status.signal().map_or_else(|| Ending::Exited(status.code().unwrap_or(1)), Ending::Signalled)
}
