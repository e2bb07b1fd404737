//! A source file, and the copy that stands in for it when a tool could not read it as it is.

use std::borrow::Cow;
use std::path::{Path, PathBuf};
use std::{fs, io};

use twotone_text::{Action, Error, Result, decode};

use crate::tools::absolute;

pub(crate) struct Source {
    /// Absolute, so that it never looks like a flag and holds in any working folder.
    original: PathBuf,
    bytes: Vec<u8>,
    copy: Option<PathBuf>,
}

impl Source {
    pub(crate) fn read(path: &Path) -> Result<Self> {
        let bytes = fs::read(path).map_err(|cause| Error::io(Action::Read, path, &cause))?;
        Ok(Self { original: absolute(path)?, bytes, copy: None })
    }

    pub(crate) fn original(&self) -> &Path {
        &self.original
    }

    pub(crate) fn folder(&self) -> &Path {
        self.original.parent().unwrap_or(&self.original)
    }

    pub(crate) fn path(&self) -> &Path {
        self.copy.as_deref().unwrap_or(&self.original)
    }

    pub(crate) fn bytes(&self) -> &[u8] {
        &self.bytes
    }

    /// The text, without a byte-order mark.
    pub(crate) fn text(&self) -> Cow<'_, str> {
        decode(&self.bytes)
    }

    pub(crate) fn is_copied(&self) -> bool {
        self.copy.is_some()
    }

    /// From now on tools get a copy in UTF-8 under `folder`, if the file is in another encoding.
    pub(crate) fn ensure_utf8(&mut self, folder: &Path) -> io::Result<()> {
        if str::from_utf8(&self.bytes).is_ok() {
            return Ok(());
        }
        let name = self.original.file_name().unwrap_or_default().to_string_lossy().into_owned();
        self.copy_as(folder, &name)
    }

    /// From now on tools get a copy in UTF-8 under `folder`, called `name`.
    pub(crate) fn copy_as(&mut self, folder: &Path, name: &str) -> io::Result<()> {
        let folder = folder.join("source");
        let copy = folder.join(name);
        fs::create_dir_all(folder)?;
        fs::write(&copy, self.text().as_bytes())?;
        self.copy = Some(copy);
        Ok(())
    }

    /// From now on tools get this text under `folder`, in a file of the same name.
    pub(crate) fn replace_text(&mut self, text: String, folder: &Path) -> io::Result<()> {
        self.bytes = text.into();
        let name = self.original.file_name().unwrap_or_default().to_string_lossy().into_owned();
        self.copy_as(folder, &name)
    }

    /// Makes a tool's message name the user's file where it names the copy.
    pub(crate) fn with_original_name(&self, message: &str) -> String {
        message.replace(&*self.path().to_string_lossy(), &self.original.to_string_lossy())
    }
}
