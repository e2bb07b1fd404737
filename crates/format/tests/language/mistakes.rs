//! A mistake in a description is pointed at, with a way to fix it.

use twotone_format::{Format, Size, seeded};

#[track_caller]
pub(crate) fn assert_refused(description: &str, marked: &str, message: &str, help: &str) {
    let error = Format::parse(&description.replace(" / ", "\n")).unwrap_err();
    assert!(error.message().contains(message), "{error}");
    assert_eq!(error.excerpt().map(|excerpt| &*excerpt.marked), Some(marked), "{error}");
    assert!(error.help().unwrap_or_default().contains(help), "{:?}", error.help());
}

#[test]
fn names_and_bounds() {
    assert_refused("count / where / 1 <= cuont <= 5", "cuont", "unknown name", "`count`");
    assert_refused("A[N] N / where / 1 <= N, A <= 5", "N", "unknown name", "come before");
    assert_refused("A[9] / where / 1 <= A_i <= 5 (1 <= i <= 9)", "i", "unknown name", "leave out");
    assert_refused("N M / where / 1 <= N <= 5 / M >= N", "M", "no upper bound", "1 <= M <=");
    assert_refused("S / where / S in [a-z]+", "S in [a-z]+", "no upper bound", "len(S) <=");
    assert_refused("N N / where / 1 <= N <= 5", "N", "used twice", "something else");
    assert_refused("S / where / S in [a-z] / S <= 5", "S <= 5", "different types", "len(S)");
}

#[test]
fn limits_that_nothing_can_meet() {
    assert_refused("N / where / 10 <= N <= 1", "10 <= N <= 1", "no input can", "swapped");
    assert_refused("A[5] / where / 1 <= A <= 4 / distinct A", "distinct A", "no input can", "");
    assert_refused(
        "N / N times: u v / where / 1 <= N <= 9 / graph u v on 1..N: tree",
        "graph u v on 1..N: tree",
        "no input can",
        "",
    );
}

#[test]
fn generation_names_the_rule_that_it_cannot_meet() {
    let format = Format::parse("a b\nwhere\n2 <= a, b <= 1000\na * a = 2 * b * b").unwrap();
    let error = format.generate(Size::Tiny, &mut seeded(1, 0)).unwrap_err();
    assert_eq!(error.message(), "cannot generate an input that meets `a * a = 2 * b * b`");
    assert!(format.smallest(5).is_empty());
}

#[test]
fn rules_in_the_wrong_block() {
    let tests = "t / t times: /   n /   p[n] / where / 1 <= t, n, p <= 9 / ";
    assert_refused(&format!("{tests}distinct p"), "distinct p", "block on line 2", "move it");
    assert_refused("3 times: /   x /   where /   distinct x", "x", "does not repeat", "around it");
    assert_refused("A[2] B[3] / where / 0 <= A < B <= 9", "0 <= A < B <= 9", "pair up", "A[i]");
}

#[test]
fn a_pasted_limit_never_silently_means_something_else() {
    assert_refused("N K / where / 1 <= K <= N, N <= 9", "N", "twice in one chain", "of its own");
    assert_refused("a N M / where / 1 <= a <= N, M >= 2", ", ", "new rule", "of its own");
    assert_refused("N K / where / 1 <= K <= min(N, 1,000)", "000", "not a number", "1000");
}

#[test]
fn slips_of_syntax() {
    assert_refused("N / 1 <= N <= 5", "1", "expected a name", "`where`");
    assert_refused("N / N times: / x", "", "an indented block", "indent");
    assert_refused("N /   M", "M", "indented", "ends with `:`");
    assert_refused("S / where / S in [z-a]", "z-a", "backwards", "hyphen");
    assert_refused("S n / where / S in [a ]{3}", "S", "rest of its line", "last");
    assert_refused(
        "2 times: u v / where / graph u v on 1..3: conected",
        "conected",
        "trait",
        "`connected`",
    );
}

#[test]
fn caps_are_refused_at_once() {
    assert_refused("N / A[N] / where / 1 <= N, A <= 10^9", "N", "20,000,000", "lower the limit");
    assert_refused("A[10^12] / where / 1 <= A <= 9", "10^12", "smallest input", "lower the limit");
    assert_refused("x / where / 1 <= x <= 7^10^9", "7^10^9", "too many digits", "power of ten");
    assert_refused("x / where / x <= 10^99", "x <= 10^99", "on each side", "give both");
    assert_refused("x / where / 1 <= x <= 9/0", "9/0", "no value", "");
    let pairs = "A[i] != A[j] or i = j";
    assert_refused(
        &format!("A[10^5] / where / 1 <= A <= 10^9 / {pairs}"),
        pairs,
        "combinations",
        "distinct",
    );
    let deep =
        ["2 times: ".repeat(9) + "x", format!("x\nwhere\n{}", "(".repeat(9000)), "x ".repeat(9000)];
    for description in deep {
        assert!(Format::parse(&description).unwrap_err().message().contains("at most"));
    }
}

#[test]
fn fixed_text_counts_against_the_cap() {
    let lines = |most| format!("N / N times: \"{}\" / where / 1 <= N <= {most}", "x".repeat(3000));
    assert_refused(&lines(100_000), "N", "over 250,000,000 bytes", "lower the limit");
    assert!(Format::parse(&lines(1000).replace(" / ", "\n")).is_ok());
}

#[test]
fn counts_and_primes_that_cannot_be_checked() {
    assert_refused(
        "A[3] / where / 1 <= A <= 9 / count(A < A[i]) <= 2",
        "count(A < A[i])",
        "every other",
        "how often",
    );
    assert_refused("p / where / 2 <= p <= 10^30 / prime(p)", "prime(p)", "below 2^64", "lower");
    assert_refused("x / where / x in {1, 2, ..., 9}", "...,", "a number or a name", "a range");
}

#[test]
fn brackets_and_groups() {
    assert_refused("S / where / S in [a(]{1,9} / balanced S", "S", "no pair of brackets", "[()]");
    assert_refused("S / where / S in [a]([b]{2}", "", "expected `)`", "");
    assert_refused("A[2] / where / 0 <= A < 10^50 / A[1] < A[2]", "A", "no subscripts", "sorted");
}

#[test]
fn lines_that_could_be_read_in_two_ways() {
    assert_refused("N, M", "N,", "expected a name", "with spaces");
    assert_refused("N / N tims: x", "tims:", "expected a name", "`N times:`");
    assert_refused("a~b / where / 1 <= a, b <= 99", "a", "run on", "one length");
    assert_refused("A[] B[2] / where / 1 <= A, B <= 9", "B[2]", "has no count", "single values");
    assert_refused("N / S_1S_2...S_N", "...", "touch", "one string");
    assert_refused("n / A_1 ... A_N / where / 1 <= n, A <= 9", "N", "unknown name", "`n`");
    assert_refused("N / A_1 A_3 ... A_N", "...", "not alike", "A[N]");
    assert_refused("N / A_{1,1} / ⋮ / A_{N,1} ... A_{N,N}", "⋮", "not alike", "M times");
    assert_refused("N / A_{1,1} ... A_{1,N}", "A_", "has a subscript", "`⋮`");
}
