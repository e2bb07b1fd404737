//! A graph of the input, as SVG: a forest in layers, and any other on a circle.

use std::collections::{BTreeMap, BTreeSet};
use std::f64::consts::{PI, TAU};

use maud::{Markup, html};
use twotone_format::{Edge, GraphFigure};
use twotone_text::{Lang, say, thousands};

const MAX_VERTICES: usize = 40;
const MAX_EDGES: usize = 80;

/// In pixels, as is all that follows.
const RADIUS: f64 = 16.0;
/// Between the centres of neighbours.
const PITCH: f64 = 76.0;
/// Between the middles of edges that have the same ends.
const BEND: f64 = 22.0;
const ARROW: f64 = 9.0;

#[derive(Clone, Copy)]
struct Point {
    x: f64,
    y: f64,
}

type Places = BTreeMap<i128, Point>;

/// `None` if it is too large to take in.
pub(super) fn draw(graph: &GraphFigure, lang: Lang) -> Option<Markup> {
    let mut vertices = BTreeSet::from_iter(graph.vertices.clone().take(MAX_VERTICES + 1));
    let lacks_some = vertices.len() > MAX_VERTICES;
    if lacks_some {
        vertices = graph.edges.iter().flat_map(|edge| edge.ends).collect();
    }
    if !(1..=MAX_VERTICES).contains(&vertices.len()) || graph.edges.len() > MAX_EDGES {
        return None;
    }
    let places = if graph.is_forest { in_layers(graph, &vertices) } else { on_circle(&vertices) };
    let curves = Vec::from_iter((0..graph.edges.len()).map(|it| Curve::of(graph, it, &places)));
    let points = places.values().copied().chain(curves.iter().map(|it| it.label));
    let [left, top, width, height] = frame(&Vec::from_iter(points));
    let caption = caption(graph, lacks_some, lang);
    Some(html! {
        figure {
            figcaption { (caption) }
            .scrolls tabindex="0" {
                svg.graph role="img" aria-label=(caption) width=(width) height=(height)
                    viewBox=(format!("{left} {top} {width} {height}")) {
                    @for curve in &curves {
                        path.edge d=(curve.path) {}
                        @if graph.is_directed { path.arrow d=(curve.arrow) {} }
                    }
                    @for (&vertex, place) in &places {
                        circle cx=(place.x.round()) cy=(place.y.round()) r=(RADIUS) {}
                        (text(*place, &vertex.to_string(), false))
                    }
                    @for (curve, edge) in curves.iter().zip(&graph.edges) {
                        @if !edge.label.is_empty() { (text(curve.label, &edge.label, true)) }
                    }
                }
            }
        }
    })
}

fn caption(graph: &GraphFigure, lacks_some: bool, lang: Lang) -> String {
    let [first, last] = [graph.vertices.start(), graph.vertices.end()].map(thousands);
    let caption = say!(lang, "graph on {first} to {last}", "정점 {first}~{last}의 그래프");
    let without = lang.pick(", without lone vertices", " (간선이 없는 정점은 생략)");
    caption + if lacks_some { without } else { "" }
}

fn text(Point { x, y }: Point, text: &str, is_label: bool) -> Markup {
    html! { text.label[is_label] x=(x.round()) y=(y.round()) { (text) } }
}

/// The left, top, width and height of what holds these points, with room for what is drawn there.
fn frame(points: &[Point]) -> [f64; 4] {
    let range = |of: fn(&Point) -> f64, margin: f64| {
        let [least, most] = [f64::min, f64::max].map(|pick| points.iter().map(of).reduce(pick));
        let least = least.unwrap_or(0.0) - margin;
        [least.floor(), (most.unwrap_or(0.0) + margin - least).ceil()]
    };
    let ([left, width], [top, height]) =
        (range(|it| it.x, 2.5 * RADIUS), range(|it| it.y, 1.5 * RADIUS));
    [left, top, width, height]
}

/// Around the origin, clockwise from the top, or from the left if there are only two.
fn on_circle(vertices: &BTreeSet<i128>) -> Places {
    let count = vertices.len() as f64;
    let radius = PITCH * (0.7 * count.sqrt()).min(4.0);
    let start = if vertices.len() == 2 { PI } else { -PI / 2.0 };
    let place = |index| Point::ORIGIN.moved(start + TAU * index as f64 / count, radius);
    vertices.iter().enumerate().map(|(index, &vertex)| (vertex, place(index))).collect()
}

/// Each tree hangs from its least vertex, or from the least that no arrow enters.
fn in_layers(graph: &GraphFigure, vertices: &BTreeSet<i128>) -> Places {
    let is_entered = |&it: &i128| graph.is_directed && graph.edges.iter().any(|e| e.ends[1] == it);
    let mut roots = Vec::from_iter(vertices.iter().copied());
    roots.sort_by_key(is_entered);
    let (mut places, mut free_x) = (Places::new(), 0.0);
    for root in roots {
        hang(&graph.edges, root, 0.0, &mut free_x, &mut places);
    }
    places
}

