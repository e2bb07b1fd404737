//! Keeps what compilers made, so that an unchanged program is built once.
//!
//! An entry is one file, put in place by a rename and copied out before use. So runs that share
//! the cache need no lock, and removing an entry never harms a running program. The cache is only
//! ever a short cut: whatever goes wrong with it, the program is built as if it were empty.

use std::cmp::Reverse;
use std::env;
use std::ffi::OsStr;
use std::fs::{self, File};
use std::io::{self, Write};
use std::os::unix::ffi::OsStrExt;
use std::os::unix::fs::OpenOptionsExt;
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use sha2::{Digest, Sha256};

use crate::program::BuildError;

/// Past this size, the entries that have gone unused the longest are removed.
const MAX_BYTES: u64 = 256 << 20;

/// Marks the files that are the cache's to remove, as it may be told to use any folder.
const SUFFIX: &str = ".twotone-build";

/// Everything that decides a build and is known before it.
pub(super) struct Key(Vec<u8>);

impl Key {
    pub(super) fn new() -> Self {
        Self(Vec::new()).and(env!("CARGO_PKG_VERSION"))
    }

    pub(super) fn and(mut self, part: impl AsRef<[u8]>) -> Self {
        put(&mut self.0, part.as_ref());
        self
    }

    pub(super) fn and_words(self, words: &[impl AsRef<OsStr>]) -> Self {
        let key = self.and(words.len().to_le_bytes());
        words.iter().fold(key, |key, word| key.and(word.as_ref().as_bytes()))
    }

    fn file_name(&self) -> String {
        let digest = Sha256::digest(&self.0);
        digest[..16].iter().map(|byte| format!("{byte:02x}")).chain([SUFFIX.into()]).collect()
    }
}

/// Fills the new folder `out` from the cache, or else with `build`, which returns the files that
/// it read. A change to any of those makes the entry stale.
pub(super) fn fill(
    out: &Path,
    key: &Key,
    build: impl FnOnce() -> Result<Vec<PathBuf>, BuildError>,
) -> Result<(), BuildError> {
    fs::create_dir(out)?;
    let Some(cache) = folder() else { return build().map(drop) };
    let entry = cache.join(key.file_name());
    if restore(&entry, out).is_none() {
        let began = SystemTime::now();
        let inputs = build()?;
        if pack(&inputs, began, out).and_then(|bytes| store(&cache, &entry, &bytes)).is_ok() {
            evict(&cache, MAX_BYTES);
        }
    }
    Ok(())
}

fn folder() -> Option<PathBuf> {
    let variable = |name| env::var_os(name).filter(|value| !value.is_empty()).map(PathBuf::from);
    let usual = if cfg!(target_os = "macos") { "Library/Caches" } else { ".cache" };
    let caches = || variable("XDG_CACHE_HOME").or_else(|| Some(env::home_dir()?.join(usual)));
    variable("TWOTONE_CACHE").or_else(|| Some(caches()?.join("twotone")))
}

/// An entry is the inputs as pairs of path and digest, then the outputs as pairs of name and
/// contents, then the digest of all that.
fn pack(inputs: &[PathBuf], began: SystemTime, out: &Path) -> io::Result<Vec<u8>> {
    let mut stamps = Vec::new();
    for input in inputs {
        put(&mut stamps, input.as_os_str().as_bytes());
        put(&mut stamps, &Sha256::digest(fs::read(input)?));
        if fs::metadata(input)?.modified()? > began {
            return Err(io::Error::other("an input changed during the build"));
        }
    }
    let mut entry = Vec::new();
    put(&mut entry, &stamps);
    let mut folders = vec![PathBuf::new()];
    while let Some(folder) = folders.pop() {
        for file in fs::read_dir(out.join(&folder))? {
            let file = file?;
            let name = folder.join(file.file_name());
            if file.file_type()?.is_dir() {
                folders.push(name);
            } else {
                put(&mut entry, name.as_os_str().as_bytes());
                put(&mut entry, &fs::read(file.path())?);
            }
        }
    }
    entry.extend(Sha256::digest(&entry));
    Ok(entry)
}

/// Unpacks an entry, unless it is missing, damaged or stale.
fn restore(entry: &Path, out: &Path) -> Option<()> {
    let bytes = fs::read(entry).ok()?;
    let (mut outputs, digest) = bytes.split_last_chunk::<32>()?;
    if Sha256::digest(outputs)[..] != digest[..] {
        return None;
    }
    let mut stamps = take(&mut outputs)?;
    while let Some(input) = take(&mut stamps) {
        if Sha256::digest(fs::read(OsStr::from_bytes(input)).ok()?)[..] != *take(&mut stamps)? {
            return None;
        }
    }
    while let Some(name) = take(&mut outputs) {
        let path = out.join(OsStr::from_bytes(name));
        fs::create_dir_all(path.parent()?).ok()?;
        let mut file = File::options().write(true).create_new(true).mode(0o700).open(path).ok()?;
        file.write_all(take(&mut outputs)?).ok()?;
    }
    // Counts as a use. A cache that can only be read is still good.
    let _ = File::open(entry).and_then(|file| file.set_modified(SystemTime::now()));
    Some(())
}

fn store(cache: &Path, entry: &Path, bytes: &[u8]) -> io::Result<()> {
    fs::create_dir_all(cache)?;
    let mut file = tempfile::Builder::new().suffix(SUFFIX).tempfile_in(cache)?;
    file.write_all(bytes)?;
    file.persist(entry)?;
    Ok(())
}

fn evict(cache: &Path, max_bytes: u64) {
    let mut entries: Vec<_> = (fs::read_dir(cache).into_iter().flatten().flatten())
        .filter(|file| file.file_name().as_bytes().ends_with(SUFFIX.as_bytes()))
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

/// Appends a field, with its length in front.
fn put(bytes: &mut Vec<u8>, field: &[u8]) {
    bytes.extend((field.len() as u64).to_le_bytes());
    bytes.extend(field);
}

/// Splits off a field that [`put`] wrote.
fn take<'a>(bytes: &mut &'a [u8]) -> Option<&'a [u8]> {
    let (length, rest) = bytes.split_first_chunk()?;
    let (field, rest) = rest.split_at_checked(u64::from_le_bytes(*length).try_into().ok()?)?;
    *bytes = rest;
    Some(field)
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
