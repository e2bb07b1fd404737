//! The sentence for each thing that weakens a verdict.

use std::collections::BTreeSet;

use twotone_problem::Origin;
use twotone_run::{FailureReport, Report};
use twotone_search::{Note, SearchStats};
use twotone_text::{Error, Lang, say, thousands};

use crate::draw::size;

/// The notes of a search, and the facts that their sentences give.
pub(crate) struct Notes<'a> {
    pub(crate) notes: &'a BTreeSet<Note>,
    pub(crate) stats: &'a SearchStats,
    pub(crate) left_out: &'a [String],
    pub(crate) failure: Option<&'a FailureReport>,
}

impl<'a> From<&'a Report> for Notes<'a> {
    fn from(Report { notes, stats, left_out, failure, .. }: &'a Report) -> Self {
        Self { notes, stats, left_out, failure: failure.as_ref() }
    }
}

impl Notes<'_> {
    pub(crate) fn sentences(&self, lang: Lang) -> Vec<String> {
        let each = |&note: &Note| match note {
            Note::LeftOut => self.left_out.iter().map(|it| left_out(it, lang)).collect(),
            Note::FormatInferred if self.failure.is_some_and(is_as_stored) => Vec::new(),
            note => vec![sentence(note, self, lang)],
        };
        self.notes.iter().flat_map(each).collect()
    }
}

/// Whether the input owes nothing to a format.
fn is_as_stored(failure: &FailureReport) -> bool {
    matches!(failure.seen.origin, Origin::Sample | Origin::Test) && failure.shrink_runs == 0
}

