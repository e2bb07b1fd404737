//! A page as headings, paragraphs and preformatted text, whatever it was written in.

mod html;
mod pasted;
mod sections;

use pulldown_cmark::{Options, Parser};
pub(crate) use sections::Sections;
use twotone_text::Result;

use crate::Markup;

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Span {
    Text(String),
    /// TeX, or a formula in plain characters.
    Math(String),
    Code(String),
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Block {
    Title(String),
    Heading(String),
    /// A paragraph, or an item of a list that lies `depth` lists deep.
    Prose {
        spans: Vec<Span>,
        depth: usize,
    },
    Pre(Vec<Span>),
}

pub(crate) fn blocks(text: &str, markup: Markup) -> Result<Vec<Block>> {
    match markup {
        Markup::Html => html::blocks(text),
        Markup::Markdown => html::blocks(&markdown_as_html(text)),
        Markup::Text => Ok(pasted::blocks(text)),
    }
}

pub(crate) fn markdown_as_html(text: &str) -> String {
    let (mut page, options) = (String::new(), Options::ENABLE_MATH | Options::ENABLE_TABLES);
    pulldown_cmark::html::push_html(&mut page, Parser::new_ext(text, options));
    page
}

impl Span {
    pub(crate) fn source(&self) -> &str {
        let (Self::Text(text) | Self::Math(text) | Self::Code(text)) = self;
        text
    }
}

/// The characters of the spans, with nothing to tell formulas from words.
pub(crate) fn plain(spans: &[Span]) -> String {
    spans.iter().map(Span::source).collect()
}

/// Finds the formulas between `$$$`, `$$`, `$` or `\(` and `\)`.
fn split_math(mut text: &str) -> Vec<Span> {
    let mut spans = Vec::new();
    let is_opening =
        |text: &str, at: usize| text[at..].starts_with('$') || text[at..].starts_with(r"\(");
    while let Some((at, _)) = text.match_indices(['$', '\\']).find(|&(at, _)| is_opening(text, at))
    {
        let dollars = text[at..].bytes().take(6).take_while(|&byte| byte == b'$').count();
        let (width, closing) =
            if dollars == 0 { (2, r"\)") } else { (dollars, &text[at..at + dollars]) };
        let Some((math, rest)) = text[at + width..].split_once(closing) else { break };
        spans.extend([Span::Text(text[..at].into()), Span::Math(math.into())]);
        text = rest;
    }
    spans.push(Span::Text(text.into()));
    spans
}
