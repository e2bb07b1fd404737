//! Draws generated inputs from a problem's generators and from its format.

use twotone_format::{Format, Input, Rng, Size, seeded};
use twotone_problem::{Case, FormatSource, Origin};
use twotone_text::Result;

use crate::{Session, Wait};

/// Of this many inputs in a row, one is the format's and the others are the generators'.
const CYCLE: u64 = 3;

/// What inputs are drawn for. Each use has random numbers of its own, which its value fixes.
#[derive(Clone, Copy)]
pub enum Stream {
    Tiny = 1,
    Medium,
    Limit,
    Large,
    Mutant,
    Shrinking,
    Diagnosis,
    Thin,
    Generator,
    Growing,
    Breeding,
    Condition,
}

impl Stream {
    pub fn rng(self, seed: u64, index: u64) -> Rng {
        seeded(seed, (self as u64) << 56 | index)
    }
}

/// Generated input number `index` of a size. `None` if there is no such input.
pub fn draw(session: &Session<'_>, size: Size, index: u64, rng: &mut Rng) -> Result<Option<Case>> {
    mix(session, !session.problem.generators.is_empty(), size, index, rng, |format, _, rng| {
        format.generate(size, rng)
    })
}

/// As [`draw`], without the generators that are programs: those take no size, and a process a draw.
pub(crate) fn draw_in_process(
    session: &Session<'_>,
    size: Size,
    index: u64,
    rng: &mut Rng,
) -> Result<Option<Case>> {
    mix(session, has_shapes(session), size, index, rng, |format, _, rng| format.generate(size, rng))
}

/// Input number `index` of those at the limits, the most telling first.
pub(crate) fn draw_at_limits(
    session: &Session<'_>,
    index: u64,
    rng: &mut Rng,
) -> Result<Option<Case>> {
    mix(session, has_shapes(session), Size::Max, index, rng, |format, index, rng| {
        format.limit_case(index as usize, rng)
    })
}

pub(crate) fn has_shapes(session: &Session<'_>) -> bool {
    session.problem.generators.iter().any(|generator| generator.helper().is_none())
}

/// The generators and the format each get consecutive indices, so that neither skips a kind.
fn mix(
    session: &Session<'_>,
    with_generators: bool,
    size: Size,
    index: u64,
    rng: &mut Rng,
    generate: impl Fn(&Format, u64, &mut Rng) -> Result<Input>,
) -> Result<Option<Case>> {
    let call = session.call(Wait::Short);
    let (format, index) = match (session.format(), index % CYCLE) {
        (None, _) => return session.helpers.generate(size, index, rng, call),
        (Some(format), _) if !with_generators => (format, index),
        (Some(format), 0) => (format, index / CYCLE),
        (Some(_), _) => {
            return session.helpers.generate(size, index - index / CYCLE - 1, rng, call);
        }
    };
    let Some(input) = unless_drafted(session, generate(format, index, rng))? else {
        return Ok(None);
    };
    let origin = if size == Size::Max && format.reaches_limits(&input) {
        Origin::Limits
    } else {
        Origin::Random
    };
    Ok(Some(Case { origin, input: format.write(&input) }))
}

/// Whether a case that was drawn at the limits got there.
pub(crate) fn is_at_limits(case: &Case) -> bool {
    !matches!(case.origin, Origin::Random | Origin::Generator)
}

/// A rule that cannot be met is an error only in a format that someone wrote.
pub(crate) fn unless_drafted(session: &Session<'_>, input: Result<Input>) -> Result<Option<Input>> {
    if session.format_source() == Some(FormatSource::Given) {
        input.map(Some)
    } else {
        Ok(input.ok())
    }
}
