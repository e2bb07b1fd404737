//! Runs two programs with each one's output joined to the other's input.

use std::collections::VecDeque;
use std::io::{self, PipeReader, PipeWriter, Read, Write};
use std::sync::atomic::Ordering::Relaxed;
use std::sync::{Arc, Mutex, OnceLock};
use std::thread;
use std::time::Duration;

use serde::Serialize;
use twotone_text::Result;

use crate::link::{Link, Shared};
use crate::{Ending, Pool, Request, Run, os};

/// If for so long neither side has run or spoken, each is waiting for the other.
const SILENCE_TIMEOUT: Duration = Duration::from_millis(1_500);

/// Of a longer transcript, the end is kept.
const MAX_TRANSCRIPT_BYTES: usize = 64 << 10;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Side {
    Program,
    Interactor,
}

/// What one side said before the other spoke.
#[derive(Clone, Debug)]
pub struct Turn {
    pub side: Side,
    pub said: Vec<u8>,
}

pub struct Conversation {
    /// Its output is its part of the transcript.
    pub program: Run,
    pub partner: Run,
    pub program_ended_first: bool,
    pub transcript: Vec<Turn>,
}

/// Both start cold. If the partner ends in any other way than with the exit code `accepts`, the
/// program is stopped.
///
/// One side sees the end of its input only after the other's ending has been recorded, so a failure
/// is never taken for the cause of the one that caused it.
pub fn converse(
    program: (&Pool, &Request<'_>),
    partner: (&Pool, &Request<'_>),
    accepts: i32,
) -> Result<Conversation> {
    let (shared, first) = (Arc::new(Shared::default()), OnceLock::new());
    let link = |silence_timeout| -> io::Result<_> {
        let ((input, to_it), (from_it, output)) = (io::pipe()?, io::pipe()?);
        Ok((Link { input, output, shared: shared.clone(), silence_timeout }, to_it, from_it))
    };
    let (program_link, to_program, from_program) = link(SILENCE_TIMEOUT)?;
    let (partner_link, to_partner, from_partner) = link(Duration::MAX)?;
    let transcript = Mutex::default();
    let (program, partner) = thread::scope(|scope| {
        scope.spawn(|| relay(Side::Program, from_program, to_partner, &transcript, &shared));
        scope.spawn(|| relay(Side::Interactor, from_partner, to_program, &transcript, &shared));
        let partner = scope.spawn(|| {
            partner.0.run_linked(partner.1, partner_link, |ending| {
                let is_first = first.set(Side::Interactor).is_ok();
                shared
                    .must_stop
                    .store(is_first && ending != Some(Ending::Exited(accepts)), Relaxed);
            })
        });
        let program = program.0.run_linked(program.1, program_link, |ending| {
            // The partner's own verdict on a program that has failed would count for nothing.
            if first.set(Side::Program).is_ok() && ending != Some(Ending::Exited(0)) {
                shared.must_stop.store(true, Relaxed);
            }
        });
        (program, partner.join().expect("a run does not panic"))
    });
    let Transcript { turns, .. } = transcript.into_inner().unwrap();
    let said = turns.iter().filter(|turn| turn.side == Side::Program).flat_map(|turn| &turn.said);
    Ok(Conversation {
        program: Run { stdout: said.copied().collect(), ..program? },
        partner: partner?,
        program_ended_first: first.get() == Some(&Side::Program),
        transcript: turns.into(),
    })
}

fn relay(
    side: Side,
    mut from: PipeReader,
    mut to: PipeWriter,
    transcript: &Mutex<Transcript>,
    shared: &Shared,
) {
    let mut buffer = vec![0; 16 << 10];
    while let Ok(length @ 1..) = from.read(&mut buffer) {
        shared.activity.fetch_add(1, Relaxed);
        let mut said = buffer[..length].to_vec();
        // On a judge, neither side would see one.
        said.retain(|&byte| !(os::PRINTS_CRLF && byte == b'\r'));
        transcript.lock().unwrap().add(side, &said);
        // The listener may have ended, and that must not kill the speaker.
        let _ = to.write_all(&said);
    }
}

#[derive(Default)]
struct Transcript {
    turns: VecDeque<Turn>,
    bytes: usize,
}

impl Transcript {
    fn add(&mut self, side: Side, said: &[u8]) {
        match self.turns.back_mut() {
            Some(turn) if turn.side == side && turn.said.len() < MAX_TRANSCRIPT_BYTES / 4 => {
                turn.said.extend(said)
            }
            _ => self.turns.push_back(Turn { side, said: said.into() }),
        }
        self.bytes += said.len();
        while self.bytes > MAX_TRANSCRIPT_BYTES
            && let Some(oldest) = self.turns.pop_front()
        {
            self.bytes -= oldest.said.len();
        }
    }
}
