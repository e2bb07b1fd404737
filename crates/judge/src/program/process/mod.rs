//! Starts, watches and ends processes.
//!
//! ```text
//! twotone ── launcher ── program                  a cold worker
//!         └─ launcher ── fork server ── program   a warm worker
//! ```
//!
//! The launcher is this executable, started again. It is there for two reasons. A process
//! inherits the peak memory of its parent, so the parent must be small. And someone must clean up
//! when twotone is killed: the launcher holds a socket, the lifeline, and once that closes it ends
//! all its descendants and removes its scratch folder.
//!
//! That is also the only way in which a run is ever stopped. A worker whose program broke a limit
//! or left a process behind is dropped, and the next run gets a new one.

mod family;
mod launcher;
mod protocol;
mod scratch;
mod streams;
mod watch;
mod worker;

pub(super) use launcher::serve;
pub(super) use worker::{Mode, Setup, Worker};
