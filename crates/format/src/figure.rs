//! The grids and graphs in an input, for drawing.

use std::ops::RangeInclusive;

use crate::input::{Cursor, Input, show};
use crate::schema::{Field, Graph, Kind, LevelId, Node, Schema, VarId};

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Figure {
    Grid(GridFigure),
    Graph(GraphFigure),
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct GridFigure {
    /// What the format calls a row.
    pub name: String,
    /// They are equally long.
    pub rows: Vec<Vec<String>>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct GraphFigure {
    pub vertices: RangeInclusive<i128>,
    pub edges: Vec<Edge>,
    pub is_directed: bool,
    /// Whether the format promises that there is no cycle, whatever the directions.
    pub is_forest: bool,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Edge {
    pub ends: [i128; 2],
    /// The other numbers on its line, such as a weight.
    pub label: String,
}

pub(crate) fn figures(schema: &Schema, input: &Input) -> Vec<Figure> {
    let nodes = all_nodes(&schema.layout);
    let grids = nodes.iter().filter_map(|node| grid_at(schema, node));
    let grids = grids.flat_map(|(rows, var)| grids_of(schema, input, rows, var));
    let graphs = schema.graphs.iter().flat_map(|graph| graphs_of(schema, input, &nodes, graph));
    grids.map(Figure::Grid).chain(graphs.map(Figure::Graph)).collect()
}

fn all_nodes(nodes: &[Node]) -> Vec<&Node> {
    let inner = |node| match node {
        &Node::Times { ref body, .. } | &Node::Until { ref body, .. } => all_nodes(body),
        _ => Vec::new(),
    };
    nodes.iter().flat_map(|node| [node].into_iter().chain(inner(node))).collect()
}

/// The level of the rows and the variable of the cells, if this repeats one list or one string of
/// a fixed length.
fn grid_at(schema: &Schema, node: &Node) -> Option<(LevelId, VarId)> {
    let Node::Times { level: rows, body } = node else { return None };
    let [Node::Line(fields)] = &body[..] else { return None };
    let var = match &fields[..] {
        [Field::One(var)] if schema.vars[*var].pattern().is_some() => *var,
        [Field::Many(_, cell)] if let [Field::One(var)] = cell[..] => var,
        _ => return None,
    };
    // In a list of strings, each cell is a whole string.
    let columns = schema.path(schema.vars[var].level, *rows).last()?;
    schema.is_invariant(&schema.levels[columns].length, *rows).then_some((*rows, var))
}

fn grids_of(schema: &Schema, input: &Input, rows: LevelId, var: VarId) -> Vec<GridFigure> {
    let columns = schema.path(schema.vars[var].level, rows).last().unwrap_or(rows);
    let cell = |pass| {
        let values = input.columns[var].slice(input.cells(schema, var, columns, pass));
        values.map(|value| show(schema, var, value)).collect()
    };
    let row = |pass| input.run(columns, pass).map(cell).collect();
    let grid = |run| GridFigure {
        name: schema.vars[var].name.clone(),
        rows: input.run(rows, run).map(row).collect(),
    };
    (0..input.run_count(rows)).map(grid).collect()
}

fn graphs_of(schema: &Schema, input: &Input, nodes: &[&Node], graph: &Graph) -> Vec<GraphFigure> {
    let line = nodes.iter().find(|it| matches!(it, Node::Line(_)) && it.has(graph.ends[0]));
    let is_label = |&var: &VarId| {
        let about = &schema.vars[var];
        about.level == graph.level
            && matches!(about.kind, Kind::Number { .. })
            && !graph.ends.contains(&var)
            && line.is_some_and(|line| line.has(var))
    };
    let labels = Vec::from_iter((0..schema.vars.len()).filter(is_label));
    let edge = |pass| {
        let shown = labels.iter().map(|&var| show(schema, var, input.columns[var].at(pass)));
        Edge {
            ends: graph.ends.map(|end| input.columns[end].at(pass)),
            label: Vec::from_iter(shown).join(", "),
        }
    };
    let mut cursor = Cursor::new(schema);
    let figure = |run| {
        cursor.seek(input, schema.levels[graph.level].parent, run);
        let [first, last] = [&graph.first, &graph.last].map(|it| cursor.eval(input, it).ok());
        Some(GraphFigure {
            vertices: first?..=last?,
            edges: input.run(graph.level, run).map(edge).collect(),
            is_directed: graph.traits.directed,
            is_forest: graph.traits.is_forest(),
        })
    };
    (0..input.run_count(graph.level)).filter_map(figure).collect()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Format;

    fn figures(description: &str, input: &str) -> Vec<Figure> {
        let format = Format::parse(description).unwrap();
        format.figures(&format.read(input).unwrap())
    }

    fn grid(name: &str, rows: &[&str]) -> Figure {
        let row = |row: &&str| row.split(' ').map(String::from).collect();
        Figure::Grid(GridFigure { name: name.into(), rows: rows.iter().map(row).collect() })
    }

    #[test]
    fn rows_of_letters_of_numbers_and_of_words_are_grids() {
        let rules = "where\n1 <= H, W <= 5\n";
        let letters = format!("H W\nH times: S\n{rules}S in [.#]{{W}}");
        assert_eq!(figures(&letters, "2 2\n.#\n##\n"), [grid("S", &[". #", "# #"])]);
        let numbers = format!("H W\nH times: A[W]\n{rules}-99 <= A <= 99");
        assert_eq!(figures(&numbers, "2 2\n10 -2\n3 4\n"), [grid("A", &["10 -2", "3 4"])]);
        let words = format!("H W\nH times: A[W]\n{rules}A in [a-z]{{1,3}}");
        assert_eq!(figures(&words, "1 2\nab c\n"), [grid("A", &["ab c"])]);
    }

    #[test]
    fn words_pairs_and_a_triangle_are_no_grids() {
        let rules = "where\n1 <= N <= 5\n";
        assert_eq!(figures(&format!("N\nN times: S\n{rules}S in [a-z]{{1,3}}"), "2\na\nb\n"), []);
        assert_eq!(figures(&format!("N\nN times: x y\n{rules}1 <= x, y <= 5"), "1\n1 2\n"), []);
        let triangle = format!("N\nN times as i: A[i]\n{rules}1 <= A <= 5");
        assert_eq!(figures(&triangle, "2\n1\n2 3\n"), []);
    }

    #[test]
    fn each_test_has_its_graph_and_only_an_edges_own_line_labels_it() {
        let description = "T\nT times:\n  N M\n  M times: u v w\n  M times: q\n  where\n  \
            graph u v on 1..N: directed\nwhere\n1 <= T, N, M <= 5\n1 <= w, q <= 9";
        let graph = |last, ends, label: &str| {
            let edges = vec![Edge { ends, label: label.into() }];
            Figure::Graph(GraphFigure {
                vertices: 1..=last,
                edges,
                is_directed: true,
                is_forest: false,
            })
        };
        assert_eq!(
            figures(description, "2\n2 1\n2 1 7\n9\n3 1\n1 3 8\n9\n"),
            [graph(2, [2, 1], "7"), graph(3, [1, 3], "8")]
        );
    }
}
