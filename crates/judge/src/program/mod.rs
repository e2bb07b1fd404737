//! Builds a program, and runs it under limits, thousands of times a second.
//!
//! [`Program::build`] turns a source file into a command line, with the help of a cache.
//! [`Program::run`] hands that command line to an idle worker: a scratch folder and a small
//! process that starts the program afresh for each case, or forks it from a server that has
//! already loaded it.

mod interrupt;
mod run;
mod spec;

#[cfg(any(target_os = "linux", target_os = "macos"))]
mod build;
#[cfg(any(target_os = "linux", target_os = "macos"))]
mod os;
#[cfg(any(target_os = "linux", target_os = "macos"))]
mod process;
#[cfg_attr(not(any(target_os = "linux", target_os = "macos")), path = "unsupported.rs")]
mod runner;

pub use interrupt::Interrupt;
pub use run::{Argument, Ending, Request, Run, Start, signal_name};
pub use runner::Program;
pub use spec::{BuildError, Limits, Spec};
