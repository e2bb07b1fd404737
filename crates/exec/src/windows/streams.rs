//! The three standard streams of a run.

use std::fs::File;
use std::io::{self, PipeReader, Read, Seek, Write};
use std::path::Path;
use std::process::Command;

use twotone_text::decode;

use crate::output::{OutputCap, trim_errors};

/// Input and output are regular files, as on a judge. All of a worker's runs share them.
pub(super) struct Streams {
    input: File,
    output: File,
    output_cap: u64,
}

impl Streams {
    pub(super) fn new(folder: &Path, OutputCap(output_cap): OutputCap) -> io::Result<Self> {
        Ok(Self {
            input: tempfile::tempfile_in(folder)?,
            output: tempfile::tempfile_in(folder)?,
            output_cap,
        })
    }

    /// Gives `command` this input, and an empty output.
    pub(super) fn attach(&self, command: &mut Command, input: &[u8]) -> io::Result<()> {
        command.stdin(refill(&self.input, input)?).stdout(refill(&self.output, &[])?);
        Ok(())
    }

    pub(super) fn output_overflows(&self) -> io::Result<bool> {
        Ok(self.output.metadata()?.len() > self.output_cap)
    }

    /// The output, up to the cap.
    pub(super) fn read_output(&self) -> io::Result<Vec<u8>> {
        let mut output = Vec::new();
        (&self.output).rewind()?;
        (&self.output).take(self.output_cap).read_to_end(&mut output)?;
        Ok(output)
    }
}

fn refill(mut file: &File, contents: &[u8]) -> io::Result<File> {
    file.rewind()?;
    file.write_all(contents)?;
    file.set_len(contents.len() as u64)?;
    file.rewind()?;
    file.try_clone()
}

/// Reads standard error until every process has closed it, and keeps `max_kept` bytes.
pub(super) fn read_errors(pipe: &PipeReader, max_kept: usize) -> Vec<u8> {
    let mut errors = Vec::new();
    while let Ok(1..) = pipe.take(1 << 20).read_to_end(&mut errors) {
        trim_errors(&mut errors, max_kept);
    }
    errors
}

/// What the program would have printed on a judge: LF line ends, and UTF-8.
///
/// Each line is decoded by itself, since a compiler mixes paths in the legacy code page with lines
/// of the source.
pub(super) fn as_on_a_judge(printed: &[u8]) -> Vec<u8> {
    let mut text = Vec::with_capacity(printed.len());
    for line in printed.split_inclusive(|&byte| byte == b'\n') {
        let (line, end) = line.strip_suffix(b"\r\n").map_or((line, ""), |line| (line, "\n"));
        match str::from_utf8(line) {
            Ok(_) => text.extend(line),
            Err(_) => text.extend(decode(line).as_bytes()),
        }
        text.extend(end.as_bytes());
    }
    text
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn lines_end_in_lf_and_each_is_decoded_by_itself() {
        let printed = [b"\xc7\xd1.c: \r\n", "글\r\n1\r2\n3".as_bytes()].concat();
        assert_eq!(as_on_a_judge(&printed), "한.c: \n글\n1\r2\n3".as_bytes());
    }
}
