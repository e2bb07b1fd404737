//! An input or an output as it is, cut to what fits and what matters.

use std::ops::Range;
use std::rc::Rc;

use textwrap::core::display_width;
use twotone_builtin::view;
use twotone_text::{Error, Exhibit, Lang, escape, say, thousands};

use super::style::{ALARM, BOLD, FAINT};

const CUT_TO_LINES: usize = 10;
const INDENT: &str = "  ";
const ELLIPSIS: &str = "...";

#[derive(Clone)]
pub(crate) struct Listing {
    pub(super) title: String,
    text: Rc<str>,
    focus: Focus,
    pub(super) is_wide: bool,
}

#[derive(Clone, Copy)]
enum Focus {
    Start,
    End,
    /// This line and those after it, from 0.
    From(usize),
    /// A line and a token in it, from 0.
    Token(usize, usize),
}

impl Listing {
    pub(crate) fn new(title: &str, text: &str) -> Self {
        Self { title: title.into(), text: text.into(), focus: Focus::Start, is_wide: false }
    }

    pub(crate) fn compiler_output(text: &str, lang: Lang) -> Self {
        Self::new(lang.pick("the compiler says", "컴파일러 메시지"), text).wide()
    }

    pub(super) fn exhibits(error: &Error, lang: Lang) -> Vec<Self> {
        let listing = |exhibit: &Exhibit| match exhibit {
            Exhibit::Input(text) => Self::new(lang.pick("input", "입력"), text),
            Exhibit::CompilerSays(text) => Self::compiler_output(text, lang),
            Exhibit::ProgramSays(text) => {
                Self::new(lang.pick("it says", "프로그램의 메시지"), text).wide()
            }
        };
        error.exhibits().iter().map(listing).collect()
    }

    /// Let lines run past the screen's edge: the end of a message matters as much as its start.
    pub(crate) fn wide(self) -> Self {
        Self { is_wide: true, ..self }
    }

    pub(crate) fn ending(self) -> Self {
        Self { focus: Focus::End, ..self }
    }

    /// If the text must be cut, keep what starts at this line.
    pub(crate) fn starting_at(self, line: usize) -> Self {
        Self { focus: Focus::From(line), ..self }
    }

    /// Point at this token of this line, if there is such a place.
    pub(crate) fn marking(self, place: Option<(usize, usize)>) -> Self {
        Self { focus: place.map_or(self.focus, |(line, token)| Focus::Token(line, token)), ..self }
    }

    pub(super) fn lines(&self) -> impl Iterator<Item = &str> {
        self.text.trim_ascii_end().lines().map(str::trim_ascii_end)
    }

    /// Which of so many lines to keep in view.
    pub(super) fn focus(&self, count: usize) -> Range<usize> {
        match self.focus {
            Focus::Start => 0..1,
            Focus::End => count..count + 1,
            Focus::From(line) => line..line + CUT_TO_LINES + 1,
            Focus::Token(line, _) => line..line + 1,
        }
    }

    /// The bytes to point at, if they are on this line.
    pub(super) fn mark(&self, index: usize, line: &str) -> Option<Range<usize>> {
        match self.focus {
            Focus::Token(marked, token) if marked == index => Some(token_span(line, token)),
            _ => None,
        }
    }

    /// A text of more than `most_lines` is cut.
    pub(super) fn draw(&self, columns: usize, most_lines: usize, lang: Lang) -> Vec<String> {
        // A wide line takes up to four rows, and fewer on a crowded screen.
        let columns = if self.is_wide { (most_lines / 2).min(4) * columns } else { columns };
        let count = self.lines().count();
        // Saying that lines were left out takes a line too.
        let kept = if count <= most_lines { count } else { (most_lines - 1).min(CUT_TO_LINES) };
        let shown = view(count, self.focus(count), kept);
        let skipped = |lines| format!("{INDENT}{FAINT}{}{FAINT:#}", more_lines(lines, lang));

        let mut drawn = vec![format!("{BOLD}{}{BOLD:#}", escape(&self.title))];
        if count == 0 {
            drawn.push(format!("{INDENT}{FAINT}{}{FAINT:#}", lang.pick("(empty)", "(없음)")));
        }
        drawn.extend((shown.start > 0).then(|| skipped(shown.start)));
        let columns = columns - INDENT.len();
        for (index, line) in self.lines().enumerate().take(shown.end).skip(shown.start) {
            match self.mark(index, line) {
                Some(span) => drawn.extend(with_carets(line, span, columns)),
                None if self.is_wide => drawn.push(format!("{INDENT}{}", head(line, columns))),
                None => drawn.push(match cut_with_length(line, columns, lang) {
                    (whole, length) if length.is_empty() => format!("{INDENT}{whole}"),
                    (start, length) => format!("{INDENT}{start}{FAINT}{length}{FAINT:#}"),
                }),
            }
        }
        drawn.extend((shown.end < count).then(|| skipped(count - shown.end)));
        drawn
    }
}

