//! Turns what the user named into a [`Program`] that can be run: one file for each language, and
//! a cache.

mod access;
mod background;
mod build_dir;
mod cache;
mod depfile;
mod driver;
mod job;
mod languages;
mod modules;
mod options;
mod program;
mod runtime;
mod source;
mod spec;
mod toolchain;
mod tools;
mod words;

pub use background::Background;
pub use cache::remember;
pub use driver::{Function, function_in, with_driver};
pub use languages::{Language, LanguageId};
pub use modules::modules_of;
pub use options::{Allowance, Options, Profile};
pub use program::Program;
pub use spec::{BuildError, Spec};

/// Whether a file's extension is that of a language which can be built.
pub fn is_source(path: &std::path::Path) -> bool {
    Language::of(path).is_some()
}
