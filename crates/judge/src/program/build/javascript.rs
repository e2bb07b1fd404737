//! JavaScript, on Node.

use std::ffi::OsStr;
use std::os::unix::ffi::OsStrExt;
use std::path::PathBuf;

use super::runtime::heap_mb;
use super::words::words;
use super::{Job, Recipe, Runtime};
use crate::program::BuildError;

pub(super) fn build(job: &mut Job<'_>) -> Result<Recipe, BuildError> {
    let tool = job.find_tool(&["node", "nodejs"], "JavaScript")?;
    // A version manager's shim is slow to start.
    let answer = job.workshop.ask(&words![&tool, "-p", "process.execPath"])?.stdout;
    let real = PathBuf::from(OsStr::from_bytes(answer.trim_ascii_end()));
    let node = if real.is_file() { real } else { tool };

    job.source.ensure_utf8(job.workshop.folder())?;
    let source = job.source.path();
    let check = words![&node, ..job.flags, "--check", source];
    job.workshop.run(&check).map_err(without_nodes_own_frames)?;

    // V8 must give up before the real stack ends, which on macOS is short of 64 MB.
    let stack_mb = job.limits.memory_mb.min(if cfg!(target_os = "macos") { 60 } else { 1024 });
    let command = words![
        node,
        format!("--stack-size={}", stack_mb.max(1) * 1024),
        format!("--max-old-space-size={}", heap_mb(job.limits)),
        ..job.flags,
        source,
    ];
    Ok(Recipe {
        language: "JavaScript",
        runtime: Runtime::Node,
        command,
        environment: vec![
            // Node parses every certificate in this file each time that it starts.
            ("NODE_EXTRA_CA_CERTS", None),
            // Or `console.log` would print numbers in yellow.
            ("FORCE_COLOR", None),
        ],
        ..Recipe::default()
    })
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
