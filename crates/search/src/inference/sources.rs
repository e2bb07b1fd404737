//! The files that a helper is made of. Its limits may stand in any of them.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::{env, fs};

use twotone_build::modules_of;
use twotone_infer::constants;
use twotone_problem::Helper;
use twotone_text::decode;

use crate::fingerprint;

/// The variables that tell a compiler or an interpreter where else to look.
const SEARCH_PATHS: [&str; 5] =
    ["CPATH", "C_INCLUDE_PATH", "CPLUS_INCLUDE_PATH", "PYTHONPATH", "NODE_PATH"];

const MAX_FILES: usize = 64;
const MAX_FILE_BYTES: u64 = 4 << 20;

/// Its own text and that of the modules beside it, for the numbers and words in them.
pub(super) fn text(helper: &Helper) -> String {
    let modules = modules_of(helper.path(), &[]).into_iter().filter(|it| !is_testlib(it));
    let texts = modules.filter_map(|module| read(&module));
    [helper.contents()].into_iter().chain(texts).collect::<Vec<_>>().join("\n")
}

/// Changes whenever its source does, or a file that the source may load.
///
/// No language is parsed. A file that is taken in by mistake only makes a draft expire sooner.
pub(super) fn digest(helper: &Helper) -> String {
    let mut files = vec![helper.path().to_owned()];
    files.extend(modules_of(helper.path(), &[]));
    let mut digest = fingerprint(&helper.contents()).to_string();
    for index in 0..MAX_FILES {
        let Some(file) = files.get(index) else { break };
        let text = read(file).unwrap_or_default();
        digest += &format!(" {}", fingerprint(&text));
        let mut named = if is_testlib(file) { BTreeSet::new() } else { named_files(file, &text) };
        named.retain(|it| !files.contains(it));
        files.extend(named);
    }
    digest
}

/// The files that a source names in quotes or in an import, in its own folder, in a folder that it
/// names, or on a search path.
fn named_files(source: &Path, text: &str) -> BTreeSet<PathBuf> {
    let home = source.parent().unwrap_or(source);
    let quoted = BTreeSet::from_iter(constants::quoted(text));
    let searched = SEARCH_PATHS.iter().filter_map(env::var_os);
    let searched = searched.flat_map(|paths| Vec::from_iter(env::split_paths(&paths)));
    let folders = ["."].iter().chain(&quoted).map(|it| home.join(it)).chain(searched);
    let folders = BTreeSet::from_iter(folders.filter(|it| it.is_dir()).take(MAX_FILES));

    let imports = text.lines().filter(|line| line.contains("import") || line.contains("include"));
    let words = imports.flat_map(|line| line.split([' ', ',', ';', '<', '>']));
    let extension = source.extension().unwrap_or_default();
    let mut names = BTreeSet::new();
    for name in words.chain(quoted.iter().copied()).filter(|name| !name.is_empty()) {
        let (path, module) = (PathBuf::from(name), PathBuf::from(name.replace('.', "/")));
        names.extend([path.with_extension(extension), module.with_extension(extension), path]);
    }
    let paths = folders.iter().flat_map(|folder| names.iter().map(|name| folder.join(name)));
    paths.filter(|path| path.is_file()).flat_map(fs::canonicalize).collect()
}

/// A file of the system's that has no length may have no end either.
fn read(file: &Path) -> Option<String> {
    (1..=MAX_FILE_BYTES).contains(&file.metadata().ok()?.len()).then_some(())?;
    Some(decode(&fs::read(file).ok()?).into_owned())
}

/// It has thousands of numbers and words, and none is the problem's.
fn is_testlib(file: &Path) -> bool {
    file.ends_with("testlib.h")
}
