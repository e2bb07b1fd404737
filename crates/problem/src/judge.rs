//! What the judges' published rules say about comparing, compiling and limits.

use serde::{Deserialize, Serialize};

use crate::{Problem, Spacing};

#[derive(Clone, Copy, Debug, PartialEq, Eq, clap::ValueEnum, Deserialize, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Judge {
    Baekjoon,
    Codeforces,
    Atcoder,
    Kattis,
}

impl Judge {
    pub(crate) fn apply(self, problem: &mut Problem) {
        let is_baekjoon = self == Self::Baekjoon;
        problem.comparison.spacing = if is_baekjoon { Spacing::Baekjoon } else { Spacing::Tokens };
        problem.comparison.ignores_case = self == Self::Kattis;
        problem.allowance.extra_time = is_baekjoon;
        problem.allowance.extra_memory = is_baekjoon;
        problem.allowance.jvm_stack_mb = (self == Self::Kattis).then_some(64);
        problem.allowance.limits_int_digits = !is_baekjoon;
        problem.offers_pypy = matches!(self, Self::Atcoder | Self::Codeforces);
        problem.macros = self.macros();
    }

    pub(crate) fn macros(self) -> &'static [&'static str] {
        match self {
            Self::Baekjoon => &["ONLINE_JUDGE", "BOJ"],
            Self::Codeforces => &["ONLINE_JUDGE"],
            Self::Atcoder => &["ONLINE_JUDGE", "ATCODER"],
            Self::Kattis => &[],
        }
    }
}
