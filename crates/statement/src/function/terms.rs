//! Writes a comparison about the parameters as comparisons about the format's variables.

use twotone_call::Type;

use super::arguments::{Argument, Arguments, Form, safe_name};
use super::facts::INDICES;
use crate::caps::MAX_RULES;
use crate::formula::{Cmp, Expr, Head};

/// A parameter with its subscripts.
#[derive(Clone, Copy)]
pub(super) struct Place<'a> {
    pub(super) index: usize,
    pub(super) argument: &'a Argument,
    pub(super) subscripts: &'a [Expr],
}

impl<'a> Place<'a> {
    pub(super) fn of(term: &'a Expr, arguments: &'a Arguments) -> Option<Self> {
        let index = arguments.find(term.stem()?)?;
        Some(Self { index, argument: &arguments.0[index], subscripts: &term.args })
    }

    /// Where the subscript stands that selects a position of a row.
    fn row_level(self) -> Option<usize> {
        (self.argument.form == Form::Row).then(|| self.argument.sizes.len() - 1)
    }

    pub(super) fn position(self) -> Option<usize> {
        self.subscripts.get(self.row_level()?)?.constant()?.try_into().ok()
    }

    pub(super) fn variables(self) -> Vec<String> {
        let all = self.argument.variables().into_iter().enumerate();
        all.filter(|it| self.position().is_none_or(|own| own == it.0)).map(|it| it.1).collect()
    }

    /// The subscripts that its variables take.
    fn indices(self) -> Vec<&'a Expr> {
        let all = self.subscripts.iter().enumerate();
        all.filter(|it| Some(it.0) != self.row_level()).map(|it| it.1).collect()
    }

    /// Whether it stands for every element alike, as `grid[i][j]` does.
    pub(super) fn is_general(self) -> bool {
        let indices = self.indices();
        let is_new =
            |(at, it): (usize, &&Expr)| it.bare_name().is_some() && !indices[..at].contains(it);
        indices.iter().enumerate().all(is_new)
    }
}

struct Writer<'a> {
    arguments: &'a Arguments,
    /// Whether the positions matter, as in `a[i] < a[i + 1]`.
    keeps_subscripts: bool,
}

/// One chain for each member of each list in it. Those that say nothing are left out.
pub(super) fn chains(chain: &Expr, arguments: &Arguments) -> Option<Vec<Expr>> {
    let Head::Chain(cmps) = &chain.head else { return None };
    let writer = Writer { arguments, keeps_subscripts: positions_matter(chain, arguments) };
    let mut chains = vec![Expr::new(Head::Chain(Vec::new()), [])];
    for (side, cmp) in
        chain.args.iter().zip([None].into_iter().chain(cmps.iter().copied().map(Some)))
    {
        let terms = side.flat(&Head::List).into_iter().map(|it| writer.terms(it));
        let terms = terms.collect::<Option<Vec<_>>>()?.concat();
        (!terms.is_empty() && chains.len() * terms.len() <= MAX_RULES).then_some(())?;
        chains = chains
            .iter()
            .flat_map(|it| terms.iter().map(move |term| extended(it, cmp, term)))
            .collect();
    }
    chains.retain(|it| it.args.len() > 1 && it.parts().any(|part| part.stem().is_some()));
    Some(chains)
}

fn extended(chain: &Expr, cmp: Option<Cmp>, term: &Expr) -> Expr {
    let mut chain = chain.clone();
    if let Head::Chain(cmps) = &mut chain.head
        && !(cmp == Some(Cmp::Eq) && chain.args.last() == Some(term))
    {
        cmps.extend(cmp);
        chain.args.push(term.clone());
    }
    chain
}

fn positions_matter(chain: &Expr, arguments: &Arguments) -> bool {
    let (mut pending, mut places) = (vec![chain], Vec::<Place<'_>>::new());
    while let Some(term) = pending.pop() {
        match Place::of(term, arguments) {
            Some(place) => places.push(place),
            None if matches!(term.bare_name(), Some("i" | "j")) => return true,
            None if term.calls("len") => {}
            None => pending.extend(&term.args),
        }
    }
    let is_a_letter = |it: &Place<'_>| {
        it.argument.item == Type::Text && it.subscripts.len() > it.argument.sizes.len()
    };
    let clashes =
        |a: &Place<'_>| places.iter().any(|b| a.index == b.index && a.indices() != b.indices());
    places.iter().any(|it| !it.is_general() || is_a_letter(it) || clashes(it))
}

impl Writer<'_> {
    fn terms(&self, term: &Expr) -> Option<Vec<Expr>> {
        if let Some(place) = Place::of(term, self.arguments) {
            return self.values(place);
        }
        let one = |it: &Expr| self.terms(it).filter(|all| all.len() == 1)?.pop();
        Some(vec![match (&term.head, term.as_call()) {
            (_, Some(("len", [place]))) => return Self::lengths(Place::of(place, self.arguments)?),
            (_, Some(("count", [test]))) => {
                let variable = Place::of(test.args.first()?, self.arguments)?.variables().pop()?;
                let wanted =
                    test.args.get(1).filter(|_| test.head == Head::Chain(vec![Cmp::Eq]))?;
                Expr::call("count", [Expr::name(variable).compare(Cmp::Eq, one(wanted)?)])
            }
            (_, Some(("floor", [inner]))) => one(inner)?,
            (_, Some(("bars", [inner]))) => Expr::call("abs", [one(inner)?]),
            (_, Some(("min" | "max" | "abs" | "gcd" | "sum", _))) => term.try_map(one)?,
            (Head::Binary(_) | Head::Minus | Head::Set, _) => term.try_map(one)?,
            (Head::Number(_) | Head::Text(_), _) => term.clone(),
            // A format counts positions from 1.
            _ if matches!(term.bare_name()?, "i" | "j") => term.shifted(-1),
            _ => Expr::name(
                Some(safe_name(term.bare_name()?))
                    .filter(|it| self.arguments.head().contains(&&**it))?,
            ),
        }])
    }

    fn values(&self, place: Place<'_>) -> Option<Vec<Expr>> {
        let subscript = |it: &&Expr| match it.split_constant() {
            (None, position) => Some(Expr::number(position + 1)),
            (Some(index), _) if index.bare_name().is_some_and(|it| INDICES[..2].contains(&it)) => {
                Some((*it).clone())
            }
            _ => Some(self.terms(it)?.pop()?.shifted(1)),
        };
        let subscripts = match self.keeps_subscripts {
            true => place.indices().iter().map(subscript).collect::<Option<Vec<_>>>()?,
            false => Vec::new(),
        };
        // A format takes too few subscripts for the innermost ones.
        let levels = place.argument.sizes.len() - usize::from(place.row_level().is_some());
        (subscripts.is_empty() || subscripts.len() >= levels).then_some(())?;
        Some(
            place
                .variables()
                .into_iter()
                .map(|it| Expr::new(Head::Name(it), subscripts.clone()))
                .collect(),
        )
    }

    fn lengths(place: Place<'_>) -> Option<Vec<Expr>> {
        let (argument, level) = (place.argument, place.subscripts.len());
        if let Some(size) = argument.size(level) {
            return Some(vec![size.term()]);
        }
        let lengths = place.variables().into_iter().map(|it| Expr::call("len", [Expr::name(it)]));
        (argument.item == Type::Text && level == argument.sizes.len()).then(|| lengths.collect())
    }
}
