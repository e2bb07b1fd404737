//! Why a program is slow or large, for a person.

use twotone_build::LanguageId;
use twotone_run::Report;
use twotone_search::Verdict;
use twotone_text::{Lang, say, thousands};
use twotone_why::{Cause, Growth, HotLine, Operation, Speed};

use super::why::{place, source_line};
use crate::draw::{Screen, Tone};

pub(super) fn draw(screen: &mut Screen, speed: &Speed, report: &Report) {
    let lang = screen.lang;
    let is_memory = report.failure.as_ref().is_some_and(|it| it.seen.kind == Verdict::MemoryLimit);
    let growth = speed.measured.as_ref().filter(|_| speed.hint != Some(Cause::Exponential));
    let saved = speed
        .saved
        .as_ref()
        .filter(|&path| report.failure.as_ref().and_then(|it| it.saved.as_ref()) != Some(path));
    let sentences = [
        growth.map(|it| growth_sentence(it, lang)),
        speed.hint.map(|it| advice(it, report.language_id, lang).into()),
        saved.map(|path| {
            say!(lang, "The slow input is saved in {path}", "느린 입력을 저장했습니다: {path}")
        }),
    ];
    let sentences = Vec::from_iter(sentences.into_iter().flatten());
    match &speed.hot_line {
        Some(hot_line) => {
            screen.headline(
                Tone::Neutral,
                &place(&report.path, hot_line.line),
                &share(hot_line, is_memory, lang),
            );
            screen.line(&source_line(hot_line.line, &hot_line.source));
        }
        None if sentences.is_empty() => return,
        None => screen.headline(Tone::Neutral, lang.pick("speed", "속도"), ""),
    }
    sentences.iter().for_each(|sentence| screen.indented(sentence));
}

fn share(hot_line: &HotLine, is_memory: bool, lang: Lang) -> String {
    match hot_line.share.map(|share| (100.0 * share).round()) {
        Some(percent) if is_memory => {
            say!(lang, ": {percent}% of the memory", ": 메모리의 {percent}%")
        }
        Some(percent) => say!(lang, ": {percent}% of the time", ": 실행 시간의 {percent}%"),
        None if let Some(size) = hot_line.asked_mb.map(thousands) => {
            say!(lang, ": this asked for {size} MB", ": {size} MB를 요청했습니다")
        }
        None => say!(
            lang,
            ": this asked for more than was left",
            ": 남은 것보다 많은 메모리를 요청했습니다"
        ),
    }
}

pub(super) fn size_name(size: &str, lang: Lang) -> String {
    let string = size.strip_prefix("len(").and_then(|it| it.strip_suffix(')'));
    match string.or(size.strip_suffix("Length").filter(|list| !list.is_empty())) {
        Some(name) => say!(lang, "length of {name}", "{name}의 길이"),
        None => size.into(),
    }
}

fn growth_sentence(growth: &Growth, lang: Lang) -> String {
    let sizes = match Vec::from_iter(growth.sizes.iter().map(|it| size_name(it, lang)))
        .join(&format!(" {} ", lang.pick("and", "및")))
    {
        names if names.is_empty() => lang.pick("size", "입력 크기").into(),
        names => names,
    };
    let longer = |exponent: f64| match exponent.exp2().round() as u64 {
        ..2 => say!(lang, "about as long", "거의 그대로"),
        2 => say!(lang, "twice as long", "2배"),
        times => say!(lang, "{times} times as long", "{times}배"),
    };
    let times = longer(growth.exponent);
    let own = say!(
        lang,
        "Twice the {sizes} takes {times}.",
        "{sizes} 값이 2배가 되면 시간은 {times}입니다."
    );
    match growth.reference_exponent.map(longer) {
        Some(times) => {
            say!(lang, "{own} The reference takes {times}.", "{own} 정답 프로그램은 {times}입니다.")
        }
        None => own,
    }
}

