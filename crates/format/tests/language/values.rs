//! Values and mutations reach what a uniform draw would not.

use std::collections::HashSet;

use rand::seq::IndexedRandom;
use twotone_format::{Format, Size, seeded};

use crate::{numbers, parse};

/// The numbers of tiny and medium inputs, in turn.
fn inputs(format: &Format, count: u64) -> Vec<Vec<i128>> {
    let input =
        |case| format.generate([Size::Tiny, Size::Medium][case as usize % 2], &mut seeded(7, case));
    (0..count).map(|case| numbers(&format.write(&input(case).unwrap())).concat()).collect()
}

#[test]
fn every_count_of_digits_comes_up_with_each_sign() {
    let inputs = inputs(&parse("x\nwhere\n-10^18 < x < 10^18"), 2000);
    for (digits, sign) in (1..=18).flat_map(|digits| [(digits, 1), (digits, -1)]) {
        let is_wanted = |x: i128| x.signum() == sign && x.abs().ilog10() + 1 == digits;
        assert!(inputs.iter().filter(|input| is_wanted(input[0])).count() >= 8, "{digits} {sign}");
    }
    let is_large_square = |x: i128| x > 1 << 40 && x.isqrt().pow(2) == x && x.isqrt() % 2 == 1;
    assert!(
        inputs
            .iter()
            .any(|input| is_large_square(input[0].abs() + 1) || is_large_square(input[0].abs()))
    );
}

#[test]
fn large_values_are_related() {
    let mut inputs = inputs(&parse("a b c\nwhere\n1 <= a, b, c <= 10^9"), 4000);
    inputs.retain(|input| input.iter().all(|value| (1000..900_000_000).contains(value)));
    let count = |relation: fn(i128, i128) -> i128| {
        inputs.iter().filter(|input| relation(input[0], input[1]) == input[2]).count()
    };
    let counts = [count(|a, _| a), count(|a, _| a + 1), count(|a, b| a + b), count(|a, b| a * b)];
    assert!(counts.iter().all(|&count| count >= 4), "{counts:?}");
}

#[test]
fn constants_come_up_as_values_and_as_sizes() {
    let plain = parse("N\nA[N]\nwhere\n1 <= N <= 10^5\n-10^9 <= A <= 10^9");
    let format = plain.with_constants(&[987_654_321, 777, 54_321, i128::MIN, i128::MAX]);
    let drawn = inputs(&format, 600);
    for value in [987_654_320, 987_654_321, 987_654_322, -987_654_321] {
        assert!(drawn.iter().any(|input| input[1..].contains(&value)), "{value}");
    }
    assert!([776, 777, 778].iter().all(|&size| drawn.iter().any(|input| input[0] == size)));
    let weight = |index| format.limit_case(index, &mut seeded(7, index as u64)).unwrap().weight();
    assert!((0..80).any(|index| (54_321..=54_323).contains(&weight(index))));
    assert!(!inputs(&plain, 600).concat().contains(&987_654_321));
}

#[test]
fn a_constant_comes_up_as_a_base_and_as_a_modulus() {
    let format = parse("N\nwhere\n-10^18 <= N <= 10^18").with_constants(&[1_009]);
    let drawn = inputs(&format, 6_000).concat();
    assert!((2..=5).all(|power| drawn.contains(&1_009_i128.pow(power))));
    let multiples = drawn.iter().filter(|&&value| value > 1_009 && value % 1_009 == 0);
    assert!(multiples.count() > 30);
}

#[test]
fn a_mutation_moves_a_list_onto_a_constant_and_keeps_its_differences() {
    let format = parse("A[4]\nwhere\n1 <= A <= 10^9").with_constants(&[5_000]);
    let (input, rng) = (format.read("11 14 20 21\n").unwrap(), &mut seeded(7, 0));
    let mut mutants = (0..4_000).map(|_| format.write(&format.mutate(&input, rng).unwrap()));
    assert!(mutants.any(|text| text == "5000 5003 5009 5010\n"));
}

#[test]
fn mutations_carry_a_word_to_every_side_of_a_grid() {
    let format = parse("H W\nH times: S\nwhere\n5 <= H, W <= 50\nS in [a-z]{W}");
    let (mut accepted, rng) = (
        vec![format.read(&format!("6 7\nqqqqqqq\nqplumbq\n{}", "qqqqqqq\n".repeat(4))).unwrap()],
        &mut seeded(7, 0),
    );
    let mut seen = HashSet::new();
    for _ in 0..1500 {
        let input = format.mutate(accepted.choose(rng).unwrap(), rng).unwrap();
        let text = format.write(&input);
        let rows: Vec<_> = text.lines().skip(1).collect();
        let line = |row: usize, column: usize, slope| {
            (0..5)
                .filter_map(|at| rows.get(row + at)?.chars().nth(column + slope * at))
                .eq("plumb".chars())
        };
        let stands = |slope| {
            (0..rows.len()).any(|row| (0..rows[0].len()).any(|column| line(row, column, slope)))
        };
        if text.contains("plumb") || stands(0) || stands(1) {
            let places = [
                ("left", text.contains("\nplumb")),
                ("right", text.contains("plumb\n")),
                ("top", rows[0].contains("plumb")),
                ("bottom", text.ends_with("plumb\n")),
                ("column", stands(0)),
                ("diagonal", stands(1)),
                ("low", rows.len() == 5),
                ("narrow", rows[0].len() == 5),
                ("large", rows.len() >= 15),
            ];
            seen.extend(places.into_iter().filter(|place| place.1).map(|place| place.0));
            accepted.push(input);
        }
    }
    assert_eq!(seen.len(), 9, "{seen:?}");
}

fn texts(format: &Format, size: Size, count: u64) -> Vec<String> {
    (0..count)
        .map(|case| format.write(&format.generate(size, &mut seeded(7, case)).unwrap()))
        .collect()
}

#[test]
fn words_are_written_across_grids() {
    let plain = parse("5 times: S\nwhere\nS in [a-z]{5}");
    let grids = texts(&plain.with_words(&["plumb", "Nope"]).with_constants(&[9]), Size::Tiny, 2000);
    // A row takes six bytes, so these are the steps to the right, down, and along the diagonals.
    for step in [1, 5, 6, 7] {
        for word in ["plumb", "bmulp"] {
            let holds = |grid: &String| {
                (0..30).any(|start| grid[start..].chars().step_by(step).take(5).eq(word.chars()))
            };
            assert!(grids.iter().any(holds), "{word} by {step}");
        }
    }
}

#[test]
fn lists_and_strings_resemble_each_other() {
    let pairs = texts(&parse("S\nT\nwhere\nS, T in [a-z]{30}"), Size::Medium, 400);
    let differences = |text: &String| {
        let (s, t) = text.split_at(31);
        let is_varied = HashSet::<_>::from_iter(s.chars()).len() > 10;
        is_varied.then(|| s.chars().zip(t.chars()).filter(|(a, b)| a != b).count())
    };
    let found: HashSet<_> = pairs.iter().filter_map(differences).collect();
    assert!(found.contains(&0) && found.contains(&1), "{found:?}");
}

#[test]
fn lists_include_progressions() {
    let lists = inputs(&parse("A[9]\nwhere\n1 <= A <= 10^9"), 400);
    assert!(
        lists.iter().any(|list| list[0] > 1000 && list.array_windows().all(|[a, b]| a + 1 == *b))
    );
}
