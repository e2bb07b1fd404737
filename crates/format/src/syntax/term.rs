//! Parses arithmetic, in the many ways in which statements print it.

use twotone_text::{Result, message, quote};

use super::scanner::Scanner;
use super::tree::{Function, Term, TermKind, Word};
use crate::caps;
use crate::schema::{Cmp, Op};

const FUNCTIONS: [&str; 6] = ["min", "max", "abs", "len", "sum", "count"];
/// As in `10만`, each with its power of ten.
const KOREAN_UNITS: [(&str, i64); 5] = [("백", 2), ("천", 3), ("만", 4), ("억", 8), ("조", 12)];
pub(super) const CMPS: &[(&str, Cmp)] = &[
    (r"<= ≤ ≦ ⩽ \leq \le", Cmp::Le),
    (r">= ≥ ≧ ⩾ \geq \ge", Cmp::Ge),
    (r"!= ≠ \neq \ne", Cmp::Ne),
    ("== =", Cmp::Eq),
    ("<", Cmp::Lt),
    (">", Cmp::Gt),
];
const SUMS: [(&str, Op); 2] = [("+", Op::Add), ("- − –", Op::Sub)];
const PRODUCTS: &[(&str, Op)] =
    &[(r"* × · ⋅ \cdot \times", Op::Mul), ("/", Op::Div), ("%", Op::Rem)];
/// An exponent written as in `10⁹` or `1e9` is cut to this, which is past every cap.
const MAX_EXPONENT: u32 = 100_000_000;
const SUPERSCRIPTS: [char; 10] = ['⁰', '¹', '²', '³', '⁴', '⁵', '⁶', '⁷', '⁸', '⁹'];

/// What a comma inside a number does.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Commas {
    /// It groups thousands.
    Group,
    /// It ends the number, as in a call.
    Separate,
}

pub(super) fn parse(scanner: &mut Scanner<'_>, commas: Commas) -> Result<Term> {
    let mut left = product(scanner, commas)?;
    while let Some(op) = scanner.eat_any(&SUMS) {
        let right = product(scanner, commas)?;
        left = binary(scanner, op, left, right)?;
    }
    Ok(left)
}

/// Parses what stands in brackets, once the opening one is taken.
pub(super) fn closed_by(scanner: &mut Scanner<'_>, closing: &str) -> Result<Term> {
    scanner.count_operator()?;
    let term = parse(scanner, Commas::Group)?;
    scanner.expect(closing)?;
    Ok(term)
}

fn binary(scanner: &mut Scanner<'_>, op: Op, left: Term, right: Term) -> Result<Term> {
    scanner.count_operator()?;
    let span = scanner.since(left.span.start);
    Ok(Term { kind: TermKind::Binary(op, Box::new(left), Box::new(right)), span })
}

fn product(scanner: &mut Scanner<'_>, commas: Commas) -> Result<Term> {
    let mut left = signed(scanner, commas)?;
    loop {
        // `2N` and `N(N - 1)` are products too.
        let touches = scanner.touching().starts_with(|c: char| c == '(' || c.is_alphabetic());
        let Some(op) = scanner.eat_any(PRODUCTS).or(touches.then_some(Op::Mul)) else {
            return Ok(left);
        };
        let right = signed(scanner, commas)?;
        left = binary(scanner, op, left, right)?;
    }
}

fn signed(scanner: &mut Scanner<'_>, commas: Commas) -> Result<Term> {
    let start = scanner.start();
    let Some(op) = scanner.eat_any(&SUMS) else {
        return power(scanner, commas);
    };
    scanner.count_operator()?;
    let zero = Term::whole(0, scanner.since(start));
    let inner = signed(scanner, commas)?;
    binary(scanner, op, zero, inner)
}

fn power(scanner: &mut Scanner<'_>, commas: Commas) -> Result<Term> {
    let base = atom(scanner, commas)?;
    let start = scanner.offset();
    let raised = scanner.take_while(|c| SUPERSCRIPTS.contains(&c));
    let exponent = if !raised.is_empty() {
        let digits = raised.chars().filter_map(|c| SUPERSCRIPTS.iter().position(|&s| s == c));
        let value = digits.fold(0, |sum, digit| (sum * 10 + digit).min(MAX_EXPONENT as usize));
        Term::whole(value as i128, scanner.since(start))
    } else if scanner.eat("^") || scanner.eat("**") {
        scanner.count_operator()?;
        signed(scanner, commas)?
    } else {
        return Ok(base);
    };
    binary(scanner, Op::Pow, base, exponent)
}

fn atom(scanner: &mut Scanner<'_>, commas: Commas) -> Result<Term> {
    let start = scanner.start();
    let kind = if let Some(closing) = scanner.eat_any(&[("(", ")"), ("{", "}")]) {
        closed_by(scanner, closing)?.kind
    } else if scanner.eat("|") {
        TermKind::Call(Function::Bars, Box::new(closed_by(scanner, "|")?))
    } else if let Some(literal) = scanner.quoted()? {
        TermKind::Text(literal.text)
    } else if let Some(name) = scanner.word() {
        named(scanner, name)?
    } else if scanner.ahead().starts_with(|c: char| c.is_ascii_digit()) {
        number(scanner, commas)?
    } else {
        return Err(scanner.expected(message!("a number or a name", "수나 이름")));
    };
    Ok(Term { kind, span: scanner.since(start) })
}

