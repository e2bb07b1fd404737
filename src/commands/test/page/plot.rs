//! Time against size, for the program and the reference.

use std::time::Duration;

use maud::{Markup, html};
use twotone_text::{Lang, escape, say, thousands};
use twotone_why::{Growth, Measurement};

const WIDTH: f64 = 480.0;
const HEIGHT: f64 = 290.0;

/// The edges of the area within the axes.
const LEFT: f64 = 52.0;
const RIGHT: f64 = WIDTH - 40.0;
const TOP: f64 = 28.0;
const BOTTOM: f64 = HEIGHT - 48.0;

/// Both axes are linear and start at 0, so that a curve has the shape that a textbook gives it.
pub(super) fn draw(growth: &Growth, lang: Lang) -> Markup {
    let milliseconds = |time: Duration| time.as_secs_f64() * 1e3;
    let series = |time: fn(&Measurement) -> Option<Duration>| {
        let point = |it: &Measurement| Some((it.size as f64, milliseconds(time(it)?)));
        Vec::from_iter(growth.timings.iter().filter_map(point))
    };
    let mut curves = vec![
        ("own", lang.pick("yours", "내 프로그램"), series(|it| Some(it.own))),
        ("reference", lang.pick("the reference", "정답 프로그램"), series(|it| it.reference)),
    ];
    curves.retain(|(.., points)| points.len() > 1);
    let points = || curves.iter().flat_map(|(.., points)| points);
    let sizes = Axis::holding(points().map(|it| it.0), [LEFT, RIGHT]);
    let times = Axis::holding(points().map(|it| it.1), [BOTTOM, TOP]);
    let size = super::super::speed::size_name(&growth.plotted_size, lang);
    let title = say!(lang, "time against {size}", "{size}에 따른 실행 시간");
    html! {
        figure {
            figcaption { (escape(&title)) }
            svg.plot role="img" aria-label=(escape(&title)) viewBox=(format!("0 0 {WIDTH} {HEIGHT}")) {
                @for time in times.ticks() {
                    line x1=(LEFT) x2=(RIGHT) y1=(times.place(time)) y2=(times.place(time)) {}
                    text.time x=(LEFT - 8.0) y=(times.place(time)) { (thousands(time)) }
                }
                @for size in sizes.ticks() {
                    text x=(sizes.place(size)) y=(BOTTOM + 16.0) { (thousands(size)) }
                }
                text.time x=(LEFT - 8.0) y="8" { "ms" }
                text x=(LEFT.midpoint(RIGHT)) y=(HEIGHT - 10.0) { (escape(&size)) }
                @for (class, _, points) in &curves {
                    @let placed = || points.iter().map(|&(x, y)| (sizes.place(x), times.place(y)));
                    g class=(class) {
                        polyline points=(String::from_iter(placed().map(|(x, y)| format!("{x},{y} ")))) {}
                        @for ((x, y), (size, time)) in placed().zip(points) {
                            circle cx=(x) cy=(y) r="3.5" {
                                title { (format!("{}: {time:.1} ms", thousands(size))) }
                            }
                        }
                    }
                }
            }
            ul.legend { @for (class, name, _) in &curves { li class=(class) { (name) } } }
        }
    }
}

struct Axis {
    /// 1, 2 or 5 times a power of ten.
    step: f64,
    steps: u32,
    /// Where its start and its end are drawn.
    ends: [f64; 2],
}

impl Axis {
    const MAX_STEPS: f64 = 5.0;

    fn holding(values: impl Iterator<Item = f64>, ends: [f64; 2]) -> Self {
        let most = values.fold(1.0, f64::max);
        let power = 10_f64.powf((most / Self::MAX_STEPS).log10().floor()).max(1.0);
        let mut steps = [1.0, 2.0, 5.0].map(|it| it * power).into_iter();
        let step = steps.find(|step| step * Self::MAX_STEPS >= most).unwrap_or(10.0 * power);
        Self { step, steps: (most / step).ceil() as u32, ends }
    }

    fn ticks(&self) -> impl Iterator<Item = f64> {
        (0..=self.steps).map(|index| f64::from(index) * self.step)
    }

    fn place(&self, value: f64) -> f64 {
        let [start, end] = self.ends;
        (start + (end - start) * value / (self.step * f64::from(self.steps))).round()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_axis_has_a_few_round_ticks_that_hold_all_values() {
        let ticks = |most| Vec::from_iter(Axis::holding([most].into_iter(), [0.0, 1.0]).ticks());
        assert_eq!(ticks(0.0), [0.0, 1.0]);
        assert_eq!(ticks(27.0), [0.0, 10.0, 20.0, 30.0]);
        assert_eq!(ticks(8_192.0), [0.0, 2e3, 4e3, 6e3, 8e3, 1e4]);
    }
}
