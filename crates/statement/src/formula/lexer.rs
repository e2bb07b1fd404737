//! Splits TeX, or a formula in plain characters, into tokens. All spellings of a sign become one.

use super::Cmp;
use crate::caps::MAX_FORMULA_TOKENS;

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) enum Token {
    Number(String),
    Word(String),
    Text(String),
    Cmp(Cmp),
    Sign(&'static str),
}

const CMPS: [(&str, Cmp); 7] = [
    (r"<= ≤ ≦ ⩽ \le \leq \leqq \leqslant", Cmp::Le),
    (r">= ≥ ≧ ⩾ \ge \geq \geqq \geqslant", Cmp::Ge),
    (r"!= ≠ \ne \neq \not=", Cmp::Ne),
    (r"< ＜ \lt", Cmp::Lt),
    (r"> ＞ \gt", Cmp::Gt),
    (r"== = ＝", Cmp::Eq),
    (r"∈ \in", Cmp::In),
];

/// The first spelling of each sign is the one that the parser sees.
const SIGNS: [&str; 29] = [
    r"... .. … ⋯ ⋮ ︙ ・・・ \dots \ldots \cdots \vdots \dotsc \dotsb \ddots",
    r"⇒ ⟹ → \Rightarrow \Longrightarrow \implies \rightarrow",
    "+",
    "- − –",
    r"* × · ⋅ ∗ \times \cdot",
    r"/ \div",
    r"% \% \bmod \mod",
    "^",
    "_",
    ", ， 、",
    ";",
    ":",
    "( （",
    ") ）",
    "[",
    "]",
    "{",
    "}",
    r"\{ \lbrace",
    r"\} \rbrace",
    r"| ∣ ｜ \vert \lvert \rvert",
    r"⌊ \lfloor",
    r"⌋ \rfloor",
    r"⌈ \lceil",
    r"⌉ \rceil",
    r"\frac \dfrac \tfrac \cfrac",
    r"∑ Σ \sum \Sigma",
    r"≡ \equiv",
    r"\pmod",
];

const WORDS: [(&str, &str); 2] = [(r"∧ \land \wedge", "and"), (r"∨ \lor \vee", "or")];
/// Commands that stand for a word, as in `\min` and `\alpha`.
const NAMED: &str = "min max gcd ell alpha beta gamma delta theta lambda mu pi sigma tau phi omega";
/// Commands that change only how a formula looks.
const LOOKS: &str = r"\, \; \: \! \quad \qquad \enspace \left \right \big \Big \bigl \bigr \Bigl \Bigr \limits
    \displaystyle \textstyle \rm \bf \it \small \large \Large";
const FONTS: &str = r"\mathrm \mathit \mathbf \mathsf \text \textrm \textbf \textit \operatorname
    \boldsymbol \pmb \bm \red \underline";
const CODE_FONTS: &str = r"\texttt \mathtt \tt";
/// Commands whose argument is no part of the formula.
const SETTINGS: &str = r"\hspace \color \textcolor \phantom";

pub(super) fn tokens(source: &str) -> Option<Vec<Token>> {
    let (mut tokens, mut rest) = (Vec::new(), source);
    let has_brackets =
        source.contains(['(', '[']) || source.contains(r"\{") || source.contains(r"\lbrace");
    loop {
        rest = rest.trim_start_matches(|c: char| c.is_whitespace() || c == '~');
        if rest.is_empty() || rest == "\\" || rest == "." {
            return Some(tokens);
        }
        if tokens.len() >= MAX_FORMULA_TOKENS {
            return None;
        }
        let spelling = |all: &'static str| all.split_whitespace().find(|one| starts(rest, one));
        let after = |all| spelling(all).map(|one| &rest[one.len()..]);
        let (token, next) = if rest.starts_with(|c: char| c.is_ascii_digit()) {
            number(rest, has_brackets)
        } else if rest.starts_with(|c: char| c.is_ascii_alphabetic() || c == '@') {
            // TeX gives `_` and `^` one letter.
            let is_script = matches!(tokens.last(), Some(Token::Sign("_" | "^")));
            let ends_word = |c: char| is_script || !(c.is_ascii_alphanumeric() || c == '\'');
            let (word, next) =
                rest.split_at(rest[1..].find(ends_word).map_or(rest.len(), |at| at + 1));
            (Token::Word(word.into()), next)
        } else if let Some((text, next)) = quoted(rest) {
            (Token::Text(text), next)
        } else if let Some(found) =
            CMPS.iter().find_map(|&(all, cmp)| Some((Token::Cmp(cmp), after(all)?)))
        {
            found
        } else if let Some(found) =
            SIGNS.iter().find_map(|all| Some((all.split(' ').next()?, after(all)?)))
        {
            (Token::Sign(found.0), found.1)
        } else if let Some((word, next)) =
            WORDS.iter().find_map(|&(all, word)| Some((word, after(all)?)))
        {
            (Token::Word(word.into()), next)
        } else if let Some(name) = NAMED.split(' ').find(|name| starts(rest, &format!("\\{name}")))
        {
            (Token::Word(name.into()), &rest[name.len() + 1..])
        } else if let Some((text, next)) = after(CODE_FONTS).and_then(argument) {
            (Token::Text(text.replace('\\', "").trim().into()), next)
        } else if let Some((text, next)) = after(FONTS).and_then(argument)
            && text.trim().chars().all(|c| c.is_ascii_alphabetic())
        {
            (Token::Word(text.trim().into()), next)
        } else {
            let setting = after(SETTINGS).and_then(argument).map(|(_, next)| next);
            rest = setting.or(after(LOOKS)).or(after(FONTS)).or(rest.strip_prefix("\\ "))?;
            continue;
        };
        tokens.push(token);
        rest = next;
    }
}

/// `\le` does not start `\left`.
fn starts(text: &str, spelling: &str) -> bool {
    let is_letter = |c: char| c.is_ascii_alphabetic();
    text.strip_prefix(spelling)
        .is_some_and(|next| !(spelling.ends_with(is_letter) && next.starts_with(is_letter)))
}

/// What stands in braces, and what follows them.
fn argument(text: &str) -> Option<(&str, &str)> {
    text.trim_start().strip_prefix('{')?.split_once('}')
}

fn quoted(text: &str) -> Option<(String, &str)> {
    let (inside, next) = text.strip_prefix('"')?.split_once('"')?;
    Some((inside.into(), next))
}

/// A plain comma groups thousands unless it may separate the members of something.
fn number(text: &str, has_brackets: bool) -> (Token, &str) {
    fn split(text: &str) -> (&str, &str) {
        text.split_at(text.bytes().take_while(u8::is_ascii_digit).count())
    }
    let (first, mut rest) = split(text);
    let mut digits = first.to_owned();
    loop {
        let is_gap = |c: char| " \\,~{}".contains(c);
        let (gap, next) = rest.split_at(rest.find(|c| !is_gap(c)).unwrap_or(0));
        let (group, next) = split(next);
        let groups = match gap.replace(' ', "").as_str() {
            r"\," | "{,}" | "~" | "\\" => true,
            "," => gap == "," && (group.starts_with('0') || !has_brackets),
            other => other.is_empty() && group.starts_with('0'),
        };
        if group.len() != 3 || !groups {
            break;
        }
        (digits, rest) = (digits + group, next);
    }
    if let Some((places, next)) = rest.strip_prefix('.').map(split).filter(|it| !it.0.is_empty()) {
        (digits, rest) = (format!("{digits}.{places}"), next);
    }
    (Token::Number(digits), rest)
}
