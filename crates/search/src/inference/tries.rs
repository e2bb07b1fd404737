//! Tries an inference again, with more time, in the run after one that was cut short.

use std::cell::Cell;
use std::time::Duration;

use super::Draft;
use crate::budget::inference::INFERENCE_TIMEOUTS;

/// What came of one inference.
pub(super) struct Try {
    /// An empty one stands for none.
    pub(super) draft: Draft,
    pub(super) was_cut_short: bool,
}

impl Try {
    pub(super) fn encode(self) -> String {
        format!("{} {}\n{}", self.was_cut_short, self.draft.has_known_limits, self.draft.text)
    }

    pub(super) fn decode(entry: &str) -> Option<Self> {
        let (flags, text) = entry.split_once('\n')?;
        let (was_cut_short, has_known_limits) = flags.split_once(' ')?;
        let draft = Draft { text: text.into(), has_known_limits: has_known_limits.parse().ok()? };
        Some(Self { draft, was_cut_short: was_cut_short.parse().ok()? })
    }
}

/// Goes through the tries that were cut short, and makes at most one more. `remembered` gives the
/// try with a time limit from the cache, or else makes it with the function that it is given.
pub(super) fn latest_try(
    compute: impl Fn(Duration) -> Option<Try>,
    remembered: impl Fn(Duration, &dyn Fn() -> Option<Try>) -> Option<Try>,
) -> Option<Try> {
    let (mut latest, has_computed) = (None::<Try>, Cell::new(false));
    for timeout in INFERENCE_TIMEOUTS {
        let compute = || {
            has_computed.set(true);
            compute(timeout)
        };
        latest = remembered(timeout, &compute).or(latest);
        if has_computed.get() || latest.as_ref().is_none_or(|it| !it.was_cut_short) {
            break;
        }
    }
    latest
}

#[cfg(test)]
mod tests {
    use std::cell::RefCell;
    use std::collections::HashMap;

    use super::*;

    /// The seconds that were given to the try that each of five runs ends up with.
    fn runs(seconds_needed: u64) -> Vec<String> {
        let cache = RefCell::new(HashMap::new());
        let compute = |timeout: Duration| {
            assert!(!cache.borrow().contains_key(&timeout));
            let draft = Draft { text: timeout.as_secs().to_string(), has_known_limits: false };
            Some(Try { draft, was_cut_short: timeout.as_secs() < seconds_needed })
        };
        let remembered = |timeout, compute: &dyn Fn() -> Option<Try>| {
            let entry = cache.borrow().get(&timeout).cloned();
            let entry = entry.or_else(|| compute().map(Try::encode))?;
            Try::decode(cache.borrow_mut().entry(timeout).or_insert(entry))
        };
        (0..5).map(|_| latest_try(compute, remembered).unwrap().draft.text).collect()
    }

    #[test]
    fn only_a_try_that_was_cut_short_is_made_again_and_not_for_ever() {
        assert_eq!(runs(3), ["10"; 5]);
        assert_eq!(runs(12), ["10", "15", "15", "15", "15"]);
        assert_eq!(runs(99), ["10", "15", "30", "30", "30"]);
    }
}
