//! Temporary folders.

use std::fs::{self, File};
use std::io::{self, Read};
use std::path::{self, Path, PathBuf};
use std::time::Duration;
use std::{env, thread};

use twotone_text::{Action, Error, Result, message};

use super::sys;
use crate::Interrupt;

/// A temporary folder that goes when this is dropped.
pub struct TempFolder(PathBuf);

impl TempFolder {
    pub fn new(_: &Interrupt) -> Result<Self> {
        let create = || tempfile::Builder::new().prefix("twotone-").tempdir_in(temp_dir()?);
        create().map(|folder| Self(folder.keep())).map_err(|cause| {
            Error::io(Action::WriteInto, &env::temp_dir(), &cause).with_help(message!(
                "set TMP to a folder that can be written",
                "TMP를 쓰기 가능한 폴더로 지정하세요"
            ))
        })
    }

    pub fn path(&self) -> &Path {
        &self.0
    }
}

impl Drop for TempFolder {
    fn drop(&mut self) {
        // A process that has just ended, or a virus scanner, may hold a file for a moment longer.
        for _ in 0..50 {
            if fs::remove_dir_all(&self.0).is_ok() || !self.0.exists() {
                return;
            }
            thread::sleep(Duration::from_millis(20));
        }
    }
}

/// The path holds the user's name, which a compiler may be unable to read. Its 8.3 form may do.
fn temp_dir() -> io::Result<PathBuf> {
    let folder = path::absolute(env::temp_dir())?;
    if folder.as_os_str().is_ascii() {
        return Ok(folder);
    }
    Ok(sys::short_path(&folder).filter(|short| short.as_os_str().is_ascii()).unwrap_or(folder))
}

/// A temporary folder that holds the program's working folder and the files named in arguments.
pub(crate) struct Scratch {
    root: TempFolder,
    work: PathBuf,
}

impl Scratch {
    pub(super) fn new(interrupt: &Interrupt) -> Result<Self> {
        let root = TempFolder::new(interrupt)?;
        let work = root.path().join("work");
        fs::create_dir(&work).map_err(|cause| Error::io(Action::WriteInto, root.path(), &cause))?;
        Ok(Self { root, work })
    }

    pub(super) fn root(&self) -> &Path {
        self.root.path()
    }

    pub(crate) fn work(&self) -> &Path {
        &self.work
    }

    /// Leaves the working folder empty. This fails if a program has made a folder in it.
    pub(super) fn reset(&self) -> io::Result<()> {
        fs::read_dir(&self.work)?.try_for_each(|entry| fs::remove_file(entry?.path()))
    }

    /// The start of a file that a program has left in the working folder.
    pub(crate) fn read(&self, name: &str, max_bytes: u64) -> Option<Vec<u8>> {
        let mut contents = Vec::new();
        let file = File::open(self.work.join(name)).ok()?;
        file.take(max_bytes).read_to_end(&mut contents).ok().map(|_| contents)
    }

    /// Writes a file under the root, and returns its whole path.
    pub(crate) fn write(&self, name: &Path, contents: &[u8]) -> Result<PathBuf> {
        let path = self.root().join(name);
        fs::write(&path, contents).map_err(|cause| Error::io(Action::Write, &path, &cause))?;
        Ok(path)
    }
}
