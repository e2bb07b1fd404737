//! Reads `A_1, A_2, ..., A_N` as one list.
//!
//! The result is `list(1, N, A_#0)`: the first index, the last, and what repeats. A name that
//! starts with `#` stands for the index. Lines of a layout fold in the same way.

use super::{Cmp, Expr, Head, Op};

/// Replaces each dots, and the items that they continue, with one call of `function`.
pub(crate) fn fold(mut items: Vec<Expr>, function: &str) -> Option<Vec<Expr>> {
    // Inner dots fold first, since those around them do not yet stand between like items.
    while items.iter().any(|item| item.head == Head::Dots) {
        let mut dots = (0..items.len()).filter(|&at| items[at].head == Head::Dots);
        let (start, end, args) =
            dots.find_map(|at| (1..=at).find_map(|width| run(&items, at, width)))?;
        items.splice(start..end, [Expr::call(function, args)]);
    }
    Some(items)
}

/// The run of groups of `width` items that the dots at `at` continue: where it starts and ends,
/// and its first index, last index and group.
fn run(items: &[Expr], at: usize, width: usize) -> Option<(usize, usize, Vec<Expr>)> {
    let (before, after) = (&items[at - width..at], items.get(at + 1..=at + width)?);
    let inner = after.iter().flat_map(Expr::parts).filter_map(Expr::stem);
    let depth = inner
        .filter_map(|name| name.strip_prefix('#')?.parse().ok())
        .max()
        .map_or(0, |it: usize| it + 1);
    let (index, mut ends) = (format!("#{depth}"), None);
    let group = before.iter().zip(after).map(|(a, b)| generalise(a, b, &index, &mut ends));
    let group: Vec<_> = group.collect::<Option<_>>()?;
    let (mut first, mut last) = ends?;
    let is_group = |start: usize, value: &Expr| {
        let wanted = group.iter().map(|item| item.substitute(&index, value));
        items.get(start..start + width).is_some_and(|found| wanted.eq(found.iter().cloned()))
    };
    let (mut start, mut end) = (at - width, at + 1 + width);
    while start >= width && is_group(start - width, &first.shifted(-1)) {
        (start, first) = (start - width, first.shifted(-1));
    }
    while is_group(end, &last.shifted(1)) {
        (end, last) = (end + width, last.shifted(1));
    }
    Some((start, end, [first, last].into_iter().chain(group).collect()))
}

/// What `a` and `b` share, with `index` where they differ. They must differ alike everywhere.
fn generalise(a: &Expr, b: &Expr, index: &str, ends: &mut Option<(Expr, Expr)>) -> Option<Expr> {
    if a.head == b.head && a.args.len() == b.args.len() && a.head != Head::Dots {
        let mut others = b.args.iter();
        return a.try_map(|part| generalise(part, others.next()?, index, ends));
    }
    let pair = (a.clone(), b.clone());
    let is_index = a.constant().is_some() && b.head != Head::Dots && !b.calls("line");
    (is_index && *ends.get_or_insert(pair.clone()) == pair).then(|| Expr::name(index))
}

/// Folds the dots in lists, sums and chains. A chain with dots gives `ordered(list, "<")`.
pub(crate) fn fold_limits(formula: &Expr) -> Option<Expr> {
    let has_dots = |parts: &[&Expr]| parts.iter().any(|part| part.head == Head::Dots);
    let added = formula.flat(&Head::Binary(Op::Add));
    if added.len() > 1 && has_dots(&added) {
        let terms = fold(added.into_iter().cloned().collect(), "list")?.into_iter();
        let terms = terms.map(|it| if it.calls("list") { Expr::call("sum", [it]) } else { it });
        return terms.reduce(|left, right| left.join(Op::Add, right));
    }
    let parts = match formula.head {
        Head::List => formula.flat(&Head::List),
        _ => formula.args.iter().collect(),
    };
    let folded: Vec<_> = parts.iter().map(|part| fold_limits(part)).collect::<Option<_>>()?;
    match &formula.head {
        // Dots between letters are read with the alphabet.
        _ if !has_dots(&parts) || parts[0].as_text().is_some() => {
            Some(Expr::new(formula.head.clone(), folded))
        }
        Head::List | Head::Tuple => Some(Expr::group(Head::List, fold(folded, "list")?)),
        Head::Set => Some(Expr::new(Head::Set, fold(folded, "list")?)),
        Head::Chain(cmps) => fold_chain(folded, cmps),
        _ => None,
    }
}

/// `0 ≤ A_1 < ... < A_N = 9` bounds every element, and fixes the last.
fn fold_chain(sides: Vec<Expr>, cmps: &[Cmp]) -> Option<Expr> {
    let (count, at) = (sides.len(), sides.iter().position(|side| side.head == Head::Dots)?);
    let (start, end, args) = run(&sides, at.max(1), 1)?;
    let order = cmps[start];
    let direction =
        order.direction().filter(|_| cmps[start..end - 1].iter().all(|&cmp| cmp == order))?;
    let list = Expr::call("list", args);
    let sign = Expr::text(["<", "<=", "", "", ">=", ">"][order as usize]);
    let mut facts = vec![Expr::call("ordered", [list.clone(), sign])];
    let mut outer = Vec::from_iter(cmps[..start].iter().chain(&cmps[end - 1..]).copied());
    for (link, at) in
        [(start.checked_sub(1), start.wrapping_sub(1)), ((end < count).then_some(start), end - 1)]
    {
        match link {
            Some(link) if outer[link] == Cmp::Eq => {
                facts.push(sides[at].clone().compare(Cmp::Eq, sides[at + 1].clone()));
                outer[link] = direction;
            }
            Some(link) if outer[link].direction() != Some(direction) => return None,
            _ => {}
        }
    }
    if !outer.is_empty() {
        let sides =
            sides[..start].iter().cloned().chain([list]).chain(sides[end..].iter().cloned());
        facts.insert(0, Expr::new(Head::Chain(outer), sides));
    }
    Some(Expr::new(Head::All, facts))
}

#[cfg(test)]
mod tests {
    use super::super::{parse, parse_row};
    use super::*;

    #[test]
    fn dots_continue_groups_and_chains() {
        let row = fold(parse_row("K x_0 y_0 x_1 y_1 ... x_{K-1} y_{K-1} z").unwrap(), "list");
        assert_eq!(
            Expr::new(Head::List, row.unwrap()).to_string(),
            "K, list(0, K - 1, x[#0], y[#0]), z"
        );
        let chain = fold_limits(&parse("0 = A_1 < A_2 < ... < A_N ≤ 9").unwrap()).unwrap();
        assert_eq!(
            chain.to_string(),
            "0 <= list(1, N, A[#0]) <= 9; ordered(list(1, N, A[#0]), \"<\"); 0 = A[1]"
        );
        assert_eq!(fold(parse_row("A_1 ... B_N").unwrap(), "list"), None);
    }
}
