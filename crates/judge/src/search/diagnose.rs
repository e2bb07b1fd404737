//! Names a known mistake, but only when the evidence allows no other reading.

use std::collections::HashSet;
use std::time::{Duration, Instant};

use twotone_format::Size;
use twotone_text::Result;

use super::batch::in_parallel;
use super::draw::Stream;
use super::examine::{Examiner, Outcome};
use super::{Failure, Progress, Search, Verdict, draw};
use crate::{Case, Effort, Opinion, Suspect};

/// The shapes catch every known mistake long before this much has been run.
const MOST_HISTORY_BYTES: usize = 64 << 20;
const MOST_TIME: Duration = Duration::from_secs(10);

const DRAWS: u64 = 600;
const MOST_DRAWN_BYTES: usize = 8 << 20;

/// Fresh inputs: some on which the suspect is wrong, some on which each other mistake shows, and
/// some taken as they come.
const TELLING: usize = 12;
const FOR_EACH_RIVAL: usize = 2;
const ORDINARY: usize = 18;

/// The program must really fail on this many of them.
const LEAST_FRESH_FAILURES: usize = 3;

/// Every input that was run, with the output or `None` for a crash.
#[derive(Default)]
pub(super) struct History {
    runs: Vec<(String, Option<String>)>,
    bytes: usize,
}

impl History {
    pub(super) fn record(&mut self, input: &str, ending: Verdict, output: &str) {
        let output = match ending {
            Verdict::Pass => Some(output),
            Verdict::RuntimeError => None,
            _ => return,
        };
        self.bytes += input.len() + output.map_or(0, str::len);
        if self.is_complete() {
            self.runs.push((input.to_owned(), output.map(str::to_owned)));
        }
    }

    fn is_complete(&self) -> bool {
        self.bytes <= MOST_HISTORY_BYTES
    }

    /// The latest runs come first, since they are the small failures that clear most suspects.
    fn fits(&self, suspect: &dyn Suspect) -> bool {
        self.is_complete()
            && self
                .runs
                .iter()
                .rev()
                .all(|(input, output)| suspect.could_give(input, output.as_deref()))
    }
}

/// The one known mistake that explains every run so far, and fresh ones chosen to refute it.
pub(super) fn diagnose(examiner: &Examiner<'_>, failure: &Failure) -> Result<Option<&'static str>> {
    let Search { problem, options, interrupt, progress, .. } = examiner.search;
    if failure.kind != Verdict::WrongAnswer
        || failure.other_outcome.is_some()
        || interrupt.is_raised()
    {
        return Ok(None);
    }
    let suspects =
        problem.suspects(&failure.case.input, &String::from_utf8_lossy(&failure.run.stdout));
    let (mut fitting, cleared): (Vec<_>, Vec<_>) =
        suspects.iter().map(Box::as_ref).partition(|&suspect| examiner.history().fits(suspect));
    if fitting.is_empty() {
        return Ok(None);
    }
    progress(Progress::Diagnosing);

    let fresh = fresh_cases(examiner, &fitting, &cleared);
    let began = Instant::now();
    let work = |index: usize| {
        let in_time = began.elapsed() < MOST_TIME && !interrupt.is_raised();
        in_time.then(|| examiner.examine(&fresh[index], examiner.start(), Effort::Steady))
    };
    let mut failures = 0;
    for outcome in in_parallel(fresh.len(), options.jobs, work, Option::is_none) {
        let Some(outcome) = outcome else { return Ok(None) };
        failures +=
            usize::from(matches!(outcome?, Outcome::Failed(f) if f.kind == Verdict::WrongAnswer));
    }

    fitting.retain(|&suspect| examiner.history().fits(suspect));
    let mistake = fitting.first().map(|suspect| suspect.mistake());
    let is_alone = fitting.iter().all(|suspect| Some(suspect.mistake()) == mistake);
    Ok(mistake.filter(|_| is_alone && failures >= LEAST_FRESH_FAILURES))
}

fn fresh_cases(
    examiner: &Examiner<'_>,
    fitting: &[&dyn Suspect],
    cleared: &[&dyn Suspect],
) -> Vec<Case> {
    let Search { problem, options, .. } = examiner.search;
    let mut known: HashSet<_> = examiner.history().runs.iter().map(|run| run.0.clone()).collect();
    let mut pool = Vec::new();
    let mut bytes = 0;
    for index in 0..DRAWS {
        let size = [Size::Tiny, Size::Medium, Size::Tiny, Size::Max][index as usize % 4];
        let rng = &mut Stream::Diagnosis.rng(options.seed, index);
        if (size != Size::Max || bytes < MOST_DRAWN_BYTES)
            && let Ok(Some(case)) = draw(problem, size, index / 4, rng)
        {
            bytes += case.input.len();
            // A slow program would spend all the time on a few huge inputs.
            if case.input.len() < 64 << 10 && known.insert(case.input.clone()) {
                pool.push(case);
            }
        }
    }

    let is_wrong_on = |suspect: &dyn Suspect, input: &str| {
        let Ok(Opinion::Answer(expected)) = problem.answer(input, Effort::Glance) else {
            return false;
        };
        let check =
            |output: String| problem.check(input, &output, &expected, Effort::Glance, options.lang);
        matches!(suspect.prints(input).map(check), Some(Ok(Some(_))))
    };
    let mut chosen = Vec::new();
    let mut choose = |count: usize, is_wanted: &dyn Fn(&str) -> bool| {
        chosen.extend(pool.extract_if(.., |case| is_wanted(&case.input)).take(count));
    };
    for suspect in fitting {
        choose(TELLING.div_ceil(fitting.len()), &|input| is_wrong_on(*suspect, input));
    }
    for rival in cleared.chunk_by(|a, b| a.mistake() == b.mistake()) {
        choose(FOR_EACH_RIVAL, &|input| is_wrong_on(rival[0], input));
    }
    choose(ORDINARY, &|_| true);
    chosen
}
