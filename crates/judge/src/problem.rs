//! All that the judge asks of a problem.

use twotone_format::{Format, Rng, Size};
use twotone_text::{Lang, Result};

use crate::Difference;
use crate::program::Limits;

/// A problem that programs can be tested on. Inputs are clean text, as a judge would give it.
pub trait Problem: Sync {
    /// A short name that is safe in a path, under which failures are saved.
    fn key(&self) -> &str;

    /// The time and memory that a program gets, before any allowance for its language.
    fn limits(&self) -> Limits;

    /// The description of the input. Without one, nothing can be shrunk.
    fn format(&self) -> Option<&Format>;

    /// The examples that every program is run on first.
    fn samples(&self) -> Vec<Sample>;

    /// Checks a user's text against the format and its limits, and gives it the judge's layout.
    fn clean(&self, text: &str) -> Result<String>;

    /// Whether the problem makes inputs of its own, beside those of its format.
    fn has_shapes(&self) -> bool;

    /// An input of the problem's own making, if it makes any. Consecutive indices go through all
    /// the kinds that it knows.
    fn shape(&self, index: u64, size: Size, rng: &mut Rng) -> Result<Option<Case>>;

    /// A shape with one size at its limit and the others small, if the problem makes such. It finds
    /// most of what an input at all the limits does, for the cost of a tiny one.
    fn thin_shape(&self, _index: u64, _rng: &mut Rng) -> Option<Case> {
        None
    }

    /// What the right answer is.
    fn answer(&self, input: &str, effort: Effort) -> Result<Opinion>;

    /// Why `output` is wrong, if it is. `expected` is one right answer.
    fn check(
        &self,
        input: &str,
        output: &str,
        expected: &str,
        effort: Effort,
        lang: Lang,
    ) -> Result<Option<Difference>>;

    /// Models of the known mistakes, fitted to a program that printed `output` for `input`.
    fn suspects(&self, _input: &str, _output: &str) -> Vec<Box<dyn Suspect + '_>> {
        Vec::new()
    }
}

/// An example of a problem, with its right answer.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Sample {
    /// Its file's name, or its number.
    pub name: String,
    /// The input.
    pub input: String,
    /// One right answer.
    pub answer: String,
}

/// An input, and where it came from.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Case {
    /// An English identifier, such as `sample`, `random` or the name of a shape.
    pub origin: &'static str,
    /// The input.
    pub input: String,
}

/// How much an answer is worth, and so how long a reference may take over it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Effort {
    /// Only the input's validity is wanted, so a reference that has rejected none is not asked.
    Screen,
    /// One of thousands: a slow reference is cut short, or not asked.
    Glance,
    /// A step in shrinking a wrong answer, which is lost without it.
    Steady,
    /// It will be reported: fresh processes, and a long wait.
    Thorough,
}

/// What a problem says about an input.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Opinion {
    /// One right answer.
    Answer(String),
    /// The input breaks a promise that the format cannot state. Holds what the refuser said.
    Rejected(String),
    /// The input is valid, but there is no reference, or it is too slow for this.
    Unanswered,
    /// The reference is too slow for this input and has rejected others, so it may be invalid.
    Doubtful,
}

/// A model of one way to get a problem wrong.
pub trait Suspect {
    /// The mistake's identifier. Variants of one mistake share it.
    fn mistake(&self) -> &'static str;

    /// What one program with this mistake prints. `None` where it might do anything.
    fn prints(&self, input: &str) -> Option<String>;

    /// Whether a program with this mistake could do this. `output` is `None` for a crash.
    fn could_give(&self, input: &str, output: Option<&str>) -> bool;
}
