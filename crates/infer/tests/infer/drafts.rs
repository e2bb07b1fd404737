//! What a draft says, and how inference copes with little or odd evidence.

use std::cell::Cell;

use rand::seq::IndexedRandom;
use twotone_format::{Size, seeded};
use twotone_infer::Evidence;

use crate::{compile, draft_of, generated, guess, infer};

const LIST: &str = "n\na[n]\nwhere\n1 <= n <= 3000\n-10^6 <= a <= 10^6";

#[test]
fn a_draft_reads_like_a_statement() {
    let draft = draft_of("n k\na[n]\nwhere\n1 <= k <= n <= 3000\n0 <= a <= 10^9\nsorted a");
    let expected = "\
# Inferred from examples. Check it against the statement.
N X
A[N]
where
1 <= N <= 3000
1 <= X <= N
0 <= A <= 10^9
sorted A
";
    assert_eq!(draft, expected);
}

#[test]
fn the_source_suggests_names_but_not_limits() {
    let truth = compile(LIST);
    let source = r#"int n = inf.readInt(1, 77, "count_"); inf.readEoln();
                    inf.readInts(n, 0, 5e8, "height_i"); inf.readEoln(); inf.readEof();"#;
    let evidence = Evidence {
        examples: &generated(&truth, Size::Tiny, 10),
        validator: Some(&|text| Some(truth.read(text).is_ok())),
        validator_source: Some(source),
        ..Evidence::default()
    };
    let draft = compile(&infer(&evidence, &|| false).unwrap());
    assert_eq!(draft.bounds("N"), Some(1..=3000));
    assert_eq!(draft.bounds("height"), Some(-1_000_000..=1_000_000));
}

#[test]
fn a_limit_that_the_validator_lacks_is_modest_and_marked() {
    let examples = ["5\n", "12\n", "7\n"].map(str::to_owned);
    let validator = |text: &str| Some(text.trim().parse().is_ok_and(|n: i128| n >= 2));
    let evidence =
        Evidence { examples: &examples, validator: Some(&validator), ..Evidence::default() };
    let draft = infer(&evidence, &|| false).unwrap();
    assert!(draft.contains("2 <= X <= 10^9  # guess: the upper limit\n"), "{draft}");
}

#[test]
fn without_a_validator_every_rule_is_a_guess() {
    let draft = guess(&["3 \r\n10 20 5\r\n", "5\r\n8 1 9 9 400  \r\n\r\n"]).unwrap();
    let (layout, rules) = draft.split_once("where\n").unwrap();
    assert!(layout.ends_with("N\nA[N]\n"), "{draft}");
    assert!(rules.lines().all(|rule| rule.contains("# guess")), "{draft}");
    assert!(compile(&draft).read("1\n1000\n").is_ok(), "{draft}");
}

#[test]
fn a_stop_at_any_point_leaves_a_draft_that_reads_the_examples() {
    let truth = compile(LIST);
    let examples = generated(&truth, Size::Tiny, 10);
    for allowed in (0..80).step_by(7) {
        let calls = Cell::new(0);
        let validator = |text: &str| {
            calls.set(calls.get() + 1);
            (calls.get() <= allowed).then(|| truth.read(text).is_ok())
        };
        let evidence =
            Evidence { examples: &examples, validator: Some(&validator), ..Evidence::default() };
        let draft = infer(&evidence, &|| false).unwrap();
        assert_eq!(calls.get(), allowed + 1);
        assert!(draft.contains("cut short") && draft.contains("# guess"), "{draft}");
        assert!(examples.iter().all(|example| compile(&draft).read(example).is_ok()), "{draft}");
    }
}

#[test]
fn the_order_of_the_examples_does_not_matter() {
    let mut examples = ["2\n1 2\n", "3\n9 9 4\n", "1\n70\n", "2\n8 3\n"];
    let draft = guess(&examples).unwrap();
    examples.reverse();
    assert_eq!(guess(&examples).unwrap(), draft);
}

#[test]
fn no_values_give_no_draft() {
    assert_eq!(guess(&[]), None);
    assert_eq!(guess(&["", "\n"]), None);
}

#[test]
fn any_draft_reads_its_examples() {
    let huge = "9".repeat(36);
    let pieces = [
        "0", "1", "2", "3", "-1", "07", "1.5", "a", "#", "\"", "]", "\\", "é", "\u{0}", &huge, " ",
        " ", " ", "\n", "\n", "\n", "\r\n", "\t",
    ];
    let mut drafts = 0;
    for stream in 0..300 {
        let rng = &mut seeded(3, stream);
        let mut example = || (0..stream % 14).map(|_| *pieces.choose(rng).unwrap()).collect();
        let examples: Vec<String> = (0..=stream % 3).map(|_| example()).collect();
        let validator = |text: &str| Some(text.len() < 200 && !text.len().is_multiple_of(5));
        let validator = (stream % 4 == 0).then_some(&validator as _);
        let evidence = Evidence { examples: &examples, validator, ..Evidence::default() };
        if let Some(draft) = infer(&evidence, &|| false) {
            assert!(
                examples.iter().all(|example| compile(&draft).read(example).is_ok()),
                "{draft}"
            );
            drafts += 1;
        }
    }
    assert!(drafts > 50, "only {drafts} drafts");
}
