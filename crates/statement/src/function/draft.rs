//! Puts the arguments and their rules together as a format that accepts every sample.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use twotone_call::{Signature, Type, Value};
use twotone_format::Format;
use twotone_text::{Error, message, quote};

use super::arguments::{Argument, Arguments, Form, Size, lists_at, values_at};
use super::facts::Facts;
use super::notation::{Json, hide_spaces, lines_of};
use super::page::Page;
use super::rules::Rule;
use super::sizes;
use crate::draft::class;
use crate::formula::{Expr, Head};

/// A number or a string's length that the statement does not bound stays below this, or below its
/// samples.
const GUESSED_LIMIT: i64 = 100;
/// The same for a list's length. It is low, since the problem may be one for brute force.
const GUESSED_LENGTH: i64 = 8;
/// Each is tried on the samples, which compiles a description.
const MAX_HINTS: usize = 40;

pub(super) struct Reading {
    pub(super) format: Option<(String, Format)>,
    pub(super) unread: Vec<String>,
    pub(super) result_limit: Option<u64>,
}

pub(super) struct Draft<'a> {
    pub(super) arguments: Arguments,
    pub(super) is_directed: bool,
    samples: &'a [Vec<Value>],
    /// The samples in the layout.
    texts: Vec<String>,
    /// Each rule, with the line that it came from.
    rules: Vec<(Rule, &'a str)>,
    unread: Vec<String>,
}

pub(super) fn read(page: &Page, signature: &Signature, samples: &[Vec<Value>]) -> Reading {
    let (facts, prose) = (Facts::read(page, signature, samples), page.prose());
    let mut arguments = Arguments::new(signature, samples);
    if prose.contains("binary search tree") || prose.contains("bst") {
        arguments.0.iter_mut().filter(|it| it.is_tree()).for_each(|it| it.form = Form::SearchTree);
    }
    sizes::settle(&mut arguments, &facts, samples);
    let texts = samples.iter().flat_map(|it| lines_of(&arguments, it)).collect();
    let is_directed = prose.contains(" directed") || prose.contains("단방향");
    let mut draft =
        Draft { arguments, is_directed, samples, texts, rules: Vec::new(), unread: Vec::new() };

    // A graph's rule needs those that bound its vertices.
    for of_graphs in [false, true] {
        for limit in &facts.limits {
            let own = limit.facts.iter().filter(|it| it.calls("graph") == of_graphs);
            let misses = own.filter(|fact| !draft.add(fact, &limit.shown)).count();
            if misses > 0 || !limit.is_whole {
                draft.leave_unread(&limit.shown);
            }
        }
    }
    for hint in facts.hints.iter().filter(|it| it.as_call().is_some()).take(MAX_HINTS) {
        let subjects = hint.args.first().into_iter().flat_map(|it| it.flat(&Head::List));
        for subject in subjects {
            draft.add(
                &Expr::new(
                    hint.head.clone(),
                    [subject].into_iter().chain(&hint.args[1..]).cloned(),
                ),
                "",
            );
        }
    }
    draft.suspect_order(page);
    let format = draft.compile().map(|(description, format)| {
        let notation = Json { signature: signature.clone(), arguments: draft.arguments.clone() };
        (description, format.with_notation(Arc::new(notation)))
    });
    if format.is_none() {
        draft.leave_unread(&message!(
            "(no format fits the arguments in the examples)",
            "(예제의 인자에 맞는 입력 형식을 만들지 못했습니다)"
        ));
    }
    let limits = facts
        .stated()
        .filter(|it| it.calls("fits"))
        .filter_map(|it| it.args.first()?.evaluate(&|_| None));
    Reading {
        format,
        unread: draft.unread,
        result_limit: limits.min().and_then(|it| it.try_into().ok()),
    }
}

/// The length of the longest list or string in a value.
fn longest_in(value: &Value) -> i64 {
    match value {
        Value::Array(items) => items.iter().map(longest_in).fold(items.len() as i64, i64::max),
        other => other.as_str().map_or(0, |text| text.len() as i64),
    }
}

