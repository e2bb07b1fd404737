//! A package's input validators and submissions.

use std::path::{Path, PathBuf};

use serde_json::Value;
use twotone_build::{Language, is_source};
use twotone_text::{Result, message};

use super::{Package, unsupported, words};
use crate::folder::file_name;
use crate::helper::Convention;
use crate::{Helper, Problem, Role};

/// The languages that make the quickest references, in order. The others follow.
const PREFERRED: [&str; 7] = ["C++", "C", "Rust", "Go", "Java", "Kotlin", "C#"];

pub(super) struct Programs<'a> {
    pub(super) package: &'a Package<'a>,
    pub(super) has_constants: bool,
}

impl Programs<'_> {
    pub(super) fn add_validators(&self, problem: &mut Problem, arguments: &Value) -> Result<()> {
        for folder in ["input_validators", "input_format_validators"] {
            for path in self.package.entries(folder)? {
                let name = path.file_stem().unwrap_or_default().to_string_lossy();
                let named = arguments
                    .get(&*name)
                    .or(arguments.get("flags").filter(|_| arguments["name"] == *name));
                match self.open(Role::Validator, &path, problem) {
                    Ok(mut helper) => {
                        helper.arguments = words(named.unwrap_or(arguments));
                        problem.validators.push(Box::new(helper));
                    }
                    Err(error) => {
                        problem.lacks_a_validator = true;
                        problem.left_out.push(error);
                    }
                }
            }
        }
        Ok(())
    }

    pub(super) fn add_submissions(&self, problem: &mut Problem) -> Result<()> {
        // A solution in a language that cannot run here is no loss while there are others.
        let accepted = self.package.entries("submissions/accepted")?;
        let mut references: Vec<_> =
            accepted.iter().flat_map(|path| self.open(Role::Reference, path, problem)).collect();
        references.sort_by_key(|helper| language_rank(helper.path()));
        problem.references = references.into_iter().map(|helper| Box::new(helper) as _).collect();

        for folder in ["wrong_answer", "time_limit_exceeded", "run_time_error", "rejected"] {
            let entries = self.package.entries(Path::new("submissions").join(folder))?;
            problem.wrong_solutions.extend(entries.into_iter().filter(|path| is_source(path)));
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
        if files.iter().any(|file| file.ends_with("build")) {
            return cannot(message!(
                "a program with a `build` script",
                "`build` 스크립트가 있는 프로그램"
            ));
        } else if self.has_constants
            && files
                .iter()
                .any(|it| std::fs::read_to_string(it).is_ok_and(|text| text.contains("{{")))
        {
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
