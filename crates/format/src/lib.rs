//! The input-format language: one description that reads, writes, generates and shrinks inputs.
//!
//! `docs/format.md` describes the language.
//!
//! ```
//! use twotone_format::{Format, ShrinkOutcome};
//!
//! let format = Format::parse("N\nA[N]\nwhere\n1 <= N <= 100\n0 <= A <= 1000")?;
//! let input = format.read("4\n3 800 5 9\n")?;
//! let holds_a_large_number = |text: &str| text.split_whitespace().any(|word| word.len() > 2);
//! let shrunk = format.shrink(input, &mut |text| {
//!     if holds_a_large_number(text) { ShrinkOutcome::Fails } else { ShrinkOutcome::Passes }
//! });
//! assert_eq!(format.write(&shrunk), "1\n100\n");
//! # Ok::<(), twotone_text::Error>(())
//! ```
//!
//! A description passes through `syntax` and `compile` to become a `schema`. The other modules
//! work from that: `input` holds values and their text, `check` applies the rules, `bounds` says
//! what the rules leave open, and `generate` and `shrink` make and edit inputs.

mod bounds;
mod caps;
mod check;
mod compile;
mod figure;
mod generate;
mod input;
mod notation;
mod python;
mod random;
mod schema;
mod shrink;
mod shrink_text;
mod syntax;
mod view;

use std::ops::RangeInclusive;
use std::sync::Arc;

use twotone_text::{Error, Message, Result};

pub use figure::{Edge, Figure, GraphFigure, GridFigure};
pub use generate::{Recipe, Scale, Size};
pub use input::Input;
pub use notation::Notation;
pub use random::{Rng, seeded};
pub use shrink::ShrinkOutcome;
pub use shrink_text::shrink_text;
pub use view::{Place, ValueKind, Variable};

use generate::{Constants, Generator};
use schema::Schema;

/// A compiled description of a problem's input.
///
/// Methods that take an [`Input`] may panic if it came from a different description.
#[derive(Clone, Debug)]
pub struct Format {
    schema: Schema,
    generator: Generator,
    layout_text: String,
    rule_texts: Vec<String>,
    notation: Option<Arc<dyn Notation>>,
}

impl Format {
    /// Compiles a description. An error has the place of the mistake and a way to fix it.
    pub fn parse(description: &str) -> Result<Self> {
        let syntax::Description { root, layout_text, rule_spans } = syntax::parse(description)?;
        let schema = compile::compile(description, &root)?;
        let rule_texts = rule_spans.iter().map(|span| span.of(description).to_owned()).collect();
        Ok(Self {
            generator: Generator::new(&schema, Constants::none(&schema)),
            schema,
            layout_text,
            rule_texts,
            notation: None,
        })
    }

    /// The same format, whose inputs are read and written in another notation than its layout.
    pub fn with_notation(self, notation: Arc<dyn Notation>) -> Self {
        Self { notation: Some(notation), ..self }
    }

    /// This format in the notation of `other`. `None` if their layouts differ, since a
    /// notation is made for one layout.
    pub fn in_notation_of(self, other: &Self) -> Option<Self> {
        let fits = self.layout_text.split_whitespace().eq(other.layout_text.split_whitespace());
        fits.then(|| Self { notation: other.notation.clone(), ..self })
    }

    /// A copy that also draws these numbers and their neighbours, for values and for sizes.
    ///
    /// They replace any given before. The two formats can use each other's inputs.
    pub fn with_constants(&self, constants: &[i128]) -> Self {
        self.drawing(self.generator.constants.with_numbers(&self.schema, constants))
    }

    /// The same for text: a copy that also writes these words into strings, and into grids in all
    /// eight directions. It leaves out a word with a character that the pattern lacks.
    pub fn with_words(&self, words: &[&str]) -> Self {
        self.drawing(self.generator.constants.with_words(&self.schema, words))
    }

    /// The format whose description has this line at its end. It draws no constants.
    pub fn with_rule(&self, rule: &str) -> Result<Self> {
        let narrowed = Self::parse(&format!("{}\n{rule}", self.schema.source.trim_end()))?;
        Ok(Self { notation: self.notation.clone(), ..narrowed })
    }

    fn drawing(&self, constants: Constants) -> Self {
        Self { generator: Generator::new(&self.schema, constants), ..self.clone() }
    }

    /// Reads and validates an input. An error has its line, its value and the broken rule's text.
    pub fn read(&self, text: &str) -> Result<Input> {
        let Some(notation) = &self.notation else { return check::read(&self.schema, text) };
        // A place in the layout is none in the user's text.
        check::read(&self.schema, &notation.decode(text)?)
            .map_err(|error| Error::new(Message::verbatim(error.message())))
    }

    /// The text of an input, with single spaces, LF and a final newline.
    pub fn write(&self, input: &Input) -> String {
        let text = input::write(&self.schema, input);
        match &self.notation {
            Some(notation) => notation.encode(&text),
            None => text,
        }
    }