fn mentions(rule: &str, name: &str) -> bool {
    rule.split(|c: char| !c.is_alphanumeric() && c != '\'').any(|word| word == name)
}

impl<'a> Draft<'a> {
    fn leave_unread(&mut self, line: &str) {
        if !line.is_empty() && !self.unread.iter().any(|known| known == line) {
            self.unread.push(line.into());
        }
    }

    /// Adds a fact's rules, if the samples keep them. If they break one, the line was misread.
    fn add(&mut self, fact: &Expr, line: &'a str) -> bool {
        let rules = self.rules_for(fact).filter(|it| it.is_empty() || self.samples_keep(it));
        self.rules.extend(rules.iter().flatten().map(|rule| (rule.clone(), line)));
        rules.is_some()
    }

    pub(super) fn samples_keep(&self, rules: &[Rule]) -> bool {
        let bounds = self.seen().into_iter().map(|(name, seen)| Rule::Line(seen.bounds(&name, 0)));
        let all = Vec::from_iter(rules.iter().cloned().chain(bounds));
        Format::parse(&self.describe(&all)).is_ok_and(|it| self.accepts_samples(&it))
    }

    fn accepts_samples(&self, format: &Format) -> bool {
        self.texts.len() == self.samples.len()
            && self.texts.iter().all(|it| format.read(it).is_ok())
    }

    fn lines(&self) -> impl Iterator<Item = &str> {
        self.rules
            .iter()
            .filter_map(|it| if let Rule::Line(text) = &it.0 { Some(&**text) } else { None })
    }

    pub(super) fn are_related(&self, a: &str, b: &str) -> bool {
        self.lines().any(|rule| mentions(rule, a) && mentions(rule, b))
    }

    /// Where the story speaks of order, and the samples have one that no rule holds, it may be a promise.
    fn suspect_order(&mut self, page: &Page) {
        let is_ordered = |(index, argument): (usize, &Argument)| {
            let level = argument.sizes.len().saturating_sub(1);
            let lists =
                Vec::from_iter(self.samples.iter().flat_map(|it| lists_at(&it[index], level)));
            let rises = |list: &&Vec<Value>| list.is_sorted_by_key(Value::as_i64);
            argument.item == Type::Integer
                && lists.iter().any(|it| it.len() > 2)
                && lists.iter().all(rises)
        };
        let is_held = self.rules.iter().any(|it| matches!(&it.0, Rule::Line(text) | Rule::Inner(_, text) if text.starts_with("sorted")));
        let is_suspect = !is_held && self.arguments.0.iter().enumerate().any(is_ordered);
        let mut story = page.story.iter().filter(|_| is_suspect);
        if let Some(line) =
            story.find(|it| it.text.contains("sorted") || it.text.contains("정렬되어"))
        {
            self.leave_unread(&line.shown());
        }
    }

    /// Drops rules and guesses bounds until the description compiles.
    fn compile(&mut self) -> Option<(String, Format)> {
        self.forbid_empty_lists();
        let (seen, mut guessed) = (self.seen(), BTreeSet::new());
        loop {
            let guesses =
                guessed.iter().map(|name: &String| Rule::Line(seen[name].bounds(name, 1)));
            let description = self
                .describe(&Vec::from_iter(self.rules.iter().map(|it| it.0.clone()).chain(guesses)));
            match Format::parse(&description) {
                Ok(format) => {
                    self.admit_guesses(guessed);
                    return self.accepts_samples(&format).then_some((description, format));
                }
                Err(error) if self.drop_culprit(&description, &error).is_some() => {}
                Err(error) => {
                    let line = description.lines().nth(error.line()? - 1)?.trim();
                    let named =
                        line.split_once(" in ").map_or(&*error.excerpt()?.marked, |it| it.0);
                    let others = seen.keys().filter(|it| !guessed.contains(*it));
                    guessed.insert(
                        others.min_by_key(|it| (*it != named, !mentions(line, it)))?.clone(),
                    );
                }
            }
        }
    }

