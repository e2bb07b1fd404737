//! A line of one word, or of a few, may be text with any number of spaces.

use super::Original;
use crate::examples::Discovery;
use crate::layout::is_number;
use crate::prober::Prober;

/// So many of the first lines of words are tried, and the last.
const MAX_LINES: usize = 2;

pub(super) fn refute(original: &Original<'_>, prober: &mut Prober<'_>) -> Vec<Discovery> {
    let is_words = |&index: &usize| {
        let line = &original.lines[index];
        [line.first(), line.last()].iter().all(|token| token.is_some_and(|it| !is_number(it)))
    };
    let mut indices = (0..original.lines.len()).filter(is_words);
    let last = indices.next_back();
    let refute_one = |index: usize| {
        let line = original.lines[index].join(" ");
        let spaced = with_first_word_split(&line);
        let input = original.with_line(index, &spaced);
        // A validator that ignores what follows a space, or the end, does not mean to allow one.
        let with_junk = [
            original.with_line(index, &spaced.replacen(' ', " \u{1}", 1)),
            format!("{}\u{1}\n", input.trim_end()),
        ];
        (!original.has_same_layout(&input)
            && prober.accepts(&input)
            && !with_junk.iter().any(|it| prober.accepts(it)))
        .then_some(Discovery { input, text_line: Some(spaced) })
    };
    indices.take(MAX_LINES).chain(last).filter_map(refute_one).collect()
}

/// The length stays the same where it can, since that may have limits.
fn with_first_word_split(line: &str) -> String {
    let word = line.split(' ').next().unwrap_or_default();
    match word.char_indices().nth(1).filter(|_| word.chars().count() > 2) {
        Some((at, second)) => format!("{} {}", &line[..at], &line[at + second.len_utf8()..]),
        None => format!("{word} {line}"),
    }
}
