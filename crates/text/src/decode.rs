//! Turns saved bytes into text.

use std::borrow::Cow;

use encoding_rs::{EUC_KR, Encoding, UTF_16BE, UTF_16LE, WINDOWS_1252};

/// Decodes a saved file, and gives it LF line ends, plain spaces and no invisible characters.
///
/// A byte-order mark decides the encoding. Without one it is UTF-16 if the first characters look
/// so, else the first of UTF-8, CP949 and Windows-1252 that fits. Line numbers are kept.
///
/// ```
/// assert_eq!(twotone_text::decode(b"\xff\xfe1\0\xa0\x002\0\r\0\n\0"), "1 2\n");
/// ```
pub fn decode(bytes: &[u8]) -> Cow<'_, str> {
    let text = match sniff(bytes) {
        Some((encoding, mark)) => encoding.decode_without_bom_handling(&bytes[mark..]).0,
        None => decode_unmarked(bytes),
    };
    tidy(text)
}

/// Gives text LF line ends, plain spaces and no invisible characters.
pub(crate) fn tidy(text: Cow<'_, str>) -> Cow<'_, str> {
    if text.is_ascii() && !text.contains('\r') {
        return text;
    }
    let line_end = if text.contains('\n') { None } else { Some('\n') };
    let plain = |c: char| match c {
        '\r' => line_end,
        _ if is_invisible(c) => None,
        _ if c.is_whitespace() && !c.is_ascii() => Some(' '),
        _ => Some(c),
    };
    text.chars().filter_map(plain).collect()
}

/// The encoding that a file's first bytes show, and the length of its byte-order mark.
pub(crate) fn sniff(start: &[u8]) -> Option<(&'static Encoding, usize)> {
    Encoding::for_bom(start).or(match start {
        [1..=127, 0, 1..=127, 0, ..] => Some((UTF_16LE, 0)),
        [0, 1..=127, 0, 1..=127, ..] => Some((UTF_16BE, 0)),
        _ => None,
    })
}

pub(crate) fn decode_unmarked(bytes: &[u8]) -> Cow<'_, str> {
    let fallback = || {
        EUC_KR
            .decode_without_bom_handling_and_without_replacement(bytes)
            .unwrap_or_else(|| WINDOWS_1252.decode_without_bom_handling(bytes).0)
    };
    str::from_utf8(bytes).map_or_else(|_| fallback(), Cow::from)
}

/// Whether a character takes no room, and so gets pasted from web pages unseen.
pub fn is_invisible(c: char) -> bool {
    matches!(c, '\u{200b}'..='\u{200f}' | '\u{2060}' | '\u{feff}' | '\u{ad}')
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_way_of_saving_gives_the_same_text() {
        let clean = "# 흑백\n1 2\n";
        let utf16 = |to_bytes: fn(u16) -> [u8; 2], text: &str| -> Vec<u8> {
            text.encode_utf16().flat_map(to_bytes).collect()
        };
        let saved = [
            "\u{feff}# 흑백\r\n1\u{a0}2\u{200b}\r\n".into(),
            "# 흑백\r1\u{3000}2\r".into(),
            EUC_KR.encode(clean).0.into_owned(),
            utf16(u16::to_le_bytes, "\u{feff}# 흑백\r\n1 2\r\n"),
            utf16(u16::to_be_bytes, "\u{feff}# 흑백\n1 2\n"),
            utf16(u16::to_le_bytes, clean),
        ];
        for bytes in saved {
            assert_eq!(decode(&bytes), clean, "{bytes:?}");
        }
        assert_eq!(decode(b"1\xa02\n"), "1 2\n");
    }
}
