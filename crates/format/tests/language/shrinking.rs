//! Planted bugs shrink to known inputs, in few tries.

use twotone_format::{ShrinkOutcome, Size, seeded};

use crate::{numbers, parse};

/// Shrinks the first failing medium input of several seeds, and expects the same result each time.
#[track_caller]
pub(crate) fn assert_shrinks(
    description: &str,
    fails: impl Fn(&str) -> bool,
    expected: &str,
    most_tries: usize,
) {
    let format = parse(&description.replace(" / ", "\n"));
    for seed in 0..8 {
        let mut inputs =
            (0..2000).map(|case| format.generate(Size::Medium, &mut seeded(seed, case)).unwrap());
        let input = inputs.find(|input| fails(&format.write(input))).expect("the bug is found");
        let mut tries = 0;
        let shrunk = format.shrink(input, &mut |text| {
            tries += 1;
            if fails(text) { ShrinkOutcome::Fails } else { ShrinkOutcome::Passes }
        });
        assert_eq!(format.write(&shrunk).replace('\n', "/"), expected, "seed {seed}");
        assert!(tries <= most_tries, "seed {seed} took {tries} tries");
    }
}

#[test]
fn a_grid_loses_rows_and_columns() {
    let has_white_domino = |text: &str| {
        let rows: Vec<_> = text.lines().skip(1).collect();
        rows.windows(2)
            .any(|pair| pair[0].chars().zip(pair[1].chars()).any(|cells| cells == ('W', 'W')))
    };
    let grid = "N M / N times: row / where / 1 <= N, M <= 500 / row in [BW]{M}";
    assert_shrinks(grid, has_white_domino, "2 1/W/W/", 40);
}

#[test]
fn a_column_becomes_a_row_where_either_fails() {
    let grid = "N M / N times: row / where / 1 <= N, M <= 500 / row in [BW]{M}";
    assert_shrinks(grid, |text| text.matches('W').count() >= 3, "1 3/WWW/", 60);
}

#[test]
fn a_square_of_even_size_stays_one() {
    let square = "n / n times: row / where / 2 <= n <= 24 / n % 2 = 0 / row in [BW]{n}";
    assert_shrinks(square, |text| text.contains("WWW"), "4/BBBB/BBBB/BBBB/BWWW/", 80);
}

#[test]
fn a_tree_loses_vertices() {
    let has_a_fork = |text: &str| {
        let ends = numbers(text)[1..].concat();
        ends.iter().any(|vertex| ends.iter().filter(|&end| end == vertex).count() >= 3)
    };
    let tree = "N / N - 1 times: u v / where / 1 <= N <= 1000 / graph u v on 1..N: tree";
    assert_shrinks(tree, has_a_fork, "4/1 2/1 3/1 4/", 60);
}

#[test]
fn several_tests_keep_only_what_carries_over() {
    let maximum_falls = |text: &str| {
        !numbers(text)[2..].iter().step_by(2).map(|array| array.iter().max()).is_sorted()
    };
    let tests = "t / t times: /   n /   a[n] / where / 1 <= t, n <= 1000 / 0 <= a <= 10^9";
    assert_shrinks(tests, maximum_falls, "2/1/1/1/0/", 50);
}

#[test]
fn queries_follow_the_positions_that_they_point_at() {
    let reads_what_was_set = |text: &str| {
        let lines = numbers(text);
        let queries: Vec<_> = text.lines().zip(&lines).skip(2).collect();
        queries.iter().enumerate().any(|(at, (line, set))| {
            let sees_it = |(line, sum): &(&str, &Vec<i128>)| {
                line.starts_with("sum") && sum[0] < set[0] && set[0] <= sum[1]
            };
            line.starts_with("set")
                && set[1] != lines[1][set[0] as usize - 1]
                && queries[at..].iter().any(sees_it)
        })
    };
    let queries = "N Q / A[N] / Q times: either: /   \"set\" p x /   \"sum\" l r / where / 1 <= N, Q <= 10^5 / \
                   0 <= A, x <= 10^6 / 1 <= p <= N / 1 <= l <= r <= N";
    assert_shrinks(queries, reads_what_was_set, "2 2/0 0/set 2 1/sum 1 2/", 80);
}

#[test]
fn a_permutation_closes_up_its_ranks() {
    let falls_twice = |text: &str| numbers(text)[1].windows(3).any(|p| p[0] > p[1] && p[1] > p[2]);
    let permutation = "N / P[N] / where / 1 <= P <= N <= 1000 / distinct P";
    assert_shrinks(permutation, falls_twice, "3/3 2 1/", 40);
}

