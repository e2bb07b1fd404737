//! C, C++ and Rust: compiled to an executable that holds its own fork server.

mod compatibility;
mod flags;
mod precompiled;
mod staleness;

use std::env::consts::EXE_EXTENSION;
use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::{env, fs};

use twotone_exec::{Invocation, os};

use self::compatibility::Family;
use self::precompiled::Precompiled;
use crate::cache::{self, Key};
use crate::job::{Job, Recipe};
use crate::runtime::Runtime;
use crate::tools::absolute;
use crate::words::words;
use crate::{BuildError, Language, LanguageId, Profile, depfile};

const FORK_SERVER: &str = include_str!("fork_server.c");

/// The variables that tell a compiler where else to look.
const SEARCH_PATHS: [&str; 4] = ["CPATH", "C_INCLUDE_PATH", "CPLUS_INCLUDE_PATH", "LIBRARY_PATH"];

/// A file beside the executable, which says that the fork server is linked in.
const WARM_MARK: &str = "warm";

/// A file beside the executable, with what the compiler said.
const WARNINGS: &str = "warnings";

pub(super) const C: Language = Language {
    id: LanguageId::C,
    name: "C",
    extensions: &["c"],
    module_extensions: &["h", "inc", "c"],
    tools: &["gcc", "clang", "cc"],
    probe: "#include <stdio.h>\nint main(void) { puts(\"ok\"); }",
    build: |job| build_as_gcc_would(job, &C, Driver::Gcc("c"), ["-std=gnu17", "-std=gnu2x"]),
};

pub(super) const CPP: Language = Language {
    id: LanguageId::Cpp,
    name: "C++",
    extensions: &["cpp", "cc", "cxx", "c++", "C"],
    module_extensions: &[
        "h", "hh", "hpp", "hxx", "inc", "inl", "ipp", "tpp", "c", "cc", "cpp", "cxx",
    ],
    tools: &["g++", "clang++", "c++"],
    probe: "#include <cstdio>\nint main() { std::puts(\"ok\"); }",
    build: |job| {
        build_as_gcc_would(job, &CPP, Driver::Gcc("c++"), ["-std=gnu++17", "-std=gnu++2b"])
    },
};

pub(super) const RUST: Language = Language {
    id: LanguageId::Rust,
    name: "Rust",
    extensions: &["rs"],
    module_extensions: &["rs"],
    tools: &["rustc"],
    probe: r#"fn main() { println!("ok") }"#,
    build: |job| build(job, Driver::Rustc, ["--edition=2021", "--edition=2024"]),
};

