//! What a problem can be asked. A closure, a built-in problem or a program can fill each role.
//!
//! A session calls every role from many threads at once. An error from a role is the problem's
//! fault, never that of the program under test.

use std::path::PathBuf;
use std::sync::Arc;
use std::time::Duration;

use twotone_format::{Rng, Size};
use twotone_text::{Lang, Message, Result, Source};

use crate::{Call, Case, Difference, Helper};

/// A stored input.
#[derive(Clone)]
pub struct Test {
    /// Its path, or its number.
    pub name: String,
    /// A sample is read when a session opens, and the helpers are held to it. Any other test is
    /// read when its turn comes.
    pub is_sample: bool,
    pub input: Text,
    pub answer: Option<Text>,
}

impl Test {
    pub fn sample(name: String, input: Text, answer: Text) -> Self {
        Self { name, is_sample: true, input, answer: Some(answer) }
    }
}

/// A text that may be too large to hold before it is needed.
#[derive(Clone)]
pub enum Text {
    Inline(String),
    File(PathBuf),
    /// What a program prints.
    Printed(Arc<Helper>),
}

impl Text {
    pub fn read(&self) -> Result<String> {
        match self {
            Self::Inline(text) => Ok(text.clone()),
            Self::File(path) => Source::file(path).text(),
            Self::Printed(helper) => helper.output(&[], Call::default()),
        }
    }
}

/// Holds the stored tests. A session reads them once, when it opens.
pub trait TestSet: Sync {
    fn read(&self) -> Result<Vec<Test>>;
}

impl TestSet for Vec<Test> {
    fn read(&self) -> Result<Vec<Test>> {
        Ok(self.clone())
    }
}

/// Makes inputs. The same arguments must give the same input.
pub trait Generator: Sync {
    /// An input of about this size. Consecutive indices go through all the kinds that it knows.
    fn generate(&self, size: Size, index: u64, rng: &mut Rng, call: Call) -> Result<Case>;

    /// An input with one size at its limit and the others small, if it makes such. That finds most
    /// of what an input at all the limits does, for the cost of a tiny one.
    fn generate_thin(&self, _index: u64, _rng: &mut Rng) -> Option<Case> {
        None
    }

    /// The program behind the role. Its output is checked against the format.
    fn helper(&self) -> Option<&Helper> {
        None
    }
}

/// Holds inputs to the promises that the format cannot state. It is asked before any reference.
pub trait Validator: Sync {
    /// Why the input is invalid, as a sentence. `None` if it is valid.
    fn objection(&self, input: &str, call: Call) -> Result<Option<Message>>;

    fn helper(&self) -> Option<&Helper> {
        None
    }
}

impl<F: Fn(&str) -> Option<String> + Sync> Validator for F {
    fn objection(&self, input: &str, _: Call) -> Result<Option<Message>> {
        Ok(self(input).map(Message::verbatim))
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Reply {
    /// One right answer, and the CPU time that it took.
    Answer(String, Duration),
    Rejected(Message),
    /// It ran out of time or memory.
    TooSlow,
}

/// Answers inputs that have passed the format and the validators, however slowly.
pub trait Reference: Sync {
    /// Answers one input, or gives up after `call.time`.
    fn answer(&self, input: &str, call: Call) -> Result<Reply>;

    fn helper(&self) -> Option<&Helper> {
        None
    }
}

impl<F: Fn(&str) -> Result<String> + Sync> Reference for F {
    fn answer(&self, input: &str, _: Call) -> Result<Reply> {
        Ok(Reply::Answer(self(input)?, Duration::ZERO))
    }
}

/// Judges outputs where several are right. It is asked about every run that ended normally.
pub trait Checker: Sync {
    /// Why `output` is wrong, if it is. `answer` is one right output, where one is known.
    fn check(
        &self,
        input: &str,
        output: &str,
        answer: Option<&str>,
        call: Call,
    ) -> Result<Option<Difference>>;

    fn helper(&self) -> Option<&Helper> {
        None
    }
}

impl<F: Fn(&str, &str, Lang) -> Result<Option<Difference>> + Sync> Checker for F {
    fn check(
        &self,
        input: &str,
        output: &str,
        _: Option<&str>,
        call: Call,
    ) -> Result<Option<Difference>> {
        self(input, output, call.lang)
    }
}
