//! What twotone says to launchers and fork servers, and what they reply.
//!
//! A request is a list of words: its length in bytes as a `u32`, then each word with a NUL after
//! it. An [`ExitReport`] is four `u64`. All numbers are in the machine's byte order. A server sends
//! one empty report when it is ready, and then one for each request. A resident server fills in
//! only the status, and exits in place of a report if the case must run cold.
//!
//! The servers are in the `languages` folder of the build crate.

use std::ffi::{OsStr, OsString};
use std::io::{self, Read, Write};
use std::os::unix::ffi::OsStrExt;
use std::os::unix::net::UnixStream;
use std::path::Path;
use std::time::Duration;

use serde::{Deserialize, Serialize};

use crate::Confinement;

/// Makes a program a fork server. It holds the number of the socket on which to serve.
pub(super) const FORK_SERVER_VARIABLE: &str = "TWOTONE_FORK_SERVER";

#[derive(Deserialize, Serialize)]
pub(super) struct LauncherConfig {
    /// The folder to remove at the end.
    pub(super) scratch: OsString,
    pub(super) working_folder: OsString,
    pub(super) stack_bytes: u64,
    pub(super) file_bytes: u64,
    /// The command that serves requests. If it is empty, the launcher serves them itself.
    pub(super) fork_server: Vec<OsString>,
    pub(super) grants: Option<Grants>,
}

/// A [`Confinement`] as it is sent. A `PathBuf` can be serialized only if it is UTF-8.
#[derive(Default, Deserialize, Serialize)]
pub(crate) struct Grants {
    pub(super) readable: Vec<OsString>,
    pub(super) listable: Vec<OsString>,
    pub(super) writable: Vec<OsString>,
}

impl Grants {
    pub(super) fn new(confinement: &Confinement, scratch: &Path) -> Self {
        let Confinement { readable, listable, writable } = confinement;
        Self {
            readable: readable.iter().map(OsString::from).collect(),
            listable: listable.iter().map(OsString::from).collect(),
            writable: writable.iter().map(OsString::from).chain([scratch.into()]).collect(),
        }
    }
}

impl LauncherConfig {
    pub(super) fn send(&self, socket: &UnixStream) -> io::Result<()> {
        send_message(socket, &postcard::to_stdvec(self).map_err(io::Error::other)?)
    }

    pub(super) fn receive(socket: &UnixStream) -> Option<Self> {
        postcard::from_bytes(&receive_message(socket).ok()?).ok()
    }
}

/// How a process ended, as `wait4` tells it.
#[derive(Default)]
pub(super) struct ExitReport {
    pub(super) status: i32,
    pub(super) cpu: Duration,
    /// In the system's own unit.
    pub(super) maxrss: u64,
    /// Whether any descendant outlived it.
    pub(super) left_orphans: bool,
}

impl ExitReport {
    pub(super) fn send(&self, mut socket: &UnixStream) -> io::Result<()> {
        let cpu = self.cpu.as_micros() as u64;
        let fields = [self.status as u64, cpu, self.maxrss, self.left_orphans.into()];
        socket.write_all(fields.map(u64::to_ne_bytes).as_flattened())
    }

    pub(super) fn receive(mut socket: &UnixStream) -> io::Result<Self> {
        let mut fields = [[0; 8]; 4];
        socket.read_exact(fields.as_flattened_mut())?;
        let [status, cpu, maxrss, strays] = fields.map(u64::from_ne_bytes);
        let cpu = Duration::from_micros(cpu);
        Ok(Self { status: status as i32, cpu, maxrss, left_orphans: strays != 0 })
    }
}

pub(super) fn send_words<'a>(
    socket: &UnixStream,
    words: impl IntoIterator<Item = &'a OsString>,
) -> io::Result<()> {
    let mut message = Vec::new();
    for word in words {
        if word.as_bytes().contains(&0) {
            return Err(io::Error::other("an argument holds a NUL character"));
        }
        message.extend(word.as_bytes());
        message.push(0);
    }
    send_message(socket, &message)
}

pub(super) fn receive_words(socket: &UnixStream) -> io::Result<Vec<OsString>> {
    let message = receive_message(socket)?;
    let words = message.split_inclusive(|&byte| byte == 0);
    Ok(words.map(|word| OsStr::from_bytes(&word[..word.len() - 1]).into()).collect())
}

fn send_message(mut socket: &UnixStream, message: &[u8]) -> io::Result<()> {
    let length = u32::try_from(message.len()).map_err(io::Error::other)?;
    socket.write_all(&[&length.to_ne_bytes(), message].concat())
}

fn receive_message(mut socket: &UnixStream) -> io::Result<Vec<u8>> {
    let mut length = [0; 4];
    socket.read_exact(&mut length)?;
    let mut message = vec![0; u32::from_ne_bytes(length) as usize];
    socket.read_exact(&mut message)?;
    Ok(message)
}
