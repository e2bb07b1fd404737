//! Turns comparisons into rules, and leaves out the ranges of indices that say nothing.

use super::clauses::{Clause, apart, clauses};
use super::terms::Terms;
use super::{Reader, Rule};
use crate::caps::MAX_RULES;
use crate::formula::{Cmp, Expr, Head, Op};

impl Reader<'_> {
    pub(super) fn comparison(&self, fact: &Expr, conditions: &[Expr]) -> Option<Vec<Rule>> {
        if conditions.iter().all(|it| self.is_about_indices(it))
            && let Some(rules) = self.as_choice_of_text(fact)
        {
            return Some(rules);
        }
        let whole = Expr::new(Head::If, [Expr::new(Head::All, conditions.to_vec()), fact.clone()]);
        let instances = self.instances(whole)?;
        let mut all = Vec::new();
        for instance in &instances {
            all.extend(
                clauses(instance)?.iter().filter_map(|clause| self.without_idle_ranges(clause)),
            );
        }
        let mut rules = self.each(&all, |clause| self.clause(clause))?;
        if conditions.iter().any(|it| !self.is_about_indices(it))
            && let [first, second, rest @ ..] = &fact.args[..]
        {
            let plain = self.comparison(fact, &[]).into_iter().flatten();
            let subject = self.variable_id(if rest.is_empty() { first } else { second });
            rules.extend(plain.filter_map(|rule| match rule {
                Rule::Line(_, text) => Some(Rule::Sometimes(subject?, text)),
                _ => None,
            }));
        }
        Some(rules)
    }

    /// A fact about `x_i` once for `x_1` and once for `x_2`, where those are variables of their own.
    fn instances(&self, fact: Expr) -> Option<Vec<Expr>> {
        let (mut done, mut waiting) = (Vec::new(), vec![fact]);
        while let Some(fact) = waiting.pop() {
            let Some((name, family)) = self.first_family(&fact) else {
                done.push(fact);
                continue;
            };
            for member in family.iter().rev() {
                let pairs =
                    name.args.iter().zip(&member.args).filter(|(index, _)| self.is_index(index));
                let fact = fact.rewrite(&|part| (part == name).then(|| member.clone()));
                waiting.push(
                    pairs.fold(fact, |fact, (index, value)| {
                        fact.substitute(&index.to_string(), value)
                    }),
                );
            }
            if done.len() + waiting.len() > MAX_RULES {
                return None;
            }
        }
        Some(done)
    }

    /// The first name that stands for several variables. A total takes them all at once.
    fn first_family<'a>(&self, formula: &'a Expr) -> Option<(&'a Expr, Vec<Expr>)> {
        let family = self.family(formula);
        match formula.as_call() {
            Some(("sum" | "total" | "count", _)) => None,
            _ if family.is_empty() => formula.args.iter().find_map(|part| self.first_family(part)),
            _ => Some((formula, family)),
        }
    }

    /// `None` if the clause always holds.
    fn without_idle_ranges(&self, clause: &Clause) -> Option<Clause> {
        let mut kept = Clause::new();
        for chain in clause {
            let constant = chain.links().filter(|_| chain.args.len() == 2).and_then(|mut links| {
                let (left, cmp, right) = links.next()?;
                Some(cmp.holds(left.constant()? - right.constant()?))
            });
            match constant {
                Some(true) => return None,
                Some(false) => {}
                None if self.is_about_indices(chain) && !self.is_exception(chain, clause) => {}
                None => kept.push(chain.clone()),
            }
        }
        Some(kept)
    }

    /// Whether a comparison of indices, such as `i > N - 1`, can hold at a position of the clause.
    fn is_exception(&self, test: &Expr, clause: &Clause) -> bool {
        let elements = || {
            let others = clause.iter().filter(|it| !self.is_about_indices(it));
            others.flat_map(Expr::parts).filter(|part| part.stem().is_some())
        };
        let indices = Vec::from_iter(test.parts().filter(|part| self.is_index(part)));
        let is_used = |index: &&Expr| elements().any(|element| element == *index);
        let (cmp, index, bound) = match test.links().and_then(|mut links| links.next()) {
            _ if !indices.iter().all(is_used) => return false,
            Some((left, cmp, right)) if indices == [left] => (cmp, left, right),
            Some((left, cmp, right)) if indices == [right] => (cmp.mirrored(), right, left),
            _ => return true,
        };
        let Some(bound) = self.layout.size(bound, self.branch) else { return false };
        let can_hold = |(first, last): (Expr, Expr)| {
            let end = if cmp.direction() == Some(Cmp::Le) { first } else { last };
            cmp == Cmp::Eq
                || cmp.direction().is_some()
                    && end.excess_over(&bound).is_some_and(|it| cmp.holds(it))
        };
        elements().flat_map(|element| self.range_of(index, element)).all(can_hold)
    }

    /// The values of `index` at which an element such as `A_{i+1}` exists.
    fn range_of(&self, index: &Expr, element: &Expr) -> Option<(Expr, Expr)> {
        let variable = self.variable(element)?;
        let mut subscripts = self.subscripts(variable, element)?.into_iter();
        subscripts.find_map(|(subscript, axis)| {
            let (axis, shift) = (axis?, subscript.excess_over(index)?);
            Some((Expr::number(axis.first - shift), axis.count.shifted(axis.first - 1 - shift)))
        })
    }

    fn clause(&self, clause: &Clause) -> Option<Vec<Rule>> {
        if let Some(rules) = self.as_distinct(clause).or_else(|| self.as_length(clause)) {
            return Some(rules);
        }
        let mut terms = Terms::new(*self, clause)?;
        if let [chain] = &clause[..]
            && let pairs = apart(chain)?.args
            && pairs.len() > 1
            && !(terms.is_plain() && self.can_stay_whole(chain))
        {
            return self.each(pairs, |pair| self.clause(&vec![pair]));
        }
        let chains = clause.iter().map(|chain| terms.chain(&without_fractions(chain)));
        let chains: Vec<_> = chains.collect::<Option<_>>()?;
        Some(vec![Rule::Line(
            terms.block(),
            as_set(&chains).unwrap_or(Expr::new(Head::Any, chains)).to_string(),
        )])
    }

    /// Whether the format language reads this chain as it stands.
    fn can_stay_whole(&self, chain: &Expr) -> bool {
        let Head::Chain(cmps) = &chain.head else { return false };
        let terms = Vec::from_iter(chain.args.iter().flat_map(|side| side.flat(&Head::List)));
        let is_listable =
            |term: &Expr| term.stem().is_some() || term.calls("bars") || term.calls("len");
        let has_namesake = |term: &&Expr| {
            term.stem().is_some() && terms.iter().filter(|it| it.head == term.head).count() > 1
        };
        cmps.iter().all(|cmp| cmp.direction().is_some() && cmp.direction() == cmps[0].direction())
            && chain
                .args
                .iter()
                .filter(|side| side.head == Head::List)
                .flat_map(|it| &it.args)
                .all(is_listable)
            && !terms.iter().any(has_namesake)
            && !terms.iter().any(|term| term.calls("total") || term.calls("sum"))
            && apart(chain)
                .is_some_and(|pairs| pairs.args.iter().all(|pair| without_fractions(pair) == *pair))
    }
}

