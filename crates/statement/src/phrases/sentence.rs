//! Splits paragraphs into sentences, and those into words, formulas and code.

use crate::caps::MAX_SENTENCE_TOKENS;
use crate::formula::{self, Expr};
use crate::page::{Block, Span};

const COMPARISONS: [&str; 14] =
    ["<", ">", "=", "≤", "≥", "≠", "≦", "≧", r"\le", r"\lt", r"\ge", r"\gt", r"\ne", r"\in"];
const OPERATORS: [&str; 10] =
    [r"\leq", r"\geq", r"\neq", r"\times", r"\cdot", "×", "+", "-", "^", "⇒"];
/// How the commonest commands are shown to a reader.
const SIGNS: [(&str, &str); 19] = [
    (r"\left", ""),
    (r"\right", ""),
    (r"\leq", "≤"),
    (r"\le", "≤"),
    (r"\geq", "≥"),
    (r"\ge", "≥"),
    (r"\neq", "≠"),
    (r"\ne", "≠"),
    (r"\lt", "<"),
    (r"\gt", ">"),
    (r"\times", "×"),
    (r"\ldots", "…"),
    (r"\cdots", "…"),
    (r"\dots", "…"),
    (r"\cdot", "·"),
    (r"\vdots", "⋮"),
    (r"\,", ""),
    (r"\ ", " "),
    ("$", ""),
];

#[derive(Clone, Debug)]
pub(crate) struct Sentence {
    /// As a reader should see it.
    pub(crate) text: String,
    /// How many lists it lies in.
    pub(crate) depth: usize,
    /// All but what stands in parentheses.
    pub(super) tokens: Vec<Token>,
    pub(super) asides: Vec<Vec<Token>>,
    /// Whether it had more tokens than are kept.
    pub(super) is_cut: bool,
}

#[derive(Clone, Debug)]
pub(super) struct Token {
    pub(super) written: String,
    pub(super) kind: Kind,
    is_spaced: bool,
}

#[derive(Clone, Debug)]
pub(super) enum Kind {
    /// A word in lower case, a mark, or one Japanese character.
    Word(String),
    Math(Option<Expr>),
    Code,
}

impl Token {
    pub(super) fn is(&self, word: &str) -> bool {
        matches!(&self.kind, Kind::Word(own) if own == word)
    }

    pub(super) fn formula(&self) -> Option<&Expr> {
        if let Kind::Math(formula) = &self.kind { formula.as_ref() } else { None }
    }

    /// Whether it is a formula that limits something, understood or not.
    pub(super) fn is_inequality(&self) -> bool {
        matches!(self.kind, Kind::Math(_)) && has_comparison(&self.written.replace('=', ""))
    }
}

fn has_comparison(tex: &str) -> bool {
    let tex = tex.replace(r"\left", "");
    COMPARISONS.iter().any(|sign| tex.contains(sign))
}

pub(crate) fn sentences(blocks: &[Block]) -> Vec<Sentence> {
    let mut all = Vec::new();
    for block in blocks {
        let Block::Prose { spans, depth } = block else { continue };
        let mut tokens = tokens(spans).into_iter().peekable();
        let (mut sentence, mut open) = (Vec::<Token>::new(), 0_usize);
        while let Some(token) = tokens.next() {
            open = (open + usize::from(token.is("("))).saturating_sub(token.is(")").into());
            // What stands in parentheses after a full stop still belongs to its sentence.
            let is_followed =
                |next: &Token| next.is("(") || !next.is_spaced && token.written == ".";
            let ends = token.is(".") && open == 0 && !tokens.peek().is_some_and(is_followed);
            sentence.push(token);
            if ends || tokens.peek().is_none() {
                all.push(Sentence::new(std::mem::take(&mut sentence), *depth));
            }
        }
    }
    all
}

