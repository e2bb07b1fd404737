//! A failure for a person: what failed, on which input, and why.

use twotone_builtin::{Block, Reader};
use twotone_exec::Side;
use twotone_problem::Origin;
use twotone_run::{Counterexample, FailureReport, Report, Said};
use twotone_search::{Doubt, Verdict};
use twotone_text::{Lang, say, thousands};

use super::summary::{credit, limits_sentence};
use crate::counterexample::verdict_name;
use crate::draw::{Listing, Screen, Tone, more_lines, size};
use crate::notes::Notes;

/// The user holds the input to each of these lines, so they are not cut to fit the screen.
const MAX_UNREAD_LINES: usize = 10;

pub(super) fn draw_compile_error(screen: &mut Screen, output: &str) {
    screen.headline(Tone::Bad, verdict_name(Verdict::CompileError, screen.lang), "");
    screen.listings(&[Listing::compiler_output(output, screen.lang)]);
}

pub(super) fn draw(screen: &mut Screen, failure: &FailureReport, report: &Report) {
    let Some(builtin) = failure.builtin else {
        return screen.fitted(|screen| {
            counterexample(screen, failure, &[], report);
            notes_and_command(screen, failure, report);
        });
    };
    // A built-in problem has more to say than one screen holds, so only the start is fitted.
    let (Counterexample { input, output, kind, .. }, lang) = (&failure.seen, screen.lang);
    let is_wrong = *kind == Verdict::WrongAnswer;
    let contrast =
        is_wrong.then(|| (builtin.contrast)(&mut Reader::from_text(input), output, lang));
    let contrast = contrast.and_then(Result::ok).unwrap_or_default();
    screen.fitted(|screen| counterexample(screen, failure, &contrast, report));
    if is_wrong
        && contrast.is_empty()
        && let Ok(explanation) = (builtin.explain)(&mut Reader::from_text(input), lang)
    {
        screen.headline(Tone::Neutral, lang.pick("why that is the answer", "정답의 근거"), "");
        screen.blocks(&explanation.blocks);
    }
    known_mistake(screen, failure, lang);
    notes_and_command(screen, failure, report);
}

/// A `contrast` is the problem's own picture of what differs, shown in place of the outputs.
fn counterexample(
    screen: &mut Screen,
    failure: &FailureReport,
    contrast: &[Block],
    report: &Report,
) {
    let (seen, lang) = (&failure.seen, screen.lang);
    if report.verdict == Verdict::Interrupted {
        screen.paragraph(lang.pick(
            "Interrupted. This is the best found so far.",
            "중단했습니다. 지금까지 찾은 결과입니다.",
        ));
    }
    headline(screen, failure, report, lang);
    let input = Listing::new(lang.pick("input", "입력"), &seen.input);
    match &seen.transcript {
        Some(turns) => screen.input_and_outputs(
            Listing::new(lang.pick("hidden input", "숨겨진 입력"), &seen.input),
            &[Listing::new(lang.pick("transcript", "주고받은 내용"), &transcript(turns, lang))
                .ending()],
        ),
        None if let Some(signature) = &report.signature => {
            super::call::draw(screen, signature, seen)
        }
        None if contrast.is_empty() => screen.input_and_outputs(input, &outputs(failure, lang)),
        None => screen.listings(&[input]),
    }
    if contrast.is_empty() {
        screen.figures(&failure.figures);
    }
    match seen.kind {
        Verdict::WrongAnswer if !contrast.is_empty() => screen.blocks(contrast),
        Verdict::WrongAnswer => seen.reason.iter().for_each(|it| screen.paragraph(it)),
        Verdict::RuntimeError => crash(screen, failure, lang),
        _ => over_a_limit(screen, failure, report, lang),
    }
    let title = match report.signature {
        Some(_) => lang.pick("printed", "출력한 내용"),
        None => lang.pick("standard error", "표준 에러"),
    };
    standard_error(screen, title, &failure.seen.stderr);
    if let Some(other) = failure.found.other_outcome {
        let [first, second] = [failure.seen.kind, other].map(|verdict| verdict_name(verdict, lang));
        screen.paragraph(&say!(
            lang,
            "Runs on this same input ended differently: {first}, and {second}. Look for memory \
             that is read before it is set, an index out of bounds, random numbers or the order \
             of a set.",
            "같은 입력인데 실행할 때마다 결과가 다릅니다({first}, {second}). 초기화하지 않은 변수, 범위를 \
             벗어난 인덱스, 난수, 집합의 순서를 확인하세요."
        ));
    }
}

