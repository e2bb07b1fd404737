//! What a statement says of how outputs are judged.

use crate::Sample;
use crate::formula::{Expr, Head, Op};
use crate::phrases::Sentence;

/// Which outputs the judge accepts, beside its own.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Answers {
    /// Whether several outputs may be right, so that only a checker can call one wrong.
    pub are_several: bool,
    pub ignores_case: bool,
    /// The absolute or relative error that a number may have.
    pub tolerance: Option<f64>,
}

impl Answers {
    pub(crate) fn read(story: &[Sentence], output: &[Sentence], samples: &[Sample]) -> Self {
        let ignores_case = output.iter().any(|sentence| sentence.has("any-case"));
        let on_errors = |sentence: &&Sentence| sentence.has("tolerance");
        let errors = output.iter().chain(story).filter(on_errors).flat_map(Sentence::formulas);
        let tolerance = errors.flat_map(Expr::parts).find_map(small_number);
        let is_choice = |sentence: &Sentence, kind| {
            sentence.has(kind) && !sentence.has("any-case") && !sentence.has("tolerance")
        };
        let is_stated = output.iter().any(|it| is_choice(it, "several-answers"))
            || story.iter().any(|it| is_choice(it, "any-answer"));
        let lines = || samples.iter().flat_map(|sample| sample.answer.lines());
        let is_construction = output.iter().any(|it| it.has("may-not-exist"))
            && !output.iter().chain(story).any(|it| it.has("singled-out"))
            && lines().any(|line| line.contains(' '));
        // Real numbers with no stated error may be printed in many ways.
        let is_real = |token: &str| token.contains('.') && token.parse::<f64>().is_ok();
        let has_reals = lines().flat_map(str::split_whitespace).any(is_real);
        Self {
            are_several: is_stated || is_construction || has_reals && tolerance.is_none(),
            ignores_case,
            tolerance,
        }
    }
}

/// `10^{-6}` or `0.001`.
fn small_number(formula: &Expr) -> Option<f64> {
    let text = match (&formula.head, &formula.args[..]) {
        (Head::Number(digits), _) => digits.clone(),
        (Head::Binary(Op::Pow), [base, exponent]) if base.constant() == Some(10) => {
            format!("1e{}", exponent.constant()?)
        }
        _ => return None,
    };
    text.parse().ok().filter(|&error| 0.0 < error && error < 1.0)
}
