//! Cases that are made and answered before any program runs.

use std::collections::HashSet;
use std::sync::Arc;

use twotone_exec::Start;
use twotone_problem::{Case, Origin};
use twotone_text::Result;

use crate::options::PlannedCase;
use crate::schedule::{CaseSpec, Schedule};
use crate::{Expected, Inputs, Options, Session, Wait, fingerprint, in_parallel};

/// Rounds of small inputs, however many of them are rejected or are repeats.
const MAX_ROUNDS: usize = 25;

/// Of inputs and answers together. A generated case that would go past it is left out.
const MAX_BYTES: usize = 256 << 20;

/// Asks for the answers to a search's first cases, on one thread and for as long as `is_waiting`,
/// so that the search finds them cached. A fault comes up again there.
pub fn prepare(session: &Session<'_>, options: &Options, is_waiting: impl Fn() -> bool) {
    let mut schedule = Schedule::new(session, options, Start::Warm);
    if matches!(options.inputs, Inputs::All(_)) && session.format().is_some() {
        let small = schedule.small_round(options.budget.cases);
        let specs = schedule.smallest().into_iter().chain(small).take_while(|_| is_waiting());
        let mut cases = specs.filter_map(|spec| schedule.generate(&spec).ok().flatten());
        let _ = cases.try_for_each(|case| session.expected(&case.input, Wait::Short).map(drop));
    }
}

/// A fixed list, so that several programs get the same cases: the stored tests, and about as many in
/// all as the budget has, the large ones last. The session keeps each one's answer.
pub fn plan(session: &Session<'_>, options: &Options) -> Result<Arc<[PlannedCase]>> {
    session.infer_format();
    let mut schedule = Schedule::new(session, options, Start::Warm);
    let mut plan = Plan::default();
    let large = schedule.large_cases(options.budget.cases);
    let first = [schedule.samples(), schedule.stored(), schedule.smallest()];
    let first = Vec::from_iter(first.into_iter().flatten());
    plan.add(&first, &mut schedule, session, options.jobs)?;
    for _ in 0..MAX_ROUNDS {
        let missing = options.budget.cases.saturating_sub((plan.cases.len() + large.len()) as u64);
        let specs = schedule.small_round(missing);
        plan.add(&specs, &mut schedule, session, options.jobs)?;
    }
    plan.add(&large, &mut schedule, session, options.jobs)?;
    Ok(plan.cases.into())
}

#[derive(Default)]
struct Plan {
    cases: Vec<PlannedCase>,
    seen: HashSet<u128>,
    bytes: usize,
}

impl Plan {
    fn add(
        &mut self,
        specs: &[CaseSpec],
        schedule: &mut Schedule<'_>,
        session: &Session<'_>,
        jobs: usize,
    ) -> Result<()> {
        let mut new: Vec<(&CaseSpec, Case)> = Vec::new();
        let cases = in_parallel(
            specs.len(),
            jobs,
            |index| schedule.generate(&specs[index]),
            Result::is_err,
        );
        for (spec, case) in specs.iter().zip(cases) {
            new.extend(
                case?.filter(|it| self.seen.insert(fingerprint(&it.input))).map(|it| (spec, it)),
            );
        }
        let answer = |index: usize| match &new[index] {
            (CaseSpec::Limit(_), case) => session.expected(&case.input, Wait::AtLimits),
            (CaseSpec::Stored(_), case) => session.expected(&case.input, Wait::Long),
            (_, case) => session.expected(&case.input, Wait::Short),
        };
        let answers = in_parallel(new.len(), jobs, answer, Result::is_err);
        for ((spec, case), expected) in new.into_iter().zip(answers) {
            let expected = expected?;
            let bytes = match &expected {
                Expected::Rejected(_) => {
                    schedule.learn_rejection();
                    continue;
                }
                Expected::Answer(answer) => self.bytes + case.input.len() + answer.len(),
                Expected::Unknown | Expected::ValidityUnknown => self.bytes + case.input.len(),
            };
            let is_stored = matches!(case.origin, Origin::Sample | Origin::Test);
            if is_stored || bytes <= MAX_BYTES {
                self.bytes = bytes;
                schedule.learn_acceptance();
                session.oracle.keep(&case.input, expected);
                let is_at_limits = schedule.is_at_limits(spec, &case);
                self.cases.push(PlannedCase { case, is_at_limits, is_stored });
            }
        }
        Ok(())
    }
}
