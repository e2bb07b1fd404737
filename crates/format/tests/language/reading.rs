//! Which inputs each construct accepts, and what it says of the others.

use twotone_format::{Size, seeded};

use crate::parse;

/// Descriptions and inputs are written on one line here, with `/` between their lines.
#[track_caller]
fn assert_reads(description: &str, valid: &[&str], invalid: &[(&str, &str)]) {
    let format = parse(&description.replace(" / ", "\n"));
    let read =
        |text: &str| format.read(&text.replace('/', "\n")).map(drop).map_err(|e| e.to_string());
    for text in valid {
        assert_eq!(read(text), Ok(()), "{text}");
    }
    for &(text, message) in invalid {
        assert_eq!(read(text), Err(message.to_owned()), "{text}");
    }
}

#[test]
fn a_broken_rule_is_reported_with_its_line_value_and_text() {
    assert_reads(
        "N Q / Q times: l r / where / 1 <= N, Q <= 1,000 / 1 <= l <= r <= N",
        &["3 2/1 3/2 2/", "  3\t1 \r//1  3"],
        &[
            ("3 2/1 3/2 4/", "line 3, column 3: r = 4 with N = 3 breaks `1 <= l <= r <= N`"),
            ("3 2000000000/1 1/", "line 1, column 3: Q = 2000000000 breaks `1 <= N, Q <= 1,000`"),
            ("3 2/1 3/", "line 3, column 1: expected a whole number for `l`, but the input ends"),
            ("3 1/1/3/", "line 2, column 2: expected a whole number for `r`, but the line ends"),
            ("3 1/1 3 5/", "line 2, column 5: expected the end of the line, found `5`"),
            ("3 1/1 3/1 3/", "line 3, column 1: expected the end of the input, found `1`"),
        ],
    );
}

#[test]
fn a_number_has_one_spelling() {
    let whole = parse("x\nwhere\n-2^100 <= x <= 2^100");
    assert!(whole.read("-1267650600228229401496703205376").is_ok());
    for text in
        ["+1", "01", "-0", "1.0", "1e3", "-", "1267650600228229401496703205377", &"9".repeat(50)]
    {
        assert!(whole.read(text).is_err(), "{text}");
    }
    assert_reads(
        "p / where / -0.50 <= p < 1",
        &["-0.50", "0.00", "0.99"],
        &[
            ("1.00", "line 1, column 1: p = 1.00 breaks `-0.50 <= p < 1`"),
            (
                "0.5",
                "line 1, column 1: expected a number with 2 decimal places for `p`, found `0.5`",
            ),
        ],
    );
}

#[test]
fn pasted_limits_mean_what_they_say() {
    let format =
        parse("N M\nA[N]\nwhere # limits\n(1 ≤ N ≤ 2.5×10⁵, 2N ≤ M ≤ 1,000,000) (|A_i| ≤ 1e3).");
    assert_eq!(format.rule_texts(), ["1 ≤ N ≤ 2.5×10⁵", "2N ≤ M ≤ 1,000,000", "|A_i| ≤ 1e3"]);
    assert!(format.read("1 1000000\n-1000").is_ok());
    for text in ["1 1000001\n0", "1 1\n0", "1 2\n-1001"] {
        assert!(format.read(text).is_err(), "{text}");
    }
}

#[test]
fn each_judge_has_its_own_way_to_print_a_limit() {
    for rule in [
        "x1(1 ≤ x1 ≤ 100,000), y (0 ≤ y ≤ min(x1, 5))",
        "x1, y (1 ≤ x1 ≤ 10만, 0 ≤ y ≤ 5)",
        "1 ≤ x_1 ≤ 1백천, 0 ≤ y ≤ 0.05백",
        r"($1 \leq x_1 \leq 100\,000$; $0 \le y \le 5$)",
    ] {
        let format = parse(&format!("x1 y\nwhere\n{rule}"));
        assert_eq!([format.bounds("x1"), format.bounds("y")], [Some(1..=100_000), Some(0..=5)]);
    }
}

#[test]
fn an_acyclic_graph_is_a_forest_unless_it_is_directed() {
    let read = |traits| {
        parse(&format!("3 times: u v\nwhere\ngraph u v on 1..4: {traits}")).read("1 2\n2 3\n1 3")
    };
    assert!(read("dag").is_ok() && read("directed, acyclic").is_ok());
    assert!(read("acyclic").unwrap_err().message().contains("not `directed`"));
}

