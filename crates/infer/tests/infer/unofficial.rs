//! What a validator allows is not all fair, if the problem's authors did not write it.

use twotone_format::{Format, Size};
use twotone_infer::Evidence;

use crate::{compile, generated, infer};

const PAIRS: &str = "T\nT times: x y\nwhere\n1 <= x, y <= 50";
const LISTS: &str = "T\nT times:\n    n\n    a[n]\nwhere\n1 <= n, a <= 20";
const RECORDS: &str = "n\nn times: s x\nwhere\n1 <= n, x <= 50\ns in [a-z]{1,8}";

/// The examples are of `shown`, and the validator allows `allowed`.
fn draft(shown: &str, allowed: &str, source: &str, is_unofficial: bool) -> Format {
    let allowed = compile(allowed);
    let evidence = Evidence {
        examples: &generated(&compile(shown), Size::Tiny, 30),
        validator: Some(&|text| Some(allowed.read(text).is_ok())),
        validator_source: Some(source),
        is_unofficial,
        reference: None,
    };
    compile(&infer(&evidence, &|| false).unwrap())
}

/// The most that the draft has on the first line, where the validator allows `most`.
fn first_limit(layout: &str, most: u32, source: &str, is_unofficial: bool) -> usize {
    let up_to = |most| format!("{layout}\n1 <= T <= {most}");
    let draft = draft(&up_to(5), &up_to(most), source, is_unofficial);
    let text = draft.layout_text();
    *draft.bounds(text.lines().next().unwrap()).unwrap().end() as usize
}

#[test]
fn the_default_number_of_cases_is_no_limit_of_the_problem() {
    let cases = r#"inf.readInt(1, 100000, "T");"#;
    assert_eq!(first_limit(PAIRS, 100_000, cases, true), 100);
    assert_eq!(first_limit(LISTS, 100_000, cases, true), 10);
    assert_eq!(first_limit(PAIRS, 100_000, cases, false), 100_000);
    assert_eq!(first_limit(PAIRS, 100_000, r#"inf.readInt(1, 100000, "N");"#, true), 100_000);
    assert_eq!(first_limit(PAIRS, 2000, r#"inf.readInt(1, 2000, "T");"#, true), 2000);
}

#[test]
fn nor_is_a_limit_that_a_comment_admits_to_making_up() {
    let read = r#"inf.readInt(1, 5000, "N");"#;
    let above = format!("// CHECK: The statement gives no upper bound\n// for N.\n{read}");
    assert_eq!(first_limit(PAIRS, 5000, &above, true), 1000);
    assert_eq!(first_limit(PAIRS, 5000, &format!("{read} // assumed"), true), 1000);
    let of_another = format!("int most = 7; // assumed\n{read}");
    assert_eq!(first_limit(PAIRS, 5000, &of_another, true), 5000);
}

#[test]
fn names_stay_distinct_if_they_are_in_every_example() {
    let repeats = |shown: &str| draft(shown, RECORDS, "", true).read("2\nab 1\nab 2\n").is_ok();
    assert!(!repeats(&format!("{RECORDS}\ndistinct s")));
    assert!(repeats(&RECORDS.replace("[a-z]{1,8}", "[ab]{1,8}")));
}
