//! Queries that must be among the earlier values.

use twotone_infer::Evidence;

use crate::{assert_same_inputs, compile, draft_of, infer, owned};

const ROLL_CALL: &str = "n m\nn times: name\nm times: query\nwhere\n1 <= n, m <= 200\n";

fn assert_recovers(description: &str) {
    assert_same_inputs(description, &draft_of(description));
}

fn assert_recovers_from(sample: &str, description: &str) {
    let truth = compile(description);
    let evidence = Evidence {
        examples: &owned(&[sample]),
        validator: Some(&|text| Some(truth.read(text).is_ok())),
        ..Evidence::default()
    };
    assert_same_inputs(description, &infer(&evidence, &|| false).unwrap());
}

#[test]
fn a_query_names_an_earlier_string() {
    assert_recovers(&format!("{ROLL_CALL}name in [a-z]{{2,12}}\ndistinct name\nquery in name"));
}

#[test]
fn a_query_is_a_name_or_its_number() {
    let names = "name in [A-Z][a-z]{0,18}[A-Za-z]\ndistinct name";
    assert_recovers(&format!("{ROLL_CALL}{names}\nquery in name | 1..n"));
}

#[test]
fn a_query_names_an_earlier_number() {
    assert_recovers("n m\na[n]\nb[m]\nwhere\n1 <= n, m <= 200\n1 <= a <= 10^6\nb in a");
}

#[test]
fn one_sample_is_enough_even_if_its_names_are_too_short_to_be_many() {
    assert_recovers_from(
        "3 4\nab\nbc\nca\nca\nab\nca\nca\n",
        &format!("{ROLL_CALL}name in [a-z]{{2,12}}\ndistinct name\nquery in name")
            .replace("200", "1000"),
    );
}

#[test]
fn a_sample_whose_queries_happen_to_be_names_makes_no_rule() {
    assert_recovers_from(
        "4 3\nann\nbo\ncyril\ndora\ndora\nann\ndora\n",
        &format!("{ROLL_CALL}name, query in [a-z]{{2,12}}\ndistinct name"),
    );
}
