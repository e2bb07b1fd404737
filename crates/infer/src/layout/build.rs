//! From an outline and the lines that it read to a layout with variables.

use super::length::Length;
use super::outline::{Place, Repeat, Row, Step};
use super::search::numbers;
use super::shape::{Fields, Shape, branches, is_number, shape, token_length};
use super::{Block, BlockId, Layout, Node, ROOT, Role, Var, VarId};

/// Lines of one width are split by a first digit only if it takes at most so many values.
const MAX_NUMBERED_BRANCHES: usize = 5;

/// With `numbered_branches`, a first column of few digits is taken for the type of a query.
pub(super) fn build(
    steps: &[Step],
    rows: &[Vec<Row<'_>>],
    numbered_branches: bool,
) -> Option<Layout> {
    let root = Block { parent: None, repeat: Repeat::Times(Length::Fixed(1)), passes: None };
    let layout = Layout { nodes: Vec::new(), blocks: vec![root], vars: Vec::new() };
    let mut builder = Builder { layout, scope: Vec::new(), taken: Vec::new(), numbered_branches };
    let nodes = builder.nodes(&mut steps.iter().zip(rows), ROOT)?;
    Some(Layout { nodes, ..builder.layout })
}

struct Builder {
    layout: Layout,
    /// For each line in scope, the variable that each leading token is.
    scope: Vec<Vec<Option<VarId>>>,
    taken: Vec<Place>,
    numbered_branches: bool,
}

impl Builder {
    fn nodes<'a>(
        &mut self,
        steps: &mut impl Iterator<Item = (&'a Step, &'a Vec<Row<'a>>)>,
        block: BlockId,
    ) -> Option<Vec<Node>> {
        let mut nodes = Vec::new();
        while let Some((step, rows)) = steps.next() {
            match step {
                Step::Line => nodes.push(self.line(&Vec::from_iter(rows), block)?),
                Step::Open(repeat) => {
                    let (inner, depth) = (self.layout.blocks.len(), self.scope.len());
                    self.taken.extend(numbers(repeat));
                    let (repeat, passes) = match repeat {
                        Repeat::Times(length) => (Repeat::Times(self.resolve(*length)?), None),
                        Repeat::Until(closing) => {
                            (Repeat::Until(closing.clone()), Some(self.var(block, Role::Passes)))
                        }
                    };
                    self.layout.blocks.push(Block { parent: Some(block), repeat, passes });
                    nodes.push(Node::Block(inner, self.nodes(steps, inner)?));
                    self.scope.truncate(depth);
                }
                Step::Close => break,
            }
        }
        Some(nodes)
    }

    fn line(&mut self, rows: &[&Row<'_>], block: BlockId) -> Option<Node> {
        self.scope.push(Vec::new());
        let (plain, _) = shape(rows, &self.taken)?;
        Some(match self.queries(rows, &plain).filter(|_| block != ROOT).unwrap_or(plain) {
            Shape::Text => Node::Line(vec![self.var(block, Role::Text)]),
            Shape::Fields(fields) => Node::Line(self.fields(rows, fields, block, None)?),
            Shape::Branches(branches) => {
                let mut lines = Vec::new();
                for (keyword, fields) in branches {
                    let mut rows = rows.to_vec();
                    rows.retain(|row| row.tokens()[0] == keyword);
                    lines.push((
                        keyword.to_owned(),
                        self.fields(&rows, fields, block, Some(keyword))?,
                    ));
                    self.scope.last_mut()?.clear();
                }
                Node::Either(lines)
            }
        })
    }

    /// Branches for lines that have one width, but start with what looks like a command.
    fn queries<'a>(&self, rows: &[&Row<'a>], plain: &Shape<'a>) -> Option<Shape<'a>> {
        let Shape::Fields(Fields { before: 2.., list: None, .. }) = plain else { return None };
        branches(rows).filter(|shape| match shape {
            Shape::Branches(lines) if is_number(lines[0].0) => {
                self.numbered_branches && lines.len() <= MAX_NUMBERED_BRANCHES
            }
            Shape::Branches(lines) => lines.len() <= 4 && rows.len() >= 2 * lines.len(),
            _ => false,
        })
    }

    fn fields(
        &mut self,
        rows: &[&Row<'_>],
        fields: Fields,
        block: BlockId,
        keyword: Option<&str>,
    ) -> Option<Vec<VarId>> {
        let first = self.layout.vars.len();
        self.scope.last_mut()?.extend(keyword.map(|_| None));
        for column in usize::from(keyword.is_some())..fields.before {
            let length = token_length(rows, column, &self.taken).and_then(|it| self.resolve(it));
            let var = self.var(block, length.map_or(Role::Single, Role::Sized));
            self.scope.last_mut()?.push(Some(var));
        }
        if let Some(length) = fields.list {
            self.var(block, Role::List(self.resolve(length)?));
        }
        for _ in 0..fields.after {
            self.var(block, Role::Single);
        }
        for var in &mut self.layout.vars[first..] {
            var.branch = keyword.map(str::to_owned);
        }
        Some((first..self.layout.vars.len()).collect())
    }

    fn var(&mut self, block: BlockId, role: Role) -> VarId {
        self.layout.vars.push(Var { name: String::new(), block, role, branch: None });
        self.layout.vars.len() - 1
    }

    fn resolve(&self, length: Length<Place>) -> Option<Length<VarId>> {
        length.map(|place| {
            let var = (*self.scope.get(place.line)?.get(place.token)?)?;
            (self.layout.vars[var].role == Role::Single).then_some(var)
        })
    }
}
