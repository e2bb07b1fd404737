//! Reads the samples by a layout. That confirms the layout, and shows which variables are strings.

use std::iter::Peekable;

use super::{Item, Layout, Part, VarId, Variable};
use crate::Sample;
use crate::formula::Expr;

impl Layout {
    /// The layout with what the samples show of each variable, if it fits them all.
    pub(crate) fn fitted_to(mut self, samples: &[Sample]) -> Option<Self> {
        let mut spaced = Vec::new();
        for sample in samples {
            let lines = sample.input.lines().filter(|line| !line.trim().is_empty()).peekable();
            let mut reader = Reader { variables: &mut self.variables, lines, spaced: &mut spaced };
            reader.block(&self.parts)?;
            if reader.lines.peek().is_some() {
                return None;
            }
        }
        for variable in &mut self.variables {
            variable.is_string =
                variable.is_joined || !variable.seen.iter().all(|it| is_integer(it));
        }
        spaced.iter().all(|&id| !self.variables[id].is_joined).then_some(self)
    }
}

fn is_integer(token: &str) -> bool {
    let digits = token.strip_prefix('-').unwrap_or(token);
    token == "0"
        || digits.bytes().all(|byte| byte.is_ascii_digit()) && digits.starts_with(|c| c != '0')
}

struct Reader<'a, Lines: Iterator> {
    variables: &'a mut [Variable],
    lines: Peekable<Lines>,
    /// The lists that were seen with spaces between their values.
    spaced: &'a mut Vec<VarId>,
}

impl<'a, Lines: Iterator<Item = &'a str>> Reader<'a, Lines> {
    fn count(&self, count: &Expr) -> Option<usize> {
        let latest = |name: &str| {
            self.variables.iter().find(|it| it.name == name)?.seen.last()?.parse().ok()
        };
        count.evaluate(&latest)?.try_into().ok()
    }

    /// Whether any line was read.
    fn block(&mut self, parts: &[Part]) -> Option<bool> {
        parts.iter().try_fold(false, |has_read, part| Some(self.part(part)? || has_read))
    }

    fn part(&mut self, part: &Part) -> Option<bool> {
        match part {
            Part::Line(items) => self.line(items),
            Part::Either(lines) => {
                let first = self.lines.peek()?.split_whitespace().next()?;
                self.line(
                    lines.iter().find(
                        |it| matches!(it.first(), Some(Item::Literal(own)) if own == first),
                    )?,
                )
            }
            Part::Repeat { count, body, .. } => {
                let count = self.count(count)?;
                for _ in 0..count {
                    // Every pass would be as empty as this one.
                    if !self.block(body)? {
                        return Some(false);
                    }
                }
                Some(count > 0)
            }
        }
    }

    fn line(&mut self, items: &[Item]) -> Option<bool> {
        if matches!(items, [Item::List(_, count)] if self.count(count)? == 0) {
            return Some(false);
        }
        let mut tokens = self.lines.next()?.split_whitespace();
        for item in items {
            match item {
                Item::Literal(text) => _ = tokens.next().filter(|token| token == text)?,
                Item::Value(id) => self.variables[*id].seen.push(tokens.next()?.into()),
                Item::List(ids, count) => {
                    let count = self.count(count)?;
                    let is_one_word = tokens.clone().map(str::len).eq([count]);
                    if let [id] = ids[..]
                        && count > 1
                        && is_one_word
                    {
                        self.variables[id].is_joined = true;
                        self.variables[id].seen.push(tokens.next()?.into());
                        continue;
                    }
                    if count > 1 && !self.spaced.contains(&ids[0]) {
                        self.spaced.push(ids[0]);
                    }
                    for &id in (0..count).flat_map(|_| ids) {
                        self.variables[id].seen.push(tokens.next()?.into());
                    }
                }
            }
        }
        tokens.next().is_none().then_some(true)
    }
}