#[test]
fn the_layout_is_shown_without_comments_or_rules() {
    let format = parse(
        "# tests\nt # count\nt times:\n  \"#\" n\n  where\n  1 <= n <= 5\nwhere\n1 <= t <= 5",
    );
    assert_eq!(format.layout_text(), "t\nt times:\n  \"#\" n\n");
    assert_eq!(format.rule_texts(), ["1 <= n <= 5", "1 <= t <= 5"]);
}

#[test]
fn strings_match_their_patterns() {
    assert_reads(
        r#"S / where / S in [a-c\]-]{1,2} "xy"{0,2} [y]? | "none""#,
        &["a", "]-xyxyy", "none", "bxy"],
        &[
            (
                "axyx",
                r#"line 1, column 1: S = `axyx` breaks `S in [a-c\]-]{1,2} "xy"{0,2} [y]? | "none"`"#,
            ),
            (
                "aZ",
                r#"line 1, column 2: `Z` in S breaks `S in [a-c\]-]{1,2} "xy"{0,2} [y]? | "none"`"#,
            ),
        ],
    );
    assert_reads(
        "n S / where / 1 <= n <= 9 / S in [a #]{n}",
        &["3 a #", "2  a", "1 a   "],
        &[("2 a a", "line 1, column 3: `S` of length 3, not 2, breaks `S in [a #]{n}`")],
    );
}

