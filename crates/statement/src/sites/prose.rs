//! Codeforces's way: sentences that tell the lines of the input, with the limits among them.
//!
//! | fact | meaning |
//! |---|---|
//! | `line(items)` | the next line |
//! | `rows(count, items)` | that many lines |
//! | `coming(count)`, then `row(items)` | the same in two sentences |
//! | `more(items)` | the rest of the latest line |
//! | `branch(cells)` | one kind of the rows that are coming |
//! | `numbers(count, names, facts)`, `strings(count, names, facts)` | an item. Its facts are about `it` |
//!
//! In any fact, `them` is the latest line, `words` the latest strings, `strings` all of them, and
//! `pairs` the first two
//! names of the latest rows.

use super::{Reading, meanings};
use crate::Judge;
use crate::formula::{Cmp, Expr, Head, fold, fold_limits};
use crate::page::Sections;

pub(super) fn read(sections: &Sections) -> Reading {
    let mut limits =
        [meanings(&sections.input, "sentence"), meanings(&sections.limits, "limit")].concat();
    let has_cases = limits.iter().any(|(sentence, _)| sentence.has("several-cases"));
    let (mut teller, mut layout_lines) = (Teller { has_cases, ..Teller::default() }, Vec::new());
    for (sentence, meaning) in &mut limits {
        let parts_before = teller.parts.len();
        match teller.sentence(&meaning.facts) {
            Some(facts) => meaning.facts = facts,
            None => (meaning.facts, meaning.is_whole) = (Vec::new(), false),
        }
        layout_lines.extend((teller.parts.len() > parts_before).then(|| sentence.text.clone()));
    }

    let mut sketches = Vec::from_iter(as_cases(&teller.parts));
    sketches.insert(if has_cases { sketches.len() } else { 0 }, teller.parts);
    Reading { judge: Judge::Codeforces, sketches, limits, layout_lines }
}

/// The same lines, where the first is the number of test cases.
fn as_cases(parts: &[Expr]) -> Option<Vec<Expr>> {
    let (first, rest) = parts.split_first()?;
    let [count] = &first.args[..] else { return None };
    let body = match rest {
        [rows] if rows.calls("repeat") && rows.args[1] == *count => &rows.args[2..],
        _ => rest,
    };
    Some(vec![first.clone(), Expr::call("cases", [count].into_iter().chain(body).cloned())])
}

/// What the sentences so far have told.
#[derive(Default)]
struct Teller {
    has_cases: bool,
    parts: Vec<Expr>,
    /// The number of rows that were announced, and are yet to be described.
    coming: Option<Expr>,
    declared: Vec<Expr>,
    /// The names that came again for something else, in order. Each use adds a prime.
    reused: Vec<String>,
    /// How many names were declared before the kinds of queries.
    before_branches: usize,
    /// The `n` of "a string of length n", where the input has no `n`.
    lengths: Vec<(String, Expr)>,
    them: Vec<Expr>,
    words: Vec<Expr>,
    strings: Vec<Expr>,
    pairs: Vec<Expr>,
}

impl Teller {
    /// Takes the layout out of the facts of a sentence, and gives back the limits.
    fn sentence(&mut self, facts: &[Expr]) -> Option<Vec<Expr>> {
        let mut limits = Vec::new();
        for fact in facts {
            let (count, contents) = match fact.as_call() {
                // What is announced for each test case is no part of one.
                Some(("line", [contents])) if self.parts.len() == 1 && self.has_cases => {
                    self.coming = None;
                    (None, contents)
                }
                Some(("rows", [count, contents])) => {
                    (Some(self.renamed(count)).filter(|it| it.constant() != Some(1)), contents)
                }
                Some(("line" | "row", [contents])) => (self.coming.take(), contents),
                Some(("more", [contents])) => (None, contents),
                Some(("branch", cells)) => {
                    self.branch(cells)?;
                    continue;
                }
                Some(("coming", [count])) => {
                    self.coming = Some(self.renamed(count));
                    continue;
                }
                _ => {
                    limits.push(self.referred(&self.renamed(fact)));
                    continue;
                }
            };
            let line = self.line(contents, facts, &mut limits)?;
            if count.is_some() && self.them.len() > 1 {
                self.pairs = self.them[..2].to_vec();
            }
            if fact.calls("more") {
                let last = self.parts.last_mut()?;
                let last = if last.calls("repeat") { last.args.last_mut()? } else { last };
                last.args.extend(line.args);
                continue;
            }
            self.parts.push(match count {
                Some(count) => Expr::call("repeat", [Expr::number(1), count, line]),
                None => line,
            });
        }
        Some(limits)
    }

