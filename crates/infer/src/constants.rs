//! The numbers and words that a source mentions. A validator's are likely limits and keywords,
//! and a solution is likely to slip around its own.

/// A table of thousands of numbers says nothing about where the branches are.
const MAX_CONSTANTS: usize = 200;
const MAX_WORD_BYTES: usize = 40;
/// A longer run of one operator is no constant, and would be read again from each of its numbers.
const MAX_OPERANDS: usize = 4;

/// A value, and the text that follows it.
type Scanned<'a> = Option<(i128, &'a str)>;

/// Each whole number in the order of the source, and the value of each formula that starts with
/// it: `200'000`, `2.5e5`, `0xff`, `2 * 10**5`, `10^9 + 7`, `(1 << 20) - 1`.
pub fn numbers(source: &str) -> Vec<i128> {
    let mut found = Vec::new();
    let mut rest = source;
    while let Some(start) = rest.find(is_in_word) {
        let text = &rest[start..];
        let readers: [fn(&str) -> Scanned<'_>; 4] = [literal, power, product, sum];
        found.extend(readers.iter().filter_map(|read| Some(read(text)?.0)));
        rest = literal(text).map_or(text.trim_start_matches(is_in_word), |(_, after)| after);
    }
    first_distinct(found)
}

/// The short texts between quotes.
pub fn words(source: &str) -> Vec<&str> {
    first_distinct(quoted(source).filter(|word| (1..=MAX_WORD_BYTES).contains(&word.len())))
}

/// Every text between quotes.
pub fn quoted(source: &str) -> impl Iterator<Item = &str> {
    let within = |quote| source.lines().flat_map(move |line| line.split(quote).skip(1).step_by(2));
    within('"').chain(within('\''))
}

fn sum(text: &str) -> Scanned<'_> {
    let (left, rest) = product(text)?;
    let term = |sign| product(after_operator(rest, sign)?);
    match (term("+"), term("-")) {
        (Some((right, rest)), _) => Some((left.checked_add(right)?, rest)),
        (_, Some((right, rest))) => Some((left.checked_sub(right)?, rest)),
        _ => None,
    }
}

fn product(text: &str) -> Scanned<'_> {
    let (mut product, mut rest) = power(text)?;
    for _ in 1..MAX_OPERANDS {
        let Some((factor, after)) = after_operator(rest, "*").and_then(power) else { break };
        (product, rest) = (product.checked_mul(factor)?, after);
    }
    Some((product, rest))
}

fn power(text: &str) -> Scanned<'_> {
    let (base, rest) = literal(text)?;
    let exponent = |operator| {
        let (exponent, rest) = literal(after_operator(rest, operator)?)?;
        Some((u32::try_from(exponent).ok()?, rest))
    };
    if let Some((exponent, rest)) = exponent("**").or_else(|| exponent("^")) {
        Some((base.checked_pow(exponent)?, rest))
    } else if let Some((bits, rest)) = exponent("<<") {
        Some((base.checked_mul(2_i128.checked_pow(bits)?)?, rest))
    } else {
        Some((base, rest))
    }
}

fn after_operator<'a>(text: &'a str, operator: &str) -> Option<&'a str> {
    let operand = text.trim_start_matches([' ', ')']).strip_prefix(operator)?;
    Some(operand.trim_start_matches([' ', '(']))
}

/// A number with a fraction counts as its whole part.
fn literal(text: &str) -> Scanned<'_> {
    text.starts_with(|first: char| first.is_ascii_digit()).then_some(())?;
    let goes_on = |&(index, c): &(usize, char)| {
        let is_before_digit = || text[index + 1..].starts_with(|next: char| next.is_ascii_digit());
        is_in_word(c) || c == '\'' || c == '.' && is_before_digit()
    };
    let end = text.char_indices().find(|it| !goes_on(it)).map_or(text.len(), |(index, _)| index);
    let word = text[..end].replace(['_', '\''], "").to_ascii_lowercase();
    let word = word.trim_end_matches(['l', 'u', 'n']);
    let value = if let Some(hex) = word.strip_prefix("0x") {
        i128::from_str_radix(hex, 16).ok()?
    } else {
        let (digits, zeros) = word.split_once('e').unwrap_or((word, "0"));
        let (whole, fraction) = digits.split_once('.').unwrap_or((digits, ""));
        let scaled = 10_i128.checked_pow(zeros.parse().ok()?)?;
        let scaled = scaled.checked_mul(format!("{whole}{fraction}").parse().ok()?)?;
        scaled / 10_i128.checked_pow(fraction.len().try_into().ok()?)?
    };
    Some((value, &text[end..]))
}

fn is_in_word(c: char) -> bool {
    c.is_alphanumeric() || c == '_'
}

fn first_distinct<T: PartialEq>(items: impl IntoIterator<Item = T>) -> Vec<T> {
    let mut kept = Vec::new();
    for item in items {
        if kept.len() < MAX_CONSTANTS && !kept.contains(&item) {
            kept.push(item);
        }
    }
    kept
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn numbers_are_found_however_they_are_written() {
        let cases: [(&str, &[i128]); 9] = [
            ("x2 = 10**9 + 7", &[10, 1_000_000_000, 1_000_000_007, 9, 16, 7]),
            ("흑 = (1LL << 20) - 1", &[1, 1 << 20, (1 << 20) - 1, 20, 19]),
            ("2 * 10**5", &[2, 200_000, 10, 100_000, 5]),
            ("n <= 10^6", &[10, 1_000_000, 6]),
            ("0xff, 0X1E5", &[255, 0x1e5]),
            ("2e5, 2.5e5, 7.25", &[200_000, 250_000, 7]),
            ("998'244'353, 1_000, 5n", &[998_244_353, 1_000, 5]),
            ("for i in 3..40", &[3, 40]),
            ("10**99", &[10, 99]),
        ];
        for (source, expected) in cases {
            assert_eq!(numbers(source), expected, "{source}");
        }
    }

    #[test]
    fn words_are_found_in_either_quotes() {
        assert_eq!(words("if s == 'abc' or \"\" in \"de\": # it's"), ["de", "abc", "s"]);
    }
}
