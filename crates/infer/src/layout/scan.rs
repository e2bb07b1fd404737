//! Sorts the tokens of an input by variable, before any limit is known.

use std::iter::Peekable;

use super::{Layout, Length, Node, Repeat, Role, VarId};

/// What one variable holds, over any number of inputs.
#[derive(Clone, Default)]
pub(crate) struct Column<'a> {
    pub(crate) tokens: Vec<&'a str>,
    /// For the passes of an `until`, which no token states.
    pub(crate) passes: Vec<usize>,
}

impl Layout {
    /// A column for each variable, or `None` if some text has another layout.
    pub(crate) fn scan<'a>(
        &self,
        texts: impl IntoIterator<Item = &'a str>,
    ) -> Option<Vec<Column<'a>>> {
        let mut columns = vec![Column::default(); self.vars.len()];
        for text in texts {
            let lines = text.lines().filter(|line| !line.trim().is_empty()).peekable();
            let mut scanner =
                Scanner { layout: self, lines, columns: &mut columns, room: text.len() };
            scanner.nodes(&self.nodes, 0)?;
            scanner.lines.next().is_none().then_some(())?;
        }
        Some(columns)
    }
}

struct Scanner<'a, 's, I: Iterator> {
    layout: &'s Layout,
    lines: Peekable<I>,
    columns: &'s mut [Column<'a>],
    /// How many more passes there may be. One that reads nothing would otherwise never fail.
    room: usize,
}

impl<'a, I: Iterator<Item = &'a str>> Scanner<'a, '_, I> {
    fn nodes(&mut self, nodes: &[Node], pass: usize) -> Option<()> {
        for node in nodes {
            match node {
                Node::Line(vars) if self.is_blank(vars, pass) => {}
                Node::Line(vars) => {
                    let line = self.lines.next()?;
                    self.line(vars, line, pass)?;
                }
                Node::Either(branches) => {
                    let line = self.lines.next()?.trim_start();
                    let (first, rest) = line.split_once(char::is_whitespace).unwrap_or((line, ""));
                    self.line(&branches.iter().find(|branch| branch.0 == first)?.1, rest, pass)?;
                }
                Node::Block(block, body) => {
                    let block = &self.layout.blocks[*block];
                    let mut passes = 0;
                    while !self.ends(&block.repeat, pass, passes)? {
                        passes += 1;
                        self.room = self.room.checked_sub(1)?;
                        self.nodes(body, passes)?;
                    }
                    if let Some(var) = block.passes {
                        self.columns[var].passes.push(passes);
                    }
                }
            }
        }
        Some(())
    }

    fn ends(&mut self, repeat: &Repeat<VarId>, outer_pass: usize, passes: usize) -> Option<bool> {
        Some(match repeat {
            Repeat::Times(length) => passes == self.length(*length, outer_pass)?,
            Repeat::Until(None) => self.lines.peek().is_none(),
            Repeat::Until(Some(closing)) => {
                self.lines.next_if(|line| line.split_whitespace().eq(closing.split(' '))).is_some()
            }
        })
    }

    fn is_blank(&self, vars: &[VarId], pass: usize) -> bool {
        vars.iter().all(|&var| {
            self.layout.vars[var].length().and_then(|it| self.length(it, pass)) == Some(0)
        })
    }

    fn line(&mut self, vars: &[VarId], line: &'a str, pass: usize) -> Option<()> {
        let mut tokens = line.split_whitespace();
        for &var in vars {
            let count = match self.layout.vars[var].role {
                Role::Text => {
                    self.columns[var].tokens.push(line);
                    return Some(());
                }
                Role::List(length) => self.length(length, pass)?,
                _ => 1,
            };
            for _ in 0..count {
                self.columns[var].tokens.push(tokens.next()?);
            }
        }
        tokens.next().is_none().then_some(())
    }

    fn length(&self, length: Length<VarId>, pass: usize) -> Option<usize> {
        length.value(pass, |var| self.columns[var].tokens.last()?.parse().ok())
    }
}
