//! Takes inputs from the problem's generators.

use twotone_format::{Rng, Size};
use twotone_problem::{Call, Case};
use twotone_text::{Exhibit, Result, message};

use super::{Helpers, Slot};
use crate::budget::HANG;

/// How many different outputs of a generator are enough to show that it minds its seed.
const VARIED: usize = 50;

impl Helpers<'_> {
    pub(crate) fn has_generator(&self) -> bool {
        (0..self.problem.generators.len()).any(|index| self.is_in_use(Slot::Generator(index)))
    }

    /// The generators take turns. `None` if the one whose turn it is does not work.
    pub(crate) fn generate(
        &self,
        size: Size,
        index: u64,
        rng: &mut Rng,
        call: Call,
    ) -> Result<Option<Case>> {
        let count = self.problem.generators.len() as u64;
        let Some(turn) = index.checked_rem(count).map(|turn| turn as usize) else {
            return Ok(None);
        };
        let (slot, generator) = (Slot::Generator(turn), &self.problem.generators[turn]);
        if !self.is_in_use(slot) {
            return Ok(None);
        }
        let call = Call { time: self.is_of_package(slot).then_some(HANG), ..call };
        let case = generator.generate(size, index / count, rng, call).and_then(|case| {
            let Some(program) = generator.helper() else { return Ok(case) };
            let input = self.problem.clean(&case.input).map_err(|error| {
                error
                    .in_file(message!("the output of {program}", "{program}의 출력"))
                    .with_exhibit(Exhibit::Input(case.input.clone()))
            })?;
            let mut variety = self.variety.lock().unwrap();
            let (runs, outputs) = variety.entry(turn).or_default();
            *runs += 1;
            outputs.extend((outputs.len() < VARIED).then(|| crate::fingerprint(&input)));
            Ok(Case { input, ..case })
        });
        case.map(Some).or_else(|error| self.leave_out(slot, error).map(|()| None))
    }

    /// Whether a generator has given the same few inputs over and over.
    pub(crate) fn has_repeating_generator(&self) -> bool {
        let variety = self.variety.lock().unwrap();
        variety.values().any(|(runs, outputs)| outputs.len() < VARIED && *runs >= 8 * outputs.len())
    }
}
