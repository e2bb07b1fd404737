//! One run: what goes in, and what comes out.

use std::fmt;
use std::time::Duration;

use twotone_text::message;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Start {
    /// By a server that has loaded the program but not begun it. Where there is no such server,
    /// the start is cold.
    Warm,
    /// Executed afresh, as a judge would do it.
    #[default]
    Cold,
}

#[derive(Clone, Copy, Debug, Default)]
pub struct Request<'a> {
    /// Standard input, which the program sees as a regular file.
    pub input: &'a [u8],
    pub arguments: &'a [Argument<'a>],
    pub start: Start,
    /// A limit on CPU time in place of the program's own. The wall-clock backstop follows it.
    pub time: Option<Duration>,
}

#[derive(Clone, Copy, Debug)]
pub enum Argument<'a> {
    Word(&'a str),
    /// The path of a scratch file that holds these bytes.
    File(&'a [u8]),
    /// The path of the empty working folder. What the program writes to the file `log` there is
    /// added to its standard error.
    Folder {
        log: &'a str,
    },
}

#[derive(Clone, Debug)]
pub struct Run {
    pub ending: Ending,
    /// Its standard output, up to the cap.
    pub stdout: Vec<u8>,
    pub stderr: Vec<u8>,
    /// User and system time, over all threads.
    pub cpu: Duration,
    pub peak_memory_kb: u64,
}

/// How a run ended. A broken limit outranks the exit code or signal that came with it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Ending {
    Exited(i32),
    Signalled(i32),
    /// It computed or slept for too long.
    TimeLimit,
    /// It held too much memory, or its runtime ran out of heap.
    MemoryLimit,
    OutputLimit,
    /// The [`Interrupt`](crate::Interrupt) was raised. This says nothing about the program.
    Interrupted,
}

/// Completes a sentence whose subject is the program.
impl fmt::Display for Ending {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self::Exited(code) => {
                message!("exited with code {code}", "종료 코드 {code}(으)로 끝났습니다").fmt(out)
            }
            Self::Signalled(signal) => {
                message!("was killed by {}", "{}에 의해 종료되었습니다", signal_name(signal))
                    .fmt(out)
            }
            Self::TimeLimit => message!("ran out of time", "시간을 초과했습니다").fmt(out),
            Self::MemoryLimit => message!("ran out of memory", "메모리를 초과했습니다").fmt(out),
            Self::OutputLimit => message!("printed too much", "너무 많이 출력했습니다").fmt(out),
            Self::Interrupted => message!("was interrupted", "중단되었습니다").fmt(out),
        }
    }
}

/// The usual name of a signal.
///
/// ```
/// use twotone_exec::signal_name;
///
/// assert_eq!([signal_name(11), signal_name(200)], ["SIGSEGV", "signal 200"]);
/// ```
pub fn signal_name(signal: i32) -> String {
    signal_hook::low_level::signal_name(signal)
        .map_or_else(|| message!("signal {signal}", "시그널 {signal}").into(), String::from)
}
