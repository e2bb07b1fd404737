//! Reads the statement of a problem whose solution is a function.
//!
//! | module | from | to |
//! |---|---|---|
//! | `page` | the page | lines of the story and of the limits, and the examples as text |
//! | `examples` | that text | a signature, and samples |
//! | `spans` | a line | words and formulas, which `phrases.txt` turns into facts |
//! | `sizes` | facts | the `arguments`: which lists have which lengths |
//! | `rules`, `terms` | facts | rules |
//! | `draft` | arguments and rules | a format, whose `notation` is JSON |

mod arguments;
mod draft;
mod examples;
mod facts;
mod notation;
mod page;
mod rules;
mod sizes;
mod spans;
mod terms;
mod tree;

use twotone_call::{Matching, Signature, Site, Type, input_of};
use twotone_format::Format;
use twotone_text::Result;

use self::examples::Examples;
use self::page::Page;
use crate::{Markup, Sample, check_samples};

/// What both sites allow in a decimal result.
const TOLERANCE: f64 = 1e-5;

const ANY_ORDER: &str = "any order|order does not matter|order doesn't matter|order of the output|\
    regardless of order|order of output|순서는 상관|순서에 상관|순서와 상관";
const ANY_ANSWER: &str = "return any|returning any|any of them|any one of them|any valid|any such|\
    any answer|any solution|any possible answer|will be accepted if|construct any|아무거나|아무 것이나";
const OTHER_ANSWER: &str = "also accepted|also be accepted|also a valid answer|also valid answer|\
    also a correct|also correct|also be correct|also be considered correct|another accepted|\
    another possible answer|other possible answer|another valid answer|other valid answer|also acceptable";
const RESULT: &str = "return|answer|output|solution|result|반환|리턴";
const IN_PLACE: &str = "in-place|in place|not return|not be returned|modify|reorder|recover|flatten|\
    rotate|filling";

/// All that was read.
#[derive(Clone, Debug)]
pub struct FunctionStatement {
    pub title: Option<String>,
    pub signature: Signature,
    pub samples: Vec<Sample>,
    /// The description, and what it compiles to. It accepts every sample.
    pub format: Option<(String, Format)>,
    /// The lines that bear on the input, and that the format does not hold.
    pub unread: Vec<String>,
    pub matching: Matching,
    /// Whether several results may be right, so that only a checker can call one wrong.
    pub has_several_answers: bool,
}

impl FunctionStatement {
    /// `None` unless the text is from LeetCode or Programmers. It fails for what cannot be called
    /// as one function, such as a class to design or a query in SQL.
    pub fn read(text: &str, markup: Markup) -> Result<Option<Self>> {
        let Some(page) = Page::read(text, markup)? else { return Ok(None) };
        let Examples { mut signature, arguments, results } = Examples::read(&page)?;
        let sample = |(arguments, result): (&Vec<_>, _)| Sample {
            input: input_of(arguments),
            answer: format!("{result}\n"),
        };
        let samples = Vec::from_iter(arguments.iter().zip(results).map(sample));
        check_samples(&samples)?;
        let reading = draft::read(&page, &signature, &arguments);

        let says = |text: &str, phrases: &str| phrases.split('|').any(|it| text.contains(it));
        let (prose, comments) = (page.prose(), page.examples.to_lowercase());
        // "You may do the steps in any order" is not about the result.
        let asks = |phrases| prose.lines().any(|it| says(it, phrases) && says(it, RESULT));
        let is_list = matches!(signature.result, Type::List(_));
        let ignores_order = is_list && asks(ANY_ORDER);
        let is_decimal = *signature.result.innermost().0 == Type::Decimal;
        let is_leetcode = signature.site == Site::LeetCode;
        let is_free_form = !matches!(signature.result, Type::Boolean | Type::Decimal);
        let has_several_answers =
            is_free_form && asks(ANY_ANSWER) || !ignores_order && says(&comments, OTHER_ANSWER);
        signature.is_in_place = is_leetcode && is_list && says(&prose, IN_PLACE);
        signature.result_limit = reading.result_limit.unwrap_or(signature.result_limit);

        Ok(Some(Self {
            title: page.title,
            signature,
            samples,
            format: reading.format,
            unread: reading.unread,
            matching: Matching {
                ignores_order,
                tolerance: if is_decimal { TOLERANCE } else { 0.0 },
            },
            has_several_answers,
        }))
    }
}
