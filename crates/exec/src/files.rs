//! The files that a run is given in its scratch folder, and those that it leaves there.

use std::ffi::OsString;
use std::path::Path;

use twotone_text::Result;

use crate::os::Scratch;
use crate::{Argument, Invocation, NamedFiles, Request};

impl Scratch {
    /// Writes the request's files. Returns its standard input and its arguments.
    pub(crate) fn prepare<'a>(
        &self,
        request: &Request<'a>,
        files: &NamedFiles,
    ) -> Result<(&'a [u8], Vec<OsString>)> {
        let Request { mut input, arguments, .. } = *request;
        if let Some(name) = &files.input {
            self.write(&Path::new("work").join(name), input)?;
            input = if files.has_streams_too { input } else { &[] };
        }
        let to_word = |(position, argument): (usize, &Argument<'_>)| match *argument {
            Argument::Word(word) => Ok(word.into()),
            Argument::Folder { .. } => Ok(self.work().join("").into()),
            Argument::File(contents) => {
                Ok(self.write(format!("argument-{position}.txt").as_ref(), contents)?.into())
            }
        };
        Ok((input, (1..).zip(arguments).map(to_word).collect::<Result<_>>()?))
    }

    /// The start of each log that the request names.
    pub(crate) fn logs(&self, request: &Request<'_>, max_bytes: usize) -> Vec<u8> {
        let logs = request.arguments.iter().filter_map(|argument| match argument {
            Argument::Folder { log } => self.read(log, max_bytes as u64),
            _ => None,
        });
        logs.flatten().collect()
    }

    /// What counts in place of standard output, up to one byte past the cap.
    pub(crate) fn named_output(&self, invocation: &Invocation) -> Option<Vec<u8>> {
        let Invocation { files, output_cap, .. } = invocation;
        let written = self.read(files.output.as_ref()?, output_cap.0 + 1);
        written.or_else(|| (!files.has_streams_too).then(Vec::new))
    }
}