fn advice(cause: Cause, language: Option<LanguageId>, lang: Lang) -> &'static str {
    use LanguageId::{Java, Python};
    match (cause, language) {
        (Cause::EndlessLoop, _) => lang.pick(
            "This loop seems never to end, since the input is tiny. See that every pass changes what \
             its condition tests.",
            "입력이 아주 작은데도 반복문이 끝나지 않습니다. 한 바퀴 돌 때마다 조건에 쓰인 값이 바뀌는지 확인하세요.",
        ),
        (Cause::Exponential, _) => lang.pick(
            "The time explodes as the input grows. If the same state is reached again and again, \
             remember its result, or mark it as visited.",
            "입력이 조금만 커져도 시간이 폭발적으로 늘어납니다. 같은 상태를 여러 번 계산한다면 결과를 저장하거나 \
             방문 표시를 하세요.",
        ),
        (Cause::SlowFlush, _) => lang.pick(
            "endl flushes the output every time. Print '\\n' instead.",
            "endl은 매번 출력 버퍼를 비웁니다. 대신 '\\n'을 출력하세요.",
        ),
        (Cause::SlowInput, Some(Python)) => lang.pick(
            "input() is slow on many lines. Use sys.stdin.readline.",
            "줄이 많으면 input()은 느립니다. sys.stdin.readline을 쓰세요.",
        ),
        (Cause::SlowInput, Some(Java)) => lang.pick(
            "Scanner is slow on a large input. Use BufferedReader and StringTokenizer.",
            "입력이 크면 Scanner는 느립니다. BufferedReader와 StringTokenizer를 쓰세요.",
        ),
        (Cause::SlowInput | Cause::SlowOutput, Some(LanguageId::Cpp)) | (Cause::SlowInput, _) => lang.pick(
            "cin and cout are slow by default. Start main with ios::sync_with_stdio(false); \
             cin.tie(nullptr);",
            "cin과 cout은 기본 설정으로는 느립니다. main 첫머리에 ios::sync_with_stdio(false); \
             cin.tie(nullptr);을 넣으세요.",
        ),
        (Cause::SlowOutput, _) => lang.pick(
            "Printing line by line is slow. Collect the lines, and print them once at the end.",
            "한 줄씩 출력하면 느립니다. 출력할 내용을 모아 두었다가 마지막에 한 번만 출력하세요.",
        ),
        (Cause::SlowOperation(operation), _) => cure(operation, language, lang),
        (Cause::LargeAllocation, _) => lang.pick(
            "This allocates too much at once. Work out its size at the limits, and keep only the \
             rows or values that are still needed.",
            "한 번에 너무 많은 메모리를 할당합니다. 최대 입력에서의 크기를 계산해 보고, 필요한 행이나 값만 남기세요.",
        ),
        (Cause::GrowingContainer, _) => lang.pick(
            "This keeps adding to a container. In a search, mark a state as visited when it is \
             added, not when it is taken out.",
            "자료 구조에 원소가 계속 쌓입니다. 탐색이라면 꺼낼 때가 아니라 넣을 때 방문 표시를 하세요.",
        ),
    }
}

fn cure(operation: Operation, language: Option<LanguageId>, lang: Lang) -> &'static str {
    match operation {
        Operation::Shift if language == Some(LanguageId::Python) => lang.pick(
            "Removing or inserting in a list moves all that follows. collections.deque has \
             popleft() and appendleft().",
            "리스트의 앞이나 중간에서 빼거나 넣으면 뒤의 원소가 모두 옮겨집니다. collections.deque의 popleft()와 \
             appendleft()를 쓰세요.",
        ),
        Operation::Shift => lang.pick(
            "Removing or inserting in an array moves all that follows. Use a deque, or keep the \
             index of the front.",
            "배열의 앞이나 중간에서 빼거나 넣으면 뒤의 원소가 모두 옮겨집니다. 덱을 쓰거나 맨 앞의 인덱스를 따로 \
             기억하세요.",
        ),
        Operation::Search => lang.pick(
            "This looks through a whole list every time. Keep a set or a map, which finds a value at once.",
            "매번 리스트 전체를 훑습니다. 값을 바로 찾을 수 있는 집합(set)이나 맵(dict)을 쓰세요.",
        ),
        Operation::Fold => lang.pick(
            "This goes through all the elements every time. Work it out once, or keep it up to date \
             with a running total, prefix sums or a heap.",
            "매번 모든 원소를 훑습니다. 한 번만 계산해 두거나, 누적 합이나 힙으로 값을 유지하세요.",
        ),
        Operation::Slice => lang.pick(
            "A slice is a copy, and is made every time. Keep indices into the whole instead.",
            "잘라 낼 때마다 복사본이 만들어집니다. 자르지 말고 인덱스만 옮기세요.",
        ),
        Operation::Join => lang.pick(
            "+ copies a whole string or list every time. Collect the pieces in a list or a \
             StringBuilder, and join them once.",
            "+는 매번 문자열이나 리스트 전체를 복사합니다. 리스트나 StringBuilder에 모아 두었다가 한 번에 합치세요.",
        ),
        Operation::Sort => lang.pick(
            "This sorts again and again. Sort once, or keep a heap.",
            "정렬을 계속 되풀이합니다. 한 번만 정렬하거나 힙(우선순위 큐)을 쓰세요.",
        ),
        Operation::Copy if language == Some(LanguageId::Cpp) => lang.pick(
            "A whole container is copied every time. Pass it by reference, as in const vector<int> &a.",
            "매번 컨테이너 전체가 복사됩니다. const vector<int> &a처럼 참조로 넘기세요.",
        ),
        Operation::Copy => lang.pick(
            "A whole container is copied every time. Change it in place, and undo the change afterwards.",
            "매번 자료 구조 전체를 복사합니다. 복사하지 말고 직접 고친 뒤 되돌리세요.",
        ),
        Operation::Clear => lang.pick(
            "This resets a whole array every time. Reset only the part that was used.",
            "매번 배열 전체를 초기화합니다. 사용한 부분만 초기화하세요.",
        ),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_length_is_named_after_its_list_or_string() {
        let names = ["len(s)", "numsLength", "Length", "N"].map(|it| size_name(it, Lang::En));
        assert_eq!(names, ["length of s", "length of nums", "Length", "N"]);
    }
}
