//! Draws generated inputs from a problem's shapes and from its format.

use twotone_format::{Format, Input, Rng, Size, seeded};
use twotone_text::Result;

use crate::{Case, Problem};

/// Of this many inputs in a row, one is the format's and the others are the problem's own shapes.
const CYCLE: u64 = 3;

/// What a search draws inputs for. Each use has random numbers of its own, which its value fixes.
#[derive(Clone, Copy)]
pub(super) enum Stream {
    Tiny = 1,
    Medium,
    Limit,
    Rung,
    Mutant,
    Shrinking,
    Diagnosis,
    Thin,
}

impl Stream {
    pub(super) fn rng(self, seed: u64, index: u64) -> Rng {
        seeded(seed, (self as u64) << 56 | index)
    }
}

/// Generated input number `index` of a size. `None` if the problem can generate nothing.
pub fn draw(problem: &dyn Problem, size: Size, index: u64, rng: &mut Rng) -> Result<Option<Case>> {
    mix(problem, size, index, rng, |format, _, rng| format.generate(size, rng))
}

/// Input number `index` of those at the limits, the most telling first.
pub(super) fn draw_at_limits(
    problem: &dyn Problem,
    index: u64,
    rng: &mut Rng,
) -> Result<Option<Case>> {
    mix(problem, Size::Max, index, rng, |format, index, rng| format.limit_case(index as usize, rng))
}

/// Shapes and format each get consecutive indices of their own, so that neither skips a kind.
fn mix(
    problem: &dyn Problem,
    size: Size,
    index: u64,
    rng: &mut Rng,
    generate: impl Fn(&Format, u64, &mut Rng) -> Result<Input>,
) -> Result<Option<Case>> {
    let Some(format) = problem.format() else { return problem.shape(index, size, rng) };
    let format_index = match (problem.has_shapes(), index % CYCLE) {
        (false, _) => index,
        (true, 0) => index / CYCLE,
        (true, _) => return problem.shape(index - index / CYCLE - 1, size, rng),
    };
    let origin = if size == Size::Max { "limits" } else { "random" };
    Ok(Some(Case { origin, input: format.write(&generate(format, format_index, rng)?) }))
}
