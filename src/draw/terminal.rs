//! Lays a screen out for a terminal. All text is escaped here, so it cannot act as a command.

use std::ops::RangeInclusive;

use anstyle::Style;
use textwrap::core::display_width;
use twotone_text::{Error, Excerpt, Lang, escape};

use super::screen::Part;
use super::style::{ALARM, BOLD, CALM, FAINT, wrap};
use super::{Listing, Screen, Tone, board, steps};

/// Longer lines of prose are tiring, however wide the terminal is.
const MAX_PROSE_COLUMNS: usize = 88;
const GAP: usize = 4;

/// How many lines a listing keeps, from a crowded screen to one that need not fit.
const LISTING_LINES: RangeInclusive<usize> = 3..=30;

/// Styled text, built from the top down with a blank line between its parts.
#[derive(Clone)]
pub(super) struct Terminal {
    pub(super) text: String,
    columns: usize,
    rows: usize,
    listing_lines: usize,
    lang: Lang,
}

impl Terminal {
    pub(super) fn showing(&Screen { ref parts, lang }: &Screen) -> Self {
        let size = terminal_size::terminal_size_of(std::io::stdout());
        let (columns, rows) = size.map_or((80, 24), |(width, height)| (width.0, height.0));
        let (columns, rows) = (usize::from(columns).max(40), usize::from(rows).max(24));
        let listing_lines = *LISTING_LINES.end();
        let mut terminal = Self { text: String::new(), columns, rows, listing_lines, lang };
        parts.iter().for_each(|part| terminal.draw(part));
        terminal
    }

    pub(super) fn fits(&self) -> bool {
        let rows = |line| display_width(line).div_ceil(self.columns).max(1);
        self.text.lines().map(rows).sum::<usize>() < self.rows
    }

    fn draw(&mut self, part: &Part) {
        match part {
            Part::Fitted(parts) => self.fitted(parts),
            Part::Line(text) => self.push(&escape(text)),
            Part::Headline { tone, lead, rest } => self.headline(*tone, lead, rest),
            Part::Paragraph(text) => {
                self.start_part();
                self.wrapped("", "", text);
            }
            Part::Indented(text) => self.wrapped("  ", "  ", text),
            Part::List(items) => {
                self.start_part();
                items.iter().for_each(|item| self.wrapped("- ", "  ", item));
            }
            Part::Steps(rows) => {
                steps::draw(rows, self.columns).iter().for_each(|it| self.push(it))
            }
            Part::Table(rows) => self.table(rows),
            Part::Pictures(pictures) => {
                self.side_by_side(pictures.iter().map(board::draw).collect())
            }
            Part::Figures(_) => {}
            Part::Listings(listings) => self.listings(listings),
            Part::InputAndOutputs(input, outputs) => self.input_and_outputs(input, outputs),
            Part::Error { label, error } => self.error(label, error),
        }
    }

    fn fitted(&mut self, parts: &[Part]) {
        let (before, usual_lines) = (self.clone(), self.listing_lines);
        for listing_lines in LISTING_LINES.rev() {
            *self = Self { listing_lines, ..before.clone() };
            parts.iter().for_each(|part| self.draw(part));
            if self.fits() {
                break;
            }
        }
        self.listing_lines = usual_lines;
    }

    fn headline(&mut self, tone: Tone, lead: &str, rest: &str) {
        let style = match tone {
            Tone::Good => CALM,
            Tone::Bad => ALARM,
            Tone::Neutral => BOLD,
        };
        self.start_part();
        self.labelled(style, lead, rest);
    }

    fn labelled(&mut self, style: Style, lead: &str, rest: &str) {
        self.push(&format!("{style}{}{style:#}{}", escape(lead), escape(rest)));
    }

    fn table(&mut self, rows: &[Vec<String>]) {
        self.start_part();
        let widest =
            |column: usize| rows.iter().map(|row| display_width(&row[column])).max().unwrap_or(0);
        for (index, row) in rows.iter().enumerate() {
            let cells = row
                .iter()
                .enumerate()
                .map(|(column, cell)| padded(&escape(cell), widest(column) + 2));
            let style = if index == 0 { BOLD } else { Style::new() };
            self.push(&format!("{style}{}{style:#}", cells.collect::<String>().trim_end()));
        }
    }

