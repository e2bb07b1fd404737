//! Values that must be among those of an earlier list, as a query that names a person must.

use crate::claims;
use crate::domain::Kind;
use crate::draft::{Claim, Draft, Effect, Rule};
use crate::layout::{Column, Role, VarId};
use crate::pattern::Pattern;

/// The rules that a variable is one of the values of a list or, if a string, else a position in it.
pub(crate) fn rules(draft: &Draft<'_>) -> Vec<Rule> {
    draft.vars().flat_map(|var| rules_on(draft, var)).collect()
}

fn rules_on(draft: &Draft<'_>, var: VarId) -> Vec<Rule> {
    let (layout, domain) = (draft.layout, &draft.domains[var]);
    let is_alike = |&list: &VarId| {
        let other = &draft.domains[list];
        layout.vars[list].role != Role::Passes
            && (other.is_number(), other.one()) == (domain.is_number(), domain.one())
    };
    let rule = |list: VarId| {
        let about = &layout.vars[list];
        let length = match about.role {
            Role::List(length) => Some(length),
            _ => layout.blocks[about.block].length(),
        };
        let length = length.filter(|_| !domain.is_number());
        let length = length.map(|length| draft.length_text(length, about.block));
        let positions =
            length.iter().flat_map(|n| [format!(" | 1..{n}"), format!(" | 0..{n} - 1")]);
        let claim = |numbers: String| Claim {
            text: format!("{} in {}{numbers}", draft.name(var), about.name),
            effect: Effect::Member { var, list, has_numbers: !numbers.is_empty() },
        };
        let claims = [String::new()].into_iter().chain(positions).map(claim).collect();
        Some(Rule::new(claims::spans(draft, list).next()?, &[var, list], claims))
    };
    (0..var).filter(is_alike).filter_map(rule).collect()
}

impl Draft<'_> {
    /// Whether a rule gives a variable the values of a list, so that it needs no domain of its own.
    pub(crate) fn is_member(&self, var: VarId) -> bool {
        self.effects().any(|effect| matches!(effect, Effect::Member { var: it, .. } if it == var))
    }

    /// Gives each such string a pattern that covers its list, to fall back on without the rule.
    pub(crate) fn cover_members(&mut self, columns: &[Column<'_>]) {
        for effect in Vec::from_iter(self.effects()) {
            if let Effect::Member { var, list, has_numbers } = effect
                && let Kind::String(pattern) = &self.domains[list].kind
                && let Some(column) = columns.get(var)
            {
                let mut rest = pattern.characters();
                let known = rest.len();
                rest.extend(column.tokens.iter().flat_map(|token| token.chars()));
                rest.extend(('0'..='9').filter(|_| has_numbers));
                let is_wider = has_numbers || rest.len() > known;
                self.domains[var].kind = Kind::String(match is_wider {
                    true => Pattern::Free { first: None, rest },
                    false => pattern.clone(),
                });
            }
        }
    }
}
