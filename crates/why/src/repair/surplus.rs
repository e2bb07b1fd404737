//! Finds debug output that comes from several lines, so that no one edit removes it.

use twotone_exec::Ending;
use twotone_text::Result;

use super::probes::Probe;
use crate::edits::{Cure, Edit};
use crate::mutants::{Mutants, Selector};

const MAX_PROBES: usize = 6;

/// The deletions that together remove all that is not in the answer, and nothing that is.
pub(super) fn deletions<'a>(
    mutants: &Mutants<'_>,
    edits: &'a [Edit],
    probes: &[Probe],
) -> Result<Vec<&'a Edit>> {
    let surplus = |selector: &Selector, probe: &Probe| -> Result<Option<usize>> {
        let run = mutants.run(selector, &probe.input, probe.time)?;
        let output = String::from_utf8_lossy(&run.stdout);
        Ok(surplus_words(&output, &probe.expected).filter(|_| run.ending == Ending::Exited(0)))
    };
    let is_deletion =
        |edit: &&Edit| edit.cure == Some(Cure::DebugOutput) && edit.changes().len() == 1;
    let held = edits.iter().filter(is_deletion).filter_map(|it| Some((it, mutants.selector(it)?)));
    let (mut candidates, mut found) = (Vec::from_iter(held), Vec::<&Edit>::new());
    for probe in probes.iter().take(MAX_PROBES) {
        let Some(all) = surplus(&Selector::default(), probe)? else { return Ok(Vec::new()) };
        let (mut explained, mut harmless) = (0, Vec::new());
        for (edit, selector) in candidates {
            match surplus(&selector, probe)? {
                None if found.contains(&edit) => return Ok(Vec::new()),
                None => continue,
                Some(left) if left < all => {
                    explained += all - left;
                    found.push(edit);
                }
                Some(_) => {}
            }
            harmless.push((edit, selector));
        }
        if explained != all {
            return Ok(Vec::new());
        }
        candidates = harmless;
    }
    found.sort_by_key(|edit| edit.changes()[0].range.start);
    found.dedup();
    Ok(if found.len() > 1 { found } else { Vec::new() })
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