    /// The text that it was compiled from.
    pub fn description(&self) -> &str {
        &self.schema.source
    }

    /// The lines of the layout as written, without comments or rules. Each ends with a newline.
    pub fn layout_text(&self) -> String {
        self.layout_text.clone()
    }

    /// Each rule as written.
    pub fn rule_texts(&self) -> Vec<String> {
        self.rule_texts.clone()
    }

    /// A Python program that needs nothing else, and exits with 42 on a valid input and with 43 on
    /// any other. It accepts only the spacing that [`Self::write`] gives.
    pub fn python_validator(&self) -> String {
        python::validator(&self.schema)
    }

    /// The least and the greatest value that any valid input gives the whole number `name`.
    pub fn bounds(&self, name: &str) -> Option<RangeInclusive<i128>> {
        let var = self.schema.vars.iter().find(|var| var.name == name)?;
        Some(var.range.lo..=var.range.hi)
    }

    /// A random valid input. An error names the rule that could not be met.
    pub fn generate(&self, size: Size, rng: &mut Rng) -> Result<Input> {
        self.generator.of_size(&self.schema, size, rng)
    }

    /// A random input about as heavy as `weight` allows, or the least one if that is heavier.
    ///
    /// The weight is split among the sizes differently from call to call.
    pub fn generate_within(&self, weight: usize, rng: &mut Rng) -> Result<Input> {
        self.generator.within(&self.schema, weight, rng)
    }

    /// The smallest input, then the others of the smallest sizes while they are few.
    ///
    /// They come simplest first, at most `most` of them. A wide range is represented by a few
    /// simple values and its two ends.
    pub fn smallest(&self, most: usize) -> Vec<Input> {
        self.generator.smallest(&self.schema, most)
    }

    /// An input at the limits, those likeliest to find a fault first. Later rounds vary the styles.
    pub fn limit_case(&self, index: usize, rng: &mut Rng) -> Result<Input> {
        self.generator.limit_case(&self.schema, index, None, rng)
    }

    /// The same kind of input as [`Self::limit_case`] gives, but only about as heavy as `weight`.
    pub fn limit_case_within(&self, index: usize, weight: usize, rng: &mut Rng) -> Result<Input> {
        self.generator.limit_case(&self.schema, index, Some(weight.min(caps::WEIGHT)), rng)
    }

    /// A random kind of input, to be bred with [`Self::vary_recipe`].
    pub fn random_recipe(&self, rng: &mut Rng) -> Recipe {
        Recipe::random(&self.schema, rng)
    }

    /// The same kind of input, with a choice or two made anew.
    pub fn vary_recipe(&self, recipe: &Recipe, rng: &mut Rng) -> Recipe {
        recipe.varied(&self.schema, rng)
    }

    /// The input of this kind and scale, which is the same on every call.
    pub fn follow_recipe(&self, recipe: &Recipe, scale: Scale<'_>) -> Result<Input> {
        self.generator.follow_recipe(&self.schema, recipe, scale)
    }

    /// The name and the greatest value of each size, or of each number where nothing repeats.
    pub fn sizes(&self, input: &Input) -> Vec<(&str, i128)> {
        generate::sizes(&self.schema, input)
    }

    /// The grids and the graphs that an input holds.
    pub fn figures(&self, input: &Input) -> Vec<Figure> {
        figure::figures(&self.schema, input)
    }

    /// Whether the sizes of an input are about as large as the rules allow.
    ///
    /// They are if none could grow by an eighth while the others stay as large as they are. Under
    /// `N * M <= 10^6`, both 1,000 by 1,000 and 1 by 1,000,000 reach the limits. A size that no
    /// rule bounds does not count, and so any input of a format without sizes reaches them.
    pub fn reaches_limits(&self, input: &Input) -> bool {
        self.generator.reaches_limits(&self.schema, input)
    }

    /// A valid input that is one or two edits away from this one, if a few tries find any.
    ///
    /// An edit changes a value, moves a block of a grid or a list, or changes a size and keeps the
    /// rest. Repeated calls on their own results wander from the first input.
    pub fn mutate(&self, input: &Input, rng: &mut Rng) -> Option<Input> {
        self.generator.mutate(&self.schema, input, rng)
    }

    /// Shrinks a failing input to one that still fails, and that no single edit improves.
    ///
    /// `try_it` gets the text of each candidate, which is valid, simpler than the best so far,
    /// and never the same twice.
    pub fn shrink(&self, input: Input, try_it: &mut dyn FnMut(&str) -> ShrinkOutcome) -> Input {
        match &self.notation {
            Some(it) => shrink::shrink(&self.schema, input, &mut |text| try_it(&it.encode(text))),
            None => shrink::shrink(&self.schema, input, try_it),
        }
    }

    /// The strict order of shrinking: fewer values, then plainer ones, then plainer ones first.
    pub fn is_simpler(&self, a: &Input, b: &Input) -> bool {
        shrink::compare(&self.schema, a, b).is_lt()
    }
}
