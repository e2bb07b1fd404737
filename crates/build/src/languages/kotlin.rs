//! Kotlin, which runs as Java does once it is compiled.

use std::fs;
use std::path::{Path, is_separator};

use super::java::{self, ClassFile, Jdk, NO_STATISTICS, class_files};
use crate::job::{Job, Recipe};
use crate::runtime::Runtime;
use crate::words::{joined, words};
use crate::{BuildError, Language, LanguageId, cache};

pub(super) const KOTLIN: Language = Language {
    id: LanguageId::Kotlin,
    name: "Kotlin",
    extensions: &["kt"],
    module_extensions: &[],
    tools: &["kotlinc", "kotlinc-jvm"],
    probe: r#"fun main() = println("ok")"#,
    build,
};

fn build(job: &mut Job<'_>) -> Result<Recipe, BuildError> {
    let kotlinc = job.tool.clone();
    let jdk = Jdk::find(job.dir, java::JAVA.find_tool()?)?;
    job.source.copy_as(job.dir.folder(), "Main.kt")?;
    let folder = job.dir.folder();
    let compile = |arguments: Vec<_>| {
        let jvm = [
            NO_STATISTICS.into(),
            "-XX:TieredStopAtLevel=1".into(),
            joined("-Djava.io.tmpdir=", folder),
        ];
        let command =
            words![&kotlinc, ..jvm.map(|flag| joined("-J", flag)), "-nowarn", ..arguments];
        job.dir.run_with(&command, &[("JAVACMD", jdk.java.clone().into())]).map(|_| Vec::new())
    };
    // Asking for its version takes seconds. An upgrade changes the file instead.
    let installed = fs::metadata(&kotlinc)?.modified()?;
    let key = jdk.key().and_words(&[&kotlinc]).and(format!("{installed:?}"));

    let (jvm_flags, flags) = java::split_flags(job.flags);
    let classes = folder.join("classes");
    cache::fill(&classes, &key.clone().and_words(&flags).and(job.source.bytes()), || {
        compile(words![..&flags, "-d", &classes, job.source.path()])
    })?;
    let main_class = main_class(&classes).ok_or_else(|| {
        let file = job.source.original().display();
        BuildError::Compile(format!("{file}: error: there is no `main` function"))
    })?;

    // Only the compiler knows where its library is installed, and it copies that into any jar.
    let library = folder.join("library/kotlin.jar");
    cache::fill(&folder.join("library"), &key, || {
        compile(words!["-include-runtime", "-d", &library, job.dir.write("Empty.kt", "")?])
    })?;
    let invocation =
        java::invocation(job, &jdk, &jvm_flags, &classes, Some(&library), &main_class)?;
    Ok(Recipe { language: KOTLIN.name, runtime: Runtime::Jvm, invocation })
}

/// The class of the top-level `main`, or else of one in an object.
fn main_class(classes: &Path) -> Option<String> {
    let has_main = |file: &Path| {
        let bytes = fs::read(file).unwrap_or_default();
        let holds =
            |text| ClassFile::parse(&bytes).is_some_and(|it| it.texts().any(|it| it == text));
        holds("main") && holds("([Ljava/lang/String;)V")
    };
    let file = class_files(classes)
        .filter(|file| has_main(file))
        .min_by_key(|file| (!file.ends_with("MainKt.class"), file.as_os_str().len()))?;
    Some(file.strip_prefix(classes).ok()?.with_extension("").to_str()?.replace(is_separator, "."))
}
