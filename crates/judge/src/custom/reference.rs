//! A user's reference solution, which is usually a brute force.

use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::Instant;

use twotone_text::Result;

use super::helper::{Helper, LIMITS, REJECTS};
use super::pacing::Pacing;
use crate::program::Ending;
use crate::{Effort, Opinion};

pub(super) struct Reference {
    helper: Helper,
    began: Instant,
    pacing: Mutex<Pacing>,
    has_rejected: AtomicBool,
}

impl Reference {
    pub(super) fn new(helper: Helper) -> Self {
        let (pacing, has_rejected) = Default::default();
        Self { helper, began: Instant::now(), pacing, has_rejected }
    }

    pub(super) fn answer(&self, input: &str, effort: Effort) -> Result<Opinion> {
        let patience = match effort {
            Effort::Screen if !self.has_rejected.load(Relaxed) => None,
            Effort::Screen | Effort::Glance => {
                self.pacing().patience(input.len(), self.began.elapsed())
            }
            Effort::Steady => Some(self.pacing().steady_patience()),
            Effort::Thorough => Some(LIMITS.time),
        };
        let Some(patience) = patience else { return Ok(self.no_answer()) };
        let run = self.helper.run(input, &[], effort, Some(patience))?;
        let finished = matches!(run.ending, Ending::Exited(_));
        self.pacing().record(input.len(), if finished { run.cpu } else { patience }, finished);
        match run.ending {
            Ending::Exited(0) => {
                Ok(Opinion::Answer(String::from_utf8_lossy(&run.stdout).into_owned()))
            }
            Ending::Exited(REJECTS) => {
                self.has_rejected.store(true, Relaxed);
                Ok(Opinion::Rejected(self.helper.rejection(&run)))
            }
            // A brute force is as likely to outgrow the memory as the time.
            Ending::TimeLimit | Ending::MemoryLimit => Ok(self.no_answer()),
            _ => Err(self.helper.failure(&run, Some(input)).with_help(format!(
                "if the problem never gives such an input, say so in the format, or exit with \
                 {REJECTS}"
            ))),
        }
    }

    fn no_answer(&self) -> Opinion {
        if self.has_rejected.load(Relaxed) { Opinion::Doubtful } else { Opinion::Unanswered }
    }

    fn pacing(&self) -> MutexGuard<'_, Pacing> {
        self.pacing.lock().unwrap_or_else(PoisonError::into_inner)
    }
}
