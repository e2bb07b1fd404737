//! How much of what a program prints is kept.

/// How many bytes a program may print.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct OutputCap(pub u64);

impl Default for OutputCap {
    /// That of testcase.ac, since the right answer to one of Baekjoon's problems has 79 MB.
    fn default() -> Self {
        Self(80 << 20)
    }
}

/// Stands where a part of standard error is left out.
const GAP: &[u8] = b"\n[...]\n";

/// Cuts `errors` to `max_kept` bytes: an eighth of those from its start, the rest from its end.
pub(crate) fn trim_errors(errors: &mut Vec<u8>, max_kept: usize) {
    if let Some(surplus @ 1..) = errors.len().checked_sub(max_kept) {
        let head = max_kept / 8;
        errors.drain(head..head + surplus);
        let gap = head.saturating_sub(GAP.len())..head;
        errors[gap.clone()].copy_from_slice(&GAP[..gap.len()]);
    }
}
