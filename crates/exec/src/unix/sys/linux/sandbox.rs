//! Confines a process: Landlock for paths and signals, seccomp for what Landlock does not cover,
//! and none of root's powers.

use std::ffi::OsString;
use std::fs::File;
use std::io;
use std::os::fd::{AsRawFd, OwnedFd};

use landlock::{
    ABI, Access, AccessFs, BitFlags, PathBeneath, Ruleset, RulesetAttr, RulesetCreatedAttr, Scope,
};
use rustix::fs::{Mode, OFlags, open};
use rustix::io::Errno;
use rustix::thread::{CapabilitySet, CapabilitySets, capabilities, set_capabilities};
use seccompiler::BpfProgram;

use super::system_calls;
use crate::os::protocol::Grants;

const LEVEL: ABI = ABI::V6;

pub(crate) struct Sandbox {
    ruleset: OwnedFd,
    filter: BpfProgram,
    /// On 9p, as WSL mounts Windows' drives, a rule holds only while its path is open.
    _open_paths: Vec<File>,
}

/// Whether the kernel has Landlock, and the processor is one that the filter knows.
pub fn can_confine() -> bool {
    Sandbox::new(&Grants::default()).is_ok_and(|sandbox| sandbox.is_some())
}

impl Sandbox {
    /// `None` where nothing can be confined.
    pub(crate) fn new(grants: &Grants) -> io::Result<Option<Self>> {
        let Some(filter) = system_calls::filter()? else { return Ok(None) };
        let all = AccessFs::from_all(LEVEL);
        // A device file would open the whole disk to a program that runs as root.
        let write = all & !(AccessFs::MakeBlock | AccessFs::MakeChar);
        let mut ruleset = (Ruleset::default().handle_access(all))
            .and_then(|it| it.scope(Scope::from_all(LEVEL))?.create())
            .map_err(io::Error::other)?;
        let mut open_paths = Vec::new();
        for (paths, access) in [
            (&grants.readable[..], AccessFs::from_read(LEVEL)),
            (&grants.listable, AccessFs::ReadDir.into()),
            (&grants.writable, write),
            (&["/dev/null", "/dev/zero"].map(OsString::from), write),
        ] {
            for path in paths {
                let Some(file) = open_path(path)? else { continue };
                let rule = PathBeneath::new(&file, fitting(&file, access)?);
                ruleset = ruleset.add_rule(rule).map_err(io::Error::other)?;
                open_paths.push(file);
            }
        }
        Ok(Option::from(ruleset).map(|ruleset| Self { ruleset, filter, _open_paths: open_paths }))
    }

    /// Confines this process and all that it starts. It is called between `fork` and `exec`, where
    /// the `landlock` crate, which may allocate, cannot be.
    pub(crate) fn enter(&self) -> io::Result<()> {
        // With this, `exec` does not give root its powers back.
        rustix::thread::set_no_new_privs(true)?;
        // Root still reads a source that belongs to a student's account. Landlock bounds that.
        let kept = capabilities(None)?.effective & CapabilitySet::DAC_OVERRIDE;
        let inheritable = CapabilitySet::empty();
        set_capabilities(None, CapabilitySets { effective: kept, permitted: kept, inheritable })?;
        let ruleset = self.ruleset.as_raw_fd();
        // SAFETY: the call takes two integers, and touches no memory.
        if unsafe { libc::syscall(libc::SYS_landlock_restrict_self, ruleset, 0) } != 0 {
            return Err(io::Error::last_os_error());
        }
        seccompiler::apply_filter(&self.filter).map_err(|_| io::Error::last_os_error())
    }
}

/// `None` if the path leads to nothing that this user can reach.
fn open_path(path: &OsString) -> io::Result<Option<File>> {
    match open(path, OFlags::PATH | OFlags::CLOEXEC, Mode::empty()) {
        Ok(file) => Ok(Some(file.into())),
        Err(Errno::NOENT | Errno::NOTDIR | Errno::ACCESS | Errno::LOOP) => Ok(None),
        Err(cause) => Err(cause.into()),
    }
}

/// Landlock refuses a folder's rights on a file.
fn fitting(file: &File, access: BitFlags<AccessFs>) -> io::Result<BitFlags<AccessFs>> {
    Ok(if file.metadata()?.is_dir() { access } else { access & AccessFs::from_file(LEVEL) })
}
