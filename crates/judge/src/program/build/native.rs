//! C, C++ and Rust: compiled to an executable that holds its own fork server.

use std::ffi::OsString;
use std::fs;
use std::path::{Path, PathBuf};

use super::cache::{self, Key};
use super::{Job, Recipe, absolute, depfile, words};
use crate::program::BuildError;

const FORK_SERVER: &str = include_str!("fork_server.c");

/// A file beside the executable, which says that the fork server is linked in.
const WARM_MARK: &str = "warm";

pub(super) struct Language {
    name: &'static str,
    compilers: &'static [&'static str],
    driver: Driver,
    /// Tried in turn until one accepts the source, as no single one accepts all that judges do.
    dialects: &'static [&'static str],
}

/// Whose flags a compiler takes.
#[derive(Clone, Copy)]
enum Driver {
    /// With the language as `-x` names it.
    Gcc(&'static str),
    Rustc,
}

pub(super) const C: Language = Language {
    name: "C",
    compilers: &["gcc", "clang", "cc"],
    driver: Driver::Gcc("c"),
    dialects: &["-std=gnu17", "-std=gnu2x"],
};

pub(super) const CPP: Language = Language {
    name: "C++",
    compilers: &["g++", "clang++", "c++"],
    driver: Driver::Gcc("c++"),
    dialects: &["-std=gnu++17", "-std=gnu++2b"],
};

pub(super) const RUST: Language = Language {
    name: "Rust",
    compilers: &["rustc"],
    driver: Driver::Rustc,
    dialects: &["--edition=2021", "--edition=2024"],
};

/// A way to link, from the quickest to start to the surest to work.
#[derive(Clone, Copy, PartialEq)]
enum Linking {
    StaticWithServer,
    WithServer,
    Plain,
}

struct Compilation<'a> {
    job: &'a Job<'a>,
    language: &'a Language,
    compiler: PathBuf,
    fork_server: PathBuf,
    executable: PathBuf,
}

pub(super) fn build(job: &mut Job<'_>, language: &Language) -> Result<Recipe, BuildError> {
    let compiler = job.find_tool(language.compilers, language.name)?;
    job.source.ensure_utf8(job.workshop.folder())?;
    let mut key = Key::new()
        .and(job.workshop.ask(&words![&compiler, "--version"])?)
        .and_words(&[compiler.as_path(), job.source.original()])
        .and_words(job.flags)
        .and_words(stack_flag(job).as_slice())
        .and(job.source.bytes())
        .and(FORK_SERVER);
    if !job.flags.is_empty() {
        key = key.and_words(&[absolute(Path::new("."))?]);
    }

    let out = job.workshop.folder().join("out");
    let fork_server = job.workshop.write("fork_server.c", FORK_SERVER)?;
    let compilation = Compilation { job, language, compiler, fork_server, executable: out.join("main") };
    cache::fill(&out, &key, || compilation.in_any_dialect())?;

    let command = words![compilation.executable];
    Ok(Recipe {
        language: language.name,
        fork_server: out.join(WARM_MARK).exists().then(|| command.clone()),
        command,
        // A backtrace would push the panic's own message out of the end of standard error.
        environment: vec![("RUST_BACKTRACE", None)],
        ..Recipe::default()
    })
}

