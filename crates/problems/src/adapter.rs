//! Makes a [`Builtin`] of the typed parts that a problem's folder supplies.

use std::sync::OnceLock;
use std::time::Duration;

use twotone_format::{Format, Rng, Size};
use twotone_judge::program::Limits;
use twotone_judge::{Case, Difference, Effort, Opinion, Problem, Sample, Suspect, compare};
use twotone_text::{Lang, Reader, Result, fields};

use crate::kit::mistake::{Mistake, Model};
use crate::kit::shape::{Dice, Shape};
use crate::{Advice, Answer, Block, Builtin, Explanation, Facts, Method};

/// All that a new built-in problem has to supply.
pub(crate) trait Definition: Send + Sync + Sized + 'static {
    /// A whole input, in memory.
    type Input: 'static;

    const SHAPES: &'static [Shape<Self>];
    const MISTAKES: &'static [Mistake<Self::Input>];

    fn facts(&self) -> &'static Facts;

    fn read(&self, reader: &mut Reader<'_>) -> Result<Self::Input>;

    /// Answers while reading, and holds as little of the input as the problem allows.
    fn solve_fast(&self, reader: &mut Reader<'_>) -> Result<Answer>;

    fn solve_plain(&self, input: Self::Input) -> Result<Answer>;

    fn explain(&self, input: &Self::Input, lang: Lang) -> Explanation;

    /// To be replaced where several answers are right.
    fn refute(
        &self,
        reader: &mut Reader<'_>,
        output: &str,
        lang: Lang,
    ) -> Result<Option<Difference>> {
        Ok(compare(output, &self.solve_fast(reader)?.text(), None, lang))
    }

    fn contrast(&self, _input: &Self::Input, _output: &str, _lang: Lang) -> Vec<Block> {
        Vec::new()
    }
}

pub(crate) fn adapt(definition: impl Definition) -> Box<dyn Builtin> {
    Box::new(Adapter { definition, format: OnceLock::new() })
}

struct Adapter<D> {
    definition: D,
    format: OnceLock<Format>,
}

impl<D: Definition> Adapter<D> {
    fn parsed_format(&self) -> &Format {
        let parse =
            || Format::parse(self.facts().format).expect("the tests parse every built-in format");
        self.format.get_or_init(parse)
    }

    /// `dice_for` is told how often the shapes have all had their turn.
    fn build_shape<'a>(&self, index: u64, dice_for: impl FnOnce(u64) -> Dice<'a>) -> Case {
        let count = D::SHAPES.len() as u64;
        let Shape { name, build } = D::SHAPES[(index % count) as usize];
        Case { origin: name, input: build(&self.definition, &mut dice_for(index / count)) }
    }

    fn answer_text(&self, input: &str) -> Result<String> {
        Ok(self.definition.solve_fast(&mut Reader::from_text(input))?.text())
    }
}

impl<D: Definition> Builtin for Adapter<D> {
    fn facts(&self) -> &'static Facts {
        self.definition.facts()
    }

    fn solve(&self, input: &mut Reader<'_>, method: Method) -> Result<Answer> {
        match method {
            Method::Fast => self.definition.solve_fast(input),
            Method::Plain => self.definition.solve_plain(self.definition.read(input)?),
        }
    }

    fn explain(&self, input: &mut Reader<'_>, lang: Lang) -> Result<Explanation> {
        Ok(self.definition.explain(&self.definition.read(input)?, lang))
    }

    fn refute(
        &self,
        input: &mut Reader<'_>,
        output: &str,
        lang: Lang,
    ) -> Result<Option<Difference>> {
        self.definition.refute(input, output, lang)
    }

    fn contrast(&self, input: &mut Reader<'_>, output: &str, lang: Lang) -> Result<Vec<Block>> {
        Ok(self.definition.contrast(&self.definition.read(input)?, output, lang))
    }

    fn known_mistakes(&self) -> Vec<&'static Advice> {
        D::MISTAKES.iter().map(|mistake| &mistake.advice).collect()
    }
}

impl<D: Definition> Problem for Adapter<D> {
    fn key(&self) -> &str {
        self.facts().name
    }

    fn limits(&self) -> Limits {
        Limits {
            time: Duration::from_secs(self.facts().seconds),
            memory_mb: self.facts().megabytes,
        }
    }

    fn format(&self) -> Option<&Format> {
        Some(self.parsed_format())
    }

    fn samples(&self) -> Vec<Sample> {
        let sample = |(number, &input): (u32, &&str)| Sample {
            name: number.to_string(),
            input: input.to_owned(),
            answer: self.answer_text(input).expect("the tests solve every example"),
        };
        (1..).zip(self.facts().examples).map(sample).collect()
    }

    fn clean(&self, text: &str) -> Result<String> {
        // Blank lines go, so an error's line number has to be mapped back.
        let lines = text.lines().zip(1..).filter(|(line, _)| fields(line).next().is_some());
        let (tidy, numbers): (String, Vec<usize>) =
            lines.map(|(line, at)| (tidy_line(line), at)).unzip();
        let input = self.parsed_format().read(&tidy).map_err(|error| match error.line() {
            Some(line) => {
                error.on_line(numbers.get(line - 1).copied().unwrap_or(text.lines().count() + 1))
            }
            None => error,
        })?;
        Ok(self.parsed_format().write(&input))
    }

    fn has_shapes(&self) -> bool {
        true
    }

    fn shape(&self, index: u64, size: Size, rng: &mut Rng) -> Result<Option<Case>> {
        Ok(Some(self.build_shape(index, |round| Dice::new(self.parsed_format(), size, round, rng))))
    }

    fn thin_shape(&self, index: u64, rng: &mut Rng) -> Option<Case> {
        Some(self.build_shape(index, |round| Dice::thin(self.parsed_format(), round, rng)))
    }

    fn answer(&self, input: &str, _: Effort) -> Result<Opinion> {
        self.answer_text(input).map(Opinion::Answer)
    }

    fn check(
        &self,
        input: &str,
        output: &str,
        expected: &str,
        _: Effort,
        lang: Lang,
    ) -> Result<Option<Difference>> {
        if compare(output, expected, None, lang).is_none() {
            return Ok(None);
        }
        self.refute(&mut Reader::from_text(input), output, lang)
    }

    fn suspects(&self, input: &str, output: &str) -> Vec<Box<dyn Suspect + '_>> {
        let Ok(input) = self.definition.read(&mut Reader::from_text(input)) else {
            return Vec::new();
        };
        let models = D::MISTAKES.iter().flat_map(|mistake| {
            let model = move |variant| Model { definition: &self.definition, mistake, variant };
            (mistake.variants)(&input, output).into_iter().map(model)
        });
        models.map(|model| Box::new(model) as Box<dyn Suspect>).collect()
    }
}

/// Undoes what `solve` forgives within a line: other separators, and spaced or lower-case letters.
fn tidy_line(line: &str) -> String {
    let fields: Vec<_> = fields(line).collect();
    if fields.iter().all(|field| field.bytes().all(|byte| b"BWbw".contains(&byte))) {
        fields.concat().to_ascii_uppercase() + "\n"
    } else {
        fields.join(" ") + "\n"
    }
}