impl Sentence {
    fn new(mut all: Vec<Token>, depth: usize) -> Self {
        let spaced =
            |token: &Token| format!("{}{}", if token.is_spaced { " " } else { "" }, token.written);
        let text = readable(&all.iter().map(spaced).collect::<String>());
        let is_cut = all.len() > MAX_SENTENCE_TOKENS;
        all.truncate(MAX_SENTENCE_TOKENS);
        let (mut open, mut asides) = (vec![Vec::new()], Vec::new());
        for token in all.into_iter().filter(|token| !token.is("\"")) {
            match open.len() {
                _ if token.is("(") => open.push(Vec::new()),
                2.. if token.is(")") => asides.extend(open.pop()),
                length => open[length - 1].push(token),
            }
        }
        let mut tokens = open.remove(0);
        asides.extend(open);
        for part in asides.iter_mut().chain([&mut tokens]) {
            while part.pop_if(|last| [".", ";", ","].iter().any(|mark| last.is(mark))).is_some() {}
        }
        Self { text, depth, tokens, asides, is_cut }
    }

    /// The formulas that stand outside parentheses.
    pub(crate) fn formulas(&self) -> impl Iterator<Item = &Expr> {
        self.tokens.iter().filter_map(Token::formula)
    }
}

fn readable(tex: &str) -> String {
    let text =
        SIGNS.iter().fold(tex.to_owned(), |text, (command, sign)| text.replace(command, sign));
    Vec::from_iter(text.split_whitespace()).join(" ")
}

fn tokens(spans: &[Span]) -> Vec<Token> {
    let mut list = Tokens::default();
    for span in rejoined(spans) {
        match span {
            Span::Text(text) => list.text(&text),
            Span::Math(tex) => list.math(&tex),
            Span::Code(code) => list.push(quoted(&code).map_or(code.trim(), |it| it.0), Kind::Code),
        }
    }
    list.tokens
}

/// Authors close a formula in its middle, as in `$S_i =$ <code>a</code>` or `$1$ ≤ $N$`.
fn rejoined(spans: &[Span]) -> Vec<Span> {
    let signs = || COMPARISONS.iter().chain(&OPERATORS);
    let is_open = |tex: &str| signs().any(|sign| tex.trim_end().ends_with(sign));
    let is_sign = |text: &str| has_comparison(text) && signs().any(|sign| text.trim() == *sign);
    let continues = |tex: &str| {
        signs().any(|sign| tex.trim_start().starts_with(sign)) && !tex.starts_with(r"\left")
    };
    let (mut joined, mut gap) = (Vec::new(), None);
    for span in spans {
        match (joined.last_mut(), span) {
            (Some(Span::Math(_)), Span::Text(text)) if text.trim().is_empty() => {
                gap = gap.filter(|_| text.is_empty()).or(Some(span.clone()));
                continue;
            }
            (Some(Span::Math(tex)), Span::Math(more)) if is_open(tex) || continues(more) => {
                *tex += &format!(" {more}")
            }
            (Some(Span::Math(tex)), Span::Text(sign)) if is_sign(sign) => *tex += sign,
            (Some(Span::Math(tex)), Span::Code(code)) if is_open(tex) => {
                *tex += &format!(" \"{}\"", code.trim_matches(['\'', '"']));
            }
            _ => joined.extend(gap.clone().into_iter().chain([span.clone()])),
        }
        gap = None;
    }
    joined
}

#[derive(Default)]
struct Tokens {
    tokens: Vec<Token>,
    is_after_space: bool,
}

impl Tokens {
    fn push(&mut self, written: &str, kind: Kind) {
        let is_spaced = std::mem::take(&mut self.is_after_space);
        self.tokens.push(Token { written: written.into(), kind, is_spaced });
    }

