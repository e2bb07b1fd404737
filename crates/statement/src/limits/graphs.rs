//! Finds the edges that "the given graph" is made of.

use super::{Reader, Rule};
use crate::formula::Expr;
use crate::layout::{BlockId, VarId, Variable};

/// Two variables that are the ends of edges.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Edges {
    pub(crate) block: BlockId,
    /// The rule, up to its traits.
    pub(crate) head: String,
}

impl Reader<'_> {
    pub(super) fn graph(&self, property: &str) -> Option<Vec<Rule>> {
        let variables = &self.layout.variables;
        let is_number_of = |id: VarId, block| {
            variables
                .get(id)
                .is_some_and(|it| it.block == block && !it.is_string && it.axes.len() == 1)
        };
        let starts_rows = |&id: &VarId| {
            let block = variables[id].block;
            block != variables[id].case
                && is_number_of(id, block)
                && is_number_of(id + 1, block)
                && variables[..id].iter().all(|it| it.block != block)
        };
        let mut rows = Vec::from_iter((0..variables.len()).filter(starts_rows));
        let count = |id: &VarId| &variables[*id].axes[0].count;
        if property == "tree" && !rows.iter().any(|id| is_one_short(count(id))) {
            let parents = Vec::from_iter(variables.iter().filter_map(parent_rule));
            if !parents.is_empty() {
                return Some(parents);
            }
        }
        rows.retain(|id| property != "tree" || is_one_short(count(id)));
        // Later rows with another count are queries.
        let first = count(rows.first()?);
        self.each(rows.iter().filter(|id| count(id) == first), |&id| self.edge_rules(id, property))
    }

    fn edge_rules(&self, id: VarId, property: &str) -> Option<Vec<Rule>> {
        let [from, to] = [id, id + 1].map(|id| &self.layout.variables[id]);
        let count = &from.axes[0].count;
        let is_vertex_count =
            |it: &&Variable| it.axes.is_empty() && ["N", "n", "V"].contains(&&*it.name);
        let vertices = match self.layout.variables[..id].iter().find(is_vertex_count) {
            _ if is_one_short(count) => count.shifted(1),
            named => Expr::name(&named?.name),
        };
        let first = i128::from(!from.numbers_seen().chain(to.numbers_seen()).any(|end| end == 0));
        let head =
            format!("graph {} {} on {first}..{}", from.name, to.name, vertices.shifted(first - 1));
        let edges = Edges { block: from.case, head };
        let traits: &[_] = match property {
            "loopless" => {
                return Some(vec![Rule::Line(from.case, format!("{} != {}", from.name, to.name))]);
            }
            "tree" => &["tree"],
            "connected" => &["connected"],
            // The language has no word for loops without multiple edges.
            "simple" | "single" if self.is_directed => &["directed", "simple"],
            "simple" | "single" => &["simple"],
            "acyclic" if self.is_directed => &["directed", "acyclic"],
            "acyclic" => &["acyclic"],
            _ => return None,
        };
        Some(traits.iter().map(|property| Rule::Graph(edges.clone(), property)).collect())
    }
}

fn is_one_short(count: &Expr) -> bool {
    matches!(count.split_constant(), (Some(base), -1) if base.stem().is_some())
}

/// The parents of the vertices from the second on make a tree if each comes before its child.
fn parent_rule(list: &Variable) -> Option<Rule> {
    let [axis] = &list.axes[..] else { return None };
    let is_list_of_parents = !list.is_string
        && is_one_short(&axis.count)
        && ["p", "P", "f", "fa", "par", "a", "b"].contains(&&*list.name);
    is_list_of_parents.then(|| Rule::Line(list.case, format!("{}[i] <= i", list.name)))
}
