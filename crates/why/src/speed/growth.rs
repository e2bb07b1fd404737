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

/// How many of the kinds of input at the limits are tried, for an input that has no recipe.
const KINDS_TRIED: usize = 6;
const TRYING_WEIGHT: usize = 1 << 14;

/// A size matters if halving it saves this share of the time.
const MATTERS: f64 = 0.3;
const MAX_SIZES_HALVED: usize = 3;

#[derive(Clone, Debug, PartialEq)]
pub struct Growth {
    /// k, where the time grows as size^k when all sizes grow together.
    pub exponent: f64,
    /// The same for the reference, if it could be measured.
    pub reference_exponent: Option<f64>,
    /// The names of the sizes that matter.
    pub sizes: Vec<String>,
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
    let points = meter.climb(&recipe);
    let startup = points.iter().filter_map(|it| it.cpu).min()?;
    let work = |point: &Point| point.cpu.unwrap_or_default().saturating_sub(startup);
    let (last, earlier) = points.split_last()?;
    let measurable = || earlier.iter().filter(|it| work(it) >= MEASURABLE);
    let first =
        measurable().rfind(|it| 3 * work(it) <= work(last)).or_else(|| measurable().next())?;
    let exponent = exponent([first, last], [first, last].map(work))?;
    // Any other kind than the slow one says nothing, unless it is slow too.
    if inquiry.input.recipe.is_none() && exponent < 1.5 {
        return None;
    }
    let reference_exponent = meter.reference_exponent([&points[0], first, last]);
    Some(Growth {
        exponent,
        reference_exponent,
        sizes: meter.sizes_that_matter(&recipe, last, startup),
    })
}

/// Goes by the size that grew most.
fn exponent([first, last]: [&Point; 2], work: [Duration; 2]) -> Option<f64> {
    let ratios = first.sizes.iter().zip(&last.sizes).map(|(a, b)| b.1 as f64 / a.1.max(1) as f64);
    let ratio = ratios.max_by(f64::total_cmp).filter(|&ratio| ratio > 1.0)?;
    Some(work[1].div_duration_f64(work[0]).log(ratio)).filter(|it| it.is_finite() && *it > 0.0)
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

    /// From the least input, which shows what starting takes, and two larger ones.
    fn reference_exponent(&self, points: [&Point; 3]) -> Option<f64> {
        let time =
            |point: &Point| Some(self.inquiry.session.time_reference(&point.input, RUN_TIMEOUT)?.0);
        let startup = time(points[0])?.min(time(points[0])?);
        let work = [time(points[1])?, time(points[2])?].map(|it| it.saturating_sub(startup));
        exponent([points[1], points[2]], work).filter(|_| work[0] >= MEASURABLE / 4)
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
