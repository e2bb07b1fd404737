//! What a search without a failure did and did not cover.

use twotone_run::Report;
use twotone_search::{Note, Verdict};
use twotone_text::{Lang, say, thousands};

use crate::counterexample::verdict_name;
use crate::draw::{Screen, Tone, size};
use crate::notes::{Notes, left_out};

pub(super) fn draw(screen: &mut Screen, report: &Report) {
    let (stats, seed, lang) = (&report.stats, report.seed, screen.lang);
    let (cases, noun) = (thousands(stats.cases), if stats.cases == 1 { "case" } else { "cases" });
    if report.verdict == Verdict::Interrupted {
        let rest = say!(
            lang,
            " after {cases} {noun}, with no failure (seed {seed})",
            ": 입력 {cases}개까지는 반례가 없었습니다 (시드 {seed})"
        );
        return screen.headline(Tone::Neutral, lang.pick("interrupted", "중단됨"), &rest);
    }
    let extent = extent(report, lang);
    if report.verdict == Verdict::Inconclusive {
        let rest = say!(
            lang,
            " after {cases} {noun}{extent} (seed {seed})",
            ": 입력 {cases}개 실행{extent} (시드 {seed})"
        );
        screen.headline(Tone::Neutral, verdict_name(report.verdict, lang), &rest);
        return screen.list(&Vec::from_iter(report.left_out.iter().map(|it| left_out(it, lang))));
    }
    let rest = say!(
        lang,
        " in {cases} {noun}{extent} (seed {seed})",
        ": 입력 {cases}개 실행{extent} (시드 {seed})"
    );
    let tone = if extent.is_empty() { Tone::Good } else { Tone::Neutral };
    screen.headline(tone, lang.pick("no failure found", "반례를 찾지 못했습니다"), &rest);

    let (largest, at_limits) = (size(stats.largest_input_bytes), thousands(stats.cases_at_limits));
    let reach = match stats.cases_at_limits {
        0 => say!(lang, "The largest input was {largest}.", "가장 큰 입력은 {largest}였습니다."),
        _ => say!(
            lang,
            "Inputs at the limits: {at_limits}. The largest was {largest}.",
            "최대 크기 입력은 {at_limits}개, 가장 큰 입력은 {largest}였습니다."
        ),
    };
    let (slowest, megabytes) =
        (stats.slowest.as_secs_f64().max(0.01), stats.peak_memory_kb.div_ceil(1024));
    let limits = limits_sentence(report, lang);
    let cost = say!(
        lang,
        "A run took at most {slowest:.2} s and {megabytes} MB. {limits}",
        "실행 시간은 최대 {slowest:.2}초, 메모리는 최대 {megabytes} MB였습니다. {limits}"
    );
    let (rejected, all) = (stats.inputs_rejected, stats.inputs_rejected + stats.cases);
    let rejection = (rejected > 0).then(|| {
        let (rejected, percent) = (thousands(rejected), 100 * rejected / all);
        say!(
            lang,
            "The validator or the reference rejected {rejected} more ({percent}% of all).",
            "검증 프로그램이나 정답 프로그램이 입력 {rejected}개({percent}%)를 거부했습니다."
        )
    });
    let facts = [reach].into_iter().chain(rejection).chain([cost]).chain(credit(report, lang));
    screen.list(&facts.chain(Notes::from(report).sentences(lang)).collect::<Vec<_>>());
}

/// How little the cases covered, for the headline. Empty if they were compared up to the limits.
fn extent(Report { stats, notes, .. }: &Report, lang: Lang) -> String {
    let (compared, mut extent) = (thousands(stats.compared()), String::new());
    if stats.cases_uncompared > 0 {
        extent += &say!(lang, ", {compared} of them compared", ", 그중 {compared}개 비교");
    }
    if notes.contains(&Note::StoredTestsOnly) {
        extent += lang.pick(", from the stored tests only", ", 저장된 테스트만");
    } else if notes.contains(&Note::LimitsNotReached) {
        extent += lang.pick(", none at the limits", ", 최대 크기 입력 없음");
    }
    extent
}

pub(super) fn credit(report: &Report, lang: Lang) -> Option<String> {
    let name = report.judged_by.as_ref()?;
    Some(say!(lang, "The answers are those of `{name}`.", "정답은 `{name}`의 답입니다."))
}

pub(super) fn limits_sentence(report: &Report, lang: Lang) -> String {
    let (Some(language), Some(seconds), Some(megabytes)) =
        (report.language, report.time_limit, report.memory_limit)
    else {
        return String::new();
    };
    let (own_seconds, own_megabytes) =
        (report.own_limits.time.as_secs_f64(), report.own_limits.memory_mb);
    if (seconds, megabytes) == (own_seconds, own_megabytes) {
        return say!(
            lang,
            "The limits are {seconds} s and {megabytes} MB.",
            "제한은 {seconds}초, {megabytes} MB입니다."
        );
    }
    say!(
        lang,
        "{language} gets {seconds} s and {megabytes} MB, for the problem's {own_seconds} s and \
         {own_megabytes} MB.",
        "문제의 제한은 {own_seconds}초, {own_megabytes} MB이고, {language}에는 \
         {seconds}초, {megabytes} MB가 주어집니다."
    )
}
