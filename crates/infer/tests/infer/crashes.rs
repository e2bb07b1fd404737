//! A rule that the validator lacks is learned from a reference that crashes without it.

use twotone_format::{Size, seeded};
use twotone_infer::Evidence;

use crate::{assert_same_inputs, compile, generated, infer};

const EDGES: &str = "n m\nm times: u v\nwhere\n2 <= n <= 60\n1 <= m <= 2000\n1 <= u, v <= n";
const LIST: &str = "n\na[n]\nwhere\n1 <= n <= 500\n1 <= a <= 1000";

/// The validator knows only `lax`, and the reference needs `rule` as well.
fn assert_learned(lax: &str, rule: &str) {
    let description = format!("{lax}\n{rule}");
    let (lax, truth) = (compile(lax), compile(&description));
    let evidence = Evidence {
        examples: &generated(&truth, Size::Tiny, 30),
        validator: Some(&|text| Some(lax.read(text).is_ok())),
        reference: Some(&|text| Some(truth.read(text).is_ok())),
        ..Evidence::default()
    };
    let draft = infer(&evidence, &|| false).unwrap();
    assert_same_inputs(&description, &draft);
    let format = compile(&draft);
    assert!(format.reaches_limits(&format.limit_case(0, &mut seeded(0, 0)).unwrap()), "{draft}");
    assert_eq!(draft.contains("# guess: the reference crashes"), !rule.is_empty(), "{draft}");
}

#[test]
fn no_pair_twice() {
    assert_learned(&format!("{EDGES}\nu < v"), "distinct u, v");
}

#[test]
fn no_self_loop() {
    assert_learned(EDGES, "u != v");
}

#[test]
fn no_cycle() {
    assert_learned(EDGES, "graph u v on 1..n: dag");
}

#[test]
fn distinct_values() {
    assert_learned(LIST, "distinct a");
}

#[test]
fn nothing_from_a_reference_that_never_crashes() {
    assert_learned(LIST, "");
}
