//! Reads HTML in one pass, as a judge serves it or as a browser saves it with its formulas drawn.

use html5gum::{DefaultEmitter, StartTag, Token, Tokenizer};
use twotone_text::{Error, Result, message, tidy};

use super::{Block, Span, plain, split_math};
use crate::caps::MAX_DEPTH;

/// What an element does to the text inside it.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Role {
    Inline,
    Hidden,
    /// Only the TeX inside it counts.
    DrawnMath,
    Tex,
    Math,
    /// A subscript or a power, which has this in front of it in TeX.
    Script(&'static str),
    Code,
    Break,
    List,
    Title,
    Heading,
    Pre,
}

/// The first row that has an element's name, or one of its classes after a dot, gives its role.
const ROLES: [(&str, Role); 13] = [
    (
        "style noscript svg nav footer textarea select button del s strike .btn-copy .div-btn-copy \
         .source-code-for-copy .input-output-copier .btn .MathJax .MathJax_Preview .MathJax_Display \
         .MathJax_SVG .MathJax_CHTML .katex-html .epigraph",
        Role::Hidden,
    ),
    (".katex", Role::DrawnMath),
    ("annotation", Role::Tex),
    ("var .math .tex-span", Role::Math),
    ("sub", Role::Script("_{")),
    ("sup", Role::Script("^{")),
    ("code tt .tex-font-style-tt", Role::Code),
    ("title", Role::Title),
    ("h1 h2 h3 h4 h5 h6 .section-title .title", Role::Heading),
    ("pre blockquote", Role::Pre),
    ("ul ol", Role::List),
    (".property-title", Role::Inline),
    ("p li br hr div section tr td th table center summary body", Role::Break),
];
/// Elements that need no end tag.
const UNCLOSED: &str =
    "p li br hr img meta link input tr td th dt dd option wbr col source area base";

pub(super) fn blocks(html: &str) -> Result<Vec<Block>> {
    let mut emitter = DefaultEmitter::default();
    emitter.naively_switch_states(true);
    let mut reader = Reader::default();
    for Ok(token) in Tokenizer::new_with_emitter(html, emitter) {
        match token {
            Token::StartTag(tag) => reader.open(&tag)?,
            Token::EndTag(tag) => reader.close(&String::from_utf8_lossy(&tag.name)),
            Token::String(text) => reader.text(&tidy(String::from_utf8_lossy(&text))),
            _ => {}
        }
    }
    reader.close_down_to(0);
    reader.end_paragraph();
    Ok(reader.blocks)
}

#[derive(Default)]
struct Reader {
    blocks: Vec<Block>,
    spans: Vec<Span>,
    open: Vec<(String, Role)>,
}

fn attribute(tag: &StartTag<()>, name: &str) -> String {
    tag.attributes
        .get(name.as_bytes())
        .map(|it| String::from_utf8_lossy(it).into())
        .unwrap_or_default()
}

fn role(name: &str, tag: &StartTag<()>) -> Role {
    if name == "script" {
        return if attribute(tag, "type").starts_with("math/tex") {
            Role::Math
        } else {
            Role::Hidden
        };
    }
    let classes = attribute(tag, "class");
    let matches = |selector: &str| match selector.strip_prefix('.') {
        Some(wanted) => classes.split(' ').any(|class| class == wanted),
        None => selector == name,
    };
    ROLES.iter().find(|(all, _)| all.split(' ').any(matches)).map_or(Role::Inline, |row| row.1)
}

impl Reader {
    fn is_in(&self, role: Role) -> bool {
        self.open.iter().any(|open| open.1 == role)
    }

    fn is_hidden(&self) -> bool {
        self.is_in(Role::Hidden) || self.is_in(Role::DrawnMath) && !self.is_in(Role::Tex)
    }

    fn is_in_math(&self) -> bool {
        self.is_in(Role::Math) || self.is_in(Role::Tex)
    }

