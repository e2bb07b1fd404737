//! Compares an output with an answer.

use serde::{Deserialize, Serialize};
use twotone_call::Matching;
use twotone_text::{Lang, quote_both, say};

use crate::Difference;

/// Which differences in spaces and line breaks count. Those at the very end never do.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, clap::ValueEnum, Deserialize, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Spacing {
    /// Line breaks count, and the number of spaces does not
    #[default]
    Words,
    /// Only CRLF, trailing spaces and trailing blank lines are forgiven
    Lines,
    /// Line breaks are spaces too
    Tokens,
    /// As `lines`, or else the same text once every line break is a space.
    #[value(skip)]
    #[serde(skip)]
    Baekjoon,
    /// Kattis's `space_change_sensitive`.
    #[value(skip)]
    #[serde(skip)]
    Exact,
}

/// Whether two runs of white space count as the same.
type GapRule = fn(&str, &str) -> bool;

impl Spacing {
    /// An output is right if one of these holds for all its gaps.
    fn rules(self) -> &'static [GapRule] {
        match self {
            Self::Words => &[same_breaks],
            Self::Lines => &[same_lines],
            Self::Tokens => &[|_, _| true],
            Self::Baekjoon => &[same_when_joined, same_lines],
            Self::Exact => &[|found, wanted| found == wanted],
        }
    }
}

fn breaks(gap: &str) -> usize {
    gap.matches('\n').count()
}

fn same_breaks(found: &str, wanted: &str) -> bool {
    breaks(found) == breaks(wanted)
}

fn same_lines(found: &str, wanted: &str) -> bool {
    same_breaks(found, wanted) && found.rsplit('\n').next() == wanted.rsplit('\n').next()
}

fn same_when_joined(found: &str, wanted: &str) -> bool {
    let joined = |gap: &str| gap.replace("\r\n", " ").replace('\n', " ");
    joined(found) == joined(wanted)
}

/// Two numbers match if either error is within its bound.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Tolerance {
    pub absolute: f64,
    pub relative: f64,
}

impl Tolerance {
    pub fn both(error: f64) -> Self {
        Self { absolute: error, relative: error }
    }

    fn covers(self, found: &str, wanted: &str) -> bool {
        let number = |token: &str| token.parse::<f64>().ok().filter(|number| number.is_finite());
        // An error of exactly the tolerance, in decimal, can come out a hair above it in binary.
        let allowed =
            |size: f64| self.absolute.max(self.relative * size) + f64::EPSILON * size.max(1.0);
        self != Self::default()
            && number(found)
                .zip(number(wanted))
                .is_some_and(|(a, b)| (a - b).abs() <= allowed(b.abs()))
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Comparison {
    pub spacing: Spacing,
    pub ignores_case: bool,
    pub tolerance: Tolerance,
    /// Whether a near miss may only show that the user has left out a setting.
    pub suggests_settings: bool,
    /// For a function, whose result is compared as a value and not as text.
    pub values: Option<Matching>,
}

/// A token, and the white space before it. At the end of a text both are empty.
#[derive(Clone, Copy)]
struct Piece<'a> {
    gap: &'a str,
    token: &'a str,
    /// Where the gap starts.
    offset: usize,
}

/// The first pair of pieces that do not match.
#[derive(Clone, Copy)]
struct Mismatch<'a> {
    found: Piece<'a>,
    wanted: Piece<'a>,
    gaps_differ: bool,
}

impl Comparison {
    /// The first difference that counts.
    pub fn difference(self, output: &str, answer: &str, lang: Lang) -> Option<Difference> {
        if let Some(values) = self.values {
            let tolerance = values.tolerance.max(self.tolerance.absolute);
            let reason = Matching { tolerance, ..values }.difference(output, answer, lang)?;
            return Some(Difference { reason, place: None, answer_place: None });
        }
        let (output, answer) = (output.trim_ascii_end(), answer.trim_ascii_end());
        let mismatch = self.first_mismatch(output, answer)?;
        let difference = self.describe(mismatch, output, answer, lang);
        // Where line breaks are free, a missing token may show only later, in a line that is right.
        let line = difference.place.map_or(0, |(line, _)| line);
        let [found, wanted] =
            [output, answer].map(|text| text.lines().nth(line).map(str::trim_ascii_end));
        match (found == wanted).then(|| self.mismatch_under(same_lines, output, answer)) {
            Some(Some(earlier)) => Some(self.describe(earlier, output, answer, lang)),
            _ => Some(difference),
        }
    }

