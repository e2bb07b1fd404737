//! Runs two programs with each one's output joined to the other's input.

use std::io;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::{Arc, Mutex, OnceLock};
use std::thread::{self, ScopedJoinHandle};
use std::time::{Duration, Instant};

use twotone_text::Result;

use crate::link::{Link, Shared};
use crate::relay::Relay;
use crate::transcript::Transcript;
use crate::{Ending, Pool, Request, Run, Side, Turn};

/// If for so long neither side has run or spoken, each is likely to be waiting for the other.
const SILENCE_TIMEOUT: Duration = Duration::from_millis(1_500);

/// How long a partner may sleep at a time.
const PATIENT_SILENCE_TIMEOUT: Duration = Duration::from_secs(5);

/// A partner that is waiting for the program notices the end of its input within this time.
const REACTION_TIME: Duration = Duration::from_secs(1);

/// Activity in so many samples is more than a sleeper's waking to look at the clock.
const BUSY_SAMPLES: u64 = 10;

pub struct Conversation {
    /// Its output is its part of the transcript.
    pub program: Run,
    pub partner: Run,
    pub program_ended_first: bool,
    /// Whether the partner ended first, and before the program had said anything.
    pub partner_heard_nothing: bool,
    /// Whether the program's time ran out while it waited for a partner that was not listening.
    pub partner_hangs: bool,
    pub transcript: Vec<Turn>,
}

/// What the partner did when its input was closed after a silence. Nothing else that every system
/// has tells a process that reads from one that sleeps.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Reaction {
    /// It refused the program and said nothing more, so it was the program's turn.
    Refused,
    /// It spoke, accepted or got busy, as one also would whose sleep happened to end then.
    Stirred,
    None,
}

/// Both start cold. If the partner ends in any other way than with the exit code `accepts`, the
/// program is stopped.
///
/// One side sees the end of its input only after the other's ending has been recorded, so a failure
/// is never taken for the cause of the one that caused it.
///
/// A conversation that falls silent is held again with more patience, unless it was plainly the
/// program's turn.
pub fn converse(
    program: (&Pool, &Request<'_>),
    partner: (&Pool, &Request<'_>),
    accepts: i32,
) -> Result<Conversation> {
    let first = match attempt(program, partner, accepts, SILENCE_TIMEOUT)? {
        (talk, None | Some(Reaction::Refused)) => return Ok(talk),
        (_, Some(reaction)) => reaction,
    };
    let (talk, second) = attempt(program, partner, accepts, PATIENT_SILENCE_TIMEOUT)?;
    let partner_hangs = match second {
        None | Some(Reaction::Refused) => false,
        Some(second) => [first, second].contains(&Reaction::None),
    };
    Ok(Conversation { partner_hangs, ..talk })
}

/// There is a reaction if the conversation fell silent.
fn attempt(
    program: (&Pool, &Request<'_>),
    partner: (&Pool, &Request<'_>),
    accepts: i32,
    silence_timeout: Duration,
) -> Result<(Conversation, Option<Reaction>)> {
    let (shared, first, transcript) =
        (Arc::<Shared>::default(), OnceLock::new(), Mutex::<Transcript>::default());
    let link = |silence_timeout| -> io::Result<_> {
        let ((input, to_it), (from_it, output)) = (io::pipe()?, io::pipe()?);
        Ok((Link { input, output, shared: shared.clone(), silence_timeout }, to_it, from_it))
    };
    let (program_link, to_program, from_program) = link(Some(silence_timeout))?;
    let (partner_link, to_partner, from_partner) = link(None)?;
    let [ours, theirs] =
        [Side::Program, Side::Interactor].map(|it| Relay::new(it, &transcript, &shared));
    let (mut partner_heard_nothing, mut before_closing) = (false, (0, 0));
    let (program, partner) = thread::scope(|scope| {
        ours.start(scope, from_program, to_partner);
        theirs.start(scope, from_partner, to_program);
        let partner = scope.spawn(|| {
            partner.0.run_linked(partner.1, partner_link, |ending| {
                if first.set(Side::Interactor).is_ok() {
                    partner_heard_nothing = ours.bytes_said() == 0;
                    shared.must_stop.store(ending != Some(Ending::Exited(accepts)), Relaxed);
                }
            })
        });
        let mut has_failed = false;
        let program = program.0.run_linked(program.1, program_link, |ending| {
            has_failed = first.set(Side::Program).is_ok() && ending != Some(Ending::Exited(0));
            if has_failed && shared.fell_silent.load(Relaxed) {
                transcript.lock().unwrap().close();
            }
            before_closing = (theirs.bytes_said(), shared.activity.load(Relaxed));
        });
        if has_failed {
            if shared.fell_silent.load(Relaxed) {
                await_reaction(&partner);
            }
            // The partner's own verdict on a program that has failed would count for nothing.
            shared.must_stop.store(true, Relaxed);
        }
        (program, partner.join().expect("a run does not panic"))
    });
    let (program, partner) = (program?, partner?);
    let program_ended_first = first.get() == Some(&Side::Program);

    let has_spoken = theirs.bytes_said() > before_closing.0;
    let got_busy = shared.activity.load(Relaxed) > before_closing.1 + BUSY_SAMPLES;
    let reaction = match partner.ending {
        Ending::Interrupted if !has_spoken && !got_busy => Reaction::None,
        Ending::Exited(code) if code != accepts && !has_spoken => Reaction::Refused,
        _ => Reaction::Stirred,
    };
    let fell_silent = program_ended_first && shared.fell_silent.load(Relaxed);
    let transcript = transcript.into_inner().unwrap();
    let talk = Conversation {
        program: Run { stdout: transcript.said_by(Side::Program), ..program },
        partner,
        program_ended_first,
        partner_heard_nothing,
        partner_hangs: false,
        transcript: transcript.into_turns(),
    };
    Ok((talk, fell_silent.then_some(reaction)))
}

fn await_reaction<T>(partner: &ScopedJoinHandle<'_, T>) {
    let began = Instant::now();
    while !partner.is_finished() && began.elapsed() < REACTION_TIME {
        thread::sleep(Duration::from_millis(5));
    }
}
