//! Sorts the sentences of a page into its story, its limits and its examples.

use std::ops::Range;

use html5gum::{Token, Tokenizer};
use twotone_call::Site;
use twotone_text::{Result, is_invisible};

use crate::caps::MAX_PAGE_BYTES;
use crate::page::{Block, Span, blocks, markdown_as_html};
use crate::{Markup, check_prose, too_large};

/// Where doocs/leetcode goes on to its solutions.
const DESCRIPTION_END: &str = "<!-- description:end -->";
const KOREAN_EXAMPLES: &str = "입출력 예";
/// A line of at most so many characters may be a heading that is not marked as one.
const MAX_HEADING_CHARS: usize = 16;
/// The rest of a paragraph counts as one sentence.
const MAX_SENTENCES: usize = 50;

#[derive(Clone, Debug, Default)]
pub(super) struct Line {
    pub(super) text: String,
    /// The parts of the text that are set as code.
    pub(super) code: Vec<Range<usize>>,
}

pub(super) struct Page {
    pub(super) site: Site,
    pub(super) title: Option<String>,
    /// One line for each sentence.
    pub(super) story: Vec<Line>,
    pub(super) limits: Vec<Line>,
    pub(super) examples: String,
    /// The tables from the examples on, as rows of cells.
    pub(super) tables: Vec<Vec<Vec<String>>>,
    /// Whether raised digits have been lost, so that 10⁵ reads as 105.
    pub(super) is_plain: bool,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Part {
    Story,
    Limits,
    Examples,
    Other,
}

impl Page {
    pub(super) fn read(text: &str, markup: Markup) -> Result<Option<Self>> {
        let has = |words| text.contains(words);
        let site = if has("leetcode.com/problems/") || has("Example 1:") && has("Constraints:") {
            Site::LeetCode
        } else if has("programmers.co.kr/learn") || has(KOREAN_EXAMPLES) && has("solution") {
            Site::Programmers
        } else {
            return Ok(None);
        };
        if text.len() > MAX_PAGE_BYTES {
            return Err(too_large());
        }
        let text = text.split(DESCRIPTION_END).next().unwrap_or(text);
        let (story, limits, examples) = Default::default();
        let html =
            if markup == Markup::Markdown { &markdown_as_html(&unindented(text)) } else { text };
        let (mut tables, is_plain) = (tables(html), markup == Markup::Text);
        tables.push(pasted_table(text));
        let mut page = Self { site, title: None, story, limits, examples, tables, is_plain };
        let mut part = Part::Story;
        for (line, is_heading) in lines(html, is_plain)? {
            let words = line.text.trim().trim_matches(['[', ']', '#', ' ']);
            if page.title.is_none() && (is_heading || is_plain) {
                page.title = title_in(line.text.trim());
            }
            if ["Description", "문제 설명"].contains(&words) && page.examples.is_empty() {
                page.story.clear();
                part = Part::Story;
                continue;
            }
            let next = match site {
                Site::LeetCode => english_part(words, is_heading, part),
                Site::Programmers => korean_part(words, is_heading, part),
            };
            part = next.unwrap_or(part);
            let is_only_a_heading =
                next.is_some() && words.chars().count() <= 2 * MAX_HEADING_CHARS;
            match part {
                Part::Examples => page.examples.extend([&line.text, "\n"]),
                _ if is_only_a_heading => {}
                Part::Story => page.story.extend(line.sentences()),
                Part::Limits => page.limits.extend(line.sentences()),
                Part::Other => {}
            }
        }
        check_prose(page.story.iter().chain(&page.limits).map(|it| it.text.len()).sum())?;
        Ok(Some(page))
    }

