//! Cases a second in `twotone test`, beside a loop that only starts the same program.

use std::error::Error;
use std::fs::{self, File};
use std::path::Path;
use std::process::{Command, Stdio};
use std::time::Instant;

const SECONDS: u64 = 6;

/// A language, its solution's name, how the bare loop builds that, and how it runs it.
const LANGUAGES: [[&str; 4]; 6] = [
    ["C", "main.c", "gcc -O2 -w -o main main.c", "./main"],
    ["C++", "main.cpp", "g++ -O2 -o main main.cpp", "./main"],
    ["Rust", "main.rs", "rustc -O main.rs", "./main"],
    ["Python", "main.py", "python3 --version", "python3 main.py"],
    ["Java", "Main.java", "javac Main.java", "java Main"],
    ["JavaScript", "main.js", "node --version", "node main.js"],
];

fn command(line: &str) -> Command {
    let words: Vec<_> = line.split(' ').collect();
    let mut command = Command::new(words[0]);
    command.args(&words[1..]).stdout(Stdio::null());
    command
}

fn main() -> Result<(), Box<dyn Error>> {
    let solution = Path::new(env!("CARGO_MANIFEST_DIR")).join("examples/solutions/balance/right");
    let folder = tempfile::tempdir()?;
    std::env::set_current_dir(&folder)?;
    fs::write("in", "2\nBW\nWB\n")?;
    println!("| language | cases a second | the bare loop | ratio |\n|---|--:|--:|--:|");
    for [language, file, build, run] in LANGUAGES {
        fs::copy(solution.with_extension(Path::new(file).extension().unwrap_or_default()), file)?;
        if !command(build).status().is_ok_and(|status| status.success()) {
            println!("| {language} | not installed | | |");
            continue;
        }
        let test = |flag: &str, value: u64| {
            let mut twotone = Command::new(env!("CARGO_BIN_EXE_twotone"));
            twotone.args(["test", "balance", file, "--json", flag, &value.to_string()]).output()
        };
        // The first run fills the build cache.
        test("--cases", 5)?;
        let began = Instant::now();
        let report: serde_json::Value = serde_json::from_slice(&test("--budget", SECONDS)?.stdout)?;
        assert_eq!(report["verdict"], "pass", "{report}");
        let rate = report["cases"].as_f64().unwrap_or(0.0) / began.elapsed().as_secs_f64();

        let (began, mut starts) = (Instant::now(), 0.0);
        while began.elapsed().as_secs() < SECONDS / 2 {
            assert!(command(run).stdin(File::open("in")?).status()?.success());
            starts += 1.0;
        }
        let bare = starts / began.elapsed().as_secs_f64();
        println!("| {language} | {rate:.0} | {bare:.0} | {:.1} |", rate / bare);
    }
    Ok(())
}
