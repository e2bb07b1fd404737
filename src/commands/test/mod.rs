//! `twotone test`.

mod args;
mod call;
mod display;
mod failure;
mod once;
mod page;
mod speed;
mod summary;
mod trace;
mod watch;
mod why;

pub(crate) use args::Args;
use twotone_text::Result;

use crate::console::Console;
use crate::status::Status;

pub(crate) fn run(mut args: Args, console: &Console) -> Result<Status> {
    args.find_problem_beside_program()?;
    args.page.check(args.paths())?;
    if args.watch { watch::run(&args, console) } else { once::run(&args, console) }
}
