//! The one place that prints: results to standard output, notes and errors to standard error.

use std::cell::OnceCell;
use std::io::{self, ErrorKind, IsTerminal, Write};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use anstream::AutoStream;
use clap::ColorChoice;
use serde_json::{Value, json};
use twotone_judge::program::Interrupt;
use twotone_text::{Error, Lang, Result, Source};

use crate::Status;
use crate::cli::{GlobalOptions, Language};
use crate::draw::Screen;

pub(crate) struct Console {
    pub(crate) lang: Lang,
    pub(crate) wants_json: bool,
    colour: anstream::ColorChoice,
    /// While this is set there is nothing to clean up, so Ctrl-C exits at once.
    exits_at_once: Arc<AtomicBool>,
    interrupt: OnceCell<Interrupt>,
}

impl Console {
    pub(crate) fn new(options: &GlobalOptions) -> Self {
        let exits_at_once = Arc::new(AtomicBool::new(true));
        // If this fails, Ctrl-C still ends the process, only by the signal itself.
        let _ = signal_hook::flag::register_conditional_shutdown(
            signal_hook::consts::SIGINT,
            Status::Interrupted as i32,
            exits_at_once.clone(),
        );
        Self {
            lang: match options.lang {
                Some(Language::En) => Lang::En,
                Some(Language::Ko) => Lang::Ko,
                None => lang_of_locale(),
            },
            wants_json: options.json,
            colour: match options.color {
                ColorChoice::Auto => anstream::ColorChoice::Auto,
                ColorChoice::Always => anstream::ColorChoice::Always,
                ColorChoice::Never => anstream::ColorChoice::Never,
            },
            exits_at_once,
            interrupt: OnceCell::new(),
        }
    }

    /// From now on Ctrl-C raises this flag instead of ending the process.
    pub(crate) fn interrupt(&self) -> Result<&Interrupt> {
        if let Some(interrupt) = self.interrupt.get() {
            return Ok(interrupt);
        }
        let interrupt = Interrupt::on_signals()?;
        self.exits_at_once.store(false, Ordering::SeqCst);
        Ok(self.interrupt.get_or_init(|| interrupt))
    }

    /// The source that a FILE argument names. Someone at a keyboard is told that it is their turn.
    pub(crate) fn source(&self, path: Option<&std::path::Path>) -> Source {
        let source = Source::new(path);
        if source.is_stdin() && io::stdin().is_terminal() {
            self.note(self.lang.pick(
                "Type or paste the input, then press Ctrl-D on an empty line.",
                "입력을 붙여 넣은 뒤 빈 줄에서 Ctrl-D를 누르세요.",
            ));
        }
        source
    }

    /// Prints a result: as JSON if that was asked for, otherwise as text.
    pub(crate) fn report(
        &self,
        data: impl FnOnce() -> Value,
        draw: impl FnOnce(&mut Screen),
    ) -> Result<()> {
        if self.wants_json { self.data(data) } else { self.draw(draw) }
    }

    /// Prints JSON if that was asked for, otherwise nothing.
    pub(crate) fn data(&self, data: impl FnOnce() -> Value) -> Result<()> {
        if self.wants_json {
            self.write(|out| writeln!(out, "{}", inert_json(&data())))
        } else {
            Ok(())
        }
    }

    pub(crate) fn draw(&self, draw: impl FnOnce(&mut Screen)) -> Result<()> {
        let mut screen = Screen::new(self.lang);
        draw(&mut screen);
        let mut out = AutoStream::new(io::stdout().lock(), self.colour);
        quiet_if_closed(out.write_all(screen.as_str().as_bytes()).and_then(|()| out.flush()))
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
        self.aside(|screen| screen.line(text));
    }

    /// Reports an error that ends the command.
    pub(crate) fn fail(&self, error: &Error) -> Status {
        if self.interrupt.get().is_some_and(Interrupt::is_raised) {
            return Status::Interrupted;
        }
        self.aside(|screen| screen.error("error", error));
        // If standard output is what failed, the text above has said so.
        let _ = self.data(|| json!({"error": error_json(error)}));
        Status::Unable
    }

    /// Draws on standard error.
    pub(crate) fn aside(&self, draw: impl FnOnce(&mut Screen)) {
        let mut screen = Screen::new(self.lang);
        draw(&mut screen);
        // There is nobody left to tell if this fails.
        let _ =
            AutoStream::new(io::stderr().lock(), self.colour).write_all(screen.as_str().as_bytes());
    }
}

pub(crate) fn error_json(error: &Error) -> Value {
    let input = error.exhibits().iter().find(|(title, _)| *title == "input").map(|(_, text)| text);
    let others = error.exhibits().iter().filter(|(title, _)| *title != "input");
    let message =
        others.fold(error.message().to_owned(), |message, (_, text)| message + "\n" + text);
    json!({
        "message": message,
        "line": error.line(),
        "column": error.column(),
        "file": error.file(),
        "help": error.help(),
        "input": input,
    })
}

/// JSON escapes only the ASCII controls, and a terminal obeys the others too.
fn inert_json(value: &Value) -> String {
    let text = value.to_string();
    if !text.contains(char::is_control) {
        return text;
    }
    let spell =
        |c: char| if c.is_control() { format!("\\u{:04x}", u32::from(c)) } else { c.into() };
    text.chars().map(spell).collect()
}

fn quiet_if_closed(written: io::Result<()>) -> Result<()> {
    match written {
        Err(cause) if cause.kind() != ErrorKind::BrokenPipe => {
            Err(Error::from(cause).context("cannot write to standard output"))
        }
        _ => Ok(()),
    }
}

fn lang_of_locale() -> Lang {
    let set = |name| std::env::var(name).ok().filter(|value| !value.is_empty());
    let locale = ["LC_ALL", "LC_MESSAGES", "LANG"].into_iter().find_map(set);
    #[cfg(windows)]
    let locale = locale.or_else(sys_locale::get_locale);
    let is_korean = locale.is_some_and(|locale| locale.split(['_', '-', '.']).next() == Some("ko"));
    if is_korean { Lang::Ko } else { Lang::En }
}
