//! What the commands can ask of a built-in problem.

use std::fmt::Display;
use std::io::{self, Write};

use serde_json::Value;
use twotone_judge::{Difference, Problem};
use twotone_text::{Lang, Reader, Result};

use crate::Block;

/// A built-in problem. Beyond what the judge needs, it answers and explains inputs of any size.
pub trait Builtin: Problem + Send {
    /// Its names, statement and limits.
    fn facts(&self) -> &'static Facts;

    /// Reads an input and answers it.
    fn solve(&self, input: &mut Reader<'_>, method: Method) -> Result<Answer>;

    /// Reads an input and gives the reason for its answer.
    fn explain(&self, input: &mut Reader<'_>, lang: Lang) -> Result<Explanation>;

    /// Reads an input and says why `output` is not a right answer to it, if it is not.
    fn refute(
        &self,
        input: &mut Reader<'_>,
        output: &str,
        lang: Lang,
    ) -> Result<Option<Difference>>;

    /// Reads an input and draws a wrong output against it. Empty where text says it best.
    fn contrast(&self, input: &mut Reader<'_>, output: &str, lang: Lang) -> Result<Vec<Block>>;

    /// The mistakes that it can name.
    fn known_mistakes(&self) -> Vec<&'static Advice>;
}

/// A fixed text in both languages. One that lacks either does not compile.
#[derive(Clone, Copy, Debug)]
pub struct Words {
    pub(crate) en: &'static str,
    pub(crate) ko: &'static str,
}

impl Words {
    /// The text in one language.
    pub fn in_lang(self, lang: Lang) -> &'static str {
        lang.pick(self.en, self.ko)
    }
}

/// All that is written down about a problem.
#[derive(Debug)]
pub struct Facts {
    /// Its name on the command line.
    pub name: &'static str,
    /// Its other names there.
    pub aliases: &'static [&'static str],
    /// A few words on what it asks.
    pub title: Words,
    /// The judge that it comes from, with its number there.
    pub source: &'static str,
    /// The task.
    pub statement: Words,
    /// What the names in the format stand for.
    pub input: Words,
    /// What to print.
    pub output: Words,
    /// Why the fast method works.
    pub idea: Words,
    pub(crate) format: &'static str,
    pub(crate) examples: &'static [&'static str],
    pub(crate) seconds: u64,
    pub(crate) megabytes: u64,
}

impl Facts {
    /// The name, then the aliases.
    pub fn names(&self) -> impl Iterator<Item = &'static str> {
        [self.name].into_iter().chain(self.aliases.iter().copied())
    }
}

/// A known mistake, for the person who made it.
#[derive(Debug)]
pub struct Advice {
    /// Its name in JSON.
    pub id: &'static str,
    /// What goes wrong.
    pub mistake: Words,
    /// What to do instead.
    pub remedy: Words,
}

/// A way to answer a problem.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Method {
    /// Streams the input, a word or a vector at a time.
    Fast,
    /// The textbook's.
    Plain,
}

/// What a judge expects, ready to be written. It may be far larger as text than it is in memory.
pub struct Answer(Box<WriteAnswer>);

type WriteAnswer = dyn Fn(&mut dyn Write) -> io::Result<()>;

impl Answer {
    pub(crate) fn new(write: impl Fn(&mut dyn Write) -> io::Result<()> + 'static) -> Self {
        Self(Box::new(write))
    }

    pub(crate) fn line(value: impl Display + 'static) -> Self {
        Self::new(move |out| writeln!(out, "{value}"))
    }

    /// Writes the answer, which ends with a line feed.
    pub fn write_to(&self, out: &mut dyn Write) -> io::Result<()> {
        (self.0)(out)
    }

    /// The whole answer.
    pub fn text(&self) -> String {
        let mut bytes = Vec::new();
        self.write_to(&mut bytes).expect("a vector takes every write");
        String::from_utf8(bytes).expect("answers are ASCII")
    }
}

/// An answer with its reason.
pub struct Explanation {
    /// The answer in full.
    pub answer: Answer,
    /// The answer in a line.
    pub headline: String,
    /// The evidence, as sentences and pictures.
    pub blocks: Vec<Block>,
    /// The same evidence as data, with rows and columns from 1.
    pub evidence: Value,
}
