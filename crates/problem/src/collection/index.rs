//! The list of a collection's problems, which is made when it is added or updated.

use std::path::Path;

use serde::{Deserialize, Serialize};
use twotone_exec::Interrupt;
use twotone_text::{Error, Result, message};
use walkdir::WalkDir;

use crate::folder::find;
use crate::layouts::solved::Heading;
use crate::layouts::{kattis, testcase_ac};
use crate::plain_link;

const MAX_DEPTH: usize = 8;
const MAX_FOLDERS: usize = 1_000_000;

#[derive(Clone, Debug, Deserialize, Serialize)]
pub struct Entry {
    /// Its folder within the collection, with `/` between the parts.
    pub(super) path: String,
    pub title: Option<String>,
    /// The name of a solved problem, which its path does not tell.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(super) solved: Option<String>,
}

impl Entry {
    /// What people call it, such as `boj/1753`.
    pub fn name(&self) -> &str {
        let within = || ["testcase/", "problems/"].iter().find_map(|it| self.path.strip_prefix(it));
        self.solved.as_deref().or_else(within).unwrap_or(&self.path)
    }

    /// Whether `typed` is its whole name, with `/` or `-` between the parts.
    pub(super) fn is_named(&self, typed: &str) -> bool {
        let plain = |byte: u8| if byte == b'/' { b'-' } else { byte.to_ascii_lowercase() };
        self.name().bytes().map(plain).eq(typed.bytes().map(plain))
    }

    /// Whether `typed` is the last parts of its name.
    pub(super) fn ends_with(&self, typed: &str) -> bool {
        self.name().to_lowercase().ends_with(&format!("/{}", typed.to_lowercase()))
    }
}

/// testcase.ac's repository has its problems in `testcase`, and for its own tests a few copies in
/// another folder of that name.
pub(super) fn drop_fixtures(problems: &mut Vec<Entry>) {
    if problems.iter().any(|it| it.path.starts_with("testcase/")) {
        problems.retain(|it| it.path.starts_with("testcase/") || !it.path.contains("/testcase/"));
    }
}

/// Every problem under `root`. A link to one counts, if it stays inside.
pub(super) fn scan(root: &Path, interrupt: &Interrupt) -> Result<Vec<Entry>> {
    let mut problems = Vec::new();
    let mut folders = WalkDir::new(root).min_depth(1).max_depth(MAX_DEPTH).into_iter();
    let mut visits = 0..MAX_FOLDERS;
    while let Some(entry) = folders.next() {
        let Ok(entry) = entry else { continue };
        let folder = &plain_link::follow(entry.path());
        if !folder.is_dir() {
            continue;
        }
        if interrupt.is_raised() {
            return Err(Error::interrupted());
        } else if visits.next().is_none() {
            return Err(Error::new(message!(
                "the collection is over the cap of 1,000,000 folders",
                "컬렉션이 상한인 폴더 1,000,000개를 넘습니다"
            ))
            .with_help(message!(
                "add the folder that holds only the problems",
                "문제만 들어 있는 폴더를 추가하세요"
            )));
        }
        let is_hidden = entry.file_name().as_encoded_bytes().starts_with(b".");
        let is_inside =
            |path: &Path| dunce::canonicalize(path).is_ok_and(|real| real.starts_with(root));
        let markers = [kattis::marker(folder), Some(find(folder, testcase_ac::MARKER))];
        let title = match markers.map(|it| it.is_some_and(|file| is_inside(&file))) {
            _ if is_hidden => None,
            [true, _] => Some(kattis::title(folder)),
            [_, true] => Some(testcase_ac::title(folder)),
            _ => (is_inside(folder) && testcase_ac::is_problem(folder)).then_some(None),
        };
        let is_free = !is_hidden && title.is_none() && is_inside(folder);
        let (solved, title) = match is_free.then(|| Heading::of(folder)).flatten() {
            Some(heading) => (Some(heading.name), Some(Some(heading.title))),
            None => (None, title),
        };
        if (is_hidden || title.is_some()) && entry.file_type().is_dir() {
            folders.skip_current_dir();
        }
        if let (Some(title), Some(path)) =
            (title, entry.path().strip_prefix(root).ok().and_then(Path::to_str))
        {
            problems.push(Entry {
                path: path.replace(std::path::MAIN_SEPARATOR, "/"),
                title,
                solved,
            });
        }
    }
    // By number within each folder.
    problems.sort_by_cached_key(|it| {
        it.solved
            .as_ref()
            .unwrap_or(&it.path)
            .split('/')
            .map(|part| (part.parse::<u64>().ok(), part.to_owned()))
            .collect::<Vec<_>>()
    });
    Ok(problems)
}
