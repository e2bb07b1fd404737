//! A link as Git for Windows or a zip file leaves it: a small file that holds the target's path.

use std::fs;
use std::path::{Path, PathBuf};

const MAX_BYTES: u64 = 256;

/// Where `path` leads if it is such a file, and otherwise `path` itself.
pub(crate) fn follow(path: &Path) -> PathBuf {
    target(path).unwrap_or_else(|| path.into())
}

fn target(path: &Path) -> Option<PathBuf> {
    path.symlink_metadata().ok().filter(|about| about.is_file() && about.len() <= MAX_BYTES)?;
    let text = fs::read_to_string(path).ok()?;
    // A test's text may be a row of dots and slashes, but hardly the path of a neighbour.
    Path::new(&text).file_name().filter(|_| text.starts_with("../"))?;
    dunce::canonicalize(path.with_file_name(text)).ok()
}
