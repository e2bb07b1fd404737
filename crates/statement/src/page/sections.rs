//! Sorts the blocks of a page by the headings over them.

use std::time::Duration;

use super::{Block, plain};
use crate::Sample;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Part {
    Story,
    Limits,
    Input,
    Output,
    Interaction,
    Examples,
    SampleInput,
    SampleOutput,
    /// Notes on the samples, and all else that promises nothing.
    Other,
}

const HEADINGS: [(&[&str], Part); 9] = [
    (
        &["problem statement", "statement", "problem", "description", "task", "問題文", "問題"],
        Part::Story,
    ),
    (&["constraints", "constraint", "limits", "制約", "制限"], Part::Limits),
    (&["input", "inputs", "input format", "入力", "入力形式"], Part::Input),
    (&["output", "outputs", "output format", "出力", "出力形式"], Part::Output),
    (&["interaction", "input and output", "入出力"], Part::Interaction),
    (&["example", "examples"], Part::Examples),
    (&["sample input", "input example", "入力例"], Part::SampleInput),
    (&["sample output", "output example", "出力例"], Part::SampleOutput),
    (&["note", "notes", "scoring", "partial score", "注記", "部分点"], Part::Other),
];

impl Part {
    pub(super) fn under(heading: &str) -> Option<Self> {
        let heading =
            heading.trim_end_matches(|c: char| c.is_numeric() || " #:".contains(c)).to_lowercase();
        HEADINGS.iter().find(|(all, _)| all.contains(&&*heading)).map(|row| row.1)
    }

    pub(super) fn in_examples(self) -> Self {
        match self {
            Self::Input => Self::SampleInput,
            Self::Output => Self::SampleOutput,
            other => other,
        }
    }
}

/// A statement in one language.
#[derive(Default)]
pub(crate) struct Sections {
    pub(crate) title: Option<String>,
    pub(crate) time_limit: Option<Duration>,
    pub(crate) memory_limit_mb: Option<u64>,
    pub(crate) story: Vec<Block>,
    pub(crate) limits: Vec<Block>,
    pub(crate) input: Vec<Block>,
    pub(crate) output: Vec<Block>,
    pub(crate) has_interaction: bool,
    pub(crate) samples: Vec<Sample>,
}

impl Sections {
    /// The statement in English if the page has that, and else in Japanese.
    pub(crate) fn of(blocks: Vec<Block>) -> Option<Self> {
        let words = |block: &Block| match block {
            Block::Prose { spans, .. } => Some(plain(spans).to_lowercase()),
            _ => None,
        };
        let prose: Vec<_> = blocks.iter().filter_map(words).collect();
        let title = blocks.iter().find_map(|block| match block {
            Block::Title(title) | Block::Heading(title) if is_title(title) => Some(title.clone()),
            _ => None,
        });
        let mut versions = [(); 2].map(|()| Self {
            title: title.clone(),
            time_limit: time_limit(&prose),
            memory_limit_mb: memory_limit_mb(&prose),
            ..Self::default()
        });
        let (mut language, mut part, mut is_in_examples) = (0, Part::Story, false);
        let mut sample_input = None;
        for block in blocks {
            let version = &mut versions[language];
            match (block, part) {
                (Block::Heading(heading), _) if let Some(next) = Part::under(&heading) => {
                    is_in_examples =
                        next == Part::Examples || is_in_examples && next != Part::Story;
                    part = if is_in_examples { next.in_examples() } else { next };
                    language = usize::from(!heading.is_ascii());
                    versions[language].begin(part);
                }
                (Block::Heading(title), _) if is_title(&title) && version.input.is_empty() => {
                    part = Part::Story;
                    version.begin(part);
                }
                (Block::Heading(_) | Block::Title(_), _) => {}
                (Block::Pre(spans), Part::SampleInput) => {
                    sample_input = Some(sample_text(&plain(&spans)))
                }
                (Block::Pre(spans), Part::SampleOutput)
                    if let Some(input) = sample_input.take() =>
                {
                    version.samples.push(Sample { input, answer: sample_text(&plain(&spans)) });
                }
                (block, Part::Story) => version.story.push(block),
                (block, Part::Limits) => version.limits.push(block),
                (block, Part::Input) => version.input.push(block),
                (block, Part::Output) => version.output.push(block),
                _ => {}
            }
        }
        let is_statement = |it: &Self| !it.input.is_empty() || it.has_interaction;
        versions.into_iter().find(is_statement)
    }

    pub(crate) fn prose_bytes(&self) -> usize {
        let blocks = [&self.story, &self.limits, &self.input, &self.output].into_iter().flatten();
        let bytes = |block: &Block| match block {
            Block::Prose { spans, .. } | Block::Pre(spans) => {
                spans.iter().map(|it| it.source().len() + 1).sum()
            }
            _ => 0,
        };
        blocks.map(bytes).sum()
    }

    fn begin(&mut self, part: Part) {
        self.has_interaction |= part == Part::Interaction;
        // What stands before the story is the site's own, and a second section repeats the first.
        match part {
            Part::Story => self.story.clear(),
            Part::Input => self.input.clear(),
            Part::Output => self.output.clear(),
            _ => {}
        }
    }
}

/// As in `C - Practice` or `B2. Practice`.
fn is_title(text: &str) -> bool {
    let letter = text.split_once(" - ").or(text.split_once(". ")).map(|(letter, _)| letter);
    letter.is_some_and(|it| it.len() <= 2 && it.starts_with(|c: char| c.is_ascii_uppercase()))
}

fn sample_text(text: &str) -> String {
    text.trim_matches('\n')
        .trim_end()
        .lines()
        .map(|line| format!("{}\n", line.trim_end()))
        .collect()
}

/// The number that follows one of the labels, and the text after that number.
fn figure<'a>(prose: &'a [String], labels: [&str; 2]) -> Option<(f64, &'a str)> {
    prose.iter().find_map(|text| {
        let (_, rest) = labels.iter().find_map(|label| text.split_once(label))?;
        let rest = rest
            .trim_start()
            .trim_start_matches("per test")
            .trim_start_matches([' ', ':', '：', '\n']);
        let (number, unit) = rest.split_at(rest.find(|c: char| !c.is_ascii_digit() && c != '.')?);
        Some((number.parse().ok()?, unit.trim_start()))
    })
}

fn time_limit(prose: &[String]) -> Option<Duration> {
    let (number, unit) = figure(prose, ["time limit", "実行時間制限"])?;
    let seconds = if unit.starts_with("ms") { number / 1000.0 } else { number };
    (0.001..=86_400.0).contains(&seconds).then(|| Duration::from_secs_f64(seconds))
}

fn memory_limit_mb(prose: &[String]) -> Option<u64> {
    let (number, unit) = figure(prose, ["memory limit", "メモリ制限"])?;
    let scale = match unit.chars().next()? {
        'g' => 1024.0,
        'm' => 1.0,
        _ => return None,
    };
    Some((number * scale) as u64).filter(|megabytes| (1..=1 << 20).contains(megabytes))
}
