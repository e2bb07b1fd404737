//! Alphabets, words and lengths, which together make the pattern of a string.

use std::collections::BTreeSet;

use super::clauses::Clause;
use super::terms::Terms;
use super::{Reader, Rule};
use crate::formula::{Cmp, Expr, Head};
use crate::layout::{VarId, literal};

impl Reader<'_> {
    /// The string that a subject is all of.
    pub(super) fn string(&self, subject: &Expr) -> Option<VarId> {
        self.span_of(subject)?;
        self.variable_id(subject).filter(|&id| self.layout.variables[id].is_string)
    }

    pub(super) fn alphabet(&self, subject: &Expr, letters: &[Expr]) -> Option<Vec<Rule>> {
        Some(vec![Rule::Alphabet(self.string(subject)?, characters(letters)?)])
    }

    /// `c ∈ {"o", "x"}`, `S = "Yes" or S = "No"`, or `0 ≤ c ≤ 1` for the characters of a string.
    pub(super) fn as_choice_of_text(&self, fact: &Expr) -> Option<Vec<Rule>> {
        let (subject, members) = match (&fact.head, &fact.args[..]) {
            (Head::Chain(cmps), [subject, set]) if *cmps == [Cmp::In] => {
                (subject, set.args.clone())
            }
            (Head::Chain(cmps), [first, subject, last]) if *cmps == [Cmp::Le; 2] => {
                (subject, vec![Expr::call("span", [first.clone(), last.clone()])])
            }
            (Head::Any, [first, ..]) => {
                let member = |it: &Expr| match it.links()?.next()? {
                    (left, Cmp::Eq, right) if Some(left) == first.args.first() => {
                        Some(right.clone())
                    }
                    _ => None,
                };
                (
                    first.args.first()?,
                    fact.flat(&Head::Any).into_iter().map(member).collect::<Option<_>>()?,
                )
            }
            _ => return None,
        };
        self.each(self.members(subject), |subject| {
            let id = self.string(&subject)?;
            let variable = &self.layout.variables[id];
            Some(match characters(&members) {
                Some(letters) if variable.is_joined || self.is_character(variable, &subject) => {
                    vec![Rule::Alphabet(id, letters)]
                }
                Some(letters) => vec![Rule::Alphabet(id, letters), Rule::Length(id, "1".into())],
                None => vec![Rule::Words(id, members.iter().map(text).collect::<Option<_>>()?)],
            })
        })
    }

    /// `|S| = N`, where `N` comes before `S`.
    pub(super) fn as_length(&self, clause: &Clause) -> Option<Vec<Rule>> {
        let [chain] = &clause[..] else { return None };
        let (left, Cmp::Eq, right) = chain.links()?.next().filter(|_| chain.args.len() == 2)?
        else {
            return None;
        };
        let (Some(("len" | "bars", [string])), size) = (left.as_call(), right) else { return None };
        let id = self.string(string).filter(|&id| !self.layout.variables[id].is_joined)?;
        let is_earlier = |part: &Expr| self.variable_id(part).is_none_or(|other| other < id);
        let size = self.layout.size(size, self.branch).filter(|_| size.parts().all(is_earlier))?;
        Some(vec![Rule::Length(id, size.to_string())])
    }

    /// `prime(x)` or `balanced S`.
    pub(super) fn property(&self, property: &str, subject: &Expr) -> Option<Vec<Rule>> {
        let mut terms = Terms::new(*self, std::slice::from_ref(subject))?;
        let name = terms.term(subject)?;
        let text =
            if property == "prime" { format!("prime({name})") } else { format!("balanced {name}") };
        Some(vec![Rule::Line(terms.block(), text)])
    }
}

/// In pasted text, a letter that stands for itself looks like a name.
fn text(member: &Expr) -> Option<String> {
    literal(member).or(member.bare_name().filter(|name| name.len() == 1).map(String::from))
}

fn characters(members: &[Expr]) -> Option<BTreeSet<char>> {
    let one = |member: &Expr| text(member)?.parse::<char>().ok().filter(char::is_ascii_graphic);
    let members = Vec::from_iter(members.iter().flat_map(|it| it.flat(&Head::List)));
    let mut all = BTreeSet::new();
    for (at, member) in members.iter().enumerate() {
        let (first, last) = match member.as_call() {
            Some(("span", [first, last])) => (first, last),
            _ if member.head == Head::Dots => (members[at.checked_sub(1)?], *members.get(at + 1)?),
            _ => (*member, *member),
        };
        all.extend(one(first)?..=one(last)?);
    }
    (!all.is_empty()).then_some(all)
}
