//! Python, on CPython or PyPy.

use std::path::PathBuf;

use twotone_exec::{Invocation, os};

use crate::driver::site_module;
use crate::job::{Job, Recipe};
use crate::runtime::Runtime;
use crate::words::words;
use crate::{BuildError, Language, LanguageId};

pub(super) const PYTHON: Language = Language {
    id: LanguageId::Python,
    name: "Python",
    extensions: &["py"],
    module_extensions: &["py"],
    tools: os::PYTHONS,
    probe: "print('ok')",
    build,
};

const FORK_SERVER: &str = include_str!("fork_server.py");

/// Prints the interpreter's kind and real path. A version manager's shim is slow to start.
const IDENTIFY: &str =
    "import sys; print('__pypy__' in sys.builtin_module_names); print(sys.executable)";

/// Compiles a file without running it. The traceback of this line would only be noise.
const CHECK_SYNTAX: &str = "import sys; sys.tracebacklimit = 0; path = sys.argv[1]; \
    compile(open(path, 'rb').read(), path, 'exec')";

fn build(job: &mut Job<'_>) -> Result<Recipe, BuildError> {
    let (runtime, interpreter) = identify(job)?;
    if !declares_legacy_encoding(job.source.bytes()) {
        job.source.ensure_utf8(job.dir.folder())?;
    }
    let source = job.source.path();
    let python = words![interpreter, ..job.flags];
    job.dir.run(&words![..&python, "-c", CHECK_SYNTAX, source])?;

    let mut environment = vec![
        ("PYTHONDONTWRITEBYTECODE", Some("1".into())),
        ("PYTHONUTF8", Some("1".into())),
        // Forks share their server's seed. With one seed for all, a failure can be repeated.
        ("PYTHONHASHSEED", Some("0".into())),
        ("PYTHONINSPECT", None),
        ("PYTHONINTMAXSTRDIGITS", (!job.options.allowance.limits_int_digits).then(|| "0".into())),
        ("PYTHONIOENCODING", None),
        ("PYTHONUNBUFFERED", None),
    ];
    if let Some(signature) = &job.options.signature {
        let folder = site_module(job.dir, signature, &job.source.text())?;
        environment.push(("PYTHONPATH", Some(folder.into())));
    } else if job.source.is_copied() {
        environment.push(("PYTHONPATH", Some(job.source.folder().into())));
    }
    let fork_server = job.dir.write("fork_server.py", FORK_SERVER)?;
    let invocation = Invocation {
        command: words![..&python, source],
        fork_server: Some(words![..python, fork_server, source]),
        environment,
        ..Invocation::default()
    };
    let language = if runtime == Runtime::PyPy { "PyPy" } else { PYTHON.name };
    Ok(Recipe { language, runtime, invocation })
}

fn identify(job: &Job<'_>) -> Result<(Runtime, PathBuf), BuildError> {
    let tool = job.tool.clone();
    let answer = job.dir.query(&words![&tool, ..job.flags, "-c", IDENTIFY])?.stdout;
    let answer = String::from_utf8_lossy(&answer);
    let mut lines = answer.lines().rev();
    let real = lines.next().map(PathBuf::from);
    let runtime = if lines.next() == Some("True") { Runtime::PyPy } else { Runtime::CPython };
    Ok((runtime, real.filter(|path| path.is_file()).unwrap_or(tool)))
}

/// Whether the file has a line like `# coding: cp949`, which a copy in UTF-8 would contradict.
fn declares_legacy_encoding(source: &[u8]) -> bool {
    source.split(|&byte| byte == b'\n').take(2).any(|line| {
        let line = String::from_utf8_lossy(line).to_lowercase();
        let declares = line.contains("coding:") || line.contains("coding=");
        line.trim_start().starts_with('#') && declares && !line.contains("utf")
    })
}
