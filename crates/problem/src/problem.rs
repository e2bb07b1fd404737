//! The struct of roles.

use std::path::PathBuf;
use std::time::Duration;

use serde::Serialize;
use twotone_build::{Allowance, Options};
use twotone_call::{Signature, input_of};
use twotone_exec::{Limits, NamedFiles};
use twotone_format::Format;
use twotone_text::{Error, Result, message};

use crate::collection::Lease;
use crate::{Comparison, Generator, Judging, Reference, TestSet, TimeRule, Validator};

/// Where a format came from, which decides how far its inputs are trusted.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum FormatSource {
    /// A person wrote it.
    Given,
    /// It was read from the problem's statement.
    Statement,
    /// It was drafted from examples, and a validator checks each input.
    Inferred,
    /// It was drafted from examples, and nothing checks it.
    Guessed,
}

/// All that is known about a problem, wherever it came from.
pub struct Problem {
    /// A short name that is safe in a path. Failures are saved under it.
    pub name: String,
    pub title: Option<String>,
    /// The time and memory that a program gets, before any allowance for its language.
    pub limits: Limits,
    /// How the judge would set the time limit, if `limits` holds only a stand-in for it.
    pub time_rule: Option<TimeRule>,
    pub allowance: Allowance,
    /// What the judge defines for the compiler.
    pub macros: &'static [&'static str],
    /// Whether the judge has PyPy beside CPython, and gives neither any extra time.
    pub offers_pypy: bool,
    pub format: Option<(Format, FormatSource)>,
    /// The solution is a function, an input is its arguments, and an output is its result.
    pub signature: Option<Signature>,
    /// The statement's lines that bear on the input, and that the format does not hold.
    pub unread: Vec<String>,
    /// Rewrites a line of a user's input before the format reads it.
    pub tidy_line: Option<fn(&str) -> String>,
    /// The stored inputs, which every program runs first.
    pub tests: Box<dyn TestSet>,
    pub generators: Vec<Box<dyn Generator>>,
    /// An input is valid if all of these accept it.
    pub validators: Vec<Box<dyn Validator>>,
    /// Whether the problem has another validator, which the loader could not use.
    pub lacks_a_validator: bool,
    /// Right solutions. The first that works answers.
    pub references: Vec<Box<dyn Reference>>,
    /// Whether a judge has accepted them. The user's own may be a brute force.
    pub references_are_accepted: bool,
    pub judging: Judging,
    pub comparison: Comparison,
    /// Where a program reads and writes, in place of the standard streams.
    pub files: NamedFiles,
    /// The files and folders that it was loaded from.
    pub paths: Vec<PathBuf>,
    /// Sources that are known to fail.
    pub wrong_solutions: Vec<PathBuf>,
    /// Whether someone else prepared it. The user cannot mend its faults, so those are left out.
    pub is_package: bool,
    /// Whether its helpers were written from the statement, and not by the problem's authors.
    pub is_unofficial: bool,
    /// What the loader could not use, each with the reason.
    pub left_out: Vec<Error>,
    /// Keeps the problem's files while their collections are updated or removed.
    pub leases: Vec<Lease>,
}

impl Problem {
    pub fn new(name: impl Into<String>) -> Self {
        Self {
            name: name.into(),
            title: None,
            limits: Limits { time: Duration::from_secs(2), memory_mb: 512 },
            time_rule: None,
            allowance: Allowance::default(),
            macros: &["ONLINE_JUDGE"],
            offers_pypy: false,
            format: None,
            signature: None,
            unread: Vec::new(),
            tidy_line: None,
            tests: Box::new(Vec::new()),
            generators: Vec::new(),
            validators: Vec::new(),
            lacks_a_validator: false,
            references: Vec::new(),
            references_are_accepted: false,
            judging: Judging::Compare,
            comparison: Comparison { suggests_settings: true, ..Comparison::default() },
            files: NamedFiles::default(),
            paths: Vec::new(),
            wrong_solutions: Vec::new(),
            is_package: false,
            is_unofficial: false,
            left_out: Vec::new(),
            leases: Vec::new(),
        }
    }

    pub fn format(&self) -> Option<&Format> {
        self.format.as_ref().map(|(format, _)| format)
    }

    /// Whether it has a format that is known to hold every promise about the input.
    pub fn has_complete_format(&self) -> bool {
        matches!(self.format, Some((_, FormatSource::Given | FormatSource::Statement)))
            && self.unread.is_empty()
    }

    /// Whether it has validators, and the loader could use them all.
    pub fn has_all_validators(&self) -> bool {
        !self.validators.is_empty() && !self.lacks_a_validator
    }

    /// Fails if the solution is a function, for what can only be done with a whole program.
    pub fn require_a_program(&self) -> Result<()> {
        if self.signature.is_none() {
            return Ok(());
        }
        Err(Error::new(message!(
            "the solution to this problem is a function, and this needs one that reads its input",
            "이 문제의 풀이는 함수입니다. 이 작업은 입력을 읽는 프로그램의 문제에만 쓸 수 있습니다"
        ))
        .with_help(message!(
            "`twotone test` takes it as it is",
            "`twotone test`에는 그대로 쓸 수 있습니다"
        )))
    }

    /// How a program under test is built.
    pub fn build_options(&self) -> Options {
        Options {
            allowance: self.allowance,
            macros: self.macros,
            files: self.files.clone(),
            signature: self.signature.clone(),
            ..Options::new(self.limits)
        }
    }

    /// Checks a user's text against the format, and lays it out as a judge would give it.
    pub fn clean(&self, text: &str) -> Result<String> {
        let lines = text.lines().map(|line| self.tidy_line.unwrap_or(str::to_owned)(line) + "\n");
        match self.format() {
            Some(format) if self.tidy_line.is_none() => Ok(format.write(&format.read(text)?)),
            Some(format) => Ok(format.write(&format.read(&lines.collect::<String>())?)),
            None if let Some(signature) = &self.signature => {
                Ok(input_of(&signature.arguments(text)?))
            }
            None => Ok(lines.collect()),
        }
    }
}
