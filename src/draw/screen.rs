//! What a command has to say, as parts in order. The terminal and the page each lay them out.

use twotone_builtin::{Block, Picture};
use twotone_format::Figure;
use twotone_text::{Error, Lang};

use super::terminal::Terminal;
use super::{Listing, StepRow};

#[derive(Clone, Copy)]
pub(crate) enum Tone {
    Good,
    Bad,
    Neutral,
}

/// Each is described at the method of [`Screen`] that adds it. No text is escaped yet.
pub(super) enum Part {
    Fitted(Vec<Part>),
    Line(String),
    Headline { tone: Tone, lead: String, rest: String },
    Paragraph(String),
    Indented(String),
    List(Vec<String>),
    Steps(Vec<StepRow>),
    Table(Vec<Vec<String>>),
    Pictures(Vec<Picture>),
    Figures(Vec<Figure>),
    Listings(Vec<Listing>),
    InputAndOutputs(Listing, Vec<Listing>),
    Error { label: String, error: Error },
}

pub(crate) struct Screen {
    pub(super) parts: Vec<Part>,
    pub(crate) lang: Lang,
}

impl Screen {
    pub(crate) fn new(lang: Lang) -> Self {
        Self { parts: Vec::new(), lang }
    }

    pub(crate) fn is_empty(&self) -> bool {
        self.parts.is_empty()
    }

    /// Whether all of it, and a prompt, can be seen at once.
    pub(crate) fn fits(&self) -> bool {
        Terminal::showing(self).fits()
    }

    pub(crate) fn for_terminal(&self) -> String {
        Terminal::showing(self).text
    }

    /// Draws with the longest listings that leave all of it, and a prompt, on one screen.
    pub(crate) fn fitted(&mut self, draw: impl FnOnce(&mut Self)) {
        let mut inner = Self::new(self.lang);
        draw(&mut inner);
        self.parts.push(Part::Fitted(inner.parts));
    }

    /// A line that is never wrapped, such as a command to copy. No blank line precedes it.
    pub(crate) fn line(&mut self, text: &str) {
        self.parts.push(Part::Line(text.into()));
    }

    /// `lead` is in the tone's colour, and `rest` follows it plainly.
    pub(crate) fn headline(&mut self, tone: Tone, lead: &str, rest: &str) {
        self.parts.push(Part::Headline { tone, lead: lead.into(), rest: rest.into() });
    }

    pub(crate) fn paragraph(&mut self, text: &str) {
        self.parts.push(Part::Paragraph(text.into()));
    }

    pub(crate) fn section(&mut self, title: &str, text: &str) {
        self.headline(Tone::Neutral, title, "");
        self.indented(text);
    }

    /// Text that belongs to the headline above it.
    pub(crate) fn indented(&mut self, text: &str) {
        self.parts.push(Part::Indented(text.into()));
    }

    pub(crate) fn list(&mut self, items: &[String]) {
        self.parts.push(Part::List(items.into()));
    }

    /// Rows of a trace, which belong to the headline above them.
    pub(crate) fn steps(&mut self, rows: Vec<StepRow>) {
        self.parts.push(Part::Steps(rows));
    }

    /// Rows whose cells line up in columns. The first row is the heading.
    pub(crate) fn table<const N: usize>(&mut self, rows: &[[String; N]]) {
        self.parts.push(Part::Table(rows.iter().map(|row| row.to_vec()).collect()));
    }

    pub(crate) fn blocks(&mut self, blocks: &[Block]) {
        self.parts.extend(blocks.iter().cloned().map(|block| match block {
            Block::Text(text) => Part::Paragraph(text),
            Block::List(items) => Part::List(items),
            Block::Pictures(pictures) => Part::Pictures(pictures),
        }));
    }

    /// Only the page draws these.
    pub(crate) fn figures(&mut self, figures: &[Figure]) {
        self.parts.push(Part::Figures(figures.into()));
    }

    /// Side by side, as far as they fit.
    pub(crate) fn listings(&mut self, listings: &[Listing]) {
        self.parts.push(Part::Listings(listings.into()));
    }

    /// The outputs are always side by side. The input is beside them if there is room.
    pub(crate) fn input_and_outputs(&mut self, input: Listing, outputs: &[Listing]) {
        self.parts.push(Part::InputAndOutputs(input, outputs.into()));
    }

    /// An error under the word `label`, with its excerpt, exhibits and help.
    pub(crate) fn error(&mut self, label: &str, error: &Error) {
        self.parts.push(Part::Error { label: label.into(), error: error.clone() });
    }
}
