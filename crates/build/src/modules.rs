//! Finds the modules and headers that a source may load from its own folder.
//!
//! No language's imports are parsed. A file counts if it is of the source's language, and the
//! source or another such file mentions its name and that of each folder on the way.

use std::fs;
use std::path::{Path, PathBuf};

use twotone_text::decode;
use walkdir::{DirEntry, WalkDir};

use crate::Language;

/// The files that are loaded by the name of their folder.
const UNNAMED: [&str; 5] = ["__init__.py", "mod.rs", "index.js", "index.cjs", "package.json"];

const MAX_DEPTH: usize = 6;

/// The modules of `source`, by their real paths. None is a link, or is in `others`, or lies in a
/// folder below the source's that is or holds one of `others`, which must be real paths too.
pub fn modules_of(source: &Path, others: &[PathBuf]) -> Vec<PathBuf> {
    let extensions = Language::of(source).map_or(&[][..], |it| it.module_extensions);
    let (Ok(source), false) = (dunce::canonicalize(source), extensions.is_empty()) else {
        return Vec::new();
    };
    let read = |path: &Path| decode(&fs::read(path).unwrap_or_default()).into_owned() + "\n";
    let (mut text, mut modules) = (read(&source), Vec::new());
    loop {
        let is_loadable = |entry: &DirEntry| {
            let path = entry.path();
            let has_extension = |it: &&str| path.extension().is_some_and(|own| own == *it);
            let is_module = entry.file_type().is_file() && extensions.iter().any(has_extension);
            (is_module || entry.file_type().is_dir())
                && is_mentioned(path, &text)
                && !others.iter().any(|other| other.starts_with(path))
        };
        let walk = WalkDir::new(source.parent().unwrap_or(&source)).max_depth(MAX_DEPTH);
        let found = (walk.sort_by_file_name().into_iter())
            .filter_entry(|entry| entry.depth() == 0 || is_loadable(entry))
            .flatten()
            .filter(|entry| entry.file_type().is_file())
            .map(DirEntry::into_path);
        let new = Vec::from_iter(found.filter(|it| *it != source && !modules.contains(it)));
        if new.is_empty() {
            return modules;
        }
        text.extend(new.iter().map(|module| read(module)));
        modules.extend(new);
    }
}

fn is_mentioned(path: &Path, text: &str) -> bool {
    let is_in_word = |c: char| c.is_alphanumeric() || c == '_';
    let stem = path.file_stem().unwrap_or_default().to_string_lossy();
    UNNAMED.iter().any(|name| path.ends_with(name))
        || text.match_indices(&*stem).any(|(at, _)| {
            !text[..at].ends_with(is_in_word) && !text[at + stem.len()..].starts_with(is_in_word)
        })
}
