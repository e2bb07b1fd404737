//! Finds debug output that comes from several lines, so that no one edit removes it.

use twotone_exec::Ending;
use twotone_text::Result;

use super::probes::Probe;
use crate::edits::{Cure, Edit};
use crate::mutants::Mutants;

const MAX_PROBES: usize = 6;

/// The lines that together print all that is not in the answer, and nothing that is.
pub(super) fn lines(
    mutants: &Mutants<'_>,
    edits: &[&Edit],
    probes: &[Probe],
) -> Result<Vec<usize>> {
    let surplus = |edit, probe: &Probe| -> Result<Option<usize>> {
        let run = mutants.run(edit, &probe.input, probe.time)?;
        let output = String::from_utf8_lossy(&run.stdout);
        Ok(surplus_words(&output, &probe.expected).filter(|_| run.ending == Ending::Exited(0)))
    };
    let mut deletions = edits.to_vec();
    deletions.retain(|edit| edit.cure == Some(Cure::DebugOutput) && mutants.holds(edit));
    let mut lines = Vec::new();
    for probe in probes.iter().take(MAX_PROBES) {
        let Some(all) = surplus(None, probe)? else { return Ok(Vec::new()) };
        let (mut explained, mut harmless) = (0, Vec::new());
        for edit in deletions {
            match surplus(Some(edit), probe)? {
                None if lines.contains(&edit.line) => return Ok(Vec::new()),
                None => continue,
                Some(left) if left < all => {
                    explained += all - left;
                    lines.push(edit.line);
                }
                Some(_) => {}
            }
            harmless.push(edit);
        }
        if explained != all {
            return Ok(Vec::new());
        }
        deletions = harmless;
    }
    lines.sort_unstable();
    lines.dedup();
    Ok(if lines.len() > 1 { lines } else { Vec::new() })
}

/// How many words the output has besides those of the answer. `None` if it lacks any of those.
fn surplus_words(output: &str, expected: &str) -> Option<usize> {
    let (mut rest, mut wanted) = (output.split_whitespace(), expected.split_whitespace());
    let surplus = rest.clone().count().checked_sub(wanted.clone().count())?;
    wanted.all(|word| rest.any(|printed| printed == word)).then_some(surplus)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_answer_must_be_there_in_order() {
        let surplus = ["i 1\n2 x", "1 2", "2 1 x", "1"].map(|output| surplus_words(output, "1 2"));
        assert_eq!(surplus, [Some(2), Some(0), None, None]);
    }
}
