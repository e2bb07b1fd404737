//! The rules that are worth checking against the examples.
//!
//! Some make no sense for a given layout. The compiler refuses those, and so they never hold.

use std::collections::BTreeSet;

use crate::domain::Kind;
use crate::draft::{Claim, Draft, Effect, Rule};
use crate::layout::{BlockId, Column, ROOT, Role, VarId};
use crate::pattern::{Pattern, quote};

/// Values are counted one by one only where there are so few different ones.
const MAX_COUNTED: usize = 8;
const GRAPHS: [&str; 10] = [
    "tree, directed",
    "tree",
    "connected, simple, dag",
    "connected, simple",
    "acyclic",
    "simple, dag",
    "simple",
    "dag",
    "connected",
    "simple, directed",
];

/// Rules that many statements have.
pub(crate) fn common(draft: &Draft<'_>) -> Vec<Rule> {
    let mut rules = Vec::new();
    for (u, v) in draft.vars().zip(draft.vars().skip(1)).filter(|&(u, v)| are_paired(draft, u, v)) {
        for block in spans(draft, u) {
            rules.extend(
                sizes_seen_by(draft, u).flat_map(|n| graphs(draft, block, [u, v], n, &GRAPHS)),
            );
            rules.push(plain(
                block,
                &[u, v],
                [format!("distinct {}, {}", draft.name(u), draft.name(v))],
            ));
        }
    }
    for b in draft.vars() {
        rules.extend((0..b).filter(|&a| are_comparable(draft, a, b)).map(|a| order(draft, a, b)));
    }
    for var in draft.vars().filter(|&var| draft.layout.vars[var].role != Role::Passes) {
        let name = draft.name(var);
        for block in spans(draft, var) {
            rules.push(plain(block, &[var], [format!("distinct {name}")]));
            rules.push(plain(block, &[var], [format!("sorted {name}"), format!("sorted -{name}")]));
        }
        if matches!(draft.layout.vars[var].role, Role::Sized(_)) {
            rules.extend(value_counts(draft, var));
        }
    }
    for (block, keyword) in draft.layout.keywords() {
        let block = draft.layout.blocks[block].parent.unwrap_or(ROOT);
        rules.push(compare(block, &[], &format!("count({})", quote(keyword)), &[(">=", "1")]));
    }
    rules
}

/// Rules that hold by chance more often than by design. They are a last resort.
pub(crate) fn rare(draft: &Draft<'_>, columns: &[Column<'_>]) -> Vec<Rule> {
    let mut rules = Vec::new();
    for var in draft.vars().filter(|&var| draft.layout.vars[var].role != Role::Passes) {
        if draft.is_member(var) {
            continue;
        }
        if draft.domains[var].is_whole() {
            rules.extend(arithmetic(draft, var, &columns[var]));
            rules.extend(formulas(draft, var));
        } else {
            rules.push(plain(ROOT, &[var], [format!("balanced {}", draft.name(var))]));
        }
        if !matches!(draft.layout.vars[var].role, Role::Sized(_)) {
            rules.extend(value_counts(draft, var));
        }
        rules.extend(positions(draft, var));
    }
    rules
}

pub(crate) fn plain(
    block: BlockId,
    vars: &[VarId],
    texts: impl IntoIterator<Item = String>,
) -> Rule {
    Rule::new(block, vars, texts.into_iter().map(Claim::new).collect())
}

fn comparison(left: &str, sign: &str, right: &str) -> Claim {
    Claim::new(format!("{left} {sign} {right}"))
}

pub(crate) fn cap(draft: &Draft<'_>, var: VarId, sign: &str, right: &str) -> Claim {
    Claim { effect: Effect::Caps(var), ..comparison(&draft.measure(var), sign, right) }
}

fn compare(block: BlockId, vars: &[VarId], left: &str, rights: &[(&str, &str)]) -> Rule {
    Rule::new(
        block,
        vars,
        rights.iter().map(|(sign, right)| comparison(left, sign, right)).collect(),
    )
}

