//! Brings a fact into few forms: no dots, no ranges as sets, and no lists inside terms.

use super::Reader;
use crate::formula::{Cmp, Expr, Head, fold_limits};
use crate::layout::Variable;

/// A list of constant length is written out only up to this length.
const MAX_WRITTEN_OUT: i128 = 26;

impl Reader<'_> {
    pub(super) fn normal(&self, fact: &Expr) -> Option<Expr> {
        self.simplified(&fold_limits(fact)?)
    }

    fn simplified(&self, formula: &Expr) -> Option<Expr> {
        match formula.as_call() {
            // Its second argument is a range of values.
            Some(("permutation", [subject, values])) => {
                return Some(Expr::call(
                    "permutation",
                    [self.simplified(subject)?, values.clone()],
                ));
            }
            Some(("list", [first, last, items @ ..])) => return self.listed(first, last, items),
            _ if let Some(range) = as_range(formula) => return self.simplified(&range),
            _ if let Some(name) = self.in_other_case(formula) => return self.simplified(&name),
            _ if let Some(product) = self.layout.factors(formula) => {
                return self.simplified(&product);
            }
            _ => {}
        }
        let formula = formula.try_map(|part| self.simplified(part))?;
        let each = |subject: &Expr, change: &dyn Fn(&Expr) -> Option<Expr>| {
            let members = subject.flat(&Head::List).into_iter().map(change);
            Some(Expr::group(Head::List, members.collect::<Option<_>>()?))
        };
        match (formula.as_call(), &formula.head) {
            (Some(("at", [string, position])), _) => {
                each(string, &|it| self.character(it, position))
            }
            (Some(("letter", [string])), _) => {
                each(string, &|it| self.character(it, &Expr::name("#letter")))
            }
            (Some(("len", [length])), _) if length.calls("bars") => Some(length.clone()),
            (Some(("first", [row])), _) => row.args.first().cloned(),
            (Some(("also", [equation, more])), _) => {
                let [subject, value] = &equation.args[..] else { return None };
                let members = Expr::new(
                    Head::Set,
                    [value].into_iter().chain(more.flat(&Head::List)).cloned(),
                );
                let is_equation = matches!(&equation.head, Head::Chain(cmps) if [Cmp::Eq, Cmp::In].contains(&cmps[0]));
                let members = Expr::new(Head::Set, members.flat(&Head::Set).into_iter().cloned());
                is_equation.then(|| subject.clone().compare(Cmp::In, members))
            }
            (Some(("min" | "max" | "gcd", _)), _) | (_, Head::List | Head::Set) => {
                let members = formula.args.iter().flat_map(|it| it.flat(&Head::List)).cloned();
                Some(Expr::new(formula.head.clone(), members))
            }
            (Some(("count", [test])), _) if test.args.len() == 2 => each(&test.args[1], &|value| {
                Some(Expr::call(
                    "count",
                    [Expr::new(test.head.clone(), [test.args[0].clone(), value.clone()])],
                ))
            }),
            (Some(("len" | "bars" | "sum" | "total" | "queries", [_])), _)
            | (_, Head::Binary(_))
                if let Some(subject) = formula.args.first().filter(|it| it.head == Head::List) =>
            {
                let rest = || formula.args[1..].iter().cloned();
                each(subject, &|it| {
                    Some(Expr::new(formula.head.clone(), [it.clone()].into_iter().chain(rest())))
                })
            }
            _ => Some(formula),
        }
    }

    /// Statements write `s_i` for a character of `S`, and `A` for the list of the `a_i`.
    fn in_other_case(&self, name: &Expr) -> Option<Expr> {
        let stem =
            name.stem().filter(|stem| !self.layout.has_stem(stem) && !self.is_index(name))?;
        let mut stems = self.layout.variables.iter().filter_map(|it| it.written.stem());
        let known = stems.find(|known| known.eq_ignore_ascii_case(stem))?;
        Some(Expr::new(Head::Name(known.into()), name.args.clone()))
    }

    /// The items of `A_1, ..., A_N` with their index still in them, if they are all of `A`.
    fn listed(&self, first: &Expr, last: &Expr, items: &[Expr]) -> Option<Expr> {
        let is_index = |part: &&Expr| part.stem().is_some_and(|name| name.starts_with('#'));
        let index =
            items.iter().flat_map(Expr::parts).filter(is_index).max_by_key(|it| it.stem())?;
        let is_whole = |element: &Expr| {
            let variable = self.variable(element)?;
            let from_end = element.args.iter().rev().position(|it| it == index)?;
            let axis = variable.axes.iter().rev().nth(from_end);
            // The characters of a string, or one value of each test case.
            let Some(axis) = axis
                .filter(|_| element.args.len() <= variable.axes.len() + variable.fixed().count())
            else {
                return Some(true);
            };
            let count =
                self.layout.size(last, variable.branch.as_deref())?.shifted(1 - first.constant()?);
            Some(first.constant() == Some(axis.first) && count == axis.count)
        };
        let mut elements = items.iter().flat_map(Expr::parts).filter(|it| it.args.contains(index));
        let written: Vec<_> = if elements.all(|it| is_whole(it) == Some(true)) {
            items.to_vec()
        } else {
            let (first, last) = (first.constant()?, last.constant()?);
            let is_flat = !items.iter().flat_map(Expr::parts).any(|it| it.calls("list"));
            let values = (is_flat && (0..MAX_WRITTEN_OUT).contains(&(last - first)))
                .then_some(first..=last)?;
            let at = |value| {
                items.iter().map(move |it| it.substitute(&index.to_string(), &Expr::number(value)))
            };
            values.flat_map(at).collect()
        };
        self.simplified(&Expr::group(Head::List, written))
    }

    /// One character of a string, as an element with one more subscript.
    fn character(&self, string: &Expr, position: &Expr) -> Option<Expr> {
        let variable = self.variable(string)?;
        let mut element = string.clone();
        element.args.resize(variable.fixed().count() + variable.rank(), Expr::name("#row"));
        let first =
            variable.axes.last().filter(|_| variable.is_joined).map_or(1, |axis| axis.first);
        element.args.push(if self.is_index(position) {
            position.clone()
        } else {
            position.shifted(first - 1)
        });
        Some(element)
    }

    /// What a subject stands for: each name of a list, and `x_1` and `x_2` for `x_i`.
    pub(super) fn members(&self, subject: &Expr) -> Vec<Expr> {
        let of_name = |name: &Expr| match self.family(name) {
            family if family.is_empty() => vec![name.clone()],
            family => family,
        };
        subject.flat(&Head::List).into_iter().flat_map(of_name).collect()
    }

    /// The variables with fixed subscripts that `name` stands for, if it names none by itself.
    pub(super) fn family(&self, name: &Expr) -> Vec<Expr> {
        if name.stem().is_none() || self.variable(name).is_some() {
            return Vec::new();
        }
        let member = |variable: &Variable| {
            let mut member =
                if name.args.is_empty() { variable.written.clone() } else { name.clone() };
            for (at, fixed) in variable.fixed() {
                let subscript =
                    member.args.get_mut(at).filter(|it| *it == fixed || self.is_index(it))?;
                *subscript = fixed.clone();
            }
            self.variable(&member).map(|_| member)
        };
        let namesakes = self
            .layout
            .variables
            .iter()
            .filter(|it| it.written.head == name.head && it.branch.is_none());
        namesakes.filter_map(member).collect()
    }
}

/// `x ∈ {1, ..., N}` and `x ∈ [1, N]` as a chain.
fn as_range(formula: &Expr) -> Option<Expr> {
    let (subject, Cmp::In, range) = formula.links()?.next()? else { return None };
    let range =
        if range.head == Head::Set && range.args.len() == 1 { &range.args[0] } else { range };
    let (first, last) = match range.as_call()? {
        ("interval", [first, last]) => (first, last),
        ("list", [first, last, index]) if index.bare_name().is_some() => (first, last),
        _ => return None,
    };
    Some(Expr::new(Head::Chain(vec![Cmp::Le; 2]), [first, subject, last].map(Expr::clone)))
}
