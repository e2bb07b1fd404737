//! A package's limits on time, memory and output.

use std::ops::RangeInclusive;
use std::time::Duration;

use serde::Deserialize;
use twotone_exec::OutputCap;
use twotone_text::{Error, Result, message, quote};

use super::{CONFIG, Ini, Package, domjudge};
use crate::{Helper, Problem, Test, Text, TimeRule};

const SECONDS: RangeInclusive<f64> = 0.001..=86_400.0;

/// The format's typical system defaults.
const DEFAULT_MEMORY_MB: u32 = 2048;
const DEFAULT_OUTPUT_BYTES: u64 = 8 << 20;

/// An output is held in memory.
const MAX_OUTPUT_BYTES: u64 = 1 << 30;

#[derive(Default, Deserialize)]
#[serde(default)]
pub(super) struct Limits {
    time_limit: Option<f64>,
    memory: Option<u32>,
    /// In MiB.
    output: Option<u32>,
    /// The legacy name of `ac_to_time_limit`.
    time_multiplier: Option<f64>,
    time_multipliers: Option<Multipliers>,
    time_resolution: Option<f64>,
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct Multipliers {
    ac_to_time_limit: Option<f64>,
}

impl Limits {
    /// Sets all but the time.
    pub(super) fn apply(&self, problem: &mut Problem, tests: &[Test]) {
        problem.limits.memory_mb =
            self.memory.filter(|&it| it > 0).unwrap_or(DEFAULT_MEMORY_MB).into();
        let stated = self.output.filter(|&it| it > 0).map(|it| u64::from(it) << 20);
        // A package with longer answers was made for a judge with a higher default.
        let default = || DEFAULT_OUTPUT_BYTES.max(longest_answer(tests).saturating_mul(2));
        problem.allowance.output = OutputCap(stated.unwrap_or_else(default).min(MAX_OUTPUT_BYTES));
    }

    /// From the first of the three files that has one.
    pub(super) fn stated_time(&self, package: &Package<'_>, ini: &Ini) -> Result<Option<Duration>> {
        let own_file = package.settings(".timelimit")?;
        let places = [
            (CONFIG, self.time_limit.map(|it| it.to_string())),
            (domjudge::FILE, ini.get("timelimit").map(String::from)),
            (".timelimit", Some(own_file.trim().into()).filter(|it: &String| !it.is_empty())),
        ];
        let Some((file, text)) = places.into_iter().find_map(|(file, it)| Some((file, it?))) else {
            return Ok(None);
        };
        match text.parse().ok().filter(|it| SECONDS.contains(it)) {
            Some(seconds) => Ok(Some(Duration::from_secs_f64(seconds))),
            None => Err(Error::new(message!(
                "{} is no time limit",
                "시간 제한으로 쓸 수 없습니다: {}",
                quote(&text)
            ))
            .with_help(message!(
                "write seconds from 0.001 to 86400, as in 1.5",
                "1.5처럼 0.001부터 86400까지의 초를 적으세요"
            ))
            .in_file(package.find(file).display())),
        }
    }

    pub(super) fn time_rule(
        &self,
        is_legacy: bool,
        accepted: Vec<Helper>,
        tests: Vec<Test>,
    ) -> TimeRule {
        let stated = self.time_multipliers.as_ref().and_then(|it| it.ac_to_time_limit);
        let stated = stated.or(self.time_multiplier).filter(|it| (1.0..=1e3).contains(it));
        TimeRule {
            multiplier: stated.unwrap_or(if is_legacy { 5.0 } else { 2.0 }),
            resolution: self.time_resolution.filter(|it| SECONDS.contains(it)).unwrap_or(1.0),
            accepted,
            tests,
        }
    }
}

fn longest_answer(tests: &[Test]) -> u64 {
    let length = |test: &Test| match &test.answer {
        Some(Text::File(path)) => path.metadata().ok().map(|it| it.len()),
        _ => None,
    };
    tests.iter().filter_map(length).max().unwrap_or(0)
}
