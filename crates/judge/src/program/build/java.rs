//! Java: any file name, any package, any main class.

use std::fs;
use std::path::{Path, PathBuf};

use twotone_text::Result;

use super::cache::{self, Key};
use super::java_outline::Outline;
use super::runtime::heap_mb;
use super::{Job, Recipe, Runtime, find, words};
use crate::program::BuildError;

/// For every JVM that is started: few threads, and no statistics file in `/tmp`.
const LEAN: [&str; 2] = ["-XX:+UseSerialGC", "-XX:-UsePerfData"];

/// A Java development kit.
struct Kit {
    javac: PathBuf,
    java: PathBuf,
    /// Changes when the kit does.
    version: Vec<u8>,
}

pub(super) fn build(job: &mut Job<'_>) -> Result<Recipe, BuildError> {
    let kit = Kit::find(job)?;
    let outline = Outline::of(&job.source.text());
    job.source.copy_as(job.workshop.folder(), format!("{}.java", outline.file_stem()))?;

    // The JVM's flags are easy to tell from the compiler's, so one list can hold both.
    let (jvm_flags, javac_flags): (Vec<_>, Vec<_>) = job.flags.iter().cloned().partition(|flag| {
        let flag = flag.to_string_lossy();
        ["-XX:", "-Xm", "-Xs", "-D", "-ea"].iter().any(|prefix| flag.starts_with(prefix))
    });
    let classes = job.workshop.folder().join("classes");
    let key = kit.key().and_words(&javac_flags).and(job.source.bytes());
    cache::fill(&classes, &key, || {
        let command = [kit.javac_into(&classes), javac_flags, words![job.source.path()]].concat();
        job.workshop.run(&command).map(|_| Vec::new())
    })?;
    let main_class = outline.main_class().ok_or_else(|| {
        let file = job.source.original().display();
        BuildError::Compile(format!("{file}: error: no class has a `main` method"))
    })?;

    let mut command = words![&kit.java, LEAN[0], LEAN[1]];
    command.extend(words![
        format!("-Xmx{}m", heap_mb(job.limits).max(16)),
        format!("-Xss{}m", job.limits.memory_mb.clamp(1, 1024)),
        // Or the frames of a stack overflow would push its name out of the end of standard error.
        "-XX:MaxJavaStackTraceDepth=32",
        "-Dfile.encoding=UTF-8",
        "-DONLINE_JUDGE=true",
    ]);
    command.extend(jvm_flags);
    command.extend(words!["-cp", classes, main_class]);
    Ok(Recipe { language: "Java", runtime: Runtime::Jvm, command, ..Recipe::default() })
}

impl Kit {
    /// The user may name either half of a kit. The other half lies beside it.
    fn find(job: &Job<'_>) -> Result<Self, BuildError> {
        let tool = job.find_tool(&["javac"], "Java")?;
        let real = fs::canonicalize(&tool).unwrap_or(tool);
        let half = |name| {
            Some(real.with_file_name(name)).filter(|it| it.is_file()).map_or_else(|| find(name), Ok)
        };
        let (javac, java) = (half("javac")?, half("java")?);
        // Java 8 lacks this flag, and has no file for it to depend on but its own path.
        let version = match job.workshop.ask(&words![&java, LEAN[1], "--version"]) {
            Err(BuildError::Other(_)) => job.workshop.ask(&words![&java, "-version"])?,
            answer => answer?,
        };
        Ok(Self { javac, java, version })
    }

    fn key(&self) -> Key {
        Key::new().and_words(&[&self.javac]).and(&self.version)
    }

    fn javac_into(&self, classes: &Path) -> Vec<std::ffi::OsString> {
        let mut command = words![&self.javac, "-J-XX:TieredStopAtLevel=1"];
        command.extend(LEAN.map(|flag| format!("-J{flag}").into()));
        // Joining strings the old way saves linking a method handle at each start.
        command.extend(words!["-XDstringConcat=inline", "-encoding", "UTF-8", "-nowarn"]);
        // Without a class path, other solutions in the caller's folder would be compiled too.
        command.extend(words!["-cp", classes, "-d", classes]);
        command
    }
}
