//! Measures how a program's time grows, on the slow kind of input made at several sizes.

use std::time::Duration;

use twotone_exec::{Ending, Start};
use twotone_format::{Format, Recipe, Scale, seeded};
use twotone_search::{Expected, Runner, Wait};

use super::SpeedInquiry;
use crate::deadline::Deadline;

const FIRST_WEIGHT: usize = 16;

/// The sizes grow until a run takes this long, beyond what starting takes.
const ENOUGH: Duration = Duration::from_millis(200);
const RUN_TIMEOUT: Duration = Duration::from_millis(1_500);

/// Less than this is mostly noise.
const MEASURABLE: Duration = Duration::from_millis(8);

/// The growth is taken from two of the largest inputs.
const POINTS_TIMED_AGAIN: usize = 4;

/// How many of the kinds of input at the limits are tried, for an input that has no recipe.
const KINDS_TRIED: usize = 6;
const TRYING_WEIGHT: usize = 1 << 14;

/// A size matters if halving it saves this share of the time.
const MATTERS: f64 = 0.3;
const MAX_SIZES_HALVED: usize = 3;

/// On how many of the largest inputs the reference is timed. Smaller ones are a dot on a plot.
const REFERENCE_POINTS: usize = 4;

#[derive(Clone, Debug, PartialEq)]
pub struct Growth {
    /// k, where the time grows as size^k when all sizes grow together.
    pub exponent: f64,
    /// The same for the reference, if it could be measured.
    pub reference_exponent: Option<f64>,
    /// The names of the sizes that matter.
    pub sizes: Vec<String>,
    /// The name of the size that grew most.
    pub plotted_size: String,
    /// From the smallest input up.
    pub timings: Vec<Measurement>,
}

/// The CPU time on one input, with what starting takes.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Measurement {
    pub size: i128,
    pub own: Duration,
    pub reference: Option<Duration>,
}

struct Point {
    weight: usize,
    input: String,
    sizes: Vec<(String, i128)>,
    /// `None` if the run was cut short.
    cpu: Option<Duration>,
}

struct Meter<'a> {
    inquiry: &'a SpeedInquiry<'a>,
    format: &'a Format,
    deadline: &'a Deadline,
}

pub(super) fn measure(inquiry: &SpeedInquiry<'_>, deadline: &Deadline) -> Option<Growth> {
    let meter = Meter { inquiry, format: inquiry.session.format()?, deadline };
    let recipe = inquiry.input.recipe.clone().or_else(|| meter.slowest_kind())?;
    let mut points = meter.climb(&recipe);
    meter.time_again(&mut points);
    let startup = points.iter().filter_map(|it| it.cpu).min()?;
    let work = |point: &Point| point.cpu.unwrap_or_default().saturating_sub(startup);
    let (last, earlier) = points.split_last()?;
    let measurable = || (0..earlier.len()).filter(|&it| work(&points[it]) >= MEASURABLE);
    let first_index = measurable().rfind(|&it| 3 * work(&points[it]) <= work(last));
    let first_index = first_index.or_else(|| measurable().next())?;
    let first = &points[first_index];
    let exponent = exponent([first, last], [first, last].map(work))?;
    // Any other kind than the slow one says nothing, unless it is slow too.
    if inquiry.input.recipe.is_none() && exponent < 1.5 {
        return None;
    }
    let of_reference = meter.time_reference(&points, first_index);
    let (size, _) = grew_most([first, last])?;
    let timing = |(point, &reference): (&Point, _)| {
        Some(Measurement { size: point.sizes.get(size)?.1, own: point.cpu?, reference })
    };
    Some(Growth {
        exponent,
        reference_exponent: reference_exponent(&points, &of_reference, first_index),
        sizes: meter.sizes_that_matter(&recipe, last, startup),
        plotted_size: last.sizes[size].0.clone(),
        timings: points.iter().zip(&of_reference).filter_map(timing).collect(),
    })
}

/// The index of that size, and by what factor.
fn grew_most([first, last]: [&Point; 2]) -> Option<(usize, f64)> {
    let ratios = first.sizes.iter().zip(&last.sizes).map(|(a, b)| b.1 as f64 / a.1.max(1) as f64);
    ratios.enumerate().max_by(|a, b| a.1.total_cmp(&b.1)).filter(|&(_, ratio)| ratio > 1.0)
}

fn exponent(points: [&Point; 2], work: [Duration; 2]) -> Option<f64> {
    let (_, ratio) = grew_most(points)?;
    Some(work[1].div_duration_f64(work[0]).log(ratio)).filter(|it| it.is_finite() && *it > 0.0)
}

/// From the least input, which shows what starting takes, and two larger ones.
fn reference_exponent(points: &[Point], times: &[Option<Duration>], first: usize) -> Option<f64> {
    let (startup, last) = (times[0]?, points.len() - 1);
    let work = [times[first]?, times[last]?].map(|it| it.saturating_sub(startup));
    exponent([&points[first], &points[last]], work).filter(|_| work[0] >= MEASURABLE / 4)
}

