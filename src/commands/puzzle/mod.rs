//! `twotone puzzle`.

mod clock;
mod count;
mod hint;
mod new;
mod solve;
mod teller;

use std::path::PathBuf;

use serde_json::Value;
use twotone_grid::puzzle::{self, Entry, ParseError, Symbols};
use twotone_grid::{Cell, Grid};
use twotone_text::{Error, Result};

use crate::Status;
use crate::console::Console;

#[derive(Debug, clap::Subcommand)]
#[command(after_help = "Example:\n  twotone puzzle new --size 8x8 | twotone puzzle hint")]
pub(crate) enum Command {
    /// Print each puzzle's solution, and prove that it is the only one
    Solve(solve::Args),
    /// Print the number of solutions
    Count(count::Args),
    /// Give the easiest next cell, with the reason
    Hint(hint::Args),
    /// Make puzzles that have exactly one solution
    New(new::Args),
}

impl Command {
    pub(crate) fn run(self, console: &Console) -> Result<Status> {
        match self {
            Self::Solve(args) => solve::run(&args, console),
            Self::Count(args) => count::run(&args, console),
            Self::Hint(args) => hint::run(&args, console),
            Self::New(args) => new::run(&args, console),
        }
    }
}

/// A file of puzzles, and how to read it.
#[derive(Debug, clap::Args)]
struct PuzzleFile {
    /// One puzzle or many [default: standard input]
    file: Option<PathBuf>,
    /// No two rows, and no two columns, may be equal, as in Binairo
    #[arg(long)]
    distinct: bool,
    /// The two colours and the empty cell, as in 120, where the text leaves a doubt
    #[arg(long, allow_hyphen_values = true)]
    symbols: Option<Symbols>,
}

impl PuzzleFile {
    fn read(&self, console: &Console) -> Result<Vec<Entry>> {
        let source = console.source(self.file.as_deref());
        let text = source.text()?;
        let mut entries = puzzle::read(&text, self.symbols)
            .map_err(|fault| located(&fault, &text).in_file(&source))?;
        if self.distinct {
            entries.iter_mut().for_each(|entry| entry.puzzle_mut().set_distinct(true));
        }
        Ok(entries)
    }
}

/// The library has an error type of its own, so that it promises nothing about the command's.
fn located(fault: &ParseError, text: &str) -> Error {
    let error = Error::new(fault.message());
    let error = fault.span().into_iter().fold(error, |error, span| error.at(text, span));
    fault.help().into_iter().fold(error, Error::with_help)
}

/// Rows of 0 and 1.
fn grid_json(grid: &Grid) -> Value {
    let digit = |row, column| ['0', '1'][grid.get(Cell::new(row, column)) as usize];
    let text = |row| (0..grid.width()).map(|column| digit(row, column)).collect::<String>();
    (0..grid.height()).map(text).collect()
}
