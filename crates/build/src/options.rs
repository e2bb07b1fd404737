//! How a program is built and what it may use, as its problem or its role decides.

use std::path::PathBuf;

use twotone_call::Signature;
use twotone_exec::{Limits, NamedFiles, OutputCap};

use crate::Background;

#[derive(Clone, Debug)]
pub struct Options {
    /// The problem's own.
    pub limits: Limits,
    pub allowance: Allowance,
    /// Defined for C and C++, and set as properties for Java.
    pub macros: &'static [&'static str],
    pub profile: Profile,
    /// Whether the newest dialect of the language is tried first.
    pub prefers_newest_dialect: bool,
    /// Whether a source that one dialect rejects is tried in the others.
    pub tries_every_dialect: bool,
    /// Where `#include "testlib.h"` leads, if the source has none beside it.
    pub testlib: Option<PathBuf>,
    /// More sources for the same executable.
    pub other_sources: Vec<PathBuf>,
    pub files: NamedFiles,
    /// How much of a run's standard error is kept.
    pub stderr_bytes: usize,
    /// The source is a function with this signature, and gets a driver that calls it.
    pub signature: Option<Signature>,
    /// Confines the program and its compiler. They may read these paths, the source, and their
    /// toolchain.
    pub confinement: Option<Vec<PathBuf>>,
    /// What they may not read even where it lies among the system's files or their toolchain's.
    pub hidden: Vec<PathBuf>,
    /// Where headers are precompiled, for a build that has no time to wait for that.
    pub background: Option<Background>,
}

impl Options {
    pub fn new(limits: Limits) -> Self {
        Self {
            limits,
            allowance: Allowance::default(),
            macros: &["ONLINE_JUDGE"],
            profile: Profile::Judge,
            prefers_newest_dialect: false,
            tries_every_dialect: true,
            testlib: None,
            other_sources: Vec::new(),
            files: NamedFiles::default(),
            stderr_bytes: 64 << 10,
            signature: None,
            confinement: None,
            hidden: Vec::new(),
            background: None,
        }
    }
}

/// What a judge gives a program beside the problem's time and memory.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Allowance {
    /// Whether slow languages get more time, as on Baekjoon.
    pub extra_time: bool,
    /// Whether they get more memory, as on Baekjoon.
    pub extra_memory: bool,
    /// The stack of a JVM's thread, if it is not as large as the memory limit.
    pub jvm_stack_mb: Option<u64>,
    /// Whether Python refuses to read or print a number of over 4,300 digits, as it does by default.
    pub limits_int_digits: bool,
    pub output: OutputCap,
}

impl Default for Allowance {
    fn default() -> Self {
        Self {
            extra_time: true,
            extra_memory: true,
            jvm_stack_mb: None,
            limits_int_digits: true,
            output: OutputCap::default(),
        }
    }
}

/// How C, C++ and Rust are compiled. Other languages have one way.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Profile {
    /// Optimised, as a judge does it.
    Judge,
    /// Unoptimised, which compiles several times sooner.
    Quick,
    /// Lightly optimised, and without the functions that nothing calls, which are most of testlib.
    /// It compiles almost as soon as `Quick`, and runs about as fast as `Judge`.
    Helper,
    /// With the address and undefined-behaviour sanitizers and the standard library's assertions,
    /// or Rust's overflow checks. The first report ends the run. It gets more time and memory.
    Checked,
}
