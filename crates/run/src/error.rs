//! Errors as a report holds them.

use std::path::Path;

use serde::Serialize;
use twotone_search::Session;
use twotone_text::{Error, Exhibit};

#[derive(Serialize)]
pub struct ErrorJson {
    message: String,
    line: Option<usize>,
    column: Option<usize>,
    file: Option<String>,
    help: Option<String>,
    input: Option<String>,
    #[serde(skip)]
    pub error: Error,
}

impl From<&Error> for ErrorJson {
    fn from(error: &Error) -> Self {
        let (mut message, mut input) = (error.message().to_owned(), None);
        for exhibit in error.exhibits() {
            match exhibit {
                Exhibit::Input(text) => input = input.or(Some(text.clone())),
                Exhibit::CompilerSays(text) | Exhibit::ProgramSays(text) => {
                    message.extend(["\n", text])
                }
            }
        }
        Self {
            message,
            line: error.line(),
            column: error.column(),
            file: error.file().map(String::from),
            help: error.help().map(String::from),
            input,
            error: error.clone(),
        }
    }
}

pub fn reasons_for_leaving_out(session: &Session<'_>) -> Vec<String> {
    session.left_out().iter().map(reason_for_leaving_out).collect()
}

/// In one line, and without the folders in a file's name.
fn reason_for_leaving_out(error: &Error) -> String {
    let file = error.file().and_then(|file| Path::new(file).file_name());
    let place = file.map(|name| format!("{}: ", name.display())).unwrap_or_default();
    let is_compile_error = matches!(error.exhibits(), [Exhibit::CompilerSays(_)]);
    let help = error.help().filter(|_| is_compile_error);
    format!(
        "{place}{}{}",
        error.message(),
        help.map(|help| format!(" ({help})")).unwrap_or_default()
    )
}
