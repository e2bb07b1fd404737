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

    /// The meanings of the phrases of one kind, wherever in the sentence they stand.
    pub(crate) fn find(&self, kind: &str) -> Vec<Expr> {
        let parts = [&self.tokens].into_iter().chain(&self.asides);
        parts.flat_map(|tokens| Matcher::new(tokens).anywhere(kind)).collect()
    }

    pub(crate) fn has(&self, kind: &str) -> bool {
        !self.find(kind).is_empty()
    }
}
