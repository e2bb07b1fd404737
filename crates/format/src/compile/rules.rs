//! Compiles the rules.

use std::mem::{replace, take};

use twotone_text::{Error, Result, message, quote};

use super::names::Symbol;
use super::state::Compiler;
use super::terms::Context;
use crate::schema::{
    Cmp, Comparison, Distinct, Expr, Graph, Kind, LevelId, Negation, Schema, Sorted, Span, Traits,
    VarId,
};
use crate::syntax::{Chain, Rule, RuleKind, Term, TermKind, Word};

/// One comparison of a chain.
type Link<'a> = (&'a Term, Cmp, &'a Term);

impl Compiler {
    pub(super) fn rule(&mut self, scope: LevelId, rule: &Rule) -> Result<()> {
        self.rule_of_kind(scope, rule.span, &rule.kind)
    }

    fn rule_of_kind(&mut self, scope: LevelId, span: Span, kind: &RuleKind) -> Result<()> {
        match kind {
            RuleKind::AnyOf(chains) if let [chain] = &chains[..] => {
                links(chain).try_for_each(|link| self.test(scope, span, &[vec![link]]))?;
                self.shortcuts(chain)
                    .into_iter()
                    .try_for_each(|link| self.test(scope, span, &[vec![link]]))
            }
            RuleKind::AnyOf(chains) => {
                let alternatives: Vec<_> =
                    chains.iter().map(|chain| links(chain).collect()).collect();
                self.test(scope, span, &alternatives)
            }
            // The layout has used the pattern. What is left is to notice a name that it never met.
            RuleKind::Pattern(names, _) => names.iter().try_for_each(|name| {
                let var = self.variable(&Context::new(scope, scope), name)?;
                self.schema.vars[var].pattern().map(drop).ok_or_else(|| self.out_of_block(name))
            }),
            RuleKind::Member(rule) => self.members(scope, span, rule),
            RuleKind::Balanced(names) => names.iter().try_for_each(|name| {
                self.each_owner(scope, [name], |compiler, context| {
                    let var = compiler.variable(context, name)?;
                    if !compiler.schema.is_within(compiler.schema.vars[var].level, scope) {
                        return Err(compiler.out_of_block(name));
                    }
                    compiler.balance(var, name, span)
                })
            }),
            RuleKind::Distinct(names) => self.each_owner(scope, names, |compiler, context| {
                let (level, vars) = compiler.tuple(context, names)?;
                compiler.refuse_wrong_scope(scope, level, span)?;
                compiler.schema.distincts.push(Distinct { span, scope, level, vars });
                Ok(())
            }),
            &RuleKind::Sorted { ref name, descending } => {
                self.each_owner(scope, [name], |compiler, context| {
                    let (level, vars) = compiler.tuple(context, [name])?;
                    compiler.refuse_wrong_scope(scope, level, span)?;
                    compiler.schema.sorteds.push(Sorted { span, scope, var: vars[0], descending });
                    Ok(())
                })
            }
            RuleKind::Graph { ends, first, last, traits } => {
                self.each_owner(scope, ends, |compiler, context| {
                    compiler.graph(context, span, ends, [first, last], *traits)
                })
            }
            RuleKind::Not(kind) => self.negation(scope, span, kind),
        }
    }

    /// Compiles the rule after `not` apart from those that must hold.
    fn negation(&mut self, scope: LevelId, span: Span, kind: &RuleKind) -> Result<()> {
        let Schema { distincts, sorteds, graphs, .. } = &mut self.schema;
        let held = (take(distincts), take(sorteds), take(graphs));
        self.rule_of_kind(scope, span, kind)?;
        let Schema { distincts, sorteds, graphs, .. } = &mut self.schema;
        let negations = (replace(distincts, held.0).into_iter().map(Negation::Distinct))
            .chain(replace(sorteds, held.1).into_iter().map(Negation::Sorted))
            .chain(replace(graphs, held.2).into_iter().map(Negation::Graph));
        for negation in negations {
            // A list of one is distinct and sorted, and sizes are drawn before values.
            let list = &self.schema.levels[negation.level(&self.schema)];
            if list.parent == scope && !matches!(negation, Negation::Graph(_)) {
                let has_two = Comparison::new(list.length.clone(), Cmp::Ge, Expr::Const(2));
                self.add_test(span, scope, vec![vec![has_two]], Vec::new())?;
            }
            self.schema.negations.push(negation);
        }
        Ok(())
    }

