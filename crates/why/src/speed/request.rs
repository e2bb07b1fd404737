//! How large the array was that a JVM refused, which its error does not say.

use twotone_exec::Start;
use twotone_search::Runner;

use super::SpeedInquiry;
use crate::deadline::Deadline;
use crate::edits::{Change, apply};
use crate::syntax::{Syntax, line_of, parts};

const RECORDER: &str = include_str!("Request.java");
const REPORT_START: &str = "@twotone-elements ";

/// Runs a copy that notes the dimensions of the last array made on a line. `None` if the line makes
/// no Java array, or one of less than a megabyte.
pub(super) fn megabytes(
    inquiry: &SpeedInquiry<'_>,
    syntax: Option<&Syntax<'_>>,
    line: usize,
    deadline: &Deadline,
) -> Option<u64> {
    let (source, syntax, input) = (inquiry.source?, syntax?, &inquiry.input.case.input);
    let mut on_line = syntax.live_nodes().into_iter().filter(|&node| line_of(node) == line);
    let array = on_line.find(|node| node.kind() == "array_creation_expression")?;
    let dimensions = parts(array).into_iter().filter(|it| it.kind() == "dimensions_expr");
    let noted =
        dimensions.filter_map(|it| parts(it).pop()).enumerate().map(|(index, length)| Change {
            range: length.byte_range(),
            text: format!("TwotoneRequest.note({index}, {})", syntax.text(length)),
        });
    let text = apply(&Vec::from_iter(noted), &source.text, 0..source.text.len()) + RECORDER;
    let copy = source.build(&text, None, source.options.clone(), &deadline.interrupt).ok()?;
    let stderr = copy.program.run_on(input, Start::Cold).ok()?.stderr;
    let stderr = String::from_utf8_lossy(&stderr);
    let elements: u64 = stderr.rsplit_once(REPORT_START)?.1.lines().next()?.parse().ok()?;
    let element_bytes = match syntax.field(array, "type") {
        "boolean" | "byte" => 1,
        "char" | "short" => 2,
        "long" | "double" => 8,
        _ => 4,
    };
    Some(elements.saturating_mul(element_bytes) >> 20).filter(|&megabytes| megabytes > 0)
}
