//! Where the page goes, and what it must not replace.

use std::path::{Path, PathBuf};

use twotone_build::is_source;
use twotone_text::{Error, Result, message};

use crate::files;

#[derive(Debug, clap::Args)]
pub(crate) struct PageFile {
    /// Also write the report to this file, as a page that opens in a browser
    #[arg(long, value_name = "FILE")]
    html: Option<PathBuf>,
    /// Replace FILE if it exists
    #[arg(long, requires = "html")]
    force: bool,
}

impl PageFile {
    pub(crate) fn is_wanted(&self) -> bool {
        self.html.is_some()
    }

    /// Refuses a path that is taken. `--force` replaces only a page, and none of `inputs`.
    pub(crate) fn check<'a>(&self, inputs: impl IntoIterator<Item = &'a Path>) -> Result<()> {
        let Some(path) = &self.html else { return Ok(()) };
        let (name, real) = (path.display(), path.canonicalize().ok());
        let is_same = |input: &Path| real.is_some() && input.canonicalize().ok() == real;
        let refusal = if path.is_dir() {
            message!("--html names a folder, `{name}`", "--html에 폴더를 지정했습니다: `{name}`")
        } else if is_source(path) {
            message!(
                "--html names a program, `{name}`",
                "--html에 프로그램을 지정했습니다: `{name}`"
            )
        } else if inputs.into_iter().any(is_same) {
            message!(
                "--html names a file that this test reads, `{name}`",
                "--html에 이 테스트가 읽는 파일을 지정했습니다: `{name}`"
            )
        } else if path.is_file() && !path.extension().is_some_and(|it| it == "html" || it == "htm")
        {
            message!(
                "--html names a file that is no page, `{name}`",
                "--html에 페이지가 아닌 파일을 지정했습니다: `{name}`"
            )
        } else {
            let path = Some(path.as_path()).filter(|_| !self.force);
            return files::require_free(path, files::rename_or_force());
        };
        Err(Error::new(refusal).with_help(message!(
            "name the page's own file after it, as in --html report.html",
            "--html report.html처럼 페이지를 저장할 파일 이름을 바로 뒤에 적으세요"
        )))
    }

    /// Returns the path, if a page is wanted. In a run that `is_repeated`, it replaces the last one.
    pub(crate) fn write(
        &self,
        is_repeated: bool,
        draw: impl FnOnce() -> String,
    ) -> Result<Option<&Path>> {
        let Some(path) = &self.html else { return Ok(None) };
        files::write(path, &draw(), self.force || is_repeated)?;
        Ok(Some(path))
    }
}
