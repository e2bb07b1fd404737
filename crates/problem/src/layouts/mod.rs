//! One loader for each way to lay a problem out.

mod editors;
mod function;
pub(crate) mod kattis;
mod own;
mod package;
pub(crate) mod solved;
mod statement;
pub(crate) mod testcase_ac;

use std::path::Path;

use twotone_exec::Interrupt;
use twotone_text::Result;

pub use self::editors::problem_beside;
use self::package::Package;
pub use self::statement::{is_statement, read_function_statement, read_statement};
use crate::folder::{find, has_extension};
use crate::{Problem, Settings};

/// The problem at `path`, or `None` if that is no kind of problem. `flags` are not applied.
///
/// A package's links may lead anywhere in `collection`, or else only within the package.
pub fn load(
    path: &Path,
    collection: Option<&Path>,
    flags: &Settings,
    interrupt: &Interrupt,
) -> Result<Option<Problem>> {
    let paths = [path].into_iter().chain(collection).map(Into::into).collect();
    let problem = load_by_layout(path, collection, flags, interrupt)?;
    Ok(problem.map(|problem| Problem { paths, ..problem }))
}

fn load_by_layout(
    path: &Path,
    collection: Option<&Path>,
    flags: &Settings,
    interrupt: &Interrupt,
) -> Result<Option<Problem>> {
    let package = || Package::open(path, collection, interrupt);
    let problem = if path.file_name().is_some_and(|name| name.eq_ignore_ascii_case("problem.toml"))
    {
        own::load_folder(path.parent().unwrap_or(path), flags, interrupt)
    } else if let Some(statement) = read_function_statement(path)? {
        Ok(Problem::from_function(path, statement))
    } else if let Some(statement) = read_statement(path)? {
        Ok(Problem::from_statement(path, statement))
    } else if has_extension(path, "prob") {
        editors::load_cph(path)
    } else if editors::is_first_input(path) {
        Ok(editors::load_cp_editor(path))
    } else if !path.is_dir() {
        return has_extension(path, "format")
            .then(|| own::load_format(path, interrupt))
            .transpose();
    } else if collection.is_none() && find(path, "problem.toml").exists() {
        own::load_folder(path, flags, interrupt)
    } else if kattis::marker(path).is_some() {
        kattis::load(&package()?)
    } else if collection.is_some() || testcase_ac::is_problem(path) {
        testcase_ac::load(&package()?)
    } else {
        own::load_folder(path, flags, interrupt)
    };
    problem.map(Some)
}
