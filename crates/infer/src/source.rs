//! What a validator's source suggests.

use std::collections::BTreeSet;

use crate::constants;

/// Each number costs a probe or two.
const MAX_NUMBERS: usize = 40;
const MAX_NUMBER: i128 = 10_i128.pow(30);

/// The numbers that could be limits.
pub(crate) fn numbers(source: &str) -> BTreeSet<i128> {
    let all = constants::numbers(source).into_iter();
    all.filter(|number| (0..=MAX_NUMBER).contains(number)).take(MAX_NUMBERS).collect()
}

/// The name that each testlib call such as `inf.readInt(1, 9, "n")` gives to its value.
pub(crate) fn names(source: &str) -> Vec<&str> {
    let calls = source.split("inf.read").skip(1);
    let values =
        calls.filter(|call| !["Space", "Eoln", "Eof"].iter().any(|it| call.starts_with(it)));
    values
        .map(|call| call.split(';').next().and_then(|it| it.rsplit('"').nth(1)).unwrap_or(""))
        .collect()
}
