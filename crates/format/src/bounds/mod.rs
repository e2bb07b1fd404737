//! What the rules leave open: a range for each number, narrowed as others become known.
//!
//! One routine finds missing bounds, derives implied ones, proves limits contradictory, and keeps
//! generation inside the rules: evaluate both sides of a comparison on intervals, then push the
//! result back down to the variables, and repeat while that gains something.

mod interval;
mod narrow;

pub(crate) use interval::Interval;
use narrow::Narrower;

use crate::schema::{Expr, Level, LevelId, Op, ROOT, Schema, Span, TotalId, VarId};

/// Enough for a chain of bounds to travel its length. Rules such as `a < b`, `b < a` never settle.
const ROUNDS: usize = 24;
/// How many ranges [`Bounds::settle`] looks into, on each side of the wanted value.
const PROBES: usize = 160;

/// The rule that cannot be met.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Conflict(pub(crate) Span);

#[derive(Debug)]
pub(crate) struct Bounds {
    /// The variables, then the totals, then the position in each level. One vector copies fast.
    slots: Vec<Interval>,
    first_total: usize,
    first_position: usize,
    /// One bit for each level that cannot have a pass.
    barren: u128,
}

impl Clone for Bounds {
    fn clone(&self) -> Self {
        Self { slots: self.slots.clone(), ..*self }
    }

    fn clone_from(&mut self, source: &Self) {
        self.slots.clone_from(&source.slots);
        self.barren = source.barren;
    }
}

impl Bounds {
    /// What is known before any value is.
    pub(crate) fn new(schema: &Schema) -> Self {
        let mut slots: Vec<_> = schema.vars.iter().map(|var| var.range).collect();
        let first_total = slots.len();
        let first_position = first_total + schema.totals.len();
        slots.resize(first_position, Interval::ALL);
        slots.resize(first_position + schema.levels.len(), Interval::at_least(1));
        Self { slots, first_total, first_position, barren: 0 }
    }

    pub(crate) fn var(&self, var: VarId) -> Interval {
        self.slots[var]
    }

    pub(crate) fn total(&self, total: TotalId) -> Interval {
        self.slots[self.first_total + total]
    }

    pub(crate) fn is_barren(&self, level: LevelId) -> bool {
        self.barren >> level & 1 == 1
    }

    pub(crate) fn set(&mut self, var: VarId, range: Interval) {
        self.slots[var] = range;
    }

    pub(crate) fn set_position(&mut self, level: LevelId, range: Interval) {
        self.slots[self.first_position + level] = range;
    }

    /// Holds every value that `expr` can still take.
    pub(crate) fn range(&self, expr: &Expr) -> Interval {
        match expr {
            Expr::Const(value) => Interval::point(*value),
            Expr::Var(var) | Expr::At(var, _) => self.slots[*var],
            Expr::Position(level) => self.slots[self.first_position + level],
            Expr::Spare(_) => Interval::at_least(1),
            Expr::Total(total) => self.total(*total),
            Expr::SameText(..) => Interval::new(0, 1),
            Expr::Abs(inner) => self.range(inner).abs(),
            Expr::Binary(op, left, right) => self.range(left).apply(*op, self.range(right)),
        }
    }

    pub(crate) fn length(&self, schema: &Schema, level: LevelId) -> Interval {
        let length = self.range(&schema.levels[level].length);
        Interval::new(length.lo.max(0), length.hi.max(0))
    }

    /// How many passes of `level` one pass of `outer` can hold.
    pub(crate) fn passes(&self, schema: &Schema, level: LevelId, outer: LevelId) -> Interval {
        let lengths = schema.path(level, outer).map(|level| self.length(schema, level));
        lengths.fold(Interval::point(1), |product, length| product.apply(Op::Mul, length))
    }

    /// Estimates the weight of an input whose sizes are all at the low end of their ranges.
    pub(crate) fn least_weight(&self, schema: &Schema) -> f64 {
        let mut least = self.clone();
        least.slots.iter_mut().for_each(|slot| slot.hi = slot.lo);
        let mut passes = vec![1.0; schema.levels.len()];
        for (id, level) in schema.levels.iter().enumerate().skip(1) {
            let length = least.length(schema, id).lo;
            least.set_position(id, Interval::point(length / 2 + 1));
            let share = schema.branch_count(id).map_or(length as f64, |count| 1.0 / count as f64);
            passes[id] = passes[level.parent] * share;
        }
        let cells = |level: &Level| level.vars.len().max(level.children.is_empty().into()) as f64;
        schema.levels.iter().zip(passes).map(|(level, passes)| passes * cells(level)).sum()
    }

    /// Narrows the variables of `expr` so that it can lie in `allowed`. False if it cannot.
    pub(crate) fn require(&mut self, schema: &Schema, expr: &Expr, allowed: Interval) -> bool {
        Narrower::new(schema, self).expr(expr, allowed)
    }

    /// Narrows by every test, as is done once, when a description is compiled.
    pub(crate) fn narrow_by_all(&mut self, schema: &Schema) -> Result<(), Conflict> {
        let all: Vec<_> = (0..schema.tests.len()).collect();
        self.narrow_by(schema, ROOT, &all, ROUNDS.max(schema.vars.len()))
    }

    /// Narrows all that lies in one pass of `focus`.
    pub(crate) fn narrow(&mut self, schema: &Schema, focus: LevelId) -> Result<(), Conflict> {
        self.narrow_by(schema, focus, &schema.levels[focus].live_tests, ROUNDS)
    }

    fn narrow_by(
        &mut self,
        schema: &Schema,
        focus: LevelId,
        tests: &[usize],
        rounds: usize,
    ) -> Result<(), Conflict> {
        for _ in 0..rounds {
            if !Narrower::new(schema, self).round(focus, tests)? {
                break;
            }
        }
        Ok(())
    }

    /// Fixes `var` at `wanted`, or else at the nearest value below or above that the rules allow.
    ///
    /// Takes one unit of `fuel` for each narrowing, and gives up when none is left.
    pub(crate) fn settle(
        &mut self,
        schema: &Schema,
        var: VarId,
        wanted: i128,
        fuel: &mut usize,
    ) -> Result<i128, Conflict> {
        let start = self.clone();
        let whole = start.var(var);
        let wanted = whole.nearest(wanted);
        let mut conflict = Conflict(schema.vars[var].span);
        let below = vec![Interval::new(whole.lo, wanted - 1), Interval::point(wanted)];
        let above = vec![Interval::new(wanted + 1, whole.hi)];
        for (mut pending, downwards) in [(below, true), (above, false)] {
            for _ in 0..PROBES.min(*fuel) {
                let Some(part) = pending.pop() else { break };
                if part.is_empty() {
                    continue;
                }
                *fuel -= 1;
                self.clone_from(&start);
                self.set(var, part);
                if let Err(found) = self.narrow(schema, schema.vars[var].level) {
                    conflict = found;
                    continue;
                }
                let left = self.var(var);
                if let Some(value) = left.only() {
                    return Ok(value);
                }
                pending.extend(split(left, downwards));
            }
        }
        Err(conflict)
    }
}

/// The far half of a range, its near half, and its nearest value: a stack to search from one end.
fn split(range: Interval, downwards: bool) -> [Interval; 3] {
    if downwards {
        return split(range.negated(), false).map(Interval::negated);
    }
    let Interval { lo, hi } = range;
    let middle = lo + (hi - lo) / 2;
    [Interval::new(middle + 1, hi), Interval::new(lo + 1, middle), Interval::point(lo)]
}
