//! Python, on CPython or PyPy.

use std::ffi::OsStr;
use std::os::unix::ffi::OsStrExt;
use std::path::PathBuf;

use super::words::words;
use super::{Job, Recipe, Runtime};
use crate::program::BuildError;

const FORK_SERVER: &str = include_str!("fork_server.py");

/// Prints the interpreter's kind and real path. A version manager's shim is slow to start.
const IDENTIFY: &str =
    "import sys; print('__pypy__' in sys.builtin_module_names); print(sys.executable)";

/// Compiles a file without running it. The traceback of this line would only be noise.
const CHECK_SYNTAX: &str = "import sys; sys.tracebacklimit = 0; path = sys.argv[1]; \
    compile(open(path, 'rb').read(), path, 'exec')";

pub(super) fn build(job: &mut Job<'_>) -> Result<Recipe, BuildError> {
    let (runtime, interpreter) = identify(job)?;
    if !declares_legacy_encoding(job.source.bytes()) {
        job.source.ensure_utf8(job.workshop.folder())?;
    }
    let source = job.source.path();
    let python = words![interpreter, ..job.flags];
    job.workshop.run(&words![..&python, "-c", CHECK_SYNTAX, source])?;

    let mut environment = vec![
        ("PYTHONDONTWRITEBYTECODE", Some("1".into())),
        ("PYTHONUTF8", Some("1".into())),
        // Forks share their server's seed. With one seed for all, a failure can be repeated.
        ("PYTHONHASHSEED", Some("0".into())),
        ("PYTHONINSPECT", None),
        ("PYTHONIOENCODING", None),
        ("PYTHONUNBUFFERED", None),
    ];
    if job.source.is_copied() {
        environment.push(("PYTHONPATH", Some(job.source.folder().into())));
    }
    let fork_server = job.workshop.write("fork_server.py", FORK_SERVER)?;
    Ok(Recipe {
        language: if runtime == Runtime::PyPy { "PyPy" } else { "Python" },
        runtime,
        command: words![..&python, source],
        fork_server: Some(words![..python, fork_server, source]),
        environment,
        folder: None,
    })
}

fn identify(job: &Job<'_>) -> Result<(Runtime, PathBuf), BuildError> {
    let tool = job.find_tool(&["python3", "python", "pypy3"], "Python")?;
    let answer = job.workshop.ask(&words![&tool, ..job.flags, "-c", IDENTIFY])?.stdout;
    let mut lines = answer.trim_ascii_end().rsplit(|&byte| byte == b'\n');
    let real = lines.next().map(|line| PathBuf::from(OsStr::from_bytes(line)));
    let runtime = if lines.next() == Some(b"True") { Runtime::PyPy } else { Runtime::CPython };
    Ok((runtime, real.filter(|path| path.is_file()).unwrap_or(tool)))
}

/// Whether the file has a line like `# coding: cp949`, which a copy in UTF-8 would make a lie.
fn declares_legacy_encoding(source: &[u8]) -> bool {
    source.split(|&byte| byte == b'\n').take(2).any(|line| {
        let line = String::from_utf8_lossy(line).to_lowercase();
        let declares = line.contains("coding:") || line.contains("coding=");
        line.trim_start().starts_with('#') && declares && !line.contains("utf")
    })
}
