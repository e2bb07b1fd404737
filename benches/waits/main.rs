//! What a user of `twotone test` waits for, each time beside a rival that has the same cores.
//!
//! `cargo bench --bench waits -- [PACKAGE]` prints the tables of docs/performance.md. PACKAGE is a
//! problem's folder in a clone of testcase.ac. The comparison with oj needs `oj` on the PATH.
//! With `--beside BINARY` it only compares a default run with that of another build.

mod cases;
mod class;
mod compiling;
mod counterexample;
mod functions;
mod oj;
mod passing;
mod support;

use std::path::{self, PathBuf};
use std::{env, fs};

use support::{Result, works};

fn main() -> Result<()> {
    // Cargo adds `--bench`.
    let path = env::args().skip(1).find(|word| !word.starts_with("--"));
    let path: Option<PathBuf> = path.map(path::absolute).transpose()?;
    let folder = tempfile::tempdir()?;
    env::set_current_dir(&folder)?;
    fs::write("in", "2\nBW\nWB\n")?;

    if env::args().any(|word| word == "--beside") {
        return passing::measure(&path.ok_or("--beside needs a binary")?);
    }
    cases::measure()?;
    functions::measure()?;
    if works("oj --help") {
        oj::measure()?;
    } else {
        println!("oj is not installed\n");
    }
    class::measure()?;
    compiling::measure(path.as_deref())
}
