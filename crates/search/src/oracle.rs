//! Says what a program should print: asks the validators and the reference, and remembers.

use std::collections::HashMap;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::Relaxed};
use std::sync::{Arc, Mutex};
use std::time::Duration;

use twotone_exec::Start;
use twotone_problem::{Call, Judging, Problem, Reply, Text};
use twotone_text::{Message, Result};

use crate::budget::reference::CONFIRMING_WAIT;
use crate::helpers::Helpers;
use crate::pacing::Pacing;
use crate::{Clock, fingerprint};

/// Answers are remembered up to this total size. The last quarter is kept for short ones.
const CACHE_BYTES: usize = 48 << 20;
const SHORT_ANSWER_BYTES: usize = 4 << 10;

/// How long the reference may take over an answer.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Wait {
    /// Only the input's validity is wanted, so a reference that has rejected none is not asked.
    ForValidity,
    /// One case of thousands: a slow reference is cut short, or not asked.
    Short,
    /// A case that went unanswered and then took the program this long: about twice that.
    TwiceProgram(Duration),
    /// A case at the limits that was cut short: one more try, unless that is hopeless.
    AtLimits,
    /// The input is lost without its answer, as a stored test or a step in shrinking is.
    Long,
    /// It will be reported: fresh processes, and the longest wait.
    Confirming,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Expected {
    Answer(Arc<str>),
    /// The input breaks a promise that the format cannot state, for this reason.
    Rejected(Message),
    /// The input is valid, but there is no reference, or it is too slow for this.
    Unknown,
    /// The reference is too slow for this input and has rejected others, so it may be invalid.
    ValidityUnknown,
}

pub(crate) struct Oracle {
    pub(crate) clock: Clock,
    pacing: Mutex<Pacing>,
    has_rejected: AtomicBool,
    /// The answers that stand in for the reference's.
    stored: Mutex<HashMap<u128, Text>>,
    /// Each with how the helpers that said so were started.
    cache: Mutex<HashMap<u128, (Expected, Start)>>,
    cached_bytes: AtomicUsize,
}

impl Oracle {
    pub(crate) fn new(problem: &Problem) -> Self {
        let pacing = Pacing::new(problem.references_are_accepted).into();
        let (has_rejected, stored, cache, cached_bytes) = Default::default();
        Self { clock: Clock::real(), pacing, has_rejected, stored, cache, cached_bytes }
    }

    pub(crate) fn store(&self, input: &str, answer: Text) {
        self.stored.lock().unwrap().insert(fingerprint(input), answer);
    }

    pub(crate) fn has_stored(&self, input: &str) -> bool {
        self.stored.lock().unwrap().contains_key(&fingerprint(input))
    }

    /// Remembers what is known, however large it is and even if that is nothing.
    pub(crate) fn keep(&self, input: &str, expected: Expected) {
        self.cache.lock().unwrap().entry(fingerprint(input)).or_insert((expected, Start::Warm));
    }

    /// From now on the input counts as invalid.
    pub(crate) fn reject(&self, input: &str, reason: Message) {
        self.cache
            .lock()
            .unwrap()
            .insert(fingerprint(input), (Expected::Rejected(reason), Start::Cold));
    }

    /// Whether the reference has answered any input but a sample.
    pub(crate) fn has_answered(&self) -> bool {
        self.pacing.lock().unwrap().has_finished()
    }

    pub(crate) fn expected(
        &self,
        helpers: &Helpers<'_>,
        input: &str,
        wait: Wait,
        call: Call,
    ) -> Result<Expected> {
        let key = fingerprint(input);
        let stored = self.stored.lock().unwrap().get(&key).cloned();
        if let Some(answer) = stored {
            return Ok(Expected::Answer(answer.read()?.into()));
        }
        if let Some((known, start)) = self.cache.lock().unwrap().get(&key)
            && (*start == Start::Cold || call.start == Start::Warm)
        {
            return Ok(known.clone());
        }
        let expected = self.ask(helpers, input, wait, call)?;
        let bytes = match &expected {
            Expected::Answer(answer) => answer.len(),
            Expected::Rejected(reason) => reason.len(),
            Expected::Unknown | Expected::ValidityUnknown => return Ok(expected),
        };
        let room = if bytes <= SHORT_ANSWER_BYTES { CACHE_BYTES } else { CACHE_BYTES / 4 * 3 };
        let fits = |used| Some(used + bytes + 4 * size_of::<Expected>()).filter(|&it| it <= room);
        if self.cached_bytes.fetch_update(Relaxed, Relaxed, fits).is_ok() {
            self.cache.lock().unwrap().insert(key, (expected.clone(), call.start));
        }
        Ok(expected)
    }

    fn ask(&self, helpers: &Helpers<'_>, input: &str, wait: Wait, call: Call) -> Result<Expected> {
        let is_validated = matches!(wait, Wait::TwiceProgram(_));
        if !is_validated && let Some(objection) = helpers.objection(input, call)? {
            return Ok(Expected::Rejected(objection));
        }
        // An interactor judges by itself, and needs the reference only to bear a failure out.
        if matches!(helpers.problem.judging, Judging::Interactor(_, None))
            && wait != Wait::Confirming
        {
            return Ok(Expected::Unknown);
        }
        let Some(timeout) = self.timeout(input, wait) else { return Ok(self.no_answer()) };
        let Some(reply) = helpers.answer(input, Call { time: Some(timeout), ..call })? else {
            return Ok(Expected::Unknown);
        };
        Ok(match reply {
            Reply::Answer(answer, cpu) => {
                self.pacing.lock().unwrap().record(input.len(), cpu, true);
                Expected::Answer(answer.into())
            }
            Reply::Rejected(reason) => {
                self.has_rejected.store(true, Relaxed);
                Expected::Rejected(reason)
            }
            Reply::TooSlow => {
                tracing::debug!(bytes = input.len(), ?timeout, "the reference was too slow");
                let mut pacing = self.pacing.lock().unwrap();
                pacing.record(input.len(), timeout, false);
                if let Wait::TwiceProgram(_) = wait {
                    pacing.record_lag(input.len());
                }
                self.no_answer()
            }
        })
    }

    /// How long to wait for the reference. `None` says not to ask it.
    fn timeout(&self, input: &str, wait: Wait) -> Option<Duration> {
        let pacing = self.pacing.lock().unwrap();
        match wait {
            Wait::ForValidity if !self.has_rejected.load(Relaxed) => None,
            Wait::ForValidity | Wait::Short => pacing.timeout(input.len(), self.clock.now()),
            Wait::TwiceProgram(cpu) => pacing.matched_timeout(input.len(), cpu),
            Wait::AtLimits => pacing.recheck_timeout(input.len()),
            Wait::Long => Some(pacing.long_timeout()),
            Wait::Confirming => Some(CONFIRMING_WAIT),
        }
    }

    fn no_answer(&self) -> Expected {
        if self.has_rejected.load(Relaxed) { Expected::ValidityUnknown } else { Expected::Unknown }
    }
}
