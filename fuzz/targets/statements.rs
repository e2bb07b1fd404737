//! Any text as a statement, in each markup.
#![no_main]

use twotone_format::Format;
use twotone_statement::{Markup, Statement};

libfuzzer_sys::fuzz_target!(|text: &str| {
    for markup in [Markup::Html, Markup::Markdown, Markup::Text] {
        let Ok(statement) = Statement::read(text, markup) else { continue };
        let Some((description, _)) = statement.format else {
            assert!(!statement.unread.is_empty());
            continue;
        };
        let format = Format::parse(&description).unwrap();
        assert!(statement.samples.iter().all(|sample| format.read(&sample.input).is_ok()));
    }
});
