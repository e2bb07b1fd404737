//! One problem, from all the collections that have it. What one lacks, another supplies.

use std::path::PathBuf;

use twotone_exec::Interrupt;
use twotone_text::{Error, Result, message};

use super::{Entry, Lease};
use crate::layouts::solved;
use crate::{Problem, Settings, plain_link};

#[derive(Default)]
pub struct Found {
    pub name: String,
    /// The folder of its package, and the root of that collection.
    package: Option<(PathBuf, PathBuf)>,
    copies: Vec<Solved>,
    leases: Vec<Lease>,
}

/// A folder with the problem's statement and someone's solutions.
pub(crate) struct Solved {
    pub(crate) collection: String,
    pub(crate) folder: PathBuf,
    pub(crate) root: PathBuf,
}

impl Found {
    pub(super) fn named(name: &str) -> Self {
        Self { name: name.into(), ..Self::default() }
    }

    pub(super) fn add(
        &mut self,
        collection: &str,
        root: PathBuf,
        entry: &Entry,
        lease: Option<Lease>,
    ) {
        let folder = plain_link::follow(&root.join(&entry.path));
        self.leases.extend(lease);
        match entry.solved {
            Some(_) => self.copies.push(Solved { collection: collection.into(), folder, root }),
            None => self.package = Some((folder, root)),
        }
    }

    /// As [`load`](crate::load).
    pub fn load(self, flags: &Settings, interrupt: &Interrupt) -> Result<Problem> {
        let problem = match &self.package {
            Some((folder, root)) => crate::load(folder, Some(root), flags, interrupt)?,
            None => solved::load(&self.copies)?,
        };
        let mut problem = problem.ok_or_else(|| self.gone())?;
        if problem.references.is_empty() && !self.copies.is_empty() {
            solved::add_references(&mut problem, &self.copies, interrupt);
        }
        Ok(Problem { name: self.name.replace('/', "-"), leases: self.leases, ..problem })
    }

    fn gone(&self) -> Error {
        let folders =
            self.package.iter().map(|it| &it.0).chain(self.copies.iter().map(|it| &it.folder));
        let folder = String::from_iter(folders.take(1).map(|it| it.to_string_lossy()));
        Error::new(message!("`{folder}` is gone", "`{folder}` 폴더가 사라졌습니다")).with_help(
            message!("run `twotone collection update`", "`twotone collection update`를 실행하세요"),
        )
    }
}
