//! The Windows calls that `std` lacks, and everything that needs `unsafe`.

#![allow(unsafe_code)]

use std::ffi::OsString;
use std::os::windows::ffi::{OsStrExt, OsStringExt};
use std::os::windows::io::{AsRawHandle, FromRawHandle, OwnedHandle};
use std::os::windows::process::CommandExt;
use std::path::{Path, PathBuf};
use std::process::{Child, Command};
use std::sync::OnceLock;
use std::time::Duration;
use std::{io, ptr};

use windows_sys::Win32::Foundation::{HANDLE, NTSTATUS, WAIT_OBJECT_0, WAIT_TIMEOUT};
use windows_sys::Win32::Storage::FileSystem::GetShortPathNameW;
use windows_sys::Win32::System::Console::SetConsoleCtrlHandler;
use windows_sys::Win32::System::Diagnostics::Debug::{
    SEM_FAILCRITICALERRORS, SEM_NOGPFAULTERRORBOX, SetErrorMode,
};
use windows_sys::Win32::System::JobObjects::{
    AssignProcessToJobObject, CreateJobObjectW, JOB_OBJECT_LIMIT_DIE_ON_UNHANDLED_EXCEPTION,
    JOB_OBJECT_LIMIT_KILL_ON_JOB_CLOSE, JOB_OBJECT_LIMIT_PROCESS_MEMORY,
    JOBOBJECT_BASIC_ACCOUNTING_INFORMATION, JOBOBJECT_EXTENDED_LIMIT_INFORMATION,
    JobObjectBasicAccountingInformation, JobObjectBasicProcessIdList,
    JobObjectExtendedLimitInformation, QueryInformationJobObject, SetInformationJobObject,
    TerminateJobObject,
};
use windows_sys::Win32::System::ProcessStatus::{K32GetProcessMemoryInfo, PROCESS_MEMORY_COUNTERS};
use windows_sys::Win32::System::Threading::{
    CREATE_NEW_PROCESS_GROUP, CREATE_SUSPENDED, GetCurrentProcess, OpenProcess,
    PROCESS_QUERY_LIMITED_INFORMATION, WaitForSingleObject,
};

/// A job with more processes than this has only so many of them measured.
const MAX_LISTED: usize = 256;

// SAFETY: this is the declaration in every version of ntdll. The documented `ResumeThread` needs
// the handle of the first thread, which `std` does not give.
#[link(name = "ntdll", kind = "raw-dylib")]
unsafe extern "system" {
    fn NtResumeProcess(process: HANDLE) -> NTSTATUS;
}

/// A set of processes that no descendant can leave. Dropping it ends them all.
pub(super) struct Job(OwnedHandle);

impl Job {
    /// Each process in it may commit `commit_mb` of memory.
    pub(super) fn new(commit_mb: u64) -> io::Result<Self> {
        let mut limits = JOBOBJECT_EXTENDED_LIMIT_INFORMATION::default();
        limits.BasicLimitInformation.LimitFlags =
            JOB_OBJECT_LIMIT_DIE_ON_UNHANDLED_EXCEPTION | JOB_OBJECT_LIMIT_PROCESS_MEMORY;
        limits.ProcessMemoryLimit =
            commit_mb.saturating_mul(1 << 20).try_into().unwrap_or(usize::MAX);
        Self::with_limits(limits)
    }

    fn with_limits(mut limits: JOBOBJECT_EXTENDED_LIMIT_INFORMATION) -> io::Result<Self> {
        limits.BasicLimitInformation.LimitFlags |= JOB_OBJECT_LIMIT_KILL_ON_JOB_CLOSE;
        // SAFETY: both pointers may be null, and the handle is new.
        let job = Self(unsafe { own(CreateJobObjectW(ptr::null(), ptr::null())) }?);
        let (class, bytes) = (JobObjectExtendedLimitInformation, size_of_val(&limits) as u32);
        // SAFETY: the struct is the one for this class, and has this size.
        check(unsafe {
            SetInformationJobObject(job.raw(), class, (&raw const limits).cast(), bytes)
        })?;
        Ok(job)
    }

    /// Starts `command` in this job, before it has run an instruction. Ctrl-C does not reach it.
    pub(super) fn spawn(&self, command: &mut Command) -> io::Result<Child> {
        prepare_to_spawn();
        let mut child =
            command.creation_flags(CREATE_SUSPENDED | CREATE_NEW_PROCESS_GROUP).spawn()?;
        let process = child.as_raw_handle();
        // SAFETY: both handles are open.
        let started =
            check(unsafe { AssignProcessToJobObject(self.raw(), process) }).and_then(|()| {
                // SAFETY: the handle is open.
                match unsafe { NtResumeProcess(process) } {
                    0.. => Ok(()),
                    status => Err(io::Error::other(format!("NTSTATUS {status:#x}"))),
                }
            });
        started.inspect_err(|_| _ = child.kill()).map(|()| child)
    }

    /// User and kernel time of every process that has been in it.
    pub(super) fn cpu(&self) -> Duration {
        let mut usage = JOBOBJECT_BASIC_ACCOUNTING_INFORMATION::default();
        // SAFETY: the struct is the one for this class.
        unsafe { self.query(JobObjectBasicAccountingInformation, &mut usage) };
        Duration::from_nanos(100 * (usage.TotalUserTime + usage.TotalKernelTime).unsigned_abs())
    }

