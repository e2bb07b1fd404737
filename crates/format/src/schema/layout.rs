//! How the values of an input are laid out as text.

use super::expr::{LevelId, VarId};

/// A step in reading or writing.
#[derive(Clone, Debug)]
pub(crate) enum Node {
    Line(Vec<Field>),
    Times { level: LevelId, body: Vec<Node> },
    Until { level: LevelId, count: VarId, closing: Option<String>, body: Vec<Node> },
    Either { choice: VarId, branches: Vec<Branch> },
}

#[derive(Clone, Debug)]
pub(crate) struct Branch {
    pub(crate) level: LevelId,
    /// The literal that tells this branch from the others.
    pub(crate) keyword: String,
    pub(crate) fields: Vec<Field>,
}

#[derive(Clone, Debug)]
pub(crate) enum Field {
    Literal(String),
    One(VarId),
    /// Fields that repeat on their line.
    Many(LevelId, Vec<Field>),
    /// The same, as often as there is room for before the line's last `trailing` tokens.
    Uncounted {
        level: LevelId,
        count: VarId,
        fields: Vec<Field>,
        trailing: usize,
    },
    /// Literals and values in one token.
    Joined(Vec<Field>),
}

impl Node {
    pub(crate) fn has(&self, var: VarId) -> bool {
        match self {
            Self::Line(fields) => fields.iter().any(|field| field.has(var)),
            Self::Times { body, .. } | Self::Until { body, .. } => {
                body.iter().any(|node| node.has(var))
            }
            Self::Either { branches, .. } => {
                branches.iter().flat_map(|branch| &branch.fields).any(|field| field.has(var))
            }
        }
    }
}

impl Field {
    pub(crate) fn has(&self, var: VarId) -> bool {
        match self {
            Self::Literal(_) => false,
            Self::One(it) => *it == var,
            Self::Many(_, fields) | Self::Uncounted { fields, .. } | Self::Joined(fields) => {
                fields.iter().any(|field| field.has(var))
            }
        }
    }
}
