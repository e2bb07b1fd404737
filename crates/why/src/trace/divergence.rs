//! Compares a trace with that of the repaired program.

use similar::{DiffTag, TextDiff};

use super::{Divergence, Step, Trace};

/// Each pair is a source and its trace. A line that the repair adds shows only in what follows it.
pub(super) fn find(own: (&str, &Trace), repaired: (&str, &Trace)) -> Option<Divergence> {
    let (mut own_lines, mut edited) = (Vec::new(), Vec::new());
    for change in TextDiff::from_lines(own.0, repaired.0).ops() {
        let (tag, old, new) = change.as_tag_tuple();
        let old = old.map(|index| index + 1);
        own_lines.extend(old.clone().map(Some).chain(std::iter::repeat(None)).take(new.len()));
        edited.extend(old.filter(|_| tag != DiffTag::Equal));
    }
    let steps = own.1.steps.as_ref()?;
    let mut others = repaired.1.steps.iter().flatten().filter_map(|step| {
        Some(Step { line: (*own_lines.get(step.line - 1)?)?, values: step.values.clone() })
    });
    for (index, step) in steps.iter().enumerate() {
        match others.next() {
            Some(other) if other == *step => {}
            None if repaired.1.is_cut || repaired.1.steps.is_none() => return None,
            other => return Some(Divergence { step: index, repaired: other }),
        }
    }
    if own.1.is_cut {
        return None;
    }
    if let Some(other) = others.next() {
        return Some(Divergence { step: steps.len().checked_sub(1)?, repaired: Some(other) });
    }
    // No variable differs, as when the repair is to what is printed.
    let mut on_edits = steps.iter().enumerate().filter(|(_, step)| edited.contains(&step.line));
    let (index, step) = on_edits.next().filter(|_| on_edits.next().is_none())?;
    Some(Divergence { step: index, repaired: Some(step.clone()) })
}
