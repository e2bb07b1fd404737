//! The rules of a description, resolved. Each keeps the span of its text, for messages.

use super::Schema;
use super::expr::{Cmp, Comparison, Expr, LevelId, Op, Text, VarId};
use super::span::Span;

/// Holds in a pass of `level` if all the comparisons of one alternative do.
#[derive(Clone, Debug)]
pub(crate) struct Test {
    pub(crate) span: Span,
    pub(crate) origin: Origin,
    pub(crate) level: LevelId,
    pub(crate) alternatives: Vec<Vec<Comparison>>,
    /// The level along which each [`Expr::FreeIndex`] runs.
    pub(crate) free_indices: Vec<LevelId>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Origin {
    Written,
    /// It follows from other rules, so it guides generation and is never checked.
    Implied,
}

impl Test {
    /// The comparison, if the test is just one.
    pub(crate) fn single(&self) -> Option<&Comparison> {
        match &self.alternatives[..] {
            [all] if all.len() == 1 => all.first(),
            _ => None,
        }
    }

    pub(crate) fn sides(&self) -> impl Iterator<Item = &Expr> {
        self.alternatives.iter().flatten().flat_map(|each| [&each.left, &each.right])
    }

    pub(crate) fn any(&self, wanted: impl Fn(&Expr) -> bool) -> bool {
        self.sides().any(|side| side.any(&wanted))
    }

    /// Whether it looks at a value of `var`, other than through a total.
    pub(crate) fn uses(&self, var: VarId) -> bool {
        self.any(|part| match *part {
            Expr::SameText(a, Text::Var(b)) => a == var || b == var,
            Expr::Var(it) | Expr::At(it, _) | Expr::SameText(it, _) | Expr::Occurrences(it, _) => {
                it == var
            }
            _ => false,
        })
    }
}

/// `term`, combined over the passes of `level` within one pass of `scope`. Counts are sums too.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Total {
    pub(crate) scope: LevelId,
    pub(crate) level: LevelId,
    pub(crate) term: Expr,
    /// [`Op::Add`], [`Op::Min`] or [`Op::Max`].
    pub(crate) fold: Op,
}

impl Total {
    pub(crate) fn is_count(&self) -> bool {
        matches!(self.term, Expr::Binary(Op::Is(_), ..) | Expr::SameText(..))
    }

    /// The variable and the value whose occurrences this counts, if that is what it does.
    pub(crate) fn counted(&self) -> Option<(VarId, &Expr)> {
        match &self.term {
            Expr::Binary(Op::Is(Cmp::Eq), left, value) if let Expr::Var(var) = **left => {
                Some((var, value))
            }
            _ => None,
        }
    }
}

#[derive(Clone, Debug)]
pub(crate) struct Distinct {
    pub(crate) span: Span,
    pub(crate) scope: LevelId,
    /// The level that has one tuple a pass.
    pub(crate) level: LevelId,
    pub(crate) vars: Vec<VarId>,
}

#[derive(Clone, Debug)]
pub(crate) struct Sorted {
    pub(crate) span: Span,
    pub(crate) scope: LevelId,
    pub(crate) var: VarId,
    pub(crate) descending: bool,
}

/// Each value of `var`, a query, is one that `list` has had before it in the same pass of `scope`.
#[derive(Clone, Debug)]
pub(crate) struct Member {
    pub(crate) span: Span,
    pub(crate) var: VarId,
    pub(crate) list: VarId,
    pub(crate) scope: LevelId,
    /// The innermost repetition around both. In each of its passes, the list comes first.
    pub(crate) shared: LevelId,
    /// The first and the last of the whole numbers that a query may be instead.
    pub(crate) numbers: Option<[Expr; 2]>,
}

/// Each run of `level` is the list of edges of one graph.
#[derive(Clone, Debug)]
pub(crate) struct Graph {
    pub(crate) span: Span,
    pub(crate) level: LevelId,
    pub(crate) ends: [VarId; 2],
    pub(crate) first: Expr,
    pub(crate) last: Expr,
    pub(crate) traits: Traits,
}

/// What a rule with `not` says must fail, in every pass of its scope.
#[derive(Clone, Debug)]
pub(crate) enum Negation {
    Distinct(Distinct),
    Sorted(Sorted),
    Graph(Graph),
}

impl Negation {
    pub(crate) fn span(&self) -> Span {
        match self {
            Self::Distinct(Distinct { span, .. })
            | Self::Sorted(Sorted { span, .. })
            | Self::Graph(Graph { span, .. }) => *span,
        }
    }

    pub(crate) fn vars(&self) -> &[VarId] {
        match self {
            Self::Distinct(rule) => &rule.vars,
            Self::Sorted(rule) => std::slice::from_ref(&rule.var),
            Self::Graph(rule) => &rule.ends,
        }
    }

    /// The level that has one element or edge a pass.
    pub(crate) fn level(&self, schema: &Schema) -> LevelId {
        schema.value_level(self.vars()[0])
    }

    pub(crate) fn scope(&self, schema: &Schema) -> LevelId {
        match self {
            Self::Distinct(Distinct { scope, .. }) | Self::Sorted(Sorted { scope, .. }) => *scope,
            Self::Graph(rule) => schema.levels[rule.level].parent,
        }
    }
}

/// A tree is also `connected` and `acyclic`.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Traits {
    pub(crate) tree: bool,
    pub(crate) connected: bool,
    pub(crate) simple: bool,
    pub(crate) directed: bool,
    pub(crate) acyclic: bool,
}

impl Traits {
    /// Whether there is no cycle even when directions are ignored.
    pub(crate) fn is_forest(self) -> bool {
        self.tree || (self.acyclic && !self.directed)
    }

    /// Whether `u v` and `v u` can both be there, as two different edges.
    pub(crate) fn is_two_way(self) -> bool {
        self.directed && !self.acyclic
    }
}