fn notes_and_command(screen: &mut Screen, failure: &FailureReport, report: &Report) {
    let lang = screen.lang;
    if let Some(doubt) = &report.doubt {
        why_inconclusive(screen, doubt, &report.unread);
    }
    credit(report, lang).iter().for_each(|sentence| screen.paragraph(sentence));
    Notes::from(report).sentences(lang).iter().for_each(|sentence| screen.paragraph(sentence));
    screen.paragraph(match failure.saved {
        Some(_) if report.doubt.as_ref().is_some_and(Doubt::is_about_the_input) => lang.pick(
            "If the input is fair, the program is wrong, and this looks for the line:",
            "조건에 맞는 입력이라면 프로그램이 틀린 것입니다. 잘못된 줄을 찾으려면:",
        ),
        Some(_) if report.doubt.is_some() => {
            lang.pick("To run just this input:", "이 입력만 실행하려면:")
        }
        Some(_) => lang.pick(
            "The input is saved, and is tried first next time. To run just that one:",
            "입력을 저장했습니다. 다음에는 이 입력부터 실행합니다. 이 입력만 실행하려면:",
        ),
        None => lang.pick("To see this again:", "다시 실행하려면:"),
    });
    screen.line(&format!("  {}", failure.repeat));
}

/// The lines that were not read stand beside the input, so that the user can hold it to them.
fn why_inconclusive(screen: &mut Screen, doubt: &Doubt, unread: &[String]) {
    let (error, lang) = (doubt.to_error(), screen.lang);
    screen.headline(Tone::Neutral, lang.pick("not sure", "확실하지 않음"), &format!(": {error}"));
    if *doubt == Doubt::UnreadLines {
        screen.headline(Tone::Neutral, lang.pick("not understood", "이해하지 못한 조건"), "");
        let (shown, rest) = unread.split_at(unread.len().min(MAX_UNREAD_LINES));
        shown.iter().for_each(|line| screen.indented(line));
        if !rest.is_empty() {
            screen.indented(&more_lines(rest.len(), lang));
        }
    }
    let help = error.help().unwrap_or_default();
    screen.paragraph(&say!(lang, "help: {help}", "도움말: {help}"));
}

fn headline(screen: &mut Screen, failure: &FailureReport, report: &Report, lang: Lang) {
    let verdict = failure.found.verdict();
    let (case, seed) = (thousands(report.stats.cases), report.seed);
    let mut rest = match failure.seen.origin {
        Origin::Given => say!(lang, " on the given input", ": 지정한 입력"),
        Origin::Sample => say!(lang, " on a sample", ": 예제 입력"),
        Origin::Test => say!(lang, " on a stored test", ": 저장된 테스트"),
        Origin::Saved => say!(lang, " on an input that failed before", ": 전에도 실패했던 입력"),
        _ => say!(lang, " on case {case}", ": {case}번째 입력"),
    };
    if failure.seen.input.len() < failure.original_bytes {
        let (from, runs) = (size(failure.original_bytes), thousands(failure.shrink_runs));
        let noun = if failure.shrink_runs == 1 { "run" } else { "runs" };
        rest += &say!(
            lang,
            ", shrunk from {from} in {runs} {noun}",
            ", 원래 {from}였던 입력을 줄임({runs}번 실행)"
        );
    }
    rest += &say!(lang, " (seed {seed})", " (시드 {seed})");
    if report.verdict != Verdict::Inconclusive {
        return screen.headline(Tone::Bad, verdict_name(verdict, lang), &rest);
    }
    let seen = match verdict {
        Verdict::WrongAnswer => lang.pick("the outputs differ", "출력이 다릅니다"),
        verdict => verdict_name(verdict, lang),
    };
    screen.headline(Tone::Neutral, verdict_name(report.verdict, lang), &format!(": {seen}{rest}"));
}

fn transcript(turns: &[Said], lang: Lang) -> String {
    let lines = turns.iter().flat_map(|turn| {
        let speaker = match turn.from {
            Side::Program => lang.pick("  you", "    나"),
            Side::Interactor => lang.pick("judge", "채점기"),
        };
        turn.text.lines().map(move |line| format!("{speaker}: {line}\n"))
    });
    lines.collect()
}

fn outputs(failure: &FailureReport, lang: Lang) -> Vec<Listing> {
    let Counterexample { kind, expected, output, .. } = &failure.seen;
    let (place, answer_place) =
        failure.found.difference.as_ref().map_or((None, None), |it| (it.place, it.answer_place));
    let title = lang.pick("expected", "정답");
    let expected = expected.as_ref().map(|it| Listing::new(title, it).marking(answer_place));
    let yours = match kind {
        Verdict::WrongAnswer => Listing::new(lang.pick("yours", "내 출력"), output).marking(place),
        Verdict::RuntimeError if output.is_empty() => return expected.into_iter().collect(),
        Verdict::RuntimeError => {
            let title = lang.pick("yours, before the crash", "종료되기 전의 내 출력");
            Listing::new(title, output).ending()
        }
        Verdict::OutputLimit => {
            let start = &output[..output.floor_char_boundary(400)];
            return vec![Listing::new(
                lang.pick("the start of your output", "내 출력의 앞부분"),
                start,
            )];
        }
        _ => return Vec::new(),
    };
    expected.into_iter().chain([yours]).collect()
}