    /// The story and the limits in lower case, a sentence a line.
    pub(super) fn prose(&self) -> String {
        self.story.iter().chain(&self.limits).map(|it| it.text.to_lowercase() + "\n").collect()
    }
}

/// The title in `53. Maximum Subarray` or `[level 1] 높은 탑 - 900001`.
fn title_in(heading: &str) -> Option<String> {
    let is_number = |text: &str| text.parse::<u32>().is_ok();
    let leetcode = heading.split_once(". ").filter(|it| is_number(it.0)).map(|it| it.1);
    let hub = || heading.split_once("] ")?.1.rsplit_once(" - ").filter(|it| is_number(it.1));
    Some(leetcode.or_else(|| Some(hub()?.0))?.into())
}

fn english_part(words: &str, is_heading: bool, current: Part) -> Option<Part> {
    let starts = |all: &[&str]| all.iter().any(|it| words.starts_with(it));
    match current {
        _ if starts(&["Example"]) && words.contains(':') => Some(Part::Examples),
        _ if starts(&["Constraints"]) => Some(Part::Limits),
        Part::Story | Part::Other => None,
        _ if is_heading || starts(&["Follow", "Seen this", "Accepted"]) => Some(Part::Other),
        Part::Limits if starts(&["Note:", "Note :", "Notes:"]) => Some(Part::Story),
        _ => None,
    }
}

fn korean_part(words: &str, is_heading: bool, current: Part) -> Option<Part> {
    let is_short = words.chars().count() <= MAX_HEADING_CHARS;
    let is_limits = ["제한사항", "제한 사항", "제한조건", "제한 조건", "입력 형식"];
    match current {
        Part::Examples | Part::Other => is_heading.then_some(Part::Other),
        _ if !is_heading && !is_short => None,
        _ if words.starts_with(KOREAN_EXAMPLES) => Some(Part::Examples),
        _ if is_limits.iter().any(|it| words.ends_with(it)) => Some(Part::Limits),
        _ => is_heading.then_some(Part::Story),
    }
}

/// Markdown takes an indented tag after a blank line for code.
fn unindented(markdown: &str) -> String {
    let lines = markdown.lines();
    let lines = lines.map(|it| if it.trim_start().starts_with('<') { it.trim_start() } else { it });
    Vec::from_iter(lines).join("\n")
}

/// Each with whether it is a heading.
fn lines(text: &str, is_plain: bool) -> Result<Vec<(Line, bool)>> {
    let plain = |text: &str| Line::of(&[Span::Text(text.into())]);
    if is_plain {
        return Ok(text.lines().map(|line| (plain(line), false)).collect());
    }
    let lines = blocks(text, Markup::Html)?.into_iter().flat_map(|block| match block {
        Block::Title(text) | Block::Heading(text) => vec![(plain(&text), true)],
        Block::Prose { spans, .. } => vec![(Line::of(&spans), false)],
        Block::Pre(spans) => {
            crate::page::plain(&spans).lines().map(|it| (plain(it), false)).collect()
        }
    });
    Ok(lines.collect())
}

/// The tables of HTML after the examples' heading.
fn tables(text: &str) -> Vec<Vec<Vec<String>>> {
    let Some((_, text)) = text.split_once(KOREAN_EXAMPLES) else { return Vec::new() };
    let (mut tables, mut is_in_cell) = (Vec::<Vec<Vec<String>>>::new(), false);
    for Ok(token) in Tokenizer::new(text) {
        let row = tables.last_mut().and_then(|rows| rows.last_mut());
        match token {
            Token::StartTag(tag) => match (&tag.name[..], row) {
                (b"table", _) => tables.push(Vec::new()),
                (b"tr", _) => tables.last_mut().into_iter().for_each(|rows| rows.push(Vec::new())),
                (b"td" | b"th", Some(row)) => (is_in_cell, _) = (true, row.push(String::new())),
                _ => {}
            },
            Token::EndTag(tag) if matches!(&tag.name[..], b"td" | b"th") => is_in_cell = false,
            Token::String(words) if is_in_cell => {
                if let Some(cell) = row.and_then(|row| row.last_mut()) {
                    *cell += &with_plain_spaces(&String::from_utf8_lossy(&words));
                }
            }
            _ => {}
        }
    }
    tables
}

/// The rows with tabs between their cells, after the examples' heading.
fn pasted_table(text: &str) -> Vec<Vec<String>> {
    let lines = text.lines().skip_while(|it| !it.contains(KOREAN_EXAMPLES));
    let rows = lines.skip_while(|it| !it.contains('\t')).take_while(|it| it.contains('\t'));
    rows.map(|row| row.trim().split('\t').map(String::from).collect()).collect()
}

/// Programmers' pages have stray control characters, such as backspaces.
fn with_plain_spaces(text: &str) -> String {
    let spaced = text.chars().map(|c| if c.is_whitespace() { ' ' } else { c });
    spaced.filter(|&c| !is_invisible(c) && !c.is_control()).collect()
}

impl Line {
    fn of(spans: &[Span]) -> Self {
        let mut line = Self::default();
        for span in spans {
            let start = line.text.len();
            line.text += &with_plain_spaces(span.source());
            line.code.extend((!matches!(span, Span::Text(_))).then_some(start..line.text.len()));
        }
        line
    }

    pub(super) fn is_code(&self, offset: usize) -> bool {
        self.code.iter().any(|range| range.contains(&offset))
    }

    pub(super) fn part(&self, range: Range<usize>) -> Self {
        let moved = |at: usize| at.clamp(range.start, range.end) - range.start;
        let code = self.code.iter().map(|it| moved(it.start)..moved(it.end));
        Self {
            text: self.text[range.clone()].into(),
            code: code.filter(|it| !it.is_empty()).collect(),
        }
    }

    /// As a reader should see it.
    pub(super) fn shown(&self) -> String {
        let words = Vec::from_iter(self.text.split_whitespace()).join(" ");
        if words.contains("^{") || words.contains("_{") {
            words.replace(['{', '}'], "")
        } else {
            words
        }
    }

    fn sentences(&self) -> Vec<Self> {
        let is_end = |&(at, _): &(usize, _)| {
            let (before, after) = (&self.text[..at], self.text[at + 1..].trim_start());
            let is_short_form = ["i.e", "e.g", "ex", ".."].iter().any(|it| before.ends_with(it));
            let is_enclosed = before.matches('(').count() > before.matches(')').count();
            !self.is_code(at) && !is_short_form && !is_enclosed && !after.starts_with('(')
        };
        let ends =
            self.text.match_indices(". ").take(MAX_SENTENCES).filter(is_end).map(|(at, _)| at + 1);
        let cuts = Vec::from_iter([0].into_iter().chain(ends).chain([self.text.len()]));
        let sentences = cuts.array_windows().map(|&[start, end]| self.part(start..end));
        sentences.filter(|it| it.text.contains(char::is_alphanumeric)).collect()
    }
}
