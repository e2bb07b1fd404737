//! Finds the widest pattern of each string that the validator accepts.

use crate::domain::{Basis, Kind};
use crate::draft::Draft;
use crate::layout::{Column, ROOT, Role, VarId};
use crate::pattern::{Class, Pattern, family, quote};
use crate::prober::Prober;
use crate::source;

/// A validator that accepts both of these does not check the characters of a string.
const UNLIKELY_CHARACTERS: [char; 2] = ['~', '`'];

/// Replaces each narrow pattern with the widest one whose inputs are as often valid.
pub(crate) fn generalize(draft: &mut Draft<'_>, prober: &mut Prober<'_>, columns: &[Column<'_>]) {
    for var in with_own_values(draft) {
        if draft.domains[var].is_number() || matches!(draft.layout.vars[var].role, Role::Sized(_)) {
            continue;
        }
        let mut present = draft.like_examples();
        present.require_presence(var);
        let percent = prober.survey(&present).percent_valid();
        for pattern in Pattern::candidates(&columns[var].tokens).into_iter().skip(1).rev() {
            present.domains[var].kind = Kind::String(pattern);
            let survey = prober.survey(&present);
            let (wider, is_new) = (survey.percent_valid(), !draft.reads(&survey.valid));
            if is_new && (wider == 100 || percent < 100 && 10 * wider >= 9 * percent) {
                draft.domains[var].kind = present.domains[var].kind.clone();
                break;
            }
        }
    }
}

/// Adds to each class the characters that the examples lack and the validator accepts.
pub(crate) fn complete_classes(draft: &mut Draft<'_>, prober: &mut Prober<'_>) {
    for var in with_own_values(draft) {
        let Kind::String(mut pattern) = draft.domains[var].kind.clone() else { continue };
        let classes = pattern.classes_mut().len();
        for index in 0..classes {
            let with = |class: Class| {
                let mut pattern = pattern.clone();
                *pattern.classes_mut()[index] = class;
                pattern
            };
            let class = pattern.clone().classes_mut()[index].clone();
            // Only the first class may occur often enough for a new character to stand among the old.
            let probed = |c| if index == 0 { plus(&class, c) } else { [c].into() };
            let wider = completed(&class, |c| {
                accepts_with(draft, prober, var, with(probed(c)), &c.to_string())
            });
            pattern = with(wider);
        }
        draft.domains[var].kind = Kind::String(pattern);
        if classes > 0 && !draft.has_range(var) && !prober.is_stopped() {
            draft.domains[var].basis = [Basis::Confirmed; 2];
        }
    }
}

/// Adds to each set of words those that the validator's source has beside them, if they are valid.
pub(crate) fn complete_words(draft: &mut Draft<'_>, prober: &mut Prober<'_>) {
    for var in with_own_values(draft) {
        let Kind::String(Pattern::Words(known)) = &draft.domains[var].kind else { continue };
        let mut words = known.clone();
        for word in source::words_beside(prober.source, &known.iter().map(String::as_str).collect())
        {
            let mut patterns = [&[], &known[..]]
                .into_iter()
                .map(|others| Pattern::Words([others, &[word.to_owned()]].concat()));
            if patterns.any(|pattern| accepts_with(draft, prober, var, pattern, word)) {
                words.push(word.to_owned());
            }
        }
        draft.domains[var].kind = Kind::String(Pattern::Words(words));
    }
}

fn with_own_values(draft: &Draft<'_>) -> Vec<VarId> {
    draft.vars().filter(|&var| !draft.is_member(var)).collect()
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

/// Whether some input is valid that has `new`, a character or a word of this wider pattern.
fn accepts_with(
    draft: &Draft<'_>,
    prober: &mut Prober<'_>,
    var: VarId,
    pattern: Pattern,
    new: &str,
) -> bool {
    let mut wider = draft.like_examples();
    wider.domains[var].kind = Kind::String(pattern);
    wider.require_presence(var);
    let Some(narrow) = draft.compile() else { return false };
    let mut texts = prober.sample(&wider, 4);
    texts.retain(|text| narrow.read(text).is_err());
    if texts.is_empty() {
        wider.require(ROOT, format!("count({} = {}) >= 1", draft.name(var), quote(new)));
        texts = prober.sample(&wider, 4);
        texts.retain(|text| narrow.read(text).is_err());
    }
    texts.iter().take(prober.tries / 3).any(|text| prober.accepts(text))
}
