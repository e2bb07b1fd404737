//! Go: one file, built by `go build` with the standard library alone.

use std::env::consts::EXE_EXTENSION;
use std::ffi::OsString;
use std::path::Path;

use twotone_exec::Invocation;

use crate::cache::{self, Key};
use crate::job::{Job, Recipe};
use crate::runtime::Runtime;
use crate::words::words;
use crate::{BuildError, Language, LanguageId};

pub(super) const GO: Language = Language {
    id: LanguageId::Go,
    name: "Go",
    extensions: &["go"],
    module_extensions: &[],
    tools: &["go"],
    probe: "package main\nimport \"fmt\"\nfunc main() { fmt.Println(\"ok\") }",
    build,
};

/// Go ships its library as source, and takes many seconds to compile it. These parts are compiled
/// once for all programs, in a cache of our own, since a confined compiler cannot write to Go's.
const USUAL_PACKAGES: &str = "bufio bytes container/heap container/list fmt io math math/big \
    math/bits math/rand os sort strconv strings time";

fn build(job: &mut Job<'_>) -> Result<Recipe, BuildError> {
    let (go, folder) = (job.tool.clone(), job.dir.folder());
    let version = job.dir.query(&words![&go, "version"])?.stdout;
    let key = Key::new().and_words(&[&go]).and(version);
    let (packages, out) = (folder.join("packages"), folder.join("out"));
    let variables = variables(folder, &packages);
    let executable = out.join("main").with_extension(EXE_EXTENSION);

    // The first line makes errors and panics name the user's file.
    let text = format!("//line {}:1:1\n{}", job.source.original().display(), job.source.text());
    cache::fill(&out, &key.clone().and_words(job.flags).and(&text), || {
        cache::fill(&packages, &key.and(USUAL_PACKAGES), || {
            let command = words![&go, "build", ..USUAL_PACKAGES.split(' ')];
            job.dir.run_with(&command, &variables).map(|_| Vec::new())
        })?;
        let source = job.dir.write("main.go", &text)?;
        let command =
            words![&go, "build", "-buildmode=exe", "-o", &executable, ..job.flags, source];
        job.dir.run_with(&command, &variables).map(|_| Vec::new())
    })?;

    let invocation = Invocation {
        command: words![executable],
        // The collector's threads count as CPU time, and the other cores have cases to run.
        environment: vec![("GOMAXPROCS", Some("1".into()))],
        ..Invocation::default()
    };
    Ok(Recipe { language: GO.name, runtime: Runtime::Go, invocation })
}

/// As on a judge, there is no module around the file, and nothing is fetched.
fn variables(folder: &Path, packages: &Path) -> [(&'static str, OsString); 6] {
    [
        ("CGO_ENABLED", "0".into()),
        ("GO111MODULE", "off".into()),
        ("GOCACHE", packages.into()),
        ("GOFLAGS", "".into()),
        ("GOPATH", folder.join("gopath").into()),
        ("GOTOOLCHAIN", "local".into()),
    ]
}
