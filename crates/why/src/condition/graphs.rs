//! Atoms about the shape of a graph. The format language checks them.

use twotone_format::{Format, ValueKind, Variable};
use twotone_text::message;

use super::atom::Atom;

pub(super) fn atoms(format: &Format, variables: &[Variable]) -> Vec<Atom> {
    let Some((first, vertices)) =
        (0..variables.len()).find_map(|it| Some((it, vertices(variables, it)?)))
    else {
        return Vec::new();
    };
    let ends = format!("{} {}", variables[first].name, variables[first + 1].name);
    let shapes = [
        ("connected", message!("is not connected", "연결되어 있지 않을 때")),
        (
            "simple",
            message!(
                "has a loop or a double edge",
                "자기 자신으로 가는 간선이나 중복 간선을 가질 때"
            ),
        ),
        ("acyclic", message!("has a cycle, directions aside", "방향을 무시하면 사이클을 가질 때")),
        ("dag", message!("has a directed cycle", "방향을 따라 도는 사이클을 가질 때")),
    ];
    let atoms = shapes.into_iter().filter_map(|(lacked, words)| {
        let rule = format!("not graph {ends} on {vertices}: {lacked}");
        let narrowed = format.with_rule(&rule).ok()?;
        let words =
            message!("the graph of the edges {ends} {words}", "간선 {ends}의 그래프가 {words}");
        Some(Atom::new(&[first, first + 1], words, rule, move |facts| {
            narrowed.read(&facts.input).is_ok()
        }))
    });
    atoms.collect()
}

/// `1..N`, if this variable and the next are pairs of numbers with that range. Few formats say
/// `graph`, since it is needed only for a promise about the shape.
fn vertices(variables: &[Variable], first: usize) -> Option<String> {
    let range = |about: &Variable| match &about.kind {
        ValueKind::Whole(range) => Some(range.clone()),
        _ => None,
    };
    let [from, to] =
        variables[first..].first_chunk().filter(|[a, b]| a.depth == 1 && a.group == b.group)?;
    let (from, to) = (range(from)?, range(to)?);
    let (least, most) = (*from.start().min(to.start()), *from.end().max(to.end()));
    let mut sizes = variables[..first].iter().filter(|it| it.is_size && it.depth == 0);
    let count = sizes.find(|it| range(it).is_some_and(|it| *it.end() == most - least + 1))?;
    match least {
        0 => Some(format!("0..{} - 1", count.name)),
        1 => Some(format!("1..{}", count.name)),
        _ => None,
    }
}
