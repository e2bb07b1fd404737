//! Patterns that cover the strings of one variable.

use std::collections::{BTreeMap, BTreeSet};

const MAX_WORDS: usize = 24;
const MAX_TEMPLATES: usize = 16;
/// A longer word or template would not fit a readable line.
const MAX_LISTED_LENGTH: usize = 24;

pub(crate) type Class = BTreeSet<char>;

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Pattern {
    /// Any string over `rest`, perhaps after one character from `first`.
    Free { first: Option<Class>, rest: Class },
    /// Any string over `middle`, between one character from `first` and one from `last`.
    Framed { first: Class, middle: Class, last: Class },
    /// Words over a class, with single spaces between them, and if padded, perhaps at the ends.
    Sentence { class: Class, is_padded: bool },
    /// A whole number of any length.
    Digits { has_zero: bool },
    /// One of these words.
    Words(Vec<String>),
    /// One of these sequences of classes, such as a time of day.
    Templates(Vec<Vec<Class>>),
}

impl Pattern {
    pub(crate) fn free(tokens: &[&str]) -> Self {
        Self::Free { first: None, rest: class_of(tokens.iter().flat_map(|token| token.chars())) }
    }

    /// The patterns that cover `tokens`, narrowest first.
    pub(crate) fn candidates(tokens: &[&str]) -> Vec<Self> {
        let narrow = [
            words(tokens),
            templates(tokens),
            digits(tokens),
            sentence(tokens, false),
            sentence(tokens, true),
            framed(tokens),
            headed(tokens),
        ];
        narrow.into_iter().flatten().chain([Self::free(tokens)]).collect()
    }

    /// Whether its length has bounds of its own.
    pub(crate) fn stretches(&self) -> bool {
        !matches!(self, Self::Words(_) | Self::Templates(_))
    }

    /// Every character that its strings may hold.
    pub(crate) fn characters(&self) -> Class {
        match self {
            Self::Free { first, rest } => first.iter().flatten().chain(rest).copied().collect(),
            Self::Framed { first, middle, last } => &(first | middle) | last,
            Self::Sentence { class, .. } => class.iter().copied().chain([' ']).collect(),
            Self::Digits { .. } => ('0'..='9').collect(),
            Self::Words(words) => words.iter().flat_map(|word| word.chars()).collect(),
            Self::Templates(all) => all.iter().flatten().flatten().copied().collect(),
        }
    }

    /// The classes that could hold more characters than the examples show.
    pub(crate) fn classes_mut(&mut self) -> Vec<&mut Class> {
        match self {
            Self::Free { first, rest } => [rest].into_iter().chain(first).collect(),
            Self::Framed { first, middle, last } => vec![middle, first, last],
            Self::Sentence { class, .. } => vec![class],
            _ => Vec::new(),
        }
    }

    /// Its text, for lengths within `[least, most]`.
    pub(crate) fn text(&self, [least, most]: [i128; 2]) -> String {
        match self {
            Self::Free { first: None, rest } => class_text(rest) + &repeats(least, most),
            Self::Free { first: Some(first), rest } => {
                class_text(first) + &class_text(rest) + &repeats(least - 1, most - 1)
            }
            Self::Framed { first, middle, last } => {
                let [least, most] = [least, most].map(|length| (length - 2).max(0));
                class_text(first) + &class_text(middle) + &repeats(least, most) + &class_text(last)
            }
            Self::Sentence { class, .. } if most == 1 => class_text(class),
            Self::Sentence { class, is_padded } => {
                let (class, pad) = (class_text(class), if *is_padded { "\" \"?" } else { "" });
                let least = (least / 2 - i128::from(*is_padded)).max(0);
                format!("{pad}{class}(\" \"?{class}){}{pad}", repeats(least, most - 1))
            }
            Self::Digits { has_zero } => {
                let zero = if *has_zero && least == 1 { "\"0\" | " } else { "" };
                format!("{zero}[1-9][0-9]{}", repeats(least - 1, most - 1))
            }
            Self::Words(words) => Vec::from_iter(words.iter().map(|it| quote(it))).join(" | "),
            Self::Templates(templates) => {
                let run = |run: &[Class]| match run[0].len() {
                    1 => quote(&String::from_iter(run.iter().flatten())),
                    _ => class_text(&run[0]) + &repeats(run.len() as i128, run.len() as i128),
                };
                let goes_on = |a: &Class, b: &Class| a == b || (a.len(), b.len()) == (1, 1);
                let template = |classes: &Vec<Class>| classes.chunk_by(goes_on).map(run).collect();
                templates.iter().map(template).collect::<Vec<String>>().join(" | ")
            }
        }
    }
}

