//! Adds, updates and removes collections.
//!
//! A change is prepared elsewhere and takes effect when the index is renamed into place, so one
//! that is interrupted leaves the old state whole.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use twotone_exec::{Interrupt, run_attached};
use twotone_text::{Action, Error, Result, message, nearest, quote};

use super::{Collection, Lease, Store, index, read_index};
use crate::folder::{entries, file_name};

/// By default, Git for Windows changes line ends and refuses long paths.
const CLONE: [&str; 5] =
    ["clone", "--depth=1", "--config=core.autocrlf=false", "--config=core.longpaths=true", "--"];

impl Store {
    /// Adds a folder, which stays where it is, or else clones a git URL.
    pub fn add(&self, source: &str, name: Option<&str>, interrupt: &Interrupt) -> Result<()> {
        let folder = dunce::canonicalize(source).ok().filter(|it| it.is_dir());
        if folder.is_none() && !source.contains(':') {
            return Err(Error::new(message!(
                "`{source}` is neither a folder nor a git URL",
                "폴더도 git URL도 아닙니다: `{source}`"
            ))
            .with_help(message!(
                "check the path, or give the URL that `git clone` takes",
                "경로를 확인하거나 `git clone`에 쓰는 URL을 적으세요"
            )));
        }
        let source = folder.as_ref().map_or(source.into(), |folder| folder.display().to_string());
        let last_part =
            source.trim_end_matches('/').rsplit(['/', '\\', ':']).next().unwrap_or_default();
        let name = name.unwrap_or(last_part.trim_end_matches(".git"));
        let _lock = self.lock()?;
        if self.index_of(name)?.exists() {
            return Err(Error::new(message!(
                "there is a collection called `{name}` already",
                "`{name}` 컬렉션이 이미 있습니다"
            ))
            .with_help(message!(
                "`twotone collection update` renews it, and --name gives this one another name",
                "갱신은 `twotone collection update`로 하고, 다른 이름으로 추가하려면 --name을 \
                 쓰세요"
            )));
        }
        self.install(name, &source, folder.is_none(), interrupt)
    }

    /// Clones it again, or looks through its folder again.
    pub fn update(&self, name: &str, interrupt: &Interrupt) -> Result<()> {
        let _lock = self.lock()?;
        let old = read_index(&self.existing_index(name)?)?;
        self.install(name, &old.source, old.clone.is_some(), interrupt)
    }

    /// Deletes its index and its clone. A folder of the user's stays.
    pub fn remove(&self, name: &str) -> Result<()> {
        let _lock = self.lock()?;
        let index = self.existing_index(name)?;
        fs::remove_file(&index).map_err(|cause| Error::io(Action::Remove, &index, &cause))?;
        self.remove_clones(name, None);
        Ok(())
    }

    fn install(&self, name: &str, source: &str, is_url: bool, interrupt: &Interrupt) -> Result<()> {
        let failed = |cause: io::Error| Error::io(Action::WriteInto, &self.0, &cause);
        let prefix = format!("{name}@");
        let clone = is_url
            .then(|| tempfile::Builder::new().prefix(&prefix).tempdir_in(&self.0))
            .transpose()
            .map_err(failed)?;
        let root = clone.as_ref().map_or(Path::new(source), |clone| clone.path());
        if is_url {
            let arguments = CLONE.into_iter().chain([source]).map(Path::new).chain([root]);
            run_attached("git", arguments, interrupt).map_err(|it| {
                it.context(message!(
                    "cannot clone `{source}`",
                    "`{source}` 저장소를 복제할 수 없습니다"
                ))
            })?;
        }
        let problems = index::scan(
            &dunce::canonicalize(root).map_err(|cause| Error::io(Action::Read, root, &cause))?,
            interrupt,
        )?;
        if problems.is_empty() {
            return Err(Error::new(message!(
                "`{source}` holds no testcase.ac folder, Kattis package or solved problem",
                "`{source}`에는 testcase.ac 폴더도 Kattis 패키지도 풀이가 있는 문제도 없습니다"
            ))
            .with_help(message!(
                "a single problem needs no collection: give its folder as the PROBLEM",
                "문제 하나라면 컬렉션 없이 그 폴더를 PROBLEM으로 지정하세요"
            )));
        }

        let clone_name =
            clone.as_ref().and_then(|it| it.path().file_name()).map(|it| it.display().to_string());
        let collection =
            Collection { name: name.into(), source: source.into(), clone: clone_name, problems };
        let mut file = tempfile::NamedTempFile::new_in(&self.0).map_err(failed)?;
        file.write_all(&serde_json::to_vec(&collection).map_err(io::Error::from)?)
            .map_err(failed)?;
        file.persist(self.index_of(name)?).map_err(|failure| failed(failure.error))?;
        let kept = clone.map(tempfile::TempDir::keep);
        self.remove_clones(name, kept.as_deref());
        Ok(())
    }

    /// Older clones of `name` go, and so does any that a killed run or a removed collection left.
    /// One that is in use stays until a later change.
    fn remove_clones(&self, name: &str, kept: Option<&Path>) {
        let is_unwanted = |path: &PathBuf| {
            file_name(path).split_once('@').is_some_and(|(owner, _)| {
                owner == name || self.index_of(owner).is_ok_and(|index| !index.exists())
            })
        };
        for clone in entries(&self.0).into_iter().flatten().filter(is_unwanted) {
            if Some(&*clone) != kept && Lease::revoke(&clone) {
                // One that cannot be removed only takes room.
                let _ = fs::remove_dir_all(clone);
            }
        }
    }

    /// Keeps two commands from changing the store at once.
    fn lock(&self) -> Result<File> {
        let lock = || {
            fs::create_dir_all(&self.0)?;
            let file = File::create(self.0.join(".lock"))?;
            file.lock().map(|()| file)
        };
        lock().map_err(|cause| Error::io(Action::WriteInto, &self.0, &cause))
    }

    fn index_of(&self, name: &str) -> Result<PathBuf> {
        let is_plain = |c: char| c.is_alphanumeric() || "-_.".contains(c);
        if !name.starts_with(char::is_alphanumeric) || !name.chars().all(is_plain) {
            return Err(Error::new(message!(
                "{} cannot name a collection",
                "컬렉션 이름으로 쓸 수 없습니다: {}",
                quote(name)
            ))
            .with_help(message!(
                "give a --name of letters, digits, `-`, `_` and `.`",
                "--name에 글자, 숫자, `-`, `_`, `.`으로 된 이름을 지정하세요"
            )));
        }
        Ok(self.0.join(format!("{name}.json")))
    }

    fn existing_index(&self, name: &str) -> Result<PathBuf> {
        if let Some(index) = self.index_of(name).ok().filter(|index| index.exists()) {
            return Ok(index);
        }
        let known = self.list().unwrap_or_default();
        let help = match nearest(name, known.iter().map(|it| it.name.as_str())) {
            Some(name) => message!("did you mean `{name}`?", "혹시 `{name}`인가요?"),
            None => message!(
                "`twotone collection list` shows them",
                "`twotone collection list`로 목록을 볼 수 있습니다"
            ),
        };
        Err(Error::new(message!(
            "there is no collection called {}",
            "{} 컬렉션이 없습니다",
            quote(name)
        ))
        .with_help(help))
    }
}
