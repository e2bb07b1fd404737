//! Times the reading of statements: `cargo bench -p twotone-statement -- FILE…`, or else of a long
//! one of its own. The first reading also parses the table of phrases.

use std::time::{Duration, Instant};
use std::{env, fs};

use twotone_statement::{Markup, Statement};

const ROUNDS: usize = 20;
const STORY: &str = "The $n$ towns of the kingdom are connected by roads that form a tree, and each \
    town $i$ has a different number $a_i$ of people, who all want to reach the capital. ";
const INPUT: &str = r"
## Input
Each test contains multiple test cases. The first line contains the number of test cases $t$ ($1 \le t \le 10^4$).

The first line of each test case contains two integers $n$ and $q$ ($2 \le n, q \le 2 \cdot 10^5$) — the numbers of towns and of questions.

The second line contains $n$ integers $a_1, a_2, \ldots, a_n$ ($1 \le a_i \le 10^9$) — the people in each town.

Each of the next $n - 1$ lines contains two integers $u$ and $v$ ($1 \le u, v \le n$, $u \ne v$) — a road.

Each of the next $q$ lines contains two integers $l$ and $r$ ($1 \le l \le r \le n$).

It is guaranteed that the sum of $n$ and the sum of $q$ over all test cases do not exceed $2 \cdot 10^5$.
```input1
1
3 2
5 5 1
1 2
2 3
1 3
2 2
```
```output1
7
```
";

fn time(text: &str, markup: Markup) -> Duration {
    let start = Instant::now();
    let _ = std::hint::black_box(Statement::read(text, markup));
    start.elapsed()
}

fn main() -> std::io::Result<()> {
    let own = STORY.repeat(20) + INPUT;
    println!("a long statement, first reading: {:.1?}", time(&own, Markup::Markdown));
    let mut times = Vec::new();
    for path in env::args().skip(1).filter(|argument| !argument.starts_with("--")) {
        let markup = if path.ends_with(".md") { Markup::Markdown } else { Markup::Html };
        times.push(time(&fs::read_to_string(path)?, markup));
    }
    if times.is_empty() {
        times.extend((0..ROUNDS).map(|_| time(&own, Markup::Markdown)));
    }
    times.sort();
    println!(
        "{} readings: median {:.1?}, slowest {:.1?}",
        times.len(),
        times[times.len() / 2],
        times[times.len() - 1]
    );
    Ok(())
}
