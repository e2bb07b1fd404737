//! The headers and modules that a source takes from its own folder.

use std::collections::BTreeMap;
use std::env;
use std::path::{Component, Path, PathBuf};

use twotone_build::Language;
use twotone_text::Source;

use crate::Helper;

const TESTLIB: &str = "testlib.h";

/// Where each one is, by its path from the source's folder. One that this misses shows when the
/// package is rehearsed.
pub(super) fn of(helper: &Helper) -> BTreeMap<PathBuf, PathBuf> {
    let main = helper.path();
    let folder = dunce::canonicalize(main.with_file_name(".")).unwrap_or_default();
    let names_in = match Language::of(main).map(|it| it.name) {
        Some("C" | "C++") => headers,
        Some("Python") => modules,
        _ => |_: &str, _: &Path| Vec::new(),
    };
    let in_folder = |path: &Path| PathBuf::from(path.file_name().unwrap_or_default());
    let others = helper.options.other_sources.iter();
    let mut found: BTreeMap<_, _> = others.map(|it| (in_folder(it), it.clone())).collect();
    found.insert(in_folder(main), main.into());
    let mut unread: Vec<_> = found.keys().cloned().collect();
    while let Some(name) = unread.pop() {
        let text = Source::file(&found[&name]).text().unwrap_or_default();
        for wanted in names_in(&text, name.parent().unwrap_or(&name)) {
            let Some(wanted) = without_dots(&wanted).filter(|it| !found.contains_key(it)) else {
                continue;
            };
            // A package must not lead the export to a file of the user's.
            let beside = dunce::canonicalize(folder.join(&wanted))
                .ok()
                .filter(|it| it.is_file() && (it.starts_with(&folder) || !helper.is_confined()));
            if let Some(file) = beside.or_else(|| testlib(helper).filter(|_| wanted == *TESTLIB)) {
                found.insert(wanted.clone(), file);
                unread.push(wanted);
            }
        }
    }
    found.remove(&in_folder(main));
    found
}

fn testlib(helper: &Helper) -> Option<PathBuf> {
    helper.options.testlib.clone().or_else(|| {
        let lists = ["CPATH", "CPLUS_INCLUDE_PATH"].map(env::var_os);
        let folders = lists.iter().flatten().flat_map(env::split_paths);
        folders.map(|it| it.join(TESTLIB)).find(|it| it.is_file())
    })
}

/// The files that the `#include` lines of a source in `folder` may mean.
fn headers(source: &str, folder: &Path) -> Vec<PathBuf> {
    let included = |line: &str| {
        let rest = line.trim_start().strip_prefix('#')?.trim_start().strip_prefix("include")?;
        let name = rest.split(['"', '<', '>']).nth(1)?;
        (rest.trim_start().starts_with('"') || name == TESTLIB).then(|| folder.join(name))
    };
    source.lines().filter_map(included).collect()
}

/// The files that the imports of a source in `folder` may mean.
fn modules(source: &str, folder: &Path) -> Vec<PathBuf> {
    let mut files = Vec::new();
    for statement in source.split(['\n', ';', ':']) {
        let mut words = statement.split([' ', '\t', ',', '(', ')']).filter(|it| !it.is_empty());
        let package = match words.next() {
            Some("import") => "",
            Some("from") => words.next().unwrap_or_default(),
            _ => continue,
        };
        let absolute = package.trim_start_matches('.');
        let start = match package.len() - absolute.len() {
            0 => Path::new(""),
            dots => folder.ancestors().nth(dots - 1).unwrap_or(folder),
        };
        for name in words {
            let mut module = start.to_owned();
            for part in absolute.split('.').chain(name.split('.')).filter(|it| !it.is_empty()) {
                module.push(part);
                files.extend([module.with_extension("py"), module.join("__init__.py")]);
            }
        }
    }
    files
}

/// `None` if it leads out of the folder.
fn without_dots(path: &Path) -> Option<PathBuf> {
    let mut plain = PathBuf::new();
    for part in path.components() {
        match part {
            Component::Normal(name) => plain.push(name),
            Component::CurDir => {}
            Component::ParentDir if plain.pop() => {}
            _ => return None,
        }
    }
    Some(plain)
}
