//! Finds a line that the failing cases run, and the passing ones hardly do.

use std::time::Duration;

use twotone_exec::Start;

use super::probes::Probe;
use super::tally::MIN_PROBES;
use crate::deadline::Deadline;
use crate::trace::Traced;
use crate::{Evidence, Source};

/// So many passing cases in a hundred may run the line, and be right by chance.
const LUCKY_PERCENT: usize = 10;

const RUN_TIMEOUT: Duration = Duration::from_millis(200);

/// `None` unless there is exactly one. Of a longer branch, nothing says which line is wrong.
pub(super) fn line_of_failures(
    source: &Source,
    probes: &[Probe],
    deadline: &Deadline,
) -> Option<(usize, Evidence)> {
    let failing = probes.iter().filter(|it| it.fails).count();
    let passing = probes.len() - failing;
    if failing.min(passing) < MIN_PROBES {
        return None;
    }
    let traced = Traced::build(source, &source.text, &deadline.interrupt).ok()?;
    // Each line, and how many passing cases have run it.
    let mut suspects = Vec::from_iter(traced.lines().into_iter().map(|line| (line, 0)));
    for probe in probes {
        let (trace, _) = traced.run(&probe.input, Start::Warm, RUN_TIMEOUT).ok()?;
        suspects.retain_mut(|(line, lucky)| {
            let may_have_run = !trace.lines_not_run.contains(line);
            *lucky += usize::from(may_have_run && !probe.fails);
            100 * *lucky <= LUCKY_PERCENT * passing && (may_have_run || !probe.fails)
        });
        if suspects.is_empty() || probe.fails && trace.lines_not_run.is_empty() && trace.is_cut {
            return None;
        }
    }
    let [(line, passing_here)] = suspects[..] else { return None };
    Some((line, Evidence::Path { failing, passing, passing_here }))
}
