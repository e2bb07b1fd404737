//! What the sentences of a page say, as formulas about the parameters.

use twotone_call::{Signature, Site, Type, Value};

use super::arguments::lists_at;
use super::page::{Line, Page};
use super::spans::{spans, spelling};
use crate::caps::MAX_LINES;
use crate::formula::{Cmp, Expr, Head, Op};
use crate::page::Block;
use crate::phrases::{Sentence, sentences};

/// The names of subscripts, from the outermost.
pub(super) const INDICES: [&str; 4] = ["i", "j", "k", "l"];
/// Where a sentence of the story turns from what is given to what is asked.
const TURNS: [&str; 5] = ["return", "Return", "find ", "determine ", "주어질"];
/// Sentences of the story that are searched for what they say of the input.
const MAX_STORY_LINES: usize = 200;

/// A sentence of the limits, or a promise in the story.
pub(super) struct Limit {
    pub(super) shown: String,
    pub(super) facts: Vec<Expr>,
    /// Whether the facts are all that it says.
    pub(super) is_whole: bool,
}

pub(super) struct Facts {
    pub(super) limits: Vec<Limit>,
    /// What the story seems to say. Each counts if the samples keep it.
    pub(super) hints: Vec<Expr>,
}

/// A name for one position in the rows of a parameter, as `v` is in `edges[i] = [u, v]`.
struct Field {
    name: String,
    parameter: usize,
    place: Expr,
}

struct Reader<'a> {
    signature: &'a Signature,
    samples: &'a [Vec<Value>],
    fields: Vec<Field>,
}

impl Facts {
    pub(super) fn read(page: &Page, signature: &Signature, samples: &[Vec<Value>]) -> Self {
        let language = if page.site == Site::LeetCode { "en" } else { "ko" };
        let kind = |name| format!("{language}-{name}");
        let split =
            |line: &Line| sentences(&[Block::Prose { spans: spans(line, signature), depth: 0 }]);
        let story =
            Vec::from_iter(page.story.iter().take(MAX_STORY_LINES).map(|it| (it, split(it))));
        let listed = Vec::from_iter(page.limits.iter().take(MAX_LINES).map(|it| (it, split(it))));

        let mut reader = Reader { signature, samples, fields: Vec::new() };
        let mut hints = Vec::new();
        for sentence in listed.iter().chain(&story).flat_map(|it| &it.1) {
            hints.extend(reader.define_fields(sentence));
        }
        for (line, whole) in &story {
            hints.extend(whole.iter().flat_map(|it| it.find(&kind("size-hint"))));
            let end = TURNS.iter().filter_map(|it| line.text.find(it)).min();
            for given in split(&line.part(0..end.unwrap_or(line.text.len()))) {
                let subject =
                    Expr::new(Head::List, reader.mentioned(&given).map(|it| reader.name_of(it)));
                let is_given = end.is_some_and(|_| language == "ko") || given.has(&kind("given"));
                let found = given.find(&kind("hint")).into_iter().filter(|_| is_given);
                hints.extend(found.map(|it| it.substitute("it", &subject)));
            }
        }

        let promises = story.iter().filter(|it| it.1.iter().any(|it| it.has(&kind("guarantee"))));
        let limit = |(line, sentences): &(&Line, Vec<Sentence>)| {
            let meanings = Vec::from_iter(
                sentences.iter().map(|it| it.meaning_as(&kind("limit"), &kind("aside"))),
            );
            let facts = meanings.iter().flat_map(|it| &it.facts).flat_map(|it| reader.normal(it));
            let is_whole = meanings.iter().all(|it| it.is_whole)
                && !(page.is_plain && may_hold_a_power(line, page.site));
            Limit { shown: line.shown(), facts: facts.collect(), is_whole }
        };
        let mut limits = Vec::from_iter(listed.iter().chain(promises).map(limit));
        let unread =
            |line: &Line| Limit { shown: line.shown(), facts: Vec::new(), is_whole: false };
        limits.extend(page.limits.iter().skip(MAX_LINES).map(unread));
        Self { limits, hints: hints.iter().flat_map(|it| reader.normal(it)).collect() }
    }

    pub(super) fn stated(&self) -> impl Iterator<Item = &Expr> {
        self.limits.iter().flat_map(|it| &it.facts)
    }
}

/// Pasted from LeetCode, 10⁵ is `105` and 2³¹ is `231`.
fn may_hold_a_power(line: &Line, site: Site) -> bool {
    let is_flat = |digits: &str| matches!(digits.parse(), Ok(102..=109 | 231 | 232 | 1010..=1018));
    site == Site::LeetCode && line.text.split(|c: char| !c.is_ascii_digit()).any(is_flat)
}

