//! A program that works for the problem, and whose failures are the problem's.

use std::fmt;
use std::path::{Path, PathBuf};
use std::time::Duration;

use twotone_text::{Error, Result};

use crate::Effort;
use crate::program::{
    Argument, BuildError, Ending, Interrupt, Limits, Program, Request, Run, Spec, Start,
    signal_name,
};

/// Helpers are not being judged. These limits only stop one that has run away.
pub(super) const LIMITS: Limits = Limits { time: Duration::from_secs(10), memory_mb: 2048 };

const MOST_MESSAGE_LINES: usize = 12;

/// The exit code by which a reference rejects an input.
pub(super) const REJECTS: i32 = 43;

#[derive(Clone, Copy)]
pub(super) enum Role {
    Reference,
    Checker,
    Validator,
    Generator,
}

impl fmt::Display for Role {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str(match self {
            Self::Reference => "reference",
            Self::Checker => "checker",
            Self::Validator => "validator",
            Self::Generator => "generator",
        })
    }
}

pub(super) struct Helper {
    role: Role,
    path: PathBuf,
    program: Program,
    start: Start,
}

impl Helper {
    pub(super) fn build(
        role: Role,
        path: &Path,
        start: Start,
        interrupt: &Interrupt,
    ) -> Result<Self> {
        let spec = Spec::File { path: path.to_owned(), tool: None, flags: None };
        match Program::build(&spec, LIMITS, interrupt) {
            Ok(program) => Ok(Self { role, path: path.to_owned(), program, start }),
            Err(BuildError::Compile(words)) => {
                let error = Error::new(format!("the {role} `{}` does not compile", path.display()));
                Err(error.with_exhibit("the compiler says", words))
            }
            Err(BuildError::Interrupted) => Err(Error::new("interrupted")),
            Err(BuildError::Other(error)) => Err(error.context(format_args!("the {role}"))),
        }
    }

    /// A warm run that goes wrong is made again cold, since nothing is reported from a warm one.
    pub(super) fn run(
        &self,
        input: &str,
        arguments: &[Argument<'_>],
        effort: Effort,
        time: Option<Duration>,
    ) -> Result<Run> {
        let run =
            |start| self.program.run(&Request { input: input.as_bytes(), arguments, start, time });
        if effort == Effort::Thorough || self.start == Start::Cold {
            return run(Start::Cold);
        }
        let warm = run(Start::Warm)?;
        let is_an_answer = match (self.role, warm.ending) {
            (Role::Validator, _) => true,
            (_, Ending::TimeLimit | Ending::MemoryLimit | Ending::Interrupted) => true,
            (Role::Reference, Ending::Exited(code)) => matches!(code, 0 | REJECTS),
            (Role::Checker, Ending::Exited(code)) => matches!(code, 0..=2),
            (_, ending) => ending == Ending::Exited(0),
        };
        if is_an_answer { Ok(warm) } else { run(Start::Cold) }
    }

    /// The error for a run that should not have ended as it did.
    pub(super) fn failure(&self, run: &Run, input: Option<&str>) -> Error {
        let how = match run.ending {
            Ending::Exited(code) => format!("exited with code {code}"),
            Ending::Signalled(signal) => format!("was killed by {}", signal_name(signal)),
            Ending::TimeLimit => "ran out of time".into(),
            Ending::MemoryLimit => "ran out of memory".into(),
            Ending::OutputLimit => "printed too much".into(),
            Ending::Interrupted => "was interrupted".into(),
        };
        with_evidence(Error::new(format!("{self} {how}")), input, &tail(&run.stderr))
    }

    /// The sentence for a run that rejected its input.
    pub(super) fn rejection(&self, run: &Run) -> String {
        match last_words(run).lines().last() {
            Some(words) => format!("{self} rejects the input: {words}"),
            None => format!("{self} rejects the input"),
        }
    }
}

impl fmt::Display for Helper {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(out, "the {} `{}`", self.role, self.path.display())
    }
}

pub(super) fn with_evidence(mut error: Error, input: Option<&str>, words: &str) -> Error {
    if let Some(input) = input {
        error = error.with_exhibit("input", input);
    }
    if words.is_empty() { error } else { error.with_exhibit("it says", words) }
}

/// The end of a run's standard error, or of its standard output if it wrote only there.
pub(super) fn last_words(run: &Run) -> String {
    tail(if run.stderr.trim_ascii().is_empty() { &run.stdout } else { &run.stderr })
}

fn tail(bytes: &[u8]) -> String {
    let text = String::from_utf8_lossy(&bytes[bytes.len().saturating_sub(2_000)..]);
    let lines: Vec<_> = text.trim().lines().collect();
    lines[lines.len().saturating_sub(MOST_MESSAGE_LINES)..].join("\n")
}
