//! What differs between Linux and macOS, and everything that needs `unsafe`.

#![allow(unsafe_code)]

mod process;
#[cfg_attr(target_os = "linux", path = "linux/mod.rs")]
#[cfg_attr(target_os = "macos", path = "macos.rs")]
mod system;

use std::io;
use std::mem::MaybeUninit;
use std::os::fd::{AsRawFd, BorrowedFd, FromRawFd, RawFd};
use std::os::unix::net::UnixStream;
use std::os::unix::process::CommandExt;
use std::process::{Child, Command};
use std::sync::Arc;
use std::time::Duration;

use rustix::io::{FdFlags, fcntl_setfd};
use rustix::process::Pid;

pub(super) use process::Process;
pub use system::{CAN_LINK_STATICALLY, MAX_STACK_MB, can_confine, shared_paths, stack_link_flag};
pub(super) use system::{
    CORE_LIMIT, MAXRSS_PER_KB, Sandbox, UTF8_LOCALE, adopt_orphans, all_processes, anonymous_file,
    inspect, is_runnable, own_executable,
};

/// Makes a process a launcher. It holds the numbers of the two sockets that the process inherits.
pub(super) const LAUNCHER_VARIABLE: &str = "TWOTONE_LAUNCHER";

/// The control socket and the lifeline, if this process was started as a launcher.
pub(super) fn launcher_sockets() -> Option<[UnixStream; 2]> {
    let numbers = std::env::var(LAUNCHER_VARIABLE).ok()?;
    let mut numbers = numbers.split(' ').map(|it| it.parse::<RawFd>().ok().filter(|&fd| fd > 2));
    let sockets = [numbers.next()??, numbers.next()??];
    // SAFETY: only `spawn_launcher` sets the variable. It names two sockets that it left open for
    // this process, and a launcher calls this once, before it opens anything.
    Some(sockets.map(|fd| unsafe { UnixStream::from_raw_fd(fd) }))
}

/// Starts `command` as a launcher. In a session of its own, it is out of reach of the terminal's
/// signals, and what it starts can be told from all other processes.
pub(super) fn spawn_launcher(
    mut command: Command,
    control: &UnixStream,
    lifeline: &UnixStream,
) -> io::Result<Child> {
    let sockets = [control.as_raw_fd(), lifeline.as_raw_fd()];
    command.env(LAUNCHER_VARIABLE, format!("{} {}", sockets[0], sockets[1]));
    let prepare = move || {
        for fd in sockets {
            // SAFETY: both sockets stay borrowed until `spawn` has returned.
            fcntl_setfd(unsafe { BorrowedFd::borrow_raw(fd) }, FdFlags::empty())?;
        }
        rustix::process::setsid()?;
        Ok(())
    };
    // SAFETY: the closure makes system calls only. It neither allocates nor locks.
    unsafe { command.pre_exec(prepare) }.spawn()
}

/// Starts `command` within `sandbox`, and as a process that inherits the orphans among its
/// descendants if it is a `server`.
pub(super) fn spawn(
    command: &mut Command,
    server: bool,
    sandbox: Option<Arc<Sandbox>>,
) -> io::Result<Child> {
    if !server && sandbox.is_none() {
        // With nothing to do before `exec`, `std` has a quicker way than `fork`.
        return command.spawn();
    }
    let prepare = move || {
        if server {
            adopt_orphans();
        }
        sandbox.as_deref().map_or(Ok(()), Sandbox::enter)
    };
    // SAFETY: the closure makes system calls only. It neither allocates nor locks.
    unsafe { command.pre_exec(prepare) }.spawn()
}

pub(super) fn is_ignored(signal: i32) -> bool {
    let mut action = MaybeUninit::<libc::sigaction>::zeroed();
    // SAFETY: with no new action the call only fills the struct, for which zeros are valid too.
    unsafe {
        libc::sigaction(signal, std::ptr::null(), action.as_mut_ptr());
        action.assume_init().sa_sigaction == libc::SIG_IGN
    }
}

/// Waits for a child, and returns its wait status, CPU time and `ru_maxrss`.
pub(super) fn wait_with_usage(child: Child) -> io::Result<(i32, Duration, u64)> {
    let pid = Pid::from_child(&child).as_raw_pid();
    let mut status = 0;
    let mut usage = MaybeUninit::<libc::rusage>::zeroed();
    // SAFETY: both pointers are valid for writing their types.
    while unsafe { libc::wait4(pid, &raw mut status, 0, usage.as_mut_ptr()) } < 0 {
        let cause = io::Error::last_os_error();
        if cause.kind() != io::ErrorKind::Interrupted {
            return Err(cause);
        }
    }
    // SAFETY: the struct holds only integers, and began as zeros.
    let usage = unsafe { usage.assume_init() };
    let duration = |time: libc::timeval| {
        Duration::from_secs(time.tv_sec as u64) + Duration::from_micros(time.tv_usec as u64)
    };
    Ok((status, duration(usage.ru_utime) + duration(usage.ru_stime), usage.ru_maxrss as u64))
}
