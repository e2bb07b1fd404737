//! Styles of numbers: which part of the range, which values there, and in which order.

use rand::RngExt;
use rand::seq::SliceRandom;

use super::magnitudes;
use super::plan::ValueProfile;
use crate::random::{Rng, one_of};
use crate::schema::Interval;

#[derive(Clone, Copy)]
pub(super) struct NumberStyle {
    window: Window,
    values: Values,
    order: Order,
    /// Fractions of the window, so that one palette serves runs with different ranges.
    palette: [u64; 3],
    pub(super) range_style: RangeStyle,
}

#[derive(Clone, Copy)]
enum Window {
    Whole,
    AroundZero(i128),
    Negative(i128),
    Low(i128),
    High(i128),
    /// One count of digits, which this number chooses.
    Decade(u64),
}

#[derive(Clone, Copy)]
enum Values {
    Uniform,
    Palette(usize),
    Ends,
    /// Mostly the simplest, and now and then the greatest.
    Scattered,
    /// Powers of two and their neighbours.
    Powers,
    /// Squares, round numbers and the like.
    Special,
    /// Each count of digits equally often.
    AnyLength,
    /// Steps of this size, which carry on from run to run. They stop at the end of the range.
    Progression(i128),
}

#[derive(Clone, Copy)]
enum Order {
    AsDrawn,
    Ascending,
    Descending,
    NearlySorted,
    Alternating,
    Runs,
    OneOutlier,
}

/// How the two ends of a range such as `l <= r` lie.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum RangeStyle {
    AsDrawn,
    Single,
    Everything,
    Prefix,
    Suffix,
    /// Another of these for each pass.
    Any,
}

impl RangeStyle {
    pub(super) const PLAIN: [Self; 6] =
        [Self::AsDrawn, Self::AsDrawn, Self::Single, Self::Everything, Self::Prefix, Self::Suffix];
}

impl NumberStyle {
    pub(super) fn pick(profile: ValueProfile, is_pointer: bool, rng: &mut Rng) -> Self {
        let palette = [rng.random(), rng.random(), rng.random()];
        let (values, order) = (Values::Uniform, Order::AsDrawn);
        let plain = |window, range_style| Self { window, values, order, palette, range_style };
        let window = match profile {
            ValueProfile::Ascending | ValueProfile::Descending => {
                let order = if profile == ValueProfile::Ascending {
                    Order::Ascending
                } else {
                    Order::Descending
                };
                return Self { order, ..plain(Window::Whole, RangeStyle::AsDrawn) };
            }
            ValueProfile::NearlySorted => {
                return Self {
                    order: Order::NearlySorted,
                    ..plain(Window::Whole, RangeStyle::AsDrawn)
                };
            }
            ValueProfile::Scattered if !is_pointer => {
                return Self {
                    values: Values::Scattered,
                    ..plain(Window::Whole, RangeStyle::AsDrawn)
                };
            }
            ValueProfile::Uniform | ValueProfile::Scattered | ValueProfile::Star => {
                return plain(Window::Whole, RangeStyle::AsDrawn);
            }
            ValueProfile::Chain if is_pointer => {
                return plain(Window::Low(0), RangeStyle::Everything);
            }
            ValueProfile::Greatest | ValueProfile::Chain => {
                return plain(Window::High(0), RangeStyle::Everything);
            }
            ValueProfile::Least => {
                return plain(Window::Low(0), RangeStyle::Everything);
            }
            ValueProfile::OutlierFirst | ValueProfile::OutlierLast => {
                let window = one_of(&[Window::AroundZero(0), Window::Low(0), Window::High(0)], rng);
                return plain(window, RangeStyle::Any);
            }
            _ if is_pointer && rng.random_ratio(3, 4) => Window::Whole,
            ValueProfile::Small if rng.random_ratio(7, 8) => {
                Window::AroundZero(one_of(&[1, 2, 3, 5, 9, 20], rng))
            }
            ValueProfile::Magnitudes => Window::Decade(rng.random()),
            ValueProfile::UpTo(reach) => Window::AroundZero(reach),
            ValueProfile::Small | ValueProfile::Mixed => Window::pick(rng),
        };
        let is_wide = matches!(window, Window::Whole | Window::Decade(_));
        let values = match rng.random_range(0..if is_pointer { 24 } else { 12 }) {
            colours @ 1..=3 => Values::Palette(colours),
            4 => Values::Ends,
            5 => Values::Powers,
            8 if rng.random_ratio(2, 3) => Values::Progression(one_of(&[1, 1, 1, -1, 2, 3], rng)),
            6 if is_wide => Values::Special,
            7 if is_wide => Values::AnyLength,
            _ => Values::Uniform,
        };
        let orders = [
            Order::Ascending,
            Order::Descending,
            Order::Alternating,
            Order::Runs,
            Order::OneOutlier,
        ];
        let order = if rng.random_ratio(1, 3) { one_of(&orders, rng) } else { Order::AsDrawn };
        let range_style =
            one_of(&[one_of(&RangeStyle::PLAIN, rng), RangeStyle::AsDrawn, RangeStyle::Any], rng);
        Self { window, values, order, palette, range_style }
    }