    /// "At most 100 long" never means that a list may be empty.
    fn forbid_empty_lists(&mut self) {
        let counts =
            [false, true].into_iter().flat_map(|it| self.arguments.counts(it)).map(String::from);
        let strings = self.seen().into_iter().filter(|it| it.1.is_text).map(|it| it.0);
        for (name, is_text) in
            Vec::from_iter(counts.map(|it| (it, false)).chain(strings.map(|it| (it, true))))
        {
            let is_bounded =
                self.lines().any(|it| it.starts_with(['0', '1']) && mentions(it, &name));
            let term = if is_text { format!("len({name})") } else { name };
            let rule = [Rule::Line(format!("1 <= {term}"))];
            if !is_bounded && self.samples_keep(&rule) {
                self.rules.extend(rule.map(|it| (it, "")));
            }
        }
    }

    fn drop_culprit(&mut self, description: &str, error: &Error) -> Option<()> {
        let line = description.lines().nth(error.line()? - 1)?.trim();
        let at = self.rules.iter().position(|(rule, _)| match rule {
            Rule::Line(text) | Rule::Inner(_, text) => text == line,
            Rule::Graph(head, _) => line.starts_with(head),
            _ => false,
        })?;
        let (_, source) = self.rules.remove(at);
        self.leave_unread(source);
        Some(())
    }

    fn admit_guesses(&mut self, mut guessed: BTreeSet<String>) {
        let is_spelt = |name: &String| {
            self.rules.iter().any(
                |it| matches!(&it.0, Rule::Alphabet(own, _) | Rule::Words(own, _) if own == name),
            )
        };
        let strings = self
            .arguments
            .0
            .iter()
            .filter(|it| it.item == Type::Text)
            .flat_map(Argument::variables);
        guessed.extend(strings.filter(|it| !is_spelt(it)));
        let names = Vec::from_iter(guessed.iter().map(|it| quote(it))).join(", ");
        if !names.is_empty() {
            self.leave_unread(&message!(
                "(the limits of {names} are guessed from the samples)",
                "({names}의 제한은 예제를 보고 추측했습니다)"
            ));
        }
    }

    /// The values of an argument's variable in the samples.
    fn items(&self, index: usize, position: usize) -> Vec<&'a Value> {
        let argument = &self.arguments.0[index];
        let all = self.samples.iter().flat_map(|it| values_at(&it[index], argument.sizes.len()));
        all.skip(position).step_by(argument.variables().len()).collect()
    }

    /// What the samples show of each variable that needs bounds.
    fn seen(&self) -> BTreeMap<String, Seen> {
        let longest = self.samples.iter().flatten().map(longest_in).fold(GUESSED_LENGTH, i64::max);
        let counts = [false, true].into_iter().flat_map(|it| self.arguments.counts(it));
        let count =
            |name: &str| (name.to_owned(), Seen { is_text: false, least: 0, most: longest + 1 });
        let mut all = BTreeMap::from_iter(counts.map(count));
        for (index, argument) in self.arguments.0.iter().enumerate() {
            let is_text = argument.item == Type::Text;
            if argument.item == Type::Boolean || is_text && argument.length.is_some() {
                continue;
            }
            for (position, name) in argument.variables().into_iter().enumerate() {
                let size = |it: &Value| {
                    it.as_i64().or(it.as_f64().map(|it| (it.abs().ceil() * it.signum()) as i64))
                };
                let sizes = Vec::from_iter(
                    self.items(index, position)
                        .into_iter()
                        .filter_map(|it| size(it).or(it.as_str().map(|it| it.len() as i64))),
                );
                let [least, most] =
                    [sizes.iter().min(), sizes.iter().max()].map(|it| it.copied().unwrap_or(1));
                all.insert(name, Seen { is_text, least, most: most.max(GUESSED_LIMIT) });
            }
        }
        all
    }

    fn describe(&self, rules: &[Rule]) -> String {
        let inner = |index| {
            let own = rules.iter().filter_map(|it| {
                if let Rule::Inner(own, text) = it { Some((*own, &**text)) } else { None }
            });
            own.filter(|it| it.0 == index).map(|it| it.1).collect()
        };
        let layout = self.arguments.layout(inner);
        let mut lines = Vec::new();
        for rule in rules {
            let line = match rule {
                Rule::Line(text) => text.clone(),
                Rule::Graph(head, _) => {
                    let all = rules.iter().filter_map(|it| {
                        if let Rule::Graph(own, property) = it {
                            Some((own, *property))
                        } else {
                            None
                        }
                    });
                    let properties =
                        BTreeSet::from_iter(all.filter(|it| it.0 == head).map(|it| it.1));
                    format!("{head}: {}", Vec::from_iter(properties).join(", "))
                }
                _ => continue,
            };
            lines.extend((!lines.contains(&line)).then_some(line));
        }
        for (index, argument) in self.arguments.0.iter().enumerate() {
            for (position, name) in argument.variables().iter().enumerate() {
                match argument.item {
                    Type::Boolean => lines.push(format!("0 <= {name} <= 1")),
                    // This only gives the number of places.
                    Type::Decimal => {
                        lines.push(format!("{:.1$} <= {name}", -1e12, argument.places))
                    }
                    Type::Text => {
                        lines.extend(pattern(name, argument, &self.items(index, position), rules))
                    }
                    _ => {}
                }
            }
            let nodes = argument.sizes.last().filter(|_| argument.is_tree());
            lines.extend(nodes.map(|size| format!("0 <= {} <= {}", argument.gaps(), size.term())));
        }
        format!("{}\nwhere\n{}\n", layout.join("\n"), lines.join("\n"))
    }
}

