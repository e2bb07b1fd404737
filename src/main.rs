//! The `twotone` command: arguments, drawing, JSON and exit codes.

mod arguments;
mod cli;
mod commands;
mod console;
mod counterexample;
mod draw;
mod files;
mod judged;
mod kill;
mod notes;
mod progress;
mod report;
mod status;
mod target;
mod unconfined;
mod usage;

use std::process::ExitCode;

use clap::Parser;

use crate::cli::Cli;
use crate::console::Console;

fn main() -> ExitCode {
    twotone_exec::os::serve_if_launcher();
    let status = match Cli::try_parse() {
        Ok(Cli { command, options }) => {
            let console = Console::new(&options);
            command.run(&console).unwrap_or_else(|error| console.fail(&error))
        }
        Err(usage) => usage::refuse(usage),
    };
    ExitCode::from(status as u8)
}
