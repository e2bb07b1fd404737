//! A number that is the same in every example, as T = 1, or always equals another, as N = M, does
//! not show what it counts. So it is changed by one, along with each thing that it could count.

use std::ops::Range;

use super::Original;
use crate::examples::Discovery;
use crate::layout::{Column, Role, VarId};
use crate::prober::Prober;

/// Every combination of so many parts is tried.
const MAX_PARTS: usize = 6;
/// In a run of so few lines, each may be a list with a count of its own.
const MAX_SEPARATE_LINES: usize = 3;
/// How far after a count of 1 the lines that it counts may start, and how many they may be.
const MAX_LINES_BEFORE_PASS: usize = 3;
const MAX_LINES_IN_PASS: usize = 8;

/// Something in an example that a number could count.
#[derive(Clone)]
enum Part {
    /// The passes of a block, of which these lines are the last.
    Passes(Range<usize>),
    /// The values on each of these lines.
    Values(Range<usize>),
    /// The characters of the last value on each of these lines.
    Characters(Range<usize>),
}

/// A number in an example.
#[derive(Clone, Copy)]
struct Count {
    line: usize,
    token: usize,
    value: usize,
}

pub(super) fn refute(
    originals: &[Original<'_>],
    columns: &[Column<'_>],
    prober: &mut Prober<'_>,
) -> Vec<Discovery> {
    let refute_one = |var| {
        let (original, count) =
            originals.iter().find_map(|it| Some((it, Count::first(it, var)?)))?;
        let (usual, other): (Vec<_>, _) =
            edits(original, count).into_iter().partition(|it| original.has_same_layout(it));
        // A lax validator accepts other layouts too, so the present one keeps the benefit of doubt.
        if other.is_empty() || usual.iter().any(|it| prober.accepts(it)) {
            return None;
        }
        other.into_iter().find(|it| prober.accepts(it)).map(Discovery::from)
    };
    (0..columns.len()).filter(|&var| is_ambiguous(columns, var)).filter_map(refute_one).collect()
}

fn is_ambiguous(columns: &[Column<'_>], var: VarId) -> bool {
    let tokens = &columns[var].tokens;
    tokens.iter().all(|token| *token == tokens[0])
        || columns.iter().filter(|other| other.tokens == *tokens).count() > 1
}

impl Count {
    fn first(original: &Original<'_>, var: VarId) -> Option<Self> {
        (original.layout.vars[var].role == Role::Single).then_some(())?;
        let first = *original.layout.scan([original.text])?[var].tokens.first()?;
        let value = first.parse().ok().filter(|value| (1..original.text.len()).contains(value))?;
        original.lines.iter().enumerate().find_map(|(line, tokens)| {
            Some(Self {
                line,
                token: tokens.iter().position(|it| std::ptr::eq(*it, first))?,
                value,
            })
        })
    }
}

/// The example with the count one higher or lower, the slightest edits first.
fn edits(original: &Original<'_>, count: Count) -> Vec<String> {
    let parts = parts(original, count);
    let mut choices = Vec::from_iter(0..1_u32 << parts.len());
    choices.sort_by_key(|choice| choice.count_ones());
    let chosen = |choice: u32| {
        let parts = parts.iter().enumerate().filter(|(index, _)| choice >> index & 1 == 1);
        Vec::from_iter(parts.map(|(_, part)| part.clone()))
    };
    let mut choices = Vec::from_iter(choices.into_iter().map(chosen));
    if count.value == 1 {
        let end = original.lines.len();
        for start in (count.line + 1..end).take(MAX_LINES_BEFORE_PASS) {
            let ends = (start + 1..end).take(MAX_LINES_IN_PASS).chain([end]);
            choices.extend(ends.map(|end| vec![Part::Passes(start..end)]));
        }
    }
    // Growing may repeat a value that must be distinct, and shrinking may leave one out of range.
    let values = [count.value + 1, count.value - 1].into_iter().filter(|&value| value > 0);
    let edit = |parts| values.clone().map(move |value| edited(original, count, value, parts));
    choices.iter().map(Vec::as_slice).flat_map(edit).collect()
}

/// The parts of which there are as many as the count says, or for lines, about as many.
fn parts(original: &Original<'_>, count: Count) -> Vec<Part> {
    let lines = &original.lines;
    let mut parts = Vec::new();
    if lines[count.line].len() == count.token + 1 + count.value {
        parts.push(Part::Values(count.line..count.line + 1));
    }
    let mut start = count.line + 1;
    for run in lines[start..].chunk_by(|a, b| a.len() == b.len()) {
        let all = start..start + run.len();
        start = all.end;
        if run.len() + 1 >= count.value {
            parts.push(Part::Passes(all.end - 1..all.end));
        }
        let step = if run.len() <= MAX_SEPARATE_LINES { 1 } else { run.len() };
        for span in all.step_by(step).map(|first| first..first + step) {
            let tokens = &lines[span.start];
            if tokens.len() == count.value {
                parts.push(Part::Values(span));
            } else if tokens.last().is_some_and(|last| last.chars().count() == count.value) {
                parts.push(Part::Characters(span));
            }
        }
    }
    parts.truncate(MAX_PARTS);
    parts
}

fn edited(original: &Original<'_>, count: Count, value: usize, parts: &[Part]) -> String {
    let grows = value > count.value;
    let owned = |line: &Vec<&str>| Vec::from_iter(line.iter().map(|&token| token.to_owned()));
    let mut lines = Vec::from_iter(original.lines.iter().map(owned));
    lines[count.line][count.token] = value.to_string();
    // Lines are added last and from the end, so that the other parts stay where they are.
    let mut passes = Vec::new();
    for part in parts {
        match part {
            Part::Passes(span) => passes.push(span.clone()),
            Part::Values(span) => {
                for line in &mut lines[span.clone()] {
                    let last = line.pop().filter(|_| grows);
                    line.extend([last.clone(), last].into_iter().flatten());
                }
            }
            Part::Characters(span) => {
                for token in lines[span.clone()].iter_mut().filter_map(|line| line.last_mut()) {
                    let last = token.pop().filter(|_| grows);
                    token.extend([last, last].into_iter().flatten());
                }
            }
        }
    }
    for span in passes.into_iter().rev() {
        let pass = lines[span.clone()].to_vec();
        lines.splice(span, if grows { [pass.clone(), pass].concat() } else { Vec::new() });
    }
    lines.iter().map(|line| line.join(" ") + "\n").collect()
}
