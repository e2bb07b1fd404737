//! The one place that prints: results to standard output, notes and errors to standard error.

use std::collections::BTreeMap;
use std::io::{self, ErrorKind, IsTerminal, Write};

use anstream::AutoStream;
use clap::ColorChoice;
use serde::Serialize;
use twotone_exec::{Interrupt, Start, os};
use twotone_problem::Problem;
use twotone_run::ErrorJson;
use twotone_search::Session;
use twotone_text::{Error, Lang, Result, Source, message, say};

use crate::arguments::{cores, one_of};
use crate::draw::Screen;
use crate::progress::ProgressBar;
use crate::report::Report;
use crate::status::Status;

#[derive(Debug, Default, clap::Args)]
#[command(next_help_heading = "Global options", next_display_order = 100)]
pub(crate) struct GlobalOptions {
    /// Print one JSON object instead of text
    #[arg(long, global = true)]
    pub(crate) json: bool,
    /// The language of all that twotone says [default: the locale's]
    #[arg(long, global = true, value_parser = one_of([("en", Lang::En), ("ko", Lang::Ko)]))]
    pub(crate) lang: Option<Lang>,
    /// When to use colour
    #[arg(long, global = true, value_name = "WHEN", default_value = "auto")]
    pub(crate) color: ColorChoice,
    /// Write a log to standard error, for a bug report
    #[arg(long, global = true)]
    pub(crate) verbose: bool,
}

pub(crate) struct Console {
    pub(crate) lang: Lang,
    pub(crate) wants_json: bool,
    /// What Ctrl-C raises once there is a session. Until then it exits at once.
    pub(crate) interrupt: Interrupt,
    /// Whether it is the caller that raises the interrupt, and not Ctrl-C.
    is_cancellable: bool,
    colour: anstream::ColorChoice,
}

impl Console {
    pub(crate) fn new(options: &GlobalOptions) -> Self {
        os::exit_on_ctrl_c(Status::Interrupted as u8);
        if options.verbose {
            let log = tracing_subscriber::fmt().with_max_level(tracing::Level::DEBUG);
            log.with_writer(io::stderr).with_timer(tracing_subscriber::fmt::time::uptime()).init();
            let (version, arguments) = (env!("CARGO_PKG_VERSION"), std::env::args_os());
            tracing::debug!(version, os = std::env::consts::OS, ?arguments);
        }
        let lang = options.lang.unwrap_or_else(lang_of_locale);
        lang.make_current();
        Self {
            lang,
            wants_json: options.json,
            colour: match options.color {
                ColorChoice::Auto => anstream::ColorChoice::Auto,
                ColorChoice::Always => anstream::ColorChoice::Always,
                ColorChoice::Never => anstream::ColorChoice::Never,
            },
            interrupt: Interrupt::default(),
            is_cancellable: false,
        }
    }

    /// A console for one run of several, with an interrupt of its own.
    pub(crate) fn cancellable(&self) -> Self {
        Self { interrupt: Interrupt::default(), is_cancellable: true, ..*self }
    }

    /// From now on, Ctrl-C raises the interrupt. Anything typed must be read first,
    /// while Ctrl-C still ends the wait.
    pub(crate) fn raise_on_signals(&self) -> Result<()> {
        if self.is_cancellable { Ok(()) } else { os::raise_on_signals(&self.interrupt) }
    }

    pub(crate) fn session<'a>(&'a self, problem: &'a Problem, start: Start) -> Result<Session<'a>> {
        self.raise_on_signals()?;
        Ok(Session::new(problem, start, self.lang, &self.interrupt))
    }