    fn listings(&mut self, listings: &[Listing]) {
        self.side_by_side(self.panels(listings, self.columns - 1));
    }

    fn input_and_outputs(&mut self, input: &Listing, outputs: &[Listing]) {
        let mut panels = self.panels(outputs, self.columns - 1);
        if panels.iter().map(|it| width(it)).sum::<usize>() > self.columns + GAP {
            panels = self.panels(outputs, (self.columns + GAP - 1) / outputs.len() - GAP);
        }
        let outputs = (!panels.is_empty()).then(|| joined(&panels));
        self.side_by_side(
            self.panels(std::slice::from_ref(input), self.columns - 1)
                .into_iter()
                .chain(outputs)
                .collect(),
        );
    }

    fn panels(&self, listings: &[Listing], columns: usize) -> Vec<Vec<String>> {
        listings.iter().map(|it| it.draw(columns, self.listing_lines, self.lang)).collect()
    }

    fn error(&mut self, label: &str, error: &Error) {
        self.headline(Tone::Bad, label, &format!(": {error}"));
        if let (Some(line), Some(Excerpt { before, marked, after })) =
            (error.line(), error.excerpt())
            && !(before.is_empty() && marked.is_empty())
        {
            let gutter = " ".repeat(line.to_string().len());
            let (indent, carets) =
                (" ".repeat(display_width(before)), "^".repeat(display_width(marked).max(1)));
            self.push(&format!(
                "  {FAINT}{line} |{FAINT:#} {before}{ALARM}{marked}{ALARM:#}{after}"
            ));
            self.push(&format!("  {FAINT}{gutter} |{FAINT:#} {indent}{ALARM}{carets}{ALARM:#}"));
        }
        let lang = self.lang;
        Listing::exhibits(error, lang).into_iter().for_each(|it| self.listings(&[it]));
        if let Some(help) = error.help() {
            self.labelled(BOLD, lang.pick("help", "도움말"), &format!(": {help}"));
        }
    }

    /// Lays panels of styled lines out from left to right, in as many bands as the width needs.
    fn side_by_side(&mut self, panels: Vec<Vec<String>>) {
        let mut rest = &panels[..];
        while !rest.is_empty() {
            let mut taken = 0;
            let fits = |panel: &&Vec<String>| {
                taken += width(panel);
                taken <= self.columns + GAP
            };
            let band;
            (band, rest) = rest.split_at(rest.iter().take_while(fits).count().max(1));
            self.start_part();
            joined(band).iter().for_each(|line| self.push(line));
        }
    }

    fn wrapped(&mut self, first_indent: &str, indent: &str, text: &str) {
        let columns = self.columns.min(MAX_PROSE_COLUMNS) - 1 - indent.len();
        for (index, line) in wrap(&escape(text), columns).enumerate() {
            self.push(&format!("{}{line}", if index == 0 { first_indent } else { indent }));
        }
    }

    fn start_part(&mut self) {
        if !self.text.is_empty() {
            self.text.push('\n');
        }
    }

    fn push(&mut self, line: &str) {
        self.text.extend([line, "\n"]);
    }
}

/// With the gap to the next panel.
fn width(panel: &[String]) -> usize {
    panel.iter().map(|line| display_width(line)).max().unwrap_or(0) + GAP
}

fn joined(panels: &[Vec<String>]) -> Vec<String> {
    let line = |row: usize| {
        let part =
            |panel: &Vec<String>| padded(panel.get(row).map_or("", String::as_str), width(panel));
        panels.iter().map(part).collect::<String>().trim_end().to_owned()
    };
    (0..panels.iter().map(Vec::len).max().unwrap_or(0)).map(line).collect()
}

fn padded(text: &str, columns: usize) -> String {
    text.to_owned() + &" ".repeat(columns.saturating_sub(display_width(text)))
}
