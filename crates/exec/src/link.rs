//! What joins one side of a conversation to the other.

use std::io::{PipeReader, PipeWriter};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicU64};
use std::time::Duration;

pub(crate) struct Link {
    pub(crate) input: PipeReader,
    pub(crate) output: PipeWriter,
    pub(crate) shared: Arc<Shared>,
    /// This side is out of time when there has been no activity for so long. In return, shorter
    /// waits hardly count against it, since it may be the other side that sleeps.
    pub(crate) silence_timeout: Option<Duration>,
}

#[derive(Default)]
pub(crate) struct Shared {
    /// Grows whenever either side runs or speaks. To wait for a busy partner is not to sleep.
    pub(crate) activity: AtomicU64,
    /// One side has failed, so the other need not go on.
    pub(crate) must_stop: AtomicBool,
    /// A side has run out of time for want of activity.
    pub(crate) fell_silent: AtomicBool,
}