impl Compilation<'_> {
    /// Builds the executable, and returns the user's files that went into it.
    fn in_any_dialect(&self) -> Result<Vec<PathBuf>, BuildError> {
        if self.has_flag("-std=") || self.has_flag("--std") || self.has_flag("--edition") {
            return self.with_best_linking(None);
        }
        let mut refusals = Vec::new();
        for dialect in self.language.dialects {
            match self.with_best_linking(Some(dialect)) {
                Err(BuildError::Compile(words)) => refusals.push(words),
                outcome => return outcome,
            }
        }
        // The dialect that finds the fewest faults is likely the one that was meant. But an old
        // compiler that does not know a dialect has said nothing about the source.
        let rank = |words: &String| (!self.names_source(words), words.matches("error").count());
        Err(BuildError::Compile(refusals.into_iter().min_by_key(rank).unwrap_or_default()))
    }

    fn with_best_linking(&self, dialect: Option<&str>) -> Result<Vec<PathBuf>, BuildError> {
        // macOS has no static C library, and the sanitizers need the dynamic loader.
        let can_be_static = cfg!(target_os = "linux") && !self.has_flag("-fsanitize");
        let attempts = [Linking::StaticWithServer, Linking::WithServer];
        for &linking in &attempts[usize::from(!can_be_static)..] {
            match self.compile(dialect, linking) {
                Err(BuildError::Compile(words)) if self.may_be_our_fault(&words) => {}
                outcome => return outcome,
            }
        }
        self.compile(dialect, Linking::Plain)
    }

    fn compile(&self, dialect: Option<&str>, linking: Linking) -> Result<Vec<PathBuf>, BuildError> {
        let mut command = words![&self.compiler, "-o", &self.executable];
        command.extend(dialect.map(OsString::from));
        command.extend(match self.language.driver {
            Driver::Gcc(language) => self.gcc_flags(language, linking),
            Driver::Rustc => self.rustc_flags(linking),
        });
        let mut inputs = depfile::prerequisites(&self.job.workshop.run(&command)?);
        if linking != Linking::Plain {
            fs::write(self.executable.with_file_name(WARM_MARK), "")?;
        }
        // Libraries and objects that the flags name are inputs too.
        inputs.extend(self.job.flags.iter().map(PathBuf::from).filter(|path| path.is_file()));
        inputs.retain(|path| !path.starts_with(self.job.workshop.folder()));
        Ok(inputs)
    }

    fn gcc_flags(&self, language: &str, linking: Linking) -> Vec<OsString> {
        let source = &self.job.source;
        let mut flags = words!["-O2", "-DONLINE_JUDGE", "-pthread", "-MMD", "-MF", "-"];
        flags.extend(stack_flag(self.job));
        if linking == Linking::StaticWithServer {
            flags.push("-static".into());
        }
        if source.is_copied() {
            flags.extend(words!["-iquote", source.folder()]);
        }
        flags.extend(words!["-x", language]);
        if linking != Linking::Plain {
            flags.push(self.fork_server.clone().into());
        }
        flags.extend(words![source.path(), "-x", "none"]);
        [&flags, self.job.flags, &words!["-lm"]].concat()
    }

    fn rustc_flags(&self, linking: Linking) -> Vec<OsString> {
        let mut flags = words!["--crate-name=main", "--emit=link,dep-info=-", "--cap-lints=allow"];
        flags.extend(words!["-Copt-level=3", "-Cstrip=debuginfo"]);
        let mut for_linker = Vec::from_iter(stack_flag(self.job));
        if linking != Linking::Plain {
            // The linker is the C compiler, which compiles a source that it is given.
            for_linker.extend(words!["-O2", &self.fork_server]);
        }
        if linking == Linking::StaticWithServer {
            flags.push("-Ctarget-feature=+crt-static".into());
            // The server comes after the libraries, and needs more of the C library than `std`.
            for_linker.extend(words!["-Wl,-Bstatic", "-lc"]);
        }
        for argument in for_linker {
            let mut flag = OsString::from("-Clink-arg=");
            flag.push(argument);
            flags.push(flag);
        }
        [&flags, self.job.flags, &words![self.job.source.path()]].concat()
    }

    fn has_flag(&self, prefix: &str) -> bool {
        self.job.flags.iter().any(|flag| flag.to_string_lossy().starts_with(prefix))
    }

    fn names_source(&self, words: &str) -> bool {
        words.contains(&*self.job.source.path().to_string_lossy())
    }

    /// Whether a plainer way to link might succeed where this one failed.
    fn may_be_our_fault(&self, words: &str) -> bool {
        ["fork_server.c", "ld returned", "link", "-static"].iter().any(|sign| words.contains(sign))
            || !self.names_source(words)
    }
}

/// macOS caps the limit on the stack at 64 MB, but gives up to 512 to an executable that asks.
fn stack_flag(job: &Job<'_>) -> Option<OsString> {
    let bytes = job.limits.memory_mb.clamp(8, 512) << 20;
    cfg!(target_os = "macos").then(|| format!("-Wl,-stack_size,{bytes:#x}").into())
}
