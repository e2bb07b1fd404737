//! The buttons and the table with which `page.js` steps through a trace.

use maud::{Markup, html};
use serde_json::json;
use twotone_text::{Lang, escape};
use twotone_why::{Step, Trace};

use crate::commands::test::trace::{instead, why_cut, why_missing};

pub(super) fn introduction(trace: &Trace, lang: Lang) -> Markup {
    html! {
        @if trace.steps.as_ref().is_some_and(|steps| !steps.is_empty()) {
            p { (lang.pick(
                "Step through the run on this input with the buttons, or with the keys ← and →.",
                "버튼이나 ←, → 키로 이 입력의 실행을 한 단계씩 따라가 보세요.",
            )) }
        }
        @if trace.lacks_steps() { p { (why_cut(lang)) } }
        @if let Some(reason) = trace.missing { p.faint { (why_missing(reason, lang)) } }
    }
}

pub(super) fn panel(trace: &Trace, lang: Lang) -> Markup {
    let Some(steps) = trace.steps.as_ref().filter(|it| !it.is_empty()) else { return html! {} };
    let (last, step) = (steps.len() - 1, lang.pick("step", "단계"));
    html! {
        aside.box #stepper data-steps=(json!(Vec::from_iter(steps.iter().map(as_data)))) {
            .buttons {
                button data-to="0" { (lang.pick("first", "처음")) }
                button data-by="-1" { (lang.pick("← back", "← 이전")) }
                button data-by="1" { (lang.pick("next →", "다음 →")) }
                button data-to=(last) { (lang.pick("last", "끝")) }
            }
            @if let Some(divergence) = &trace.divergence {
                button data-to=(divergence.step) {
                    (lang.pick("go to where the repair differs", "고친 프로그램과 달라지는 곳으로"))
                }
            }
            input #slider type="range" min="0" max=(last) value="0" autocomplete="off" aria-label=(step);
            div aria-live="polite" {
                p.faint { (step) " " span #step {} " / " (steps.len()) }
                @for gap in &trace.gaps {
                    p.faint data-at=(gap) hidden { (lang.pick(
                        "Some steps before this one are left out, so other values may be out of date.",
                        "바로 앞의 몇 단계가 생략되어 다른 변수의 값은 예전 것일 수 있습니다.",
                    )) }
                }
                @if let Some(it) = &trace.divergence {
                    @if let Some(own) = steps.get(it.step) {
                        p.differs data-at=(it.step) hidden { (escape(&instead(it, own, lang))) }
                    }
                }
                table #variables aria-label=(lang.pick("variables", "변수"))
                    data-earlier=(lang.pick("before the changes below", "아래 값이 바뀌기 전")) {}
            }
        }
    }
}

fn as_data(Step { line, values }: &Step) -> serde_json::Value {
    let values = values.iter().map(|(name, value)| [escape(name), escape(value)]);
    json!({ "line": line, "values": Vec::from_iter(values) })
}
