//! Collections of problems, kept in the user's data folder.
//!
//! Each is one index file, `NAME.json`, and for a git URL also a clone beside it.

mod change;
mod found;
mod index;
mod lease;

use std::collections::HashSet;
use std::path::{Path, PathBuf};
use std::{env, fs};

use etcetera::{BaseStrategy, choose_base_strategy};
pub use found::Found;
pub(crate) use found::Solved;
pub use index::Entry;
pub use lease::Lease;
use serde::{Deserialize, Serialize};
use twotone_text::{Action, Error, Result, message, quote};

use crate::folder::{entries, has_extension};

#[derive(Debug, Deserialize, Serialize)]
pub struct Collection {
    pub name: String,
    /// The git URL, or the user's own folder.
    pub source: String,
    /// The name of its clone in the store.
    clone: Option<String>,
    pub problems: Vec<Entry>,
}

/// The folder that holds all collections.
pub struct Store(PathBuf);

impl Store {
    /// In `$TWOTONE_DATA`, or else the user's data folder.
    pub fn locate() -> Result<Self> {
        let named = env::var_os("TWOTONE_DATA").filter(|it| !it.is_empty()).map(PathBuf::from);
        let data = named.or_else(|| Some(choose_base_strategy().ok()?.data_dir().join("twotone")));
        let data = data.ok_or_else(|| {
            Error::new(message!("there is no home folder", "홈 폴더가 없습니다"))
                .with_help(message!("set TWOTONE_DATA", "TWOTONE_DATA를 지정하세요"))
        })?;
        Ok(Self(std::path::absolute(data)?.join("collections")))
    }

    pub fn list(&self) -> Result<Vec<Collection>> {
        let mut files = if self.0.is_dir() { entries(&self.0)? } else { Vec::new() };
        files.retain(|file| has_extension(file, "json"));
        files.sort();
        files.iter().map(|file| read_index(file)).collect()
    }

    /// The one problem that has this name or, failing that, whose name ends with it. Any number of
    /// collections may have solved it.
    pub fn find(&self, typed: &str) -> Result<Option<Found>> {
        let collections = self.list()?;
        let all =
            || collections.iter().flat_map(|it| it.problems.iter().map(move |entry| (it, entry)));
        let qualified =
            |(it, entry): (&Collection, &Entry)| format!("{}/{}", it.name, entry.name());
        let in_collection = |it: &Collection| typed.strip_prefix(&it.name)?.strip_prefix('/');
        let mut found: Vec<_> = all()
            .filter(|(it, entry)| entry.is_named(typed) || in_collection(it) == Some(entry.name()))
            .collect();
        if found.is_empty() {
            found.extend(all().filter(|(_, entry)| entry.ends_with(typed)));
        }
        // A package stands for the solved problems of its name, and else the first of them does.
        found.sort_by_key(|(_, entry)| entry.solved.is_some());
        let mut names = HashSet::new();
        found.retain(|(_, entry)| names.insert(entry.name()) || entry.solved.is_none());
        match found[..] {
            [] => Ok(None),
            [first @ (_, entry)] => {
                let is_copy = |other: &Entry| other.solved.as_deref() == Some(entry.name());
                let copies = all().filter(|it| is_copy(it.1) && !std::ptr::eq(it.1, entry));
                let mut found = Found::named(entry.name());
                for (collection, entry) in [first].into_iter().chain(copies) {
                    let root = self.root_of(collection);
                    let lease = collection.clone.as_ref().and_then(|_| Lease::take(&root));
                    // An update may have come between reading the index and taking the lease.
                    let is_gone = collection.clone.is_some() && lease.is_none();
                    if is_gone && self.list()?.iter().all(|it| it.clone != collection.clone) {
                        return self.find(typed);
                    }
                    found.add(&collection.name, root, entry, lease);
                }
                Ok(Some(found))
            }
            _ => {
                let some: Vec<_> = found.iter().copied().take(5).map(qualified).collect();
                Err(Error::new(message!(
                    "{} problems are called {}",
                    "이름이 {1}인 문제가 {0}개 있습니다",
                    found.len(),
                    quote(typed)
                ))
                .with_help(message!(
                    "give the whole name, such as {}",
                    "전체 이름을 적으세요. 예: {}",
                    some.join(", ")
                )))
            }
        }
    }

    fn root_of(&self, collection: &Collection) -> PathBuf {
        collection
            .clone
            .as_ref()
            .map_or_else(|| collection.source.clone().into(), |clone| self.0.join(clone))
    }
}

fn read_index(file: &Path) -> Result<Collection> {
    let bytes = fs::read(file).map_err(|cause| Error::io(Action::Read, file, &cause))?;
    let mut collection: Collection = serde_json::from_slice(&bytes).map_err(|cause| {
        let name = file.file_stem().unwrap_or_default().display();
        Error::new(message!("the index is damaged: {cause}", "색인이 손상되었습니다: {cause}"))
            .in_file(file.display())
            .with_help(message!(
                "`twotone collection remove {name}`, then add it again",
                "`twotone collection remove {name}` 실행 후 다시 추가하세요"
            ))
    })?;
    index::drop_fixtures(&mut collection.problems);
    Ok(collection)
}
