//! One thing that can be said of an input or of its answer.

use std::sync::Arc;

use twotone_text::Message;

/// What atoms look at.
pub(super) struct Facts {
    pub(super) input: String,
    /// For each variable of the format, its lists.
    pub(super) values: Vec<Vec<Vec<i128>>>,
    pub(super) answer: Arc<str>,
}

impl Facts {
    pub(super) fn lists(&self, variable: usize) -> impl Iterator<Item = &[i128]> {
        self.values[variable].iter().map(Vec::as_slice)
    }

    pub(super) fn all(&self, variable: usize) -> impl Iterator<Item = i128> + Clone {
        self.values[variable].iter().flatten().copied()
    }
}

/// How easily an atom holds by chance, which decides what evidence it needs.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Kind {
    /// A single number is at an end of its range, or 0, 1 or 2. Few inputs may be like that.
    Edge,
    Property,
    /// Something is at least or at most a constant. Some such bound fits any failures.
    Threshold,
}

pub(super) struct Atom {
    pub(super) kind: Kind,
    /// What follows "when". In Korean it ends with 때.
    pub(super) words: Message,
    pub(super) rule: Option<String>,
    /// Those that the words name. An atom with none is about the answer.
    pub(super) variables: Vec<usize>,
    /// How many batches of inputs were made to break it.
    pub(super) rounds: usize,
    /// Whether no new input can be made that breaks it.
    pub(super) is_exhausted: bool,
    test: Box<dyn Fn(&Facts) -> bool + Sync>,
}

impl Atom {
    pub(super) fn new(
        variables: &[usize],
        words: Message,
        rule: impl Into<Option<String>>,
        test: impl Fn(&Facts) -> bool + Sync + 'static,
    ) -> Self {
        let (variables, rule, test) = (variables.to_vec(), rule.into(), Box::new(test));
        Self { kind: Kind::Property, words, rule, variables, rounds: 0, is_exhausted: false, test }
    }

    pub(super) fn of_kind(self, kind: Kind) -> Self {
        Self { kind, ..self }
    }

    pub(super) fn holds(&self, facts: &Facts) -> bool {
        (self.test)(facts)
    }

    pub(super) fn is_about_answer(&self) -> bool {
        self.variables.is_empty()
    }
}
