//! Puts words and numbers from users into messages.

use std::borrow::Cow;
use std::fmt::Display;

use crate::is_invisible;

const QUOTE_LENGTH: usize = 40;
/// How much is shown before the place where two long words differ.
const SHARED_LENGTH: usize = 10;

/// Spells out every character that a terminal would obey or hide. Line feeds and tabs stay.
///
/// ```
/// assert_eq!(twotone_text::escape("a\x1b[2J\n"), "a\\x1b[2J\n");
/// ```
pub fn escape(text: &str) -> Cow<'_, str> {
    if !text.contains(is_unprintable) {
        return text.into();
    }
    let spell = |c: char| match c {
        _ if !is_unprintable(c) => c.to_string(),
        '\0'..='\x7f' => format!("\\x{:02x}", u32::from(c)),
        _ => c.escape_unicode().to_string(),
    };
    text.chars().map(spell).collect()
}

fn is_unprintable(c: char) -> bool {
    let reorders = matches!(c, '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}');
    let forbidden_in_xml = matches!(c, '\u{fffe}' | '\u{ffff}');
    (c.is_control() && c != '\n' && c != '\t') || is_invisible(c) || reorders || forbidden_in_xml
}

/// A user's word in backquotes, escaped, and cut if it is long.
pub fn quote(word: &str) -> String {
    match word.char_indices().nth(QUOTE_LENGTH) {
        Some((cut, _)) => format!("`{}...`", escape(&word[..cut])),
        None => format!("`{}`", escape(word)),
    }
}

/// Quotes two words. Where they differ only past the cut, their start is left out instead.
///
/// ```
/// let [a, b] = ["1", "2"].map(|end| "0".repeat(50) + end);
/// assert_eq!(twotone_text::quote_both(&a, &b), ["`...00000000001`", "`...00000000002`"]);
/// assert_eq!(twotone_text::quote_both("01", "02"), ["`01`", "`02`"]);
/// ```
pub fn quote_both(a: &str, b: &str) -> [String; 2] {
    let shared = a.chars().zip(b.chars()).take_while(|(a, b)| a == b).count();
    [a, b].map(|word| match shared {
        ..QUOTE_LENGTH => quote(word),
        _ => {
            let end = word.chars().skip(shared - SHARED_LENGTH).take(QUOTE_LENGTH);
            quote(&"...".chars().chain(end).collect::<String>())
        }
    })
}

/// A whole number with commas between its thousands.
///
/// ```
/// assert_eq!(twotone_text::thousands(-1234567), "-1,234,567");
/// assert_eq!(twotone_text::thousands(-123), "-123");
/// ```
pub fn thousands(number: impl Display) -> String {
    let mut text = number.to_string();
    let first_digit = usize::from(text.starts_with('-'));
    for at in (first_digit + 1..text.len().saturating_sub(2)).rev().step_by(3) {
        text.insert(at, ',');
    }
    text
}

/// The known name that `typed` most likely meant, if any is close.
///
/// ```
/// use twotone_text::nearest;
/// assert_eq!(nearest("repiant", ["spread", "repaint"]), Some("repaint"));
/// assert_eq!(nearest("sudoku", ["spread", "repaint"]), None);
/// ```
pub fn nearest<'a>(typed: &str, known: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    let typed = typed.to_lowercase();
    known
        .into_iter()
        .map(|name| (strsim::jaro_winkler(&typed, &name.to_lowercase()), name))
        .filter(|&(likeness, _)| likeness > 0.7)
        .reduce(|best, next| if next.0 > best.0 { next } else { best })
        .map(|(_, name)| name)
}
