//! Runs the source with probes on the counterexample.

use std::collections::BTreeSet;
use std::thread;
use std::time::Duration;

use twotone_build::{Background, BuildError};
use twotone_exec::{Ending, Interrupt, Request, Run, Start};
use twotone_search::{Failure, Session};

use super::{NoTrace, Trace, divergence, steps};
use crate::Source;
use crate::instrument::probes::{Probe, with_probes};
use crate::source::Variant;
use crate::syntax::Syntax;

/// Probes make a program several times slower, even when they are silent.
const TRACE_TIMEOUT: Duration = Duration::from_secs(5);

/// A program that was stopped has no output to compare, and its first steps come at once.
const STOPPED_TRACE_TIMEOUT: Duration = Duration::from_millis(1_500);

/// Room for all records, beside what the program writes there itself.
const STDERR_BYTES: usize = 64 << 20;

/// `repaired` is the text of the source with its repair.
pub fn trace(
    session: &Session<'_>,
    source: Option<&Source>,
    failure: &Failure,
    repaired: Option<&str>,
) -> Trace {
    let missing = |reason| Trace { missing: Some(reason), ..Trace::default() };
    if session.problem.judging.is_interactive() {
        return missing(NoTrace::Interactive);
    }
    let Some(source) = source else { return missing(NoTrace::Language) };
    let time = if was_stopped(&failure.run) { STOPPED_TRACE_TIMEOUT } else { TRACE_TIMEOUT };
    // Precompiling a header would take longer than it saves.
    let (own, other) = Background::during(|background| {
        let source = &source.with_background(background);
        let run = |text| run(source, text, &failure.case.input, time, session.interrupt);
        thread::scope(|scope| {
            let other = repaired.map(|text| scope.spawn(move || run(text)));
            (run(&source.text), other.map(|it| it.join().expect("a run does not panic")))
        })
    });
    let mut trace = match own {
        Ok((trace, run)) if is_alike(&failure.run, &run) => trace,
        Ok(_) => return missing(NoTrace::ChangedOutput),
        Err(reason) => return missing(reason),
    };
    if let (Some(text), Some(Ok((other, _)))) = (repaired, other) {
        trace.divergence = divergence::find((&source.text, &trace), (text, &other));
    }
    trace
}

/// Empty if that cannot be told.
pub(crate) fn lines_not_run(
    source: &Source,
    failure: &Failure,
    interrupt: &Interrupt,
) -> Vec<usize> {
    match run(source, &source.text, &failure.case.input, STOPPED_TRACE_TIMEOUT, interrupt) {
        Ok((trace, run)) if is_alike(&failure.run, &run) => trace.lines_not_run,
        _ => Vec::new(),
    }
}

fn run(
    source: &Source,
    text: &str,
    input: &str,
    time: Duration,
    interrupt: &Interrupt,
) -> Result<(Trace, Run), NoTrace> {
    Traced::build(source, text, interrupt)?.run(input, Start::Cold, time)
}

/// A build with probes.
pub(crate) struct Traced {
    variant: Variant,
    probes: Vec<Probe>,
}

impl Traced {
    /// Builds `text` in place of the source.
    pub(crate) fn build(
        source: &Source,
        text: &str,
        interrupt: &Interrupt,
    ) -> Result<Self, NoTrace> {
        let (text, probes) =
            with_probes(&Syntax::parse(source.language, text).ok_or(NoTrace::Language)?);
        let mut options = source.options.clone();
        options.stderr_bytes = STDERR_BYTES;
        match source.build(&text, None, options, interrupt) {
            Ok(variant) => Ok(Self { variant, probes }),
            Err(BuildError::Interrupted) => Err(NoTrace::Interrupted),
            Err(error) => {
                tracing::debug!(?error, "no build with probes");
                Err(NoTrace::DidNotBuild)
            }
        }
    }

    /// The lines on which statements begin.
    pub(crate) fn lines(&self) -> BTreeSet<usize> {
        steps::marked_lines(&self.probes)
    }

    pub(crate) fn run(
        &self,
        input: &str,
        start: Start,
        time: Duration,
    ) -> Result<(Trace, Run), NoTrace> {
        let request = Request { input: input.as_bytes(), arguments: &[], start, time: Some(time) };
        let run = self.variant.program.run(&request).map_err(|_| NoTrace::DidNotBuild)?;
        if run.ending == Ending::Interrupted {
            return Err(NoTrace::Interrupted);
        }
        let mut trace = steps::read(&String::from_utf8_lossy(&run.stderr), &self.probes);
        tracing::debug!(?run.ending, ?run.cpu, steps = trace.steps.as_ref().map(Vec::len), "traced");
        if was_stopped(&run) {
            (trace.is_cut, trace.lines_not_run) = (true, Vec::new());
        }
        Ok((trace, run))
    }
}

fn was_stopped(run: &Run) -> bool {
    matches!(run.ending, Ending::TimeLimit | Ending::MemoryLimit | Ending::OutputLimit)
}

/// Whether the traced run did what the failing one did, as far as both got.
fn is_alike(failing: &Run, traced: &Run) -> bool {
    if was_stopped(failing) || traced.ending == Ending::TimeLimit {
        return failing.stdout.iter().zip(&traced.stdout).all(|(a, b)| a == b);
    }
    failing.stdout == traced.stdout
        && (failing.ending == Ending::Exited(0)) == (traced.ending == Ending::Exited(0))
}
