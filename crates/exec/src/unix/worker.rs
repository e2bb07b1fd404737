//! Twotone's end of a launcher: runs one program at a time.

use std::ffi::{OsStr, OsString};
use std::io;
use std::net::Shutdown;
use std::os::unix::net::UnixStream;
use std::os::unix::process::{CommandExt, ExitStatusExt};
use std::path::{Path, PathBuf};
use std::process::{Child, Command, ExitStatus};
use std::sync::OnceLock;
use std::time::Duration;

use rustix::event::{PollFd, PollFlags, Timespec, poll};
use rustix::io::Errno;
use rustix::process::{Pid, Signal, kill_process};
use twotone_text::{Error, Message, Result, message};

use super::launcher::FAILED;
use super::monitor::Monitor;
use super::protocol::{ExitReport, Grants, LauncherConfig, send_words};
use super::resident::Resident;
use super::scratch::Scratch;
use super::streams::Streams;
use super::{process_tree, sys};
use crate::link::Link;
use crate::meter::Partner;
use crate::{Ending, Interrupt, Invocation, Limits, NamedFiles, OutputCap, Request, Run, Start};

/// The longest that an interrupt goes unnoticed.
const TICK: Timespec = Timespec { tv_sec: 0, tv_nsec: 10_000_000 };

/// What a server may use before it is ready.
const STARTUP_LIMITS: Limits = Limits { time: Duration::from_secs(5), memory_mb: 4096 };

static LAUNCHER: OnceLock<PathBuf> = OnceLock::new();

/// Names the executable to start as the launcher, for a program whose own `main` cannot call
/// [`serve_if_launcher`](super::serve_if_launcher), such as a test harness. The first call counts.
pub fn set_launcher(executable: &Path) {
    LAUNCHER.get_or_init(|| executable.into());
}

/// A temporary folder that goes when this is dropped, and also if twotone is killed.
pub struct TempFolder(Worker);

impl TempFolder {
    /// Makes the folder, and a launcher that runs nothing and only removes it in the end.
    pub fn new(interrupt: &Interrupt) -> Result<Self> {
        Worker::start(&Invocation::default(), &Request::default(), None, interrupt).map(Self)
    }

    pub fn path(&self) -> &Path {
        self.0.scratch.root()
    }
}

pub(crate) struct Worker {
    /// For a fork server, how many arguments it was started with. It can replace them, but not
    /// change their number.
    warm_arity: Option<usize>,
    resident: Option<Resident>,
    launcher: Child,
    control: UnixStream,
    lifeline: UnixStream,
    streams: Streams,
    scratch: Scratch,
    partner: Option<Partner>,
    interrupt: Interrupt,
    reusable: bool,
}

enum Waited {
    Reported(ExitReport),
    Stopped(Ending),
}

impl Worker {
    /// Starts a worker that [`serves`](Self::serves) this request.
    pub(crate) fn start(
        invocation: &Invocation,
        request: &Request<'_>,
        link: Option<&Link>,
        interrupt: &Interrupt,
    ) -> Result<Self> {
        let mut worker =
            Self::spawn(invocation, warm_arity(request), Scratch::new()?, link, interrupt)
                .map_err(|cause| {
                    Error::from(cause).context(message!(
                        "cannot start a process",
                        "프로세스를 시작할 수 없습니다"
                    ))
                })?;
        let server = invocation.fork_server.clone().zip(worker.warm_arity);
        let server =
            server.map(|(command, arity)| [command, vec![OsString::new(); arity]].concat());
        // A low cap on the output must not stop a runtime from writing its own files.
        let OutputCap(file_cap) = invocation.output_cap.max(OutputCap::default());
        let config = LauncherConfig {
            scratch: worker.scratch.root().into(),
            working_folder: invocation.folder.as_deref().unwrap_or(worker.scratch.work()).into(),
            stack_bytes: invocation.stack_mb.saturating_mul(1 << 20),
            // One byte more, so that going over the cap can be told from reaching it.
            file_bytes: if invocation.writes_large_files { u64::MAX } else { file_cap + 1 },
            fork_server: server.unwrap_or_default(),
            grants: invocation
                .confinement
                .as_ref()
                .map(|it| Grants::new(it, worker.scratch.root())),
        };
        config.send(&worker.lifeline)?;
        match worker.wait(&mut Monitor::new(worker.pid(), STARTUP_LIMITS))? {
            Waited::Reported(_) | Waited::Stopped(Ending::Interrupted) => {}
            Waited::Stopped(_) => {
                return Err(Error::new(message!(
                    "a helper process did not start in time",
                    "보조 프로세스가 제때 시작되지 않았습니다"
                )));
            }
        }
        if invocation.server_is_resident && worker.warm_arity.is_some() {
            worker.resident = Some(Resident::find(worker.pid(), invocation.limits)?);
        }
        // Whatever a server says as it starts is not the first run's output.
        worker.streams.take_output()?;
        worker.streams.take_errors();
        Ok(worker)
    }

