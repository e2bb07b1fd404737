//! What every report of a failure says about it.

use serde::Serialize;
use twotone_exec::{Ending, Side, Turn, signal_name};
use twotone_problem::Origin;
use twotone_search::{Failure, Verdict};

/// A flood of output says no more than its start does.
const MAX_OUTPUT_BYTES: usize = 64 << 10;

#[derive(Serialize)]
pub struct Counterexample {
    pub input: String,
    pub expected: Option<String>,
    pub output: String,
    pub kind: Verdict,
    pub reason: Option<String>,
    pub origin: Origin,
    pub exit_code: Option<i32>,
    pub signal: Option<String>,
    pub stderr: String,
    pub transcript: Option<Vec<Said>>,
}

#[derive(Serialize)]
pub struct Said {
    pub from: Side,
    pub text: String,
}

impl From<&Failure> for Counterexample {
    fn from(failure: &Failure) -> Self {
        let Failure { kind, ref case, ref run, .. } = *failure;
        let text = |bytes: &[u8]| String::from_utf8_lossy(bytes).into_owned();
        let shown = if kind == Verdict::WrongAnswer { usize::MAX } else { MAX_OUTPUT_BYTES };
        let (exit_code, signal) = match run.ending {
            Ending::Exited(code) => (Some(code), None),
            Ending::Signalled(signal) => (None, Some(signal_name(signal))),
            _ => (None, None),
        };
        let said = |turn: &Turn| Said { from: turn.side, text: text(&turn.said) };
        Self {
            input: case.input.clone(),
            expected: failure.expected.as_deref().map(String::from),
            output: text(&run.stdout[..run.stdout.len().min(shown)]),
            kind,
            reason: failure.difference.as_ref().map(|difference| difference.reason.clone()),
            origin: case.origin,
            exit_code,
            signal,
            stderr: text(&run.stderr),
            transcript: failure.transcript.as_ref().map(|turns| turns.iter().map(said).collect()),
        }
    }
}