fn sentence(note: Note, report: &Notes<'_>, lang: Lang) -> String {
    let (uncompared, compared) =
        (thousands(report.stats.cases_uncompared), size(report.stats.largest_compared_bytes));
    let fault = report.failure.and_then(|it| it.shrinking_fault.as_ref()).map(Error::message);
    match note {
        Note::StoredTestsOnly => say!(
            lang,
            "Only the samples and stored tests were run, and most wrong programs pass those. To \
             search further, name a problem from a collection, or draft a format with `twotone \
             new DIR --from SAMPLES` and add a slow, right solution.",
            "예제와 저장된 테스트만 실행했습니다. 틀린 풀이도 대부분 예제는 통과합니다. 더 찾아보려면 컬렉션의 \
             문제를 지정하거나, `twotone new DIR --from SAMPLES`로 입력 형식을 만들고 느려도 확실한 풀이를 \
             넣으세요."
        ),
        Note::NoReference => say!(
            lang,
            "There is no reference, so beyond any samples this looked only for crashes and \
             timeouts. To compare answers, name a right solution with --reference: a brute force \
             of your own, the editorial's code, or an accepted one from the judge's list of \
             submissions.",
            "정답 프로그램이 없어 예제 외에는 런타임 에러와 시간 초과만 확인했습니다. 답을 비교하려면 맞는 \
             풀이를 --reference로 지정하세요. 직접 짠 완전 탐색, 해설의 코드, 채점 사이트의 제출 목록에 있는 \
             정답 코드 모두 됩니다."
        ),
        Note::CheckerNeedsReference => say!(
            lang,
            "The checker does not work without an answer, so it was used only where one is stored.",
            "채점기가 정답 없이는 동작하지 않아, 정답이 저장된 입력에만 사용했습니다."
        ),
        Note::CasesNotCompared if !report.left_out.is_empty() => say!(
            lang,
            "{uncompared} of the inputs could not be judged, and were run only for crashes and timeouts.",
            "입력 {uncompared}개는 채점할 수 없어 런타임 에러와 시간 초과만 확인했습니다."
        ),
        Note::CasesNotCompared => say!(
            lang,
            "The reference was too slow for {uncompared} of the inputs, which were run only for \
             crashes and timeouts. The largest that was compared was {compared}.",
            "입력 {uncompared}개는 정답 프로그램이 너무 느려 런타임 에러와 시간 초과만 확인했습니다. \
             정답과 비교한 입력 중 가장 큰 것은 {compared}입니다."
        ),
        Note::LimitsNotReached => say!(
            lang,
            "No input is known to have reached the limits, so an overflow, a short array or a slow \
             method may have gone unseen.",
            "최대 크기에 이른 입력이 없어 오버플로, 모자란 배열, 느린 풀이를 놓쳤을 수 있습니다."
        ),
        Note::LimitsNotCompared => say!(
            lang,
            "No answer at the limits was compared, so an overflow there would have gone unseen.",
            "최대 크기 입력에서는 답을 비교하지 못해 오버플로를 놓쳤을 수 있습니다."
        ),
        Note::SpacingDiffers => say!(
            lang,
            "Your spaces differ from the answer's, which some judges refuse. --compare lines shows where.",
            "띄어쓰기가 정답과 다릅니다. 채점 사이트에 따라 오답이 됩니다. --compare lines를 붙이면 위치를 보여 줍니다."
        ),
        Note::GeneratorRepeats => say!(
            lang,
            "A generator gave the same few inputs over and over. It should seed its random numbers \
             with its first argument.",
            "생성기가 같은 입력만 되풀이했습니다. 첫 번째 인자를 난수의 시드로 써야 합니다."
        ),
        Note::MostlyRejected => say!(
            lang,
            "Nearly all inputs were rejected: state more of the promises in the format, or add a --generator.",
            "거의 모든 입력이 거부되었습니다. 입력 형식에 조건을 더 적거나 --generator를 지정하세요."
        ),
        Note::FewCases => say!(
            lang,
            "The time allowed only a few cases. --budget 60 searches for a minute.",
            "시간이 모자라 실행한 입력이 많지 않습니다. --budget 60을 붙이면 1분 동안 찾습니다."
        ),
        Note::NearTimeLimit => say!(
            lang,
            "One run was over the time limit, and within it when run again alone.",
            "한 번은 시간 제한을 넘겼지만, 단독으로 다시 실행하니 제한 안에 끝났습니다."
        ),
        Note::FailureNotConfirmed => say!(
            lang,
            "The program failed on an input on which the reference solutions disagreed or failed \
             too, so that is not counted.",
            "프로그램이 실패한 입력이 있었지만, 정답 프로그램들도 답이 서로 다르거나 실패해 반례로 세지 않았습니다."
        ),
        Note::AlsoTooSlow => say!(
            lang,
            "On another input, the program also ran out of time.",
            "다른 입력에서는 시간 제한도 넘겼습니다."
        ),
        Note::MayBeTooSlow => say!(
            lang,
            "The slowest run took far longer than it need, and a slower judge may refuse it.",
            "가장 느린 실행이 필요 이상으로 오래 걸렸습니다. 더 느린 채점 서버에서는 시간 초과가 날 수 있습니다."
        ),
        Note::ShrinkingStopped if let Some(fault) = fault => say!(
            lang,
            "Some smaller inputs could not be tried: {fault}.",
            "더 작은 입력 중 일부는 실행하지 못했습니다: {fault}."
        ),
        Note::ShrinkingStopped => say!(
            lang,
            "Shrinking stopped at its limit. The command below goes on from here.",
            "입력을 줄이다가 한도에 이르러 멈췄습니다. 아래 명령을 실행하면 이어서 줄입니다."
        ),
        Note::WentCold => say!(
            lang,
            "A warm start and a fresh process disagreed, so the search went on in fresh processes.",
            "빠르게 시작한 실행과 새 프로세스의 결과가 달라서, 그 뒤로는 매번 새 프로세스로 실행했습니다."
        ),
        Note::FormatInferred if report.failure.is_some() => say!(
            lang,
            "The input format was inferred, so check this input against the statement.",
            "입력 형식은 추론한 것입니다. 이 입력이 문제의 조건에 맞는지 확인하세요."
        ),
        Note::FormatInferred => say!(
            lang,
            "The input format was inferred. `twotone infer PROBLEM` shows it.",
            "입력 형식은 추론한 것입니다. `twotone infer 문제`로 볼 수 있습니다."
        ),
        Note::FormatGuessed => say!(
            lang,
            "The input format is a guess from the samples, and its limits are not the problem's. \
             Save the statement's page and name that as the PROBLEM to search up to those.",
            "입력 형식은 예제만 보고 추측한 것이어서 문제의 제한과 다릅니다. 문제 페이지를 저장해 PROBLEM으로 \
             지정하면 그 제한까지 찾아봅니다."
        ),
        Note::ShrunkWithoutFormat => say!(
            lang,
            "This input was cut down while the validator agreed, so check it against the statement.",
            "검증 프로그램이 허용하는 데까지 줄인 입력입니다. 문제의 조건에 맞는지 확인하세요."
        ),
        Note::NotConfined => say!(
            lang,
            "This system cannot confine programs, so they ran with all your rights.",
            "이 시스템에서는 프로그램을 격리할 수 없어 사용자의 모든 권한으로 실행했습니다."
        ),
        Note::NotSanitized => say!(
            lang,
            "--sanitize did nothing: only a source in C, C++ or Rust has a checked build.",
            "--sanitize는 적용되지 않았습니다. C, C++, Rust 소스에만 쓸 수 있습니다."
        ),
        Note::LeftOut => String::new(),
    }
}

pub(crate) fn left_out(reason: &str, lang: Lang) -> String {
    say!(lang, "Left out: {reason}", "제외함: {reason}")
}
