//! A refused value need not be a limit. It may be a gap, as 0 is in a range of either sign, or as
//! the odd numbers are among the even ones.

use std::collections::BTreeSet;

use crate::domain::End;
use crate::draft::Draft;
use crate::examples::Discovery;
use crate::layout::{Role, VarId};
use crate::prober::Prober;
use crate::reach::{Outcome, valid_input};

/// Beyond a larger size, probes are slow, and the examples have likely reached the real limit.
const MAX_SIZE: i128 = 1000;
/// How many of the source's constants past a bound are tried, as members of a set.
const MAX_CONSTANTS: usize = 3;

/// Valid inputs with a value beyond one that the validator refuses. The lower limits of `draft`
/// have been found, and the upper ones have not.
pub(crate) fn beyond_limits(draft: &Draft<'_>, prober: &mut Prober<'_>) -> Vec<Discovery> {
    let is_ranged = |&var: &VarId| {
        draft.domains[var].is_whole()
            && draft.has_range(var)
            && draft.layout.vars[var].role != Role::Passes
    };
    let mut found = Vec::new();
    for var in draft.vars().filter(is_ranged) {
        for end in [End::Low, End::High] {
            let values = values_beyond(draft, prober, var, end);
            let mut with = |value| valid_input(draft, prober, &[(var, value)], end).ok();
            let beyond = Vec::from_iter(values.into_iter().filter_map(&mut with));
            if !beyond.is_empty() {
                // This shows where the gap ends.
                found.extend(with(draft.domains[var].bound(end)));
                found.extend(beyond);
            }
        }
    }
    found.into_iter().map(Discovery::from).collect()
}

fn values_beyond(
    draft: &Draft<'_>,
    prober: &mut Prober<'_>,
    var: VarId,
    end: End,
) -> BTreeSet<i128> {
    let (domain, is_size, sign) = (&draft.domains[var], draft.is_size(var), end.sign());
    let bound = domain.bound(end);
    let mut values = BTreeSet::new();
    if !is_size && bound * sign < 0 {
        values.extend([0, sign, -bound]);
    }
    // A range that cannot leave the examples by one step is suspect.
    let is_stuck = bound == domain.shown[end as usize]
        && bound > 1
        && (!is_size || bound <= MAX_SIZE)
        && valid_input(draft, prober, &[(var, bound + sign)], end) == Err(Outcome::Refused);
    if is_stuck {
        let constants = &prober.constants;
        values.extend([bound + 2 * sign, if end == End::High { 2 * bound } else { bound / 2 }]);
        match end {
            End::High => values.extend(constants.range(bound + 1..).take(MAX_CONSTANTS)),
            End::Low => values.extend(constants.range(..bound).rev().take(MAX_CONSTANTS)),
        }
    }
    values.retain(|value| {
        (value - bound) * sign > 1 && (!is_size || (1..=2 * MAX_SIZE).contains(value))
    });
    values
}
