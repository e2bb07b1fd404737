//! Failing inputs, kept to be tried first next time.

use std::cell::LazyCell;
use std::cmp::Reverse;
use std::fs;
use std::io::Write;
use std::path::{Path, PathBuf};

use sha2::{Digest, Sha256};
use twotone_build::Spec;
use twotone_problem::{Problem, Text};
use twotone_text::{Action, Error, Result, Source};

/// How many of the newest failures are tried again. The older ones stay on disk.
const MAX_RETRIED: usize = 20;

const STAMP_EXTENSION: &str = "problem";

/// The folder `.twotone/PROGRAM/PROBLEM/`, which holds each failure as a plain `.in` file.
pub struct SavedFailures<'a> {
    folder: PathBuf,
    problem: &'a Problem,
}

impl<'a> SavedFailures<'a> {
    /// The failures of a program on a problem. They lie beside a source file, and
    /// in the current folder for a command.
    pub fn of(program: &Spec, problem: &'a Problem) -> Self {
        let folder = match program {
            Spec::File { path, .. } => {
                path.with_file_name(".twotone").join(path.file_name().unwrap_or_default())
            }
            Spec::Command(command) => {
                Path::new(".twotone").join(format!("run-{}", digest(command)))
            }
        };
        Self { folder: folder.join(&problem.name), problem }
    }

    /// The newest inputs first. Whatever cannot be read is left out.
    pub fn load(&self) -> Vec<String> {
        let entries = fs::read_dir(&self.folder).into_iter().flatten().flatten();
        let mut files: Vec<_> = entries
            .filter(|entry| {
                entry
                    .path()
                    .extension()
                    .is_some_and(|extension| extension.eq_ignore_ascii_case("in"))
            })
            .filter_map(|entry| {
                let about = entry.metadata().ok().filter(fs::Metadata::is_file)?;
                Some((Reverse(about.modified().ok()), entry.path()))
            })
            .collect();
        files.sort();
        // Contestants use the same file names for one problem after another. A format or a validator
        // would refuse an input of the last one.
        if !(self.problem.has_complete_format() || self.problem.has_all_validators()) {
            let own = LazyCell::new(|| stamp(self.problem));
            let stamp_of = |input: &Path| fs::read_to_string(input.with_extension(STAMP_EXTENSION));
            files.retain(|(_, path)| !stamp_of(path).is_ok_and(|it| it != *own));
        }
        let texts = files.iter().filter_map(|(_, path)| Source::file(path).text().ok());
        texts.take(MAX_RETRIED).collect()
    }

    /// Saves an input in a subfolder, where it is not tried again.
    pub(crate) fn set_aside(&self, subfolder: &str, input: &str) -> Result<PathBuf> {
        Self { folder: self.folder.join(subfolder), ..*self }.save(input)
    }

    /// Saves an input, all or nothing, and returns its path.
    pub(crate) fn save(&self, input: &str) -> Result<PathBuf> {
        let name = digest(input);
        // A user may have edited a saved input, and that edit must not be overwritten.
        let is_free = |path: &PathBuf| {
            !path.exists() || fs::read(path).is_ok_and(|saved| saved == input.as_bytes())
        };
        let names =
            [format!("{name}.in")].into_iter().chain((2..).map(|n| format!("{name}-{n}.in")));
        let path = names.map(|name| self.folder.join(name)).find(is_free).unwrap_or_default();
        let write = || {
            fs::create_dir_all(&self.folder)?;
            fs::write(path.with_extension(STAMP_EXTENSION), stamp(self.problem))?;
            let mut file = tempfile::NamedTempFile::new_in(&self.folder)?;
            file.write_all(input.as_bytes())?;
            file.persist(&path).map(drop).map_err(|failure| failure.error)
        };
        write().map_err(|cause| Error::io(Action::WriteInto, &self.folder, &cause))?;
        Ok(path)
    }
}

/// Stands for where the problem's inputs come from, in a file beside each saved input. It is made from
/// the generators and the first test: more tests are added to a problem, and it stays the same.
fn stamp(problem: &Problem) -> String {
    let generators = problem.generators.iter().filter_map(|it| Some(it.helper()?.contents()));
    let first_test = problem.tests.read().ok().and_then(|tests| match &tests.first()?.input {
        Text::Printed(_) => None,
        input => input.read().ok(),
    });
    digest(&String::from_iter(generators.chain(first_test)))
}

fn digest(text: &str) -> String {
    Sha256::digest(text)[..4].iter().map(|byte| format!("{byte:02x}")).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn failures_are_kept_apart_and_edits_survive() {
        let folder = tempfile::tempdir().unwrap();
        let program = Spec::File { path: folder.path().join("a.py"), tool: None, flags: None };
        let problem = Problem::new("xor");
        let saved = SavedFailures::of(&program, &problem);
        let path = saved.save("1\n").unwrap();
        assert_eq!(saved.save("1\n").unwrap(), path);

        fs::write(&path, "edited\n").unwrap();
        assert_ne!(saved.save("1\n").unwrap(), path);
        let mut inputs = saved.load();
        inputs.sort();
        assert_eq!(inputs, ["1\n", "edited\n"]);
        assert!(SavedFailures::of(&program, &Problem::new("flip")).load().is_empty());
    }
}
