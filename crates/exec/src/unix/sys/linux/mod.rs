//! Linux, where `/proc` describes processes.

mod sandbox;
mod shared_paths;
mod system_calls;

use std::fs::{self, File};
use std::io;
use std::path::{Path, PathBuf};
use std::time::Duration;

use rustix::fs::{MemfdFlags, memfd_create};
use rustix::param::{clock_ticks_per_second, page_size};
use rustix::process::{Pid, getpid, set_child_subreaper};

pub(crate) use self::sandbox::Sandbox;
pub use self::sandbox::can_confine;
pub use self::shared_paths::shared_paths;
use super::process::Process;

/// The largest stack that a limit gives. Each thread reserves as much, so more could fail.
pub const MAX_STACK_MB: u64 = 2048;
pub const CAN_LINK_STATICALLY: bool = true;
/// A limit of 0 still pipes each core dump to a slow crash reporter. A limit of 1 does not.
pub(crate) const CORE_LIMIT: u64 = 1;
pub(crate) const MAXRSS_PER_KB: u64 = 1;
pub(crate) const UTF8_LOCALE: &str = "C.UTF-8";

/// The linker's flag for a stack larger than [`MAX_STACK_MB`], where there is one.
pub fn stack_link_flag(_megabytes: u64) -> Option<String> {
    None
}

/// This path still works after the file has been replaced by an upgrade.
pub(crate) fn own_executable() -> io::Result<PathBuf> {
    Ok("/proc/self/exe".into())
}

/// A regular file without a name, kept in memory where that is allowed.
pub(crate) fn anonymous_file() -> io::Result<File> {
    memfd_create("twotone", MemfdFlags::CLOEXEC).map(File::from).or_else(|_| tempfile::tempfile())
}

/// Makes this process the parent of its orphaned descendants. That outlasts `exec`, not `fork`.
pub(crate) fn adopt_orphans() {
    // Where this is refused, orphans are still found by their process group and their session.
    let _ = set_child_subreaper(Some(getpid()));
}

pub(crate) fn all_processes() -> Vec<Pid> {
    let entries = fs::read_dir("/proc").into_iter().flatten().flatten();
    entries.filter_map(|entry| pid(entry.file_name().to_str()?)).collect()
}

/// Describes a process, unless it is gone.
pub(crate) fn inspect(process: Pid) -> Option<Process> {
    let stat = read_stat(Path::new(&format!("/proc/{}", process.as_raw_pid())))?;
    let fields: Vec<&str> = stat.split(' ').collect();
    // The numbers are those of proc_pid_stat(5).
    let field = |number: usize| fields.get(number - 3).copied();
    let count = |number: usize| field(number)?.parse::<u64>().ok();
    let ticks = count(14)? + count(15)? + count(16)? + count(17)?;
    Some(Process {
        pid: process,
        parent: pid(field(4)?),
        group: pid(field(5)?),
        session: pid(field(6)?),
        cpu: Duration::from_millis(ticks * 1000 / clock_ticks_per_second()),
        resident_kb: count(24)? * (page_size() as u64 / 1024),
    })
}

/// Whether any thread of a process is running, or waiting for a core or the disk.
pub(crate) fn is_runnable(process: Pid) -> bool {
    let threads = fs::read_dir(format!("/proc/{}/task", process.as_raw_pid()));
    let mut stats = threads.into_iter().flatten().flatten().filter_map(|it| read_stat(&it.path()));
    stats.any(|stat| stat.starts_with(['R', 'D']))
}

/// The fields of `stat` that follow the name, which may itself hold any bytes.
fn read_stat(folder: &Path) -> Option<String> {
    let stat = fs::read(folder.join("stat")).ok()?;
    Some(String::from_utf8_lossy(&stat).rsplit_once(") ")?.1.to_owned())
}

fn pid(digits: &str) -> Option<Pid> {
    Pid::from_raw(digits.parse().ok().filter(|&number| number > 0)?)
}
