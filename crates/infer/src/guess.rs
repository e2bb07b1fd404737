//! Limits and rules for where no validator settles them.

use crate::domain::{Basis, End, Kind};
use crate::draft::{Draft, Effect};
use crate::layout::{Column, Role, VarId};
use crate::pattern::{Pattern, family};
use crate::prober::Prober;
use crate::rules::{breaking, relaxations};

/// The limits given to what a validator leaves unbounded.
const DEFAULT_SIZE: i128 = 1000;
const DEFAULT_VALUE: i128 = 10_i128.pow(9);
/// A rule is kept if the examples would all keep it by chance less often than this.
const CHANCE: f64 = 0.2;
const SAMPLE_INPUTS: usize = 48;

/// Chooses a bound that the validator does not have.
pub(crate) fn unbounded(draft: &mut Draft<'_>, var: VarId, end: End) {
    let modest = if draft.is_size(var) { DEFAULT_SIZE } else { DEFAULT_VALUE };
    choose(draft, var, end, modest);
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
        let (tokens, shown) = (&columns[var].tokens, draft.domains[var].shown);
        let is_sized = matches!(draft.layout.vars[var].role, Role::Sized(_));
        if let Kind::String(pattern) = &mut draft.domains[var].kind {
            let is_likely = |pattern: &Pattern| match pattern {
                Pattern::Words(words) => tokens.len() >= 3 * words.len(),
                Pattern::Templates(all) => {
                    tokens.len() >= 2 * all.len()
                        && tokens.iter().all(|it| {
                            it.contains(|c: char| c.is_ascii_digit())
                                && it.contains(|c| family(c).is_none())
                        })
                }
                Pattern::Free { first: Some(first), rest } => {
                    first.iter().all(char::is_ascii_uppercase)
                        && rest.iter().all(char::is_ascii_lowercase)
                }
                _ => true,
            };
            if !is_sized
                && let Some(likely) = Pattern::candidates(tokens).into_iter().find(is_likely)
            {
                *pattern = likely;
            }
            if let Pattern::Free { first, rest } = pattern {
                for class in first.iter_mut().chain([rest]).filter(|class| class.len() > 4) {
                    class.extend(class.clone().into_iter().filter_map(family).flatten());
                }
            }
        }
        // Many values that are all 0 or 1 will hardly be anything else.
        let is_flag = shown == [0, 1] && tokens.len() >= 8;
        let is_constant = shown[0] == shown[1] && tokens.len() >= 8;
        for end in [End::Low, End::High].into_iter().filter(|_| !is_constant) {
            choose(draft, var, end, if is_flag { 1 } else { 100 });
        }
    }
}

/// Keeps the rules that so many examples would hardly keep by chance.
pub(crate) fn rules(draft: &mut Draft<'_>, prober: &mut Prober<'_>, examples: usize) {
    let mut index = 0;
    while let Some(rule) = draft.rules.get(index) {
        let share_keeping = |relaxed: Draft<'_>| {
            let texts = prober.sample(&relaxed, SAMPLE_INPUTS);
            let (all, broken) = (texts.len(), breaking(&relaxed, rule, texts).len());
            (broken > 0).then(|| (all - broken) as f64 / all as f64)
        };
        let share = relaxations(draft, index).find_map(share_keeping);
        // Values that are all within an earlier number are more likely positions than not.
        let is_index = matches!(rule.claim().effect, Effect::Caps(var)
            if rule.claims.len() == 1 && draft.repeats_in(var, draft.layout.vars[rule.vars[0]].block));
        match share {
            Some(share) if is_index || share.powi(examples.min(1000) as i32) < CHANCE => index += 1,
            Some(_) if rule.claims.len() > 1 => _ = draft.rules[index].claims.remove(0),
            _ => _ = draft.rules.remove(index),
        }
    }
}