#[test]
fn positions_keep_their_parity() {
    let has_every_parity = |text: &str| {
        let classes = numbers(text)[1..]
            .iter()
            .fold(0, |seen, cell| seen | 1 << (cell[0] % 2 * 2 + cell[1] % 2));
        classes == 0b1111
    };
    let cells = "N M K / K times: x y / where / 2 <= N, M, K <= 1000 / 1 <= x <= N / 1 <= y <= M / distinct x, y";
    assert_shrinks(cells, has_every_parity, "2 2 4/1 1/1 2/2 1/2 2/", 150);
}

#[test]
fn a_number_comes_down_to_its_threshold() {
    let overflows = |text: &str| numbers(text)[0].iter().sum::<i128>() > i32::MAX.into();
    assert_shrinks("a b / where / 0 <= a, b <= 2e9", overflows, "147483648 2000000000/", 400);
}

#[test]
fn a_large_input_that_must_stay_large_costs_few_tries() {
    let format = parse("N M\nN times: A[M]\nwhere\n1 <= N, M <= 200\n0 <= A <= 10^6");
    let mut tries = 0;
    let shrunk = format.shrink(format.limit_case(1, &mut seeded(0, 0)).unwrap(), &mut |text| {
        tries += 1;
        let overflows = numbers(text)[1..].iter().flatten().sum::<i128>() > i32::MAX.into();
        if overflows { ShrinkOutcome::Fails } else { ShrinkOutcome::Passes }
    });
    assert!(shrunk.weight() < 2_200 && tries < 200, "{} in {tries} tries", shrunk.weight());
}

#[test]
fn numbers_shrink_within_their_set_or_among_primes() {
    let is_large = |text: &str| numbers(text).concat().iter().any(|&number| number > 1000);
    assert_shrinks("p / where / 2 <= p <= 10^9 / prime(p)", is_large, "1009/", 60);
    assert_shrinks(
        "N / A[N] / where / 1 <= N <= 99 / A in {-5, 3, 2000, 9000, 9001}",
        is_large,
        "1/2000/",
        30,
    );
    assert_shrinks("a b / where / 2 <= a <= b <= 10^9 / gcd(a, b) = 1", is_large, "2 1001/", 200);
}

#[test]
fn counts_hold_while_lists_shrink() {
    let is_long = |text: &str| numbers(text)[0][0] >= 2;
    let differing = "N / A[N] / B[N] / where / 1 <= N, A, B <= 99 / count(A != B) = 1";
    assert_shrinks(differing, is_long, "2/1 1/1 2/", 60);
    let twice = "N / A[2N] / where / 1 <= A <= N <= 99 / count(A = A[i]) = 2";
    assert_shrinks(twice, is_long, "2/1 1 2 2/", 60);
}

#[test]
fn structured_strings_lose_whole_parts() {
    let sum = "S / where / S in [1-9]([+-][1-9]){0,500}";
    assert_shrinks(sum, |text| text.matches('-').count() >= 2, "1-1-1/", 60);
    let list = r#"S / where / S in [a-z]{2} ("," [a-z]{2}){0,99}"#;
    assert_shrinks(list, |text| text.contains(",b"), "aa,ba/", 60);
    let nested = "S / where / S in [()]{2,1000} / balanced S";
    assert_shrinks(nested, |text| text.contains("))("), "(())()/", 60);
}

#[test]
fn a_long_number_loses_digits() {
    let expected = format!("1{}/", "0".repeat(20));
    assert_shrinks("N / where / 1 <= N <= 10^5000", |text| text.trim().len() > 20, &expected, 60);
}

#[test]
fn numbered_lines_are_renumbered() {
    let lists = "N / N times as i: i A[] -1 / where / 1 <= N <= 99 / 1 <= A <= 1000";
    let has_two_large = |text: &str| {
        numbers(text).iter().any(|line| line[1..].iter().filter(|&&a| a > 500).count() > 1)
    };
    assert_shrinks(lists, has_two_large, "1/1 501 501 -1/", 90);
    let times = "N / N times: H:M / where / 1 <= N <= 99 / 00 <= H <= 23 / 00 <= M <= 59";
    assert_shrinks(times, |text| text.contains(":3"), "1/00:30/", 40);
}
