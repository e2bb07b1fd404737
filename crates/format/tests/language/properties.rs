//! What holds for every description.

use std::collections::HashSet;
use std::path::Path;

use rand::RngExt;
use rand::seq::IteratorRandom;
use twotone_format::{Format, Input, Rng, ShrinkOutcome, Size, seeded};

use crate::{descriptions, parse};

/// Reads back the text of an input, which also validates it.
fn assert_round_trip(format: &Format, input: &Input) {
    let text = format.write(input);
    assert_eq!(format.read(&text).as_ref(), Ok(input), "{}{text}", format.layout_text());
}

#[test]
fn every_generated_input_is_valid_and_reads_back() {
    for description in descriptions() {
        let format = parse(description);
        let rng = &mut seeded(1, 0);
        let mut made = Vec::new();
        for (size, count) in [(Size::Tiny, 150), (Size::Medium, 6), (Size::Max, 3)] {
            made.extend((0..count).map(|_| format.generate(size, rng)));
        }
        made.extend([0, 10, 500].map(|weight| format.generate_within(weight, rng)));
        made.extend((0..4).map(|index| format.limit_case_within(index, 500, rng)));
        made.extend((0..36).map(|index| format.limit_case(index, rng)));
        for input in made {
            let input = input.unwrap_or_else(|error| panic!("{error}\n{description}"));
            assert_round_trip(&format, &input);
        }
    }
}

#[test]
fn the_smallest_inputs_are_valid_and_ascend() {
    for format in descriptions().map(parse) {
        let inputs = format.smallest(40);
        assert!((1..=40).contains(&inputs.len()), "{}", format.layout_text());
        assert!(inputs.is_sorted_by(|a, b| format.is_simpler(a, b)));
        inputs.iter().for_each(|input| assert_round_trip(&format, input));
    }
}

#[test]
fn a_mutation_is_valid_and_differs() {
    for format in descriptions().map(parse) {
        let rng = &mut seeded(2, 0);
        let mut input = format.generate(Size::Tiny, rng).unwrap();
        let mut changes = 0;
        for _ in 0..40 {
            if let Some(changed) = format.mutate(&input, rng) {
                assert_ne!(changed, input);
                assert_round_trip(&format, &changed);
                (input, changes) = (changed, changes + 1);
            }
        }
        assert!(changes >= 20, "{}", format.layout_text());
    }
}

#[test]
fn every_shrink_step_is_valid_simpler_and_new() {
    for format in descriptions().map(parse) {
        for (seed, size) in (0..).zip([Size::Tiny, Size::Tiny, Size::Tiny, Size::Medium]) {
            let rng = &mut seeded(3, seed);
            let mut best = format.generate(size, rng).unwrap();
            let mut tried = HashSet::new();
            let shrunk = format.shrink(best.clone(), &mut |text| {
                let candidate = format.read(text).unwrap();
                assert!(
                    format.is_simpler(&candidate, &best) && !format.is_simpler(&best, &candidate)
                );
                assert!(tried.insert(text.to_owned()));
                if tried.len() == 300 {
                    return ShrinkOutcome::Stop;
                }
                if rng.random_ratio(7, 8) {
                    return ShrinkOutcome::Passes;
                }
                best = candidate;
                ShrinkOutcome::Fails
            });
            assert_eq!(shrunk, best);
            assert!(tried.len() <= 300);
        }
    }
}

/// Replaces, drops or inserts a few characters.
fn garble(text: &str, rng: &mut Rng) -> String {
    const SCRAPS: &str =
        "||0|1|9|-|N|i| |\n|\n  |[1]|*N|^9|/0|.5|\"|≤|,|(|:|<|=|99999999999999999999";
    let mut pieces: Vec<_> = text.split_inclusive(|_| true).collect();
    for _ in 0..rng.random_range(1..=2) {
        let at = rng.random_range(0..=pieces.len());
        let end = pieces.len().min(at + rng.random_range(0..=1));
        pieces.splice(at..end, SCRAPS.split('|').choose(rng));
    }
    pieces.concat()
}

#[test]
fn a_garbled_input_is_refused_or_read_faithfully() {
    for format in descriptions().map(parse) {
        let rng = &mut seeded(4, 0);
        let mut accepted = 0;
        for _ in 0..200 {
            let text = garble(&format.write(&format.generate(Size::Tiny, rng).unwrap()), rng);
            let Ok(input) = format.read(&text) else { continue };
            assert!(format.write(&input).split_whitespace().eq(text.split_whitespace()), "{text}");
            accepted += 1;
        }
        assert!((3..190).contains(&accepted), "{accepted} for {}", format.layout_text());
    }
}

#[test]
fn a_garbled_description_is_refused_or_works() {
    let (rng, mut working) = (&mut seeded(5, 0), 0);
    for description in descriptions() {
        let (_title, body) = description.split_once('\n').unwrap();
        for _ in 0..40 {
            let Ok(format) = Format::parse(&garble(body, rng)) else { continue };
            let Ok(input) = format.generate(Size::Tiny, rng) else { continue };
            assert_round_trip(&format, &input);
            if let Some(mutant) = format.mutate(&input, rng) {
                assert_round_trip(&format, &mutant);
            }
            working += 1;
        }
    }
    assert!((2..20).contains(&(working / descriptions().count())), "{working}");
}

#[test]
fn the_descriptions_in_the_documentation_work() {
    let crate_folder = std::env::var("CARGO_MANIFEST_DIR").unwrap();
    let page =
        std::fs::read_to_string(Path::new(&crate_folder).join("../../docs/format.md")).unwrap();
    let fenced: Vec<_> =
        page.split("```").filter_map(|part| part.strip_prefix("format\n")).collect();
    assert!(fenced.len() >= 5);
    for format in fenced.into_iter().map(parse) {
        for size in [Size::Tiny, Size::Medium, Size::Max] {
            assert_round_trip(&format, &format.generate(size, &mut seeded(6, 0)).unwrap());
        }
    }
}