impl Reader<'_> {
    fn parameter(&self, name: &str) -> Option<usize> {
        self.signature.parameters.iter().position(|it| spelling(&it.name) == name)
    }

    fn name_of(&self, parameter: usize) -> Expr {
        Expr::name(spelling(&self.signature.parameters[parameter].name))
    }

    fn mentioned(&self, sentence: &Sentence) -> impl Iterator<Item = usize> {
        let names =
            Vec::from_iter(sentence.formulas().flat_map(Expr::parts).filter_map(Expr::stem));
        let all = 0..self.signature.parameters.len();
        Vec::from_iter(
            all.filter(|&it| self.name_of(it).stem().is_some_and(|it| names.contains(&it))),
        )
        .into_iter()
    }

    /// Notes each row of names in the sentence, and returns the lengths that they give to rows.
    fn define_fields(&mut self, sentence: &Sentence) -> Vec<Expr> {
        let mut lengths = Vec::new();
        for formula in sentence.all_formulas() {
            let (owners, row) = match (&formula.head, &formula.args[..]) {
                (Head::Chain(cmps), [owner, row]) if *cmps == [Cmp::Eq] => {
                    // Authors write `query[i]` for `queries[i]`.
                    let named = owner.stem().and_then(|it| self.parameter(it));
                    (
                        Vec::from_iter(
                            named.map_or(0..self.signature.parameters.len(), |it| it..it + 1),
                        ),
                        row,
                    )
                }
                _ if self.signature.site == Site::LeetCode => continue,
                _ => (
                    self.mentioned(sentence).chain(0..self.signature.parameters.len()).collect(),
                    formula,
                ),
            };
            let names = row.args.iter().map(Expr::bare_name).collect::<Option<Vec<_>>>();
            let Some(names) = names.filter(|_| row.calls("interval") || row.head == Head::Tuple)
            else {
                continue;
            };
            let Some((owner, rows)) =
                owners.into_iter().find_map(|it| Some((it, self.rows_of(it, names.len())?)))
            else {
                continue;
            };
            for (position, name) in (0..).zip(&names) {
                let place = Expr::new(
                    rows.head.clone(),
                    rows.args.iter().cloned().chain([Expr::number(position)]),
                );
                self.fields.push(Field { name: (*name).into(), parameter: owner, place });
            }
            lengths.push(
                Expr::call("len", [rows]).compare(Cmp::Eq, Expr::number(names.len() as i128)),
            );
        }
        lengths
    }

    /// The innermost lists of a parameter, if all in the samples have this length.
    fn rows_of(&self, parameter: usize, length: usize) -> Option<Expr> {
        let level = self.signature.parameters[parameter].kind.innermost().1.checked_sub(1)?;
        let mut rows = self.samples.iter().flat_map(|it| lists_at(&it[parameter], level));
        let indices = INDICES.get(..level)?.iter().copied().map(Expr::name);
        rows.all(|it| it.len() == length).then(|| Expr::new(self.name_of(parameter).head, indices))
    }

    /// The fact with places for fields, once for each parameter whose fields it may be about.
    fn normal(&self, fact: &Expr) -> Vec<Expr> {
        let names = Vec::from_iter(fact.parts().filter_map(Expr::bare_name));
        let owners =
            |name: &&str| Vec::from_iter(self.fields_called(name).map(|it| Some(it.parameter)));
        let mut owners = names.iter().map(owners).max_by_key(Vec::len).unwrap_or_default();
        owners.dedup();
        owners.extend(owners.is_empty().then_some(None));
        let each = owners.into_iter().map(|owner| self.spelt_out(fact, owner));
        each.flat_map(|it| Vec::from_iter(it.flat(&Head::All).into_iter().cloned())).collect()
    }

    /// `u_i` may be written `u_j`, `ui` or `u` elsewhere.
    fn fields_called(&self, name: &str) -> impl Iterator<Item = &Field> {
        let stem = |name: &'_ str| {
            INDICES
                .iter()
                .find_map(|it| name.strip_suffix(&format!("'{it}")))
                .unwrap_or(name)
                .to_owned()
        };
        let is_exact = self.fields.iter().any(|it| it.name == name);
        let is_meant = move |it: &&Field| match is_exact {
            true => it.name == name,
            false => {
                stem(&it.name) == stem(name) || it.name.replace('\'', "") == name.replace('\'', "")
            }
        };
        self.fields.iter().filter(is_meant).filter(move |_| self.parameter(name).is_none())
    }

    /// Replaces fields, `each` and `every`, and applies a function of a list to each of its members.
    fn spelt_out(&self, term: &Expr, owner: Option<usize>) -> Expr {
        if let Some(name) = term.bare_name() {
            let field = self.fields_called(name).min_by_key(|it| Some(it.parameter) != owner);
            return field.map_or(term, |it| &it.place).clone();
        }
        let is_subscripted = term.stem().is_some();
        let args = term
            .args
            .iter()
            .map(|it| if is_subscripted { it.clone() } else { self.spelt_out(it, owner) });
        let term = Expr::new(term.head.clone(), args);
        match (term.as_call(), &term.head) {
            (Some(("every", [kind])), _) => {
                self.every(kind.as_text().or(kind.stem()).unwrap_or_default())
            }
            (Some((function @ ("each" | "len" | "size"), [subject])), _) => {
                let apply = |it: &Expr| match INDICES.get(it.args.len()) {
                    Some(index) if function == "each" && it.stem().is_some() => Expr::new(
                        it.head.clone(),
                        it.args.iter().cloned().chain([Expr::name(*index)]),
                    ),
                    _ if function == "size" && self.is_number(it) => it.clone(),
                    _ => Expr::call("len", [it.clone()]),
                };
                Expr::group(Head::List, subject.flat(&Head::List).into_iter().map(apply).collect())
            }
            (Some(("grid", [subject, size])), _) => Expr::new(
                Head::All,
                subject.flat(&Head::List).into_iter().map(|it| self.sized(it, size)),
            ),
            (Some(("even", [subject])), _) => self.of_one_length(subject),
            (Some(("oneof", [subject, value])), _) if subject.parts().any(|it| it.calls("len")) => {
                subject.clone().compare(Cmp::Eq, value.clone())
            }
            (_, Head::Chain(_)) if term.args.iter().any(|it| it.constant().is_some()) => {
                let side = |it: &Expr| {
                    if self.is_word(it) { Expr::call("len", [it.clone()]) } else { it.clone() }
                };
                Expr::new(term.head.clone(), term.args.iter().map(side))
            }
            (_, Head::List) => self.with_shared_ending(&term),
            _ => term,
        }
    }

    /// `m x n` gives two sizes, and `n` one.
    fn sized(&self, subject: &Expr, size: &Expr) -> Expr {
        let has = |list: Expr, size: &Expr| {
            self.spelt_out(&Expr::call("len", [list]), None).compare(Cmp::Eq, size.clone())
        };
        let rows = Expr::call("each", [subject.clone()]);
        match (&size.head, &size.args[..]) {
            (Head::Binary(Op::Mul), [height, width])
                if height.constant().is_some() == width.constant().is_some() =>
            {
                Expr::new(Head::All, [has(subject.clone(), height), has(rows, width)])
            }
            _ => has(subject.clone(), size),
        }
    }

    /// Several lists have the same length, or all the rows of one do.
    fn of_one_length(&self, subject: &Expr) -> Expr {
        let length =
            |it: &Expr| if it.calls("len") { it.clone() } else { Expr::call("len", [it.clone()]) };
        let members = subject.flat(&Head::List);
        let first = members.first().map_or(Expr::nothing(), |it| length(it));
        Expr::new(Head::All, members.iter().map(|it| length(it).compare(Cmp::Eq, first.clone())))
    }

    fn is_number(&self, place: &Expr) -> bool {
        let parameter = place.stem().and_then(|it| self.parameter(it));
        parameter.is_some_and(|it| {
            let (inner, depth) = self.signature.parameters[it].kind.innermost();
            matches!(inner, Type::Integer | Type::Decimal) && place.args.len() >= depth
        })
    }

    /// Whether it is a string that is no numeral, so that `1 ≤ s ≤ 100` can only mean its length.
    fn is_word(&self, place: &Expr) -> bool {
        let parameter = place.bare_name().and_then(|it| self.parameter(it));
        let mut seen = self.samples.iter().filter_map(|it| it[parameter?].as_str());
        seen.any(|it| it.contains(char::is_alphabetic))
    }

    /// In `a, b의 길이`, the length is that of both.
    fn with_shared_ending(&self, list: &Expr) -> Expr {
        let members = list.flat(&Head::List);
        let Some(last) = members.last().filter(|it| it.calls("len")) else { return list.clone() };
        let share = |member: &&Expr| match member.bare_name().and_then(|it| self.parameter(it)) {
            Some(_) if !self.is_number(member) => last
                .rewrite(&|it| it.stem().map(|_| Expr::new(member.head.clone(), it.args.clone()))),
            _ => (*member).clone(),
        };
        Expr::new(Head::List, members.iter().map(share))
    }

    fn every(&self, wanted: &str) -> Expr {
        let place = |(index, parameter): (usize, &twotone_call::Parameter)| {
            let (inner, depth) = parameter.kind.innermost();
            let levels = match wanted {
                "nodes" => matches!(inner, Type::Tree | Type::LinkedList).then_some(depth),
                "strings" => (*inner == Type::Text).then_some(depth),
                "grids" => (depth + usize::from(*inner == Type::Text) > 1).then_some(0),
                "numbers" => (parameter.kind == Type::Integer).then_some(0),
                _ => (depth > 0).then_some(0),
            };
            Some(Expr::new(
                self.name_of(index).head,
                INDICES.get(..levels?)?.iter().copied().map(Expr::name),
            ))
        };
        Expr::new(Head::List, self.signature.parameters.iter().enumerate().filter_map(place))
    }
}
