//! Lengths that follow from earlier numbers, such as `N - 1`.

/// A length, in terms of numbers that `T` identifies.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Length<T> {
    Fixed(i64),
    /// `factor * number + offset`.
    Linear(i64, T, i64),
    /// `(number + offset) / 2`.
    Half(T, i64),
    Sum(T, T),
    Product(T, T),
    /// `2^(number + shift) + offset`, as `(number, shift, offset)`.
    Power(T, u32, i64),
    /// How many pairs so many things make.
    Pairs(T),
    /// The pass of the enclosing block, from 1.
    Pass,
    /// `number - pass + offset`.
    Countdown(T, i64),
}

impl<T: Copy + PartialEq> Length<T> {
    /// Every length that is considered, given the numbers in scope.
    pub(crate) fn candidates(numbers: &[T]) -> Vec<Self> {
        use Length::*;
        let mut all = vec![Pass];
        for (index, &a) in numbers.iter().enumerate() {
            let forms =
                [(1, 0), (1, -1), (1, 1), (2, 0), (2, -1), (2, 1), (2, -2), (3, 0), (1, -2)];
            all.extend(forms.map(|(factor, offset)| Linear(factor, a, offset)));
            all.extend([Product(a, a), Pairs(a), Countdown(a, 0), Countdown(a, 1)]);
            all.extend([Half(a, 0), Half(a, 1)]);
            all.extend(
                [(0, 0), (0, -1), (1, -1), (1, -2)].map(|(shift, offset)| Power(a, shift, offset)),
            );
            all.extend(numbers[..index].iter().flat_map(|&b| [Sum(b, a), Product(b, a)]));
        }
        all.sort_by_key(Self::cost);
        all
    }

    /// How unusual it is, on the scale where a plain line costs 10.
    pub(crate) fn cost(&self) -> u32 {
        match self {
            Self::Linear(1, _, 0) => 0,
            Self::Linear(1, _, -1) => 6,
            Self::Linear(1, _, 1) | Self::Linear(2, _, 0) | Self::Pass => 15,
            _ => 22,
        }
    }

    /// `None` if a number is missing, or the result is no length.
    pub(crate) fn value(self, pass: usize, number: impl Fn(T) -> Option<i64>) -> Option<usize> {
        let number = |id| number(id).filter(|value| (0..1 << 31).contains(value));
        let value = match self {
            Self::Fixed(length) => length,
            Self::Linear(factor, a, offset) => factor * number(a)? + offset,
            Self::Half(a, offset) => (number(a)? + offset) / 2,
            Self::Sum(a, b) => number(a)? + number(b)?,
            Self::Product(a, b) => number(a)? * number(b)?,
            Self::Power(a, shift, offset) => 2_i64.checked_pow(number(a)? as u32 + shift)? + offset,
            Self::Pairs(a) => number(a)? * (number(a)? - 1) / 2,
            Self::Pass => pass as i64,
            Self::Countdown(a, offset) => number(a)? - pass as i64 + offset,
        };
        value.try_into().ok()
    }

    pub(crate) fn numbers(self) -> Vec<T> {
        match self {
            Self::Fixed(_) | Self::Pass => vec![],
            Self::Linear(_, a, _)
            | Self::Half(a, _)
            | Self::Power(a, ..)
            | Self::Pairs(a)
            | Self::Countdown(a, _) => {
                vec![a]
            }
            Self::Sum(a, b) | Self::Product(a, b) => vec![a, b],
        }
    }

    pub(crate) fn uses_pass(self) -> bool {
        matches!(self, Self::Pass | Self::Countdown(..))
    }

    pub(crate) fn map<U>(self, to: impl Fn(T) -> Option<U>) -> Option<Length<U>> {
        Some(match self {
            Self::Fixed(length) => Length::Fixed(length),
            Self::Linear(factor, a, offset) => Length::Linear(factor, to(a)?, offset),
            Self::Half(a, offset) => Length::Half(to(a)?, offset),
            Self::Sum(a, b) => Length::Sum(to(a)?, to(b)?),
            Self::Product(a, b) => Length::Product(to(a)?, to(b)?),
            Self::Power(a, shift, offset) => Length::Power(to(a)?, shift, offset),
            Self::Pairs(a) => Length::Pairs(to(a)?),
            Self::Pass => Length::Pass,
            Self::Countdown(a, offset) => Length::Countdown(to(a)?, offset),
        })
    }

    pub(crate) fn text<'a>(self, pass: &str, name: impl Fn(T) -> &'a str) -> String {
        let (term, offset) = match self {
            Self::Fixed(length) => (length.to_string(), 0),
            Self::Linear(1, a, offset) => (name(a).to_owned(), offset),
            Self::Linear(factor, a, offset) => (format!("{factor} * {}", name(a)), offset),
            Self::Half(a, 0) => (format!("{} / 2", name(a)), 0),
            Self::Half(a, offset) => (format!("({} + {offset}) / 2", name(a)), 0),
            Self::Sum(a, b) => (format!("{} + {}", name(a), name(b)), 0),
            Self::Product(a, b) => (format!("{} * {}", name(a), name(b)), 0),
            Self::Power(a, 0, offset) => (format!("2^{}", name(a)), offset),
            Self::Power(a, shift, offset) => (format!("2^({} + {shift})", name(a)), offset),
            Self::Pairs(a) => (format!("{0} * ({0} - 1) / 2", name(a)), 0),
            Self::Pass => (pass.to_owned(), 0),
            Self::Countdown(a, offset) => (format!("{} - {pass}", name(a)), offset),
        };
        match offset {
            0 => term,
            ..0 => format!("{term} - {}", -offset),
            1.. => format!("{term} + {offset}"),
        }
    }
}
