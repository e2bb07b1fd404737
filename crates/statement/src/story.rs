//! Finds the promises that stand outside the limits.
//!
//! Words alone do not tell a promise from a definition. So a phrase counts only if it makes a rule
//! that every sample keeps, and that the format does not already hold.

use twotone_format::{Format, Size, seeded};
use twotone_text::{message, quote};

use crate::draft::Draft;
use crate::formula::{Expr, Head};
use crate::layout::Variable;
use crate::limits::{self, Rule};
use crate::phrases::Sentence;

/// How many inputs must keep a rule for the format to be taken to hold it.
const TRIAL_INPUTS: u64 = 40;
/// How many values of a list the samples must have for its being a permutation to tell.
const TELLING_VALUES: usize = 8;
/// Each trial compiles two descriptions.
const MAX_TRIALS: usize = 60;

pub(crate) struct Detective<'a, 'b> {
    draft: &'a mut Draft<'b>,
    is_directed: bool,
    /// The rules that were tried.
    tried: Vec<Vec<Rule>>,
}

impl<'a, 'b> Detective<'a, 'b> {
    pub(crate) fn new(draft: &'a mut Draft<'b>, is_directed: bool) -> Self {
        Self { draft, is_directed, tried: Vec::new() }
    }

    /// Takes the input to be a tree, a permutation and the like, where a sentence says so.
    pub(crate) fn adopt_what_is_given(&mut self, sentence: &Sentence) {
        for fact in sentence.find("given") {
            for rules in self.readings(&fact, sentence) {
                if self.is_new(&rules) && self.draft.samples_keep(&rules) {
                    self.draft.add(&sentence.text, rules);
                }
            }
        }
    }

    /// A number that is the length of a later string in every sample is that length. Often only a
    /// gloss says so.
    pub(crate) fn adopt_lengths(&mut self) {
        let variables = self.draft.layout.variables.clone();
        for (id, string) in
            variables.iter().enumerate().filter(|(_, it)| it.is_string && !it.seen.is_empty())
        {
            let is_length = |number: &&Variable| {
                let lengths = string.seen.iter().map(|it| it.len().to_string());
                number.axes == string.axes
                    && !number.is_string
                    && lengths.eq(number.seen.iter().cloned())
            };
            if let Some(number) = variables[..id].iter().find(is_length) {
                self.draft.add(&string.name, vec![Rule::Length(id, number.name.clone())]);
            }
        }
    }

    /// "The parent of each vertex" makes no sense of an input that is no tree.
    pub(crate) fn require_what_is_needed(&mut self, sentence: &Sentence) {
        for fact in sentence.find("needed") {
            match self.readings(&fact, sentence).pop() {
                Some(rules) => self.draft.add(&sentence.text, rules),
                None => self.draft.leave_unread(&sentence.text),
            }
        }
    }

    /// Leaves a sentence unread if a phrase of these kinds in it may promise more than `format` holds.
    pub(crate) fn suspect(&mut self, sentence: &Sentence, kinds: &[&str], format: &Format) {
        let found = Vec::from_iter(kinds.iter().flat_map(|kind| sentence.find(kind)));
        for fact in found.iter().flat_map(|it| it.flat(&Head::All)) {
            if self.readings(fact, sentence).iter().any(|rules| self.is_missing(rules, format)) {
                self.draft.leave_unread(&sentence.text);
            }
        }
    }

    /// Many values are no permutation by chance, whatever words the statement has for that.
    pub(crate) fn suspect_permutations(&mut self, format: &Format) {
        let lists = self.draft.layout.variables.iter().filter(|it| it.seen.len() >= TELLING_VALUES);
        for (name, list) in Vec::from_iter(lists.map(|it| (quote(&it.name), it.written.clone()))) {
            if self
                .rules(Expr::call("permutation", [list]))
                .is_some_and(|it| self.is_missing(&it, format))
            {
                self.draft.leave_unread(&message!(
                    "({name} is a permutation in every sample)",
                    "(모든 예제에서 {name} 값이 순열입니다)"
                ));
            }
        }
    }

    /// Whether the samples keep rules that inputs of the format can break.
    fn is_missing(&mut self, rules: &[Rule], format: &Format) -> bool {
        let keeps = |stricter: Format| {
            let generate = |seed| format.generate(Size::Tiny, &mut seeded(seed, 0)).ok();
            (0..TRIAL_INPUTS)
                .map_while(generate)
                .all(|it| stricter.read(&format.write(&it)).is_ok())
        };
        self.is_new(rules)
            && self.draft.samples_keep(rules)
            && !Format::parse(&self.draft.description_with(rules)).is_ok_and(keeps)
    }

    fn rules(&self, fact: Expr) -> Option<Vec<Rule>> {
        let (rules, is_whole) = limits::rules(&[fact], &self.draft.layout, self.is_directed);
        (is_whole && !rules.is_empty()).then_some(rules)
    }

    fn is_new(&mut self, rules: &[Rule]) -> bool {
        let is_new = self.tried.len() < MAX_TRIALS && !self.tried.iter().any(|it| it == rules);
        self.tried.extend(is_new.then(|| rules.to_vec()));
        is_new
    }

    /// The rules that a fact gives for each thing that `it` or `pairs` may be.
    fn readings(&self, fact: &Expr, sentence: &Sentence) -> Vec<Vec<Rule>> {
        let variables = &self.draft.layout.variables;
        let mentions = |name: &str| fact.parts().any(|part| part.bare_name() == Some(name));
        let facts = if mentions("it") {
            let lists = variables.iter().filter(|it| it.is_string || !it.axes.is_empty());
            let is_named = |name: &Expr| {
                sentence.formulas().flat_map(Expr::parts).any(|it| it.head == name.head)
            };
            let mut subjects = Vec::from_iter(lists.map(|it| &it.written));
            if subjects.iter().any(|it| is_named(it)) {
                subjects.retain(|it| is_named(it));
            }
            subjects.into_iter().map(|subject| fact.substitute("it", subject)).collect()
        } else if mentions("pairs") {
            let rows = variables
                .chunk_by(|a, b| a.block == b.block)
                .filter(|row| row.len() > 1 && row[0].block != row[0].case);
            let pair = |row: &[Variable]| {
                Expr::new(Head::Tuple, row[..2].iter().map(|it| it.written.clone()))
            };
            rows.map(|row| fact.substitute("pairs", &pair(row))).collect()
        } else {
            vec![fact.clone()]
        };
        facts.into_iter().filter_map(|fact| self.rules(fact)).collect()
    }
}
