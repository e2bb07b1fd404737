//! Writes the files of a package, all of them or none.

use std::fs::{self, File};
use std::io::Write;
use std::path::{Path, PathBuf};

use twotone_text::{Action, Error, Result};

/// Replaces no file. If one cannot be written, as on a full disk, all that was made goes again.
pub(super) fn write_all<'a>(
    folder: &Path,
    files: impl IntoIterator<Item = (&'a Path, &'a str)>,
) -> Result<()> {
    let mut made = Vec::new();
    let written = files.into_iter().try_for_each(|(name, text)| {
        let path = folder.join(name);
        write(&path, text, &mut made).map_err(|cause| Error::io(Action::Write, &path, &cause))
    });
    for path in made.iter().rev().filter(|_| written.is_err()) {
        // The first error is the one to report.
        let _ = if path.is_dir() { fs::remove_dir(path) } else { fs::remove_file(path) };
    }
    written
}

fn write(path: &Path, text: &str, made: &mut Vec<PathBuf>) -> std::io::Result<()> {
    let above = path.ancestors().skip(1);
    let missing: Vec<_> = above.take_while(|it| *it != Path::new("") && !it.exists()).collect();
    for folder in missing.into_iter().rev() {
        fs::create_dir(folder)?;
        made.push(folder.into());
    }
    let mut file = File::create_new(path)?;
    made.push(path.into());
    file.write_all(text.as_bytes())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_failed_write_leaves_only_what_was_there() {
        let root = tempfile::tempdir().unwrap();
        fs::write(root.path().join("mine"), "kept").unwrap();
        let files =
            ["data/secret/1.in", "data/secret/1.ans", "mine"].map(|it| (Path::new(it), "1"));
        assert!(write_all(root.path(), files).unwrap_err().to_string().contains("mine"));
        assert_eq!(fs::read_dir(root.path()).unwrap().count(), 1);
        assert_eq!(fs::read_to_string(root.path().join("mine")).unwrap(), "kept");
    }
}