    /// One kind of query, among the rows that were announced.
    fn branch(&mut self, cells: &[Expr]) -> Option<()> {
        let cells = cells.iter().filter(|it| !it.is_nothing()).flat_map(|it| it.flat(&Head::List));
        let items = fold(cells.cloned().collect(), "list")?;
        if let Some(count) = self.coming.take() {
            self.parts
                .push(Expr::call("repeat", [Expr::number(1), count, Expr::call("either", [])]));
            self.before_branches = self.declared.len();
        }
        // The kinds of queries share their names with each other, but not with earlier lines.
        let earlier = self.declared[..self.before_branches.min(self.declared.len())].to_vec();
        for name in items.iter().filter(|it| earlier.iter().any(|old| old.head == it.head)) {
            self.declare(name)?;
            self.before_branches = self.before_branches.saturating_sub(1);
        }
        let line = self.renamed(&Expr::call("line", items));
        self.parts.last_mut()?.args.last_mut().filter(|it| it.calls("either"))?.args.push(line);
        Some(())
    }

    fn line(&mut self, contents: &Expr, sentence: &[Expr], limits: &mut Vec<Expr>) -> Option<Expr> {
        let (mut items, mut words) = (Vec::new(), Vec::new());
        self.them.clear();
        for part in contents.flat(&Head::All) {
            let Some((kind @ ("numbers" | "strings"), [count, names, facts @ ..])) = part.as_call()
            else {
                limits.push(self.referred(&self.renamed(part)));
                continue;
            };
            // In "n and x — the size and the number x", the gloss looks like one more item.
            if self.them.iter().any(|it| {
                it.head == names.head
                    && it.stem().is_some()
                    && (it == names || it.args.iter().all(|it| it.constant().is_none()))
            }) {
                continue;
            }
            let own = self.items(kind == "strings", count, names, &[facts, sentence].concat())?;
            let names = own.iter().flat_map(|it| {
                if it.calls("list") { &it.args[2..] } else { std::slice::from_ref(it) }
            });
            let names = Vec::from_iter(names.cloned());
            let subject = Expr::group(Head::List, names.clone());
            for fact in facts.iter().flat_map(|it| it.flat(&Head::All)) {
                let fact = self.renamed(fact).substitute("it", &subject);
                match self.as_name_of_length(&fact) {
                    Some(length) => self.lengths.push(length),
                    None => limits.push(fact),
                }
            }
            if kind == "strings" {
                limits.push(Expr::call("string", [subject]));
                words.extend(names.clone());
            }
            self.them.extend(names);
            items.extend(own);
        }
        if !words.is_empty() {
            self.strings.extend(words.clone());
            self.words = words;
        }
        Some(Expr::call("line", items))
    }

    /// The names and lists that one item puts on its line.
    fn items(
        &mut self,
        are_strings: bool,
        count: &Expr,
        names: &Expr,
        sentence: &[Expr],
    ) -> Option<Vec<Expr>> {
        let is_given = |it: &Expr| !it.is_nothing() && it.bare_name() != Some("unnamed");
        let count = Some(self.renamed(count)).filter(|it| is_given(it) && it.constant() != Some(1));
        let is_named = is_given(names);
        let mut names = match is_named {
            true => names
                .flat(&Head::List)
                .into_iter()
                .flat_map(|it| it.flat(&Head::Tuple))
                .cloned()
                .collect(),
            false => vec![self.name_for_unnamed(are_strings, sentence)],
        };
        let has_dots = names.iter().flat_map(Expr::parts).any(|it| it.head == Head::Dots);
        // `s_1 s_2 ... s_n` is one string.
        if are_strings && has_dots && count.is_none() {
            let string = Expr::name(names[0].parts().find_map(Expr::stem)?);
            names = vec![string];
        }
        // In "two integers u, v", the second name may have been taken for an item of its own.
        let count = count.filter(|it| {
            !is_named
                || has_dots
                || it.constant().is_none_or(|it| it > 4 && !names[0].args.is_empty())
        });
        let items = match (fold(names.clone(), "list"), count) {
            (Some(items), Some(count)) if !has_dots && items.len() == 1 => {
                vec![list(count, &items[0])?]
            }
            // In "a_1, ..., a_n, a_i is the height", the last name starts a gloss.
            (Some(mut items), _) => {
                let is_listed = |name: &Expr| {
                    items.iter().any(|it| it.calls("list") && it.args[2].head == name.head)
                };
                if items.last().is_some_and(is_listed) {
                    items.pop();
                }
                items
            }
            (None, count) => {
                vec![list(count?, &Expr::name(names[0].parts().find_map(Expr::stem)?))?]
            }
        };
        for item in &items {
            let names =
                if item.calls("list") { &item.args[2..] } else { std::slice::from_ref(item) };
            names.iter().try_for_each(|name| self.declare(name))?;
        }
        Some(items.iter().map(|item| self.renamed(item)).collect())
    }

