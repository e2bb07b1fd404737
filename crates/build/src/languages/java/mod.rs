//! Java: any file name, any package, any main class.

mod class_file;
mod isolation;
mod jdk;
mod outline;

use std::ffi::OsString;
use std::path::Path;
use std::{env, io};

use twotone_exec::Invocation;

pub(super) use self::class_file::{ClassFile, class_files};
pub(super) use self::jdk::{Jdk, NO_STATISTICS};
use self::outline::Outline;
use crate::job::{Job, Recipe};
use crate::runtime::Runtime;
use crate::words::words;
use crate::{BuildError, Language, LanguageId, cache, driver};

pub(super) const JAVA: Language = Language {
    id: LanguageId::Java,
    name: "Java",
    extensions: &["java"],
    module_extensions: &[],
    tools: &["javac"],
    probe: r#"class A { public static void main(String[] a) { System.out.print("ok"); } }"#,
    build,
};

/// The one flag that both halves need.
const PREVIEW: &str = "--enable-preview";

/// How the JVM's flags begin. All other flags are the compiler's.
const JVM_FLAG_PREFIXES: [&str; 6] = ["-XX:", "-Xmx", "-Xms", "-Xss", "-D", "-ea"];

const SERVER_FLAGS: [&str; 8] = [
    "-XX:+UseSerialGC",
    "-Xms16m",
    // The program must not catch this, since a cold start has a larger heap.
    "-XX:+ExitOnOutOfMemoryError",
    // Or an exception that earlier cases threw often would lose its message.
    "-XX:-OmitStackTraceInFastThrow",
    "-XX:MetaspaceSize=16m",
    // Java 8 has no modules to open.
    "-XX:+IgnoreUnrecognizedVMOptions",
    "--add-opens=java.base/java.io=ALL-UNNAMED",
    "--add-opens=java.base/java.lang=ALL-UNNAMED",
];

fn build(job: &mut Job<'_>) -> Result<Recipe, BuildError> {
    let jdk = Jdk::find(job.dir, job.tool.clone())?;
    let mut outline = Outline::of(&job.source.text());
    if job.options.signature.is_some() {
        outline.start_only(driver::MAIN_CLASS);
    }
    job.source.copy_as(job.dir.folder(), &format!("{}.java", outline.file_stem()))?;

    let (mut jvm_flags, mut javac_flags) = split_flags(job.flags);
    if javac_flags.contains(&PREVIEW.into()) {
        jvm_flags.push(PREVIEW.into());
        // `javac` takes the one only with the other.
        if !javac_flags.iter().any(|it| starts_with_any(it, &["--release", "-source", "--source"]))
        {
            javac_flags.extend(words!["--release", jdk.release()]);
        }
    }
    let classes = job.dir.folder().join("classes");
    let others = &job.options.other_sources;
    let key = jdk.key().and_words(&javac_flags).and_words(others).and(job.source.bytes());
    cache::fill(&classes, &key, || {
        jdk.compile(&words![..javac_flags, ..others, job.source.path()], &classes)?;
        Ok(others.clone())
    })?;
    let main_class = outline.main_class().ok_or_else(|| {
        let file = job.source.original().display();
        BuildError::Compile(format!("{file}: error: no class has a `main` method"))
    })?;
    let invocation = invocation(job, &jdk, &jvm_flags, &classes, None, &main_class)?;
    Ok(Recipe { language: JAVA.name, runtime: Runtime::Jvm, invocation })
}

/// The JVM's flags, and the compiler's.
pub(super) fn split_flags(flags: &[OsString]) -> (Vec<OsString>, Vec<OsString>) {
    flags.iter().cloned().partition(|flag| starts_with_any(flag, &JVM_FLAG_PREFIXES))
}

/// How to run the compiled classes, cold and warm.
pub(super) fn invocation(
    job: &Job<'_>,
    jdk: &Jdk<'_>,
    flags: &[OsString],
    classes: &Path,
    library: Option<&Path>,
    main_class: &str,
) -> Result<Invocation, BuildError> {
    let (support, options) = (jdk.support()?, job.options);
    let stack_mb = options.allowance.jvm_stack_mb.unwrap_or(options.limits.memory_mb);
    let java = |heap_mb: u64| {
        words![
            &jdk.java,
            NO_STATISTICS,
            ..&support.sharing_flags,
            format!("-Xmx{}m", heap_mb.max(16)),
            format!("-Xss{}m", stack_mb.clamp(1, 1024)),
            // The collector's threads count as CPU time, and the other cores have cases to run.
            "-XX:ParallelGCThreads=1",
            // Or the frames of a stack overflow would push its name out of standard error.
            "-XX:MaxJavaStackTraceDepth=32",
            "-Dfile.encoding=UTF-8",
            ..job.options.macros.iter().map(|name| format!("-D{name}=true")),
            ..flags,
        ]
    };
    let isolated = job.dir.folder().join("isolated");
    // The server could not honour a choice of heap or collector.
    let can_be_warm = !flags.iter().any(|flag| starts_with_any(flag, &["-XX:", "-Xm"]))
        && isolation::isolate(classes, &isolated)
            .inspect_err(|reason| tracing::debug!(%reason, "the program starts cold"))
            .is_ok();
    let class_path =
        |first| env::join_paths([first].into_iter().chain(library)).map_err(io::Error::other);
    let server =
        words![..SERVER_FLAGS, "-cp", class_path(&*support.server)?, "twotone.Server", isolated];
    Ok(Invocation {
        command: words![
            ..java(Runtime::Jvm.heap_mb(options)),
            "-cp",
            class_path(classes)?,
            main_class
        ],
        fork_server: can_be_warm
            .then(|| words![..java(Runtime::Jvm.resident_heap_mb(options)), ..server, main_class]),
        server_is_resident: true,
        ..Invocation::default()
    })
}

fn starts_with_any(flag: &OsString, prefixes: &[&str]) -> bool {
    prefixes.iter().any(|prefix| flag.to_string_lossy().starts_with(prefix))
}
