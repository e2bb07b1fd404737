//! Reads a problem's statement: the format of its input, its limits and its samples.
//!
//! ```
//! use twotone_statement::{Markup, Statement};
//!
//! let text = "Constraints\n1 ≤ N ≤ 100\nN is odd.\nInput\nN\nSample Input 1\n3\nSample Output 1\n6";
//! let statement = Statement::read(text, Markup::Text)?;
//! assert_eq!(statement.format.unwrap().0, "N\nwhere\n1 <= N <= 100\nN % 2 = 1\n");
//! assert!(statement.unread.is_empty());
//! # Ok::<(), twotone_text::Error>(())
//! ```
//!
//! | module | from | to |
//! |---|---|---|
//! | `page` | HTML, Markdown or pasted text | sections and samples |
//! | `phrases` | a sentence | facts, which are `formula`s |
//! | `sites` | sections | a sketch of the `layout`, and the facts about it |
//! | `limits` | facts | rules |
//! | `draft` | a layout and rules | a format that accepts the samples |
//!
//! Only `sites` knows how a judge lays its input out. `function` reads the statements of LeetCode and
//! Programmers, whose input is a call.

mod answers;
mod caps;
mod draft;
mod formula;
mod function;
mod input;
mod layout;
mod limits;
mod page;
mod phrases;
mod sites;
mod story;

use std::time::Duration;

use twotone_format::Format;
use twotone_text::{Error, Result, message};

pub use answers::Answers;
pub use caps::MAX_PAGE_BYTES;
pub use function::FunctionStatement;
use page::Sections;
use phrases::sentences;

/// What a statement is written in.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Markup {
    Html,
    Markdown,
    /// As it is pasted from a browser.
    Text,
}

/// Whose way of writing a statement has.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Judge {
    AtCoder,
    Codeforces,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Sample {
    pub input: String,
    pub answer: String,
}

/// All that was read.
#[derive(Clone, Debug)]
pub struct Statement {
    pub judge: Judge,
    pub title: Option<String>,
    pub time_limit: Option<Duration>,
    pub memory_limit_mb: Option<u64>,
    pub samples: Vec<Sample>,
    /// The description, and what it compiles to. It accepts every sample. There is none if the
    /// layout was not understood.
    pub format: Option<(String, Format)>,
    /// The lines that bear on the input, and that the format does not hold.
    pub unread: Vec<String>,
    pub answers: Answers,
}

impl Statement {
    /// Fails if the text is too large, is no statement, or is that of an interactive task.
    pub fn read(text: &str, markup: Markup) -> Result<Self> {
        if text.len() > MAX_PAGE_BYTES {
            return Err(too_large());
        }
        let sections = Sections::of(page::blocks(text, markup)?).ok_or_else(|| {
            Error::new(message!(
                "this is no statement: it has no section on the input",
                "문제 지문이 아닙니다. 입력을 설명하는 절이 없습니다"
            ))
            .with_help(message!(
                "save the page of one AtCoder or Codeforces problem from your browser",
                "브라우저에서 AtCoder나 Codeforces의 문제 하나가 있는 페이지를 저장하세요"
            ))
        })?;
        Self::of(sections)
    }

    fn of(sections: Sections) -> Result<Self> {
        check_prose(sections.prose_bytes())?;
        check_samples(&sections.samples)?;
        let (story, output) = (sentences(&sections.story), sentences(&sections.output));
        if sections.has_interaction || story.iter().any(|sentence| sentence.has("interactive")) {
            return Err(interactive());
        }
        let reading = sites::read(&sections);
        let judge = reading.judge;
        let input::Input { format, unread } = input::read(&sections, reading, &story, &output);
        let answers = Answers::read(&story, &output, &sections.samples);
        let Sections { title, time_limit, memory_limit_mb, samples, .. } = sections;
        Ok(Self { judge, title, time_limit, memory_limit_mb, samples, format, unread, answers })
    }
}

/// The error for a page of over [`MAX_PAGE_BYTES`].
pub fn too_large() -> Error {
    let cap = MAX_PAGE_BYTES >> 20;
    Error::new(message!(
        "the page is over the cap of {cap} MiB",
        "페이지가 상한인 {cap} MiB를 넘습니다"
    ))
    .with_help(one_problem())
}

fn check_prose(bytes: usize) -> Result<()> {
    check_size(bytes, caps::MAX_PROSE_BYTES, |cap| {
        message!("the statement has over {cap} KiB of text", "지문의 글이 {cap} KiB를 넘습니다")
    })
}

fn check_samples(samples: &[Sample]) -> Result<()> {
    let bytes = samples.iter().map(|it| it.input.len() + 1).sum();
    check_size(bytes, caps::MAX_SAMPLE_BYTES, |cap| {
        message!("the samples hold over {cap} KiB of input", "예제 입력이 {cap} KiB를 넘습니다")
    })
}

/// `refusal` is given the cap in KiB.
fn check_size(bytes: usize, cap: usize, refusal: fn(usize) -> twotone_text::Message) -> Result<()> {
    if bytes > cap { Err(Error::new(refusal(cap >> 10)).with_help(one_problem())) } else { Ok(()) }
}

fn one_problem() -> twotone_text::Message {
    message!("check that this is the page of one problem", "문제 하나의 페이지가 맞는지 확인하세요")
}

/// The error for an interactive task.
pub fn interactive() -> Error {
    Error::new(message!(
        "this task is interactive, and nothing here says how the judge answers",
        "인터랙티브 문제입니다. 채점기가 어떻게 답하는지 알 수 없습니다"
    ))
    .with_help(message!(
        "start a folder with `twotone new DIR`, and name an `interactor` in its problem.toml",
        "`twotone new DIR`로 폴더를 만들고 problem.toml에 `interactor`를 지정하세요"
    ))
}
