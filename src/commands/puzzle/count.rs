//! `twotone puzzle count`.

use std::num::NonZero;

use serde_json::{Value, json};
use twotone_grid::puzzle::Count;
use twotone_text::{Result, say};

use super::PuzzleFile;
use super::clock::Clock;
use crate::Status;
use crate::console::Console;

#[derive(Debug, clap::Args)]
#[command(after_help = "Example:\n  twotone puzzle count puzzle.txt --distinct --limit 1000")]
pub(crate) struct Args {
    #[command(flatten)]
    puzzles: PuzzleFile,
    /// Stop counting at this many
    #[arg(long, value_name = "N")]
    limit: Option<NonZero<u128>>,
    #[command(flatten)]
    clock: Clock,
}

pub(super) fn run(args: &Args, console: &Console) -> Result<Status> {
    let (mut results, mut worst) = (Vec::new(), Status::Done);
    for entry in args.puzzles.read(console)? {
        let counted =
            entry.puzzle().count_with(args.limit.map(NonZero::get), args.clock.start(console.lang));
        let (status, count) = match counted {
            Ok(Count::Exactly(count)) => ("exact", Some(count)),
            Ok(Count::AtLeast(count)) => ("at-least", Some(count)),
            Err(_) => ("unknown", None),
        };
        if count.is_none() {
            worst = Status::Unable;
        }
        if console.wants_json {
            // JSON readers round large numbers, so the digits come as a string too.
            let number = count
                .map(|count| u64::try_from(count).map_or(Value::from(count as f64), Value::from));
            let digits = count.map(|count| count.to_string());
            results.push(json!({"status": status, "count": number, "digits": digits}));
            continue;
        }
        console.write_text(&count.map_or(format!("{status}\n"), |count| format!("{count}\n")))?;
        if let Ok(Count::AtLeast(_)) = counted {
            console.note(&say!(
                console.lang,
                "Counting stopped there: there may be more.",
                "여기까지만 세었습니다. 해가 더 있을 수 있습니다."
            ));
        }
    }
    args.clock.conclude(worst, results, console)
}
