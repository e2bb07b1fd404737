//! The trace for a person: a row for each step, with the middle of long loops folded.

use std::collections::HashMap;
use std::ops::Range;

use twotone_run::Report;
use twotone_search::Verdict;
use twotone_text::{Lang, say, thousands};
use twotone_why::{Divergence, MAX_RUNS_OF_A_LINE, MAX_STEPS, NoTrace, Step, Trace, can_trace};

use crate::draw::{Screen, StepRow, Tone};

/// The rows beyond one for each line. The first and the last run of a line are never folded.
const MAX_REPEATS: usize = 30;

/// Folding fewer steps than this would save nothing.
const MIN_FOLD: usize = 3;

/// So many steps before and after the divergence are never folded.
const CONTEXT: usize = 3;

pub(super) fn draw(screen: &mut Screen, report: &Report) {
    let (Some(failure), lang) = (&report.failure, screen.lang) else { return };
    let trace = &failure.trace;
    if let Some(steps) = &trace.steps {
        draw_steps(screen, trace, steps, report.source.as_deref().unwrap_or_default());
    } else if let Some(reason) = trace.missing {
        screen.section(lang.pick("no trace", "추적하지 못했습니다"), why_missing(reason, lang));
    } else if matches!(report.verdict, Verdict::WrongAnswer | Verdict::RuntimeError)
        && failure.findings.lines.is_empty()
        && failure.mistake.is_none()
        && failure.seen.transcript.is_none()
        && report.language_id.is_some_and(can_trace)
    {
        screen.paragraph(lang.pick(
            "Add --trace to see what your variables do on this input, step by step.",
            "--trace를 붙이면 이 입력에서 변수가 어떻게 바뀌는지 한 단계씩 볼 수 있습니다.",
        ));
    }
}

fn draw_steps(screen: &mut Screen, trace: &Trace, steps: &[Step], text: &str) {
    let (lang, count) = (screen.lang, thousands(steps.len()));
    let rest = match steps.len() {
        1 => say!(lang, ": 1 step", ": 1단계"),
        _ => say!(lang, ": {count} steps", ": {count}단계"),
    };
    screen.headline(Tone::Neutral, lang.pick("trace", "실행 추적"), &rest);
    let lines = Vec::from_iter(text.lines());
    let source = |step: &Step| lines.get(step.line - 1).map_or("", |it| it.trim());
    let digits = steps.iter().map(|it| it.line.to_string().len()).max().unwrap_or(0);
    let code = |step: &Step| format!("{:digits$} | {}", step.line, source(step).replace('\t', " "));

    let mut shown = Vec::new();
    for Range { start, end } in rows(trace, steps) {
        let has_gap =
            trace.gaps.iter().any(|gap| (start..end + usize::from(end - start > 1)).contains(gap));
        if end - start > 1 {
            shown.push(StepRow::Omission(folded(&steps[start..end], has_gap, lang)));
            continue;
        }
        if has_gap && !matches!(shown.last(), Some(StepRow::Omission(_))) {
            shown.push(StepRow::Omission(say!(lang, "... more steps", "... 그 밖의 단계")));
        }
        let (step, divergence) =
            (&steps[start], trace.divergence.as_ref().filter(|it| it.step == start));
        shown.push(StepRow::Code {
            code: code(step),
            values: values(step),
            is_marked: divergence.is_some(),
        });
        shown.extend(divergence.map(|it| StepRow::Remark(instead(it, step, lang))));
    }
    screen.steps(shown);
    if trace.lacks_steps() {
        screen.paragraph(&why_cut(lang));
    }
}

pub(super) fn why_cut(lang: Lang) -> String {
    let (runs, most) = (thousands(MAX_RUNS_OF_A_LINE), thousands(MAX_STEPS));
    say!(
        lang,
        "The trace is cut. It holds the first {runs} runs of each line, and {most} steps at most.",
        "추적이 잘렸습니다. 줄마다 처음 {runs}번까지, 모두 {most}단계까지만 기록합니다."
    )
}

