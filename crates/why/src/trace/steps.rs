//! Gathers the records of a run into steps.

use std::collections::BTreeSet;

use super::{MAX_STEPS, Step, Trace};
use crate::instrument::probes::{MAX_VALUE_LENGTH, Probe, Record, records};

/// The statements of one line make one step, until the line starts again.
pub(super) fn read(stderr: &str, probes: &[Probe]) -> Trace {
    let (mut steps, mut trace) = (Vec::<Step>::new(), Trace::default());
    let mut not_run = marked_lines(probes);
    let (mut byte, mut is_after_gap) = (0, false);
    for record in records(stderr, probes) {
        let (probe, texts) = match record {
            Record::Fired(probe, texts) => (probe, texts),
            Record::Gap => {
                is_after_gap = true;
                continue;
            }
            Record::Cut => {
                trace.is_cut = true;
                break;
            }
        };
        not_run.remove(&probe.line);
        let value = probe.name.as_ref().and_then(|name| named(name, &texts));
        if probe.name.is_some() && value.is_none() {
            continue;
        }
        let goes_on = |step: &Step| match &value {
            Some((name, _)) => step.values.iter().all(|(known, _)| known != name),
            None => probe.byte > byte,
        };
        if is_after_gap || !steps.last().is_some_and(|it| it.line == probe.line && goes_on(it)) {
            if steps.len() == MAX_STEPS {
                trace.is_cut = true;
                break;
            }
            trace.gaps.extend(std::mem::take(&mut is_after_gap).then_some(steps.len()));
            steps.push(Step { line: probe.line, values: Vec::new() });
            byte = 0;
        }
        byte = byte.max(probe.byte);
        steps.last_mut().expect("a step was just made").values.extend(value);
    }
    if !trace.is_cut {
        trace.lines_not_run = Vec::from_iter(not_run);
    }
    Trace { steps: Some(steps), is_cut: trace.is_cut || is_after_gap, ..trace }
}

pub(super) fn marked_lines(probes: &[Probe]) -> BTreeSet<usize> {
    probes.iter().filter(|it| it.name.is_none()).map(|it| it.line).collect()
}

/// Fills the keys into the name. `None` for a value that the tracer cannot show.
fn named(name: &str, texts: &[&str]) -> Option<(String, String)> {
    let (value, keys) = texts.split_last().filter(|(value, _)| !value.is_empty())?;
    let mut pieces = name.split("[]");
    let mut name = String::from(pieces.next()?);
    for (key, piece) in keys.iter().zip(pieces) {
        name += &format!("[{}]{piece}", if key.is_empty() { "?".into() } else { short(key) });
    }
    Some((name, short(value)))
}

/// On one line, and of a limited length.
fn short(text: &str) -> String {
    let end = text.floor_char_boundary(MAX_VALUE_LENGTH);
    let kept = String::from_iter(text[..end].split_inclusive(", ...").map(without_repeats));
    let escape = |c: char| if c.is_control() { c.escape_debug().to_string() } else { c.into() };
    String::from_iter(kept.chars().map(escape)) + if end < text.len() { "..." } else { "" }
}

/// The unused part of a large array is all alike, and two or three items show that.
fn without_repeats(text: &str) -> String {
    let Some(mut items) = text.strip_suffix(", ...") else { return text.into() };
    let last = &items[items.rfind(", ").unwrap_or(0)..];
    while !last.is_empty() && items.ends_with(&last.repeat(3)) {
        items = &items[..items.len() - last.len()];
    }
    format!("{items}, ...")
}
