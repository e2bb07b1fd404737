//! What a confined program needs from the process that starts it.

use std::fs;

use twotone_build::{Options, Program};
use twotone_exec::{Interrupt, os};

use crate::support::*;

#[test]
fn a_linker_works_though_it_cannot_change_a_files_mode() {
    with_tool("gcc", || {
        let options = Options { confinement: Some(Vec::new()), ..Options::new(LIMITS) };
        for spec in [
            file("a.c", "#include <stdio.h>\nint main(void) { puts(\"ok\"); }"),
            file("a.rs", "fn main() { println!(\"ok\") }"),
        ] {
            let program = Program::build(&spec, &options, &Interrupt::default()).unwrap();
            assert_prints(&program, "", "ok\n");
        }
    });
}

/// On 9p, Landlock forgets the rule for a path that nobody has open.
#[test]
fn the_launcher_holds_the_readable_paths_open() {
    if !os::can_confine() {
        return;
    }
    with_tool("python3", || {
        let options = Options { confinement: Some(Vec::new()), ..Options::new(LIMITS) };
        // A launcher leads the session of all that it starts.
        let spec = file("a.py", "import os; print(os.getsid(0), end='')");
        let program = Program::build(&spec, &options, &Interrupt::default()).unwrap();
        let source = fs::canonicalize("a.py").unwrap();
        for start in STARTS {
            let launcher = printed(feed(&program, start, ""));
            let open = fs::read_dir(format!("/proc/{launcher}/fd")).unwrap().flatten();
            assert!(
                open.flat_map(|it| fs::read_link(it.path())).any(|it| it == source),
                "{start:?}"
            );
        }
    });
}