    fn declare(&mut self, name: &Expr) -> Option<()> {
        let stem = name.stem()?;
        let is_fixed = |it: &Expr| {
            it.args.iter().any(|subscript| {
                subscript.constant().is_some() || matches!(subscript.bare_name(), Some("x" | "y"))
            })
        };
        let clashes =
            |old: &Expr| old == name || old.head == name.head && !is_fixed(old) && !is_fixed(name);
        if self.declared.iter().any(clashes) {
            self.declared.retain(|old| old.head != name.head);
            self.reused.push(stem.into());
        }
        self.declared.push(name.clone());
        Some(())
    }

    /// The name that the limits of the sentence give to "n integers", or else a new one.
    fn name_for_unnamed(&self, is_string: bool, sentence: &[Expr]) -> Expr {
        let is_new = |name: &Expr| {
            name.stem().is_some_and(|stem| stem.len() == 1 && !["i", "j"].contains(&stem))
                && self.declared.iter().all(|old| old.head != name.head)
        };
        let relations =
            Vec::from_iter(sentence.iter().filter(|it| it.is_relation()).filter_map(fold_limits));
        let named = relations.iter().flat_map(Expr::parts).find(|it| is_new(it)).cloned();
        let fresh = if is_string { "stuvw" } else { "abcde" }.chars().map(Expr::name).find(is_new);
        named.or(fresh).unwrap_or(Expr::name("value"))
    }

    fn as_name_of_length(&self, fact: &Expr) -> Option<(String, Expr)> {
        let (length, Cmp::Eq, name) = fact.links()?.next()? else { return None };
        let name = name.bare_name().filter(|name| name.len() == 1 && length.calls("len"))?;
        let is_declared = |old: &Expr| old.stem().is_some_and(|it| it.eq_ignore_ascii_case(name));
        (!self.declared.iter().any(is_declared)).then(|| (name.into(), length.clone()))
    }

    fn renamed(&self, formula: &Expr) -> Expr {
        if let Some((_, length)) = self.lengths.iter().find(|it| formula.bare_name() == Some(&it.0))
        {
            return length.clone();
        }
        let head = match formula.stem() {
            Some(stem) => Head::Name(format!(
                "{stem}{}",
                "'".repeat(self.reused.iter().filter(|it| *it == stem).count())
            )),
            None => formula.head.clone(),
        };
        Expr::new(head, formula.args.iter().map(|part| self.renamed(part)))
    }

    fn referred(&self, fact: &Expr) -> Expr {
        fact.rewrite(&|part| {
            let (head, names) = match part.bare_name()? {
                "them" => (Head::List, &self.them),
                "words" if self.words.is_empty() => (Head::List, &self.them),
                "words" => (Head::List, &self.words),
                "strings" => (Head::List, &self.strings),
                "pairs" => (Head::Tuple, &self.pairs),
                _ => return None,
            };
            (!names.is_empty()).then(|| Expr::group(head, names.clone()))
        })
    }
}

/// "n integers a_i" as a list, whose last subscript runs along the line.
fn list(count: Expr, name: &Expr) -> Option<Expr> {
    let mut element = Expr::new(Head::Name(name.stem()?.into()), name.args.clone());
    element.args.pop();
    element.args.push(Expr::name("#0"));
    Some(Expr::call("list", [Expr::number(1), count, element]))
}
