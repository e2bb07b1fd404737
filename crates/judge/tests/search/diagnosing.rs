//! When a mistake is named, and when the judge stays silent.

use crate::toy::{Bench, Known, largest, starts_at_zero};

const STARTS_AT_ZERO: Known = Known("starts-at-zero", starts_at_zero);
const LAST_MISSED: Known = Known("last-missed", |a| largest(&a[..(a.len() - 1).max(1)]));

fn named(known: &[Known], program: fn(&[i64]) -> i64) -> Option<&'static str> {
    let mut bench = Bench::new(1);
    bench.problem.known = known.into();
    bench.run(|a, _| Ok(program(a))).failure.unwrap().mistake
}

#[test]
fn the_one_model_that_fits_is_named() {
    for Known(name, program) in [STARTS_AT_ZERO, LAST_MISSED] {
        assert_eq!(named(&[STARTS_AT_ZERO, LAST_MISSED], program), Some(name));
    }
}

#[test]
fn a_model_that_fits_only_the_first_failure_is_not() {
    assert_eq!(
        named(&[STARTS_AT_ZERO], |a| if a.len() == 1 { a[0].max(0) } else { largest(a) }),
        None
    );
}

#[test]
fn two_mistakes_at_once_are_not() {
    let both = |a: &[i64]| LAST_MISSED.1(a).max(0);
    assert_eq!(named(&[STARTS_AT_ZERO, LAST_MISSED], both), None);
}

#[test]
fn neither_is_one_of_two_models_that_fit() {
    assert_eq!(named(&[STARTS_AT_ZERO, Known("twin", starts_at_zero)], starts_at_zero), None);
}
