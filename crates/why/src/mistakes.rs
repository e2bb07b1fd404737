//! Names a known mistake, but only when the evidence allows no other reading.

use std::collections::HashSet;
use std::time::Duration;

use twotone_exec::Start;
use twotone_format::Size;
use twotone_problem::Case;
use twotone_search::{
    Examiner, Expected, Failure, Options, Session, Stream, Verdict, Wait, draw, in_parallel,
};
use twotone_text::Result;

use crate::History;

/// Or the budget of the search, if that is longer.
const FRESH_CASES_TIMEOUT: Duration = Duration::from_secs(10);

const DRAWS: u64 = 600;
const MAX_DRAWN_BYTES: usize = 8 << 20;

/// Fresh inputs: some on which the model is wrong, some on which each other mistake shows, and
/// some taken as they come.
const FOR_THE_MODEL: usize = 12;
const FOR_EACH_RIVAL: usize = 2;
const ORDINARY: usize = 18;

/// The program must really fail on this many of them.
const MIN_FRESH_FAILURES: usize = 3;

/// A model of one way to get a problem wrong. It is asked about every input that was run.
pub trait MistakeModel {
    /// The mistake's identifier. Variants of one mistake share it.
    fn mistake(&self) -> &'static str;

    /// What one program with this mistake prints. `None` where it might do anything.
    fn prints(&self, input: &str) -> Option<String>;

    /// Whether a program with this mistake could do this. `output` is `None` for a crash.
    fn could_give(&self, input: &str, output: Option<&str>) -> bool;
}

/// The one known mistake that explains every run so far, and fresh ones chosen to refute it.
///
/// `examiner` must run the program through `history`.
pub fn known_mistake(
    examiner: &Examiner<'_>,
    history: &History<'_>,
    failure: &Failure,
    models: &[Box<dyn MistakeModel>],
    options: &Options,
) -> Result<Option<&'static str>> {
    let fits = |model: &&dyn MistakeModel| {
        let records = history.records.lock().unwrap();
        // The latest runs come first, since they are the small failures that rule out most models.
        let mut trusted =
            records.iter().rev().filter(|run| run.start == Start::Cold || !examiner.went_cold());
        history.is_complete()
            && trusted.all(|run| model.could_give(&run.input, run.output.as_deref()))
    };
    if failure.kind != Verdict::WrongAnswer || failure.other_outcome.is_some() {
        return Ok(None);
    }
    let (mut fitting, ruled_out): (Vec<_>, Vec<_>) = models.iter().map(Box::as_ref).partition(fits);
    if fitting.is_empty() {
        return Ok(None);
    }

    let known = history.records.lock().unwrap().iter().map(|run| run.input.clone()).collect();
    let fresh = fresh_cases(examiner.session, options.seed, known, &fitting, &ruled_out);
    let clock = examiner.session.clock();
    let began = clock.now();
    let work = |index: usize| {
        let in_time = clock.since(began) < FRESH_CASES_TIMEOUT.max(options.budget.time)
            && !examiner.session.interrupt.is_raised();
        in_time.then(|| examiner.examine(&fresh[index], Wait::Long))
    };
    let mut failures = 0;
    for outcome in in_parallel(fresh.len(), options.jobs, work, Option::is_none) {
        let Some(outcome) = outcome else { return Ok(None) };
        failures += usize::from(outcome?.verdict() == Some(Verdict::WrongAnswer));
    }

    fitting.retain(fits);
    let mistake = fitting.first().map(|model| model.mistake());
    let is_alone = fitting.iter().all(|model| Some(model.mistake()) == mistake);
    Ok(mistake.filter(|_| is_alone && failures >= MIN_FRESH_FAILURES))
}

fn fresh_cases(
    session: &Session<'_>,
    seed: u64,
    mut known: HashSet<String>,
    fitting: &[&dyn MistakeModel],
    ruled_out: &[&dyn MistakeModel],
) -> Vec<Case> {
    let mut pool = Vec::new();
    let mut bytes = 0;
    for index in 0..DRAWS {
        let size = [Size::Tiny, Size::Medium, Size::Tiny, Size::Max][index as usize % 4];
        let rng = &mut Stream::Diagnosis.rng(seed, index);
        if (size != Size::Max || bytes < MAX_DRAWN_BYTES)
            && let Ok(Some(case)) = draw(session, size, index / 4, rng)
        {
            bytes += case.input.len();
            // A slow program would spend all the time on a few huge inputs.
            if case.input.len() < 64 << 10 && known.insert(case.input.clone()) {
                pool.push(case);
            }
        }
    }

    let is_wrong_on = |model: &dyn MistakeModel, input: &str| {
        let Ok(Expected::Answer(expected)) = session.expected(input, Wait::Short) else {
            return false;
        };
        let check = |output: String| session.check(input, &output, &expected, Wait::Short);
        matches!(model.prints(input).map(check), Some(Ok(Some(_))))
    };
    let mut chosen = Vec::new();
    let mut choose = |count: usize, is_wanted: &dyn Fn(&str) -> bool| {
        chosen.extend(pool.extract_if(.., |case| is_wanted(&case.input)).take(count));
    };
    for model in fitting {
        choose(FOR_THE_MODEL.div_ceil(fitting.len()), &|input| is_wrong_on(*model, input));
    }
    for rival in ruled_out.chunk_by(|a, b| a.mistake() == b.mistake()) {
        choose(FOR_EACH_RIVAL, &|input| is_wrong_on(rival[0], input));
    }
    choose(ORDINARY, &|_| true);
    chosen
}
