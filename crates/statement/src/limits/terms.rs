//! Rewrites the terms of one rule in the names and positions of the format.

use std::collections::BTreeSet;

use super::Reader;
use crate::formula::{Cmp, Expr, Head, Op};
use crate::layout::{Axis, BlockId, ROOT, VarId, Variable, literal};

/// A subscript, and the axis that it runs along. The characters of a string may have none.
type Subscript<'a> = (&'a Expr, Option<&'a Axis>);

impl<'a> Reader<'a> {
    pub(super) fn variable_id(&self, name: &Expr) -> Option<VarId> {
        self.layout.find(name, self.branch).filter(|_| !self.is_index(name))
    }

    pub(super) fn variable(&self, name: &Expr) -> Option<&'a Variable> {
        self.variable_id(name).map(|id| &self.layout.variables[id])
    }

    /// The subscripts of an element that are not part of its name, outermost first.
    pub(super) fn subscripts<'e>(
        &self,
        variable: &'e Variable,
        element: &'e Expr,
    ) -> Option<Vec<Subscript<'e>>> {
        let is_free = |at: &usize| variable.fixed().all(|(fixed, _)| fixed != *at);
        let written =
            Vec::from_iter((0..element.args.len()).filter(is_free).map(|at| &element.args[at]));
        let mut axes = Vec::from_iter(variable.outer_axes().iter().map(Some));
        if self.is_character(variable, element) {
            axes.push(variable.axes.last().filter(|_| variable.is_joined));
        }
        // Those in front number the test case.
        let (extra, own) = written.split_at(written.len().saturating_sub(axes.len()));
        let axes = axes.split_off(axes.len() - own.len());
        extra.iter().all(|it| self.is_index(it)).then(|| own.iter().copied().zip(axes).collect())
    }

    pub(super) fn is_character(&self, variable: &Variable, element: &Expr) -> bool {
        variable.is_string && element.args.len() > variable.fixed().count() + variable.rank()
    }

    /// The block over one pass of which a fact about all of `element` holds. `A_{i,1}, ..., A_{i,K}`
    /// is one row, and `A_{i,j}` is all of them.
    pub(super) fn span_of(&self, element: &Expr) -> Option<BlockId> {
        let variable = self.variable(element)?;
        let subscripts = self.subscripts(variable, element)?;
        let is_listed = |it: &&Subscript| it.0.stem().is_some_and(|name| name.starts_with('#'));
        let block = match subscripts.iter().find(is_listed) {
            Some((_, axis)) => axis.map_or(variable.block, |axis| axis.within),
            None => variable.case,
        };
        // `A_{i,i}` is only the diagonal.
        let is_alone = |index: &Expr| subscripts.iter().filter(|it| it.0 == index).count() == 1;
        subscripts.iter().all(|it| self.is_index(it.0) && is_alone(it.0)).then_some(block)
    }
}

pub(super) struct Terms<'a> {
    reader: Reader<'a>,
    /// The first value of each index, or none where names alone say the same.
    firsts: Option<Vec<(&'a Expr, i128)>>,
    /// The test case that the names are in.
    case: BlockId,
    /// The block that the totals span.
    span: Option<BlockId>,
}

impl<'a> Terms<'a> {
    pub(super) fn new(reader: Reader<'a>, chains: &'a [Expr]) -> Option<Self> {
        let (mut uses, mut is_plain, mut most_in_one) = (Vec::new(), true, 0);
        let mut waiting = Vec::from_iter(chains);
        while let Some(part) = waiting.pop() {
            let Some(variable) = reader.variable(part) else {
                is_plain &= !reader.is_index(part);
                waiting.extend(part.args.iter().filter(|_| !is_total(part)));
                continue;
            };
            is_plain &= !reader.is_character(variable, part);
            let subscripts = reader.subscripts(variable, part)?;
            most_in_one = most_in_one.max(subscripts.len());
            for (subscript, axis) in subscripts {
                match subscript.split_constant() {
                    (Some(index), 0) if reader.is_index(index) => uses.push((index, axis)),
                    _ => waiting.push(subscript),
                }
            }
        }
        // Bare names pair up by position, along axes that are alike and that lie in one another.
        let indices = BTreeSet::from_iter(uses.iter().map(|(index, _)| index.stem()));
        is_plain &= indices.len() <= most_in_one;
        let count = |axis: Option<&'a Axis>| axis.map(|it| (&it.count, it.within));
        is_plain &= uses.iter().all(|a| {
            uses.iter().all(|b| match (a.0 == b.0, count(a.1) == count(b.1)) {
                (true, true) => a.1 == b.1,
                (same_index, same_axis) => same_index == same_axis,
            })
        });
        let firsts = uses.iter().map(|(index, axis)| (*index, axis.map_or(1, |it| it.first)));
        Some(Self { reader, firsts: (!is_plain).then(|| firsts.collect()), case: ROOT, span: None })
    }

    pub(super) fn is_plain(&self) -> bool {
        self.firsts.is_none()
    }

    /// Where the rule belongs.
    pub(super) fn block(&self) -> BlockId {
        self.span.unwrap_or(self.case)
    }