    fn text(&mut self, mut text: &str) {
        while let Some(first) = text.chars().next() {
            let length = match first {
                _ if first.is_whitespace() => {
                    self.is_after_space = true;
                    first.len_utf8()
                }
                _ if let Some((code, length)) = quoted(text) => {
                    self.push(code, Kind::Code);
                    length
                }
                _ => {
                    let word = &text[..word_length(text)];
                    if first.is_ascii_digit() || word.starts_with("..") || word == "…" {
                        self.push(word, Kind::Math(formula::parse(word)));
                    } else {
                        self.push(word, Kind::Word(spelling(word)));
                    }
                    word.len()
                }
            };
            text = &text[length..];
        }
    }

    /// A relation in parentheses is an aside, whether the parentheses are in the formula or not.
    fn math(&mut self, tex: &str) {
        let body = tex.trim().trim_end_matches([',', ';']);
        let body = body
            .strip_suffix('.')
            .filter(|it| !it.ends_with('.') && !it.is_empty())
            .unwrap_or(body);
        let body = if body.is_empty() || body.ends_with('\\') { tex.trim() } else { body };
        let (mut start, mut open) = (0, Vec::new());
        for (at, sign) in body.match_indices(['(', ')']) {
            let opening = if sign == "(" {
                open.push(at);
                continue;
            } else {
                open.pop()
            };
            match opening {
                Some(opening) if open.is_empty() && is_aside(&body[opening + 1..at]) => {
                    self.formula(&body[start..opening]);
                    self.text("(");
                    self.formula(&body[opening + 1..at]);
                }
                None if body.len() > 1 => self.formula(&body[start..at]),
                _ => continue,
            }
            self.text(")");
            start = at + 1;
        }
        match open[..] {
            [opening] if body.len() > 1 && body[start..opening].trim().is_empty() => {
                self.text("(");
                self.formula(&body[opening + 1..]);
            }
            _ => self.formula(&body[start..]),
        }
        self.text(&tex.trim()[body.len()..]);
    }

    fn formula(&mut self, tex: &str) {
        if !readable(tex).trim_matches([' ', '~', '\\', ';', ':']).replace("quad", "").is_empty() {
            self.push(tex, Kind::Math(formula::parse(tex)));
        }
    }
}

fn is_aside(tex: &str) -> bool {
    let outside_scripts = tex.split(['{', '}']).step_by(2).collect::<String>();
    has_comparison(&outside_scripts)
}

/// One character or one word in quotes, and the length of it all.
fn quoted(text: &str) -> Option<(&str, usize)> {
    let quote = text.chars().next().filter(|c| "\"'".contains(*c))?;
    let end = 1 + text[1..].bytes().take(20).position(|byte| char::from(byte) == quote)?;
    let code = &text[1..end];
    (!code.is_empty() && !code.contains(' ') && code != ",").then_some((code, end + 1))
}

fn word_length(text: &str) -> usize {
    let bytes = text.as_bytes();
    let is_inner = |at: usize, marks: &[u8], is_next: fn(&u8) -> bool| {
        is_next(&bytes[at]) || marks.contains(&bytes[at]) && bytes.get(at + 1).is_some_and(is_next)
    };
    let run =
        |marks, is_next| (0..bytes.len()).take_while(|&at| is_inner(at, marks, is_next)).count();
    let length = match bytes[0] {
        _ if text.starts_with("i.e.") || text.starts_with("e.g.") => 4,
        b'.' => bytes.iter().take_while(|&&byte| byte == b'.').count(),
        b'0'..=b'9' => run(b",.^", u8::is_ascii_digit),
        b'\'' | b'/' => 1,
        _ => run(b"-'/", u8::is_ascii_alphabetic),
    };
    text.ceil_char_boundary(length.max(1))
}

fn spelling(word: &str) -> String {
    match word {
        "、" | "，" => ",",
        "。" | "．" => ".",
        "（" => "(",
        "）" => ")",
        "：" => ":",
        "–" | "-" | "−" | "―" => "—",
        "'" | "“" | "”" | "‘" | "’" | "«" | "»" => "\"",
        other => return other.to_lowercase(),
    }
    .into()
}
