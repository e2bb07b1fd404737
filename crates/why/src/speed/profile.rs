//! Finds the line on which the time or the memory goes, in one run of the source with marks.

use std::collections::BTreeMap;
use std::time::Duration;

use twotone_exec::{Ending, Start};
use twotone_search::Runner;

use super::{HotLine, Resource, SpeedInquiry};
use crate::Source;
use crate::deadline::Deadline;
use crate::instrument::{Sample, instrument, samples, stuck_line};
use crate::syntax::Syntax;

/// Long enough to get past reading a large input, to where the program is slow.
const PROFILE_TIMEOUT: Duration = Duration::from_secs(3);
const MIN_PROFILE_TIME: Duration = Duration::from_millis(1_500);

/// A tiny input is read at once.
const TINY_PROFILE_TIMEOUT: Duration = Duration::from_millis(500);
const TINY_BYTES: usize = 4 << 10;

/// Fewer samples on a line could be chance.
const MIN_SAMPLES: u64 = 3;

/// What a line that takes memory has on it.
const ALLOCATING: [&str; 11] = [
    "push", "append", "add", "insert", "emplace", "offer", "put", "new ", "alloc", "resize",
    "vector",
];

/// What was used between samples, and is put down to one line.
#[derive(Clone, Copy, Default)]
struct Usage {
    samples: u64,
    microseconds: u64,
    steps: u64,
    memory_kb: u64,
}

pub(super) fn hot_line(
    inquiry: &SpeedInquiry<'_>,
    source: &Source,
    syntax: &Syntax<'_>,
    deadline: &Deadline,
) -> Option<HotLine> {
    let (marked, input) = (instrument(syntax), &inquiry.input.case.input);
    let mut options = source.options.clone();
    let time = match inquiry.resource {
        Resource::Time
            if input.len() <= TINY_BYTES && inquiry.input.cpu >= inquiry.program.limits().time =>
        {
            TINY_PROFILE_TIMEOUT
        }
        _ => inquiry.program.limits().time.mul_f64(1.5).clamp(MIN_PROFILE_TIME, PROFILE_TIMEOUT),
    };
    options.limits.time = time;
    let built = source.build(&marked.text, marked.linked, options, &deadline.interrupt);
    let variant = built.inspect_err(|error| tracing::debug!(?error, "no build with marks")).ok()?;
    let run = variant.program.run_within(input, Start::Cold, time).ok()?;
    let stderr = String::from_utf8_lossy(&run.stderr);
    let mut samples = samples(&stderr);
    if let Some((line, &last)) = stuck_line(&stderr, &source.file_name()).zip(samples.last()) {
        let microseconds = run.cpu.as_micros().try_into().unwrap_or(u64::MAX);
        samples.push(Sample { line, microseconds, memory_kb: run.peak_memory_kb, ..last });
    }
    tracing::debug!(samples = samples.len(), ?run.ending, "profiled");

    // A run that was stopped would have gone on as it ended, so its start says little.
    let was_stopped = run.ending == Ending::TimeLimit;
    let usage = usage_by_line(&samples[if was_stopped { samples.len() / 3 } else { 0 }..]);
    match inquiry.resource {
        Resource::Time => slowest(source, &usage),
        Resource::Memory(_) => {
            let limit_kb = inquiry.program.limits().memory_mb << 10;
            let was_refused =
                run.ending == Ending::MemoryLimit && run.peak_memory_kb < limit_kb / 4;
            match samples.last() {
                Some(last) if was_refused => HotLine::new(source, last.line, None, Duration::ZERO),
                _ => largest(source, &usage),
            }
        }
    }
}

fn usage_by_line(samples: &[Sample]) -> BTreeMap<usize, Usage> {
    let mut lines = BTreeMap::<_, Usage>::new();
    for [before, after] in samples.array_windows() {
        let usage = lines.entry(after.line).or_default();
        usage.samples += 1;
        usage.microseconds += after.microseconds.saturating_sub(before.microseconds);
        usage.steps += after.steps.saturating_sub(before.steps);
        usage.memory_kb += after.memory_kb.saturating_sub(before.memory_kb);
    }
    lines
}

fn shares(usage: &BTreeMap<usize, Usage>, amount: fn(&Usage) -> u64) -> BTreeMap<usize, f64> {
    let all = usage.values().map(amount).sum::<u64>().max(1);
    usage.iter().map(|(&line, it)| (line, amount(it) as f64 / all as f64)).collect()
}

fn slowest(source: &Source, usage: &BTreeMap<usize, Usage>) -> Option<HotLine> {
    let shares = shares(usage, |it| it.microseconds);
    let (&line, most) = usage.iter().max_by_key(|(_, it)| it.microseconds)?;
    let step = Duration::from_micros(most.microseconds).div_f64(most.steps.max(1) as f64);
    let hot_line = HotLine::new(source, line, Some(shares[&line]), step)?;
    (most.samples >= MIN_SAMPLES || shares[&line] > 0.5).then_some(HotLine { shares, ..hot_line })
}

/// Memory grows between samples, so the quick lines of a loop get some of the blame by chance.
fn largest(source: &Source, usage: &BTreeMap<usize, Usage>) -> Option<HotLine> {
    let shares = shares(usage, |it| it.memory_kb);
    let allocates = |line| {
        let text = source.line(line).unwrap_or_default();
        ALLOCATING.iter().any(|word| text.contains(word))
    };
    let substantial = usage.iter().filter(|(line, _)| shares[line] >= 0.1);
    let (&line, _) = substantial.max_by_key(|&(&line, it)| (allocates(line), it.memory_kb))?;
    let hot_line = HotLine::new(source, line, Some(shares[&line]), Duration::ZERO)?;
    Some(HotLine { shares, ..hot_line })
}
