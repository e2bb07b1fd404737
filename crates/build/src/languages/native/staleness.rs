//! Notices what a compiler's list of files leaves out: the headers that it looked for in vain.

use std::fs;
use std::path::{Path, PathBuf};

use memchr::memmem;
use xxhash_rust::xxh3::xxh3_128;

use super::{Compilation, Driver};
use crate::BuildError;

/// A file beside the executable of a source that asks `__has_include`. It holds the dialect, and
/// a digest of the preprocessed source.
const ANSWERS: &str = "has-include";

/// Where the system's own headers are, beside those in the compiler's folder.
const SYSTEM: [&str; 3] = ["/usr", "/Library", "/Applications"];

impl Compilation<'_> {
    /// For each `#include "NAME"`, whether NAME is beside the source, where it hides any other.
    pub(super) fn headers_beside_the_source(&self) -> Vec<u8> {
        let text = self.job.source.text();
        let directives = text.lines().filter(|line| line.trim_start().starts_with('#'));
        let names = directives.filter_map(|line| line.split('"').nth(1));
        names.map(|name| self.job.source.folder().join(name).exists().into()).collect()
    }

    /// Records what `__has_include` answered, if the source or a header of the user's asks.
    pub(super) fn record_answers(
        &self,
        dialect: Option<&str>,
        inputs: &[PathBuf],
    ) -> Result<(), BuildError> {
        let asks = |bytes: &[u8]| memmem::find(bytes, b"__has_include").is_some();
        let compiler = dunce::canonicalize(&self.compiler).unwrap_or_default();
        // testlib asks only for standard headers, and nearly every helper has it.
        let is_testlib = |header| Some(header) == self.job.options.testlib.as_ref();
        let mut headers =
            inputs.iter().filter(|&it| !self.is_the_systems(it, &compiler) && !is_testlib(it));
        if self.driver != Driver::Rustc
            && (asks(self.job.source.text().as_bytes())
                || headers.by_ref().flat_map(fs::read).any(|it| asks(&it)))
        {
            fs::write(self.executable.with_file_name(ANSWERS), self.answers(dialect)?)?;
        }
        Ok(())
    }

    /// Whether a build from the cache would get the same answers today.
    pub(super) fn answers_still_hold(&self) -> bool {
        let Ok(recorded) = fs::read_to_string(self.executable.with_file_name(ANSWERS)) else {
            return true;
        };
        let dialect = recorded.split(' ').next().filter(|it| !it.is_empty());
        self.answers(dialect).is_ok_and(|answers| answers == recorded)
    }

    fn answers(&self, dialect: Option<&str>) -> Result<String, BuildError> {
        let text = self.job.dir.run(&self.preprocessing_command(dialect))?.stdout;
        // A copy of the source has another path each time, which `assert` holds.
        let text = self.without_build_folder(&String::from_utf8_lossy(&text));
        Ok(format!("{} {:x}", dialect.unwrap_or_default(), xxh3_128(text.as_bytes())))
    }

    fn is_the_systems(&self, header: &Path, compiler: &Path) -> bool {
        let mut roots = SYSTEM.iter().map(Path::new).chain(compiler.ancestors().nth(2));
        roots.any(|root| header.starts_with(root))
            && header.iter().any(|name| name == "include")
            && !header.starts_with(self.job.source.folder())
    }
}
