//! macOS, where `libproc` stands in for `/proc`.

use std::ffi::c_int;
use std::fs::File;
use std::io;
use std::mem::MaybeUninit;
use std::path::PathBuf;
use std::ptr;
use std::time::Duration;

use rustix::process::{Pid, getsid};

use super::process::Process;
use crate::os::protocol::Grants;

/// The largest stack that a limit gives, which is short of 64 MB.
pub const MAX_STACK_MB: u64 = 63;
pub const CAN_LINK_STATICALLY: bool = false;
pub(crate) const CORE_LIMIT: u64 = 0;
pub(crate) const MAXRSS_PER_KB: u64 = 1024;
pub(crate) const UTF8_LOCALE: &str = "en_US.UTF-8";

/// The linker's flag for a stack larger than [`MAX_STACK_MB`], up to 512 MB.
pub fn stack_link_flag(megabytes: u64) -> Option<String> {
    Some(format!("-Wl,-stack_size,{:#x}", megabytes.clamp(8, 512) << 20))
}

pub(crate) fn own_executable() -> io::Result<PathBuf> {
    std::env::current_exe()
}

pub(crate) fn anonymous_file() -> io::Result<File> {
    tempfile::tempfile()
}

/// Orphans always go to `launchd`. They are found by their process group and their session.
pub(crate) fn adopt_orphans() {}

pub fn can_confine() -> bool {
    false
}

pub fn shared_paths(_toolchain: &[PathBuf], _hidden: &[PathBuf]) -> Vec<PathBuf> {
    Vec::new()
}

pub(crate) enum Sandbox {}

impl Sandbox {
    pub(crate) fn new(_: &Grants) -> io::Result<Option<Self>> {
        Ok(None)
    }

    pub(crate) fn enter(&self) -> io::Result<()> {
        match *self {}
    }
}

pub(crate) fn all_processes() -> Vec<Pid> {
    /// Room for processes that start between the two calls.
    const SPARE: usize = 64;

    // SAFETY: with a null buffer the call only counts.
    let count = unsafe { libc::proc_listallpids(ptr::null_mut(), 0) };
    let mut pids: Vec<libc::pid_t> = vec![0; usize::try_from(count).unwrap_or(0) + SPARE];
    let bytes = size_of_val(pids.as_slice()) as c_int;
    // SAFETY: the buffer is valid for writing `bytes` bytes.
    unsafe { libc::proc_listallpids(pids.as_mut_ptr().cast(), bytes) };
    pids.into_iter().filter_map(Pid::from_raw).collect()
}

/// Describes a process, unless it is gone or another user's.
pub(crate) fn inspect(process: Pid) -> Option<Process> {
    let libc::proc_taskallinfo { pbsd, ptinfo } = task_info(process)?;
    Some(Process {
        pid: process,
        parent: Pid::from_raw(pbsd.pbi_ppid.cast_signed()),
        group: Pid::from_raw(pbsd.pbi_pgid.cast_signed()),
        session: getsid(Some(process)).ok(),
        cpu: from_mach_ticks(ptinfo.pti_total_user + ptinfo.pti_total_system),
        resident_kb: ptinfo.pti_resident_size / 1024,
    })
}

/// Whether any thread of a process is running, or waiting for a core.
pub(crate) fn is_runnable(process: Pid) -> bool {
    task_info(process).is_some_and(|info| info.ptinfo.pti_numrunning > 0)
}

fn task_info(process: Pid) -> Option<libc::proc_taskallinfo> {
    let mut info = MaybeUninit::<libc::proc_taskallinfo>::zeroed();
    let (pid, bytes) = (process.as_raw_pid(), size_of_val(&info) as c_int);
    // SAFETY: the buffer is valid for writing `bytes` bytes.
    let written = unsafe {
        libc::proc_pidinfo(pid, libc::PROC_PIDTASKALLINFO, 0, info.as_mut_ptr().cast(), bytes)
    };
    // SAFETY: the struct holds only integers, and began as zeros.
    (written == bytes).then(|| unsafe { info.assume_init() })
}

/// A tick is a nanosecond on Intel, and about 42 on Apple silicon.
fn from_mach_ticks(ticks: u64) -> Duration {
    #[repr(C)]
    struct Timebase {
        numerator: u32,
        denominator: u32,
    }

    // SAFETY: this is the declaration in <mach/mach_time.h>, and the call only fills the struct.
    unsafe extern "C" {
        safe fn mach_timebase_info(timebase: &mut Timebase) -> c_int;
    }

    let mut timebase = Timebase { numerator: 1, denominator: 1 };
    mach_timebase_info(&mut timebase);
    Duration::from_nanos(ticks) * timebase.numerator / timebase.denominator.max(1)
}
