//! Turns sentences into formulas, by the stock phrases in `phrases.txt`.

mod matcher;
mod sentence;
mod table;

use self::matcher::Matcher;
pub(crate) use self::sentence::{Sentence, sentences};
use crate::formula::{Expr, Head};

/// What a sentence says.
#[derive(Clone, Debug, Default)]
pub(crate) struct Meaning {
    pub(crate) facts: Vec<Expr>,
    /// Whether the facts are all that it says.
    pub(crate) is_whole: bool,
}

impl Sentence {
    /// `kind` is `limit`, or `sentence` where words may also merely describe the input.
    pub(crate) fn meaning(&self, kind: &str) -> Meaning {
        let strict = Matcher::new(&self.tokens).whole(kind);
        let mut is_whole = strict.is_some() && !self.is_cut;
        // A line of the input counts even if a promise about it is not understood.
        let main = strict.or_else(|| Matcher::lenient(&self.tokens).whole("layout"));
        let mut found = Vec::from_iter(main);
        for aside in &self.asides {
            let fact = Matcher::new(aside).whole("aside");
            is_whole &= fact.is_some();
            found.extend(fact);
        }
        Meaning {
            facts: found.iter().flat_map(|it| it.flat(&Head::All)).cloned().collect(),
            is_whole,
        }
    }

    /// As [`Self::meaning`], where the sentence and its asides are phrases of these kinds.
    pub(crate) fn meaning_as(&self, kind: &str, aside_kind: &str) -> Meaning {
        let asides = self.asides.iter().map(|aside| Matcher::new(aside).whole(aside_kind));
        let main = (!self.tokens.is_empty()).then(|| Matcher::new(&self.tokens).whole(kind));
        let found = Vec::from_iter(main.into_iter().chain(asides));
        Meaning {
            facts: found.iter().flatten().flat_map(|it| it.flat(&Head::All)).cloned().collect(),
            is_whole: !self.is_cut && found.iter().all(Option::is_some),
        }
    }

    /// Its formulas, those in parentheses too.
    pub(crate) fn all_formulas(&self) -> impl Iterator<Item = &Expr> {
        self.tokens.iter().chain(self.asides.iter().flatten()).filter_map(|it| it.formula())
    }

    /// The meanings of the phrases of one kind, wherever in the sentence they stand.
    pub(crate) fn find(&self, kind: &str) -> Vec<Expr> {
        let parts = [&self.tokens].into_iter().chain(&self.asides);
        parts.flat_map(|tokens| Matcher::new(tokens).anywhere(kind)).collect()
    }

    pub(crate) fn has(&self, kind: &str) -> bool {
        !self.find(kind).is_empty()
    }
}
