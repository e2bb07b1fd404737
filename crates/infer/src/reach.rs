//! One probe: is there a valid input in which some variables have given values?

use std::collections::BTreeSet;

use crate::domain::End;
use crate::draft::Draft;
use crate::layout::{ROOT, Role, VarId};
use crate::prober::Prober;
use twotone_format::Size;

/// How far a number is opened when the value sought is not enough, as for a square's cells.
const FAR_VALUE: i128 = 10_i128.pow(15);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Outcome {
    Accepted,
    Refused,
    /// The draft has no such input.
    Impossible,
}

/// Tries inputs with each `(var, value)`, and otherwise small. An accepted one widens `draft`.
///
/// The last pair is the one in question, and lies towards `end` of its range.
pub(crate) fn reach(
    draft: &mut Draft<'_>,
    prober: &mut Prober<'_>,
    pins: &[(VarId, i128)],
    end: End,
) -> Outcome {
    match valid_input(draft, prober, pins, end) {
        Ok(text) => {
            draft.cover(&draft.layout.scan([text.as_str()]).unwrap_or_default());
            Outcome::Accepted
        }
        Err(outcome) => outcome,
    }
}

/// The input that [`reach`] finds, or why there is none.
pub(crate) fn valid_input(
    draft: &Draft<'_>,
    prober: &mut Prober<'_>,
    pins: &[(VarId, i128)],
    end: End,
) -> Result<String, Outcome> {
    let &(var, value) = pins.last().ok_or(Outcome::Impossible)?;
    let has_passes = pins.iter().any(|pin| draft.layout.vars[pin.0].role == Role::Passes);
    for base in surroundings(draft, var, value, end) {
        let mut formats =
            Vec::from_iter(pinned(base, pins, has_passes).iter().filter_map(Draft::compile));
        let mut outcome = Outcome::Impossible;
        for attempt in 0..prober.tries {
            let Some(turn) = attempt.checked_rem(formats.len()) else { break };
            let format = &formats[turn];
            // No rule can demand a number of passes, but an input at the limits has them all.
            let Some(text) = prober.generate(format, |rng| match has_passes {
                true => format.generate(Size::Max, rng),
                false => format.generate_within(attempt % 4 * 15, rng),
            }) else {
                formats.remove(turn);
                continue;
            };
            let Some(columns) = draft.layout.scan([text.as_str()]) else { continue };
            let extent = draft.domains[var].extent(&columns[var]);
            if extent.is_some_and(|extent| extent.contains(&value)) {
                if prober.accepts(&text) {
                    return Ok(text);
                }
                outcome = Outcome::Refused;
            }
            if prober.is_heavy && 3 * (attempt + 1) >= prober.tries.min(9) {
                break;
            }
        }
        if outcome == Outcome::Refused {
            return Err(outcome);
        }
    }
    Err(Outcome::Impossible)
}

/// Drafts that leave the other variables ever more room, since rules may tie them to `var`.
fn surroundings<'a>(draft: &Draft<'a>, var: VarId, value: i128, end: End) -> Vec<Draft<'a>> {
    let is_tied = |&other: &VarId| {
        other != var
            && draft.is_open(other, end)
            && draft.domains[other].one() == draft.domains[var].one()
            && draft.rules.iter().any(|rule| rule.vars.contains(&other))
    };
    let tied = Vec::from_iter(draft.vars().filter(is_tied));
    let opened = |others: &[VarId], to: i128| {
        let mut opened = draft.clone();
        for &other in others {
            let floor = i128::from(!draft.domains[other].is_number());
            let to = if draft.is_size(other) { to.max(floor) } else { to };
            let [least, most] = draft.domains[other].range;
            opened.domains[other].range = [least.min(to), most.max(to)];
        }
        opened
    };
    let mut drafts = vec![draft.like_examples(), draft.clone()];
    if !tied.is_empty() {
        drafts.extend(tied.iter().map(|&other| opened(&[other], value)));
        drafts.extend([0, end.sign()].map(|further| opened(&tied, value + further)));
        if end == End::High {
            let values = Vec::from_iter(tied.iter().copied().filter(|&it| !draft.is_size(it)));
            drafts.extend([opened(&tied, 2 * value + 1), opened(&values, FAR_VALUE)]);
        }
    }
    // With two sizes at their limits, a format may be too large to compile.
    drafts.push(draft.small());
    let mut seen = BTreeSet::new();
    drafts.retain(|draft| {
        let ranges = Vec::from_iter(draft.domains.iter().map(|domain| domain.range));
        seen.insert(ranges)
    });
    drafts
}

/// The draft with every value of each variable pinned, and if there are several, with just one.
fn pinned<'a>(mut base: Draft<'a>, pins: &[(VarId, i128)], has_passes: bool) -> Vec<Draft<'a>> {
    let Some((&(var, value), others)) = pins.split_last() else { return Vec::new() };
    for size in Vec::from_iter(base.vars().filter(|&it| has_passes && base.is_size(it))) {
        let [least, most] = base.domains[size].range;
        base.domains[size].confine([least, most.min(least + 2)]);
    }
    for &(other, value) in others {
        base.domains[other].confine([value; 2]);
    }
    base.require_presence(var);
    let mut all = base.clone();
    all.domains[var].confine([value; 2]);
    if base.is_size(var) || !base.repeats_in(var, ROOT) {
        return vec![all];
    }
    let [least, most] = base.domains[var].range;
    base.domains[var].confine([least.min(value), most.max(value)]);
    let value = base.domains[var].value_text(value);
    base.require(ROOT, format!("count({} = {value}) >= 1", base.name(var)));
    vec![all, base]
}
