//! Keeps a problem, and each of the programs that are judged by it, from all the others.

use std::collections::BTreeSet;
use std::env;
use std::path::{Path, PathBuf};

use twotone_build::{Options, modules_of};
use twotone_text::{Error, Result, message};

use crate::{Helper, Interactor, Problem, Text};

pub struct Secrecy<'a> {
    problem: &'a Problem,
    /// Real paths, of files and of the folders that hold them.
    hidden: Vec<PathBuf>,
    /// The real paths of the problem's files and folders, and of the programs that are not links.
    originals: Vec<PathBuf>,
}

impl<'a> Secrecy<'a> {
    pub fn new(problem: &'a Problem, programs: &[PathBuf]) -> Result<Self> {
        let files = problem.files_of_its_own()?;
        let originals = files.iter().chain(programs.iter().filter(|it| !it.is_symlink()));
        let originals = Vec::from_iter(originals.flat_map(dunce::canonicalize));
        let programs = Vec::from_iter(programs.iter().flat_map(dunce::canonicalize));
        let mut hidden = BTreeSet::from_iter(originals.iter().chain(&programs).cloned());

        hidden.extend(surroundings(problem, &programs, &hidden));
        let references = problem.references.iter().filter_map(|it| it.helper());
        hidden.extend(references.flat_map(|it| modules_of(it.path(), &programs)));
        Ok(Self { problem, hidden: hidden.into_iter().collect(), originals })
    }

    /// How to build one of the programs: confined to its source and its own modules.
    pub fn build_options(&self, program: &Path) -> Result<Options> {
        let target = dunce::canonicalize(program).ok().filter(|_| program.is_symlink());
        if target.is_some_and(|target| self.originals.iter().any(|it| target.starts_with(it))) {
            return Err(Error::new(message!(
                "it is a link to another program, or into the problem",
                "다른 프로그램이나 문제의 파일을 가리키는 링크입니다"
            ))
            .with_help(message!(
                "put a copy in its place if that is meant",
                "의도한 것이라면 링크 대신 복사해 넣으세요"
            )));
        }
        Ok(Options {
            confinement: Some(modules_of(program, &self.hidden)),
            hidden: self.hidden.clone(),
            ..self.problem.build_options()
        })
    }
}

/// The folders around `secrets`, which likely hold more of the same: other students' programs, the
/// model solutions, the marks.
fn surroundings(
    problem: &Problem,
    programs: &[PathBuf],
    secrets: &BTreeSet<PathBuf>,
) -> Vec<PathBuf> {
    let commands = env::var_os("PATH").unwrap_or_default();
    let commands = Vec::from_iter(env::split_paths(&commands).flat_map(dunce::canonicalize));
    let is_installation =
        |folder: &Path| commands.iter().any(|it| it == folder || it.parent() == Some(folder));

    let parents = secrets.iter().filter(|it| it.is_file()).filter_map(|it| it.parent());
    let here = dunce::canonicalize(".").ok();
    let here = here.as_deref().filter(|here| secrets.iter().any(|it| it.starts_with(here)));
    let home = problem.paths.first().and_then(|it| dunce::canonicalize(it).ok());
    let courses = (programs.iter())
        .filter_map(|it| {
            it.ancestors().find(|it| home.as_ref().is_some_and(|home| home.starts_with(it)))
        })
        // Two folders in `/usr/share` do not make that a course.
        .filter(|course| !course.parent().is_some_and(is_installation));
    let folders = BTreeSet::from_iter(parents.chain(here).chain(courses));
    folders.into_iter().filter(|folder| !is_installation(folder)).map(PathBuf::from).collect()
}

impl Problem {
    /// Where it was loaded from, and its programs and tests, which may lie elsewhere.
    fn files_of_its_own(&self) -> Result<Vec<PathBuf>> {
        let helpers = (self.references.iter().map(|it| it.helper()))
            .chain(self.validators.iter().map(|it| it.helper()))
            .chain(self.generators.iter().map(|it| it.helper()))
            .chain(self.judging.checker().map(|it| it.helper()))
            .chain([self.judging.interactor().map(Interactor::helper)]);
        let tests = self.tests.read()?.into_iter().flat_map(|it| [Some(it.input), it.answer]);
        let tests = tests.filter_map(|text| match text? {
            Text::File(path) => Some(path),
            Text::Printed(helper) => Some(helper.path().into()),
            Text::Inline(_) => None,
        });
        let programs = helpers.flatten().map(Helper::path).map(PathBuf::from);
        Ok(programs
            .chain(tests)
            .chain(self.wrong_solutions.clone())
            .chain(self.paths.clone())
            .collect())
    }
}
