//! Every run of a program, kept as evidence.

use std::sync::Mutex;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::time::Duration;

use twotone_exec::{Ending, Run, Start};
use twotone_search::Runner;
use twotone_text::Result;

/// The shapes catch every known mistake long before this much has been run.
const MAX_BYTES: usize = 64 << 20;

pub(crate) struct Record {
    pub(crate) input: String,
    /// `None` for a crash.
    pub(crate) output: Option<String>,
    pub(crate) start: Start,
}

/// A [`Runner`] that records what another one does.
pub struct History<'a> {
    runner: &'a dyn Runner,
    pub(crate) records: Mutex<Vec<Record>>,
    bytes: AtomicUsize,
}

impl<'a> History<'a> {
    pub fn new(runner: &'a dyn Runner) -> Self {
        Self { runner, records: Mutex::default(), bytes: 0.into() }
    }

    pub(crate) fn is_complete(&self) -> bool {
        self.bytes.load(Relaxed) <= MAX_BYTES
    }
}

impl Runner for History<'_> {
    fn run_on(&self, input: &str, start: Start) -> Result<Run> {
        self.run_within(input, start, Duration::MAX)
    }

    fn run_within(&self, input: &str, start: Start, time: Duration) -> Result<Run> {
        let run = self.runner.run_within(input, start, time)?;
        let output = match run.ending {
            Ending::Exited(0) => Some(String::from_utf8_lossy(&run.stdout)),
            Ending::Exited(_) | Ending::Signalled(_) => None,
            _ => return Ok(run),
        };
        self.bytes.fetch_add(input.len() + run.stdout.len(), Relaxed);
        if self.is_complete() {
            let record = Record { input: input.into(), output: output.map(String::from), start };
            self.records.lock().unwrap().push(record);
        }
        Ok(run)
    }

    fn has_warm_start(&self) -> bool {
        self.runner.has_warm_start()
    }
}
