//! Starts, watches and ends processes on Linux and macOS.
//!
//! ```text
//! twotone ── launcher ── program                  a cold worker
//!         └─ launcher ── fork server ── program   a warm worker
//!         └─ launcher ── resident server          a warm worker for Java or JavaScript
//! ```
//!
//! The launcher is this executable, started again. It is there for two reasons. A process
//! inherits the peak memory of its parent, so the parent must be small. And someone must clean up
//! when twotone is killed: the launcher holds a socket, the lifeline, and once that closes it ends
//! all its descendants and removes its scratch folder.
//!
//! That is also the only way in which a run is ever stopped. A worker whose program broke a limit
//! or left a process behind is dropped, and the next run gets a new one.

mod conventions;
mod launcher;
mod monitor;
mod process_tree;
mod protocol;
mod resident;
mod scratch;
mod signals;
mod streams;
mod sys;
mod worker;

pub use conventions::*;
pub use launcher::serve_if_launcher;
pub(crate) use scratch::Scratch;
pub use scratch::make_executable;
pub use signals::{exit_on_ctrl_c, raise_on_signals};
pub use sys::{CAN_LINK_STATICALLY, MAX_STACK_MB, can_confine, shared_paths, stack_link_flag};
pub(crate) use worker::Worker;
pub use worker::{TempFolder, set_launcher};
