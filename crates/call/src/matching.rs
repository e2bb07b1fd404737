//! Compares what a function returned with the answer.

use serde_json::{Number, Value};
use twotone_text::{Lang, quote_both, say};

/// Beyond this, JavaScript's numbers are not exact.
const MAX_SAFE_INTEGER: f64 = (1_u64 << 53) as f64;
/// What the rounding of many such numbers may add up to.
const ROUNDING_ERROR: f64 = 1e-9;

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Matching {
    /// Whether the statement says "in any order".
    pub ignores_order: bool,
    /// The absolute or relative error that a number may have.
    pub tolerance: f64,
}

/// The positions that lead to a difference, innermost first, and what stands there.
type Mismatch<'a> = (Vec<usize>, &'a Value, &'a Value);

impl Matching {
    /// Why the output is wrong, if it is.
    pub fn difference(self, output: &str, answer: &str, lang: Lang) -> Option<String> {
        let (output, answer) = (output.trim(), answer.trim());
        if output == answer {
            return None;
        }
        let [found, wanted] = [output, answer].map(serde_json::from_str::<Value>);
        let (Ok(mut found), Ok(mut wanted)) = (found, wanted) else {
            return Some(match output {
                "" => say!(
                    lang,
                    "The program ended before the function returned.",
                    "함수가 반환하기 전에 프로그램이 끝났습니다."
                ),
                _ => expected(answer, output, lang),
            });
        };
        if self.ignores_order {
            let is_deep = can_ignore_inner_order(&wanted);
            [&mut found, &mut wanted].into_iter().for_each(|it| sort(it, is_deep));
        }
        let (path, found, wanted) = self.mismatch(&found, &wanted)?;
        let sentence = match (found, wanted) {
            (Value::Null, _) if path.is_empty() => {
                say!(lang, "The function returned nothing.", "함수가 값을 반환하지 않았습니다.")
            }
            (Value::Array(found), Value::Array(wanted)) if found.len() != wanted.len() => {
                let (found, wanted) = (found.len(), wanted.len());
                say!(
                    lang,
                    "Expected a list of length {wanted}, found one of length {found}.",
                    "정답의 길이는 {wanted}인데 내 답의 길이는 {found}입니다."
                )
            }
            _ if self.ignores_order && !path.is_empty() => {
                return Some(say!(
                    lang,
                    "The elements differ, in whatever order.",
                    "순서를 무시해도 원소가 다릅니다."
                ));
            }
            _ => expected(&wanted.to_string(), &found.to_string(), lang),
        };
        let place = String::from_iter(path.iter().rev().map(|index| format!("[{index}]")));
        Some(match place.is_empty() || self.ignores_order {
            true => sentence,
            false => say!(lang, "At {place}: {sentence}", "{place} 위치: {sentence}"),
        })
    }

    fn mismatch<'a>(self, found: &'a Value, wanted: &'a Value) -> Option<Mismatch<'a>> {
        let is_same = match (found, wanted) {
            (Value::Array(left), Value::Array(right)) if left.len() == right.len() => {
                return left.iter().zip(right).enumerate().find_map(|(index, (found, wanted))| {
                    let mut mismatch = self.mismatch(found, wanted)?;
                    mismatch.0.push(index);
                    Some(mismatch)
                });
            }
            (Value::Number(found), Value::Number(wanted)) => self.is_close(found, wanted),
            // Python's `True` is 1, and the sites take one for the other.
            (Value::Bool(truth), number) | (number, Value::Bool(truth)) if number.is_number() => {
                number.as_u64() == Some(u64::from(*truth))
            }
            _ => found == wanted,
        };
        (!is_same).then_some((Vec::new(), found, wanted))
    }

    fn is_close(self, found: &Number, wanted: &Number) -> bool {
        if let (Some(wanted), 0.0) = (wanted.as_i128(), self.tolerance) {
            let whole = || found.as_f64().filter(|it| it.fract() == 0.0).map(|it| it as i128);
            return found.as_i128().or_else(whole) == Some(wanted);
        }
        let [a, b] = [found, wanted].map(|it| it.as_f64().unwrap_or(f64::NAN));
        let is_rounded = wanted.is_f64() && b.abs() > MAX_SAFE_INTEGER;
        let error = if is_rounded { self.tolerance.max(ROUNDING_ERROR) } else { self.tolerance };
        (a - b).abs() <= error * b.abs().max(1.0)
    }
}

fn expected(wanted: &str, found: &str, lang: Lang) -> String {
    let [wanted, found] = quote_both(wanted, found);
    say!(lang, "Expected {wanted}, found {found}.", "정답은 {wanted}인데 내 답은 {found}입니다.")
}

/// Statements do not say whether "any order" reaches into the inner lists. It cannot where two of
/// them differ only in their order, as permutations do.
fn can_ignore_inner_order(answer: &Value) -> bool {
    let count_kinds = |is_deep| {
        let mut answer = answer.clone();
        sort(&mut answer, is_deep);
        answer.as_array().map_or(0, |items| items.chunk_by(|a, b| a == b).count())
    };
    count_kinds(true) == count_kinds(false)
}

fn sort(value: &mut Value, is_deep: bool) {
    let Value::Array(items) = value else { return };
    items.iter_mut().filter(|_| is_deep).for_each(|item| sort(item, false));
    // 3.0 must take the place of 3.
    items.sort_by_cached_key(|it| it.as_f64().map_or_else(|| it.to_string(), |it| it.to_string()));
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn values_are_compared_and_not_their_spelling() {
        let difference = |output, answer| Matching::default().difference(output, answer, Lang::En);
        for (output, answer) in [("[3.0, 1]", "[3,true]"), (r#""\ud55c""#, r#""한""#)] {
            assert_eq!(difference(output, answer), None);
        }
        assert_eq!(difference("9007199254740993", "9.007199254740992e15"), None);
        assert!(difference("9007199254740993", "9007199254740992").is_some());
        assert!(difference("9.007199254740992e15", "9007199254740993").is_some());
        assert!(difference(r#""3""#, "3").is_some());
        assert!(difference(r#""a  b""#, r#""a b""#).is_some());
        assert_eq!(
            difference("[[1],[2,5]]", "[[1],[2,4]]").unwrap(),
            "At [1][1]: Expected `4`, found `5`."
        );
        assert_eq!(difference("null", "0").unwrap(), "The function returned nothing.");
    }

    #[test]
    fn any_order_reaches_inside_unless_that_loses_the_answer() {
        let unordered = Matching { ignores_order: true, ..Matching::default() };
        let is_right = |output, answer| unordered.difference(output, answer, Lang::En).is_none();
        assert!(is_right("[[3],[2,1]]", "[[1,2],[3]]"));
        assert!(is_right("[[2,1],[1,2]]", "[[1,2],[2,1]]"));
        assert!(!is_right("[[1,2],[1,2]]", "[[1,2],[2,1]]"));
        assert!(!is_right("[1,1,2]", "[1,2,2]"));
    }
}
