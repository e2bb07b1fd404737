//! The few cases that edits are tried on: some that the program fails, and some that it passes.

use std::collections::HashSet;
use std::sync::Arc;
use std::time::{Duration, Instant};

use twotone_exec::{Ending, Run};
use twotone_format::Size;
use twotone_search::{Expected, Failure, Session, Stream, Verdict, Wait, draw};
use twotone_text::Result;

use crate::Inquiry;
use crate::deadline::Deadline;
use crate::mutants::Mutants;

const MAX_DRAWS: u64 = 300;
const GATHERING_TIMEOUT: Duration = Duration::from_secs(2);
const MAX_BYTES: usize = 4 << 10;

/// How many failing cases are kept, and how many passing ones.
const WARM_COUNTS: [usize; 2] = [16, 32];
const COLD_COUNTS: [usize; 2] = [5, 7];

/// An edited program may take a few times as long as the original, and this much more.
const SLACK: Duration = Duration::from_millis(15);
const SLACK_A_BYTE: Duration = Duration::from_micros(1);

/// What the original gets for a small input. One that needs more is taken to loop.
const PATIENCE: Duration = Duration::from_millis(500);

#[derive(Clone)]
pub(super) struct Probe {
    pub(super) input: String,
    pub(super) expected: Arc<str>,
    /// Whether the original fails it.
    pub(super) fails: bool,
    /// How long an edited program may take.
    pub(super) time: Duration,
}

impl Probe {
    pub(super) fn new(input: String, expected: Arc<str>) -> Self {
        Self { input, expected, fails: true, time: PATIENCE }
    }

    /// `None` if the right answer is not known, so that nothing could be seen to mend it, or if
    /// the input is too large for the program, which no small edit changes.
    pub(super) fn of_failure(failure: &Failure) -> Option<Self> {
        let probe = Self::new(failure.case.input.clone(), failure.expected.clone()?);
        match failure.kind {
            Verdict::WrongAnswer | Verdict::RuntimeError => {
                Some(Self { time: PATIENCE + 10 * failure.run.cpu, ..probe })
            }
            Verdict::TimeLimit => failure.is_tiny_timeout().then_some(probe),
            _ => Self::is_small(&probe.input).then_some(probe),
        }
    }

    pub(super) fn is_small(input: &str) -> bool {
        input.len() <= MAX_BYTES
    }

    pub(super) fn is_passed(&self, session: &Session<'_>, run: &Run) -> Result<bool> {
        let output = String::from_utf8_lossy(&run.stdout);
        Ok(run.ending == Ending::Exited(0)
            && session.check(&self.input, &output, &self.expected, Wait::Short)?.is_none())
    }

    /// Runs the original, to learn whether it fails and how long it takes.
    pub(super) fn measured(self, session: &Session<'_>, original: &Mutants<'_>) -> Result<Self> {
        let run = original.run(None, &self.input, self.time)?;
        let is_stuck = run.ending == Ending::TimeLimit || run.cpu >= self.time.mul_f64(0.9);
        let took = if is_stuck { PATIENCE / 100 } else { run.cpu };
        let time = 3 * took + SLACK + SLACK_A_BYTE.mul_f64(self.input.len() as f64);
        Ok(Self { fails: !self.is_passed(session, &run)?, time, ..self })
    }
}

/// The counterexample, then failing and passing cases in turn.
pub(super) fn gather(
    inquiry: &Inquiry<'_>,
    counterexample: Probe,
    original: &Mutants<'_>,
    deadline: &Deadline,
) -> Result<Vec<Probe>> {
    let (session, began) = (inquiry.session, Instant::now());
    let [most_failing, most_passing] =
        if original.can_start_warm() { WARM_COUNTS } else { COLD_COUNTS };
    let mut seen = HashSet::from([counterexample.input.clone()]);
    let (mut failing, mut passing) = (vec![counterexample], Vec::new());
    let samples = session.problem.tests.read()?;
    let mut samples = (samples.iter().filter(|test| test.is_sample))
        .flat_map(|test| session.problem.clean(&test.input.read()?));
    for index in 0..MAX_DRAWS {
        let is_full = failing.len() >= most_failing && passing.len() >= most_passing;
        if is_full || began.elapsed() > GATHERING_TIMEOUT || deadline.is_over() {
            break;
        }
        if let Some(input) = samples.next().or_else(|| next_input(inquiry, index, &failing))
            && Probe::is_small(&input)
            && seen.insert(input.clone())
            && let Expected::Answer(expected) = session.expected(&input, Wait::Short)?
        {
            let probe = Probe::new(input, expected).measured(session, original)?;
            if probe.fails { &mut failing } else { &mut passing }.push(probe);
        }
    }
    failing.truncate(most_failing);
    passing.truncate(most_passing);

    let (mut failing, mut passing) = (failing.into_iter(), passing.into_iter());
    let mut probes = Vec::from_iter(failing.next());
    for probe in failing {
        probes.push(probe);
        probes.extend(passing.by_ref().take(2));
    }
    probes.extend(passing);
    Ok(probes)
}

/// In turn a changed copy of a failing input, which is on or near the fault, and one of the
/// search's own inputs, whose answer the session may have already.
fn next_input(inquiry: &Inquiry<'_>, index: u64, failing: &[Probe]) -> Option<String> {
    let (session, seed, turn) = (inquiry.session, inquiry.options.seed, index / 4);
    let drawn = |size, stream: Stream, index| {
        Some(draw(session, size, index, &mut stream.rng(seed, index)).ok()??.input)
    };
    match (index % 4, session.format()) {
        (0, Some(format)) => {
            let parent = &failing[turn as usize % failing.len()].input;
            let parent = Some(parent).filter(|it| Probe::is_small(it))?;
            let rng = &mut Stream::Diagnosis.rng(seed, index);
            Some(format.write(&format.mutate(&format.read(parent).ok()?, rng)?))
        }
        (0 | 2, _) => drawn(Size::Medium, Stream::Medium, turn),
        _ => drawn(Size::Tiny, Stream::Tiny, index / 2),
    }
}
