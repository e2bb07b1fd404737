//! The time limit of a package that states none, found as Kattis finds it: from the slowest run of
//! an accepted submission.

use std::cmp::Reverse;
use std::time::Duration;

use twotone_build::remember;
use twotone_exec::Interrupt;

use crate::{Call, Helper, Problem, Reference, Reply, Test, Text};

/// A submission gets no further test once it has used this much. The largest tests come first.
const TIME_FOR_EACH_SUBMISSION: Duration = Duration::from_secs(10);

/// One that takes longer on a test has hung, and says nothing about the limit.
const RUN_TIMEOUT: Duration = Duration::from_secs(30);

const MAX_SECONDS: f64 = 86_400.0;

pub struct TimeRule {
    pub multiplier: f64,
    /// The limit is a multiple of this many seconds.
    pub(crate) resolution: f64,
    pub(crate) accepted: Vec<Helper>,
    pub(crate) tests: Vec<Test>,
}

impl TimeRule {
    /// The slowest run of an accepted submission, if any of them works. It is measured once, so
    /// that the limit is the same on every run.
    pub fn slowest_run(&self, problem: &Problem, interrupt: &Interrupt) -> Option<Duration> {
        let sources = self.accepted.iter().map(Helper::contents);
        let tests = self.tests.iter().map(|it| format!("{} {}", it.name, size(it)));
        let parts: Vec<_> =
            ["slowest run".into()].into_iter().chain(sources).chain(tests).collect();
        let measure = || {
            let runs = self.accepted.iter().filter_map(|it| self.slowest_run_of(it, problem));
            runs.max().filter(|_| !interrupt.is_raised()).map(|it| it.as_millis().to_string())
        };
        let millis = remember(&Vec::from_iter(parts.iter().map(String::as_bytes)), measure)?;
        millis.parse().ok().map(Duration::from_millis)
    }

    pub fn limit_for(&self, slowest_run: Duration) -> Duration {
        let steps = (slowest_run.as_secs_f64() * self.multiplier / self.resolution).ceil().max(1.0);
        Duration::from_secs_f64((steps * self.resolution).min(MAX_SECONDS))
    }

    fn slowest_run_of(&self, submission: &Helper, problem: &Problem) -> Option<Duration> {
        let mut tests = Vec::from_iter(&self.tests);
        tests.sort_by_cached_key(|test| Reverse(size(test)));
        let call = Call { time: Some(RUN_TIMEOUT), ..Call::default() };
        let mut times = Vec::new();
        for Test { input, answer, .. } in tests {
            let Ok(input) = input.read() else { continue };
            let reply = match problem.judging.interactor() {
                Some(interactor) => {
                    let answer = answer.as_ref().and_then(|it| it.read().ok());
                    interactor.answer_by(submission, &input, answer.as_deref(), call)
                }
                None => submission.answer(&input, call),
            };
            let Ok(Reply::Answer(_, cpu)) = reply else { break };
            times.push(cpu);
            if times.iter().sum::<Duration>() > TIME_FOR_EACH_SUBMISSION {
                break;
            }
        }
        times.into_iter().max()
    }
}

fn size(test: &Test) -> u64 {
    match &test.input {
        Text::File(path) => path.metadata().map_or(0, |it| it.len()),
        Text::Inline(_) | Text::Printed(_) => 0,
    }
}
