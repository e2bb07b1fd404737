//! What toolchains and people expect on Windows. The Unix file of this name explains each item.

use std::path::PathBuf;

pub const CAN_START_WARM: bool = false;
/// A static executable needs no DLL of MinGW's, of which the PATH often holds a wrong one.
pub const CAN_LINK_STATICALLY: bool = true;
/// What Node's executable reserves. No limit can give an interpreter more.
pub const MAX_STACK_MB: u64 = 8;
/// `python3` is left out, since it is most often a stub that opens the Microsoft Store.
pub const PYTHONS: &[&str] = &["py", "python", "pypy3"];
pub const C_FLAGS: &[&str] = &[
    // Or `printf` knows neither `%lld` nor `%Lf`.
    "-D__USE_MINGW_ANSI_STDIO=1",
    // Or a validator that uses testlib demands CRLF.
    "-DFOR_LINUX",
];
pub const C_LIBRARIES: &[&str] = &[];
/// MinGW's tools get their arguments in the system's legacy code page.
pub const COMPILERS_READ_ANY_PATH: bool = false;
pub const HAS_DEV_STDIN: bool = false;
pub const END_OF_INPUT: &str = "Ctrl-Z, Enter";
pub(crate) const PRINTS_CRLF: bool = true;

/// Programs are started by twotone itself.
pub fn serve_if_launcher() {}

pub fn can_confine() -> bool {
    false
}

pub fn shared_paths(_toolchain: &[PathBuf], _hidden: &[PathBuf]) -> Vec<PathBuf> {
    Vec::new()
}
