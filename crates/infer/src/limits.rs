//! Finds the two limits of each variable by probing ever further out.

use std::collections::BTreeSet;

use crate::domain::{Basis, Domain, End, Kind};
use crate::draft::{Draft, Effect};
use crate::layout::{Role, VarId};
use crate::pattern::Pattern;
use crate::prober::Prober;
use crate::reach::{Outcome, reach};
use crate::{Depth, guess};

/// A validator that accepts a value this far out does not bound it.
const FURTHEST_VALUE: i128 = 10_i128.pow(30);
/// The same for a size, unless the source has a larger number that could be one.
const FURTHEST_SIZE: i128 = 1_000_001;
const MAX_SIZE: i128 = 15_000_000;
/// Probes spent on a limit that is no round number, where each is light or heavy.
const LIGHT_STEPS: usize = 130;
const HEAVY_STEPS: usize = 5;

/// Widens `end` of every range as far as the validator allows, cheap probes first.
pub(crate) fn widen_all(draft: &mut Draft<'_>, prober: &mut Prober<'_>, end: End) {
    let mut vars = Vec::from_iter(draft.vars().filter(|&var| draft.is_open(var, end)));
    vars.sort_by_key(|&var| {
        // A value that another caps can only be large once the other is.
        let is_capped = draft
            .rules
            .iter()
            .any(|it| it.is_confirmed() && it.claim().effect == Effect::Caps(var));
        // Distinct strings can only be many once they can be long.
        let is_count = draft.is_size(var) && draft.domains[var].is_number();
        (is_capped && end == End::High, draft.is_size(var), is_count && end == End::High)
    });
    for var in vars {
        if end == End::High || draft.layout.vars[var].role != Role::Passes {
            widen(draft, prober, var, end);
        }
    }
}

fn widen(draft: &mut Draft<'_>, prober: &mut Prober<'_>, var: VarId, end: End) {
    let outcome = search(draft, prober, var, end);
    if prober.is_stopped() || prober.depth == Depth::Shrinking && outcome == Some(Outcome::Accepted)
    {
        return;
    }
    let domain = &draft.domains[var];
    let (bound, shown) = (domain.bound(end).abs(), domain.shown[end as usize].abs());
    // The limit of a 64-bit type is what a validator has when the statement gives none.
    let is_type_limit = bound >= i64::MAX.into() && shown < 1 << 40 && !is_in_source(prober, bound);
    if outcome == Some(Outcome::Accepted) || is_type_limit && domain.is_whole() {
        if !(outcome == Some(Outcome::Accepted) && end == End::High && lengthen(draft, prober, var))
        {
            guess::unbounded(draft, var, end);
        }
        return;
    }
    // Where inputs are also refused for unknown reasons, a refusal may not be about this value.
    // Nor may it at an odd place that the source does not name, where a sum may have overflowed.
    let is_expected = prober.constants.is_empty() || is_round(bound);
    let is_sure = prober.tries <= 5 && is_expected
        || bound <= 1
        || is_in_source(prober, bound / domain.one());
    draft.domains[var].basis[end as usize] = match outcome {
        Some(Outcome::Refused) if is_sure => Basis::Confirmed,
        Some(Outcome::Impossible) if is_held_by_rules(draft, var, end) => Basis::Implied,
        _ => Basis::Seen,
    };
    if draft.compile().is_none() {
        draft.domains[var].basis[end as usize] = Basis::Seen;
    }
}

/// Opens again each lower limit that is unusual, and that the source does not name. Returns whether
/// there was one.
pub(crate) fn doubt_lower_limits(draft: &mut Draft<'_>, prober: &Prober<'_>) -> bool {
    let is_odd = |domain: &&mut Domain| {
        let least = domain.bound(End::Low);
        domain.is_whole() && least > 2 && !prober.constants.contains(&least)
    };
    let mut was_any = false;
    for domain in draft.domains.iter_mut().filter(is_odd) {
        domain.basis[End::Low as usize] = Basis::Seen;
        was_any = true;
    }
    was_any
}

/// Marks as a guess each number that has only one value. It more likely counts something that the
/// layout has missed.
pub(crate) fn doubt_single_values(draft: &mut Draft<'_>) {
    let is_single = |domain: &&mut Domain| domain.is_whole() && domain.range[0] == domain.range[1];
    for domain in draft.domains.iter_mut().filter(is_single) {
        domain.basis[End::High as usize] = Basis::Chosen;
    }
}

/// Whether it is within one of a power of two, or of a number with two significant digits.
fn is_round(number: i128) -> bool {
    let is_exactly =
        |it: i128| it.count_ones() == 1 || it.to_string().trim_end_matches('0').len() <= 2;
    (number - 1..=number + 1).any(is_exactly)
}

/// Whether rules are what keeps the generator from a value further out, and not its own caps.
fn is_held_by_rules(draft: &Draft<'_>, var: VarId, end: End) -> bool {
    end == End::Low
        || draft.effects().any(|effect| effect == Effect::Caps(var))
        || implied_bound(draft, var, end).is_some_and(|bound| bound < FURTHEST_VALUE)
}

fn is_in_source(prober: &Prober<'_>, number: i128) -> bool {
    prober.constants.range(number - 1..=number + 1).next().is_some()
}

