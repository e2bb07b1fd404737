//! The time limit and the progress bar of work that may run long.

use std::ops::ControlFlow;
use std::time::{Duration, Instant};

use serde::Serialize;
use twotone_grid::puzzle::Progress;
use twotone_run::ErrorJson;
use twotone_text::{Error, Lang, Result, message, say, thousands};

use crate::arguments::parse_seconds;
use crate::console::Console;
use crate::progress::ProgressBar;
use crate::status::Status;

/// Work that ends sooner than this shows no bar.
const QUIET: Duration = Duration::from_millis(300);

#[derive(Debug, clap::Args)]
pub(super) struct TimeLimit {
    /// Give up on a puzzle after this long, and say "unknown"
    #[arg(value_name = "SECONDS", default_value = "60", value_parser = parse_seconds)]
    #[arg(long = "time-limit")]
    duration: Duration,
}

#[derive(Serialize)]
struct Results<T> {
    puzzles: Vec<T>,
    #[serde(skip_serializing_if = "Option::is_none")]
    error: Option<ErrorJson>,
}

impl TimeLimit {
    /// A callback for one puzzle's work. Its bar goes when it is dropped.
    pub(super) fn start(&self, lang: Lang) -> impl FnMut(Progress) -> ControlFlow<()> {
        let (began, mut progress) = (Instant::now(), None);
        move |Progress { solutions, fraction, .. }| {
            let elapsed = began.elapsed();
            if elapsed > QUIET {
                let done = elapsed.div_duration_f64(self.duration).max(fraction.unwrap_or(0.0));
                progress.get_or_insert_with(ProgressBar::new).show(Some(done), || match thousands(
                    solutions,
                ) {
                    count if solutions > 1 => {
                        say!(lang, "{count} solutions so far", "지금까지 찾은 해 {count}개")
                    }
                    _ => say!(lang, "searching", "찾는 중"),
                });
            }
            if elapsed < self.duration { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
        }
    }

    pub(super) fn ran_out(&self) -> Error {
        let seconds = self.duration.as_secs_f64();
        Error::new(message!(
            "the answer is unknown: the time limit of {seconds} s ran out",
            "답을 알 수 없습니다. 제한 시간 {seconds}초가 지났습니다"
        ))
        .with_help(message!(
            "give it longer with --time-limit",
            "--time-limit으로 시간을 더 주세요"
        ))
    }

    /// Ends a command over many puzzles, of which the worst had this status. Running out of time
    /// is an error, but the results for the other puzzles stand beside it.
    pub(super) fn conclude(
        &self,
        worst: Status,
        puzzles: Vec<impl Serialize>,
        console: &Console,
    ) -> Result<Status> {
        let error = (worst == Status::Unable).then(|| self.ran_out());
        if let Some(error) = &error {
            console.draw_on_stderr(|screen| screen.error("error", error));
        }
        console
            .json(&Results { puzzles, error: error.as_ref().map(ErrorJson::from) })
            .map(|()| worst)
    }
}
