//! The launcher: the small process that starts programs, and cleans up after them.

use std::ffi::OsString;
use std::io::{self, Write};
use std::os::fd::AsRawFd;
use std::os::unix::net::UnixStream;
use std::os::unix::process::CommandExt;
use std::path::Path;
use std::process::{Child, Command};
use std::sync::atomic::AtomicBool;
use std::sync::{Arc, Mutex};
use std::thread;
use std::time::Duration;

use rustix::io::{FdFlags, fcntl_setfd};
use rustix::process::{
    Pid, Resource, Signal, WaitOptions, getpid, getrlimit, kill_process_group, setrlimit, wait,
};
use signal_hook::consts::SIGPIPE;
use signal_hook::low_level::exit;
use twotone_text::{Action, Error, Result, message};

use super::protocol::{ExitReport, FORK_SERVER_VARIABLE, LauncherConfig, receive_words};
use super::sys::Sandbox;
use super::{process_tree, scratch, signals, sys};

/// The exit code of a launcher that could not go on. The last line of standard error says why.
pub(super) const FAILED: i32 = 2;

/// Held to start a process, and never released by the cleanup, so that nothing starts after it.
static STARTING: Mutex<()> = Mutex::new(());

/// The launcher's entry point, which `main` must call first. In any other process it returns.
///
/// A launcher serves requests until its lifeline closes, then cleans up and exits.
pub fn serve_if_launcher() {
    let Some([control, lifeline]) = sys::launcher_sockets() else { return };
    let Some(config) = LauncherConfig::receive(&lifeline) else { exit(1) };
    let scratch = config.scratch.clone();
    // It must outlast a fork server, for the sake of the paths that it holds open.
    let mut sandbox = None;
    let served = prepare(&config, &lifeline).and_then(|()| {
        thread::Builder::new().spawn(move || {
            let _ = io::copy(&mut &lifeline, &mut io::sink());
            clean_up(scratch.as_ref(), None)
        })?;
        sandbox = config.grants.as_ref().map(Sandbox::new).transpose()?.flatten().map(Arc::new);
        let spawner = Spawner { folder: config.working_folder.as_ref(), sandbox: sandbox.clone() };
        match config.fork_server.as_slice() {
            [] => launch_on_request(&control, &spawner),
            command => spawner.start(command, Some(&control)).map(drop),
        }
    });
    if let Err(error) = served {
        clean_up(config.scratch.as_ref(), Some(error));
    }
    // Now the socket closes when the fork server ends, which is how twotone learns of it.
    drop(control);
    loop {
        thread::park();
    }
}

fn clean_up(scratch: &Path, error: Option<Error>) -> ! {
    let _never_released = STARTING.lock();
    // Only now, as a cleanup that is under way makes the wait for a program fail.
    if let Some(error) = &error {
        let _ = write!(io::stderr(), "\n{error}");
    }
    process_tree::kill(getpid(), has_children);
    scratch::remove(scratch);
    exit(error.map_or(0, |_| FAILED))
}

/// Sets up this process, from which every program inherits its limits.
fn prepare(config: &LauncherConfig, lifeline: &UnixStream) -> Result<()> {
    // Nothing may end this process before it has cleaned up. Programs would inherit an ignored
    // signal, so these are caught instead.
    for signal in signals::FATAL.into_iter().chain([SIGPIPE]) {
        signal_hook::flag::register(signal, Arc::new(AtomicBool::new(false)))?;
    }
    sys::adopt_orphans();
    close_on_exec(lifeline)?;
    for (resource, wanted) in [
        (Resource::Stack, config.stack_bytes),
        (Resource::Fsize, config.file_bytes),
        (Resource::Core, sys::CORE_LIMIT),
    ] {
        let mut limit = getrlimit(resource);
        limit.current = Some(wanted.min(limit.maximum.unwrap_or(u64::MAX)));
        // A program is better run with the limits that it would have had anyway than not at all.
        let _ = setrlimit(resource, limit);
    }
    Ok(())
}

fn launch_on_request(control: &UnixStream, spawner: &Spawner<'_>) -> Result<()> {
    close_on_exec(control)?;
    ExitReport::default().send(control)?;
    while let Ok(words) = receive_words(control) {
        let child = spawner.start(&words, None)?;
        let group = Pid::from_child(&child);
        let (status, cpu, maxrss) = sys::wait_with_usage(child)?;
        let left_orphans = kill_process_group(group, Signal::KILL).is_ok() || has_children();
        ExitReport { status, cpu, maxrss, left_orphans }.send(control)?;
    }
    Ok(())
}

struct Spawner<'a> {
    folder: &'a Path,
    sandbox: Option<Arc<Sandbox>>,
}

impl Spawner<'_> {
    /// Starts a program or, given the socket to serve on, a fork server.
    fn start(&self, words: &[OsString], serves: Option<&UnixStream>) -> Result<Child> {
        let (program, arguments) = words
            .split_first()
            .ok_or_else(|| Error::new(message!("empty command", "명령이 비어 있습니다")))?;
        let _starting = STARTING.lock();
        let mut tries = 0..50;
        loop {
            let mut command = Command::new(program);
            command.args(arguments).current_dir(self.folder).env_remove(sys::LAUNCHER_VARIABLE);
            match serves {
                Some(socket) => command.env(FORK_SERVER_VARIABLE, socket.as_raw_fd().to_string()),
                None => command.process_group(0),
            };
            match sys::spawn(&mut command, serves.is_some(), self.sandbox.clone()) {
                // A file that twotone has just written is busy until each fork of twotone has
                // called `exec`.
                Err(cause)
                    if cause.kind() == io::ErrorKind::ExecutableFileBusy
                        && tries.next().is_some() =>
                {
                    thread::sleep(Duration::from_millis(10));
                }
                child => {
                    return child
                        .map_err(|cause| Error::io(Action::Start, program.as_ref(), &cause));
                }
            }
        }
    }
}

/// Reaps the children that have ended, and says whether any is left.
fn has_children() -> bool {
    loop {
        match wait(WaitOptions::NOHANG) {
            Ok(Some(_)) => {}
            Ok(None) => return true,
            Err(_) => return false,
        }
    }
}

fn close_on_exec(socket: &UnixStream) -> io::Result<()> {
    Ok(fcntl_setfd(socket, FdFlags::CLOEXEC)?)
}
