//! Any texts, with lines `---` between them, as the examples of an inference.
#![no_main]

use std::cell::Cell;

use twotone_format::{Format, ShrinkOutcome, shrink_text};
use twotone_infer::{Depth, Evidence, infer};

libfuzzer_sys::fuzz_target!(|text: &str| {
    let examples: Vec<_> = text.split("\n---\n").map(str::to_owned).collect();
    let calls = Cell::new(0);
    let validator = |input: &str| {
        calls.set(calls.get() + 1);
        // Giving up ends the probing, whose large inputs would take seconds.
        let goes_on = calls.get() < 100 && input.len() < 1000;
        goes_on.then(|| input.len() < 300 && !input.contains("13"))
    };
    let validator = text.len().is_multiple_of(2).then_some(&validator as _);
    let evidence = Evidence {
        examples: &examples,
        validator,
        validator_source: Some(text),
        is_unofficial: text.len().is_multiple_of(2),
        reference: Some(&|input| Some(!input.contains("2 2"))),
    };
    let generated = Cell::new(0);
    let depth = if text.len().is_multiple_of(3) { Depth::Shrinking } else { Depth::Searching };
    if let Some(draft) = infer(&evidence, depth, &|| generated.replace(generated.get() + 1) > 200) {
        let format = Format::parse(&draft.text).unwrap();
        assert!(examples.iter().all(|example| format.read(example).is_ok()));
    }
    let shrunk = shrink_text(text, &mut |it| {
        if it.len().is_multiple_of(3) { ShrinkOutcome::Fails } else { ShrinkOutcome::Passes }
    });
    assert!(shrunk.len() <= text.len());
});
