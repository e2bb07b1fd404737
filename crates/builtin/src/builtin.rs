//! A built-in problem, and how it fills the roles of a [`Problem`].

use std::time::Duration;

use twotone_exec::Limits;
use twotone_format::Format;
use twotone_problem::{Comparison, Difference, FormatSource, Judging, Problem, Test, Text};
use twotone_text::{Lang, Result, Words};

use crate::kit::mistake::KnownMistakes;
use crate::kit::shape::{Shape, Shapes};
use crate::reader::{Reader, fields};
use crate::{Answer, Block, Explanation};

type AboutOutput<T> = fn(&mut Reader<'_>, &str, Lang) -> Result<T>;

/// All that a built-in problem supplies. It answers and explains inputs of any size.
pub struct Builtin {
    pub facts: &'static Facts,
    /// Answers while reading, and holds as little of the input as the problem allows.
    pub solve_fast: fn(&mut Reader<'_>) -> Result<Answer>,
    pub solve_plain: fn(&mut Reader<'_>) -> Result<Answer>,
    pub explain: fn(&mut Reader<'_>, Lang) -> Result<Explanation>,
    /// Draws a wrong output against its input. Empty where text says it best.
    pub contrast: AboutOutput<Vec<Block>>,
    pub mistakes: &'static dyn KnownMistakes,
    /// Where several outputs are right, says why one is not.
    pub(crate) checker: Option<AboutOutput<Option<Difference>>>,
    pub(crate) shapes: &'static [Shape],
}

#[derive(Debug)]
pub struct Facts {
    pub name: &'static str,
    pub aliases: &'static [&'static str],
    pub title: Words,
    /// The judge that it comes from, with its number there.
    pub source: &'static str,
    pub statement: Words,
    /// What the names in the format stand for.
    pub input: Words,
    pub output: Words,
    /// Why the fast method works.
    pub idea: Words,
    pub(crate) format: &'static str,
    pub(crate) examples: &'static [&'static str],
    pub(crate) seconds: u64,
    pub(crate) megabytes: u64,
}

impl Facts {
    pub fn names(&self) -> impl Iterator<Item = &'static str> {
        [self.name].into_iter().chain(self.aliases.iter().copied())
    }
}

impl Builtin {
    /// Reads an input and says why `output` is not a right answer to it, if it is not.
    pub fn check(
        &self,
        input: &mut Reader<'_>,
        output: &str,
        lang: Lang,
    ) -> Result<Option<Difference>> {
        match self.checker {
            Some(checker) => checker(input, output, lang),
            None => Ok(Comparison::default().difference(
                output,
                &(self.solve_fast)(input)?.text(),
                lang,
            )),
        }
    }

    pub fn problem(&'static self) -> Problem {
        let Facts { name, format, examples, seconds, megabytes, .. } = *self.facts;
        let format = || Format::parse(format).expect("the tests parse every built-in format");
        let solve = |input: &str| Ok((self.solve_fast)(&mut Reader::from_text(input))?.text());
        let test = |(number, &input): (u32, &&str)| {
            let answer = solve(input).expect("the tests solve every example");
            Test::sample(number.to_string(), Text::Inline(input.into()), Text::Inline(answer))
        };
        let check = |input: &str, output: &str, lang| {
            self.check(&mut Reader::from_text(input), output, lang)
        };
        Problem {
            limits: Limits { time: Duration::from_secs(seconds), memory_mb: megabytes },
            format: Some((format(), FormatSource::Given)),
            tidy_line: Some(tidy_line),
            tests: Box::new((1..).zip(examples).map(test).collect::<Vec<_>>()),
            generators: vec![Box::new(Shapes { list: self.shapes, format: format() })],
            references: vec![Box::new(solve)],
            judging: self.checker.map_or(Judging::Compare, |_| Judging::Checker(Box::new(check))),
            comparison: Comparison::default(),
            ..Problem::new(name)
        }
    }
}

/// Undoes what `solve` forgives within a line: other separators, and spaced or lower-case letters.
fn tidy_line(line: &str) -> String {
    let fields: Vec<_> = fields(line).collect();
    if fields.iter().all(|field| field.bytes().all(|byte| b"BWbw".contains(&byte))) {
        fields.concat().to_ascii_uppercase()
    } else {
        fields.join(" ")
    }
}
