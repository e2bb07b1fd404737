//! A folder to work in, and the checks that tests make on what a command did.

use std::io::{self, Write};
use std::os::unix::fs::PermissionsExt;
use std::path::{Path, PathBuf};
use std::process::{Command, Output, Stdio};
use std::time::{Duration, Instant};
use std::{env, fs, thread};

use serde_json::Value;

use crate::signals;

pub(crate) const TWOTONE: &str = env!("CARGO_BIN_EXE_twotone");

pub(crate) const PROBLEMS: [&str; 6] = ["balance", "spread", "flip", "repaint", "repaint-k", "xor"];

/// A path in the repository.
pub(crate) fn shipped(path: impl AsRef<Path>) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join(path)
}

/// The names in a folder, in order.
pub(crate) fn names_in(folder: impl AsRef<Path>) -> Vec<String> {
    let entries = fs::read_dir(folder).unwrap();
    let mut names: Vec<_> =
        entries.map(|it| it.unwrap().file_name().into_string().unwrap()).collect();
    names.sort();
    names
}

/// Whether programs with this extension can run here. In CI, all of them must.
pub(crate) fn can_run(extension: &str) -> bool {
    let tool = match extension {
        "c" => "gcc",
        "cpp" => "g++",
        "py" => "python3",
        "clang" => "clang++",
        "java" => "javac",
        "js" => "node",
        "html" => "chromedriver",
        _ => return true,
    };
    let works = Command::new(tool).arg("--version").output().is_ok_and(|it| it.status.success());
    if !works {
        assert!(env::var_os("CI").is_none(), "`{tool}` is missing");
        // Unlike `eprintln!`, this is not captured.
        let note = format!("skipping a .{extension} program: `{tool}` is missing\n");
        io::stderr().write_all(note.as_bytes()).unwrap();
    }
    works
}

/// A new working folder, with a temporary folder of its own beside it.
pub(crate) struct Workspace(tempfile::TempDir);

impl Workspace {
    pub(crate) fn new() -> Self {
        Self::within(env::temp_dir())
    }

    pub(crate) fn within(folder: impl AsRef<Path>) -> Self {
        let dir = Self(tempfile::tempdir_in(folder).unwrap());
        fs::create_dir(dir.path("")).and_then(|()| fs::create_dir(dir.path("../tmp"))).unwrap();
        dir
    }

    pub(crate) fn path(&self, name: &str) -> PathBuf {
        self.0.path().join("내 'dir'").join(name)
    }

    pub(crate) fn write(&self, name: &str, contents: impl AsRef<[u8]>) -> &Self {
        fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        fs::write(self.path(name), contents).unwrap();
        self
    }

    pub(crate) fn script(&self, name: &str, lines: &str) -> &Self {
        self.write(name, format!("#!/bin/sh\n{lines}\n"));
        fs::set_permissions(self.path(name), fs::Permissions::from_mode(0o755)).unwrap();
        self
    }

    /// Copies a file or folder of the repository here, under its own name.
    pub(crate) fn copy_in(&self, path: impl AsRef<Path>) -> &Self {
        let copied = Command::new("cp").arg("-R").args([shipped(path), self.path("")]).status();
        assert!(copied.unwrap().success());
        self
    }

    pub(crate) fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap()
    }

    /// A shell that works here, and finds the binary under test.
    pub(crate) fn shell(&self, line: &str) -> Command {
        signals::stop_ignoring();
        let folders = [Path::new(TWOTONE).parent().unwrap().to_owned()];
        let path = env::var_os("PATH").unwrap();
        let mut shell = Command::new("sh");
        shell
            .args(["-c", line])
            .current_dir(self.path(""))
            .stdin(Stdio::null())
            .env(
                "PATH",
                env::join_paths(folders.into_iter().chain(env::split_paths(&path))).unwrap(),
            )
            .env("LC_ALL", "C")
            .env("TMPDIR", self.path("../tmp"))
            .env("TWOTONE_DATA", self.path("../data"))
            .env("TWOTONE_CACHE", Path::new(env!("CARGO_TARGET_TMPDIR")).join("program-cache"));
        for name in ["NO_COLOR", "CLICOLOR_FORCE", "COLUMNS"] {
            shell.env_remove(name);
        }
        shell
    }

    #[track_caller]
    pub(crate) fn sh(&self, line: &str) -> Finished {
        self.done(self.shell(line).output().unwrap())
    }

    #[track_caller]
    pub(crate) fn twotone(&self, arguments: &str) -> Finished {
        self.sh(&format!("twotone {arguments}"))
    }

    /// The JSON of a search with a fixed seed, and without the analysis that follows it.
    #[track_caller]
    pub(crate) fn test(&self, arguments: &str) -> Value {
        self.twotone(&format!("test {arguments} --seed 1 --why off --json")).json()
    }

    /// Runs `twotone` with this text piped in.
    #[track_caller]
    pub(crate) fn feed(&self, arguments: &str, input: impl AsRef<[u8]>) -> Finished {
        self.write("../piped", input).sh(&format!("cat ../piped | twotone {arguments}"))
    }

    /// Whatever a command did, it must leave no scratch file.
    #[track_caller]
    pub(crate) fn done(&self, output: Output) -> Finished {
        let [out, err] = [output.stdout, output.stderr].map(|it| String::from_utf8(it).unwrap());
        assert_eq!(names_in(self.path("../tmp")), [""; 0], "{out}{err}");
        Finished { code: output.status.code(), out, err }
    }
}

#[derive(Debug)]
pub(crate) struct Finished {
    pub(crate) code: Option<i32>,
    pub(crate) out: String,
    pub(crate) err: String,
}

impl Finished {
    #[track_caller]
    pub(crate) fn exits(self, code: i32) -> Self {
        assert_eq!(self.code, Some(code), "{}{}", self.out, self.err);
        self
    }

    /// Checks that the words are on standard output, however its lines were broken.
    #[track_caller]
    pub(crate) fn says(self, words: &str) -> Self {
        assert!(unwrapped(&self.out).contains(words), "no {words:?} in:\n{}{}", self.out, self.err);
        self
    }

    /// Checks that the words are on standard error.
    #[track_caller]
    pub(crate) fn notes(self, words: &str) -> Self {
        assert!(unwrapped(&self.err).contains(words), "no {words:?} in:\n{}", self.err);
        self
    }

    #[track_caller]
    pub(crate) fn refuses(self, words: &str) -> Self {
        self.exits(2).notes(words)
    }

    #[track_caller]
    pub(crate) fn json(&self) -> Value {
        serde_json::from_str(&self.out).unwrap_or_else(|_| panic!("{}{}", self.out, self.err))
    }
}

pub(crate) fn has_note(report: &Value, note: &str) -> bool {
    report["notes"].as_array().unwrap_or_else(|| panic!("{report}")).contains(&note.into())
}

/// Waits for what another process is to do.
#[track_caller]
pub(crate) fn eventually(holds: impl Fn() -> bool) {
    let began = Instant::now();
    while !holds() {
        assert!(began.elapsed() < Duration::from_secs(90), "it never happened");
        thread::sleep(Duration::from_millis(10));
    }
}

fn unwrapped(text: &str) -> String {
    text.split_whitespace().collect::<Vec<_>>().join(" ")
}