fn crash(screen: &mut Screen, failure: &FailureReport, lang: Lang) {
    match (&failure.seen.signal, failure.seen.exit_code) {
        (Some(name), _) => {
            let hint = match name.as_str() {
                "SIGSEGV" | "SIGBUS" => lang.pick(
                    " That is often an index out of bounds, or recursion that never ends.",
                    " 배열 범위를 벗어났거나 재귀가 끝나지 않을 때 흔히 생깁니다.",
                ),
                "SIGFPE" => {
                    lang.pick(" That is often a division by zero.", " 0으로 나눌 때 흔히 생깁니다.")
                }
                _ => "",
            };
            screen.paragraph(&say!(
                lang,
                "The program was killed by {name}.{hint}",
                "프로그램이 {name} 시그널로 종료되었습니다.{hint}"
            ));
        }
        (None, Some(code)) => screen.paragraph(&say!(
            lang,
            "The program exited with code {code}.",
            "프로그램이 비정상 종료했습니다(종료 코드 {code})."
        )),
        _ => {}
    }
}

/// From the line that names the fault, if there is one. Otherwise the end says most.
fn standard_error(screen: &mut Screen, title: &str, stderr: &str) {
    const NAMES_THE_FAULT: [&str; 6] = [
        "Sanitizer: ",
        ": runtime error: ",
        "Exception in thread \"",
        " panicked at ",
        "Assertion",
        "Error: ",
    ];
    let listing = |text| Listing::new(title, text).wide();
    // Python names it last, after the frames.
    let line = stderr.lines().position(|line| NAMES_THE_FAULT.iter().any(|it| line.contains(it)));
    match line.filter(|_| !stderr.contains("Traceback (most recent call last)")) {
        _ if stderr.trim().is_empty() => {}
        Some(line) => screen.listings(&[listing(stderr).starting_at(line)]),
        None => screen.listings(&[listing(stderr).ending()]),
    }
}

fn over_a_limit(screen: &mut Screen, failure: &FailureReport, report: &Report, lang: Lang) {
    let (cpu, megabytes) =
        (failure.found.run.cpu.as_secs_f64(), failure.found.run.peak_memory_kb / 1024);
    let was_idle = failure.found.was_idle(report.own_limits.time);
    let what = match failure.seen.kind {
        Verdict::TimeLimit if was_idle && failure.seen.transcript.is_some() => {
            return screen.paragraph(lang.pick(
                "The program and the interactor were each waiting for the other.",
                "프로그램과 인터랙터가 서로를 기다리고 있었습니다.",
            ));
        }
        Verdict::TimeLimit if was_idle => say!(
            lang,
            "The program slept or waited for too long, using only {cpu:.2} s of CPU time.",
            "프로그램이 CPU를 {cpu:.2}초만 쓰면서 너무 오래 멈춰 있었습니다."
        ),
        Verdict::TimeLimit => say!(
            lang,
            "The program took {cpu:.2} s of CPU time or more, also when run alone.",
            "단독으로 다시 실행해도 CPU 시간이 {cpu:.2}초 이상 걸렸습니다."
        ),
        // A runtime with a heap of its own refuses a request, and the memory is never used.
        Verdict::MemoryLimit
            if let Some(limit) = report.memory_limit.filter(|&it| megabytes < it) =>
        {
            say!(
                lang,
                "The program asked for more memory than was left of its {limit} MB.",
                "프로그램이 {limit} MB 중 남은 것보다 많은 메모리를 요청했습니다."
            )
        }
        Verdict::MemoryLimit => say!(
            lang,
            "The program ran out of memory, with {megabytes} MB in use.",
            "프로그램이 {megabytes} MB를 쓰다가 메모리가 부족해졌습니다."
        ),
        _ => {
            let printed = size(failure.found.run.stdout.len());
            return screen.paragraph(&say!(
                lang,
                "The program was stopped after printing {printed}.",
                "출력이 {printed}에 이르러 프로그램을 멈췄습니다."
            ));
        }
    };
    screen.paragraph(&format!("{what} {}", limits_sentence(report, lang)));
}

fn known_mistake(screen: &mut Screen, failure: &FailureReport, lang: Lang) {
    let mut known = failure.builtin.into_iter().flat_map(|builtin| builtin.mistakes.advice());
    if let Some((_, advice)) = known.find(|(id, _)| Some(*id) == failure.mistake) {
        let title =
            lang.pick("your answers match a known mistake", "흔한 실수와 출력이 일치합니다");
        screen.section(title, advice.in_lang(lang));
    }
}