/// The two innermost blocks in one pass of which a variable has several values.
pub(crate) fn spans(draft: &Draft<'_>, var: VarId) -> impl Iterator<Item = BlockId> {
    let blocks = draft.layout.outwards(draft.layout.vars[var].block);
    blocks.filter(move |&block| draft.repeats_in(var, block)).take(2)
}

/// The whole numbers that have one value wherever `var` has any.
pub(crate) fn scalars_seen_by(draft: &Draft<'_>, var: VarId) -> impl Iterator<Item = VarId> {
    let is_seen = move |&other: &VarId| other != var && draft.layout.sees(var, other);
    draft.vars().filter(is_seen).filter(|&other| draft.domains[other].is_whole())
}

/// Of those, the ones that come first and hold for all values of `var`.
fn sizes_seen_by(draft: &Draft<'_>, var: VarId) -> impl Iterator<Item = VarId> {
    let is_outer = move |&other: &VarId| draft.repeats_in(var, draft.layout.vars[other].block);
    scalars_seen_by(draft, var).filter(move |&other| other < var).filter(is_outer)
}

pub(crate) fn are_paired(draft: &Draft<'_>, a: VarId, b: VarId) -> bool {
    let (a, b) = (&draft.layout.vars[a], &draft.layout.vars[b]);
    (a.block, a.role, &a.branch) == (b.block, b.role, &b.branch)
}

fn are_comparable(draft: &Draft<'_>, a: VarId, b: VarId) -> bool {
    let is_measured = |var| draft.has_range(var) && draft.layout.vars[var].role != Role::Passes;
    is_measured(a)
        && is_measured(b)
        && draft.domains[a].one() == draft.domains[b].one()
        && (are_paired(draft, a, b) || draft.layout.sees(a, b) || draft.layout.sees(b, a))
}

fn order(draft: &Draft<'_>, a: VarId, b: VarId) -> Rule {
    let (left, right) = (draft.measure(a), draft.measure(b));
    let mut claims = vec![Claim { effect: Effect::Caps(b), ..comparison(&right, "=", &left) }];
    for sign in ["<", "<="] {
        claims.extend([cap(draft, a, sign, &right), cap(draft, b, sign, &left)]);
    }
    claims.push(comparison(draft.name(a), "!=", draft.name(b)));
    Rule::new(ROOT, &[a, b], claims)
}

/// The rule that edges make the first of these `kinds` of graph, or else the next.
pub(crate) fn graphs(
    draft: &Draft<'_>,
    block: BlockId,
    [u, v]: [VarId; 2],
    n: VarId,
    kinds: &[&str],
) -> Option<Rule> {
    let least = draft.domains[u].shown[0].min(draft.domains[v].shown[0]);
    let vertices = match least {
        0 => format!("0..{} - 1", draft.name(n)),
        1.. => format!("1..{}", draft.name(n)),
        _ => return None,
    };
    let claim = |kinds| Claim {
        effect: Effect::Graph { ends: [u, v], vertices: n },
        ..Claim::new(format!("graph {} {} on {vertices}: {kinds}", draft.name(u), draft.name(v)))
    };
    let counts = draft.layout.blocks[draft.layout.vars[u].block].counts();
    let vars = [&[u, v, n][..], &counts].concat();
    (!kinds.is_empty()).then(|| Rule::new(block, &vars, kinds.iter().map(claim).collect()))
}

/// The few values that a variable takes, as the language writes them.
fn few_values(draft: &Draft<'_>, var: VarId) -> Vec<String> {
    let domain = &draft.domains[var];
    let values: Vec<_> = match &domain.kind {
        Kind::Number { places: 0 } => (domain.shown[0]..=domain.shown[1])
            .take(MAX_COUNTED + 1)
            .map(|it| it.to_string())
            .collect(),
        Kind::String(Pattern::Free { rest, .. }) => {
            rest.iter().map(|c| quote(&c.to_string())).collect()
        }
        Kind::String(Pattern::Words(words)) => words.iter().map(|word| quote(word)).collect(),
        _ => Vec::new(),
    };
    if values.len() > MAX_COUNTED { Vec::new() } else { values }
}

