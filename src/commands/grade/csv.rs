//! The table of a class, for a spreadsheet.

use csv::{QuoteStyle, Terminator, WriterBuilder};
use twotone_text::{Lang, escape};

use super::report::{Grades, Row};

/// Excel holds 32,767 characters in a cell, and nobody reads so many.
const MAX_CELL_BYTES: usize = 2_000;

/// Excel takes a file for UTF-8 only if it starts with this.
const BYTE_ORDER_MARK: &str = "\u{feff}";

pub(super) fn text(grades: &Grades, lang: Lang) -> String {
    let heading = lang.pick(
        ["program", "verdict", "alike", "cases", "input", "expected", "output", "reason"],
        ["프로그램", "결과", "같은 실수", "실행한 입력 수", "입력", "정답", "출력", "이유"],
    );
    // Unquoted, a semicolon would start a new cell wherever that is the separator.
    let mut writer = WriterBuilder::new()
        .quote_style(QuoteStyle::Always)
        .terminator(Terminator::CRLF)
        .from_writer(Vec::from(BYTE_ORDER_MARK));
    for record in [heading.map(String::from)]
        .into_iter()
        .chain(grades.programs.iter().map(|row| record(row, lang)))
    {
        writer.write_record(record).expect("the records are of one length, and go to memory");
    }
    String::from_utf8_lossy(&writer.into_inner().expect("it goes to memory")).into()
}

fn record(row: &Row, lang: Lang) -> [String; 8] {
    let failure = row.failure.as_ref();
    let stderr = failure.map(|it| it.stderr.trim().lines().last().unwrap_or_default());
    let reason = (row.error.as_deref())
        .or(failure.and_then(|it| it.reason.as_deref()))
        .or(stderr)
        .or(row.compiler_output.as_deref());
    [
        as_text(Some(&row.program)),
        row.verdict_text(lang).into(),
        row.group.map(|it| it.to_string()).unwrap_or_default(),
        row.cases.to_string(),
        as_text(failure.map(|it| &*it.input)),
        as_text(failure.and_then(|it| it.expected.as_deref())),
        as_text(failure.map(|it| &*it.output)),
        as_text(reason),
    ]
}

/// An apostrophe keeps a cell from being a formula, and from being rounded or made a date.
fn as_text(text: Option<&str>) -> String {
    let text = text.unwrap_or_default().trim_end();
    let end = text.floor_char_boundary(MAX_CELL_BYTES);
    let is_formula = text.trim_start().starts_with(['=', '+', '-', '@', '＝', '＋', '－', '＠'])
        || text.starts_with(char::is_whitespace);
    let is_converted = text.starts_with(|c: char| c.is_ascii_digit())
        && text.bytes().all(|byte| b"0123456789./-:eE".contains(&byte))
        && text.parse::<u32>().map_or(true, |number| number.to_string() != text);
    let mark = if is_formula || is_converted { "'" } else { "" };
    format!("{mark}{}{}", escape(&text[..end]), if end < text.len() { "..." } else { "" })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_what_a_spreadsheet_would_change_is_marked() {
        for changed in ["=1+1", " =A1", "\t@x", "-5", "＝1", "007", "1/2", "12345678901234567890"]
        {
            assert_eq!(as_text(Some(changed)), format!("'{changed}"));
        }
        for kept in ["가영.py", "42", "1 2\n3", "2.py", ""] {
            assert_eq!(as_text(Some(kept)), kept);
        }
    }
}
