//! Keeps what compilers made, so that an unchanged program is built once.
//!
//! An entry is one file, put in place by a rename and copied out before use. So runs that share
//! the cache need no lock, and removing an entry never harms a running program. The cache is only
//! ever a short cut: whatever goes wrong with it, the program is built as if it were empty.

mod entry;

use std::cmp::Reverse;
use std::collections::BTreeMap;
use std::env;
use std::ffi::OsStr;
use std::fs::{self, File};
use std::io::{self, Seek, Write};
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex};
use std::time::SystemTime;

use etcetera::{BaseStrategy, choose_base_strategy};
use sha2::{Digest, Sha256};

use crate::BuildError;

/// Past this size, the entries that have gone unused the longest are removed.
const MAX_BYTES: u64 = 1 << 30;

/// Marks the files that are the cache's to remove, as it may be told to use any folder.
const SUFFIX: &str = ".twotone-build";

/// Everything that decides a build and is known before it.
#[derive(Clone)]
pub(crate) struct Key(Sha256);

impl Key {
    pub(crate) fn new() -> Self {
        Self(Sha256::new()).and(env!("CARGO_PKG_VERSION"))
    }

    pub(crate) fn and(self, part: impl AsRef<[u8]>) -> Self {
        Self(self.0.chain_update(part.as_ref().len().to_le_bytes()).chain_update(part))
    }

    pub(crate) fn and_words(self, words: &[impl AsRef<OsStr>]) -> Self {
        let key = self.and(words.len().to_le_bytes());
        words.iter().fold(key, |key, word| key.and(word.as_ref().as_encoded_bytes()))
    }

    fn file_name(&self) -> String {
        let digest = self.0.clone().finalize();
        digest[..16].iter().map(|byte| format!("{byte:02x}")).chain([SUFFIX.into()]).collect()
    }
}

/// Fills the new folder `out` from the cache, or else with `build`. Both return the files that the
/// build read, and a change to any of those makes the entry stale.
pub(crate) fn fill(
    out: &Path,
    key: &Key,
    build: impl FnOnce() -> Result<Vec<PathBuf>, BuildError>,
) -> Result<Vec<PathBuf>, BuildError> {
    fill_checking(out, key, || true, build)
}

/// As [`fill`]. Once an entry is in `out`, `is_fresh` can still find it stale.
pub(crate) fn fill_checking(
    out: &Path,
    key: &Key,
    is_fresh: impl FnOnce() -> bool,
    build: impl FnOnce() -> Result<Vec<PathBuf>, BuildError>,
) -> Result<Vec<PathBuf>, BuildError> {
    /// Helpers that compile side by side would each precompile the same header.
    static LOCKS: Mutex<BTreeMap<String, Arc<Mutex<()>>>> = Mutex::new(BTreeMap::new());

    fs::create_dir(out)?;
    let Some(cache) = folder() else { return build() };
    let path = cache.join(key.file_name());
    let lock = LOCKS.lock().unwrap().entry(key.file_name()).or_default().clone();
    let _building = lock.lock();
    match entry::unpack(&path, out) {
        Ok(inputs) if is_fresh() => {
            touch(&path);
            return Ok(inputs);
        }
        Ok(_) => tracing::debug!(?path, "stale"),
        Err(cause) => tracing::debug!(?path, %cause, "not in the cache"),
    }
    fs::remove_dir_all(out)?;
    fs::create_dir(out)?;
    let began = SystemTime::now();
    let inputs = build()?;
    let _ = put(&cache, &path, |file| entry::pack(file, &inputs, began, out));
    Ok(inputs)
}

/// Whether there is an entry for `key`, though it may be stale.
pub(crate) fn holds(key: &Key) -> bool {
    folder().is_some_and(|cache| cache.join(key.file_name()).exists())
}

/// A text that is slow to work out, and that `parts` decide. `None` is not remembered.
pub fn remember(parts: &[&[u8]], compute: impl FnOnce() -> Option<String>) -> Option<String> {
    let Some(cache) = folder() else { return compute() };
    let entry = cache.join(parts.iter().fold(Key::new(), Key::and).file_name());
    fs::read_to_string(&entry).inspect(|_| touch(&entry)).ok().or_else(|| {
        compute().inspect(|text| _ = put(&cache, &entry, |file| file.write_all(text.as_bytes())))
    })
}

/// How often this has been called with `key` before, in any run.
pub(crate) fn count_use(key: &Key) -> u64 {
    let count = |cache: PathBuf| -> io::Result<u64> {
        fs::create_dir_all(&cache)?;
        let path = cache.join(key.clone().and("uses").file_name());
        let mut tally = File::options().create(true).append(true).open(path)?;
        tally.write_all(b".")?;
        Ok(tally.stream_position()? - 1)
    };
    folder().and_then(|cache| count(cache).ok()).unwrap_or(0)
}

fn put(
    cache: &Path,
    entry: &Path,
    write: impl FnOnce(&mut File) -> io::Result<()>,
) -> io::Result<()> {
    fs::create_dir_all(cache)?;
    let mut file = tempfile::Builder::new().suffix(SUFFIX).tempfile_in(cache)?;
    write(file.as_file_mut())?;
    file.persist(entry)?;
    evict(cache, MAX_BYTES);
    Ok(())
}

/// Counts as a use. A cache that can only be read is still good.
fn touch(entry: &Path) {
    let file = File::options().write(true).open(entry);
    let _ = file.and_then(|file| file.set_modified(SystemTime::now()));
}

/// Where the entries are. The folder is made now, so that it can be hidden before it is filled.
pub(crate) fn existing_folder() -> Option<PathBuf> {
    folder().filter(|cache| fs::create_dir_all(cache).is_ok())
}

fn folder() -> Option<PathBuf> {
    let named = env::var_os("TWOTONE_CACHE").filter(|value| !value.is_empty()).map(PathBuf::from);
    named.or_else(|| Some(choose_base_strategy().ok()?.cache_dir().join("twotone")))
}

fn evict(cache: &Path, max_bytes: u64) {
    let mut entries: Vec<_> = (fs::read_dir(cache).into_iter().flatten().flatten())
        .filter(|file| file.file_name().as_encoded_bytes().ends_with(SUFFIX.as_bytes()))
        .filter_map(|file| Some((file.path(), file.metadata().ok()?)))
        .collect();
    entries.sort_by_key(|(_, metadata)| Reverse(metadata.modified().ok()));
    let mut total = 0;
    for (path, metadata) in entries {
        total += metadata.len();
        if total > max_bytes {
            // Another run may have been quicker.
            let _ = fs::remove_file(path);
        }
    }
}

#[cfg(test)]
mod tests {
    use std::time::{Duration, UNIX_EPOCH};

    use super::*;

    #[test]
    fn eviction_takes_the_oldest_entries_and_nothing_foreign() {
        let cache = tempfile::tempdir().unwrap();
        let names = ["notes.txt", "a.twotone-build", "b.twotone-build", "c.twotone-build"];
        for (second, name) in (0..).zip(names) {
            let file = File::create(cache.path().join(name)).unwrap();
            file.set_len(100).unwrap();
            file.set_modified(UNIX_EPOCH + Duration::from_secs(second)).unwrap();
        }
        evict(cache.path(), 250);
        assert_eq!(names.map(|name| cache.path().join(name).exists()), [true, false, true, true]);
    }

    #[test]
    fn the_parts_of_a_key_do_not_run_together() {
        let name = |first, second| Key::new().and(first).and(second).file_name();
        assert_ne!(name("ab", "c"), name("a", "bc"));
    }
}
