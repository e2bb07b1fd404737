//! Finds a package's programs, and among them its submissions.

use std::path::{Path, PathBuf};

use twotone_build::{Language, is_source};
use twotone_text::{Error, Result, Source, message};

use super::{Constants, Package, unsupported};
use crate::folder::{file_name, has_extension};
use crate::helper::Convention;
use crate::{Helper, Problem, Role, python2};

/// The languages that make the quickest references, in order. The others follow.
const PREFERRED: [&str; 7] = ["C++", "C", "Rust", "Go", "Java", "Kotlin", "C#"];

/// Headers, texts and what a build leaves. A file of any other kind may be a program in a language
/// that twotone lacks, and is not passed over in silence.
const OTHER_EXTENSIONS: [&str; 14] =
    ["h", "hh", "hpp", "hxx", "inc", "md", "txt", "yaml", "json", "in", "ans", "o", "pyc", "class"];
const OTHER_NAMES: [&str; 4] = ["readme", "license", "makefile", "__pycache__"];

pub(super) struct Programs<'a> {
    pub(super) package: &'a Package<'a>,
    pub(super) constants: &'a Constants,
}

impl Programs<'_> {
    pub(super) fn in_folder(&self, folder: &str) -> Result<Vec<PathBuf>> {
        let mut paths = self.package.entries(folder)?;
        paths.retain(|path| {
            !OTHER_EXTENSIONS.iter().any(|it| has_extension(path, it))
                && !OTHER_NAMES.contains(&&*file_name(path).to_lowercase())
        });
        Ok(paths)
    }

    /// The accepted submissions, the quickest language first, and why the others cannot run.
    pub(super) fn accepted(&self, problem: &Problem) -> Result<(Vec<Helper>, Vec<Error>)> {
        let (mut helpers, mut errors) = (Vec::new(), Vec::new());
        for path in self.in_folder("submissions/accepted")? {
            match self.open(Role::Reference, &path, problem) {
                Ok(helper) => helpers.push(helper),
                Err(error) => errors.push(error),
            }
        }
        helpers
            .sort_by_cached_key(|it| (python2::is_asked_for(it.path()), language_rank(it.path())));
        Ok((helpers, errors))
    }

    pub(super) fn add_submissions(&self, problem: &mut Problem) -> Result<()> {
        let (references, errors) = self.accepted(problem)?;
        // A solution in a language that cannot run here is no loss while there are others.
        if references.is_empty() {
            problem.left_out.extend(errors);
        }
        problem.references = references.into_iter().map(|helper| Box::new(helper) as _).collect();

        for folder in ["wrong_answer", "time_limit_exceeded", "run_time_error", "rejected"] {
            let entries = self.package.entries(Path::new("submissions").join(folder))?;
            let can_run = |path: &PathBuf| is_source(path) && !python2::is_asked_for(path);
            problem.wrong_solutions.extend(entries.into_iter().filter(can_run));
        }
        Ok(())
    }

    /// A program is one file, or a folder of them.
    pub(super) fn open(&self, role: Role, path: &Path, problem: &Problem) -> Result<Helper> {
        let package = self.package;
        let mut files = if path.is_dir() { package.entries(path)? } else { vec![path.into()] };
        let cannot = |what| {
            Err(unsupported(what)
                .in_file(path.strip_prefix(&package.folder).unwrap_or(path).display()))
        };
        let has_constants = |file: &PathBuf| {
            !self.constants.is_empty()
                && Source::file(file)
                    .text()
                    .is_ok_and(|text| self.constants.put_into(&text) != text)
        };
        if files.iter().any(|file| file.ends_with("build")) {
            return cannot(message!(
                "a program with a `build` script",
                "`build` 스크립트가 있는 프로그램"
            ));
        } else if files.iter().any(has_constants) {
            return cannot(message!("constants in a program", "프로그램 안의 상수 치환"));
        }
        let is_entry_point = |file: &PathBuf| {
            ["run", "__main__.py", "main.py", "main.java", "main.rs", "main.js"]
                .contains(&&*file_name(file).to_lowercase())
        };
        files.retain(|file| is_entry_point(file) || language_rank(file).is_some());
        files.sort_by_key(|file| (!is_entry_point(file), language_rank(file)));
        let Some((main, others)) = files.split_first() else {
            return cannot(message!("this program's language", "이 프로그램의 언어"));
        };

        let mut helper = package.helper(role, main, problem);
        helper.convention = Convention::Kattis;
        if main.ends_with("run") {
            helper.tool = Some("sh".into());
        }
        let same_language = others.iter().filter(|file| file.extension() == main.extension());
        helper.options.other_sources = same_language.cloned().collect();
        Ok(helper)
    }
}

fn language_rank(file: &Path) -> Option<usize> {
    let name = Language::of(file)?.name;
    Some(PREFERRED.iter().position(|it| *it == name).unwrap_or(PREFERRED.len()))
}
