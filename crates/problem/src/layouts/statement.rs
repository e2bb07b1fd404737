//! A statement as a problem: a saved page, pasted text, or a URL.

use std::io::Read;
use std::path::Path;

use twotone_build::remember;
use twotone_statement::{FunctionStatement, MAX_PAGE_BYTES, Markup, Statement, too_large};
use twotone_text::{Result, Source, decode};

use crate::download::download;
use crate::folder::has_extension;
use crate::{FormatSource, Judge, Judging, Problem, Test, Text, Tolerance};

const MARKUPS: [(&str, Markup); 5] = [
    ("html", Markup::Html),
    ("htm", Markup::Html),
    ("md", Markup::Markdown),
    ("markdown", Markup::Markdown),
    ("txt", Markup::Text),
];
const MAX_NAME_LENGTH: usize = 60;

/// The statement that `name` is the file or the URL of, or `None` if it is neither.
pub fn read_statement(name: &Path) -> Result<Option<Statement>> {
    let statement = match url(name) {
        Some(url) => fetch(url),
        None if super::editors::is_first_input(name) || name.is_dir() => return Ok(None),
        None if let Some(markup) = markup(name) => parse(&start_of(name)?, markup),
        None => return Ok(None),
    };
    statement.map(Some).map_err(|error| error.in_file(name.display()))
}

/// The statement in a file, or `None` if that is no statement from LeetCode or Programmers.
pub fn read_function_statement(path: &Path) -> Result<Option<FunctionStatement>> {
    let Some(markup) = markup(path).filter(|_| path.is_file()) else { return Ok(None) };
    let page = start_of(path)?;
    FunctionStatement::read(&decode(&page), markup).map_err(|error| error.in_file(path.display()))
}

/// Whether `name` is a URL, or has the extension of a statement.
pub fn is_statement(name: &Path) -> bool {
    url(name).is_some() || markup(name).is_some()
}

fn url(name: &Path) -> Option<&str> {
    let text = name.to_str()?;
    let (scheme, rest) = text.split_once("://")?;
    // A link that ends with a number, as Baekjoon's do, names a problem of a collection.
    let is_numbered = rest.trim_end_matches('/').rsplit('/').next()?.parse::<u32>().is_ok();
    let is_web = ["http", "https"].iter().any(|it| scheme.eq_ignore_ascii_case(it));
    (is_web && !is_numbered).then_some(text)
}

fn markup(name: &Path) -> Option<Markup> {
    MARKUPS.iter().find(|(extension, _)| has_extension(name, extension)).map(|row| row.1)
}

/// Enough of a file to tell whether it is over the cap.
fn start_of(path: &Path) -> Result<Vec<u8>> {
    let (source, mut bytes) = (Source::file(path), Vec::new());
    let mut start = source.open()?.take(MAX_PAGE_BYTES as u64 + 1);
    start.read_to_end(&mut bytes).map_err(|cause| source.unreadable(&cause))?;
    Ok(bytes)
}

fn parse(page: &[u8], markup: Markup) -> Result<Statement> {
    if page.len() > MAX_PAGE_BYTES {
        return Err(too_large());
    }
    Statement::read(&decode(page), markup)
}

/// Only a statement is kept, so a page that asks for a login is fetched again next time.
fn fetch(url: &str) -> Result<Statement> {
    let (markup, mut fresh) = (markup(url.as_ref()).unwrap_or(Markup::Html), None);
    let kept = remember(&[b"statement", url.as_bytes()], || {
        let page = download(url);
        let statement = page.clone().and_then(|page| parse(&page, markup));
        fresh.insert(statement).as_ref().ok().and(page.ok()).map(|page| decode(&page).into_owned())
    });
    fresh.unwrap_or_else(|| parse(kept.unwrap_or_default().as_bytes(), markup))
}

impl From<twotone_statement::Judge> for Judge {
    fn from(judge: twotone_statement::Judge) -> Self {
        match judge {
            twotone_statement::Judge::AtCoder => Self::Atcoder,
            twotone_statement::Judge::Codeforces => Self::Codeforces,
        }
    }
}

impl Problem {
    /// `name` is the statement's file or URL.
    pub fn from_statement(name: &Path, statement: Statement) -> Self {
        let Statement {
            judge,
            title,
            time_limit,
            memory_limit_mb,
            samples,
            format,
            unread,
            answers,
        } = statement;
        let mut problem = Self::new(short_name(name));
        Judge::from(judge).apply(&mut problem);
        problem.limits.time = time_limit.unwrap_or(problem.limits.time);
        problem.limits.memory_mb = memory_limit_mb.unwrap_or(problem.limits.memory_mb);
        problem.comparison.ignores_case = answers.ignores_case;
        problem.comparison.tolerance = answers.tolerance.map(Tolerance::both).unwrap_or_default();
        let tests = (1..).zip(samples).map(|(number, sample)| {
            let name = format!("{}#{number}", name.display());
            Test::sample(name, Text::Inline(sample.input), Text::Inline(sample.answer))
        });
        Self {
            title,
            unread,
            format: format.map(|(_, format)| (format, FormatSource::Statement)),
            tests: Box::new(Vec::from_iter(tests)),
            judging: if answers.are_several { Judging::SeveralAnswers } else { Judging::Compare },
            ..problem
        }
    }
}

/// A file's stem, or the end of a URL, such as `1932-problem-C`.
fn short_name(name: &Path) -> String {
    let Some(url) = url(name) else {
        return name.file_stem().unwrap_or_default().to_string_lossy().into();
    };
    let path = url.split(['?', '#']).next().unwrap_or(url);
    let words = path
        .split('/')
        .skip(3)
        .flat_map(|it| it.split(|c: char| !c.is_ascii_alphanumeric() && c != '_'));
    let words = Vec::from_iter(words.filter(|word| !word.is_empty()));
    let name = words[words.len().saturating_sub(3)..].join("-");
    if name.is_empty() {
        "problem".into()
    } else {
        name[name.len().saturating_sub(MAX_NAME_LENGTH)..].into()
    }
}
