//! Keeps a clone from being removed while a problem in it is in use.

use std::fs::{self, File, TryLockError};
use std::path::Path;

/// Every clone has this file, and git takes no such lock on it.
const LOCKED_FILE: &str = ".git/HEAD";

/// A shared lock, which ends with its process however that ends.
pub struct Lease {
    _file: File,
}

impl Lease {
    /// `None` if the clone is gone, or going.
    pub(super) fn take(clone: &Path) -> Option<Self> {
        let path = clone.join(LOCKED_FILE);
        let file = File::open(&path).ok()?;
        file.lock_shared().ok()?;
        path.exists().then_some(Self { _file: file })
    }

    /// Whether the clone is free to be removed. If so, no lease on it can be taken any more.
    pub(super) fn revoke(clone: &Path) -> bool {
        let path = clone.join(LOCKED_FILE);
        let Ok(file) = File::options().write(true).open(&path) else { return true };
        !matches!(file.try_lock(), Err(TryLockError::WouldBlock)) && fs::remove_file(path).is_ok()
    }
}
