//! What a confined program and its compiler may read.

use std::path::{Path, PathBuf};

use twotone_exec::{Confinement, os};

use crate::{Options, cache, toolchain};

#[derive(Clone)]
pub(crate) struct Access {
    /// Readable whatever is hidden.
    own: Vec<PathBuf>,
    hidden: Vec<PathBuf>,
}

impl Access {
    /// `None` if the program is not to be confined.
    pub(crate) fn new(options: &Options, source: Option<&Path>) -> Option<Self> {
        let named = options.confinement.iter().flatten().chain(&options.testlib).cloned();
        let own = named.chain(source.map(PathBuf::from)).collect();
        options.confinement.is_some().then(|| {
            // These two hold what was built from other programs.
            let builds = [std::env::temp_dir()].into_iter().chain(cache::existing_folder());
            Self { own, hidden: builds.chain(options.hidden.iter().cloned()).collect() }
        })
    }

    /// The part that does not depend on the program: the system's files and those of `tools`.
    pub(crate) fn shared<'a>(&self, tools: impl IntoIterator<Item = &'a Path>) -> Vec<PathBuf> {
        os::shared_paths(
            &Vec::from_iter(tools.into_iter().flat_map(toolchain::folders)),
            &self.hidden,
        )
    }

    pub(crate) fn confinement<'a>(&self, tools: impl IntoIterator<Item = &'a Path>) -> Confinement {
        let readable = [self.shared(tools), self.own.clone()].concat();
        Confinement { readable, ..Confinement::default() }
    }

    /// The folder of `source`, if it has modules there. Python finds those by listing it.
    pub(crate) fn module_folder(&self, source: &Path) -> Option<PathBuf> {
        let source = dunce::canonicalize(source).ok()?;
        let folder = source.parent()?;
        let mut others = self.own.iter().flat_map(dunce::canonicalize).filter(|it| *it != source);
        others.any(|it| it.starts_with(folder)).then(|| folder.into())
    }
}