    /// Compiles a rule once, or once for each block or branch that has the names in it.
    fn each_owner<'a>(
        &mut self,
        scope: LevelId,
        names: impl IntoIterator<Item = &'a Word>,
        mut compile: impl FnMut(&mut Self, &Context) -> Result<()>,
    ) -> Result<()> {
        let levels_of = |name: &Word| -> Vec<_> {
            let levels =
                self.names.symbols(&name.text).into_iter().map(|symbol| symbol.level(&self.schema));
            levels.filter(|&level| self.schema.are_nested(level, scope)).collect()
        };
        let levels: Vec<_> =
            names.into_iter().map(levels_of).filter(|levels| !levels.is_empty()).collect();
        let mut owners: Vec<_> =
            levels.iter().filter(|levels| levels.len() > 1).flatten().copied().collect();
        owners.retain(|&owner| {
            levels.iter().all(|own| own.iter().any(|&level| self.schema.are_nested(level, owner)))
        });
        owners.sort_unstable();
        owners.dedup();
        if owners.is_empty() {
            owners.push(scope);
        }
        owners.into_iter().try_for_each(|owner| compile(self, &Context::new(scope, owner)))
    }

    fn test(&mut self, scope: LevelId, span: Span, alternatives: &[Vec<Link>]) -> Result<()> {
        if let [all] = alternatives
            && let [(left, _, right)] = all[..]
            && [[left.span, right.span], [right.span, left.span]]
                .iter()
                .any(|pair| self.bounds_in_patterns.contains(pair))
        {
            return Ok(());
        }
        let terms: Vec<_> =
            alternatives.iter().flatten().flat_map(|&(left, _, right)| [left, right]).collect();
        let mut names = Vec::new();
        for term in &terms {
            term.walk(&mut |part| {
                if let TermKind::Name(name, _) = &part.kind {
                    names.push(name);
                }
            });
        }
        self.each_owner(scope, names, |compiler, context| {
            let mut context = context.clone();
            compiler.bind_subscripts(&mut context, &terms);
            let mut compare =
                |&(left, cmp, right): &Link| compiler.comparison(&context, left, cmp, right);
            let compiled =
                alternatives.iter().map(|links| links.iter().map(&mut compare).collect());
            let mut compiled: Vec<Vec<_>> = compiled.collect::<Result<_>>()?;
            if let [all] = &compiled[..]
                && let [only] = &all[..]
                && compiler.add_as_order(span, only)
            {
                return Ok(());
            }
            let mut scope = scope;
            if let [all] = &mut compiled[..]
                && let [only] = &mut all[..]
                && let Some(level) = compiler.count_passes(only)
                && level == scope
            {
                scope = compiler.schema.levels[level].parent;
            }
            compiler.add_test(span, scope, compiled, context.free_indices)
        })
    }

    /// Takes `A[i] < A[i + 1]` as `sorted A` and `distinct A`, which are met by construction.
    fn add_as_order(&mut self, span: Span, comparison: &Comparison) -> bool {
        let order = comparison.both_ways().into_iter().find_map(|(here, cmp, there)| {
            let (&Expr::Var(var), Expr::At(other, positions)) = (here, there) else { return None };
            let position = || Expr::Position(self.schema.vars[var].level);
            let is_next = *positions == [position() + Expr::Const(1)];
            let is_neighbour = is_next || *positions == [position() - Expr::Const(1)];
            let is_number = self.schema.vars[var].pattern().is_none();
            let descending = cmp.direction()?.is_gt() == is_next;
            (var == *other && is_neighbour && is_number).then_some((var, descending))
        });
        let Some((var, descending)) = order else { return false };
        let level = self.schema.vars[var].level;
        let scope = self.schema.levels[level].parent;
        self.schema.sorteds.push(Sorted { span, scope, var, descending });
        if matches!(comparison.cmp, Cmp::Lt | Cmp::Gt) {
            self.schema.distincts.push(Distinct { span, scope, level, vars: vec![var] });
        }
        true
    }

    /// Makes a plain bound on the `i` of `until EOF as i` a bound on the number of passes.
    fn count_passes(&self, comparison: &mut Comparison) -> Option<LevelId> {
        let (level, count, cmp, limit) =
            comparison.both_ways().into_iter().find_map(|(side, cmp, limit)| {
                let &Expr::Position(level) = side else { return None };
                let Expr::Var(count) = self.schema.levels[level].length else { return None };
                let is_until = matches!(self.schema.vars[count].kind, Kind::Passes);
                (is_until && self.schema.is_invariant(limit, level))
                    .then(|| (level, count, cmp, limit.clone()))
            })?;
        *comparison = Comparison::new(Expr::Var(count), cmp, limit);
        Some(level)
    }

    /// In `1 <= l <= r <= N`, a branch that has an `l` and no `r` still needs `l <= N`.
    fn shortcuts<'a>(&self, chain: &'a Chain) -> Vec<Link<'a>> {
        let direction = chain.cmps[0].direction();
        let Some(direction) =
            direction.filter(|_| chain.cmps.iter().all(|cmp| cmp.direction() == direction))
        else {
            return Vec::new();
        };
        let cmp = if direction.is_lt() { Cmp::Le } else { Cmp::Ge };
        let is_shared = |term: &&Term| {
            term.bare_name().is_some_and(|name| self.names.symbols(&name.text).len() > 1)
        };
        let last = chain.cmps.len();
        let mut links = Vec::new();
        for (at, side) in chain.sides.iter().enumerate().take(last).skip(1) {
            for term in side.iter().filter(is_shared) {
                links.extend(
                    chain.sides[0].iter().filter(|_| at > 1).map(|first| (first, cmp, term)),
                );
                links.extend(
                    chain.sides[last].iter().filter(|_| at + 1 < last).map(|end| (term, cmp, end)),
                );
            }
        }
        links
    }

    /// Variables that repeat together within the scope, and their level.
    fn tuple<'a>(
        &self,
        context: &Context,
        names: impl IntoIterator<Item = &'a Word>,
    ) -> Result<(LevelId, Vec<VarId>)> {
        let (mut shared, mut vars) = (None, Vec::new());
        for name in names {
            let var = self.variable(context, name)?;
            let level = Symbol::Var(var).level(&self.schema);
            if level == context.scope {
                return self.refuse(
                    message!(
                        "{} does not repeat within this block",
                        "{} 값은 이 블록 안에서 반복되지 않습니다",
                        quote(&name.text)
                    ),
                    name.span,
                    message!(
                        "move the rule to the block around it; for single values write `a != b`",
                        "규칙을 바깥 블록으로 옮기세요. 값이 하나씩이면 `a != b`로 적으세요"
                    ),
                );
            }
            if !self.schema.is_within(level, context.scope) {
                return Err(self.out_of_block(name));
            }
            if *shared.get_or_insert(level) != level || vars.contains(&var) {
                let message = message!(
                    "{} does not pair up with the name before it",
                    "{} 값은 앞의 이름과 짝이 맞지 않습니다",
                    quote(&name.text)
                );
                return self.refuse(
                    message,
                    name.span,
                    message!("write one rule for each name", "이름마다 규칙을 따로 적으세요"),
                );
            }
            vars.push(var);
        }
        Ok((shared.unwrap_or(context.scope), vars))
    }

    pub(super) fn out_of_block(&self, name: &Word) -> Error {
        self.error(
            message!("{} is not in this block", "{} 이름은 이 블록에 없습니다", quote(&name.text)),
            name.span,
        )
        .with_help(message!(
            "move the rule to the `where` of the block that has it",
            "규칙을 그 이름이 있는 블록의 `where`로 옮기세요"
        ))
    }

    /// A rule that would span several test cases was almost surely meant for each one.
    pub(super) fn refuse_wrong_scope(
        &self,
        scope: LevelId,
        level: LevelId,
        span: Span,
    ) -> Result<()> {
        let mut between = self.schema.path(level, scope).skip(1);
        let sizes_inner = |block| {
            self.schema
                .path(level, block)
                .any(|inner| !self.schema.is_invariant(&self.schema.levels[inner].length, block))
        };
        match between.find(|&block| self.blocks.contains(&block) && sizes_inner(block)) {
            Some(block) => Err(self.wrong_scope(block, span)),
            None => Ok(()),
        }
    }

    fn wrong_scope(&self, block: LevelId, span: Span) -> Error {
        let line = self.schema.source[..self.schema.levels[block].span.start].split('\n').count();
        let message = message!(
            "here this rule spans all the passes of the block on line {line}",
            "여기서는 이 규칙이 {line}번째 줄 블록의 모든 반복에 걸쳐 적용됩니다"
        );
        self.error(message, span).with_help(message!(
            "to have it hold in each pass, move it under an indented `where` at the end of the \
             block on line {line}",
            "반복마다 적용하려면 {line}번째 줄 블록의 끝에 `where`를 들여 쓰고 그 아래로 옮기세요"
        ))
    }

    fn graph(
        &mut self,
        context: &Context,
        span: Span,
        ends: &[Word; 2],
        labels: [&Term; 2],
        traits: Traits,
    ) -> Result<()> {
        let (level, vars) = self.tuple(context, ends)?;
        let parent = self.schema.levels[level].parent;
        if parent != context.scope {
            return Err(self.wrong_scope(parent, span));
        }
        let [first, last] = labels.map(|label| self.size(parent, label));
        let (first, last) = (first?, last?);
        for (&end, name) in vars.iter().zip(ends) {
            let is_taken = self.schema.is_vertex(end);
            if is_taken || !matches!(self.schema.vars[end].kind, Kind::Number { places: 0, .. }) {
                return Err(self.error(
                    message!(
                        "an end of an edge is a whole number, in one graph only",
                        "간선의 끝점은 정수여야 하고, 한 그래프에만 속해야 합니다"
                    ),
                    name.span,
                ));
            }
            for (cmp, label) in [(Cmp::Ge, &first), (Cmp::Le, &last)] {
                let bound = Comparison::new(Expr::Var(end), cmp, label.clone());
                self.add_test(span, level, vec![vec![bound]], Vec::new())?;
            }
        }
        let ends = [vars[0], vars[1]];
        self.schema.graphs.push(Graph { span, level, ends, first, last, traits });
        Ok(())
    }
}

fn links(chain: &Chain) -> impl Iterator<Item = Link<'_>> {
    chain.sides.windows(2).zip(&chain.cmps).flat_map(|(sides, &cmp)| {
        sides[0].iter().flat_map(move |left| sides[1].iter().map(move |right| (left, cmp, right)))
    })
}
