//! A compiled description: the one model that reading, writing, generating and shrinking share.
//!
//! Everything that repeats is a [`Level`]: a block, an array, the characters of a string, and a
//! branch of `either`, which repeats once or not at all. One repetition is a *pass*, and the
//! passes under one pass of the parent are a *run*. A [`Var`] has one value for each pass of its
//! level. What the text shows only by its shape (how long a string is, how often `until` repeats,
//! which branch is taken) is a variable too, so that the length of every level is an [`Expr`].

mod brackets;
mod domain;
mod exact;
mod expr;
mod interval;
mod layout;
mod pattern;
mod rules;
mod span;
mod var;

use std::iter::successors;

use twotone_text::{Error, Message};

pub(crate) use brackets::Brackets;
pub(crate) use domain::{Domain, is_prime, trim_to_primes};
pub(crate) use exact::Exact;
pub(crate) use expr::{Cmp, Comparison, Expr, LevelId, Op, Text, TotalId, VarId};
pub(crate) use interval::Interval;
pub(crate) use layout::{Branch, Field, Node};
pub(crate) use pattern::{Class, Pattern, Piece, Unit, code, letter};
pub(crate) use rules::{Distinct, Graph, Member, Negation, Origin, Sorted, Test, Total, Traits};
pub(crate) use span::Span;
pub(crate) use var::{Kind, Var};

/// The level of the whole input, which has one pass.
pub(crate) const ROOT: LevelId = 0;

#[derive(Clone, Debug, Default)]
pub(crate) struct Schema {
    pub(crate) source: String,
    pub(crate) layout: Vec<Node>,
    /// Parents come before their children.
    pub(crate) levels: Vec<Level>,
    pub(crate) vars: Vec<Var>,
    pub(crate) totals: Vec<Total>,
    pub(crate) tests: Vec<Test>,
    pub(crate) distincts: Vec<Distinct>,
    pub(crate) sorteds: Vec<Sorted>,
    pub(crate) graphs: Vec<Graph>,
    pub(crate) negations: Vec<Negation>,
    /// In the order of their variables.
    pub(crate) members: Vec<Member>,
    /// A part of the layout where values that keep every rule might read back as others.
    pub(crate) ambiguity: Option<Span>,
}

/// Siblings of the same length are one level, so `A[N]` and `B[N]` pair up position by position.
#[derive(Clone, Debug)]
pub(crate) struct Level {
    pub(crate) parent: LevelId,
    pub(crate) depth: usize,
    /// One bit for this level and one for each level around it.
    pub(crate) ancestry: u128,
    pub(crate) length: Expr,
    pub(crate) span: Span,
    /// The bytes of fixed text and of separators that one pass writes.
    pub(crate) fixed_bytes: usize,
    pub(crate) children: Vec<LevelId>,
    pub(crate) vars: Vec<VarId>,
    /// The tests, here and further in, that can still narrow a range while an input is built.
    pub(crate) active_tests: Vec<usize>,
    /// The rules between neighbouring passes, restated so that they can narrow the current one.
    pub(crate) steps: Vec<Test>,
}

impl Default for Level {
    fn default() -> Self {
        let (parent, depth, span, fixed_bytes, children, vars, active_tests, steps) =
            Default::default();
        Self {
            parent,
            depth,
            ancestry: 1,
            length: Expr::Const(1),
            span,
            fixed_bytes,
            children,
            vars,
            active_tests,
            steps,
        }
    }
}

impl Schema {
    /// Whether `level` is `outer` or lies inside it.
    pub(crate) fn is_within(&self, level: LevelId, outer: LevelId) -> bool {
        self.levels[level].ancestry >> outer & 1 == 1
    }

    /// Whether one of the two levels lies within the other.
    pub(crate) fn are_nested(&self, a: LevelId, b: LevelId) -> bool {
        self.is_within(a, b) || self.is_within(b, a)
    }

    /// The levels from `level` outwards, up to but without `outer`.
    pub(crate) fn path(&self, level: LevelId, outer: LevelId) -> impl Iterator<Item = LevelId> {
        successors(Some(level), |&level| Some(self.levels[level].parent))
            .take_while(move |&level| level != outer && level != ROOT)
    }

    /// The level that has one whole value a pass: for a string, the one around its characters.
    pub(crate) fn value_level(&self, var: VarId) -> LevelId {
        let Var { level, kind, .. } = &self.vars[var];
        if matches!(kind, Kind::Letters { .. }) { self.levels[*level].parent } else { *level }
    }

    /// The level that lies `steps` outside `level`.
    pub(crate) fn ancestor(&self, level: LevelId, steps: usize) -> LevelId {
        self.path(level, ROOT).nth(steps).unwrap_or(ROOT)
    }

