//! Lines of code for a terminal, each with its values beside it.

use textwrap::core::display_width;
use twotone_text::escape;

use super::style::{ALARM, BOLD, FAINT, wrap};

pub(crate) enum StepRow {
    Code {
        code: String,
        values: Vec<String>,
        is_marked: bool,
    },
    /// About the marked row above.
    Remark(String),
    /// Says what is left out here.
    Omission(String),
}

/// The code takes half of the columns at most, and the values wrap in the rest.
pub(super) fn draw(rows: &[StepRow], columns: usize) -> Vec<String> {
    let widths = rows.iter().map(|row| match row {
        StepRow::Code { code, .. } => display_width(code),
        _ => 0,
    });
    let code_columns = widths.max().unwrap_or(0).min(columns / 2);
    let sign = format!("{ALARM}>{ALARM:#}");
    let mut lines = Vec::new();
    for row in rows {
        match row {
            StepRow::Omission(text) => lines.push(format!("  {FAINT}{}{FAINT:#}", escape(text))),
            StepRow::Remark(text) => {
                lines.extend(wrap(&escape(text), columns - 3).map(|it| format!("{sign} {it}")));
            }
            StepRow::Code { code, values, is_marked } => {
                let code = clipped(&escape(code), code_columns);
                let mut indent = code_columns + 2 - display_width(&code);
                let mut start = format!("{} {code}", if *is_marked { &sign } else { " " });
                for text in packed(values, columns - code_columns - 5) {
                    lines.push(format!(
                        "{}{:indent$}{BOLD}{text}{BOLD:#}",
                        std::mem::take(&mut start),
                        ""
                    ));
                    indent = code_columns + 4;
                }
                lines.extend(values.is_empty().then_some(start));
            }
        }
    }
    lines
}

fn clipped(text: &str, columns: usize) -> String {
    if display_width(text) <= columns {
        return text.into();
    }
    let ends = text.char_indices().map(|(end, _)| end);
    let end = ends.take_while(|&end| display_width(&text[..end]) + 3 <= columns).last();
    format!("{}...", &text[..end.unwrap_or(0)])
}

/// A value is broken only if it is longer than a line.
fn packed(values: &[String], columns: usize) -> Vec<String> {
    let mut lines = Vec::<String>::new();
    for value in values.iter().map(|it| escape(it)) {
        match lines.last_mut() {
            Some(last) if display_width(last) + 2 + display_width(&value) <= columns => {
                last.extend([", ", &value]);
            }
            _ => lines.extend(wrap(&value, columns)),
        }
    }
    lines
}
