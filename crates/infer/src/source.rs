//! What a validator's source suggests.

use std::collections::BTreeSet;

use crate::constants;

/// Each number costs a probe or two.
const MAX_NUMBERS: usize = 40;
const MAX_NUMBER: i128 = 10_i128.pow(30);
const MAX_WORDS: usize = 16;
/// A quoted text of up to so many characters may be an alphabet, such as "LRUD".
const MAX_ALPHABET: usize = 10;

/// The numbers that could be limits.
pub(crate) fn numbers(source: &str) -> BTreeSet<i128> {
    let all = constants::numbers(source).into_iter();
    all.filter(|number| (0..=MAX_NUMBER).contains(number)).take(MAX_NUMBERS).collect()
}

/// The quoted words that are like the `known` ones, those nearest to them first. There are none
/// if the source quotes no known one, and so does not check such words by name.
pub(crate) fn words_beside<'a>(source: &'a str, known: &BTreeSet<&str>) -> Vec<&'a str> {
    let is_in_word = |c: char| c.is_alphanumeric() || c == '_';
    let has_letters = known.iter().all(|word| word.chars().count() == 1);
    let mut words = Vec::new();
    for text in constants::quoted(source) {
        let parts = Vec::from_iter(text.split(|c| !is_in_word(c)).filter(|it| !it.is_empty()));
        // Several words are a pattern or a list if they hold a known one, and otherwise a message.
        if parts.len() > 1 && parts.iter().any(|part| known.contains(part)) {
            words.extend(parts);
        } else if has_letters
            && text.len() <= MAX_ALPHABET
            && known.iter().any(|it| text.contains(it))
        {
            words.extend(text.matches(|c: char| !c.is_whitespace()));
        } else if !text.is_empty() && !text.contains([' ', '\\']) {
            words.push(text);
        }
    }
    let Some(anchor) = words.iter().position(|word| known.contains(word)) else {
        return Vec::new();
    };
    let mut ranked = Vec::from_iter(words.into_iter().enumerate());
    ranked.sort_by_key(|(index, _)| index.abs_diff(anchor));
    let mut seen = BTreeSet::new();
    let new =
        ranked.into_iter().map(|it| it.1).filter(|it| !known.contains(it) && seen.insert(*it));
    new.take(MAX_WORDS).collect()
}

/// The name that each testlib call such as `inf.readInt(1, 9, "n")` gives to its value.
pub(crate) fn names(source: &str) -> Vec<&str> {
    let calls = source.split("inf.read").skip(1);
    let values =
        calls.filter(|call| !["Space", "Eoln", "Eof"].iter().any(|it| call.starts_with(it)));
    values
        .map(|call| call.split(';').next().and_then(|it| it.rsplit('"').nth(1)).unwrap_or(""))
        .collect()
}