#[test]
fn until_and_either_follow_the_text() {
    assert_reads(
        r#"until "end" as i: either: /   "put" x /   "get" / where / 0 <= x <= 9 / i <= 2 / count("get") = 1"#,
        &["put 1/get/end/"],
        &[
            ("get/", "line 2, column 1: expected the closing line `end`, but the input ends"),
            ("end/", "line 1, column 1: expected at least one line before the end, found `end`"),
            ("pop/end/", "line 1, column 1: expected `put` or `get`, found `pop`"),
            ("get/put 1/put 1/end/", "line 4, column 1: i = 3 breaks `i <= 2`"),
            ("get/get/end/", r#"line 2, column 1: a count of 2 breaks `count("get") = 1`"#),
        ],
    );
}

#[test]
fn a_space_tells_a_line_of_text_from_the_closing_line() {
    let format = parse("until \".\": S\nwhere\nS in [a-z .]{1,200 000}");
    let text = " .\na b.\n.\n";
    assert_eq!(format.write(&format.read(text).unwrap()), text);
}

#[test]
fn rules_span_one_pass_of_their_block() {
    assert_reads(
        "2 times: /   n /   a[n] /   where /   distinct a /   sorted -a / where / 0 <= n, a <= 5 / sum(n) <= 4",
        &["2/2 1/2/2 1/", "0//1/3/", "0/1/3/"],
        &[
            ("1/1/2/3 3/", "line 4, column 3: a second a = 3 breaks `distinct a`"),
            ("2/1 2/0/", "line 2, column 3: a = 2 after 1 breaks `sorted -a`"),
            ("2/2 1/3/3 2 1/", "line 3, column 1: a total of 5 breaks `sum(n) <= 4`"),
        ],
    );
}

#[test]
fn subscripts_run_over_the_positions_that_exist() {
    assert_reads(
        "2 times: D[2] / where / 0 <= D <= 9 / D[i][j] = D[j][i] / D[1][1] = 0 or D[2][2] = 0",
        &["0 4/4 7/"],
        &[("0 4/5 0/", "line 2, column 1: D = 4 with D[2][1] = 5 breaks `D[i][j] = D[j][i]`")],
    );
    assert_reads(
        "A[3] / where / 0 <= A <= 9 / A[i] + A[j] != 9 / A[i] >= A[i-1]",
        &["1 1 7"],
        &[
            ("2 3 7", "line 1, column 5: A = 2 with A[3] = 7 breaks `A[i] + A[j] != 9`"),
            ("1 3 2", "line 1, column 5: A = 2 after 3 breaks `A[i] >= A[i-1]`"),
        ],
    );
}

#[test]
fn graphs_have_their_traits() {
    let verdicts = |traits: &str| {
        let format =
            parse(&format!("M\nM times: u v\nwhere\n0 <= M <= 5\ngraph u v on 1..3{traits}"));
        let graphs = [
            "2/1 2/2 3",
            "2/1 2/3 2",
            "1/1 2",
            "2/1 2/2 1",
            "1/3 3",
            "3/1 2/2 3/1 3",
            "3/1 2/2 3/3 1",
            "1/1 4",
        ];
        let verdict =
            |graph: &str| if format.read(&graph.replace('/', "\n")).is_ok() { '+' } else { '-' };
        String::from_iter(graphs.map(verdict))
    };
    assert_eq!(verdicts(""), "+++++++-");
    assert_eq!(verdicts(": tree"), "++------");
    assert_eq!(verdicts(": tree, directed"), "+-------");
    assert_eq!(verdicts(": connected"), "++---++-");
    assert_eq!(verdicts(": simple"), "+++--++-");
    assert_eq!(verdicts(": simple, directed"), "++++-++-");
    assert_eq!(verdicts(": acyclic"), "+++-----");
    assert_eq!(verdicts(": acyclic, directed"), "+++--+--");
}

#[test]
fn rules_are_evaluated_exactly() {
    let holds = |rule: &str, text: &str| {
        parse(&format!("a b c\nwhere\n0 <= a, b, c <= 10^18\n{rule}"))
            .read(&text.replace('E', "000000000000000000"))
            .is_ok()
    };
    assert!(holds("a*b*c >= 1", "1E 1E 1E") && !holds("a*b*c >= 1", "1E 1E 0"));
    assert!(
        holds("a*a*b < a*a*c", "1E 999999999999999999 1E") && !holds("a*a*b < a*a*c", "1E 1E 1E")
    );
    assert!(holds("a*a*a % 7 = b", "1E 1 0") && !holds("a*a*a % 7 = b", "1E 2 0"));
    assert!(holds("b <= min(c, 2^a)", "1E 1E 1E") && !holds("b <= min(c, 2^a)", "3 9 1E"));
    assert!(holds("3 * 2^a - 1 > b", "1E 1E 0") && !holds("2^a <= b", "1E 1E 0"));
    assert!(holds("2^a % 7 = b", "1E 2 0") && !holds("2^a % 7 = b", "1E 1 0"));
    assert!(holds("2^a < 3^b", "1584 1000 0") && !holds("2^a < 3^b", "1585 1000 0"));
    assert!(!holds("a / b >= 0", "1 0 0"));
    let cubes = parse("A[3]\nwhere\n-10^18 <= A <= 10^18\nsum(A^3) = 8");
    assert!(cubes.read("1000000000000000000 2 -1000000000000000000").is_ok());
    assert!(cubes.read("1000000000000000000 2 -999999999999999999").is_err());
}

#[test]
fn a_set_lists_numbers_or_words() {
    assert_reads(
        r#"A[2] b w / where / A_i, b ∈ {-1, 1, 100} / w in {"up", "down"}"#,
        &["-1 100 1 up"],
        &[
            ("1 0 1 up", "line 1, column 3: A = 0 breaks `A_i, b ∈ {-1, 1, 100}`"),
            ("1 1 2 up", "line 1, column 5: b = 2 breaks `A_i, b ∈ {-1, 1, 100}`"),
            ("1 1 1 pu", r#"line 1, column 7: w = `pu` breaks `w in {"up", "down"}`"#),
        ],
    );
}

#[test]
fn primes_and_common_factors() {
    assert_reads(
        "p a b / where / 1 <= p, a, b <= 10^9 / prime(p) or p = 1 / gcd(a, b) = 1",
        &["998244353 8 15", "1 1 1"],
        &[
            ("561 2 3", "line 1, column 1: p = 561 breaks `prime(p) or p = 1`"),
            ("2 6 15", "line 1, column 5: a = 6 with b = 15 breaks `gcd(a, b) = 1`"),
        ],
    );
}

#[test]
fn gcd_and_prime_may_still_name_numbers() {
    let format = parse(
        "gcd prime\nwhere\ngcd(1 ≤ gcd ≤ 9), prime(1 ≤ prime ≤ 9)\ngcd(prime) = 8\nprime(gcd) > 1",
    );
    assert!(format.read("2 4").is_ok() && format.read("2 3").is_err());
}

#[test]
fn extremes_and_counts_span_the_block() {
    assert_reads(
        "N / A[N] B[N] / where / 0 <= N, A, B <= 9 / max(A) > min(B) / count(A != B) <= 1",
        &["3/1 2 3 1 2 4", "0/"],
        &[
            (
                "2/1 1 1 1",
                "line 2, column 7: a maximum of 1 with a minimum of 1 breaks `max(A) > min(B)`",
            ),
            ("2/3 4 1 2", "line 2, column 3: a count of 2 breaks `count(A != B) <= 1`"),
        ],
    );
    let grids = parse(
        "2 times: A\n2 times: B\nwhere\nA, B in [a-z]{2}\ncount(A != B) = 2\ncount(A = B) = 1",
    );
    assert!(grids.read("ab\ncd\nab\nxy").is_ok() && grids.read("ab\ncd\nax\ncy").is_err());
}

#[test]
fn a_count_of_the_current_value_limits_repeats() {
    assert_reads(
        "A[3] / where / 1 <= A <= 9 / count(A = A[i]) <= 2",
        &["1 2 3", "4 1 4"],
        &[("4 4 4", "line 1, column 1: A = 4 with a count of 3 breaks `count(A = A[i]) <= 2`")],
    );
}

#[test]
fn groups_match_as_a_regular_expression_would() {
    let format = parse("S\nwhere\nS in ([ab] \"c\"? | \"ab\"){2,3} (\"c\"* [a])?\nlen(S) <= 9");
    /// Whether `text` starts with `least` to `most` of the words, and its rest fits the tail.
    fn naive(text: &str, least: i32, most: i32) -> bool {
        let continues =
            |word| text.strip_prefix(word).is_some_and(|rest| naive(rest, least - 1, most - 1));
        (least <= 0 && (text.is_empty() || text.trim_start_matches('c') == "a"))
            || (most > 0 && ["a", "b", "ac", "bc", "ab"].into_iter().any(continues))
    }
    let mut texts = vec![String::new()];
    for _ in 0..8 {
        texts =
            texts.iter().flat_map(|text| ["a", "b", "c"].map(|next| text.clone() + next)).collect();
        for text in &texts {
            assert_eq!(format.read(text).is_ok(), naive(text, 2, 3), "{text}");
        }
    }
}

#[test]
fn brackets_must_nest() {
    assert_reads(
        r"S / where / S in [x()\[\]]{1,9} / balanced S",
        &["x", "([x])[]"],
        &[
            ("([)]", "line 1, column 3: an unmatched `)` in S breaks `balanced S`"),
            ("()(x", "line 1, column 3: an unmatched `(` in S breaks `balanced S`"),
        ],
    );
}

#[test]
fn long_numbers_keep_their_bounds() {
    let (zeros, nines) = ("0".repeat(2000), "9".repeat(2000));
    let reads = |rules: &str, text: &str| {
        let text = text.replace('Z', &zeros).replace('N', &nines);
        parse(&format!("a b\nwhere\n{rules}")).read(&text).is_ok()
    };
    for (rules, valid, invalid) in [
        ("1 <= a, b <= 10^2000", "1Z N", ["0 1", "2Z 1", "01 1", "1Z0 1"]),
        ("0 <= a < b < 10^2000", "8 N", ["1 1Z", "N N", "10 9", "-1 1"]),
        ("|a| <= 10^2000, -5 < b <= 3 * 10^2000 + 1", "-1Z 3Z", ["-0 1", "-2Z 1", "1 -5", "1 4Z"]),
        ("2 <= a <= 10²⁰⁰⁰, 1 <= b <= 9, a % 9 = b", "1Z 1", ["1 1", "1Z 2", "N 9", "x 1"]),
    ] {
        assert!(reads(rules, valid), "{rules}");
        invalid.iter().for_each(|text| assert!(!reads(rules, text), "{rules}: {text}"));
    }
    let sorted = parse("A[4]\nwhere\n-10^38 <= A <= 10^38\nsorted A");
    assert!(sorted.read("-10 -9 9 10").is_ok() && sorted.read("-9 -10 9 10").is_err());
    assert_eq!(parse("n x\nwhere\n1 <= x <= n <= 9\nx <= 10^38").bounds("x"), Some(1..=9));
}

#[test]
fn marks_join_values_into_one_token() {
    assert_reads(
        r#"H:M "Case #"~k a-b / where / 00 <= H <= 23 / 00 <= M <= 59 / -9 <= k, a, b <= 9"#,
        &["09:05 Case #1 1-2", "23:59 Case #-1 -1--2"],
        &[
            (
                "9:05 Case #1 1-2",
                "line 1, column 1: expected a whole number of 2 digits for `H`, found `9`",
            ),
            ("24:00 Case #1 1-2", "line 1, column 1: H = 24 breaks `00 <= H <= 23`"),
            ("09 :05", "line 1, column 3: expected `:`, found a space"),
            ("09:", "line 1, column 4: expected a value for `M`, but the input ends"),
            ("09:05pm", "line 1, column 6: expected a space, found `pm`"),
        ],
    );
    assert!(parse("a\":\"b\nwhere\n1 <= a, b <= 9").read("1 : 2").is_ok());
}

#[test]
fn lists_may_be_numbered_closed_or_uncounted() {
    assert_reads(
        "2 times as i: i A[] 0 / B[] / where / 0 <= A, B <= 9 / len(B) <= 3",
        &["1 0/2 4 5 0/1 2 3"],
        &[
            ("1 0/3 0/1", "line 2, column 1: i = 3 with position 2 breaks `2 times as i`"),
            ("1 4 5/2 0/1", "line 1, column 5: expected `0`, found `5`"),
            ("1 0 5 0/2 0/1", "line 1, column 3: A = 0 breaks `A[] 0`"),
            ("1 0/2 0/1 2 3 4", "line 3, column 1: len(B) = 4 breaks `len(B) <= 3`"),
            ("1 0/2 0/", "line 3, column 1: expected a whole number for `B`, but the input ends"),
        ],
    );
}

#[test]
fn the_lengths_of_uncounted_lists_add_up() {
    let format = parse("2 times: A[]\nwhere\n0 <= A <= 9\nsum(len(A)) <= 5");
    assert!(format.read("1 2 3\n4 5").is_ok() && format.read("1 2 3\n4 5 6").is_err());
}

#[test]
fn a_pasted_layout_means_what_its_short_form_does() {
    let rules = "where\n1 <= N, M <= 9\n0 <= A, B <= 99";
    let inputs = |layout: &str| {
        let format = parse(&format!("N M\n{}\n{rules}", layout.replace(" / ", "\n")));
        let input = |case| format.generate(Size::Tiny, &mut seeded(1, case)).unwrap();
        Vec::from_iter((0..20).map(|case| format.write(&input(case))))
    };
    for (pasted, short) in [
        (r"A_1 A_2 ... A_N / $B_1$ $\ldots$ $B_{M-1}$", "A[N] / B[M-1]"),
        ("A1 A2 … AN B_0 ⋯ B_{N-2} B_{N-1}", "A[N] B[N]"),
        ("A_1 B_1 A_2 B_2 ... A_M B_M", "(A B)[M]"),
        (r"A_1 B_1 / A_2 B_2 / \vdots / A_M B_M", "M times: A B"),
        ("A_{1,1} ... A_{1,M} / : / A_{N,1} ... A_{N,M} / B", "N times: A[M] / B"),
        ("B_1 A_{1,1} ... A_{1,B_1} / ⋮ / B_N A_{N,1} ... A_{N,B_N}", "N times: B A[B]"),
    ] {
        assert_eq!(inputs(pasted), inputs(short), "{pasted}");
    }
}

#[test]
fn pasted_subscripts_keep_their_numbers() {
    let format = parse("p_2 ... p_4\nA_0 ... A_2\nwhere\n1 <= p_i < i\n0 <= A <= 9\nA_0 = 7");
    assert!(format.read("1 2 3\n7 0 0").is_ok());
    assert!(format.read("1 3 3\n7 0 0").is_err() && format.read("1 2 3\n0 7 0").is_err());
}

#[test]
fn not_asks_for_a_property_to_fail() {
    assert_reads(
        "N / A[N] / where / 1 <= N, A <= 9, not distinct A, not sorted -A",
        &["3/1 2 1"],
        &[
            ("3/1 2 3", "line 2, column 5: a list with no repeat breaks `not distinct A`"),
            ("3/2 2 1", "line 2, column 5: a list in that order breaks `not sorted -A`"),
            ("1/4", "line 1, column 1: N = 1 breaks `not distinct A`"),
        ],
    );
    assert_reads(
        "N M / M times: u v / where / 1 <= N, M <= 9 / not graph u v on 1..N: connected",
        &["3 1/1 2"],
        &[("2 1/1 2", "line 2, column 1: such a graph breaks `not graph u v on 1..N: connected`")],
    );
    assert_reads("not x / where / 1 <= x, not <= 9 / not < x", &["1 2"], &[]);
}
