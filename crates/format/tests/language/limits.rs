//! Inputs at the limits are as large as the rules allow, and hard to be fast on.

use twotone_format::{Format, Input, Size, seeded};

use crate::{descriptions, numbers, parse};

fn limit_case(format: &Format, index: usize) -> Input {
    format.limit_case(index, &mut seeded(1, index as u64)).unwrap()
}

fn first_cases(description: &str, count: usize) -> Vec<Vec<Vec<i128>>> {
    let format = parse(&description.replace(" / ", "\n"));
    (0..count).map(|index| numbers(&format.write(&limit_case(&format, index)))).collect()
}

#[test]
fn chains_gaps_and_sums_are_built_at_full_length() {
    for (rules, longest) in [
        ("a <= b / b[i] < a[i+1]", 5000),
        ("a < b <= 1000 / b[i] < a[i+1]", 500),
        ("a <= b / a[i] > b[i+1]", 5000),
        ("a[i+1] - a[i] >= 10^6", 1000),
        ("a[i+1] - a[i] <= 5 / sorted a / distinct a", 5000),
        ("a[i] + b[i] <= a[i+1]", 5000),
        ("a[i] = b[i-1] / a != b", 5000),
        ("a[i+1] >= 3 * a[i]", 19),
        ("abs(a[i] - a[i+1]) = 1 / a[1] = 1", 5000),
        ("sum(a) = 10^9 / sum(b) <= 6000", 5000),
        ("sum(a * b) <= 10^6", 5000),
    ] {
        let description =
            format!("N / N times: a b / where / 1 <= N <= 5000 / 1 <= a, b <= 10^9 / {rules}");
        for lines in first_cases(&description, 3) {
            assert_eq!(lines[0], [longest], "{rules}");
        }
    }
}

#[test]
fn a_case_scaled_down_keeps_its_values() {
    let format = parse("N\nA[N]\nwhere\n1 <= N <= 10^5\n1 <= A <= 10^9");
    let greatest = format.limit_case_within(1, 700, &mut seeded(1, 0)).unwrap();
    let lines = numbers(&format.write(&greatest));
    assert!((690..=700).contains(&lines[0][0]), "{:?}", lines[0]);
    assert!(lines[1].iter().all(|&value| value == 1_000_000_000));
}

#[test]
fn a_chain_spreads_over_its_range() {
    let intervals =
        "N / N times: l r / where / 1 <= N <= 1000 / 1 <= l <= r <= 10^9 / r[i] < l[i+1]";
    let middle = first_cases(intervals, 1)[0][500][0];
    assert!((400_000_000..600_000_000).contains(&middle), "{middle}");
}

#[test]
fn the_worst_cases_for_time_come_early() {
    let lists = first_cases("N / A[N] / where / 1 <= N <= 800 / 0 <= A <= 10^9", 4);
    assert!(lists[1][1].iter().all(|&value| value == lists[1][1][0]));
    assert!(lists[2][1].is_sorted() && lists[2][1][0] < lists[2][1][799]);
    let sources = lists[3][1].iter().filter(|&&value| value != 0).count();
    assert!((50..150).contains(&sources), "{sources}");

    for edges in ["graph u v on 1..N: tree", "1 <= u, v <= N"] {
        let cases =
            first_cases(&format!("N / N - 1 times: u v / where / 2 <= N <= 99 / {edges}"), 4);
        let degree = |case: usize, vertex| {
            cases[case][1..].iter().flatten().filter(|&&end| end == vertex).count()
        };
        assert!((2..99).all(|vertex| degree(2, vertex) == 2), "{edges}");
        assert_eq!(degree(3, 1), 98, "{edges}");
    }
    let parents = first_cases("N / p_2 ... p_N / where / 2 <= N <= 99 / 1 <= p_i < i", 2);
    assert_eq!(parents[1][1], Vec::from_iter(1..99));
}

#[test]
fn the_first_limit_cases_of_every_description_reach_the_limits() {
    for description in descriptions() {
        let format = parse(description);
        assert!(
            (0..2).all(|index| format.reaches_limits(&limit_case(&format, index))),
            "{description}"
        );
    }
}

#[test]
fn an_input_with_room_to_grow_does_not_reach_the_limits() {
    let reaches = |description: &str, text: &str| {
        let format = parse(&description.replace(" / ", "\n"));
        format.reaches_limits(&format.read(&text.replace('/', "\n")).unwrap())
    };
    let grid = "N M / N times: S / where / 1 <= N, M <= 6 / N * M <= 6 / S in [a]{M}";
    assert!(
        reaches(grid, "2 3/aaa/aaa") && reaches(grid, "1 6/aaaaaa") && !reaches(grid, "2 2/aa/aa")
    );
    let tests = "t / t times: n A[n] / where / 1 <= t, n <= 6 / A = 1 / sum(n) <= 6";
    assert!(reaches(tests, "2/2 1 1/4 1 1 1 1") && !reaches(tests, "2/1 1/1 1"));
    let chain = "N / A[N] / where / 1 <= N <= 99 / 1 <= A <= 9 / A[i] + 3 <= A[i+1]";
    assert!(reaches(chain, "3/1 4 7") && !reaches(chain, "2/1 4"));
    assert!(reaches("a b / where / 1 <= a, b <= 10^9", "1 1"));

    let heavy = parse("N M\nN times: A[M]\nwhere\n1 <= N, M <= 10^5\n0 <= A <= 1");
    assert!(!heavy.reaches_limits(&heavy.generate(Size::Medium, &mut seeded(1, 0)).unwrap()));
}
