//! Keeps a draft to what is known to be fair, where the validator is not the problem's own.
//!
//! Someone who writes a validator from the statement makes up the limits that it does not give, and
//! can leave out a promise that it only implies. No judge's test has to go that far.

use std::collections::BTreeSet;

use crate::claims::{are_paired, plain, spans};
use crate::constants;
use crate::domain::{Basis, End, Kind};
use crate::draft::Draft;
use crate::guess::{UNBOUNDED_SIZE, UNBOUNDED_VALUE};
use crate::layout::{BlockId, Node, ROOT, Role, VarId};
use crate::pattern::Pattern;
use crate::rules::{retain_holding, short};

/// What testcase.ac's validators allow where the statement does not say how many cases there are.
const DEFAULT_CASES: i128 = 100_000;
/// How many cases are made up then, if each is a few values, and if each has a size of its own.
const FAIR_CASES: i128 = 100;
const FAIR_SIZED_CASES: i128 = 10;

/// A comment with one of these admits that the limit beside it is made up.
const ADMISSIONS: [&str; 13] = [
    "assum",
    "not specified",
    "unspecified",
    "no upper",
    "omits an upper",
    "no bound",
    "not bound",
    "no explicit",
    "no stated",
    "no written",
    "no statement",
    "practical",
    "default cap",
];

/// It takes so many examples to show that names are kept apart on purpose.
const MIN_EXAMPLES_OF_NAMES: usize = 10;
/// Shorter strings are codes, and may be too few to be distinct.
const MIN_NAME_LENGTH: i128 = 5;

/// Lowers each upper limit that the validator has made up, and marks it as a guess.
pub(crate) fn lower_made_up_limits(draft: &mut Draft<'_>, source: &str) {
    let admitted = admitted_numbers(source);
    let is_near = |a: i128, b: i128| a.abs_diff(b) <= 1;
    let limit = |var: VarId| draft.domains[var].bound(End::High);
    let is_admitted = |var| admitted.iter().any(|&it| is_near(it, limit(var)));
    let stated_sizes = draft.vars().filter(|&var| draft.is_size(var) && !is_admitted(var));
    let fair_size = stated_sizes.map(limit).fold(UNBOUNDED_SIZE, i128::max);

    let fair_limit = |var: VarId| {
        let basis = draft.domains[var].basis[End::High as usize];
        if counts_cases(draft, var, source) {
            let has_sizes = draft.vars().any(|it| it != var && draft.layout.is_size(it));
            // Probing may have stopped on its way to the default.
            let is_unreached = basis == Basis::Seen && limit(var) < DEFAULT_CASES;
            let is_default = is_near(limit(var), DEFAULT_CASES)
                || is_unreached && constants::numbers(source).contains(&DEFAULT_CASES);
            (is_default || is_admitted(var) || basis == Basis::Chosen).then_some(if has_sizes {
                FAIR_SIZED_CASES
            } else {
                FAIR_CASES
            })
        } else if draft.is_size(var) {
            is_admitted(var).then_some(fair_size)
        } else {
            (is_admitted(var) && draft.domains[var].is_whole()).then_some(UNBOUNDED_VALUE)
        }
    };
    let ranged = draft.vars().filter(|&var| draft.has_range(var));
    for (var, fair) in Vec::from_iter(ranged.filter_map(|var| Some((var, fair_limit(var)?)))) {
        let mut lowered = draft.clone();
        let domain = &mut lowered.domains[var];
        let fair = fair.max(domain.shown[End::High as usize]);
        if fair < domain.bound(End::High) {
            domain.range[End::High as usize] = fair;
            domain.basis[End::High as usize] = Basis::Chosen;
        }
        if lowered.compile().is_some() {
            *draft = lowered;
        }
    }
}

/// Whether the whole input is so many cases: up to an end, or as many as a first line says that the
/// validator calls a number of tests.
fn counts_cases(draft: &Draft<'_>, var: VarId, source: &str) -> bool {
    let counts = |block: BlockId| draft.layout.blocks[block].counts() == [var];
    match draft.layout.nodes[..] {
        [Node::Block(block, _)] => counts(block),
        [Node::Line(ref first), Node::Block(block, _)] if *first == [var] && counts(block) => {
            let name = crate::source::names(source).first().map(|it| it.to_lowercase());
            name.is_some_and(|it| {
                ["t", "tc"].contains(&&*it) || it.contains("test") || it.contains("case")
            })
        }
        _ => false,
    }
}

/// The numbers that the code has only in statements beside or below an admission.
fn admitted_numbers(source: &str) -> BTreeSet<i128> {
    let (mut admitted, mut stated, mut is_admitted) = (BTreeSet::new(), BTreeSet::new(), false);
    for line in source.lines() {
        let (code, comment) = line.split_once("//").unwrap_or((line, ""));
        let comment = comment.to_lowercase();
        is_admitted |= ADMISSIONS.iter().any(|it| comment.contains(it));
        if is_admitted { &mut admitted } else { &mut stated }.extend(constants::numbers(code));
        is_admitted &= !code.contains(';');
    }
    &admitted - &stated
}

/// Keeps the names in a list of records distinct, if all of many examples do. Statements take that
/// for granted, and solutions look a record up by its name.
pub(crate) fn keep_names_distinct(draft: &mut Draft<'_>, examples: &[&str]) {
    let is_name = |&var: &VarId| {
        let (about, domain) = (&draft.layout.vars[var], &draft.domains[var]);
        let is_field =
            |it| it != var && are_paired(draft, it, var) && draft.domains[it].is_number();
        matches!(domain.kind, Kind::String(Pattern::Free { .. }))
            && (about.role, &about.branch) == (Role::Single, &None)
            && about.block != ROOT
            && domain.bound(End::High) >= MIN_NAME_LENGTH
            && draft.vars().any(is_field)
    };
    let distinct = |var| {
        let block = spans(draft, var).next()?;
        Some(plain(block, &[var], [format!("distinct {}", draft.name(var))]))
    };
    let mut rules = Vec::from_iter(draft.vars().filter(is_name).filter_map(distinct));
    rules.retain(|rule| draft.rules.iter().all(|it| it.claim() != rule.claim()));
    if short(examples).len() >= MIN_EXAMPLES_OF_NAMES {
        retain_holding(&mut rules, draft, examples);
        draft.rules.extend(rules);
    }
}
