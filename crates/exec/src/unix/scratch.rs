//! A worker's temporary folder.

use std::fs::{self, File, Permissions};
use std::io::{self, Read, Write};
use std::os::unix::fs::{MetadataExt, PermissionsExt};
use std::path::{Path, PathBuf};
use std::time::UNIX_EPOCH;

use rustix::fs::{AtFlags, Dir, Mode, OFlags, openat, unlinkat};
use twotone_text::{Action, Error, Result, message};

/// A temporary folder that holds the program's working folder and the files named in arguments.
pub(crate) struct Scratch {
    root: PathBuf,
    work: PathBuf,
    /// Keeps the working folder's inode number from being given to another.
    work_handle: File,
    /// The working folder's [`fingerprint`] when it was last known to be empty.
    when_empty: Option<Fingerprint>,
}

type Fingerprint = (u32, i64);

impl Scratch {
    pub(super) fn new() -> Result<Self> {
        Self::create().map_err(|cause| {
            Error::io(Action::WriteInto, &std::env::temp_dir(), &cause).with_help(message!(
                "set TMPDIR to a folder that can be written",
                "TMPDIR을 쓰기 가능한 폴더로 지정하세요"
            ))
        })
    }

    fn create() -> io::Result<Self> {
        let root = tempfile::Builder::new()
            .prefix("twotone-")
            .permissions(Permissions::from_mode(0o700))
            .tempdir_in(std::env::temp_dir().canonicalize()?)?;
        let work = root.path().join("work");
        let work_handle = fs::create_dir(&work).and_then(|()| File::open(&work))?;
        let mut scratch = Self { root: root.keep(), work, work_handle, when_empty: None };
        scratch.reset()?;
        Ok(scratch)
    }

    pub(super) fn root(&self) -> &Path {
        &self.root
    }

    pub(crate) fn work(&self) -> &Path {
        &self.work
    }

    /// Leaves the working folder empty. That takes one system call if nobody has touched it.
    ///
    /// It stays the same folder, as a JVM cannot move to another. So this fails if a program has
    /// replaced it, or made a folder in it.
    pub(super) fn reset(&mut self) -> io::Result<()> {
        if self.when_empty.is_none() || self.when_empty != fingerprint(&self.work).ok() {
            let work = open_plain(&self.root, "work".as_ref(), OFlags::DIRECTORY)?;
            if work.metadata()?.ino() != self.work_handle.metadata()?.ino() {
                return Err(io::ErrorKind::NotFound.into());
            }
            work.set_permissions(Permissions::from_mode(0o700))?;
            for entry in Dir::read_from(&work)? {
                let entry = entry?;
                if ![c".", c".."].contains(&entry.file_name()) {
                    unlinkat(&work, entry.file_name(), AtFlags::empty())?;
                }
            }
            // File times are coarse. Only against an old one is every change sure to show.
            work.set_modified(UNIX_EPOCH)?;
            self.when_empty = Some(fingerprint(&self.work)?);
        }
        Ok(())
    }

    /// The start of a file that a program has left in the working folder.
    pub(crate) fn read(&self, name: &str, max_bytes: u64) -> Option<Vec<u8>> {
        let mut contents = Vec::new();
        let file = open_plain(&self.root, &Path::new("work").join(name), OFlags::RDONLY).ok()?;
        file.take(max_bytes).read_to_end(&mut contents).ok().map(|_| contents)
    }

    /// Writes a file under the root, and returns its whole path.
    pub(crate) fn write(&self, name: &Path, contents: &[u8]) -> Result<PathBuf> {
        let path = self.root.join(name);
        let write = || {
            // Truncating first would make ext4 flush the file to the disk as it is closed.
            let mut file = open_plain(&self.root, name, OFlags::WRONLY | OFlags::CREATE)?;
            file.write_all(contents)?;
            file.set_len(contents.len() as u64)
        };
        write().map_err(|cause| Error::io(Action::Write, &path, &cause))?;
        Ok(path)
    }
}

impl Drop for Scratch {
    fn drop(&mut self) {
        remove(&self.root);
    }
}

/// Opens a file under `root` and follows no link, by which a confined program could otherwise
/// have twotone reach a file of the user's. Nor does it wait for a pipe.
fn open_plain(root: &Path, path: &Path, access: OFlags) -> io::Result<File> {
    let flags = OFlags::NOFOLLOW | OFlags::NONBLOCK | OFlags::CLOEXEC;
    let mut file = File::open(root)?;
    let mut names = path.iter().peekable();
    while let Some(name) = names.next() {
        let access = if names.peek().is_some() { OFlags::DIRECTORY } else { access };
        file = openat(&file, name, flags | access, Mode::RUSR | Mode::WUSR)?.into();
    }
    Ok(file)
}

fn fingerprint(folder: &Path) -> io::Result<Fingerprint> {
    fs::symlink_metadata(folder).map(|metadata| (metadata.mode(), metadata.mtime()))
}

pub fn make_executable(path: &Path) -> io::Result<()> {
    fs::set_permissions(path, Permissions::from_mode(0o700))
}

/// Removes a folder as far as that can be done, even if a program has locked parts of it.
pub(super) fn remove(folder: &Path) {
    if fs::remove_dir_all(folder).is_err() {
        unlock(folder);
        let _ = fs::remove_dir_all(folder);
    }
}

fn unlock(path: &Path) {
    if fs::symlink_metadata(path).is_ok_and(|metadata| metadata.is_dir()) {
        let _ = fs::set_permissions(path, Permissions::from_mode(0o700));
        fs::read_dir(path).into_iter().flatten().flatten().for_each(|it| unlock(&it.path()));
    }
}
