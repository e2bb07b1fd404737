//! Any text as a file of puzzles.
#![no_main]

use std::ops::ControlFlow;

use twotone_grid::puzzle::read;

libfuzzer_sys::fuzz_target!(|text: &str| {
    let (first_line, rest) = text.split_once('\n').unwrap_or_default();
    let readings = [read(text, None), read(rest, first_line.parse().ok())];
    for entry in readings.iter().flatten().flatten() {
        let native = read(&entry.puzzle().to_string(), "01.".parse().ok()).unwrap();
        let mut again = native[0].puzzle().clone();
        again.set_distinct(entry.puzzle().is_distinct());
        assert_eq!(&again, entry.puzzle());
        if let Ok(solutions) = again.solve_with(|_| ControlFlow::Break(()))
            && let Some(grid) = solutions.first()
        {
            assert!(!entry.write(grid).is_empty() && again.clash().is_none());
        }
    }
});
