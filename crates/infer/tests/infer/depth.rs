//! How far each depth probes, and what it claims to know.

use std::cell::RefCell;

use twotone_format::{ShrinkOutcome, Size, seeded};
use twotone_infer::{Depth, Evidence, Inferred, infer};

use crate::{compile, owned};

const EDGES: &str = "n m\nm times: u v w\nwhere\n2 <= n <= 20000\n1 <= m <= 50000
    1 <= u, v <= n\nu != v\n-10^6 <= w <= 10^6";
const SAMPLE: &str = "5 3\n1 2 40\n5 3 17\n2 4 9\n";

/// The draft, and the length of each input that the validator saw.
fn probed(description: &str, examples: &[&str], depth: Depth) -> (Inferred, Vec<usize>) {
    let (truth, lengths) = (compile(description), RefCell::new(Vec::new()));
    let validator = |text: &str| {
        lengths.borrow_mut().push(text.len());
        Some(truth.read(text).is_ok())
    };
    let examples = &owned(examples);
    let evidence = Evidence { examples, validator: Some(&validator), ..Evidence::default() };
    let draft = infer(&evidence, depth, &|| false).unwrap();
    (draft, lengths.take())
}

#[test]
fn a_draft_for_shrinking_takes_a_large_failure_to_the_least_from_few_small_probes() {
    let truth = compile(EDGES);
    let large = truth.write(&truth.generate(Size::Max, &mut seeded(1, 0)).unwrap());
    let (draft, lengths) = probed(EDGES, &[SAMPLE, &large], Depth::Shrinking);
    assert!(lengths.len() < 100 && lengths.iter().all(|&it| it < 2000), "{lengths:?}");
    assert!(!draft.has_known_limits);

    let format = compile(&draft.text);
    let shrunk = format.shrink(format.read(&large).unwrap(), &mut |text| match truth.read(text) {
        Ok(_) => ShrinkOutcome::Fails,
        Err(_) => ShrinkOutcome::Passes,
    });
    assert_eq!(format.write(&shrunk), "2 1\n1 2 0\n", "{}", draft.text);
}

#[test]
fn a_number_that_bounds_others_goes_below_its_only_example() {
    let description =
        "n m\ns\nm times: u v\nwhere\n2 <= n <= 900\n1 <= m <= 900\n1 <= s, u, v <= n\nu != v";
    let example = format!("8 21\n7\n{}", "1 3\n6 8\n7 2\n".repeat(7));
    let (draft, _) = probed(description, &[&example], Depth::Shrinking);
    assert!(compile(&draft.text).read("2 1\n1\n1 2\n").is_ok(), "{}", draft.text);
}

#[test]
fn a_large_failure_with_no_other_example_is_not_probed() {
    let truth = compile(EDGES);
    let large = truth.write(&truth.limit_case_within(0, 6000, &mut seeded(1, 0)).unwrap());
    let (draft, lengths) = probed(EDGES, &[&large], Depth::Shrinking);
    assert!(lengths.is_empty(), "{lengths:?}");
    assert!(compile(&draft.text).read("2 1\n1 2 0\n").is_ok(), "{}", draft.text);
}

#[test]
fn limits_are_known_only_if_the_validator_has_them_all() {
    let is_known = |description| {
        probed(description, &["3\n4 9 2\n", "1\n5\n"], Depth::Searching).0.has_known_limits
    };
    assert!(is_known("n\na[n]\nwhere\n1 <= n <= 500\n1 <= a <= 10^9"));
    assert!(!is_known("n\na[n]\nwhere\n1 <= n <= 500\n1 <= a <= 10^35"));
}