#[derive(Clone, Copy, PartialEq)]
enum Driver {
    /// With the language as `-x` names it.
    Gcc(&'static str),
    Rustc,
}

/// Tried in turn until one accepts the source, as no single one accepts all that judges do.
type Dialects = [&'static str; 2];

/// A way to link, from the quickest to start to the surest to work.
#[derive(Clone, Copy, PartialEq)]
enum Linking {
    Static,
    Dynamic,
    /// Without the fork server or a precompiled header.
    Plain,
}

impl Linking {
    fn has_server(self) -> bool {
        os::CAN_START_WARM && self != Self::Plain
    }
}

struct Compilation<'a> {
    job: &'a Job<'a>,
    driver: Driver,
    dialects: Dialects,
    compiler: PathBuf,
    /// What the compiler says its version is.
    version: String,
    family: Family,
    /// The flags that lead to the headers of [`compatibility`].
    own_headers: Vec<OsString>,
    fork_server: PathBuf,
    executable: PathBuf,
}

/// Judges use GCC. Where the usual compiler is another and refuses the source, an installed GCC has
/// the last word.
fn build_as_gcc_would(
    job: &mut Job<'_>,
    language: &Language,
    driver: Driver,
    dialects: Dialects,
) -> Result<Recipe, BuildError> {
    let message = match build(job, driver, dialects) {
        Err(BuildError::Compile(message))
            if let Some(error) = compatibility::needs_acl(&message) =>
        {
            return Err(error.into());
        }
        Err(BuildError::Compile(message)) if Family::of(&version(job)?) == Family::Clang => message,
        outcome => return outcome,
    };
    let is_usual = language.find_tool().is_ok_and(|usual| usual == job.tool);
    match compatibility::versioned_gcc(language.tools[0]).filter(|_| is_usual) {
        Some(gcc) => {
            job.tool = gcc;
            build(job, driver, dialects)
        }
        None => Err(compatibility::needs_gcc(&message)
            .map_or(BuildError::Compile(message), BuildError::Other)),
    }
}

/// What the compiler said about the program in a build folder. Empty in other languages.
pub(crate) fn warnings(folder: &Path) -> String {
    String::from_utf8_lossy(&fs::read(folder.join("out").join(WARNINGS)).unwrap_or_default()).into()
}

fn version(job: &Job<'_>) -> Result<String, BuildError> {
    Ok(String::from_utf8_lossy(&job.dir.query(&words![&job.tool, "--version"])?.stdout).into())
}

fn build(job: &mut Job<'_>, driver: Driver, mut dialects: Dialects) -> Result<Recipe, BuildError> {
    if job.options.prefers_newest_dialect {
        dialects.reverse();
    }
    let compiler = job.tool.clone();
    job.source.ensure_utf8(job.dir.folder())?;
    if let Driver::Gcc(language) = driver
        && !os::COMPILERS_READ_ANY_PATH
        && !job.source.path().as_os_str().is_ascii()
    {
        job.source.copy_as(job.dir.folder(), &format!("main.{language}"))?;
    }
    let out = job.dir.folder().join("out");
    // Another compiler may have tried.
    let _ = fs::remove_dir_all(&out);
    let fork_server = job.dir.write("fork_server.c", FORK_SERVER)?;
    let version = version(job)?;
    let is_cpp = driver == Driver::Gcc("c++");
    let compilation = Compilation {
        job,
        driver,
        dialects,
        compiler,
        family: Family::of(&version),
        version,
        own_headers: if is_cpp { compatibility::write_headers(job.dir)? } else { Vec::new() },
        fork_server,
        executable: out.join("main").with_extension(EXE_EXTENSION),
    };
    let is_fresh = || compilation.answers_still_hold();
    cache::fill_checking(&out, &compilation.key()?, is_fresh, || compilation.in_any_dialect())?;
    // A confined linker cannot do this.
    os::make_executable(&compilation.executable)?;
    os::set_stack_size(&compilation.executable, job.options.limits.memory_mb)?;

    let command = words![compilation.executable];
    let invocation = Invocation {
        fork_server: out.join(WARM_MARK).exists().then(|| command.clone()),
        command,
        environment: vec![
            ("RUST_BACKTRACE", None),
            // A judge does not mind a leak. An abort, as from an assertion, gets a stack trace.
            ("ASAN_OPTIONS", Some("detect_leaks=0:handle_abort=1:handle_sigill=1".into())),
            ("LSAN_OPTIONS", Some("detect_leaks=0".into())),
            // By itself, this one reports and lets the program go on to exit with 0.
            ("UBSAN_OPTIONS", Some("halt_on_error=1:print_stacktrace=1".into())),
        ],
        ..Invocation::default()
    };
    let runtime = if job.language == RUST.name { Runtime::Rust } else { Runtime::Native };
    Ok(Recipe { language: job.language, runtime, invocation })
}

impl Compilation<'_> {
    fn key(&self) -> Result<Key, BuildError> {
        let Job { source, dir, flags, .. } = self.job;
        let command = self.command(None, Linking::Static, &[]).join(" ".as_ref());
        let command = self.without_build_folder(&command.to_string_lossy());
        // The caller's folder matters if a flag holds a relative path.
        let here = if flags.is_empty() { PathBuf::new() } else { absolute(Path::new("."))? };
        let key = self.toolchain_key().and(command).and(FORK_SERVER).and(source.bytes());
        // What was built with more to read may hold what this build must not see.
        let readable = dir.access().map(|it| it.confinement([&*self.compiler]).readable);
        let key =
            key.and_words(&readable.unwrap_or_default()).and(self.headers_beside_the_source());
        Ok(key.and_words(&words![source.original(), here, ..*flags, ..self.dialects]))
    }

    /// That folder is another each time, and makes no difference.
    fn without_build_folder(&self, text: &str) -> String {
        text.replace(&*self.job.dir.folder().to_string_lossy(), "")
    }

    fn toolchain_key(&self) -> Key {
        let paths = SEARCH_PATHS.map(|variable| env::var_os(variable).unwrap_or_default());
        let key = compatibility::HEADERS.iter().fold(Key::new(), |key, (_, text)| key.and(text));
        key.and(&self.version).and_words(&words![&self.compiler, ..paths])
    }

    /// Builds the executable, and returns the user's files that went into it.
    fn in_any_dialect(&self) -> Result<Vec<PathBuf>, BuildError> {
        if self.has_flag("-std=") || self.has_flag("--std") || self.has_flag("--edition") {
            return self.with_needed_headers(None);
        }
        let mut errors = Vec::new();
        for dialect in self.dialects {
            match self.with_needed_headers(Some(dialect)) {
                Err(BuildError::Compile(message)) if self.job.options.tries_every_dialect => {
                    errors.push(message);
                }
                outcome => return outcome,
            }
        }
        if errors.iter().any(|it| compatibility::may_need_cpp14(it))
            && self.driver == Driver::Gcc("c++")
            && let Ok(inputs) = self.with_needed_headers(Some("-std=gnu++14"))
        {
            return Ok(inputs);
        }
        // The dialect that finds the fewest faults is likely the one that was meant. But an old
        // compiler that does not know a dialect has said nothing about the source.
        let rank =
            |message: &String| (!self.names_source(message), message.matches("error").count());
        Err(BuildError::Compile(errors.into_iter().min_by_key(rank).unwrap_or_default()))
    }

