//! What the user sees while a run of `test` goes on.

use std::sync::{Mutex, OnceLock};

use twotone_run::Event;
use twotone_search::{Options, Progress};
use twotone_text::{Result, say, thousands};

use crate::console::Console;
use crate::draw::size;
use crate::progress::ProgressBar;

pub(super) struct Display<'a> {
    console: &'a Console,
    options: &'a Options,
    bar: Mutex<ProgressBar>,
    has_failure: OnceLock<()>,
    /// Set once the verdict is on the screen, so that only the findings remain to be drawn.
    drawn: OnceLock<Result<()>>,
}

impl<'a> Display<'a> {
    pub(super) fn new(console: &'a Console, options: &'a Options) -> Self {
        let (has_failure, drawn) = Default::default();
        Self { console, options, bar: ProgressBar::new().into(), has_failure, drawn }
    }

    pub(super) fn show(&self, event: Event<'_>) {
        let (mut bar, lang) = (self.bar.lock().unwrap(), self.console.lang);
        match event {
            Event::Building => bar.show(None, || say!(lang, "building", "빌드하는 중")),
            Event::Search { progress: Progress::Shrinking(bytes), .. } => bar.show(None, || {
                let size = size(bytes);
                say!(lang, "found a failure, shrinking: {size}", "반례를 찾아 줄이는 중: {size}")
            }),
            Event::Search { progress: Progress::Found, .. } => {
                self.has_failure.get_or_init(|| ());
                bar.show(Some(1.0), || {
                    say!(
                        lang,
                        "found a failure, looking for a smaller one",
                        "반례를 찾았습니다. 더 작은 반례를 찾는 중"
                    )
                });
            }
            Event::Search { .. } if self.has_failure.get().is_some() => {}
            Event::Search { progress: Progress::Inferring, .. } => bar.show_inferring(lang),
            Event::Search { progress: Progress::Searching(cases), elapsed } => {
                bar.show(Some(self.options.fraction_done(cases, elapsed)), || {
                    let cases = thousands(cases);
                    say!(lang, "searching: {cases} cases", "찾는 중: {cases}개 실행")
                });
            }
            Event::NotSaved(error) => {
                *bar = ProgressBar::new();
                self.console.note(&say!(
                    lang,
                    "The input was not saved: {error}",
                    "입력을 저장하지 못했습니다: {error}"
                ));
            }
            Event::TryingMistakes => {
                bar.show(None, || say!(lang, "trying known mistakes", "흔한 실수와 비교하는 중"));
            }
            Event::Explaining(report) | Event::Tracing(report) => {
                *bar = ProgressBar::new();
                if !self.console.wants_json {
                    self.drawn.get_or_init(|| self.console.report(report));
                }
                bar.show(None, || match event {
                    Event::Tracing(_) => say!(lang, "tracing", "추적하는 중"),
                    _ => say!(lang, "looking for the faulty line", "잘못된 줄을 찾는 중"),
                });
            }
        }
    }

    /// Clears the bar, and says how drawing the verdict went if that was done.
    pub(super) fn finish(self) -> Option<Result<()>> {
        self.drawn.into_inner()
    }
}
