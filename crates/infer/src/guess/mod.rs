//! Limits and rules for where no validator settles them.
//!
//! A guess that is too narrow hides faults, and one that is too wide makes inputs that no right
//! program has to handle. So ranges go well past the examples, and a rule is kept only if statements
//! often have it and the examples would hardly keep it by chance.

mod rules;

pub(crate) use rules::likely_rules;

use crate::domain::{Basis, End, Kind};
use crate::draft::Draft;
use crate::layout::{Column, Node, Role, VarId};
use crate::pattern::{Class, Pattern, family};

/// The limits given to what a validator leaves unbounded.
pub(crate) const UNBOUNDED_SIZE: i128 = 1000;
pub(crate) const UNBOUNDED_VALUE: i128 = 10_i128.pow(9);
/// With no validator, an upper limit is at least this.
const MIN_GUESSED_LIMIT: i128 = 100;
/// A few values, letters or words are all there are once each has occurred so often, on average.
const TELLING_REPEATS: usize = 3;
/// An alphabet, or a range of flags or kinds, has at most so many members.
const MAX_KINDS: usize = 4;

/// Chooses a bound that the validator does not have.
pub(crate) fn unbounded(draft: &mut Draft<'_>, var: VarId, end: End) {
    let limit = if draft.is_size(var) { UNBOUNDED_SIZE } else { UNBOUNDED_VALUE };
    choose(draft, var, end, limit);
}

fn choose(draft: &mut Draft<'_>, var: VarId, end: End, at_least: i128) {
    let domain = &mut draft.domains[var];
    let round_up = |value: i128| {
        let mut powers = (0..=37).map(|zeros| 10_i128.pow(zeros));
        powers
            .find(|&power| power >= value.max(at_least.saturating_mul(domain.one())))
            .unwrap_or(value)
    };
    let [least, most] = domain.shown;
    domain.range[end as usize] = match end {
        End::Low if least < 0 => -round_up(-least),
        End::Low => least.min(domain.one()),
        End::High => round_up(most),
    };
    domain.basis[end as usize] = Basis::Chosen;
}

/// Rounds every range outwards, and widens each pattern unless the examples speak for it.
pub(crate) fn domains(draft: &mut Draft<'_>, columns: &[Column<'_>]) {
    for var in draft.vars() {
        let is_sized = matches!(draft.layout.vars[var].role, Role::Sized(_));
        if let Kind::String(pattern) = &mut draft.domains[var].kind {
            widen_pattern(pattern, &columns[var].tokens, is_sized);
        }
        if !stays_as_shown(draft, var, &columns[var]) {
            choose(draft, var, End::Low, MIN_GUESSED_LIMIT);
            choose(draft, var, End::High, MIN_GUESSED_LIMIT);
        }
    }
}

/// Whether the range in the examples is likely the whole range, or the only safe one.
fn stays_as_shown(draft: &Draft<'_>, var: VarId, column: &Column<'_>) -> bool {
    let (domain, seen) = (&draft.domains[var], column.tokens.len());
    let [least, most] = domain.shown;
    if draft.is_size(var) {
        return least == most && seen >= TELLING_REPEATS;
    } else if !domain.is_whole() {
        return false;
    }
    // A lone 1 on the first line may count tests, and then no other value fits this layout.
    let nodes = &draft.layout.nodes;
    let may_count_tests =
        domain.shown == [1, 1] && nodes.len() > 1 && nodes[0] == Node::Line(vec![var]);
    let kinds = most.abs_diff(least).saturating_add(1);
    let is_kind = (-1..=1).contains(&least)
        && kinds <= MAX_KINDS as u128
        && seen >= TELLING_REPEATS * (kinds as usize).max(2);
    may_count_tests || is_kind
}

fn widen_pattern(pattern: &mut Pattern, tokens: &[&str], is_sized: bool) {
    let is_likely = |pattern: &Pattern| match pattern {
        Pattern::Words(words) => tokens.len() >= TELLING_REPEATS * words.len(),
        Pattern::Templates(all) => {
            let has_digits_and_signs = |token: &&str| {
                token.contains(|c: char| c.is_ascii_digit())
                    && token.contains(|c| family(c).is_none())
            };
            tokens.len() >= 2 * all.len() && tokens.iter().all(has_digits_and_signs)
        }
        Pattern::Free { first: Some(first), rest } => {
            first.iter().all(char::is_ascii_uppercase) && rest.iter().all(char::is_ascii_lowercase)
        }
        _ => true,
    };
    if !is_sized && let Some(likely) = Pattern::candidates(tokens).into_iter().find(is_likely) {
        *pattern = likely;
    }
    let is_whole_family = |class: &&mut Class| class.len() > MAX_KINDS;
    for class in pattern.classes_mut().into_iter().filter(is_whole_family) {
        // A grid's few letters stand among signs, and each has a meaning.
        if !is_sized || class.iter().all(|&c| family(c).is_some()) {
            class.extend(class.clone().into_iter().filter_map(family).flatten());
        }
    }
}
