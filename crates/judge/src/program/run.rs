//! One run: what goes in, and what comes out.

use std::time::Duration;

/// How a run's process comes to be.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Start {
    /// Forked from a server that has loaded the program but not begun it. Where there is no
    /// such server, the start is cold.
    Warm,
    /// Executed afresh, as a judge would do it.
    Cold,
}

/// What to run a program on.
#[derive(Clone, Copy, Debug)]
pub struct Request<'a> {
    /// Standard input, which the program sees as a regular file.
    pub input: &'a [u8],
    /// What follows the program's name on its command line.
    pub arguments: &'a [Argument<'a>],
    /// How to start the process.
    pub start: Start,
    /// A limit on CPU time in place of the program's own. The wall-clock backstop follows it.
    pub time: Option<Duration>,
}

/// One word of a command line.
#[derive(Clone, Copy, Debug)]
pub enum Argument<'a> {
    /// The word as it stands.
    Word(&'a str),
    /// The path of a scratch file that holds these bytes.
    File(&'a [u8]),
}

/// What a program did.
#[derive(Clone, Debug)]
pub struct Run {
    /// How it ended.
    pub ending: Ending,
    /// Its standard output, up to the cap of 64 MiB.
    pub stdout: Vec<u8>,
    /// The last few kilobytes of its standard error.
    pub stderr: Vec<u8>,
    /// User and system time, over all threads.
    pub cpu: Duration,
    /// Its peak resident size.
    pub peak_memory_kb: u64,
}

/// How a run ended. A broken limit outranks the exit code or signal that came with it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Ending {
    /// By itself, with this code.
    Exited(i32),
    /// By this signal.
    Signalled(i32),
    /// It computed or slept for too long.
    TimeLimit,
    /// It held too much memory, or its runtime ran out of heap.
    MemoryLimit,
    /// It printed more than the cap.
    OutputLimit,
    /// The [`Interrupt`](super::Interrupt) was raised. This says nothing about the program.
    Interrupted,
}

/// The usual name of a signal.
///
/// ```
/// use twotone_judge::program::signal_name;
///
/// assert_eq!([signal_name(11), signal_name(200)], ["SIGSEGV", "signal 200"]);
/// ```
pub fn signal_name(signal: i32) -> String {
    signal_hook::low_level::signal_name(signal)
        .map_or_else(|| format!("signal {signal}"), String::from)
}
