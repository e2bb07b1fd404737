//! JavaScript, on Node.

use std::fs;
use std::path::{Path, PathBuf};

use twotone_exec::{Invocation, os};

use crate::job::{Job, Recipe};
use crate::runtime::Runtime;
use crate::words::words;
use crate::{BuildError, Language, LanguageId};

pub(super) const JAVASCRIPT: Language = Language {
    id: LanguageId::JavaScript,
    name: "JavaScript",
    extensions: &["js", "cjs", "mjs"],
    module_extensions: &["js", "cjs", "mjs", "json"],
    tools: &["node", "nodejs"],
    probe: "console.log('ok')",
    build,
};

const SERVER: &str = include_str!("server.cjs");
const CASE: &str = include_str!("case.cjs");
const AS_ON_LINUX: &str = include_str!("as_on_linux.cjs");

/// Code, without its spaces, that could change an object which cases share, or tell that Node's
/// objects come from another context, or that it has run for a while.
const SEES_THE_SERVER: [&str; 16] = [
    // Small buffers are parts of one pool, which earlier cases have used.
    ".buffer)",
    ".buffer,",
    // The globals are defined in another order, and by other means.
    "(global)",
    "(globalThis)",
    "import(",
    "__proto__",
    "getPrototypeOf",
    ".constructor",
    "instanceofArrayBuffer",
    "instanceofError",
    "instanceofFunction",
    "instanceofObject",
    "instanceofPromise",
    "instanceofRangeError",
    "instanceofTypeError",
    "instanceofUint8Array",
];

/// Code, without its spaces, that loads a file by a relative path.
const LOADS_A_FILE: [&str; 4] = ["require('.", "require(\".", "from'.", "from\"."];

fn build(job: &mut Job<'_>) -> Result<Recipe, BuildError> {
    let tool = job.tool.clone();
    // A version manager's shim is slow to start.
    let answer = job.dir.query(&words![&tool, "-p", "process.execPath"])?.stdout;
    let real = PathBuf::from(String::from_utf8_lossy(&answer).trim_end());
    let node = if real.is_file() { real } else { tool };

    // A copy would not find its modules. Node reads the original, but for text that is not ASCII.
    let code: String = job.source.text().split_whitespace().collect();
    let has_modules = LOADS_A_FILE.iter().any(|it| code.contains(it));
    let is_utf16 = job.source.bytes().contains(&0);
    if !has_modules || is_utf16 {
        job.source.ensure_utf8(job.dir.folder())?;
    }
    let source = job.source.path();
    let check = words![&node, ..job.flags, "--check", source];
    job.dir.run(&check).map_err(without_nodes_own_frames)?;

    // V8 must give up before the real stack ends.
    let stack_mb = job.options.limits.memory_mb.min(os::MAX_STACK_MB.saturating_sub(3)).min(1024);
    let with_heap = |heap_mb: u64| {
        let stack = format!("--stack-size={}", stack_mb.max(1) * 1024);
        words![&node, stack, format!("--max-old-space-size={heap_mb}")]
    };
    let preload = match os::HAS_DEV_STDIN {
        true => Vec::new(),
        false => words!["--require", job.dir.write("as_on_linux.cjs", AS_ON_LINUX)?],
    };
    let command =
        words![..with_heap(Runtime::Node.heap_mb(job.options)), ..preload, ..job.flags, source];
    job.dir.write("case.cjs", CASE)?;
    let server = job.dir.write("server.cjs", SERVER)?;
    let fork_server = can_start_warm(job)
        .then(|| words![..with_heap(Runtime::Node.resident_heap_mb(job.options)), server, source]);
    let environment = vec![
        // Node parses every certificate in this file each time that it starts.
        ("NODE_EXTRA_CA_CERTS", None),
        // Or `console.log` would print numbers in yellow.
        ("FORCE_COLOR", None),
    ];
    let invocation = Invocation {
        command,
        fork_server,
        server_is_resident: true,
        environment,
        ..Invocation::default()
    };
    Ok(Recipe { language: JAVASCRIPT.name, runtime: Runtime::Node, invocation })
}

fn can_start_warm(job: &Job<'_>) -> bool {
    let code: String = job.source.text().split_whitespace().collect();
    let (has_flags, is_module) = (!job.flags.is_empty(), may_be_a_module(job.source.path()));
    let uses = SEES_THE_SERVER.into_iter().find(|it| code.contains(it));
    let must_be_cold = has_flags || is_module || uses.is_some();
    if must_be_cold {
        tracing::debug!(has_flags, is_module, uses, "the program starts cold");
    }
    !must_be_cold
}

/// The server runs only CommonJS, and refuses by itself what has the syntax of a module.
fn may_be_a_module(source: &Path) -> bool {
    let source = source.canonicalize().unwrap_or_else(|_| source.into());
    let package =
        source.ancestors().find_map(|it| fs::read_to_string(it.join("package.json")).ok());
    match source.extension().and_then(|it| it.to_str()) {
        Some("cjs") => false,
        Some("js") => package.is_some_and(|text| text.contains("\"module\"")),
        _ => true,
    }
}

fn without_nodes_own_frames(error: BuildError) -> BuildError {
    match error {
        BuildError::Compile(mut message) => {
            message.truncate(message.find("\n    at ").unwrap_or(message.len()));
            BuildError::Compile(message)
        }
        other => other,
    }
}
