//! What the signals that end a command do to twotone itself.

use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, LazyLock};

use signal_hook::consts::{SIGALRM, SIGHUP, SIGINT, SIGQUIT, SIGTERM, SIGUSR1, SIGUSR2};
use signal_hook::flag;
use twotone_text::Result;

use super::sys;
use crate::Interrupt;

/// The signals that people send, and that would end a process before it has cleaned up.
pub(super) const FATAL: [i32; 7] = [SIGINT, SIGTERM, SIGHUP, SIGQUIT, SIGALRM, SIGUSR1, SIGUSR2];

static EXITS_AT_ONCE: LazyLock<Arc<AtomicBool>> = LazyLock::new(|| Arc::new(true.into()));

/// Makes Ctrl-C exit with `code` at once, until [`raise_on_signals`] is called.
pub fn exit_on_ctrl_c(code: u8) {
    if !sys::is_ignored(SIGINT) {
        // If this fails, Ctrl-C still ends the process, only by the signal itself.
        let _ = flag::register_conditional_shutdown(SIGINT, code.into(), EXITS_AT_ONCE.clone());
    }
}

/// Makes each fatal signal raise `interrupt` instead, unless it is ignored, as under `nohup`.
pub fn raise_on_signals(interrupt: &Interrupt) -> Result<()> {
    for signal in FATAL.into_iter().filter(|&signal| !sys::is_ignored(signal)) {
        flag::register(signal, interrupt.flag.clone())?;
    }
    EXITS_AT_ONCE.store(false, Ordering::SeqCst);
    Ok(())
}
