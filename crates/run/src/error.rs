//! Errors as a report holds them.

use serde::Serialize;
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