    /// Starts a session that has built its helpers, and held them to the samples.
    pub(crate) fn session_with_helpers<'a>(
        &'a self,
        problem: &'a Problem,
        start: Start,
    ) -> Result<Session<'a>> {
        let (session, bar, lang) = (self.session(problem, start)?, ProgressBar::new(), self.lang);
        session.build_helpers(cores(), &|name| {
            bar.show(None, || say!(lang, "building {name}", "{name} 빌드하는 중"))
        });
        if problem.is_package && !os::can_confine() {
            self.note(lang.pick(
                "This system cannot confine programs, so the package's run with all your rights.",
                "이 시스템에서는 프로그램을 격리할 수 없어 패키지의 프로그램을 사용자의 모든 권한으로 실행합니다.",
            ));
        }
        session.with_tests()
    }

    /// Infers a format if the session needs one, and shows that it does.
    pub(crate) fn infer_format(&self, session: &Session<'_>) {
        if session.can_infer_format() {
            let bar = ProgressBar::new();
            bar.show_inferring(self.lang);
            session.infer_format();
        }
    }

    /// The source that a FILE argument names. Someone at a keyboard is told that it is their turn.
    pub(crate) fn source(&self, path: Option<&std::path::Path>) -> Source {
        let source = Source::new(path);
        if source.is_stdin() && io::stdin().is_terminal() {
            let keys = os::END_OF_INPUT;
            self.note(&say!(
                self.lang,
                "Type or paste the input, then press {keys} on an empty line.",
                "입력을 붙여 넣은 뒤 빈 줄에서 {keys}를 누르세요."
            ));
        }
        source
    }

    pub(crate) fn report(&self, report: &impl Report) -> Result<()> {
        if self.wants_json { self.json(report) } else { self.draw(|screen| report.draw(screen)) }
    }

    /// Prints a result whose text form is data for another program.
    pub(crate) fn json_or_text(&self, data: &impl Serialize, text: &str) -> Result<()> {
        if self.wants_json { self.json(data) } else { self.write_text(text) }
    }

    /// Prints JSON if that was asked for, otherwise nothing.
    pub(crate) fn json(&self, data: &impl Serialize) -> Result<()> {
        if !self.wants_json {
            return Ok(());
        }
        let text = serde_json::to_string(data).map_err(io::Error::from)?;
        self.write(|out| writeln!(out, "{}", escape_controls(text)))
    }

    pub(crate) fn draw(&self, draw: impl FnOnce(&mut Screen)) -> Result<()> {
        let mut screen = Screen::new(self.lang);
        draw(&mut screen);
        let mut out = AutoStream::new(io::stdout().lock(), self.colour);
        quiet_if_closed(out.write_all(screen.for_terminal().as_bytes()).and_then(|()| out.flush()))
    }

    /// Prints bytes as they are, for a judge or another program to read.
    pub(crate) fn write(&self, write: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> Result<()> {
        let mut out = io::stdout().lock();
        quiet_if_closed(write(&mut out).and_then(|()| out.flush()))
    }

    /// Prints a text that a user's program or format may have shaped, escaped for a terminal.
    pub(crate) fn write_text(&self, text: &str) -> Result<()> {
        let text =
            if io::stdout().is_terminal() { twotone_text::escape(text) } else { text.into() };
        self.write(|out| out.write_all(text.as_bytes()))
    }

    pub(crate) fn note(&self, text: &str) {
        self.draw_on_stderr(|screen| screen.line(text));
    }

    pub(crate) fn fail(&self, error: &Error) -> Status {
        if self.interrupt.is_raised() {
            return Status::Interrupted;
        }
        self.show_error(error);
        // If standard output is what failed, the text above has said so.
        let _ = self.json(&BTreeMap::from([("error", ErrorJson::from(error))]));
        Status::Unable
    }

    pub(crate) fn show_error(&self, error: &Error) {
        self.draw_on_stderr(|screen| screen.error(self.lang.pick("error", "오류"), error));
    }

    pub(crate) fn draw_on_stderr(&self, draw: impl FnOnce(&mut Screen)) {
        let mut screen = Screen::new(self.lang);
        draw(&mut screen);
        // There is nobody left to tell if this fails.
        let _ = AutoStream::new(io::stderr().lock(), self.colour)
            .write_all(screen.for_terminal().as_bytes());
    }
}

/// JSON escapes only the ASCII controls, and a terminal obeys the others too.
fn escape_controls(text: String) -> String {
    if !text.contains(char::is_control) {
        return text;
    }
    let spell =
        |c: char| if c.is_control() { format!("\\u{:04x}", u32::from(c)) } else { c.into() };
    text.chars().map(spell).collect()
}

fn quiet_if_closed(written: io::Result<()>) -> Result<()> {
    match written {
        Err(cause) if cause.kind() != ErrorKind::BrokenPipe => Err(Error::from(cause)
            .context(message!("cannot write to standard output", "표준 출력에 쓸 수 없습니다"))),
        _ => Ok(()),
    }
}

pub(crate) fn lang_of_locale() -> Lang {
    let set = |name| std::env::var(name).ok().filter(|value| !value.is_empty());
    let locale = ["LC_ALL", "LC_MESSAGES", "LANG"].into_iter().find_map(set);
    #[cfg(windows)]
    let locale = locale.or_else(sys_locale::get_locale);
    let is_korean = locale.is_some_and(|locale| locale.split(['_', '-', '.']).next() == Some("ko"));
    if is_korean { Lang::Ko } else { Lang::En }
}