/// Whether a name that has just been taken is a function, if `(` follows.
pub(super) fn is_call(name: &Word, scanner: &Scanner<'_>) -> bool {
    // `gcd` may also name a number, as in the product `gcd(n - 1)`.
    let has_two_arguments = || {
        let mut ahead = scanner.clone();
        ahead.eat("(")
            && closed_by(&mut ahead.clone(), ")").is_err()
            && list(&mut ahead).is_ok()
            && ahead.eat(")")
    };
    FUNCTIONS.contains(&&*name.text) || (name.text == "gcd" && has_two_arguments())
}

/// Parses what follows a name: arguments, subscripts or nothing.
fn named(scanner: &mut Scanner<'_>, mut name: Word) -> Result<TermKind> {
    if is_call(&name, scanner) && scanner.eat("(") {
        scanner.count_operator()?;
        let kind = call(scanner, &name.text)?;
        scanner.expect(")")?;
        return Ok(kind);
    }
    let mut subscripts = Vec::new();
    if name.text.ends_with('_') && scanner.eat("{") {
        name.text.pop();
        subscripts = list(scanner)?;
        scanner.expect("}")?;
    }
    while scanner.eat("[") {
        subscripts.extend(list(scanner)?);
        scanner.expect("]")?;
    }
    Ok(TermKind::Name(name, subscripts))
}

pub(super) fn list(scanner: &mut Scanner<'_>) -> Result<Vec<Term>> {
    let mut terms = Vec::new();
    while terms.is_empty() || scanner.eat(",") {
        scanner.count_operator()?;
        terms.push(parse(scanner, Commas::Separate)?);
    }
    Ok(terms)
}

fn call(scanner: &mut Scanner<'_>, function: &str) -> Result<TermKind> {
    let mut first = parse(scanner, Commas::Separate)?;
    Ok(match function {
        "abs" => TermKind::Call(Function::Abs, Box::new(first)),
        "len" => TermKind::Call(Function::Len, Box::new(first)),
        "sum" => TermKind::Call(Function::Total(Op::Add), Box::new(first)),
        "count" => {
            let cmp = scanner.eat_any(CMPS);
            let value = cmp.map(|_| parse(scanner, Commas::Separate)).transpose()?;
            TermKind::Count(Box::new(first), cmp.zip(value.map(Box::new)))
        }
        _ => {
            let op = match function {
                "min" => Op::Min,
                "max" => Op::Max,
                _ => Op::Gcd,
            };
            if !scanner.eat(",") {
                return Ok(TermKind::Call(Function::Total(op), Box::new(first)));
            }
            for next in list(scanner)? {
                first = binary(scanner, op, first, next)?;
            }
            first.kind
        }
    })
}

fn number(scanner: &mut Scanner<'_>, commas: Commas) -> Result<TermKind> {
    let is_digit = |c: char| c.is_ascii_digit();
    let digits_after = |scanner: &Scanner<'_>, prefix: &str| {
        let rest = scanner.touching().strip_prefix(prefix).unwrap_or_default();
        rest.bytes().take_while(u8::is_ascii_digit).count()
    };
    scanner.skip_spaces();
    let start = scanner.offset();
    let mut digits = scanner.take_while(is_digit).to_owned();
    if digits.len() > 1 && digits.starts_with('0') && commas == Commas::Separate {
        return Err(scanner
            .error(
                message!("{} is not a number", "수가 아닙니다: {}", quote(&digits)),
                scanner.since(start),
            )
            .with_help(message!(
                "drop the leading zeros; in a call or in `{{m,n}}`, write 1000 for 1,000",
                "앞의 0을 지우세요. 함수 인자와 `{{m,n}}` 안에서는 1,000을 1000으로 적습니다"
            )));
    }
    while digits_after(scanner, " ") == 3
        || digits_after(scanner, "\\,") == 3
        || (commas == Commas::Group && digits_after(scanner, ",") == 3)
    {
        scanner.take_while(|c| !is_digit(c));
        digits += scanner.take_while(is_digit);
    }
    let mut places = 0;
    if digits_after(scanner, ".") > 0 {
        scanner.eat(".");
        let fraction = scanner.take_while(is_digit);
        digits += fraction;
        places = fraction.len() as i64;
    }
    for (mark, sign) in [("e", 1), ("E", 1), ("e+", 1), ("e-", -1), ("E-", -1)] {
        if digits_after(scanner, mark) > 0 {
            scanner.eat(mark);
            places -= sign
                * i64::from(
                    scanner.take_while(is_digit).parse().unwrap_or(MAX_EXPONENT).min(MAX_EXPONENT),
                );
            break;
        }
    }
    while scanner.touching().starts_with(char::is_alphabetic)
        && let Some(power) = scanner.eat_any(&KOREAN_UNITS)
    {
        places -= power;
    }
    let zeros = 10_i128.checked_pow(places.min(0).unsigned_abs() as u32);
    let value = digits.parse::<i128>().ok().zip(zeros).and_then(|(a, b)| a.checked_mul(b));
    match (value, places.max(0) as u32) {
        (Some(digits), places @ 0..=caps::PLACES) => Ok(TermKind::Number { digits, places }),
        (None, 0) if let Ok(digits) = digits.parse() => {
            let whole = |value| Term::whole(value, scanner.since(start));
            let (digits, ten, zeros) = (whole(digits), whole(10), whole((-places).into()));
            let power = binary(scanner, Op::Pow, ten, zeros)?;
            Ok(binary(scanner, Op::Mul, digits, power)?.kind)
        }
        _ => Err(scanner
            .error(
                message!("this number has too many digits", "자릿수가 너무 많습니다"),
                scanner.since(start),
            )
            .with_help(message!(
                "write a long number as a power, such as 10^50, and at most {} decimal places",
                "긴 수는 10^50처럼 거듭제곱으로 적고, 소수는 {}자리까지만 쓰세요",
                caps::PLACES
            ))),
    }
}