/// Gives each leaf a column, and puts a parent above the middle of its children. Returns its x, or
/// `None` if the vertex has its place already.
fn hang(
    edges: &[Edge],
    vertex: i128,
    y: f64,
    free_x: &mut f64,
    places: &mut Places,
) -> Option<f64> {
    if places.contains_key(&vertex) {
        return None;
    }
    places.insert(vertex, Point::ORIGIN);
    let touching = edges.iter().filter(|edge| edge.ends.contains(&vertex));
    let neighbours = BTreeSet::from_iter(touching.flat_map(|edge| edge.ends));
    let children =
        neighbours.into_iter().filter_map(|it| hang(edges, it, y + PITCH, free_x, places));
    let x = match Vec::from_iter(children)[..] {
        [] => std::mem::replace(free_x, *free_x + PITCH),
        [only] => only,
        [first, .., last] => first.midpoint(last),
    };
    places.insert(vertex, Point { x, y });
    Some(x)
}

struct Curve {
    path: String,
    arrow: String,
    label: Point,
}

impl Curve {
    fn of(graph: &GraphFigure, index: usize, places: &Places) -> Self {
        let [u, v] = graph.edges[index].ends;
        let twins = |edges: &[Edge]| {
            edges.iter().filter(|it| it.ends == [u, v] || it.ends == [v, u]).count() as f64
        };
        let (earlier, all) = (twins(&graph.edges[..index]), twins(&graph.edges));
        if u == v {
            return Self::looping(places[&u], earlier);
        }
        // Twins in both directions must agree on which side is which.
        let bend = (earlier - (all - 1.0) / 2.0) * if u < v { BEND } else { -BEND };
        Self::between(places[&u], places[&v], bend)
    }

    fn between(from: Point, to: Point, bend: f64) -> Self {
        let aside = from.angle_to(to) + PI / 2.0;
        let control = from.towards(to, 0.5).moved(aside, 2.0 * bend);
        let [start, end] = [from, to].map(|it| it.moved(it.angle_to(control), RADIUS));
        // Not in the middle, where edges across a circle meet.
        let label = start.towards(control, 0.4).towards(control.towards(end, 0.4), 0.4);
        Self { path: format!("M{start}Q{control} {end}"), arrow: arrow(control, end), label }
    }

    /// It points away from the centre of the circle, and round the vertex's earlier loops.
    fn looping(vertex: Point, earlier: f64) -> Self {
        let (outwards, reach) = (Point::ORIGIN.angle_to(vertex), RADIUS + BEND * (2.0 + earlier));
        let [[start, first], [end, second]] =
            [-0.5, 0.5].map(|turn| [RADIUS, reach].map(|it| vertex.moved(outwards + turn, it)));
        Self {
            path: format!("M{start}C{first} {second} {end}"),
            arrow: arrow(second, end),
            label: vertex.moved(outwards, 0.72 * reach),
        }
    }
}

fn arrow(from: Point, tip: Point) -> String {
    let [left, right] = [-0.4, 0.4].map(|turn| tip.moved(tip.angle_to(from) + turn, ARROW));
    format!("M{tip}L{left} {right}z")
}

impl Point {
    const ORIGIN: Self = Self { x: 0.0, y: 0.0 };

    fn moved(self, angle: f64, distance: f64) -> Self {
        Self { x: self.x + distance * angle.cos(), y: self.y + distance * angle.sin() }
    }

    fn towards(self, other: Self, share: f64) -> Self {
        Self { x: self.x + share * (other.x - self.x), y: self.y + share * (other.y - self.y) }
    }

    fn angle_to(self, other: Self) -> f64 {
        (other.y - self.y).atan2(other.x - self.x)
    }
}

impl std::fmt::Display for Point {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "{:.1},{:.1}", self.x, self.y)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn graph(last: i128, ends: &[[i128; 2]]) -> GraphFigure {
        let edges = ends.iter().map(|&ends| Edge { ends, label: String::new() }).collect();
        GraphFigure { vertices: 1..=last, edges, is_directed: true, is_forest: true }
    }

    #[test]
    fn a_tree_hangs_from_the_vertex_that_no_arrow_enters() {
        let places = in_layers(&graph(4, &[[3, 1], [3, 2]]), &(1..=4).collect());
        let cells = places.values().map(|it| (it.x / PITCH, it.y / PITCH));
        assert_eq!(Vec::from_iter(cells), [(0.0, 1.0), (1.0, 1.0), (0.5, 0.0), (2.0, 0.0)]);
    }

    #[test]
    fn edges_there_and_back_bend_to_different_sides() {
        let (graph, places) = (graph(2, &[[1, 2], [2, 1]]), on_circle(&[1, 2].into()));
        let [there, back] = [0, 1].map(|edge| Curve::of(&graph, edge, &places).label.y);
        assert!(there * back < 0.0, "{there} {back}");
    }

    #[test]
    fn among_very_many_vertices_only_those_with_an_edge_are_drawn() {
        let drawn = draw(&graph(1_000_000_000, &[[7, 999]]), Lang::En).unwrap().into_string();
        assert_eq!(drawn.matches("<circle").count(), 2);
    }
}
