//! [`Program`] on systems where none can be run.

use std::convert::Infallible;

use twotone_text::{Error, Result};

use super::{BuildError, Interrupt, Limits, Request, Run, Spec};

/// A program that is ready to run. On this system there is no such thing.
pub struct Program(Infallible);

#[expect(missing_docs, reason = "without a value, the methods cannot be called")]
impl Program {
    /// Says that this system cannot run programs.
    pub fn build(_: &Spec, _: Limits, _: &Interrupt) -> Result<Self, BuildError> {
        let error = Error::new("twotone runs programs only on Linux and macOS");
        Err(error.with_help("on Windows, use WSL: `wsl --install` sets it up").into())
    }

    pub fn language(&self) -> &'static str {
        match self.0 {}
    }

    pub fn limits(&self) -> Limits {
        match self.0 {}
    }

    pub fn can_start_warm(&self) -> bool {
        match self.0 {}
    }

    pub fn run(&self, _: &Request<'_>) -> Result<Run> {
        match self.0 {}
    }
}