fn words(tokens: &[&str]) -> Option<Pattern> {
    let mut words = BTreeSet::new();
    for &token in tokens {
        words.insert(token);
        (words.len() <= MAX_WORDS && token.len() <= MAX_LISTED_LENGTH).then_some(())?;
    }
    Some(Pattern::Words(words.into_iter().map(str::to_owned).collect()))
}

/// Groups tokens that have the same kind of character at each position.
fn templates(tokens: &[&str]) -> Option<Pattern> {
    let mut groups = BTreeMap::<Vec<char>, Vec<Class>>::new();
    for token in tokens {
        (token.len() <= MAX_LISTED_LENGTH).then_some(())?;
        let kinds = Vec::from_iter(token.chars().map(|c| family(c).map_or(c, |it| *it.start())));
        let classes = groups.entry(kinds).or_insert_with_key(|it| vec![Class::new(); it.len()]);
        classes.iter_mut().zip(token.chars()).for_each(|(class, c)| _ = class.insert(c));
        (groups.len() <= MAX_TEMPLATES).then_some(())?;
    }
    let span = |class: Class| Some((*class.first()?..=*class.last()?).collect());
    let templates = groups.into_values().map(|classes| classes.into_iter().map(span).collect());
    templates.collect::<Option<_>>().map(Pattern::Templates)
}

fn digits(tokens: &[&str]) -> Option<Pattern> {
    let is_whole = |token: &&str| {
        token.bytes().all(|byte| byte.is_ascii_digit())
            && (*token == "0" || !token.starts_with('0'))
    };
    tokens.iter().all(is_whole).then(|| Pattern::Digits { has_zero: tokens.contains(&"0") })
}

fn sentence(tokens: &[&str], is_padded: bool) -> Option<Pattern> {
    let mut class = class_of(tokens.iter().flat_map(|token| token.chars()));
    let is_tidy = |token: &&str| !token.contains("  ") && (is_padded || token.trim() == *token);
    (class.remove(&' ') && tokens.iter().all(is_tidy))
        .then_some(Pattern::Sentence { class, is_padded })
}

/// A pattern for strings that start differently than they go on, as names do.
fn headed(tokens: &[&str]) -> Option<Pattern> {
    let first = class_of(tokens.iter().filter_map(|token| token.chars().next()));
    let rest = class_of(tokens.iter().flat_map(|token| token.chars().skip(1)));
    (first != rest && !rest.is_empty()).then_some(Pattern::Free { first: Some(first), rest })
}

/// A pattern for strings that may end with a kind of character that none has in its middle.
fn framed(tokens: &[&str]) -> Option<Pattern> {
    let (mut first, mut middle, mut last) = (Class::new(), Class::new(), Class::new());
    for token in tokens {
        let mut characters = token.chars();
        first.insert(characters.next()?);
        last.insert(characters.next_back()?);
        middle.extend(characters);
    }
    let is_apart = |&c: &char| middle.range(family(c).unwrap_or(c..=c)).next().is_none();
    let is_framed = !middle.is_empty() && !middle.contains(&' ') && last.iter().any(is_apart);
    is_framed.then_some(Pattern::Framed { first, middle, last })
}

fn class_of(characters: impl Iterator<Item = char>) -> Class {
    // Collecting would sort every character first.
    let mut class = Class::new();
    class.extend(characters);
    class
}

/// The digits, or the letters of one case, if `c` is among them.
pub(crate) fn family(c: char) -> Option<std::ops::RangeInclusive<char>> {
    ['0'..='9', 'a'..='z', 'A'..='Z'].into_iter().find(|family| family.contains(&c))
}

fn repeats(least: i128, most: i128) -> String {
    match (least, most) {
        (1, 1) => String::new(),
        _ if least == most => format!("{{{most}}}"),
        _ => format!("{{{least},{most}}}"),
    }
}

pub(crate) fn class_text(class: &Class) -> String {
    let escape = |&c: &char| if "]\\-".contains(c) { format!("\\{c}") } else { c.to_string() };
    let characters = Vec::from_iter(class.iter().copied());
    let runs = characters.chunk_by(|&a, &b| a as u32 + 1 == b as u32).map(|run| match run {
        [first, _, _, .., last] => format!("{}-{}", escape(first), escape(last)),
        _ => run.iter().map(escape).collect(),
    });
    format!("[{}]", runs.collect::<String>())
}

pub(crate) fn quote(word: &str) -> String {
    format!("\"{}\"", word.replace('\\', "\\\\").replace('"', "\\\""))
}