/// Moves a bound out, and returns what came of the value just past it, if that was tried.
fn search(draft: &mut Draft<'_>, prober: &mut Prober<'_>, var: VarId, end: End) -> Option<Outcome> {
    let sign = end.sign();
    let spacing = |effect| {
        if let Effect::Spaces(it, step) = effect { (it == var).then_some(step) } else { None }
    };
    let step = draft.effects().find_map(spacing).unwrap_or(1);
    // From here on, values are multiplied by `sign`.
    let known = |draft: &Draft<'_>| sign * draft.domains[var].bound(end);
    let snap = |value: i128, known: i128| value - (value - known).rem_euclid(step);
    let mut failure = None;
    // Most lower limits are 0 or 1, and one probe saves those on the way down.
    let one = snap(-draft.domains[var].one(), known(draft));
    if end == End::Low && one > known(draft) {
        reach(draft, prober, &[(var, -one)], end);
    }
    for landmark in landmarks(draft, prober, var, end) {
        let value = snap(landmark, known(draft));
        if value > known(draft) {
            let outcome = reach(draft, prober, &[(var, sign * value)], end);
            if outcome != Outcome::Accepted {
                failure = Some((value, outcome));
                break;
            }
        }
    }
    let Some((mut failed, mut outcome)) = failure else {
        let is_least = end == End::Low && draft.is_size(var);
        return Some(if is_least { Outcome::Impossible } else { Outcome::Accepted });
    };
    if outcome == Outcome::Impossible && !is_held_by_rules(draft, var, end) {
        return None;
    }
    let mut heavy_steps = 0;
    for turn in 0..LIGHT_STEPS {
        let good = known(draft);
        if failed - good <= step {
            return Some(outcome);
        }
        let value = match turn {
            1 => failed - step,
            _ if turn == 0 || turn % 2 == 1 && good % 10 == 0 => good + step,
            _ => snap(roundest_between(good, failed), good).max(good + step),
        };
        match reach(draft, prober, &[(var, sign * value)], end) {
            Outcome::Accepted => {}
            other => (failed, outcome) = (value, other),
        }
        heavy_steps += usize::from(prober.is_heavy);
        if heavy_steps > HEAVY_STEPS || prober.is_stopped() {
            break;
        }
    }
    None
}

/// The values at which a limit is likely, and those just past them, multiplied by the sign of `end`.
fn landmarks(draft: &Draft<'_>, prober: &Prober<'_>, var: VarId, end: End) -> BTreeSet<i128> {
    let (domain, is_size) = (&draft.domains[var], draft.is_size(var));
    let furthest = match (is_size, end) {
        (false, _) if prober.depth == Depth::Shrinking => 0,
        (false, _) => FURTHEST_VALUE,
        (true, End::Low) => -i128::from(!domain.is_number()),
        (true, End::High) => {
            let constant = prober.constants.range(..=MAX_SIZE).next_back();
            constant.map_or(FURTHEST_SIZE, |constant| (constant + 1).max(FURTHEST_SIZE / 10 + 1))
        }
    };
    let types = [31, 32, 63].map(|bits| (1 << bits) - 1);
    let constants =
        prober.constants.iter().chain(&types).filter_map(|it| it.checked_mul(domain.one()));
    let constants = constants.chain(implied_bound(draft, var, end)).chain([0]);
    let edges = constants.flat_map(|it| [it, it + 1, -it, 1 - it]);
    let powers = (0..=30).map(|zeros| 10_i128.pow(zeros)).flat_map(|power| [power, -power]);
    edges.chain(powers).filter(|&value| value < furthest).chain([furthest]).collect()
}

/// How far the rules let a variable go.
fn implied_bound(draft: &Draft<'_>, var: VarId, end: End) -> Option<i128> {
    let mut opened = draft.clone();
    opened.domains[var].range[1] = FURTHEST_VALUE;
    let is_capped = end == End::High && draft.domains[var].is_whole();
    Some(*opened.compile().filter(|_| is_capped)?.bounds(draft.name(var))?.end())
}

/// The number with most zeros at its end, in the middle half between two others.
fn roundest_between(low: i128, high: i128) -> i128 {
    let (middle, slack) = (low.midpoint(high), (high - low) / 4);
    let rounded = (0..=36)
        .rev()
        .map(|zeros| 10_i128.pow(zeros))
        .map(|unit| (middle + unit / 2).div_euclid(unit) * unit);
    rounded.into_iter().find(|value| (value - middle).abs() <= slack).unwrap_or(middle)
}

/// Turns a number that has no limit into a string of digits, if the source limits their count.
fn lengthen(draft: &mut Draft<'_>, prober: &mut Prober<'_>, var: VarId) -> bool {
    let Domain { range: [least @ 0..=9, _], basis, .. } = draft.domains[var] else { return false };
    if draft.is_size(var) || !draft.domains[var].is_whole() {
        return false;
    }
    let mut long = draft.clone();
    let kind = Kind::String(Pattern::Digits { has_zero: least == 0 });
    long.domains[var] = Domain { kind, range: [1, 31], shown: [1, 31], basis };
    long.rules.retain(|rule| !rule.vars.contains(&var));
    let is_limited = search(&mut long, prober, var, End::High) == Some(Outcome::Refused)
        && is_in_source(prober, long.domains[var].range[1]);
    if is_limited {
        long.domains[var].basis[End::High as usize] = Basis::Confirmed;
        *draft = long;
    }
    is_limited
}