    /// The processes that are alive.
    pub(super) fn process_ids(&self) -> Vec<u32> {
        /// `JOBOBJECT_BASIC_PROCESS_ID_LIST`, with room for more than one.
        #[repr(C)]
        struct List {
            assigned: u32,
            listed: u32,
            ids: [usize; MAX_LISTED],
        }

        let mut list = List { assigned: 0, listed: 0, ids: [0; MAX_LISTED] };
        // SAFETY: the struct has the layout for this class.
        unsafe { self.query(JobObjectBasicProcessIdList, &mut list) };
        list.ids.iter().take(list.listed as usize).map(|&id| id as u32).collect()
    }

    pub(super) fn kill(&self) {
        // SAFETY: the handle is open.
        unsafe { TerminateJobObject(self.raw(), 1) };
    }

    /// Fills `answer`, or leaves it as it is.
    ///
    /// # Safety
    ///
    /// `T` must be the struct that Windows writes for `class`.
    unsafe fn query<T>(&self, class: i32, answer: &mut T) {
        let (answer, bytes) = (ptr::from_mut(answer).cast(), size_of::<T>() as u32);
        // SAFETY: the buffer is valid for writing `bytes` bytes, and the last pointer may be null.
        unsafe { QueryInformationJobObject(self.raw(), class, answer, bytes, ptr::null_mut()) };
    }

    fn raw(&self) -> HANDLE {
        self.0.as_raw_handle()
    }
}

/// Sets up, once, what every program inherits from this process.
fn prepare_to_spawn() {
    /// Holds twotone itself. Were twotone killed while it starts a program, which is not yet in a
    /// job of its own, that program would otherwise stay suspended for ever.
    static OWN_JOB: OnceLock<Option<Job>> = OnceLock::new();

    OWN_JOB.get_or_init(|| {
        // SAFETY: the call only sets a flag. Without it a crash or a missing DLL opens a dialog.
        unsafe { SetErrorMode(SEM_FAILCRITICALERRORS | SEM_NOGPFAULTERRORBOX) };
        let job = Job::with_limits(JOBOBJECT_EXTENDED_LIMIT_INFORMATION::default()).ok()?;
        // SAFETY: the job's handle is open, and that of the current process always is.
        unsafe { AssignProcessToJobObject(job.raw(), GetCurrentProcess()) };
        Some(job)
    });
}

/// Whether the process ended within `time`.
pub(super) fn wait(process: &Child, time: Duration) -> io::Result<bool> {
    // SAFETY: the handle is open.
    match unsafe { WaitForSingleObject(process.as_raw_handle(), time.as_millis() as u32) } {
        WAIT_OBJECT_0 => Ok(true),
        WAIT_TIMEOUT => Ok(false),
        _ => Err(io::Error::last_os_error()),
    }
}

/// A handle through which to measure a process, unless it is gone.
pub(super) fn open_process(id: u32) -> Option<OwnedHandle> {
    // SAFETY: the call takes no pointer, and the handle is new.
    unsafe { own(OpenProcess(PROCESS_QUERY_LIMITED_INFORMATION, false.into(), id)) }.ok()
}

/// In bytes, or 0 if it cannot be read.
pub(super) fn peak_working_set(process: &OwnedHandle) -> u64 {
    let mut counters = PROCESS_MEMORY_COUNTERS::default();
    let bytes = size_of_val(&counters) as u32;
    // SAFETY: the handle is open, and the struct is valid for writing `bytes` bytes.
    unsafe { K32GetProcessMemoryInfo(process.as_raw_handle(), &raw mut counters, bytes) };
    counters.PeakWorkingSetSize as u64
}

/// If this fails, Ctrl-C still ends the process, only without cleaning up.
pub(super) fn on_console_event(handler: extern "system" fn(u32) -> i32) {
    // SAFETY: a function lives as long as the process.
    unsafe { SetConsoleCtrlHandler(Some(handler), true.into()) };
}

/// The 8.3 form of a path that exists.
pub(super) fn short_path(path: &Path) -> Option<PathBuf> {
    let long: Vec<u16> = path.as_os_str().encode_wide().chain([0]).collect();
    let mut short = [0; 512];
    // SAFETY: the one buffer ends in a NUL, and the other is valid for writing its length.
    let length =
        unsafe { GetShortPathNameW(long.as_ptr(), short.as_mut_ptr(), short.len() as u32) };
    let short = short.get(..length as usize).filter(|short| !short.is_empty())?;
    Some(OsString::from_wide(short).into())
}

/// # Safety
///
/// `handle` must be null, for a call that failed, or else open and owned by nothing else.
unsafe fn own(handle: HANDLE) -> io::Result<OwnedHandle> {
    check((!handle.is_null()).into())?;
    // SAFETY: the caller's promise.
    Ok(unsafe { OwnedHandle::from_raw_handle(handle) })
}

fn check(succeeded: i32) -> io::Result<()> {
    if succeeded == 0 { Err(io::Error::last_os_error()) } else { Ok(()) }
}
