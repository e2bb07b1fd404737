//! The source, with what is known about each line.

use std::collections::{BTreeMap, BTreeSet};

use maud::{Markup, html};
use twotone_builtin::view;
use twotone_run::Report;
use twotone_search::Verdict;
use twotone_text::Lang;

use super::stepper;
use crate::draw::{head, more_lines};

const MAX_LINES: usize = 3_000;
const MAX_COLUMNS: usize = 400;

/// All by the numbers of the lines.
#[derive(Default)]
struct Marks {
    suspects: BTreeSet<usize>,
    not_run: BTreeSet<usize>,
    /// Of the time, or of the memory.
    shares: BTreeMap<usize, f64>,
    removed: BTreeSet<usize>,
    /// What the repair puts after each line. After line 0 is the start.
    added: BTreeMap<usize, Vec<String>>,
}

pub(super) fn draw(text: &str, report: &Report, lang: Lang) -> Markup {
    let (marks, count) = (Marks::of(report), text.lines().count());
    let focus = marks.suspects.first().copied().unwrap_or(1);
    let shown = view(count, focus - 1..focus, MAX_LINES);
    let skipped = |lines| html! { @if lines > 0 { p.faint { (more_lines(lines, lang)) } } };
    let trace = report.failure.as_ref().map(|failure| &failure.trace);
    html! {
        section {
            h2 { strong { (lang.pick("source", "소스")) } }
            @if let Some(trace) = trace { (stepper::introduction(trace, lang)) }
            (legend(&marks, report, lang))
            .walk {
                .box.source {
                    (skipped(shown.start))
                    (marks.added_after(0))
                    @for (index, line) in text.lines().enumerate().take(shown.end).skip(shown.start) {
                        (marks.row(index + 1, line))
                        (marks.added_after(index + 1))
                    }
                    (skipped(count - shown.end))
                }
                @if let Some(trace) = trace { (stepper::panel(trace, lang)) }
            }
        }
    }
}

fn legend(marks: &Marks, report: &Report, lang: Lang) -> Markup {
    let share = match report.failure.as_ref().map(|it| it.seen.kind) {
        Some(Verdict::MemoryLimit) => lang.pick("share of the memory", "메모리 비중"),
        _ => lang.pick("share of the time", "실행 시간 비중"),
    };
    let entries = [
        (marks.suspects.is_empty(), "suspect", lang.pick("named above", "위에서 짚은 줄")),
        (marks.removed.is_empty(), "removed", lang.pick("the repair removes", "고치면 빠지는 줄")),
        (marks.added.is_empty(), "added", lang.pick("the repair adds", "고치면 들어가는 줄")),
        (marks.not_run.is_empty(), "not-run", lang.pick("never ran", "실행되지 않은 줄")),
        (marks.shares.is_empty(), "share", share),
    ];
    html! {
        ul.legend { @for (is_unused, class, name) in entries { @if !is_unused { li class=(class) { (name) } } } }
    }
}

impl Marks {
    fn of(report: &Report) -> Self {
        let mut marks = Self::default();
        if let Some(hot_line) = report.speed.as_ref().and_then(|speed| speed.hot_line.as_ref()) {
            marks.suspects.insert(hot_line.line);
            marks.shares = hot_line.shares.clone();
        }
        let Some(failure) = &report.failure else { return marks };
        marks.suspects.extend(failure.findings.lines.iter().map(|it| it.line));
        marks.not_run.extend(&failure.trace.lines_not_run);
        for line in failure.findings.patch.iter().flat_map(|patch| &patch.lines) {
            if !line.is_added {
                marks.removed.insert(line.number);
                continue;
            }
            // It follows the lines that it replaces, or else the line before its own.
            let replaced = (line.number..).take_while(|it| marks.removed.contains(it));
            let after = replaced.last().unwrap_or(line.number - 1);
            marks.added.entry(after).or_default().push(line.text.clone());
        }
        marks
    }

    fn row(&self, number: usize, text: &str) -> Markup {
        let has = |lines: &BTreeSet<usize>| lines.contains(&number);
        let percent =
            self.shares.get(&number).map(|it| (100.0 * it).round()).filter(|&it| it > 0.0);
        html! {
            .line.suspect[has(&self.suspects)].removed[has(&self.removed)]."not-run"[has(&self.not_run)]
                id=(format!("line-{number}")) data-number=(number) {
                code { (head(text, MAX_COLUMNS)) }
                @if let Some(percent) = percent {
                    span.share style=(format!("--share: {percent}%")) { (percent) "%" }
                }
            }
        }
    }

    fn added_after(&self, number: usize) -> Markup {
        html! {
            @for text in self.added.get(&number).into_iter().flatten() {
                .line.added { code { (head(text, MAX_COLUMNS)) } }
            }
        }
    }
}
