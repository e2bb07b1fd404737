//! One or two samples invite a narrow reading, which the validator must get to refute.

use twotone_infer::{Depth, Evidence, Inferred};

use crate::{assert_same_inputs, compile, owned};

fn draft(samples: &[&str], source: &str, is_valid: impl Fn(&str) -> bool) -> Inferred {
    let evidence = Evidence {
        examples: &owned(samples),
        validator: Some(&|text| Some(is_valid(text))),
        validator_source: Some(source),
        ..Evidence::default()
    };
    twotone_infer::infer(&evidence, Depth::Searching, &|| false).unwrap()
}

macro_rules! recovers {
    ($($name:ident: $samples:expr => $description:literal,)*) => {$(
        #[test]
        fn $name() {
            let truth = compile($description);
            let draft = draft(&$samples, $description, |text| truth.read(text).is_ok());
            assert_same_inputs($description, &draft.text);
        }
    )*};
}

recovers! {
    one_test: ["1\n3\n4 5 6\n"] =>
        "t\nt times:\n  n\n  a[n]\nwhere\n1 <= t <= 50\n1 <= n <= 100\n1 <= a <= 1000",
    one_test_of_one_value: ["1\n1\n5\n"] =>
        "t\nt times:\n  n\n  a[n]\nwhere\n1 <= t, n <= 30\n0 <= a <= 9",
    one_query: ["3 1\n7 8 9\n2 3\n"] =>
        "n q\na[n]\nq times: l r\nwhere\n1 <= n, q <= 200\n0 <= a <= 99\n1 <= l <= r <= n",
    a_square_grid_with_its_width_first: ["3 3\n.#.\n..#\n#..\n"] =>
        "w h\nh times: row\nwhere\n1 <= w <= 20\n1 <= h <= 50\nrow in [.#]{w}",
    a_square_matrix_with_its_width_first: ["4 4\n1 5 2 6\n3 7 1 1\n9 2 4 8\n5 5 6 7\n"] =>
        "w h\nh times: a[w]\nwhere\n1 <= w <= 20\n1 <= h <= 50\n0 <= a <= 9",
    two_lists_of_one_length: ["3 3\n4 9 2\n8 1 7\n"] =>
        "n m\na[n]\nb[m]\nwhere\n1 <= n <= 40\n1 <= m <= 70\n0 <= a, b <= 99",
    a_length_that_equals_a_value: ["3 3\n4 9 2\n"] =>
        "k n\na[n]\nwhere\n0 <= k <= 500\n1 <= n <= 70\n0 <= a <= 99",
    a_gap_at_zero: ["12\n", "7\n"] => "x\nwhere\n-1000 <= x <= 1000\nx != 0",
    a_gap_at_zero_seen_from_below: ["2\n-12 -7\n"] =>
        "n\na[n]\nwhere\n1 <= n <= 50\n-500 <= a <= 1000\na != 0",
    a_value_for_none: ["2\n15 40\n"] =>
        "n\na[n]\nwhere\n1 <= n <= 50\n-1 <= a <= 100\na = -1 or a >= 10",
    an_even_size: ["4\n3 1 4 1\n"] => "n\na[n]\nwhere\n2 <= n <= 100\nn % 2 = 0\n0 <= a <= 9",
    a_word_that_may_have_spaces: ["hello\n"] => "s\nwhere\ns in [a-z](\" \"?[a-z]){0,79}\nlen(s) <= 80",
    text_that_may_start_with_a_space: [" red fox\n", "old hen \n", "a\n"] =>
        "s\nwhere\ns in \" \"?[a-z](\" \"?[a-z]){0,79}\" \"?\nlen(s) <= 80",
    lines_of_two_words_that_may_have_more: ["2\nred fox\nold hen\n"] =>
        "n\nn times: s\nwhere\n1 <= n <= 20\ns in [a-z](\" \"?[a-z]){0,29}\nlen(s) <= 30",
    commands_that_only_the_validator_names: ["4\nadd 3\nget\nadd 5\nget\n"] =>
        "n\nn times: either:\n  \"add\" x\n  \"get\"\n  \"clear\"\n  \"swap\" p q
where\n1 <= n, x <= 100\n1 <= p, q <= 9",
    a_numbered_query_of_another_width: ["4\n1 30\n2 7\n1 12\n2 50\n"] =>
        "n\nn times: either:\n  1 x\n  2 y\n  3\nwhere\n1 <= n <= 100\n1 <= x, y <= 1000",
    words_that_only_the_validator_names: ["3 north\n", "8 west\n"] =>
        "x way\nwhere\n0 <= x <= 10\nway in {\"north\", \"south\", \"east\", \"west\"}",
}

#[test]
fn a_validator_that_ignores_the_rest_does_not_widen_the_layout() {
    let has_enough = |text: &str| {
        let mut tokens = text.split_whitespace();
        let count = tokens.next().and_then(|it| it.parse().ok()).filter(|it| (1..=9).contains(it));
        let is_word = |it: &&str| it.len() <= 5 && it.bytes().all(|byte| byte.is_ascii_lowercase());
        count.is_some_and(|count| tokens.take(count).filter(is_word).count() == count)
    };
    let draft = draft(&["3\nabc\nred\nbe\n"], "", has_enough);
    assert_same_inputs("n\nn times: s\nwhere\n1 <= n <= 9\ns in [a-z]{1,5}", &draft.text);
}

#[test]
fn a_number_that_takes_only_one_value_is_a_guess() {
    // No edit finds that the first number counts the lines twice over.
    let truth =
        compile("n\n2 * n times: a b c\n2 * n times: d\nwhere\n1 <= n <= 9\n0 <= a, b, c, d <= 9");
    let draft = draft(&["1\n4 5 6\n7 8 9\n3\n2\n"], "", |text| truth.read(text).is_ok());
    assert!(!draft.has_known_limits && draft.text.contains("<= 1  # guess"), "{}", draft.text);
}
