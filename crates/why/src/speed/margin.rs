//! Says whether a program that passed here may be refused by a slower judge.

use std::ops::RangeInclusive;

use twotone_build::Program;
use twotone_exec::Start;
use twotone_search::{CostlyInput, Runner, Session};

/// A judge may be about this many times slower than the machine at hand, and at worst that many.
const JUDGE_SLOWNESS: RangeInclusive<f64> = 4.0..=8.0;

/// What a problem needs is the time of the quickest of so many references.
const REFERENCES: usize = 3;

/// A brute force is no measure of what a program needs, so only the time limit is left.
const SHARE_WITHOUT_MEASURE: f64 = 0.6;

/// The most that a quick language is expected to gain on a reference in a slow one, which may spend
/// its time in a library.
const MAX_EXPECTED_GAIN: f64 = 3.0;

/// Whether the slowest input that passed takes much of the time limit, and far more than it need.
pub fn may_be_too_slow(session: &Session<'_>, program: &Program, slowest: &CostlyInput) -> bool {
    let (input, limit) = (&slowest.case.input, program.limits().time);
    let (usual, worst) = JUDGE_SLOWNESS.into_inner();
    if slowest.cpu.mul_f64(worst) < limit || session.problem.judging.is_interactive() {
        return false;
    }
    // Beside other jobs a program can be slower than it is alone.
    let Ok(alone) = program.run_on(input, Start::Warm) else { return false };
    let cpu = alone.cpu.min(slowest.cpu);
    if cpu.mul_f64(worst) < limit {
        return false;
    }
    match session.time_reference(input, cpu, REFERENCES) {
        Some((needed, reference)) => {
            let of_reference =
                reference.and_then(|it| it.build().ok()).map_or(1.0, Program::slowness);
            let factor = (program.slowness() / of_reference).max(1.0 / MAX_EXPECTED_GAIN);
            // A judge on which the program is late must still have time for the reference.
            let slowness = limit.div_duration_f64(cpu).max(usual);
            cpu > needed.mul_f64(slowness * factor)
        }
        // An accepted reference that is no quicker shows that the judge allows as much.
        None if session.problem.references_are_accepted && session.has_reference() => false,
        None => cpu > limit.mul_f64(SHARE_WITHOUT_MEASURE),
    }
}
