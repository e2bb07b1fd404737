//! Any text as a description, then after a line `---` as an input to it.
#![no_main]

use twotone_format::{Format, ShrinkOutcome, Size, seeded};

libfuzzer_sys::fuzz_target!(|text: &str| {
    let (description, input) = text.split_once("\n---\n").unwrap_or((text, ""));
    let Ok(format) = Format::parse(description) else { return };
    let format = format.with_constants(&[1000, i128::MAX]).with_words(&[input]);
    let rng = &mut seeded(text.len() as u64, 0);
    for input in [format.read(input), format.generate(Size::Tiny, rng)].into_iter().flatten() {
        let written = format.write(&input);
        assert_eq!(format.read(&written).map(|again| format.write(&again)), Ok(written));
        format.reaches_limits(&input);
        if let Some(mutant) = format.mutate(&input, rng) {
            assert_eq!(format.read(&format.write(&mutant)), Ok(mutant));
        }
        let mut tries = 0;
        format.shrink(input, &mut |candidate| {
            format.read(candidate).unwrap();
            tries += 1;
            [ShrinkOutcome::Passes, ShrinkOutcome::Fails, ShrinkOutcome::Stop]
                [if tries > 8 { 2 } else { tries % 2 }]
        });
    }
});
