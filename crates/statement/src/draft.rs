//! Puts a layout and its rules together as a format that accepts every sample.

use std::collections::BTreeSet;

use twotone_format::Format;
use twotone_text::{Error, message, quote};

use crate::Sample;
use crate::formula::Expr;
use crate::layout::{BlockId, Layout, VarId, Variable};
use crate::limits::Rule;

/// A number or a length that the statement does not bound stays below this, or below its samples.
const GUESSED_LIMIT: i128 = 100;

pub(crate) struct Draft<'a> {
    pub(crate) layout: Layout,
    samples: &'a [Sample],
    /// Each rule, with the line that it came from.
    rules: Vec<(Rule, String)>,
    /// What is tried for each variable that lacks bounds.
    guesses: Vec<Guess>,
    unread: Vec<String>,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Guess {
    None,
    /// One of the bounds that hold under a condition, which is no guess.
    Conditional,
    Lower,
    Upper,
    Both,
}

impl<'a> Draft<'a> {
    pub(crate) fn new(layout: Layout, samples: &'a [Sample]) -> Self {
        let guesses = vec![Guess::None; layout.variables.len()];
        Self { layout, samples, rules: Vec::new(), guesses, unread: Vec::new() }
    }

    pub(crate) fn leave_unread(&mut self, line: &str) {
        if !self.unread.iter().any(|known| known == line) {
            self.unread.push(line.into());
        }
    }

    /// Adds the rules that the samples keep. If they break one, the line was misread.
    pub(crate) fn add(&mut self, line: &str, rules: Vec<Rule>) {
        let all_fit = rules.is_empty() || self.samples_keep(&rules);
        for rule in rules {
            if all_fit || self.samples_keep(std::slice::from_ref(&rule)) {
                self.rules.push((rule, line.into()));
            } else {
                self.leave_unread(line);
            }
        }
    }

    pub(crate) fn samples_keep(&self, rules: &[Rule]) -> bool {
        let bounds = self.layout.variables.iter().map(|it| (it.case, bounds_of_samples(it)));
        let format = Format::parse(&self.describe(rules.iter(), bounds.collect()));
        format.is_ok_and(|it| self.samples.iter().all(|sample| it.read(&sample.input).is_ok()))
    }

    /// The description so far, with more rules.
    pub(crate) fn description_with(&self, more: &[Rule]) -> String {
        let guesses = (0..self.guesses.len())
            .filter_map(|id| Some((self.layout.variables[id].case, self.guess(id)?)));
        self.describe(self.rules.iter().map(|it| &it.0).chain(more), guesses.collect())
    }

    /// Drops rules and guesses bounds until the description compiles.
    pub(crate) fn compile(&mut self) -> Option<Format> {
        loop {
            let description = self.description_with(&[]);
            match Format::parse(&description) {
                Ok(format) if self.samples.iter().all(|it| format.read(&it.input).is_ok()) => {
                    return Some(format);
                }
                // The conditions did not cover every case.
                Ok(_) => {
                    *self.guesses.iter_mut().find(|it| **it == Guess::Conditional)? = Guess::Lower
                }
                Err(error) => self.mend(&description, &error)?,
            }
        }
    }

    fn mend(&mut self, description: &str, error: &Error) -> Option<()> {
        let line = description.lines().nth(error.line()? - 1)?.trim();
        let is_culprit = |(rule, _): &(Rule, String)| match rule {
            Rule::Line(_, text) => text == line,
            Rule::Graph(edges, _) => line.starts_with(&edges.head),
            _ => false,
        };
        if let Some(at) = self.rules.iter().position(is_culprit) {
            let (_, source) = self.rules.remove(at);
            self.leave_unread(&source);
            return Some(());
        }
        let name = line.split_once(" in ").map_or(&*error.excerpt()?.marked, |(name, _)| name);
        let id = self.layout.variables.iter().position(|variable| variable.name == name)?;
        let guesses = [Guess::Conditional, Guess::Lower, Guess::Upper, Guess::Both];
        self.guesses[id] = guesses.into_iter().find(|&next| next > self.guesses[id])?;
        Some(())
    }

    fn guess(&self, id: VarId) -> Option<String> {
        let variable = &self.layout.variables[id];
        let name = &variable.name;
        let most = variable.numbers_seen().map(i128::saturating_abs).fold(GUESSED_LIMIT, i128::max);
        let least = variable.numbers_seen().fold(1, i128::min);
        let least = if least < 0 { -most } else { least };
        match self.guesses[id] {
            Guess::None => None,
            Guess::Conditional => {
                let bounds = self.rules.iter().filter_map(|(rule, _)| match rule {
                    Rule::Sometimes(own, text) if *own == id => Some(text.as_str()),
                    _ => None,
                });
                Some(Vec::from_iter(bounds).join(" or ")).filter(|rule| !rule.is_empty())
            }
            _ if variable.is_string => {
                Some(format!("len({name}) <= {}", longest(variable).max(GUESSED_LIMIT as usize)))
            }
            Guess::Lower => Some(format!("{least} <= {name}")),
            Guess::Upper => Some(format!("{name} <= {most}")),
            Guess::Both => Some(format!("{least} <= {name} <= {most}")),
        }
    }