    fn describe(
        self,
        mismatch: Mismatch<'_>,
        output: &str,
        answer: &str,
        lang: Lang,
    ) -> Difference {
        let Mismatch { found, wanted, gaps_differ } = mismatch;
        // Where one line goes on and the other does not, the place is in that line.
        let line_ends = |this: Piece<'_>, other: Piece<'_>| {
            let is_ended = gaps_differ && breaks(this.gap) > breaks(other.gap);
            (is_ended && !other.token.is_empty()).then(|| breaks(other.gap))
        };
        let (found_ends, wanted_ends) = (line_ends(found, wanted), line_ends(wanted, found));
        let (place, answer_place) =
            (found.place(output, found_ends), wanted.place(answer, wanted_ends));
        let number = if found.token.is_empty() { answer_place.0 } else { place.0 } + 1;
        let only_spacing =
            tokens(output).flat_map(str::bytes).eq(tokens(answer).flat_map(str::bytes));
        let ends_early =
            |this: Piece<'_>, other: Piece<'_>| this.token.is_empty() && other.gap.contains('\n');
        let (output_ends, answer_ends) = (ends_early(found, wanted), ends_early(wanted, found));
        let (found_ends, wanted_ends) = (
            found_ends.is_some() || found.token.is_empty(),
            wanted_ends.is_some() || wanted.token.is_empty(),
        );
        let is_same_token = !found_ends && !wanted_ends && found.token == wanted.token;
        let [found, wanted] = quote_both(found.token, wanted.token);

        let mut reason = if only_spacing || is_same_token {
            say!(
                lang,
                "Only the spacing differs, from line {number} on: check the spaces and line breaks.",
                "{number}번째 줄부터 공백만 다릅니다. 띄어쓰기와 줄바꿈을 확인하세요."
            )
        } else if output.is_empty() {
            say!(lang, "Nothing was printed.", "아무것도 출력하지 않았습니다.")
        } else if answer_ends {
            say!(
                lang,
                "Line {number}: expected the output to end, found {found}.",
                "{number}번째 줄: 출력이 끝나야 하는데 {found}까지 출력했습니다."
            )
        } else if wanted_ends {
            say!(
                lang,
                "Line {number}: expected the line to end, found {found}.",
                "{number}번째 줄: 줄이 끝나야 하는데 {found}까지 출력했습니다."
            )
        } else if output_ends {
            say!(
                lang,
                "Line {number}: expected {wanted}, but the output ended.",
                "{number}번째 줄: {wanted} 차례인데 출력이 끝났습니다."
            )
        } else if found_ends {
            say!(
                lang,
                "Line {number}: expected {wanted}, but the line ended.",
                "{number}번째 줄: {wanted} 차례인데 줄이 끝났습니다."
            )
        } else {
            say!(
                lang,
                "Line {number}: expected {wanted}, found {found}.",
                "{number}번째 줄: 정답은 {wanted}인데 내 출력은 {found}입니다."
            )
        };
        if self.suggests_settings {
            reason += self.missing_setting(output, answer, lang);
        }
        let place = if output_ends { answer_place } else { place };
        Difference { reason, place: Some(place), answer_place: Some(answer_place) }
    }

    /// Whether an output that matches would not on a judge that minds spaces.
    pub fn forgives_spacing(self, output: &str, answer: &str) -> bool {
        self.spacing == Spacing::Words
            && self.values.is_none()
            && !Self { spacing: Spacing::Lines, ..self }.matches(output, answer)
    }

    fn matches(self, output: &str, answer: &str) -> bool {
        self.first_mismatch(output.trim_ascii_end(), answer.trim_ascii_end()).is_none()
    }

    /// By the rule under which the output is right for longest.
    fn first_mismatch<'a>(self, output: &'a str, answer: &'a str) -> Option<Mismatch<'a>> {
        if output == answer {
            return None;
        }
        let each = self.spacing.rules().iter().map(|&it| self.mismatch_under(it, output, answer));
        each.collect::<Option<Vec<_>>>()?.into_iter().max_by_key(|it| it.found.offset)
    }

    fn mismatch_under<'a>(
        self,
        rule: GapRule,
        output: &'a str,
        answer: &'a str,
    ) -> Option<Mismatch<'a>> {
        let same_token = |found: &str, wanted: &str| {
            found == wanted
                || (self.ignores_case && found.eq_ignore_ascii_case(wanted))
                || self.tolerance.covers(found, wanted)
        };
        let pairs = pieces(output).zip(pieces(answer));
        let mut pairs = pairs.take_while(|(a, b)| !a.token.is_empty() || !b.token.is_empty());
        pairs.find_map(|(found, wanted)| {
            let gaps_differ = found.gap != wanted.gap && !rule(found.gap, wanted.gap);
            (gaps_differ || !same_token(found.token, wanted.token)).then_some(Mismatch {
                found,
                wanted,
                gaps_differ,
            })
        })
    }

    fn missing_setting(self, output: &str, answer: &str, lang: Lang) -> &'static str {
        let [mut found, mut wanted] = [output, answer].map(|text| tokens(text).collect::<Vec<_>>());
        let is_respaced = found == wanted;
        found.sort_unstable();
        wanted.sort_unstable();
        if found == wanted && !is_respaced {
            lang.pick(
                " Only the order differs. If several orders are right, add a --checker.",
                " 순서만 다릅니다. 정답이 여러 가지인 문제라면 --checker를 지정하세요.",
            )
        } else if self.tolerance == Tolerance::default()
            && answer.contains('.')
            && (Self { tolerance: Tolerance::both(1e-3), ..self }).matches(output, answer)
        {
            lang.pick(
                " The numbers are close. If the problem allows an error, give it as --tolerance.",
                " 값이 거의 같습니다. 오차를 허용하는 문제라면 --tolerance를 지정하세요.",
            )
        } else {
            ""
        }
    }
}

impl Piece<'_> {
    /// The line and the token in it, from 0: of this token, or else of the end of the line that is
    /// so many line breaks into the gap.
    fn place(self, text: &str, breaks_in: Option<usize>) -> (usize, usize) {
        let line_end = breaks_in.and_then(|count| self.gap.match_indices('\n').nth(count));
        let before = &text[..self.offset + line_end.map_or(self.gap.len(), |(at, _)| at)];
        (
            before.matches('\n').count(),
            tokens(before.rsplit('\n').next().unwrap_or_default()).count(),
        )
    }
}

/// Never ends.
fn pieces(text: &str) -> impl Iterator<Item = Piece<'_>> {
    let mut rest = text;
    std::iter::repeat_with(move || {
        let offset = text.len() - rest.len();
        let (gap, after) = rest.split_at(rest.len() - rest.trim_ascii_start().len());
        let token;
        (token, rest) =
            after.split_at(after.bytes().take_while(|it| !it.is_ascii_whitespace()).count());
        Piece { gap, token, offset }
    })
}

fn tokens(text: &str) -> impl Iterator<Item = &str> {
    text.split_ascii_whitespace()
}
