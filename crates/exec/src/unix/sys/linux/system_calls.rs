//! The system calls that a confined process is refused, because Landlock does not govern them.

use std::collections::BTreeMap;
use std::env::consts::ARCH;
use std::ffi::{c_int, c_long};
use std::io;

use seccompiler::{
    BackendError, BpfProgram, SeccompAction, SeccompCmpArgLen, SeccompCmpOp, SeccompCondition,
    SeccompFilter, SeccompRule,
};

// These have one number on every processor, and `libc` does not name them for all.
const FCHMODAT2: c_long = 452;
const SETXATTRAT: c_long = 463;
const REMOVEXATTRAT: c_long = 466;
const FILE_SETATTR: c_long = 469;

const FS_IOC_SETFLAGS: c_int = 0x4008_6602;
const FS_IOC_FSSETXATTR: c_int = 0x401c_5820;

/// Marks a call of the x32 interface, which some kernels offer to any x86-64 program.
const X32: c_long = 0x4000_0000;
const X32_IOCTL: c_long = X32 | 514;

const REFUSED: &[c_long] = &[
    // Sockets of every kind.
    libc::SYS_socket,
    libc::SYS_bind,
    libc::SYS_connect,
    // A file's mode, owner, times and attributes.
    libc::SYS_fchmod,
    libc::SYS_fchmodat,
    FCHMODAT2,
    libc::SYS_fchown,
    libc::SYS_fchownat,
    libc::SYS_utimensat,
    libc::SYS_setxattr,
    libc::SYS_lsetxattr,
    libc::SYS_fsetxattr,
    SETXATTRAT,
    libc::SYS_removexattr,
    libc::SYS_lremovexattr,
    libc::SYS_fremovexattr,
    REMOVEXATTRAT,
    FILE_SETATTR,
    // Landlock covers this only from Linux 6.2 on.
    libc::SYS_truncate,
    // The user's keys, and what processes share by a number or a name.
    libc::SYS_add_key,
    libc::SYS_keyctl,
    libc::SYS_request_key,
    libc::SYS_mq_open,
    libc::SYS_mq_unlink,
    libc::SYS_msgctl,
    libc::SYS_msgget,
    libc::SYS_msgrcv,
    libc::SYS_msgsnd,
    libc::SYS_semctl,
    libc::SYS_semget,
    libc::SYS_semop,
    libc::SYS_semtimedop,
    libc::SYS_shmat,
    libc::SYS_shmctl,
    libc::SYS_shmget,
    // A filter cannot see what these ask for.
    libc::SYS_io_uring_setup,
    libc::SYS_openat2,
];

/// Older forms of the same, which other processors never had.
#[cfg(target_arch = "x86_64")]
const REFUSED_OLD_FORMS: &[c_long] = &[
    libc::SYS_chmod,
    libc::SYS_chown,
    libc::SYS_lchown,
    libc::SYS_futimesat,
    libc::SYS_utime,
    libc::SYS_utimes,
];
#[cfg(not(target_arch = "x86_64"))]
const REFUSED_OLD_FORMS: &[c_long] = &[];

/// `None` on a processor for which no filter can be made.
pub(super) fn filter() -> io::Result<Option<BpfProgram>> {
    let Ok(processor) = ARCH.try_into() else { return Ok(None) };
    let refusal = SeccompAction::Errno(libc::EPERM as u32);
    let filter = rules()
        .and_then(|rules| SeccompFilter::new(rules, SeccompAction::Allow, refusal, processor));
    filter.and_then(BpfProgram::try_from).map(Some).map_err(io::Error::other)
}

/// A call is refused if it meets one of its rules, or has none.
fn rules() -> Result<BTreeMap<i64, Vec<SeccompRule>>, BackendError> {
    use SeccompCmpOp::{Eq, MaskedEq, Ne};

    let when = |argument, test, value: c_int| {
        let size = SeccompCmpArgLen::Dword;
        SeccompRule::new(vec![SeccompCondition::new(argument, size, test, value as u64)?])
    };
    // Before Linux 6.2, to open a file without the right to write could still empty it.
    let truncates_unwritable = |flags| -> Result<Vec<_>, BackendError> {
        let mask = (libc::O_ACCMODE | libc::O_TRUNC) as u64;
        let modes = [libc::O_RDONLY, libc::O_ACCMODE];
        modes.into_iter().map(|mode| when(flags, MaskedEq(mask), mode | libc::O_TRUNC)).collect()
    };
    // Runtimes use a pair as a pipe. But one for datagrams can send to any address.
    let is_no_pipe = vec![
        when(0, Ne, libc::AF_UNIX)?,
        when(1, MaskedEq(0xf), libc::SOCK_DGRAM)?,
        when(1, MaskedEq(0xf), libc::SOCK_RAW)?,
    ];
    let sets_attributes = vec![when(1, Eq, FS_IOC_SETFLAGS)?, when(1, Eq, FS_IOC_FSSETXATTR)?];
    let mut rules = vec![
        (libc::SYS_socketpair, is_no_pipe),
        (libc::SYS_ioctl, sets_attributes.clone()),
        (libc::SYS_openat, truncates_unwritable(2)?),
        #[cfg(target_arch = "x86_64")]
        (libc::SYS_open, truncates_unwritable(1)?),
        // The limits of another process, such as twotone or the reference.
        (libc::SYS_prlimit64, vec![when(0, Ne, 0)?]),
    ];
    rules.extend(REFUSED.iter().chain(REFUSED_OLD_FORMS).map(|&call| (call, Vec::new())));
    if cfg!(target_arch = "x86_64") {
        rules.extend(rules.clone().into_iter().map(|(call, rules)| (X32 | call, rules)));
        rules.push((X32_IOCTL, sets_attributes));
    }
    #[allow(clippy::useless_conversion, reason = "a `long` has 32 bits on some processors")]
    Ok(rules.into_iter().map(|(call, rules)| (call.into(), rules)).collect())
}
