//! The languages, each with the file that builds it.

pub(crate) mod command;
mod csharp;
mod go;
mod java;
mod javascript;
mod kotlin;
pub(crate) mod native;
mod python;

use std::path::{Path, PathBuf};

use twotone_text::{Error, Result, message};

use crate::BuildError;
use crate::job::{Job, Recipe};
use crate::tools::find;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum LanguageId {
    C,
    Cpp,
    CSharp,
    Go,
    Java,
    JavaScript,
    Kotlin,
    Python,
    Rust,
}

pub struct Language {
    pub id: LanguageId,
    pub name: &'static str,
    /// Without the dot, the usual one first.
    pub extensions: &'static [&'static str],
    /// Those of the files that a source can load from its own folder.
    pub(crate) module_extensions: &'static [&'static str],
    /// The compilers or interpreters to look for, in order.
    pub tools: &'static [&'static str],
    /// A program that prints `ok`, to try the toolchain with.
    pub probe: &'static str,
    pub(crate) build: fn(&mut Job<'_>) -> Result<Recipe, BuildError>,
}

impl Language {
    pub const ALL: [&Self; 9] = [
        &native::C,
        &native::CPP,
        &native::RUST,
        &go::GO,
        &python::PYTHON,
        &java::JAVA,
        &kotlin::KOTLIN,
        &csharp::CSHARP,
        &javascript::JAVASCRIPT,
    ];

    /// Goes by the extension, in either case, except that `.C` is C++.
    pub fn of(path: &Path) -> Option<&'static Self> {
        let extension = path.extension()?.to_str()?;
        let with =
            |extension: &str| Self::ALL.into_iter().find(|it| it.extensions.contains(&extension));
        with(extension).or_else(|| with(&extension.to_ascii_lowercase()))
    }

    /// The first of its tools that is installed.
    pub fn find_tool(&self) -> Result<PathBuf> {
        self.tools.iter().find_map(|name| find(name).ok()).ok_or_else(|| {
            Error::new(message!(
                "cannot find `{}`, which {} programs need",
                "`{}` 명령을 찾을 수 없습니다. {} 프로그램에 필요합니다",
                self.tools[0],
                self.name
            ))
            .with_help(message!(
                "install it as `twotone doctor` says, or name another with --tool",
                "`twotone doctor`의 안내대로 설치하거나 --tool로 다른 도구를 지정하세요"
            ))
        })
    }
}
