//! The three standard streams, which all of a worker's runs share.

use std::fs::File;
use std::io::{self, PipeReader, Read, Seek};
use std::os::fd::{AsFd, BorrowedFd};
use std::os::unix::fs::FileExt;
use std::process::Command;

use rustix::fs::{OFlags, fcntl_setfl};

use super::sys;
use crate::Invocation;
use crate::output::trim_errors;

/// Input and output are regular files, as on a judge: programs measure and map the one, and Node
/// drops what is still queued for a pipe when it exits. Standard error is a pipe, so that any
/// amount of it takes no room.
pub(super) struct Streams {
    input: File,
    output: File,
    output_cap: u64,
    errors: PipeReader,
    kept_errors: Vec<u8>,
    max_kept: usize,
}

impl Streams {
    /// Opens the streams and gives them to `command`.
    pub(super) fn attach(command: &mut Command, invocation: &Invocation) -> io::Result<Self> {
        let (output_cap, max_kept) = (invocation.output_cap.0, invocation.stderr_bytes);
        let (input, output) = (sys::anonymous_file()?, sys::anonymous_file()?);
        let (errors, errors_writer) = io::pipe()?;
        fcntl_setfl(&output, OFlags::APPEND)?;
        fcntl_setfl(&errors, OFlags::NONBLOCK)?;
        command.stdin(input.try_clone()?).stdout(output.try_clone()?).stderr(errors_writer);
        Ok(Self { input, output, output_cap, errors, kept_errors: Vec::new(), max_kept })
    }

    pub(super) fn set_input(&mut self, input: &[u8]) -> io::Result<()> {
        self.input.write_all_at(input, 0)?;
        self.input.set_len(input.len() as u64)?;
        self.input.rewind()
    }

    pub(super) fn output_overflows(&self) -> io::Result<bool> {
        Ok(self.output.metadata()?.len() > self.output_cap)
    }

    /// Empties the output. Returns it up to the cap, and whether there was more.
    pub(super) fn take_output(&mut self) -> io::Result<(Vec<u8>, bool)> {
        let length = self.output.metadata()?.len();
        let mut output = vec![0; length.min(self.output_cap) as usize];
        self.output.read_exact_at(&mut output, 0)?;
        self.output.set_len(0)?;
        Ok((output, length > self.output_cap))
    }

    /// Readable when [`Self::drain_errors`] has work to do.
    pub(super) fn errors(&self) -> BorrowedFd<'_> {
        self.errors.as_fd()
    }

    /// Reads what waits in the pipe, but not for ever if a program keeps filling it.
    pub(super) fn drain_errors(&mut self) {
        const LARGEST_PIPE: u64 = 1 << 20;

        // This ends in `WouldBlock`, and keeps what was read until then.
        let _ = (&self.errors).take(LARGEST_PIPE).read_to_end(&mut self.kept_errors);
        trim_errors(&mut self.kept_errors, self.max_kept);
    }

    pub(super) fn take_errors(&mut self) -> Vec<u8> {
        let mut errors = std::mem::take(&mut self.kept_errors);
        errors.shrink_to_fit();
        errors
    }
}