    fn spawn(
        invocation: &Invocation,
        warm_arity: Option<usize>,
        scratch: Scratch,
        link: Option<&Link>,
        interrupt: &Interrupt,
    ) -> io::Result<Self> {
        let mut command =
            Command::new(LAUNCHER.get().cloned().map_or_else(sys::own_executable, Ok)?);
        if invocation.confinement.is_some() {
            // The environment is where people keep tokens and passwords.
            command
                .env_clear()
                .envs(std::env::vars_os().filter(|(name, _)| is_for_toolchains(name)));
        }
        command
            .arg0("twotone-launcher")
            .env("LC_ALL", sys::UTF8_LOCALE)
            .env("TMPDIR", scratch.work());
        for (name, value) in &invocation.environment {
            match value {
                Some(value) => command.env(name, value),
                None => command.env_remove(name),
            };
        }
        let streams = Streams::attach(&mut command, invocation)?;
        if let Some(link) = link {
            command.stdin(link.input.try_clone()?).stdout(link.output.try_clone()?);
        }
        let (control, their_control) = UnixStream::pair()?;
        let (lifeline, their_lifeline) = UnixStream::pair()?;
        let launcher = sys::spawn_launcher(command, &their_control, &their_lifeline)?;
        let interrupt = interrupt.clone();
        Ok(Self {
            warm_arity,
            resident: None,
            launcher,
            control,
            lifeline,
            streams,
            scratch,
            partner: link.map(Partner::of),
            interrupt,
            reusable: true,
        })
    }

    pub(crate) fn serves(&self, request: &Request<'_>) -> bool {
        self.warm_arity == warm_arity(request)
    }

    pub(crate) fn is_reusable(&self) -> bool {
        self.reusable
    }

    pub(crate) fn run(&mut self, invocation: &Invocation, request: &Request<'_>) -> Result<Run> {
        // A fork server knows its command.
        let command = if self.warm_arity.is_some() { &[][..] } else { &invocation.command };
        let time = request.time.unwrap_or(invocation.limits.time);
        let mut monitor = match &self.resident {
            Some(resident) => resident.monitor(time),
            None => Monitor::new(self.pid(), Limits { time, ..invocation.limits }),
        };
        monitor.meter.partner = self.partner.take();
        let waited = if self.interrupt.is_raised() {
            Waited::Stopped(Ending::Interrupted)
        } else {
            self.send(command, request, &invocation.files)?;
            self.wait(&mut monitor)?
        };
        let (ending, clean) = match waited {
            Waited::Reported(mut report) => {
                self.resident.as_mut().map_or(Ok(()), |it| it.measure(&mut report))?;
                monitor.meter.record(report.cpu, report.maxrss / sys::MAXRSS_PER_KB);
                (
                    monitor.meter.broken_limit().unwrap_or(ending_of(report.status)),
                    !report.left_orphans,
                )
            }
            Waited::Stopped(ending) => (ending, false),
        };
        self.resident.as_ref().map_or(Ok(()), |it| it.vouch_for(ending, time))?;
        let logs = self.scratch.logs(request, invocation.stderr_bytes);
        let written = self.scratch.named_output(invocation);
        if !clean || self.scratch.reset().is_err() {
            self.shut_down();
        }
        let (printed, overflowed) = self.streams.take_output()?;
        let stdout = written.unwrap_or(printed);
        let overflowed = overflowed || stdout.len() as u64 > invocation.output_cap.0;
        Ok(Run {
            ending: if overflowed { Ending::OutputLimit } else { ending },
            stdout,
            stderr: [self.streams.take_errors(), logs].concat(),
            cpu: monitor.meter.cpu,
            peak_memory_kb: monitor.meter.peak_memory_kb,
        })
    }

