//! Slips that show in a wrong output itself.

use crate::Hint;
use crate::hint::USUAL_MODULI;
use crate::syntax::{Syntax, ancestors, is_string_literal, line_of, reads_input, unquoted};

/// The slip that accounts for every word in which two outputs differ.
pub(crate) fn hint(output: &str, expected: &str, has_fixed_width_integers: bool) -> Option<Hint> {
    let (ours, theirs) = (output.split_whitespace(), expected.split_whitespace());
    if ours.clone().count() != theirs.clone().count() {
        return None;
    }
    let pairs: Vec<_> = ours.zip(theirs).filter(|(ours, theirs)| ours != theirs).collect();
    let all = |holds: &dyn Fn(&str, &str) -> bool| {
        !pairs.is_empty() && pairs.iter().all(|(ours, theirs)| holds(ours, theirs))
    };
    let is_unreduced = |modulus| {
        all(&|ours, theirs| {
            remainder(ours, modulus)
                .is_some_and(|it| theirs.parse() == Ok(it) && ours.parse() != Ok(it))
        })
    };
    if all(&is_float_of) {
        Some(Hint::FloatForInteger)
    } else if USUAL_MODULI.into_iter().any(is_unreduced) {
        Some(Hint::MissingModulus)
    } else {
        (has_fixed_width_integers && all(&is_wrapped)).then_some(Hint::IntegerOverflow)
    }
}

fn is_float_of(word: &str, integer: &str) -> bool {
    word.contains(['.', 'e', 'E'])
        && integer.parse::<i128>().is_ok_and(|it| word.parse() == Ok(it as f64))
}

/// Whether `word` is what 32 bits keep of `integer`.
fn is_wrapped(word: &str, integer: &str) -> bool {
    integer
        .parse::<i128>()
        .is_ok_and(|it| word.parse() == Ok(it as i32) && i32::try_from(it).is_err())
}

/// The least non-negative remainder of an integer of any length.
fn remainder(word: &str, modulus: u64) -> Option<u64> {
    let digits = Some(word.strip_prefix('-').unwrap_or(word)).filter(|it| !it.is_empty())?;
    let step = |rest, digit: char| Some((rest * 10 + u64::from(digit.to_digit(10)?)) % modulus);
    let rest = digits.chars().try_fold(0, step)?;
    Some(if word.starts_with('-') { (modulus - rest) % modulus } else { rest })
}

/// The lines that print a prompt, if the output is right without the prompts.
pub(crate) fn prompt_lines(
    syntax: &Syntax<'_>,
    output: &str,
    is_right: impl Fn(&str) -> bool,
) -> Vec<usize> {
    let (mut lines, mut rest) = (Vec::new(), output.to_owned());
    for node in syntax.live_nodes().into_iter().filter(|&node| is_string_literal(node)) {
        let Some(prompt) = unquoted(syntax.text(node)) else { continue };
        let prompt = prompt.trim_end_matches("\\n").trim();
        // A label looks the same, but no reading follows it.
        let statement = ancestors(node).find(|it| it.kind() == "expression_statement");
        let precedes_reading = statement.filter(|&it| syntax.prints(it)).is_some_and(|it| {
            it.next_named_sibling().is_some_and(|next| reads_input(syntax.text(next)))
        });
        if (syntax.receiver(node) == Some("input") || precedes_reading)
            && !prompt.is_empty()
            && rest.contains(prompt)
        {
            rest = rest.replace(prompt, "");
            lines.push(line_of(node));
        }
    }
    if !lines.is_empty() && is_right(rest.trim_start()) { lines } else { Vec::new() }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_hint_must_account_for_every_difference() {
        for (output, expected, wanted) in [
            ("1 3.0 1e+06", "1 3 1000000", Some(Hint::FloatForInteger)),
            ("3.0 4.5", "3 4", None),
            ("1000000008 -1", "1 1000000006", Some(Hint::MissingModulus)),
            ("1000000008 998244354", "1 1", None),
            ("-1294967296", "3000000000", Some(Hint::IntegerOverflow)),
            ("-", "0", None),
            ("000", "0", None),
            ("3.0 1", "3", None),
            ("1\n2", "1 2", None),
        ] {
            assert_eq!(hint(output, expected, true), wanted, "{output}");
        }
        assert_eq!(hint("0", "4294967296", false), None);
    }
}
