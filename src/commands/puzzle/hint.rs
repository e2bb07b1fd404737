//! `twotone puzzle hint`.

use std::ops::ControlFlow;

use serde_json::{Value, json};
use twotone_grid::puzzle::{Hint, Progress, Puzzle, Stopped};
use twotone_problems::{Accent, cell_json};
use twotone_text::Result;

use super::PuzzleFile;
use super::clock::Clock;
use super::solve::Outcome;
use super::teller::{Teller, clash_json};
use crate::Status;
use crate::console::Console;
use crate::draw::{Screen, Tone};

#[derive(Debug, clap::Args)]
#[command(after_help = "Example:\n  twotone puzzle hint puzzle.txt --lang ko")]
pub(crate) struct Args {
    #[command(flatten)]
    puzzles: PuzzleFile,
    /// Walk to the end
    #[arg(long)]
    all: bool,
    #[command(flatten)]
    clock: Clock,
}

pub(super) fn run(args: &Args, console: &Console) -> Result<Status> {
    let (mut results, mut worst, lang) = (Vec::new(), Status::Done, console.lang);
    for (index, entry) in args.puzzles.read(console)?.iter().enumerate() {
        let (teller, mut clock) = (Teller::new(entry, lang), args.clock.start(lang));
        let mut outcome = Outcome::of(entry.puzzle(), &mut clock);
        let mut hints = Vec::new();
        if walk(entry.puzzle(), if args.all { usize::MAX } else { 1 }, &mut hints, clock).is_err() {
            outcome = Outcome::Unknown;
        }
        worst = worst.max(outcome.status());

        if console.wants_json {
            let hints = Value::from_iter(hints.iter().map(|hint| as_json(hint, &teller)));
            results.push(json!({"status": outcome.id(), "line": entry.line(), "hints": hints}));
            continue;
        }
        console.write_text(if index > 0 { "\n" } else { "" })?;
        console.draw(|screen| {
            match &hints[..] {
                [] if outcome.status() == Status::Done => {
                    screen.headline(
                        Tone::Good,
                        lang.pick("the puzzle is solved", "퍼즐이 완성되어 있습니다"),
                        "",
                    );
                }
                [] => {}
                [hint] if !args.all => {
                    screen.headline(Tone::Neutral, &teller.conclusion(hint), "");
                    screen.blocks(&teller.hint(hint));
                }
                _ => draw_walk(screen, &hints, entry.puzzle(), &teller),
            }
            outcome.remark(screen, entry, lang);
        })?;
    }
    args.clock.conclude(worst, results, console)
}

/// Keeps the hints that it found even if it is stopped.
fn walk(
    puzzle: &Puzzle,
    most: usize,
    found: &mut Vec<Hint>,
    mut clock: impl FnMut(Progress) -> ControlFlow<()>,
) -> Result<(), Stopped> {
    let Some(mut hints) = puzzle.hints_with(&mut clock)? else { return Ok(()) };
    while found.len() < most
        && let Some(hint) = hints.next_with(&mut clock)?
    {
        found.push(hint);
    }
    Ok(())
}

fn draw_walk(screen: &mut Screen, hints: &[Hint], puzzle: &Puzzle, teller: &Teller<'_>) {
    let step = |hint| format!("{}. {}", teller.conclusion(hint), teller.reason(hint));
    screen.list(&hints.iter().map(step).collect::<Vec<_>>());
    let filled = teller.after(hints);
    let picture = teller.picture(
        hints[0].cells()[0],
        |cell| filled.clue(cell),
        |cell| {
            if puzzle.clue(cell).is_some() { Accent::Supporting } else { Accent::Plain }
        },
    );
    screen.blocks(&teller.with_note(vec![picture]));
}

fn as_json(hint: &Hint, teller: &Teller<'_>) -> Value {
    json!({
        "rule": hint.rule().id(),
        "level": hint.rule().level().id(),
        "cells": Value::from_iter(hint.cells().iter().copied().map(cell_json)),
        "value": hint.colour() as u8,
        "because": Value::from_iter(hint.because().iter().copied().map(cell_json)),
        "clash": hint.clash().map(clash_json),
        "reason": teller.reason(hint),
    })
}
