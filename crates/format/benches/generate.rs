//! Compares generating an input with merely formatting its numbers.

use std::fmt::Write;
use std::hint::black_box;
use std::time::{Duration, Instant};

use twotone_format::{Format, Size, seeded};

const SEEDS: u64 = 21;
const TINY_INPUTS: u32 = 100_000;

const ARRAY: &str = "N\nA[N]\nwhere\n1 <= N <= 10^6\n-10^9 <= A <= 10^9";
const GRAPH: &str = "N M\nM times: u v\nwhere\n1 <= N <= 10^5\n0 <= M <= 2e5\n\
                     graph u v on 1..N: simple, connected";

fn timed<T>(work: impl FnOnce() -> T) -> (Duration, T) {
    let start = Instant::now();
    let result = black_box(work());
    (start.elapsed(), result)
}

fn format_numbers(numbers: &[i64]) -> String {
    numbers.iter().fold(String::new(), |mut text, number| {
        write!(text, "{number} ").expect("a string takes any text");
        text
    })
}

fn main() -> twotone_text::Result<()> {
    for (name, description) in [("a million numbers", ARRAY), ("200,000 edges", GRAPH)] {
        let format = Format::parse(description)?;
        let mut rounds = Vec::new();
        // Each seed brings another style, and styles differ in cost.
        for seed in 0..SEEDS {
            let generate = || format.generate(Size::Max, &mut seeded(seed, 0));
            let (time, text) = timed(|| generate().map(|input| format.write(&input)));
            let numbers: Vec<_> = text?.split_whitespace().flat_map(str::parse).collect();
            let (formatting, _) = timed(|| format_numbers(&numbers));
            rounds.push((time.div_duration_f64(formatting), time));
        }
        rounds.sort_by(|a, b| a.0.total_cmp(&b.0));
        let ((median, time), (worst, _)) = (rounds[rounds.len() / 2], rounds[rounds.len() - 1]);
        println!("{name}: {time:.1?}, {median:.2} times formatting alone (worst style {worst:.2})");

        let tiny = |case: u32| format.generate(Size::Tiny, &mut seeded(0, case.into()));
        let write = |case| tiny(case).map(|input| _ = black_box(format.write(&input)));
        let (all, outcome) = timed(|| (0..TINY_INPUTS).try_for_each(write));
        outcome?;
        println!("  a tiny input of that kind: {:.1?}", all / TINY_INPUTS);
    }
    Ok(())
}
