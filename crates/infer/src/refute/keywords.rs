//! The examples may lack a kind of query. So one of their queries is replaced with each word that
//! the validator's source has beside the known ones, or with the next digit.

use std::collections::BTreeSet;

use super::Original;
use crate::examples::Discovery;
use crate::layout::{Column, Layout, MAX_BRANCHES, Node, Role};
use crate::prober::Prober;
use crate::source;

/// What may follow a keyword, besides what follows the known ones.
const ARGUMENTS: [&str; 9] = ["", "1", "1 1", "1 2", "1 1 1", "1 2 1", "1 1 1 1", "0", "a"];

/// A validator that accepts one of these as a keyword does not check keywords.
const UNLIKELY_WORD: &str = "qzx";
const UNLIKELY_NUMBER: &str = "97";

pub(super) fn refute(
    originals: &[Original<'_>],
    columns: &[Column<'_>],
    prober: &mut Prober<'_>,
) -> Vec<Discovery> {
    let Some(Original { layout, .. }) = originals.first() else { return Vec::new() };
    let mut found = Vec::new();
    for known in keyword_sets(layout, &layout.nodes, columns, false) {
        let queries = originals.iter().rev().find_map(|original| Queries::new(original, &known));
        found.extend(queries.map(|it| it.with_new_keywords(&known, prober)).unwrap_or_default());
    }
    found
}

/// For each repeated line that starts with one of a few words or digits, those.
fn keyword_sets<'a>(
    layout: &Layout,
    nodes: &'a [Node],
    columns: &[Column<'a>],
    is_repeated: bool,
) -> Vec<BTreeSet<&'a str>> {
    let sets = nodes.iter().flat_map(|node| match node {
        Node::Block(_, body) => keyword_sets(layout, body, columns, true),
        Node::Either(branches) => vec![branches.iter().map(|branch| &*branch.0).collect()],
        Node::Line(vars) => {
            let is_plain = |&&var: &&usize| layout.vars[var].role == Role::Single;
            let first = vars.first().filter(is_plain).filter(|&&var| !layout.is_size(var));
            let tokens = first.filter(|_| is_repeated).map(|&var| &columns[var].tokens);
            Vec::from_iter(tokens.map(|tokens| tokens.iter().copied().collect()))
        }
    });
    sets.filter(|set| (1..MAX_BRANCHES).contains(&set.len())).collect()
}

/// An example, and the query in it that can best be spared.
struct Queries<'a> {
    original: &'a Original<'a>,
    replaced: usize,
    arguments: Vec<String>,
}

impl<'a> Queries<'a> {
    fn new(original: &'a Original<'a>, known: &BTreeSet<&str>) -> Option<Self> {
        let lines = original.lines.iter().enumerate();
        let queries = Vec::from_iter(
            lines.filter(|(_, line)| line.first().is_some_and(|first| known.contains(first))),
        );
        // A validator may ask for one query of some kind, so the last of a kind is a poor choice.
        let of_kind = |keyword| queries.iter().filter(move |(_, line)| line[0] == keyword);
        let spare = queries.iter().rfind(|(_, line)| of_kind(line[0]).count() > 1);
        let shown = known.iter().filter_map(|keyword| of_kind(keyword).next_back());
        let shown = shown.map(|(_, line)| line[1..].join(" "));
        let arguments = shown.chain(ARGUMENTS.map(str::to_owned)).collect();
        Some(Self { original, replaced: spare.or(queries.last())?.0, arguments })
    }

    fn with_new_keywords(&self, known: &BTreeSet<&str>, prober: &mut Prober<'_>) -> Vec<Discovery> {
        let is_digit = |it: &&str| it.len() == 1 && it.starts_with(|c: char| c.is_ascii_digit());
        if !known.iter().all(is_digit) {
            let words = source::words_beside(prober.source, known).into_iter();
            return words.filter_map(|it| self.with_keyword(it, UNLIKELY_WORD, prober)).collect();
        }
        let mut found = Vec::new();
        for digit in (0..=9).map(|digit| digit.to_string()).filter(|it| !known.contains(&**it)) {
            let discovery = self.with_keyword(&digit, UNLIKELY_NUMBER, prober);
            if discovery.is_none() && known.last().is_some_and(|last| **last < *digit) {
                break;
            }
            found.extend(discovery);
        }
        found
    }

    fn with_keyword(
        &self,
        keyword: &str,
        unlikely: &str,
        prober: &mut Prober<'_>,
    ) -> Option<Discovery> {
        let input = |keyword: &str, arguments: &str| {
            self.original.with_line(self.replaced, format!("{keyword} {arguments}").trim_end())
        };
        let arguments = self.arguments.iter().find(|it| prober.accepts(&input(keyword, it)))?;
        // With no branches, a number that takes the usual arguments is only one more value.
        let is_new =
            !self.original.has_same_layout(&input(keyword, arguments)) || unlikely == UNLIKELY_WORD;
        (is_new && !prober.accepts(&input(unlikely, arguments)))
            .then(|| input(keyword, arguments).into())
    }
}