    fn with_needed_headers(&self, dialect: Option<&str>) -> Result<Vec<PathBuf>, BuildError> {
        let is_cpp = self.driver == Driver::Gcc("c++");
        let prelude = self.family.prelude(&self.job.source.text()).filter(|_| is_cpp);
        match (self.with_best_linking(dialect, None), prelude) {
            (Err(BuildError::Compile(_)), Some(prelude)) => {
                self.with_best_linking(dialect, Some(&self.job.dir.write("prelude.h", &prelude)?))
            }
            (outcome, _) => outcome,
        }
    }

    fn with_best_linking(
        &self,
        dialect: Option<&str>,
        prelude: Option<&Path>,
    ) -> Result<Vec<PathBuf>, BuildError> {
        // The sanitizers need the dynamic loader.
        let can_be_static = os::CAN_LINK_STATICALLY
            && !self.has_flag("-fsanitize")
            && self.job.options.profile != Profile::Checked;
        let attempts = [Linking::Static, Linking::Dynamic];
        for &linking in &attempts[usize::from(!can_be_static)..] {
            match self.compile(dialect, linking, prelude) {
                Err(BuildError::Compile(message)) if self.may_be_a_link_fault(&message) => {}
                outcome => return outcome,
            }
        }
        self.compile(dialect, Linking::Plain, prelude)
    }

    fn compile(
        &self,
        dialect: Option<&str>,
        linking: Linking,
        prelude: Option<&Path>,
    ) -> Result<Vec<PathBuf>, BuildError> {
        let header = match prelude {
            None => self.precompiled_header(dialect, linking)?,
            Some(prelude) => Precompiled { flags: words!["-include", prelude], inputs: Vec::new() },
        };
        let run = self.job.dir.run(&self.command(dialect, linking, &header.flags))?;
        fs::write(self.executable.with_file_name(WARNINGS), run.stderr)?;
        let mut inputs = [depfile::prerequisites(&run.stdout), header.inputs].concat();
        if linking.has_server() {
            fs::write(self.executable.with_file_name(WARM_MARK), "")?;
        }
        inputs.extend(self.files_in_flags());
        inputs.extend(
            self.job.options.testlib.iter().chain(&self.job.options.other_sources).cloned(),
        );
        inputs.retain(|path| !path.starts_with(self.job.dir.folder()));
        self.record_answers(dialect, &inputs)?;
        Ok(inputs)
    }

    fn precompiled_header(
        &self,
        dialect: Option<&str>,
        linking: Linking,
    ) -> Result<Precompiled, BuildError> {
        let is_possible = self.is_gcc()
            && self.driver == Driver::Gcc("c++")
            && self.job.flags.iter().all(precompiled::allows);
        // The last attempt does without, in case the header is what is broken.
        if !is_possible || linking == Linking::Plain {
            return Ok(Precompiled::default());
        }
        let flags =
            words![..dialect, ..self.gcc_code_flags(), ..self.testlib_flag(), ..self.job.flags];
        // Only a search path can lead a standard name to a header that is hidden from this build.
        let has_search_path = SEARCH_PATHS.iter().any(|variable| env::var_os(variable).is_some());
        let access = self.job.dir.access().filter(|_| has_search_path);
        let readable = access.map(|it| it.shared([&*self.compiler])).unwrap_or_default();
        precompiled::prepare(
            self.job,
            self.toolchain_key().and_words(&readable),
            &words![&self.compiler, ..flags],
        )
    }

    /// The libraries and objects that the flags name.
    fn files_in_flags(&self) -> impl Iterator<Item = PathBuf> {
        self.job.flags.iter().map(PathBuf::from).filter(|path| path.is_file())
    }

    fn is_gcc(&self) -> bool {
        matches!(self.family, Family::Gcc(_))
    }

    fn has_flag(&self, prefix: &str) -> bool {
        self.job.flags.iter().any(|flag| flag.to_string_lossy().starts_with(prefix))
    }

    fn names_source(&self, message: &str) -> bool {
        message.contains(&*self.job.source.path().to_string_lossy())
    }

    /// Whether a plainer way to link might succeed where this one failed.
    fn may_be_a_link_fault(&self, message: &str) -> bool {
        let signs = ["fork_server.c", "ld returned", "linker command", "linking with"];
        signs.iter().any(|sign| message.contains(sign)) || !self.names_source(message)
    }
}
