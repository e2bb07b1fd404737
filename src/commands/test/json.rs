//! The result of `test` as JSON.

use serde_json::{Value, json};
use twotone_judge::program::{Ending, signal_name};
use twotone_judge::search::{Failure, Verdict};

use super::Findings;

pub(super) fn as_json(findings: &Findings) -> Value {
    let coverage = &findings.report.coverage;
    json!({
        "verdict": findings.verdict.id(),
        "cases": coverage.cases,
        "seed": findings.seed,
        "failure": findings.report.failure.as_ref().map(|failure| failure_json(failure, findings)),
        "compiler_output": findings.compiler_output,
        "language": findings.built.map(|(language, _)| language),
        "time_limit": findings.built.map(|(_, limits)| limits.time.as_secs_f64()),
        "memory_limit": findings.built.map(|(_, limits)| limits.memory_mb),
        "cases_at_limits": coverage.at_limits,
        "cases_uncompared": coverage.uncompared,
        "inputs_rejected": coverage.rejected,
        "largest_input_bytes": coverage.largest_bytes,
        "largest_compared_bytes": coverage.largest_compared_bytes,
        "went_cold": findings.report.went_cold,
    })
}

fn failure_json(failure: &Failure, findings: &Findings) -> Value {
    let (exit_code, signal) = match failure.run.ending {
        Ending::Exited(code) => (Some(code), None),
        Ending::Signalled(signal) => (None, Some(signal_name(signal))),
        _ => (None, None),
    };
    // A flood of output says no more than its start does.
    let most = if failure.kind == Verdict::WrongAnswer { usize::MAX } else { 64 << 10 };
    let output = &failure.run.stdout[..failure.run.stdout.len().min(most)];
    json!({
        "input": failure.case.input,
        "expected": failure.expected,
        "output": String::from_utf8_lossy(output),
        "mistake": failure.mistake,
        "kind": failure.kind.id(),
        "reason": failure.difference.as_ref().map(|difference| &difference.reason),
        "origin": failure.case.origin,
        "exit_code": exit_code,
        "signal": signal,
        "stderr": String::from_utf8_lossy(&failure.run.stderr),
        "original_bytes": failure.original_bytes,
        "shrink_runs": failure.shrink_runs,
        "saved": findings.saved_as.as_ref().map(|path| path.to_string_lossy()),
        "repeat": findings.repeat_command,
    })
}