/// The format's `/` rounds, which changes nothing only in `x <= a / b`.
fn without_fractions(chain: &Expr) -> Expr {
    let (Head::Chain(cmps), [left, right]) = (&chain.head, &chain.args[..]) else {
        return chain.clone();
    };
    let is_fraction = |side: &Expr| side.head == Head::Binary(Op::Div);
    let times = |side: &Expr, fraction: &Expr| side.clone().join(Op::Mul, fraction.args[1].clone());
    match cmps[0] {
        cmp if is_fraction(right) && cmp != Cmp::Le => {
            times(left, right).compare(cmp, right.args[0].clone())
        }
        cmp if is_fraction(left) && cmp != Cmp::Ge => {
            left.args[0].clone().compare(cmp, times(right, left))
        }
        _ => chain.clone(),
    }
}

/// `x = 1 or x = 2` as `x in {1, 2}`.
fn as_set(chains: &[Expr]) -> Option<Expr> {
    let subject =
        chains.first()?.args.first().filter(|it| it.stem().is_some() && chains.len() > 1)?;
    let member = |chain: &Expr| match chain.links()?.next()? {
        (left, Cmp::Eq, right) if left == subject && chain.args.len() == 2 => {
            right.constant().map(Expr::number)
        }
        _ => None,
    };
    let members: Vec<_> = chains.iter().map(member).collect::<Option<_>>()?;
    Some(subject.clone().compare(Cmp::In, Expr::new(Head::Set, members)))
}
