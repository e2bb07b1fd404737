//! A puzzle as it was found in a text.

use super::row::Row;
use super::symbols::Symbols;
use crate::puzzle::Puzzle;
use crate::puzzle::strip::COLOURS;
use crate::{Cell, Colour, Grid};

/// One puzzle from a text, with its place and the way in which it is written.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Entry {
    pub(super) puzzle: Puzzle,
    pub(super) line: usize,
    pub(super) style: Style,
}

impl Entry {
    /// The puzzle. It is distinct only if it is an Unruly game ID that says so.
    pub fn puzzle(&self) -> &Puzzle {
        &self.puzzle
    }

    /// The puzzle, to be changed: made distinct, say.
    pub fn puzzle_mut(&mut self) -> &mut Puzzle {
        &mut self.puzzle
    }

    /// The line on which the puzzle or its size begins, counted from 1.
    pub fn line(&self) -> usize {
        self.line
    }

    /// How the puzzle writes a colour. For an Unruly game ID, that is `0` or `1`.
    pub fn symbol(&self, colour: Colour) -> &str {
        &self.style.symbols[colour as usize]
    }

    /// A grid in the puzzle's own symbols and separator, each row ended by a line feed.
    pub fn write(&self, grid: &Grid) -> String {
        let mut text = String::with_capacity(grid.height() * (grid.width() + 1));
        // Nearly every symbol is one character, which is far quicker to push than a string.
        let letters = COLOURS.map(|colour| self.symbol(colour).parse::<char>().ok());
        for row in 0..grid.height() {
            for column in 0..grid.width() {
                if let Some(separator) = self.style.separator.filter(|_| column > 0) {
                    text.push(separator);
                }
                let colour = grid.get(Cell::new(row, column));
                match letters[colour as usize] {
                    Some(letter) => text.push(letter),
                    None => text.push_str(self.symbol(colour)),
                }
            }
            text.push('\n');
        }
        text
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Style {
    symbols: [String; 2],
    separator: Option<char>,
}

impl Style {
    pub(super) fn native() -> Self {
        Self { symbols: Symbols::NATIVE.colours.map(String::from), separator: None }
    }

    /// The style of some rows, which use these symbols.
    pub(super) fn of(rows: &[Row<'_>], symbols: Symbols, used: &[char]) -> Self {
        let is_lower_case = used.iter().any(char::is_ascii_lowercase);
        let spell = |colour: Colour| {
            let mut uses =
                used.iter().filter(|&&symbol| symbols.meaning(symbol) == Some(Some(colour)));
            match uses.find_map(|&symbol| rows.iter().find_map(|row| row.find(symbol))) {
                Some(spelling) => spelling.to_owned(),
                None if is_lower_case && symbols.is_caseless() => {
                    symbols.colours[colour as usize].to_ascii_lowercase().into()
                }
                None => symbols.colours[colour as usize].into(),
            }
        };
        Self { symbols: COLOURS.map(spell), separator: rows[0].separator }
    }
}