    /// Calls `visit` with each level whose current pass the value of `expr` depends on.
    pub(crate) fn levels_used(&self, expr: &Expr, visit: &mut impl FnMut(LevelId)) {
        expr.walk(&mut |part| match part {
            Expr::Var(var) | Expr::Previous(var) | Expr::Next(var) | Expr::Occurrences(var, _) => {
                visit(self.vars[*var].level)
            }
            Expr::Position(level) => visit(*level),
            Expr::At(var, at) => visit(self.ancestor(self.vars[*var].level, at.len())),
            Expr::Total(total) => visit(self.totals[*total].scope),
            Expr::Numeral(var) => visit(self.value_level(*var)),
            Expr::SameText(var, other) => {
                visit(self.value_level(*var));
                if let Text::Var(other) = other {
                    visit(self.value_level(*other));
                }
            }
            Expr::Const(_)
            | Expr::FreeIndex(_)
            | Expr::Abs(_)
            | Expr::Prime(_)
            | Expr::Binary(..) => {}
        });
    }

    /// Whether `expr` has one value for a whole run of `level`.
    pub(crate) fn is_invariant(&self, expr: &Expr, level: LevelId) -> bool {
        let mut invariant = true;
        self.levels_used(expr, &mut |used| invariant &= !self.is_within(used, level));
        invariant
    }

    /// If `level` is a branch of `either`, how many branches that has.
    pub(crate) fn branch_count(&self, level: LevelId) -> Option<usize> {
        self.levels[self.levels[level].parent].vars.iter().find_map(|&var| {
            match &self.vars[var].kind {
                Kind::Choice(branches) if branches.contains(&level) => Some(branches.len()),
                _ => None,
            }
        })
    }

    /// Whether a test is met by changing cells of a finished input, and not by narrowing ranges.
    pub(crate) fn needs_repair(&self, test: &Test) -> bool {
        let is_exclusion = test.single().is_some_and(|only| only.cmp == Cmp::Ne);
        test.any(|part| match *part {
            Expr::Numeral(_)
            | Expr::At(..)
            | Expr::FreeIndex(_)
            | Expr::SameText(..)
            | Expr::Occurrences(..) => true,
            // For `P[i] != i`, the last value left of a permutation may be the excluded one.
            Expr::Var(var) if is_exclusion && self.is_distinct(var) => true,
            Expr::Var(var) => self.vars[var].pattern().is_some(),
            _ => false,
        })
    }

    /// The test as `var cmp limit`, if it is one plain bound that is invariant over a run.
    pub(crate) fn as_bound<'t>(&self, test: &'t Test) -> Option<(VarId, Cmp, &'t Expr)> {
        test.single()?.both_ways().into_iter().find_map(|(side, cmp, limit)| match *side {
            Expr::Var(var) if self.vars[var].level == test.level && cmp != Cmp::Ne => {
                let invariant =
                    matches!(limit, Expr::Const(_)) || self.is_invariant(limit, test.level);
                (invariant && test.free_indices.is_empty()).then_some((var, cmp, limit))
            }
            _ => None,
        })
    }

    /// Whether a total is met by handing each pass its share. Others are met by editing values.
    pub(crate) fn is_budget(&self, total: &Total) -> bool {
        let is_content =
            |part: &Expr| matches!(*part, Expr::Var(var) if self.vars[var].is_content());
        let is_editable = total.is_count() && total.term.any(is_content);
        total.fold == Op::Add && total.counted().is_none() && !is_editable
    }

    /// The text of a rule that uses a total.
    pub(crate) fn rule_of_total(&self, total: TotalId) -> Span {
        let uses = |test: &&Test| test.any(|part| *part == Expr::Total(total));
        self.tests.iter().find(uses).map(|test| test.span).unwrap_or_default()
    }

    /// Whether a `distinct` names this variable alone.
    pub(crate) fn is_distinct(&self, var: VarId) -> bool {
        self.distincts.iter().any(|rule| rule.vars == [var])
    }

    /// Whether this variable is an end of the edges of a graph.
    pub(crate) fn is_vertex(&self, var: VarId) -> bool {
        self.graphs.iter().any(|graph| graph.ends.contains(&var))
    }

    /// Whether this variable takes its values from an earlier list.
    pub(crate) fn is_member(&self, var: VarId) -> bool {
        self.members.iter().any(|member| member.var == var)
    }

    /// A number itself, or the length of a string.
    pub(crate) fn measure(&self, var: VarId) -> Expr {
        let about = &self.vars[var];
        about.pattern().map_or(Expr::Var(var), |_| self.levels[about.level].length.clone())
    }

    pub(crate) fn sets_length(&self, var: VarId) -> bool {
        self.levels.iter().any(|level| level.length.mentions(var))
    }

    pub(crate) fn sizes(&self) -> impl Iterator<Item = VarId> {
        (0..self.vars.len()).filter(|&var| self.vars[var].is_size)
    }

    pub(crate) fn contents(&self) -> impl Iterator<Item = VarId> {
        (0..self.vars.len()).filter(|&var| self.vars[var].is_content())
    }

    pub(crate) fn error(&self, message: Message, span: Span) -> Error {
        span.error(&self.source, message)
    }

    /// A piece of the description in backquotes, uncut.
    pub(crate) fn cite(&self, span: Span) -> String {
        format!("`{}`", twotone_text::escape(span.of(&self.source)))
    }
}