/// The steps of each row. A row of several is a fold.
fn rows(trace: &Trace, steps: &[Step]) -> Vec<Range<usize>> {
    let mut runs = HashMap::<_, Vec<_>>::new();
    steps.iter().enumerate().for_each(|(index, it)| runs.entry(it.line).or_default().push(index));
    // How many runs of its line lie between a step and the nearer end of them.
    let mut depths = vec![0; steps.len()];
    for indices in runs.values() {
        let last = indices.len() - 1;
        // The last run that was recorded may then be just any.
        let is_partial = indices.len() >= MAX_RUNS_OF_A_LINE
            || steps.len() == MAX_STEPS
            || trace.gaps.iter().any(|&gap| indices[0] < gap && gap <= indices[last]);
        for (run, &index) in indices.iter().enumerate() {
            depths[index] = if is_partial { run } else { run.min(last - run) };
        }
    }
    if let Some(Divergence { step, .. }) = trace.divergence {
        depths[step.saturating_sub(CONTEXT)..steps.len().min(step + CONTEXT + 1)].fill(0);
    }
    let down_to = |depth: usize| {
        let mut rows = Vec::<Range<usize>>::new();
        for part in depths.chunk_by(|&a, &b| a > depth && b > depth) {
            let start = rows.last().map_or(0, |row| row.end);
            let length = if part.len() < MIN_FOLD { 1 } else { part.len() };
            rows.extend((start..start + part.len()).step_by(length).map(|it| it..it + length));
        }
        rows
    };
    let fitting =
        (1..MAX_REPEATS).rev().map(down_to).find(|it| it.len() <= runs.len() + MAX_REPEATS);
    fitting.unwrap_or_else(|| down_to(0))
}

fn folded(steps: &[Step], has_gap: bool, lang: Lang) -> String {
    let lines = || steps.iter().map(|it| it.line);
    let (first, last) = (lines().min().unwrap_or(0), lines().max().unwrap_or(0));
    let count = thousands(steps.len()) + if has_gap { "+" } else { "" };
    if first == last {
        say!(lang, "... {count} steps on line {first}", "... {first}번 줄에서 {count}단계")
    } else {
        say!(
            lang,
            "... {count} steps on lines {first} to {last}",
            "... {first}~{last}번 줄에서 {count}단계"
        )
    }
}

fn values(step: &Step) -> Vec<String> {
    Vec::from_iter(step.values.iter().map(|(name, value)| format!("{name} = {value}")))
}

pub(super) fn instead(divergence: &Divergence, own: &Step, lang: Lang) -> String {
    let start = lang
        .pick("The repaired program first differs here", "고친 프로그램은 여기서 처음 달라집니다");
    let rest = match &divergence.repaired {
        None => say!(lang, "it has ended", "이미 끝났습니다"),
        Some(other) if other == own => return format!("{start}."),
        Some(other) if other.line == own.line && !other.values.is_empty() => {
            values(other).join(", ")
        }
        Some(other) if other.line == own.line => {
            say!(lang, "it changes nothing", "아무 값도 바꾸지 않습니다")
        }
        Some(Step { line, .. }) => say!(lang, "it runs line {line}", "{line}번 줄을 실행합니다"),
    };
    format!("{start}: {rest}.")
}

pub(super) fn why_missing(reason: NoTrace, lang: Lang) -> &'static str {
    match reason {
        NoTrace::Language => lang.pick(
            "Only a source in C, C++, Java, Python or JavaScript can be traced.",
            "C, C++, Java, Python, JavaScript 소스만 추적할 수 있습니다.",
        ),
        NoTrace::Interactive => lang.pick(
            "An interactive program cannot be traced.",
            "인터랙티브 프로그램은 추적할 수 없습니다.",
        ),
        NoTrace::DidNotBuild => lang.pick(
            "The copy of your program that records its steps did not build. This is no fault of \
             yours, and the verdict stands.",
            "단계를 기록하도록 만든 복사본이 빌드되지 않았습니다. 프로그램의 잘못은 아니며, 판정은 \
             그대로입니다.",
        ),
        NoTrace::ChangedOutput => lang.pick(
            "Tracing changed what the program did, so its steps would mislead. The verdict stands. \
             Look for a variable with no initial value, an index out of range, or a use of time or \
             random numbers.",
            "추적하면 프로그램의 동작이 달라져서 단계를 보여 주지 않습니다. 판정은 그대로입니다. \
             초기화하지 않은 변수, 범위를 벗어난 인덱스, 시간이나 난수를 쓰는 곳이 있는지 확인하세요.",
        ),
        NoTrace::Interrupted => lang.pick("It was interrupted.", "도중에 중단되었습니다."),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn steps(lines: impl IntoIterator<Item = usize>) -> Vec<Step> {
        lines.into_iter().map(|line| Step { line, values: Vec::new() }).collect()
    }

    #[test]
    fn a_long_loop_keeps_its_ends_and_the_divergence() {
        let steps = steps([1].into_iter().chain([2, 3].repeat(500)).chain([4]));
        let rows = rows(
            &Trace {
                divergence: Some(Divergence { step: 600, repaired: None }),
                ..Trace::default()
            },
            &steps,
        );
        let folds = Vec::from_iter(rows.iter().filter(|row| row.len() > 1).cloned());
        assert_eq!(folds, [11..597, 604..991]);
        assert_eq!(rows.into_iter().flatten().count(), steps.len());
    }

    #[test]
    fn a_short_trace_is_whole() {
        assert_eq!(rows(&Trace::default(), &steps([7; MAX_REPEATS])).len(), MAX_REPEATS);
    }
}
