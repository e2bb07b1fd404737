//! What a problem wants of a function.

use std::fmt;

use serde_json::Value;
use twotone_text::{Error, Message, Result, message, quote};

use crate::Type;

/// It decides what the function is called, and what is imported for it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Site {
    /// `solution`, which in Java is a method of `class Solution`.
    Programmers,
    /// A method of `class Solution`, or in JavaScript a function. No statement gives its name.
    LeetCode,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Parameter {
    pub name: String,
    pub kind: Type,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Signature {
    pub site: Site,
    pub parameters: Vec<Parameter>,
    pub result: Type,
    /// Whether a function may return nothing, and leave the result in its first argument.
    pub is_in_place: bool,
    /// No fair input has an integer in its result that is further from zero than this.
    pub result_limit: u64,
}

impl Signature {
    pub fn new(site: Site, parameters: Vec<Parameter>, result: Type) -> Self {
        Self { site, parameters, result, is_in_place: false, result_limit: 1 << 63 }
    }

    /// The arguments in an input. An error has the line of the one that is wrong.
    pub fn arguments(&self, input: &str) -> Result<Vec<Value>> {
        let help = || {
            message!(
                "write one JSON value a line, for {self}",
                "{self}의 인자를 한 줄에 하나씩 JSON 값으로 적으세요"
            )
        };
        let mut values = serde_json::Deserializer::from_str(input).into_iter::<Value>();
        let error_at = |offset: usize, message: Message| {
            let start = input.len() - input[offset..].trim_start().len();
            let end = input.ceil_char_boundary(start + 1);
            Error::new(message).at(input, start..end).with_help(help())
        };
        let mut arguments = Vec::new();
        for Parameter { name, kind } in &self.parameters {
            let (offset, name) = (values.byte_offset(), quote(name));
            let fault = match values.next() {
                Some(Ok(value)) if kind.holds(&value) => {
                    arguments.push(value);
                    continue;
                }
                Some(Ok(_)) => message!("{name} must be {kind}", "{name}의 타입은 {kind}입니다"),
                Some(Err(cause)) => {
                    message!("{name} is not JSON: {cause}", "{name} 값이 JSON이 아닙니다: {cause}")
                }
                None => message!("the input ends before {name}", "{name} 앞에서 입력이 끝납니다"),
            };
            return Err(error_at(offset, fault));
        }
        let offset = values.byte_offset();
        match values.next() {
            None => Ok(arguments),
            Some(_) => {
                Err(error_at(offset, message!("too many arguments", "인자가 너무 많습니다")))
            }
        }
    }

    /// Whether a reference's answer shows that the input is one that the judge would not give.
    pub fn is_out_of_range(&self, answer: &str) -> bool {
        let is_beyond = |token: &str| {
            let digits = token.trim().trim_start_matches('-');
            let is_number = digits.starts_with(|c: char| c.is_ascii_digit());
            let is_within = match digits.parse::<u64>() {
                // A type holds one more negative value than positive ones.
                Ok(size) => size.saturating_sub(token.contains('-').into()) <= self.result_limit,
                Err(_) => digits.parse::<f64>().is_ok_and(|it| it <= self.result_limit as f64),
            };
            is_number && !is_within
        };
        *self.result.innermost().0 == Type::Integer && answer.split(['[', ',', ']']).any(is_beyond)
    }
}

impl fmt::Display for Signature {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let name = if self.site == Site::Programmers { "solution" } else { "f" };
        let each = self.parameters.iter().map(|it| format!("{}: {}", it.name, it.kind));
        write!(out, "{name}({}) -> {}", Vec::from_iter(each).join(", "), self.result)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn signature() -> Signature {
        let parameters = [("a", Type::list_of(Type::Integer)), ("s", Type::Text)];
        let parameters = parameters.map(|(name, kind)| Parameter { name: name.into(), kind });
        Signature::new(Site::LeetCode, parameters.into(), Type::list_of(Type::Integer))
    }

    #[test]
    fn the_least_int_is_within_the_range_of_an_int() {
        let signature = Signature { result_limit: i32::MAX as u64, ..signature() };
        let answers = ["[-2147483648]", "[-2147483649]", "[2147483648]"];
        assert_eq!(answers.map(|it| signature.is_out_of_range(it)), [false, true, true]);
    }

    #[test]
    fn a_wrong_argument_is_named_with_its_line() {
        for (input, line, message) in [
            ("[1.5]\n\"x\"\n", 1, "`a` must be [int]"),
            ("[1]\n'x'\n", 2, "`s` is not JSON"),
            ("[1]", 1, "the input ends before `s`"),
            ("[1]\r\n\"한\"\r\n\r\n한\n", 4, "too many arguments"),
        ] {
            let error = signature().arguments(input).unwrap_err();
            assert_eq!(error.line(), Some(line), "{input}");
            assert!(error.message().starts_with(message), "{error}");
        }
    }

    #[test]
    fn an_answer_beyond_the_promised_range_is_noticed() {
        let narrow = Signature { result_limit: i32::MAX as u64, ..signature() };
        assert!(!narrow.is_out_of_range("[2147483647,-5]\n"));
        assert!(narrow.is_out_of_range("[1,2147483648]\n"));
        assert!(!signature().is_out_of_range("[-9223372036854775808]\n"));
        assert!(signature().is_out_of_range("[100000000000000000000]\n"));
    }
}
