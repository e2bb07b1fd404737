//! Carries what one side of a conversation says to the other.

use std::io::{PipeReader, PipeWriter, Read, Write};
use std::sync::atomic::Ordering::Relaxed;
use std::sync::{Condvar, Mutex};
use std::thread::Scope;

use crate::link::Shared;
use crate::transcript::Transcript;
use crate::{Side, os};

/// How much a side may say while the other does not read. Kattis's pipes hold as much.
const BUFFER_BYTES: usize = 1 << 20;

pub(crate) struct Relay<'a> {
    speaker: Side,
    transcript: &'a Mutex<Transcript>,
    shared: &'a Shared,
    queue: Mutex<Queue>,
    has_changed: Condvar,
}

#[derive(Default)]
struct Queue {
    waiting: Vec<u8>,
    bytes_said: usize,
    has_ended: bool,
}

impl<'a> Relay<'a> {
    pub(crate) fn new(
        speaker: Side,
        transcript: &'a Mutex<Transcript>,
        shared: &'a Shared,
    ) -> Self {
        Self { speaker, transcript, shared, queue: Mutex::default(), has_changed: Condvar::new() }
    }

    /// Goes on until `from` is closed, and then closes `to`.
    pub(crate) fn start<'s>(&'s self, scope: &'s Scope<'s, '_>, from: PipeReader, to: PipeWriter) {
        scope.spawn(|| self.listen(from));
        scope.spawn(|| self.deliver(to));
    }

    pub(crate) fn bytes_said(&self) -> usize {
        self.queue.lock().unwrap().bytes_said
    }

    fn listen(&self, mut from: PipeReader) {
        let mut buffer = vec![0; 16 << 10];
        while let Ok(length @ 1..) = from.read(&mut buffer) {
            self.shared.activity.fetch_add(1, Relaxed);
            let mut said = buffer[..length].to_vec();
            // On a judge, neither side would see one.
            said.retain(|&byte| !(os::PRINTS_CRLF && byte == b'\r'));
            self.transcript.lock().unwrap().add(self.speaker, &said);
            let is_full = |queue: &mut Queue| queue.waiting.len() >= BUFFER_BYTES;
            let mut queue =
                self.has_changed.wait_while(self.queue.lock().unwrap(), is_full).unwrap();
            queue.bytes_said += length;
            queue.waiting.extend(said);
            drop(queue);
            self.has_changed.notify_one();
        }
        self.queue.lock().unwrap().has_ended = true;
        self.has_changed.notify_one();
    }

    fn deliver(&self, mut to: PipeWriter) {
        let is_idle = |queue: &mut Queue| queue.waiting.is_empty() && !queue.has_ended;
        loop {
            let mut queue =
                self.has_changed.wait_while(self.queue.lock().unwrap(), is_idle).unwrap();
            let said = std::mem::take(&mut queue.waiting);
            drop(queue);
            if said.is_empty() {
                return;
            }
            self.has_changed.notify_one();
            // The listener may have ended, and that must not kill the speaker.
            let _ = to.write_all(&said);
        }
    }
}
