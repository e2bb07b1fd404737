//! Checks the traits of graphs. That each end is a vertex has been checked by then.

use std::ops::Range;

use rustc_hash::{FxBuildHasher, FxHashMap, FxHashSet};

use twotone_text::{Message, message};

use super::violation::{Checked, Violation};
use crate::input::{Cell, Cursor, Input};
use crate::schema::{Graph, Interval, Schema};

pub(super) fn check(
    schema: &Schema,
    input: &Input,
    cursor: &mut Cursor,
    graph: &Graph,
    runs: Range<usize>,
) -> Checked {
    let parent = schema.levels[graph.level].parent;
    for run in runs {
        cursor.seek(input, parent, run);
        let passes = input.run(graph.level, run);
        let (Ok(first), Ok(last)) =
            (cursor.eval(input, &graph.first), cursor.eval(input, &graph.last))
        else {
            return Err(Violation::new(graph.span, message!("an overflow", "오버플로"), None));
        };
        let edges = Edges::new(input, graph, passes.clone(), Interval::new(first, last));
        if let Some((fault, edge)) = edges.fault(graph) {
            let pass = edge.map(|edge| passes.start + edge);
            let finding = match pass.map(|pass| graph.ends.map(|end| input.columns[end].at(pass))) {
                Some([u, v]) => {
                    message!("the edge {u} {v}, which {fault},", "{fault} 간선 {u} {v}")
                }
                None => fault,
            };
            let cell = pass.or(passes.last()).map(|pass| Cell { var: graph.ends[0], pass });
            return Err(Violation::new(graph.span, finding, cell));
        }
    }
    Ok(())
}

/// Edges between vertices that count from 0.
struct Edges {
    list: Vec<[u32; 2]>,
    /// One more than the greatest number in `list`, or more.
    slots: usize,
    vertices: i128,
}

impl Edges {
    fn new(input: &Input, graph: &Graph, passes: Range<usize>, labels: Interval) -> Self {
        let vertices = labels.count();
        let ends = passes.clone().map(|pass| graph.ends.map(|end| input.columns[end].at(pass)));
        if vertices <= 4 * passes.len() as i128 + 64 {
            let list = ends.map(|edge| edge.map(|end| (end - labels.lo) as u32)).collect();
            return Self { list, slots: vertices as usize, vertices };
        }
        // Few edges among very many vertices: number only those that occur.
        let mut numbers = FxHashMap::default();
        let mut number = |label| {
            let next = numbers.len() as u32;
            *numbers.entry(label).or_insert(next)
        };
        let list = ends.map(|edge| edge.map(&mut number)).collect();
        Self { list, slots: numbers.len(), vertices }
    }

    /// What is wrong, and with which edge.
    fn fault(&self, graph: &Graph) -> Option<(Message, Option<usize>)> {
        let traits = graph.traits;
        let find = |fault, is_faulty: &mut dyn FnMut([u32; 2]) -> bool| {
            self.list.iter().copied().position(is_faulty).map(|edge| (fault, Some(edge)))
        };
        let mut fault = None;
        if traits.simple || traits.acyclic {
            fault = find(message!("is a loop", "자기 자신으로 가는"), &mut |[u, v]| u == v);
        }
        if fault.is_none() && traits.simple && !traits.is_forest() {
            let mut seen = FxHashSet::with_capacity_and_hasher(self.list.len(), FxBuildHasher);
            let key =
                |[u, v]: [u32; 2]| if traits.directed { (u, v) } else { (u.min(v), u.max(v)) };
            fault = find(message!("is there twice", "두 번 나오는"), &mut |edge| {
                !seen.insert(key(edge))
            });
        }
        if fault.is_none() && (traits.connected || traits.is_forest()) {
            let mut components = Components::new(self.slots);
            let mut left = self.vertices;
            let closes = match traits.tree || traits.directed {
                true => message!("closes a cycle", "사이클을 만드는"),
                false => message!(
                    "closes a cycle, since the graph is not `directed`",
                    "그래프가 `directed`가 아니어서 사이클을 만드는"
                ),
            };
            fault = find(closes, &mut |[u, v]| {
                let joined = components.join(u as usize, v as usize);
                left -= i128::from(joined);
                !joined && traits.is_forest()
            });
            fault = fault.or((traits.connected && left > 1).then_some((
                message!("a graph in several parts", "여러 조각으로 나뉜 그래프"),
                None,
            )));
        }
        if fault.is_none() && traits.directed && traits.tree {
            let mut entered = vec![false; self.slots];
            let is_second =
                &mut |[_, v]: [u32; 2]| std::mem::replace(&mut entered[v as usize], true);
            fault = find(
                message!("is a second way into one vertex", "한 정점에 두 번째로 들어가는"),
                is_second,
            );
        }
        if fault.is_none() && traits.directed && traits.acyclic && self.has_directed_cycle() {
            fault = Some((message!("a cycle", "사이클"), None));
        }
        fault
    }

    /// Peels off vertices that no edge enters. Only a cycle can keep an edge from going.
    fn has_directed_cycle(&self) -> bool {
        let mut sorted = self.list.clone();
        sorted.sort_unstable();
        let mut entering = vec![0_u32; self.slots];
        sorted.iter().for_each(|&[_, v]| entering[v as usize] += 1);
        let mut free: Vec<_> =
            (0..self.slots as u32).filter(|&v| entering[v as usize] == 0).collect();
        let mut edges_left = sorted.len();
        while let Some(u) = free.pop() {
            let leaving = &sorted[sorted.partition_point(|edge| edge[0] < u)..];
            for &[_, v] in leaving.iter().take_while(|edge| edge[0] == u) {
                edges_left -= 1;
                entering[v as usize] -= 1;
                if entering[v as usize] == 0 {
                    free.push(v);
                }
            }
        }
        edges_left > 0
    }
}

/// Disjoint sets of vertices. The least vertex of a set stands for it.
pub(crate) struct Components(Vec<usize>);

impl Components {
    pub(crate) fn new(vertices: usize) -> Self {
        Self((0..vertices).collect())
    }

    pub(crate) fn leader(&mut self, mut vertex: usize) -> usize {
        while self.0[vertex] != vertex {
            self.0[vertex] = self.0[self.0[vertex]];
            vertex = self.0[vertex];
        }
        vertex
    }

    /// Joins two sets, and says whether they were two.
    pub(crate) fn join(&mut self, a: usize, b: usize) -> bool {
        let (a, b) = (self.leader(a), self.leader(b));
        self.0[a.max(b)] = a.min(b);
        a != b
    }
}
