//! `test --html`: the report as one page, which needs no other file and no network.

mod file;
mod plot;
mod source;
mod stepper;

use maud::{DOCTYPE, Markup, PreEscaped, html};
use twotone_problem::Problem;
use twotone_run::Report;
use twotone_text::{Lang, escape};

pub(super) use self::file::PageFile;
use super::why;
use crate::draw::Screen;
use crate::report::Report as _;

const STYLE: &str = include_str!("page.css");
const SCRIPT: &str = include_str!("page.js");

/// Whatever a program prints, the browser fetches nothing.
const POLICY: &str = "default-src 'none'; style-src 'unsafe-inline'; script-src 'unsafe-inline'";

pub(super) fn draw(report: &Report, problem: &Problem, lang: Lang) -> Markup {
    let [mut verdict, mut findings] = [(); 2].map(|()| Screen::new(lang));
    report.draw(&mut verdict);
    if let (Some(error), None) = (&report.error, &report.failure) {
        verdict.error(lang.pick("error", "오류"), &error.error);
    }
    why::draw_findings(&mut findings, report);
    let growth = report.speed.as_ref().and_then(|speed| speed.measured.as_ref());
    let title = title(report, problem);
    html! {
        (DOCTYPE)
        html lang=(lang.pick("en", "ko")) {
            head {
                meta charset="utf-8";
                meta http-equiv="Content-Security-Policy" content=(POLICY);
                meta name="viewport" content="width=device-width, initial-scale=1";
                title { (escape(&title)) }
                style { (PreEscaped(STYLE)) }
            }
            body {
                main {
                    h1 { (escape(&title)) }
                    section.verdict { (verdict) }
                    @if !findings.is_empty() {
                        section {
                            (findings)
                            @if let Some(growth) = growth { (plot::draw(growth, lang)) }
                        }
                    }
                    @if let Some(text) = &report.source { (source::draw(text, report, lang)) }
                }
                footer.faint { "twotone " (env!("CARGO_PKG_VERSION")) }
                script type="module" { (PreEscaped(SCRIPT)) }
            }
        }
    }
}

fn title(report: &Report, problem: &Problem) -> String {
    let problem = problem.title.as_ref().unwrap_or(&problem.name);
    match report.path.file_name() {
        Some(program) => format!("{} · {problem}", program.display()),
        None => problem.clone(),
    }
}