    fn open(&mut self, tag: &StartTag<()>) -> Result<()> {
        let name = String::from_utf8_lossy(&tag.name).into_owned();
        let role = if self.is_in(Role::Hidden) { Role::Inline } else { role(&name, tag) };
        self.name_section(&attribute(tag, "class"));
        match role {
            Role::Math | Role::Tex if !self.is_in_math() => {
                self.spans.push(Span::Math(String::new()))
            }
            Role::Code if self.is_in(Role::Pre) => self.name_fence(&attribute(tag, "class")),
            Role::Code if !self.is_in_math() => self.spans.push(Span::Code(String::new())),
            Role::Script(opening) => self.text(opening),
            // Each of these is a line, even an empty one.
            Role::Break if name == "br" && self.is_in(Role::Pre) => self.text("\n"),
            Role::Break | Role::List | Role::Title | Role::Heading | Role::Pre => {
                self.end_paragraph()
            }
            _ => {}
        }
        if tag.self_closing || UNCLOSED.split(' ').any(|it| it == name) {
            return Ok(());
        }
        if self.open.len() == MAX_DEPTH {
            return Err(Error::new(message!(
                "the page nests its elements more than {MAX_DEPTH} deep",
                "페이지의 요소가 {MAX_DEPTH}단계보다 깊게 중첩되어 있습니다"
            ))
            .with_help(message!(
                "check that this is the page of a problem",
                "문제 페이지가 맞는지 확인하세요"
            )));
        }
        self.open.push((name, role));
        Ok(())
    }

    /// Copies of Codeforces's pages may lack the headings that these sections have on the site.
    fn name_section(&mut self, class: &str) {
        if let Some(side) = class.strip_suffix("-specification") {
            self.end_paragraph();
            self.blocks.push(Block::Heading(side.into()));
        }
    }

    /// In Markdown, a block that is fenced as `input1` or `output1` needs no heading.
    fn name_fence(&mut self, class: &str) {
        for side in ["input", "output"] {
            if class.strip_prefix("language-").is_some_and(|it| it.starts_with(side)) {
                self.blocks.push(Block::Heading(format!("sample {side}")));
            }
        }
    }

    fn close(&mut self, name: &str) {
        match self.open.iter().rposition(|open| open.0 == name) {
            Some(depth) => self.close_down_to(depth),
            None if ["p", "li"].contains(&name) => self.end_paragraph(),
            None => {}
        }
    }

    fn close_down_to(&mut self, depth: usize) {
        while self.open.len() > depth {
            let role = self.open[self.open.len() - 1].1;
            match role {
                Role::Script(_) => self.text("}"),
                Role::Break | Role::List => self.end_paragraph(),
                Role::Title => self.end_block(|spans| Block::Title(plain(&spans).trim().into())),
                Role::Heading => {
                    self.end_block(|spans| Block::Heading(plain(&spans).trim().into()))
                }
                Role::Pre => self.end_block(Block::Pre),
                _ => {}
            }
            self.open.pop();
            if matches!(role, Role::Math | Role::Code)
                && !self.is_in_math()
                && !self.is_in(Role::Code)
            {
                self.spans.push(Span::Text(String::new()));
            }
        }
    }

    fn text(&mut self, text: &str) {
        if self.is_hidden() {
            return;
        }
        let is_marked = self.is_in_math() || self.is_in(Role::Code);
        match self.spans.last_mut() {
            Some(Span::Text(last)) => last.push_str(text),
            Some(Span::Math(last) | Span::Code(last)) if is_marked => last.push_str(text),
            _ => self.spans.push(Span::Text(text.into())),
        }
    }

    fn end_block(&mut self, block: impl FnOnce(Vec<Span>) -> Block) {
        self.blocks.push(block(std::mem::take(&mut self.spans)));
    }

    fn end_paragraph(&mut self) {
        if self.is_in(Role::Pre) {
            let last = self.spans.iter().rev().take(2).map(Span::source).find(|it| !it.is_empty());
            if last.is_some_and(|text| !text.ends_with('\n')) {
                self.spans.push(Span::Text("\n".into()));
            }
            return;
        }
        if self.is_in(Role::Heading) {
            return;
        }
        let split = |span| match span {
            Span::Text(text) => split_math(&text),
            other => vec![other],
        };
        let spans: Vec<_> = self.spans.drain(..).flat_map(split).collect();
        if spans.iter().any(|span| !span.source().trim().is_empty()) {
            let depth = self.open.iter().filter(|open| open.1 == Role::List).count();
            self.blocks.push(Block::Prose { spans, depth });
        }
    }
}
