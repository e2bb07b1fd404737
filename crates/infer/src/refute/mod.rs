//! Tries to refute the narrow readings that a few examples invite.
//!
//! A probe made from a draft cannot leave the draft's layout, so most of these edit the text of an
//! example. An input that the validator accepts becomes one more example.

mod counts;
mod gaps;
mod keywords;
mod spaces;

pub(crate) use gaps::beyond_limits;

use crate::examples::{Discovery, Examples};
use crate::layout::Layout;
use crate::prober::Prober;
use crate::{Depth, rules};

const MAX_EDITED_EXAMPLES: usize = 3;

/// Valid inputs that the likeliest layout cannot read.
pub(crate) fn beyond_layout(examples: &Examples<'_>, prober: &mut Prober<'_>) -> Vec<Discovery> {
    let (layout, texts) = (&examples.layouts[0], examples.texts());
    let Some(columns) = layout.scan(texts.iter().copied()) else { return Vec::new() };
    let short = rules::short(&texts);
    // The smallest example often lacks the part that is in question.
    let edited = short.iter().rev().step_by(short.len().div_ceil(MAX_EDITED_EXAMPLES).max(1));
    let mut edited = edited.map(|text| Original::new(text, layout)).collect::<Vec<_>>();
    edited.reverse();
    let mut found = counts::refute(&edited, &columns, prober);
    if prober.depth == Depth::Searching {
        found.extend(keywords::refute(&edited, &columns, prober));
        found.extend(edited.last().map(|it| spaces::refute(it, prober)).unwrap_or_default());
    }
    found
}

/// An example to be edited.
struct Original<'a> {
    text: &'a str,
    layout: &'a Layout,
    lines: Vec<Vec<&'a str>>,
}

impl<'a> Original<'a> {
    fn new(text: &'a str, layout: &'a Layout) -> Self {
        let lines = text.trim_end().lines().map(|line| line.split_whitespace().collect()).collect();
        Self { text, layout, lines }
    }

    fn with_line(&self, index: usize, line: &str) -> String {
        let lines = self.lines.iter().enumerate();
        lines
            .map(|(at, it)| if at == index { line.to_owned() } else { it.join(" ") } + "\n")
            .collect()
    }

    fn has_same_layout(&self, edited: &str) -> bool {
        self.layout.scan([edited]).is_some()
    }
}
