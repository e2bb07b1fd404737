//! A beam search for the cheapest outlines that read every example to its end.
//!
//! Each round adds one line to every outline in the beam, perhaps opening a block before it and
//! closing blocks after it. A cost says how unusual an outline is.

use super::length::Length;
use super::outline::{Line, Place, Repeat, Step, Stop, counts_in_scope, depth, walk};
use super::shape::shape;

const MAX_LINES: usize = 16;
const MAX_DEPTH: usize = 3;
/// Outlines kept at each depth. Those inside a block have read less, and would lose to the rest.
const BEAM_WIDTH: usize = 12;
/// How much more than the cheapest outline another may cost, and still be worth a try.
const COST_SLACK: u32 = 12;
/// What it costs to leave all lines unread, when unfinished outlines are ranked.
const UNREAD_COST: usize = 40;
/// Some statements say how many cases there are, and the input does not.
const FIXED_CASE_COUNTS: [i64; 3] = [3, 4, 10];
/// Lines read in the whole search.
const MAX_WORK: usize = 6_000_000;

struct Outline<'a> {
    steps: Vec<Step>,
    cost: u32,
    stops: Vec<Stop<'a>>,
    lines_read: usize,
}

/// The outlines that fit, cheapest first.
pub(super) fn outlines<'a>(examples: &'a [Vec<Line<'a>>]) -> Vec<Vec<Step>> {
    let all_lines = examples.iter().map(Vec::len).sum::<usize>().max(1);
    let mut work = 0;
    let mut beam = Vec::from_iter(price(Vec::new(), examples, &mut work));
    let mut finished = Vec::new();
    let mut ceiling = u32::MAX;
    for _ in 0..MAX_LINES {
        let mut next = Vec::new();
        for parent in &beam {
            for (repeat, cost) in openings(parent) {
                if work > MAX_WORK || parent.cost + cost + 9 > ceiling {
                    continue;
                }
                let mut steps = parent.steps.clone();
                steps.extend(repeat.map(Step::Open).into_iter().chain([Step::Line]));
                while let Some(child) = price(steps.clone(), examples, &mut work) {
                    let is_closed = depth(&steps) == 0;
                    if is_closed && child.stops.iter().all(|stop| stop.unread.is_empty()) {
                        ceiling = ceiling.min(child.cost + COST_SLACK);
                        finished.push((child.cost, child.steps));
                    } else {
                        next.push(child);
                    }
                    if is_closed {
                        break;
                    }
                    steps.push(Step::Close);
                }
            }
        }
        next.sort_by_key(|it| {
            it.cost as usize + UNREAD_COST - UNREAD_COST * it.lines_read / all_lines
        });
        let mut kept = [0; MAX_DEPTH + 1];
        next.retain(|outline| {
            kept[depth(&outline.steps)] += 1;
            kept[depth(&outline.steps)] <= BEAM_WIDTH
        });
        beam = next;
    }
    finished.sort_by_key(|&(cost, _)| cost);
    finished.into_iter().filter(|&(cost, _)| cost <= ceiling).map(|(_, steps)| steps).collect()
}

fn price<'a>(
    steps: Vec<Step>,
    examples: &'a [Vec<Line<'a>>],
    work: &mut usize,
) -> Option<Outline<'a>> {
    let walk = walk(&steps, examples).inspect_err(|lines_read| *work += lines_read).ok()?;
    *work += walk.lines_read + 100 * steps.len();
    let mut cost = 0;
    let mut taken = Vec::new();
    for (step, rows) in steps.iter().zip(&walk.rows) {
        match step {
            Step::Line => cost += shape(&Vec::from_iter(rows), &taken)?.1,
            Step::Open(repeat) => {
                let numbers = numbers(repeat);
                cost +=
                    repeat_cost(repeat) + u32::from(numbers.iter().any(|it| taken.contains(it)));
                taken.extend(numbers);
            }
            Step::Close => {}
        }
    }
    Some(Outline { steps, cost, stops: walk.stops, lines_read: walk.lines_read })
}

pub(super) fn numbers(repeat: &Repeat<Place>) -> Vec<Place> {
    match repeat {
        Repeat::Times(length) => length.numbers(),
        Repeat::Until(_) => Vec::new(),
    }
}

fn repeat_cost(repeat: &Repeat<Place>) -> u32 {
    match repeat {
        Repeat::Times(length) => 8 + length.cost(),
        Repeat::Until(Some(_)) => 18,
        Repeat::Until(None) => 50,
    }
}

/// The blocks that could open before the next line, with their costs. The first is none.
fn openings(outline: &Outline<'_>) -> Vec<(Option<Repeat<Place>>, u32)> {
    let Outline { steps, stops, .. } = outline;
    let mut repeats = Vec::new();
    if let Some(first) = stops.first().filter(|_| depth(steps) < MAX_DEPTH) {
        let rows: Vec<_> = stops.iter().map(|stop| &stop.row).collect();
        let width = first.row.tokens().len();
        let is_list = rows.iter().any(|row| row.tokens().len() != width);
        let mut lengths =
            Length::candidates(&counts_in_scope(&rows, if is_list { 1 } else { width }));
        lengths.extend(fixed_lengths(stops));
        // Any few examples fall into so many cases in some way.
        if steps.is_empty() && stops.len() > 3 {
            lengths.extend(FIXED_CASE_COUNTS.map(Length::Fixed));
        }
        let mut seen = Vec::new();
        for length in lengths {
            let fitting = |stop: &Stop<'_>| {
                stop.row.length(length).filter(|&passes| passes <= stop.unread.len())
            };
            let Some(passes) = stops.iter().map(fitting).collect::<Option<Vec<_>>>() else {
                continue;
            };
            // An odd length that says the same as a plainer one can only be a coincidence.
            if length.cost() == 0 || !seen.contains(&passes) {
                repeats.push(Repeat::Times(length));
                seen.push(passes);
            }
        }
        if depth(steps) == 0 {
            let last = first.unread.last().filter(|line| (1..=6).contains(&line.len()));
            let is_closing = |line: &&Line<'_>| {
                let is_marker = |token: &&str| token.parse().map_or(true, |it: i64| it <= 0);
                stops.iter().all(|stop| stop.unread.last() == Some(line))
                    && (stops.len() > 3 || line.iter().all(is_marker))
            };
            repeats.extend(last.filter(is_closing).map(|line| Repeat::Until(Some(line.join(" ")))));
            repeats.push(Repeat::Until(None));
        }
    }
    let priced = repeats.into_iter().map(|repeat| (Some(repeat.clone()), repeat_cost(&repeat)));
    [(None, 0)].into_iter().chain(priced).collect()
}

/// Constant counts worth a try: all that is left, and the run of lines of one width.
fn fixed_lengths(stops: &[Stop<'_>]) -> impl Iterator<Item = Length<Place>> {
    let run = |stop: &Stop<'_>| {
        stop.unread.iter().take_while(|line| line.len() == stop.unread[0].len()).count()
    };
    let unread = stops.iter().map(|stop| stop.unread.len()).min();
    let counts = [stops.iter().map(run).min(), unread].into_iter().flatten();
    counts.filter(|&count| count > 2).map(|count| Length::Fixed(count as i64))
}
