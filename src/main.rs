//! The `twotone` command: arguments, drawing, JSON and exit codes.

mod cli;
mod commands;
mod console;
mod draw;
mod files;
mod meter;
mod target;

use std::env::args_os;
use std::process::ExitCode;

use clap::Parser;
use twotone_text::{Error, escape};

use crate::cli::Cli;
use crate::console::Console;

/// How a command ended. The values are the exit codes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Status {
    /// Done, or nothing wrong was found.
    Done = 0,
    /// The thing examined is at fault.
    AtFault = 1,
    /// The job could not be done.
    Unable = 2,
    /// Ctrl-C.
    Interrupted = 130,
}

impl Status {
    fn at_fault_if(is_at_fault: bool) -> Self {
        if is_at_fault { Self::AtFault } else { Self::Done }
    }
}

fn main() -> ExitCode {
    let status = match Cli::try_parse() {
        Ok(Cli { command, options }) => {
            let console = Console::new(&options);
            command.run(&console).unwrap_or_else(|error| console.fail(&error))
        }
        Err(usage) => refuse(&usage),
    };
    ExitCode::from(status as u8)
}

/// Prints help or a usage error. One who asked for JSON gets it even if nothing else parsed.
fn refuse(usage: &clap::Error) -> Status {
    let json = args_os().any(|argument| argument == "--json");
    // The parser would pass an argument's control characters on to the terminal.
    let has_controls = args_os().any(|it| it.to_string_lossy().contains(char::is_control));
    if usage.use_stderr() && (json || has_controls) {
        let text = usage.render().to_string();
        let cause = text.split("\n\n").next().unwrap_or_default().trim_start_matches("error: ");
        let options = cli::GlobalOptions { json, ..Default::default() };
        return Console::new(&options).fail(&Error::new(escape(cause)));
    }
    // There is nobody left to tell if this fails.
    let _ = usage.print();
    if usage.use_stderr() { Status::Unable } else { Status::Done }
}