    /// A random choice that is made once for the whole input.
    pub(super) fn runs_backwards(&self) -> bool {
        self.palette[0] % 2 == 1
    }

    /// Fills `run` with values from `range`. The variable has `earlier` values before it.
    pub(super) fn fill(&self, run: &mut [i128], earlier: usize, range: Interval, rng: &mut Rng) {
        let window = self.window.of(range);
        match self.values {
            Values::Uniform => run.fill_with(|| window.draw(rng)),
            Values::Scattered => {
                run.fill_with(|| if rng.random_ratio(1, 8) { window.hi } else { window.simplest() })
            }
            Values::Progression(step) => {
                let (first, span) =
                    (at_fraction(window, self.palette[0]), step * (run.len() as i128 - 1));
                let first = range.nearest(first + span) - span;
                (earlier as i128..)
                    .zip(&mut *run)
                    .for_each(|(at, value)| *value = range.nearest(first + step * at));
            }
            Values::Ends => run.fill_with(|| one_of(&[window.lo, window.hi], rng)),
            Values::Special => run.fill_with(|| magnitudes::special(window, rng)),
            Values::AnyLength => run.fill_with(|| magnitudes::of_any_length(window, rng)),
            Values::Powers => run.fill_with(|| near_power(window, rng)),
            Values::Palette(colours) => {
                let palette = self.palette.map(|fraction| at_fraction(window, fraction));
                run.fill_with(|| one_of(&palette[..colours], rng));
            }
        }
        match self.order {
            Order::Runs => (1..run.len())
                .filter(|_| rng.random_ratio(3, 4))
                .for_each(|at| run[at] = run[at - 1]),
            Order::OneOutlier => {
                run.fill(run[0]);
                run[one_of(&[0, run.len() - 1, rng.random_range(0..run.len())], rng)] =
                    window.draw(rng);
            }
            _ => self.arrange(run),
        }
    }

    /// Fills `run` with values from `range` that are all different, or as good as all.
    pub(super) fn fill_distinct(&self, run: &mut [i128], range: Interval, rng: &mut Rng) {
        let (count, window) = (run.len() as i128, self.window.of(range));
        let lo = window.lo.min(range.hi - count + 1).max(range.lo);
        let window = window.hull(Interval::new(lo, lo + count - 1)).meet(range);
        if window.count() > 4 * count {
            run.fill_with(|| window.draw(rng));
        } else {
            let mut all: Vec<_> = (window.lo..=window.hi).collect();
            let (picked, _) = all.partial_shuffle(rng, run.len());
            run.iter_mut().zip(picked.iter().cycle()).for_each(|(value, picked)| *value = *picked);
        }
        self.arrange(run);
    }

    /// Applies the orders that only move values around.
    fn arrange(&self, run: &mut [i128]) {
        match self.order {
            Order::Ascending => run.sort_unstable(),
            Order::Descending => run.sort_unstable_by(|a, b| b.cmp(a)),
            Order::NearlySorted => {
                run.sort_unstable();
                run.chunks_mut(2).for_each(<[i128]>::reverse);
                if self.runs_backwards() {
                    run.reverse();
                }
            }
            Order::Alternating => {
                let half = run.len() / 2;
                run.select_nth_unstable(half);
                let far = half + half % 2;
                (1..half).step_by(2).for_each(|low| run.swap(low, far + low - 1));
            }
            Order::AsDrawn | Order::Runs | Order::OneOutlier => {}
        }
    }
}

impl Window {
    fn pick(rng: &mut Rng) -> Self {
        let width = one_of(&[1, 2, 3, 9, 30, 100, 1000, 100_000], rng);
        match rng.random_range(0..12) {
            0 | 1 => Self::AroundZero(width),
            2 => Self::Negative(width),
            3 => Self::Low(width),
            4 | 5 => Self::High(width),
            6 | 7 => Self::Decade(rng.random()),
            _ => Self::Whole,
        }
    }

    fn of(self, range: Interval) -> Interval {
        let around =
            |centre: i128, reach: i128| Interval::new(centre - reach, centre + reach).meet(range);
        match self {
            Self::Whole => range,
            Self::Decade(choice) => magnitudes::decade(range, choice),
            Self::AroundZero(reach) => around(range.simplest(), reach),
            Self::Negative(reach) if range.lo < 0 => {
                around(range.nearest(-1), reach).meet(Interval::at_most(-1))
            }
            Self::Negative(reach) | Self::Low(reach) => around(range.lo, reach),
            Self::High(reach) => around(range.hi, reach),
        }
    }
}

fn at_fraction(range: Interval, fraction: u64) -> i128 {
    let (count, fraction) = (range.count() as u128, u128::from(fraction));
    let offset =
        count.checked_mul(fraction).map_or((count >> 64) * fraction, |product| product >> 64);
    range.lo + offset as i128
}

fn near_power(range: Interval, rng: &mut Rng) -> i128 {
    let sign = if range.lo < 0 && (range.hi <= 0 || rng.random()) { -1 } else { 1 };
    let bits = range.abs().hi.max(1).ilog2();
    range
        .nearest(sign * (1 << rng.random_range(0..=bits)) + i128::from(rng.random_range(-1..=1_i8)))
}
