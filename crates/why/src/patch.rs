//! An edit as people and tools read it.

use serde::{Serialize, Serializer};
use similar::{ChangeTag, TextDiff};

use crate::Source;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Patch {
    /// A unified diff. It has no context, since a file in another encoding would not match it.
    pub diff: String,
    /// The whole text with the edit.
    pub source: String,
    /// The lines that go and come, in the order of the diff.
    pub lines: Vec<PatchLine>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct PatchLine {
    /// In the user's source. A line that is only added has the number of the one that it precedes.
    pub number: usize,
    pub is_added: bool,
    /// Without its ending.
    pub text: String,
}

impl Patch {
    pub(crate) fn new(source: &Source, edited: String) -> Self {
        let (name, difference) = (source.file_name(), TextDiff::from_lines(&source.text, &edited));
        let diff = difference.unified_diff().context_radius(0).header(&name, &name).to_string();
        let (mut lines, mut old_lines_before) = (Vec::new(), 0);
        for step in difference.ops() {
            let (first, old_count) = (old_lines_before + 1, step.old_range().len());
            let changes = difference.iter_changes(step).filter(|it| it.tag() != ChangeTag::Equal);
            for (index, change) in changes.enumerate() {
                let is_added = change.tag() == ChangeTag::Insert;
                let offset = if is_added { (index - old_count).min(old_count) } else { index };
                let text = change.value().trim_end_matches(['\r', '\n']).into();
                lines.push(PatchLine { number: first + offset, is_added, text });
            }
            old_lines_before += old_count;
        }
        Self { diff, source: edited, lines }
    }
}

impl Serialize for Patch {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_str(&self.diff)
    }
}
