//! The phases of a search. Each is a source of cases, a budget and a rule for when to stop.

use std::time::Duration;

use twotone_exec::Start;

use crate::Wait;
use crate::breeding::Aim;
use crate::budget::{
    BELOW_SLOW_TIMEOUT, Budget, COLD_CHECKS_TIMEOUT, FAIRER_FAILURE_BUDGET, FEW_CASES,
    GROWING_RUN_TIMEOUT, QUICK_COLD_RUN_TIMEOUT, QUICK_WARM_RUN_TIMEOUT,
};
use crate::schedule::{CaseSpec, Schedule, growing_rounds};

/// So many timeouts on small inputs end their phase, unless more runs have passed.
const MAX_SMALL_TIMEOUTS: u64 = 6;

const HEATS_FACTOR: usize = 6;

/// Gives the next round of cases. A round without a new input is the last.
type Rounds = Box<dyn FnMut(&mut Schedule<'_>) -> Vec<CaseSpec> + Sync>;

pub(crate) struct Phase {
    pub(crate) name: &'static str,
    pub(crate) rounds: Rounds,
    pub(crate) budget: Budget,
    /// So many cases run even when the time is up.
    pub(crate) guaranteed: usize,
    pub(crate) wait: Wait,
    /// Whether the program starts cold even where it could start warm.
    pub(crate) is_cold: bool,
    /// Whether its inputs have run before, so that they are neither skipped nor counted.
    pub(crate) is_rerun: bool,
    /// Whether inputs with values that make the program slow get only a share of the time.
    pub(crate) rations_slow_values: bool,
    /// `None` if a run gets the whole time limit, and a timeout is a failure.
    pub(crate) impatience: Option<Impatience>,
}

/// For a phase that looks for a wrong answer or a crash, and has no use for a slow run.
#[derive(Clone, Copy)]
pub(crate) struct Impatience {
    pub(crate) run_time: Duration,
    /// Larger inputs are skipped. Each timeout lowers this.
    pub(crate) max_input_bytes: usize,
    /// Whether to stop after so many timeouts and so many passes.
    pub(crate) gives_up: fn(u64, u64) -> bool,
}

impl Phase {
    fn of_rounds(
        name: &'static str,
        budget: Budget,
        rounds: impl FnMut(&mut Schedule<'_>) -> Vec<CaseSpec> + Sync + 'static,
    ) -> Self {
        Self {
            name,
            rounds: Box::new(rounds),
            budget,
            guaranteed: 0,
            wait: Wait::Short,
            is_cold: false,
            is_rerun: false,
            rations_slow_values: false,
            impatience: None,
        }
    }

    fn of_one_round(
        name: &'static str,
        budget: Budget,
        round: impl FnOnce(&mut Schedule<'_>) -> Vec<CaseSpec> + Sync + 'static,
    ) -> Self {
        let mut round = Some(round);
        Self::of_rounds(name, budget, move |schedule| {
            round.take().map(|round| round(schedule)).unwrap_or_default()
        })
    }
}

/// The user's own input, earlier failures and the samples. They run as a judge would run them.
pub(crate) fn samples(left: Budget) -> Phase {
    let phase = Phase::of_one_round("samples", left.with_time(Duration::MAX), |it| it.samples());
    Phase { wait: Wait::Confirming, is_cold: true, ..phase }
}

pub(crate) fn stored(left: Budget) -> Phase {
    let phase = Phase::of_one_round("stored", left.with_time(Duration::MAX), |it| it.stored());
    Phase { wait: Wait::Long, ..phase }
}

/// The stored tests of a plan, or the rest of it.
pub(crate) fn planned(are_stored: bool, time: Duration) -> Phase {
    let budget = Budget::UNLIMITED.with_time(time);
    Phase::of_one_round("planned", budget, move |it| it.planned(are_stored))
}

/// One of so many generators by itself, so that a plain failure waits neither for inference nor for
/// the others to be built.
pub(crate) fn generator(index: usize, count: usize, left: Budget) -> Phase {
    let budget = left.with_time(left.time / 4 / count as u32);
    Phase::of_one_round("generator", budget, move |it| it.first_of_generator(index))
}

/// The smallest inputs are much alike, so a slow program must get past them.
pub(crate) fn smallest(left: Budget) -> Phase {
    Phase::of_one_round("smallest", left.with_time(left.time / 4), |it| it.smallest())
}

/// The first round of small inputs keeps time and cases for the limits, even in a short search.
pub(crate) fn first_small(left: Budget) -> Phase {
    small(Budget { time: left.time / 2, cases: left.cases - left.cases / 3 })
}

pub(crate) fn small(left: Budget) -> Phase {
    let phase = Phase::of_one_round("small", left, |it| it.small_round(u64::MAX));
    Phase { rations_slow_values: true, ..phase }
}

/// The sizes between medium inputs and the limits.
pub(crate) fn large(left: Budget) -> Phase {
    Phase::of_one_round("large", left, |it| it.large_round())
}

/// However slow the program is, the limits get their turn.
pub(crate) fn first_limits(left: Budget) -> Phase {
    Phase { guaranteed: 2, ..limits(left, Duration::ZERO) }
}

/// No case starts that would end far past the budget, going by the `slowest` one before.
pub(crate) fn limits(left: Budget, slowest: Duration) -> Phase {
    let budget = left.with_time(left.time.saturating_sub(slowest / 2));
    Phase::of_one_round("limits", budget, move |it| it.limits_round(left.cases))
}

/// The first cases at the limits again, if the reference was cut short on them.
pub(crate) fn uncompared_limits() -> Phase {
    let phase = Phase::of_one_round("uncompared", Budget::UNLIMITED, |it| it.uncompared_limits());
    Phase { wait: Wait::AtLimits, is_rerun: true, ..phase }
}

/// Kinds of input of one `weight`, bred to cost the program more and more.
pub(crate) fn breeding(weight: usize, budget: Budget) -> Phase {
    Phase::of_rounds("breeding", budget, move |it| it.next_generation(weight))
}

/// The slowest kinds at a greater weight, where what grows fastest stands out.
pub(crate) fn heats(weight: usize, budget: Budget) -> Phase {
    let aims = [(Aim::TimeAByte, 3), (Aim::Time, 3)];
    Phase::of_one_round("heats", budget, move |it| it.finalists(&aims, Some(HEATS_FACTOR * weight)))
}

/// The best kind for each aim, at the limits.
pub(crate) fn worst_cases(budget: Budget) -> Phase {
    use Aim::*;
    let aims =
        [Time, GreatestAnswer, TimeAByte, Memory, LongestOutput, LeastAnswer].map(|it| (it, 1));
    let phase = Phase::of_one_round("worst cases", budget, move |it| it.finalists(&aims, None));
    Phase { guaranteed: 2, ..phase }
}

/// A few inputs that passed in warm runs, in case a fresh process does something else.
pub(crate) fn cold() -> Phase {
    let budget = Budget::UNLIMITED.with_time(COLD_CHECKS_TIMEOUT);
    let phase = Phase::of_one_round("cold", budget, |it| it.varied_passes());
    Phase { is_cold: true, is_rerun: true, ..phase }
}

/// Small inputs, until the search has had more than a few cases.
pub(crate) fn overtime(budget: Budget) -> Phase {
    let phase = Phase::of_rounds("overtime", budget, |it| it.small_round(FEW_CASES / 4));
    Phase { rations_slow_values: true, ..phase }
}

/// Small inputs, when one of `slow_bytes` was slow.
pub(crate) fn small_below(slow_bytes: usize, left: Budget, start: Start) -> Phase {
    let budget = left.with_time(left.time.min(BELOW_SLOW_TIMEOUT));
    let impatience = Impatience {
        run_time: quick_run_time(start),
        max_input_bytes: below(slow_bytes),
        gives_up: |timeouts, passes| timeouts >= MAX_SMALL_TIMEOUTS.max(passes),
    };
    let phase = Phase::of_rounds("small", budget, |it| it.small_round(u64::MAX));
    Phase { rations_slow_values: true, impatience: Some(impatience), ..phase }
}

/// Inputs that double in size until one is slow. An overflow or a deep recursion needs a large
/// input, but often not one too large to finish.
pub(crate) fn growing(slow_bytes: usize, left: Budget) -> Phase {
    let (budget, mut rounds) =
        (left.with_time(left.time.min(BELOW_SLOW_TIMEOUT)), growing_rounds());
    let impatience = Impatience {
        run_time: GROWING_RUN_TIMEOUT,
        max_input_bytes: below(slow_bytes),
        gives_up: |_, _| true,
    };
    let phase = Phase::of_rounds("growing", budget, move |_| rounds.next().unwrap_or_default());
    Phase { impatience: Some(impatience), ..phase }
}

/// All the generators, whose inputs are surer to be fair than those of a drafted format.
pub(crate) fn generators(start: Start) -> Phase {
    let impatience = Impatience {
        run_time: quick_run_time(start),
        max_input_bytes: usize::MAX,
        gives_up: |_, _| true,
    };
    let budget = FAIRER_FAILURE_BUDGET;
    let phase = Phase::of_one_round("generators", budget, move |it| it.generated(budget.cases));
    Phase { impatience: Some(impatience), ..phase }
}

/// The size up to which an input may be quick enough.
pub(crate) fn below(slow_bytes: usize) -> usize {
    (slow_bytes / 2).max(64)
}

pub(crate) fn quick_run_time(start: Start) -> Duration {
    if start == Start::Warm { QUICK_WARM_RUN_TIMEOUT } else { QUICK_COLD_RUN_TIMEOUT }
}
