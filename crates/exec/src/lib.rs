//! Runs a process under limits, thousands of times a second.
//!
//! A [`Pool`] hands each run to an idle worker, which has a scratch folder. It starts the program
//! afresh for each case or, on Unix, forks it from a server that has already loaded it. All
//! that differs between operating systems is in `os`, which has one folder for each.

#[cfg(not(any(target_os = "linux", target_os = "macos", windows)))]
compile_error!("twotone runs on Linux, macOS and Windows");

mod attached;
mod conversation;
mod files;
mod interrupt;
mod invocation;
mod link;
mod meter;
#[cfg_attr(unix, path = "unix/mod.rs")]
#[cfg_attr(windows, path = "windows/mod.rs")]
pub mod os;
mod output;
mod pool;
mod relay;
mod run;
mod transcript;

pub use attached::run_attached;
pub use conversation::{Conversation, converse};
pub use interrupt::Interrupt;
pub use invocation::{Confinement, Invocation, Limits, NamedFiles};
pub use output::OutputCap;
pub use pool::Pool;
pub use run::{Argument, Ending, Request, Run, Start, signal_name};
pub use transcript::{Side, Turn};