fn value_counts(draft: &Draft<'_>, var: VarId) -> Vec<Rule> {
    let about = &draft.layout.vars[var];
    // The rows of a grid are counted together, and the strings of different tests apart.
    let is_own_test = about.length().is_some_and(|length| {
        length.numbers().iter().any(|&size| draft.layout.vars[size].block == about.block)
    });
    let outer = draft.layout.blocks[about.block].parent.filter(|_| !is_own_test);
    let block = outer.unwrap_or(about.block);
    if draft.domains[var].is_number() && !draft.repeats_in(var, block) {
        return Vec::new();
    }
    let counts = [("=", "1"), ("=", "2"), (">=", "3"), (">=", "2"), (">=", "1"), ("<=", "1")];
    let count = |value| compare(block, &[], &format!("count({} = {value})", about.name), &counts);
    few_values(draft, var).into_iter().map(count).collect()
}

fn arithmetic(draft: &Draft<'_>, var: VarId, column: &Column<'_>) -> Vec<Rule> {
    let (name, [least, most]) = (draft.name(var), draft.domains[var].shown);
    let multiple = |(step, rest): (i128, i128)| Claim {
        effect: Effect::Spaces(var, step),
        ..comparison(&format!("{name} % {step}"), "=", &rest.to_string())
    };
    let steps = [(100, 0), (10, 0), (5, 0), (4, 0), (3, 0), (2, 0), (2, 1)];
    let mut rules = vec![Rule::new(ROOT, &[var], steps.map(multiple).into())];
    let values = BTreeSet::from_iter(column.tokens.iter().filter_map(|it| it.parse::<i128>().ok()));
    rules.extend(gap_near_zero(name, &values).map(|claims| plain(ROOT, &[var], claims)));
    // Many values with a gap or two are more likely a range that the examples have not filled.
    let has_gaps =
        (values.len() as i128) <= (most - least).min(4.max(most.saturating_sub(least) / 2));
    // A set would stop the range from widening, where a multiple says the same and does not.
    let is_all_multiples = |&(step, rest): &(i128, i128)| {
        least.rem_euclid(step) == rest
            && values.iter().copied().eq((least..=most).step_by(step as usize))
    };
    if has_gaps
        && !(values.len() > 3 && steps.iter().any(is_all_multiples))
        && values.len() <= 16
        && column.tokens.len() >= 3 * values.len()
    {
        let values = Vec::from_iter(values.iter().map(i128::to_string));
        rules.push(plain(ROOT, &[var], [format!("{name} in {{{}}}", values.join(", "))]));
    }
    if values.len() > 2 {
        rules.push(plain(ROOT, &[var], [format!("prime({name})")]));
    }
    if var > 0 && are_paired(draft, var - 1, var) {
        rules.push(plain(
            ROOT,
            &[var - 1, var],
            [format!("gcd({}, {name}) = 1", draft.name(var - 1))],
        ));
    }
    rules
}

/// Claims that no value lies between the least positive one and the one before it, or at least
/// that none is 0.
fn gap_near_zero(name: &str, values: &BTreeSet<i128>) -> Option<Vec<String>> {
    let around = values.range(..=0).next_back().zip(values.range(1..).next());
    let wide = around.filter(|&(below, above)| *above > 1 || *below < -1);
    let wide = wide.map(|(below, above)| format!("{name} <= {below} or {name} >= {above}"));
    let claims = Vec::from_iter(
        wide.into_iter().chain((!values.contains(&0)).then(|| format!("{name} != 0"))),
    );
    (!claims.is_empty()).then_some(claims)
}

