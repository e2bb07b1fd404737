//! What every report of a failure says about it.

use serde::Serialize;
use twotone_exec::{Ending, Side, Turn, signal_name};
use twotone_problem::Origin;
use twotone_search::{Failure, Verdict};
use twotone_text::Lang;

/// A flood of output says no more than its start does.
const MOST_OUTPUT_BYTES: usize = 64 << 10;

#[derive(Serialize)]
pub(crate) struct Counterexample {
    pub(crate) input: String,
    pub(crate) expected: Option<String>,
    pub(crate) output: String,
    pub(crate) kind: Verdict,
    pub(crate) reason: Option<String>,
    pub(crate) origin: Origin,
    pub(crate) exit_code: Option<i32>,
    pub(crate) signal: Option<String>,
    pub(crate) stderr: String,
    pub(crate) transcript: Option<Vec<Said>>,
}

#[derive(Serialize)]
pub(crate) struct Said {
    pub(crate) from: Side,
    pub(crate) text: String,
}

impl From<&Failure> for Counterexample {
    fn from(failure: &Failure) -> Self {
        let Failure { kind, ref case, ref run, .. } = *failure;
        let text = |bytes: &[u8]| String::from_utf8_lossy(bytes).into_owned();
        let shown = if kind == Verdict::WrongAnswer { usize::MAX } else { MOST_OUTPUT_BYTES };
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

impl Counterexample {
    /// The input on one line, if that is short.
    pub(crate) fn short_input(&self) -> Option<String> {
        const MOST_CHARACTERS: usize = 26;
        let line = self.input.trim_end().replace('\n', " / ");
        (line.chars().count() <= MOST_CHARACTERS).then_some(line)
    }

    /// The input on one short line, or else its size.
    pub(crate) fn input_in_brief(&self) -> String {
        self.short_input().unwrap_or_else(|| format!("({})", crate::draw::size(self.input.len())))
    }
}

pub(crate) fn verdict_name(verdict: Verdict, lang: Lang) -> &'static str {
    match verdict {
        Verdict::Pass => lang.pick("a right answer", "정답"),
        Verdict::WrongAnswer => lang.pick("wrong answer", "틀렸습니다"),
        Verdict::RuntimeError => lang.pick("runtime error", "런타임 에러"),
        Verdict::TimeLimit => lang.pick("time limit exceeded", "시간 초과"),
        Verdict::MemoryLimit => lang.pick("memory limit exceeded", "메모리 초과"),
        Verdict::OutputLimit => lang.pick("output limit exceeded", "출력 초과"),
        Verdict::CompileError => lang.pick("compile error", "컴파일 에러"),
        Verdict::Flaky => lang.pick("flaky", "결과가 일정하지 않음"),
        Verdict::Interrupted => lang.pick("interrupted", "중단됨"),
    }
}
