//! The ways in which judges lay an input out. Each gives the same thing: a [`Reading`].

mod pictured;
mod prose;

use crate::Judge;
use crate::caps::MAX_LINES;
use crate::formula::Expr;
use crate::page::{Block, Sections};
use crate::phrases::{Meaning, Sentence, sentences};

pub(crate) struct Reading {
    pub(crate) judge: Judge,
    /// What the layout may be, likeliest first, as `layout` takes it. The samples decide.
    pub(crate) sketches: Vec<Vec<Expr>>,
    /// The sentences of the input and the limits, with what each says apart from the layout.
    pub(crate) limits: Vec<(Sentence, Meaning)>,
    /// The lines that give the layout.
    pub(crate) layout_lines: Vec<String>,
}

pub(crate) fn read(sections: &Sections) -> Reading {
    let starts_with_picture =
        sections.input.iter().take(3).any(|block| matches!(block, Block::Pre(_)));
    if starts_with_picture { pictured::read(sections) } else { prose::read(sections) }
}

/// A line such as "For a query of the first kind:" applies to the items of the list under it.
fn meanings(blocks: &[Block], kind: &str) -> Vec<(Sentence, Meaning)> {
    let (mut all, mut heading): (_, Option<(usize, Expr)>) = (Vec::new(), None);
    for (number, sentence) in sentences(blocks).into_iter().enumerate() {
        let mut meaning =
            if number < MAX_LINES { sentence.meaning(kind) } else { Meaning::default() };
        heading = heading.filter(|(depth, _)| sentence.depth > *depth);
        if let Some(under) = meaning.facts.pop_if(|fact| fact.calls("under")) {
            heading = under.args.first().map(|queries| (sentence.depth, queries.clone()));
        } else if let Some((_, queries)) = &heading {
            meaning
                .facts
                .iter_mut()
                .for_each(|fact| *fact = Expr::call("query", [queries.clone(), fact.clone()]));
        }
        all.push((sentence, meaning));
    }
    all
}
