//! The few cases that edits are tried on: some that the program fails, and some that it passes.

use std::collections::HashSet;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::thread::{Scope, ScopedJoinHandle};
use std::time::{Duration, Instant};

use twotone_exec::{Ending, Interrupt, Run, Start};
use twotone_format::Size;
use twotone_search::{Expected, Failure, Runner, Session, Stream, Verdict, Wait, draw};
use twotone_text::Result;

use crate::Inquiry;
use crate::deadline::Deadline;
use crate::mutants::{Mutants, Selector};

const MAX_DRAWS: u64 = 300;
const FIRST_DRAWS: u64 = 6;
const GATHERING_TIMEOUT: Duration = Duration::from_secs(2);

/// Once the edits are built and wait for the probes.
const AWAITED_TIMEOUT: Duration = Duration::from_millis(800);

const UNOPTIMISED_SLOWNESS: u32 = 5;
const MAX_BYTES: usize = 4 << 10;

pub(super) const MAX_FAILING: usize = 16;

/// How many failing cases are kept, and how many passing ones.
const WARM_COUNTS: [usize; 2] = [MAX_FAILING, 32];
const COLD_COUNTS: [usize; 2] = [5, 7];

/// An edited program may take a few times as long as the original, and this much more.
const SLACK: Duration = Duration::from_millis(10);
const SLACK_A_BYTE: Duration = Duration::from_micros(1);

/// What the original gets for a small input. One that needs more is taken to loop.
const PATIENCE: Duration = Duration::from_millis(500);

#[derive(Clone)]
pub(crate) struct Probe {
    pub(super) input: String,
    pub(super) expected: Arc<str>,
    /// Whether the original fails it.
    pub(super) fails: bool,
    /// Whether the original crashes or loops on it.
    pub(super) is_broken: bool,
    /// How long an edited program may take.
    pub(super) time: Duration,
}

impl Probe {
    pub(super) fn new(input: String, expected: Arc<str>) -> Self {
        Self { input, expected, fails: true, is_broken: false, time: PATIENCE }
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

    pub(crate) fn is_small(input: &str) -> bool {
        input.len() <= MAX_BYTES
    }

    pub(super) fn is_passed(&self, session: &Session<'_>, run: &Run) -> Result<bool> {
        let output = String::from_utf8_lossy(&run.stdout);
        Ok(run.ending == Ending::Exited(0)
            && session.check(&self.input, &output, &self.expected, Wait::Short)?.is_none())
    }

    /// Runs the original in a build with edits, to learn whether it fails and how long it takes.
    pub(super) fn measured_in(self, session: &Session<'_>, mutants: &Mutants<'_>) -> Result<Self> {
        let run = mutants.run(&Selector::default(), &self.input, self.time)?;
        self.measured(session, &run)
    }

    fn measured(self, session: &Session<'_>, run: &Run) -> Result<Self> {
        let is_stuck = run.ending == Ending::TimeLimit || run.cpu >= self.time.mul_f64(0.9);
        let took = if is_stuck { PATIENCE / 100 } else { run.cpu };
        let time = 3 * took + SLACK + SLACK_A_BYTE.mul_f64(self.input.len() as f64);
        let (fails, is_broken) = (!self.is_passed(session, run)?, run.ending != Ending::Exited(0));
        Ok(Self { fails, is_broken, time, ..self })
    }
}

/// Probes that another thread is looking for, while this one waits for compilers.
pub(crate) struct Gathering<'scope> {
    thread: Option<ScopedJoinHandle<'scope, Result<Vec<Probe>>>>,
    is_awaited: Arc<AtomicBool>,
    cancel: Interrupt,
    probes: Vec<Probe>,
}

impl<'scope> Gathering<'scope> {
    pub(crate) fn start(
        scope: &'scope Scope<'scope, '_>,
        inquiry: &'scope Inquiry<'_>,
        deadline: &Deadline,
    ) -> Self {
        let (is_awaited, cancel) = (Arc::new(AtomicBool::new(false)), deadline.interrupt.child());
        let signals = (is_awaited.clone(), cancel.clone());
        let thread = scope.spawn(move || gather(inquiry, &signals.0, &signals.1));
        Self { thread: Some(thread), is_awaited, cancel, probes: Vec::new() }
    }

    /// The counterexample, then failing and passing cases in turn.
    pub(super) fn finish(&mut self) -> Result<&[Probe]> {
        self.is_awaited.store(true, Relaxed);
        if let Some(thread) = self.thread.take() {
            self.probes = thread.join().expect("gathering does not panic")?;
            tracing::debug!(probes = self.probes.len(), "gathered");
        }
        Ok(&self.probes)
    }
}

impl Drop for Gathering<'_> {
    fn drop(&mut self) {
        self.cancel.raise();
    }
}

fn gather(
    inquiry: &Inquiry<'_>,
    is_awaited: &AtomicBool,
    cancel: &Interrupt,
) -> Result<Vec<Probe>> {
    let Inquiry { session, program, failure, .. } = *inquiry;
    let Some(counterexample) = Probe::of_failure(failure) else { return Ok(Vec::new()) };
    let [most_failing, most_passing] =
        if program.can_start_warm() { WARM_COUNTS } else { COLD_COUNTS };
    let mut seen = HashSet::from([counterexample.input.clone()]);
    let (mut failing, mut passing) = (vec![counterexample], Vec::new());
    let samples = session.problem.tests.read()?;
    let mut samples = (samples.iter().filter(|test| test.is_sample))
        .flat_map(|test| session.problem.clean(&test.input.read()?));
    // The first draws may wait for a helper to be built.
    let mut began = None;
    for index in 0..MAX_DRAWS {
        let is_full = failing.len() >= most_failing && passing.len() >= most_passing;
        let timeout = if is_awaited.load(Relaxed) { AWAITED_TIMEOUT } else { GATHERING_TIMEOUT };
        if is_full || began.is_some_and(|it: Instant| it.elapsed() > timeout) || cancel.is_raised()
        {
            break;
        }
        if let Some(input) = samples.next().or_else(|| next_input(inquiry, index, &failing))
            && Probe::is_small(&input)
            && seen.insert(input.clone())
            && let Expected::Answer(expected) = session.expected(&input, Wait::Short)?
        {
            let probe = Probe::new(input, expected);
            let run = program.run_within(&probe.input, Start::Warm, probe.time)?;
            let probe = probe.measured(session, &run)?;
            // Another build of the program may be unoptimised.
            let probe = Probe { time: UNOPTIMISED_SLOWNESS * probe.time, ..probe };
            if probe.fails { &mut failing } else { &mut passing }.push(probe);
        }
        began = began.or((index >= FIRST_DRAWS).then(Instant::now));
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
