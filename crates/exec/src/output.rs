//! How much of what a program prints is kept.

pub(crate) const OUTPUT_CAP: u64 = 64 << 20;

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
