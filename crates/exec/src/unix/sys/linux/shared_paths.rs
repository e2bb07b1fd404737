//! What every confined program may read: the system and its toolchain, less what is hidden.
//!
//! Landlock can only allow. So a folder that holds something hidden is replaced by the rest of
//! what it holds.

use std::collections::BTreeSet;
use std::fs;
use std::os::unix::fs::MetadataExt;
use std::path::{Path, PathBuf};
use std::sync::LazyLock;

use rustix::process::geteuid;
use walkdir::WalkDir;

const SYSTEM: [&str; 14] = [
    "/usr",
    "/bin",
    "/sbin",
    "/lib",
    "/lib32",
    "/lib64",
    "/etc",
    "/opt",
    "/nix",
    "/snap",
    "/proc",
    "/sys",
    "/dev/random",
    "/dev/urandom",
];

/// The passwords and keys in `/etc`, which a program that runs as root would read as their owner.
static ROOTS_SECRETS: LazyLock<Vec<PathBuf>> = LazyLock::new(|| {
    const OTHERS_MAY_READ: u32 = 0o004;

    let entries = geteuid().is_root().then(|| WalkDir::new("/etc")).into_iter().flatten().flatten();
    entries
        .filter(|it| it.metadata().is_ok_and(|about| about.mode() & OTHERS_MAY_READ == 0))
        .map(|it| it.into_path())
        .collect()
});

/// The system's folders and those of `toolchain`, without anything in `hidden`.
///
/// A toolchain that lies deeper within a hidden folder stays readable, as a course's virtual
/// environment must.
pub fn shared_paths(toolchain: &[PathBuf], hidden: &[PathBuf]) -> Vec<PathBuf> {
    let hidden = hidden.iter().chain(&*ROOTS_SECRETS).flat_map(fs::canonicalize).collect();
    let roots = SYSTEM.iter().map(Path::new).chain(toolchain.iter().map(PathBuf::as_path));
    let mut readable = BTreeSet::new();
    for root in roots.flat_map(fs::canonicalize) {
        add_without(root, &hidden, &mut readable);
    }
    readable.into_iter().collect()
}

fn add_without(path: PathBuf, hidden: &BTreeSet<PathBuf>, readable: &mut BTreeSet<PathBuf>) {
    // In order, what a folder holds comes right after it.
    match hidden.range::<PathBuf, _>(&path..).next().filter(|it| it.starts_with(&path)) {
        None => _ = readable.insert(path),
        Some(first) if *first == path => {}
        Some(_) => {
            // A rule for a link would be one for its target, wherever that lies.
            let entries = fs::read_dir(path).into_iter().flatten().flatten();
            for entry in entries.filter(|it| it.file_type().is_ok_and(|kind| !kind.is_symlink())) {
                add_without(entry.path(), hidden, readable);
            }
        }
    }
}
