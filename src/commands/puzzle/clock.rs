//! The time limit and the progress bar of work that may run long.

use std::ops::ControlFlow;
use std::time::{Duration, Instant};

use serde_json::Value;
use twotone_grid::puzzle::Progress;
use twotone_text::{Error, Lang, Result, say, thousands};

use crate::Status;
use crate::commands::parse_seconds;
use crate::console::{Console, error_json};
use crate::meter::Meter;

/// Work that ends sooner than this shows no bar.
const QUIET: Duration = Duration::from_millis(300);

#[derive(Debug, clap::Args)]
pub(super) struct Clock {
    /// Give up on a puzzle after this long, and say "unknown"
    #[arg(long, value_name = "SECONDS", default_value = "60", value_parser = parse_seconds)]
    time_limit: Duration,
}

impl Clock {
    /// A callback for one puzzle's work. Its bar goes when it is dropped.
    pub(super) fn start(&self, lang: Lang) -> impl FnMut(Progress) -> ControlFlow<()> {
        let (began, mut meter) = (Instant::now(), None);
        move |Progress { solutions, fraction, .. }| {
            let elapsed = began.elapsed();
            if elapsed > QUIET {
                let done = elapsed.div_duration_f64(self.time_limit).max(fraction.unwrap_or(0.0));
                meter.get_or_insert_with(Meter::new).show(Some(done), || {
                    match thousands(solutions) {
                        count if solutions > 1 => {
                            say!(lang, "{count} solutions so far", "지금까지 찾은 해 {count}개")
                        }
                        _ => say!(lang, "searching", "찾는 중"),
                    }
                });
            }
            if elapsed < self.time_limit {
                ControlFlow::Continue(())
            } else {
                ControlFlow::Break(())
            }
        }
    }

    pub(super) fn ran_out(&self) -> Error {
        let seconds = self.time_limit.as_secs_f64();
        Error::new(format!("the answer is unknown: the time limit of {seconds} s ran out"))
            .with_help("give it longer with --time-limit")
    }

    /// Ends a command over many puzzles, of which the worst had this status. Running out of time
    /// is an error, but the results for the other puzzles stand beside it.
    pub(super) fn conclude(
        &self,
        worst: Status,
        puzzles: Vec<Value>,
        console: &Console,
    ) -> Result<Status> {
        let mut report = Value::from_iter([("puzzles", puzzles)]);
        if worst == Status::Unable {
            report["error"] = error_json(&self.ran_out());
            console.aside(|screen| screen.error("error", &self.ran_out()));
        }
        console.data(|| report).map(|()| worst)
    }
}