    fn send(
        &mut self,
        command: &[OsString],
        request: &Request<'_>,
        files: &NamedFiles,
    ) -> Result<()> {
        let (input, words) = self.scratch.prepare(request, files)?;
        self.streams
            .set_input(input)
            .and_then(|()| send_words(&self.control, command.iter().chain(&words)))
            .map_err(|cause| {
                Error::from(cause).context(message!(
                    "cannot hand the program its input",
                    "프로그램에 입력을 넘길 수 없습니다"
                ))
            })
    }

    /// Waits for the next report, or for a reason to wait no longer.
    fn wait(&mut self, monitor: &mut Monitor) -> Result<Waited> {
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
                let report = ExitReport::receive(&self.control);
                return report.map(Waited::Reported).map_err(|_| self.hang_up_error());
            }
            if self.interrupt.is_raised() || monitor.meter.partner_has_failed() {
                return Ok(Waited::Stopped(Ending::Interrupted));
            }
            if monitor.sample() {
                let overflow = self.streams.output_overflows()?.then_some(Ending::OutputLimit);
                if let Some(ending) = overflow.or(monitor.meter.broken_limit()) {
                    return Ok(Waited::Stopped(ending));
                }
            }
        }
    }

    fn hang_up_error(&mut self) -> Error {
        let failed = self.shut_down().is_some_and(|status| status.code() == Some(FAILED));
        match String::from_utf8_lossy(&self.streams.take_errors()).lines().last() {
            Some(message) if failed => Error::new(Message::verbatim(message)),
            last_words => {
                tracing::debug!(last_words, "a worker hung up");
                Error::new(message!(
                    "the process that starts the program was killed",
                    "프로그램을 시작하는 프로세스가 종료되었습니다"
                ))
                .with_help(message!(
                    "free some memory, and try again with --jobs 1",
                    "메모리를 확보한 뒤 --jobs 1로 다시 해 보세요"
                ))
            }
        }
    }

    /// Has the launcher end all its descendants, and waits until it has. Only the first call acts.
    fn shut_down(&mut self) -> Option<ExitStatus> {
        if !std::mem::take(&mut self.reusable) {
            return None;
        }
        let _ = self.lifeline.shutdown(Shutdown::Both);
        // A program may have stopped its parent, or even killed it.
        let _ = kill_process(self.pid(), Signal::CONT);
        let status = self.launcher.wait().ok();
        if status.is_none_or(|status| status.signal().is_some()) {
            process_tree::kill(self.pid(), || false);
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
        self.shut_down();
    }
}

fn is_for_toolchains(variable: &OsStr) -> bool {
    const NAMES: [&str; 4] = ["HOME", "VIRTUAL_ENV", "PYENV_VERSION", "RUSTUP_TOOLCHAIN"];
    let name = variable.to_string_lossy();
    NAMES.contains(&&*name)
        || ["PATH", "_HOME", "_ROOT", "_PREFIX"].iter().any(|end| name.ends_with(end))
}

fn warm_arity(request: &Request<'_>) -> Option<usize> {
    (request.start == Start::Warm).then_some(request.arguments.len())
}

fn ending_of(wait_status: i32) -> Ending {
    let status = ExitStatus::from_raw(wait_status);
    status.signal().map_or_else(|| Ending::Exited(status.code().unwrap_or(1)), Ending::Signalled)
}
