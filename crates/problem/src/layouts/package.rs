//! What the loaders of other people's packages share: its programs are confined, and its links
//! lead nowhere else.

use std::path::{Path, PathBuf};

use serde::de::DeserializeOwned;
use serde_saphyr::options::DuplicateKeyPolicy;
use twotone_build::Profile;
use twotone_exec::Interrupt;
use twotone_text::{Action, Error, Message, Result, Source, message};

use crate::folder::{entries, file_name, find};
use crate::{Helper, Problem, Role, plain_link};

/// A description of a problem is a few lines.
const MAX_SETTINGS_BYTES: u64 = 1 << 20;

/// Where a package or its collection keeps testlib.
const TESTLIB_PLACES: [&str; 4] =
    ["testlib.h", "third_party/testlib/testlib.h", "include/testlib.h", "files/testlib.h"];

pub(super) struct Package<'a> {
    pub(super) folder: PathBuf,
    /// No link may lead outside this.
    root: PathBuf,
    testlib: Option<PathBuf>,
    interrupt: &'a Interrupt,
}

impl<'a> Package<'a> {
    pub(super) fn open(
        folder: &Path,
        collection: Option<&Path>,
        interrupt: &'a Interrupt,
    ) -> Result<Self> {
        let real = |path: &Path| {
            dunce::canonicalize(path).map_err(|cause| Error::io(Action::Read, path, &cause))
        };
        let (root, real_folder) = (real(collection.unwrap_or(folder))?, real(folder)?);
        let places =
            real_folder.ancestors().take_while(|it| collection.is_none() || it.starts_with(&root));
        let testlib =
            places.flat_map(|it| TESTLIB_PLACES.map(|place| (it, it.join(place)))).find_map(
                |(place, file)| dunce::canonicalize(&file).ok()?.starts_with(place).then_some(file),
            );
        let package = Self { testlib, folder: real_folder, root, interrupt };
        package.inside(folder).map(|_| package)
    }

    /// `path`, unless it is a link that leads outside.
    pub(super) fn inside(&self, path: &Path) -> Result<PathBuf> {
        match dunce::canonicalize(path) {
            Ok(real) if real.starts_with(&self.root) => Ok(path.into()),
            Ok(_) => Err(Error::new(message!(
                "`{}` is a link that leads outside the package",
                "`{}` 링크가 패키지 밖을 가리킵니다",
                path.display()
            ))
            .with_help(message!(
                "if you trust its target, copy that in its place",
                "믿을 수 있는 대상이라면 링크 대신 복사해 넣으세요"
            ))),
            Err(cause) => Err(Error::io(Action::Read, path, &cause)),
        }
    }

    pub(super) fn find(&self, relative: impl AsRef<Path>) -> PathBuf {
        find(&self.folder, relative)
    }

    /// What a folder of the package holds, by name. Nothing, if there is no such folder.
    pub(super) fn entries(&self, folder: impl AsRef<Path>) -> Result<Vec<PathBuf>> {
        let folder = self.find(folder);
        let mut paths = if folder.is_dir() { entries(&self.inside(&folder)?)? } else { Vec::new() };
        paths.retain(|path| !file_name(path).starts_with('.'));
        paths.sort();
        // A file's name tells its role, so only a link to one of the same name can stand for it.
        let follow = |path: PathBuf| match plain_link::follow(&path) {
            target if target.file_name() == path.file_name() => target,
            _ => path,
        };
        paths.into_iter().map(|path| self.inside(&follow(path))).collect()
    }

    /// A file that is missing or empty says nothing.
    pub(super) fn yaml<T: DeserializeOwned + Default>(&self, path: impl AsRef<Path>) -> Result<T> {
        let path = self.find(path);
        parse_yaml(&self.settings(&path)?, &path)
    }

    /// The text of a small file. It is empty if there is no such file.
    pub(super) fn settings(&self, path: impl AsRef<Path>) -> Result<String> {
        let path = self.find(path);
        if path.exists() { read_settings(&self.inside(&path)?) } else { Ok(String::new()) }
    }

    pub(super) fn problem(&self) -> Problem {
        let mut problem = Problem::new(file_name(&self.folder));
        (problem.is_package, problem.references_are_accepted) = (true, true);
        problem.comparison.suggests_settings = false;
        problem
    }

    pub(super) fn helper(&self, role: Role, path: &Path, problem: &Problem) -> Helper {
        let mut helper = Helper::new(role, path.into(), self.interrupt);
        let options = &mut helper.options;
        // Optimising all of testlib takes several times longer than all its runs do.
        let text = || Source::file(path).text().unwrap_or_default();
        options.profile =
            if text().contains("testlib.h") { Profile::Helper } else { Profile::Judge };
        options.confinement = Some(vec![self.folder.clone()]);
        options.prefers_newest_dialect = true;
        options.testlib.clone_from(&self.testlib);
        options.macros = problem.macros;
        if role == Role::Reference {
            options.allowance.output = problem.allowance.output;
        }
        helper
    }
}

pub(crate) fn read_yaml<T: DeserializeOwned + Default>(path: &Path) -> Result<T> {
    parse_yaml(&read_settings(path)?, path)
}

fn read_settings(path: &Path) -> Result<String> {
    let source = Source::file(path);
    if !path.metadata().is_ok_and(|about| about.is_file() && about.len() <= MAX_SETTINGS_BYTES) {
        return Err(Error::new(message!(
            "this is not a file of at most 1 MiB",
            "1 MiB 이하의 파일이 아닙니다"
        ))
        .with_help(message!("check that the package is whole", "패키지가 온전한지 확인하세요"))
        .in_file(source));
    }
    source.text()
}

pub(super) fn parse_yaml<T: DeserializeOwned + Default>(text: &str, path: &Path) -> Result<T> {
    // As PyYAML has it, with which packages are verified.
    let options = serde_saphyr::options! { duplicate_keys: DuplicateKeyPolicy::LastWins };
    let parsed: Result<Option<T>, _> = serde_saphyr::from_str_with_options(text, options);
    parsed.map(Option::unwrap_or_default).map_err(|cause| {
        let message = cause.without_snippet().to_string();
        let error = Error::new(Message::verbatim(message.lines().next().unwrap_or_default()))
            .with_help(message!(
                "mend the file, which must be YAML",
                "파일을 올바른 YAML로 고치세요"
            ))
            .in_file(Source::file(path));
        cause
            .location()
            .into_iter()
            .fold(error, |error, place| error.on_line(place.line() as usize))
    })
}