/// Bounds that are formulas in other numbers.
fn formulas(draft: &Draft<'_>, var: VarId) -> Vec<Rule> {
    let name = draft.name(var);
    let mut rules = Vec::new();
    let others = Vec::from_iter(scalars_seen_by(draft, var).take(6));
    for (index, &a) in others.iter().enumerate() {
        let n = draft.name(a);
        let bounds =
            ["# / 2", "# + 1", "2 * #", "# * (# - 1) / 2", "# * (# + 1) / 2", "# * #", "2^#"];
        let claims = bounds.map(|bound| cap(draft, var, "<=", &bound.replace('#', n)));
        rules.push(Rule::new(ROOT, &[var, a], claims.into()));
        for &b in &others[..index] {
            let m = draft.name(b);
            let (sum, product) = (format!("{m} + {n}"), format!("{m} * {n}"));
            let bounds =
                [("=", &sum), ("<", &sum), ("<=", &sum), ("<", &product), ("<=", &product)];
            let claims = bounds.map(|(sign, bound)| cap(draft, var, sign, bound));
            rules.push(Rule::new(ROOT, &[var, a, b], claims.into()));
            rules.push(compare(ROOT, &[var, a, b], &sum, &[("<", name), ("<=", name)]));
        }
    }
    if let Some(block) = spans(draft, var).next() {
        let total = format!("sum({name})");
        for other in scalars_seen_by(draft, var)
            .filter(|&it| draft.repeats_in(var, draft.layout.vars[it].block))
        {
            let n = draft.name(other);
            rules.push(compare(block, &[var, other], &total, &[("=", n), ("<=", n), (">=", n)]));
        }
        if draft.domains[var].shown[0] <= 0 {
            rules.push(compare(block, &[var], &total, &[("=", "0"), (">=", "1")]));
        }
    }
    rules
}

/// Rules about where a value stands in a list, a matrix or a grid.
fn positions(draft: &Draft<'_>, var: VarId) -> Vec<Rule> {
    let (about, name) = (&draft.layout.vars[var], draft.name(var));
    let Some(block) = spans(draft, var).last().or(about.length().map(|_| about.block)) else {
        return Vec::new();
    };
    let mut rules = Vec::new();
    let mut cells = vec![format!("{name}[1]")];
    let rows = draft.layout.blocks[about.block].length().filter(|_| about.block != ROOT);
    if let Some((rows, columns)) = rows.zip(about.length()) {
        let [rows, columns] = [rows, columns].map(|length| draft.length_text(length, about.block));
        cells = ["[i][i]", "[1][1]", &format!("[{rows}][{columns}]")]
            .map(|at| format!("{name}{at}"))
            .into();
        rules.push(plain(block, &[var], [format!("{name}[i][j] = {name}[j][i]")]));
        rules.push(plain(block, &[var], [format!("{name}[i][j] >= 1 or i = j")]));
    }
    let mut values = few_values(draft, var);
    if draft.domains[var].is_whole() {
        values = ["-1", "0", "1"].map(str::to_owned).into();
        let signs = [("=", "i"), ("=", "i - 1"), ("<", "i"), ("<=", "i"), ("!=", "i")];
        let claim = |(sign, bound)| Claim {
            effect: if sign == "!=" { Effect::None } else { Effect::Caps(var) },
            ..comparison(&format!("{name}[i]"), sign, bound)
        };
        rules.push(Rule::new(block, &[var], signs.map(claim).into()));
        if var > 0 && are_paired(draft, var - 1, var) {
            let next = format!("{}[i + 1]", draft.name(var - 1));
            rules.push(compare(
                block,
                &[var - 1, var],
                &format!("{name}[i]"),
                &[("<", &next), ("<=", &next)],
            ));
        }
    }
    let values = Vec::from_iter(values.iter().map(|value| ("=", value.as_str())));
    rules.extend(cells.iter().map(|cell| compare(block, &[var], cell, &values)));
    rules
}
