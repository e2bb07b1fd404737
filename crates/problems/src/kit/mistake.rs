//! Small models of the ways in which people get a problem wrong.

use twotone_judge::{Suspect, compare};
use twotone_text::{Lang, Reader};

use crate::Advice;
use crate::adapter::Definition;

pub(crate) struct Mistake<Input> {
    pub(crate) advice: Advice,
    /// The forms of the mistake that are worth trying, given a failing input and its output.
    pub(crate) variants: fn(&Input, &str) -> Vec<usize>,
    /// What a program with one form of it prints. `None` where it might do anything.
    pub(crate) prints: fn(&Input, usize) -> Option<String>,
    /// Whether it might print this instead, where a problem leaves programs a choice.
    pub(crate) or_else: fn(&Input, &str) -> bool,
}

impl<Input> Mistake<Input> {
    /// A mistake with the forms `0..FORMS`, each of which prints just one thing.
    pub(crate) const fn new<const FORMS: usize>(
        advice: Advice,
        prints: fn(&Input, usize) -> Option<String>,
    ) -> Self {
        Self { advice, variants: |_, _| (0..FORMS).collect(), prints, or_else: |_, _| false }
    }
}

/// One form of one mistake, as the judge sees it.
pub(crate) struct Model<'a, D: Definition> {
    pub(crate) definition: &'a D,
    pub(crate) mistake: &'static Mistake<D::Input>,
    pub(crate) variant: usize,
}

impl<D: Definition> Model<'_, D> {
    fn read(&self, input: &str) -> Option<D::Input> {
        self.definition.read(&mut Reader::from_text(input)).ok()
    }
}

impl<D: Definition> Suspect for Model<'_, D> {
    fn mistake(&self) -> &'static str {
        self.mistake.advice.id
    }

    fn prints(&self, input: &str) -> Option<String> {
        (self.mistake.prints)(&self.read(input)?, self.variant)
    }

    fn could_give(&self, input: &str, output: Option<&str>) -> bool {
        let Some(input) = self.read(input) else { return false };
        let Some(printed) = (self.mistake.prints)(&input, self.variant) else { return true };
        output.is_some_and(|output| {
            compare(output, &printed, None, Lang::En).is_none()
                || (self.mistake.or_else)(&input, output)
        })
    }
}