impl Meter<'_> {
    fn slowest_kind(&self) -> Option<Recipe> {
        let kinds =
            (0..KINDS_TRIED).map(|kind| Recipe::of_limit_case(kind, seeded(0, kind as u64)));
        let mut slowest = None;
        for recipe in kinds {
            let Some(point) = self.run(&recipe, TRYING_WEIGHT, None) else { continue };
            let cpu = point.cpu.unwrap_or(Duration::MAX);
            slowest = slowest.filter(|(most, _)| *most >= cpu).or(Some((cpu, recipe)));
            if cpu > ENOUGH {
                break;
            }
        }
        slowest.map(|(_, recipe)| recipe)
    }

    /// Runs that finished, on inputs that grow. After one that does not, the steps get shorter.
    fn climb(&self, recipe: &Recipe) -> Vec<Point> {
        let (mut points, mut weight, mut factor) = (Vec::<Point>::new(), FIRST_WEIGHT, 2.0_f64);
        while factor > 1.05 && weight < 1 << 40 && !self.deadline.is_over() {
            match (self.run(recipe, weight, None), points.last()) {
                (Some(Point { cpu: None, .. }), None) => break,
                (Some(Point { cpu: None, .. }), Some(last)) => {
                    (weight, factor) = (last.weight, factor.sqrt().sqrt());
                }
                (Some(point), Some(last)) if point.sizes == last.sizes && weight > 1 << 12 => break,
                (Some(point), _) => points.push(point),
                (None, _) => {}
            }
            let times = || points.iter().filter_map(|it| it.cpu);
            let work = times().next_back().zip(times().min()).map(|(last, least)| last - least);
            if work >= Some(ENOUGH) {
                break;
            }
            weight = ((weight as f64 * factor) as usize).max(weight + 1);
        }
        points
    }

    /// Keeps the shorter of two times. A runtime that compiles as it runs, or a busy machine, adds
    /// most to the short runs, which would hide the growth.
    fn time_again(&self, points: &mut [Point]) {
        let largest = points.iter_mut().rev().take(POINTS_TIMED_AGAIN);
        for point in largest.take_while(|_| !self.deadline.is_over()) {
            if let Ok(run) = self.inquiry.program.run_within(&point.input, Start::Warm, RUN_TIMEOUT)
                && run.ending == Ending::Exited(0)
            {
                point.cpu = point.cpu.min(Some(run.cpu));
            }
        }
    }

    /// `None` if there is no such valid input, or the program fails on it otherwise.
    fn run(&self, recipe: &Recipe, weight: usize, halved: Option<&str>) -> Option<Point> {
        let SpeedInquiry { session, program, .. } = self.inquiry;
        let values =
            self.format.follow_recipe(recipe, Scale { weight: Some(weight), halved }).ok()?;
        let input = self.format.write(&values);
        if self.deadline.is_over()
            || matches!(session.expected(&input, Wait::ForValidity).ok()?, Expected::Rejected(_))
        {
            return None;
        }
        let run = program.run_within(&input, Start::Warm, RUN_TIMEOUT).ok()?;
        let cpu = match run.ending {
            Ending::Exited(0) => Some(run.cpu),
            Ending::TimeLimit | Ending::MemoryLimit => None,
            _ => return None,
        };
        let sizes =
            self.format.sizes(&values).into_iter().map(|(name, value)| (name.into(), value));
        Some(Point { weight, input, sizes: sizes.collect(), cpu })
    }

    /// Its time at the least point, at `first` and at the largest few, until it fails on one.
    fn time_reference(&self, points: &[Point], first: usize) -> Vec<Option<Duration>> {
        let time = |index: usize| {
            let input = Some(&points[index].input).filter(|_| !self.deadline.is_over())?;
            Some(self.inquiry.session.time_reference(input, RUN_TIMEOUT, 1)?.0)
        };
        let mut times = vec![None; points.len()];
        // The first run may also have to start the reference.
        times[0] = time(0).and_then(|once| Some(once.min(time(0)?)));
        let wanted =
            (1..points.len()).filter(|&it| it == first || it + REFERENCE_POINTS >= points.len());
        let mut previous = times[0];
        for index in wanted {
            times[index] = previous.and_then(|_| time(index));
            previous = times[index];
        }
        times
    }

    fn sizes_that_matter(&self, recipe: &Recipe, last: &Point, startup: Duration) -> Vec<String> {
        let mut sizes = Vec::from_iter(last.sizes.iter().filter(|(_, value)| *value >= 8));
        sizes.sort_by_key(|(_, value)| std::cmp::Reverse(*value));
        sizes.truncate(MAX_SIZES_HALVED);
        let work = |point: &Point| point.cpu.map(|it| it.saturating_sub(startup).as_secs_f64());
        let matters = |name: &str| {
            let halved = self.run(recipe, last.weight, Some(name));
            halved.and_then(|it| Some(work(&it)? < (1.0 - MATTERS) * work(last)?)) == Some(true)
        };
        let is_alone = sizes.len() == 1;
        sizes
            .into_iter()
            .map(|(name, _)| name.clone())
            .filter(|it| is_alone || matters(it))
            .collect()
    }
}
