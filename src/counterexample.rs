//! Words for a failure, in any report.

use twotone_search::Verdict;
use twotone_text::Lang;

use crate::draw::size;

/// An input on one line, if that is short.
pub(crate) fn short_input(input: &str) -> Option<String> {
    const MAX_CHARACTERS: usize = 26;
    let line = input.trim_end().replace('\n', " / ");
    (line.chars().count() <= MAX_CHARACTERS).then_some(line)
}

/// An input on one short line, or else its size.
pub(crate) fn input_in_brief(input: &str) -> String {
    short_input(input).unwrap_or_else(|| format!("({})", size(input.len())))
}

pub(crate) fn verdict_name(verdict: Verdict, lang: Lang) -> &'static str {
    match verdict {
        Verdict::Pass => lang.pick("a right answer", "정답"),
        Verdict::WrongAnswer => lang.pick("wrong answer", "틀렸습니다"),
        Verdict::RuntimeError => lang.pick("runtime error", "런타임 에러"),
        Verdict::TimeLimit => lang.pick("time limit exceeded", "시간 초과"),
        Verdict::MemoryLimit => lang.pick("memory limit exceeded", "메모리 초과"),
        Verdict::OutputLimit => lang.pick("output limit exceeded", "출력 초과"),
        Verdict::CompileError => lang.pick("compile error", "컴파일 에러"),
        Verdict::Flaky => lang.pick("flaky", "결과가 일정하지 않음"),
        Verdict::Inconclusive => lang.pick("inconclusive", "판정 불가"),
        Verdict::Interrupted => lang.pick("interrupted", "중단됨"),
    }
}
