//! Precompiled headers for C++, which spare most of the time that a solution takes to compile.
//!
//! Only the includes with which a source begins are precompiled, and with the source's own flags.
//! So the compiler is in the state that it would have reached by itself.

use std::ffi::OsString;
use std::fs;
use std::path::PathBuf;

use super::compatibility;
use crate::build_dir::BuildDir;
use crate::cache::{self, Key};
use crate::job::Job;
use crate::words::{joined, words};
use crate::{BuildError, depfile};

const EVERYTHING: &str = "<bits/stdc++.h>";
const TESTLIB: &str = "\"testlib.h\"";

/// The standard headers with a dot in their name that solutions use. Each can be included twice.
const OTHER_STANDARD: [&str; 7] =
    [EVERYTHING, "<limits.h>", "<math.h>", "<memory.h>", "<stdio.h>", "<stdlib.h>", "<string.h>"];

/// What users of Visual Studio put before their includes. It means nothing to GCC's headers.
const FOR_VISUAL_STUDIO: [&str; 2] = ["#define _CRT_", "#pragma warning"];

/// A header that is ready for one compilation.
#[derive(Default)]
pub(super) struct Precompiled {
    /// These make the compiler find it.
    pub(super) flags: Vec<OsString>,
    /// The files that went into it, which the compiler will not list again.
    pub(super) inputs: Vec<PathBuf>,
}

/// Whether a header can be compiled with this flag of the user's, and mean what it would have.
pub(super) fn allows(flag: &OsString) -> bool {
    let flag = flag.to_string_lossy();
    ["-std=", "-O", "-D", "-W", "-g"].iter().any(|start| flag.starts_with(start))
        && !flag.contains(',')
        && flag != "-D"
}

/// Precompiles the source's first headers with `compiler`, which must be GCC, if that will pay.
pub(super) fn prepare(
    job: &Job<'_>,
    key: Key,
    compiler: &[OsString],
) -> Result<Precompiled, BuildError> {
    let text = job.source.text();
    let headers = choose(job, &text);
    let Some(&first) = headers.first() else { return Ok(Precompiled::default()) };
    let includes: String = headers.iter().map(|header| format!("#include {header}\n")).collect();
    let key = key.and_words(compiler).and(&includes);
    let header = Header { key, compiler: compiler.into(), first: first.into(), includes };

    if cache::holds(&header.key) {
        return header.precompile(job.dir);
    }
    if let Some(background) = &job.options.background {
        // That takes a core from the work that is waited for, so it must be likely to pay.
        if first == EVERYTHING || cache::count_use(&header.key) >= 3 {
            background.add(job.dir, move |dir| _ = header.precompile(dir))?;
        }
        return Ok(Precompiled::default());
    }
    // Precompiling takes as long as three compilations, so a first run never waits for it. A
    // learner's file is compiled again and again, but each helper of a package only once.
    if cache::count_use(&header.key) < if job.options.testlib.is_some() { 3 } else { 1 } {
        return Ok(Precompiled::default());
    }
    header.precompile(job.dir)
}

/// Some `#include` lines, which are precompiled under the name of the first.
struct Header {
    key: Key,
    compiler: Vec<OsString>,
    first: String,
    includes: String,
}

impl Header {
    fn precompile(&self, dir: &BuildDir) -> Result<Precompiled, BuildError> {
        let Self { key, compiler, first, includes } = self;
        let folder = dir.folder().join("precompiled");
        let name = first.trim_matches(['<', '>', '"']);
        // An attempt in another dialect may have left one.
        let _ = fs::remove_dir_all(&folder);
        let filled = cache::fill(&folder, key, || {
            let stand_in = folder.join(name);
            fs::create_dir_all(stand_in.parent().unwrap_or(&folder))?;
            // GCC reads this if it cannot use the compiled one, and at a second `#include`.
            fs::write(stand_in, format!("#include_next {first}\n"))?;
            let source = dir.write("leading.h", includes)?;
            let out = folder.join(format!("{name}.gch"));
            let own_headers = compatibility::write_headers(dir)?;
            let command = words![
                ..compiler,
                ..own_headers,
                "-MD",
                "-MF",
                "-",
                "-x",
                "c++-header",
                &source,
                "-o",
                out
            ];
            let mut inputs = depfile::prerequisites(&dir.run(&command)?.stdout);
            inputs.retain(|input| !input.starts_with(dir.folder()));
            Ok(inputs)
        });
        match filled {
            Ok(inputs) => Ok(Precompiled { flags: words![joined("-I", folder)], inputs }),
            Err(BuildError::Compile(_)) => Ok(Precompiled::default()),
            Err(other) => Err(other),
        }
    }
}

/// The headers to precompile: those that most sources share, or else this file's standard ones.
fn choose<'a>(job: &Job<'_>, source: &'a str) -> Vec<&'a str> {
    let has_shared_testlib =
        job.options.testlib.is_some() && !job.source.folder().join("testlib.h").exists();
    let is_shared =
        |header: &&str| *header == EVERYTHING || (*header == TESTLIB && has_shared_testlib);
    let mut headers: Vec<_> = leading_includes(source).take_while(is_shared).collect();
    // The fork server is compiled by the same command, and includes some of C's headers.
    if headers.is_empty() && leading_includes(source).next().is_some_and(is_cpp_header) {
        let is_standard = |header: &&str| is_cpp_header(header) || OTHER_STANDARD.contains(header);
        headers = leading_includes(source).take_while(is_standard).collect();
    }
    headers.dedup();
    // Another source that begins with the first header must not be given the others.
    if !job.options.other_sources.is_empty() {
        headers.truncate(1);
    }
    headers
}

fn is_cpp_header(header: &str) -> bool {
    let name = header.strip_prefix('<').and_then(|rest| rest.strip_suffix('>'));
    name.is_some_and(|name| name.chars().all(|c| c.is_ascii_lowercase() || c == '_'))
}

/// The headers that a source includes before anything that could change their meaning.
fn leading_includes(source: &str) -> impl Iterator<Item = &str> {
    let mut rest = source;
    std::iter::from_fn(move || {
        loop {
            rest = rest.trim_ascii_start();
            if let Some(comment) = rest.strip_prefix("/*") {
                rest = comment.split_once("*/")?.1;
                continue;
            }
            let line;
            (line, rest) = rest.split_once('\n').filter(|(line, _)| !line.contains('\\'))?;
            if !line.starts_with("//") && !FOR_VISUAL_STUDIO.iter().any(|it| line.starts_with(it)) {
                let header = line.strip_prefix("#include")?;
                return Some(header.split_once("//").map_or(header, |(it, _)| it).trim_ascii());
            }
        }
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn nothing_that_it_could_notice_may_precede_a_precompiled_header() {
        let leading = |source| leading_includes(source).collect::<Vec<_>>().join(" ");
        assert_eq!(
            leading(
                "// a\r\n/* b\n*/ #include<a> // a\r\n\n#include \"b\"\nint x;\n#include <c>\n"
            ),
            "<a> \"b\""
        );
        assert_eq!(leading("#define _CRT_SECURE_NO_WARNINGS\n#include <a>\n"), "<a>");
        for source in
            ["#define int long\n#include <a>\n", "// a \\\n#include <a>\n", "/*\n#include <a>\n"]
        {
            assert_eq!(leading(source), "");
        }
    }
}
