//! Finds the widest pattern of each string that the validator accepts.

use crate::domain::{Basis, Kind};
use crate::draft::Draft;
use crate::layout::{Column, ROOT, Role, VarId};
use crate::pattern::{Class, Pattern, family, quote};
use crate::prober::Prober;

/// A validator that accepts both of these does not check the characters of a string.
const UNLIKELY_CHARACTERS: [char; 2] = ['~', '`'];

/// Replaces each narrow pattern with the widest one whose inputs are as often valid.
pub(crate) fn generalize(draft: &mut Draft<'_>, prober: &mut Prober<'_>, columns: &[Column<'_>]) {
    for var in draft.vars() {
        if draft.domains[var].is_number() || matches!(draft.layout.vars[var].role, Role::Sized(_)) {
            continue;
        }
        let mut present = draft.like_examples();
        present.require_presence(var);
        let percent = prober.survey(&present).percent_valid();
        for pattern in Pattern::candidates(&columns[var].tokens).into_iter().skip(1).rev() {
            present.domains[var].kind = Kind::String(pattern);
            let wider = prober.survey(&present).percent_valid();
            if wider > 0 && (wider == 100 || percent < 100 && 10 * wider >= 9 * percent) {
                draft.domains[var].kind = present.domains[var].kind.clone();
                break;
            }
        }
    }
}

/// Adds to each class the characters that the examples lack and the validator accepts.
pub(crate) fn complete_classes(draft: &mut Draft<'_>, prober: &mut Prober<'_>) {
    for var in draft.vars() {
        let Kind::String(Pattern::Free { first, rest }) = draft.domains[var].kind.clone() else {
            continue;
        };
        let with = |first: &Option<Class>, rest: &Class| Pattern::Free {
            first: first.clone(),
            rest: rest.clone(),
        };
        let rest = completed(&rest, |c| {
            accepts_with(draft, prober, var, with(&first, &plus(&rest, c)), c)
        });
        let first = first.map(|first| {
            completed(&first, |c| {
                accepts_with(draft, prober, var, with(&Some([c].into()), &rest), c)
            })
        });
        draft.domains[var].kind = Kind::String(Pattern::Free { first, rest });
        if !draft.has_range(var) && !prober.is_stopped() {
            draft.domains[var].basis = [Basis::Confirmed; 2];
        }
    }
}

fn plus(class: &Class, c: char) -> Class {
    class.iter().copied().chain([c]).collect()
}

fn completed(class: &Class, mut accepts: impl FnMut(char) -> bool) -> Class {
    let is_unchecked = UNLIKELY_CHARACTERS.into_iter().all(&mut accepts);
    let is_of_same_family =
        |c: char| family(c).is_some_and(|family| class.range(family).next().is_some());
    let missing =
        ('!'..='~').filter(|&c| !class.contains(&c) && (!is_unchecked || is_of_same_family(c)));
    missing.filter(|&c| accepts(c)).chain(class.iter().copied()).collect()
}

/// Whether some input with `c` in a string of this pattern is valid.
fn accepts_with(
    draft: &Draft<'_>,
    prober: &mut Prober<'_>,
    var: VarId,
    pattern: Pattern,
    c: char,
) -> bool {
    let mut wider = draft.like_examples();
    wider.domains[var].kind = Kind::String(pattern);
    wider.require_presence(var);
    let Some(narrow) = draft.compile() else { return false };
    let mut texts = prober.sample(&wider, 4);
    texts.retain(|text| narrow.read(text).is_err());
    if texts.is_empty() {
        wider.require(ROOT, format!("count({} = {}) >= 1", draft.name(var), quote(&c.to_string())));
        texts = prober.sample(&wider, 4);
        texts.retain(|text| narrow.read(text).is_err());
    }
    texts.iter().take(prober.tries / 3).any(|text| prober.accepts(text))
}
