//! Brings logic into the one shape that the format language has: chains with `or` between them.

use crate::caps::MAX_RULES;
use crate::formula::{Cmp, Expr, Head};

/// Chains of which at least one holds.
pub(super) type Clause = Vec<Expr>;

/// Clauses that together say what `formula` says.
pub(super) fn clauses(formula: &Expr) -> Option<Vec<Clause>> {
    let each = || formula.args.iter().map(clauses).collect::<Option<Vec<_>>>();
    match (&formula.head, &formula.args[..]) {
        (Head::All, _) => Some(each()?.concat()),
        (Head::Any, _) => each()?.into_iter().try_fold(vec![Clause::new()], |so_far, next| {
            let pairs = so_far.iter().flat_map(|a| next.iter().map(move |b| [&a[..], b].concat()));
            (so_far.len() * next.len() <= MAX_RULES).then(|| pairs.collect())
        }),
        (Head::If, [condition, then]) => {
            clauses(&Expr::new(Head::Any, [negated(condition)?, then.clone()]))
        }
        (Head::Call(function), [inner]) if function == "not" => clauses(&negated(inner)?),
        (Head::Chain(cmps), sides)
            if cmps.contains(&Cmp::In) || sides.iter().any(|it| it.head == Head::Tuple) =>
        {
            clauses(&apart(formula)?)
        }
        (Head::Chain(_), _) => Some(vec![vec![formula.clone()]]),
        _ => None,
    }
}

/// A chain as comparisons of two plain terms each.
pub(super) fn apart(chain: &Expr) -> Option<Expr> {
    let mut all = Vec::new();
    for (left, cmp, right) in chain.links()? {
        for left in left.flat(&Head::List) {
            for right in right.flat(&Head::List) {
                all.push(compared(left, cmp, right)?);
            }
        }
    }
    (all.len() <= MAX_RULES).then(|| Expr::new(Head::All, all))
}

fn compared(left: &Expr, cmp: Cmp, right: &Expr) -> Option<Expr> {
    let pairs =
        || left.args.iter().zip(&right.args).map(|(a, b)| a.clone().compare(cmp, b.clone()));
    let are_alike = left.head == right.head && left.args.len() == right.args.len();
    match (cmp, &left.head, &right.head) {
        (Cmp::In, _, Head::Set) => {
            let members = right.args.iter().map(|member| compared(left, Cmp::Eq, member));
            Some(Expr::new(Head::Any, members.collect::<Option<Vec<_>>>()?))
        }
        (Cmp::Eq, Head::Tuple, _) if are_alike => Some(Expr::new(Head::All, pairs())),
        (Cmp::Ne, Head::Tuple, _) if are_alike => Some(Expr::new(Head::Any, pairs())),
        (Cmp::In, ..) | (_, Head::Tuple, _) | (_, _, Head::Tuple) => None,
        _ => Some(left.clone().compare(cmp, right.clone())),
    }
}

fn negated(formula: &Expr) -> Option<Expr> {
    let each = || formula.args.iter().map(negated).collect::<Option<Vec<_>>>();
    let is_plain = |side: &Expr| !matches!(side.head, Head::List | Head::Tuple | Head::Set);
    match &formula.head {
        Head::All => Some(Expr::new(Head::Any, each()?)),
        Head::Any => Some(Expr::new(Head::All, each()?)),
        Head::Chain(cmps) if cmps.len() == 1 && formula.args.iter().all(is_plain) => {
            Some(Expr::new(Head::Chain(vec![cmps[0].negated()?]), formula.args.clone()))
        }
        _ => negated(&apart(formula)?),
    }
}
