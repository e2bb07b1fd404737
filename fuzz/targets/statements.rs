//! Any text as a statement, in each markup.
#![no_main]

use twotone_format::Format;
use twotone_statement::{FunctionStatement, Markup, Statement};

libfuzzer_sys::fuzz_target!(|text: &str| {
    for markup in [Markup::Html, Markup::Markdown, Markup::Text] {
        if let Ok(Some(FunctionStatement { format: Some((_, format)), samples, .. })) =
            FunctionStatement::read(text, markup)
        {
            assert!(samples.iter().all(|sample| format.read(&sample.input).is_ok()));
        }
        let Ok(statement) = Statement::read(text, markup) else { continue };
        let Some((description, _)) = statement.format else {
            assert!(!statement.unread.is_empty());
            continue;
        };
        let format = Format::parse(&description).unwrap();
        assert!(statement.samples.iter().all(|sample| format.read(&sample.input).is_ok()));
    }
});
