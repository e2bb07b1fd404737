//! The layout of an input: its lines, its blocks and the variables in them.

mod build;
mod length;
mod outline;
mod scan;
mod search;
mod shape;

pub(crate) use length::Length;
pub(crate) use outline::Repeat;
pub(crate) use scan::Column;
pub(crate) use shape::{MAX_BRANCHES, is_number};

use outline::Line;

/// The search reads the smallest examples, up to these caps.
const SEARCHED_EXAMPLES: usize = 40;
const SEARCHED_BYTES: usize = 40_000;
const MAX_OUTLINES: usize = 4;
const MAX_VARS: usize = 40;

pub(crate) type VarId = usize;
pub(crate) type BlockId = usize;

/// The whole input.
pub(crate) const ROOT: BlockId = 0;

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Layout {
    pub(crate) nodes: Vec<Node>,
    pub(crate) blocks: Vec<Block>,
    /// In the order of the input.
    pub(crate) vars: Vec<Var>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Node {
    Line(Vec<VarId>),
    /// Each keyword, with what follows it.
    Either(Vec<(String, Vec<VarId>)>),
    Block(BlockId, Vec<Node>),
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Block {
    pub(crate) parent: Option<BlockId>,
    pub(crate) repeat: Repeat<VarId>,
    /// For an `until`, the variable that counts its passes.
    pub(crate) passes: Option<VarId>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Var {
    pub(crate) name: String,
    pub(crate) block: BlockId,
    pub(crate) role: Role,
    /// The keyword of the branch that it is in.
    pub(crate) branch: Option<String>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Role {
    Single,
    List(Length<VarId>),
    /// A string whose length earlier numbers give.
    Sized(Length<VarId>),
    /// A whole line, spaces and all.
    Text,
    /// The number of passes of an `until`.
    Passes,
}

impl Var {
    pub(crate) fn length(&self) -> Option<Length<VarId>> {
        match self.role {
            Role::List(length) | Role::Sized(length) => Some(length),
            _ => None,
        }
    }
}

impl Block {
    pub(crate) fn length(&self) -> Option<Length<VarId>> {
        match self.repeat {
            Repeat::Times(length) => Some(length),
            Repeat::Until(_) => None,
        }
    }

    /// The variables that say how often it repeats.
    pub(crate) fn counts(&self) -> Vec<VarId> {
        self.length().map_or_else(|| Vec::from_iter(self.passes), Length::numbers)
    }
}

impl Layout {
    /// Whether more of it makes the input longer.
    pub(crate) fn is_size(&self, var: VarId) -> bool {
        let mut lengths = self.vars.iter().filter_map(Var::length);
        self.blocks.iter().any(|block| block.counts().contains(&var))
            || lengths.any(|length| length.numbers().contains(&var))
    }

    /// Whether it counts passes that have sizes of their own.
    pub(crate) fn counts_tests(&self, var: VarId) -> bool {
        let is_counted = |size: VarId| self.blocks[self.vars[size].block].counts() == [var];
        var == 0 && (0..self.vars.len()).any(|size| self.is_size(size) && is_counted(size))
    }

    pub(crate) fn reads_to_the_end(&self) -> bool {
        self.blocks.iter().any(|block| block.repeat == Repeat::Until(None))
    }

    /// A block, then the blocks around it.
    pub(crate) fn outwards(&self, block: BlockId) -> impl Iterator<Item = BlockId> {
        std::iter::successors(Some(block), |&block| self.blocks[block].parent)
    }

    /// Whether `other` has one value wherever `var` has any.
    pub(crate) fn sees(&self, var: VarId, other: VarId) -> bool {
        let (var, other) = (&self.vars[var], &self.vars[other]);
        !matches!(other.role, Role::List(_) | Role::Passes)
            && (other.branch.is_none() || other.branch == var.branch)
            && self.outwards(var.block).any(|block| block == other.block)
    }

    /// The keywords of every `either`, each with its block.
    pub(crate) fn keywords(&self) -> Vec<(BlockId, &str)> {
        let mut keywords = Vec::new();
        let mut pending = vec![(ROOT, &self.nodes)];
        while let Some((block, nodes)) = pending.pop() {
            for node in nodes {
                match node {
                    Node::Line(_) => {}
                    Node::Either(lines) => keywords.extend(lines.iter().map(|it| (block, &*it.0))),
                    Node::Block(inner, body) => pending.push((*inner, body)),
                }
            }
        }
        keywords
    }
}

/// The layouts that fit the examples, likeliest first. Their variables have no names yet.
///
/// `examples` are in order of size. Each of `text_lines` is known to be one string.
pub(crate) fn candidates(examples: &[&str], text_lines: &[&str]) -> Vec<Layout> {
    let mut bytes = 0;
    let few = examples.iter().take(SEARCHED_EXAMPLES).take_while(|example| {
        let has_room = bytes == 0 || bytes + example.len() <= SEARCHED_BYTES;
        bytes += example.len();
        has_room
    });
    let few = few.count();
    // Larger examples may hold a command that the small ones lack. Blank lines may be decoration.
    let attempts = [(few, true), (few, false), (examples.len(), true)];
    let mut found = attempts.into_iter().map(|(count, keeps_blank_lines)| {
        let lines: Vec<_> =
            examples[..count].iter().map(|it| split(it, text_lines, keeps_blank_lines)).collect();
        let mut layouts = fitting(&lines);
        layouts.retain(|layout| layout.scan(examples.iter().copied()).is_some());
        layouts
    });
    found.find(|layouts| !layouts.is_empty()).unwrap_or_default()
}

fn split<'a>(example: &'a str, text_lines: &[&str], keeps_blank_lines: bool) -> Vec<Line<'a>> {
    let tokens = |line: &'a str| match text_lines.contains(&line) {
        true => vec![line],
        false => line.split_whitespace().collect(),
    };
    let lines = example.trim_end().lines().map(tokens);
    lines.filter(|line| keeps_blank_lines || !line.is_empty()).collect()
}

fn fitting(examples: &[Vec<Line<'_>>]) -> Vec<Layout> {
    let mut layouts = Vec::new();
    for steps in search::outlines(examples).into_iter().take(MAX_OUTLINES) {
        let Ok(walk) = outline::walk(&steps, examples) else { continue };
        for numbered_branches in [false, true] {
            let layout = build::build(&steps, &walk.rows, numbered_branches);
            layouts.extend(layout.filter(|it| it.vars.len() <= MAX_VARS && !layouts.contains(it)));
        }
    }
    layouts
}