    /// The lines that were not read, and the variables whose limits had to be guessed.
    pub(crate) fn into_unread(mut self) -> Vec<String> {
        let has_alphabet = |id| {
            self.rules
                .iter()
                .any(|it| matches!(it.0, Rule::Alphabet(own, _) | Rule::Words(own, _) if own == id))
        };
        let is_guessed = |(id, variable): &(VarId, &Variable)| {
            self.guesses[*id] > Guess::Conditional || variable.is_string && !has_alphabet(*id)
        };
        let guessed = self.layout.variables.iter().enumerate().filter(is_guessed);
        let names = Vec::from_iter(guessed.map(|(_, variable)| quote(&variable.name))).join(", ");
        if !names.is_empty() {
            let line = message!(
                "(the limits of {names} are guessed from the samples)",
                "({names}의 제한은 예제를 보고 추측했습니다)"
            );
            self.unread.push(line.into());
        }
        self.unread
    }

    fn describe<'r>(
        &self,
        rules: impl Iterator<Item = &'r Rule>,
        bounds: Vec<(BlockId, String)>,
    ) -> String {
        let rules = Vec::from_iter(rules);
        let mut lines = Vec::new();
        for rule in &rules {
            let line = match rule {
                Rule::Line(block, text) => (*block, text.clone()),
                Rule::Graph(edges, _) => {
                    let traits = rules.iter().filter_map(|other| match other {
                        Rule::Graph(own, property) if own == edges => Some(*property),
                        _ => None,
                    });
                    (
                        edges.block,
                        format!(
                            "{}: {}",
                            edges.head,
                            Vec::from_iter(BTreeSet::from_iter(traits)).join(", ")
                        ),
                    )
                }
                _ => continue,
            };
            if !lines.contains(&line) {
                lines.push(line);
            }
        }
        let strings = self.layout.variables.iter().enumerate().filter(|(_, it)| it.is_string);
        lines.extend(
            strings
                .map(|(id, it)| (it.case, format!("{} in {}", it.name, pattern(id, it, &rules)))),
        );
        lines.extend(bounds);
        self.layout.describe(&lines)
    }
}

fn longest(variable: &Variable) -> usize {
    variable.seen.iter().map(String::len).max().unwrap_or(1)
}

/// Bounds with which any layout compiles, and which every sample keeps.
fn bounds_of_samples(variable: &Variable) -> String {
    let (name, numbers) = (&variable.name, || variable.numbers_seen());
    match numbers().min().zip(numbers().max()) {
        _ if variable.is_string => {
            format!("len({name}) <= {}", longest(variable).max(GUESSED_LIMIT as usize))
        }
        _ if longest(variable) > 36 => format!("-10^{0} <= {name} <= 10^{0}", longest(variable)),
        Some((least, most)) => format!("{} <= {name} <= {}", least, most + 1),
        None => format!("0 <= {name} <= {GUESSED_LIMIT}"),
    }
}

fn pattern(id: VarId, variable: &Variable, rules: &[&Rule]) -> String {
    let mut alphabet: Option<BTreeSet<char>> = None;
    let mut length =
        variable.axes.last().filter(|_| variable.is_joined).map(|axis| axis.count.to_string());
    for rule in rules {
        match rule {
            Rule::Words(own, words) if *own == id => {
                return Vec::from_iter(words.iter().map(|word| Expr::text(word).to_string()))
                    .join(" | ");
            }
            Rule::Alphabet(own, letters) if *own == id => {
                alphabet = Some(alphabet.map_or(letters.clone(), |known| &known & letters));
            }
            Rule::Length(own, size) if *own == id => length = length.or(Some(size.clone())),
            _ => {}
        }
    }
    let seen = || {
        variable
            .seen
            .iter()
            .flat_map(|value| value.chars())
            .chain(variable.seen.is_empty().then_some('a'))
            .collect()
    };
    let count = match length.as_deref() {
        Some("1") => String::new(),
        Some(size) => format!("{{{size}}}"),
        None => "+".into(),
    };
    format!("[{}]{count}", class(&alphabet.unwrap_or_else(seen)))
}

/// Runs of letters and digits are written as ranges.
pub(crate) fn class(alphabet: &BTreeSet<char>) -> String {
    let letters = Vec::from_iter(alphabet.iter().copied());
    let is_next = |a: &char, b: &char| {
        a.is_alphanumeric() && b.is_alphanumeric() && u32::from(*a) + 1 == u32::from(*b)
    };
    let escaped = |&c: &char| if "]\\-^".contains(c) { format!("\\{c}") } else { c.into() };
    let run = |run: &[char]| match run {
        [first, _, _, .., last] => format!("{first}-{last}"),
        _ => run.iter().map(escaped).collect(),
    };
    letters.chunk_by(is_next).map(run).collect()
}