pub(crate) fn more_lines(count: usize, lang: Lang) -> String {
    let count = thousands(count);
    say!(lang, "({count} more lines)", "({count}줄 생략)")
}

/// A line that has to be cut says how long it is, for that is often the whole clue.
pub(super) fn cut_with_length(line: &str, columns: usize, lang: Lang) -> (String, String) {
    let shown = head(line, columns);
    if shown == head(line, columns + ELLIPSIS.len()) {
        return (shown, String::new());
    }
    // A function's argument stands as `name = [1,2,3]`, or as `name = "text"`.
    let line =
        line.split_once(" = ").filter(|it| it.1.starts_with(['[', '"'])).map_or(line, |it| it.1);
    let values = if line.starts_with('[') && line.ends_with(']') {
        line.split(',').count()
    } else {
        line.split_ascii_whitespace().count()
    };
    let letters = line.trim_matches('"').chars().count();
    let [tokens, letters] = [values, letters].map(thousands);
    let length = match &*tokens {
        "1" => say!(lang, " ({letters} characters)", " ({letters}글자)"),
        _ => say!(lang, " ({tokens} values)", " (값 {tokens}개)"),
    };
    (head(line, columns.saturating_sub(display_width(&length))), length)
}

/// The bytes of a line's token, or the line's end if it has too few.
fn token_span(line: &str, index: usize) -> Range<usize> {
    line.split_ascii_whitespace().nth(index).map_or(line.len()..line.len(), |token| {
        let start = token.as_ptr().addr() - line.as_ptr().addr();
        start..start + token.len()
    })
}

fn with_carets(line: &str, span: Range<usize>, columns: usize) -> [String; 2] {
    let marked = head(&line[span.clone()], columns / 2);
    let mut before = tail(&line[..span.start], (columns - display_width(&marked)) * 2 / 3);
    if marked.is_empty() && !before.is_empty() {
        before.push(' ');
    }
    let (indent, width) = (display_width(&before), display_width(&marked));
    let after = head(&line[span.end..], columns - indent - width);
    [
        format!("{INDENT}{before}{ALARM}{marked}{ALARM:#}{after}"),
        format!("{INDENT}{}{ALARM}{}{ALARM:#}", " ".repeat(indent), "^".repeat(width.max(1))),
    ]
}

pub(crate) fn head(text: &str, columns: usize) -> String {
    fitted(text.chars(), columns).concat()
}

pub(super) fn tail(text: &str, columns: usize) -> String {
    fitted(text.chars().rev(), columns).into_iter().rev().collect()
}

/// The first characters that fit, each escaped, and an ellipsis if that is not all.
fn fitted(characters: impl Iterator<Item = char>, columns: usize) -> Vec<String> {
    let mut pieces = Vec::new();
    let mut taken = 0;
    for character in characters {
        let piece = escape(&character.to_string()).replace('\t', "    ");
        taken += display_width(&piece);
        pieces.push(piece);
        if taken > columns {
            while taken + ELLIPSIS.len() > columns
                && let Some(last) = pieces.pop()
            {
                taken -= display_width(&last);
            }
            pieces.push(ELLIPSIS.into());
            break;
        }
    }
    pieces
}

#[cfg(test)]
mod tests {
    use super::*;

    fn plain(listing: &Listing) -> Vec<String> {
        let strip = |line: &String| anstream::adapter::strip_str(line).to_string();
        listing.draw(30, 30, Lang::En).iter().map(strip).collect()
    }

    #[test]
    fn the_caret_stays_under_its_token() {
        let listing = Listing::new("yours", "가나 \x1b[2J\tx").marking(Some((0, 2)));
        assert_eq!(plain(&listing), ["yours", "  가나 \\x1b[2J    x", "                  ^"]);
    }

    #[test]
    fn a_cut_line_gives_its_length() {
        let text = format!("{}\n{}\n{}", "A".repeat(1000), "7 ".repeat(50), "B".repeat(28));
        let lines = plain(&Listing::new("input", &text));
        assert_eq!(
            lines[1..3],
            ["  AAAAAA... (1,000 characters)", "  7 7 7 7 7 7 7... (50 values)"]
        );
        assert_eq!(lines[3].trim(), "B".repeat(28));
        let argument = format!("a = [{}7]", "7,".repeat(49));
        assert_eq!(cut_with_length(&argument, 30, Lang::En).1, " (50 values)");
    }

    #[test]
    fn a_long_text_is_cut_around_the_mark() {
        let text = format!(
            "{}{}7 {}\n{}",
            "0\n".repeat(500),
            "1 ".repeat(99),
            "2 ".repeat(99),
            "3\n".repeat(50)
        );
        let lines = plain(&Listing::new("yours", &text).marking(Some((500, 99))));
        assert_eq!([&lines[1], &lines[13]], ["  (496 more lines)", "  (45 more lines)"]);
        assert_eq!(lines[6..8], ["  ... 1 1 1 1 1 1 1 7 2 2 2...", "                    ^"]);
    }
}