/// The range of a number, or of a string's length.
struct Seen {
    is_text: bool,
    least: i64,
    most: i64,
}

impl Seen {
    /// A rule that every sample keeps. It starts no higher than `floor`.
    fn bounds(&self, name: &str, floor: i64) -> String {
        let most = self.most.max(self.least.saturating_neg());
        match self.least {
            _ if self.is_text => format!("len({name}) <= {most}"),
            least @ ..0 => format!("{} <= {name} <= {most}", least.min(-most)),
            least => format!("{} <= {name} <= {most}", least.min(floor)),
        }
    }
}

/// The rules that give a string its pattern. Where no rule has its letters, the samples do.
fn pattern(name: &str, argument: &Argument, seen: &[&Value], rules: &[Rule]) -> Vec<String> {
    let mut letters = None::<BTreeSet<char>>;
    let size = if argument.form == Form::Letters {
        argument.sizes.last()
    } else {
        argument.length.as_ref()
    };
    let with_length = |pattern: String| {
        let length = size.map(|size| format!("len({name}) = {}", size.term()));
        Vec::from_iter([format!("{name} in {pattern}")].into_iter().chain(length))
    };
    for rule in rules {
        match rule {
            Rule::Words(own, words) if own == name => {
                return with_length(
                    Vec::from_iter(words.iter().map(|it| Expr::text(it).to_string())).join(" | "),
                );
            }
            Rule::Alphabet(own, more) if own == name => {
                letters = Some(letters.map_or(more.clone(), |it| &it & more))
            }
            _ => {}
        }
    }
    let used = || {
        hide_spaces(&String::from_iter(seen.iter().filter_map(|it| it.as_str()))).chars().collect()
    };
    let mut letters = letters.unwrap_or_else(used);
    letters.extend(letters.is_empty().then_some('a'));
    let (all, without) = (class(&letters), |c| class(&(&letters - &BTreeSet::from([c]))));
    if rules.contains(&Rule::NoLeadingZero(name.into()))
        && letters.len() > 1
        && letters.contains(&'0')
    {
        return with_length(format!("[{}][{all}]* | \"0\"", without('0')));
    }
    if rules.contains(&Rule::SingleSpaces(name.into()))
        && letters.len() > 1
        && letters.contains(&'␣')
    {
        return with_length(format!("[{0}]([␣]?[{0}])*", without('␣')));
    }
    let count = match size.map(Size::term) {
        Some(length) => format!("{{{length}}}"),
        None if argument.form == Form::Row => "+".into(),
        None => "*".into(),
    };
    vec![format!("{name} in [{all}]{count}")]
}