    /// A digit is text beside a string, and a number beside anything else.
    pub(super) fn chain(&mut self, chain: &Expr) -> Option<Expr> {
        let is_string = |side: &Expr| self.reader.variable(side).is_some_and(|it| it.is_string);
        let is_textual = chain.args.iter().flat_map(|side| side.flat(&Head::List)).any(is_string);
        chain.try_map(|side| match &side.head {
            Head::Number(text) | Head::Text(text) if is_textual => Some(Expr::text(text)),
            // In pasted text, a letter that stands for itself looks like a name.
            Head::Name(text)
                if is_textual && text.len() == 1 && !self.reader.layout.has_stem(text) =>
            {
                Some(Expr::text(text))
            }
            Head::Text(text) => text.parse().ok().map(Expr::number),
            _ => self.term(side),
        })
    }

    pub(super) fn term(&mut self, term: &Expr) -> Option<Expr> {
        let Some((function, args)) = term.as_call() else {
            return match term.head {
                Head::Name(_) => self.name(term),
                Head::Number(_) | Head::Minus | Head::Binary(_) | Head::List => {
                    term.try_map(|it| self.term(it))
                }
                _ => None,
            };
        };
        match (function, args) {
            _ if is_total(term) => self.total(function, &args[0]),
            ("min" | "max" | "gcd", [_, _, ..]) => term.try_map(|it| self.term(it)),
            ("len" | "bars", [inner]) => {
                let variable = self.reader.variable(inner);
                match variable.map(|it| (it.is_string, &it.axes[..])) {
                    Some((true, _)) => Some(Expr::call("len", [self.term(inner)?])),
                    Some((false, [axis])) if inner.args.is_empty() && function == "len" => {
                        Some(axis.count.clone())
                    }
                    _ => {
                        Some(Expr::call("abs", [self.term(inner).filter(|_| function == "bars")?]))
                    }
                }
            }
            ("floor", [fraction]) => self.term(fraction),
            ("ceil", [fraction]) if fraction.head == Head::Binary(Op::Div) => {
                let (above, below) = (self.term(&fraction.args[0])?, self.term(&fraction.args[1])?);
                Some(above.join(Op::Add, below.clone()).shifted(-1).join(Op::Div, below))
            }
            _ => None,
        }
    }

    fn name(&mut self, name: &Expr) -> Option<Expr> {
        if self.reader.is_index(name) {
            let first =
                self.firsts.as_ref()?.iter().find(|(index, _)| *index == name).map_or(1, |it| it.1);
            let mut text = name.stem()?.replace('#', "i");
            if self.reader.layout.variables.iter().any(|it| it.name == text) {
                text.push('\'');
            }
            return Some(Expr::name(text).shifted(first - 1));
        }
        let variable = self.reader.variable(name)?;
        self.case = self.case.max(variable.case);
        let subscripts = self.reader.subscripts(variable, name)?;
        let runs = subscripts.iter().all(|it| self.reader.is_index(it.0));
        // The format has no subscripts for whole strings.
        if variable.is_string && !self.reader.is_character(variable, name)
            || self.is_plain() && runs
        {
            return runs.then(|| Expr::name(&variable.name));
        }
        let position = |(subscript, axis): Subscript| {
            Some(self.term(subscript)?.shifted(1 - axis.map_or(1, |it| it.first)))
        };
        let positions: Vec<_> = subscripts.into_iter().map(position).collect::<Option<_>>()?;
        Some(Expr::new(Head::Name(variable.name.clone()), positions))
    }

    fn total(&mut self, function: &str, inner: &Expr) -> Option<Expr> {
        let reader = self.reader;
        if function == "occurrences" {
            let variable =
                reader.variable(inner).filter(|it| it.is_string || !it.axes.is_empty())?;
            self.span =
                Some(if variable.is_string { variable.block } else { reader.span_of(inner)? });
            let each = Expr::new(Head::Name(variable.name.clone()), [Expr::name("i")]);
            return Some(Expr::call("count", [Expr::name(&variable.name).compare(Cmp::Eq, each)]));
        }
        if function == "queries" {
            self.span = Some(reader.layout.variables.last()?.case);
            return Some(Expr::call("count", [Expr::text(literal(inner)?)]));
        }
        let family = reader.family(inner);
        if function == "sum" && !family.is_empty() {
            return self.term(&family.into_iter().reduce(|left, right| left.join(Op::Add, right))?);
        }
        let elements = inner.parts().filter_map(|part| Some((part, reader.variable(part)?)));
        let (element, variable) = elements.max_by_key(|(_, variable)| variable.axes.len())?;
        let is_one_string = variable.is_string
            && !reader.is_character(variable, element)
            && !element.args.iter().any(|it| it.to_string().starts_with('#'));
        let span = match function {
            "count" if is_one_string && (variable.rank() == 0 || !element.args.is_empty()) => {
                variable.block
            }
            _ if function == "total" || variable.outer_axes().is_empty() && function == "sum" => {
                ROOT
            }
            _ => reader.span_of(element)?,
        };
        if *self.span.get_or_insert(span) != span {
            return None;
        }
        let mut inside = Terms { firsts: None, span: None, ..*self };
        let inner = if function == "count" { inside.chain(inner) } else { inside.term(inner) }?;
        Some(Expr::call(if function == "total" { "sum" } else { function }, [inner]))
    }
}

fn is_total(term: &Expr) -> bool {
    matches!(
        term.as_call(),
        Some(("sum" | "total" | "count" | "occurrences" | "queries" | "min" | "max", [_]))
    )
}
