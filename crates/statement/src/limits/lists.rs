//! Facts about all the values of a list together: distinct, in order, a permutation.

use super::clauses::Clause;
use super::{Reader, Rule};
use crate::formula::{Cmp, Expr, Head};

impl Reader<'_> {
    pub(super) fn list_fact(&self, function: &str, args: &[Expr]) -> Option<Vec<Rule>> {
        let members = self.members(args.first()?);
        match (function, &args[1..]) {
            ("distinct", []) => self.distinct(&members),
            ("same", []) => self.pairwise(&members, |a, b| a.compare(Cmp::Eq, b)),
            ("coprime", []) => self.pairwise(&members, |a, b| {
                Expr::call("gcd", [a, b]).compare(Cmp::Eq, Expr::number(1))
            }),
            ("ordered", [sign]) => self.each(&members, |it| self.ordered(it, sign.as_text()?)),
            // "Increasing" is strict unless a sample shows otherwise.
            ("rising" | "falling", []) => self.each(&members, |it| {
                let sign = if function == "rising" { "<" } else { ">" };
                let has_ties = self.variable(it)?.seen.array_windows().any(|[a, b]| a == b);
                self.ordered(it, &format!("{sign}{}", if has_ties { "=" } else { "" }))
            }),
            ("permutation", values) => {
                self.each(&members, |it| self.permutation(it, values.first()))
            }
            _ => None,
        }
    }

    fn pairwise(&self, members: &[Expr], fact: impl Fn(Expr, Expr) -> Expr) -> Option<Vec<Rule>> {
        let pairs = members
            .iter()
            .enumerate()
            .flat_map(|(at, a)| members[at + 1..].iter().map(move |b| (a, b)));
        self.each(pairs, |(a, b)| self.comparison(&fact(a.clone(), b.clone()), &[]))
            .filter(|_| members.len() > 1)
    }

    /// Names of one line differ on each line. Lists are distinct each, and from each other.
    fn distinct(&self, members: &[Expr]) -> Option<Vec<Rule>> {
        let own = |member: &Expr| {
            let elements = member.flat(&Head::Tuple);
            self.distinct_rows(&elements, self.span_of(elements.first()?)?)
        };
        let is_listed = |it: &Expr| it.stem().is_some_and(|name| name.starts_with('#'));
        let is_beside_first = |member: &Expr| {
            let block = |it| self.variable(it).map(|it| it.block);
            block(member).is_some()
                && block(member) == block(&members[0])
                && !member.parts().any(is_listed)
        };
        match members {
            [only] => own(only),
            _ if members.iter().all(is_beside_first) => {
                self.pairwise(members, |a, b| a.compare(Cmp::Ne, b))
            }
            _ => {
                let with_own_index = |(at, member): (usize, &Expr)| {
                    member
                        .rewrite(&|part| self.is_index(part).then(|| Expr::name(format!("#{at}"))))
                };
                let apart = Vec::from_iter(members.iter().enumerate().map(with_own_index));
                let lists =
                    members.iter().filter(|member| member.parts().any(|it| self.is_index(it)));
                Some(
                    [self.each(lists, own)?, self.pairwise(&apart, |a, b| a.compare(Cmp::Ne, b))?]
                        .concat(),
                )
            }
        }
    }

    fn distinct_rows(&self, elements: &[&Expr], block: usize) -> Option<Vec<Rule>> {
        let name = |element: &&Expr| {
            let variable = self.variable(element).filter(|it| !self.is_character(it, element))?;
            (!variable.outer_axes().is_empty()).then_some(&*variable.name)
        };
        let names: Vec<_> = elements.iter().map(name).collect::<Option<_>>()?;
        Some(vec![Rule::Line(block, format!("distinct {}", names.join(", ")))])
    }

    /// `x_i ≠ x_j or y_i ≠ y_j`, whatever it says of `i` and `j`.
    pub(super) fn as_distinct(&self, clause: &Clause) -> Option<Vec<Rule>> {
        let pair = |chain: &'_ Expr| match chain.links()?.next()? {
            (a, Cmp::Ne, b)
                if chain.args.len() == 2 && a.args != b.args && a.args.len() == b.args.len() =>
            {
                self.span_of(a).and(self.span_of(b)).map(|_| (a.clone(), b.clone()))
            }
            _ => None,
        };
        let pairs = clause.iter().filter(|chain| !self.is_about_indices(chain)).map(pair);
        let pairs: Vec<_> = pairs.collect::<Option<_>>()?;
        let is_same = |a: &Expr, b: &Expr| self.variable_id(a) == self.variable_id(b);
        match &pairs[..] {
            // No edge is another one backwards.
            [(a, b), (c, d)] if !is_same(a, b) && is_same(a, d) && is_same(b, c) => {
                self.graph("simple")
            }
            [(first, other), ..] if pairs.iter().all(|(a, b)| is_same(a, b)) => {
                let variable = self.variable(first)?;
                let block = if first.args[0] == other.args[0] {
                    variable.axes.last()?.within
                } else {
                    variable.case
                };
                self.distinct_rows(&Vec::from_iter(pairs.iter().map(|pair| &pair.0)), block)
            }
            _ => None,
        }
    }

    fn ordered(&self, list: &Expr, sign: &str) -> Option<Vec<Rule>> {
        let variable =
            self.variable(list).filter(|it| !it.is_string && self.span_of(list).is_some())?;
        let (name, block) = (&variable.name, variable.axes.last()?.within);
        let sorted = format!("sorted {}{name}", if sign.starts_with('>') { "-" } else { "" });
        let distinct = (sign.len() == 1).then(|| format!("distinct {name}"));
        Some([sorted].into_iter().chain(distinct).map(|text| Rule::Line(block, text)).collect())
    }

    /// Without `values`, they start at 0 if a sample has one, and else at 1.
    fn permutation(&self, list: &Expr, values: Option<&Expr>) -> Option<Vec<Rule>> {
        let variable =
            self.variable(list).filter(|it| !it.is_string && self.span_of(list).is_some())?;
        let (name, axis) = (&variable.name, variable.axes.last()?);
        let first = match values.map(|it| it.flat(&Head::List)).as_deref() {
            None => i128::from(!variable.numbers_seen().any(|value| value == 0)),
            Some([range]) if let Some(("list", [first, last, index])) = range.as_call() => {
                let count = self.layout.size(last, self.branch)?.shifted(1 - first.constant()?);
                first.constant().filter(|_| count == axis.count && index.bare_name().is_some())?
            }
            Some(_) => return None,
        };
        let bounds = format!("{first} <= {name} <= {}", axis.count.shifted(first - 1));
        Some(vec![
            Rule::Line(variable.case, bounds),
            Rule::Line(axis.within, format!("distinct {name}")),
        ])
    }
}
